//! Whether a recording names only what is in its battle. Readers index by these ids without looking.

use defilade_base::{EntityId, UnitId};
use defilade_model::{EventKind, Measure, Scenario};

/// Whether the units, control measures and plans refer only to what the scenario has.
pub(crate) fn is_sound(scenario: &Scenario) -> bool {
    let (conduct, sides) = (&scenario.conduct, scenario.sides.len());
    let has_sound_units = scenario.units.iter().enumerate().all(|(index, unit)| {
        unit.side.index() < sides && unit.parent.is_none_or(|parent| parent.index() < index)
    });
    has_sound_units
        && conduct.measures.iter().all(|measure| is_sound_measure(scenario, measure))
        && conduct.plans.iter().all(|plan| has_unit(scenario, plan.unit))
}

/// Whether an event names only what is in a battle that has had so many `entities`.
pub(crate) fn is_sound_event(scenario: &Scenario, entities: usize, kind: &EventKind) -> bool {
    let has = |entity: EntityId| entity.index() < entities;
    match *kind {
        EventKind::Acquired { observer: actor, target, .. }
        | EventKind::Misidentified { observer: actor, target }
        | EventKind::DirectFire { shooter: actor, target, .. }
        | EventKind::Hit { shooter: actor, target, .. }
        | EventKind::Damaged { shooter: actor, target, .. } => has(actor) && has(target),
        EventKind::Mounted { soldier, carrier } | EventKind::Dismounted { soldier, carrier } => {
            has(soldier) && has(carrier)
        }
        EventKind::Spawned { entity, .. }
        | EventKind::Surrendered { entity }
        | EventKind::Suppressed { entity, .. }
        | EventKind::AreaFire { shooter: entity, .. }
        | EventKind::Smoke { entity, .. }
        | EventKind::Prepared { entity, .. } => has(entity),
        EventKind::Ordered { ref order } => has_unit(scenario, order.unit),
        EventKind::BridgeFoundDown { unit, .. }
        | EventKind::Blocked { unit }
        | EventKind::Stepped { unit, .. }
        | EventKind::MoraleChanged { unit, .. } => has_unit(scenario, unit),
        EventKind::TookCommand { unit, leader } => has_unit(scenario, unit) && leader.is_none_or(has),
        EventKind::Decided { ref decision } => has_unit(scenario, decision.unit),
        EventKind::Refused { ref refusal } => has_unit(scenario, refusal.unit),
        EventKind::Objective { objective, side, .. } => {
            objective < scenario.objectives.len() && side.index() < scenario.sides.len()
        }
        _ => true,
    }
}

fn has_unit(scenario: &Scenario, unit: UnitId) -> bool {
    unit.index() < scenario.units.len()
}

fn is_sound_measure(scenario: &Scenario, measure: &Measure) -> bool {
    !measure.points.is_empty()
        && measure.side.index() < scenario.sides.len()
        && measure.units.iter().all(|&unit| has_unit(scenario, unit))
}
