//! What a recording says before the first tick.

use std::collections::BTreeMap;

use defilade_base::{Frame, SideId, UnitId};
use defilade_model::{Catalog, CommanderKind, DrillId, EntitySpec, Profile, Scenario, Task};
use defilade_terrain::MobilityClass;
use serde::{Deserialize, Serialize};

use crate::Sources;

/// The battle as it began.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The release that fought it.
    pub version: String,
    /// Where its meters lie on the Earth.
    pub frame: Frame,
    /// Its sides, units, first entities and objectives.
    pub scenario: Scenario,
    /// The catalog's equipment, by name. A `KindId` is a place in this list.
    pub equipment: BTreeMap<String, EquipmentInfo>,
    /// What each of the catalog's drills is for, by name. Format 1 has none.
    #[serde(default)]
    pub drills: BTreeMap<String, String>,
    /// The catalog's qualities of troops, by name. Format 1 has none.
    #[serde(default)]
    pub profiles: BTreeMap<String, Profile>,
    /// The files of its folder that it was fought from, if it has a folder.
    pub sources: Option<Sources>,
}

/// As much of a type of equipment as it takes to show it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EquipmentInfo {
    /// How it moves. Whatever moves on foot is a soldier.
    pub mobility: MobilityClass,
    /// What it counts for.
    pub value: f32,
    /// Its length.
    pub length_m: f32,
    /// Its width.
    pub width_m: f32,
    /// Its weapons' names, in the order that events number them.
    pub weapons: Vec<String>,
    /// What sets it apart. Formats 1 and 2 have nothing that does.
    #[serde(default)]
    pub traits: Traits,
}

/// What sets a type of equipment apart from ordinary vehicles and soldiers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Traits {
    /// It cannot move by itself.
    pub is_static: bool,
    /// It is an aircraft that is based off the map, and so starts away.
    pub starts_away: bool,
    /// It takes no part in the fight.
    pub is_civilian: bool,
    /// It is there only to be taken for something else.
    pub is_decoy: bool,
}

/// What never changes about an entity.
#[derive(Clone, Debug, PartialEq)]
pub struct EntityInfo {
    /// Its name, unique in the battle.
    pub name: String,
    /// Its equipment's name.
    pub equipment: String,
    /// How it moves. Whatever moves on foot is a soldier.
    pub mobility: MobilityClass,
    /// What it counts for.
    pub value: f32,
    /// Its side.
    pub side: SideId,
    /// The unit that it belongs to directly.
    pub unit: UnitId,
    /// Those of its equipment. All of a civilian side are civilians.
    pub traits: Traits,
}

impl EntityInfo {
    /// Whether it is an aircraft.
    pub fn flies(&self) -> bool {
        self.mobility == MobilityClass::Air
    }
}

impl Header {
    /// The header of a battle about to be fought.
    pub fn new(frame: Frame, scenario: &Scenario, catalog: &Catalog) -> Self {
        let equipment = catalog.equipment.iter().map(|(name, equipment)| {
            let info = EquipmentInfo {
                mobility: equipment.mobility,
                value: equipment.value,
                length_m: equipment.length_m,
                width_m: equipment.width_m,
                weapons: equipment.weapons.iter().map(|armament| armament.weapon.clone()).collect(),
                traits: Traits {
                    is_static: equipment.top_speed_kmh <= 0.0,
                    starts_away: equipment.flight.is_some_and(|flight| flight.airfield_s.is_some()),
                    is_civilian: equipment.civilian,
                    is_decoy: equipment.is_decoy(),
                },
            };
            (name.clone(), info)
        });
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            frame,
            scenario: scenario.clone(),
            equipment: equipment.collect(),
            drills: catalog.drills.iter().map(|(name, drill)| (name.clone(), drill.about.clone())).collect(),
            profiles: catalog.profiles.clone(),
            sources: None,
        }
    }

    /// Whether its release recorded drills, decisions and morale. Those that wrote format 1 did not.
    pub fn has_minds(&self) -> bool {
        !self.drills.is_empty()
    }

    /// Whether a side takes no part in the fight.
    pub fn is_civilian(&self, side: SideId) -> bool {
        self.scenario.sides[side.index()].commander == CommanderKind::Civilian
    }

    /// A drill's name, if the catalog had it.
    pub fn drill_name(&self, drill: DrillId) -> Option<&str> {
        self.drills.keys().map(String::as_str).find(|name| DrillId::of(name) == drill)
    }

    /// A task's name, unless it is a drill that the catalog did not have.
    pub fn task_name(&self, task: Task) -> Option<&str> {
        match task {
            Task::Move { .. } => Some("move"),
            Task::Attack { .. } => Some("attack"),
            Task::Hold => Some("hold"),
            Task::Resume => Some("resume"),
            _ => self.drill_name(task.mission()?.drill),
        }
    }

    pub(crate) fn describe(&self, spec: &EntitySpec) -> Option<EntityInfo> {
        let equipment = self.equipment.get(&spec.equipment)?;
        let side = self.scenario.units.get(spec.unit.index())?.side;
        let is_of_civilians = self.scenario.sides.get(side.index())?.commander == CommanderKind::Civilian;
        Some(EntityInfo {
            name: spec.name.clone(),
            equipment: spec.equipment.clone(),
            mobility: equipment.mobility,
            value: equipment.value,
            side,
            unit: spec.unit,
            traits: Traits {
                is_civilian: equipment.traits.is_civilian || is_of_civilians,
                ..equipment.traits
            },
        })
    }
}
