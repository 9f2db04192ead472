//! The long-term engine: what the fight is worth, and the chances that it offers beyond the task.

use defilade_model::Morale;
use defilade_model::drill::{Drill, DrillKind, Test};

use super::{Case, Choice};

/// Near where the enemy was last seen, it would go at this share of its speed.
const CAREFUL_PACE: f32 = 0.3;
const CAREFUL_M: f32 = 1200.0;
const CAREFUL_MERIT: f32 = 0.58;

/// A drill of judgment, or going carefully where the enemy may still be.
pub(super) fn propose(case: Case) -> Option<(Choice, f32)> {
    let (situation, beliefs) = (case.facts.situation, case.facts.beliefs);
    if matches!(case.reacting(), Some(DrillKind::Reflex | DrillKind::Judgment)) {
        return None;
    }
    let is_open = |drill: &Drill| beliefs.spirit.morale == Morale::Steady || !drill.is_offensive();
    let judgment =
        case.best(DrillKind::Judgment, is_open).map(|drill| (Choice::Start(drill.id), drill.merit));
    let is_near = beliefs.enemy.place(situation).is_some_and(|at| at.distance(beliefs.own.at) <= CAREFUL_M);
    let is_uneasy = is_near && !case.facts.is_true(Test::Contact) && case.facts.is_true(Test::FreeToReact);
    judgment.or(is_uneasy.then_some((Choice::Proceed(CAREFUL_PACE), CAREFUL_MERIT)))
}
