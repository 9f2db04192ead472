//! Terrain files, recordings and saves. Inputs are [`Edits`] to the files that the tests keep, sealed anew.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::io::{Cursor, sink};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use ciborium::Value;
use defilade_base::SideId;
use defilade_base::files::Envelope;
use defilade_engine::{Battle, Stage};
use defilade_record::{Recording, RunFolder, Summary, arms, calls, statistics, tables};
use defilade_terrain::{BuildingId, Terrain};

use crate::edits::Edits;

const TERRAIN: Envelope = Envelope { magic: *b"DFLDTERR", version: 1, noun: "terrain file" };
const SAVE: Envelope = Envelope { magic: *b"DFLDSAVE", version: 7, noun: "save" };
/// Findings pick a run by its place among these, so later formats must not change the count.
const RUNS: u32 = 7;

pub fn terrain(input: &[u8]) -> Result<(), String> {
    static FILE: LazyLock<(Vec<u8>, Value)> = LazyLock::new(|| {
        let bytes = read(&in_crates("terrain/tests/stored/format-1.terrain"));
        let mut body = decoded(TERRAIN.open(&bytes).expect("it is whole"));
        change_field(&mut body, "features", |packed| unpacked(packed.as_bytes().expect("they are packed")));
        (bytes, body)
    });
    let edits = Edits::new(input);
    let bytes = edits.of_bytes(&FILE.0).unwrap_or_else(|| {
        let mut body = edits.of_values(&FILE.1);
        change_field(&mut body, "features", |features| packed(features).into());
        TERRAIN.seal(&encoded(&body))
    });
    let terrain = Terrain::from_bytes(&bytes)?;
    terrain.prepare_sight();
    black_box(terrain.height_at(terrain.grid().size_m() / 2.0));
    for index in 0..terrain.features().buildings.len() {
        black_box(terrain.interior(BuildingId::at(index)));
    }
    Ok(())
}

pub fn recording(input: &[u8]) -> Result<(), String> {
    static FILES: LazyLock<Vec<(Vec<u8>, Value)>> = LazyLock::new(|| {
        let open = |folder: RunFolder| {
            let bytes = read(&folder.recording());
            let options = mcap::read::Options::IgnoreEndMagic.into();
            let stream = mcap::MessageStream::new_with_options(&bytes, options).expect("it is MCAP");
            let entry = |one: mcap::Message| (one.channel.topic.clone().into(), unpacked(&one.data));
            let messages = Value::Map(stream.map_while(Result::ok).map(entry).collect());
            (bytes, messages)
        };
        runs().map(open).collect()
    });
    let edits = Edits::new(input);
    let (original, messages) = edits.pick(&FILES);
    let bytes =
        edits.of_bytes(original).unwrap_or_else(|| mcap_of(&edits.of_values(messages)).expect("in memory"));
    let recording = Recording::from_bytes(&bytes)?;
    black_box((Summary::of(&recording), arms::tally_by_side(&recording), calls::for_fire(&recording)));
    black_box((statistics::tally_by_unit(&recording), statistics::final_morale(&recording)));
    for side in (0..recording.header().scenario.sides.len()).map(SideId::at) {
        black_box((
            statistics::strength_over_time(&recording, side),
            statistics::kill_matrix(&recording, side),
        ));
        black_box(recording.picture_at(side, recording.end()));
    }
    let rarely = NonZeroU32::new(recording.end().0).unwrap_or(NonZeroU32::MIN);
    tables::write_tracks(&recording, rarely, sink())
        .and_then(|()| tables::write_events(&recording, sink()))
        .map_err(|cause| cause.to_string())
}

pub fn save(input: &[u8]) -> Result<(), String> {
    // Each takes a while to open, and the fuzzer starts anew after every finding.
    type Saved = (RunFolder, OnceLock<(Vec<u8>, Value, Arc<Stage>)>);
    static FILES: LazyLock<Vec<Saved>> = LazyLock::new(|| runs().map(|run| (run, OnceLock::new())).collect());
    let edits = Edits::new(input);
    let (folder, opened) = edits.pick(&FILES);
    let (original, body, stage) = opened.get_or_init(|| {
        let bytes = read(&folder.checkpoints().join("000900.save"));
        let body = unpacked(SAVE.open(&bytes).expect("it is whole"));
        let mut setup = defilade_scenario::load(&folder.scenario()).expect("it opens");
        let recording = Recording::open(folder).expect("it opens");
        let equipment = &mut Arc::make_mut(&mut setup.catalog).equipment;
        equipment.retain(|name, _| recording.header().equipment.contains_key(name));
        (bytes, body, Arc::new(Stage::new(setup.terrain, setup.catalog).expect("they fit")))
    });
    let bytes = edits.of_bytes(original).unwrap_or_else(|| SAVE.seal(&packed(&edits.of_values(body))));
    let (_, snapshot) = defilade_exercise::read_save(&bytes)?;
    Ok(Battle::restore(stage.clone(), snapshot).map(drop)?)
}

fn mcap_of(messages: &Value) -> mcap::McapResult<Vec<u8>> {
    let options = mcap::WriteOptions::new().profile("defilade-recording/6").compression(None);
    let mut bytes = Vec::new();
    let mut writer = options.create(Cursor::new(&mut bytes))?;
    for (topic, value) in messages.as_map().into_iter().flatten() {
        let channel_id = writer.add_channel(0, topic.as_text().unwrap_or_default(), "", &BTreeMap::new())?;
        let header = mcap::records::MessageHeader { channel_id, sequence: 0, log_time: 0, publish_time: 0 };
        writer.write_to_known_channel(&header, &packed(value))?;
    }
    writer.finish()?;
    drop(writer);
    Ok(bytes)
}

fn runs() -> impl Iterator<Item = RunFolder> {
    (1..=RUNS).map(|number| RunFolder::new(in_crates(&format!("exercise/tests/stored/format-{number}"))))
}

fn in_crates(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates").join(path)
}

fn read(path: &Path) -> Vec<u8> {
    std::fs::read(path).expect("the tests keep it")
}

fn change_field(map: &mut Value, key: &str, change: impl Fn(&Value) -> Value) {
    let entries = map.as_map_mut().into_iter().flatten();
    entries.filter(|(name, _)| name.as_text() == Some(key)).for_each(|(_, value)| *value = change(value));
}

fn decoded(cbor: &[u8]) -> Value {
    ciborium::from_reader(cbor).expect("it is CBOR")
}

fn encoded(value: &Value) -> Vec<u8> {
    let mut cbor = Vec::new();
    ciborium::into_writer(value, &mut cbor).expect("it is written to memory");
    cbor
}

fn unpacked(bytes: &[u8]) -> Value {
    decoded(&zstd::decode_all(bytes).expect("it is zstd"))
}

fn packed(value: &Value) -> Vec<u8> {
    zstd::bulk::compress(&encoded(value), -5).expect("it is packed in memory")
}
