//! Who commands what, and what is revealed to whom.

use defilade_base::{SideId, UnitId};
use serde::{Deserialize, Serialize};

use crate::Temperament;

/// A unit that has a commander of its own, and that its side's leaves alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Appointment {
    /// The unit, with all below it.
    pub unit: UnitId,
    /// Its computer commander; none for a person, who gives orders from outside.
    pub temperament: Option<Temperament>,
    /// Its objectives, as places in the scenario's list.
    pub objectives: Vec<usize>,
}

/// What one side is told of another's unit before the battle: its strength, and about where it starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Revelation {
    /// The side that is told.
    pub to: SideId,
    /// The unit, with all below it.
    pub unit: UnitId,
    /// The place that it is told is wrong by up to this.
    pub error_m: f32,
}
