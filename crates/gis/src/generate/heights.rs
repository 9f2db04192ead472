//! The map's heights: the relief sampled at each cell, with the beds of the water cut in.

use defilade_base::{Vec2, math};
use defilade_terrain::{Cell, Grid};
use rayon::prelude::*;

use super::Land;
use super::capsules::Capsule;
use super::noise::{lerp, smoothstep};

/// Rows that one thread works on at a time.
const BAND_ROWS: usize = 32;
/// The width over which the ground eases down to the water.
const BANK_M: f32 = 32.0;

/// A piece of a watercourse or a pond, with the level at its two ends.
#[derive(Clone, Copy)]
struct Bed {
    shape: Capsule,
    levels_m: [f32; 2],
}

/// One height for each cell of `grid`.
pub(super) fn sample(land: &Land, grid: &Grid) -> Vec<f32> {
    let cols = grid.cols as usize;
    let mut bands = vec![Vec::new(); (grid.rows as usize).div_ceil(BAND_ROWS)];
    // Heights on a center line are interpolated from cells up to this far away, so those must be level.
    let level_m = grid.cell_m;
    for bed in beds(land) {
        let (low, high) = bed.shape.bounds(level_m + BANK_M);
        let band = |at: Vec2| grid.cell_at(at).row as usize / BAND_ROWS;
        bands[band(low)..=band(high)].iter_mut().for_each(|beds| beds.push(bed));
    }
    let mut heights = vec![0.0; grid.cell_count()];
    heights.par_chunks_mut(BAND_ROWS * cols).zip(bands).enumerate().for_each(|(band, (heights, beds))| {
        let first = band * BAND_ROWS * cols;
        // For each cell, the gap to the nearest water and the level of that.
        let mut nearest = vec![(f32::INFINITY, 0.0); heights.len()];
        for Bed { shape, levels_m } in beds {
            let (low, high) = shape.bounds(level_m + BANK_M);
            for cell in grid.cells_in_box(low, high) {
                let Some(known) = nearest.get_mut(grid.index(cell).wrapping_sub(first)) else { continue };
                let at = grid.center(cell);
                let gap_m = shape.gap_m(at);
                if gap_m < known.0 {
                    *known =
                        (gap_m, lerp(levels_m[0], levels_m[1], math::nearest_share(at, shape.a, shape.b)));
                }
            }
        }
        for (index, (height, (gap_m, water_m))) in (first..).zip(heights.iter_mut().zip(nearest)) {
            let at = grid.center(Cell { col: (index % cols) as u32, row: (index / cols) as u32 });
            *height = lerp(land.relief.ground_m(at), water_m, smoothstep(level_m + BANK_M, level_m, gap_m));
        }
    });
    heights
}

fn beds(land: &Land) -> impl Iterator<Item = Bed> {
    let running = land.water.courses.iter().flat_map(|course| {
        course.points.windows(2).enumerate().map(|(index, pair)| Bed {
            shape: Capsule { a: pair[0], b: pair[1], radius_m: course.widths_m[index] / 2.0 },
            levels_m: [course.levels_m[index], course.levels_m[index + 1]],
        })
    });
    running.chain(land.water.ponds.iter().map(|pond| Bed { shape: pond.basin, levels_m: [pond.level_m; 2] }))
}
