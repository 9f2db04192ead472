//! The plain, slow way to each answer, shared with the benchmarks.

use defilade_base::{Vec2, math};
use defilade_terrain::sight::{Sight, Spot, ViewshedOptions};
use defilade_terrain::{Surface, Terrain};

const DROP_PER_M: f32 = 0.85714 / (2.0 * 6_371_000.0);

/// A march over every cell, in the map's own meters, with no pyramid and no vectors.
pub fn plain_sight(terrain: &Terrain, eye: Spot, target: Spot) -> Sight {
    let (cell_m, span) = (terrain.grid().cell_m, target.at - eye.at);
    let [eye_m, top_m] = [eye, target].map(|spot| terrain.height_at(spot.at) + spot.height_m);
    let line_m = |t: f32| eye_m + t * (top_m - eye_m) - DROP_PER_M * span.length_squared() * t * (1.0 - t);
    let axis = usize::from(span.y.abs() > span.x.abs());
    let t_at = |cells: f32| ((cells * cell_m - eye.at[axis]) / span[axis]).clamp(0.0, 1.0);
    let [one, other] = [eye, target].map(|spot| (spot.at[axis] / cell_m) as u32);

    let (mut showing_m, mut depth) = (target.height_m, 0.0);
    for step in (one.min(other)..=one.max(other)).map(|step| step as f32) {
        let t = t_at(step + 0.5);
        let at = eye.at + span * t;
        let above_m = line_m(t) - terrain.height_at(at);
        showing_m = showing_m.min(above_m / t);
        if showing_m <= 0.0 {
            return Sight::HIDDEN;
        }
        let cell = terrain.grid().index(terrain.grid().cell_at(at));
        if above_m < f32::from(terrain.canopy()[cell]) {
            depth +=
                loss_per_m(terrain.surfaces()[cell]) * span.length() * (t_at(step + 1.0) - t_at(step)).abs();
        }
    }
    for building in terrain.buildings_along(eye.at, target.at).map(|id| terrain.building(id)) {
        let outline = &building.footprint;
        let ground_m: f32 = outline.edges().map(|(corner, _)| terrain.height_at(corner)).sum();
        let roof_m = ground_m / outline.edges().count() as f32 + building.height_m;
        let walls = outline.edges().filter_map(|(a, b)| math::crossing_share(eye.at, target.at, a, b));
        let ends = [0.0, 1.0].into_iter().filter(|&t| outline.contains(eye.at + span * t));
        showing_m = walls.chain(ends).map(|t| (line_m(t) - roof_m) / t).fold(showing_m, f32::min);
    }
    let light = Some(math::exp(-depth)).filter(|&light| light >= 0.005).unwrap_or(0.0);
    if showing_m > 0.0 { Sight { exposed: showing_m / target.height_m, light } } else { Sight::HIDDEN }
}

fn loss_per_m(surface: Surface) -> f32 {
    match surface {
        Surface::Forest => 0.04,
        Surface::Orchard => 0.015,
        Surface::Marsh => 0.02,
        _ => 0.03,
    }
}

/// A ray to every cell.
pub fn plain_viewshed(terrain: &Terrain, observer: Vec2, options: &ViewshedOptions) -> Vec<u32> {
    let (grid, eye) = (terrain.grid(), Spot::new(observer, options.eye_m));
    let mut counts = vec![0; grid.cell_count()];
    for cell in grid.cells_in_box(observer - options.radius_m, observer + options.radius_m) {
        let target = Spot::new(grid.center(cell), options.target_m);
        if target.at.distance(observer) <= options.radius_m {
            counts[grid.index(cell)] =
                u32::from(terrain.ground().visibility(eye, target) >= options.least_light);
        }
    }
    counts
}
