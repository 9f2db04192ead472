//! The reflexive engine: staying alive through the next seconds.

use defilade_model::drill::{Drill, DrillKind};

use super::{Case, Choice};

/// The merit of keeping low, when everyone has gone to ground.
const KEEPING_LOW: f32 = 1.0;
/// With fewer down than this share, it is not proposed.
const LEAST_DOWN: f32 = 0.2;

/// Flight or surrender by its fear, the standing procedure for fire, or staying down.
pub(super) fn propose(case: Case) -> Option<(Choice, f32)> {
    let (situation, beliefs) = (case.facts.situation, case.facts.beliefs);
    if situation.percept.bodies.is_empty() {
        return None;
    }
    let fear = beliefs.spirit.fear(situation, &beliefs.own, &beliefs.enemy, case.facts.look);
    // A flight that has come to a stand can start again.
    let is_open = |drill: &Drill| {
        let began = |frame: &crate::tasks::Frame| situation.now().since(frame.began.time) >= drill.pause_s;
        let same = case.tasks.reaction().filter(|frame| frame.drill == drill.id);
        same.is_none_or(|frame| began(frame) && frame.is_at_rest(situation))
    };
    let reflex =
        case.best(DrillKind::Reflex, is_open).map(|drill| (Choice::Start(drill.id), drill.merit * fear));
    let procedure = case.procedure(DrillKind::Fire).map(|drill| (Choice::Start(drill.id), drill.merit));
    let is_pinned = beliefs.own.down >= LEAST_DOWN && case.tasks.is_traveling() && case.reacting().is_none();
    let keep_low = is_pinned.then_some((Choice::Proceed(0.0), KEEPING_LOW * beliefs.own.down));
    // Fear that outweighs its resolve leaves no room for a drill.
    let panic = reflex.filter(|&(_, merit)| merit > case.resolve());
    panic.or([reflex, procedure, keep_low].into_iter().flatten().max_by(|a, b| a.1.total_cmp(&b.1)))
}
