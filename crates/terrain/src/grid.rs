//! The raster that a map's dense layers lie on.

use defilade_base::{Frame, Vec2};
use serde::{Deserialize, Serialize};

/// The most cells that a map may have: 160 km square at 10 m.
pub const MAX_CELLS: u64 = 260_000_000;

/// One cell of a [`Grid`]. Column 0 is the west edge and row 0 the south edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Cells east of the west edge.
    pub col: u32,
    /// Cells north of the south edge.
    pub row: u32,
}

/// Square cells in a UTM zone. Layers are stored row by row from the south.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// Where the southwest corner lies.
    pub frame: Frame,
    /// The side of a cell.
    pub cell_m: f32,
    /// Cells from west to east.
    pub cols: u32,
    /// Cells from south to north.
    pub rows: u32,
}

/// A grid that cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The cell size is out of range.
    #[error("cells of {0} m are not possible; choose a size from 0.5 to 1000 m")]
    CellSize(f32),
    /// There would be too many cells.
    #[error(
        "the map would have {0} by {1} cells, and {MAX_CELLS} in all is the limit; use a smaller area or larger cells"
    )]
    TooLarge(u64, u64),
    /// There would be too few cells.
    #[error(
        "the map would have {0} by {1} cells, and 2 by 2 is the least; use a larger area or smaller cells"
    )]
    TooSmall(u64, u64),
}

impl Grid {
    /// A grid, if its size is within the limits.
    pub fn new(frame: Frame, cell_m: f32, cols: u64, rows: u64) -> Result<Self, GridError> {
        if !(0.5..=1000.0).contains(&cell_m) {
            Err(GridError::CellSize(cell_m))
        } else if cols.saturating_mul(rows) > MAX_CELLS {
            Err(GridError::TooLarge(cols, rows))
        } else if cols.min(rows) < 2 {
            Err(GridError::TooSmall(cols, rows))
        } else {
            Ok(Self { frame, cell_m, cols: cols as u32, rows: rows as u32 })
        }
    }

    /// How many cells there are.
    pub fn cell_count(&self) -> usize {
        self.cols as usize * self.rows as usize
    }

    /// Width and height in meters.
    #[inline]
    pub fn size_m(&self) -> Vec2 {
        Vec2::new(self.cols as f32, self.rows as f32) * self.cell_m
    }

    /// Whether `at` lies on the map, edges included.
    #[inline]
    pub fn contains(&self, at: Vec2) -> bool {
        at.cmpge(Vec2::ZERO).all() && at.cmple(self.size_m()).all()
    }

    /// The nearest point to `at` that lies at least `margin_m` inside the map.
    pub fn clamp(&self, at: Vec2, margin_m: f32) -> Vec2 {
        let margin = Vec2::splat(margin_m).min(self.size_m() / 2.0);
        at.max(margin).min(self.size_m() - margin)
    }

    /// The cell that holds `at`, or the nearest one if it is off the map.
    #[inline]
    pub fn cell_at(&self, at: Vec2) -> Cell {
        let scaled = at / self.cell_m;
        Cell { col: (scaled.x as u32).min(self.cols - 1), row: (scaled.y as u32).min(self.rows - 1) }
    }

    /// The value at `at` of a layer on this grid, interpolated between the middles of cells.
    #[inline]
    pub fn interpolate(&self, values: &[f32], at: Vec2) -> f32 {
        let Grid { cols, rows, cell_m, .. } = *self;
        let scaled = (at / cell_m - 0.5).max(Vec2::ZERO);
        let cell = Cell { col: (scaled.x as u32).min(cols - 2), row: (scaled.y as u32).min(rows - 2) };
        let share = (scaled - Vec2::new(cell.col as f32, cell.row as f32)).min(Vec2::ONE);
        let along = |index: usize| values[index] + (values[index + 1] - values[index]) * share.x;
        let index = self.index(cell);
        let (south, north) = (along(index), along(index + cols as usize));
        south + (north - south) * share.y
    }

    /// The middle of a cell.
    #[inline]
    pub fn center(&self, cell: Cell) -> Vec2 {
        Vec2::new(cell.col as f32 + 0.5, cell.row as f32 + 0.5) * self.cell_m
    }

    /// A cell's place in a layer.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.cols as usize + cell.col as usize
    }

    /// Every cell that the box from `low` to `high` touches.
    pub fn cells_in_box(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = Cell> + use<> {
        let (first, last) = (self.cell_at(low), self.cell_at(high));
        let overlaps = high.cmpge(Vec2::ZERO).all() && low.cmple(self.size_m()).all();
        let rows = first.row..if overlaps { last.row + 1 } else { first.row };
        rows.flat_map(move |row| (first.col..=last.col).map(move |col| Cell { col, row }))
    }

    /// The part of the segment from `a` to `b` that lies on the map.
    pub fn clip(&self, a: Vec2, b: Vec2) -> Option<(Vec2, Vec2)> {
        if self.contains(a) && self.contains(b) {
            return Some((a, b));
        }
        let (along, size) = (b - a, self.size_m());
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        for axis in 0..2 {
            if along[axis] != 0.0 {
                let (low, high) = (-a[axis] / along[axis], (size[axis] - a[axis]) / along[axis]);
                enter = enter.max(low.min(high));
                leave = leave.min(low.max(high));
            } else if !(0.0..=size[axis]).contains(&a[axis]) {
                return None;
            }
        }
        let end =
            |own: Vec2, share: f32| if self.contains(own) { own } else { self.clamp(a + along * share, 0.0) };
        (enter < leave && along.is_finite()).then(|| (end(a, enter), end(b, leave)))
    }

    /// Every cell that the segment between two points of the map passes through, in order. Each shares a
    /// side with the one before, so nothing slips diagonally through the chain.
    #[inline]
    pub fn cells_along(&self, a: Vec2, b: Vec2) -> impl Iterator<Item = Cell> + use<> {
        let (mut cell, last) = (self.cell_at(a), self.cell_at(b));
        let along = b - a;
        let stride = Vec2::splat(self.cell_m) / along.abs();
        let edge = self.center(cell) + along.signum() * (self.cell_m / 2.0);
        let mut next = ((edge - a) / along).abs();
        let steps = cell.col.abs_diff(last.col) + cell.row.abs_diff(last.row);
        (0..=steps).map(move |_| {
            let here = cell;
            if cell.col != last.col && (cell.row == last.row || next.x < next.y) {
                cell.col = if last.col > cell.col { cell.col + 1 } else { cell.col - 1 };
                next.x += stride.x;
            } else if cell.row != last.row {
                cell.row = if last.row > cell.row { cell.row + 1 } else { cell.row - 1 };
                next.y += stride.y;
            }
            here
        })
    }
}
