//! Movement, station keeping, defiles, and getting into and out of vehicles.

use defilade_base::vec2;
use defilade_engine::EntityView;
use defilade_model::{Activity, EventKind, Task};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{RoadClass, Structure, Surface};

use crate::vignette::{BLUE, MACHINES, Vignette, all_within, extent, valley};

fn one_unit(kind: &str, at: &str) -> String {
    format!("{MACHINES} units = [{{ side = 'blue', name = 'A', type = '{kind}', at = {at}, facing = 90 }}]")
}

fn touching(vehicles: &[EntityView]) -> usize {
    vehicles
        .iter()
        .filter(|one| vehicles.iter().any(|other| other.id != one.id && other.at.distance(one.at) < 3.0))
        .count()
}

#[test]
fn a_tank_turns_before_it_drives_and_gathers_speed() {
    let mut field = Vignette::new(Sketch::new(2000.0, 500.0).build(), &one_unit("tank", "[1500, 250]"));
    field.order("A", Task::Move { to: vec2(200.0, 250.0) });
    let mut speeds = Vec::new();
    field.watch(20, |field| speeds.push(field.vehicles(BLUE)[0].speed_mps));
    let start = speeds.iter().position(|&speed| speed > 0.0).unwrap();
    assert!(start >= 5, "half a turn at 40 degrees a second: {speeds:?}");
    assert!(
        (speeds[start + 2] - 3.6).abs() < 0.01 && (speeds[19] - 60.0 / 3.6 * 0.45).abs() < 0.01,
        "{speeds:?}"
    );
}

#[test]
fn a_climb_and_a_wood_are_slower_than_the_level() {
    let distance_m = |sketch: Sketch| {
        let mut field = Vignette::new(sketch.build(), &one_unit("tank", "[100, 30]"));
        field.order("A", Task::Move { to: vec2(1900.0, 30.0) });
        field.run(100);
        field.vehicles(BLUE)[0].at.x - 100.0
    };
    let strip = || Sketch::new(2000.0, 60.0);
    let level_m = distance_m(strip());
    assert!((0.45..0.6).contains(&(distance_m(strip().heights(|at| 0.16 * at.x)) / level_m)));
    assert!(
        (0.2..0.3)
            .contains(&(distance_m(strip().area(Surface::Forest, (0.0, 0.0), (2000.0, 60.0))) / level_m))
    );
}

#[test]
fn a_platoon_spreads_in_the_open_crosses_a_bridge_in_column_and_spreads_again() {
    let map = Sketch::new(4000.0, 1000.0).river(&[(2000.0, 0.0), (2000.0, 1000.0)]).road_with_bridge(
        (1950.0, 500.0),
        (2050.0, 500.0),
        50.0,
    );
    let mut field = Vignette::new(map.build(), &one_unit("tank-platoon", "[300, 500]"));
    field.order("A", Task::Move { to: vec2(3700.0, 500.0) });
    let mut shapes = [None; 3];
    field.watch(900, |field| {
        let tanks = field.vehicles(BLUE);
        assert_eq!(touching(&tanks), 0);
        for (shape, east_m) in shapes.iter_mut().zip([1200.0, 2040.0, 3000.0]) {
            *shape = shape.or(tanks.iter().any(|tank| tank.at.x > east_m).then(|| extent(&tanks)));
        }
    });
    let [before, on, after] = shapes.map(Option::unwrap);
    assert!([before, after].iter().all(|wedge| wedge.y > 130.0 && wedge.x < 70.0), "{shapes:?}");
    assert!(on.y < 25.0 && on.x > 80.0, "{shapes:?}");
    assert!(all_within(&field.vehicles(BLUE), vec2(3700.0, 500.0), 120.0));
}

#[test]
fn two_battalions_pass_each_other_on_one_bridge() {
    let map = Sketch::new(9000.0, 4000.0)
        .cell(20.0)
        .river(&[(4500.0, 0.0), (4500.0, 4000.0)])
        .road_with_bridge((3000.0, 2000.0), (6000.0, 2000.0), 1500.0);
    let text = format!(
        "{MACHINES} units = [
          {{ side = 'blue', name = 'West', type = 'battalion', at = [2500, 2000], facing = 90 }},
          {{ side = 'blue', name = 'East', type = 'motorized-battalion', at = [6500, 2000], facing = 270 }},
        ]"
    );
    let mut field = Vignette::new(map.build(), &text);
    let before = field.vehicles(BLUE);
    field.order("West", Task::Move { to: vec2(7500.0, 2000.0) });
    field.order("East", Task::Move { to: vec2(1500.0, 2000.0) });
    let (mut close, mut all) = (0, 0);
    for _ in 0..500 {
        field.run(5);
        (close, all) = (close + touching(&field.vehicles(BLUE)), all + before.len());
    }
    let fights = |one: &&EntityView| !field.scenario.units[one.unit.index()].branch.is_support();
    for (start, end) in before.iter().filter(fights).map(|start| (start, field.entity(start.id))) {
        assert!(
            (start.at.x - 4500.0) * (end.at.x - 4500.0) < 0.0 && (end.at.x - 4500.0).abs() > 1000.0,
            "{end:?}"
        );
        assert_eq!(end.speed_mps, 0.0);
    }
    assert!(close * 500 < all, "{close} of {all} too close");
}

#[test]
fn a_column_gets_past_a_vehicle_that_is_parked_in_a_forest_track() {
    let map = Sketch::new(2000.0, 400.0).area(Surface::Forest, (0.0, 0.0), (2000.0, 400.0));
    let map = map.road(RoadClass::Track, Structure::Ground, &[(0.0, 205.0), (2000.0, 205.0)]);
    let text = format!(
        "{MACHINES} units = [
          {{ side = 'blue', name = 'A', type = 'tank-platoon', at = [200, 205], facing = 90 }},
          {{ side = 'blue', name = 'Parked', type = 'truck', at = [1000, 204], facing = 90 }},
        ]"
    );
    let mut field = Vignette::new(map.build(), &text);
    field.order("A", Task::Move { to: vec2(1800.0, 205.0) });
    field.watch(600, |field| assert_eq!(touching(&field.vehicles(BLUE)), 0));
    assert!(all_within(&field.vehicles(BLUE)[..4], vec2(1800.0, 205.0), 200.0));
}

#[test]
fn infantry_mounts_to_travel_and_dismounts_short_of_its_goal() {
    let mut field = Vignette::new(valley(), &one_unit("mechanized-platoon", "[1000, 700]"));
    field.run(90);
    let soldiers = field.on_foot(BLUE).len();
    assert!(soldiers >= 20, "a unit that holds dismounts");
    let goal = vec2(4800.0, 600.0);
    field.order("A", Task::Attack { to: goal });
    field.run(300);
    assert!(field.on_foot(BLUE).is_empty() && field.vehicles(BLUE).iter().all(|ifv| ifv.at.x > 1500.0));
    field.events.clear();
    field.run(900);
    let dismounts = field.events.iter().filter(|event| matches!(event.kind, EventKind::Dismounted { .. }));
    assert!(
        dismounts.clone().count() == soldiers
            && dismounts.into_iter().all(|event| event.at.distance(goal) > 250.0)
    );
    assert!(all_within(&field.on_foot(BLUE), goal, 150.0) && all_within(&field.vehicles(BLUE), goal, 200.0));
}

#[test]
fn a_unit_that_cannot_get_there_goes_as_near_as_it_can_and_says_so() {
    for kind in ["tank-platoon", "infantry-platoon"] {
        let map = Sketch::new(3000.0, 1000.0);
        let mut field = Vignette::new(
            map.river(&[(2000.0, 0.0), (2000.0, 1000.0)]).build(),
            &one_unit(kind, "[1300, 500]"),
        );
        field.order("A", Task::Move { to: vec2(2800.0, 500.0) });
        field.run(900);
        assert_eq!(field.times(|kind| matches!(kind, EventKind::Blocked { .. })).len(), 1);
        let status = *field.battle.world().side_picture(BLUE).friend(field.unit("A")).unwrap();
        assert!(
            status.activity == Activity::Blocked && (1750.0..2000.0).contains(&status.at.x),
            "{status:?}"
        );
    }
}

#[test]
fn infantry_goes_on_alone_over_a_footbridge() {
    let map = Sketch::new(3000.0, 1000.0).river(&[(2000.0, 0.0), (2000.0, 1000.0)]);
    let map = map.road(RoadClass::Path, Structure::Ground, &[(1900.0, 500.0), (2100.0, 500.0)]);
    let mut field = Vignette::new(map.build(), &one_unit("mechanized-platoon", "[500, 500]"));
    let goal = vec2(2700.0, 500.0);
    field.order("A", Task::Attack { to: goal });
    field.run(2400);
    assert!(field.vehicles(BLUE).iter().all(|ifv| ifv.at.x < 2000.0));
    let soldiers = field.on_foot(BLUE);
    assert!(all_within(&soldiers, goal, 200.0), "{soldiers:?}");
    assert_eq!(touching(&soldiers), 0);
}

#[test]
fn soldiers_without_seats_walk_all_the_way() {
    let text = format!(
        "{MACHINES} units = [
          {{ side = 'blue', name = 'A', type = 'mechanized-platoon', at = [300, 500] }},
          {{ side = 'blue', name = 'Extra', type = 'rifle-squad', parent = 'A', at = [300, 100] }},
        ]"
    );
    let mut field = Vignette::new(Sketch::new(4000.0, 1000.0).cell(20.0).build(), &text);
    let goal = vec2(3500.0, 500.0);
    field.order("A", Task::Attack { to: goal });
    field.run(5400);
    assert!(all_within(&field.on_foot(BLUE), goal, 200.0));
}
