//! Villages, their houses and the roads between them.

use std::collections::BTreeSet;

use defilade_base::{Vec2, math};
use defilade_terrain::{BuildingId, PlaceKind, RoadClass, RoadId, Structure, Surface, Terrain};

use crate::samples;

/// For each road, whether it can be reached from `start` without wading.
fn reachable(terrain: &Terrain, start: RoadId) -> Vec<bool> {
    let (graph, roads) = (terrain.road_graph(), &terrain.features().roads);
    let mut junctions = BTreeSet::from(graph.ends(start));
    let mut reached = vec![false; roads.len()];
    loop {
        let known = junctions.len();
        for index in (0..roads.len()).filter(|&index| roads[index].structure != Structure::Ford) {
            let ends = graph.ends(RoadId::at(index));
            if ends.iter().any(|end| junctions.contains(end)) {
                junctions.extend(ends);
                reached[index] = true;
            }
        }
        if junctions.len() == known {
            return reached;
        }
    }
}

#[test]
fn all_settlements_are_joined_by_road() {
    for (label, terrain) in samples() {
        let places = terrain.features().places.iter().filter(|place| place.kind <= PlaceKind::Hamlet);
        let roads: Vec<RoadId> = places.map(|place| terrain.roads_near(place.at, 15.0)[0]).collect();
        assert!(roads.len() >= 3, "{label}");
        let reached = reachable(terrain, roads[0]);
        assert!(roads.iter().all(|road| reached[road.index()]), "{label}");
    }
}

#[test]
fn roads_cross_each_other_only_at_junctions() {
    for (label, terrain) in samples() {
        for piece in terrain.features().roads.iter().flat_map(|road| road.points.windows(2)) {
            let near = terrain.roads_near(piece[0], piece[0].distance(piece[1]));
            for other in near.into_iter().flat_map(|id| terrain.road(id).points.windows(2)) {
                // Rounding makes two pieces of one straight line seem to cross.
                let slant = (piece[1] - piece[0]).normalize().perp_dot((other[1] - other[0]).normalize());
                let crosses = slant.abs() > 0.01
                    && math::crossing_share(piece[0], piece[1], other[0], other[1]).is_some();
                assert!(!crosses || piece.iter().any(|end| other.contains(end)), "{label}: {}", piece[0]);
            }
        }
    }
}

#[test]
fn a_truck_can_climb_every_road_between_villages() {
    for (label, terrain) in samples() {
        let roads = terrain.features().roads.iter().filter(|road| road.class <= RoadClass::Secondary);
        for run in roads.flat_map(|road| road.points.windows(4)) {
            let grade =
                (terrain.height_at(run[3]) - terrain.height_at(run[0])).abs() / math::line_length(run);
            assert!(grade < 0.33, "{label}: {grade} at {}", run[0]);
        }
    }
}

#[test]
fn houses_stand_clear_of_roads_water_and_each_other() {
    for (label, terrain) in samples() {
        let features = terrain.features();
        assert!(features.buildings.len() > 100, "{label}");
        let roads = features.roads.iter().map(|road| (&road.points, road.width_m));
        for (points, width_m) in roads.chain(features.waterways.iter().map(|way| (&way.points, way.width_m)))
        {
            for (piece, side) in points.windows(2).flat_map(|it| [(it, -0.5), (it, 0.0), (it, 0.5)]) {
                let aside: Vec2 = (piece[1] - piece[0]).perp().normalize() * side * width_m;
                let (a, b) = (piece[0] + aside, piece[1] + aside);
                assert!(
                    !terrain.buildings_along(a, b).any(|id| terrain.building(id).footprint.meets(a, b)),
                    "{label}: {a}"
                );
            }
        }
        for (index, building) in features.buildings.iter().enumerate() {
            assert!((3.0..=25.0).contains(&building.height_m));
            for (a, b) in building.footprint.edges() {
                let mut others = terrain.buildings_along(a, b).filter(|&id| id != BuildingId::at(index));
                assert!(!others.any(|id| terrain.building(id).footprint.meets(a, b)), "{label}: {a}");
                assert!(!matches!(terrain.surface_at(a), Surface::Water | Surface::Marsh), "{label}: {a}");
            }
        }
    }
}

#[test]
fn no_two_places_share_a_name() {
    for (label, terrain) in samples() {
        let places = &terrain.features().places;
        let names: BTreeSet<&str> = places.iter().map(|place| place.name.as_str()).collect();
        assert_eq!(names.len(), places.len(), "{label}");
        assert!(places.iter().any(|place| place.kind == PlaceKind::Peak), "{label}");
        assert!(names.contains(terrain.features().name.as_str()), "{label}");
    }
}
