//! What each step of a drill has the unit's bodies do. The longer steps are in the modules beside this one.

use defilade_base::{EntityId, Tick, UnitId, Vec2};
use defilade_model::drill::{Action, Place};
use defilade_model::{Intent, Mission, Morale, Order, Status, Work};
use serde::{Deserialize, Serialize};

use super::flying::Airway;
use super::frame::Frame;
use super::strike::Strike;
use super::town::Town;
use super::travel::Travel;
use super::walks::Walks;
use super::{Outcome, layout};
use crate::knowledge::Beliefs;
use crate::knowledge::positions::Post;
use crate::{Decisions, Situation};

/// A unit this near to a place does not march to it.
pub(super) const THERE_M: f32 = 60.0;

/// What is under way with a unit's bodies. It belongs to the top drill's step.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Hands {
    pub(super) travel: Option<Box<Travel>>,
    pub(super) walks: Walks,
    /// The positions that it stands in.
    pub(super) posts: Vec<Post>,
    /// Until when it waits within a step.
    pub(super) pause: Tick,
    /// Whether soldiers are getting out, and have yet to spread.
    pub(super) is_unloading: bool,
    /// Whether it has said that it cannot get all the way.
    pub(super) has_refused: bool,
    /// Whether the infantry has gone on without its vehicles.
    pub(super) is_afoot: bool,
    /// Its way through the air, its attack from there, and whether any of it is off the ground.
    #[serde(default)]
    pub(super) flight: Option<Airway>,
    #[serde(default)]
    pub(super) strike: Strike,
    #[serde(default)]
    pub(super) is_flying: bool,
    /// Where its last flight ended.
    #[serde(default)]
    pub(super) airhead: Option<Vec2>,
    /// How many shots each gun had fired when the step began.
    #[serde(default)]
    pub(super) guns: Vec<(EntityId, u16)>,
    /// Until when its vehicles make smoke from their exhausts.
    #[serde(default)]
    pub(super) exhaust: Tick,
    /// Whether it waits for word of the unit that it is to fetch.
    #[serde(default)]
    pub(super) is_asking: bool,
    /// How many passengers it had before it took others aboard.
    #[serde(default)]
    pub(super) aboard: u32,
    /// Whether its move waits for fuel or for a radio link.
    #[serde(default)]
    pub(super) is_stalled: bool,
    /// What its infantry is at among buildings.
    #[serde(default, skip_serializing_if = "Town::is_idle")]
    pub(super) town: Town,
}

impl Hands {
    pub(super) fn is_walking(&self, id: EntityId) -> bool {
        self.walks.has(id) || self.town.has(id)
    }
}

/// One tick's work on one drill.
pub(super) struct Hand<'a, 'b> {
    pub(super) situation: Situation<'a>,
    pub(super) beliefs: &'b mut Beliefs,
    pub(super) hands: &'b mut Hands,
    pub(super) out: &'b mut Decisions,
    /// The share of its speed that the arbiter allows.
    pub(super) pace: f32,
}

impl Hand<'_, '_> {
    /// Ends whatever the last step had under way. Walks to a position go on.
    pub(super) fn stop(&mut self) {
        (self.hands.is_stalled, self.hands.is_asking) = (false, false);
        self.hands.town.stop(self.situation, &mut self.out.intents);
        if self.hands.travel.take().is_some() | self.hands.flight.take().is_some() {
            self.hands.walks.abandon(&mut self.out.intents);
            super::halt(self.situation, &mut self.out.intents);
        }
        let workers = self.situation.percept.bodies.iter().filter(|body| body.working.is_some());
        self.out.intents.extend(workers.map(|body| (body.id, Intent::Work(None))));
    }

    /// Starts a step.
    pub(super) fn begin(&mut self, frame: &mut Frame, action: Action) -> Outcome {
        let is_there = matches!(action, Action::Go(_, Place::Goal))
            && frame.mission.via.is_none()
            && frame.goal().distance(self.beliefs.own.at) <= THERE_M;
        let goes_out = matches!(action, Action::Go(..) | Action::Mount | Action::Scout | Action::Follow(_));
        if goes_out && !is_there && self.come_out(frame) {
            return Outcome::Going;
        }
        self.set_about(frame, action)
    }

    /// Starts a step, once whoever has to is out of doors.
    fn set_about(&mut self, frame: &mut Frame, action: Action) -> Outcome {
        let situation = self.situation;
        if let Action::Go(_, Place::Client) = action {
            self.out.listens = Some(frame.mission.client);
            self.hands.is_asking = true;
            return self.proceed(frame, action);
        }
        if let Some(outcome) = situation.flies().then(|| self.begin_aloft(frame, action)).flatten() {
            return outcome;
        }
        match action {
            Action::Chore(chore) => return self.begin_chore(frame, chore),
            Action::Urban(step) => return self.begin_in_town(frame, step),
            Action::Form(formation) => {
                frame.formation = formation.or(Some(situation.tactics.battle_formation))
            }
            Action::Weapons(control) => frame.weapons = Some(control),
            Action::Speed(speed_kmh) => frame.speed_kmh = Some(speed_kmh),
            Action::Ready => frame.is_ready = true,
            Action::Break => self.beliefs.spirit.set_morale(situation, Morale::Broken, &mut self.out.events),
            Action::StandDown if self.beliefs.spirit.morale == Morale::Steady => {
                self.beliefs.spirit.set_morale(situation, Morale::Spent, &mut self.out.events);
            }
            Action::Order(drill) => {
                let mut mission = Mission::of(drill);
                mission.expected = true;
                let is_free = |part: &Status| part.value > 0.0 && part.morale != Morale::Surrendered;
                let is_left = |unit: &UnitId| layout::parts(situation, *unit).any(is_free);
                let units = situation.subordinates.iter().map(|subordinate| subordinate.unit).filter(is_left);
                self.out.orders.extend(units.map(|unit| Order::new(unit, mission.into())));
            }
            Action::Go(gait, place) => return self.set_off(frame, gait, place),
            Action::BackUp(distance_m) => self.walk(Walks::backward(situation, distance_m)),
            Action::Mount => self.walk(Walks::to_vehicles(situation)),
            Action::Take(site) => self.take(frame, site),
            Action::Shift => self.shift(0),
            Action::Smoke => self.make_smoke(frame),
            Action::Follow(_) => self.out.listens = Some(frame.mission.follow),
            Action::Surrender => {
                self.out
                    .intents
                    .extend(situation.percept.bodies.iter().map(|body| (body.id, Intent::Surrender)));
                self.beliefs.spirit.set_morale(situation, Morale::Surrendered, &mut self.out.events);
            }
            _ => {}
        }
        self.proceed(frame, action)
    }

    /// Goes on with a step for one tick.
    pub(super) fn proceed(&mut self, frame: &mut Frame, action: Action) -> Outcome {
        let situation = self.situation;
        match self.hands.town.is_out(situation) {
            Some(true) if !matches!(action, Action::Urban(_)) => return self.set_about(frame, action),
            Some(is_out) => return if is_out { Outcome::Done } else { Outcome::Going },
            None => {}
        }
        if let (Action::Go(gait, Place::Client), true) = (action, self.hands.is_asking) {
            return self.seek_client(frame, gait);
        }
        if let Some(outcome) = situation.flies().then(|| self.proceed_aloft(frame, action)).flatten() {
            return outcome;
        }
        let is_done = match action {
            Action::Chore(chore) => return self.proceed_chore(frame, chore),
            Action::Go(gait, place) => return self.go_on_if_able(frame, gait, place),
            Action::Urban(step) => return self.proceed_in_town(step),
            Action::Scout => return self.scout(frame),
            Action::Follow(gap_m) => return self.follow(frame, gap_m),
            Action::Take(_) => self.hands.walks.is_done_but_for_stragglers(situation, self.beliefs.own.at),
            Action::BackUp(_) | Action::Mount | Action::Shift => self.hands.walks.is_done(),
            Action::Dismount => self.dismount(),
            Action::Dig => self.work(Work::Dig, |body| body.dug),
            Action::Camouflage => self.work(Work::Camouflage, |body| body.camouflaged),
            Action::Smoke => situation.now() >= self.hands.pause,
            Action::Hold(shots) => {
                if shots >= 1.0 && situation.percept.fresh {
                    self.shift(shots as u16);
                }
                false
            }
            Action::Suppress => false,
            Action::Rally => self.rally(frame),
            _ => true,
        };
        if action.is_endless() || matches!(action, Action::Dig | Action::Camouflage | Action::Rally) {
            self.stand();
        }
        if is_done { Outcome::Done } else { Outcome::Going }
    }

    pub(super) fn walk(&mut self, walks: Walks) {
        self.hands.walks.abandon(&mut self.out.intents);
        (self.hands.walks, self.hands.is_unloading) = (walks, false);
    }
}
