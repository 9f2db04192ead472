//! Attacks from the air: from a hover behind a crest, or in passes.

use defilade_base::{Tick, Vec2};
use defilade_model::catalog::{Flight, Weapon};
use defilade_model::{Affiliation, Body, Intent, Track};
use defilade_terrain::sight::Spot;
use serde::{Deserialize, Serialize};

use super::Outcome;
use super::flying::{WATCHER_M, flight_of};
use super::frame::Frame;
use super::steps::Hand;
use crate::knowledge::{present, presumed_kind};

/// The heights to which a helicopter may rise to see its target, the lowest first.
const POP_UPS_M: [f32; 6] = [25.0, 40.0, 60.0, 90.0, 130.0, 200.0];
/// It stays up this long, or while it is firing; and down that long.
const UP_S: u32 = 45;
const DOWN_S: u32 = 15;
/// It fires from these shares of its range, at so many bearings to each side, this many radians apart.
const STANDOFFS: [f32; 3] = [0.75, 0.6, 0.45];
const BEARINGS: i32 = 5;
const BEARING_STEP: f32 = 0.2;
/// It closes by this share of the way each time that it has found nothing, and gives up after so many times.
const CLOSING: f32 = 0.25;
const MOST_LOOKS: u8 = 4;
/// Whatever is this near to the target is attacked. Aircraft are chased from any distance.
const QUARRY_M: f32 = 2000.0;
/// A pass is over this near to its mark, and leads on for this many seconds. There are at most so many.
const OVERHEAD_S: f32 = 2.0;
const RUN_OUT_S: u32 = 16;
const MOST_PASSES: u8 = 3;

/// An attack under way.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Strike {
    /// Where it hovers.
    post: Option<Vec2>,
    /// Whether it is down behind its crest, or running out after a pass; and until when that, or a look, lasts.
    is_off: bool,
    until: Tick,
    /// The passes that it has made, or the looks that have found nothing.
    tries: u8,
    has_fired: bool,
}

impl Hand<'_, '_> {
    /// The lowest height from which `target` is seen at `at`.
    fn pop_up_m(&self, at: Vec2, target: Vec2) -> Option<f32> {
        POP_UPS_M.into_iter().find(|&height_m| {
            self.situation.ground().visibility(Spot::new(at, height_m), Spot::new(target, 1.0)) > 0.5
        })
    }

    /// Where to attack from: for what hovers, a place that is hidden when it is low and not when it is a little higher.
    pub(super) fn firing_point_aloft(&self, leader: &Body, flight: &Flight, target: Vec2) -> Vec2 {
        let situation = self.situation;
        let range_m =
            situation.setting.kinds[leader.kind].weapons.first().map_or(QUARRY_M, |main| main.range_m);
        let home = (leader.at - target).normalize_or(Vec2::Y);
        let straight = target + home * range_m.min(leader.at.distance(target));
        if flight.min_speed_kmh > 0.0 {
            return straight;
        }
        let places = STANDOFFS.iter().flat_map(|share| {
            (-BEARINGS..=BEARINGS).map(move |step| {
                situation.on_map(
                    target + Vec2::from_angle(step as f32 * BEARING_STEP).rotate(home) * share * range_m,
                )
            })
        });
        let costs = places.filter_map(|at| {
            let is_seen = situation
                .ground()
                .visibility(Spot::new(target, WATCHER_M), Spot::new(at, flight.low_height_m + WATCHER_M))
                > 0.0;
            Some((at, self.pop_up_m(at, target)? + 200.0 * f32::from(is_seen) + at.distance(straight) / 25.0))
        });
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(straight, |(at, _)| at)
    }

    pub(super) fn strike(&mut self, frame: &Frame) -> Outcome {
        let (situation, target) = (self.situation, frame.target(self.situation, self.beliefs).center);
        let loaded = |body: &Body| {
            let (weapons, rounds) = (situation.setting.kinds[body.kind].weapons.iter(), body.rounds);
            weapons
                .zip(0..)
                .filter(move |&(weapon, slot)| rounds[usize::from(slot)] >= weapon.burst)
                .collect::<Vec<(&Weapon, u8)>>()
        };
        let is_armed = |body: &&Body| {
            body.damage.can_fire()
                && loaded(body).iter().any(|&(weapon, slot)| slot == 0 || weapon.indirect.is_some())
        };
        let Some((leader, flight)) =
            situation.aircraft().find(is_armed).and_then(|body| Some((body, flight_of(situation, body)?)))
        else {
            return Outcome::Done;
        };
        let is_quarry = |track: &&Track| {
            presumed_kind(situation, track).is_some_and(|kind| {
                let bears = |&(weapon, _): &(&Weapon, u8)| {
                    weapon.engages(&kind.equipment) || (weapon.indirect.is_some() && !kind.equipment.flies())
                };
                (kind.equipment.flies() || track.at.distance(target) <= QUARRY_M)
                    && loaded(leader).iter().any(bears)
            })
        };
        let worth = |track: &Track| {
            presumed_kind(situation, track).map_or(0.0, |kind| kind.equipment.value)
                / (QUARRY_M + track.at.distance(leader.at))
        };
        let quarry = present(situation)
            .filter(is_quarry)
            .max_by(|a, b| worth(a).total_cmp(&worth(b)))
            .map(|track| track.at);
        if flight.min_speed_kmh == 0.0 {
            return self.pop_up(frame, leader, quarry.unwrap_or(target));
        }

        let (mark, now) = (quarry.unwrap_or(target), situation.now());
        let danger_m = situation.setting.catalog.fires.danger_close_m;
        let is_safe = situation.percept.comrades.iter().all(|friends| friends.at.distance(mark) > danger_m)
            && situation.percept.picture.tracks().iter().all(|track| {
                track.affiliation != Affiliation::Neutral || track.at.distance(mark) > danger_m / 2.0
            })
            && situation.bounds().allows_fire(mark, mark, danger_m / 2.0);
        for body in situation
            .aircraft()
            .filter(|body| is_safe && body.heading.dot((mark - body.at).normalize_or_zero()) > 0.9)
        {
            let bomb = loaded(body).into_iter().find(|(weapon, _)| weapon.indirect.is_some());
            self.out.intents.extend(bomb.map(|(_, weapon)| {
                (body.id, Intent::Shell { at: mark, weapon, mission: now, observer: None })
            }));
        }
        let state = &mut self.hands.strike;
        state.is_off &= now < state.until;
        if !state.is_off
            && leader.upkeep.height_m > 0.0
            && leader.at.distance(mark) <= OVERHEAD_S * leader.speed_mps
        {
            (state.is_off, state.until, state.tries) =
                (true, now.after(RUN_OUT_S), state.tries.saturating_add(1));
        }
        // What is slow, and is itself the round, loiters for as long as its drill lets it.
        if state.tries >= MOST_PASSES && !loaded(leader).iter().any(|(weapon, _)| weapon.one_way) {
            return Outcome::Done;
        }
        let is_off = state.is_off;
        self.fly(frame, |body, flight| {
            (if is_off { body.at + body.heading * QUARRY_M } else { mark }, flight.cruise_height_m)
        });
        Outcome::Going
    }

    /// Rises until it sees `mark`, fires, and sinks again.
    fn pop_up(&mut self, frame: &Frame, leader: &Body, mark: Vec2) -> Outcome {
        let (now, is_firing) =
            (self.situation.now(), self.situation.aircraft().any(|body| body.engaging.is_some()));
        let state = &mut self.hands.strike;
        let mut post = *state.post.get_or_insert_with(|| {
            state.until = now.after(UP_S);
            self.hands
                .airhead
                .filter(|point| point.distance(leader.at) <= QUARRY_M / 4.0)
                .unwrap_or(leader.at)
        });
        state.has_fired |= is_firing;
        if now >= state.until && (state.is_off || !is_firing) {
            if !state.is_off && !std::mem::take(&mut state.has_fired) {
                (state.tries, post) = (state.tries + 1, post.lerp(mark, CLOSING));
            }
            state.is_off = !state.is_off;
            (state.post, state.until) = (Some(post), now.after(if state.is_off { DOWN_S } else { UP_S }));
        }
        if state.tries >= MOST_LOOKS {
            return Outcome::Done;
        }
        let is_off = state.is_off;
        if self.situation.percept.fresh {
            let up_m = self.pop_up_m(post, mark).unwrap_or(POP_UPS_M[POP_UPS_M.len() - 1]);
            self.fly(frame, |_, flight| (post, if is_off { flight.low_height_m } else { up_m }));
        }
        Outcome::Going
    }
}
