//! One value for each cell of a grid.

use defilade_base::Vec2;
use defilade_terrain::{Cell, Grid};
use rayon::prelude::*;

use super::AROUND;
use crate::lines;

/// One value for each cell of a grid, row by row from the south. The grid starts at the map's corner, and
/// its cells may be larger than the map's.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer<T> {
    pub(crate) grid: Grid,
    pub(crate) values: Vec<T>,
}

impl<T: Copy + Send + Sync> Layer<T> {
    pub(crate) fn filled(grid: Grid, value: T) -> Self {
        Self { grid, values: vec![value; grid.cell_count()] }
    }

    /// The layer of what `value` gives for each cell.
    pub fn from_fn(grid: Grid, value: impl Fn(Cell) -> T + Sync) -> Self {
        let cols = grid.cols as usize;
        let cell = |index: usize| Cell { col: (index % cols) as u32, row: (index / cols) as u32 };
        Self {
            grid,
            values: (0..grid.cell_count()).into_par_iter().map(|index| value(cell(index))).collect(),
        }
    }

    pub(crate) fn from_indices(grid: Grid, value: impl Fn(usize) -> T + Sync + Send) -> Self {
        Self { grid, values: (0..grid.cell_count()).into_par_iter().map(value).collect() }
    }

    /// Every value.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The value of the cell that holds `at`, or of the nearest one.
    #[inline]
    pub fn at(&self, at: Vec2) -> T {
        self.values[self.index_at(at)]
    }

    /// The layer of what `change` makes of each value.
    pub fn map<U: Send>(&self, change: impl Fn(T) -> U + Sync) -> Layer<U> {
        Layer { grid: self.grid, values: self.values.par_iter().map(|&value| change(value)).collect() }
    }

    #[inline]
    pub(crate) fn index_at(&self, at: Vec2) -> usize {
        self.grid.index(self.grid.cell_at(at))
    }

    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell { col: index as u32 % self.grid.cols, row: index as u32 / self.grid.cols }
    }

    #[inline]
    pub(crate) fn center(&self, index: usize) -> Vec2 {
        self.grid.center(self.cell(index))
    }

    /// The cell some columns and rows from another, if it is on the grid.
    #[inline]
    pub(crate) fn beside(&self, cell: Cell, (east, north): (i32, i32)) -> Option<usize> {
        let (col, row) = (cell.col.wrapping_add_signed(east), cell.row.wrapping_add_signed(north));
        (col < self.grid.cols && row < self.grid.rows).then(|| self.grid.index(Cell { col, row }))
    }

    /// The eight cells around one, in the order of [`AROUND`].
    #[inline]
    pub(crate) fn around(&self, index: usize) -> [Option<usize>; 8] {
        let cell = self.cell(index);
        AROUND.map(|step| self.beside(cell, step))
    }

    /// Sets every cell that a line passes through.
    pub(crate) fn draw(&mut self, line: &[Vec2], value: T) {
        for leg in line.windows(2) {
            for cell in self.grid.cells_along(leg[0], leg[1]) {
                self.values[self.grid.index(cell)] = value;
            }
        }
    }
}

impl Layer<f32> {
    /// The value at `at`, interpolated between the middles of cells.
    #[inline]
    pub(crate) fn smooth_at(&self, at: Vec2) -> f32 {
        self.grid.interpolate(&self.values, at)
    }

    /// The rise for each meter east and north at `at`.
    pub(crate) fn gradient_at(&self, at: Vec2) -> Vec2 {
        let change = |axis: Vec2| {
            let ends = [-1.0, 1.0]
                .map(|way| self.grid.clamp(at + axis * way * self.grid.cell_m, self.grid.cell_m / 2.0));
            (self.smooth_at(ends[1]) - self.smooth_at(ends[0])) / ends[0].distance(ends[1]).max(f32::EPSILON)
        };
        Vec2::new(change(Vec2::X), change(Vec2::Y))
    }

    /// Each value averaged with those within about `radius_m`, the nearer counting more.
    pub(crate) fn blurred(&self, radius_m: f32) -> Self {
        let reach = (radius_m / self.grid.cell_m / 2.0).round().max(1.0) as usize;
        let (cols, rows) = (self.grid.cols as usize, self.grid.rows as usize);
        let across = mean_twice_and_turn(&self.values, cols, reach);
        Self { grid: self.grid, values: mean_twice_and_turn(&across, rows, reach) }
    }

    /// The values over that which one in a hundred exceeds, or over `least` if that is more, cut off at 1.
    pub(crate) fn normalized(&self, least: f32) -> Self {
        let mut sample: Vec<f32> = self.values.iter().copied().step_by(7).collect();
        let rank = sample.len() * 99 / 100;
        let top = sample.select_nth_unstable_by(rank, f32::total_cmp).1.max(least);
        self.map(|value| (value / top).clamp(0.0, 1.0))
    }

    /// Joins a bump into each cell within `reach_m` of `at`: 1 in the middle and 0 at the rim.
    pub(crate) fn stamp(&mut self, at: Vec2, reach_m: f32, join: impl Fn(f32, f32) -> f32) {
        let reach_m = reach_m.max(self.grid.cell_m);
        for cell in self.grid.cells_in_box(at - reach_m, at + reach_m) {
            let value = &mut self.values[self.grid.index(cell)];
            *value = join(*value, bump(self.grid.center(cell).distance(at), reach_m));
        }
    }

    /// Raises the cells within `reach_m` of a line to a bank that is `height` high along it.
    pub(crate) fn bank(&mut self, line: &[Vec2], reach_m: f32, height: f32) {
        for at in lines::resampled(line, reach_m.max(self.grid.cell_m) / 4.0) {
            self.stamp(at, reach_m, |value, bump| value.max(height * bump));
        }
    }
}

/// 1 at no distance, falling smoothly to 0 at `reach_m`.
#[inline]
pub(crate) fn bump(distance_m: f32, reach_m: f32) -> f32 {
    let share = (distance_m / reach_m).min(1.0);
    (1.0 - share * share) * (1.0 - share * share)
}

/// Takes the running mean of each line twice, and gives the result with lines and columns exchanged.
fn mean_twice_and_turn(values: &[f32], width: usize, reach: usize) -> Vec<f32> {
    let mut means = values.to_vec();
    means.par_chunks_mut(width).for_each(|line| {
        let mut sums = vec![0.0_f64; width + 1];
        for _ in 0..2 {
            (0..width).for_each(|at| sums[at + 1] = sums[at] + f64::from(line[at]));
            for (at, value) in line.iter_mut().enumerate() {
                // The window stays centered near an edge, so that a slope there keeps its height.
                let reach = reach.min(at).min(width - 1 - at);
                *value = ((sums[at + reach + 1] - sums[at - reach]) / (2 * reach + 1) as f64) as f32;
            }
        }
    });
    let height = values.len() / width;
    (0..values.len()).into_par_iter().map(|at| means[at % height * width + at / height]).collect()
}
