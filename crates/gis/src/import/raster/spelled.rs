//! Projections that a GeoTIFF spells out instead of naming by a code, as land-cover products do. The numbers
//! are those of the GeoTIFF standard and the EPSG dataset.

use super::geokeys::{GeoKeys, PROJECTION};
use crate::import::crs::Crs;

const ELLIPSOID: u16 = 2056;
const SEMI_MAJOR_AXIS: u16 = 2057;
const PRIME_MERIDIAN_LON: u16 = 2061;
const SHIFT_TO_WGS84: u16 = 2062;
const METHOD: u16 = 3075;
const PARALLELS: [u16; 2] = [3078, 3079];
/// Writers use any of three keys for each figure: that of the natural origin, false origin or center.
const ORIGIN_LON: [u16; 3] = [3080, 3084, 3088];
const ORIGIN_LAT: [u16; 3] = [3081, 3085, 3089];
const FALSE_EASTING: [u16; 3] = [3082, 3086, 3090];
const FALSE_NORTHING: [u16; 3] = [3083, 3087, 3091];

const LAMBERT_AZIMUTHAL: u16 = 10;
const ALBERS: u16 = 11;
/// WGS 84, NAD83 and ETRS89, which agree within about two meters.
const MODERN_SYSTEMS: [u16; 3] = [4326, 4269, 4258];
/// GRS 1980 and WGS 84.
const MODERN_ELLIPSOIDS: [u16; 2] = [7019, 7030];
const MODERN_AXIS_M: f64 = 6_378_137.0;

/// The UTM, Albers or Lambert azimuthal system that `keys` spell out, if its datum needs no shift.
/// `geographic` is the code of the system that it is based on.
pub(super) fn crs(keys: &GeoKeys, geographic: Option<u16>) -> Option<Crs> {
    let is_modern = match (geographic, keys.code(ELLIPSOID)) {
        (Some(system), _) => MODERN_SYSTEMS.contains(&system),
        (None, Some(ellipsoid)) => MODERN_ELLIPSOIDS.contains(&ellipsoid),
        (None, None) => keys.figures(SEMI_MAJOR_AXIS) == [MODERN_AXIS_M],
    };
    let mut shifts = keys.figures(SHIFT_TO_WGS84).iter().chain(keys.figures(PRIME_MERIDIAN_LON));
    if !is_modern || shifts.any(|&shift| shift != 0.0) {
        return None;
    }
    if let Some(zone @ (16001..=16060 | 16101..=16160)) = keys.code(PROJECTION) {
        return Crs::from_epsg(zone + 16600).ok();
    }
    let figure = |names: &[u16]| names.iter().find_map(|&key| keys.figures(key).first().copied());
    let (name, method) = match keys.code(METHOD)? {
        LAMBERT_AZIMUTHAL => ("Lambert azimuthal", "laea".to_owned()),
        ALBERS => {
            let [first, second] = PARALLELS.map(|key| figure(&[key]));
            ("Albers", format!("aea +lat_1={} +lat_2={}", first?, second?))
        }
        _ => return None,
    };
    let (lat, lon) = (figure(&ORIGIN_LAT)?, figure(&ORIGIN_LON)?);
    let [x, y] = [FALSE_EASTING, FALSE_NORTHING].map(|names| figure(&names).unwrap_or(0.0));
    let definition = format!("+proj={method} +lat_0={lat} +lon_0={lon} +x_0={x} +y_0={y} +ellps=GRS80");
    // Systems are told apart by their names, so the name holds every figure.
    Crs::from_definition(format!("{name} ({definition})"), &definition).ok()
}
