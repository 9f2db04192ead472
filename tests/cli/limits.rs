//! Inputs beyond each limit, under a cap on memory and on processor time. The station's and the link's own tests have
//! those of requests, uploads and outside entities.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;

use crate::support::Desk;

const CAPS: &str = r#"ulimit -v 2000000 && ulimit -t 20 && exec "$@" --threads 2"#;
const BUILD: &str = "terrain build -o new.terrain --crs EPSG:32632 --dem";
const GRID: &str = "ncols 2\nnrows 2\nxllcorner 500000\nyllcorner 5500000\ncellsize 100\n1 2\n3 4\n";
const SIDES: &str = "terrain = { size_km = 1, seed = 1 }\nsides = [{ name = 'blue' }, { name = 'red' }]\n";

fn capped() -> Desk {
    let mut desk = Desk::new();
    desk.wrap(&["sh", "-c", CAPS, "sh"]);
    desk.write("grid.asc", GRID);
    desk
}

/// A file that takes no room on the disk.
fn sparse(desk: &Desk, name: &str, start: &str, bytes: u64) {
    desk.write(name, start);
    std::fs::File::options().write(true).open(desk.path(name)).unwrap().set_len(bytes).unwrap();
}

#[test]
fn too_many_cells() {
    let desk = capped();
    desk.refuse("terrain generate --size 160 --cell 1 -o new.terrain", &["260000000 in all is the limit"]);
    desk.write("wide.asc", GRID.replace("cellsize 100", "cellsize 20000"));
    desk.refuse(&format!("{BUILD} wide.asc --cell 1"), &["260000000 in all is the limit"]);
    desk.write("endless.asc", GRID.replace("s 2", "s 2000000000"));
    desk.refuse(&format!("{BUILD} endless.asc"), &["`ncols`"]);
}

#[test]
fn too_many_entities_sides_or_battles() {
    let desk = capped();
    let brigade =
        |number| format!("{{ side = 'blue', name = 'B{number}', type = 'brigade', at = [500, 500] }},\n");
    desk.write("army.toml", format!("{SIDES}units = [\n{}]", (0..1000).map(brigade).collect::<String>()));
    desk.refuse("run army.toml", &["500000 is the limit"]);
    desk.write("sides.toml", format!("units = []\nsides = [{}]", "{ name = 'a' }, ".repeat(5000)));
    desk.refuse("run sides.toml", &["`sides` lists 5000"]);
    assert!(desk.attempt("run sides.toml").stderr.len() < 1000);
    desk.refuse("experiment platoon-attack --runs 200001", &["are the limits"]);
}

#[test]
fn too_large_a_file() {
    let desk = capped();
    std::fs::create_dir(desk.path("run")).unwrap();
    for (name, start, line, limit) in [
        ("a.terrain", "DFLDTERR", "terrain info a.terrain", "4096 MiB"),
        ("run/recording.mcap", "", "export run --events events.csv", "4096 MiB"),
        ("a.toml", "", "run a.toml", "32 MiB"),
        ("b.toml", "", "experiment b.toml", "32 MiB"),
        ("a.csv", "", "scenario import a.csv --terrain platoon-attack -o new.toml", "32 MiB"),
        ("a.xml", "", "scenario import a.xml -o new.toml", "128 MiB"),
        ("a.geojson", "", &format!("{BUILD} grid.asc --features a.geojson"), "512 MiB"),
        ("a.osm", "<osm>", &format!("{BUILD} grid.asc --features a.osm"), "64 MiB"),
        ("a.xyz", "", &format!("{BUILD} a.xyz"), "64 MiB"),
    ] {
        sparse(&desk, name, start, 5 << 30);
        desk.refuse(line, &[name, limit]);
    }
    desk.refuse("terrain info /dev/zero", &["128 MiB"]);
}

#[test]
fn too_deep_a_nesting() {
    let desk = capped();
    let nested = |open: &str, close: &str| open.repeat(50_000) + &close.repeat(50_000);
    desk.write("a.toml", format!("units = {}", nested("[", "]")));
    desk.refuse("run a.toml", &["recursion depth"]);
    desk.write("a.xml", nested("<MilitaryScenario>", "</MilitaryScenario>"));
    desk.refuse("scenario import a.xml -o new.toml", &["more than 64 deep"]);
    desk.write("a.geojson", nested(r#"{"type":"GeometryCollection","geometries":["#, "]}"));
    desk.refuse(&format!("{BUILD} grid.asc --features a.geojson"), &["recursion limit"]);
    desk.write("grid.prj", nested("PROJCS[", "]"));
    desk.refuse("terrain build -o new.terrain --dem grid.asc", &["over 300 parts"]);

    let unit = |number: u32| {
        let parent = number.checked_sub(1).map_or(String::new(), |above| format!(", parent = 'U{above}'"));
        format!("{{ side = 'blue', name = 'U{number}', type = 'tank', at = [500, 500]{parent} }},\n")
    };
    desk.write("chain.toml", format!("{SIDES}units = [\n{}]", (0..2000).map(unit).collect::<String>()));
    desk.refuse("run chain.toml", &["more units above it than there are echelons"]);
}

#[test]
fn too_great_an_expansion() {
    let desk = capped();
    let packed = |text: &[u8]| {
        let mut packer = GzEncoder::new(Vec::new(), Compression::best());
        packer.write_all(text).unwrap();
        packer.finish().unwrap()
    };
    desk.write("a.osm.gz", [packed(b"<osm>"), packed(&vec![b' '; 1 << 20]).repeat(4000)].concat());
    desk.refuse(&format!("{BUILD} grid.asc --features a.osm.gz"), &["a.osm.gz", "64 MiB"]);

    // One part of 4 MiB, under many names.
    let mut archive = zip::ZipWriter::new_stream(Vec::new());
    archive.start_file("first.xyz", SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![b' '; 4 << 20]).unwrap();
    let mut one = zip::ZipArchive::new(std::io::Cursor::new(archive.finish().unwrap().into_inner())).unwrap();
    let mut many = zip::ZipWriter::new(std::fs::File::create(desk.path("a.zip")).unwrap());
    for number in 0..100 {
        many.raw_copy_file_rename(one.by_index(0).unwrap(), format!("{number}.xyz")).unwrap();
    }
    many.finish().unwrap();
    desk.refuse(&format!("{BUILD} a.zip"), &["a.zip", "unpacks to too much"]);
    std::fs::rename(desk.path("a.zip"), desk.path("a.xlsx")).unwrap();
    desk.refuse("scenario import a.xlsx --terrain platoon-attack -o new.toml", &["over 256 MiB"]);
}
