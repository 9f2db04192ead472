//! Laying mosaics onto the map's grid.

use defilade_terrain::Grid;
use rayon::prelude::*;

use super::coverage::file_names;
use super::fill::fill_voids;
use super::mosaic::{self, Mosaic, Relief};
use super::source::{Lattice, Source};
use crate::import::extent::place_on;
use crate::import::{ImportError, Log};

/// Between points this far apart, one projection is linear in another to about a millimeter.
const KNOT_SPACING_M: f32 = 200.0;
/// With a greater share of the map filled in, the user is warned.
const NOTABLE_VOIDS: f64 = 0.1;

/// The height of each cell of `grid`, row by row from the south.
pub(in crate::import) fn heights(
    sources: &[Source],
    grid: &Grid,
    log: &mut Log,
) -> Result<Vec<f32>, ImportError> {
    let mut heights = vec![f32::NAN; grid.cell_count()];
    let mut weights = vec![0.0; grid.cell_count()];
    let mut used: Vec<&Source> = Vec::new();
    for group in mosaic::groups(sources, place_on(grid, [0.5, 0.5])) {
        let (members, mosaic) = group.load(grid)?;
        for source in members {
            if !used.iter().any(|known| known.path == source.path) {
                let [across_m, down_m] = group.spacing_m.map(|spacing_m| (spacing_m * 10.0).round() / 10.0);
                let (path, crs) = (source.path.display(), &source.lattice.crs);
                log.account.push(format!("{path}: heights every {across_m} by {down_m} m, {crs}"));
                source.credit.iter().for_each(|credit| log.credit(credit));
                used.push(source);
            }
        }
        if let Some(mosaic) = mosaic {
            lay_beneath(&mosaic, grid, &mut heights, &mut weights);
        }
    }
    for file in sources.chunk_by(|a, b| a.path == b.path) {
        if !used.iter().any(|known| known.path == file[0].path) {
            log.account.push(format!("{}: not used, as it lies off the map", file[0].path.display()));
        }
    }

    let filled = weights.into_par_iter().filter(|&weight| !Relief::is_measured(weight)).count();
    if filled == heights.len() {
        let names = file_names(sources);
        return Err(ImportError::Options(format!("{names}: there are only voids where the map lies")));
    }
    let share = filled as f64 / heights.len() as f64;
    let percent = (share * 1000.0).ceil() / 10.0;
    let note = format!("{percent}% of the map has no measured height and was filled in smoothly");
    if share > NOTABLE_VOIDS {
        log.warnings.push(note);
    } else if filled > 0 {
        log.account.push(note);
    }
    fill_voids(&mut heights, grid.cols as usize);
    Ok(heights)
}

/// Lets `mosaic` show wherever finer ones have not taken the full weight.
fn lay_beneath(mosaic: &Mosaic, grid: &Grid, heights: &mut [f32], weights: &mut [f32]) {
    let (knots, relief) = (Knots::new(&mosaic.lattice, grid), &mosaic.relief);
    let cols = grid.cols as usize;
    let rows = (heights.par_chunks_mut(cols), weights.par_chunks_mut(cols)).into_par_iter();
    rows.enumerate().for_each(|(row, (heights, weights))| {
        for ((height, weight), post) in heights.iter_mut().zip(weights).zip(knots.along(row)) {
            if *weight < 1.0
                && let Some((own_height, own_weight)) = relief.at(post)
            {
                let added = own_weight * (1.0 - *weight);
                *weight += added;
                *height = if height.is_nan() {
                    own_height
                } else {
                    *height + (own_height - *height) * added / *weight
                };
            }
        }
    });
}

/// The column and row in a lattice of every so many cells of the map. NaN where the lattice's system does
/// not reach.
struct Knots {
    posts: Vec<[f64; 2]>,
    per_row: usize,
    /// Cells from one to the next.
    stride: usize,
}

impl Knots {
    fn new(lattice: &Lattice, grid: &Grid) -> Self {
        let stride = ((KNOT_SPACING_M / grid.cell_m) as usize).max(1);
        let [per_row, rows] = [grid.cols, grid.rows].map(|cells| cells as usize / stride + 2);
        let near_lon = place_on(grid, [0.5, 0.5]).lon;
        let meters = |knot: usize| ((knot * stride) as f64 + 0.5) * f64::from(grid.cell_m);
        let post = |knot: usize| {
            let utm =
                [grid.frame.west_m + meters(knot % per_row), grid.frame.south_m + meters(knot / per_row)];
            lattice.post_at(grid.frame.zone.unproject(utm), near_lon).unwrap_or([f64::NAN; 2])
        };
        Self { posts: (0..per_row * rows).map(post).collect(), per_row, stride }
    }

    /// The posts at the cells of a row, and a few beyond its end.
    fn along(&self, row: usize) -> impl Iterator<Item = [f64; 2]> {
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
