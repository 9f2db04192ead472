//! The kinds of landscape, and the figures that set them apart.

use std::fmt;
use std::str::FromStr;

use super::GenerateError;

/// A kind of landscape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Farmed hills with wooded slopes.
    #[default]
    Rolling,
    /// Forested ridges with bare tops, settled along the valleys.
    Mountain,
    /// Open lowland with large fields and wet meadows.
    Plain,
}

impl Style {
    /// Every style.
    pub const ALL: &[Self] = &[Self::Rolling, Self::Mountain, Self::Plain];

    /// The name used in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rolling => "rolling",
            Self::Mountain => "mountain",
            Self::Plain => "plain",
        }
    }

    pub(super) fn character(self) -> &'static Character {
        match self {
            Self::Rolling => &ROLLING,
            Self::Mountain => &MOUNTAIN,
            Self::Plain => &PLAIN,
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Style {
    type Err = GenerateError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.iter().find(|style| style.name().eq_ignore_ascii_case(text.trim()));
        known.copied().ok_or_else(|| GenerateError::Style(text.to_owned()))
    }
}

/// A style in figures. Slopes are rise over run.
pub(super) struct Character {
    /// The height of the main river where it leaves the country.
    pub base_m: f32,
    /// The main river's slope.
    pub river_slope: f32,
    /// The usual slope of a hillside.
    pub hill_slope: f32,
    /// The catchment from which running water begins to cut a valley.
    pub gully_km2: f32,
    /// How fast a valley's slope falls with its catchment: the exponent of Flint's law.
    pub concavity: f32,
    /// How much steepness varies from district to district.
    pub contrast: f32,
    /// The height above the water up to which debris makes hillsides gentle.
    pub foot_m: f32,
    /// The height above the water at which hillsides level off into uplands.
    pub shoulder_m: f32,
    /// The height from one band of hard rock to the next.
    pub strata_m: f32,
    /// How much hard rock steepens a slope, from 0 to 1.
    pub strata_strength: f32,
    /// Passes of smoothing, which round the crests.
    pub weathering: u32,
    /// The height of hummocks.
    pub roughness_m: f32,
    /// The catchment from which a valley holds a stream.
    pub spring_km2: f32,
    /// Scales the width of valley floors and of meanders.
    pub floor_scale: f32,
    /// The share of the land that is wooded.
    pub wooded: f32,
    /// How much the woods keep to slopes.
    pub woods_per_slope: f32,
    /// The height above which no trees grow.
    pub tree_line_m: f32,
    /// The share of the valley floors that is marsh.
    pub marshy: f32,
    /// The usual area of a field.
    pub field_ha: f32,
    /// The least distance between villages.
    pub village_spacing_m: f32,
}

const ROLLING: Character = Character {
    base_m: 270.0,
    river_slope: 0.0016,
    hill_slope: 0.18,
    gully_km2: 0.03,
    concavity: 0.58,
    contrast: 1.3,
    foot_m: 9.0,
    shoulder_m: 80.0,
    strata_m: 85.0,
    strata_strength: 0.5,
    weathering: 2,
    roughness_m: 1.6,
    spring_km2: 0.55,
    floor_scale: 1.0,
    wooded: 0.33,
    woods_per_slope: 6.0,
    tree_line_m: f32::INFINITY,
    marshy: 0.1,
    field_ha: 3.5,
    village_spacing_m: 1700.0,
};

const MOUNTAIN: Character = Character {
    base_m: 620.0,
    river_slope: 0.005,
    hill_slope: 0.66,
    gully_km2: 0.13,
    concavity: 0.76,
    contrast: 0.5,
    foot_m: 75.0,
    shoulder_m: 1500.0,
    strata_m: 330.0,
    strata_strength: 0.2,
    weathering: 1,
    roughness_m: 7.0,
    spring_km2: 0.45,
    floor_scale: 1.0,
    wooded: 0.72,
    woods_per_slope: 4.0,
    tree_line_m: 1090.0,
    marshy: 0.04,
    field_ha: 2.2,
    village_spacing_m: 2100.0,
};

const PLAIN: Character = Character {
    base_m: 45.0,
    river_slope: 0.0004,
    hill_slope: 0.034,
    gully_km2: 0.05,
    concavity: 0.58,
    contrast: 1.2,
    foot_m: 1.0,
    shoulder_m: 16.0,
    strata_m: 19.0,
    strata_strength: 0.5,
    weathering: 4,
    roughness_m: 0.4,
    spring_km2: 1.0,
    floor_scale: 1.6,
    wooded: 0.15,
    woods_per_slope: 12.0,
    tree_line_m: f32::INFINITY,
    marshy: 0.24,
    field_ha: 8.0,
    village_spacing_m: 2100.0,
};
