//! Aggregates: companies and battalions that are single objects for as long as nothing calls for their entities.

use std::collections::BTreeSet;
use std::str::FromStr;

use defilade_base::{EntityId, UnitId, Vec2};
use defilade_terrain::MobilityClass;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{CommanderKind, DrillId, Echelon, Scenario};

/// The largest unit that is a single object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Resolution {
    /// Every vehicle and soldier is simulated.
    #[default]
    Entity,
    /// Companies are aggregates.
    Company,
    /// Battalions are.
    Battalion,
}

impl Resolution {
    /// The name used in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Entity => "entity",
            Self::Company => "company",
            Self::Battalion => "battalion",
        }
    }

    fn covers(self, echelon: Echelon) -> bool {
        match self {
            Self::Entity => false,
            Self::Company => echelon <= Echelon::Company,
            Self::Battalion => echelon <= Echelon::Battalion,
        }
    }
}

impl FromStr for Resolution {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let all = [Self::Entity, Self::Company, Self::Battalion];
        let found = all.into_iter().find(|one| one.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| format!("there is no resolution `{text}`; choose entity, company or battalion"))
    }
}

/// A round area in which aggregates open into entities.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DetailArea {
    /// Its middle.
    pub at: Vec2,
    /// How far it reaches.
    pub radius_m: f32,
}

/// A unit with all below it, or a headquarters with the platoons that it holds directly, that can be one object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AggregateSpec {
    /// The unit.
    pub unit: UnitId,
    /// That, and all units that are part of it, in order of id.
    pub parts: Vec<UnitId>,
    /// Whether it is a headquarters at entity level, which only leads aggregates and never closes.
    pub is_pinned: bool,
}

impl Scenario {
    /// The resolution of a unit.
    fn resolution_of(&self, unit: UnitId) -> Resolution {
        let is_civilian =
            self.sides[self.units[unit.index()].side.index()].commander == CommanderKind::Civilian;
        self.conduct.resolutions.get(unit.index()).copied().filter(|_| !is_civilian).unwrap_or_default()
    }

    /// Its aggregates, in order of unit. A unit that has a plan, an order or a commander of its own is no part of a
    /// larger one.
    pub fn aggregates(&self) -> Vec<AggregateSpec> {
        if self.conduct.resolutions.is_empty() {
            return Vec::new();
        }
        let (conduct, count) = (&self.conduct, self.units.len());
        let singled: BTreeSet<UnitId> = (conduct.plans.iter().map(|plan| plan.unit))
            .chain(conduct.orders.iter().map(|(_, order)| order.unit))
            .chain(conduct.appointments.iter().map(|one| one.unit))
            .collect();
        // By unit: the finest resolution that it or a part of it needs, and whether any of it is an aggregate.
        let mut finest: Vec<Resolution> =
            (0..count).map(|unit| self.resolution_of(UnitId::at(unit))).collect();
        let mut has_any = vec![false; count];
        for (index, unit) in self.units.iter().enumerate().rev() {
            let id = UnitId::at(index);
            has_any[index] |= unit.echelon > Echelon::Platoon && self.resolution_of(id) != Resolution::Entity;
            if let Some(parent) = unit.parent.map(UnitId::index) {
                let needed = if singled.contains(&id) { Resolution::Entity } else { finest[index] };
                finest[parent] = finest[parent].min(needed);
                has_any[parent] |= has_any[index];
            }
        }

        let (mut all, mut owners) = (Vec::<AggregateSpec>::new(), Vec::<Option<usize>>::new());
        for (index, unit) in self.units.iter().enumerate() {
            let id = UnitId::at(index);
            let joins = |&owner: &usize| {
                let (top, is_pinned) = (all[owner].unit.index(), all[owner].is_pinned);
                let is_attached = unit.echelon <= Echelon::Platoon
                    && finest[index] != Resolution::Entity
                    && !singled.contains(&id);
                finest[top].covers(self.units[top].echelon) || (is_attached && !is_pinned)
            };
            let mut owner = unit.parent.and_then(|parent| owners[parent.index()]).filter(joins);
            if owner.is_none() && unit.echelon > Echelon::Platoon && has_any[index] {
                owner = Some(all.len());
                let is_pinned = self.resolution_of(id) == Resolution::Entity;
                all.push(AggregateSpec { unit: id, parts: Vec::new(), is_pinned });
            }
            owner.into_iter().for_each(|owner| all[owner].parts.push(id));
            owners.push(owner);
        }
        all
    }
}

/// What an aggregate knows of itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bulk {
    /// Its middle.
    pub at: Vec2,
    /// The catalog value of what it has left.
    pub value: f32,
    /// That of what it began with.
    pub whole: f32,
    /// How it moves, unless it cannot.
    pub class: Option<MobilityClass>,
    /// Whether it has a way ahead of it.
    pub is_marching: bool,
    /// Where the enemy is that it has lately fought with.
    pub threat: Option<Vec2>,
    /// How far its guns reach; 0 if it has none that can fire.
    pub gun_range_m: f32,
}

/// How a closed aggregate behaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Manner {
    /// Whether it moves ready to fight, and slows down to do so.
    pub is_deployed: bool,
    /// Whether it digs in where it stands.
    pub digs: bool,
    /// Whether it fires only at those who fire at it.
    pub holds_fire: bool,
    /// Whether it does not fire at all.
    pub is_fleeing: bool,
    /// What it faces where it stands.
    pub toward: Option<Vec2>,
    /// Whether its guns fire at that.
    pub shells: bool,
    /// How well its people shoot, from -1 to 1.
    pub skill: f32,
}

/// What happens to aggregates. What they lose, use up and see has the events of entities.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AggregateEvent {
    /// A unit became one object at the event's place. All that it has in action is there until it opens.
    Closed {
        /// The unit.
        unit: UnitId,
        /// That, and all units that are part of it.
        parts: Vec<UnitId>,
        /// Which way it faces.
        heading: Vec2,
    },
    /// It opened into its entities.
    Opened {
        /// The unit.
        unit: UnitId,
    },
    /// It came to the event's place.
    Moved {
        /// The unit.
        unit: UnitId,
        /// Which way it faces.
        heading: Vec2,
    },
    /// It took up a task, or finished its last.
    Tasked {
        /// The unit.
        unit: UnitId,
        /// The task.
        drill: Option<DrillId>,
    },
    /// One fired at another throughout a step.
    Fired {
        /// An entity that stands for the one.
        shooter: EntityId,
        /// One that stands for the other.
        target: EntityId,
        /// How far.
        range_m: f32,
        /// Whether with its guns.
        is_indirect: bool,
    },
}
