//! From the Earth to a map's meters and back.
//!
//! The projection is Krüger's series to the fourth order, good to under a millimeter. It is written out
//! here because a map keeps one zone across zone edges, and because it must round alike everywhere.

use libm::{asin, atan2, atanh, cos, cosh, sin, sinh};
use serde::{Deserialize, Serialize};

use crate::{LatLon, Vec2};

const FLATTENING: f64 = 1.0 / 298.257_223_563;
const N: f64 = FLATTENING / (2.0 - FLATTENING);
const N2: f64 = N * N;
const N3: f64 = N2 * N;
const N4: f64 = N3 * N;
/// The rectifying radius of WGS 84 times UTM's central scale.
const RADIUS_M: f64 = 0.9996 * 6_378_137.0 / (1.0 + N) * (1.0 + N2 / 4.0 + N4 / 64.0);
const ALPHA: [f64; 4] = [
    N / 2.0 - 2.0 / 3.0 * N2 + 5.0 / 16.0 * N3 + 41.0 / 180.0 * N4,
    13.0 / 48.0 * N2 - 3.0 / 5.0 * N3 + 557.0 / 1440.0 * N4,
    61.0 / 240.0 * N3 - 103.0 / 140.0 * N4,
    49561.0 / 161_280.0 * N4,
];
const BETA: [f64; 4] = [
    N / 2.0 - 2.0 / 3.0 * N2 + 37.0 / 96.0 * N3 - N4 / 360.0,
    N2 / 48.0 + N3 / 15.0 - 437.0 / 1440.0 * N4,
    17.0 / 480.0 * N3 - 37.0 / 840.0 * N4,
    4397.0 / 161_280.0 * N4,
];
const DELTA: [f64; 4] = [
    2.0 * N - 2.0 / 3.0 * N2 - 2.0 * N3 + 116.0 / 45.0 * N4,
    7.0 / 3.0 * N2 - 8.0 / 5.0 * N3 - 227.0 / 45.0 * N4,
    56.0 / 15.0 * N3 - 136.0 / 35.0 * N4,
    4279.0 / 630.0 * N4,
];
const FALSE_EASTING_M: f64 = 500_000.0;

/// A WGS 84 UTM zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UtmZone {
    /// 1 to 60.
    pub number: u8,
    /// False for the southern hemisphere.
    pub north: bool,
}

impl UtmZone {
    /// The six-degree zone that holds `place`.
    pub fn of(place: LatLon) -> Self {
        let number = ((place.lon + 180.0) / 6.0).floor().rem_euclid(60.0) as u8 + 1;
        Self { number, north: place.lat >= 0.0 }
    }

    /// The zone's EPSG code.
    pub fn epsg(self) -> u16 {
        u16::from(self.number) + if self.north { 32600 } else { 32700 }
    }

    /// Easting and northing of `place`, in meters.
    pub fn project(self, place: LatLon) -> [f64; 2] {
        let eccentricity = 2.0 * N.sqrt() / (1.0 + N);
        let sin_lat = sin(place.lat.to_radians());
        let lon = (place.lon - self.meridian_deg()).to_radians();
        let t = sinh(atanh(sin_lat) - eccentricity * atanh(eccentricity * sin_lat));
        let (xi, eta) = (atan2(t, cos(lon)), atanh(sin(lon) / (1.0 + t * t).sqrt()));
        let (d_xi, d_eta) = series(&ALPHA, xi, eta);
        [FALSE_EASTING_M + RADIUS_M * (eta + d_eta), self.false_northing_m() + RADIUS_M * (xi + d_xi)]
    }

    /// The place at an easting and northing.
    pub fn unproject(self, [easting_m, northing_m]: [f64; 2]) -> LatLon {
        let xi = (northing_m - self.false_northing_m()) / RADIUS_M;
        let eta = (easting_m - FALSE_EASTING_M) / RADIUS_M;
        let (d_xi, d_eta) = series(&BETA, xi, eta);
        let (xi, eta) = (xi - d_xi, eta - d_eta);
        let conformal = asin(sin(xi) / cosh(eta));
        let lat = conformal + series(&DELTA, conformal, 0.0).0;
        let lon = self.meridian_deg() + atan2(sinh(eta), cos(xi)).to_degrees();
        LatLon { lat: lat.to_degrees(), lon: (lon + 180.0).rem_euclid(360.0) - 180.0 }
    }

    fn meridian_deg(self) -> f64 {
        f64::from(self.number) * 6.0 - 183.0
    }

    fn false_northing_m(self) -> f64 {
        if self.north { 0.0 } else { 10_000_000.0 }
    }
}

/// The sum of `c[j] * sin(2 (j + 1) z)` for the complex `z = xi + i eta`, by Clenshaw's recurrence.
fn series(coefficients: &[f64; 4], xi: f64, eta: f64) -> (f64, f64) {
    let (sine, cosine) = libm::sincos(2.0 * xi);
    let grown = libm::exp(2.0 * eta);
    let (sine_h, cosine_h) = ((grown - 1.0 / grown) / 2.0, (grown + 1.0 / grown) / 2.0);
    let times = |a: (f64, f64), b: (f64, f64)| (a.0 * b.0 - a.1 * b.1, a.0 * b.1 + a.1 * b.0);
    let twice_cosine = (2.0 * cosine * cosine_h, -2.0 * sine * sine_h);
    let (mut last, mut before) = ((0.0, 0.0), (0.0, 0.0));
    for coefficient in coefficients.iter().rev() {
        let product = times(twice_cosine, last);
        (last, before) = ((product.0 - before.0 + coefficient, product.1 - before.1), last);
    }
    times((sine * cosine_h, cosine * sine_h), last)
}

/// Where a map's meters lie on the Earth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// The zone of the map's center.
    pub zone: UtmZone,
    /// Easting of the map's west edge.
    pub west_m: f64,
    /// Northing of the map's south edge.
    pub south_m: f64,
}

impl Frame {
    /// Meters east and north of the map's southwest corner.
    pub fn local(&self, place: LatLon) -> Vec2 {
        let [easting_m, northing_m] = self.zone.project(place);
        Vec2::new((easting_m - self.west_m) as f32, (northing_m - self.south_m) as f32)
    }

    /// Easting and northing of a point of the map.
    pub fn utm(&self, at: Vec2) -> [f64; 2] {
        [self.west_m + f64::from(at.x), self.south_m + f64::from(at.y)]
    }

    /// The place on the Earth of a point of the map.
    pub fn lat_lon(&self, at: Vec2) -> LatLon {
        self.zone.unproject(self.utm(at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Draws;

    #[test]
    fn agrees_with_geoconvert_and_returns() {
        let mut draws = Draws::new(1, "utm");
        for _ in 0..500 {
            let place =
                LatLon { lat: draws.between(-79.0, 55.0).into(), lon: draws.between(-180.0, 180.0).into() };
            let zone = UtmZone::of(place);
            let ours = zone.project(place);
            let theirs = geoconvert::LatLon::create(place.lat, place.lon).unwrap().to_utmups();
            assert!((ours[0] - theirs.easting()).abs() < 1e-3 && (ours[1] - theirs.northing()).abs() < 1e-3);
            let back = zone.unproject(ours);
            assert!((back.lat - place.lat).abs() < 1e-8 && (back.lon - place.lon).abs() < 1e-8);
        }
    }

    #[test]
    fn a_zone_reaches_over_the_180th_meridian() {
        let zone = UtmZone { number: 60, north: false };
        let back = zone.unproject(zone.project(LatLon { lat: -17.0, lon: -179.9 }));
        assert!((back.lon + 179.9).abs() < 1e-8);
    }
}
