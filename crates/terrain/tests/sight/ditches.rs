//! Sight over berms and into ditches.

use defilade_base::{Vec2, math, vec2};
use defilade_terrain::sight::{Sight, Spot, ViewshedOptions};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Ditch, Edits};

fn spot(x: f32, y: f32, height_m: f32) -> Spot {
    Spot::new(vec2(x, y), height_m)
}

fn dug(line: &[Vec2]) -> Edits {
    let mut edits = Edits::default();
    for pair in line.windows(2) {
        assert!(edits.dig(Ditch::new(pair[0], pair[1])));
    }
    edits
}

/// A ditch that runs north, with the crest of its berm at 501.2 m east.
fn northward() -> Edits {
    dug(&[vec2(505.0, 100.0), vec2(505.0, 500.0)])
}

#[test]
fn a_berm_hides_a_hull_or_all_of_something_low() {
    let (map, edits) = (Sketch::new(1000.0, 600.0).build(), northward());
    let (ground, eye) = (map.edited(&edits), spot(700.0, 300.0, 1.5));
    let tank = ground.sight(eye, spot(490.0, 300.0, 2.5));
    assert!((tank.exposed - 0.275).abs() < 0.01 && tank.light == 1.0, "{tank:?}");
    assert_eq!(ground.sight(eye, spot(490.0, 300.0, 1.4)), Sight::HIDDEN);
    assert_eq!(ground.visibility(eye, spot(490.0, 300.0, 1.4)), 0.0);
    assert_eq!(ground.visibility(spot(490.0, 300.0, 1.4), eye), 0.0);
    assert_eq!(ground.sight(eye, spot(490.0, 20.0, 1.4)), Sight::CLEAR);
    assert_eq!(ground.sight(spot(700.0, 300.0, 60.0), spot(490.0, 300.0, 1.4)), Sight::CLEAR);
}

#[test]
fn whoever_stands_in_a_ditch_is_lower() {
    let (map, edits) = (Sketch::new(1000.0, 600.0).build(), northward());
    let (ground, east) = (map.edited(&edits), spot(700.0, 300.0, 2.0));
    let (standing, lying) = (spot(505.0, 300.0, 2.0), spot(505.0, 300.0, 0.4));
    assert_eq!(ground.sight(east, standing), Sight { exposed: 0.25, light: 1.0 });
    assert_eq!((ground.visibility(standing, east), ground.visibility(lying, east)), (1.0, 0.0));
    assert_eq!(ground.sight(east, lying), Sight::HIDDEN);
    assert_eq!(ground.sight(spot(300.0, 300.0, 2.0), standing), Sight::HIDDEN);
    assert_eq!(ground.sight(spot(504.0, 150.0, 0.4), lying), Sight::CLEAR);
}

#[test]
fn berms_meet_around_a_corner() {
    let map = Sketch::new(600.0, 600.0).build();
    let clockwise = [(200.0, 200.0), (200.0, 400.0), (400.0, 400.0), (400.0, 200.0), (200.0, 200.0)];
    let edits = dug(&clockwise.map(Vec2::from));
    for tenths in 0..3600 {
        let target = Spot::new(math::heading_of(tenths as f32 / 10.0) * 250.0 + 300.0, 1.0);
        assert_eq!(map.edited(&edits).visibility(spot(301.0, 300.0, 1.0), target), 0.0, "{tenths}");
    }
}

#[test]
fn viewsheds_agree_with_rays() {
    let map = Sketch::new(1000.0, 800.0).heights(|at| 0.0625 * at.x - 0.03125 * at.y).build();
    let edits = dug(&[vec2(505.0, -50.0), vec2(505.0, 400.0), vec2(800.0, 630.0), vec2(1100.0, 600.0)]);
    let (ground, grid) = (map.edited(&edits), map.grid());
    let eyes = [(702.0, 303.0, 2.0), (211.0, 702.0, 1.0), (505.0, 203.0, 2.0), (505.0, 203.0, 1.0)];
    for eye in eyes.map(|(x, y, height_m)| spot(x, y, height_m)) {
        let options = ViewshedOptions::new(eye.height_m, 1.0, f32::INFINITY);
        let (counts, undug) =
            (ground.viewshed(&[eye.at], &options), map.ground().viewshed(&[eye.at], &options));
        let differs = |&cell: &_| {
            counts[grid.index(cell)]
                != u32::from(ground.visibility(eye, Spot::new(grid.center(cell), 1.0)) > 0.5)
        };
        let wrong = grid.cells_in_box(Vec2::ZERO, grid.size_m()).filter(differs).count();
        let [seen, seen_undug] = [&counts, &undug].map(|layer| layer.iter().sum::<u32>());
        assert!(wrong <= 20 && seen >= 40 && seen + 1000 < seen_undug, "{eye:?}: {wrong} wrong, {seen} seen");
    }
}
