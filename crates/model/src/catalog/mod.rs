//! What equipment can do, how units are organized, and the figures of the models.
//!
//! These types are the catalog's file format: their comments and ranges make its JSON Schema.

mod equipment;
mod kinds;
mod organization;
mod people;
mod rules;
mod weapon;

use std::collections::BTreeMap;

use defilade_terrain::MobilityTable;
use defilade_terrain::fine::FineGround;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use equipment::{Armament, Armor, Equipment, Sensor};
pub use kinds::{Kind, KindId, Kinds, MOST_SIGHTINGS, MOST_WEAPONS};
pub use organization::{Holding, Organization, Subunit};
pub use people::{Fear, Fieldcraft, Friction, Tactics};
pub use rules::{Doctrine, Effects, KillShares, Perception};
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
}
