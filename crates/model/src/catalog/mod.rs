//! What equipment can do, how units are organized, and the figures of the models.
//!
//! These types are the catalog's file format: their comments and ranges make its JSON Schema.

mod arms;
mod equipment;
mod gear;
mod kinds;
mod organization;
mod people;
mod rules;
mod staff;
mod towns;
mod weapon;

use std::collections::BTreeMap;

use defilade_terrain::MobilityTable;
use defilade_terrain::fine::FineGround;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use arms::{
    Air, BandLoss, Bystanders, Elements, Engineering, Fires, Pool, Signals, Slowing, Support, Sustainment,
};
pub use equipment::{Armament, Armor, Equipment, Sensor};
pub use gear::{
    Band, Bridging, Cargo, Flight, Fuel, Indirect, Payload, Protection, Radio, Targets, Tool, Watch,
};
pub use kinds::{Kind, KindId, Kinds, MOST_SIGHTINGS, MOST_WEAPONS};
pub use organization::{Holding, Organization, Subunit};
pub use people::{Fear, Fieldcraft, Friction, Tactics};
pub use rules::{Doctrine, Effects, KillShares, Perception};
pub use staff::{AggregatePlay, Aggregation, Difficulty, Staffwork};
pub use towns::{Towns, Walls};
pub use weapon::{Shot, Weapon};

use crate::Profile;
use crate::drill::DrillText;

/// Equipment, organizations and the figures of the models.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Catalog {
    /// The version of this file format.
    #[schemars(range(min = 1, max = 1))]
    pub format: u32,
    /// Sensors by name.
    pub sensors: BTreeMap<String, Sensor>,
    /// Weapons by name.
    pub weapons: BTreeMap<String, Weapon>,
    /// Vehicles and soldiers by name.
    pub equipment: BTreeMap<String, Equipment>,
    /// Templates of units by name.
    pub organizations: BTreeMap<String, Organization>,
    /// How each class of mover goes over each kind of ground.
    pub mobility: MobilityTable,
    /// How things are seen.
    pub perception: Perception,
    /// The folds, hedges and undergrowth that a map is too coarse to hold.
    pub fine_ground: FineGround,
    /// What hits do.
    pub effects: Effects,
    /// How platoons move and fight.
    pub doctrine: Doctrine,
    /// Ways of fighting by name, which bend those figures.
    pub doctrines: BTreeMap<String, Tactics>,
    /// Drills by name.
    pub drills: BTreeMap<String, DrillText>,
    /// Qualities of troops by name.
    pub profiles: BTreeMap<String, Profile>,
    /// What keeps people from fighting as well as their equipment could.
    pub friction: Friction,
    /// Digging, camouflage and smoke.
    pub fieldcraft: Fieldcraft,
    /// Fighting in and around buildings.
    pub towns: Towns,
    /// Radios and jammers by name.
    pub radios: BTreeMap<String, Radio>,
    /// Indirect fire.
    pub fires: Fires,
    /// Fire at aircraft.
    pub air: Air,
    /// Obstacles, and the work on them.
    pub engineering: Engineering,
    /// Radio nets.
    pub signals: Signals,
    /// Supply, repair and the wounded.
    pub sustainment: Sustainment,
    /// Light and weather.
    pub elements: Elements,
    /// Disguises, decoys and contamination.
    pub bystanders: Bystanders,
    /// How the supporting arms are called and led.
    pub support: Support,
    /// How the `full` commander works.
    pub staff: Staffwork,
    /// The model that it rehearses in, and that aggregates fight in.
    pub aggregate: Aggregation,
}

/// Whether a key can be left out of a written catalog.
fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
