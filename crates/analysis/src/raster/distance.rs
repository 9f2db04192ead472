//! How far each cell is from the nearest marked one.

use defilade_base::Vec2;

use super::Layer;

/// The offset, in cells, that stands for "nothing is marked".
const FAR: Vec2 = Vec2::splat(1e6);

/// For each cell, the way to the nearest marked one, in cells.
#[derive(Clone, Debug)]
pub(crate) struct Nearest(Layer<Vec2>);

impl Nearest {
    /// Danielsson's two sweeps, which are exact to a small part of a cell.
    pub(crate) fn to(marked: &Layer<bool>) -> Self {
        let mut ways = marked.map(|is_marked| if is_marked { Vec2::ZERO } else { FAR });
        let (cols, rows) = (marked.grid.cols as usize, marked.grid.rows as usize);
        let values = &mut ways.values;
        let mut take = |cell: usize, other: usize, step: Vec2| {
            let way = values[other] + step;
            if way.length_squared() < values[cell].length_squared() {
                values[cell] = way;
            }
        };
        let upward = (0..rows).map(|row| (row, row.checked_sub(1), -1.0));
        let downward = (0..rows - 1).rev().map(|row| (row, Some(row + 1), 1.0));
        for (row, last_row, north) in upward.chain(downward) {
            let start = row * cols;
            if let Some(last) = last_row.map(|last_row| last_row * cols) {
                (0..cols).for_each(|col| take(start + col, last + col, Vec2::new(0.0, north)));
            }
            (start + 1..start + cols).for_each(|cell| take(cell, cell - 1, Vec2::NEG_X));
            (start..start + cols - 1).rev().for_each(|cell| take(cell, cell + 1, Vec2::X));
        }
        Self(ways)
    }

    /// From the middle of the cell at `index` to that of the nearest marked one.
    #[inline]
    pub(crate) fn way_m(&self, index: usize) -> Vec2 {
        self.0.values[index] * self.0.grid.cell_m
    }

    /// The distances between the middles.
    pub(crate) fn distances_m(&self) -> Layer<f32> {
        self.0.map(|way| way.length() * self.0.grid.cell_m)
    }
}

impl Layer<bool> {
    /// How far each cell is from the nearest that is not set.
    pub(crate) fn depths_m(&self) -> Layer<f32> {
        Nearest::to(&self.map(|is_set| !is_set)).distances_m()
    }

    /// The parts that a disk `width_m` across fits into.
    pub(crate) fn wider_than(&self, width_m: f32) -> Self {
        let cores = self.depths_m().map(|depth_m| depth_m > width_m / 2.0);
        let from_core_m = Nearest::to(&cores).distances_m();
        let reach_m = width_m / 2.0 + self.grid.cell_m;
        Self::from_indices(self.grid, |index| self.values[index] && from_core_m.values[index] <= reach_m)
    }

    /// Each cell as most of those within about `radius_m` are.
    pub(crate) fn rounded(&self, radius_m: f32) -> Self {
        self.map(f32::from).blurred(radius_m).map(|share| share >= 0.5)
    }
}
