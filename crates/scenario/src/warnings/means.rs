//! Tasks that a unit has no means to carry out.

use std::collections::BTreeSet;

use defilade_base::UnitId;
use defilade_model::catalog::Tool;
use defilade_model::drill::{Action, Chore, Drill, Drills, Place};
use defilade_model::{Kind, Kinds, Mission, Service};
use defilade_terrain::ObstacleKind;

use crate::{Setup, Switch};

/// What keeps `unit` from a mission, as the end of a sentence about that mission.
pub(super) fn lacking(
    setup: &Setup,
    kinds: &Kinds,
    drills: &Drills,
    unit: UnitId,
    mission: &Mission,
) -> Option<String> {
    let (scenario, drill) = (&setup.scenario, drills.get(mission.drill)?);
    let name = &drill.name;
    let own = scenario.entities.iter().filter(|entity| scenario.is_within(entity.unit, unit));
    let own: BTreeSet<_> = own.filter_map(|entity| kinds.id(&entity.equipment)).collect();
    if own.is_empty() {
        return Some("is for a unit that is left out, since `others` is off".to_owned());
    }
    let has = |test: &dyn Fn(&Kind) -> bool| own.iter().any(|&kind| test(&kinds[kind]));

    let pools = setup.catalog.support.pools.iter().filter(|(_, pool)| pool.drill == *name);
    let services: Vec<Service> = pools.map(|(&service, _)| service).collect();
    let all = actions(drills, drill, false);
    let unmet = actions(drills, drill, true).into_iter().find_map(|action| match action {
        Action::Chore(chore) if !has(&|kind| can_do(kind, chore, &services)) => Some(chore),
        _ => None,
    });
    if let Some(chore) = unmet {
        return Some(format!("is `{name}`, but the unit has {}", lack(chore)));
    }
    let is_off = |switch: &Switch| !switch.is_on(scenario.environment.models);
    let off: Option<Vec<_>> = services.iter().map(|&service| model_of(service).filter(is_off)).collect();
    if let Some(switch) = off.unwrap_or_default().first() {
        return Some(format!("is `{name}`, which does nothing, since `{}` is off", switch.name()));
    }
    let serves = |action: &Action| matches!(action, Action::Chore(_) | Action::Go(_, Place::Client));
    (mission.client.is_some() && !all.iter().any(serves))
        .then(|| format!("has a `for`, but `{name}` works for nobody"))
}

/// What a drill and those that it calls on do; if `always`, only in the steps that have no condition.
fn actions(drills: &Drills, drill: &Drill, always: bool) -> Vec<Action> {
    let (mut actions, mut seen, mut open) = (Vec::new(), BTreeSet::from([drill.id]), vec![drill]);
    while let Some(drill) = open.pop() {
        for step in drill.steps.iter().filter(|step| !always || step.only_if.is_none()) {
            match step.action {
                Action::Do(id) | Action::Order(id) if seen.insert(id) => open.extend(drills.get(id)),
                action => actions.push(action),
            }
        }
    }
    actions
}

/// Whether equipment is fit for a step. A step that several arms share is judged by the `services` that its drill
/// is the pools' answer to, if there are any.
fn can_do(kind: &Kind, chore: Chore, services: &[Service]) -> bool {
    let equipment = &kind.equipment;
    let gives = |choices: &[Service]| {
        let is_chosen =
            |one: &&Service| services.contains(one) || !choices.iter().any(|any| services.contains(any));
        choices.iter().filter(is_chosen).any(|&service| kind.services.has(service))
    };
    match chore {
        Chore::Volleys(_, payload) => kind.services.has(Service::with(payload)),
        Chore::Strike => gives(&[Service::Strike, Service::Intercept]),
        Chore::Circle => equipment.flies(),
        Chore::Embark => equipment.seats > 0,
        Chore::Emit(_) => kind.can_emit(),
        Chore::Exhaust(_) => equipment.exhaust_smoke,
        Chore::Make(ObstacleKind::Minefield) => equipment.has(Tool::Mines),
        Chore::Make(ObstacleKind::Wire) => equipment.has(Tool::Wire),
        Chore::Make(ObstacleKind::Crater) | Chore::Demolish => equipment.has(Tool::Demolition),
        Chore::Make(_) | Chore::Fortify => equipment.has(Tool::Digging),
        Chore::Open => gives(&[Service::Breach, Service::Bridge]),
        Chore::Serve => {
            gives(&[Service::Supply, Service::Repair, Service::Evacuation, Service::Decontamination])
        }
        _ => true,
    }
}

fn lack(chore: Chore) -> String {
    let words = match chore {
        Chore::Volleys(_, payload) => return format!("no {} rounds for indirect fire", payload.name()),
        Chore::Strike => "no aircraft that are armed for it",
        Chore::Circle => "no aircraft",
        Chore::Embark => "no seats",
        Chore::Emit(_) => "no radar or jammer",
        Chore::Exhaust(_) => "no vehicle that makes exhaust smoke",
        _ => "no equipment for that work",
    };
    words.to_owned()
}

/// The model without which nobody needs a service.
fn model_of(service: Service) -> Option<Switch> {
    match service {
        Service::Supply | Service::Repair | Service::Evacuation => Some(Switch::Sustainment),
        Service::Illumination => Some(Switch::Environment),
        Service::Decontamination => Some(Switch::Others),
        _ => None,
    }
}
