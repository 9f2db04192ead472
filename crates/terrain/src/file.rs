//! The terrain file. docs/formats.md describes it.

use std::path::Path;

use defilade_base::files::{self, Envelope, FileError};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::terrain::HEIGHT_STEPS_PER_M;
use crate::{Features, Grid, Surface, Terrain};

const ENVELOPE: Envelope = Envelope { magic: *b"DFLDTERR", version: 1, noun: "terrain file" };
const BAND_ROWS: u32 = 128;
const ZSTD_LEVEL: i32 = 3;
/// Four planes of height, one of surface and one of canopy.
const PLANES: usize = 6;

#[derive(Serialize, Deserialize)]
struct Stored {
    grid: Grid,
    band_rows: u32,
    /// Rows of cells from the south, each band packed by itself so that threads can share the work.
    bands: Vec<ByteBuf>,
    /// CBOR, packed.
    features: ByteBuf,
}

impl Terrain {
    /// Reads a terrain file.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::from_bytes(&files::read(path)?).map_err(|cause| FileError::new(path, cause))
    }

    /// Writes a terrain file.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        files::write(path, &self.to_bytes())
    }

    /// The bytes of the terrain's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let band_cells = (BAND_ROWS * self.grid().cols) as usize;
        let layers = (
            self.heights().par_chunks(band_cells),
            self.surfaces().par_chunks(band_cells),
            self.canopy().par_chunks(band_cells),
        );
        let (bands, features) = rayon::join(
            || {
                layers
                    .into_par_iter()
                    .map(|(heights, surface, canopy)| pack(&encode_band(heights, surface, canopy)))
                    .collect()
            },
            || pack(&cbor(self.features())),
        );
        ENVELOPE.seal(&cbor(&Stored { grid: *self.grid(), band_rows: BAND_ROWS, bands, features }))
    }

    /// The terrain in a file's bytes, or what is wrong with them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let body = ENVELOPE.open(bytes)?;
        decode(body).map_err(|cause| format!("the terrain file is damaged ({cause}); make it again"))
    }
}

fn decode(body: &[u8]) -> Result<Terrain, Box<dyn std::error::Error + Send + Sync>> {
    let stored: Stored = ciborium::from_reader(body)?;
    let Grid { frame, cell_m, cols, rows } = stored.grid;
    let grid = Grid::new(frame, cell_m, cols.into(), rows.into())?;
    if stored.band_rows == 0 || stored.bands.len() != rows.div_ceil(stored.band_rows) as usize {
        return Err("rows are missing".into());
    }
    let (count, band_cells) = (grid.cell_count(), stored.band_rows as usize * cols as usize);
    // A wrong size is noticed before memory is taken for it.
    let sizes = stored.bands.iter().map(|band| zstd::zstd_safe::get_frame_content_size(band).ok().flatten());
    if sizes.flatten().fold(0, u64::saturating_add) != (PLANES * count) as u64 {
        return Err("its cells do not fill its grid".into());
    }
    let (mut heights, mut surface, mut canopy) =
        (vec![0.0; count], vec![Surface::Open; count], vec![0; count]);
    let layers = (
        &stored.bands,
        heights.par_chunks_mut(band_cells),
        surface.par_chunks_mut(band_cells),
        canopy.par_chunks_mut(band_cells),
    );
    let (decoded, features) = rayon::join(
        || {
            layers
                .into_par_iter()
                .try_for_each(|(band, heights, surface, canopy)| decode_band(band, heights, surface, canopy))
        },
        || files::unpack(&stored.features).map(|bytes| ciborium::from_reader::<Features, _>(&bytes[..])),
    );
    decoded?;
    let features = features??;
    if features
        .roads
        .iter()
        .any(|road| road.points.len() < 2 || !road.points.iter().all(|&at| grid.contains(at)))
    {
        return Err("a road does not lie on the map".into());
    }
    Ok(Terrain::from_layers(grid, heights, surface, canopy, features))
}

/// Heights become zigzag-coded second differences, split into byte planes, which zstd packs well.
fn encode_band(heights: &[f32], surface: &[Surface], canopy: &[u8]) -> Vec<u8> {
    let count = heights.len();
    let mut planes = vec![0; 4 * count];
    let (mut last, mut last_rise) = (0_i32, 0_i32);
    for (cell, height) in heights.iter().enumerate() {
        let steps = (height * HEIGHT_STEPS_PER_M) as i32;
        let rise = steps.wrapping_sub(last);
        let bend = rise.wrapping_sub(last_rise);
        (last, last_rise) = (steps, rise);
        for (plane, byte) in ((bend << 1) ^ (bend >> 31)).to_le_bytes().into_iter().enumerate() {
            planes[plane * count + cell] = byte;
        }
    }
    planes.extend(surface.iter().map(|&surface| surface as u8));
    planes.extend(canopy);
    planes
}

fn decode_band(
    band: &[u8],
    heights: &mut [f32],
    surface: &mut [Surface],
    canopy: &mut [u8],
) -> Result<(), &'static str> {
    let count = heights.len();
    let planes =
        zstd::bulk::decompress(band, PLANES * count).ok().filter(|planes| planes.len() == PLANES * count);
    let planes = planes.ok_or("a band of rows has the wrong size")?;
    let plane = |number: usize| &planes[number * count..][..count];
    let bytes = [0, 1, 2, 3].map(plane);
    let (mut steps, mut rise) = (0_i32, 0_i32);
    for (cell, height) in heights.iter_mut().enumerate() {
        let zigzag = u32::from_le_bytes(bytes.map(|plane| plane[cell]));
        rise = rise.wrapping_add((zigzag >> 1) as i32 ^ -((zigzag & 1) as i32));
        steps = steps.wrapping_add(rise);
        *height = steps as f32 / HEIGHT_STEPS_PER_M;
    }
    for (surface, &code) in surface.iter_mut().zip(plane(4)) {
        *surface = *Surface::ALL.get(usize::from(code)).ok_or("a cell has an unknown surface")?;
    }
    canopy.copy_from_slice(plane(5));
    Ok(())
}

fn cbor(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("plain data encodes into memory");
    bytes
}

fn pack(bytes: &[u8]) -> ByteBuf {
    ByteBuf::from(zstd::bulk::compress(bytes, ZSTD_LEVEL).expect("bytes pack into memory"))
}
