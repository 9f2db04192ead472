//! What a GeoTIFF's keys say of its coordinate system and units. The numbers are those of the GeoTIFF
//! standard and the EPSG dataset.

use std::collections::BTreeMap;

use super::spelled;
use crate::import::HeightUnit;
use crate::import::crs::Crs;

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const DATUM: u16 = 2050;
const ANGULAR_UNIT: u16 = 2054;
const PROJECTED_SYSTEM: u16 = 3072;
pub(super) const PROJECTION: u16 = 3074;
const LINEAR_UNIT: u16 = 3076;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

const AMONG_DOUBLES: u16 = 34736;
const USER_DEFINED: u16 = 32767;
const MODEL_GEOGRAPHIC: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const DEGREES: [u16; 2] = [9102, 9122];

/// The keys whose values are numbers.
pub(in crate::import) struct GeoKeys {
    codes: BTreeMap<u16, u16>,
    figures: BTreeMap<u16, Vec<f64>>,
}

impl GeoKeys {
    /// Reads a key directory: a header and then entries, each of key, location, count and value. The value
    /// of a key located among the `doubles` is an index into them.
    pub(super) fn new(directory: &[u16], doubles: &[f64]) -> Self {
        let mut keys = Self { codes: BTreeMap::new(), figures: BTreeMap::new() };
        for &[key, location, count, value] in directory.as_chunks::<4>().0.iter().skip(1) {
            let run = usize::from(value)..usize::from(value) + usize::from(count);
            if location == 0 && value != 0 {
                keys.codes.insert(key, value);
            } else if let Some(figures) = doubles.get(run).filter(|_| location == AMONG_DOUBLES) {
                keys.figures.insert(key, figures.to_vec());
            }
        }
        keys
    }

    pub(super) fn code(&self, key: u16) -> Option<u16> {
        self.codes.get(&key).copied().filter(|&code| code != USER_DEFINED)
    }

    pub(super) fn figures(&self, key: u16) -> &[f64] {
        self.figures.get(&key).map_or(&[], Vec::as_slice)
    }

    /// Whether the file's position is that of a pixel's middle, rather than of its corner.
    pub(in crate::import) fn pixel_is_point(&self) -> bool {
        self.code(RASTER_TYPE) == Some(PIXEL_IS_POINT)
    }

    /// The coordinate system, or why there is none to use.
    pub(in crate::import) fn crs(&self) -> Result<Crs, String> {
        let model = self.code(MODEL_TYPE);
        let projected = self.codes.contains_key(&PROJECTED_SYSTEM) || self.codes.contains_key(&PROJECTION);
        // A datum's code is that of its geographic system plus 2000.
        let geographic = self.code(GEOGRAPHIC_SYSTEM).or_else(|| self.code(DATUM)?.checked_sub(2000));
        let code = if model == Some(MODEL_GEOGRAPHIC) || (model.is_none() && !projected) {
            geographic
        } else {
            self.code(PROJECTED_SYSTEM).or(match (geographic, self.code(PROJECTION)) {
                // UTM spelled out as a projection of WGS 84.
                (Some(4326), Some(zone @ (16001..=16060 | 16101..=16160))) => Some(zone + 16600),
                _ => None,
            })
        };
        let crs = match code {
            Some(code) => Crs::from_epsg(code)?,
            None => {
                spelled::crs(self, geographic).ok_or("the file names no coordinate system by an EPSG code")?
            }
        };
        let units_agree = match crs.unit_m() {
            None => self.code(ANGULAR_UNIT).is_none_or(|unit| DEGREES.contains(&unit)),
            Some(unit_m) => (self.code(LINEAR_UNIT).and_then(length_unit))
                .is_none_or(|unit| (unit.meters() / unit_m - 1.0).abs() < 1e-7),
        };
        if units_agree { Ok(crs) } else { Err(format!("the file names {crs}, but with other units")) }
    }

    pub(in crate::import) fn has_vertical_system(&self) -> bool {
        self.codes.contains_key(&VERTICAL_SYSTEM)
    }

    /// The unit of heights, if the keys give one.
    pub(in crate::import) fn height_unit(&self) -> Result<Option<HeightUnit>, String> {
        let of_system = match self.code(VERTICAL_SYSTEM) {
            Some(code) if measures_depth(code) => {
                return Err(format!("it holds depths (EPSG:{code}), and heights are needed"));
            }
            Some(5702 | 6360 | 8052) => Some(HeightUnit::UsSurveyFoot),
            Some(5754 | 6130..=6132 | 8050 | 8228) => Some(HeightUnit::Foot),
            Some(_) => Some(HeightUnit::Meter),
            None => None,
        };
        match self.code(VERTICAL_UNIT) {
            Some(code) => length_unit(code).map(Some).ok_or_else(|| unknown_unit(format!("EPSG:{code}"))),
            None => Ok(of_system),
        }
    }
}

pub(in crate::import) fn unknown_unit(name: impl std::fmt::Display) -> String {
    format!("its values are in the unit `{name}`, and heights in meters or feet are needed")
}

fn length_unit(code: u16) -> Option<HeightUnit> {
    match code {
        9001 => Some(HeightUnit::Meter),
        9002 => Some(HeightUnit::Foot),
        9003 => Some(HeightUnit::UsSurveyFoot),
        _ => None,
    }
}

/// Whether a vertical system's axis points down.
fn measures_depth(code: u16) -> bool {
    const SINGLE: [u16; 20] = [
        5336, 5612, 5614, 5706, 5715, 5734, 5739, 5789, 5831, 5873, 7976, 8051, 8053, 8358, 8378, 8897, 9672,
        10349, 10364, 10678,
    ];
    const RUNS: [[u16; 2]; 7] = [
        [5861, 5867],
        [6357, 6359],
        [9287, 9288],
        [10150, 10151],
        [10370, 10379],
        [10547, 10552],
        [10649, 10650],
    ];
    SINGLE.contains(&code) || RUNS.iter().any(|&[first, last]| (first..=last).contains(&code))
}
