//! Routes over laid bridges, through lanes, and through water.

use defilade_base::{Vec2, math, vec2};
use defilade_terrain::MobilityClass::{Amphibious, Foot, Tracked, Wheeled};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Crossing, CrossingKind, Ditch, ObstacleKind, Road};

use crate::ditches::routes;
use crate::vignettes::{Map, end, gap_m};

const WEST: Vec2 = vec2(200.0, 500.0);
const EAST: Vec2 = vec2(2800.0, 500.0);

fn barred(kind: ObstacleKind, width_m: f32) -> Map {
    let mut map = Map::new(Sketch::new(3000.0, 1000.0));
    map.edits.dig(Ditch::of(kind, vec2(1500.0, -50.0), vec2(1500.0, 1050.0), width_m));
    map
}

#[test]
fn two_rivers_are_crossed_once_both_are_bridged_and_swum_before() {
    let rivers = [1000.0, 2000.0].map(|east| [(east, 0.0), (east, 1000.0)]);
    let mut map = Map::new(Sketch::new(3000.0, 1000.0).river(&rivers[0]).river(&rivers[1]));
    let swum = routes(&map, Amphibious, WEST, EAST);
    assert!(swum.len() == 2 && swum.iter().all(|route| route.length_m < 2650.0));
    let bridges = [vec2(1000.0, 200.0), vec2(2000.0, 800.0)];
    for middle in bridges {
        assert_eq!(routes(&map, Tracked, WEST, EAST), []);
        map.edits.open(Crossing::new(CrossingKind::Bridge, middle - 40.0 * Vec2::X, middle + 40.0 * Vec2::X));
    }
    let (found, best_m) =
        (routes(&map, Wheeled, WEST, EAST), math::line_length(&[WEST, bridges[0], bridges[1], EAST]));
    assert_eq!(found.len(), 2);
    for route in found {
        assert!(
            bridges.iter().all(|&middle| gap_m(&route, middle.into()) < 4.0)
                && route.length_m < 1.03 * best_m
        );
    }
}

#[test]
fn each_obstacle_stops_those_that_it_is_meant_for() {
    let cases = [
        (ObstacleKind::Minefield, 60.0, [true, false, false]),
        (ObstacleKind::Wire, 6.0, [true, false, true]),
        (ObstacleKind::Crater, 14.0, [true, false, false]),
    ];
    for (kind, width_m, expected) in cases {
        let map = barred(kind, width_m);
        assert_eq!(
            [Foot, Wheeled, Tracked].map(|class| !routes(&map, class, WEST, EAST).is_empty()),
            expected,
            "{kind:?}"
        );
    }
}

#[test]
fn the_nearer_of_two_lanes_is_taken() {
    let mut map = barred(ObstacleKind::Minefield, 60.0);
    for north in [100.0, 650.0] {
        map.edits.open(Crossing::new(CrossingKind::Lane, vec2(1455.0, north), vec2(1545.0, north)));
    }
    let found = routes(&map, Tracked, WEST, EAST);
    assert!(found.len() == 2 && found.iter().all(|route| gap_m(route, (1500.0, 650.0)) < 4.0));
}

#[test]
fn lanes_beside_a_clear_way_change_nothing() {
    let mut map = Map::new(Sketch::new(3000.0, 1000.0));
    let plain = routes(&map, Tracked, WEST, EAST);
    for east in [800.0, 1500.0, 2200.0] {
        map.edits.dig(Ditch::of(ObstacleKind::Minefield, vec2(east, 560.0), vec2(east, 1050.0), 60.0));
        map.edits.open(Crossing::new(CrossingKind::Lane, vec2(east - 45.0, 600.0), vec2(east + 45.0, 600.0)));
    }
    assert_eq!(routes(&map, Tracked, WEST, EAST)[0], plain[0]);
}

#[test]
fn a_way_leads_through_lane_after_lane_and_out_of_the_middle_of_one() {
    let mut map = Map::new(Sketch::new(3000.0, 1000.0));
    let lanes = [vec2(800.0, 300.0), vec2(1500.0, 700.0), vec2(2200.0, 450.0)];
    for middle in lanes {
        map.edits.dig(Ditch::of(ObstacleKind::Minefield, middle.with_y(-50.0), middle.with_y(1050.0), 60.0));
        for at in [middle, middle.with_y(30.0)] {
            map.edits.open(Crossing::new(CrossingKind::Lane, at - 45.0 * Vec2::X, at + 45.0 * Vec2::X));
        }
    }
    for (from, passed) in [(WEST, &lanes[..]), (lanes[1], &lanes[2..])] {
        let best_m = math::line_length(&[&[from], passed, &[EAST]].concat());
        let found = routes(&map, Tracked, from, EAST);
        assert!(found.len() == 2 && found.iter().all(|route| route.length_m < 1.03 * best_m), "{found:?}");
    }
}

#[test]
fn a_goal_that_is_shut_off_is_approached_through_a_lane() {
    let mut map = barred(ObstacleKind::Minefield, 60.0);
    map.edits.open(Crossing::new(CrossingKind::Lane, vec2(1455.0, 650.0), vec2(1545.0, 650.0)));
    map.edits.dig(Ditch::new(vec2(2500.0, -50.0), vec2(2500.0, 1050.0)));
    assert_eq!(routes(&map, Tracked, WEST, EAST), []);
    let route = map.router.route_toward(&map.edits, Tracked, WEST, EAST).unwrap();
    assert!(gap_m(&route, (1500.0, 650.0)) < 4.0 && end(&route).distance(EAST) < 350.0, "{route:?}");
}

#[test]
fn a_bridgehead_is_left_by_its_lane_though_there_is_a_clear_way_around() {
    let mut map = Map::new(Sketch::new(3000.0, 3000.0).river(&[(1000.0, 0.0), (1000.0, 2500.0)]));
    let fence = [vec2(990.0, 300.0), vec2(1300.0, 300.0), vec2(1300.0, 700.0), vec2(990.0, 700.0)];
    for side in fence.windows(2) {
        map.edits.dig(Ditch::of(ObstacleKind::Minefield, side[0], side[1], 60.0));
    }
    map.edits.open(Crossing::new(CrossingKind::Bridge, vec2(960.0, 500.0), vec2(1040.0, 500.0)));
    map.edits.open(Crossing::new(CrossingKind::Lane, vec2(1255.0, 500.0), vec2(1345.0, 500.0)));
    let found = routes(&map, Tracked, WEST, EAST);
    assert!(found.len() == 2 && found.iter().all(|route| route.length_m < 2650.0), "{found:?}");
}

#[test]
fn a_lane_is_taken_where_the_open_way_is_forbidden() {
    let mut map = Map::new(Sketch::new(3000.0, 1000.0));
    map.edits.dig(Ditch::of(ObstacleKind::Minefield, vec2(1500.0, 600.0), vec2(1500.0, 1050.0), 60.0));
    map.edits.open(Crossing::new(CrossingKind::Lane, vec2(1455.0, 850.0), vec2(1545.0, 850.0)));
    let is_forbidden = |at: Vec2| (at.x - 1500.0).abs() < 100.0 && at.y < 700.0;
    let weight = |at: Vec2, _: Option<&Road>| if is_forbidden(at) { 1e4 } else { 1.0 };
    let route = map.router.route_weighted(&map.edits, Tracked, WEST, EAST, &weight).unwrap();
    assert!(gap_m(&route, (1500.0, 850.0)) < 4.0, "{route:?}");
}
