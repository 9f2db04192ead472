//! What ditches do to movers.

use defilade_base::{Draws, Vec2, vec2};
use defilade_terrain::MobilityClass::{Foot, Tracked, Wheeled};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Ditch, Edits, MobilityTable, RoadClass, RoadId, Structure};

fn northward() -> Ditch {
    Ditch::new(vec2(500.0, 50.0), vec2(500.0, 550.0))
}

#[test]
fn a_ditch_stops_vehicles_and_slows_foot_but_not_in_a_tunnel() {
    let map = Sketch::new(1000.0, 600.0)
        .road(RoadClass::Primary, Structure::Ground, &[(0.0, 200.0), (1000.0, 200.0)])
        .road(RoadClass::Primary, Structure::Tunnel, &[(0.0, 400.0), (1000.0, 400.0)])
        .build();
    let mut edits = Edits::default();
    edits.dig(northward());
    let (ground, table) = (map.edited(&edits), MobilityTable::bundled());
    for (y, is_cut) in [(20.0, false), (100.0, true), (200.0, true), (400.0, false)] {
        let (west, middle, east) = (vec2(400.0, y), vec2(501.0, y), vec2(600.0, y));
        for vehicle in [Wheeled, Tracked].map(|class| table.of(class)) {
            assert_eq!(ground.can_move(vehicle, west, east), !is_cut, "{y}");
            assert_eq!(ground.can_stand(vehicle, middle), !is_cut, "{y}");
            assert_eq!(ground.is_open(vehicle, west, east), y == 20.0, "{y}");
        }
        let foot = table.of(Foot);
        let share = map.ground().going(foot, middle).share * if is_cut { 0.1 } else { 1.0 };
        assert_eq!(ground.going(foot, middle).share, share, "{y}");
        assert!(ground.can_move(foot, west, east));
    }
}

#[test]
fn even_a_slit_is_watertight() {
    let (map, mut edits, mut slit) = (Sketch::new(1000.0, 600.0).build(), Edits::default(), northward());
    slit.width_m = 0.1;
    edits.dig(slit);
    let tracked = MobilityTable::bundled().of(Tracked);
    assert!(!map.edited(&edits).can_move(tracked, vec2(490.5, 300.0), vec2(510.5, 300.0)));
}

#[test]
fn the_stretch_in_a_ditch_holds_the_points_that_it_covers() {
    let (mut draws, mut inside) = (Draws::new(1, "stretches"), 0);
    for _ in 0..2000 {
        let [from, to, a, b] = [(); 4].map(|()| (draws.normal_pair() * 6.0).round());
        let (ditch, t) = (Ditch::new(from, to), draws.uniform());
        let is_within = ditch.stretch(a, b, 0.0).is_some_and(|stretch| stretch.contains(&t));
        assert!(ditch.covers(a.lerp(b, t), 0.001) || !is_within, "{ditch:?}, {a} to {b}");
        assert!(!ditch.covers(a.lerp(b, t), -0.001) || is_within, "{ditch:?}, {a} to {b}");
        inside += u32::from(is_within);
    }
    assert!(inside > 200);
}

#[test]
fn only_a_sound_new_ditch_is_dug() {
    let (mut edits, mut inverted) = (Edits::default(), northward());
    inverted.depth_m = -1.0;
    let odd = [Vec2::ONE, Vec2::NAN, Vec2::INFINITY, Vec2::MAX].map(|to| Ditch::new(Vec2::ONE, to));
    assert!(odd.into_iter().chain([inverted]).all(|ditch| !edits.dig(ditch)) && edits.is_empty());
    assert!(edits.dig(northward()) && !edits.dig(northward()) && !edits.is_empty());
    assert_eq!(edits.ditches(), [northward()]);
}

#[test]
fn edits_are_stored_with_their_ditches_and_read_without_any() {
    let mut edits: Edits = toml::from_str("dropped_bridges = [3]").unwrap();
    assert!(edits.is_dropped(RoadId(3)) && edits.ditches().is_empty());
    edits.dig(northward());
    let mut bytes = Vec::new();
    ciborium::into_writer(&edits, &mut bytes).unwrap();
    assert_eq!(ciborium::from_reader::<Edits, _>(&bytes[..]).unwrap(), edits);
}
