//! What a unit was doing at one moment, and why.

mod arms_news;
mod facts;
mod news;
mod prose;

use defilade_base::Tick;
use defilade_model::{Morale, Proposed, Verdict};
use defilade_record::Recording;
use defilade_terrain::Terrain;
use serde::Serialize;

use crate::Subject;

/// What a unit was doing at one moment, and why. It displays as plain words.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The version of this format.
    pub format: u32,
    /// The moment.
    pub time_s: Tick,
    /// The unit's side.
    pub side: String,
    /// The unit that was asked about, or that of the entity that was.
    pub unit: String,
    /// The unit whose reasons these are: the same, or the one above it that decides for it.
    pub explained_by: String,
    /// That unit's branch and echelon, as `armor platoon`.
    pub kind: String,
    /// Whether it is above a platoon, so that its profile and morale are those of its headquarters alone.
    pub is_headquarters: bool,
    /// Whether it was a closed aggregate, which follows its orders and weighs no proposals.
    pub is_aggregate: bool,
    /// The entity that was asked about, if one was.
    pub entity: Option<EntityAccount>,
    /// What the unit had in action, and where, as a sentence.
    pub strength: String,
    /// Whether it had anyone in action.
    pub in_action: bool,
    /// Whether the recording holds any unit's reasons. One of format 1 does not.
    pub has_reasons: bool,
    /// Its task, if it had one.
    pub doing: Option<Doing>,
    /// The tasks of the units directly below it that decide for themselves.
    pub subunits: Vec<Subunit>,
    /// The last order that it had received, with the task's name and particulars.
    pub order: Option<Dated>,
    /// Its latest change of task.
    pub decision: Option<Choice>,
    /// Its morale at the moment.
    pub morale: Morale,
    /// Whether it was out of touch with its headquarters.
    pub cut_off: bool,
    /// Its latest refusals, successions, changes of morale and dealings with the supporting arms, each as a
    /// sentence, in order.
    pub recent: Vec<Dated>,
    /// The changes of task before the latest, in order.
    pub earlier: Vec<Change>,
    /// How many still earlier changes are left out.
    pub earlier_left_out: usize,
    /// Its first change of task after the moment.
    pub next: Option<Change>,
}

/// One vehicle or soldier at the moment.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EntityAccount {
    /// Its name.
    pub name: String,
    /// Its equipment's name.
    pub equipment: String,
    /// Its state, as words that follow its name: "was dug in, at Waldau".
    pub state: String,
}

/// A unit's task.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Doing {
    /// The drill's name.
    pub drill: String,
    /// What the drill is for.
    pub about: String,
    /// The step that it had last begun.
    pub step: Option<Dated>,
    /// The drill that this step belongs to, if it is one that the task has called on.
    pub step_of: Option<String>,
    /// The drills that wait, the one that goes on first in front.
    pub waiting: Vec<String>,
}

/// What a unit below is doing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Subunit {
    /// Its name.
    pub unit: String,
    /// Its drill, if it has one and anyone to carry it out.
    pub drill: Option<String>,
    /// Its morale.
    pub morale: Morale,
    /// Whether it has anyone in action.
    pub in_action: bool,
}

/// Words about something that happened.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Dated {
    /// When.
    pub time_s: Tick,
    /// What.
    pub words: String,
}

/// A change of task, in full.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// When.
    pub time_s: Tick,
    /// What was proposed, the weightiest first.
    pub proposals: Vec<Proposed>,
    /// How it was settled.
    pub verdict: Verdict,
    /// What it did, as words that follow "decided to".
    pub outcome: String,
    /// Its people and means at that time.
    pub profile: Vec<Quality>,
}

/// One quality of a unit's people.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Quality {
    /// As `weapon skill`.
    pub name: &'static str,
    /// From `very low` to `very high`.
    pub term: &'static str,
    /// From 0 to 1.
    pub level: f32,
}

/// A change of task, in short.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// When.
    pub time_s: Tick,
    /// Words that follow "decided to".
    pub outcome: String,
    /// Words that follow "because", if it had a reason.
    pub reason: Option<String>,
}

/// How far back an [`Explanation`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindsight {
    /// A few changes of task, and the news of the last minutes.
    Recent,
    /// To the start of the battle.
    All,
}

/// Explains `subject` at `time`, or at the recording's end if that is sooner. With the `terrain` that the
/// battle was fought on, places are told by the nearest name and not by the grid.
pub fn explain(
    recording: &Recording,
    terrain: Option<&Terrain>,
    subject: Subject,
    time: Tick,
    hindsight: Hindsight,
) -> Explanation {
    facts::gather(recording, terrain, subject, time.min(recording.end()), hindsight)
}
