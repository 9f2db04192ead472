//! What people and other programs write. Inputs are the files or datagrams themselves.

use std::hint::black_box;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use ciborium::Value;
use defilade_dis::{capture, weblvc, wire};
use defilade_engine::{Battle, Stage};
use defilade_gis::import::{BuildOptions, build};
use defilade_interop::{Orbat, c2sim};
use defilade_scenario::{toml_to_values, values_to_toml};
use defilade_terrain::Terrain;
use defilade_terrain::sketch::Sketch;
use tempfile::TempDir;

use crate::edits::Edits;

/// Large enough for the seeds' forces, and coarse enough to deploy them quickly.
static GROUND: LazyLock<Arc<Terrain>> = LazyLock::new(|| {
    let river = [(0.0, 3500.0), (4000.0, 3500.0)];
    let sketch = Sketch::new(4000.0, 4000.0).cell(50.0).river(&river);
    sketch.road_with_bridge((2000.0, 3000.0), (2000.0, 4000.0), 500.0).build().into()
});

/// GeoTIFF, SRTM, DTED, ASCII grids, points, LandXML and archives of them, which are told apart by their first bytes.
pub fn elevation(input: &[u8]) -> Result<(), String> {
    let name = if input.starts_with(&[0x1f, 0x8b]) { "N49E009.hgt.gz" } else { "heights.xyz" };
    let (_folder, path) = file_of(name, input);
    let mut options = BuildOptions::new(vec![path]);
    options.crs = Some("EPSG:32632".to_owned());
    options.bbox = Some("9.0005,49.6528,9.002,49.6539".parse().expect("it is a box"));
    build(&options).map(drop).map_err(|cause| cause.to_string())
}

/// TOML, or after a byte below a tab, [`Edits`] to the values of a seed. Few changes of bytes leave TOML that parses.
pub fn scenario(input: &[u8]) -> Result<(), String> {
    static SEEDS: LazyLock<[Value; 3]> = LazyLock::new(|| {
        let texts = [
            include_str!("../seeds/scenario/plans.toml"),
            include_str!("../seeds/scenario/environment.toml"),
            include_str!("../seeds/scenario/aggregates.toml"),
        ];
        texts.map(|text| {
            Value::serialized(&toml_to_values("seed", text).expect("it is TOML")).expect("it is plain")
        })
    });
    let text = if input.first().is_some_and(|&first| first < b'\t') {
        let edits = Edits::new(input);
        let values =
            edits.of_values(edits.pick(&*SEEDS)).deserialized().map_err(|cause| cause.to_string())?;
        values_to_toml(&values, "")
    } else {
        String::from_utf8_lossy(input).into_owned()
    };
    let setup = defilade_scenario::from_text(&text, GROUND.clone()).map_err(|cause| cause.to_string())?;
    black_box((setup.warnings(), setup.uuids()));
    let stage = Stage::new(setup.terrain.clone(), setup.catalog.clone())?;
    let mut battle = Battle::new(stage.into(), &setup.scenario)?;
    for _ in 0..5 {
        battle.tick(&[]);
    }
    Ok(())
}

/// A datagram, a capture of datagrams, or lines of WebLVC.
pub fn dis(input: &[u8]) -> Result<(), String> {
    match input {
        [b'{', ..] => {
            let mut client = weblvc::Client::new(1);
            for line in String::from_utf8_lossy(input).lines() {
                let heard = client.hear(line);
                black_box(heard.messages.iter().filter_map(|message| client.tell(message)).count());
            }
            Ok(())
        }
        [0xd4, 0xc3, ..] | [0xa1, 0xb2, ..] | [0x4d, 0x3c, ..] | [0x0a, 0x0d, ..] => {
            let (_folder, path) = file_of("capture.pcap", input);
            let read = capture::read(&path, |_, bytes| black_box(datagram(bytes)).is_ok());
            read.map(drop).map_err(|cause| cause.to_string())
        }
        _ => datagram(input),
    }
}

fn datagram(bytes: &[u8]) -> Result<(), String> {
    let (pdus, is_damaged) = wire::split(bytes);
    for pdu in pdus {
        black_box((pdu.kind_name(), pdu.sender(), pdu.stamp_s()));
        let heading = wire::Heading { version: 7, exercise: pdu.exercise(), is_absolute: false };
        black_box(pdu.message()?.map(|message| heading.encode(&message, 0.0)));
    }
    if is_damaged { Err("the datagram is damaged".to_owned()) } else { Ok(()) }
}

/// MSDL, C2SIM and ORBAT Mapper files.
pub fn msdl(input: &[u8]) -> Result<(), String> {
    if c2sim::Order::parse(&String::from_utf8_lossy(input)).is_ok() {
        return Ok(());
    }
    Orbat::from_bytes(input, None)?.place(GROUND.clone(), None).map(drop)
}

fn file_of(name: &str, bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).expect("it can be written");
    (folder, path)
}
