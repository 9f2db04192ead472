//! Heterogeneous Lanchester equations: who sees whom, and how fire is shared out. Rehearsals and play both go by them.

use defilade_base::{Draws, Vec2};
use defilade_model::Setting;
use defilade_terrain::sight::Spot;

use crate::Strength;
use crate::strength::{BANDS_M, CLASSES, SOLDIERS, VEHICLES};

/// Up to so many rays are cast between two units in a step, between places this high.
pub(crate) const RAYS: u32 = 3;
const EYE_M: f32 = 2.5;
/// No direct fire reaches farther.
pub const REACH_M: f32 = BANDS_M[BANDS_M.len() - 1].0;
/// Soldiers are out of their vehicles with the enemy this near, and always at a halt.
const DISMOUNTED_M: f32 = 450.0;
/// Beyond that they make this share of a target.
const DISTANT_SOLDIERS: f32 = 0.15;
/// Fire comes from a flank below this cosine.
const FLANK_COSINE: f32 = 0.5;
/// A unit is in position after it has stood this long.
const SETTLING_S: f32 = 240.0;

/// Where and how a unit stands.
#[derive(Clone, Copy, Debug)]
pub struct Stand {
    /// Its middle.
    pub at: Vec2,
    /// Which way it faces.
    pub facing: Vec2,
    /// How far it is spread around its middle.
    pub spread_m: f32,
    /// How long it has stood there; 0 on the move.
    pub stood_s: f32,
    /// How far it is dug in, from 0 to 1.
    pub dug: f32,
    /// Whether it fired in the last step.
    pub has_fired: bool,
}

impl Stand {
    /// One ray between a place in each of two units: the share of the light that gets through, and its length.
    pub(crate) fn ray(&self, setting: &Setting, other: &Self, draws: &mut Draws) -> (f32, f32) {
        let [eye, target] = [self, other].map(|end| {
            let at = end.at + Vec2::new(draws.between(-1.0, 1.0), draws.between(-1.0, 1.0)) * end.spread_m;
            Spot::new(setting.terrain.grid().clamp(at, 0.0), EYE_M)
        });
        (setting.terrain.ground().visibility(eye, target), eye.at.distance(target.at))
    }

    /// Those who are among each other see this much of each other, however thick the wood.
    pub(crate) fn least_sight(&self, other: &Self) -> f32 {
        (1.0 - self.at.distance(other.at) / (DISMOUNTED_M + self.spread_m + other.spread_m)).max(0.0) / 2.0
    }

    /// Whether one who has a line of sight to it from `range_m` makes it out in this step.
    pub(crate) fn is_found(&self, setting: &Setting, range_m: f32, draws: &mut Draws) -> bool {
        self.has_fired
            || self.stood_s < SETTLING_S
            || draws.chance(setting.catalog.aggregate.finding * 1000.0 / range_m.max(1.0))
    }

    /// Whether its soldiers are out of their vehicles against an enemy at `range_m`.
    pub(crate) fn is_afoot(&self, strength: &Strength, range_m: f32) -> bool {
        self.stood_s > 0.0 || range_m <= DISMOUNTED_M || strength.value[VEHICLES] == 0.0
    }

    /// What multiplies its losses to fire `from` a place.
    pub(crate) fn exposure(&self, setting: &Setting, from: Vec2, position_exposure: f32) -> f32 {
        let (rules, fieldcraft) = (&setting.catalog.aggregate, &setting.catalog.fieldcraft);
        let is_flanked = (from - self.at).normalize_or(self.facing).dot(self.facing) < FLANK_COSINE;
        let aspect = match (is_flanked, self.has_fired) {
            (true, false) => rules.flanked,
            (true, true) => rules.flanked.sqrt(),
            (false, _) => 1.0,
        };
        if self.stood_s < SETTLING_S {
            return aspect;
        }
        let cover = rules.cover.get(&setting.terrain.surface_at(self.at)).copied().unwrap_or(1.0);
        aspect * position_exposure * cover * (1.0 - self.dug * (1.0 - fieldcraft.dug_in_exposure))
    }
}

/// A unit in a step.
pub(crate) struct Party<'a> {
    pub stand: Stand,
    pub strength: &'a Strength,
    /// The share of that which is left of each class.
    pub left: [f32; 3],
}

/// A unit that another has in its sights.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub index: usize,
    /// The share of the rays that got through.
    pub sight: f32,
    pub range_m: f32,
}

/// The share of its time in which a unit has something to fire at.
pub(crate) fn busy(targets: &[Target]) -> f32 {
    targets.iter().map(|target| target.sight).sum::<f32>().min(1.0)
}

/// Has each class of a unit share `effort_s` of fire among the targets, by what they are worth and how easily they
/// are killed. `hit` is given each target, the classes of firers and victims, and the value destroyed in the open.
pub(crate) fn share_fire(
    parties: &[Party],
    one: &Party,
    targets: &[Target],
    effort_s: f32,
    mut hit: impl FnMut(Target, [usize; 2], f32),
) {
    for firers in CLASSES {
        let bears = |target: &&Target| firers != SOLDIERS || one.stand.is_afoot(one.strength, target.range_m);
        let options = targets.iter().filter(bears).flat_map(|&target| CLASSES.map(|class| (target, class)));
        let options = options.map(|(target, class)| {
            let (other, band) =
                (&parties[target.index], BANDS_M.partition_point(|band| band.0 < target.range_m));
            let shows = match class {
                SOLDIERS if !other.stand.is_afoot(other.strength, target.range_m) => 0.0,
                SOLDIERS if target.range_m > DISMOUNTED_M => DISTANT_SOLDIERS,
                _ => 1.0,
            };
            let rate = one.left[firers] * one.strength.fire[firers][class][band];
            (
                target,
                class,
                rate,
                rate * shows * target.sight * other.left[class] * other.strength.value[class],
            )
        });
        let weights: f32 = options.clone().map(|option| option.3).sum();
        for (target, class, rate, weight) in options.filter(|option| option.3 > 0.0) {
            hit(target, [firers, class], effort_s * rate * weight / weights);
        }
    }
}
