//! Viewsheds, against known shapes and a ray to every cell.

use defilade_base::{Draws, Vec2, vec2};
use defilade_terrain::sight::{self, ViewshedOptions};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Surface, Terrain};

use crate::country;
use crate::twins::plain_viewshed;

const SIZE_M: Vec2 = vec2(3010.0, 2170.0);

fn observers(seed: u64, count: usize) -> Vec<Vec2> {
    let mut draws = Draws::new(seed, "observers");
    (0..count).map(|_| country::anywhere(&mut draws, SIZE_M)).collect()
}

/// Of the cells that the sweep or the rays see, the share that both do.
fn overlap(map: &Terrain, options: &ViewshedOptions) -> f32 {
    let (mut both, mut either) = (0, 0);
    for observer in observers(1, 12) {
        let (swept, cast) =
            (map.ground().viewshed(&[observer], options), plain_viewshed(map, observer, options));
        for (swept, cast) in swept.into_iter().zip(cast) {
            (both, either) = (both + (swept & cast), either + (swept | cast));
        }
    }
    both as f32 / either as f32
}

#[test]
fn the_sweep_agrees_with_rays_on_bare_ground() {
    for (seed, cell_m, eye_m) in [(1, 10.0, 2.0), (2, 10.0, 10.0), (3, 30.0, 2.0)] {
        let map = country::bare(seed, SIZE_M, cell_m).build();
        assert!(overlap(&map, &ViewshedOptions::new(eye_m, 2.0, 1800.0)) > 0.995);
    }
}

#[test]
fn the_sweep_agrees_with_rays_among_trees_and_houses() {
    for (seed, cell_m, eye_m, least_light) in
        [(1, 10.0, 2.0, 0.5), (2, 10.0, 25.0, 0.5), (3, 5.0, 2.0, 0.5), (4, 10.0, 2.0, 0.1)]
    {
        let mut options = ViewshedOptions::new(eye_m, 2.0, 1500.0);
        options.least_light = least_light;
        assert!(overlap(&country::settled(seed, SIZE_M, cell_m), &options) > 0.97);
    }
}

#[test]
fn on_a_plain_each_cell_in_range_is_counted_once() {
    let map = Sketch::new(730.0, 410.0).build();
    let mut draws = Draws::new(1, "plain");
    let special = [(0.0, 0.0), (730.0, 410.0), (305.0, 205.0), (300.0, 200.0), (305.0, 200.0), (729.0, 5.0)];
    let random: Vec<Vec2> = (0..50).map(|_| country::anywhere(&mut draws, vec2(730.0, 410.0))).collect();
    for observer in special.map(Vec2::from).into_iter().chain(random) {
        for radius_m in [3.0, 27.0, 333.0, f32::INFINITY] {
            let options = ViewshedOptions::new(2.0, 2.0, radius_m);
            let swept = map.ground().viewshed(&[observer], &options);
            assert!(swept == plain_viewshed(&map, observer, &options), "{observer} {radius_m}");
        }
    }
}

#[test]
fn a_house_casts_a_sharp_shadow_and_a_wood_shows_its_edge() {
    let sketch = Sketch::new(3000.0, 1000.0).building((600.0, 500.0), (610.0, 510.0));
    let map = sketch.area(Surface::Forest, (0.0, 0.0), (300.0, 1000.0)).build();
    let seen_from =
        |observer: Vec2| map.ground().viewshed(&[observer], &ViewshedOptions::new(2.0, 2.0, 3000.0));
    let seen = seen_from(vec2(505.0, 505.0));
    let at = |x, y| seen[map.grid().index(map.grid().cell_at(vec2(x, y)))];
    // 1,900 m from the eye the shadow reaches 100 m to each side.
    assert_eq!([395.0, 415.0, 505.0, 595.0, 615.0].map(|y| at(2405.0, y)), [1, 0, 0, 0, 1]);
    assert_eq!([295.0, 285.0, 275.0].map(|x| at(x, 505.0)), [1, 1, 0]);
    assert!(!seen_from(vec2(605.0, 505.0)).contains(&1), "indoors");
}

#[test]
fn counts_add_up_the_same_on_any_threads_and_instructions() {
    let (map, observers) = (country::settled(8, SIZE_M, 10.0), observers(8, 9));
    let options = ViewshedOptions::new(8.0, 2.0, 1400.0);
    let _alone = crate::VECTOR_SWITCH.lock().unwrap();
    let together = map.ground().viewshed(&observers, &options);
    for (threads, vectors) in [(1, false), (7, false), (3, true), (40, true)] {
        sight::use_vector_instructions(vectors);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut sums = vec![0; together.len()];
        for &observer in &observers {
            let alone = pool.install(|| map.ground().viewshed(&[observer], &options));
            sums.iter_mut().zip(alone).for_each(|(sum, count)| *sum += count);
        }
        assert!(sums == together, "{threads} threads");
    }
}

#[test]
fn counts_go_beyond_16_bits() {
    let map = Sketch::new(30.0, 30.0).build();
    let counts =
        map.ground().viewshed(&vec![vec2(12.0, 14.0); 66_000], &ViewshedOptions::new(2.0, 2.0, 50.0));
    assert_eq!(counts, [66_000; 9]);
}
