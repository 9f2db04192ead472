//! The off-road half of the fine graph: the moves between the middles of neighboring cells.

use defilade_base::{Vec2, math};
use defilade_terrain::{Cell, Grid, Mobility, Polygon, Surface, Terrain};

/// The side of a chunk, in cells.
pub(crate) const CHUNK: u32 = 16;
/// Columns and rows to each neighbor, counterclockwise from the east. Bit `n` of a mask is move `n`.
pub(crate) const MOVES: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
/// How far routes keep from obstacles where there is room.
pub(crate) const CLEARANCE_M: f32 = 2.0;
/// How many times its time a move counts for when it lacks that room.
pub(crate) const CRAMPED_PENALTY: f32 = 4.0;
/// A move that passes a wall or a ditch closer than this is not made at all.
pub(crate) const LEAST_GAP_M: f32 = 0.3;

/// What is baked for one cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Square {
    /// The moves that can be made. Each can be made in reverse too.
    pub(crate) open: u8,
    /// The moves that pass close by a building.
    pub(crate) cramped: u8,
    /// One more than the surface's code, or 0 where the mover cannot go.
    going: u8,
    /// Its region among those of its chunk, from 1; 0 if no move leads here.
    pub(crate) region: u8,
}

impl Square {
    /// Whether every move can be made, with room to spare.
    #[inline]
    pub(crate) fn is_roomy(self) -> bool {
        self.open == u8::MAX && self.cramped == 0
    }
}

/// The cells as one class of mover finds them.
pub(crate) struct Cells {
    pub(crate) grid: Grid,
    pub(crate) squares: Vec<Square>,
    /// Seconds a meter on the level, by [`Square::going`].
    paces: [f32; 256],
    chunk_cols: u32,
}

impl Cells {
    pub(crate) fn bake(terrain: &Terrain, mobility: &Mobility) -> Self {
        let grid = *terrain.grid();
        let mut paces = [f32::INFINITY; 256];
        for &surface in Surface::ALL {
            paces[surface as usize + 1] =
                1.0 / (mobility.on_surface(surface) * mobility.typical_top_speed_mps());
        }
        let ground = terrain.ground();
        let square = |(index, &surface): (usize, &Surface)| {
            let going = if ground.cross_country(mobility, index) > 0.0 { surface as u8 + 1 } else { 0 };
            Square { going, ..Square::default() }
        };
        let squares = terrain.surfaces().iter().enumerate().map(square).collect();
        let mut cells = Self { grid, squares, paces, chunk_cols: grid.cols.div_ceil(CHUNK) };
        cells.open_moves();
        for building in &terrain.features().buildings {
            cells.avoid(&building.footprint);
        }
        cells
    }

    #[inline]
    pub(crate) fn square(&self, cell: Cell) -> Square {
        self.squares[self.grid.index(cell)]
    }

    /// Seconds a meter on the level; infinite where the mover cannot go.
    #[inline]
    pub(crate) fn pace(&self, square: Square) -> f32 {
        self.paces[square.going as usize]
    }

    pub(crate) fn chunk_count(&self) -> u32 {
        self.chunk_cols * self.grid.rows.div_ceil(CHUNK)
    }

    #[inline]
    pub(crate) fn chunk_of(&self, cell: Cell) -> u32 {
        cell.row / CHUNK * self.chunk_cols + cell.col / CHUNK
    }

    /// The chunks that a box touches.
    pub(crate) fn chunks_in_box(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = u32> {
        let (first, last) = (self.grid.cell_at(low), self.grid.cell_at(high));
        (first.row / CHUNK..=last.row / CHUNK).flat_map(move |row| {
            (first.col / CHUNK..=last.col / CHUNK).map(move |col| row * self.chunk_cols + col)
        })
    }

    pub(crate) fn in_chunk(&self, chunk: u32) -> impl Iterator<Item = Cell> + use<> {
        let first = self.cell(chunk * CHUNK * CHUNK);
        let cols = first.col..(first.col + CHUNK).min(self.grid.cols);
        (first.row..(first.row + CHUNK).min(self.grid.rows))
            .flat_map(move |row| cols.clone().map(move |col| Cell { col, row }))
    }

    /// How many nodes of the fine graph are set aside for cells.
    #[inline]
    pub(crate) fn node_count(&self) -> u32 {
        self.chunk_count() * CHUNK * CHUNK
    }

    /// A cell's node. They are numbered chunk by chunk, so that a search touches few pages of memory.
    #[inline]
    pub(crate) fn node(&self, cell: Cell) -> u32 {
        (self.chunk_of(cell) * CHUNK + cell.row % CHUNK) * CHUNK + cell.col % CHUNK
    }

    #[inline]
    pub(crate) fn cell(&self, node: u32) -> Cell {
        let chunk = node / (CHUNK * CHUNK);
        Cell {
            col: chunk % self.chunk_cols * CHUNK + node % CHUNK,
            row: chunk / self.chunk_cols * CHUNK + node / CHUNK % CHUNK,
        }
    }

    /// Opens the moves between passable cells. A diagonal one needs the two cells beside it as well.
    fn open_moves(&mut self) {
        let (cols, rows) = (self.grid.cols as usize, self.grid.rows as usize);
        // All ones for a passable cell, with a closed one added at each end.
        let passable = |squares: &[Square], row: usize| {
            let mut masks = vec![0_u8; cols + 2];
            for (mask, square) in masks[1..=cols].iter_mut().zip(&squares[row * cols..]) {
                *mask = if square.going > 0 { u8::MAX } else { 0 };
            }
            masks
        };
        let (mut south, mut here) = (vec![0; cols + 2], passable(&self.squares, 0));
        for row in 0..rows {
            let north = passable(&self.squares, row + 1);
            let around = south.windows(3).zip(here.windows(3)).zip(north.windows(3));
            for (square, ((s, h), n)) in self.squares[row * cols..].iter_mut().zip(around) {
                let straight = h[2] & 1 | n[1] & 4 | h[0] & 16 | s[1] & 64;
                let northward = n[1] & (h[2] & n[2] & 2 | h[0] & n[0] & 8);
                let southward = s[1] & (h[0] & s[0] & 32 | h[2] & s[2] & 128);
                square.open = h[1] & (straight | northward | southward);
            }
            (south, here) = (here, north);
        }
    }

    /// Closes the moves that hit a footprint, and marks those that pass close by.
    fn avoid(&mut self, footprint: &Polygon) {
        let grid = self.grid;
        let (low, high) = footprint.bounds();
        let (low, high) = (low - CLEARANCE_M, high + CLEARANCE_M);
        for cell in grid.cells_in_box(low - grid.cell_m / 2.0, high + grid.cell_m / 2.0) {
            for direction in directions(self.square(cell).open & 0x0f) {
                let next = step(cell, direction);
                let (a, b) = (grid.center(cell), grid.center(next));
                if a.min(b).cmpgt(high).any() || a.max(b).cmplt(low).any() || passes_wide(footprint, a, b) {
                    continue;
                }
                let gap_m = gap_m(footprint, a, b);
                for (end, bit) in [(cell, 1 << direction), (next, 16 << direction)] {
                    let square = &mut self.squares[grid.index(end)];
                    if gap_m < LEAST_GAP_M {
                        square.open &= !bit;
                    } else if gap_m < CLEARANCE_M {
                        square.cramped |= bit;
                    }
                }
            }
        }
    }
}

/// The moves in a mask.
#[inline]
pub(crate) fn directions(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let direction = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        direction
    })
}

/// The cell that an open move leads to.
#[inline]
pub(crate) fn step(cell: Cell, direction: usize) -> Cell {
    let (east, north) = MOVES[direction];
    Cell { col: cell.col.wrapping_add_signed(east), row: cell.row.wrapping_add_signed(north) }
}

/// Whether a footprint lies well to one side of the line through `a` and `b`.
fn passes_wide(footprint: &Polygon, a: Vec2, b: Vec2) -> bool {
    let least = CLEARANCE_M * a.distance(b);
    let sides = || footprint.rings.iter().flatten().map(|&corner| (b - a).perp_dot(corner - a));
    sides().all(|side| side > least) || sides().all(|side| side < -least)
}

/// The distance between a footprint and the segment from `a` to `b`.
fn gap_m(footprint: &Polygon, a: Vec2, b: Vec2) -> f32 {
    if footprint.meets(a, b) {
        return 0.0;
    }
    let to_wall = |(c, d)| {
        let from_ends = math::distance_to_segment(a, c, d).min(math::distance_to_segment(b, c, d));
        from_ends.min(math::distance_to_segment(c, a, b))
    };
    footprint.edges().map(to_wall).fold(f32::INFINITY, f32::min)
}
