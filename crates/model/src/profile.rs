//! The people behind a vehicle or a rifle, in fuzzy terms.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

/// How much of a quality somebody has, from 0 to 1. It belongs by degrees to the terms on each side of it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize)]
#[serde(transparent)]
pub struct Level(f32);

impl Level {
    /// The terms, whose middles lie evenly from 0 to 1.
    const TERMS: [&str; 5] = ["very low", "low", "medium", "high", "very high"];
    /// The middle of the scale.
    const MEDIUM: Self = Self(0.5);
    /// The top of the scale.
    pub const FULL: Self = Self(1.0);

    /// The level nearest to `value`.
    #[inline]
    pub fn new(value: f32) -> Self {
        Self(value.clamp(0.0, 1.0))
    }

    /// It as a number.
    #[inline]
    pub fn value(self) -> f32 {
        self.0
    }

    /// How far it is above the middle, from -1 to 1.
    #[inline]
    pub fn edge(self) -> f32 {
        2.0 * self.0 - 1.0
    }

    /// How true it is that it is low or very low: wholly up to 0.25, and not at all from 0.5.
    #[inline]
    pub fn low(self) -> f32 {
        (2.0 - 4.0 * self.0).clamp(0.0, 1.0)
    }

    /// How true it is that it is high or very high: not at all up to 0.5, and wholly from 0.75.
    #[inline]
    pub fn high(self) -> f32 {
        (4.0 * self.0 - 2.0).clamp(0.0, 1.0)
    }

    /// The term that is most true of it.
    pub fn term(self) -> &'static str {
        Self::TERMS[(self.0 * 4.0).round() as usize]
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written {
            Number(f32),
            Term(String),
        }
        match Written::deserialize(deserializer)? {
            Written::Number(value) if (0.0..=1.0).contains(&value) => Ok(Self(value)),
            Written::Number(value) => Err(D::Error::custom(format_args!("{value} is not from 0 to 1"))),
            Written::Term(term) => (Self::TERMS.iter().position(|&known| known == term))
                .map(|index| Self(index as f32 / 4.0))
                .ok_or_else(|| D::Error::custom(format_args!("there is no level `{term}`"))),
        }
    }
}

impl JsonSchema for Level {
    fn schema_name() -> Cow<'static, str> {
        "Level".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A term, or a number from 0 (very low) to 1 (very high).",
            "anyOf": [
                { "type": "string", "enum": Self::TERMS },
                { "type": "number", "minimum": 0, "maximum": 1 },
            ],
        })
    }
}

/// What a unit's people are like. Their means are no part of it: a mind derives those from what it has left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Profile {
    /// How well they aim, load, judge range, tell friend from foe and share out targets.
    pub weapon_skill: Level,
    /// How well they drive, keep watch, use the ground and pass orders on.
    pub maneuver_skill: Level,
    /// How eager they are to fight.
    pub motivation: Level,
    /// How much they belong to their unit and its cause. It never changes.
    pub social_identification: Level,
    /// How they rate themselves against the enemy: high if they think themselves the better.
    pub perception_of_enemy: Level,
    /// How fit and rested they are.
    pub physical_condition: Level,
}

impl Default for Profile {
    /// Fresh troops of middling quality, with whom equipment does just what the catalog says.
    fn default() -> Self {
        Self {
            weapon_skill: Level::MEDIUM,
            maneuver_skill: Level::MEDIUM,
            motivation: Level::MEDIUM,
            social_identification: Level::MEDIUM,
            perception_of_enemy: Level::MEDIUM,
            physical_condition: Level::FULL,
        }
    }
}

/// Whether a unit is still willing to fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Morale {
    /// It does as it is told.
    #[default]
    Steady,
    /// It has given way, and takes no orders until it has rallied.
    Broken,
    /// It has rallied with such losses that it will defend itself, but attack no more.
    Spent,
    /// It has given itself up.
    Surrendered,
}

impl Morale {
    /// The word for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Steady => "steady",
            Self::Broken => "broken",
            Self::Spent => "spent",
            Self::Surrendered => "surrendered",
        }
    }
}
