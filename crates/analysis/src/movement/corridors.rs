//! Mobility corridors: the center lines of the Go ground between obstacles.

use defilade_base::{Vec2, math};
use defilade_terrain::{RoadClass, RoadId};

use super::traffic::Traffic;
use crate::raster::{Nearest, center_lines};
use crate::{Analyst, Layer, Room, lines};

/// A narrowing or widening that is shorter than this does not make a corridor of its own.
const SHORTEST_M: f32 = 250.0;

/// A stretch of Go ground that fits one echelon and has no fork, or a road where there is no such ground.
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
    /// Whether it is only a road.
    pub is_road: bool,
    /// The greatest width before its start and after its end, as far as the next fork.
    pub(super) beyond_m: [f32; 2],
}

impl Analyst<'_> {
    /// The corridors, which meet at their ends. The map's edge bounds them as an obstacle does.
    /// Main and busy roads through restricted ground come last, as corridors of their own width.
    pub(crate) fn corridors(&self, room: &Room, traffic: &Traffic) -> Vec<Corridor> {
        [self.open_corridors(room), self.road_corridors(room, traffic)].concat()
    }

    fn road_corridors(&self, room: &Room, traffic: &Traffic) -> Vec<Corridor> {
        let (mobility, cell_m) = (self.mobility.of(room.class), room.clearances_m.grid.cell_m);
        let least_m = self.rules.echelons().first().map_or(0.0, |echelon| echelon.1);
        let roads = self.ground.terrain.features().roads.iter().enumerate().filter(|&(index, road)| {
            let line = lines::resampled(&road.points, cell_m);
            let shares: Vec<f32> = line.iter().map(|&at| traffic.shares.at(at)).collect();
            let is_busy = lines::median(&shares) >= self.rules.corridors.busy_road_share;
            let is_open = mobility.on_road(road) > 0.0 && !self.ground.edits.is_dropped(RoadId::at(index));
            is_open && (road.class <= RoadClass::Primary || is_busy)
        });
        let mut corridors = Vec::new();
        for chain in lines::joined(roads.map(|(_, road)| road.points.clone()).collect()) {
            let line = lines::resampled(&chain, cell_m);
            let is_confined = |at: usize| room.width_across(line[at], lines::heading(&line, at, 2)) < least_m;
            let runs = lines::stretches(&(0..line.len()).map(is_confined).collect::<Vec<_>>(), 5);
            for run in runs.into_iter().filter(|run| run.len() > 1 && run.len() as f32 * cell_m >= least_m) {
                let line = line[run].to_vec();
                let here = self.roads_near(line[line.len() / 2], 1.0, room.class);
                let width_m =
                    here.into_iter().map(|id| self.ground.terrain.road(id).width_m).fold(0.0, f32::max);
                let widths_m = vec![width_m; line.len()];
                corridors.push(Corridor {
                    line,
                    widths_m,
                    width_m,
                    narrowest_m: width_m,
                    echelon: None,
                    is_road: true,
                    beyond_m: [0.0; 2],
                });
            }
        }
        corridors
    }

    fn open_corridors(&self, room: &Room) -> Vec<Corridor> {
        let clearances_m = &room.clearances_m;
        let bounds = Layer::from_indices(clearances_m.grid, |index| {
            clearances_m.values[index] == 0.0 || clearances_m.around(index).contains(&None)
        });
        let (nearest, cell_m) = (Nearest::to(&bounds), bounds.grid.cell_m);
        let depths_m = nearest.distances_m();
        let least_width_m = self.rules.echelons().first().map_or(0.0, |echelon| echelon.1);
        let stretches = |cells: Vec<usize>| {
            let mut line: Vec<Vec2> = cells.iter().map(|&index| bounds.center(index)).collect();
            lines::smooth(&mut line, 8);
            let widths_m: Vec<f32> =
                cells.iter().map(|&index| 2.0 * depths_m.values[index] - cell_m).collect();
            // A strip that never widens enough for the smallest echelon leads nowhere.
            if widest_m(&widths_m) < least_width_m {
                Vec::new()
            } else {
                self.by_echelon(&line, &widths_m, cell_m)
            }
        };
        center_lines(&nearest, &depths_m, least_width_m / 2.0).into_iter().flat_map(stretches).collect()
    }

    /// Cuts a line where the echelon that fits changes for more than a short way.
    fn by_echelon(&self, line: &[Vec2], widths_m: &[f32], step_m: f32) -> Vec<Corridor> {
        let least = (SHORTEST_M / step_m).ceil() as usize;
        let fits: Vec<Option<&str>> =
            widths_m.iter().map(|&width_m| self.rules.echelon_for(width_m)).collect();
        let (mut cuts, mut start, mut last) = (vec![0], 0, None);
        for run in fits.chunk_by(Option::eq) {
            if run.len() >= least && last.replace(run[0]).is_some_and(|before| before != run[0]) {
                cuts.push(start);
            }
            start += run.len();
        }
        cuts.push(line.len() - 1);
        let stretch = |cut: &[usize]| {
            let own_m = &widths_m[cut[0]..=cut[1]];
            let width_m = lines::median(own_m);
            Corridor {
                line: line[cut[0]..=cut[1]].to_vec(),
                widths_m: own_m.to_vec(),
                width_m,
                narrowest_m: own_m.iter().copied().fold(f32::MAX, f32::min),
                echelon: self.rules.echelon_for(width_m).map(str::to_owned),
                is_road: false,
                beyond_m: [widest_m(&widths_m[..cut[0]]), widest_m(&widths_m[cut[1] + 1..])],
            }
        };
        cuts.windows(2).filter(|cut| cut[0] < cut[1]).map(stretch).collect()
    }
}

impl Corridor {
    /// The length of its center line.
    pub fn length_m(&self) -> f32 {
        math::line_length(&self.line)
    }

    /// Its center line with fewer points, for drawing.
    pub fn course(&self) -> Vec<Vec2> {
        math::simplified(&self.line, 3.0)
    }
}

pub(super) fn widest_m(widths_m: &[f32]) -> f32 {
    widths_m.iter().copied().fold(0.0, f32::max)
}
