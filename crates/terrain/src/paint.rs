//! From outlines and lines to the surface and canopy layers.
//!
//! Rivers own every cell that their center line touches, so they are watertight at any cell size. Roads
//! lose nothing by that: movers follow a road's exact line, whatever its cells say.

use defilade_base::{Vec2, math};

use crate::{Cell, Features, Grid, Polygon, Road, RoadClass, Structure, Surface, WaterwayKind};

/// How far from a ford its river's cells can be waded, beyond half the river's width.
const FORD_REACH_M: f32 = 4.0;

/// The surface and canopy layers of `features`.
pub(crate) fn paint(grid: &Grid, features: &Features) -> (Vec<Surface>, Vec<u8>) {
    let count = grid.cell_count();
    let mut canvas = Canvas { grid, surface: vec![Surface::Open; count], canopy: vec![0; count] };
    canvas.cover(features);
    canvas.land(features);
    canvas.water(features);
    canvas.roads(features);
    canvas.fords(features);
    (canvas.surface, canvas.canopy)
}

struct Canvas<'a> {
    grid: &'a Grid,
    surface: Vec<Surface>,
    canopy: Vec<u8>,
}

impl Canvas<'_> {
    fn set(&mut self, cell: Cell, surface: Surface, canopy_m: u8) {
        let index = self.grid.index(cell);
        (self.surface[index], self.canopy[index]) = (surface, canopy_m);
    }

    fn cover(&mut self, features: &Features) {
        let Some(cover) = &features.cover else { return };
        for (index, (surface, canopy_m)) in self.surface.iter_mut().zip(&mut self.canopy).enumerate() {
            let class = cover.at(index);
            (*surface, *canopy_m) = (class.surface, class.canopy_m);
        }
        // A road on the ground shows that a raster's water is not there. Mapped water comes later, and stays.
        let grid = self.grid;
        let dries = |road: &&Road| road.structure == Structure::Ground && road.class != RoadClass::Path;
        for road in features.roads.iter().filter(dries) {
            stroke(grid, &road.points, road.width_m, |cell| {
                if self.surface[grid.index(cell)] == Surface::Water {
                    self.set(cell, Surface::Open, 0);
                }
            });
        }
    }

    fn land(&mut self, features: &Features) {
        let grid = self.grid;
        for area in features.areas.iter().filter(|area| area.surface != Surface::Water) {
            fill(grid, &area.shape, |cell| self.set(cell, area.surface, area.canopy_m));
        }
        for stream in features.waterways.iter().filter(|way| way.kind == WaterwayKind::Stream) {
            stroke(grid, &stream.points, stream.width_m, |cell| {
                self.surface[grid.index(cell)] = Surface::Stream
            });
        }
        for building in &features.buildings {
            fill(grid, &building.footprint, |cell| self.set(cell, Surface::Building, 0));
        }
    }

    fn water(&mut self, features: &Features) {
        let grid = self.grid;
        for lake in features.areas.iter().filter(|area| area.surface == Surface::Water) {
            fill(grid, &lake.shape, |cell| self.set(cell, Surface::Water, 0));
        }
        for river in features.waterways.iter().filter(|way| way.kind == WaterwayKind::River) {
            stroke(grid, &river.points, river.width_m, |cell| self.set(cell, Surface::Water, 0));
        }
    }

    fn roads(&mut self, features: &Features) {
        let grid = self.grid;
        for road in features.roads.iter().filter(|road| road.structure != Structure::Tunnel) {
            stroke(grid, &road.points, road.width_m, |cell| {
                let index = grid.index(cell);
                match (self.surface[index], road.class) {
                    (Surface::Water, _) if road.structure == Structure::Bridge => {
                        self.surface[index] = Surface::Bridge
                    }
                    (Surface::Water | Surface::Bridge | Surface::Road, _) | (_, RoadClass::Path) => {}
                    // Trees close over a track.
                    (_, RoadClass::Track) => self.surface[index] = Surface::Track,
                    _ => self.set(cell, Surface::Road, 0),
                }
            });
        }
    }

    fn fords(&mut self, features: &Features) {
        let grid = self.grid;
        for &ford in &features.fords {
            let passes = |pair: &[Vec2]| math::distance_to_segment(ford, pair[0], pair[1]) < FORD_REACH_M;
            let rivers = features.waterways.iter().filter(|way| way.points.windows(2).any(passes));
            let width_m = rivers.map(|way| way.width_m).fold(0.0, f32::max);
            // A diagonal river is two cells thick.
            let reach_m = (width_m / 2.0 + FORD_REACH_M).max(1.5 * grid.cell_m);
            for cell in grid.cells_in_box(ford - reach_m, ford + reach_m) {
                if self.surface[grid.index(cell)] == Surface::Water
                    && grid.center(cell).distance(ford) <= reach_m
                {
                    self.set(cell, Surface::Ford, 0);
                }
            }
        }
    }
}

/// Visits the cells whose middles lie inside `shape`.
fn fill(grid: &Grid, shape: &Polygon, mut visit: impl FnMut(Cell)) {
    let first_center_from = |meters: f32, count: u32| ((meters / grid.cell_m - 0.5).ceil() as u32).min(count);
    let mut crossings: Vec<(u32, u32)> = Vec::new();
    for (a, b) in shape.edges() {
        for row in first_center_from(a.y.min(b.y), grid.rows)..first_center_from(a.y.max(b.y), grid.rows) {
            let y = (row as f32 + 0.5) * grid.cell_m;
            crossings.push((row, first_center_from(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x), grid.cols)));
        }
    }
    crossings.sort_unstable();
    for &[(row, start), (_, end)] in crossings.as_chunks().0 {
        (start..end).for_each(|col| visit(Cell { col, row }));
    }
}

/// Visits the cells that a line touches, and those whose middles lie within its width.
fn stroke(grid: &Grid, line: &[Vec2], width_m: f32, mut visit: impl FnMut(Cell)) {
    for pair in line.windows(2) {
        grid.cells_along(pair[0], pair[1]).for_each(&mut visit);
        if width_m > grid.cell_m {
            cells_near(grid, pair[0], pair[1], width_m / 2.0).for_each(&mut visit);
        }
    }
}

/// The cells whose middles lie within `reach_m` of a segment. One can come more than once.
pub(crate) fn cells_near(grid: &Grid, a: Vec2, b: Vec2, reach_m: f32) -> impl Iterator<Item = Cell> {
    pieces(a, b, 4.0 * reach_m.max(grid.cell_m))
        .flat_map(move |(from, to)| grid.cells_in_box(from.min(to) - reach_m, from.max(to) + reach_m))
        .filter(move |&cell| math::distance_to_segment(grid.center(cell), a, b) <= reach_m)
}

/// A segment in equal pieces of at most `most_m`, whose boxes cover far less than its own.
pub(crate) fn pieces(a: Vec2, b: Vec2, most_m: f32) -> impl Iterator<Item = (Vec2, Vec2)> {
    let count = (a.distance(b) / most_m).ceil().max(1.0);
    (0..count as u32)
        .map(move |piece| (a.lerp(b, piece as f32 / count), a.lerp(b, (piece + 1) as f32 / count)))
}
