//! Rivers and streams, and the ways across them.

use defilade_base::{Vec2, math};
use defilade_terrain::{Structure, Terrain, Waterway, WaterwayKind};

use crate::samples;

fn on_edge(terrain: &Terrain, at: Vec2) -> bool {
    at.min(terrain.grid().size_m() - at).min_element() < 0.1
}

fn rivers(terrain: &Terrain) -> impl Iterator<Item = &Waterway> {
    terrain.features().waterways.iter().filter(|way| way.kind == WaterwayKind::River)
}

#[test]
fn water_runs_downhill() {
    for (label, terrain) in samples() {
        for way in &terrain.features().waterways {
            let mut lowest_m = f32::INFINITY;
            for &at in way.points.iter().filter(|&&at| terrain.grid().clamp(at, 10.0) == at) {
                let height_m = terrain.height_at(at);
                assert!(height_m < lowest_m + 0.1, "{label}: {height_m} after {lowest_m} at {at}");
                lowest_m = lowest_m.min(height_m);
            }
        }
    }
}

#[test]
fn all_water_leaves_the_map_or_flows_into_water_at_least_as_wide() {
    for (label, terrain) in samples() {
        let ways = &terrain.features().waterways;
        assert!(ways.len() > 5, "{label}");
        for way in ways {
            let mouth = way.points[way.points.len() - 1];
            let takes_it = |other: &Waterway| {
                other.width_m >= way.width_m && other.points[..other.points.len() - 1].contains(&mouth)
            };
            assert!(on_edge(terrain, mouth) || ways.iter().any(takes_it), "{label}: {mouth}");
        }
    }
}

#[test]
fn a_river_crosses_the_map_under_several_bridges() {
    for (label, terrain) in samples() {
        let length_m: f32 = rivers(terrain).map(|river| math::line_length(&river.points)).sum();
        assert!(length_m > 0.8 * terrain.grid().size_m().x, "{label}");
        let bridges = terrain.features().roads.iter().filter(|road| road.structure == Structure::Bridge);
        assert!(bridges.count() >= 2, "{label}");
    }
    assert!(samples().any(|(_, terrain)| !terrain.features().fords.is_empty()));
}

#[test]
fn roads_cross_rivers_squarely_by_bridge_or_ford() {
    for (label, terrain) in samples() {
        let reaches: Vec<&[Vec2]> = rivers(terrain).flat_map(|river| river.points.windows(2)).collect();
        for road in &terrain.features().roads {
            let mut crossings = 0;
            for (piece, reach) in
                road.points.windows(2).flat_map(|it| reaches.iter().map(move |reach| (it, reach)))
            {
                if math::crossing_share(piece[0], piece[1], reach[0], reach[1]).is_some() {
                    let slant = (piece[1] - piece[0]).normalize().dot((reach[1] - reach[0]).normalize());
                    assert!(slant.abs() < 0.35, "{label}: {}", piece[0]);
                    crossings += 1;
                }
            }
            assert_eq!(crossings > 0, road.structure != Structure::Ground, "{label}: {}", road.points[0]);
        }
    }
}
