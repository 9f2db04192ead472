//! Places that were hardly meant as meters from the map's corner.

use defilade_base::Vec2;

use crate::file::{Position, ScenarioFile};

pub(super) fn of(file: &ScenarioFile, size_km: Vec2) -> Vec<String> {
    let units = file.units.iter().chain(file.injects.iter().flat_map(|inject| &inject.units));
    let objectives = file.objectives.iter().chain(file.injects.iter().flat_map(|inject| &inject.objectives));
    let phases = file.plans.iter().flat_map(|plan| &plan.phases).map(|phase| &phase.task);
    let tasks = phases.chain(file.orders.iter().map(|order| &order.task));
    let spots = units
        .map(|unit| &unit.at)
        .chain(objectives.flat_map(|objective| [&objective.at, &objective.from, &objective.to]))
        .chain(tasks.map(|task| &task.to))
        .chain(file.measures.iter().map(|measure| &measure.at))
        .chain(file.obstacles.iter().map(|obstacle| &obstacle.at))
        .flatten()
        .chain(file.hazards.iter().map(|hazard| &hazard.at))
        .chain(file.detail.iter().map(|area| &area.at));
    // A line or an area may well reach to the map's corner.
    let outlines =
        file.measures.iter().map(|one| &one.points).chain(file.obstacles.iter().map(|one| &one.points));
    let corners = outlines.flatten().flatten().filter(|corner| !is_origin(corner));
    spots.chain(corners).filter_map(|place| slip(place, size_km)).collect()
}

fn is_origin(place: &Position) -> bool {
    matches!(place, Position::Meters([0.0, 0.0]))
}

fn slip(place: &Position, size_km: Vec2) -> Option<String> {
    let &Position::Meters([east, north]) = place else { return None };
    if is_origin(place) {
        return Some("[0, 0] is the map's southwest corner, not its middle".to_owned());
    }
    (east <= size_km.x.into() && north <= size_km.y.into()).then(|| {
        let (east_m, north_m) = (east * 1000.0, north * 1000.0);
        format!(
            "[{east}, {north}] is meters from the map's corner; for kilometers write [{east_m}, {north_m}]"
        )
    })
}
