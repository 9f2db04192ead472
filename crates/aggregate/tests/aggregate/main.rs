//! Ways over a coarse map, and fights between whole units.

use std::sync::Arc;

use defilade_aggregate::{Armory, Leg, Piece, Prize, Skirmish, Strength, Theater, Upshot, Way};
use defilade_base::{Draws, Vec2, vec2};
use defilade_model::Setting;
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Ditch, Edits, MobilityClass, Surface};

fn plain() -> Sketch {
    Sketch::new(6000.0, 4000.0).cell(20.0)
}

fn setting(map: Sketch) -> Setting {
    let text = "sides = [{ name = 'blue' }, { name = 'red' }]
        units = [{ side = 'blue', type = 'tank', at = [100, 100] }]";
    let catalog = defilade_scenario::from_text(text, Arc::new(map.build())).unwrap();
    Setting::new(catalog.terrain, catalog.catalog).unwrap()
}

fn force(setting: &Setting, kind: &str, count: f32) -> Strength {
    Armory::new(setting).of(setting.kinds.id(kind).unwrap()) * count
}

/// Tanks that have just come to `east`, and face the middle of the map.
fn tanks(setting: &Setting, side: usize, count: f32, east: f32) -> Piece {
    Piece {
        side,
        key: side as u64,
        strength: force(setting, "tank", count),
        at: vec2(east, 2000.0),
        spread_m: 100.0,
        facing: Vec2::X * (3000.0 - east).signum(),
        stood_s: 0.0,
        legs: Vec::new(),
    }
}

fn fight(setting: &Setting, pieces: &[&Piece], seed: u64) -> Upshot {
    let prizes = vec![Prize { at: vec2(3500.0, 2000.0), radius_m: 300.0, holder: None }];
    Skirmish { pieces: pieces.to_vec(), prizes, duration_s: 20_000.0 }
        .fight(setting, Draws::new(seed, "test"))
}

#[test]
fn a_long_fight_follows_the_square_law() {
    let mut catalog = (*setting(plain()).catalog).clone();
    (catalog.aggregate.breakpoint, catalog.aggregate.efficiency, catalog.aggregate.finding) =
        (1.0, 0.02, 1.0);
    let setting = Setting::new(Arc::new(plain().build()), Arc::new(catalog)).unwrap();
    let (blue, red) = (tanks(&setting, 0, 10.0, 2600.0), tanks(&setting, 1, 6.0, 3400.0));
    let left =
        |piece: &Piece, lost: f32| (piece.strength.value() - lost) / force(&setting, "tank", 1.0).value();
    let Upshot { lost, .. } = fight(&setting, &[&blue, &red], 1);
    let (blue, red) = (left(&blue, lost[0]), left(&red, lost[1]));
    assert!(red < 1.5 && (blue * blue - red * red - 64.0).abs() < 4.0, "{blue} {red}");
}

#[test]
fn a_prepared_position_and_cover_each_save_losses_and_a_flank_costs_them() {
    let losses = |map: Sketch, stood_s: f32, facing: Vec2| {
        let setting = setting(map);
        let way = Way::straight(vec2(500.0, 2000.0), vec2(3500.0, 2000.0), 5.0);
        let blue = Piece { legs: vec![Leg::along(way)], ..tanks(&setting, 0, 8.0, 500.0) };
        let red = Piece { stood_s, facing, ..tanks(&setting, 1, 10.0, 3500.0) };
        (0..20).map(|seed| fight(&setting, &[&blue, &red], seed).lost[1]).sum::<f32>()
    };
    let scrub = plain().area(Surface::Scrub, (3480.0, 1980.0), (3520.0, 2020.0));
    let prepared = losses(plain(), 3600.0, -Vec2::X);
    assert!(losses(plain(), 0.0, -Vec2::X) > 1.2 * prepared);
    assert!(losses(plain(), 3600.0, Vec2::Y) > 1.2 * prepared);
    assert!(losses(scrub, 3600.0, -Vec2::X) < 0.95 * prepared);
}

#[test]
fn the_weaker_breaks_before_it_is_destroyed_and_gives_up_the_objective() {
    let setting = setting(plain());
    let way = Way::straight(vec2(500.0, 2000.0), vec2(3500.0, 2000.0), 5.0);
    let blue =
        Piece { legs: vec![Leg { is_deployed: true, ..Leg::along(way) }], ..tanks(&setting, 0, 45.0, 500.0) };
    let red = tanks(&setting, 1, 14.0, 3500.0);
    let upshot = fight(&setting, &[&blue, &red], 1);
    assert!(upshot.holders == [Some(0)] && upshot.lost[1] < 0.95 * red.strength.value(), "{upshot:?}");

    let idle = Piece { key: 9, at: vec2(10.0, 10.0), ..tanks(&setting, 0, 1.0, 0.0) };
    assert_eq!(fight(&setting, &[&idle, &blue, &red], 1), upshot);
}

#[test]
fn nobody_fires_through_a_ridge() {
    let setting = setting(plain().heights(|at| (40.0 - 0.2 * (at.x - 3000.0).abs()).max(0.0)));
    let (blue, red) = (tanks(&setting, 0, 4.0, 2400.0), tanks(&setting, 1, 4.0, 3600.0));
    assert_eq!(fight(&setting, &[&blue, &red], 1).lost, [0.0, 0.0]);
}

#[test]
fn power_grows_with_numbers_and_goes_by_the_target() {
    let setting = setting(plain());
    let (tanks, rifles) = (force(&setting, "tank", 4.0), force(&setting, "machine-gunner", 100.0));
    assert!(((tanks * 3.0).ratio(&tanks) - 3.0).abs() < 0.01);
    assert!(rifles.power(&tanks) < rifles.power(&rifles) / 5.0, "{rifles:?}");
}

#[test]
fn a_way_takes_the_bridge_and_there_is_none_without_one_unless_one_can_be_laid() {
    let river = || plain().river(&[(3000.0, 0.0), (3000.0, 4000.0)]);
    let way = |map: Sketch, can_bridge: bool| {
        let (setting, corners) = (setting(map), [Vec2::ZERO, vec2(6000.0, 4000.0)]);
        let theater = Theater::new(&setting, &Edits::default(), MobilityClass::Tracked, corners, can_bridge);
        theater.way(
            &setting.terrain,
            &theater.field(&setting.terrain, vec2(5000.0, 500.0), &[]),
            vec2(1000.0, 500.0),
        )
    };
    let bridged = way(river().road_with_bridge((0.0, 3500.0), (6000.0, 3500.0), 3000.0), false).unwrap();
    assert!(bridged.points().any(|at| at.distance(vec2(3000.0, 3500.0)) < 250.0));
    assert_eq!(way(river(), false), None);
    assert!(way(river(), true).unwrap().time_s() > way(plain(), false).unwrap().time_s() + 800.0);
}

#[test]
fn a_theater_with_other_edits_is_as_one_that_is_made_anew() {
    let (setting, mut dug) = (setting(plain()), Edits::default());
    dug.dig(Ditch::new(vec2(3000.0, 0.0), vec2(3000.0, 2500.0)));
    let corners = [Vec2::ZERO, vec2(6000.0, 4000.0)];
    let made = |edits: &Edits| Theater::new(&setting, edits, MobilityClass::Tracked, corners, false);
    let way = |theater: Theater| {
        let field = theater.field(&setting.terrain, vec2(5000.0, 500.0), &[]);
        theater.way(&setting.terrain, &field, vec2(1000.0, 500.0))
    };
    let open = Edits::default();
    assert_ne!(way(made(&dug)), way(made(&open)));
    assert_eq!(way(made(&open).edited(&setting, &dug)), way(made(&dug)));
    assert_eq!(way(made(&dug).edited(&setting, &open)), way(made(&open)));
}

#[test]
fn a_way_that_pays_tolls_keeps_out_of_the_enemys_sight() {
    let setting = setting(plain().heights(|at| (40.0 - 0.2 * (at.y - 2000.0).abs()).max(0.0)));
    let (terrain, threats) = (&setting.terrain, [(vec2(3000.0, 500.0), 300.0)]);
    let theater = Theater::new(
        &setting,
        &Edits::default(),
        MobilityClass::Tracked,
        [Vec2::ZERO, vec2(6000.0, 4000.0)],
        false,
    );
    let danger = |&at: &Vec2| defilade_aggregate::danger(terrain, &threats, true, at);
    let seen = |tolls: &[f32]| {
        let way = theater
            .way(terrain, &theater.field(terrain, vec2(5800.0, 1700.0), tolls), vec2(200.0, 1700.0))
            .unwrap();
        way.points().map(|at| danger(&at)).sum::<f32>()
    };
    assert!(seen(&Vec::from_iter(theater.stops().iter().map(danger))) < seen(&[]) / 3.0);
}
