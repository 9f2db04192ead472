//! What observers see of the whole map.
//!
//! Around an observer lie four quarters. Each is swept outward, a line of cells at a time, by a fan of
//! rays that are at most a cell apart at the rim. A ray carries its horizon, and a cell is seen if it rises
//! over the horizon between the two rays beside it. No ray's horizon takes in its neighbor's, so the shadow
//! of a house stays sharp at any range.

mod ditches;
mod fan;
mod lanes;
mod shadows;
mod sheet;
mod sweep;
mod walls;

use defilade_base::Vec2;
use rayon::prelude::*;

use super::{Spot, earthworks};
use crate::Ground;
use fan::Fan;
use sheet::Sheet;

/// Observers are taken west to east in bands this tall, so that those swept together share their ground.
const BAND_CELLS: u32 = 256;
/// How many observers are swept together: the horizons of more would not fit in the cache.
const MOST_TOGETHER: usize = 16;
/// Thinner fans would waste most of their vector lanes.
const MOST_FANS_PER_QUARTER: usize = 16;

/// What counts as seen in a viewshed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ViewshedOptions {
    /// The observers' height above the ground.
    pub eye_m: f32,
    /// The height above the ground of the point that is looked for in each cell's middle.
    pub target_m: f32,
    /// How far observers look. It may be infinite.
    pub radius_m: f32,
    /// The least share of light that must get through foliage, from 0.01 to 0.99.
    pub least_light: f32,
}

impl ViewshedOptions {
    /// Options that ask for half of the light.
    pub fn new(eye_m: f32, target_m: f32, radius_m: f32) -> Self {
        Self { eye_m, target_m, radius_m, least_light: 0.5 }
    }
}

impl Ground<'_> {
    /// How many of `observers` see each cell, as a layer of the map's grid. It runs on rayon's threads.
    pub fn viewshed(&self, observers: &[Vec2], options: &ViewshedOptions) -> Vec<u32> {
        let (terrain, grid) = (self.terrain, self.terrain.grid());
        let mut counts = vec![0; grid.cell_count()];
        let mut eyes: Vec<Spot> =
            (observers.iter().map(|&at| Spot::new(at, options.eye_m).placed_on(terrain)))
                .filter(|&eye| !terrain.is_inside_building(eye))
                .collect();
        if eyes.is_empty() || options.radius_m.is_nan() || options.radius_m < 0.0 {
            return counts;
        }
        eyes.sort_by_key(|eye| {
            let cell = grid.cell_at(eye.at);
            (cell.row / BAND_CELLS, cell.col)
        });
        let options = ViewshedOptions { radius_m: options.radius_m.min(grid.size_m().length()), ..*options };
        let above_ground: Vec<Spot> =
            eyes.iter().filter_map(|&eye| earthworks::above_ground(*self, eye)).collect();
        if !above_ground.is_empty() {
            count_by_sweeps(*self, &above_ground, &options, &mut counts);
        }
        if !self.edits.ditches().is_empty() {
            ditches::recount(*self, &eyes, &options, &mut counts);
        }
        counts
    }
}

fn count_by_sweeps(ground: Ground, eyes: &[Spot], options: &ViewshedOptions, counts: &mut [u32]) {
    let grid = ground.terrain.grid();
    for transposed in [false, true] {
        let sheet = Sheet::new(ground.terrain, eyes, options.radius_m, transposed);
        sweep_all(ground, &sheet, eyes, options);
        sheet.add_to(counts, grid);
    }
    // A cell's very middle lies in no quarter.
    for eye in eyes {
        let cell = grid.cell_at(eye.at);
        let middle = Vec2::new(cell.col as f32, cell.row as f32) + 0.5;
        counts[grid.index(cell)] += u32::from(eye.at / grid.cell_m == middle);
    }
}

/// Sweeps the two quarters of each eye that face along the sheet's lines, in enough fans for every thread.
fn sweep_all(ground: Ground, sheet: &Sheet, eyes: &[Spot], options: &ViewshedOptions) {
    let threads = rayon::current_num_threads();
    let parts = threads.div_ceil(2 * eyes.len()).min(MOST_FANS_PER_QUARTER);
    let together = (eyes.len() / (2 * threads)).clamp(1, MOST_TOGETHER);
    eyes.par_chunks(together).for_each(|eyes| {
        (0..2 * parts).into_par_iter().for_each(|job| {
            let (forward, part) = (job < parts, job % parts);
            let fans = eyes
                .iter()
                .map(|&eye| Fan::new(ground.terrain, sheet, eye, options, forward).part(part, parts));
            sweep::run(ground, sheet, fans, forward);
        });
    });
}
