//! What a unit adds to its status for the people who command it.

use defilade_base::{UnitId, Vec2};
use serde::{Deserialize, Serialize};

use crate::DrillId;

/// What a unit is at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Business {
    /// The task that it was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<DrillId>,
    /// That task's goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Vec2>,
    /// That task's target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Vec2>,
    /// The reaction that has come between.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reaction: Option<DrillId>,
    /// The phase of its plan that has started and is not over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<u16>,
    /// How many phases of its plan are behind it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phases_behind: Option<u16>,
    /// Whether an order has set its plan aside.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_plan_aside: bool,
    /// How many orders have yet to take hold.
    pub waiting: u8,
}

/// A unit's task, numbers and stocks. It travels with the unit's [`Status`](crate::Status), and no mind reads it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// The unit.
    pub unit: UnitId,
    /// What it is at.
    pub business: Business,
    /// Its vehicles that are in action.
    pub vehicles: u16,
    /// Its soldiers who are, without the crews in their vehicles.
    pub soldiers: u16,
    /// The percentage of its fuel that is left, if it burns any.
    pub fuel: Option<u8>,
    /// The percentage of its main weapons' ammunition that is left, if it has weapons.
    pub ammunition: Option<u8>,
    /// If it speaks as one aggregate for the units in it: the catalog value that they began with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aggregate_of: Option<f32>,
}

impl Standing {
    /// That of a unit with nothing.
    pub fn new(unit: UnitId, business: Business) -> Self {
        Self { unit, business, vehicles: 0, soldiers: 0, fuel: None, ammunition: None, aggregate_of: None }
    }
}
