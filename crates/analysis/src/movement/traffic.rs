//! Where movement across the map would go, whoever moved.

use defilade_base::{Vec2, math};
use rayon::prelude::*;

use crate::analyst::spaced;
use crate::{Analyst, Avenue, Corridor, Layer, Room};

/// Journeys start at this many places around the map's edge, and at as many within it.
const GATES: usize = 14;
/// A journey is at least this share of the map's shorter side long.
const LEAST_JOURNEY: f32 = 0.5;
/// How far to each side a road's traffic counts, and an avenue at the least.
const ROADSIDE_M: f32 = 150.0;
const AVENUE_SIDE_M: f32 = 300.0;
/// What the widest corridors and the busiest roads score, where an avenue scores 1.
const CORRIDOR_SCORE: f32 = 0.5;
const TRAFFIC_SCORE: f32 = 0.75;
/// A corridor this wide scores in full.
const AMPLE_M: f32 = 800.0;

/// The fastest routes between places spread over the whole map.
#[derive(Clone, Debug)]
pub(crate) struct Traffic {
    /// The share of them that passes through each cell.
    pub(crate) shares: Layer<f32>,
}

impl Traffic {
    /// The share of the routes that pass within about `radius_m` of `at`, where they are thickest.
    pub(crate) fn share_near(&self, at: Vec2, radius_m: f32) -> f32 {
        let grid = &self.shares.grid;
        let cells = grid.cells_in_box(at - radius_m, at + radius_m);
        cells.map(|cell| self.shares.values[grid.index(cell)]).fold(0.0, f32::max)
    }
}

impl Analyst<'_> {
    /// Routes some two hundred journeys across the map.
    pub(crate) fn traffic(&self, room: &Room) -> Traffic {
        let (size, mobility) = (self.grid().size_m(), self.mobility.of(room.class));
        let on_rim = |gate: usize| {
            let way = math::heading_of(360.0 * (gate as f32 + 0.5) / GATES as f32);
            size / 2.0 + way / way.abs().max_element() * size * 0.47
        };
        let mut villages: Vec<_> = self.ground.terrain.features().places.iter().collect();
        villages.retain(|place| place.kind <= defilade_terrain::PlaceKind::Village);
        villages.sort_by_key(|place| place.kind);
        let villages = spaced(villages.into_iter().map(|place| place.at), |&at| at, size.min_element() / 5.0);
        let gates: Vec<Vec2> = ((0..GATES).map(on_rim).chain(villages.take(GATES)))
            .filter_map(|at| {
                // A road is the likeliest way to be joined to the rest.
                let radius_m = size.min_element() / 16.0;
                let points = self
                    .roads_near(at, radius_m, room.class)
                    .into_iter()
                    .map(|id| self.ground.terrain.road(id));
                let best = points.min_by_key(|road| road.class).map(|road| road.points[0]);
                best.or_else(|| self.ground.nearest_standing(mobility, at, radius_m))
            })
            .collect();
        let journeys: Vec<(Vec2, Vec2)> = (gates.iter().enumerate())
            .flat_map(|(index, &from)| gates[..index].iter().map(move |&to| (from, to)))
            .filter(|(from, to)| from.distance(*to) >= LEAST_JOURNEY * size.min_element())
            .collect();
        let routes: Vec<_> = journeys
            .par_iter()
            .filter_map(|&(from, to)| self.router.route(self.ground.edits, room.class, from, to))
            .collect();

        let grid = room.clearances_m.grid;
        let (mut shares, mut last_route) = (Layer::filled(grid, 0.0), vec![usize::MAX; grid.cell_count()]);
        for (number, route) in routes.iter().enumerate() {
            for cell in route.points.windows(2).flat_map(|leg| grid.cells_along(leg[0], leg[1])) {
                if std::mem::replace(&mut last_route[grid.index(cell)], number) != number {
                    shares.values[grid.index(cell)] += 1.0 / routes.len() as f32;
                }
            }
        }
        Traffic { shares }
    }

    /// How much of a force's movement would pass each place, from 0 to 1: most on `avenues`, then on busy
    /// roads, then in wide corridors.
    pub(crate) fn ways(&self, traffic: &Traffic, corridors: &[Corridor], avenues: &[Avenue]) -> Layer<f32> {
        let shares = &traffic.shares;
        let (mut ways, busiest) =
            (Layer::filled(shares.grid, 0.0_f32), shares.values.iter().copied().fold(0.0, f32::max));
        for (index, &share) in shares.values.iter().enumerate().filter(|(_, share)| **share > 0.0) {
            let height = TRAFFIC_SCORE * (share / busiest).sqrt();
            ways.stamp(shares.center(index), ROADSIDE_M, |value, bump| value.max(height * bump));
        }
        for corridor in corridors {
            let mut last = Vec2::INFINITY;
            for (&at, &width_m) in corridor.line.iter().zip(&corridor.widths_m) {
                if at.distance(last) >= width_m / 8.0 {
                    let height = CORRIDOR_SCORE * (width_m / AMPLE_M).clamp(0.0, 1.0).sqrt();
                    ways.stamp(at, 0.6 * width_m, |value, bump| value.max(height * bump));
                    last = at;
                }
            }
        }
        for (rank, avenue) in avenues.iter().enumerate() {
            let side_m = (avenue.width_m / 2.0).clamp(AVENUE_SIDE_M, 3.0 * AVENUE_SIDE_M);
            ways.bank(
                &math::simplified(&avenue.route.points, 10.0),
                side_m,
                (1.0 - 0.1 * rank as f32).max(TRAFFIC_SCORE),
            );
        }
        ways
    }
}
