//! The caller's weights, asked for as they are needed and kept for the rest of the query.

use std::cell::{Cell as Slot, OnceCell, RefCell};
use std::collections::HashMap;

use defilade_base::Vec2;
use defilade_terrain::{Cell, Road, RoadId};

use crate::cells::{CHUNK, Cells};
use crate::query::Query;

const CELLS: usize = (CHUNK * CHUNK) as usize;
/// Keeps the cost of any route finite.
const HEAVIEST: f32 = 1e6;
/// The cells of a chunk, by column and row, that stand for its regions. No two share a row or a column.
const SAMPLES: [(u32, u32); 4] = [(2, 6), (6, 13), (9, 2), (13, 9)];

/// A factor on the time spent at a place, on a road or off roads.
pub(crate) type Weight<'a> = &'a dyn Fn(Vec2, Option<&Road>) -> f32;

/// The weights that one query has seen.
pub(crate) struct Weights<'a> {
    weight: Weight<'a>,
    /// By chunk and then by cell; 0 until it is asked for.
    of_cells: Vec<OnceCell<Box<[Slot<f32>; CELLS]>>>,
    /// By road and the bits of the place. It is never iterated, so its order does not matter.
    on_roads: RefCell<HashMap<(u32, [u32; 2]), f32>>,
}

impl<'a> Weights<'a> {
    pub(crate) fn new(weight: Weight<'a>, cells: &Cells) -> Self {
        let of_cells = vec![OnceCell::new(); cells.chunk_count() as usize];
        Self { weight, of_cells, on_roads: RefCell::default() }
    }

    fn ask(&self, at: Vec2, road: Option<&Road>) -> f32 {
        let weight = (self.weight)(at, road);
        if weight >= 1.0 { weight.min(HEAVIEST) } else { 1.0 }
    }

    fn of_cell(&self, cells: &Cells, cell: Cell) -> f32 {
        let node = cells.node(cell) as usize;
        let chunk = self.of_cells[node / CELLS].get_or_init(|| Box::new([const { Slot::new(0.0) }; CELLS]));
        let slot = &chunk[node % CELLS];
        if slot.get() == 0.0 {
            slot.set(self.ask(cells.grid.center(cell), None));
        }
        slot.get()
    }
}

impl Query<'_> {
    /// The weight of a cell off roads: that of its middle.
    #[inline]
    pub(crate) fn cell_weight(&self, cell: Cell) -> f32 {
        self.weights.as_ref().map_or(1.0, |weights| weights.of_cell(self.cells, cell))
    }

    /// The weight of the short stretch of `road` from `a` to `b`: that of its middle.
    #[inline]
    pub(crate) fn road_weight(&self, road: RoadId, a: Vec2, b: Vec2) -> f32 {
        let Some(weights) = &self.weights else { return 1.0 };
        let at = a.midpoint(b);
        let mut known = weights.on_roads.borrow_mut();
        let entry = known.entry((road.0, at.to_array().map(f32::to_bits)));
        *entry.or_insert_with(|| weights.ask(at, Some(self.ground.terrain.road(road))))
    }

    /// About the weight of a way across a region, from a few of its cells.
    pub(crate) fn region_weight(&self, region: u32) -> f32 {
        if self.weights.is_none() {
            return 1.0;
        }
        let (cells, regions) = (self.cells, self.regions);
        let corner = cells.cell(regions.all[region as usize].chunk * CELLS as u32);
        let samples = SAMPLES.map(|(east, north)| Cell { col: corner.col + east, row: corner.row + north });
        let is_member = |&cell: &Cell| {
            let on_map = cell.col < cells.grid.cols && cell.row < cells.grid.rows;
            on_map && cells.square(cell).open != 0 && regions.of(cells, cell) == region
        };
        let add = |(roots, count), cell| (roots + self.cell_weight(cell).sqrt(), count + 1.0);
        let (roots, count): (f32, f32) = samples.into_iter().filter(is_member).fold((0.0, 0.0), add);
        if count == 0.0 {
            return regions.members(cells, region).next().map_or(1.0, |cell| self.cell_weight(cell));
        }
        // A mover skirts some of the costly cells, so they count for less than in a plain mean.
        (roots / count) * (roots / count)
    }
}
