//! Rays over seeded country.

use defilade_base::{Draws, Vec2, vec2};
use defilade_terrain::sight::{self, Sight, Spot};
use rayon::prelude::*;

use crate::country;
use crate::twins::plain_sight;

const SIZE_M: Vec2 = vec2(3010.0, 2170.0);

fn pairs(seed: u64, count: usize) -> Vec<(Spot, Spot)> {
    let mut draws = Draws::new(seed, "pairs");
    let pair = |_| {
        let (from, toward) = (country::anywhere(&mut draws, SIZE_M), country::anywhere(&mut draws, SIZE_M));
        let eye_m = [0.4, 1.7, 2.5, 12.0, 60.0][draws.index(5)];
        (
            Spot::new(from, eye_m),
            Spot::new(from.lerp(toward, draws.between(0.01, 1.0)), draws.between(0.4, 4.0)),
        )
    };
    (0..count).map(pair).collect()
}

fn alike(one: Sight, other: Sight) -> bool {
    (one.exposed - other.exposed).abs() < 0.01 && (one.light - other.light).abs() < 0.01
}

#[test]
fn rays_agree_with_a_plain_march() {
    for (seed, cell_m) in [(1, 10.0), (2, 10.0), (3, 4.0), (4, 70.0)] {
        let (map, pairs) = (country::settled(seed, SIZE_M, cell_m), pairs(seed, 10_000));
        let (mut differing, mut partly, mut dim) = (0, 0, 0);
        for (eye, target) in pairs {
            let sight = map.ground().sight(eye, target);
            assert_eq!(map.ground().visibility(eye, target), sight.light, "{eye:?} {target:?}");
            differing += usize::from(!alike(sight, plain_sight(&map, eye, target)));
            partly += usize::from(sight.exposed > 0.0 && sight.exposed < 1.0);
            dim += usize::from(sight.light > 0.0 && sight.light < 1.0);
        }
        // Rounding decides a line that grazes a crest or a treetop.
        assert!(differing <= 3 && partly > 300 && dim > 300, "seed {seed}: {differing}, {partly}, {dim}");
    }
}

#[test]
fn sampling_once_a_cell_misses_no_ground_that_matters() {
    let map = country::bare(5, SIZE_M, 10.0).build();
    for (eye, target) in pairs(5, 1500) {
        let [from_m, to_m] = [eye, target].map(|spot| map.height_at(spot.at) + spot.height_m);
        let bulge_m = 0.85714 * eye.at.distance_squared(target.at) / (2.0 * 6_371_000.0);
        let clearance_m = (1..2000)
            .map(|step| step as f32 / 2000.0)
            .map(|t| {
                from_m + (to_m - from_m) * t
                    - bulge_m * t * (1.0 - t)
                    - map.height_at(eye.at.lerp(target.at, t))
            })
            .fold(f32::MAX, f32::min);
        let visible = map.ground().visibility(eye, target) == 1.0;
        assert!(visible == (clearance_m > 0.0) || clearance_m.abs() < 0.1, "{clearance_m}");
    }
}

#[test]
fn sight_is_mutual() {
    let map = country::settled(6, SIZE_M, 10.0);
    let lopsided = |&&(a, b): &&(Spot, Spot)| {
        (map.ground().visibility(a, b) - map.ground().visibility(b, a)).abs() > 0.01
    };
    assert!(pairs(6, 10_000).iter().filter(lopsided).count() <= 3);
}

#[test]
fn rays_are_the_same_without_vector_instructions_and_on_threads() {
    let (map, pairs) = (country::settled(7, SIZE_M, 10.0), pairs(7, 20_000));
    let bits = |&(eye, target): &(Spot, Spot)| {
        let sight = map.ground().sight(eye, target);
        (sight.exposed.to_bits(), sight.light.to_bits())
    };
    let _alone = crate::VECTOR_SWITCH.lock().unwrap();
    // The first query, which builds the index, comes from the workers.
    let fast: Vec<_> = pairs.par_iter().map(bits).collect();
    sight::use_vector_instructions(false);
    let plain: Vec<_> = pairs.iter().map(bits).collect();
    sight::use_vector_instructions(true);
    assert!(fast == plain);
}
