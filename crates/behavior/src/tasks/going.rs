//! The step `go`: finding the place that a drill names, setting off for it, and seeing the move through.

use defilade_base::Vec2;
use defilade_model::Formation;
use defilade_model::drill::{Gait, Place};

use super::frame::Frame;
use super::steps::{Hand, THERE_M};
use super::travel::{Manner, Travel, Way};
use super::walks::Walks;
use super::{Outcome, refusal};
use crate::Situation;
use crate::knowledge::places::Seeker;
use crate::knowledge::routes;

/// Infantry that is still in its vehicles is taken to reach this far.
const RIDERS_M: f32 = 800.0;

impl Hand<'_, '_> {
    pub(super) fn set_off(&mut self, frame: &mut Frame, gait: Gait, place: Place) -> Outcome {
        let (situation, beliefs) = (self.situation, &*self.beliefs);
        let (at, enemy, rear) = (beliefs.own.at, beliefs.enemy.place(situation), beliefs.enemy.rear);
        let (seeker, target) = (Seeker::new(situation, at), frame.target(situation, beliefs));
        let threat = enemy.unwrap_or(target.center);
        let goal = match (place, frame.mission.to) {
            (Place::FiringPoint, None) => match seeker.firing_point(target.center, target.radius_m) {
                Some(point) => *frame.mission.to.insert(point),
                None => {
                    return Outcome::Failed(
                        "it can get to no ground from which it could fire at the target".to_owned(),
                    );
                }
            },
            (Place::Target, _) => target.center,
            (Place::Enemy, _) => threat,
            (Place::Start, _) => frame.start,
            (Place::Away(distance_m), _) => seeker.away(enemy.or(frame.mission.toward), distance_m),
            (Place::Base, _) => situation.charter.home,
            (Place::Depot, _) => situation.depot(at).map_or(at, |depot| depot.move_towards(at, THERE_M)),
            (Place::Client, _) => self.client(frame).map_or(at, |client| client.move_towards(at, THERE_M)),
            (Place::Site, _) => match self.work_site(frame) {
                Ok(site) => site,
                Err(reason) => return Outcome::Failed(reason),
            },
            (Place::Cover, _) => seeker.cover(threat, rear),
            (Place::Rear(distance_m), _) => seeker.back(enemy, rear, distance_m),
            (Place::Flank(distance_m), _) => seeker.aside(threat, distance_m),
            (Place::Onward(distance_m), _) => seeker.onward(frame.goal(), distance_m),
            _ => frame.goal(),
        };
        if place == Place::FiringPoint && !reaches(situation, goal.distance(target.center) - target.radius_m)
        {
            return Outcome::Failed("none of its weapons reaches the target from there".to_owned());
        }
        let via = if is_goal(place) { situation.waypoints(&frame.mission) } else { &[] };
        let mut stops: Vec<Vec2> =
            via.iter().copied().skip(frame.passed).filter(|&stop| stop != goal).collect();
        if stops.is_empty() && goal.distance(at) <= THERE_M {
            return Outcome::Done;
        }
        if let Some(reason) = routes::objection(situation, goal) {
            return Outcome::Failed(reason);
        }
        if situation.leaders(false).is_none() && situation.vehicles().any(|body| body.upkeep.is_stalled) {
            self.hands.is_stalled = true;
            return Outcome::Going;
        }
        if beliefs.own.is_scattered && matches!(place, Place::Cover | Place::Rear(_) | Place::Flank(_)) {
            self.walk(Walks::abreast(situation, goal - at, enemy));
            return self.go_on(frame, place);
        }
        stops.push(goal);
        let gait = if frame.nearest_m.is_some() && gait == Gait::Move { Gait::Covered } else { gait };
        let is_wide = frame.formation(situation).map(|formation| formation != Formation::Column);
        let deployed = is_wide.unwrap_or(matches!(gait, Gait::Charge | Gait::Bounding));
        let keeps_lane = frame.mission.procedures.formation == Some(Formation::Line)
            && matches!(gait, Gait::Move | Gait::Advance);
        let outcome =
            self.travel(Way { gait, stops, threat: enemy.or(frame.mission.toward), deployed, keeps_lane });
        self.hands.has_refused = false;
        if outcome == Outcome::Going { self.go_on(frame, place) } else { outcome }
    }

    /// Starts on a way, leaving its positions.
    pub(super) fn travel(&mut self, way: Way) -> Outcome {
        self.walk(Walks::default());
        match Travel::start(self.situation, way) {
            Ok(travel) => {
                self.hands.travel = Some(Box::new(travel));
                self.hands.posts.clear();
                self.hands.is_afoot = false;
                Outcome::Going
            }
            Err(reason) => Outcome::Failed(reason),
        }
    }

    /// Steers the travel that is under way at no more than `pace` of its speed.
    pub(super) fn steer(&mut self, frame: &mut Frame, pace: f32) -> Outcome {
        let (situation, mission, hands) = (self.situation, frame.mission, &mut *self.hands);
        let Some(travel) = &mut hands.travel else { return Outcome::Done };
        let manner = Manner {
            formation: frame.formation(situation),
            speed_kmh: mission.speed_kmh.or(frame.speed_kmh),
            pace: self.pace.min(pace),
        };
        frame.passed += travel.pass(self.beliefs.own.at);
        let outcome =
            travel.proceed(situation, self.beliefs, manner, &mut hands.walks, &mut self.out.intents);
        hands.is_afoot = travel.is_afoot();
        if matches!(outcome, Outcome::Done | Outcome::Short) {
            self.beliefs.own.at = situation.middle(travel.is_afoot()).unwrap_or(self.beliefs.own.at);
            hands.travel = None;
        }
        outcome
    }

    /// A move that has stalled as a whole goes on when anyone can again.
    pub(super) fn go_on_if_able(&mut self, frame: &mut Frame, gait: Gait, place: Place) -> Outcome {
        let situation = self.situation;
        if situation.vehicles().any(|body| body.upkeep.is_stalled) && situation.leaders(false).is_none() {
            (self.hands.travel, self.hands.is_stalled) = (None, true);
            return Outcome::Going;
        }
        if std::mem::take(&mut self.hands.is_stalled) {
            self.set_off(frame, gait, place)
        } else {
            self.go_on(frame, place)
        }
    }

    /// Only the mission's own places must be reached. A unit says at once if it knows that it will fall short.
    fn go_on(&mut self, frame: &mut Frame, place: Place) -> Outcome {
        if self.hands.travel.is_none() {
            return if self.hands.walks.is_done() { Outcome::Done } else { Outcome::Going };
        }
        let is_binding = is_goal(place) || matches!(place, Place::Onward(_) | Place::Target | Place::Site);
        let shortfall_m = self.hands.travel.as_ref().and_then(|travel| travel.shortfall_m(self.situation));
        if let Some(short_m) = shortfall_m.filter(|_| is_binding && !self.hands.has_refused) {
            let reason = format!("the ground lets it get no nearer than {short_m:.0} m to its goal");
            self.out.reports.push(refusal(self.situation, frame.name(self.situation), reason));
            self.hands.has_refused = true;
        }
        match self.steer(frame, 1.0) {
            Outcome::Short if !is_binding => Outcome::Done,
            Outcome::Short if !self.hands.has_refused => Outcome::Failed("it finds no way on".to_owned()),
            outcome => outcome,
        }
    }
}

fn is_goal(place: Place) -> bool {
    matches!(place, Place::Goal | Place::FiringPoint)
}

/// Whether anyone has a weapon that carries this far.
fn reaches(situation: Situation, range_m: f32) -> bool {
    let mut weapons =
        situation.percept.bodies.iter().flat_map(|body| &situation.setting.kinds[body.kind].weapons);
    weapons.any(|weapon| weapon.range_m >= range_m && weapon.indirect.is_none())
        || situation.vehicles().any(|body| body.passengers > 0 && range_m <= RIDERS_M)
}
