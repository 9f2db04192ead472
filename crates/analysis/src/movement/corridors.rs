//! Mobility corridors: the center lines of the Go ground between obstacles.

use defilade_base::{Vec2, math};

use crate::raster::{Nearest, center_lines};
use crate::{Analyst, Layer, Room, lines};

/// A stretch of Go ground from one fork or end to the next.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Corridor {
    /// Its center line.
    pub line: Vec<Vec2>,
    /// Its width at each point of that line.
    pub widths_m: Vec<f32>,
    /// Its typical width.
    pub width_m: f32,
    /// Its least width.
    pub narrowest_m: f32,
    /// The largest echelon that fits in its typical width, if any does.
    pub echelon: Option<String>,
}

impl Analyst<'_> {
    /// The corridors, which meet at their ends. The map's edge bounds them as an obstacle does.
    pub fn corridors(&self, room: &Room) -> Vec<Corridor> {
        let clearances_m = &room.clearances_m;
        let bounds = Layer::from_indices(clearances_m.grid, |index| {
            clearances_m.values[index] == 0.0 || clearances_m.around(index).contains(&None)
        });
        let (nearest, cell_m) = (Nearest::to(&bounds), bounds.grid.cell_m);
        let depths_m = nearest.distances_m();
        let least_width_m = self.rules.echelons().first().map_or(0.0, |echelon| echelon.1);
        let corridor = |cells: Vec<usize>| {
            let mut line: Vec<Vec2> = cells.iter().map(|&index| bounds.center(index)).collect();
            lines::smooth(&mut line, 8);
            let widths_m: Vec<f32> =
                cells.iter().map(|&index| 2.0 * depths_m.values[index] - cell_m).collect();
            let (width_m, narrowest_m) =
                (lines::median(&widths_m), widths_m.iter().copied().fold(f32::MAX, f32::min));
            let echelon = self.rules.echelon_for(width_m).map(str::to_owned);
            Corridor { line, widths_m, width_m, narrowest_m, echelon }
        };
        let chains = center_lines(&nearest, &depths_m, least_width_m / 2.0);
        // A strip that never widens enough for the smallest echelon leads nowhere.
        let corridors = chains.into_iter().map(corridor);
        corridors
            .filter(|corridor| corridor.widths_m.iter().any(|&width_m| width_m >= least_width_m))
            .collect()
    }
}

impl Corridor {
    /// The length of its center line.
    pub fn length_m(&self) -> f32 {
        math::line_length(&self.line)
    }

    /// Its center line with fewer points, for drawing.
    pub fn course(&self) -> Vec<Vec2> {
        lines::simplified(&self.line, 3.0)
    }
}
