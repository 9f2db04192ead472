//! Finding the map's cells in a raster, without projecting each of them.

use defilade_terrain::Grid;

use super::Lattice;
use crate::import::extent::range;

/// Between points this far apart, one projection is linear in another to about a millimeter.
const KNOT_SPACING_M: f32 = 200.0;

/// The column and row in a lattice of every so many cells of the map. NaN where the lattice's system does
/// not reach.
pub(in crate::import) struct Knots {
    posts: Vec<[f64; 2]>,
    per_row: usize,
    /// Cells from one to the next.
    stride: usize,
}

impl Knots {
    /// Longitudes are counted within half a turn of `near_lon`.
    pub(in crate::import) fn new(lattice: &Lattice, grid: &Grid, near_lon: f64) -> Self {
        let stride = ((KNOT_SPACING_M / grid.cell_m) as usize).max(1);
        let [per_row, rows] = [grid.cols, grid.rows].map(|cells| cells as usize / stride + 2);
        let meters = |knot: usize| ((knot * stride) as f64 + 0.5) * f64::from(grid.cell_m);
        let post = |knot: usize| {
            let utm =
                [grid.frame.west_m + meters(knot % per_row), grid.frame.south_m + meters(knot / per_row)];
            lattice.post_at(grid.frame.zone.unproject(utm), near_lon).unwrap_or([f64::NAN; 2])
        };
        Self { posts: (0..per_row * rows).map(post).collect(), per_row, stride }
    }

    /// The least and greatest column, and row, that the map reaches.
    pub(in crate::import) fn bounds(&self) -> [[f64; 2]; 2] {
        [0, 1].map(|axis| range(self.posts.iter().map(|post| post[axis])))
    }

    /// The posts at the cells of a row, and a few beyond its end.
    pub(in crate::import) fn along(&self, row: usize) -> impl Iterator<Item = [f64; 2]> {
        let between = move |a: [f64; 2], b: [f64; 2], cells: usize| {
            [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * (cells as f64 / self.stride as f64))
        };
        let knot = move |col: usize| {
            let south = row / self.stride * self.per_row + col;
            between(self.posts[south], self.posts[south + self.per_row], row % self.stride)
        };
        (1..self.per_row).flat_map(move |col| {
            let (west, east) = (knot(col - 1), knot(col));
            (0..self.stride).map(move |cells| between(west, east, cells))
        })
    }
}
