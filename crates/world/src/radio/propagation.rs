//! How much of a signal is lost between two antennas.

use defilade_base::{Vec2, math};
use defilade_terrain::Terrain;

/// The ground between two antennas is sampled at this many places.
const SAMPLES: u32 = 40;
/// The radius of the Earth as radio waves find it: four thirds of the real one.
const EARTH_M: f32 = 8_495_000.0;
/// The speed of light in meters per microsecond, which over megahertz gives a wavelength.
const LIGHT: f32 = 299.79;

/// Where a radio is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Antenna {
    pub(crate) at: Vec2,
    /// Above the ground.
    pub(crate) height_m: f32,
}

/// The loss over one knife edge, in dB, for the Fresnel-Kirchhoff parameter `v` (ITU-R P.526).
fn knife_edge_db(v: f32) -> f32 {
    if v <= -0.78 {
        return 0.0;
    }
    6.9 + 20.0 * math::log10(((v - 0.1) * (v - 0.1) + 1.0).sqrt() + v - 0.1)
}

/// The loss between two antennas, in dB: that of free space or of a plane earth, whichever is more, and that over
/// the worst edge of the ground between them.
pub(crate) fn loss_db(terrain: &Terrain, frequency_mhz: f32, a: Antenna, b: Antenna) -> f32 {
    let (distance_m, wave_m) = (a.at.distance(b.at).max(1.0), LIGHT / frequency_mhz);
    let free_db = 20.0 * math::log10(4.0 * std::f32::consts::PI * distance_m / wave_m);
    let plane_db = 20.0 * math::log10(distance_m * distance_m / (a.height_m * b.height_m));
    let [from_m, to_m] = [a, b].map(|end| terrain.height_at(end.at) + end.height_m);
    let v = |number: u32| {
        let share = number as f32 / SAMPLES as f32;
        let (near_m, far_m) = (share * distance_m, (1.0 - share) * distance_m);
        let ground_m = terrain.height_at(a.at.lerp(b.at, share)) + near_m * far_m / (2.0 * EARTH_M);
        (ground_m - from_m - (to_m - from_m) * share) * (2.0 * distance_m / (wave_m * near_m * far_m)).sqrt()
    };
    free_db.max(plane_db) + knife_edge_db((1..SAMPLES).map(v).fold(f32::MIN, f32::max))
}

#[cfg(test)]
mod tests {
    use defilade_base::vec2;
    use defilade_terrain::sketch::Sketch;

    use super::*;

    #[test]
    fn the_knife_edge_has_its_published_values() {
        for (v, expected_db) in
            [(-1.0, 0.0), (-0.7, 0.54), (0.0, 6.03), (1.0, 13.93), (2.4, 20.54), (10.0, 32.86)]
        {
            assert!((knife_edge_db(v) - expected_db).abs() < 0.02, "{v}: {}", knife_edge_db(v));
        }
    }

    #[test]
    fn a_ridge_adds_its_knife_edge_to_the_plane_earth_and_aircraft_have_free_space() {
        let terrain = Sketch::new(5000.0, 200.0)
            .heights(|at| if (at.x - 2500.0).abs() < 30.0 { 103.0 } else { 0.0 })
            .build();
        let between = |height_m| {
            let [a, b] = [500.0, 4500.0].map(|x| Antenna { at: vec2(x, 100.0), height_m });
            loss_db(&terrain, 60.0, a, b)
        };
        // 100 m of ridge and 0.24 m of bulge, 2 km from each end, at a wavelength of 5 m.
        let v = 100.24 * (2.0_f32 * 4000.0 / (4.9965 * 2000.0 * 2000.0)).sqrt();
        assert!((between(3.0) - (125.0 + knife_edge_db(v))).abs() < 0.05, "{}", between(3.0));
        assert!((between(1000.0) - 80.05).abs() < 0.05, "{}", between(1000.0));
    }
}
