//! The parts of each chunk within which a mover can get from any cell to any other.

use defilade_base::Vec2;
use defilade_terrain::Cell;

use crate::cells::{CHUNK, Cells, MOVES, directions, step};

const CELLS: usize = (CHUNK * CHUNK) as usize;
/// The moves that leave a chunk from its east, north, west and south rim.
const OUTWARD: [u8; 4] = [0b1000_0011, 0b0000_1110, 0b0011_1000, 0b1110_0000];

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
        for chunk in 0..cells.chunk_count() {
            regions.firsts.push(regions.all.len() as u32);
            let numbers = number_regions(&inward_moves(cells, chunk));
            let mut tallies = vec![Tally::EMPTY; usize::from(numbers.into_iter().max().unwrap_or(0))];
            cells.in_chunk(chunk).for_each(|cell| {
                let (index, number) = (cells.grid.index(cell), numbers[place_in_chunk(cell)]);
                if number > 0 {
                    cells.squares[index].region = number;
                    tallies[usize::from(number) - 1].add(cell, cells.pace(cells.squares[index]));
                }
            });
            regions.all.extend(tallies.iter().map(|tally| tally.region(chunk, cells.grid.cell_m)));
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
        let mut pairs = Vec::new();
        for chunk in 0..cells.chunk_count() {
            let first = pairs.len();
            let corner = cells.cell(chunk * CELLS as u32);
            let east = (0..CHUNK).map(|n| (corner.col + CHUNK - 1, corner.row + n, OUTWARD[0]));
            let north = (0..CHUNK).map(|n| (corner.col + n, corner.row + CHUNK - 1, OUTWARD[1]));
            let on_map = |&(col, row, _): &_| col < cells.grid.cols && row < cells.grid.rows;
            for (col, row, outward) in east.chain(north).filter(on_map) {
                let cell = Cell { col, row };
                for direction in directions(cells.square(cell).open & outward) {
                    let pair = (self.of(cells, cell), self.of(cells, step(cell, direction)));
                    // The move to the southeast chunk is found from there, as one to the northwest.
                    if pair.0 < pair.1 && !pairs[first..].contains(&pair) {
                        pairs.push(pair);
                    }
                }
            }
        }
        pairs
    }
}

fn place_in_chunk(cell: Cell) -> usize {
    (cell.row % CHUNK * CHUNK + cell.col % CHUNK) as usize
}

/// For each cell of a chunk that has any move, those that stay inside.
fn inward_moves(cells: &Cells, chunk: u32) -> [Option<u8>; CELLS] {
    let mut moves = [None; CELLS];
    cells.in_chunk(chunk).for_each(|cell| {
        let open = cells.square(cell).open;
        moves[place_in_chunk(cell)] = (open != 0).then_some(open);
    });
    let side = CHUNK as usize;
    for n in 0..side {
        for (place, outward) in [n * side + side - 1, CELLS - side + n, n * side, n].into_iter().zip(OUTWARD)
        {
            moves[place] = moves[place].map(|open| open & !outward);
        }
    }
    moves
}

/// The region of each cell, from 1. A byte is enough: only the 60 cells of the rim can make one alone.
fn number_regions(moves: &[Option<u8>; CELLS]) -> [u8; CELLS] {
    let is_whole = |(place, open): (usize, &Option<u8>)| {
        let (has_east, has_north) =
            (!(place + 1).is_multiple_of(CHUNK as usize), place < CELLS - CHUNK as usize);
        let needed = u8::from(has_east) | u8::from(has_north) << 2;
        open.is_some_and(|open| open & needed == needed)
    };
    if moves.iter().enumerate().all(is_whole) {
        return [1; CELLS];
    }
    let (mut numbers, mut count) = ([0; CELLS], 0);
    let mut waiting = Vec::new();
    for seed in 0..CELLS {
        if moves[seed].is_none() || numbers[seed] != 0 {
            continue;
        }
        count += 1;
        numbers[seed] = count;
        waiting.push(seed);
        while let Some(place) = waiting.pop() {
            for (east, north) in directions(moves[place].unwrap_or(0)).map(|direction| MOVES[direction]) {
                let next = place.wrapping_add_signed((north * CHUNK as i32 + east) as isize);
                if std::mem::replace(&mut numbers[next], count) == 0 {
                    waiting.push(next);
                }
            }
        }
    }
    numbers
}

/// Sums over the cells of a region.
#[derive(Clone, Copy)]
struct Tally {
    count: u32,
    cols: u64,
    rows: u64,
    pace_roots: f32,
    best_pace: f32,
}

impl Tally {
    const EMPTY: Self = Self { count: 0, cols: 0, rows: 0, pace_roots: 0.0, best_pace: f32::INFINITY };

    fn add(&mut self, cell: Cell, pace: f32) {
        self.count += 1;
        self.cols += u64::from(cell.col);
        self.rows += u64::from(cell.row);
        self.pace_roots += pace.sqrt();
        if pace < self.best_pace {
            self.best_pace = pace;
        }
    }

    fn region(&self, chunk: u32, cell_m: f32) -> Region {
        let count = self.count as f32;
        let center = (Vec2::new(self.cols as f32, self.rows as f32) / count + 0.5) * cell_m;
        // A mover skirts some of the slow cells, so they weigh less than in a plain mean.
        let pace = (self.pace_roots / count) * (self.pace_roots / count);
        Region { chunk, center, cell_count: self.count, pace, best_pace: self.best_pace }
    }
}
