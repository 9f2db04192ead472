//! A battery's steps: adjusting, and firing for effect.

use defilade_base::{Vec2, math};
use defilade_model::catalog::{Payload, Weapon};
use defilade_model::{Body, Intent};

use super::Outcome;
use super::frame::Frame;
use super::steps::Hand;

/// Explosive and guided rounds are spread this far around the target, unless the order gives its size.
const SHEAF_M: f32 = 45.0;
/// Smoke and flares lie side by side, these many radii apart. Smoke falls upwind by this many seconds' drift.
const SCREEN_RADII: f32 = 1.4;
const FLARE_RADII: f32 = 0.4;
const DRIFT_S: f32 = 25.0;
/// A gun that has not fired in this many times what its volleys should take is not waited for.
const PATIENCE: u32 = 3;

/// One gun with the shell that is wanted.
#[derive(Clone, Copy)]
struct Gun<'a> {
    body: &'a Body,
    slot: u8,
    weapon: &'a Weapon,
    /// The volleys that it has fired in this step.
    fired: u16,
}

impl<'a> Hand<'a, '_> {
    /// The guns that can fire `payload` at the target, or why none can.
    fn guns(&self, target: Vec2, payload: Payload) -> Result<Vec<Gun<'a>>, String> {
        let situation = self.situation;
        let gun = |body: &'a Body| {
            let mut weapons = situation.setting.kinds[body.kind].weapons.iter().zip(0..);
            let (weapon, slot) =
                weapons.find(|(weapon, _)| weapon.indirect.is_some_and(|shell| shell.payload == payload))?;
            let before = self.hands.guns.iter().find(|(id, _)| *id == body.id)?.1;
            Some(Gun { body, slot, weapon, fired: body.shots - before })
        };
        let mut guns: Vec<Gun> =
            situation.percept.bodies.iter().filter(|body| body.damage.can_fire()).filter_map(gun).collect();
        let mut keep = |is_fit: &dyn Fn(&Gun) -> bool, fault: String| {
            guns.retain(is_fit);
            if guns.is_empty() { Err(fault) } else { Ok(()) }
        };
        let rounds = payload.name();
        keep(&|_| true, format!("it has no gun that fires {rounds} rounds"))?;
        keep(
            &|gun| gun.fired > 0 || gun.body.rounds[usize::from(gun.slot)] >= gun.weapon.burst,
            format!("it has no {rounds} rounds left"),
        )?;
        keep(
            &|gun| gun.weapon.reaches(gun.body.at.distance(target)),
            "the target is out of its range".to_owned(),
        )?;
        let is_harmless = matches!(payload, Payload::Smoke | Payload::Illumination);
        keep(
            &|_| is_harmless || situation.bounds().allows_fire(target, target, 2.0 * SHEAF_M),
            "it may not fire there".to_owned(),
        )?;
        Ok(guns)
    }

    /// Has one gun fire one round, and moves the target by what the observer says of it. Without an observer, or
    /// without his word in time, the battery fires by the map.
    pub(super) fn adjust(&mut self, frame: &mut Frame) -> Outcome {
        let (situation, target) = (self.situation, frame.target(self.situation, self.beliefs).center);
        let guns = self.guns(target, Payload::Explosive).unwrap_or_default();
        let gun = guns.first().filter(|gun| gun.weapon.burst == 1);
        let Some((gun, observer)) = gun.zip(frame.mission.client) else { return Outcome::Done };
        let is_ours = |time| frame.step_began.is_some_and(|began| time >= began.time);
        if let Some(word) =
            situation.percept.picture.correction(situation.unit).filter(|word| is_ours(word.splash.time))
        {
            frame.mission.toward = Some(situation.on_map(word.target - word.splash.miss));
            return Outcome::Done;
        }
        let (elapsed_s, flight_s) =
            (self.elapsed_s(frame), (gun.body.at.distance(target) / gun.weapon.speed_mps) as u32);
        if gun.fired == 0 && elapsed_s >= gun.weapon.aim_s {
            let shell = Intent::Shell {
                at: target,
                weapon: gun.slot,
                mission: frame.began.time,
                observer: Some(observer),
            };
            self.out.intents.push((gun.body.id, shell));
        }
        if elapsed_s > gun.weapon.aim_s + flight_s + situation.setting.catalog.fires.adjusting_s {
            Outcome::Done
        } else {
            Outcome::Going
        }
    }

    pub(super) fn fire_volleys(&mut self, frame: &Frame, count: u16, payload: Payload) -> Outcome {
        let (situation, target) = (self.situation, frame.target(self.situation, self.beliefs).center);
        let guns = match self.guns(target, payload) {
            Ok(guns) => guns,
            Err(reason) => return Outcome::Failed(reason),
        };
        let (elapsed_s, mut is_done) = (self.elapsed_s(frame), true);
        for (number, gun) in guns.iter().enumerate() {
            let allowed_s = gun.weapon.aim_s + PATIENCE * u32::from(count) * gun.weapon.reload_s;
            if gun.fired >= count
                || gun.body.rounds[usize::from(gun.slot)] < gun.weapon.burst
                || elapsed_s > allowed_s
            {
                continue;
            }
            is_done = false;
            // The guns are laid while one of them adjusts.
            if situation.now().since(frame.began.time) >= gun.weapon.aim_s {
                let at = situation.on_map(target + self.sheaf(frame, gun, [number, guns.len()], payload));
                self.out.intents.push((
                    gun.body.id,
                    Intent::Shell { at, weapon: gun.slot, mission: frame.began.time, observer: None },
                ));
            }
        }
        if is_done { Outcome::Done } else { Outcome::Going }
    }

    /// How far from the target one of so many guns aims.
    fn sheaf(&self, frame: &Frame, gun: &Gun, [number, guns]: [usize; 2], payload: Payload) -> Vec2 {
        if matches!(payload, Payload::Explosive | Payload::Guided) {
            let (place, radius_m) = (
                number + guns * usize::from(gun.fired % 4),
                frame.mission.target_radius_m.unwrap_or(SHEAF_M),
            );
            return math::spiral(place as f32) * radius_m / (4.0 * guns as f32).sqrt();
        }
        let across = (frame.target(self.situation, self.beliefs).center - self.beliefs.own.at)
            .normalize_or(Vec2::Y)
            .perp();
        let usual_m = gun.weapon.indirect.map_or(0.0, |shell| shell.radius_m)
            * if payload == Payload::Smoke { SCREEN_RADII } else { FLARE_RADII };
        let apart_m = frame.mission.target_radius_m.map_or(usual_m, |radius_m| 2.0 * radius_m / guns as f32);
        let drift = self.situation.percept.awareness.conditions.weather.wind()
            * DRIFT_S
            * f32::from(payload == Payload::Smoke);
        across * apart_m * (number as f32 - (guns - 1) as f32 / 2.0) - drift
    }
}
