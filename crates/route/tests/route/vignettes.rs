//! One small map for each thing that a route must do.

use std::sync::Arc;

use defilade_base::{Vec2, math, vec2};
use defilade_route::{Route, Router};
use defilade_terrain::MobilityClass::{Foot, Tracked, Wheeled};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Edits, MobilityClass, MobilityTable, RoadClass, Structure, Surface, Terrain};

type Point = (f32, f32);

pub struct Map {
    pub terrain: Arc<Terrain>,
    pub router: Router,
    pub edits: Edits,
}

impl Map {
    pub fn new(sketch: Sketch) -> Self {
        let terrain = Arc::new(sketch.build());
        Self {
            router: Router::new(terrain.clone(), MobilityTable::bundled()),
            terrain,
            edits: Edits::default(),
        }
    }

    pub fn route(&self, class: MobilityClass, from: Point, to: Point) -> Option<Route> {
        self.router.route(&self.edits, class, from.into(), to.into())
    }

    fn drop_bridge(&mut self, at: Point) {
        assert!(self.edits.drop_bridge(self.terrain.bridges_near(at.into(), 5.0)[0]));
    }
}

pub fn gap_m(route: &Route, at: Point) -> f32 {
    let legs = route.points.windows(2);
    legs.map(|leg| math::distance_to_segment(at.into(), leg[0], leg[1])).fold(f32::INFINITY, f32::min)
}

pub fn end(route: &Route) -> Vec2 {
    route.points[route.points.len() - 1]
}

fn valley() -> Sketch {
    Sketch::new(2000.0, 2000.0).river(&[(1005.0, 0.0), (1005.0, 2000.0)])
}

#[test]
fn open_ground_is_crossed_in_one_line() {
    let map = Map::new(Sketch::new(5000.0, 3000.0));
    for to in [(140.0, 90.0), (4900.0, 1717.0), (33.0, 41.0)] {
        let route = map.route(Tracked, (33.0, 41.0), to).unwrap();
        assert_eq!(route.points, [vec2(33.0, 41.0), to.into()]);
        assert!((route.time_s - route.length_m / (0.45 * 55.0 / 3.6)).abs() < 0.1);
    }
}

#[test]
fn wheels_go_out_of_their_way_for_a_road_and_feet_do_not() {
    let line = [(0.0, 100.0), (1000.0, 333.0), (2000.0, 100.0)];
    let map = Map::new(Sketch::new(2000.0, 600.0).road(RoadClass::Primary, Structure::Ground, &line));
    let (from, to) = ((100.0, 20.0), (1900.0, 20.0));
    let driven = map.route(Wheeled, from, to).unwrap();
    assert_eq!((driven.points.len(), driven.points[2]), (5, line[1].into()));
    assert!(gap_m(&map.route(Foot, from, (700.0, 20.0)).unwrap(), (400.0, 20.0)) < 1.0);
}

#[test]
fn a_climb_takes_longer_than_the_descent() {
    let map = Map::new(Sketch::new(1000.0, 200.0).heights(|at| 0.1 * at.x));
    let (low, high) = ((50.0, 100.0), (950.0, 100.0));
    let (up, down) = (map.route(Tracked, low, high).unwrap(), map.route(Tracked, high, low).unwrap());
    let mobility = MobilityTable::bundled().of(Tracked);
    assert!((up.time_s / down.time_s - mobility.on_grade(-0.1) / mobility.on_grade(0.1)).abs() < 0.01);
}

#[test]
fn a_bank_too_steep_for_wheels_lets_tracks_pass() {
    let map = Map::new(Sketch::new(1000.0, 400.0).heights(|at| 0.45 * (at.x - 500.0).clamp(0.0, 100.0)));
    assert!(map.route(Wheeled, (100.0, 200.0), (900.0, 200.0)).is_none());
    assert!(map.route(Tracked, (100.0, 200.0), (900.0, 200.0)).is_some());
}

#[test]
fn a_dropped_bridge_sends_the_route_to_the_next_and_then_nowhere() {
    let bridged = |sketch: Sketch, north| sketch.road_with_bridge((0.0, north), (2000.0, north), 1005.0);
    let mut map = Map::new(bridged(bridged(valley(), 300.0), 1700.0));
    let (from, to) = ((800.0, 500.0), (1300.0, 500.0));
    assert!(gap_m(&map.route(Tracked, from, to).unwrap(), (1005.0, 300.0)) < 0.01);
    map.drop_bridge((1005.0, 300.0));
    assert!(gap_m(&map.route(Tracked, from, to).unwrap(), (1005.0, 1700.0)) < 0.01);
    map.drop_bridge((1005.0, 1700.0));
    assert!(map.route(Tracked, from, to).is_none());
    assert!(!map.router.connected(&map.edits, Tracked, from.into(), to.into()));
    assert!(map.router.connected(&Edits::default(), Tracked, from.into(), to.into()));
    let toward = map.router.route_toward(&map.edits, Tracked, from.into(), to.into()).unwrap();
    assert!(end(&toward).distance(vec2(995.0, 500.0)) < 10.0, "{toward:?}");
}

#[test]
fn a_fallen_bridge_blocks_the_defile_beneath_it() {
    let sketch = Sketch::new(4000.0, 4000.0)
        .area(Surface::Water, (1900.0, 0.0), (2100.0, 500.0))
        .area(Surface::Water, (1900.0, 540.0), (2100.0, 3900.0))
        .road(RoadClass::Street, Structure::Bridge, &[(2000.0, 470.0), (2000.0, 570.0)]);
    let mut map = Map::new(sketch);
    let (from, to) = ((1000.0, 520.0), (3000.0, 520.0));
    assert!(map.route(Tracked, from, to).unwrap().length_m < 2001.0);
    map.drop_bridge((2000.0, 520.0));
    assert!(map.route(Tracked, from, to).unwrap().length_m > 7000.0);
}

#[test]
fn a_dropped_bridge_leaves_the_road_past_its_end_open() {
    let lane = [(420.0, 0.0), (500.0, 300.0), (560.0, 600.0)];
    let sketch = Sketch::new(1000.0, 600.0)
        .area(Surface::Marsh, (0.0, 0.0), (1000.0, 600.0))
        .road(RoadClass::Street, Structure::Ground, &lane)
        .road(RoadClass::Street, Structure::Bridge, &[lane[1], (560.0, 300.0)]);
    let mut map = Map::new(sketch);
    map.drop_bridge((530.0, 300.0));
    assert_eq!(gap_m(&map.route(Wheeled, lane[0], lane[2]).unwrap(), lane[1]), 0.0);
}

#[test]
fn a_road_along_a_river_is_no_way_across() {
    let map =
        Map::new(valley().road(RoadClass::Motorway, Structure::Ground, &[(1004.5, 0.0), (1004.5, 2000.0)]));
    assert!(map.route(Foot, (900.0, 500.0), (1100.0, 500.0)).is_none());
}

#[test]
fn a_ford_needs_no_road() {
    let mut sketch = valley();
    sketch.features.fords.push(vec2(1005.0, 1500.0));
    assert!(
        gap_m(&Map::new(sketch).route(Wheeled, (900.0, 500.0), (1100.0, 500.0)).unwrap(), (1005.0, 1500.0))
            < 20.0
    );
}

#[test]
fn a_tunnel_is_entered_only_at_its_ends() {
    let sketch = Sketch::new(2000.0, 400.0)
        .road(RoadClass::Motorway, Structure::Tunnel, &[(100.0, 200.0), (1000.0, 200.0)])
        .road(RoadClass::Motorway, Structure::Tunnel, &[(1000.0, 200.0), (1900.0, 200.0)]);
    let map = Map::new(sketch);
    assert_eq!(map.route(Wheeled, (990.0, 230.0), (1900.0, 230.0)).unwrap().points.len(), 2);
    assert!(map.route(Wheeled, (100.0, 230.0), (1900.0, 230.0)).unwrap().time_s < 110.0);
}

#[test]
fn a_mover_on_a_bridge_drives_on() {
    let map = Map::new(valley().road_with_bridge((0.0, 300.0), (2000.0, 300.0), 1005.0));
    for to in [(1500.0, 300.0), (1004.0, 300.0)] {
        assert_eq!(map.route(Wheeled, (1002.0, 300.0), to).unwrap().length_m, to.0 - 1002.0);
    }
}

#[test]
fn corners_of_buildings_and_ponds_get_room() {
    let sketch = Sketch::new(600.0, 400.0).building((143.0, 164.0), (184.5, 234.5));
    let map = Map::new(sketch.area(Surface::Water, (350.0, 150.0), (400.0, 250.0)));
    let route = map.route(Tracked, (100.0, 210.0), (450.0, 210.0)).unwrap();
    for corner in [(143.0, 234.5), (184.5, 234.5), (350.0, 250.0), (400.0, 250.0)] {
        assert!(gap_m(&route, corner) >= 2.0, "{route:?}");
    }
    assert!(route.points.len() <= 6 && route.length_m < 400.0, "{route:?}");
}

#[test]
fn an_end_in_a_house_a_yard_or_a_pond_is_moved_out() {
    let sketch = Sketch::new(1000.0, 400.0)
        .building((100.0, 100.0), (130.0, 130.0))
        .area(Surface::Water, (300.0, 100.0), (350.0, 150.0))
        .area(Surface::Water, (700.0, 100.0), (900.0, 300.0))
        .building((500.0, 100.0), (540.0, 102.0))
        .building((500.0, 138.0), (540.0, 140.0))
        .building((500.0, 100.0), (502.0, 140.0))
        .building((538.0, 100.0), (540.0, 140.0));
    let map = Map::new(sketch);
    for inside in [(115.0, 115.0), (325.0, 125.0), (520.0, 120.0)] {
        let (there, back) =
            (map.route(Tracked, (50.0, 350.0), inside), map.route(Tracked, inside, (50.0, 350.0)));
        for at in [end(&there.unwrap()), back.unwrap().points[0]] {
            assert!((15.0..35.0).contains(&at.distance(inside.into())), "{at}");
        }
    }
    assert!(map.route(Tracked, (50.0, 350.0), (800.0, 200.0)).is_none());
}

#[test]
fn a_goal_on_the_far_bank_is_not_moved_to_the_near_one() {
    assert!(Map::new(valley()).route(Foot, (900.0, 500.0), (1015.0, 500.0)).is_none());
}

#[test]
fn places_off_the_map_and_maps_without_ground_have_no_route() {
    let map = Map::new(valley());
    for nowhere in [(-500.0, 0.0), (f32::NAN, 5.0), (f32::INFINITY, 1e30)] {
        assert!(
            map.route(Foot, (5.0, 5.0), nowhere).is_none() && map.route(Foot, nowhere, (5.0, 5.0)).is_none()
        );
    }
    let sea = Map::new(Sketch::new(20.0, 20.0).area(Surface::Water, (0.0, 0.0), (20.0, 20.0)));
    assert!(sea.router.route_toward(&sea.edits, Foot, vec2(5.0, 5.0), vec2(15.0, 15.0)).is_none());
}
