//! Steps that choose their way as they go: scouting an area, and following another unit.

use defilade_analysis::{Area, ReconTask};
use defilade_base::Vec2;
use defilade_model::Activity;
use defilade_model::drill::Gait;
use defilade_terrain::sight::Spot;

use super::Outcome;
use super::frame::Frame;
use super::steps::Hand;
use super::travel::Way;
use crate::Situation;
use crate::knowledge::routes;

/// An area to be scouted reaches this far, unless the mission says otherwise.
pub(super) const SCOUTED_M: f32 = 600.0;
/// A scout is done when its vantage points have shown this share of the area.
const ENOUGH_SEEN: f32 = 0.9;
/// It looks around for this long at each.
const LOOKING_S: u32 = 30;
/// It leaves out those that are this near to the enemy, or this near and in his sight.
const SHUNNED_M: f32 = 700.0;
const EXPOSED_M: f32 = 2000.0;
/// A follower looks for a new way when its leader is this far from the end of the old one.
const STRAYED_M: f32 = 200.0;
/// It is at full speed when it is this much farther behind than it should be.
const CLOSING_M: f32 = 150.0;
/// It gives up after this long without word of its leader.
const SILENCE_S: u32 = 180;

impl Hand<'_, '_> {
    pub(super) fn scout(&mut self, frame: &mut Frame) -> Outcome {
        let situation = self.situation;
        if self.hands.travel.is_some() {
            match self.steer(frame, 1.0) {
                Outcome::Done | Outcome::Short => self.hands.pause = situation.now().after(LOOKING_S),
                outcome => return outcome,
            }
            frame
                .vantages
                .iter_mut()
                .for_each(|vantages| vantages.truncate(vantages.len().saturating_sub(1)));
        }
        if situation.now() < self.hands.pause {
            return Outcome::Going;
        }
        if frame.vantages.is_none() {
            frame.vantages = self.vantages(frame);
        }
        let Some(vantages) = &mut frame.vantages else {
            return Outcome::Failed("it can get to no ground from which it could see the area".to_owned());
        };
        let threat = self.beliefs.enemy.place(situation);
        vantages.retain(|&at| {
            threat.is_none_or(|enemy| !is_deadly(situation, enemy, at))
                && routes::objection(situation, at).is_none()
        });
        match vantages.last() {
            Some(&next) => self.travel(Way {
                keeps_lane: false,
                gait: Gait::Covered,
                stops: vec![next],
                threat: threat.or(Some(frame.goal())),
                deployed: false,
            }),
            None => Outcome::Done,
        }
    }

    /// Where to look at the goal's area from, last first.
    fn vantages(&self, frame: &Frame) -> Option<Vec<Vec2>> {
        let situation = self.situation;
        let leaders = situation.leaders(false)?;
        let area = Area::new(frame.goal(), frame.mission.goal_radius_m.unwrap_or(SCOUTED_M));
        let mut task = ReconTask::new(leaders[0].at, area, situation.class_of(&leaders));
        task.eye_m = situation.equipment(leaders[0]).height_m;
        // A still vehicle is made out at about a third of a sensor's range.
        task.range_m = situation.setting.kinds[leaders[0].kind].sensor.range_m / 3.0;
        let stops = situation.analyst().recon(&task).ok()??.stops;
        let needed =
            stops.iter().position(|stop| stop.seen >= ENOUGH_SEEN).map_or(stops.len(), |last| last + 1);
        Some(stops[..needed].iter().skip(usize::from(needed > 1)).rev().map(|stop| stop.at).collect())
    }

    pub(super) fn follow(&mut self, frame: &mut Frame, gap_m: f32) -> Outcome {
        let (situation, percept) = (self.situation, self.situation.percept);
        let Some(unit) = frame.mission.follow else {
            return Outcome::Failed("it was not told whom to follow".to_owned());
        };
        let reported = percept.picture.friend(unit);
        if reported
            .is_some_and(|status| matches!(status.activity, Activity::Destroyed | Activity::Surrendered))
        {
            return Outcome::Failed("the unit that it follows is lost".to_owned());
        }
        let seen = situation.friends_near(self.beliefs.own.at).find(|one| one.unit == unit).map(|one| one.at);
        let Some(leader) = seen.or(reported.map(|status| status.at)) else {
            let waited_s = frame.step_began.map_or(0, |began| situation.now().since(began.time));
            let reason = "it has no word of the unit that it is to follow";
            return if waited_s < SILENCE_S { Outcome::Going } else { Outcome::Failed(reason.to_owned()) };
        };
        let behind_m = leader.distance(self.beliefs.own.at) - gap_m;
        let has_strayed =
            self.hands.travel.as_ref().is_none_or(|travel| travel.goal().distance(leader) > STRAYED_M);
        if behind_m < 0.0 && self.hands.travel.is_some() {
            self.stop();
        } else if behind_m > CLOSING_M / 5.0 && has_strayed && percept.fresh {
            if let Some(reason) = routes::objection(situation, leader) {
                return Outcome::Failed(reason);
            }
            if let Outcome::Failed(reason) = self.travel(Way {
                gait: Gait::Move,
                stops: vec![leader],
                threat: None,
                deployed: false,
                keeps_lane: false,
            }) {
                return Outcome::Failed(reason);
            }
        }
        match self.steer(frame, (behind_m / CLOSING_M).clamp(0.3, 1.0)) {
            Outcome::Short => Outcome::Failed("it finds no way after the unit that it follows".to_owned()),
            Outcome::Failed(reason) => Outcome::Failed(reason),
            _ => Outcome::Going,
        }
    }
}

fn is_deadly(situation: Situation, enemy: Vec2, at: Vec2) -> bool {
    let is_seen = || situation.ground().visibility(Spot::new(enemy, 2.5), Spot::new(at, 1.5)) > 0.5;
    enemy.distance(at) <= SHUNNED_M || (enemy.distance(at) <= EXPOSED_M && is_seen())
}
