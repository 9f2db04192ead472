//! Vehicles, soldiers and their sensors.

use defilade_terrain::MobilityClass;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Band, Bridging, Cargo, Flight, Fuel, Protection, Tool, Watch, is_usual};
use crate::Aspect;

/// An eye, a sight, a radar, a listening post or a direction finder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Sensor {
    /// Its resolving power: line pairs that it tells apart in one milliradian. For one that makes no image, the
    /// standard error of a bearing is one over this.
    #[schemars(range(min = 0.01, max = 100))]
    pub cycles_per_mrad: f32,
    /// It sees nothing beyond this.
    #[schemars(range(min = 1, max = 200_000))]
    pub range_m: f32,
    /// The mean time to notice a still target ahead that it can resolve.
    #[schemars(range(min = 0.1, max = 3600))]
    pub search_s: f32,
    /// What it takes in; light if left out.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub band: Band,
    /// What a radar looks for; the ground if left out.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub watches: Watch,
}

/// Protection on each face, in the millimeters that weapons' penetration is given in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Armor {
    /// Within 45 degrees of straight ahead.
    #[schemars(range(min = 0, max = 10_000))]
    pub front: f32,
    /// On the flanks.
    #[schemars(range(min = 0, max = 10_000))]
    pub side: f32,
    /// Within 45 degrees of straight behind.
    #[schemars(range(min = 0, max = 10_000))]
    pub rear: f32,
}

impl Armor {
    /// The protection on one face.
    pub(crate) fn on(&self, aspect: Aspect) -> f32 {
        match aspect {
            Aspect::Front => self.front,
            Aspect::Side => self.side,
            Aspect::Rear => self.rear,
        }
    }
}

/// A weapon that is carried, with its ammunition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Armament {
    /// The weapon's name in the catalog.
    #[serde(rename = "type")]
    pub weapon: String,
    /// Rounds at the start.
    pub rounds: u16,
}

/// A type of vehicle or soldier. Whatever moves on foot is a soldier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Equipment {
    /// How it moves.
    pub mobility: MobilityClass,
    /// What it counts for in strengths, objectives and points for losses. A rifleman is 1.
    #[schemars(range(min = 0.01, max = 100_000))]
    pub value: f32,
    /// Its length.
    #[schemars(range(min = 0.1, max = 50))]
    pub length_m: f32,
    /// Its width.
    #[schemars(range(min = 0.1, max = 20))]
    pub width_m: f32,
    /// Its height, which is also where it looks and fires from.
    #[schemars(range(min = 0.1, max = 20))]
    pub height_m: f32,
    /// Its height once it has stopped, if it can crouch.
    #[schemars(range(min = 0.1, max = 20))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub halted_height_m: Option<f32>,
    /// Its speed on the best level road; 0 if it cannot move.
    #[schemars(range(min = 0, max = 2000))]
    pub top_speed_kmh: f32,
    /// How quickly it gathers speed. It brakes four times as hard.
    #[schemars(range(min = 0.05, max = 50))]
    pub acceleration_mps2: f32,
    /// How far it turns in a second.
    #[schemars(range(min = 1, max = 180))]
    pub turn_deg_per_s: f32,
    /// Its protection; none if left out.
    #[serde(default)]
    pub armor_mm: Armor,
    /// Its sensor's name in the catalog.
    pub sensor: String,
    /// Its weapons.
    #[schemars(length(max = 4))]
    #[serde(default)]
    pub weapons: Vec<Armament>,
    /// The soldiers who work it, by their equipment's names. They leave it only when it is destroyed.
    #[schemars(length(max = 20))]
    #[serde(default)]
    pub crew: Vec<String>,
    /// Seats for passengers.
    #[serde(default)]
    pub seats: u8,
    /// Its other sensors, by their names in the catalog.
    #[schemars(length(max = 8))]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_sensors: Vec<String>,
    /// Its radio's name in the catalog; the usual one of a soldier or a vehicle if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radio: Option<String>,
    /// Its jammer's name among the catalog's radios.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub jammer: Option<String>,
    /// Whether it passes on its friends' messages.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub relay: bool,
    /// How it flies, if its mobility is "air".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flight: Option<Flight>,
    /// Its tank. Without one it needs no fuel.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fuel: Option<Fuel>,
    /// What meets missiles and rockets before they strike it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub active_protection: Option<Protection>,
    /// Whether it can make smoke from its fuel.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub exhaust_smoke: bool,
    /// Whether it is steered by radio. It knows no fear, and on the ground it stops when it is cut off.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub unmanned: bool,
    /// What it holds for others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cargo: Option<Cargo>,
    /// How many wounded it holds.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub litters: u8,
    /// The work that it is equipped for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tools: Vec<Tool>,
    /// The mines that it carries.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub mines: u16,
    /// The bridges that it carries.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bridges: Option<Bridging>,
    /// Whether it takes no part in the fight.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub civilian: bool,
    /// The equipment that it is taken for from afar. If it is unarmed that makes it a decoy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub imitates: Option<String>,
    /// Its type in DIS, as "1.1.0.1.0.0.0": kind, domain, country, category, subcategory, specific and extra.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dis: Option<String>,
}

impl Equipment {
    /// Whether it is a soldier, not a vehicle.
    #[inline]
    pub fn is_soldier(&self) -> bool {
        self.mobility == MobilityClass::Foot
    }

    /// Whether it is an aircraft.
    #[inline]
    pub fn flies(&self) -> bool {
        self.mobility == MobilityClass::Air
    }

    /// Whether it is there only to be taken for something else.
    pub fn is_decoy(&self) -> bool {
        self.imitates.is_some() && self.weapons.is_empty()
    }

    /// Whether it is equipped for some work.
    #[inline]
    pub fn has(&self, tool: Tool) -> bool {
        self.tools.contains(&tool)
    }

    /// Its speed on the best level road.
    #[inline]
    pub fn top_speed_mps(&self) -> f32 {
        self.top_speed_kmh / 3.6
    }

    /// How hard it brakes.
    #[inline]
    pub fn braking_mps2(&self) -> f32 {
        4.0 * self.acceleration_mps2
    }

    /// Its height at a speed.
    #[inline]
    pub fn height_at_speed_m(&self, speed_mps: f32) -> f32 {
        if speed_mps > 0.0 { self.height_m } else { self.halted_height_m.unwrap_or(self.height_m) }
    }

    /// How wide it looks from one side.
    #[inline]
    pub fn breadth_m(&self, aspect: Aspect) -> f32 {
        if aspect == Aspect::Side { self.length_m } else { self.width_m }
    }
}
