//! The lowest and highest points of square blocks of the map, which let a ray skip most of its cells.

use fearless_simd::{f32x4, f32x8, i32x8, prelude::*};

use super::roofs::Roof;
use crate::Terrain;

/// Cells to the side of a fine block.
pub(super) const FINE: usize = 8;
/// Fine blocks to the side of a coarse one.
pub(super) const FAN_OUT: usize = 4;

/// Elevations that bound a block and the ring of cells around it: minus the lowest ground, then the highest
/// ground, canopy and roof. The greater of each pair bounds two blocks, which is one vector instruction.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct Bounds([f32; 4]);

impl Bounds {
    const EMPTY: Self = Self([f32::MIN; 4]);

    #[inline(always)]
    pub(super) fn floor_m(self) -> f32 {
        -self.0[0]
    }

    /// The highest ground or foliage.
    pub(super) fn top_m(self) -> f32 {
        greater(self.0[1], self.0[2])
    }

    fn with_roof(roof_m: f32) -> Self {
        Self([f32::MIN, f32::MIN, f32::MIN, roof_m])
    }

    fn take_in(&mut self, other: Self) {
        self.0 = std::array::from_fn(|at| greater(self.0[at], other.0[at]));
    }
}

/// One instruction, where `f32::min` spends three on NaN.
#[inline(always)]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Blocks of one size, row by row from the south.
#[derive(Clone, Debug)]
pub(super) struct Tier {
    pub(super) cols: usize,
    pub(super) blocks: Vec<Bounds>,
}

impl Tier {
    /// The lowest ground and the highest ground, canopy and roof of two blocks in each lane.
    #[inline(always)]
    pub(super) fn join_pairs<S: Simd>(&self, simd: S, one: i32x8<S>, other: i32x8<S>) -> [f32x8<S>; 4] {
        let mut joined = [f32x4::splat(simd, 0.0); 8];
        for lane in 0..8 {
            let (one, other) = (self.blocks[one[lane] as usize], self.blocks[other[lane] as usize]);
            joined[lane] = f32x4::load_array(simd, one.0).max(f32x4::load_array(simd, other.0));
        }
        // Two rounds of taking every other value turn eight rows of four into four rows of eight.
        let (low_evens, low_odds) = joined[0].combine(joined[1]).deinterleave(joined[2].combine(joined[3]));
        let (high_evens, high_odds) = joined[4].combine(joined[5]).deinterleave(joined[6].combine(joined[7]));
        let (minus_floor_m, canopy_m) = low_evens.deinterleave(high_evens);
        let (ground_m, roof_m) = low_odds.deinterleave(high_odds);
        [-minus_floor_m, ground_m, canopy_m, roof_m]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Pyramid {
    pub(super) fine: Tier,
    pub(super) coarse: Tier,
}

impl Pyramid {
    pub(super) fn new(terrain: &Terrain, roofs: &[Roof]) -> Self {
        let grid = terrain.grid();
        let mut fine = Tier { cols: (grid.cols as usize).div_ceil(FINE), blocks: Vec::new() };
        for block_row in 0..(grid.rows as usize).div_ceil(FINE) {
            fine.blocks.extend(row_of_blocks(terrain, block_row));
        }
        for roof in roofs {
            let (low, high) = (grid.cell_at(roof.low - grid.cell_m), grid.cell_at(roof.high + grid.cell_m));
            for row in low.row as usize / FINE..=high.row as usize / FINE {
                for col in low.col as usize / FINE..=high.col as usize / FINE {
                    fine.blocks[row * fine.cols + col].take_in(Bounds::with_roof(roof.elevation_m));
                }
            }
        }
        Self { coarse: coarsen(&fine), fine }
    }
}

/// The cells of a block along one axis, with one more on each side.
fn with_ring(block: usize, count: usize) -> std::ops::Range<usize> {
    (block * FINE).saturating_sub(1)..((block + 1) * FINE + 1).min(count)
}

/// Folds the rows into one first, since that step vectorizes.
fn row_of_blocks(terrain: &Terrain, block_row: usize) -> impl Iterator<Item = Bounds> {
    let (cols, rows) = (terrain.grid().cols as usize, terrain.grid().rows as usize);
    let (mut lows, mut highs, mut trees) = (vec![f32::MAX; cols], vec![f32::MIN; cols], vec![0_u8; cols]);
    for row in with_ring(block_row, rows) {
        for ((low, high), &height) in lows.iter_mut().zip(&mut highs).zip(&terrain.heights()[row * cols..]) {
            (*low, *high) = (lesser(*low, height), greater(*high, height));
        }
        for (tallest, &canopy) in trees.iter_mut().zip(&terrain.canopy()[row * cols..]) {
            *tallest = canopy.max(*tallest);
        }
    }
    (0..cols.div_ceil(FINE)).map(move |block| {
        let cells = with_ring(block, cols);
        let ground_m = highs[cells.clone()].iter().copied().fold(f32::MIN, greater);
        let tallest_m = trees[cells.clone()].iter().copied().fold(0, u8::max);
        let floor_m = lows[cells].iter().copied().fold(f32::MAX, lesser);
        let canopy_m = if tallest_m > 0 { ground_m + f32::from(tallest_m) } else { f32::MIN };
        Bounds([-floor_m, ground_m, canopy_m, f32::MIN])
    })
}

fn coarsen(fine: &Tier) -> Tier {
    let cols = fine.cols.div_ceil(FAN_OUT);
    let mut blocks = vec![Bounds::EMPTY; cols * (fine.blocks.len() / fine.cols).div_ceil(FAN_OUT)];
    for (row, line) in fine.blocks.chunks(fine.cols).enumerate() {
        for (col, &block) in line.iter().enumerate() {
            blocks[row / FAN_OUT * cols + col / FAN_OUT].take_in(block);
        }
    }
    Tier { cols, blocks }
}
