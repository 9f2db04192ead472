//! Baking and routes beside plain Dijkstra, on maps of 10 m cells.

#[path = "../tests/route/country.rs"]
mod country;
#[path = "../tests/route/dijkstra.rs"]
mod dijkstra;
#[path = "../tests/route/exposure.rs"]
mod exposure;

use std::sync::Arc;

use criterion::Criterion;
use defilade_base::{Draws, Vec2, vec2};
use defilade_route::Router;
use defilade_terrain::{Ditch, Edits, MobilityClass, MobilityTable, Road, Terrain};

const CLASS: MobilityClass = MobilityClass::Tracked;

/// Pairs of open places that a route joins, between `least_m` and `most_m` apart.
fn pairs(terrain: &Terrain, router: &Router, least_m: f32, most_m: f32) -> Vec<(Vec2, Vec2)> {
    let mut draws = Draws::new(1, "pairs");
    let draw = || {
        let from = vec2(draws.uniform(), draws.uniform()) * terrain.grid().size_m();
        (from, from + draws.direction() * draws.between(least_m, most_m))
    };
    let open = |at| terrain.ground().is_open(MobilityTable::bundled().of(CLASS), at, at);
    let joined =
        |&(from, to): &_| open(from) && open(to) && router.connected(&Edits::default(), CLASS, from, to);
    std::iter::repeat_with(draw).filter(joined).take(200).collect()
}

/// A ditch across the middle of a line, and half as long.
fn ditch_between(from: Vec2, to: Vec2) -> Edits {
    let (middle, aside) = (from.midpoint(to), (to - from).perp() / 4.0);
    let mut edits = Edits::default();
    edits.dig(Ditch::new(middle - aside, middle + aside));
    edits
}

fn routes(criterion: &mut Criterion, size_km: f32, reaches: &[(&str, f32, f32)], with_twin: bool) {
    let (table, edits) = (MobilityTable::bundled(), Edits::default());
    let terrain = Arc::new(country::country(3, size_km * 1000.0, 10.0));
    let router = Router::new(terrain.clone(), table);
    let threats = exposure::Threats::new(&terrain, 1);
    let weight = |at: Vec2, _: Option<&Road>| threats.weight(at);
    let mut group = criterion.benchmark_group(format!("routes on {size_km} km"));
    group.sample_size(10);
    group.bench_function("bake", |bencher| {
        bencher.iter(|| Router::new(terrain.clone(), table).prepare(CLASS))
    });
    for &(name, least_m, most_m) in reaches {
        let pairs = pairs(&terrain, &router, least_m, most_m);
        let mut endless = pairs.iter().cycle();
        group.bench_function(name, |bencher| {
            bencher.iter(|| endless.next().map(|&(from, to)| router.route(&edits, CLASS, from, to)));
        });
        group.bench_function(format!("{name}, weighted"), |bencher| {
            bencher.iter(|| {
                endless.next().map(|&(from, to)| router.route_weighted(&edits, CLASS, from, to, &weight))
            });
        });
        group.bench_function(format!("{name}, around a ditch"), |bencher| {
            bencher.iter(|| {
                endless.next().map(|&(from, to)| router.route(&ditch_between(from, to), CLASS, from, to))
            });
        });
        if with_twin {
            let (twin, grid) = (dijkstra::Dijkstra::new(terrain.ground(), table.of(CLASS)), terrain.grid());
            group.bench_function(format!("{name}, Dijkstra"), |bencher| {
                bencher.iter(|| {
                    endless.next().map(|&(from, to)| twin.time_s(grid.cell_at(from), grid.cell_at(to)))
                });
            });
        }
    }
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let short = ("20 to 300 m", 20.0, 300.0);
    routes(&mut criterion, 6.0, &[short, ("2 to 5 km", 2000.0, 5000.0)], true);
    routes(&mut criterion, 40.0, &[short, ("5 to 25 km", 5000.0, 25_000.0)], false);
    criterion.final_summary();
}
