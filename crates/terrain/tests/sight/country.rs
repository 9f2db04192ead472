//! Seeded rolling country, shared with the benchmarks.

use defilade_base::{Draws, Vec2, math, vec2};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Area, Building, Polygon, Surface, Terrain};

/// Hills some 60 m high and 2 km apart, with nothing on them.
pub fn bare(seed: u64, size_m: Vec2, cell_m: f32) -> Sketch {
    let mut draws = Draws::new(seed, "hills");
    let waves = [(3100.0, 22.0), (1900.0, 14.0), (1100.0, 7.0), (530.0, 2.5), (210.0, 0.7), (90.0, 0.2)].map(
        |(length_m, height_m)| {
            (draws.direction() * std::f32::consts::TAU / length_m, draws.between(0.0, 6.0), height_m)
        },
    );
    Sketch::new(size_m.x, size_m.y).cell(cell_m).heights(move |at| {
        waves
            .iter()
            .fold(400.0, |sum, (wave, phase, height_m)| sum + height_m * math::sin(wave.dot(at) + phase))
    })
}

/// The same hills, about a quarter under foliage, with a hamlet to every two square kilometers.
pub fn settled(seed: u64, size_m: Vec2, cell_m: f32) -> Terrain {
    let (mut sketch, mut draws) = (bare(seed, size_m, cell_m), Draws::new(seed, "cover"));
    let km2 = size_m.x * size_m.y / 1e6;
    for _ in 0..(3.0 * km2) as usize {
        let surface = [Surface::Forest, Surface::Forest, Surface::Orchard, Surface::Scrub][draws.index(4)];
        let shape = rectangle(anywhere(&mut draws, size_m), 20.0, 300.0, &mut draws);
        sketch.features.areas.push(Area { surface, canopy_m: surface.usual_canopy_m(), shape });
    }
    for _ in 0..(km2 / 2.0).ceil() as usize {
        let middle = anywhere(&mut draws, size_m);
        for _ in 0..40 {
            let footprint = rectangle(middle + draws.normal_pair() * 90.0, 3.0, 12.0, &mut draws);
            sketch.features.buildings.push(Building { footprint, height_m: draws.between(3.0, 14.0) });
        }
    }
    sketch.build()
}

pub fn anywhere(draws: &mut Draws, size_m: Vec2) -> Vec2 {
    vec2(draws.uniform(), draws.uniform()) * size_m
}

fn rectangle(middle: Vec2, least_half_m: f32, most_half_m: f32, draws: &mut Draws) -> Polygon {
    let axis = draws.direction();
    let [long, wide] = [axis, axis.perp()].map(|side| side * draws.between(least_half_m, most_half_m));
    Polygon::new(vec![middle + long + wide, middle - long + wide, middle - long - wide, middle + long - wide])
}
