//! One small map for each thing that a weighted route must do.

use std::cell::RefCell;
use std::collections::BTreeSet;

use defilade_base::{Vec2, vec2};
use defilade_route::Route;
use defilade_terrain::MobilityClass::Tracked;
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{RoadClass, Structure};

use crate::dijkstra::Weight;
use crate::vignettes::{Map, gap_m};

const FROM: Vec2 = vec2(200.0, 500.0);
const TO: Vec2 = vec2(2800.0, 500.0);
const OPEN_MPS: f32 = 0.45 * 55.0 / 3.6;

fn plain() -> Sketch {
    Sketch::new(3000.0, 1500.0)
}

fn across(map: &Map, weight: Weight) -> Route {
    map.router.route_weighted(&map.edits, Tracked, FROM, TO, weight).unwrap()
}

#[test]
fn costly_ground_is_skirted_in_a_few_legs_and_timed_truly() {
    let middle = vec2(1500.0, 500.0);
    let route = across(&Map::new(plain()), &|at, _| if at.distance(middle) < 400.0 { 20.0 } else { 1.0 });
    assert!((390.0..430.0).contains(&gap_m(&route, middle.into())), "{route:?}");
    assert!(route.points.len() < 10 && route.length_m < 2760.0, "{route:?}");
    for (leg, times) in route.points.windows(2).zip(route.arrivals_s.windows(2)) {
        assert!((times[1] - times[0] - leg[0].distance(leg[1]) / OPEN_MPS).abs() < 0.05);
    }
}

#[test]
fn a_short_route_skirts_it_too() {
    let map = Map::new(plain());
    let middle = FROM + vec2(100.0, 0.0);
    let weight: Weight = &|at, _| if at.distance(middle) < 40.0 { 5.0 } else { 1.0 };
    let route = map.router.route_weighted(&map.edits, Tracked, FROM, FROM + vec2(200.0, 0.0), weight);
    assert!(gap_m(&route.unwrap(), middle.into()) > 33.0);
}

#[test]
fn roads_and_country_are_weighed_apart() {
    let line = [FROM.into(), (1500.0, 1400.0), TO.into()];
    let map = Map::new(plain().road(RoadClass::Track, Structure::Ground, &line));
    let march = across(&map, &|_, road| if road.is_some() { 2.0 } else { 8.0 });
    assert!(gap_m(&march, line[1]) < 1.0);
    assert!((march.time_s - march.length_m / (0.55 * 55.0 / 3.6)).abs() < 0.5);
    assert!(gap_m(&across(&map, &|_, road| if road.is_some() { 2.0 } else { 1.0 }), line[1]) > 800.0);
}

#[test]
fn weights_that_are_even_or_make_no_sense_leave_the_straight_line() {
    let map = Map::new(plain());
    for weight in [1.0, 7.0, 0.0, -3.0, f32::NAN, f32::INFINITY] {
        let route = across(&map, &|_, _| weight);
        assert_eq!(route.points, [FROM, TO], "{weight}");
        assert!((route.time_s - 2600.0 / OPEN_MPS).abs() < 0.1, "{weight}");
    }
    for to in [Vec2::NAN, Vec2::INFINITY, vec2(-500.0, 0.0)] {
        assert_eq!(map.router.route_weighted(&map.edits, Tracked, FROM, to, &|_, _| 1.0), None);
    }
    let stay = map.router.route_weighted(&map.edits, Tracked, FROM, FROM, &|_, _| 2.0).unwrap();
    assert_eq!((stay.points, stay.arrivals_s), (vec![FROM; 2], vec![0.0; 2]));
}

#[test]
fn a_weight_is_asked_for_once_and_only_near_the_way_and_may_itself_ask_for_routes() {
    let map = Map::new(Sketch::new(3000.0, 6000.0));
    let asked = RefCell::new(BTreeSet::new());
    across(&map, &|at, _| {
        assert!(asked.borrow_mut().insert(at.to_array().map(f32::to_bits)), "{at} again");
        assert!(map.router.route(&map.edits, Tracked, at, at).is_some());
        3.0
    });
    assert!(asked.borrow().len() < 300 * 600 / 5);
}
