//! The cells whose middles lie in a ditch. They are few, and lower than a sweep takes them to be.

use defilade_base::Vec2;
use rayon::prelude::*;

use super::ViewshedOptions;
use crate::sight::Spot;
use crate::{Cell, Ground};

/// Counts those cells again, with a ray from each eye.
pub(super) fn recount(ground: Ground, eyes: &[Spot], options: &ViewshedOptions, counts: &mut [u32]) {
    let grid = ground.terrain.grid();
    let low = eyes.iter().fold(Vec2::MAX, |low, eye| low.min(eye.at)) - options.radius_m;
    let high = eyes.iter().fold(Vec2::MIN, |high, eye| high.max(eye.at)) + options.radius_m;
    let least_light = options.least_light.clamp(0.01, 0.99);
    let count = |cell: Cell| {
        let target = Spot::new(grid.center(cell), options.target_m);
        let in_range = eyes.iter().filter(|eye| eye.at.distance(target.at) <= options.radius_m);
        (cell, in_range.filter(|&&eye| ground.visibility(eye, target) >= least_light).count() as u32)
    };
    let recounted: Vec<_> = cells_in_ditches(ground, low, high).into_par_iter().map(count).collect();
    for (cell, count) in recounted {
        counts[grid.index(cell)] = count;
    }
}

/// Those in the box from `low` to `high`, each once.
fn cells_in_ditches(ground: Ground, low: Vec2, high: Vec2) -> Vec<Cell> {
    let grid = ground.terrain.grid();
    let (first, last) = (grid.cell_at(low), grid.cell_at(high));
    let mut cells = Vec::new();
    for row in first.row..=last.row {
        let [west, east] = [first.col, last.col].map(|col| grid.center(Cell { col, row }));
        for ditch in ground.edits.ditches() {
            let Some(stretch) = ditch.stretch(west, east, grid.cell_m) else { continue };
            let near = grid.cells_in_box(west.lerp(east, stretch.start), west.lerp(east, stretch.end));
            cells.extend(near.filter(|&cell| ditch.covers(grid.center(cell), 0.0)));
        }
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}
