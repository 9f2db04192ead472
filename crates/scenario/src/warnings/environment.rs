//! Likely slips in switches, weather, obstacles and civilians.

use std::collections::BTreeSet;

use defilade_base::{Tick, UnitId};
use defilade_model::{CommanderKind, Echelon, Scenario};

use super::plans::{full_name, too_late};
use crate::deploy::class_on_ground;
use crate::file::ScenarioFile;
use crate::{Setup, Switch};

/// The warnings about a scenario's environment.
pub(super) fn of(setup: &Setup, file: &ScenarioFile) -> Vec<String> {
    let scenario = &setup.scenario;
    let environment = &scenario.environment;
    let mut warnings = idle_keys(scenario, file);
    let late = |what: &str, time: Tick| Some(format!("{what} {}", too_late(scenario, time)?));
    warnings.extend(environment.weather.iter().filter_map(|&(time, _)| late("a change of weather", time)));
    warnings.extend(environment.hazards.iter().filter_map(|(hazard, _)| late("a hazard", hazard.from)));
    warnings.extend(in_obstacles(setup));
    warnings.extend(armed_civilians(setup));
    warnings
}

/// The keys that the file has, though the model that reads them is off.
fn idle_keys(scenario: &Scenario, file: &ScenarioFile) -> Vec<String> {
    let models = scenario.environment.models;
    let mut stocks =
        file.sides.iter().map(|side| side.stocks).chain(file.units.iter().map(|unit| unit.stocks));
    let keys = [
        ("start", file.start.is_some(), Switch::Environment),
        ("weather", file.weather.is_some(), Switch::Environment),
        ("snow_cm", file.snow_cm.is_some(), Switch::Environment),
        ("mud", file.mud.is_some(), Switch::Environment),
        ("fuel", stocks.any(|stocks| stocks.fuel.is_some()), Switch::Sustainment),
        ("hazards", !file.hazards.is_empty(), Switch::Others),
        ("harm_points", file.harm_points.is_some(), Switch::Others),
    ];
    let idle = keys.into_iter().filter(|&(_, is_written, switch)| is_written && !switch.is_on(models));
    let mut warnings: Vec<String> = idle
        .map(|(key, _, switch)| format!("`{key}` does nothing, since `{}` is off", switch.name()))
        .collect();
    let has_civilians = scenario.sides.iter().any(|side| side.commander == CommanderKind::Civilian);
    if file.harm_points.is_some() && models.others && !has_civilians {
        warnings.push("`harm_points` does nothing, since no side is civilian".to_owned());
    }
    warnings
}

fn in_obstacles(Setup { scenario, catalog, .. }: &Setup) -> Vec<String> {
    let mut caught = BTreeSet::new();
    for entity in scenario.entities.iter().filter(|entity| entity.carrier.is_none()) {
        let mut shapes = scenario.environment.obstacles.iter().map(|obstacle| obstacle.shape);
        if let Some(shape) = shapes.find(|shape| shape.covers(entity.at, 0.0))
            && class_on_ground(&catalog.equipment[&entity.equipment]).is_some()
        {
            caught.insert((platoon_of(scenario, entity.unit), shape.kind));
        }
    }
    let slips = caught.into_iter().map(|(unit, kind)| (full_name(scenario, unit), kind.name()));
    slips.map(|(unit, kind)| format!("{unit} starts inside an obstacle ({kind})")).collect()
}

/// The unit that `unit` moves and fights as a part of.
fn platoon_of(scenario: &Scenario, unit: UnitId) -> UnitId {
    let is_small = |above: &UnitId| scenario.units[above.index()].echelon <= Echelon::Platoon;
    scenario.units[unit.index()].parent.filter(is_small).map_or(unit, |above| platoon_of(scenario, above))
}

fn armed_civilians(Setup { scenario, catalog, .. }: &Setup) -> Vec<String> {
    let armed = scenario.entities.iter().filter(|one| !catalog.equipment[&one.equipment].weapons.is_empty());
    let sides: BTreeSet<_> = armed.map(|entity| scenario.units[entity.unit.index()].side).collect();
    let sides = sides.into_iter().map(|side| &scenario.sides[side.index()]);
    let civilian = sides.filter(|side| side.commander == CommanderKind::Civilian);
    civilian
        .map(|side| format!("side `{}` is armed, but civilian, and so fights nobody", side.name))
        .collect()
}
