//! The coarse cells of a part of the map, and which of them each road runs through.

use defilade_base::{Vec2, math, vec2};
use defilade_terrain::{RoadId, Surface, Terrain};
use rayon::prelude::*;

/// Cells are at least this large, and there are at most so many along a side.
const LEAST_CELL_M: f32 = 200.0;
const MOST_CELLS: f32 = 72.0;
/// The ground between two cells is tried at about this pitch, and at most so often.
const PITCH_M: f32 = 12.0;
const MOST_SAMPLES: f32 = 48.0;
/// More than rounding can move a place out of its cell.
const EDGE_M: f32 = 1.0;
/// The neighbors of a cell. The opposite of each is four places on.
pub(crate) const STEPS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// All of a [`Theater`](crate::Theater) that is the same for every mover, whatever has been done to the map.
#[derive(Clone, Debug)]
pub struct Outline {
    low: Vec2,
    pub(crate) cell_m: Vec2,
    pub(crate) cols: i32,
    rows: i32,
    /// By cell: a dry place near its middle.
    pub(crate) places: Vec<Vec2>,
    /// The roads that run through it, each with its [trace](Self::trace).
    pub(crate) roads: Vec<(RoadId, Vec<(Vec2, usize)>)>,
}

pub(crate) fn samples(from: Vec2, to: Vec2) -> impl ExactSizeIterator<Item = Vec2> {
    let count = (from.distance(to) / PITCH_M).clamp(1.0, MOST_SAMPLES) as u32;
    (0..count).map(move |step| from.lerp(to, (step as f32 + 0.5) / count as f32))
}

pub(crate) fn is_wet(surface: Surface) -> bool {
    matches!(surface, Surface::Water | Surface::Bridge)
}

fn is_dry_between(terrain: &Terrain, from: Vec2, to: Vec2) -> bool {
    terrain.is_clear_of_water(from.min(to) - EDGE_M, from.max(to) + EDGE_M)
        || samples(from, to).all(|at| !is_wet(terrain.surface_at(at)))
}

impl Outline {
    /// The ground between two corners.
    pub fn new(terrain: &Terrain, corners: [Vec2; 2]) -> Self {
        let [low, high] = corners.map(|corner| terrain.grid().clamp(corner, 0.0));
        let size_m = (high - low).max(Vec2::ONE);
        let counts = (size_m / LEAST_CELL_M.max(size_m.max_element() / MOST_CELLS)).ceil();
        let (cols, rows, cell_m) = (counts.x as i32, counts.y as i32, size_m / counts);
        let place = |index: i32| {
            let middle = low + (vec2((index % cols) as f32, (index / cols) as f32) + 0.5) * cell_m;
            let mut near = (0..12)
                .map(|turn| terrain.grid().clamp(middle + math::spiral(turn as f32) * cell_m / 8.0, 0.0));
            near.find(|&at| !is_wet(terrain.surface_at(at))).unwrap_or(middle)
        };
        let places = (0..cols * rows).map(place).collect();
        let bare = Self { low, cell_m, cols, rows, places, roads: Vec::new() };
        let roads = terrain.features().roads.par_iter().enumerate();
        let traces = roads.map(|(index, road)| (RoadId::at(index), bare.trace(terrain, &road.points)));
        Self { roads: traces.filter(|(_, trace)| !trace.is_empty()).collect(), ..bare }
    }

    /// Places along a road, each with the nearest cell on its own bank.
    pub(crate) fn trace(&self, terrain: &Terrain, points: &[Vec2]) -> Vec<(Vec2, usize)> {
        let (low, high) = (self.low, self.low + self.cell_m * vec2(self.cols as f32, self.rows as f32));
        if !points.iter().any(|at| at.cmpge(low).all() && at.cmple(high).all()) && points.len() > 2 {
            return Vec::new();
        }
        let pitch_m = self.cell_m.min_element() / 2.0;
        let pieces = points.windows(2).flat_map(|piece| {
            let count = (piece[0].distance(piece[1]) / pitch_m).ceil().max(1.0) as u32;
            (0..count).map(move |step| piece[0].lerp(piece[1], step as f32 / count as f32))
        });
        let stops =
            pieces.chain(points.last().copied()).filter(|at| at.cmpge(low).all() && at.cmple(high).all());
        stops.filter_map(|at| Some((at, self.cell_on_bank(terrain, at)?))).collect()
    }

    pub(crate) fn neighbor(&self, cell: usize, step: usize) -> Option<usize> {
        let (col, row) = (cell as i32 % self.cols + STEPS[step].0, cell as i32 / self.cols + STEPS[step].1);
        ((0..self.cols).contains(&col) && (0..self.rows).contains(&row))
            .then(|| (row * self.cols + col) as usize)
    }

    pub(crate) fn cell_at(&self, at: Vec2) -> usize {
        let cell = (at - self.low) / self.cell_m;
        ((cell.y as i32).clamp(0, self.rows - 1) * self.cols + (cell.x as i32).clamp(0, self.cols - 1))
            as usize
    }

    /// The nearest cell that no water parts from `at`.
    fn cell_on_bank(&self, terrain: &Terrain, at: Vec2) -> Option<usize> {
        let (own, is_joined) =
            (self.cell_at(at), |cell: &usize| is_dry_between(terrain, at, self.places[*cell]));
        Some(own).filter(is_joined).or_else(|| {
            let others = (0..STEPS.len()).filter_map(|step| self.neighbor(own, step)).filter(is_joined);
            others.min_by(|&a, &b| self.places[a].distance(at).total_cmp(&self.places[b].distance(at)))
        })
    }

    /// The cell that a mover at a place sets out from.
    pub(crate) fn cell_for(&self, terrain: &Terrain, at: Vec2) -> usize {
        self.cell_on_bank(terrain, at).unwrap_or(self.cell_at(at))
    }
}
