//! How much enemy fire bears on each part of a theater.

use defilade_base::Vec2;
use defilade_terrain::Terrain;
use defilade_terrain::sight::Spot;

const EYE_M: f32 = 2.5;
/// Fire counts in full within the first range, and not at all beyond the second.
const REACH_M: (f32, f32) = (2200.0, 3300.0);
/// An enemy counts this near whether he sees a place or not, for he may stand elsewhere than is believed.
const NEAR_M: f32 = 800.0;
const NEAR_SHARE: f32 = 0.5;
/// This much value makes a danger of one, and there is none greater than that.
const PLATOON: f32 = 100.0;
const WORST: f32 = 4.0;

/// An enemy who is known or supposed: where he is, and his value.
pub type Threat = (Vec2, f32);

/// The platoons' worth of the enemy that has a place in sight and in range.
fn exposure(terrain: &Terrain, threats: &[Threat], at: Vec2) -> f32 {
    let bearing = |&(from, value): &Threat| {
        let reach = ((REACH_M.1 - from.distance(at)) / (REACH_M.1 - REACH_M.0)).min(1.0);
        if reach > 0.0 {
            value * reach * terrain.ground().visibility(Spot::new(from, EYE_M), Spot::new(at, EYE_M))
        } else {
            0.0
        }
    };
    threats.iter().map(bearing).sum::<f32>() / PLATOON
}

/// That, and a share of those who are near. Unless it `looks`, it goes by distance alone.
pub fn danger(terrain: &Terrain, threats: &[Threat], looks: bool, at: Vec2) -> f32 {
    let near: f32 =
        threats.iter().map(|&(from, value)| value * (1.0 - from.distance(at) / NEAR_M).max(0.0)).sum();
    (NEAR_SHARE * near / PLATOON + if looks { exposure(terrain, threats, at) } else { 0.0 }).min(WORST)
}
