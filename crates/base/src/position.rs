//! Places on the Earth, as people write them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A place in WGS 84 degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LatLon {
    /// Degrees north.
    pub lat: f64,
    /// Degrees east.
    pub lon: f64,
}

/// Text or numbers that name no place.
#[derive(Debug, thiserror::Error)]
#[error("`{text}` is not a position: {cause}")]
pub struct PositionError {
    text: String,
    cause: &'static str,
}

const FORMS: &str = "write LAT,LON in degrees (50.005,11.4925) or MGRS (32U PA 7861 4218)";

impl LatLon {
    /// A place, if the numbers are in range.
    pub fn new(lat: f64, lon: f64) -> Result<Self, PositionError> {
        let cause = if !(-90.0..=90.0).contains(&lat) {
            "latitude comes first, and runs from -90 to 90"
        } else if !(-180.0..=180.0).contains(&lon) {
            "longitude runs from -180 to 180"
        } else {
            return Ok(Self { lat, lon });
        };
        Err(PositionError { text: format!("{lat},{lon}"), cause })
    }

    /// The MGRS reference with 0 to 5 `digits` for each axis, spaced as `32U PA 786 421`.
    pub fn mgrs(self, digits: usize) -> Option<String> {
        let digits = digits.min(5);
        let lon = if self.lon >= 180.0 { self.lon - 360.0 } else { self.lon };
        // geoconvert panics on the equator itself, so a place on it is taken a centimeter north.
        let lat = if self.lat.abs() < 1e-7 { 1e-7 } else { self.lat };
        let place = geoconvert::LatLon::create(lat, lon).ok()?;
        let text = place.to_mgrs(digits as i32).to_string();
        let (head, numbers) = text.split_at(text.len() - 2 * digits);
        let (zone, square) = head.split_at(head.len() - 2);
        let (east, north) = numbers.split_at(digits);
        Some(format!("{zone} {square} {east} {north}").trim_end().to_owned())
    }
}

impl fmt::Display for LatLon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.6},{:.6}", self.lat, self.lon)
    }
}

impl FromStr for LatLon {
    type Err = PositionError;

    /// Reads `50.005,11.4925`, `50.005°N 11.4925°E` or MGRS, with or without spaces.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        let upper = text.trim().to_uppercase().replace('\u{2212}', "-").replace('°', "");
        if let Some((lat, lon)) = degrees(&upper) {
            return Self::new(lat, lon);
        }
        mgrs(&upper).ok_or_else(|| PositionError { text: text.to_owned(), cause: FORMS })
    }
}

fn degrees(text: &str) -> Option<(f64, f64)> {
    let text = text.trim_matches(['(', ')', '[', ']']);
    let (lat, lon) = text.split_once([',', ';']).or_else(|| text.split_once(char::is_whitespace))?;
    Some((signed(lat, 'N', 'S')?, signed(lon, 'E', 'W')?))
}

fn signed(text: &str, positive: char, negative: char) -> Option<f64> {
    let number: f64 = text.trim().trim_matches([positive, negative]).trim().parse().ok()?;
    match (text.contains(positive), text.contains(negative)) {
        (false, false) => Some(number),
        (true, false) if number >= 0.0 => Some(number),
        (false, true) if number >= 0.0 => Some(-number),
        _ => None,
    }
}

fn mgrs(text: &str) -> Option<LatLon> {
    let compact: String = text.split_whitespace().collect();
    // geoconvert panics on some malformed references, so only well-formed ones reach it.
    let letters_and_digits = compact.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = letters_and_digits.trim_start_matches(|c: char| c.is_ascii_uppercase());
    let well_formed = (1..=2).contains(&(compact.len() - letters_and_digits.len()))
        && letters_and_digits.len() - digits.len() == 3
        && digits.len() <= 10
        && digits.len().is_multiple_of(2)
        && digits.bytes().all(|byte| byte.is_ascii_digit());
    if !well_formed {
        return None;
    }
    let place = geoconvert::Mgrs::parse_str(&compact).ok()?.to_latlon();
    LatLon::new(place.latitude(), place.longitude()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Draws;

    #[test]
    fn one_place_in_several_spellings() {
        let forms =
            ["40.748333,-73.985278", "40.748333°N 73.985278°W", "18T WL 85664 11315", "18twl8566411315"];
        for text in forms {
            let place: LatLon = text.parse().unwrap();
            assert!((place.lat - 40.748333).abs() < 2e-5 && (place.lon + 73.985278).abs() < 2e-5, "{text}");
            assert_eq!(place.mgrs(3).unwrap(), "18T WL 856 113");
        }
    }

    #[test]
    fn the_edges_of_bands_and_zones_have_references() {
        for lat in (-90..=90).step_by(2).map(f64::from).chain([1e-12, -1e-12, -1e-6]) {
            for lon in (-180..=180).step_by(3).map(f64::from) {
                assert!(LatLon { lat, lon }.mgrs(5).is_some(), "{lat},{lon}");
            }
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "91,0", "50,181", "nan,0", "50,1,11,2", "18TWL856641131512345678901234", "18TÄL88"]
        {
            assert!(text.parse::<LatLon>().is_err(), "{text}");
        }
    }

    #[test]
    fn random_references_give_a_place_or_an_error() {
        let mut draws = Draws::new(1, "mgrs");
        let mut read = 0;
        for _ in 0..20_000 {
            let letters: String = (0..3).map(|_| char::from(b'A' + draws.index(26) as u8)).collect();
            let text = format!("{}{letters}{}", draws.index(70), draws.index(1_000_000));
            read += usize::from(text.parse::<LatLon>().is_ok());
        }
        assert!(read > 500, "{read}");
    }
}
