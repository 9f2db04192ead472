//! How a scenario's units are to behave: their people, their doctrine and their plans.

use defilade_base::{Tick, UnitId};
use serde::{Deserialize, Serialize};

use crate::{
    Appointment, DetailArea, Inject, Measure, MeasureId, Order, Plan, Procedures, Profile, Resolution,
    Revelation, Temperament,
};

/// Which human factors are modeled. They can be switched off to measure their effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Realism {
    /// Without it everyone has the default [`Profile`], which never shifts and distorts nothing.
    pub profile: bool,
    /// Without it nobody is suppressed, tired, late, wasteful of fire or afraid.
    pub friction: bool,
}

impl Default for Realism {
    fn default() -> Self {
        Self { profile: true, friction: true }
    }
}

/// What one unit is like.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Character {
    /// Its people at the start.
    pub profile: Profile,
    /// Its doctrine's name in the catalog; if none, [`Tactics::USUAL`](crate::catalog::Tactics::USUAL).
    pub doctrine: Option<String>,
    /// Its standing procedures.
    pub procedures: Procedures,
}

/// All that a scenario says of behavior.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Conduct {
    /// Which human factors are modeled.
    pub realism: Realism,
    /// By unit, with what it inherits filled in. A unit beyond the end has the default.
    pub characters: Vec<Character>,
    /// The control measures of all sides, by id.
    pub measures: Vec<Measure>,
    /// The execution matrices of all sides, at most one row for a unit.
    pub plans: Vec<Plan>,
    /// Immediate orders, each with the time at which it is sent, in order of time.
    pub orders: Vec<(Tick, Order)>,
    /// By side: what its commander is like, if that is `full`. A side beyond the end has the default.
    pub temperaments: Vec<Temperament>,
    /// The units that have commanders of their own.
    pub appointments: Vec<Appointment>,
    /// What the sides are told of each other.
    pub revelations: Vec<Revelation>,
    /// By side: what its people are told before the battle. A side beyond the end is told nothing.
    pub briefings: Vec<String>,
    /// What is held back for later.
    pub injects: Vec<Inject>,
    /// The control measures that have been erased in the battle.
    pub erased: Vec<MeasureId>,
    /// By unit, with what it inherits filled in. A unit beyond the end is at entity level.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub resolutions: Vec<Resolution>,
    /// Where aggregates open.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub detail: Vec<DetailArea>,
}

impl Conduct {
    /// A unit's own row of its side's matrix.
    pub fn plan_of(&self, unit: UnitId) -> Option<&Plan> {
        self.plans.iter().find(|plan| plan.unit == unit)
    }
}
