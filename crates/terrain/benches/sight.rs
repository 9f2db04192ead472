//! Rays and viewsheds beside their slow twins, on one thread and 12 km of rolling country in 10 m cells.

#[path = "../tests/sight/country.rs"]
mod country;
#[path = "../tests/sight/twins.rs"]
mod twins;

use std::hint::black_box;

use criterion::{BatchSize, Criterion};
use defilade_base::{Draws, Vec2};
use defilade_terrain::Terrain;
use defilade_terrain::sight::{self, Sight, Spot, ViewshedOptions};

const SIZE_M: Vec2 = Vec2::splat(12_000.0);

/// Lines of 0.5 to 4 km, 2.5 m above the ground at both ends, that pass `wanted`.
fn lines(map: &Terrain, wanted: impl Fn(Sight) -> bool) -> Vec<(Spot, Spot)> {
    let mut draws = Draws::new(1, "lines");
    let line = || {
        let from = country::anywhere(&mut draws, SIZE_M);
        (Spot::new(from, 2.5), Spot::new(from + draws.direction() * draws.between(500.0, 4000.0), 2.5))
    };
    std::iter::repeat_with(line)
        .filter(|&(eye, target)| map.grid().contains(target.at) && wanted(map.ground().sight(eye, target)))
        .take(4096)
        .collect()
}

fn rays(criterion: &mut Criterion, name: &str, map: &Terrain, lines: &[(Spot, Spot)]) {
    let mut group = criterion.benchmark_group(name);
    let mut time = |name: &str, cast: &dyn Fn(Spot, Spot) -> f32| {
        let mut lines = lines.iter().cycle();
        group.bench_function(name, |timer| {
            timer.iter(|| lines.next().map(|&(eye, target)| cast(eye, target)))
        });
    };
    time("visibility", &|eye, target| map.ground().visibility(eye, target));
    time("sight", &|eye, target| map.ground().sight(eye, target).exposed);
    sight::use_vector_instructions(false);
    time("sight without vectors", &|eye, target| map.ground().sight(eye, target).exposed);
    sight::use_vector_instructions(true);
    time("plain march", &|eye, target| black_box(twins::plain_sight(map, eye, target)).exposed);
}

fn viewsheds(criterion: &mut Criterion, name: &str, map: &Terrain) {
    let (middle, options) = (SIZE_M / 2.0, ViewshedOptions::new(2.5, 2.5, 5000.0));
    let mut draws = Draws::new(1, "observers");
    let many: Vec<Vec2> = (0..100).map(|_| middle + draws.direction() * draws.between(0.0, 900.0)).collect();
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10);
    group.bench_function("one", |timer| timer.iter(|| map.ground().viewshed(&[middle], &options)));
    group.bench_function("100 together", |timer| timer.iter(|| map.ground().viewshed(&many, &options)));
    sight::use_vector_instructions(false);
    group.bench_function("one without vectors", |timer| {
        timer.iter(|| map.ground().viewshed(&[middle], &options))
    });
    sight::use_vector_instructions(true);
    group.bench_function("one by a ray per cell", |timer| {
        timer.iter(|| twins::plain_viewshed(map, middle, &options))
    });
}

fn main() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().expect("nothing has used rayon yet");
    let mut criterion = Criterion::default().configure_from_args();
    let map = country::settled(1, SIZE_M, 10.0);
    criterion.bench_function("sight index", |timer| {
        timer.iter_batched_ref(|| map.clone(), |fresh| fresh.prepare_sight(), BatchSize::PerIteration);
    });
    rays(&mut criterion, "any ray", &map, &lines(&map, |_| true));
    rays(&mut criterion, "open ray", &map, &lines(&map, |sight| sight.light > 0.0));
    viewsheds(&mut criterion, "5 km viewshed, bare", &country::bare(1, SIZE_M, 10.0).build());
    viewsheds(&mut criterion, "5 km viewshed, woods and houses", &map);
    criterion.final_summary();
}
