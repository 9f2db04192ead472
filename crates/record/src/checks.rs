//! Whether a recording names only what is in its battle. Readers index by these ids without looking.

use defilade_base::{EntityId, SideId, UnitId};
use defilade_model::{
    AggregateEvent, ArmsEvent, Control, EntitySpec, EventKind, Measure, Objective, Outcome, Plan, Scenario,
    StaffNote,
};

/// Whether the forces, control measures, plans and environment refer only to what the scenario has.
pub(crate) fn is_sound(scenario: &Scenario) -> bool {
    let (conduct, sides) = (&scenario.conduct, scenario.sides.len());
    let has_sound_units = scenario.units.iter().enumerate().all(|(index, unit)| {
        unit.side.index() < sides && unit.parent.is_none_or(|parent| parent.index() < index)
    });
    has_sound_units
        && scenario.entities.iter().all(|spec| has_carrier(spec, scenario.entities.len()))
        && is_sound_environment(scenario)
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
        EventKind::Spawned { entity, ref spec } => has(entity) && has_carrier(spec, entities),
        EventKind::Surrendered { entity }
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
            objective < scenario.objectives.len() && has_side(scenario, side)
        }
        EventKind::Staff { side, seat, ref note } => {
            let is_sound = match note {
                StaffNote::Planned(scheme) => {
                    scheme.assignments.iter().all(|one| has_unit(scenario, one.unit))
                }
                StaffNote::Mission { unit, .. } => has_unit(scenario, *unit),
                _ => true,
            };
            is_sound && has_side(scenario, side) && seat.is_none_or(|unit| has_unit(scenario, unit))
        }
        EventKind::Aggregate(ref event) => match *event {
            AggregateEvent::Closed { unit, ref parts, .. } => {
                parts.iter().chain([&unit]).all(|&one| has_unit(scenario, one))
            }
            AggregateEvent::Opened { unit }
            | AggregateEvent::Moved { unit, .. }
            | AggregateEvent::Tasked { unit, .. } => has_unit(scenario, unit),
            AggregateEvent::Fired { shooter, target, .. } => has(shooter) && has(target),
            _ => true,
        },
        EventKind::Controlled(ref control) => is_sound_control(scenario, control),
        EventKind::Arms(ref event) => is_sound_arms_event(scenario, entities, event),
        _ => true,
    }
}

/// Whether an outcome has a result for each side, and names only the scenario's sides and objectives.
pub(crate) fn is_sound_outcome(scenario: &Scenario, outcome: &Outcome) -> bool {
    let mut scored = outcome.sides.iter().flat_map(|result| &result.objectives);
    outcome.sides.len() == scenario.sides.len()
        && outcome.winner.is_none_or(|side| has_side(scenario, side))
        && scored.all(|&objective| objective < scenario.objectives.len())
}

fn is_sound_arms_event(scenario: &Scenario, entities: usize, event: &ArmsEvent) -> bool {
    let has = |entity: EntityId| entity.index() < entities;
    match *event {
        ArmsEvent::Requested { request } => has_unit(scenario, request.unit),
        ArmsEvent::Corrected { unit, correction } => {
            has_unit(scenario, unit) && has_unit(scenario, correction.splash.battery)
        }
        ArmsEvent::ObstacleFound { unit, .. }
        | ArmsEvent::MessagesLost { unit, .. }
        | ArmsEvent::Link { unit, .. }
        | ArmsEvent::HazardFound { unit, .. }
        | ArmsEvent::Cleared { unit, .. }
        | ArmsEvent::Masked { unit, .. } => has_unit(scenario, unit),
        ArmsEvent::IndirectFire { shooter: entity, .. }
        | ArmsEvent::Impact { shooter: entity, .. }
        | ArmsEvent::MineStrike { entity }
        | ArmsEvent::Altitude { entity, .. }
        | ArmsEvent::Floor { entity, .. }
        | ArmsEvent::Sortie { entity, .. }
        | ArmsEvent::Absent { entity, .. }
        | ArmsEvent::Restored { entity }
        | ArmsEvent::Emitting { entity, .. }
        | ArmsEvent::ObstacleMade { entity, .. }
        | ArmsEvent::Opened { entity, .. }
        | ArmsEvent::OutOfFuel { entity } => has(entity),
        ArmsEvent::AirDefenseFire { shooter: actor, target, .. }
        | ArmsEvent::Countered { shooter: actor, target, .. }
        | ArmsEvent::Impaired { shooter: actor, target, .. }
        | ArmsEvent::Repaired { mechanic: actor, entity: target }
        | ArmsEvent::Towed { tractor: actor, entity: target, .. }
        | ArmsEvent::Decontaminated { cleaner: actor, entity: target }
        | ArmsEvent::Unmasked { observer: actor, target } => has(actor) && has(target),
        ArmsEvent::Resupplied { supplier: helper, entity, .. }
        | ArmsEvent::Casualty { by: helper, entity, .. } => has(entity) && helper.is_none_or(has),
        ArmsEvent::Harmed { target, by, .. } => has(target) && by.is_none_or(|side| has_side(scenario, side)),
        _ => true,
    }
}

fn is_sound_control(scenario: &Scenario, control: &Control) -> bool {
    match *control {
        Control::Plan(Plan { unit, .. })
        | Control::Hand { unit, .. }
        | Control::Move { unit, .. }
        | Control::Mend(unit)
        | Control::Remove(unit)
        | Control::Outage { unit, .. } => has_unit(scenario, unit),
        Control::Instruct { side, seat, .. } => {
            has_side(scenario, side) && seat.is_none_or(|unit| has_unit(scenario, unit))
        }
        Control::HandAllBut { unit, ref kept } => {
            kept.iter().chain([&unit]).all(|&one| has_unit(scenario, one))
        }
        Control::Erase(measure) => measure.index() < scenario.conduct.measures.len(),
        Control::Inject(index) => index < scenario.conduct.injects.len(),
        Control::Objective(Objective { ref sides, .. }) | Control::Message { ref sides, .. } => {
            sides.iter().all(|&side| has_side(scenario, side))
        }
        _ => true,
    }
}

fn is_sound_environment(scenario: &Scenario) -> bool {
    let environment = &scenario.environment;
    let of_obstacles = environment.obstacles.iter().flat_map(|one| one.known_to.iter().chain(&one.side));
    let of_hazards = environment.hazards.iter().flat_map(|(_, known_to)| known_to);
    environment.stocks.len() <= scenario.units.len()
        && of_obstacles.chain(of_hazards).all(|&side| has_side(scenario, side))
}

fn has_carrier(spec: &EntitySpec, entities: usize) -> bool {
    spec.carrier.is_none_or(|carrier| carrier.index() < entities)
}

fn has_side(scenario: &Scenario, side: SideId) -> bool {
    side.index() < scenario.sides.len()
}

fn has_unit(scenario: &Scenario, unit: UnitId) -> bool {
    unit.index() < scenario.units.len()
}

fn is_sound_measure(scenario: &Scenario, measure: &Measure) -> bool {
    !measure.points.is_empty()
        && measure.side.index() < scenario.sides.len()
        && measure.units.iter().all(|&unit| has_unit(scenario, unit))
}
