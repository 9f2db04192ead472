//! The mission-level engine: doing what the unit has been told, in the way that it has been taught.

use defilade_model::Morale;
use defilade_model::drill::DrillKind;

use super::{Case, Choice};

/// A new order counts for this much more than going on.
const AUTHORITY: f32 = 0.15;
/// So does running on, for a unit that has broken, against giving up.
const HOPE: f32 = 0.15;
/// The standing procedure for contact is proposed if its merit is above this.
const LEAST_MERIT: f32 = 0.65;

/// A new order or phase, the standing procedure for contact, or going on. Each rests on the unit's resolve, so
/// that no procedure keeps a unit from breaking.
pub(super) fn propose(case: Case) -> (Choice, f32) {
    let (resolve, beliefs) = (case.resolve(), case.facts.beliefs);
    if case.has_order {
        return (Choice::TakeUp, resolve + AUTHORITY);
    }
    match case.procedure(DrillKind::Contact).filter(|drill| drill.merit > LEAST_MERIT) {
        Some(drill) => (Choice::Start(drill.id), resolve + (drill.merit - LEAST_MERIT) / 4.0),
        None if beliefs.spirit.morale == Morale::Broken => (Choice::Proceed(1.0), resolve + HOPE),
        None => (Choice::Proceed(1.0), resolve),
    }
}
