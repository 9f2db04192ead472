//! Tiles, seams, voids and boxes.

use std::io::Write;

use defilade_base::{LatLon, Vec2, math, vec2};
use defilade_gis::import::{BoundingBox, BuildOptions, build};
use flate2::write::GzEncoder;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{FRAME, Shelf, assert_refused, from_dems, tile, within, worst_error_m};

fn hills(at: Vec2) -> f32 {
    400.0 + 60.0 * math::sin(at.x / 170.0) + 40.0 * math::cos(at.y / 130.0)
}

/// A meter for each post eastward and two northward, around `origin`.
fn ramp(origin: LatLon) -> impl Fn(LatLon) -> f64 + Copy {
    move |place| {
        let east_deg = (place.lon - origin.lon + 540.0).rem_euclid(360.0) - 180.0;
        1200.0 * (east_deg + 2.0 * (place.lat - origin.lat))
    }
}

#[test]
fn an_exported_layer_builds_the_same_ground() {
    let shelf = Shelf::new();
    let terrain = from_dems(&[shelf.dem("hills.tif", Vec2::ZERO, 10.0, 70, hills)]).terrain;
    assert_eq!((terrain.grid().frame, terrain.grid().cols, terrain.grid().rows), (FRAME, 70, 70));
    assert!(worst_error_m(&terrain, hills) < 0.01);
}

#[test]
fn ground_between_posts_is_curved() {
    let shelf = Shelf::new();
    let dem = shelf.dem("hills.tif", Vec2::splat(-2000.0), 90.0, 60, hills);
    let terrain = build(&within("9.0,49.653,9.01,49.66", &[dem])).unwrap().terrain;
    let frame = terrain.grid().frame;
    // Straight lines between the posts would be 4 m off.
    assert!(worst_error_m(&terrain, |at| hills(FRAME.local(frame.lat_lon(at)))) < 0.1);
}

#[test]
fn tiles_join_without_a_seam_however_they_are_packed() {
    let shelf = Shelf::new();
    let height = ramp(LatLon { lat: 0.0, lon: -70.0 });
    let mut zip = ZipWriter::new(shelf.create("tiles.zip"));
    for (name, bytes) in [
        ("A19/S01W071.hgt", tile(-71.0, -1.0, height)),
        ("__MACOSX/A19/._S01W071.hgt", vec![0; 9]),
        ("A19/s01w070.HGT", tile(-70.0, -1.0, height)),
    ] {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap();
    let mut gzip = GzEncoder::new(shelf.create("N00W070.hgt.gz"), flate2::Compression::fast());
    gzip.write_all(&tile(-70.0, 0.0, height)).unwrap();
    gzip.finish().unwrap();
    let plain = shelf.write("n00w071 (1).HGT", tile(-71.0, 0.0, height));

    let dems = [shelf.path("tiles.zip"), shelf.path("N00W070.hgt.gz"), plain];
    let built = build(&within("-70.01,-0.01,-69.99,0.01", &dems)).unwrap();
    let frame = built.terrain.grid().frame;
    assert!(worst_error_m(&built.terrain, |at| height(frame.lat_lon(at)) as f32) < 0.02);
    assert_eq!(built.terrain.features().attribution, ["Elevation: SRTM, NASA/USGS"]);
    assert!(built.warnings.is_empty(), "{:?}", built.warnings);
}

#[test]
fn a_box_may_cross_the_180th_meridian() {
    let shelf = Shelf::new();
    let height = ramp(LatLon { lat: -16.5, lon: 180.0 });
    let dems = [
        shelf.write("S17E179.hgt", tile(179.0, -17.0, height)),
        shelf.write("S17W180.hgt", tile(-180.0, -17.0, height)),
    ];
    let terrain = build(&within("179.99,-16.51,-179.99,-16.49", &dems)).unwrap().terrain;
    assert!(terrain.grid().size_m().max_element() < 2300.0);
    assert!(worst_error_m(&terrain, |at| height(terrain.grid().frame.lat_lon(at)) as f32) < 0.02);
}

#[test]
fn a_void_in_a_slope_is_filled_with_the_slope() {
    let shelf = Shelf::new();
    let slope = |at: Vec2| 100.0 + 0.2 * at.x - 0.1 * at.y;
    let holed = |at: Vec2| if at.distance(vec2(480.0, 530.0)) < 250.0 { f32::NAN } else { slope(at) };
    let built = from_dems(&[shelf.dem("holed.tif", Vec2::ZERO, 10.0, 100, holed)]);
    assert!(worst_error_m(&built.terrain, slope) < 0.5);
    assert!(built.warnings[0].contains("no measured height"));
}

#[test]
fn the_finest_file_wins_and_fades_into_the_coarser() {
    let shelf = Shelf::new();
    let coarse = shelf.dem("coarse.tif", Vec2::ZERO, 50.0, 20, |_| 100.0);
    let holed = |at: Vec2| if at.distance(Vec2::splat(600.0)) < 40.0 { -32768.0 } else { 108.0 };
    let fine = shelf.dem("fine.tif", Vec2::splat(200.0), 2.0, 300, holed);
    let terrain = from_dems(&[coarse.clone(), fine.clone()]).terrain;
    assert_eq!(
        [50.0, 400.0, 600.0].map(|meters| terrain.height_at(Vec2::splat(meters))),
        [100.0, 108.0, 100.0]
    );
    let row = &terrain.heights()[40 * 100..][..100];
    assert!(row.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 2.0), "{row:?}");
    assert_eq!(terrain.heights(), from_dems(&[fine, coarse]).terrain.heights());
}

#[test]
fn a_box_that_the_data_misses_is_refused_and_a_sliver_is_warned_of() {
    let shelf = Shelf::new();
    let dems = [shelf.write("N49E011.hgt", tile(11.0, 49.0, |_| 300.0))];
    assert_refused(&within("20,20,20.1,20.1", &dems), &["N49E011.hgt", "outside", "N20E020"]);
    assert_refused(&within("49.5,11.5,49.6,11.6", &dems), &["longitude comes first"]);
    assert_refused(&within("11.5,49.99,11.52,50.01", &dems), &["%", "N50E011"]);
    let built = build(&within("11.5,49.98,11.52,50.002", &dems)).unwrap();
    assert!(built.warnings[0].contains("N50E011"));
    assert!(worst_error_m(&built.terrain, |_| 300.0) < 0.01);
}

#[test]
fn boxes_are_read_as_people_write_them() {
    let plain: BoundingBox = "-1.5,2,3,4".parse().unwrap();
    for text in ["[-1.5, 2, 3, 4]", "\u{2212}1.5 2 3 4", "-1.5°;2°;3°;4°"] {
        assert_eq!(text.parse::<BoundingBox>().unwrap(), plain);
    }
    for text in ["", "1,2,3", "1,5,2,5,3,5,4,5", "3,2,1,4", "1,4,3,2", "1,2,1,4", "nan,2,3,4", "1,2,3,95"] {
        assert!(text.parse::<BoundingBox>().is_err(), "{text}");
    }
}

#[test]
fn files_that_are_not_heights_are_refused_by_name() {
    let shelf = Shelf::new();
    let whole = std::fs::read(shelf.dem("whole.tif", Vec2::ZERO, 10.0, 50, hills)).unwrap();
    let level = tile(11.0, 49.0, |_| 300.0);
    let cases = [
        (shelf.path("absent.hgt"), "no such file"),
        (shelf.write("empty.tif", ""), "empty"),
        (shelf.write("cut.tif", &whole[..whole.len() / 2]), "cut off"),
        (shelf.write("N49E011.hgt", &level[..5000]), "cut off"),
        (shelf.write("heights.hgt", &level), "N49E011.hgt"),
        (shelf.write("N49E011.hgt.zip", "PK\x03\x04 and no more"), "damaged"),
        (shelf.write("login.tif", "<html>"), "not an elevation file"),
        (shelf.write("n43.dt1", "UHL1"), "DTED"),
        (shelf.write("dem.asc", "ncols 3"), "ASCII"),
        (shelf.dem("void.tif", Vec2::ZERO, 10.0, 9, |_| f32::NAN), "only voids"),
        (shelf.dem("centimeters.tif", Vec2::ZERO, 10.0, 9, |_| 41_200.0), "not on the Earth"),
    ];
    for (path, cause) in cases {
        assert_refused(&BuildOptions::new(vec![path.clone()]), &[path.to_str().unwrap(), cause]);
    }
}
