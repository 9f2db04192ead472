//! How closely a search looks at each chunk.

use std::f32::consts::SQRT_2;

use defilade_base::Vec2;
use defilade_terrain::Cell;

use crate::cells::{CHUNK, Cells};

/// What stands for a chunk in a search.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Level {
    /// Nothing: the search keeps out.
    Closed,
    /// Its stops alone.
    Roads,
    /// Its regions and gates.
    Coarse,
    /// Its cells and stops.
    Fine,
    /// Its cells and stops, with each move held against the edits.
    Edited,
}

/// The level of every chunk.
pub(crate) struct Detail<'a> {
    cells: &'a Cells,
    levels: Vec<Level>,
}

impl<'a> Detail<'a> {
    pub(crate) fn new(cells: &'a Cells, level: Level) -> Self {
        Self { cells, levels: vec![level; cells.chunk_count() as usize] }
    }

    #[inline]
    pub(crate) fn of_chunk(&self, chunk: u32) -> Level {
        self.levels[chunk as usize]
    }

    #[inline]
    pub(crate) fn of_cell(&self, cell: Cell) -> Level {
        self.of_chunk(self.cells.chunk_of(cell))
    }

    #[inline]
    pub(crate) fn at(&self, at: Vec2) -> Level {
        self.of_cell(self.cells.grid.cell_at(at))
    }

    /// Makes the chunks that a box touches fine.
    pub(crate) fn open(&mut self, low: Vec2, high: Vec2) {
        for chunk in self.cells.chunks_in_box(low, high) {
            self.levels[chunk as usize] = Level::Fine;
        }
    }

    /// Opens the roads of the chunk at a place, if that is closed.
    pub(crate) fn open_roads(&mut self, at: Vec2) {
        let level = &mut self.levels[self.cells.chunk_of(self.cells.grid.cell_at(at)) as usize];
        if *level == Level::Closed {
            *level = Level::Roads;
        }
    }

    /// Notes edits in the chunks that a box touches, if `is_near` holds for the middle of the chunk and the
    /// distance to its corners. Closed ones stay closed.
    pub(crate) fn note_edits(&mut self, low: Vec2, high: Vec2, is_near: impl Fn(Vec2, f32) -> bool) {
        let (cells, half_m) = (self.cells, CHUNK as f32 * self.cells.grid.cell_m / 2.0);
        for chunk in cells.chunks_in_box(low, high) {
            let corner = cells.grid.center(cells.cell(chunk * CHUNK * CHUNK)) - cells.grid.cell_m / 2.0;
            let level = &mut self.levels[chunk as usize];
            if *level != Level::Closed && is_near(corner + half_m, SQRT_2 * half_m) {
                *level = Level::Edited;
            }
        }
    }
}
