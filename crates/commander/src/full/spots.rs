//! The spot table: all that has been reported of the enemy, fading with age.

use std::collections::BTreeMap;

use defilade_aggregate::{Armory, Strength};
use defilade_base::{Tick, TrackId, Vec2, math};
use defilade_model::{Affiliation, KindId, Picture, Setting, Track};
use defilade_terrain::MobilityClass;
use serde::{Deserialize, Serialize};

/// What moved fades this many times as fast.
const MOVING_FADE: f32 = 4.0;
/// A spot is struck out if it is this old and a friend has since come this near.
const UNCONFIRMED_S: u32 = 90;
const SEARCHED_M: f32 = 150.0;
/// One that counts less than this is no longer gone by.
const FADED: f32 = 0.15;
/// Spots this near to one are a force.
const FORCE_M: f32 = 650.0;
/// Spots this near to one fire from the same place, and no more such places than this are minded.
const THREAT_M: f32 = 200.0;
const MOST_THREATS: usize = 24;
/// A carrier is taken to hold this share of its seats, and to take half of them with it.
const FILLED: f32 = 0.8;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Spot {
    pub at: Vec2,
    pub seen: Tick,
    pub velocity: Vec2,
    /// What it is, or is taken for.
    pub kind: KindId,
    pub is_destroyed: bool,
    /// Whether it was looked for there and not found.
    is_gone: bool,
}

/// Spots that lie together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Force {
    pub at: Vec2,
    pub strength: Strength,
    pub seen: Tick,
    pub velocity: Vec2,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Spots {
    table: BTreeMap<TrackId, Spot>,
    /// Where civilians were last seen.
    civilians: BTreeMap<TrackId, Vec2>,
}

fn presumed(setting: &Setting, track: &Track) -> Option<KindId> {
    track.kind.or_else(|| setting.kinds.typical(track.class.unwrap_or(MobilityClass::Foot)))
}

impl Spots {
    /// Takes in the picture.
    pub fn update(&mut self, setting: &Setting, picture: &Picture) {
        for track in picture.tracks() {
            let kind = presumed(setting, track).filter(|&kind| !setting.kinds[kind].equipment.flies());
            if track.affiliation == Affiliation::Neutral {
                self.table.remove(&track.id);
                self.civilians.insert(track.id, track.at);
            } else if let Some(kind) =
                kind.filter(|_| track.affiliation == Affiliation::Hostile || self.civilians.is_empty())
            {
                let known = self.table.get(&track.id);
                let is_gone = known.is_some_and(|spot| spot.is_gone && spot.seen >= track.seen);
                let is_destroyed = track.destroyed || known.is_some_and(|spot| spot.is_destroyed);
                self.table.insert(
                    track.id,
                    Spot {
                        at: track.at,
                        seen: track.seen,
                        velocity: track.velocity,
                        kind,
                        is_destroyed,
                        is_gone,
                    },
                );
            }
        }
        for spot in self.table.values_mut().filter(|spot| !spot.is_gone && !spot.is_destroyed) {
            let mut friends =
                picture.friends().iter().filter(|status| status.time.since(spot.seen) > UNCONFIRMED_S);
            spot.is_gone = friends.any(|status| {
                status.at.distance(spot.at) <= SEARCHED_M && !status.activity.is_out_of_action()
            });
        }
    }

    /// Every spot that there has been.
    pub fn all(&self) -> impl Iterator<Item = &Spot> {
        self.table.values()
    }

    /// Those that are still gone by, each with how much it counts.
    pub fn live(&self, setting: &Setting, now: Tick) -> impl Iterator<Item = (&Spot, f32)> {
        let half_life_s = 60.0 * setting.catalog.staff.spot_half_life_min;
        let weighed = self.all().filter(|spot| !spot.is_destroyed && !spot.is_gone).map(move |spot| {
            let fade = if spot.velocity == Vec2::ZERO { 1.0 } else { MOVING_FADE };
            (spot, math::exp(-std::f32::consts::LN_2 * fade * now.since(spot.seen) as f32 / half_life_s))
        });
        weighed.filter(|&(_, weight)| weight >= FADED)
    }

    /// The value that is believed to be in an area.
    pub fn value_in(&self, setting: &Setting, now: Tick, at: Vec2, radius_m: f32) -> f32 {
        let there = self.live(setting, now).filter(|(spot, _)| spot.at.distance(at) <= radius_m);
        there.map(|(spot, weight)| weight * setting.kinds[spot.kind].equipment.value).sum()
    }

    /// The value that is known to have been destroyed.
    pub fn destroyed(&self, setting: &Setting, armory: &Armory) -> f32 {
        let lost = self.all().filter(|spot| spot.is_destroyed);
        lost.map(|spot| armory.of(spot.kind).value() + riders(setting, armory, spot).value() / 2.0).sum()
    }

    /// The forces that the live spots make, the strongest first.
    pub fn forces(&self, setting: &Setting, armory: &Armory, now: Tick) -> Vec<Force> {
        let mut left: Vec<(&Spot, f32)> = self.live(setting, now).collect();
        let worth = |&(spot, weight): &(&Spot, f32)| weight * setting.kinds[spot.kind].equipment.value;
        left.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let mut forces = Vec::new();
        while let Some(&(first, _)) = left.first() {
            let spots: Vec<(&Spot, f32)> =
                left.extract_if(.., |(spot, _)| spot.at.distance(first.at) <= FORCE_M).collect();
            let mean = |of: fn(&Spot) -> Vec2| {
                spots.iter().map(|one| of(one.0) * worth(one)).sum::<Vec2>()
                    / spots.iter().map(worth).sum::<f32>()
            };
            let sum = |soldiers: bool| {
                let some = spots
                    .iter()
                    .filter(|(spot, _)| setting.kinds[spot.kind].equipment.is_soldier() == soldiers);
                some.map(|&(spot, weight)| armory.of(spot.kind) * weight).sum::<Strength>()
            };
            // Soldiers who have been seen are those whom the carriers were taken to hold.
            let (afoot, aboard) = (
                sum(true),
                spots.iter().map(|&(spot, weight)| riders(setting, armory, spot) * weight).sum::<Strength>(),
            );
            forces.push(Force {
                at: mean(|spot| spot.at),
                strength: sum(false) + if afoot.value() > aboard.value() { afoot } else { aboard },
                seen: spots.iter().map(|(spot, _)| spot.seen).max().unwrap_or(now),
                velocity: mean(|spot| spot.velocity),
            });
        }
        forces.sort_by(|a, b| b.strength.value().total_cmp(&a.strength.value()));
        forces
    }

    /// The places from which armed enemies can fire, each with their value.
    pub fn threats(&self, setting: &Setting, now: Tick) -> Vec<defilade_aggregate::Threat> {
        let value = |spot: &Spot| {
            let equipment = &setting.kinds[spot.kind].equipment;
            equipment.value * f32::from(!equipment.weapons.is_empty())
        };
        let mut spots: Vec<(Vec2, f32)> =
            self.live(setting, now).map(|(spot, weight)| (spot.at, weight * value(spot))).collect();
        spots.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut threats: Vec<(Vec2, f32)> = Vec::new();
        for (at, value) in spots {
            match threats.iter_mut().find(|one| one.0.distance(at) <= THREAT_M) {
                Some(one) => one.1 += value,
                None => threats.extend((value > 0.0 && threats.len() < MOST_THREATS).then_some((at, value))),
            }
        }
        threats
    }

    /// Where civilians are, a place for each crowd.
    pub fn civilians(&self) -> Vec<Vec2> {
        let mut places: Vec<Vec2> = Vec::new();
        for &at in self.civilians.values() {
            places.extend(places.iter().all(|other| other.distance(at) > FORCE_M).then_some(at));
        }
        places
    }
}

fn riders(setting: &Setting, armory: &Armory, spot: &Spot) -> Strength {
    let (equipment, soldier) =
        (&setting.kinds[spot.kind].equipment, setting.kinds.typical(MobilityClass::Foot));
    let soldier =
        soldier.filter(|_| !equipment.weapons.is_empty()).map(|kind| armory.of(kind)).unwrap_or_default();
    soldier * (FILLED * f32::from(equipment.seats))
}
