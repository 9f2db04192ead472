//! What to invent, and the grid that it comes to.

use defilade_base::{Frame, LatLon, UtmZone};
use defilade_terrain::{Grid, GridError};

use super::Style;

/// What to invent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recipe {
    /// The side of the square, from 0.1 to 160.
    pub size_km: f32,
    /// Picks one country of all those of this size and style.
    pub seed: u64,
    /// The side of a cell. It changes how finely the country is sampled, not the country.
    pub cell_m: f32,
    /// The kind of landscape.
    pub style: Style,
    /// Where on the Earth the middle of the map lies, to within a cell.
    pub center: LatLon,
}

/// A recipe that cannot be followed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The size is out of range.
    #[error("a size of {0} km is not possible; choose one from 0.1 to 160 km")]
    Size(f32),
    /// The center lies where UTM does not reach.
    #[error("a map cannot have its center at {0}; choose a latitude from -80 to 84 degrees")]
    Center(LatLon),
    /// No style has this name.
    #[error("there is no style \"{0}\"; choose rolling, mountain or plain")]
    Style(String),
    /// The size and the cell make no grid.
    #[error(transparent)]
    Grid(#[from] GridError),
}

impl Recipe {
    /// Rolling country in cells of 10 m. It lies in the open Atlantic, so as to pass for no real place.
    pub fn new(size_km: f32, seed: u64) -> Self {
        Self {
            size_km,
            seed,
            cell_m: 10.0,
            style: Style::default(),
            center: LatLon { lat: 45.6, lon: -32.36 },
        }
    }

    pub(super) fn grid(&self) -> Result<Grid, GenerateError> {
        if !(0.1..=160.0).contains(&self.size_km) {
            return Err(GenerateError::Size(self.size_km));
        }
        if !(-80.0..=84.0).contains(&self.center.lat) || !self.center.lon.is_finite() {
            return Err(GenerateError::Center(self.center));
        }
        let cell_m = f64::from(self.cell_m);
        // Rounded up, so that no road is cut off; the allowance is for sizes such as 0.3 that f32 overstates.
        let cells = (f64::from(self.size_km) * 1000.0 / cell_m - 0.01).ceil();
        let zone = UtmZone::of(self.center);
        let [west_m, south_m] =
            zone.project(self.center).map(|middle_m| (middle_m / cell_m - cells / 2.0).round() * cell_m);
        Ok(Grid::new(Frame { zone, west_m, south_m }, self.cell_m, cells as u64, cells as u64)?)
    }
}
