//! A unit's stack of drills. The top one is carried out, and those below wait until it is over.

mod blocked;
mod chores;
mod command;
mod fires;
mod flying;
mod frame;
mod going;
mod holding;
mod layout;
mod overwatch;
mod roaming;
mod run;
mod staff;
mod steps;
mod strike;
mod town;
mod travel;
mod walks;
mod works;

use defilade_analysis::Area;
use defilade_base::{EntityId, Vec2};
use defilade_model::drill::{Action, Chore};
use defilade_model::{DrillId, Intent, Progress, Refusal, Report, Setting, WeaponsControl};
use defilade_terrain::Crossing;
use serde::{Deserialize, Serialize};

pub(crate) use command::{Command, resume_plans_below};
pub(crate) use flying::fault as flying_fault;
pub(crate) use frame::{Facts, Frame, Mark, Origin};
pub(crate) use run::{Cause, Ending, Turn};
use steps::Hands;
pub(crate) use town::{held_houses, wall_to_rake};

use crate::Situation;
use crate::knowledge::{Beliefs, Bounds};

/// How a step stands after a tick.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Outcome {
    Going,
    Done,
    /// It has gone as near as the ground lets it.
    Short,
    /// With the reason.
    Failed(String),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tasks {
    frames: Vec<Frame>,
    hands: Hands,
    /// The last step that went on record.
    told: Option<(DrillId, usize)>,
    /// Whether its last task came to nothing.
    pub(crate) is_blocked: bool,
}

impl Tasks {
    /// Works out what a save leaves out.
    pub(crate) fn restore(&mut self, setting: &Setting, bounds: Bounds) {
        self.hands.travel.iter_mut().for_each(|travel| travel.restore(setting, bounds));
    }

    /// Drops everything, as nobody is left to do it.
    pub(crate) fn clear(&mut self) {
        *self = Self::default();
    }

    /// From the bottom up.
    pub(crate) fn frames(&self) -> &[Frame] {
        &self.frames
    }

    pub(crate) fn top(&self) -> Option<&Frame> {
        self.frames.last()
    }

    /// The topmost drill that was ordered or planned.
    pub(crate) fn task(&self) -> Option<&Frame> {
        self.frames.iter().rfind(|frame| frame.is_task())
    }

    /// The topmost drill that is a reaction.
    pub(crate) fn reaction(&self) -> Option<&Frame> {
        self.frames.iter().rfind(|frame| frame.origin == Origin::Reaction)
    }

    pub(crate) fn progress(&self) -> Progress {
        match self.task() {
            Some(frame) if frame.is_ready => Progress::Ready,
            Some(_) => Progress::Working,
            None => Progress::Done,
        }
    }

    /// Whether vehicles are being steered, which takes every tick.
    pub(crate) fn is_driving(&self) -> bool {
        self.hands.is_flying
            || self.hands.town.is_busy()
            || self.hands.walks.has_vehicles()
            || self.hands.travel.as_ref().is_some_and(|travel| travel.has_vehicles())
    }

    pub(crate) fn is_traveling(&self) -> bool {
        self.hands.travel.is_some() || self.hands.flight.is_some() || self.hands.town.is_leaving()
    }

    /// The crossing that its march waits for.
    pub(crate) fn awaited(&self) -> Option<Crossing> {
        self.hands.travel.as_ref()?.awaited()
    }

    /// Whether its drills have its radars and jammers on.
    pub(crate) fn emits(&self) -> bool {
        self.frames.iter().rev().find_map(|frame| frame.emits).unwrap_or(true)
    }

    /// Whether it has no task, or only one of moving up that the side's pool has given it.
    pub(crate) fn is_free(&self) -> bool {
        self.frames.iter().all(|frame| frame.mission.pooled && frame.drill == DrillId::of("move"))
    }

    /// Whether it would take a request now.
    pub(crate) fn is_on_call(&self, situation: Situation) -> bool {
        let step = self.top().and_then(|frame| frame.present_step(situation));
        self.is_free() || step.is_some_and(|step| step.action == Action::Chore(Chore::StandBy))
    }

    /// Whether the infantry has gone on without its vehicles.
    pub(crate) fn is_afoot(&self) -> bool {
        self.hands.is_afoot
    }

    pub(crate) fn is_following(&self) -> bool {
        self.top().is_some_and(|frame| frame.mission.follow.is_some())
    }

    pub(crate) fn weapons(&self, situation: Situation) -> WeaponsControl {
        let standing = situation.charter.character.procedures.weapons;
        self.top().map_or(standing, |frame| frame.weapons(situation)).unwrap_or(WeaponsControl::Free)
    }

    /// The ground that its step has it fire at.
    pub(crate) fn raked(&self, situation: Situation, beliefs: &Beliefs) -> Option<Area> {
        let frame = self.top()?;
        (frame.present_step(situation)?.action == Action::Suppress).then(|| frame.target(situation, beliefs))
    }

    /// The way that its task has it face, if any.
    pub(crate) fn facing(&self, situation: Situation, beliefs: &Beliefs) -> Option<Vec2> {
        self.top()?.facing(situation, beliefs)
    }
}

/// The answer to a task that cannot be carried out.
pub(crate) fn refusal(situation: Situation, task: &str, reason: String) -> Report {
    Report::Refusal(Box::new(Refusal {
        unit: situation.unit,
        time: situation.now(),
        task: task.to_owned(),
        reason,
    }))
}

fn halt(situation: Situation, intents: &mut Vec<(EntityId, Intent)>) {
    intents
        .extend(situation.percept.bodies.iter().map(|body| (body.id, Intent::Halt { facing: body.heading })));
}
