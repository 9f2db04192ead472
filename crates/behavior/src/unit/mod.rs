//! One round of a unit's mind: it takes stock, hears its orders, decides, acts and reports.

mod deciding;
mod matrix;
mod orders;
mod reasons;
mod requests;
mod status;
mod upkeep;
mod upset;

use defilade_base::Tick;
use defilade_model::{Business, Cue, DrillId, Intent, Morale, Order, Precedence, Setting, Status, Track};
use defilade_terrain::MobilityClass;
use serde::{Deserialize, Serialize};

use crate::crew::{Crews, Mood};
use crate::gunnery::{self, FireOrders};
use crate::knowledge::is_enemy;
use crate::knowledge::{Beliefs, Bounds};
use crate::tasks::{Mark, Origin, Tasks, Turn, refusal, resume_plans_below};
use crate::{Decisions, Situation};
use matrix::Matrix;
pub(crate) use matrix::reaches;
use orders::{Orders, Pending};
use requests::Caller;
use status::Reporter;
pub(crate) use upset::Upset;

/// Whoever a broken unit has left behind gives up when he sees the enemy this near.
const ABANDONED_M: f32 = 300.0;

/// All that changes in a mind, but for its beliefs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Unit {
    crews: Crews,
    orders: Orders,
    /// When the last order that replaced its tasks was first given.
    last_issued: Tick,
    matrix: Matrix,
    tasks: Tasks,
    /// The reactions that it has had lately, each with the time from which it may have it again.
    pauses: Vec<(DrillId, Tick)>,
    /// The share of its speed that the arbiter has taken off, and until when that stands.
    slowing: f32,
    paced_until: Tick,
    /// When it last came, or will come, out of a freeze; and whether it has decided anything since.
    frozen_until: Option<Tick>,
    has_thawed: bool,
    reporter: Reporter,
    #[serde(default)]
    caller: Caller,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    upset: Option<Upset>,
}

impl Unit {
    pub(crate) fn restore(&mut self, setting: &Setting, bounds: Bounds) {
        self.tasks.restore(setting, bounds);
    }

    pub(crate) fn is_driving(&self) -> bool {
        self.tasks.is_driving()
    }

    pub(crate) fn is_following(&self) -> bool {
        self.tasks.is_following()
    }

    /// Whether its task names a target, which it may have to fire at unseen.
    pub(crate) fn has_target(&self) -> bool {
        self.tasks.top().is_some_and(|frame| frame.mission.toward.is_some())
    }

    pub(crate) fn last_status(&self) -> Option<Status> {
        self.reporter.last
    }

    pub(crate) fn business(&self) -> Business {
        let (task, mut business) = (self.tasks.task(), Business::default());
        business.task = task.map(|frame| frame.mission.drill);
        business.goal = task.and_then(|frame| frame.mission.to);
        business.target = task.and_then(|frame| frame.mission.toward);
        business.reaction = self.tasks.reaction().map(|frame| frame.drill);
        business.phase = self.matrix.present().filter(|_| !self.matrix.is_aside);
        business.phases_behind = Some(self.matrix.behind()).filter(|&count| count > 0);
        business.is_plan_aside = self.matrix.is_aside;
        business.waiting = self.orders.len() as u8;
        business
    }

    fn is_frozen(&self, now: Tick) -> bool {
        self.frozen_until.is_some_and(|until| now < until)
    }

    pub(crate) fn think(
        &mut self,
        situation: Situation,
        beliefs: &mut Beliefs,
        mail: Vec<Order>,
    ) -> Decisions {
        let (mut out, is_fresh) = (Decisions::default(), situation.percept.fresh);
        if is_fresh {
            self.take_stock(situation, beliefs, &mut out);
        }
        let now = Mark { time: situation.now(), shots: self.crews.shots };
        let mut turn = Turn { situation, beliefs, out: &mut out, now, pace: 1.0 };
        self.start_over(&mut turn);
        mail.into_iter().for_each(|order| self.hear(&mut turn, order));
        if is_fresh {
            self.follow_plan(&mut turn);
            self.decide(&mut turn);
        }
        turn.pace = if self.is_frozen(now.time) { 0.0 } else { 1.0 - self.slowing };
        for ending in self.tasks.run(&mut turn) {
            self.conclude(&mut turn, ending);
        }
        if is_fresh {
            upkeep::tend(situation, &self.tasks, &mut out.intents);
            self.caller.call(situation, beliefs, &self.tasks, &mut out.reports);
            let has_orders = !self.orders.is_empty();
            self.reporter.report(
                situation,
                beliefs,
                &self.tasks,
                has_orders,
                self.last_issued,
                &mut out.reports,
            );
        }
        out
    }

    /// Brings its beliefs up to date, and has its people think and choose their targets.
    fn take_stock(&mut self, situation: Situation, beliefs: &mut Beliefs, out: &mut Decisions) {
        beliefs.own.update(situation, self.tasks.is_afoot());
        beliefs.force.update(situation);
        let spirit = &beliefs.spirit;
        let orders = FireOrders {
            control: Some(self.tasks.weapons(situation)).filter(|_| !self.is_frozen(situation.now())),
            raked: self.tasks.raked(situation, beliefs),
            skill: spirit.profile().weapon_skill,
            is_led: spirit.is_led(),
            crews: &self.crews,
            own: &beliefs.own,
        };
        let fight = gunnery::direct_fire(situation, orders, &mut out.intents);
        let facing = self.tasks.facing(situation, beliefs);
        let Beliefs { enemy, own, spirit, .. } = beliefs;
        enemy.update(situation, own, fight, facing);
        spirit.update(situation, own, enemy, self.crews.fatigue);
        spirit.keep_command(situation, &mut out.events);
        let is_fleeing = spirit.morale == Morale::Broken && self.tasks.is_traveling();
        let mood =
            Mood { profile: spirit.profile(), means: own.means(), is_led: spirit.is_led(), is_fleeing };
        self.crews.think(situation, mood, &mut out.intents);

        if matches!(spirit.morale, Morale::Broken | Morale::Spent) {
            let is_captor =
                |track: &Track| is_enemy(situation, track) && track.class != Some(MobilityClass::Air);
            let is_left = |body: &&defilade_model::Body| {
                let mut seen = body
                    .sighted
                    .iter()
                    .flatten()
                    .filter_map(|one| situation.percept.picture.track(one.track));
                (!situation.can_march(body) || body.performance.down)
                    && body.at.distance(own.at) > ABANDONED_M
                    && seen.any(|track| is_captor(track) && track.at.distance(body.at) <= ABANDONED_M)
            };
            out.intents.extend(
                situation.percept.bodies.iter().filter(is_left).map(|body| (body.id, Intent::Surrender)),
            );
        }
    }

    fn hear(&mut self, turn: &mut Turn, order: Order) {
        let (situation, now) = (turn.situation, turn.situation.now());
        self.reporter.acknowledge();
        let Some(mut mission) = order.task.mission() else { return self.resume_plan(turn) };
        if mission.pooled {
            // It comes second to whatever the unit has been told since it said that it was on call.
            if !self.orders.is_empty() || !self.tasks.is_on_call(situation) {
                return;
            }
            self.tasks.drop_tasks(turn, |frame| frame.mission.pooled);
            let reason = format!("its side's commander sent it at {now}");
            self.admit(turn, Pending { mission, origin: Origin::Order, alone: true, due: now, reason });
            return;
        }
        // What its headquarters passes on of an old order does not undo one that it has had since.
        let is_direct = mission.issued.is_none_or(|issued| issued > now);
        if is_direct {
            mission.issued = Some(now);
        } else if mission.issued < Some(self.last_issued) {
            return;
        }
        let delay_s = orders::delay_s(situation, turn.beliefs, &mission, order.alone);
        let reason = match delay_s {
            _ if mission.expected => format!("its headquarters gave it the next move at {now}"),
            0 => format!("it was ordered to at {now}"),
            _ => format!("it was ordered to at {now}, and the order took {delay_s} s to take hold"),
        };
        let due = now.after(delay_s + u32::from(mission.wait_s));
        let is_taken =
            self.admit(turn, Pending { mission, origin: Origin::Order, alone: order.alone, due, reason });
        // Of two orders of one moment, the one to the unit itself counts, and not the one to its headquarters.
        if is_taken && is_direct && mission.precedence == Precedence::Replace {
            self.last_issued = now.after(1);
        }
    }

    /// Gives whether the order or phase is accepted.
    fn admit(&mut self, turn: &mut Turn, pending: Pending) -> bool {
        let is_full = self.orders.is_full() && pending.mission.precedence != Precedence::Replace;
        match pending.check(turn.situation, turn.beliefs, &self.tasks) {
            Ok(_) if is_full => {
                self.refuse(turn, &pending, "too many of its orders are waiting already".to_owned())
            }
            Ok(_) => {
                if pending.mission.precedence == Precedence::Replace {
                    self.last_issued = pending.mission.issued.unwrap_or(turn.now.time);
                }
                self.orders.add(pending);
                return true;
            }
            Err(reason) => {
                // Its detached squads may still be able to do what it cannot.
                if turn.situation.percept.bodies.is_empty() || turn.beliefs.spirit.morale != Morale::Steady {
                    deciding::pass_on(turn, &pending);
                }
                self.refuse(turn, &pending, reason);
            }
        }
        false
    }

    fn resume_plan(&mut self, turn: &mut Turn) {
        let situation = turn.situation;
        if !resume_plans_below(situation, &mut turn.out.orders) && situation.charter.phases.is_empty() {
            let reason = "it has no plan of its own to go back to".to_owned();
            return turn.out.reports.push(refusal(situation, "resume", reason));
        }
        self.orders.drop_orders();
        let dropped = self.tasks.drop_tasks(turn, |frame| frame.origin == Origin::Order);
        let reason = format!("it was told at {} to go back to its plan", situation.now());
        if std::mem::take(&mut self.matrix.is_aside)
            && let Some(phase) = self.matrix.present()
        {
            self.start_phase(turn, phase, reason);
        } else if !dropped.is_empty() {
            self.record_return(turn, reason);
        }
    }

    fn follow_plan(&mut self, turn: &mut Turn) {
        let (situation, reports) = (turn.situation, &mut turn.out.reports);
        self.matrix.watch(situation, turn.beliefs, reports);
        let is_lost = situation.percept.bodies.is_empty() && situation.subordinates.is_empty();
        if is_lost {
            self.matrix.abandon(situation, reports);
            self.orders = Orders::default();
            return self.tasks.clear();
        }
        if let Some(frame) = self.tasks.task().filter(|frame| frame.is_ready)
            && let Origin::Plan(phase) = frame.origin
        {
            self.matrix.note(situation, Cue::Ready(phase), reports);
        }
        let is_overridden =
            self.orders.has_order() || self.tasks.frames().iter().any(|frame| frame.origin == Origin::Order);
        if !self.matrix.is_aside
            && !is_overridden
            && let Some((phase, reason)) = self.matrix.advance(situation, turn.beliefs, reports)
        {
            self.start_phase(turn, phase, reason);
        }
    }

    /// A phase has been briefed beforehand, and so takes hold at once.
    fn start_phase(&mut self, turn: &mut Turn, phase: u16, reason: String) {
        let mut mission = turn.situation.charter.phases[usize::from(phase)].mission;
        (mission.planned, mission.precedence) = (true, Precedence::Replace);
        mission.issued = Some(turn.now.time);
        let due = turn.situation.now().after(mission.wait_s.into());
        self.admit(turn, Pending { mission, origin: Origin::Plan(phase), alone: false, due, reason });
    }
}
