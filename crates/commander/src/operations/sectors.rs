//! How a headquarters shares its units among its objectives.

use defilade_base::{Vec2, math};

use super::stakes::{Need, Stake};
use super::units::Unit;

/// An enemy who has not been seen is supposed to bring this share of its own strength against what it does not have, and
/// that share against what it has.
const SUPPOSED: (f32, f32) = (0.7, 0.3);
/// A unit is taken to make this speed, and to be worth half after a march of that length.
pub(super) const MARCH_MPS: f32 = 4.0;
const HALVING_M: f32 = 20_000.0;
/// A unit counts this many times where it has been sent already, so that it is not sent to and fro.
const STEADINESS: f32 = 1.3;
const PASSES: usize = 3;

/// Some neighboring objectives, which go to the same units.
#[derive(Clone, Debug)]
pub(super) struct Sector<'a> {
    pub stakes: &'a [Stake],
    pub at: Vec2,
    pub radius_m: f32,
    points: f32,
    /// The value that gives an even chance there.
    opposition: f32,
}

impl<'a> Sector<'a> {
    /// Cuts `stakes`, which are in order along the front, into at most `count` sectors. `own` is the value of all that
    /// can be sent, and `odds` are those wanted against an enemy who has been found.
    pub fn cut(stakes: &'a [Stake], count: usize, own: f32, odds: f32) -> Vec<Self> {
        let (all, count) = (stakes.len(), count.min(stakes.len()));
        let opposition = |stake: &Stake| match stake.need {
            Need::Pass(value) => value.max(stake.enemy),
            _ if stake.is_ours => stake.enemy.max(SUPPOSED.1 * own / all as f32),
            _ => (stake.enemy * odds.sqrt()).max(SUPPOSED.0 * own / all as f32),
        };
        let sector = |number: usize| {
            let stakes = &stakes[number * all / count..(number + 1) * all / count];
            let at = math::centroid(stakes.iter().map(|stake| stake.at)).unwrap_or_default();
            Self {
                stakes,
                at,
                radius_m: stakes
                    .iter()
                    .map(|stake| stake.at.distance(at) + stake.radius_m)
                    .fold(0.0, f32::max),
                points: stakes.iter().map(|stake| stake.points.max(f32::EPSILON)).sum(),
                opposition: stakes.iter().map(opposition).sum(),
            }
        };
        (0..count).map(sector).collect()
    }

    pub fn has_enemy(&self) -> bool {
        self.stakes.iter().any(|stake| stake.enemy > 0.0)
    }

    pub fn is_ours(&self) -> bool {
        self.stakes.iter().all(|stake| stake.is_ours)
    }

    /// The points that a force of some value can expect there, by the square law.
    fn expectation(&self, value: f32) -> f32 {
        self.points * value * value / (value * value + self.opposition * self.opposition).max(f32::EPSILON)
    }

    /// What a unit would be worth there, with `left_s` until the battle ends.
    fn worth_of(&self, unit: &Unit, left_s: f32) -> f32 {
        let distance_m = (unit.at.distance(self.at) - self.radius_m).max(0.0);
        let timeliness = (2.0 - distance_m / (MARCH_MPS * left_s).max(1.0)).clamp(0.01, 1.0);
        let steadiness = if unit.sector.is_some_and(|(at, _)| at == self.at) { STEADINESS } else { 1.0 };
        unit.value * timeliness * steadiness * HALVING_M / (HALVING_M + distance_m)
    }
}

/// The sector of each of `units`, which are in order along the front. They start from where they have been sent, or else
/// from the sector ahead of them, and each that is not `is_fixed` changes if that raises the points to be expected.
pub(super) fn share_out(
    sectors: &[Sector],
    units: &[&Unit],
    left_s: f32,
    is_fixed: impl Fn(&Unit) -> bool,
) -> Vec<usize> {
    let present =
        |unit: &Unit| sectors.iter().position(|sector| unit.sector.is_some_and(|(at, _)| at == sector.at));
    let ahead = |rank: usize| (2 * rank + 1) * sectors.len() / (2 * units.len());
    let mut shares: Vec<usize> =
        units.iter().enumerate().map(|(rank, unit)| present(unit).unwrap_or(ahead(rank))).collect();
    let mut forces = vec![0.0; sectors.len()];
    units
        .iter()
        .zip(&shares)
        .for_each(|(unit, &share)| forces[share] += sectors[share].worth_of(unit, left_s));
    for _ in 0..PASSES {
        for (unit, share) in
            units.iter().zip(&mut shares).filter(|(unit, _)| !is_fixed(unit) || present(unit).is_none())
        {
            forces[*share] -= sectors[*share].worth_of(unit, left_s);
            let gain = |index: &usize| {
                let (sector, force) = (&sectors[*index], forces[*index]);
                sector.expectation(force + sector.worth_of(unit, left_s)) - sector.expectation(force)
            };
            *share = (0..sectors.len()).max_by(|a, b| gain(a).total_cmp(&gain(b))).unwrap_or(*share);
            forces[*share] += sectors[*share].worth_of(unit, left_s);
        }
    }
    shares
}
