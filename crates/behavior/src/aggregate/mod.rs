//! The mind of an aggregate. It keeps the unit's orders and plan whether that is closed or open.

mod approach;
mod body;
mod gist;
mod row;

use std::collections::VecDeque;

use defilade_base::{Tick, UnitId, Vec2};
use defilade_model::{
    Activity, AggregateEvent, Bulk, Business, Charter, Cue, Duty, EventKind, Manner, Mission, Morale, Order,
    Picture, Precedence, Progress, Refusal, Report, Setting, Status,
};
use defilade_route::Router;
use serde::{Deserialize, Serialize};

use body::Body;
use gist::Gist;
use row::Row;

/// It reports this often while it moves or fights, and that often at rest.
const BUSY_REPORT_S: u32 = 120;
const IDLE_REPORT_S: u32 = 1800;
/// No more orders than this wait.
const MOST_ERRANDS: usize = 16;

/// All that an aggregate's mind is given in one step.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    /// The map and the catalog.
    pub setting: &'a Setting,
    /// Finds its ways.
    pub router: &'a Router,
    /// The time.
    pub now: Tick,
    /// What its headquarters believes.
    pub picture: &'a Picture,
    /// Its own troops.
    pub own: Bulk,
    /// Those that carry out its tasks: the units that it leads as they have reported, or else its own.
    pub force: Bulk,
    /// How far the units that it leads have got with its task, if it leads any.
    pub below: Option<Progress>,
    /// How far its own entities have got, if it is open.
    pub entities: Option<Progress>,
}

/// What an aggregate's mind asks for in one step.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Bidding {
    /// How its own troops behave.
    pub manner: Manner,
    /// A new way for them, each place with the most speed on the way there.
    pub way: Option<Vec<(Vec2, f32)>>,
    /// A new task for them, for when they are entities.
    pub own: Option<Mission>,
    /// A new task for the units below it.
    pub below: Option<Mission>,
    /// What it says of itself.
    pub status: Option<Status>,
    /// Its other reports.
    pub reports: Vec<Report>,
    /// For the record.
    pub events: Vec<EventKind>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Errand {
    mission: Mission,
    alone: bool,
    phase: Option<u16>,
    due: Tick,
    has_begun: bool,
}

/// The mind of a company or a battalion that is one object, or of a headquarters above such units.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AggregateMind {
    unit: UnitId,
    charter: Charter,
    inbox: Vec<Order>,
    /// The first is its task.
    errands: VecDeque<Errand>,
    row: Row,
    body: Body,
    last: Option<Status>,
}

impl AggregateMind {
    /// The mind of `unit`, with the people and plan of `charter`.
    pub fn new(unit: UnitId, mut charter: Charter) -> Self {
        charter.juniors.clear();
        let (inbox, errands, row, body) = Default::default();
        Self { unit, charter, inbox, errands, row, body, last: None }
    }

    /// Hands it an order, which it hears in its next step.
    pub fn receive(&mut self, order: Order) {
        self.inbox.push(order);
    }

    /// Takes the control measures, plan and watches of a charter that has been drawn up anew.
    pub fn amend(&mut self, fresh: Charter) {
        self.charter = Self::new(self.unit, fresh).charter;
    }

    /// Has it drop its orders and begin its plan from the start, since that is new.
    pub fn begin_plan(&mut self) {
        (self.errands, self.row) = Default::default();
    }

    /// Has it find its way anew and report, since it has closed or been set down `at` another place.
    pub fn find_itself(&mut self, at: Vec2) {
        self.body.find_itself(at);
        self.last = None;
    }

    /// The task of its own troops.
    pub fn own_task(&self) -> Option<Mission> {
        self.body.mission()
    }

    /// What it last said of itself.
    pub fn last_status(&self) -> Option<Status> {
        self.last
    }

    /// What it is at.
    pub fn business(&self) -> Business {
        let (task, mut business) =
            (self.errands.front().filter(|errand| errand.has_begun), Business::default());
        business.task = task.map(|errand| errand.mission.drill);
        business.goal = task.and_then(|errand| errand.mission.to);
        business.target = task.and_then(|errand| errand.mission.toward);
        business.phase = self.row.present.filter(|_| !self.row.is_aside);
        business.phases_behind = Some(self.row.present.unwrap_or(self.row.next)).filter(|&count| count > 0);
        business.is_plan_aside = self.row.is_aside;
        business.waiting = self.errands.iter().filter(|errand| !errand.has_begun).count() as u8;
        business
    }

    /// Decides what to do in this step. `post` is where a headquarters' own troops should move up to.
    pub fn think(&mut self, outlook: &Outlook, post: Option<Vec2>) -> Bidding {
        let (mut out, has_mail) = (Bidding::default(), !self.inbox.is_empty());
        let is_closed = outlook.entities.is_none();
        if is_closed && self.body.weigh_losses(&self.charter, outlook) {
            out.events.push(EventKind::MoraleChanged { unit: self.unit, morale: self.body.morale });
        }
        if !is_closed && let Some(refuge) = self.body.rally_as_entities(outlook) {
            out.events.push(EventKind::MoraleChanged { unit: self.unit, morale: self.body.morale });
            self.take_up(outlook, Mission::new("withdraw").to(refuge), &mut out);
        }
        self.conclude(outlook, &mut out);
        for order in std::mem::take(&mut self.inbox) {
            self.hear(outlook, order, &mut out);
        }
        self.row.watch(&self.charter, outlook, &mut out.reports);
        if !self.row.is_aside
            && self.errands.iter().all(|errand| errand.phase.is_some())
            && let Some(phase) = self.row.advance(self.unit, &self.charter, outlook, &mut out.reports)
        {
            self.start_phase(outlook, phase, &mut out);
        }
        self.begin(outlook, &mut out);
        if let Some(post) = post.filter(|_| self.errands.front().is_none_or(|errand| !errand.alone)) {
            self.take_up(outlook, Mission::new("move").to(post), &mut out);
        }
        if is_closed {
            let was_short = self.body.is_short();
            (out.way, out.manner) = (self.body.march(outlook), self.body.manner(&self.charter, outlook));
            if let Some(mission) = self.body.mission().filter(|_| self.body.is_short() && !was_short) {
                self.refuse(outlook, &mission, "the ground lets it get no nearer to its goal", &mut out);
            }
            out.status = self.report(outlook, has_mail);
        } else {
            out.manner = self.body.manner(&self.charter, outlook);
        }
        out
    }

    fn progress(&self, outlook: &Outlook) -> Progress {
        match self.errands.front() {
            None => Progress::Done,
            Some(errand) if !errand.has_begun => Progress::Working,
            Some(errand) => {
                let own = outlook.entities.unwrap_or_else(|| self.body.progress(outlook));
                match outlook.below.filter(|_| !errand.alone) {
                    Some(below) if joins_in(outlook, &errand.mission) => below.min(own),
                    Some(below) => below,
                    None => own,
                }
            }
        }
    }

    /// Ends its task if that is done.
    fn conclude(&mut self, outlook: &Outlook, out: &mut Bidding) {
        let Some(&errand @ Errand { phase, .. }) = self.errands.front() else { return };
        match self.progress(outlook) {
            Progress::Working => {}
            Progress::Ready => {
                phase
                    .into_iter()
                    .for_each(|phase| self.row.note(&self.charter, Cue::Ready(phase), &mut out.reports));
            }
            Progress::Done => {
                self.errands.pop_front();
                phase.into_iter().for_each(|phase| self.row.end(&self.charter, phase, &mut out.reports));
                // A headquarters that is moving up goes on.
                if is_own(outlook, &errand) {
                    self.body.begin(&self.charter, outlook, None);
                }
                out.events
                    .push(EventKind::Aggregate(AggregateEvent::Tasked { unit: self.unit, drill: None }));
            }
        }
    }

    fn hear(&mut self, outlook: &Outlook, order: Order, out: &mut Bidding) {
        let Some(mission) = order.task.mission() else {
            self.errands.retain(|errand| errand.phase.is_some());
            let phase = self.row.present.filter(|_| self.row.is_aside);
            self.row.is_aside = false;
            return phase.into_iter().for_each(|phase| self.start_phase(outlook, phase, out));
        };
        // The entities of an open one have delays of their own.
        let is_at_once = mission.expected || outlook.entities.is_some() || !self.charter.realism.friction;
        let delay_s = if is_at_once { 0 } else { outlook.setting.catalog.aggregate.play.order_s };
        let due = outlook.now.after(delay_s + u32::from(mission.wait_s));
        let errand = Errand { mission, alone: order.alone, phase: None, due, has_begun: false };
        if self.admit(outlook, errand, out) && mission.precedence == Precedence::Replace {
            self.row.is_aside = !self.charter.phases.is_empty();
        }
    }

    fn start_phase(&mut self, outlook: &Outlook, phase: u16, out: &mut Bidding) {
        let mut mission = self.charter.phases[usize::from(phase)].mission;
        mission.precedence = Precedence::Replace;
        let due = outlook.now.after(mission.wait_s.into());
        if !self.admit(
            outlook,
            Errand { mission, alone: false, phase: Some(phase), due, has_begun: false },
            out,
        ) {
            self.row.end(&self.charter, phase, &mut out.reports);
        }
    }

    /// Gives whether the order or phase is accepted.
    fn admit(&mut self, outlook: &Outlook, errand: Errand, out: &mut Bidding) -> bool {
        if let Some(reason) = self.objection(outlook, &errand) {
            self.refuse(outlook, &errand.mission, reason, out);
            return false;
        }
        match errand.mission.precedence {
            Precedence::Replace => self.errands = VecDeque::from([errand]),
            Precedence::Queue => self.errands.push_back(errand),
            Precedence::Interrupt => {
                self.errands.iter_mut().for_each(|other| other.has_begun = false);
                self.errands.push_front(errand);
            }
        }
        true
    }

    fn objection(&self, outlook: &Outlook, Errand { mission, alone, .. }: &Errand) -> Option<&'static str> {
        let drills = &outlook.setting.drills;
        let Some(drill) = drills.get(mission.drill) else { return Some("it knows no such drill") };
        let (gist, own) = (Gist::of(drills, drill), &outlook.own);
        Some(match self.body.morale {
            _ if drill.lacks(mission).is_some() => "the order does not say where, or for whom",
            _ if self.errands.len() >= MOST_ERRANDS && mission.precedence != Precedence::Replace => {
                "too many of its orders are waiting already"
            }
            _ if outlook.below.is_some() && !alone => return None,
            Morale::Broken => "it has broken",
            Morale::Spent if drill.is_offensive() => "it is too weak to attack again",
            _ if outlook.entities.is_some() => return None,
            _ if own.value <= 0.0 && own.whole > 0.0 => "it has nobody left",
            _ if gist.needs_entities => "it is an aggregate, and only entities can do that",
            _ if gist.shells && own.gun_range_m == 0.0 => "it has no guns that can fire",
            _ if gist.shells && !reaches(own, mission) => "the target is beyond the range of its guns",
            _ => return None,
        })
    }

    fn refuse(&self, outlook: &Outlook, mission: &Mission, reason: &str, out: &mut Bidding) {
        let task =
            outlook.setting.drills.get(mission.drill).map(|drill| drill.name.clone()).unwrap_or_default();
        let refusal = Refusal { unit: self.unit, time: outlook.now, task, reason: reason.to_owned() };
        out.reports.push(Report::Refusal(Box::new(refusal)));
    }

    /// Starts on its task, if that has taken hold.
    fn begin(&mut self, outlook: &Outlook, out: &mut Bidding) {
        let Some(errand) = self.errands.front_mut().filter(|one| !one.has_begun && one.due <= outlook.now)
        else {
            return;
        };
        errand.has_begun = true;
        let (mut mission, alone, is_own) = (errand.mission, errand.alone, is_own(outlook, errand));
        (mission.wait_s, mission.precedence, mission.issued) = (0, Precedence::Replace, None);
        out.events.push(EventKind::Aggregate(AggregateEvent::Tasked {
            unit: self.unit,
            drill: Some(mission.drill),
        }));
        out.below = (!alone).then_some(mission);
        if is_own {
            self.take_up(outlook, mission, out);
        }
    }

    fn take_up(&mut self, outlook: &Outlook, mission: Mission, out: &mut Bidding) {
        self.body.begin(&self.charter, outlook, Some(mission));
        out.own = Some(mission);
    }

    /// Its status, if anything has changed or a report is due.
    fn report(&mut self, outlook: &Outlook, owes_answer: bool) -> Option<Status> {
        let has_orders = self.errands.front().is_some_and(|errand| !errand.has_begun);
        let (activity, progress, morale) =
            (self.body.activity(outlook, has_orders), self.progress(outlook), self.body.morale);
        let is_busy = outlook.own.is_marching || activity == Activity::Fighting;
        let is_due = self.last.is_none_or(|last| {
            (last.activity, last.progress, last.morale) != (activity, progress, morale)
                || (outlook.own.value > 0.0
                    && outlook.now.since(last.time) >= if is_busy { BUSY_REPORT_S } else { IDLE_REPORT_S })
        });
        let Bulk { at, value, .. } = outlook.own;
        let (unit, time, issued, duty) = (self.unit, outlook.now, Tick(0), Duty::default());
        let status =
            Status { unit, time, at, value, activity, progress, morale, issued, detached: 0.0, duty };
        (is_due || owes_answer).then(|| *self.last.insert(status))
    }
}

/// Whether its own troops have a part in a task.
fn is_own(outlook: &Outlook, errand: &Errand) -> bool {
    errand.alone || outlook.below.is_none() || joins_in(outlook, &errand.mission)
}

/// Whether a headquarters' own troops take part in a task that it passes on: its mortars do in a fire mission.
fn joins_in(outlook: &Outlook, mission: &Mission) -> bool {
    let drills = &outlook.setting.drills;
    drills.get(mission.drill).is_some_and(|drill| Gist::of(drills, drill).shells)
        && reaches(&outlook.own, mission)
}

fn reaches(own: &Bulk, mission: &Mission) -> bool {
    mission.toward.is_some_and(|target| target.distance(own.at) < own.gun_range_m)
}
