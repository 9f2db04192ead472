//! What a scenario file says of commanders. These types' comments and ranges make its JSON Schema.

use defilade_model::Temperament;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Who holds a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Incumbent {
    /// A `full` commander.
    #[default]
    Computer,
    /// Somebody who gives orders from outside. Until then the unit has none.
    Person,
}

/// A unit with a commander of its own. The side's commander leaves it alone.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CommandEntry {
    /// The name of the unit's side.
    pub side: String,
    /// The unit's name.
    pub unit: String,
    /// "computer" or "person"; the computer if left out.
    pub by: Option<Incumbent>,
    /// The names of a computer commander's objectives; all of its side's if left out.
    pub objectives: Option<Vec<String>>,
    /// What a computer commander is like; as its side's if left out.
    pub staff: Option<Temperament>,
}

/// What one side is told of another's unit before the battle: its strength, and about where it starts.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct IntelligenceEntry {
    /// The name of the side that is told.
    pub to: String,
    /// The name of the unit's side.
    pub side: String,
    /// The unit's name.
    pub unit: String,
    /// The place that is told is wrong by up to this; 500 if left out.
    #[schemars(range(min = 0, max = 100_000))]
    pub error_m: Option<f32>,
}
