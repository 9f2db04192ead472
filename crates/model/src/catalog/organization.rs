//! Templates of units.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Branch, Echelon};

/// A template of a unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Organization {
    /// Its size.
    pub echelon: Echelon,
    /// What it is for.
    pub branch: Branch,
    /// What it holds directly. Above a platoon, that is its headquarters.
    #[serde(default)]
    pub equipment: Vec<Holding>,
    /// The units below it.
    #[serde(default)]
    pub subunits: Vec<Subunit>,
}

/// Some vehicles or soldiers of one type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Holding {
    /// The equipment's name in the catalog.
    #[serde(rename = "type")]
    pub equipment: String,
    /// How many.
    #[schemars(range(min = 1, max = 1000))]
    #[serde(default = "one")]
    pub count: u32,
}

/// Some units of one type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Subunit {
    /// The organization's name in the catalog.
    #[serde(rename = "type")]
    pub organization: String,
    /// How many.
    #[schemars(range(min = 1, max = 100))]
    #[serde(default = "one")]
    pub count: u32,
}

fn one() -> u32 {
    1
}
