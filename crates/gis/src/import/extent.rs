//! Where a map lies, and the grid that covers it.

use std::fmt;
use std::str::FromStr;

use defilade_base::{Frame, LatLon, UtmZone};
use defilade_terrain::{Grid, GridError};

use super::ImportError;
use super::crs::lon_near;

/// Beyond this, one UTM zone distorts distances by more than half a percent.
const LONGEST_SIDE_M: f64 = 1_000_000.0;
/// The length of a degree of latitude, near enough to choose areas and compare resolutions.
pub(super) const DEGREE_M: f64 = 111_200.0;
/// The widest box that is taken to cross the 180th meridian, rather than to have its sides swapped.
const WIDEST_CROSSING_DEG: f64 = 30.0;
/// Points on each side of an outline, enough to follow its curve in another projection.
const POINTS_PER_SIDE: u32 = 64;
/// The share of a cell by which rounding may overshoot an edge without adding a row or column.
const SNAP: f64 = 0.01;

/// An area between two meridians and two parallels. It is read from `W,S,E,N` in degrees, and may cross
/// the 180th meridian.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoundingBox {
    pub(super) west: f64,
    pub(super) south: f64,
    /// Greater than `west`, so beyond 180 if the box crosses that meridian.
    pub(super) east: f64,
    pub(super) north: f64,
}

impl BoundingBox {
    /// A box, if the degrees are in range and in order.
    pub(crate) fn new(west: f64, south: f64, east: f64, north: f64) -> Result<Self, ImportError> {
        let crosses = east < west && east + 360.0 - west <= WIDEST_CROSSING_DEG;
        let cause = if LatLon::new(south, west).is_err() || LatLon::new(north, east).is_err() {
            "longitudes run from -180 to 180 degrees and latitudes from -90 to 90"
        } else if south >= north {
            "south must be less than north"
        } else if west >= east && !crosses {
            "west must be less than east"
        } else {
            return Ok(Self { west, south, east: if crosses { east + 360.0 } else { east }, north });
        };
        Err(ImportError::Options(format!("{cause}; the order is west, south, east, north")))
    }

    /// The square with sides of `side_m` around a place.
    pub(crate) fn square(center: LatLon, side_m: f64) -> Result<Self, ImportError> {
        let half_deg = side_m / 2.0 / DEGREE_M;
        let wide_deg = half_deg / libm::cos(center.lat.to_radians()).max(0.01);
        let [west, east] = [-wide_deg, wide_deg].map(|off_deg| lon_near(center.lon + off_deg, 0.0));
        Self::new(west, center.lat - half_deg, east, center.lat + half_deg)
    }

    /// West, south, east and north. East is beyond 180 if the box crosses that meridian.
    pub fn sides(self) -> [f64; 4] {
        [self.west, self.south, self.east, self.north]
    }

    /// The grid of a map of it, unless that would be too large.
    pub(crate) fn grid(self, cell_m: f32) -> Result<Grid, ImportError> {
        grid_around(&self.outline(), cell_m)
    }

    /// The least box around a map, whose corners reach beyond the box that it was made for.
    pub(crate) fn of_grid(grid: &Grid) -> Self {
        Self::around(&rim().map(|shares| place_on(grid, shares)).collect::<Vec<_>>())
    }

    /// The least box around some places, of which there is at least one.
    pub(super) fn around(places: &[LatLon]) -> Self {
        let first = places[0];
        let [west, east] = range(places.iter().map(|place| lon_near(place.lon, first.lon)));
        let [south, north] = range(places.iter().map(|place| place.lat));
        Self { west, south, east, north }
    }

    /// The place that lies the given shares of the way from west to east and from south to north.
    pub(super) fn at(self, [eastward, northward]: [f64; 2]) -> LatLon {
        LatLon {
            lat: self.south + northward * (self.north - self.south),
            lon: lon_near(self.west + eastward * (self.east - self.west), 0.0),
        }
    }

    pub(super) fn contains(self, place: LatLon) -> bool {
        let lon = lon_near(place.lon, (self.west + self.east) / 2.0);
        (self.south..=self.north).contains(&place.lat) && (self.west..=self.east).contains(&lon)
    }

    pub(super) fn outline(self) -> Vec<LatLon> {
        rim().map(|shares| self.at(shares)).collect()
    }
}

impl FromStr for BoundingBox {
    type Err = ImportError;

    fn from_str(text: &str) -> Result<Self, ImportError> {
        let text = text.replace('\u{2212}', "-").replace('°', "");
        let words = text.trim().trim_matches(['(', ')', '[', ']']).split([',', ';', ' ', '\t']);
        let numbers: Result<Vec<f64>, _> = words.filter(|word| !word.is_empty()).map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[west, south, east, north]) => Self::new(west, south, east, north),
            _ => Err(ImportError::Options(
                "write four numbers, W,S,E,N in degrees, such as 11.48,49.97,11.61,50.05".into(),
            )),
        }
    }
}

impl fmt::Display for BoundingBox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrapped = |lon: f64| if lon.abs() > 180.0 { lon_near(lon, 0.0) } else { lon };
        write!(f, "{:.4},{:.4},{:.4},{:.4}", wrapped(self.west), self.south, wrapped(self.east), self.north)
    }
}

/// Points all around the edge of the unit square.
pub(super) fn rim() -> impl Iterator<Item = [f64; 2]> {
    let shares = (0..=POINTS_PER_SIDE).map(|step| f64::from(step) / f64::from(POINTS_PER_SIDE));
    shares.flat_map(|share| [[share, 0.0], [share, 1.0], [0.0, share], [1.0, share]])
}

/// The same in their order, counterclockwise.
pub(super) fn ring() -> impl Iterator<Item = [f64; 2]> {
    let side = |side: usize| {
        let shares = (0..POINTS_PER_SIDE).map(|step| f64::from(step) / f64::from(POINTS_PER_SIDE));
        shares.map(move |share| [[share, 0.0], [1.0, share], [1.0 - share, 1.0], [0.0, 1.0 - share]][side])
    };
    (0..4).flat_map(side)
}

/// Points spread evenly over the unit square, for estimating shares of an area.
pub(super) fn spread() -> impl Iterator<Item = [f64; 2]> {
    let shares = || (0..POINTS_PER_SIDE).map(|step| (f64::from(step) + 0.5) / f64::from(POINTS_PER_SIDE));
    shares().flat_map(move |y| shares().map(move |x| [x, y]))
}

/// The share of `verdicts` that are true.
pub(super) fn share(verdicts: impl Iterator<Item = bool>) -> f64 {
    let (yes, all) = verdicts.fold((0.0, 0.0), |(yes, all), verdict| (yes + f64::from(verdict), all + 1.0));
    yes / all
}

/// The place that lies the given shares of the way across a grid.
pub(super) fn place_on(grid: &Grid, shares: [f64; 2]) -> LatLon {
    grid.frame.lat_lon(grid.size_m() * defilade_base::Vec2::from(shares.map(|share| share as f32)))
}

/// The least and the greatest of `values`.
pub(super) fn range(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| [low.min(value), high.max(value)])
}

/// The least grid that holds `outline`, in the zone of its center, with edges on multiples of `cell_m`.
pub(super) fn grid_around(outline: &[LatLon], cell_m: f32) -> Result<Grid, ImportError> {
    let bbox = BoundingBox::around(outline);
    let zone = UtmZone::of(bbox.at([0.5, 0.5]));
    let points: Vec<[f64; 2]> = outline.iter().map(|&place| zone.project(place)).collect();
    let sides = [0, 1].map(|axis| range(points.iter().map(|point| point[axis])));
    if bbox.east - bbox.west > 90.0 || sides.iter().any(|[low, high]| high - low > LONGEST_SIDE_M) {
        return Err(ImportError::Options(format!(
            "the area {bbox} is more than {} km across; choose a part of it with --bbox",
            LONGEST_SIDE_M / 1000.0
        )));
    }
    if bbox.south < -80.01 || bbox.north > 84.01 {
        return Err(ImportError::Options(format!(
            "the area {bbox} reaches beyond UTM, which runs from 80°S to 84°N"
        )));
    }
    let cell = f64::from(cell_m);
    let [(west_m, cols), (south_m, rows)] = sides.map(|[low, high]| {
        let (first, last) = ((low / cell + SNAP).floor(), (high / cell - SNAP).ceil());
        (first * cell, (last - first) as u64)
    });
    Grid::new(Frame { zone, west_m, south_m }, cell_m, cols, rows).map_err(|cause| match cause {
        GridError::CellSize(_) => ImportError::Options(format!("--cell: {cause}")),
        _ => ImportError::Options(format!("{cause} (--bbox, --cell)")),
    })
}
