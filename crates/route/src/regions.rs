//! The parts of each chunk within which a mover can get from any cell to any other.

use defilade_base::Vec2;
use defilade_terrain::Cell;

use crate::cells::{CHUNK, Cells, directions, step};

/// The moves east and north.
const EAST_AND_NORTH: u8 = 0b101;

/// Connected cells of one chunk.
pub(crate) struct Region {
    pub(crate) chunk: u32,
    /// The mean of its cells' middles.
    pub(crate) center: Vec2,
    pub(crate) cell_count: u32,
    /// Seconds a meter across it, on the level.
    pub(crate) pace: f32,
    /// The same for its fastest cell.
    pub(crate) best_pace: f32,
}

/// Every region of a map.
pub(crate) struct Regions {
    pub(crate) all: Vec<Region>,
    /// The first region of each chunk.
    firsts: Vec<u32>,
}

impl Regions {
    /// Finds the regions, and notes in each cell which one it belongs to.
    pub(crate) fn bake(cells: &mut Cells) -> Self {
        let mut regions = Self { all: Vec::new(), firsts: Vec::new() };
        let mut members = Vec::new();
        for chunk in 0..cells.chunk_count() {
            regions.firsts.push(regions.all.len() as u32);
            if cells.in_chunk(chunk).all(|cell| cells.square(cell).open & EAST_AND_NORTH == EAST_AND_NORTH) {
                members.clear();
                cells.in_chunk(chunk).for_each(|cell| claim(cells, cell, 1, &mut members));
                regions.all.push(describe(cells, chunk, &members));
                continue;
            }
            // A byte is enough: only the 60 cells of a chunk's rim can make a region alone.
            let mut number = 0;
            for seed in cells.in_chunk(chunk) {
                if cells.square(seed).open != 0 && cells.square(seed).region == 0 {
                    number += 1;
                    flood(cells, seed, number, &mut members);
                    regions.all.push(describe(cells, chunk, &members));
                }
            }
        }
        regions
    }

    /// The region of a cell that some move leads to.
    #[inline]
    pub(crate) fn of(&self, cells: &Cells, cell: Cell) -> u32 {
        self.firsts[cells.chunk_of(cell) as usize] + u32::from(cells.square(cell).region) - 1
    }

    /// The cells of a region.
    pub(crate) fn members(&self, cells: &Cells, region: u32) -> impl Iterator<Item = Cell> {
        let chunk = cells.in_chunk(self.all[region as usize].chunk);
        chunk.filter(move |&cell| cells.square(cell).open != 0 && self.of(cells, cell) == region)
    }

    /// Each pair of regions that a move joins.
    pub(crate) fn neighbors(&self, cells: &Cells) -> Vec<(u32, u32)> {
        let on_rim = |place: u32| place.is_multiple_of(CHUNK) || place % CHUNK == CHUNK - 1;
        let mut pairs = Vec::new();
        for chunk in 0..cells.chunk_count() {
            let first = pairs.len();
            for cell in cells.in_chunk(chunk).filter(|cell| on_rim(cell.col) || on_rim(cell.row)) {
                for next in directions(cells.square(cell).open).map(|direction| step(cell, direction)) {
                    if cells.chunk_of(next) > chunk {
                        let pair = (self.of(cells, cell), self.of(cells, next));
                        if !pairs[first..].contains(&pair) {
                            pairs.push(pair);
                        }
                    }
                }
            }
        }
        pairs
    }
}

fn claim(cells: &mut Cells, cell: Cell, number: u8, members: &mut Vec<Cell>) {
    let index = cells.grid.index(cell);
    cells.squares[index].region = number;
    members.push(cell);
}

fn flood(cells: &mut Cells, seed: Cell, number: u8, members: &mut Vec<Cell>) {
    members.clear();
    claim(cells, seed, number, members);
    let mut done = 0;
    while let Some(&cell) = members.get(done) {
        done += 1;
        for next in directions(cells.square(cell).open).map(|direction| step(cell, direction)) {
            let same_chunk = (next.col ^ seed.col) | (next.row ^ seed.row) < CHUNK;
            if same_chunk && cells.square(next).region == 0 {
                claim(cells, next, number, members);
            }
        }
    }
}

fn describe(cells: &Cells, chunk: u32, members: &[Cell]) -> Region {
    let (mut places, mut roots, mut best_pace) = (Vec2::ZERO, 0.0, f32::INFINITY);
    for &cell in members {
        let pace = cells.pace(cells.square(cell));
        places += cells.grid.center(cell);
        roots += pace.sqrt();
        best_pace = best_pace.min(pace);
    }
    let count = members.len() as f32;
    // A mover skirts some of the slow cells, so they weigh less than in a plain mean.
    let pace = (roots / count) * (roots / count);
    Region { chunk, center: places / count, cell_count: members.len() as u32, pace, best_pace }
}
