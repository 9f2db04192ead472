//! Routes around, through and under ditches.

use std::sync::Arc;

use defilade_base::{Draws, Vec2, math, vec2};
use defilade_route::{Route, Router};
use defilade_terrain::MobilityClass::{Foot, Tracked, Wheeled};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Ditch, Edits, MobilityClass, MobilityTable, RoadClass, Structure};

use crate::country::country;
use crate::vignettes::{Map, end, gap_m};

fn dig(map: &mut Map, line: impl IntoIterator<Item = Vec2>) {
    for pair in line.into_iter().collect::<Vec<_>>().windows(2) {
        assert!(map.edits.dig(Ditch::new(pair[0], pair[1])));
    }
}

/// The plain and the weighted route, checked against each other and against the rules for moves.
pub fn routes(map: &Map, class: MobilityClass, from: Vec2, to: Vec2) -> Vec<Route> {
    let plain = map.router.route(&map.edits, class, from, to);
    let weighted = map.router.route_weighted(&map.edits, class, from, to, &|_, _| 2.0);
    assert_eq!([plain.is_some(), weighted.is_some()], [map.router.connected(&map.edits, class, from, to); 2]);
    let routes: Vec<Route> = plain.into_iter().chain(weighted).collect();
    for leg in routes.iter().flat_map(|route| route.points.windows(2)) {
        assert!(map.terrain.edited(&map.edits).can_move(MobilityTable::bundled().of(class), leg[0], leg[1]));
    }
    routes
}

#[track_caller]
fn assert_both(routes: Vec<Route>, holds: impl Fn(&Route) -> bool) {
    assert!(routes.len() == 2 && routes.iter().all(holds), "{routes:?}");
}

#[test]
fn a_short_ditch_is_passed_with_room_to_spare() {
    let mut map = Map::new(Sketch::new(600.0, 600.0));
    dig(&mut map, [vec2(300.0, 200.0), vec2(300.0, 350.0)]);
    let found = routes(&map, Wheeled, vec2(200.0, 300.0), vec2(400.0, 300.0));
    assert_both(found, |route| (3.9..15.0).contains(&gap_m(route, (300.0, 350.0))) && route.length_m < 240.0);
}

#[test]
fn the_one_gap_in_eight_kilometers_of_ditch_is_found() {
    let mut map = Map::new(Sketch::new(3000.0, 8000.0));
    let zigzag = |n: u8| vec2(1500.0 + 70.0 * f32::from(n % 2), 200.0 * f32::from(n) - 10.0);
    dig(&mut map, (0..=36).map(zigzag));
    dig(&mut map, [vec2(1500.0, 7215.0), vec2(1500.0, 8100.0)]);
    for (west, east) in [(200.0, 2800.0), (1450.0, 1620.0)] {
        let (from, to) = (vec2(west, 300.0), vec2(east, 300.0));
        let best_m = math::line_length(&[from, vec2(1500.0, 7200.0), to]);
        let found = routes(&map, Tracked, from, to);
        assert_both(found, |route| gap_m(route, (1500.0, 7202.0)) < 12.0 && route.length_m < 1.02 * best_m);
    }
}

#[test]
fn a_long_way_takes_a_cheap_detour_and_else_another_way_altogether() {
    let (from, to) = (vec2(100.0, 1500.0), vec2(7900.0, 1500.0));
    for (half_m, most_m) in [(60.0, 7830.0), (1400.0, 8400.0)] {
        let mut map = Map::new(Sketch::new(8000.0, 3000.0));
        for east in [3500.0, 4500.0] {
            dig(&mut map, [vec2(east, 1500.0 - half_m), vec2(east, 1500.0 + half_m)]);
        }
        assert_both(routes(&map, Tracked, from, to), |route| end(route) == to && route.length_m < most_m);
    }
}

#[test]
fn long_ways_among_ditches_are_about_as_fast_as_those_that_are_searched_whole() {
    let (terrain, mut draws) = (Arc::new(country(3, 7000.0, 10.0)), Draws::new(1, "long ways"));
    let (router, mut ratios) = (Router::new(terrain.clone(), MobilityTable::bundled()), Vec::new());
    for class in [Tracked, Wheeled].repeat(8) {
        let [from, to] = [200.0, 6800.0].map(|east| vec2(east, draws.between(200.0, 6800.0)));
        let mut edits = Edits::default();
        let Some(plain) = router.route(&edits, class, from, to) else { continue };
        for at in [1, 4].map(|fifths| plain.points[plain.points.len() * fifths / 5]) {
            edits.dig(Ditch::new(at - vec2(3.0, 120.0), at + vec2(3.0, 120.0)));
        }
        let mended = router.route(&edits, class, from, to);
        let whole = router.route_weighted(&edits, class, from, to, &|_, _| 1.0);
        assert_eq!(mended.is_some(), whole.is_some());
        let is_open = |leg: &[Vec2]| {
            terrain.edited(&edits).can_move(MobilityTable::bundled().of(class), leg[0], leg[1])
        };
        assert!(mended.iter().flat_map(|route| route.points.windows(2)).all(is_open));
        ratios.extend(mended.zip(whole).map(|(mended, whole)| mended.time_s / whole.time_s));
    }
    let mean = ratios.iter().sum::<f32>() / ratios.len() as f32;
    assert!(ratios.len() >= 10 && mean < 1.03 && ratios.iter().all(|&ratio| ratio < 1.12), "{ratios:?}");
}

#[test]
fn a_ring_keeps_vehicles_out_and_in_and_only_slows_foot() {
    let mut map = Map::new(Sketch::new(4000.0, 4000.0));
    let (middle, outside) = (vec2(2500.0, 2000.0), vec2(200.0, 2000.0));
    dig(&mut map, (0..=24_u8).map(|n| middle + math::heading_of(15.0 * f32::from(n % 24) + 7.5) * 1000.0));
    for (from, to) in [(outside, middle), (middle, outside)] {
        assert_eq!(routes(&map, Tracked, from, to), []);
        let stop = end(&map.router.route_toward(&map.edits, Tracked, from, to).unwrap());
        // The middles of the sides lie 991.5 m out.
        assert!((stop.distance(middle) - 991.5).abs() < 20.0, "{stop}");
        assert_eq!(stop.distance(middle) > 991.5, from == outside, "{stop}");
        // The 4 m of the ditch take as long as 40.
        let time_s = (2300.0 + 36.0) / (0.85 * 6.0 / 3.6);
        assert_both(routes(&map, Foot, from, to), |route| (route.time_s - time_s).abs() < 1.0);
    }
}

#[test]
fn a_ditch_cuts_a_road_or_a_bridge_but_not_a_tunnel() {
    for structure in [Structure::Ground, Structure::Bridge, Structure::Tunnel] {
        let line = [(100.0, 305.0), (1900.0, 305.0)];
        let mut map = Map::new(Sketch::new(2000.0, 600.0).road(RoadClass::Primary, structure, &line));
        dig(&mut map, [vec2(1010.0, -10.0), vec2(1010.0, 610.0)]);
        let walked = routes(&map, Foot, line[0].into(), line[1].into());
        let driven = routes(&map, Wheeled, vec2(960.0, 290.0), vec2(1060.0, 290.0));
        if structure == Structure::Tunnel {
            assert_both(walked, |route| (route.time_s - 1800.0 * 0.6).abs() < 0.5);
            assert_both(driven, |route| route.length_m > 3400.0);
        } else {
            assert_both(walked, |route| (route.time_s - 1836.0 * 0.6).abs() < 0.5);
            assert_eq!(driven, []);
        }
    }
}

#[test]
fn a_road_leads_through_a_gap_narrower_than_a_cell() {
    let line = [(0.0, 300.0), (2000.0, 300.0)];
    let mut map =
        Map::new(Sketch::new(2000.0, 600.0).cell(30.0).road(RoadClass::Track, Structure::Ground, &line));
    dig(&mut map, [vec2(1000.0, -10.0), vec2(1000.0, 296.0)]);
    dig(&mut map, [vec2(1000.0, 304.0), vec2(1000.0, 610.0)]);
    let found = routes(&map, Tracked, vec2(900.0, 20.0), vec2(1100.0, 20.0));
    assert_both(found, |route| gap_m(route, (1000.0, 300.0)) < 2.0);
}

#[test]
fn an_end_in_a_ditch_is_moved_out_and_a_far_ditch_changes_nothing() {
    let mut map = Map::new(Sketch::new(2000.0, 2000.0));
    let before = map.route(Tracked, (100.0, 100.0), (1900.0, 300.0));
    dig(&mut map, [vec2(-1e9, 1500.0), vec2(-1e9, 1000.0)]);
    dig(&mut map, [vec2(500.0, 1500.0), vec2(900.0, 1500.0)]);
    assert_eq!(map.route(Tracked, (100.0, 100.0), (1900.0, 300.0)), before);
    let goal = vec2(700.0, 1499.0);
    let found = routes(&map, Tracked, vec2(100.0, 100.0), goal);
    assert_both(found, |route| (1.0..10.0).contains(&end(route).distance(goal)));
}
