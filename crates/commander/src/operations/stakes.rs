//! What a headquarters believes of its objectives.

use defilade_base::Vec2;
use defilade_model::{Affiliation, Dossier, Goal, Picture, Setting};
use defilade_terrain::MobilityClass;
use serde::{Deserialize, Serialize};

use super::units::{Unit, worth};

/// An enemy counts against the nearest objective whose rim is this near.
const NEAR_M: f32 = 4000.0;
/// What was seen at one look counts this much at the next.
const FADING: f32 = 0.9;
/// It takes this many times the other's value to take a place.
const TAKING_RATIO: f32 = 3.0;

/// What must be done at an objective.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Need {
    Hold,
    Clear,
    Find,
    /// Bring this much value there.
    Pass(f32),
}

impl Need {
    /// What a goal asks of a force of some `value`.
    pub fn of(goal: Goal, value: f32) -> Self {
        match goal {
            Goal::Occupy { .. } => Self::Hold,
            Goal::Clear { .. } => Self::Clear,
            Goal::Find { .. } => Self::Find,
            Goal::Pass { share, .. } => Self::Pass(share * value),
        }
    }
}

/// An objective.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Stake {
    pub name: String,
    pub need: Need,
    pub at: Vec2,
    pub radius_m: f32,
    pub points: f32,
    /// The value of the enemy that is believed to be at or near it, and of that in it.
    pub enemy: f32,
    pub inside: f32,
    /// The value of the friends in it, and the most that this has been.
    pub garrison: f32,
    most: f32,
    pub is_ours: bool,
    /// Whether it needs nobody any longer.
    pub is_done: bool,
}

impl Stake {
    pub fn new(name: &str, need: Need, (at, radius_m): (Vec2, f32), points: f32) -> Self {
        let [enemy, inside, garrison, most] = [0.0; 4];
        let (name, is_ours, is_done) = (name.to_owned(), false, false);
        Self { name, need, at, radius_m, points, enemy, inside, garrison, most, is_ours, is_done }
    }
}

/// The stake that an enemy `at` a place counts against, and how far beyond its rim he is.
fn nearest(stakes: &[Stake], at: Vec2) -> Option<(usize, f32)> {
    let beyond_m = stakes.iter().map(|stake| stake.at.distance(at) - stake.radius_m).enumerate();
    beyond_m.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|one| one.1 <= NEAR_M)
}

/// Brings the stakes up to date with the picture. What the side was told of a place counts until friends have been there.
pub(super) fn appraise(
    setting: &Setting,
    stakes: &mut [Stake],
    units: &[Unit],
    picture: &Picture,
    dossier: &Dossier,
) {
    let mut known = vec![[0.0; 3]; stakes.len()];
    for track in
        picture.tracks().iter().filter(|one| !one.destroyed && one.affiliation != Affiliation::Neutral)
    {
        let Some((index, beyond_m)) = nearest(stakes, track.at) else { continue };
        let kind = track.kind.or_else(|| setting.kinds.typical(track.class.unwrap_or(MobilityClass::Foot)));
        let value = kind.map_or(0.0, |kind| setting.kinds[kind].equipment.value);
        known[index][0] += value;
        known[index][1] += if beyond_m <= 0.0 { value } else { 0.0 };
    }
    for rumor in &dossier.intelligence {
        if let Some((index, _)) = nearest(stakes, rumor.at) {
            known[index][2] += worth(setting, &rumor.inventory);
        }
    }
    for (stake, [near, inside, told]) in stakes.iter_mut().zip(known) {
        let garrison = units.iter().map(|unit| unit.value_in(picture, stake.at, stake.radius_m)).sum();
        (stake.garrison, stake.most, stake.inside) = (garrison, stake.most.max(garrison), inside);
        let remembered = if garrison > 0.0 { 0.0 } else { FADING * stake.enemy };
        stake.enemy = near.max(remembered).max(if stake.most > 0.0 { 0.0 } else { told });
        stake.is_ours =
            garrison > TAKING_RATIO * inside || (stake.is_ours && inside <= TAKING_RATIO * garrison);
        stake.is_done = match stake.need {
            Need::Hold => false,
            Need::Clear => stake.most > 0.0 && inside == 0.0,
            Need::Find => stake.is_done || stake.most > 0.0,
            Need::Pass(value) => stake.most >= value,
        };
    }
}
