//! What holds on any map.

use std::sync::Arc;

use defilade_base::{Draws, Vec2, math, vec2};
use defilade_route::{Route, Router};
use defilade_terrain::{Ditch, Edits, Ground, MobilityClass, MobilityTable, Road, Structure, Terrain};
use rayon::prelude::*;

use crate::country::country;
use crate::dijkstra::Dijkstra;
use crate::exposure::Threats;

const SIZE_M: f32 = 2000.0;

/// A map, on which every other seed has bridges down and every third has ditches, and a mover.
struct Case {
    seed: u64,
    terrain: Arc<Terrain>,
    router: Router,
    edits: Edits,
    class: MobilityClass,
}

impl Case {
    fn new(seed: u64, cell_m: f32) -> Self {
        let terrain = Arc::new(country(seed, SIZE_M, cell_m));
        let mut edits = Edits::default();
        for bridge in terrain.bridges_near(Vec2::ZERO, 2.0 * SIZE_M) {
            if seed % 2 == 1 && Draws::new(seed, "drop").key(bridge.0.into()).chance(0.7) {
                edits.drop_bridge(bridge);
            }
        }
        if seed.is_multiple_of(3) {
            dig_ditches(&mut edits, seed);
        }
        let class = MobilityClass::ALL[Draws::new(seed, "class").index(3)];
        Self { seed, router: Router::new(terrain.clone(), MobilityTable::bundled()), terrain, edits, class }
    }

    fn ground(&self) -> Ground<'_> {
        self.terrain.edited(&self.edits)
    }

    /// Pairs both near and far, many of them by a house, a road's end or a bridge.
    fn pairs(&self, count: usize) -> Vec<(Vec2, Vec2)> {
        let mut draws = Draws::new(self.seed, "pairs");
        let junctions = self.terrain.road_graph().junctions();
        let place = |draws: &mut Draws| match draws.index(3) {
            0 => vec2(draws.uniform(), draws.uniform()) * SIZE_M,
            1 => junctions[draws.index(junctions.len())] + draws.normal_pair() * 40.0,
            _ => junctions[draws.index(junctions.len())] + draws.normal_pair() * 3.0,
        };
        let pair = |_| {
            let from = place(&mut draws);
            (from, if draws.chance(0.3) { from + draws.normal_pair() * 100.0 } else { place(&mut draws) })
        };
        (0..count).map(pair).collect()
    }

    fn assert_can_be_followed(&self, route: &Route) {
        let mobility = MobilityTable::bundled().of(self.class);
        for leg in route.points.windows(2) {
            assert!(self.ground().can_move(mobility, leg[0], leg[1]), "seed {}: {leg:?}", self.seed);
            self.assert_stays_dry(route, leg[0], leg[1]);
        }
        assert_eq!(route.arrivals_s.len(), route.points.len());
        assert!(route.arrivals_s.is_sorted() && route.arrivals_s[0] == 0.0);
        assert_eq!(route.arrivals_s.last(), Some(&route.time_s));
        let fastest_s = route.length_m / mobility.typical_top_speed_mps();
        assert!(
            route.time_s.is_finite() && route.time_s >= 0.99 * fastest_s,
            "seed {}: {route:?}",
            self.seed
        );
    }

    /// `can_move` alone would let a mover cross a river on the shoulder of a road beside it.
    fn assert_stays_dry(&self, route: &Route, a: Vec2, b: Vec2) {
        let river = &self.terrain.features().waterways[0].points;
        let Some(share) = math::crossing_share(a, b, river[0], river[1]) else { return };
        let at = a.lerp(b, share);
        let mut roads =
            self.terrain.roads_near(at, 6.0).into_iter().filter(|&road| !self.edits.is_dropped(road));
        let by_road = roads.any(|road| self.terrain.road(road).structure != Structure::Ground);
        let by_ford = self.terrain.surface_at(at) == defilade_terrain::Surface::Ford;
        // An end can lie on a road that stops in the river.
        let by_end = [0, route.points.len() - 1].iter().any(|&end| route.points[end].distance(at) < 5.0);
        assert!(by_road || by_ford || by_end, "seed {}: swims from {a} to {b}", self.seed);
    }
}

/// Crooked chains with a gap here and there.
fn dig_ditches(edits: &mut Edits, seed: u64) {
    let mut draws = Draws::new(seed, "ditches");
    for _ in 0..3 {
        let (mut from, heading) = (vec2(draws.uniform(), draws.uniform()) * SIZE_M, draws.direction());
        for _ in 0..8 {
            let to = from + heading * 200.0 + draws.normal_pair() * 120.0;
            if draws.chance(0.85) {
                edits.dig(Ditch::new(from, to));
            }
            from = to;
        }
    }
}

#[test]
fn every_leg_can_be_driven() {
    (0..40_u64).into_par_iter().for_each(|seed| {
        let case = Case::new(seed, [5.0, 10.0, 10.0, 25.0, 50.0][seed as usize % 5]);
        let mut found = 0;
        for (from, to) in case.pairs(80) {
            let route = case.router.route(&case.edits, case.class, from, to);
            assert_eq!(
                route.is_some(),
                case.router.connected(&case.edits, case.class, from, to),
                "seed {seed}"
            );
            let toward = case.router.route_toward(&case.edits, case.class, from, to);
            toward.iter().for_each(|route| case.assert_can_be_followed(route));
            if let Some(route) = route {
                found += 1;
                let ends =
                    [route.points[0].distance(from), route.points[route.points.len() - 1].distance(to)];
                assert!(ends.iter().all(|&moved_m| moved_m <= 40.0), "seed {seed}: {ends:?}");
                assert_eq!(Some(route), toward);
            }
        }
        assert!(found >= 10, "seed {seed}: {found} routes");
    });
}

/// The router's time over the twin's, for each pair that the twin connects.
fn time_ratios(case: &Case) -> Vec<f32> {
    let (grid, mobility) = (case.terrain.grid(), MobilityTable::bundled().of(case.class));
    let twin = Dijkstra::new(case.ground(), mobility);
    let mut ratios = Vec::new();
    for (from, to) in case.pairs(16) {
        let cells = [from, to].map(|at| grid.cell_at(at));
        let [from, to] = cells.map(|cell| grid.center(cell));
        if from.distance(to) < 100.0 || ![from, to].iter().all(|&at| case.ground().is_open(mobility, at, at))
        {
            continue;
        }
        let route = case.router.route(&case.edits, case.class, from, to);
        let exact = route.filter(|route| route.points[0] == from && route.points.last() == Some(&to));
        let best_s = twin.time_s(cells[0], cells[1]);
        assert!(exact.is_some() || best_s.is_none(), "seed {}: {from} to {to}", case.seed);
        // The router may find more, as it leaves an end at any angle. Such a route is its own proof.
        exact.iter().for_each(|route| case.assert_can_be_followed(route));
        ratios.extend(exact.zip(best_s).map(|(route, best_s)| route.time_s / best_s));
    }
    ratios
}

#[test]
fn reach_and_time_agree_with_dijkstra() {
    let cases = (100..130_u64)
        .into_par_iter()
        .map(|seed| Case::new(seed, [10.0, 10.0, 20.0, 10.0, 40.0][seed as usize % 5]));
    let mut ratios: Vec<f32> = cases.flat_map(|case| time_ratios(&case)).collect();
    ratios.sort_by(f32::total_cmp);
    let mean = ratios.iter().sum::<f32>() / ratios.len() as f32;
    let [least, high, most] = [0, ratios.len() * 19 / 20, ratios.len() - 1].map(|rank| ratios[rank]);
    println!("{} routes: mean {mean}, least {least}, 95th percentile {high}, most {most}", ratios.len());
    assert!(ratios.len() > 200 && mean < 1.02 && high < 1.12 && least > 0.5 && most < 1.3);
}

#[test]
fn weights_change_neither_reach_nor_ends() {
    (0..20_u64).into_par_iter().for_each(|seed| {
        let case = Case::new(seed, [5.0, 10.0, 10.0, 25.0, 50.0][seed as usize % 5]);
        let threats = Threats::new(&case.terrain, seed);
        let ends = |route: &Route| [route.points[0], route.points[route.points.len() - 1]];
        for (from, to) in case.pairs(25) {
            let plain = case.router.route(&case.edits, case.class, from, to);
            let route =
                case.router.route_weighted(&case.edits, case.class, from, to, &|at, _| threats.weight(at));
            assert_eq!(route.as_ref().map(ends), plain.as_ref().map(ends), "seed {seed}: {from} to {to}");
            route.iter().for_each(|route| case.assert_can_be_followed(route));
        }
    });
}

/// The weighted time of a route: each leg's time, shared among its meters by how slow they are.
fn weighted_time_s(case: &Case, route: &Route, threats: &Threats) -> f32 {
    let mobility = MobilityTable::bundled().of(case.class);
    let leg_s = |(leg, times): (&[Vec2], &[f32])| {
        let count = leg[0].distance(leg[1]).ceil();
        let places = (0..count as u32).map(|n| leg[0].lerp(leg[1], (n as f32 + 0.5) / count));
        let (mut paces, mut weighted) = (0.0, 0.0);
        for at in places {
            let pace = 1.0 / case.ground().going(mobility, at).share.max(0.01);
            paces += pace;
            weighted += pace * threats.weight(at);
        }
        (times[1] - times[0]) * weighted / paces
    };
    route.points.windows(2).zip(route.arrivals_s.windows(2)).map(leg_s).sum()
}

/// The weighted time of the weighted route and of the plain one, each over the twin's.
fn weighted_ratios(case: &Case) -> Vec<[f32; 2]> {
    let (grid, mobility) = (case.terrain.grid(), MobilityTable::bundled().of(case.class));
    let threats = Threats::new(&case.terrain, case.seed);
    let layer: Vec<f32> =
        grid.cells_in_box(Vec2::ZERO, grid.size_m()).map(|cell| threats.weight(grid.center(cell))).collect();
    let weight = |at: Vec2, _: Option<&Road>| layer[grid.index(grid.cell_at(at))];
    let twin = Dijkstra::weighted(case.ground(), mobility, &weight);
    let ratios = |(from, to): (Vec2, Vec2)| {
        let cells = [from, to].map(|at| grid.cell_at(at));
        let [from, to] = cells.map(|cell| grid.center(cell));
        let is_open = [from, to].iter().all(|&at| case.ground().is_open(mobility, at, at));
        let best_s = (is_open && from.distance(to) >= 100.0).then(|| twin.time_s(cells[0], cells[1]))??;
        let routes = [
            case.router.route_weighted(&case.edits, case.class, from, to, &weight),
            case.router.route(&case.edits, case.class, from, to),
        ];
        Some(routes.map(|route| weighted_time_s(case, &route.unwrap(), &threats) / best_s))
    };
    case.pairs(16).into_iter().filter_map(ratios).collect()
}

#[test]
fn weighted_time_agrees_with_weighted_dijkstra() {
    let cases =
        (200..224_u64).into_par_iter().map(|seed| Case::new(seed, [10.0, 10.0, 20.0][seed as usize % 3]));
    let mut ratios: Vec<[f32; 2]> = cases.flat_map(|case| weighted_ratios(&case)).collect();
    ratios.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let [mean, plain] = [0, 1].map(|n| ratios.iter().map(|pair| pair[n]).sum::<f32>() / ratios.len() as f32);
    let [high, most] = [ratios.len() * 19 / 20, ratios.len() - 1].map(|rank| ratios[rank][0]);
    println!("{} routes: mean {mean}, 95th percentile {high}, most {most}, plain {plain}", ratios.len());
    assert!(ratios.len() > 150 && mean < 1.02 && high < 1.12 && most < 1.5 && plain > 1.2);
}

#[test]
fn answers_depend_on_neither_thread_nor_order() {
    let (first, second) = (Case::new(7, 10.0), Case::new(7, 10.0));
    let route =
        |case: &Case, &(from, to): &(Vec2, Vec2)| case.router.route(&case.edits, case.class, from, to);
    let pairs = first.pairs(100);
    let in_parallel: Vec<_> = pairs.par_iter().map(|pair| route(&first, pair)).collect();
    assert!(pairs.iter().rev().map(|pair| route(&second, pair)).eq(in_parallel.into_iter().rev()));
}
