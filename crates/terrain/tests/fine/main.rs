//! Folds, hedges and undergrowth, on level ground where nothing else is in the way.

use defilade_base::{Draws, Vec2, vec2};
use defilade_terrain::fine::{FineGround, Subject};
use defilade_terrain::sight::{Sight, Spot};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Area, Polygon, RoadClass, Structure, Surface, Terrain};

const SIDE_M: f32 = 6000.0;
const SEED: u64 = 7;

fn figures() -> FineGround {
    let text = "enabled = true
        folds = { spacing_m = 25, most_covered = 0.75, height_m = { open = 0.8, scrub = 1.0 } }
        hedges = { parcel_m = 200, height_m = 3, opacity = 0.6, peer_m = 15, share = { open = 0.12 } }
        undergrowth = { spacing_m = 12, opacity = 0.6, height_m = { scrub = 1.2 } }";
    toml::from_str(text).unwrap()
}

/// A plain of one surface, without canopy.
fn plain(surface: Surface) -> Terrain {
    let mut sketch = Sketch::new(SIDE_M, SIDE_M).cell(20.0);
    let shape = Polygon::rectangle(Vec2::ZERO, Vec2::splat(SIDE_M));
    sketch.features.areas.push(Area { surface, canopy_m: 0, shape });
    sketch.build()
}

/// Pairs of eye and target at random places and bearings.
fn rays(range_m: f32, eye_m: f32, target_m: f32) -> impl Iterator<Item = (Spot, Spot)> {
    let mut draws = Draws::new(1, "rays");
    (0..2000).map(move |_| {
        let middle = vec2(draws.between(1500.0, 4500.0), draws.between(1500.0, 4500.0));
        let half = draws.direction() * range_m / 2.0;
        (Spot::new(middle - half, eye_m), Spot::new(middle + half, target_m))
    })
}

fn look(fine: &FineGround, map: &Terrain, seed: u64, (eye, target): (Spot, Spot)) -> Sight {
    fine.lessen(map, seed, eye, Subject::new(target), Sight::CLEAR)
}

fn mean(map: &Terrain, rays: impl Iterator<Item = (Spot, Spot)>) -> Sight {
    let fine = figures();
    let sights: Vec<Sight> = rays.map(|ray| look(&fine, map, SEED, ray)).collect();
    let of = |part: fn(&Sight) -> f32| sights.iter().map(part).sum::<f32>() / sights.len() as f32;
    Sight { exposed: of(|sight| sight.exposed), light: of(|sight| sight.light) }
}

#[test]
fn level_rays_lose_more_the_longer_they_are() {
    let map = plain(Surface::Open);
    let [near, middle, far] = [100.0, 500.0, 2500.0].map(|range_m| mean(&map, rays(range_m, 2.5, 2.5)));
    assert!(near.exposed > middle.exposed && middle.exposed > far.exposed, "{near:?} {middle:?} {far:?}");
    assert!(near.exposed > 0.97 && far.exposed < 0.9, "{near:?} {far:?}");
    // A random line crosses 4 / (pi * 200 m) edges a meter. 12% bear a hedge, and two thirds of those reach 2.5 m.
    for (range_m, sight) in [(100.0, near), (500.0, middle), (2500.0, far)] {
        let hedges = (range_m - 15.0) * 4.0 / (std::f32::consts::PI * 200.0) * 0.12 * 2.0 / 3.0;
        assert!((sight.light - defilade_base::math::exp(-0.6 * hedges)).abs() < 0.06, "{range_m}: {sight:?}");
    }
}

#[test]
fn a_plunging_view_is_hardly_affected() {
    for surface in [Surface::Open, Surface::Scrub] {
        let sight = mean(&plain(surface), rays(1000.0, 300.0, 1.8));
        assert!(sight.exposed > 0.99 && sight.light > 0.97, "{surface:?}: {sight:?}");
    }
}

#[test]
fn undergrowth_hides_low_targets_more_than_tall_ones() {
    let map = plain(Surface::Scrub);
    let [prone, walking, mast] =
        [1.0, 1.8, 10.0].map(|height_m| mean(&map, rays(600.0, 2.5, height_m)).light);
    assert!(0.4 < prone && prone < walking && walking < 0.8 && mast > 0.9, "{prone} {walking} {mast}");
}

#[test]
fn a_low_eye_is_not_blinded_by_its_own_folds_and_undergrowth() {
    let map = plain(Surface::Scrub);
    let [low, high] = [1.0, 2.5].map(|eye_m| mean(&map, rays(600.0, eye_m, 2.5)));
    assert!(low.exposed > 0.9 * high.exposed && low.light > 0.9 * high.light, "{low:?} {high:?}");
}

#[test]
fn the_seed_and_the_place_decide_and_the_map_stays_as_it_was() {
    let (fine, map) = (figures(), plain(Surface::Open));
    let stored = map.to_bytes();
    let all = |seed| rays(1500.0, 2.5, 2.5).map(|ray| look(&fine, &map, seed, ray)).collect::<Vec<_>>();
    assert_eq!(all(1), all(1));
    assert!(all(1).iter().zip(all(2)).filter(|&(one, other)| *one != other).count() > 1500);
    assert_eq!(map.to_bytes(), stored);
}

#[test]
fn a_hedge_stands_in_the_same_place_from_both_sides() {
    let (mut fine, map) = (figures(), plain(Surface::Open));
    fine.hedges.peer_m = 0.0;
    let light = |ray| look(&fine, &map, SEED, ray).light;
    let differ = rays(1500.0, 2.5, 1.0).filter(|&(eye, target)| light((eye, target)) != light((target, eye)));
    // Rounding can move a crossing over the end of a hedge.
    assert!(differ.count() <= 2);
}

#[test]
fn it_only_takes_away_and_folds_hide_nobody_whole() {
    let map =
        Sketch::new(SIDE_M, SIDE_M).cell(20.0).heights(|at| 4.0 * defilade_base::math::sin(at.x / 400.0));
    let (fine, map) = (figures(), map.area(Surface::Scrub, (2900.0, 0.0), (2960.0, SIDE_M)).build());
    let mut partly_hidden = 0;
    for range_m in [0.0, 0.5, 20.0, 300.0, 1200.0, 20_000.0] {
        for (eye, target) in rays(range_m, 2.5, 1.8).chain(rays(range_m, 0.0, 0.0)) {
            let before = map.ground().sight(eye, target);
            let after = fine.lessen(&map, SEED, eye, Subject::new(target), before);
            assert!(
                (0.25 * before.exposed..=before.exposed).contains(&after.exposed),
                "{before:?} {after:?}"
            );
            assert!((0.0..=before.light).contains(&after.light), "{before:?} {after:?}");
            partly_hidden += usize::from(after.exposed < before.exposed && before.exposed < 1.0);
        }
    }
    assert!(partly_hidden > 20, "{partly_hidden}");
}

#[test]
fn zero_figures_change_nothing() {
    let (mut off, mut flat, mut clear) = (figures(), figures(), figures());
    off.enabled = false;
    let tables = [&mut flat.folds.height_m, &mut flat.hedges.share, &mut flat.undergrowth.height_m];
    tables.into_iter().flat_map(|table| table.values_mut()).for_each(|figure| *figure = 0.0);
    (clear.folds.most_covered, clear.hedges.opacity, clear.undergrowth.opacity) = (0.0, 0.0, 0.0);
    for map in [Surface::Open, Surface::Scrub].map(plain) {
        for fine in [&off, &flat, &clear, &FineGround::default()] {
            assert!(
                rays(1500.0, 2.5, 1.8).all(|ray| look(fine, &map, SEED, ray) == Sight::CLEAR),
                "{fine:?}"
            );
        }
    }
}

#[test]
fn cover_that_is_counted_elsewhere_is_left_out() {
    let (fine, map) = (figures(), plain(Surface::Scrub));
    for (eye, target) in rays(800.0, 2.5, 1.0) {
        let mut subject = Subject::new(target);
        (subject.among_folds, subject.among_undergrowth) = (false, false);
        assert_eq!(fine.lessen(&map, SEED, eye, subject, Sight::CLEAR), Sight::CLEAR);
    }
}

#[test]
fn no_hedge_crosses_a_road_water_or_yards() {
    let mut fine = figures();
    fine.hedges.share.insert(Surface::Open, 1.0);
    let map = Sketch::new(3000.0, 1000.0)
        .road(RoadClass::Path, Structure::Ground, &[(0.0, 200.0), (3000.0, 200.0)])
        .area(Surface::Water, (0.0, 350.0), (3000.0, 450.0))
        .area(Surface::BuiltUp, (0.0, 550.0), (3000.0, 650.0))
        .build();
    for seed in 0..50 {
        let along =
            |y| look(&fine, &map, seed, (Spot::new(vec2(10.0, y), 1.0), Spot::new(vec2(2990.0, y), 1.0)));
        assert_eq!([200.0, 400.0, 600.0].map(|y| along(y).light), [1.0; 3]);
        assert!(along(800.0).light < 0.01);
    }
}
