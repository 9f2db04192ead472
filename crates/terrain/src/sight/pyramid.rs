//! The lowest and highest points of square blocks of the map, which let a ray skip most of its cells.

use super::roofs::Roof;
use crate::Terrain;

/// Cells to the side of a fine block.
pub(super) const FINE: usize = 8;
/// Fine blocks to the side of a coarse one.
pub(super) const FAN_OUT: usize = 4;

/// Elevations that bound a block and the ring of cells around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) floor_m: f32,
    pub(super) ground_m: f32,
    pub(super) canopy_m: f32,
    pub(super) roof_m: f32,
}

impl Bounds {
    const EMPTY: Self = Self { floor_m: f32::MAX, ground_m: f32::MIN, canopy_m: f32::MIN, roof_m: f32::MIN };

    #[inline(always)]
    pub(super) fn join(self, other: Self) -> Self {
        Self {
            floor_m: lesser(self.floor_m, other.floor_m),
            ground_m: greater(self.ground_m, other.ground_m),
            canopy_m: greater(self.canopy_m, other.canopy_m),
            roof_m: greater(self.roof_m, other.roof_m),
        }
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
                    let block = &mut fine.blocks[row * fine.cols + col];
                    block.roof_m = block.roof_m.max(roof.elevation_m);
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
        Bounds {
            floor_m: lows[cells].iter().copied().fold(f32::MAX, lesser),
            ground_m,
            canopy_m: if tallest_m > 0 { ground_m + f32::from(tallest_m) } else { f32::MIN },
            roof_m: f32::MIN,
        }
    })
}

fn coarsen(fine: &Tier) -> Tier {
    let cols = fine.cols.div_ceil(FAN_OUT);
    let mut blocks = vec![Bounds::EMPTY; cols * (fine.blocks.len() / fine.cols).div_ceil(FAN_OUT)];
    for (row, line) in fine.blocks.chunks(fine.cols).enumerate() {
        for (col, &block) in line.iter().enumerate() {
            let parent = &mut blocks[row / FAN_OUT * cols + col / FAN_OUT];
            *parent = parent.join(block);
        }
    }
    Tier { cols, blocks }
}
