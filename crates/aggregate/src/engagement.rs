//! One step of direct fire between aggregates that are in play.

use defilade_base::Draws;
use defilade_model::Setting;

use crate::attrition::{Party, RAYS, REACH_M, Target, busy, share_fire};
use crate::{Stand, Strength};

/// An aggregate in one step.
#[derive(Clone, Copy, Debug)]
pub struct Combatant {
    /// Keys its luck.
    pub key: u64,
    /// What it has.
    pub strength: Strength,
    /// Where and how it stands.
    pub stand: Stand,
    /// Multiplies its fire.
    pub readiness: f32,
}

/// What one aggregate does to another that it has in sight.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Volley {
    /// The place of the one among the combatants.
    pub firer: usize,
    /// That of the other.
    pub target: usize,
    /// The shortest range between them.
    pub range_m: f32,
    /// For how long its weapons fire at their full rate.
    pub effort_s: f32,
    /// The value that it is expected to destroy, by the [class](Strength::class_of) of firers and of victims.
    pub harm: [[f32; 3]; 3],
}

/// Has the hostile `pairs` of `combatants` look for each other, no farther than `seeing_m`, and fire for one step.
pub fn engage(
    setting: &Setting,
    combatants: &[Combatant],
    pairs: &[[usize; 2]],
    seeing_m: f32,
    draws: Draws,
) -> Vec<Volley> {
    let rules = &setting.catalog.aggregate.play;
    let parties: Vec<Party> = combatants
        .iter()
        .map(|one| Party { stand: one.stand, strength: &one.strength, left: [1.0; 3] })
        .collect();
    let mut volleys = Vec::new();
    for (firer, targets) in sense(setting, combatants, pairs, seeing_m, draws).into_iter().enumerate() {
        let (one, first) = (&combatants[firer], volleys.len());
        let effort_s = rules.efficiency * busy(&targets) * rules.step_s as f32 * one.readiness;
        let sight = |targets: &[Target]| targets.iter().map(|target| target.sight).sum::<f32>();
        volleys.extend(targets.chunk_by(|a, b| a.index == b.index).map(|rays| Volley {
            firer,
            target: rays[0].index,
            range_m: rays.iter().map(|ray| ray.range_m).fold(f32::MAX, f32::min),
            effort_s: effort_s * sight(rays) / sight(&targets),
            harm: [[0.0; 3]; 3],
        }));
        share_fire(&parties, &parties[firer], &targets, effort_s, |target, [firers, class], value| {
            let other = &combatants[target.index];
            let exposure = exposure(setting, &other.stand, &one.stand, draws.key(one.key).key(other.key));
            let volley = volleys[first..].iter_mut().find(|volley| volley.target == target.index);
            volley.into_iter().for_each(|volley| volley.harm[firers][class] += value * exposure);
        });
    }
    volleys
}

/// What multiplies the losses of a unit to a `firer`. The ground is that of any place in it, and its position is worth
/// ever less as the enemy gets in among it.
fn exposure(setting: &Setting, target: &Stand, firer: &Stand, mut draws: Draws) -> f32 {
    let part =
        Stand { at: target.at + draws.direction() * draws.uniform().sqrt() * target.spread_m, ..*target };
    let from = firer.at + part.at - target.at;
    let afar = part.exposure(setting, from, setting.catalog.aggregate.play.position_exposure);
    afar + (1.0 - afar).max(0.0) * 2.0 * target.least_sight(firer)
}

/// What each has in its sights. Large units meet at many ranges at once, so each ray counts by itself.
fn sense(
    setting: &Setting,
    combatants: &[Combatant],
    pairs: &[[usize; 2]],
    seeing_m: f32,
    draws: Draws,
) -> Vec<Vec<Target>> {
    let mut targets = vec![Vec::new(); combatants.len()];
    for &[first, second] in pairs {
        let (one, other) = (&combatants[first], &combatants[second]);
        let (mut draws, least) = (draws.key(one.key ^ other.key), one.stand.least_sight(&other.stand));
        let rays = [(); RAYS as usize].map(|()| {
            let (light, range_m) = one.stand.ray(setting, &other.stand, &mut draws);
            let light = if range_m <= seeing_m { light } else { 0.0 };
            (light.max(least) / RAYS as f32, range_m)
        });
        let rays = || rays.into_iter().filter(|&(sight, range_m)| sight > 0.0 && range_m <= REACH_M);
        for (seer, index, seen) in [(first, second, other), (second, first, one)] {
            if seen.stand.is_found(setting, one.stand.at.distance(other.stand.at), &mut draws) {
                targets[seer].extend(rays().map(|(sight, range_m)| Target { index, sight, range_m }));
            }
        }
    }
    targets
}
