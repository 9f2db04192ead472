//! A drill as it is written. These types' comments and ranges make its JSON Schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Which part of a mind proposes a drill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DrillKind {
    /// It starts when it is ordered.
    #[default]
    Task,
    /// A standing procedure for contact, for the units whose `on_contact` names it.
    Contact,
    /// A standing procedure for incoming fire, for the units whose `on_fire` names it.
    Fire,
    /// Any unit may start it, the more readily the more afraid it is.
    Reflex,
    /// Any unit may start it, the more readily the more composed it is.
    Judgment,
}

/// What an order must give for a task to make sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    /// A goal.
    To,
    /// A target.
    Toward,
    /// A unit to follow.
    Follow,
    /// A unit to work for.
    For,
}

/// How a headquarters arranges its units for a task.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Layout {
    /// Side by side across the goal, facing the target, with a second echelon behind.
    #[default]
    Abreast,
    /// Each where it stands.
    Same,
    /// One after the other on one route.
    Column,
    /// In formation, a leg at a time.
    Formation,
    /// The same, with one half standing while the other makes its leg.
    Bounds,
    /// In formation as far as the last leg, and then onto the goal in echelons.
    Waves,
    /// Each with an equal part of the goal's width.
    Sectors,
}

/// How a company or anything larger shares a task out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Sharing {
    /// How its units are arranged; abreast if left out.
    #[serde(default)]
    pub layout: Layout,
    /// Their task on every leg but the last; this one if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approach: Option<String>,
    /// The task of a third of them, against the goal. The rest wait before the last leg until those are set.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub support: Option<String>,
}

/// One condition, or several of which any will do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Conditions {
    /// One.
    One(String),
    /// Several.
    Any(Vec<String>),
}

/// A drill: when it starts, its steps, and when it ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DrillText {
    /// The version of this file format; 1 if left out.
    #[schemars(range(min = 1, max = 1))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<u32>,
    /// What it is for, in a sentence.
    #[serde(default)]
    pub about: String,
    /// "task", "contact", "fire", "reflex" or "judgment". If left out, a task if it starts when ordered, and
    /// otherwise a judgment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<DrillKind>,
    /// What an order for it must give.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<Need>,
    /// When it starts: "ordered" for a task, and otherwise a condition, as "contact and moving".
    pub starts: Conditions,
    /// What the unit does, in order.
    #[schemars(length(min = 1, max = 100))]
    pub steps: Vec<String>,
    /// When it ends: "done" after its last step, "relieved" by the next order, or a condition.
    pub ends: Conditions,
    /// How strongly a reaction is proposed; 0.9 if left out. A middling unit gives its task about 0.65.
    #[schemars(range(min = 0, max = 10))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub merit: Option<f32>,
    /// How long after its end a reaction cannot start again, as "2 min"; a minute if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pause: Option<String>,
    /// A task's procedure for contact, where neither the order nor the unit has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on_contact: Option<String>,
    /// The same for incoming fire.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on_fire: Option<String>,
    /// How a company or anything larger shares a task out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subunits: Option<Sharing>,
}
