//! The steps of the supporting arms that are neither fire, flight nor engineers' work.

use defilade_base::Vec2;
use defilade_model::Intent;
use defilade_model::drill::{Chore, Gait, Place};

use super::Outcome;
use super::frame::Frame;
use super::steps::Hand;

/// Serving is over when nobody has been served for this long.
const UNWANTED_S: u32 = 35;
/// Passengers take this long to get aboard, and are counted this long after.
const BOARDING_S: u32 = 60;
const COUNTING_S: u32 = 4;
/// A unit gives up after this long without word of the one that it is to fetch.
const SILENCE_S: u32 = 180;
/// Exhaust smoke is made this often, in rounds of four seconds.
const PUFF_ROUNDS: u32 = 2;

impl Hand<'_, '_> {
    pub(super) fn begin_chore(&mut self, frame: &mut Frame, chore: Chore) -> Outcome {
        let now = self.situation.now();
        match chore {
            Chore::Emit(is_on) => frame.emits = Some(is_on),
            Chore::Embark => self.hands.aboard = self.passengers(),
            Chore::Exhaust(time_s) => self.hands.exhaust = now.after(time_s as u32),
            Chore::Adjust | Chore::Volleys(..) => {
                self.hands.guns =
                    self.situation.percept.bodies.iter().map(|body| (body.id, body.shots)).collect()
            }
            Chore::Make(_) | Chore::Open | Chore::Demolish | Chore::Fortify => {
                return self.begin_work(frame, chore);
            }
            Chore::Strike | Chore::Circle => return Outcome::Failed("it has no aircraft".to_owned()),
            _ => {}
        }
        self.proceed_chore(frame, chore)
    }

    pub(super) fn proceed_chore(&mut self, frame: &mut Frame, chore: Chore) -> Outcome {
        let (situation, elapsed_s) = (self.situation, self.elapsed_s(frame));
        let is_done = match chore {
            Chore::Adjust => return self.adjust(frame),
            Chore::Volleys(count, payload) => return self.fire_volleys(frame, count as u16, payload),
            Chore::Make(_) | Chore::Open | Chore::Demolish | Chore::Fortify => {
                return self.go_on_working(frame, chore);
            }
            Chore::Embark => return self.embark(frame),
            Chore::StandBy => {
                self.stand();
                false
            }
            Chore::Serve => {
                let served = situation.percept.awareness.served;
                served.map_or(elapsed_s, |time| situation.now().since(time).min(elapsed_s)) >= UNWANTED_S
            }
            _ => true,
        };
        if is_done { Outcome::Done } else { Outcome::Going }
    }

    /// How long the present step has lasted.
    pub(super) fn elapsed_s(&self, frame: &Frame) -> u32 {
        frame.step_began.map_or(0, |began| self.situation.now().since(began.time))
    }

    /// Has moving vehicles make exhaust smoke, while a step has asked for it.
    pub(super) fn trail_smoke(&mut self) {
        let (situation, now) = (self.situation, self.situation.now());
        if now < self.hands.exhaust && situation.percept.fresh && (now.0 / 4).is_multiple_of(PUFF_ROUNDS) {
            let smokers = situation
                .vehicles()
                .filter(|body| body.speed_mps > 0.0 && situation.equipment(body).exhaust_smoke);
            self.out.intents.extend(smokers.map(|body| (body.id, Intent::Exhaust)));
        }
    }

    /// Where the unit that it works for last said it was.
    pub(super) fn client(&self, frame: &Frame) -> Option<Vec2> {
        Some(self.situation.percept.picture.friend(frame.mission.client?)?.at)
    }

    /// Sets off for that unit, once there is fresh word of it.
    pub(super) fn seek_client(&mut self, frame: &mut Frame, gait: Gait) -> Outcome {
        let Some(client) = frame.mission.client else {
            return Outcome::Failed("it was not told whom to fetch".to_owned());
        };
        let word = self.situation.percept.picture.friend(client);
        if word.is_none_or(|status| self.situation.now().since(status.time) > SILENCE_S) {
            let reason = "it has no word of the unit that it is to fetch";
            return if self.elapsed_s(frame) < SILENCE_S {
                Outcome::Going
            } else {
                Outcome::Failed(reason.to_owned())
            };
        }
        self.hands.is_asking = false;
        if self.situation.flies() {
            self.take_off(frame, gait, Place::Client)
        } else {
            self.set_off(frame, gait, Place::Client)
        }
    }

    fn passengers(&self) -> u32 {
        self.situation.percept.bodies.iter().map(|body| u32::from(body.passengers)).sum()
    }

    fn embark(&mut self, frame: &Frame) -> Outcome {
        let (bodies, elapsed_s) = (self.situation.percept.bodies, self.elapsed_s(frame));
        match frame.mission.client.zip(bodies.first()) {
            _ if elapsed_s < BOARDING_S => Outcome::Going,
            _ if elapsed_s > BOARDING_S + COUNTING_S && self.passengers() > self.hands.aboard => {
                Outcome::Done
            }
            Some((client, body)) if elapsed_s <= BOARDING_S + 2 * COUNTING_S => {
                self.out.intents.push((body.id, Intent::Embark(client)));
                Outcome::Going
            }
            _ => Outcome::Failed(
                "it lifts only one platoon that is near, has no vehicles and fits its seats".to_owned(),
            ),
        }
    }
}
