//! A copy of the ground in reach, laid out for sweeping.
//!
//! A sweep reads along rows. For the east and west quarters the copy is transposed, so that its *lines* are
//! the map's columns. Places on a sheet are in cells: `x` along a line and `y` from line to line.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use defilade_base::Vec2;
use rayon::prelude::*;

use crate::sight::Spot;
use crate::sight::pyramid::{FINE, Tier, greater};
use crate::{Grid, Terrain};

/// Repeats of the edge cell at both ends of a line, so that whole vectors can be read there.
const MARGIN: usize = 40;
/// Lines are copied in bands, which keeps a transposed copy in the cache, and are skipped in bands.
pub(super) const BAND: usize = 2 * FINE;

pub(super) struct Sheet {
    pub(super) transposed: bool,
    pub(super) cell_m: f32,
    /// The map's lines that it holds, and the cells of each.
    pub(super) lines: Range<usize>,
    pub(super) cells: Range<usize>,
    heights: Vec<f32>,
    /// A cell's canopy in whole meters plus its loss per meter, which is below 1. Empty on bare ground.
    foliage: Vec<f32>,
    /// For each band of the map's lines, the highest ground or foliage in each of the pyramid's blocks.
    peaks: Vec<Vec<f32>>,
    /// Threads add to a line in turn, and whole numbers add up the same in any order.
    counts: Vec<Mutex<Vec<u32>>>,
}

impl Sheet {
    pub(super) fn new(terrain: &Terrain, eyes: &[Spot], radius_m: f32, transposed: bool) -> Self {
        let grid = terrain.grid();
        let reach_m = radius_m + 3.0 * grid.cell_m;
        let low = grid.cell_at(eyes.iter().fold(Vec2::MAX, |low, eye| low.min(eye.at)) - reach_m);
        let high = grid.cell_at(eyes.iter().fold(Vec2::MIN, |high, eye| high.max(eye.at)) + reach_m);
        let (cols, rows) = (low.col as usize..high.col as usize + 1, low.row as usize..high.row as usize + 1);
        let (canopy, surfaces) = (terrain.canopy(), terrain.surfaces());
        let wooded =
            rows.clone().any(|row| canopy[row * grid.cols as usize..][cols.clone()].iter().max() > Some(&0));
        let (lines, cells) = if transposed { (cols, rows) } else { (rows, cols) };

        let (heights, foliage, counts) = Default::default();
        let peaks = peaks(&terrain.sight_tables().pyramid.fine, &lines, transposed);
        let mut sheet =
            Self { peaks, transposed, cell_m: grid.cell_m, lines, cells, heights, foliage, counts };
        sheet.heights = sheet.copy(grid, |index| terrain.heights()[index]);
        if wooded {
            let foliage = &terrain.sight_tables().foliage;
            sheet.foliage =
                sheet.copy(grid, |index| f32::from(canopy[index]) + foliage.loss_per_m(surfaces[index]));
        }
        sheet.counts = sheet.lines.clone().map(|_| Mutex::new(vec![0; sheet.width()])).collect();
        sheet
    }

    /// Where a point of the map lies on the sheet.
    pub(super) fn place(&self, at: Vec2) -> Vec2 {
        (if self.transposed { Vec2::new(at.y, at.x) } else { at }) / self.cell_m
    }

    /// Where a point of the sheet lies on the map.
    pub(super) fn map_place(&self, at: Vec2) -> Vec2 {
        (if self.transposed { Vec2::new(at.y, at.x) } else { at }) * self.cell_m
    }

    /// The cell that a line's first value stands for; it may lie off the map.
    #[inline(always)]
    pub(super) fn origin(&self) -> i32 {
        self.cells.start as i32 - MARGIN as i32
    }

    #[inline(always)]
    pub(super) fn heights(&self, line: usize) -> &[f32] {
        &self.heights[self.span(line)]
    }

    #[inline(always)]
    pub(super) fn foliage(&self, line: usize) -> Option<&[f32]> {
        self.foliage.get(self.span(line))
    }

    /// No ground or foliage between two values of `x` is higher than this in the band that holds `line`.
    #[inline(always)]
    pub(super) fn peak_m(&self, line: usize, low: f32, high: f32) -> f32 {
        let peaks = &self.peaks[line / BAND - self.lines.start / BAND];
        let block = |x: f32| (x as u32 as usize / FINE).min(peaks.len() - 1);
        peaks[block(low)..block(high) + 1].iter().copied().fold(f32::MIN, greater)
    }

    #[inline(always)]
    pub(super) fn counts(&self, line: usize) -> impl std::ops::DerefMut<Target = Vec<u32>> {
        self.counts[line - self.lines.start].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds the counts to a layer of the map.
    pub(super) fn add_to(self, layer: &mut [u32], grid: &Grid) {
        let unlock = |line: Mutex<Vec<u32>>| line.into_inner().unwrap_or_else(PoisonError::into_inner);
        let counts: Vec<Vec<u32>> = self.counts.into_iter().map(unlock).collect();
        let (rows, cols) = if self.transposed { (self.cells, self.lines) } else { (self.lines, self.cells) };
        let width = grid.cols as usize;
        let bands = layer[rows.start * width..rows.end * width].par_chunks_mut(BAND * width);
        bands.enumerate().for_each(|(band, layer)| {
            if self.transposed {
                for (col, line) in cols.clone().zip(&counts) {
                    for (row, count) in layer.chunks_exact_mut(width).zip(&line[MARGIN + band * BAND..]) {
                        row[col] += count;
                    }
                }
            } else {
                for (row, line) in layer.chunks_exact_mut(width).zip(&counts[band * BAND..]) {
                    row[cols.clone()].iter_mut().zip(&line[MARGIN..]).for_each(|(sum, count)| *sum += count);
                }
            }
        });
    }

    #[inline(always)]
    fn width(&self) -> usize {
        self.cells.len() + 2 * MARGIN
    }

    #[inline(always)]
    fn span(&self, line: usize) -> Range<usize> {
        let start = (line - self.lines.start) * self.width();
        start..start + self.width()
    }

    /// Lays out `value` of each cell's index in the map's layers.
    fn copy(&self, grid: &Grid, value: impl Fn(usize) -> f32 + Sync) -> Vec<f32> {
        let (width, cols) = (self.width(), grid.cols as usize);
        let mut values = vec![0.0; width * self.lines.len()];
        values.par_chunks_mut(BAND * width).enumerate().for_each(|(band, values)| {
            let first = self.lines.start + band * BAND;
            if self.transposed {
                for (at, row) in (MARGIN..).zip(self.cells.clone()) {
                    for (col, line) in (first..).zip(values.chunks_exact_mut(width)) {
                        line[at] = value(row * cols + col);
                    }
                }
            } else {
                for (row, line) in (first..).zip(values.chunks_exact_mut(width)) {
                    for (slot, col) in line[MARGIN..].iter_mut().zip(self.cells.clone()) {
                        *slot = value(row * cols + col);
                    }
                }
            }
            for line in values.chunks_exact_mut(width) {
                let (first, last) = (line[MARGIN], line[width - MARGIN - 1]);
                line[..MARGIN].fill(first);
                line[width - MARGIN..].fill(last);
            }
        });
        values
    }
}

fn peaks(tier: &Tier, lines: &Range<usize>, transposed: bool) -> Vec<Vec<f32>> {
    let rows = tier.blocks.len() / tier.cols;
    let (deep, wide) = if transposed { (tier.cols, rows) } else { (rows, tier.cols) };
    let top_m = |line: usize, at: usize| {
        let (col, row) = if transposed { (line, at) } else { (at, line) };
        tier.blocks[row * tier.cols + col].top_m()
    };
    let band = |band: usize| {
        let (one, other) = (2 * band, (2 * band + 1).min(deep - 1));
        (0..wide).map(|at| greater(top_m(one, at), top_m(other, at))).collect()
    };
    (lines.start / BAND..lines.end.div_ceil(BAND)).map(band).collect()
}
