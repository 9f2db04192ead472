//! Keys about aggregates that change nothing.

use std::collections::BTreeSet;

use defilade_base::UnitId;
use defilade_model::{Resolution, Scenario};

use crate::file::{ScenarioFile, UnitEntry};

pub(super) fn of(scenario: &Scenario, file: &ScenarioFile) -> Vec<String> {
    // Reinforcements count as if they had all arrived.
    let mut whole = scenario.clone();
    scenario.conduct.injects.iter().flat_map(|inject| &inject.acts).for_each(|act| whole.admit(act));
    let scenario = &whole;
    let aggregated: BTreeSet<UnitId> = scenario.aggregates().into_iter().flat_map(|one| one.parts).collect();
    let in_vain = |entry: &UnitEntry| {
        entry.resolution.filter(|&level| level != Resolution::Entity)?;
        let (side, name) = (&entry.side, entry.name.as_ref().or(entry.template.as_ref())?);
        let mut units = scenario.units.iter();
        let index =
            units.position(|unit| unit.name == *name && scenario.sides[unit.side.index()].name == *side)?;
        (!aggregated.contains(&UnitId::at(index))).then(|| {
            format!(
                "the `resolution` of {side} `{name}` changes nothing: a platoon by itself, and civilians, stay at \
                 entity level"
            )
        })
    };
    let later = file.injects.iter().flat_map(|inject| &inject.units);
    let mut warnings: Vec<String> = file.units.iter().chain(later).filter_map(in_vain).collect();
    let mut general = file.sides.iter().filter_map(|side| side.resolution).chain(file.resolution);
    if general.any(|level| level != Resolution::Entity) && aggregated.is_empty() {
        warnings.push("`resolution` changes nothing, since it covers no company or larger unit".to_owned());
    }
    if !file.detail.is_empty() && aggregated.is_empty() {
        warnings.push(
            "the areas of `detail` change nothing, since no unit is an aggregate; set `resolution`"
                .to_owned(),
        );
    }
    warnings
}
