//! Rays over shapes whose answers are known.

use defilade_base::{Vec2, math, vec2};
use defilade_terrain::sight::{Sight, Spot};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Building, Polygon, Surface};

fn spot(x: f32, y: f32, height_m: f32) -> Spot {
    Spot::new(vec2(x, y), height_m)
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
}

#[test]
fn the_horizon_of_two_eyes_2_5_m_high_lies_12_190_m_apart() {
    let map = Sketch::new(13_000.0, 100.0).build();
    let sight = |x: f32| map.ground().sight(spot(0.0, 50.0, 2.5), spot(x, 50.0, 2.5));
    assert_eq!(sight(6000.0), Sight::CLEAR);
    assert_near(sight(6095.0 + 4310.0).exposed, 0.5);
    assert_eq!((sight(12_150.0).light, sight(12_230.0)), (1.0, Sight::HIDDEN));
}

#[test]
fn a_tank_behind_a_crest_is_hull_down() {
    let map = Sketch::new(1100.0, 100.0).heights(|at| if at.x == 905.0 { 101.5 } else { 100.0 }).build();
    let sight = |height_m| map.ground().sight(spot(5.0, 50.0, 1.5), spot(925.0, 50.0, height_m));
    assert_near(sight(2.5).exposed, 0.4);
    assert_eq!((sight(2.5).light, sight(1.4)), (1.0, Sight::HIDDEN));
}

#[test]
fn an_even_slope_hides_nothing_in_any_direction() {
    let map = Sketch::new(1000.0, 1000.0).heights(|at| 0.25 * at.x - 0.125 * at.y).build();
    for bearing in 0..72 {
        let target = Spot::new(math::heading_of(5.0 * bearing as f32) * 450.0 + 500.0, 0.3);
        assert_eq!(map.ground().sight(spot(500.0, 500.0, 0.3), target), Sight::CLEAR, "{bearing}");
    }
}

#[test]
fn a_wood_dims_its_edge_and_hides_its_heart() {
    let map = Sketch::new(1000.0, 100.0).area(Surface::Forest, (500.0, 0.0), (900.0, 100.0)).build();
    let outside = spot(50.0, 50.0, 2.0);
    for (inside_m, light) in [(0.0, 1.0), (10.0, 0.67), (17.0, 0.51), (100.0, 0.02), (200.0, 0.0)] {
        let inside = spot(500.0 + inside_m, 50.0, 2.0);
        assert_near(map.ground().visibility(inside, outside), light);
        assert_near(map.ground().sight(outside, inside).light, light);
        assert_eq!(map.ground().sight(outside, inside).exposed, 1.0, "leaves are no cover");
    }
    assert_eq!(map.ground().visibility(spot(50.0, 50.0, 21.0), spot(950.0, 50.0, 21.0)), 1.0);
}

#[test]
fn a_gap_between_houses_is_seen_through_whatever_the_cells() {
    for cell_m in [2.0, 10.0, 100.0] {
        let street = Sketch::new(600.0, 300.0).cell(cell_m).building((300.0, 100.0), (304.0, 152.0));
        let map = street.building((300.0, 153.0), (304.0, 200.0)).build();
        let across =
            |y: f32, height_m| map.ground().sight(spot(100.0, y, height_m), spot(500.0, y, height_m));
        assert_eq!([across(151.9, 2.0), across(152.5, 2.0)], [Sight::HIDDEN, Sight::CLEAR]);
        assert_near(across(120.0, 10.0).exposed, 0.39);
    }
}

#[test]
fn buildings_are_solid_but_roofs_and_courtyards_are_outdoors() {
    let ring =
        |half_m: f32| Polygon::rectangle(Vec2::splat(200.0 - half_m), Vec2::splat(200.0 + half_m)).rings;
    let mut sketch = Sketch::new(400.0, 400.0);
    let footprint = Polygon { rings: [ring(40.0), ring(20.0)].concat() };
    sketch.features.buildings.push(Building { footprint, height_m: 8.0 });
    let map = sketch.build();
    let sees = |eye, target| map.ground().visibility(eye, target) == 1.0;
    let (indoors, roof, yard) = (spot(170.0, 200.0, 2.0), spot(162.0, 200.0, 10.0), spot(190.0, 200.0, 2.0));
    assert!(sees(roof, spot(10.0, 200.0, 2.0)) && sees(yard, spot(215.0, 210.0, 2.0)));
    assert!(!sees(yard, spot(10.0, 200.0, 2.0)) && !sees(roof, indoors) && !sees(indoors, roof));
    assert_eq!([indoors, roof, yard].map(|spot| map.is_inside_building(spot)), [true, false, false]);
}

#[test]
fn corners_edges_and_places_off_the_map_have_answers() {
    let map = Sketch::new(20.0, 330.0).build();
    let places = [(0.0, 0.0), (20.0, 0.0), (0.0, 330.0), (20.0, 330.0), (-50.0, 1e9), (10.0, 320.0)];
    for (x, y) in places {
        for (to_x, to_y) in places {
            assert_eq!(map.ground().sight(spot(x, y, 2.0), spot(to_x, to_y, 0.0)), Sight::CLEAR);
        }
    }
}
