//! A headquarters' part in a task: sharing it out, leading its units there a leg at a time, and seeing it end.

use defilade_base::{Tick, UnitId, Vec2, math};
use defilade_model::drill::{Drill, Gait, Layout};
use defilade_model::{
    Activity, EventKind, Formation, Mission, Morale, Order, Precedence, Progress, Status, Task,
};
use serde::{Deserialize, Serialize};

use super::frame::Frame;
use super::layout::{self, Front, Member};
use super::refusal;
use super::run::Cause;
use super::staff::{Staff, marks_m, way};
use crate::knowledge::routes;
use crate::{Decisions, Situation};

/// A company's leg. It is twice as long for anything larger, and half as long by bounds.
pub(super) const LEG_M: f32 = 1500.0;
/// The next leg is given when every unit is within this share of a leg of its place.
const CLOSE_ENOUGH: f32 = 0.35;
const CLOSED_UP_M: f32 = 175.0;
/// Nobody is waited for who is slower than this over a leg, with this time to spare.
const SLOWEST_MPS: f32 = 0.8;
const SPARE_S: u32 = 300;
/// Its units have this long to get under way before its own party does.
const HEAD_START_S: u16 = 75;
/// The longest that an assault waits for its support to be set.
const SUPPORT_S: u32 = 900;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Approach,
    /// The support moves into position while the rest wait.
    Supporting,
    Final,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Command {
    stage: Stage,
    /// The ends of the legs that have yet to be given, last first.
    legs: Vec<Vec2>,
    /// Where the present leg comes from and goes to.
    from: Vec2,
    to: Vec2,
    /// The last orders, each with its unit, and when they went.
    sent: Vec<(UnitId, Mission)>,
    sent_at: Tick,
    /// When it stops waiting for them to be carried out.
    patience: Tick,
    supporters: Vec<UnitId>,
    /// How many units it began with.
    strength: usize,
    /// How many legs it has given. By bounds, that says whose turn it is.
    count: u32,
    /// Whether its units have had other orders since, and need these again.
    is_stale: bool,
}

/// What came of a headquarters' look at its units.
#[derive(Default)]
pub(super) struct Review {
    /// A new task for its own party.
    pub(super) party: Option<Mission>,
    pub(super) ending: Option<Cause>,
}

impl Command {
    /// Plans the legs of a task, or says why it cannot be shared out.
    pub(crate) fn new(
        situation: Situation,
        drill: &Drill,
        mission: &Mission,
        at: Vec2,
    ) -> Result<Self, String> {
        let members = layout::members(situation, drill, mission.planned, at);
        let from = math::centroid(members.iter().filter(|one| one.is_able).map(|one| one.at));
        let from = from.ok_or("it has no unit that is free and fit for it")?;
        let mut legs = Vec::new();
        if let Some(goal) =
            mission.to.filter(|_| matches!(drill.layout, Layout::Formation | Layout::Bounds | Layout::Waves))
        {
            let way = way(situation, mission, from, goal, Gait::Move)?;
            legs = leg_ends(situation, drill, mission, &way);
        }
        Ok(Self {
            stage: Stage::Approach,
            legs,
            from,
            to: from,
            sent: Vec::new(),
            sent_at: situation.now(),
            patience: situation.now(),
            supporters: Vec::new(),
            strength: members.iter().filter(|one| one.is_able).count(),
            count: 0,
            is_stale: false,
        })
    }

    /// Has it give its last orders again, since another task has come between.
    pub(super) fn take_back(&mut self) {
        self.is_stale = true;
    }

    pub(super) fn review(&mut self, situation: Situation, frame: &mut Frame, out: &mut Decisions) -> Review {
        let Some(drill) = frame.drill(situation) else {
            return Review { party: None, ending: Some(Cause::Done) };
        };
        let mut members = layout::members(situation, drill, frame.mission.planned, self.from);
        let all: Vec<UnitId> = members.iter().map(|member| member.unit).collect();
        members.retain(|member| member.is_able);
        if members.is_empty() || (drill.is_offensive() && 2 * members.len() < self.strength) {
            return call_off(situation, frame, &all, members.len(), out);
        }
        let is_stale = std::mem::take(&mut self.is_stale);
        if is_stale {
            frame.mission.issued = Some(situation.now());
        }
        let mut mission = frame.mission;
        (mission.precedence, mission.wait_s) = (Precedence::Replace, 0);
        mission.expected = self.count > 0;
        // The formation is that of the units to each other. Within it each keeps its own, off the roads.
        let formation = frame.formation(situation);
        let own = |wide| if wide == Formation::Column { wide } else { Formation::Wedge };
        mission.procedures.formation = formation.filter(|_| drill.layout != Layout::Waves).map(own);
        if self.count == 0
            && frame.mission.precedence == Precedence::Interrupt
            && drill.layout == Layout::Same
        {
            mission.precedence = Precedence::Interrupt;
        }
        let mut staff = Staff { situation, drill, mission, members, out };
        if is_stale {
            let mut orders = std::mem::take(&mut self.sent);
            orders.iter_mut().for_each(|(_, mission)| mission.issued = frame.mission.issued);
            self.send(&mut staff, orders, "takes up its task again".to_owned());
        }
        let least = self
            .sent
            .iter()
            .map(|(unit, mission)| self.progress(situation, *unit, mission))
            .min()
            .unwrap_or_default();
        let party = match self.stage {
            Stage::Approach if self.is_closed_up(&staff) => Some(self.next_leg(&mut staff, formation)),
            Stage::Supporting if least >= Progress::Ready || situation.now() >= self.patience => {
                Some(self.last_leg(&mut staff, formation))
            }
            Stage::Final if least == Progress::Done && self.supporters.is_empty() => {
                return Review { party: None, ending: Some(self.result(&mut staff)) };
            }
            Stage::Final if least == Progress::Done => {
                self.call_up_support(&mut staff);
                None
            }
            Stage::Final => {
                frame.is_ready |= least == Progress::Ready;
                None
            }
            _ => None,
        };
        let mut party = party.flatten();
        if let Some(party) = party.as_mut().filter(|_| self.count == 1 && drill.layout != Layout::Same) {
            party.wait_s = party.wait_s.max(HEAD_START_S);
        }
        Review { party, ending: None }
    }

    /// What has come of the task, now that no unit is at it any more.
    fn result(&self, staff: &mut Staff) -> Cause {
        let (situation, drill) = (staff.situation, staff.drill);
        let mut parts = self.sent.iter().flat_map(|&(unit, _)| layout::parts(situation, unit));
        let has_failed =
            |part: &Status| part.activity.is_out_of_action() || part.activity == Activity::Blocked;
        if drill.stands_down() || !(situation.setting.drills.is_standing(drill) || parts.all(has_failed)) {
            return Cause::Done;
        }
        let reason = "each of its units has given it up, is lost or has other orders".to_owned();
        staff.out.reports.push(refusal(situation, &drill.name, reason.clone()));
        Cause::Failed(reason)
    }

    /// How far a unit has got with its last order, as far as it has said.
    fn progress(&self, situation: Situation, unit: UnitId, mission: &Mission) -> Progress {
        let is_out = |part: &Status| part.activity.is_out_of_action() && part.morale != Morale::Spent;
        match situation.percept.picture.friend(unit) {
            Some(_) if layout::parts(situation, unit).all(is_out) => Progress::Done,
            Some(status) if mission.issued.is_some_and(|issued| status.issued > issued) => Progress::Done,
            Some(status) if status.answers(self.sent_at) => status.progress,
            _ => Progress::Working,
        }
    }

    fn is_closed_up(&self, staff: &Staff) -> bool {
        let (situation, layout) = (staff.situation, staff.drill.layout);
        let near_m =
            if layout == Layout::Bounds { 0.0 } else { CLOSE_ENOUGH * leg_m(situation, staff.drill) };
        // Before an assault, all must be on its line of departure; and on a route, none may cut a corner.
        let is_exact = (layout == Layout::Waves && self.legs.is_empty()) || staff.mission.via.is_some();
        let near_m = if is_exact { near_m.min(CLOSED_UP_M) } else { near_m };
        let is_there = |&(unit, mission): &(UnitId, Mission)| {
            let at = staff.members.iter().find(|member| member.unit == unit).map(|member| member.at);
            self.progress(situation, unit, &mission) == Progress::Done
                || at.zip(mission.to).is_none_or(|(at, to)| at.distance(to) <= near_m)
        };
        situation.now() >= self.patience
            || self.sent.iter().all(is_there)
            || (layout == Layout::Waves && staff.is_fighting())
    }

    fn next_leg(&mut self, staff: &mut Staff, formation: Option<Formation>) -> Option<Mission> {
        if staff.drill.layout == Layout::Waves && staff.is_fighting() {
            self.legs.clear();
        }
        let Some(end) = self.legs.pop() else { return self.open_last_leg(staff, formation) };
        (self.from, self.to) = (self.to, end);
        let next = self.legs.last().copied().or(staff.mission.to).unwrap_or(end);
        let is_bounding = staff.drill.layout == Layout::Bounds;
        let formation = formation.or(is_bounding.then_some(Formation::Line));
        let front = Front {
            middle: end,
            forward: (next - self.from).normalize_or(Vec2::Y),
            width_m: None,
            formation,
        };
        let stations = layout::stations(staff.situation, &staff.members, front);
        let half = stations.len().div_ceil(2);
        let moves = |index: usize| {
            !is_bounding || stations.len() == 1 || (index < half) == self.count.is_multiple_of(2)
        };
        let approach = staff.errand(staff.drill.approach);
        let orders = stations.iter().enumerate().filter(|(index, _)| moves(*index));
        let orders = orders.map(|(_, station)| (station.unit, approach.to(station.at))).collect();
        let words = if is_bounding {
            "sends one half on a bound while the other watches"
        } else {
            "moves its units on a leg"
        };
        self.send(staff, orders, format!("{words}, with {} to go", self.legs.len() + 1));
        Some(staff.party("move", front, &stations))
    }

    /// Sends the support into position, if the drill has any and there are units enough.
    fn open_last_leg(&mut self, staff: &mut Staff, formation: Option<Formation>) -> Option<Mission> {
        let support = staff.drill.support.zip(staff.mission.to);
        let Some((drill, goal)) = support else { return self.last_leg(staff, formation) };
        // Those on one wing can fire the longest without the assault getting in their way.
        let forward = (goal - self.to).normalize_or(Vec2::Y);
        let mut wing = staff.members.clone();
        wing.sort_by(|a, b| forward.perp_dot(a.at).total_cmp(&forward.perp_dot(b.at)));
        wing.retain(Member::is_of_the_line);
        if wing.len() < 2 {
            return self.last_leg(staff, formation);
        }
        wing.truncate((wing.len() / 3).max(1));
        self.supporters = wing.iter().map(|member| member.unit).collect();
        let mut mission = staff.errand(drill);
        mission.target_radius_m = staff.mission.goal_radius_m;
        let orders = self.supporters.iter().map(|&unit| (unit, mission.toward(goal))).collect();
        self.send(staff, orders, "sends its support into position, and holds the rest back".to_owned());
        (self.stage, self.patience) = (Stage::Supporting, staff.situation.now().after(SUPPORT_S));
        None
    }

    fn call_up_support(&mut self, staff: &mut Staff) {
        staff.members.retain(|member| self.supporters.contains(&member.unit));
        self.supporters.clear();
        let (goal, situation) = (staff.mission.to.unwrap_or(self.to), staff.situation);
        let forward = (goal - self.from).normalize_or(Vec2::Y);
        let middle = layout::fit(situation, goal, -forward * layout::depth_m(situation));
        let front = Front { middle, forward, width_m: None, formation: Some(Formation::Line) };
        let mission = staff.errand(staff.drill.approach);
        let stations = layout::stations(situation, &staff.members, front);
        let orders = stations.iter().map(|station| (station.unit, mission.to(station.at))).collect();
        self.send(staff, orders, "calls its support forward".to_owned());
    }

    fn last_leg(&mut self, staff: &mut Staff, formation: Option<Formation>) -> Option<Mission> {
        staff.members.retain(|member| !self.supporters.contains(&member.unit));
        let Mission { to, toward, goal_radius_m, .. } = staff.mission;
        (self.stage, self.from, self.to) = (Stage::Final, self.to, to.unwrap_or(self.to));
        let forward = toward.map_or(self.to - self.from, |target| target - self.to).normalize_or(Vec2::Y);
        let front = Front {
            middle: self.to,
            forward,
            width_m: goal_radius_m.map(|radius_m| 2.0 * radius_m),
            formation,
        };
        let is_placed = to.is_some() && staff.drill.layout != Layout::Same;
        let (orders, party) = match staff.drill.layout {
            _ if !is_placed => {
                let orders = staff.members.iter().map(|member| (member.unit, staff.mission)).collect();
                (orders, Some(staff.mission).filter(|_| staff.drill.layout == Layout::Same))
            }
            Layout::Column => staff.column(self.from, self.to),
            Layout::Sectors => staff.sectors(front),
            _ => staff.abreast(front),
        };
        self.send(staff, orders, "has its units carry out the task".to_owned());
        party
    }

    fn send(&mut self, staff: &mut Staff, orders: Vec<(UnitId, Mission)>, step: String) {
        let (situation, now) = (staff.situation, staff.situation.now());
        staff.out.orders.extend(orders.iter().map(|&(unit, mission)| Order::new(unit, mission.into())));
        staff.out.events.push(EventKind::Stepped { unit: situation.unit, drill: staff.drill.id, step });
        let leg_s = 2.0 * self.from.distance(self.to) / SLOWEST_MPS;
        (self.sent, self.sent_at, self.patience) = (orders, now, now.after(SPARE_S + leg_s as u32));
        self.count += 1;
    }
}

/// Gives a task up. Units that are running stay where they rally.
fn call_off(
    situation: Situation,
    frame: &Frame,
    units: &[UnitId],
    able: usize,
    out: &mut Decisions,
) -> Review {
    let mut hold = Mission::new("hold");
    (hold.expected, hold.planned, hold.issued) = (true, frame.mission.planned, frame.mission.issued);
    let is_left = |unit: &&UnitId| {
        layout::parts(situation, **unit)
            .any(|part| !matches!(part.activity, Activity::Destroyed | Activity::Surrendered))
    };
    out.orders.extend(units.iter().filter(is_left).map(|&unit| Order::new(unit, hold.into())));
    let reason = format!("{able} of its {} units can still fight", units.len());
    out.reports.push(refusal(situation, frame.name(situation), reason.clone()));
    Review { party: None, ending: Some(Cause::Failed(reason)) }
}

/// Sends back to their plans the units below that have any. Gives whether there are such.
pub(crate) fn resume_plans_below(situation: Situation, orders: &mut Vec<Order>) -> bool {
    let has_plans =
        |unit: &UnitId| situation.charter.juniors.iter().any(|one| one.under == *unit && one.planned);
    let units = situation.subordinates.iter().map(|subordinate| subordinate.unit).filter(has_plans);
    let before = orders.len();
    orders.extend(units.map(|unit| Order::new(unit, Task::Resume)));
    orders.len() > before
}

/// Where the legs along `way` end, last first and without the goal. One ends at each point of the mission's route.
fn leg_ends(situation: Situation, drill: &Drill, mission: &Mission, way: &[Vec2]) -> Vec<Vec2> {
    let (mut end_m, leg_m) = (math::line_length(way), leg_m(situation, drill));
    // The last leg of an attack is its assault, and is as long whatever the force.
    let mut next_m = if drill.layout == Layout::Waves { LEG_M } else { leg_m };
    let mut ends_m = Vec::new();
    for mark_m in marks_m(way, situation.waypoints(mission)).into_iter().rev().chain([0.0]) {
        while end_m - next_m > mark_m + leg_m / 2.0 {
            (end_m, next_m) = (end_m - next_m, leg_m);
            ends_m.push(end_m);
        }
        if mark_m > CLOSED_UP_M && mark_m < end_m - CLOSED_UP_M {
            (end_m, next_m) = (mark_m, leg_m);
            ends_m.push(end_m);
        }
    }
    ends_m.into_iter().map(|end_m| routes::along(way, end_m)).collect()
}

fn leg_m(situation: Situation, drill: &Drill) -> f32 {
    let is_large = situation.subordinates.iter().any(|subordinate| subordinate.platoons > 1);
    LEG_M * if is_large { 2.0 } else { 1.0 } * if drill.layout == Layout::Bounds { 0.5 } else { 1.0 }
}
