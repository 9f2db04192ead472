//! Why a unit changed its task.

use defilade_base::UnitId;
use serde::{Deserialize, Serialize};

use crate::{Level, Morale, Profile};

/// One of the three parts of a mind that propose what to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Engine {
    /// Survival, in the next seconds.
    Reflexive,
    /// Orders, plans and standing procedures.
    Mission,
    /// What the fight is worth, and the chances that it offers.
    LongTerm,
}

/// How the arbiter came to its choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// One proposal was clearly the best, or the only one.
    Picked,
    /// The best two were close and alike, and it did something between them.
    Blended,
    /// The best two were close and unlike. It had the engines look again, and took the best of that.
    AskedAgain,
    /// The best two were close and unlike, and its confidence or the lack of it decided.
    Leaned,
    /// It was overwhelmed, and did nothing.
    Froze,
}

/// What one engine proposed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposed {
    /// The engine.
    pub engine: Engine,
    /// What to do, as words that follow "to": "fall back".
    pub action: String,
    /// Why, as words that follow "because": "it has lost 40% of its strength".
    pub reason: String,
    /// The engine's own merit for it.
    pub merit: f32,
    /// That merit as the profile swayed it, by which the arbiter went.
    pub weight: f32,
    /// Whether it won, or was blended into what won.
    pub won: bool,
}

/// One change of a unit's task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    /// The unit.
    pub unit: UnitId,
    /// What was proposed, the weightiest first.
    pub proposals: Vec<Proposed>,
    /// How it was settled.
    pub verdict: Verdict,
    /// What it does now, as words that follow "decided to".
    pub outcome: String,
    /// Its drills after the change, by name: the one that it carries out last, and those that wait before it.
    pub stack: Vec<String>,
    /// Its people at that moment.
    pub profile: Profile,
    /// Its means at that moment.
    pub means: Level,
    /// Its morale at that moment.
    pub morale: Morale,
}
