//! What a scenario allows but its writer can hardly have meant.

mod environment;
mod means;
mod places;
mod plans;
mod resolutions;

use defilade_base::SideId;
use defilade_model::{Goal, Objective, Scenario};

use crate::Setup;
use crate::file::ScenarioFile;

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
    warnings.extend(places::of(file, setup.terrain.grid().size_m() / 1000.0));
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
