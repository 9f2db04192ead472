//! What a scenario allows but its writer can hardly have meant.

mod environment;
mod means;
mod plans;
mod resolutions;

use defilade_base::{SideId, Vec2};
use defilade_model::{Goal, Objective, Scenario};

use crate::Setup;
use crate::file::{Position, ScenarioFile};

/// The warnings about a scenario, each a sentence without its full stop.
pub fn of(setup: &Setup, file: &ScenarioFile) -> Vec<String> {
    let scenario = &setup.scenario;
    let has_forces = |side: usize| scenario.units.iter().any(|unit| unit.side == SideId::at(side));
    let empty = scenario
        .sides
        .iter()
        .enumerate()
        .filter(|(index, _)| !has_forces(*index) && !file.sides[*index].is_elsewhere());
    let mut warnings: Vec<String> =
        empty.map(|(_, side)| format!("side `{}` has no forces", side.name)).collect();
    warnings.extend(scenario.objectives.iter().filter_map(|objective| hidden_elsewhere(scenario, objective)));

    let places = file.units.iter().map(|unit| &unit.at).chain(file.objectives.iter().map(|one| &one.at));
    let phases = file.plans.iter().flat_map(|plan| &plan.phases).map(|phase| &phase.task);
    let goals = phases.chain(file.orders.iter().map(|order| &order.task)).map(|task| &task.to);
    let places = places.chain(goals).chain(file.measures.iter().map(|measure| &measure.at)).flatten();
    let corners = file.measures.iter().flat_map(|measure| measure.points.iter().flatten());
    let size_km = setup.terrain.grid().size_m() / 1000.0;
    let lines = file.obstacles.iter().flat_map(|one| one.points.iter().flatten().chain(&one.at));
    let ground = lines.chain(file.hazards.iter().map(|hazard| &hazard.at));
    let ground = ground.chain(file.detail.iter().map(|area| &area.at));
    warnings.extend(places.chain(corners).chain(ground).filter_map(|place| kilometers(place, size_km)));
    warnings.extend(resolutions::of(scenario, file));
    warnings.extend(plans::of(setup));
    warnings.extend(environment::of(setup, file));
    warnings
}

fn hidden_elsewhere(scenario: &Scenario, objective: &Objective) -> Option<String> {
    let Goal::Find { at, radius_m, target: Some(target) } = objective.goal else { return None };
    let parts = scenario.entities.iter().filter(|entity| scenario.is_within(entity.unit, target));
    let (name, target) = (&objective.name, &scenario.units[target.index()].name);
    let Some(outside_m) = parts.map(|entity| entity.at.distance(at) - radius_m).reduce(f32::min) else {
        return Some(format!("`{name}` cannot be scored: `{target}` is left out, since `others` is off"));
    };
    (outside_m > 0.0)
        .then(|| format!("`{target}` starts {outside_m:.0} m outside the area that `{name}` has searched"))
}

fn kilometers(place: &Position, size_km: Vec2) -> Option<String> {
    let &Position::Meters([east, north]) = place else { return None };
    if east == 0.0 && north == 0.0 {
        return Some("[0, 0] is the map's southwest corner, not its middle".to_owned());
    }
    (east <= size_km.x.into() && north <= size_km.y.into()).then(|| {
        let (east_m, north_m) = (east * 1000.0, north * 1000.0);
        format!(
            "[{east}, {north}] is meters from the map's corner; for kilometers write [{east_m}, {north_m}]"
        )
    })
}
