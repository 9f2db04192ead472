//! Corridors, chokepoints, avenues and tactical routes.

use defilade_analysis::{Area, ChokepointKind, Error, KeyKind, Preference, TacticalRoute, Threat};
use defilade_base::{Vec2, vec2};
use defilade_terrain::{Ditch, RoadClass, Structure, Surface};

use crate::shapes::*;

const WEST: Vec2 = vec2(200.0, 1500.0);
const EAST: Vec2 = vec2(2800.0, 1500.0);

/// Where a route crosses the middle of the map, from south to north.
fn crossing_y(points: &[Vec2]) -> f32 {
    let leg = points.windows(2).find(|leg| (leg[0].x < 1500.0) != (leg[1].x < 1500.0)).unwrap();
    leg[0].y + (leg[1].y - leg[0].y) * (1500.0 - leg[0].x) / (leg[1].x - leg[0].x)
}

fn route(land: &Land, preference: Preference, threats: &[Threat]) -> TacticalRoute {
    let mut task = land.analyst().route_task(TRACKED, preference);
    task.threats = threats.to_vec();
    land.analyst().route(&task, WEST, EAST, &[]).unwrap().unwrap()
}

#[test]
fn the_one_bridge_is_the_chokepoint_decisive_and_mined_until_it_is_dropped() {
    let (mut land, bridge) = (Land::new(river()), vec2(1500.0, 700.0));
    let estimate = land.estimate(Some([WEST, EAST]));
    let [point] = &estimate.chokepoints[..] else { panic!("{:?}", estimate.chokepoints) };
    assert!(point.kind == ChokepointKind::Bridge && point.at.distance(bridge) < 20.0 && point.traffic > 0.5);
    assert!(!estimate.avenues.is_empty() && estimate.avenues.iter().all(|avenue| avenue.uses(point)));
    let key = &estimate.key_terrain[0];
    assert!(key.kind == KeyKind::Crossing && key.is_decisive);
    assert!(estimate.minefield_sites[0].at().distance(bridge) < 100.0);

    land.edits.drop_bridge(land.terrain.bridges_near(bridge, 5.0)[0]);
    let estimate = land.estimate(Some([WEST, EAST]));
    assert!(estimate.avenues.is_empty() && estimate.chokepoints.is_empty());
}

#[test]
fn a_saddle_is_a_gap_and_a_key_pass() {
    let estimate = Land::new(saddle()).estimate(Some([WEST, EAST]));
    assert!(
        estimate.key_terrain.iter().any(|key| key.kind == KeyKind::Pass && key.at.distance(MIDDLE) < 100.0)
    );
    let gap = estimate.chokepoints.iter().find(|point| point.kind == ChokepointKind::Gap).unwrap();
    assert!(gap.at.distance(MIDDLE) < 200.0 && gap.along.x.abs() > 0.9, "{gap:?}");
    assert!((crossing_y(&estimate.avenues[0].route.points) - 1500.0).abs() < 100.0);
}

/// Woods across the map, with a lane 100 m wide in the middle and one 600 m wide in the north.
fn two_lanes() -> Land {
    let wood = |sketch: defilade_terrain::sketch::Sketch, south: f32, north: f32| {
        sketch.area(Surface::Forest, (1000.0, south), (2000.0, north))
    };
    Land::new(wood(wood(wood(plain(), 0.0, 1440.0), 1540.0, 2100.0), 2700.0, 3000.0))
}

#[test]
fn corridors_have_their_widths_and_echelons_and_each_makes_an_avenue() {
    let estimate = two_lanes().estimate(Some([WEST, EAST]));
    let through = |at: Vec2| {
        estimate.corridors.iter().find(|one| one.line.iter().any(|point| point.distance(at) < 25.0)).unwrap()
    };
    let (narrow, wide) = (through(vec2(1500.0, 1490.0)), through(vec2(1500.0, 2400.0)));
    assert!((narrow.width_m - 100.0).abs() <= 20.0 && narrow.echelon.is_none(), "{narrow:?}");
    assert!(
        (wide.narrowest_m - 600.0).abs() <= 20.0 && wide.echelon.as_deref() == Some("company"),
        "{wide:?}"
    );

    let mut lanes: Vec<f32> =
        estimate.avenues[..2].iter().map(|avenue| crossing_y(&avenue.route.points)).collect();
    lanes.sort_by(f32::total_cmp);
    assert!((1440.0..1540.0).contains(&lanes[0]) && (2100.0..2700.0).contains(&lanes[1]), "{lanes:?}");
    let site = estimate.minefield_sites[0];
    assert!((site.at().y - 1490.0).abs() < 20.0 && site.ends[0].distance(site.ends[1]) < 140.0, "{site:?}");
}

#[test]
fn a_road_through_a_forest_is_a_corridor_and_a_defile() {
    let sketch = plain().area(Surface::Forest, (800.0, 0.0), (2200.0, 3000.0));
    let estimate =
        Land::new(sketch.road(RoadClass::Primary, Structure::Ground, &[(0.0, 905.0), (3000.0, 905.0)]))
            .estimate(None);
    let roads: Vec<_> = estimate.corridors.iter().filter(|corridor| corridor.is_road).collect();
    assert!(roads.len() == 1 && (roads[0].length_m() - 1400.0).abs() < 100.0 && roads[0].width_m == 8.0);
    assert!(
        estimate
            .chokepoints
            .iter()
            .any(|point| point.kind == ChokepointKind::Defile && (point.at.y - 905.0).abs() < 1.0)
    );
}

#[test]
fn a_battalion_flows_around_a_copse_that_divides_a_companys_corridor() {
    let land = Land::new(plain().area(Surface::Forest, (1350.0, 1350.0), (1650.0, 1650.0)));
    let clearance_m = |frontage_m| {
        land.analyst().room(&land.survey(), TRACKED, frontage_m).clearance_m(vec2(1500.0, 1800.0))
    };
    assert!((clearance_m(500.0) - 150.0).abs() <= 20.0 && clearance_m(1500.0) > 1500.0);
}

#[test]
fn where_nothing_is_go_corridors_run_through_slow_go() {
    let scrub = plain().area(Surface::Forest, (0.0, 0.0), (3000.0, 3000.0));
    let land = Land::new(scrub.area(Surface::Scrub, (0.0, 1200.0), (3000.0, 1800.0)));
    assert!(land.estimate(None).corridors.iter().any(|corridor| (corridor.width_m - 600.0).abs() <= 20.0));
}

#[test]
fn a_wide_unit_takes_the_wide_lane() {
    let land = two_lanes();
    let (analyst, alone) = (land.analyst(), route(&land, Preference::Fastest, &[]));
    assert!((crossing_y(&alone.route.points) - 1490.0).abs() < 50.0);
    let room = analyst.room(&land.survey(), TRACKED, 500.0);
    let mut task = analyst.route_task(TRACKED, Preference::Fastest);
    task.frontage = Some((&room, 500.0));
    let company = analyst.route(&task, WEST, EAST, &[]).unwrap().unwrap();
    assert!(
        (crossing_y(&company.route.points) - 2400.0).abs() < 100.0 && company.cramped_m < 100.0,
        "{company:?}"
    );
}

#[test]
fn a_road_march_keeps_to_the_road_and_tells_its_times() {
    let bend = [(200.0, 1500.0), (200.0, 2900.0), (2800.0, 2900.0), (2800.0, 1500.0)];
    let land = Land::new(plain().road(RoadClass::Street, Structure::Ground, &bend));
    let (fastest, march) = (route(&land, Preference::Fastest, &[]), route(&land, Preference::RoadMarch, &[]));
    assert!(fastest.road_m < 100.0 && march.road_m > 0.98 * march.route.length_m);
    let times = &march.route.arrivals_s;
    assert!(times.len() == march.route.points.len() && times.is_sorted() && times[0] == 0.0);
    assert!((times[times.len() - 1] - 5400.0 / (55.0 / 3.6 * 0.55)).abs() < 10.0);
}

#[test]
fn a_concealed_route_goes_behind_a_bank_and_an_observing_one_before_it() {
    let bank = |north: f32| {
        Land::new(
            plain().heights(move |at| 100.0 + 12.0 * bell(at.y - north, 100.0) * bell(at.x - 1500.0, 1500.0)),
        )
    };
    let south = vec2(1500.0, 200.0);
    for threat in [Threat::Place(south), Threat::Area(Area::new(south, 150.0)), Threat::Bearing(180.0)] {
        let land = bank(1700.0);
        let (fastest, hidden) =
            (route(&land, Preference::Fastest, &[threat]), route(&land, Preference::Concealed, &[threat]));
        assert!(fastest.exposed_m > 2500.0 && hidden.exposed_m < 700.0, "{threat:?}: {hidden:?}");
        assert!(crossing_y(&hidden.route.points) > 1700.0);
    }
    let land = bank(1300.0);
    let watching = route(&land, Preference::Observing, &[Threat::Place(south)]);
    assert!(
        route(&land, Preference::Fastest, &[Threat::Place(south)]).exposed_m == 0.0
            && watching.exposed_m > 2000.0
    );
}

#[test]
fn several_routes_keep_apart_and_all_go_around_a_ditch() {
    let mut land = Land::new(plain());
    land.edits.dig(Ditch::new(vec2(1500.0, 1200.0), vec2(1500.0, 1700.0)));
    let mut task = land.analyst().route_task(TRACKED, Preference::Fastest);
    task.apart_m = 300.0;
    let ways = land.analyst().alternatives(&task, WEST, EAST, 3).unwrap();
    let mut lanes: Vec<f32> = ways.iter().map(|way| crossing_y(&way.route.points)).collect();
    assert!((1700.0..1740.0).contains(&lanes[0]));
    lanes.sort_by(f32::total_cmp);
    assert!(lanes.len() == 3 && lanes.windows(2).all(|pair| pair[1] - pair[0] >= 300.0), "{lanes:?}");
    assert_eq!(land.analyst().route(&task, WEST, vec2(3001.0, 0.0), &[]), Err(Error::OffMap("the goal")));
}

#[test]
fn a_threat_from_beyond_the_maps_edge_sees_open_ground_along_that_edge() {
    let land = Land::new(plain());
    let mut task = land.analyst().route_task(TRACKED, Preference::Concealed);
    task.threats = vec![Threat::Bearing(90.0)];
    let way = land.analyst().route(&task, vec2(2900.0, 300.0), vec2(2900.0, 2700.0), &[]).unwrap().unwrap();
    assert!(way.exposed_m == way.route.length_m && way.route.length_m < 2410.0, "{way:?}");
}

#[test]
fn avenues_to_an_objective_in_a_lake_say_that_they_fall_short() {
    let land = Land::new(plain().area(Surface::Water, (2000.0, 1200.0), (2600.0, 1800.0)));
    let avenues = land.estimate(Some([WEST, vec2(2300.0, 1500.0)])).avenues;
    assert!(
        avenues[0].short_m.is_some_and(|short_m| (290.0..500.0).contains(&short_m)),
        "{:?}",
        avenues[0].short_m
    );
    assert!(land.estimate(Some([WEST, EAST])).avenues[0].short_m.is_none());
}
