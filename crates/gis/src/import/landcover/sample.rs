//! The code of the nearest pixel, for each cell of the map.

use defilade_base::files::FileError;
use defilade_terrain::Grid;
use rayon::prelude::*;

use crate::import::crs::lon_near;
use crate::import::extent::place_on;
use crate::import::raster::Knots;
use crate::import::raster::geotiff::Band;

/// For a cell that the raster has no data for.
pub(super) const VOID: u16 = u16::MAX;
/// For a number that cannot be a code: a fraction, or one that is negative or too large.
pub(super) const NO_CODE: u16 = u16::MAX - 1;

/// Pixels much smaller than cells are thinned to about this many along a cell, which bounds the memory needed.
const KEPT_PER_CELL: f64 = 4.0;
/// A cell whose middle is on the edge between two pixels takes the later one, however it was rounded.
const TIE_BREAK: f64 = 1e-3;

/// The code at each cell's middle, row by row from the south. `None` if `tile` lies off the map.
pub(super) fn codes(tile: &Band, grid: &Grid) -> Result<Option<Vec<u16>>, FileError> {
    let center = place_on(grid, [0.5, 0.5]);
    let knots = Knots::new(&tile.lattice, grid, lon_near(center.lon, tile.point_across([0.5, 0.5])[0]));
    let bounds = knots.bounds();
    let window = [0, 1].map(|axis| {
        let [low, high] = bounds[axis];
        low as usize..((high + 2.0) as usize).min(tile.size[axis])
    });
    if window.iter().any(|range| range.is_empty()) {
        return Ok(None);
    }
    let pixels_per_cell = tile.lattice.spacing_m(center).map(|spacing_m| f64::from(grid.cell_m) / spacing_m);
    let stride = pixels_per_cell.map(|pixels| ((pixels / KEPT_PER_CELL) as usize).max(1));
    let size = [0, 1].map(|axis| window[axis].len().div_ceil(stride[axis]));
    let slot = |pixel: [usize; 2]| {
        let [col, row] = [0, 1].map(|axis| (pixel[axis] - window[axis].start) / stride[axis]);
        row * size[0] + col
    };
    let is_kept = |pixel: usize, axis: usize| (pixel - window[axis].start).is_multiple_of(stride[axis]);

    let mut kept = vec![VOID; size[0] * size[1]];
    tile.read(&window, |[first, row], numbers| {
        if is_kept(row, 1) {
            for (col, &number) in (first..).zip(numbers).filter(|&(col, _)| is_kept(col, 0)) {
                kept[slot([col, row])] = code_of(number, tile.void);
            }
        }
        Ok(())
    })?;

    let mut codes = vec![VOID; grid.cell_count()];
    codes.par_chunks_mut(grid.cols as usize).enumerate().for_each(|(row, codes)| {
        for (code, post) in codes.iter_mut().zip(knots.along(row)) {
            let pixel = post.map(|index| index + 0.5 + TIE_BREAK);
            if (0..2).all(|axis| pixel[axis] >= 0.0 && window[axis].contains(&(pixel[axis] as usize))) {
                *code = kept[slot(pixel.map(|index| index as usize))];
            }
        }
    });
    Ok(Some(codes))
}

fn code_of(number: f64, void: Option<f64>) -> u16 {
    // The declared value is often written with fewer digits than the samples have.
    if number.is_nan() || void.is_some_and(|void| void as f32 == number as f32) {
        VOID
    } else if f64::from(number as u16) == number {
        (number as u16).min(NO_CODE)
    } else {
        NO_CODE
    }
}
