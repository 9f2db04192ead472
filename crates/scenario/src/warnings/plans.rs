//! Likely slips in plans and immediate orders.

use defilade_base::{Tick, UnitId, math};
use defilade_model::drill::{Action, Chore, Drill, Drills, Need, Place};
use defilade_model::{Kinds, Measure, MeasureKind, Mission, Phase, Plan, Scenario, Task, Trigger};
use defilade_terrain::Polygon;

use super::means;
use crate::Setup;

/// The warnings about a scenario's plans and orders.
pub(super) fn of(setup: &Setup) -> Vec<String> {
    let Setup { scenario, catalog, .. } = setup;
    let drills = Drills::new(&catalog.drills).unwrap_or_default();
    let kinds = Kinds::new(catalog).ok();
    let slips_of = |unit, mission: &Mission| {
        let mut slips = in_mission(scenario, &drills, unit, mission);
        slips.extend(kinds.as_ref().and_then(|kinds| means::lacking(setup, kinds, &drills, unit, mission)));
        slips
    };
    let mut warnings = Vec::new();
    for plan in &scenario.conduct.plans {
        let unit = full_name(scenario, plan.unit);
        for (index, phase) in plan.phases.iter().enumerate() {
            let mut slips = slips_of(plan.unit, &phase.mission);
            slips.extend(times(phase).min().and_then(|time| too_late(scenario, time)));
            slips.extend(overtaken_at_once(plan, index));
            warnings.extend(slips.iter().map(|slip| format!("`{}` of {unit} {slip}", phase.name)));
        }
    }
    for (time, order) in &scenario.conduct.orders {
        let has_plan = || {
            let is_related = |plan: &Plan| {
                scenario.is_within(order.unit, plan.unit) || scenario.is_within(plan.unit, order.unit)
            };
            scenario.conduct.plans.iter().any(is_related)
        };
        let mut slips = match order.task {
            Task::Drill(mission) => slips_of(order.unit, &mission),
            Task::Resume if !has_plan() => vec!["has no plan to resume".to_owned()],
            _ => Vec::new(),
        };
        slips.extend(too_late(scenario, *time));
        let unit = full_name(scenario, order.unit);
        warnings.extend(slips.iter().map(|slip| format!("the order to {unit} at {time} {slip}")));
    }
    warnings
}

pub(super) fn full_name(scenario: &Scenario, unit: UnitId) -> String {
    let unit = &scenario.units[unit.index()];
    format!("{} `{}`", scenario.sides[unit.side.index()].name, unit.name)
}

fn times(phase: &Phase) -> impl Iterator<Item = Tick> {
    phase.when.iter().filter_map(|(trigger, _)| match trigger {
        Trigger::Time(time) => Some(*time),
        _ => None,
    })
}

pub(super) fn too_late(scenario: &Scenario, time: Tick) -> Option<String> {
    let limit = scenario.time_limit;
    (time >= limit).then(|| format!("is set for {time}, but the battle ends at {limit}"))
}

/// A phase that only the clock starts has no time to run if the next one's time is no later.
fn overtaken_at_once(plan: &Plan, index: usize) -> Option<String> {
    let (phase, next) = (&plan.phases[index], plan.phases.get(index + 1)?);
    let start = times(phase).min().filter(|_| times(phase).count() == phase.when.len())?;
    let end = times(next).min().filter(|&end| end <= start)?;
    Some(format!("has no time to run: it starts at {start}, and `{}` at {end}", next.name))
}

fn in_mission(scenario: &Scenario, drills: &Drills, unit: UnitId, mission: &Mission) -> Vec<String> {
    let Some(drill) = drills.get(mission.drill) else { return Vec::new() };
    if mission.to.is_some() && !goes_to_goal(drills, drill) {
        return vec![format!("has a `to`, but `{}` never goes there", drill.name)];
    }
    let start = scenario.units[unit.index()].at;
    let fired_at = mission.toward.filter(|_| drill.needs.contains(&Need::Toward));
    let slip = |measure: &Measure| {
        let holds = |at| Polygon::new(measure.points.clone()).contains(at);
        let is_beyond = |goal| {
            let crossed = |pair: &&[_]| math::crossing_share(start, goal, pair[0], pair[1]).is_some();
            measure.points.windows(2).filter(crossed).count() % 2 == 1
        };
        let slip = match measure.kind {
            MeasureKind::OutOfBounds if mission.to.is_some_and(holds) => "goal inside the out-of-bounds area",
            MeasureKind::Boundary if mission.to.is_some_and(is_beyond) => "goal across the boundary",
            MeasureKind::Boundary if fired_at.is_some_and(is_beyond) => "target across the boundary",
            MeasureKind::NoFire if fired_at.is_some_and(holds) => "target inside the no-fire area",
            _ => return None,
        };
        Some(format!("has its {slip} `{}`", measure.name))
    };
    scenario
        .conduct
        .measures
        .iter()
        .filter(|measure| binds(scenario, measure, unit))
        .filter_map(slip)
        .collect()
}

fn goes_to_goal(drills: &Drills, drill: &Drill) -> bool {
    drill.steps.iter().any(|step| match step.action {
        Action::Do(id) => drills.get(id).is_some_and(|called| goes_to_goal(drills, called)),
        Action::Go(_, place) => {
            matches!(place, Place::Goal | Place::FiringPoint | Place::Onward(_) | Place::Site)
        }
        Action::Chore(chore) => {
            matches!(chore, Chore::Circle | Chore::Make(_) | Chore::Open | Chore::Demolish)
        }
        Action::Urban(step) => step != defilade_model::drill::Urban::Leave,
        action => action == Action::Scout,
    })
}

fn binds(scenario: &Scenario, measure: &Measure, unit: UnitId) -> bool {
    let is_named = measure.units.iter().any(|&bound| scenario.is_within(unit, bound));
    measure.side == scenario.units[unit.index()].side && (measure.units.is_empty() || is_named)
}
