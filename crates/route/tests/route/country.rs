//! Random, awkward country: steep hills, slanting rivers with roads along them, and tight villages.

use defilade_base::{Draws, Vec2, math, vec2};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Building, Polygon, RoadClass, Structure, Surface, Terrain};

/// The distance between villages.
const BLOCK_M: f32 = 1000.0;

/// A square of country.
pub fn country(seed: u64, size_m: f32, cell_m: f32) -> Terrain {
    let mut draws = Draws::new(seed, "country");
    let waves = [(900.0, 0.05), (300.0, 0.12), (130.0, 0.15), (70.0, 0.1)].map(|(span_m, grade)| {
        (draws.direction() / span_m, span_m * grade * draws.between(0.0, 1.0 + (seed % 3) as f32))
    });
    let height = move |at: Vec2| waves.iter().map(|(wave, rise_m)| rise_m * math::sin(at.dot(*wave))).sum();
    let mut sketch = Sketch::new(size_m, size_m).cell(cell_m).heights(height);
    let covers =
        [Surface::Field, Surface::Forest, Surface::Forest, Surface::Scrub, Surface::Marsh, Surface::Water];
    for _ in 0..(size_m * size_m / 150_000.0) as u32 {
        let low = vec2(draws.uniform(), draws.uniform()) * size_m;
        let high = low + vec2(draws.between(30.0, 400.0), draws.between(30.0, 400.0));
        sketch = sketch.area(covers[draws.index(covers.len())], low.into(), high.into());
    }
    let blocks = (size_m / BLOCK_M).ceil() as u32;
    let rivers: Vec<[Vec2; 2]> = (0..blocks.div_ceil(8))
        .map(|_| [-10.0, size_m + 10.0].map(|north| vec2(draws.uniform() * size_m, north)))
        .collect();
    for &[source, mouth] in &rivers {
        let bank = (mouth - source).normalize().perp() * draws.between(5.0, 15.0);
        let stream = [0.0, size_m].map(|east| (east, draws.uniform() * size_m));
        sketch = sketch.river(&[source.into(), mouth.into()]).stream(&stream);
        sketch = sketch.road(
            RoadClass::Track,
            Structure::Ground,
            &[(source + bank).into(), (mouth + bank).into()],
        );
    }
    let place = |col: u32, row: u32| {
        let shift = Draws::new(seed, "village").key(col.into()).key(row.into()).direction() * 0.25;
        (vec2(col as f32, row as f32) + 0.5 + shift) * size_m / blocks as f32
    };
    for (col, row) in (0..blocks).flat_map(|col| (0..blocks).map(move |row| (col, row))) {
        village(&mut sketch, place(col, row), &mut draws);
        for next in [place(col + 1, row), place(col, row + 1)] {
            if draws.chance(0.75) {
                sketch = road(sketch, place(col, row), next, &rivers, &mut draws);
            }
        }
    }
    sketch.build()
}

fn village(sketch: &mut Sketch, middle: Vec2, draws: &mut Draws) {
    for _ in 0..40 {
        let at = middle + draws.normal_pair() * 60.0;
        let heading = draws.direction();
        let (along, across) = (heading * draws.between(3.0, 15.0), heading.perp() * draws.between(2.0, 6.0));
        let corners =
            vec![at - along - across, at + along - across, at + along + across, at - along + across];
        sketch.features.buildings.push(Building { footprint: Polygon::new(corners), height_m: 7.0 });
    }
}

/// A road that bends once, or else runs straight and crosses a river by a bridge or a tunnel.
fn road(sketch: Sketch, from: Vec2, to: Vec2, rivers: &[[Vec2; 2]], draws: &mut Draws) -> Sketch {
    let class = RoadClass::ALL[1 + draws.index(RoadClass::ALL.len() - 1)];
    let Some(share) =
        rivers.iter().find_map(|&[source, mouth]| math::crossing_share(from, to, source, mouth))
    else {
        let bend = from.midpoint(to) + draws.direction() * 80.0;
        return sketch.road(class, Structure::Ground, &[from.into(), bend.into(), to.into()]);
    };
    let [near, far] =
        [from, to].map(|end| from.lerp(to, share) + (end - from.lerp(to, share)).normalize() * 35.0);
    let structure = if draws.chance(0.8) { Structure::Bridge } else { Structure::Tunnel };
    sketch
        .road(class, Structure::Ground, &[from.into(), near.into()])
        .road(class, structure, &[near.into(), far.into()])
        .road(class, Structure::Ground, &[far.into(), to.into()])
}
