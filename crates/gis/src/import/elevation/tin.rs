//! Heights at scattered points, as a surface of triangles. Where a file gives no triangles they are Delaunay's.

use std::ops::Range;
use std::path::Path;

use defilade_base::files::FileError;

use super::source::{Encoding, Posts, Source, TakeRun};
use crate::import::crs::{Crs, lon_near};
use crate::import::extent::range;
use crate::import::raster::Lattice;

/// The triangles are sampled this many times as closely as their corners lie on average.
const OVERSAMPLING: f64 = 6.0;
/// How far outside a triangle, in shares of its size, a post on its edge may seem to lie.
const ROUNDING: f64 = 1e-9;
/// No survey is wider than this, in degrees or in the meters or feet of a projection.
const WIDEST_DEG: f64 = 45.0;
const WIDEST_UNITS: f64 = 4e6;

/// Points, each with its two coordinates and its height.
#[derive(Default)]
pub(super) struct Tin {
    pub(super) points: Vec<[f64; 3]>,
    /// Indices of points. It is empty for points that are merely scattered.
    pub(super) triangles: Vec<[usize; 3]>,
}

impl Tin {
    /// `cell_m` is the map's: finer samples than that would be wasted on close points, and coarser ones would
    /// round the edges between distant points.
    pub(super) fn into_source(
        mut self,
        path: &Path,
        crs: Crs,
        unit_m: f64,
        cell_m: f32,
        warnings: &mut Vec<String>,
    ) -> Result<Source, String> {
        let encoding = Encoding { void: None, scale_m: unit_m, offset_m: 0.0 };
        let first_x = self.points.first().ok_or("it holds no points with heights")?[0];
        for point in &mut self.points {
            if crs.unproject([point[0], point[1]]).is_none() {
                return Err(format!(
                    "{}, {} is not on the Earth in {crs}; is that the right system?",
                    point[0], point[1]
                ));
            }
            point[0] = if crs.is_geographic() { lon_near(point[0], first_x) } else { point[0] };
            point[2] = encoding.height_m(point[2])?.into();
        }
        if self.triangles.is_empty() {
            self.points.retain(|point| !point[2].is_nan());
        }
        let [[west, east], [south, north]] =
            [0, 1].map(|axis| range(self.points.iter().map(|point| point[axis])));
        if (east - west).max(north - south) > if crs.is_geographic() { WIDEST_DEG } else { WIDEST_UNITS } {
            return Err(format!(
                "its points reach from {west}, {south} to {east}, {north}; is one of them mistyped?"
            ));
        }
        let middle =
            crs.unproject([(west + east) / 2.0, (south + north) / 2.0]).ok_or("it has only voids")?;
        let small = if crs.is_geographic() { 1e-4 } else { 1.0 };
        let probe = Lattice { crs, origin: [west, north], steps: [[small, 0.0], [0.0, -small]] };
        let units_m = probe.spacing_m(middle).map(|spacing_m| spacing_m / small);
        if self.triangles.is_empty() {
            let flat = |point: &[f64; 3]| delaunator::Point {
                x: (point[0] - west) * units_m[0],
                y: (point[1] - south) * units_m[1],
            };
            let flat: Vec<_> = self.points.iter().map(flat).collect();
            self.triangles = delaunator::triangulate(&flat).triangles.as_chunks().0.to_vec();
        }
        let sides_m = [(east - west) * units_m[0], (north - south) * units_m[1]];
        if self.triangles.is_empty() || sides_m.iter().any(|&side_m| side_m < 0.01) {
            return Err("its points lie along one line, and so make no surface".to_owned());
        }

        let apart_m = (sides_m[0] * sides_m[1] / self.points.len() as f64).sqrt();
        let spacing_m = (apart_m / OVERSAMPLING).clamp(f64::from(cell_m) / 3.0, cell_m.into());
        let size = sides_m.map(|side_m| ((side_m / spacing_m).round() as usize).max(2));
        let (across, down) = ((east - west) / size[0] as f64, (south - north) / size[1] as f64);
        let (origin, steps) = ([west + across / 2.0, north + down / 2.0], [[across, 0.0], [0.0, down]]);
        let lattice = Lattice { origin, steps, ..probe };
        lattice.check(size, warnings)?;
        for point in &mut self.points {
            [point[0], point[1]] = lattice.post([point[0], point[1]]);
        }
        Ok(Source { apart_m: Some(apart_m), ..Source::new(path, lattice, size, self) })
    }
}

/// By now the points' coordinates are columns and rows.
impl Posts for Tin {
    fn read(&self, window: &[Range<usize>; 2], take: &mut TakeRun) -> Result<(), FileError> {
        let mut is_given = vec![false; window[0].len() * window[1].len()];
        for triangle in &self.triangles {
            let corners @ [a, b, c] = triangle.map(|index| self.points[index]);
            let [cols, rows] = [0, 1].map(|axis| {
                let [low, high] = range(corners.iter().map(|corner| corner[axis]));
                (low as usize).max(window[axis].start)..(high.ceil() as usize + 1).min(window[axis].end)
            });
            let twice_area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
            for (row, col) in rows.flat_map(|row| cols.clone().map(move |col| (row, col))) {
                let (x, y) = (col as f64 - a[0], row as f64 - a[1]);
                let toward_b = (x * (c[1] - a[1]) - y * (c[0] - a[0])) / twice_area;
                let toward_c = (y * (b[0] - a[0]) - x * (b[1] - a[1])) / twice_area;
                let is_inside =
                    toward_b >= -ROUNDING && toward_c >= -ROUNDING && toward_b + toward_c <= 1.0 + ROUNDING;
                let at = (row - window[1].start) * window[0].len() + col - window[0].start;
                if is_inside && !std::mem::replace(&mut is_given[at], true) {
                    take([col, row], &[(a[2] + toward_b * (b[2] - a[2]) + toward_c * (c[2] - a[2])) as f32]);
                }
            }
        }
        Ok(())
    }
}
