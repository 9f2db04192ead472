//! An elevation file of any format: posts on a lattice.

use std::ops::Range;
use std::path::PathBuf;

use defilade_base::LatLon;
use defilade_base::files::FileError;

use crate::import::crs::{Crs, lon_near};

/// The length of a degree of latitude, near enough to compare resolutions.
const DEGREE_M: f64 = 111_200.0;
/// From below the deepest trench to above the highest summit.
const POSSIBLE_M: Range<f64> = -11_500.0..9_000.0;
/// What files use for a void even where they do not declare it.
const CUSTOMARY_VOIDS: [f64; 7] = [-9999.0, -32767.0, -32768.0, -99999.0, -999_999.0, 32767.0, 65535.0];

/// One raster of heights.
pub(in crate::import) struct Source {
    pub(super) path: PathBuf,
    pub(super) lattice: Lattice,
    /// Columns and rows.
    pub(super) size: [usize; 2],
    pub(super) credit: Option<String>,
    pub(super) posts: Box<dyn Posts>,
}

/// Takes a run of heights along a row, with the column and row of the first. Heights are in meters, and
/// NaN in voids.
pub(super) type TakeRun<'a> = dyn FnMut([usize; 2], &[f32]) + 'a;

/// How a format gives up its heights.
pub(super) trait Posts {
    /// Hands every post within the ranges of columns and rows to `take`, once.
    fn read(&self, window: &[Range<usize>; 2], take: &mut TakeRun) -> Result<(), FileError>;
}

/// Where posts lie.
#[derive(Clone)]
pub(super) struct Lattice {
    pub(super) crs: Crs,
    /// The coordinates of the post in column 0 and row 0.
    pub(super) origin: [f64; 2],
    /// How the coordinates change from one column, and from one row, to the next.
    pub(super) steps: [[f64; 2]; 2],
}

impl Lattice {
    /// The coordinates at a column and row.
    pub(super) fn point(&self, [col, row]: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.origin[axis] + col * self.steps[0][axis] + row * self.steps[1][axis])
    }

    /// The column and row at some coordinates.
    pub(super) fn post(&self, point: [f64; 2]) -> [f64; 2] {
        let [[a, b], [c, d]] = self.steps;
        let [x, y] = [point[0] - self.origin[0], point[1] - self.origin[1]];
        [(x * d - y * c) / (a * d - b * c), (y * a - x * b) / (a * d - b * c)]
    }

    /// The column and row at `place`. A longitude is counted within half a turn of `near_lon`.
    pub(super) fn post_at(&self, place: LatLon, near_lon: f64) -> Option<[f64; 2]> {
        let [x, y] = self.crs.project(place)?;
        Some(self.post([if self.crs.is_geographic() { lon_near(x, near_lon) } else { x }, y]))
    }

    /// Roughly how far apart columns and rows are on the ground near `place`.
    pub(super) fn spacing_m(&self, place: LatLon) -> [f64; 2] {
        let east_m = DEGREE_M * libm::cos(place.lat.to_radians());
        let measured = |step: [f64; 2]| {
            let [x, y] = self.crs.project(place)?;
            let next = self.crs.unproject([x + step[0], y + step[1]])?;
            Some(libm::hypot(lon_near(next.lon - place.lon, 0.0) * east_m, (next.lat - place.lat) * DEGREE_M))
        };
        let nominal = |step: [f64; 2]| libm::hypot(step[0], step[1]) * self.crs.unit_m().unwrap_or(DEGREE_M);
        self.steps.map(|step| measured(step).unwrap_or_else(|| nominal(step)))
    }
}

impl Source {
    /// The coordinates that lie the given shares of the way across the raster, from edge to edge.
    pub(super) fn point_across(&self, shares: [f64; 2]) -> [f64; 2] {
        self.lattice.point([0, 1].map(|axis| shares[axis] * self.size[axis] as f64 - 0.5))
    }

    pub(super) fn covers(&self, place: LatLon) -> bool {
        let post = self.lattice.post_at(place, self.point_across([0.5, 0.5])[0]);
        post.is_some_and(|post| {
            (0..2).all(|axis| (-0.5..=self.size[axis] as f64 - 0.5).contains(&post[axis]))
        })
    }
}

/// How a file's numbers become meters.
#[derive(Clone, Copy)]
pub(super) struct Encoding {
    pub(super) void: Option<f64>,
    pub(super) scale_m: f64,
    pub(super) offset_m: f64,
}

impl Encoding {
    /// The height that `number` stands for, NaN for a void, or else why it is neither.
    #[inline]
    pub(super) fn height_m(&self, number: f64) -> Result<f32, String> {
        let height_m = number * self.scale_m + self.offset_m;
        // The declared value is often written with fewer digits than the samples have.
        let declared = self.void.is_some_and(|void| void as f32 == number as f32);
        if declared || (number == -9999.0 && self.offset_m == 0.0) {
            Ok(f32::NAN)
        } else if POSSIBLE_M.contains(&height_m) {
            Ok(height_m as f32)
        } else if number.is_nan() || number.abs() > 1e30 || CUSTOMARY_VOIDS.contains(&number) {
            Ok(f32::NAN)
        } else {
            Err(format!("it holds a height of {height_m:.0} m, which is not on the Earth"))
        }
    }
}
