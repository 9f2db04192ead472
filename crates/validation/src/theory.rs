//! The known answers. None of this is used by the engine.

use std::f64::consts::FRAC_PI_2;

/// The mean of `worth` of one's own survivors, when shooters who each kill at random at a steady rate fight to the last.
fn expectation(own: u32, other: u32, worth: impl Fn(f64) -> f64) -> f64 {
    // By the enemies left, for as many of one's own as have been gone through.
    let mut means = vec![0.0; other as usize + 1];
    for shooters in (1..=own).map(f64::from) {
        means[0] = worth(shooters);
        for enemies in 1..means.len() {
            let first = shooters / (shooters + enemies as f64);
            means[enemies] = first * means[enemies - 1] + (1.0 - first) * means[enemies];
        }
    }
    means[other as usize]
}

/// The chance that `own` shooters wipe out `other` as good.
pub fn win_chance(own: u32, other: u32) -> f64 {
    expectation(own, other, |_| 1.0)
}

/// The square law for whole shooters. It tends to the root of the difference of the squares as both grow.
pub fn survivors(own: u32, other: u32) -> f64 {
    expectation(own, other, |left| left)
}

/// The chance that the first to fire wins a duel in which two fire by turns (Williams and Ancker, 1963).
pub fn duel(first: f64, second: f64) -> f64 {
    first / (1.0 - (1.0 - first) * (1.0 - second))
}

/// The attackers and the defenders who are left on a day, by the square law with `landings` (Engel, 1954). `rates` are
/// what a defender and an attacker put out of action in a day. It holds for as long as there are defenders.
pub fn engel(defenders: u32, landings: &[(u32, u32)], rates: [f64; 2], day: u32) -> [f64; 2] {
    let (pace, ratio) = ((rates[0] * rates[1]).sqrt(), (rates[0] / rates[1]).sqrt());
    let after = |[attackers, defenders]: [f64; 2], days: u32| {
        let [cosh, sinh] = [libm::cosh, libm::sinh].map(|curve| curve(pace * f64::from(days)));
        [attackers * cosh - ratio * defenders * sinh, defenders * cosh - attackers * sinh / ratio]
    };
    // The equations are linear, so each landing adds its own solution.
    let parts =
        landings.iter().filter(|one| one.0 <= day).map(|&(since, men)| after([men.into(), 0.0], day - since));
    parts.fold(after([0.0, defenders.into()], day), |sum, part| [sum[0] + part[0], sum[1] + part[1]])
}

/// ACQUIRE's chance of making out a target in unlimited time, for the line pairs resolved over N50.
pub fn acquire(ratio: f64) -> f64 {
    let power = libm::pow(ratio, 2.7 + 0.7 * ratio);
    power / (1.0 + power)
}

/// Tobler's hiking function (1993).
pub fn walking_kmh(grade: f64) -> f64 {
    6.0 * libm::exp(-3.5 * (grade + 0.05).abs())
}

/// The exact loss over a knife edge, from the Fresnel integrals.
pub fn knife_edge_db(v: f64) -> f64 {
    const STEPS: u32 = 10_000;
    let step = v / f64::from(STEPS);
    let phases = (0..STEPS).map(|index| (f64::from(index) + 0.5) * step).map(|at| FRAC_PI_2 * at * at);
    let [c, s] = [libm::cos, libm::sin].map(|wave| step * phases.clone().map(wave).sum::<f64>());
    -20.0 * libm::log10(libm::hypot(1.0 - c - s, c - s) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_theories_have_their_published_values() {
        for (own, other, chance) in [(2, 1, 0.8333), (12, 10, 0.7686), (15, 10, 0.9584)] {
            assert!((win_chance(own, other) - chance).abs() < 5e-5, "{own} v {other}");
        }
        assert!((knife_edge_db(0.0) - 6.02).abs() < 0.01 && (knife_edge_db(1.0) - 13.86).abs() < 0.01);
        let [attackers, defenders] =
            engel(21_500, &[(0, 54_000), (2, 6000), (5, 13_000)], [0.0544, 0.0106], 36);
        assert!((attackers - 52_000.0).abs() < 1000.0 && defenders.abs() < 1000.0, "{attackers} {defenders}");
        assert!((survivors(500, 300) - 400.0).abs() < 0.5);
        assert!((walking_kmh(0.0) - 5.04).abs() < 0.01 && (acquire(2.0) - 0.945).abs() < 0.001);
    }
}
