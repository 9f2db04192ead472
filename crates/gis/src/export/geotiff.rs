//! Rasters as GeoTIFF.

use std::io::{self, Seek, Write};
use std::path::Path;

use defilade_base::files::{self, FileError};
use defilade_terrain::Grid;
use tiff::TiffResult;
use tiff::encoder::colortype::{ColorType, Gray8, Gray16, Gray32, Gray32Float};
use tiff::encoder::{Compression, DeflateLevel, DirectoryEncoder, TiffEncoder, TiffKind, TiffValue};
use tiff::tags::Tag;

/// Rows in a strip: few enough that a reader of a small window skips most of the file.
const STRIP_ROWS: u32 = 16;

/// What a cell of a GeoTIFF can hold: `u8`, `u16`, `u32` or `f32`.
pub trait Sample: sealed::Sample {}

mod sealed {
    use super::*;

    pub trait Sample: Copy {
        fn encode(file: impl Write + Seek, grid: &Grid, layer: &[Self], pack: Compression) -> TiffResult<()>;
    }
}

macro_rules! samples {
    ($($sample:ty => $color:ty),*) => {$(
        impl Sample for $sample {}

        impl sealed::Sample for $sample {
            fn encode(file: impl Write + Seek, grid: &Grid, layer: &[Self], pack: Compression) -> TiffResult<()> {
                encode::<$color>(file, grid, layer, pack)
            }
        }
    )*};
}

samples!(u8 => Gray8, u16 => Gray16, u32 => Gray32, f32 => Gray32Float);

/// Writes a layer, stored row by row from the south, as an uncompressed north-up GeoTIFF in the grid's
/// UTM zone.
///
/// # Panics
///
/// If there is not one value for each cell.
pub fn write_geotiff<T: Sample>(path: &Path, grid: &Grid, layer: &[T]) -> Result<(), FileError> {
    write(path, grid, layer, Compression::Uncompressed)
}

/// As [`write_geotiff`], packed with deflate: slower, and far smaller where neighbors are alike.
pub fn write_packed_geotiff<T: Sample>(path: &Path, grid: &Grid, layer: &[T]) -> Result<(), FileError> {
    write(path, grid, layer, Compression::Deflate(DeflateLevel::Fast))
}

fn write<T: Sample>(path: &Path, grid: &Grid, layer: &[T], pack: Compression) -> Result<(), FileError> {
    assert_eq!(layer.len(), grid.cell_count(), "one value for each cell");
    files::write_with(path, |file| T::encode(file, grid, layer, pack).map_err(io::Error::other))
}

fn encode<C: ColorType>(
    file: impl Write + Seek,
    grid: &Grid,
    layer: &[C::Inner],
    pack: Compression,
) -> TiffResult<()>
where
    C::Inner: Copy,
    [C::Inner]: TiffValue,
{
    let cell_m = f64::from(grid.cell_m);
    let north_m = grid.frame.south_m + f64::from(grid.rows) * cell_m;
    let mut encoder = TiffEncoder::new(file)?.with_compression(pack);
    let mut image = encoder.new_image::<C>(grid.cols, grid.rows)?;
    image.rows_per_strip(STRIP_ROWS)?;
    write_place(image.encoder(), cell_m, [grid.frame.west_m, north_m], grid.frame.zone.epsg())?;

    let cols = grid.cols as usize;
    if pack != Compression::Uncompressed {
        // The encoder packs only a whole image.
        return image.write_data(&layer.rchunks(cols).collect::<Vec<_>>().concat());
    }
    let mut strip = Vec::new();
    for rows in layer.rchunks(STRIP_ROWS as usize * cols) {
        strip.clear();
        rows.rchunks(cols).for_each(|row| strip.extend_from_slice(row));
        image.write_strip(&strip)?;
    }
    image.finish()
}

fn write_place(
    tags: &mut DirectoryEncoder<impl Write + Seek, impl TiffKind>,
    cell_m: f64,
    [west_m, north_m]: [f64; 2],
    epsg: u16,
) -> TiffResult<()> {
    // GeoTIFF 1.0 with three keys: the model is projected, a pixel is an area, and the system's code.
    let keys: [[u16; 4]; 4] = [[1, 1, 0, 3], [1024, 0, 1, 1], [1025, 0, 1, 1], [3072, 0, 1, epsg]];
    tags.write_tag(Tag::ModelPixelScaleTag, &[cell_m, cell_m, 0.0][..])?;
    tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, west_m, north_m, 0.0][..])?;
    tags.write_tag(Tag::GeoKeyDirectoryTag, keys.as_flattened())
}
