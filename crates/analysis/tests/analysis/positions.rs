//! Positions, checked by a plain march along the ground.

use defilade_analysis::{Area, BattlePosition, Error, Posture, Search, Threat};
use defilade_base::{Draws, Vec2, math, vec2};
use defilade_terrain::sight::Spot;
use defilade_terrain::{Ditch, Surface};

use crate::shapes::*;

const EAST: Vec2 = vec2(2800.0, 1500.0);

/// Whether an eye 2.5 m above `threat` sees the point `height_m` above `at`, give or take a few centimeters.
fn clearance_m(land: &Land, threat: Vec2, at: Vec2, height_m: f32) -> f32 {
    let ground_m = |share: f32| {
        let distance_m = share * threat.distance(at);
        land.terrain.height_at(threat.lerp(at, share)) - 0.85714 * distance_m * distance_m / 12_742_000.0
    };
    let (from_m, to_m) = (ground_m(0.0) + 2.5, ground_m(1.0) + height_m);
    (1..1000)
        .map(|step| step as f32 / 1000.0)
        .map(|share| from_m + (to_m - from_m) * share - ground_m(share))
        .fold(f32::MAX, f32::min)
}

fn is_hull_down(land: &Land, threat: Vec2, at: Vec2) -> bool {
    clearance_m(land, threat, at, 2.5) > -0.05 && clearance_m(land, threat, at, 1.5) < 0.05
}

#[test]
fn hull_down_is_just_behind_a_ridge_and_turret_down_behind_that() {
    let (land, search) = (Land::new(ridge()), Search::new(Area::new(MIDDLE, 400.0)));
    for threat in [Threat::Place(EAST), Threat::Area(Area::new(EAST, 150.0)), Threat::Bearing(90.0)] {
        let found = land.analyst().positions(Posture::HullDown, &search, &[threat]).unwrap();
        assert!(found.len() == 4 && found.is_sorted_by(|a, b| a.score >= b.score), "{threat:?}");
        assert!(
            found.iter().all(|one| (1440.0..1540.0).contains(&one.at.x) && one.facing.x > 0.9),
            "{found:?}"
        );
        assert!(
            found
                .iter()
                .all(|one| found.iter().all(|other| one == other || one.at.distance(other.at) >= 50.0))
        );
    }
    let find = |posture| land.analyst().positions(posture, &search, &[Threat::Place(EAST)]).unwrap();
    assert!(find(Posture::HullDown).iter().all(|one| is_hull_down(&land, EAST, one.at)));
    let deeper = find(Posture::TurretDown);
    assert_eq!(deeper.len(), 4);
    assert!(deeper.iter().all(
        |one| clearance_m(&land, EAST, one.at, 2.5) < 0.05 && clearance_m(&land, EAST, one.at, 3.2) > 0.0
    ));
}

#[test]
fn on_random_hills_no_position_shows_its_hull_to_any_threat() {
    let (mut draws, mut count) = (Draws::new(1, "hills"), 0);
    let land = Land::new(plain().heights(|at| {
        100.0 + 9.0 * math::sin(at.x / 170.0) * math::cos(at.y / 230.0) + 4.0 * math::sin(at.y / 90.0)
    }));
    for _ in 0..30 {
        let threats = [(); 2].map(|()| MIDDLE + draws.direction() * draws.between(800.0, 1400.0));
        let search = Search::new(Area::new(MIDDLE + draws.direction() * 200.0, 400.0));
        for one in land.analyst().positions(Posture::HullDown, &search, &threats.map(Threat::Place)).unwrap()
        {
            assert!(threats.iter().all(|&threat| clearance_m(&land, threat, one.at, 1.5) < 0.05), "{one:?}");
            assert!(
                threats.iter().any(|&threat| is_hull_down(&land, threat, one.at))
                    && search.area.contains(one.at)
            );
            count += 1;
        }
    }
    assert!(count > 60, "{count}");
}

#[test]
fn there_is_none_on_a_plain_beyond_the_guns_dip_or_out_of_reach() {
    let (threat, mut search) = ([Threat::Place(EAST)], Search::new(Area::new(MIDDLE, 400.0)));
    let count = |land: &Land, search: &Search| {
        land.analyst().positions(Posture::HullDown, search, &threat).unwrap().len()
    };
    assert_eq!(count(&Land::new(plain()), &search), 0);

    // Behind this roof the hull points 11 degrees up, and the threat lies 4 degrees down.
    let roof = Land::new(plain().heights(|at| 200.0 - 0.2 * (at.x - 1510.0).abs().min(500.0)));
    assert_eq!(count(&roof, &search), 0);
    search.depression_deg = 20.0;
    assert_eq!(count(&roof, &search), 4);

    let cut_off = Land::new(ridge().river(&[(600.0, 0.0), (600.0, 3000.0)]));
    assert_eq!(count(&cut_off, &search), 4);
    search.from = Some(vec2(200.0, 1500.0));
    assert_eq!(count(&cut_off, &search), 0);
}

#[test]
fn the_berm_of_a_new_ditch_gives_hull_down_positions() {
    let mut land = Land::new(plain());
    land.edits.dig(Ditch::new(vec2(1500.0, 1000.0), vec2(1500.0, 2000.0)));
    let search = Search::new(Area::new(vec2(1400.0, 1500.0), 90.0));
    let found = land.analyst().positions(Posture::HullDown, &search, &[Threat::Place(EAST)]).unwrap();
    assert!(!found.is_empty() && found.iter().all(|one| one.at.x < 1500.0));
}

#[test]
fn a_concealed_position_and_a_post_are_just_inside_the_wood() {
    let land = Land::new(plain().area(Surface::Forest, (1000.0, 1000.0), (1500.0, 2000.0)));
    let search = Search::new(Area::new(MIDDLE, 300.0));
    let hidden = land.analyst().positions(Posture::Concealed, &search, &[Threat::Place(EAST)]).unwrap();
    let posts = land
        .analyst()
        .observation_posts(&search, &[Threat::Area(Area::new(vec2(2500.0, 1500.0), 300.0))])
        .unwrap();
    for one in [hidden[0], hidden[3], posts[0]] {
        assert!(
            (1455.0..1490.0).contains(&one.at.x) && one.posture == Posture::Concealed && one.sees == 1.0,
            "{one:?}"
        );
    }
}

#[test]
fn the_post_on_a_cone_is_on_top_and_overwatch_sees_the_bound() {
    let land = Land::new(cone());
    let search = Search::new(Area::new(vec2(1350.0, 1400.0), 500.0));
    let around =
        [0.0, 90.0, 180.0, 270.0].map(|bearing| Threat::Place(MIDDLE + math::heading_of(bearing) * 1200.0));
    let post = land.analyst().observation_posts(&search, &around).unwrap()[0];
    assert!(post.at.distance(MIDDLE) < 40.0 && post.sees > 0.7, "{post:?}");

    let (land, bound) = (Land::new(ridge()), [vec2(1700.0, 1500.0), vec2(2300.0, 1500.0)]);
    let cover = land.analyst().overwatch(&search, bound, &[]).unwrap()[0];
    assert!(land.terrain.ground().visibility(Spot::new(cover.at, 2.5), Spot::new(bound[1], 2.5)) > 0.0);
    assert!(cover.sees > 0.8 && cover.at.x > 1450.0 && cover.facing.x > 0.8, "{cover:?}");

    // Neither ground that cannot see the bound will do, nor ground beyond its middle.
    let behind = Search::new(Area::new(vec2(800.0, 1500.0), 400.0));
    assert_eq!(
        land.analyst().overwatch(&behind, bound, &[Threat::Place(vec2(200.0, 200.0))]),
        Ok(Vec::new())
    );
    let ahead = Search::new(Area::new(vec2(2400.0, 1500.0), 300.0));
    assert_eq!(land.analyst().overwatch(&ahead, bound, &[]), Ok(Vec::new()));
}

#[test]
fn a_battle_position_is_a_line_in_defilade_that_covers_its_engagement_area() {
    let (land, search) = (Land::new(ridge()), Search::new(Area::new(vec2(1400.0, 1500.0), 500.0)));
    let BattlePosition { positions: found, covered, .. } =
        land.analyst().battle_position(&search, Area::new(vec2(2700.0, 1500.0), 200.0)).unwrap();
    assert!(found.len() == 4 && covered == 1.0);
    assert!(
        found.iter().all(|one| one.posture == Posture::HullDown && one.at.distance(found[0].at) <= 400.0),
        "{found:?}"
    );

    let (flat, killing_ground) = (Land::new(plain()), Area::new(vec2(1800.0, 1500.0), 300.0));
    let found = flat.analyst().battle_position(&search, killing_ground).unwrap().positions;
    assert!(
        found.len() == 4 && found.iter().all(|one| one.at.distance(killing_ground.center) > 600.0),
        "{found:?}"
    );

    let behind = Search::new(Area::new(vec2(800.0, 1500.0), 300.0));
    assert_eq!(
        land.analyst().battle_position(&behind, Area::new(EAST, 150.0)),
        Ok(BattlePosition::default())
    );
}

#[test]
fn a_wrong_question_is_named() {
    let land = Land::new(plain());
    let ask = |area, threats: &[Threat]| {
        land.analyst().positions(Posture::HullDown, &Search::new(area), threats).unwrap_err()
    };
    assert!(matches!(ask(Area::new(MIDDLE, 0.0), &[Threat::Place(EAST)]), Error::EmptyArea(_)));
    assert!(matches!(ask(Area::new(-MIDDLE, 100.0), &[Threat::Place(EAST)]), Error::OffMap(_)));
    assert!(matches!(ask(Area::new(MIDDLE, 100.0), &[Threat::Place(Vec2::NAN)]), Error::OffMap(_)));
    assert_eq!(ask(Area::new(MIDDLE, 100.0), &[]), Error::NoThreat);
}
