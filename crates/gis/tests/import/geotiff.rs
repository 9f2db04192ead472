//! The ways in which a GeoTIFF can say where it lies and what its numbers mean.

use defilade_base::{LatLon, Vec2, vec2};
use defilade_gis::import::{BuildOptions, HeightUnit, build};
use tiff::encoder::colortype::GrayI16;
use tiff::encoder::{Compression, Predictor, TiffEncoder};
use tiff::tags::Tag;

use crate::support::{FRAME, Shelf, assert_refused, worst_error_m};

const SIDE: u32 = 40;
const UTM: &[[u16; 2]] = &[[1024, 1], [3072, 32632]];

/// A file of 10 m pixels whose number is `100 * row + column`.
struct Sample {
    keys: &'static [[u16; 2]],
    /// From column and row to coordinates: the factors of x and its offset, then those of y.
    matrix: [f64; 6],
    metadata: &'static str,
    compression: Compression,
    predictor: Predictor,
}

const PLAIN: Sample = Sample {
    keys: UTM,
    matrix: [10.0, 0.0, 500_000.0, 0.0, -10.0, 5_500_400.0],
    metadata: "<GDALMetadata/>",
    compression: Compression::Uncompressed,
    predictor: Predictor::None,
};

fn plain_number(at: Vec2) -> f32 {
    100.0 * (395.0 - at.y) / 10.0 + (at.x - 5.0) / 10.0
}

impl Sample {
    fn write(&self, shelf: &Shelf) -> BuildOptions {
        let encoder = TiffEncoder::new(shelf.create("dem.tif")).unwrap();
        let mut encoder = encoder.with_compression(self.compression).with_predictor(self.predictor);
        let mut image = encoder.new_image::<GrayI16>(SIDE, SIDE).unwrap();
        image.rows_per_strip(7).unwrap();
        let [a, b, x, c, d, y] = self.matrix;
        let matrix = [[a, b, 0.0, x], [c, d, 0.0, y], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
        let mut keys = vec![1, 1, 0, self.keys.len() as u16];
        keys.extend(self.keys.iter().flat_map(|&[key, value]| [key, 0, 1, value]));
        image.encoder().write_tag(Tag::ModelTransformationTag, matrix.as_flattened()).unwrap();
        image.encoder().write_tag(Tag::GeoKeyDirectoryTag, &keys[..]).unwrap();
        image.encoder().write_tag(Tag::Unknown(42112), self.metadata).unwrap();
        let numbers: Vec<i16> = (0..SIDE * SIDE).map(|at| (at / SIDE * 100 + at % SIDE) as i16).collect();
        image.write_data(&numbers).unwrap();
        BuildOptions::new(vec![shelf.path("dem.tif")])
    }

    #[track_caller]
    fn assert_reads_as(&self, expected: impl Fn(Vec2) -> f32) {
        let terrain = build(&self.write(&Shelf::new())).unwrap().terrain;
        assert_eq!(terrain.grid().frame, FRAME);
        assert!(worst_error_m(&terrain, expected) < 0.02);
    }
}

#[test]
fn packing_changes_nothing() {
    for compression in [Compression::Lzw, Compression::Packbits] {
        for predictor in [Predictor::None, Predictor::Horizontal] {
            Sample { compression, predictor, ..PLAIN }.assert_reads_as(plain_number);
        }
    }
}

#[test]
fn pixels_may_be_points_and_rows_may_run_any_way() {
    let keys = &[[1024, 1], [1025, 2], [3072, 32632]];
    Sample { keys, matrix: [10.0, 0.0, 500_005.0, 0.0, -10.0, 5_500_395.0], ..PLAIN }
        .assert_reads_as(plain_number);
    Sample { matrix: [10.0, 0.0, 500_000.0, 0.0, 10.0, 5_500_000.0], ..PLAIN }
        .assert_reads_as(|at| plain_number(vec2(at.x, 400.0 - at.y)));
    Sample { matrix: [0.0, 10.0, 500_000.0, 10.0, 0.0, 5_500_000.0], ..PLAIN }
        .assert_reads_as(|at| plain_number(vec2(at.y, 400.0 - at.x)));
}

#[test]
fn numbers_are_scaled_to_meters() {
    let metadata =
        r#"<Item name="OFFSET" role="offset">200</Item><Item name="SCALE" role="scale">0.1</Item>"#;
    Sample { metadata, ..PLAIN }.assert_reads_as(|at| 200.0 + plain_number(at) / 10.0);
    let in_feet = |at| plain_number(at) * 0.3048;
    Sample { metadata: r#"<Item role="unittype">ft</Item>"#, ..PLAIN }.assert_reads_as(in_feet);
    Sample { keys: &[[1024, 1], [3072, 32632], [4096, 8228]], ..PLAIN }.assert_reads_as(in_feet);
    Sample { keys: &[[1024, 1], [3072, 32632], [4099, 9002]], ..PLAIN }.assert_reads_as(in_feet);

    let shelf = Shelf::new();
    let mut options = PLAIN.write(&shelf);
    options.height_unit = Some(HeightUnit::Foot);
    assert!(worst_error_m(&build(&options).unwrap().terrain, in_feet) < 0.02);
}

#[test]
fn a_national_grid_is_shifted_to_wgs_84() {
    let shelf = Shelf::new();
    let mut options =
        Sample { keys: &[], matrix: [10.0, 0.0, 599_800.0, 0.0, -10.0, 200_200.0], ..PLAIN }.write(&shelf);
    assert_refused(&options, &["dem.tif", "--crs"]);
    options.crs = Some("epsg:21781".into());
    let terrain = build(&options).unwrap().terrain;
    // The origin of the Swiss grid, in Bern. Without the datum shift it would be 160 m away.
    let bern = terrain.grid().frame.local(LatLon { lat: 46.951_083, lon: 7.438_632 });
    assert!(bern.distance(terrain.grid().size_m() / 2.0) < 8.0);
}

#[test]
fn what_would_be_misread_is_refused() {
    let cases = [
        (Sample { keys: &[[1024, 1], [2048, 4326], [3072, 32767]], ..PLAIN }, "--crs"),
        (Sample { keys: &[[1024, 1], [3072, 32632], [3076, 9002]], ..PLAIN }, "other units"),
        (Sample { keys: &[[1024, 1], [3072, 32632], [4096, 5715]], ..PLAIN }, "depths"),
        (Sample { keys: &[[1024, 2], [2048, 4326]], ..PLAIN }, "not on the Earth"),
        (Sample { keys: &[[1024, 2], [2048, 4024]], ..PLAIN }, "datum"),
        (Sample { metadata: r#"<Item role="unittype">degC</Item>"#, ..PLAIN }, "degC"),
        (Sample { matrix: [0.0; 6], ..PLAIN }, "size of its pixels"),
    ];
    for (sample, cause) in cases {
        assert_refused(&sample.write(&Shelf::new()), &["dem.tif", cause]);
    }
}

/// A row of floats as the floating-point predictor stores it: byte planes, then differences.
fn predicted(row: &[f32]) -> Vec<u8> {
    let planes: Vec<u8> =
        (0..4).flat_map(|byte| row.iter().map(move |value| value.to_be_bytes()[byte])).collect();
    [0].iter().chain(&planes).zip(&planes).map(|(before, byte)| byte.wrapping_sub(*before)).collect()
}

#[test]
fn lzw_tiles_overhang_the_image_and_may_be_absent() {
    const TILE: u32 = 32;
    let shelf = Shelf::new();
    let mut encoder = TiffEncoder::new(shelf.create("dem.tif")).unwrap();
    let mut tags = encoder.image_directory().unwrap();
    let (mut offsets, mut lengths) = ([0_u32; 4], [0_u32; 4]);
    for (tile, (left, top)) in [(0, 0), (TILE, 0), (0, TILE)].into_iter().enumerate() {
        let row = |row: u32| (left..left + TILE).map(|col| (100 * row + col) as f32).collect::<Vec<_>>();
        let bytes: Vec<u8> = (top..top + TILE).flat_map(|index| predicted(&row(index))).collect();
        let packed =
            weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8).encode(&bytes).unwrap();
        offsets[tile] = tags.write_data(&packed[..]).unwrap() as u32;
        lengths[tile] = packed.len() as u32;
    }
    for (tag, value) in [
        (Tag::ImageWidth, SIDE),
        (Tag::ImageLength, SIDE),
        (Tag::TileWidth, TILE),
        (Tag::TileLength, TILE),
        (Tag::BitsPerSample, 32),
        (Tag::SampleFormat, 3),
        (Tag::Compression, 5),
        (Tag::Predictor, 3),
        (Tag::PhotometricInterpretation, 1),
    ] {
        tags.write_tag(tag, value as u16).unwrap();
    }
    tags.write_tag(Tag::TileOffsets, &offsets[..]).unwrap();
    tags.write_tag(Tag::TileByteCounts, &lengths[..]).unwrap();
    tags.write_tag(Tag::ModelPixelScaleTag, &[10.0, 10.0, 0.0][..]).unwrap();
    tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 500_000.0, 5_500_400.0, 0.0][..]).unwrap();
    tags.finish().unwrap();

    let mut options = BuildOptions::new(vec![shelf.path("dem.tif")]);
    options.crs = Some("EPSG:32632".into());
    let built = build(&options).unwrap();
    for at in [vec2(15.0, 385.0), vec2(395.0, 385.0), vec2(15.0, 5.0)] {
        assert!((built.terrain.height_at(at) - plain_number(at)).abs() < 0.02, "{at}");
    }
    assert!(built.account[1].starts_with("4% of the map"), "{:?}", built.account);
}
