//! What equipment may have besides its body, its sight and its direct-fire weapons.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a sensor takes in. The first three make images.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Band {
    /// Light.
    #[default]
    Optical,
    /// Light, amplified.
    NightVision,
    /// Heat.
    Thermal,
    /// Its own echoes. It works only from a halt, and can be found while it is on.
    Radar,
    /// Engines and guns.
    Acoustic,
    /// Others' radios, radars and jammers.
    Radio,
}

impl Band {
    /// Whether it makes an image, and so can aim a weapon at the ground.
    #[inline]
    pub fn is_imaging(self) -> bool {
        matches!(self, Self::Optical | Self::NightVision | Self::Thermal)
    }
}

/// What a radar looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Watch {
    /// Whatever moves on the ground.
    #[default]
    Ground,
    /// Aircraft.
    Air,
    /// Shells in flight, from which it finds the gun.
    Shells,
}

/// What a direct-fire weapon can be aimed at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Targets {
    /// Whatever is on the ground.
    #[default]
    Ground,
    /// Aircraft.
    Air,
    /// Either.
    Both,
}

/// What a shell carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Payload {
    /// High explosive.
    Explosive,
    /// Smoke.
    Smoke,
    /// A flare.
    Illumination,
    /// A charge that steers onto a vehicle which a friend has in sight.
    Guided,
}

impl Payload {
    /// The name used in files and output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Explosive => "explosive",
            Self::Smoke => "smoke",
            Self::Illumination => "illumination",
            Self::Guided => "guided",
        }
    }
}

/// What makes a weapon one that fires shells, rockets or bombs at a place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Indirect {
    /// What each carries.
    pub payload: Payload,
    /// The lethal radius against a standing soldier; or how far its smoke or light reaches, or how far a guided
    /// round steers.
    #[schemars(range(min = 1, max = 2000))]
    pub radius_m: f32,
    /// How long its smoke or light lasts.
    #[schemars(range(min = 1, max = 3600))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lasts_s: Option<u32>,
    /// The width of the crater that it makes in a road.
    #[schemars(range(min = 2, max = 50))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crater_m: Option<f32>,
}

/// A transmitter with its antenna.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Radio {
    /// Its power; 30 is a watt.
    #[schemars(range(min = -10, max = 90))]
    pub power_dbm: f32,
    /// The height of its antenna above the ground, or above an aircraft.
    #[schemars(range(min = 0.5, max = 50))]
    pub antenna_m: f32,
}

/// How an aircraft flies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Flight {
    /// It flies no slower than this; 0 if it can hover.
    #[schemars(range(min = 0, max = 1000))]
    pub min_speed_kmh: f32,
    /// How fast it climbs and sinks.
    #[schemars(range(min = 0.5, max = 300))]
    pub climb_mps: f32,
    /// The load that it turns at, in g.
    #[schemars(range(min = 1.05, max = 10))]
    pub load_g: f32,
    /// Its usual height above the ground.
    #[schemars(range(min = 5, max = 10_000))]
    pub cruise_height_m: f32,
    /// Its height when it flies low.
    #[schemars(range(min = 3, max = 10_000))]
    pub low_height_m: f32,
    /// Its radar cross section. Radars' ranges are for 1 m².
    #[schemars(range(min = 0.001, max = 1000))]
    pub radar_section_m2: f32,
    /// How often it can throw flares.
    pub flares: u8,
    /// It does not take off in less visibility than this.
    #[schemars(range(min = 0, max = 20_000))]
    pub least_visibility_m: f32,
    /// Or in more wind.
    #[schemars(range(min = 1, max = 100))]
    pub most_wind_mps: f32,
    /// If it is based off the map: how long it takes from there to its place on the map.
    #[schemars(range(min = 1, max = 86_400))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub airfield_s: Option<u32>,
}

/// A vehicle's tank and its thirst.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Fuel {
    /// What the tank holds.
    #[schemars(range(min = 0.1, max = 100_000))]
    pub tank_l: f32,
    /// What it burns on the move or in the air.
    #[schemars(range(min = 0, max = 100_000))]
    pub moving_l_per_h: f32,
    /// What it burns while it stands.
    #[schemars(range(min = 0, max = 100_000))]
    pub idle_l_per_h: f32,
}

/// Charges that meet missiles and rockets before they strike.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Protection {
    /// How many.
    pub charges: u8,
    /// The chance that one stops a round.
    #[schemars(range(min = 0, max = 1))]
    pub chance: f32,
}

/// What a truck or a supply point holds for others. It starts full.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Cargo {
    /// Fuel.
    #[schemars(range(min = 0, max = 4_000_000))]
    pub fuel_l: f32,
    /// Ammunition, of whatever kind is asked for.
    #[schemars(range(min = 0, max = 4_000_000))]
    pub ammunition_kg: f32,
}

/// The bridges that a vehicle carries.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Bridging {
    /// How many.
    #[schemars(range(min = 1, max = 100))]
    pub count: u8,
    /// The length of each. Those of a unit are joined for a wider gap.
    #[schemars(range(min = 10, max = 1000))]
    pub span_m: f32,
}

/// Work that a vehicle or a soldier is equipped for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tool {
    /// Laying mines, while it has any.
    Mines,
    /// Putting up wire.
    Wire,
    /// Digging ditches, and positions for others.
    Digging,
    /// Dropping bridges and blowing craters.
    Demolition,
    /// Finding mines, and opening lanes.
    Breaching,
    /// Mending vehicles where they stand.
    Repair,
    /// Towing a vehicle to a workshop.
    Recovery,
    /// Mending what cannot be mended in the field.
    Workshop,
    /// Treating the wounded on its litters.
    Treatment,
    /// Finding contamination from outside it.
    Detection,
    /// Cleaning those who have been in it.
    Decontamination,
}
