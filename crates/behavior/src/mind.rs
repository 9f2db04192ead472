//! The mind of a platoon or headquarters: what it does about its task and what it meets.

use defilade_base::{Tick, UnitId, Vec2, math};
use defilade_model::{Activity, Body, Intent, Order, Percept, Report, Setting, Status, Task};
use defilade_route::Router;
use serde::{Deserialize, Serialize};

use crate::carriage::{self, Walks};
use crate::gunnery::{self, Firefight};
use crate::march::{March, Pace, Progress};
use crate::{Decisions, Situation, Subordinate, headquarters};

/// A march that ends farther than this from its goal was blocked.
const NEAR_ENOUGH_M: f32 = 150.0;
/// A halted vehicle turns to face an enemy that is more than about 25 degrees off its bow.
const FACING_COSINE: f32 = 0.9;

/// The mind of a platoon, or of a headquarters with its own party.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    unit: UnitId,
    subordinates: Vec<Subordinate>,
    neutrals_about: bool,
    inbox: Vec<Order>,
    task: Option<Task>,
    march: Option<March>,
    blocked: bool,
    walks: Walks,
    /// Whether infantry should be on the ground.
    on_foot: bool,
    /// Whether the infantry is to go on alone, since its vehicles can get no farther.
    vehicles_left: bool,
    /// Whether soldiers have just got out and have yet to spread.
    just_unloaded: bool,
    contact: Contact,
    reported: Option<Status>,
}

/// The state of a firefight.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Contact {
    /// When it is over, if nothing more happens.
    until: Tick,
    enemy: Option<Vec2>,
    halted: bool,
    /// When the present halt or bound ends.
    change: Tick,
    /// When it next tries to pick up soldiers who are on foot.
    next_pickup: Tick,
}

impl Mind {
    /// The mind of `unit`. `neutrals_about` says whether its side has neutrals, whom it must not fire at.
    pub fn new(unit: UnitId, subordinates: Vec<Subordinate>, neutrals_about: bool) -> Self {
        Self {
            unit,
            subordinates,
            neutrals_about,
            inbox: Vec::new(),
            task: None,
            march: None,
            blocked: false,
            walks: Walks::default(),
            on_foot: false,
            vehicles_left: false,
            just_unloaded: false,
            contact: Contact::default(),
            reported: None,
        }
    }

    /// Works out again what a save leaves out. Call it once on a mind that was read from one.
    pub fn restore(&mut self, setting: &Setting) {
        self.march.iter_mut().for_each(|march| march.restore(setting));
    }

    /// Hands it an order, which it takes up when it next thinks.
    pub fn receive(&mut self, order: Order) {
        self.inbox.push(order);
    }

    /// Whether it has an order that it has not taken up.
    pub fn has_mail(&self) -> bool {
        !self.inbox.is_empty()
    }

    /// Whether it must think in every tick, and not only when its sensors have made their round.
    pub fn is_busy(&self) -> bool {
        self.has_mail() || self.march.as_ref().is_some_and(March::has_vehicles)
    }

    /// Decides what to do in this tick.
    pub fn think(&mut self, setting: &Setting, router: &Router, percept: &Percept) -> Decisions {
        let situation = Situation { setting, router, percept };
        let mut decisions = Decisions::default();
        for order in std::mem::take(&mut self.inbox) {
            self.take_up(situation, order, &mut decisions);
        }
        if percept.fresh {
            let fight = gunnery::direct_fire(situation, self.neutrals_about, &mut decisions.intents);
            self.react(situation, fight, &mut decisions);
        }
        self.carry_on(situation, &mut decisions);
        if percept.fresh {
            self.report(situation, &mut decisions);
        }
        decisions
    }

    fn take_up(&mut self, situation: Situation, order: Order, decisions: &mut Decisions) {
        let subordinates = if order.alone { &[][..] } else { &self.subordinates };
        let task = headquarters::split(situation, subordinates, order.task, &mut decisions.orders);
        self.task = Some(task);
        (self.on_foot, self.vehicles_left) = (task == Task::Hold, false);
        self.contact.next_pickup = situation.percept.now;
        self.walks.abandon(&mut decisions.intents);
        self.plan(situation, decisions);
    }

    fn plan(&mut self, situation: Situation, decisions: &mut Decisions) {
        let goal = self.task.and_then(Task::goal);
        self.march = goal.and_then(|goal| March::plan(situation, goal, self.vehicles_left));
        self.blocked = goal.is_some_and(|goal| {
            self.march.as_ref().is_none_or(|march| march.end().distance(goal) > NEAR_ENOUGH_M)
        });
        let bodies = situation.percept.bodies.iter();
        decisions.intents.extend(bodies.map(|body| (body.id, Intent::Halt { facing: body.heading })));
    }

    /// Weighs the fight: whether to halt and fire, and whether infantry belongs in its vehicles or out.
    fn react(&mut self, situation: Situation, fight: Firefight, decisions: &mut Decisions) {
        let (now, doctrine) = (situation.percept.now, situation.doctrine());
        let last_shot_at = situation.percept.bodies.iter().filter_map(|body| body.shot_at).max();
        let last_stir = if fight.has_targets { Some(now) } else { last_shot_at };
        let contact = &mut self.contact;
        contact.until = contact.until.max(last_stir.map_or(Tick(0), |time| time.after(doctrine.calm_s)));
        contact.enemy = fight.nearest;

        let Some(march) = &self.march else {
            self.on_foot |= fight.infantry_close;
            return self.face_enemy(situation, decisions);
        };
        let attacking = matches!(self.task, Some(Task::Attack { .. }));
        let may_halt = attacking && fight.worth_halting && !march.is_in_defile();
        if contact.halted && (now >= contact.change || !may_halt) {
            (contact.halted, contact.change) = (false, now.after(doctrine.bound_s));
        } else if may_halt && now >= contact.change {
            (contact.halted, contact.change) = (true, now.after(doctrine.firing_halt_s));
        }

        let (calm, left_m) = (now >= contact.until, march.left_m());
        if attacking && (self.vehicles_left || fight.infantry_close || left_m <= doctrine.dismount_m) {
            self.on_foot = true;
        } else if calm && left_m > 2.0 * doctrine.dismount_m {
            self.on_foot = false;
        }
        if self.on_foot || (attacking && !calm) {
            self.walks.abandon(&mut decisions.intents);
        } else if self.walks.is_done()
            && now >= contact.next_pickup
            && (!attacking || left_m > 2.0 * doctrine.dismount_m)
        {
            // Seats are shared out once the vehicles stand, since those are the places to walk to.
            self.walks = Walks::to_vehicles(situation);
            if self.walks.is_done() || situation.vehicles().all(|vehicle| vehicle.speed_mps == 0.0) {
                contact.next_pickup = now.after(4 * doctrine.calm_s);
            }
        }
    }

    fn face_enemy(&self, situation: Situation, decisions: &mut Decisions) {
        let Some(enemy) = self.contact.enemy.filter(|_| self.walks.is_done()) else { return };
        for body in situation.percept.bodies.iter().filter(|body| situation.can_march(body)) {
            let facing = (enemy - body.at).normalize_or(body.heading);
            if facing.dot(body.heading) < FACING_COSINE {
                decisions.intents.push((body.id, Intent::Halt { facing }));
            }
        }
    }

    fn carry_on(&mut self, situation: Situation, decisions: &mut Decisions) {
        if self.march.as_ref().is_some_and(|march| march.is_outdated(situation)) {
            self.plan(situation, decisions);
        } else if self.should_leave_vehicles(situation) {
            self.vehicles_left = true;
            self.walks.abandon(&mut decisions.intents);
            self.plan(situation, decisions);
        }
        let intents = &mut decisions.intents;
        let in_defile = self.march.as_ref().is_some_and(March::is_in_defile);
        let unloading =
            carriage::unload(situation, self.on_foot && !in_defile, intents) && self.on_foot && !in_defile;
        if std::mem::replace(&mut self.just_unloaded, unloading) && !unloading && self.march.is_none() {
            self.walks.add_positions(situation);
        }
        let walking = !self.walks.is_done();
        if walking {
            self.walks.proceed(situation, intents);
        }
        let Some(march) = &mut self.march else { return };

        let (doctrine, in_contact) = (situation.doctrine(), situation.percept.now < self.contact.until);
        let attacking = matches!(self.task, Some(Task::Attack { .. }));
        let speed_kmh =
            if in_contact && attacking { doctrine.contact_speed_kmh } else { doctrine.march_speed_kmh };
        let pace = Pace {
            halt: self.contact.halted || unloading || walking,
            speed_mps: speed_kmh / 3.6,
            deployed: attacking && (in_contact || march.left_m() <= doctrine.deploy_m),
            with_infantry: self.on_foot,
            soldiers_busy: walking,
            enemy: self.contact.enemy,
        };
        if march.advance(situation, pace, intents) == Progress::Arrived {
            self.blocked |= march.left_m() > NEAR_ENOUGH_M;
            self.walks = Walks::to_settle(situation, march.end());
            self.march = None;
            self.contact.halted = false;
            self.on_foot |= attacking;
        }
    }

    /// Whether an attack has ended short of its goal with infantry that has got out and has yet to try.
    fn should_leave_vehicles(&self, situation: Situation) -> bool {
        let able = |body: &&Body| situation.can_march(body);
        self.blocked
            && self.march.is_none()
            && !self.vehicles_left
            && matches!(self.task, Some(Task::Attack { .. }))
            && situation.soldiers().any(|soldier| able(&soldier))
            && situation.vehicles().any(|vehicle| able(&vehicle))
            && situation.vehicles().all(|vehicle| vehicle.passengers == 0)
    }

    fn report(&mut self, situation: Situation, decisions: &mut Decisions) {
        let percept = situation.percept;
        let bodies = situation.leaders(self.vehicles_left).unwrap_or_else(|| percept.bodies.iter().collect());
        let at = math::centroid(bodies.iter().map(|body| body.at));
        // A headquarters that never had anything of its own has nothing to say.
        let Some(at) = at.or(self.reported.map(|status| status.at)) else { return };
        let activity = if percept.bodies.is_empty() {
            Activity::Destroyed
        } else if !percept.bodies.iter().any(|body| situation.can_march(body)) {
            Activity::Stranded
        } else if percept.now < self.contact.until {
            Activity::Fighting
        } else if self.march.is_some() {
            Activity::Moving
        } else if self.blocked {
            Activity::Blocked
        } else {
            Activity::Idle
        };
        let is_due = self.reported.is_none_or(|last| {
            let routine = activity != Activity::Destroyed
                && percept.now.since(last.time) >= situation.doctrine().report_s;
            routine || last.activity != activity
        });
        if is_due {
            let status = Status {
                unit: self.unit,
                time: percept.now,
                at,
                value: percept.value,
                activity,
                progress: Default::default(),
                morale: Default::default(),
            };
            self.reported = Some(status);
            decisions.reports.push(Report::Status(status));
        }
    }
}
