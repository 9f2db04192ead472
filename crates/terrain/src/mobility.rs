//! How fast each class of mover goes over each kind of ground.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ObstacleKind, Road, RoadClass, Structure, Surface};

/// Roads are graded, and elevation data is too coarse to show it.
const STEEPEST_ROAD_GRADE: f32 = 0.12;

/// How something moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MobilityClass {
    /// Walking.
    Foot,
    /// On wheels.
    Wheeled,
    /// On tracks.
    Tracked,
    /// On tracks, and afloat.
    Amphibious,
    /// Through the air. On the ground it counts as wheeled.
    Air,
}

impl MobilityClass {
    /// Every class of the ground. `class as usize` is its place here.
    pub const ALL: &[Self] = &[Self::Foot, Self::Wheeled, Self::Tracked, Self::Amphibious];

    /// The class whose figures hold for it on the ground.
    #[inline]
    pub fn on_ground(self) -> Self {
        if self == Self::Air { Self::Wheeled } else { self }
    }

    /// The name used in files and output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Foot => "foot",
            Self::Wheeled => "wheeled",
            Self::Tracked => "tracked",
            Self::Amphibious => "amphibious",
            Self::Air => "air",
        }
    }
}

impl FromStr for MobilityClass {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|class| class.name().eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| {
            format!("`{text}` is no way of moving; choose foot, wheeled, tracked or amphibious")
        })
    }
}

/// The figures of one class as they are written in data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Mobility")]
struct Figures {
    /// The top speed that routes are timed for.
    #[schemars(range(min = 0.1, max = 200))]
    typical_top_speed_kmh: f32,
    /// The steepest ground that it can cross off roads.
    #[schemars(range(min = 1, max = 150))]
    max_slope_percent: f32,
    /// The climb that halves its speed.
    #[schemars(range(min = 1, max = 1000))]
    half_speed_climb_percent: f32,
    /// The descent that halves its speed.
    #[schemars(range(min = 1, max = 1000))]
    half_speed_descent_percent: f32,
    /// The share of top speed where a road fords a river.
    #[schemars(range(min = 0, max = 1))]
    ford: f32,
    /// The share of its speed that is left in an anti-tank ditch; 0 stops it.
    #[schemars(range(min = 0, max = 1))]
    ditch: f32,
    /// The obstacles that it passes freely. Every other hinders it as a ditch does.
    #[serde(default)]
    ignores: Vec<ObstacleKind>,
    /// The share of top speed, from 0 to 1, on each class of road.
    roads: BTreeMap<RoadClass, f32>,
    /// The share of top speed, from 0 to 1, across each surface. It cannot enter one that is left out.
    surfaces: BTreeMap<Surface, f32>,
}

/// How one class of mover goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Figures", into = "Figures")]
pub struct Mobility {
    figures: Figures,
    by_surface: Vec<f32>,
    by_road: Vec<f32>,
}

impl TryFrom<Figures> for Mobility {
    type Error = String;

    fn try_from(figures: Figures) -> Result<Self, String> {
        let shares =
            figures.roads.values().chain(figures.surfaces.values()).chain([&figures.ford, &figures.ditch]);
        if let Some(share) = shares.copied().find(|share| !(0.0..=1.0).contains(share)) {
            return Err(format!("{share} is not a share of top speed; write a number from 0 to 1"));
        }
        let sizes = [
            ("typical_top_speed_kmh", figures.typical_top_speed_kmh),
            ("max_slope_percent", figures.max_slope_percent),
            ("half_speed_climb_percent", figures.half_speed_climb_percent),
            ("half_speed_descent_percent", figures.half_speed_descent_percent),
        ];
        if let Some((key, value)) = sizes.iter().find(|(_, value)| !(value.is_finite() && *value > 0.0)) {
            return Err(format!("`{key}` is {value}; write a number above 0"));
        }
        let by_surface =
            Surface::ALL.iter().map(|key| figures.surfaces.get(key).copied().unwrap_or(0.0)).collect();
        let by_road =
            RoadClass::ALL.iter().map(|key| figures.roads.get(key).copied().unwrap_or(0.0)).collect();
        Ok(Self { figures, by_surface, by_road })
    }
}

impl From<Mobility> for Figures {
    fn from(mobility: Mobility) -> Self {
        mobility.figures
    }
}

impl Mobility {
    /// The top speed that routes are timed for.
    pub fn typical_top_speed_mps(&self) -> f32 {
        self.figures.typical_top_speed_kmh / 3.6
    }

    /// The steepest ground that it can cross off roads.
    #[inline]
    pub fn max_slope_percent(&self) -> f32 {
        self.figures.max_slope_percent
    }

    /// The share of top speed across a level surface; 0 where it cannot go.
    #[inline]
    pub fn on_surface(&self, surface: Surface) -> f32 {
        self.by_surface[surface as usize]
    }

    /// The same for one who goes right up to the walls. Only a building's exact footprint stops him, and the rest of
    /// its cells are as its yard.
    #[must_use]
    pub fn up_to_walls(&self) -> Self {
        let mut mobility = self.clone();
        mobility.by_surface[Surface::Building as usize] = self.on_surface(Surface::BuiltUp);
        mobility
    }

    /// The share of top speed along a level road; 0 where it cannot go.
    #[inline]
    pub fn on_road(&self, road: &Road) -> f32 {
        let share = self.by_road[road.class as usize];
        if road.structure == Structure::Ford { share.min(self.figures.ford) } else { share }
    }

    /// The share of its speed that is left in an anti-tank ditch; 0 if one stops it.
    #[inline]
    pub fn in_ditch(&self) -> f32 {
        self.figures.ditch
    }

    /// Whether a kind of obstacle hinders it.
    #[inline]
    pub(crate) fn heeds(&self, kind: ObstacleKind) -> bool {
        !self.figures.ignores.contains(&kind)
    }

    /// The least share of top speed on a laid bridge or in a lane: that in a ford, or a crawl.
    #[inline]
    pub fn on_crossing(&self) -> f32 {
        self.figures.ford.max(0.05)
    }

    /// The share of its level speed left on a grade (rise over run): `1 / (1 + (grade / half)²)`.
    #[inline]
    pub fn on_grade(&self, grade: f32) -> f32 {
        let Figures { half_speed_climb_percent: climb, half_speed_descent_percent: descent, .. } =
            self.figures;
        let steepness = 100.0 * grade / if grade > 0.0 { climb } else { descent };
        1.0 / (1.0 + steepness * steepness)
    }

    /// As [`on_grade`](Self::on_grade), along a road over ground of that grade.
    #[inline]
    pub fn on_road_grade(&self, road: &Road, grade: f32) -> f32 {
        match road.structure {
            Structure::Bridge | Structure::Tunnel => 1.0,
            Structure::Ground | Structure::Ford => {
                self.on_grade(grade.clamp(-STEEPEST_ROAD_GRADE, STEEPEST_ROAD_GRADE))
            }
        }
    }
}

/// How every class of mover goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MobilityTable {
    foot: Mobility,
    wheeled: Mobility,
    tracked: Mobility,
    #[serde(default = "bundled_amphibious")]
    amphibious: Mobility,
}

fn bundled_amphibious() -> Mobility {
    MobilityTable::bundled().amphibious.clone()
}

impl MobilityTable {
    /// The bundled figures, as TOML.
    pub const BUNDLED_TOML: &str = include_str!("../data/mobility.toml");

    /// The bundled figures.
    pub fn bundled() -> &'static Self {
        static TABLE: LazyLock<MobilityTable> = LazyLock::new(|| {
            toml::from_str(MobilityTable::BUNDLED_TOML).expect("the bundled table is valid")
        });
        &TABLE
    }

    /// The figures of one class.
    #[inline]
    pub fn of(&self, class: MobilityClass) -> &Mobility {
        match class {
            MobilityClass::Foot => &self.foot,
            MobilityClass::Wheeled | MobilityClass::Air => &self.wheeled,
            MobilityClass::Tracked => &self.tracked,
            MobilityClass::Amphibious => &self.amphibious,
        }
    }
}
