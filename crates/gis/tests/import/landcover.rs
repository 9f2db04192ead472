//! Land cover from classified rasters.

use std::path::PathBuf;

use defilade_base::{Vec2, vec2};
use defilade_gis::import::{BuildOptions, Legend, build};
use defilade_terrain::{Surface, Terrain};
use tiff::encoder::colortype::Gray8;
use tiff::encoder::{Compression, TiffEncoder, TiffKind};
use tiff::tags::Tag;

use crate::support::{FRAME, Shelf, assert_refused, centers};

/// A level map 600 m square, with these tiles.
fn options(shelf: &Shelf, tiles: &[PathBuf], legend: &str) -> BuildOptions {
    let mut options = BuildOptions::new(vec![shelf.dem("dem.tif", Vec2::ZERO, 10.0, 60, |_| 100.0)]);
    (options.landcover, options.legend) = (tiles.to_vec(), Legend::named(legend));
    options
}

/// A tile of 10 m pixels that lies exactly on the map.
fn tile(shelf: &Shelf, code: impl Fn(Vec2) -> f32) -> PathBuf {
    shelf.dem("cover.tif", Vec2::ZERO, 10.0, 60, code)
}

#[track_caller]
fn assert_covered(terrain: &Terrain, expected: impl Fn(Vec2) -> Surface) {
    centers(terrain.grid()).for_each(|at| assert_eq!(terrain.surface_at(at), expected(at), "at {at}"));
}

#[test]
fn each_cell_takes_the_pixel_at_its_middle() {
    let is_wet = |at: Vec2| ((at.x / 30.0) as u32 + (at.y / 30.0) as u32).is_multiple_of(2);
    for pixel_m in [30.0, 10.0, 1.0] {
        let shelf = Shelf::new();
        let code = |at: Vec2| if is_wet(at) { 80.0 } else { 10.0 };
        let tile = shelf.dem("cover.tif", Vec2::splat(-300.0), pixel_m, (1200.0 / pixel_m) as u32, code);
        let built = build(&options(&shelf, &[tile], "worldcover")).unwrap();
        assert_eq!(built.warnings, [""; 0]);
        let stored = Terrain::from_bytes(&built.terrain.to_bytes()).unwrap();
        assert_covered(&stored, |at| if is_wet(at) { Surface::Water } else { Surface::Forest });
        assert_eq!((stored.canopy()[0], stored.canopy()[3]), (0, 20));
        assert_eq!(stored.features(), built.terrain.features());
        assert!(stored.features().attribution[0].contains("WorldCover"));
    }
}

#[test]
fn tiles_fill_each_others_gaps_and_the_rest_is_open() {
    let shelf = Shelf::new();
    let tiles = [
        shelf.dem("first.tif", Vec2::ZERO, 10.0, 30, |at| if at.x < 100.0 { 48.0 } else { 312.0 }),
        shelf.dem("far.tif", Vec2::splat(5000.0), 10.0, 30, |_| 41.0),
        shelf.dem("second.tif", vec2(0.0, -200.0), 100.0, 6, |_| 15.0),
    ];
    let built = build(&options(&shelf, &tiles, "corine")).unwrap();
    assert_covered(&built.terrain, |at| match at {
        _ if (100.0..300.0).contains(&at.x) && at.y < 300.0 => Surface::Forest,
        _ if at.y < 400.0 => Surface::Orchard,
        _ => Surface::Open,
    });
    assert_eq!(built.terrain.canopy()[0], 2);
    assert!(built.account.iter().any(|line| line.contains("far.tif: not used")));
    assert!(built.warnings[0].starts_with("33.4% of the map has no land cover"), "{:?}", built.warnings);
}

#[test]
fn mapped_features_win() {
    let shelf = Shelf::new();
    let ways: [(&[_], &str, &str); 4] = [
        (&[(50.0, 50.0), (150.0, 50.0), (150.0, 150.0), (50.0, 150.0)], "landuse", "meadow"),
        (&[(400.0, 50.0), (500.0, 50.0), (500.0, 150.0), (400.0, 150.0)], "landuse", "farmland"),
        (&[(50.0, 400.0), (90.0, 400.0), (90.0, 440.0), (50.0, 440.0)], "building", "yes"),
        (&[(20.0, 305.0), (580.0, 305.0)], "highway", "secondary"),
    ];
    let (mut nodes, mut lines) = (String::new(), String::new());
    for (way, (points, key, value)) in (1..).zip(ways) {
        lines += &format!("<way id='{way}'><tag k='{key}' v='{value}'/>");
        for (node, &point) in (10 * way..).zip(points) {
            let place = FRAME.lat_lon(Vec2::from(point));
            nodes += &format!("<node id='{node}' lat='{}' lon='{}'/>", place.lat, place.lon);
            lines += &format!("<nd ref='{node}'/>");
        }
        lines += &if points.len() > 2 { format!("<nd ref='{}'/></way>", 10 * way) } else { "</way>".into() };
    }
    let mut options =
        options(&shelf, &[tile(&shelf, |at| if at.x < 300.0 { 10.0 } else { 80.0 })], "worldcover");
    options.features = vec![shelf.write("map.osm", format!("<osm>{nodes}{lines}</osm>"))];
    let terrain = build(&options).unwrap().terrain;
    for (x, y, surface, canopy_m) in [
        (105.0, 105.0, Surface::Open, 0),
        (455.0, 105.0, Surface::Field, 0),
        (75.0, 425.0, Surface::Building, 0),
        (105.0, 305.0, Surface::Road, 0),
        (455.0, 305.0, Surface::Road, 0),
        (205.0, 205.0, Surface::Forest, 20),
        (455.0, 205.0, Surface::Water, 0),
    ] {
        let index = terrain.grid().index(terrain.grid().cell_at(vec2(x, y)));
        assert_eq!((terrain.surfaces()[index], terrain.canopy()[index]), (surface, canopy_m), "{x} {y}");
    }
}

/// A palette image of 30 m pixels, water in its northwest quarter and forest elsewhere. Its middle is the
/// origin of a spelled-out projection, on the middle of the map.
fn write_palette<K: TiffKind>(encoder: TiffEncoder<std::fs::File, K>, compression: Compression, method: u16) {
    let origin = FRAME.lat_lon(Vec2::splat(300.0));
    let mut encoder = encoder.with_compression(compression);
    let mut image = encoder.new_image::<Gray8>(40, 40).unwrap();
    image.rows_per_strip(7).unwrap();
    let keys = [
        [1, 1, 0, 8],
        [1024, 0, 1, 1],
        [2048, 0, 1, 4326],
        [3072, 0, 1, 32767],
        [3075, 0, 1, method],
        [3078, 34736, 1, 0],
        [3079, 34736, 1, 1],
        [3080, 34736, 1, 2],
        [3081, 34736, 1, 3],
    ];
    let tags = image.encoder();
    tags.write_tag(Tag::PhotometricInterpretation, 3_u16).unwrap();
    tags.write_tag(Tag::ColorMap, &[0_u16; 768][..]).unwrap();
    tags.write_tag(Tag::ModelPixelScaleTag, &[30.0, 30.0, 0.0][..]).unwrap();
    tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, -600.0, 600.0, 0.0][..]).unwrap();
    tags.write_tag(Tag::GeoKeyDirectoryTag, keys.as_flattened()).unwrap();
    tags.write_tag(Tag::GeoDoubleParamsTag, &[45.0, 55.0, origin.lon, origin.lat][..]).unwrap();
    let codes: Vec<u8> = (0..1600).map(|at| if at % 40 < 20 && at / 40 < 20 { 11 } else { 42 }).collect();
    image.write_data(&codes).unwrap();
}

#[test]
fn palette_images_in_equal_area_projections_are_read() {
    let shelf = Shelf::new();
    write_palette(TiffEncoder::new(shelf.create("albers.tif")).unwrap(), Compression::Lzw, 11);
    write_palette(TiffEncoder::new_big(shelf.create("azimuthal.tif")).unwrap(), Compression::Packbits, 10);
    for name in ["albers.tif", "azimuthal.tif"] {
        let terrain = build(&options(&shelf, &[shelf.path(name)], "nlcd")).unwrap().terrain;
        assert_covered(
            &terrain,
            |at| if at.x < 300.0 && at.y > 300.0 { Surface::Water } else { Surface::Forest },
        );
        assert_refused(&BuildOptions::new(vec![shelf.path(name)]), &[name, "--landcover"]);
    }
}

#[test]
fn a_few_unknown_codes_are_a_warning() {
    let shelf = Shelf::new();
    let tile = tile(&shelf, |at| if at.x < 30.0 { 77.0 } else { 10.0 });
    let built = build(&options(&shelf, &[tile], "worldcover")).unwrap();
    assert!(
        built.warnings[0].contains("5% of it") && built.warnings[0].contains("(77)"),
        "{:?}",
        built.warnings
    );
    assert_covered(&built.terrain, |at| if at.x < 30.0 { Surface::Open } else { Surface::Forest });
}

#[test]
fn mistakes_are_refused() {
    let shelf = Shelf::new();
    let refused =
        |tile: PathBuf, legend, said: &[&str]| assert_refused(&options(&shelf, &[tile], legend), said);
    let worldcover = || tile(&shelf, |at| if at.x < 60.0 { 80.0 } else { 10.0 });
    refused(worldcover(), "", &["cover.tif", "--legend", "worldcover, nlcd, corine"]);
    refused(worldcover(), "nlcd", &["cover.tif", "100%", "(10, 80)", "--legend worldcover"]);
    refused(worldcover(), "corine", &["cover.tif", "10%", "--legend worldcover"]);
    refused(tile(&shelf, |at| at.x + 0.25), "nlcd", &["cover.tif", "fractions", "check --legend"]);
    refused(tile(&shelf, |_| 0.0), "worldcover", &["cover.tif", "no land cover lies on the map"]);
    let far = shelf.dem("far.tif", Vec2::splat(-9000.0), 10.0, 30, |_| 10.0);
    refused(far, "worldcover", &["far.tif (spans 8.87", "no land cover lies on the map, which spans 9.0"]);
    refused(shelf.write("cover.png", "no raster"), "nlcd", &["cover.png", "not a GeoTIFF"]);
    let whole = std::fs::read(worldcover()).unwrap();
    for length in [6, 40, whole.len() - 20] {
        refused(shelf.write("cut.tif", &whole[..length]), "worldcover", &["cut.tif", "cut off"]);
    }
    assert_refused(&options(&shelf, &[], "nlcd"), &["--landcover"]);
}
