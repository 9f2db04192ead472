//! The baseline attacker: every unit goes by the fastest route at an objective, and fights what it meets.

use std::collections::{BTreeMap, BTreeSet};

use defilade_base::{Tick, UnitId, Vec2, math};
use defilade_model::{Activity, Affiliation, Briefing, Goal, Order, Picture, Setting, Status, Task};
use serde::{Deserialize, Serialize};

/// Seconds between its looks at the picture. The first comes when every unit has reported.
const REVIEW_S: u32 = 15;
/// It waits no longer than this for them.
const MUSTER_S: u32 = 60;
/// A report younger than an order by less than this may have crossed it on the way.
const CROSSING_S: u32 = 20;
/// How long after their platoons headquarters set off, so that they do not lead the attack.
const HEADQUARTERS_LAG_S: u32 = 300;
/// Steps of this share of a length spread most evenly along it.
const GOLDEN_SHARE: f32 = 0.618_034;
/// How far beyond a line units are sent at the first try.
const OVERSHOOT_M: f32 = 400.0;
/// A route may lead around a line's end. A unit then tries a shorter way over it, this often in all.
const MOST_CROSSINGS: u8 = 4;
/// With nothing else to do, an area is searched this many times over.
const MOST_SWEEPS: u32 = 5;
/// A search passes within about this of every point of its area.
const SEARCH_PITCH_M: f32 = 200.0;
/// On a place to be occupied, a contact older than this is not gone after.
const STALE_S: u32 = 180;
/// The most platoons sent after the contacts in one place.
const MOST_PURSUERS: usize = 3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Assignment {
    objective: usize,
    to: Vec2,
    ordered: Tick,
    /// Whether it has had its turn at the objective.
    arrived: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Effort {
    /// How many places on it have been dealt out.
    places: u32,
    /// Whether there is nothing more to do there.
    finished: bool,
}

/// What a unit's reports say of its way over the lines to be passed.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Journey {
    last_at: Vec2,
    /// By objective: how often it has been sent over, or [`MOST_CROSSINGS`] once it has crossed.
    tries: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rush {
    briefing: Briefing,
    assignments: BTreeMap<UnitId, Assignment>,
    efforts: Vec<Effort>,
    journeys: BTreeMap<UnitId, Journey>,
    /// Orders that are held back, each with its time.
    outbox: Vec<(Tick, Order)>,
}

impl Rush {
    pub(crate) fn new(briefing: Briefing) -> Self {
        Self {
            efforts: vec![Effort::default(); briefing.objectives.len()],
            briefing,
            assignments: BTreeMap::new(),
            journeys: BTreeMap::new(),
            outbox: Vec::new(),
        }
    }

    pub(crate) fn decide(&mut self, setting: &Setting, now: Tick, picture: &Picture) -> Vec<Order> {
        if !now.after(1).is_turn(REVIEW_S, 0) {
            return Vec::new();
        }
        // Units with a plan, and squads that have been given orders of their own, are left alone.
        let Briefing { planned, unplanned, support, .. } = &self.briefing;
        let is_own = |status: &&Status| {
            (planned.is_empty() && unplanned.is_empty() && support.is_empty())
                || unplanned.binary_search(&status.unit).is_ok()
        };
        // Over radio nets the first reports take a while, and forces are shared out only once they are in.
        if now.0 < MUSTER_S
            && picture.friends().iter().filter(is_own).count() < unplanned.len()
            && picture.friends().iter().all(|status| status.duty.heard.is_some())
        {
            return Vec::new();
        }
        let (lost, living): (Vec<&Status>, _) =
            picture.friends().iter().filter(is_own).partition(|status| status.activity.is_out_of_action());
        // A unit with a reporting unit below it is a headquarters.
        let reporting = self
            .briefing
            .chain_of_command
            .iter()
            .filter(|(unit, _)| picture.friend(*unit).is_some_and(|status| is_own(&status)));
        let headquarters: BTreeSet<UnitId> = reporting.filter_map(|&(_, parent)| parent).collect();
        self.assignments.retain(|unit, _| lost.iter().all(|status| status.unit != *unit));
        living.iter().for_each(|status| self.note_crossings(status));
        let (known, new): (Vec<&Status>, _) =
            living.into_iter().partition(|status| self.assignments.contains_key(&status.unit));

        let mut orders = Vec::new();
        for (status, objective) in self.share_out(new, &headquarters) {
            let to = self.next_place(setting, objective, status);
            let is_headquarters = headquarters.contains(&status.unit);
            let time = if is_headquarters { now.after(HEADQUARTERS_LAG_S) } else { now };
            let order = self.send(status.unit, objective, to, time);
            self.outbox.push((time, order));
        }
        orders.extend(self.outbox.extract_if(.., |(time, _)| *time <= now).map(|(_, order)| order));
        for status in known {
            let free = matches!(status.activity, Activity::Idle | Activity::Blocked);
            let ordered = self.assignments[&status.unit].ordered;
            if free && status.time.since(ordered) >= CROSSING_S && status.answers(ordered) {
                let next = self.follow_up(setting, now, picture, status);
                orders.extend(next.map(|(objective, to)| self.send(status.unit, objective, to, now)));
            }
        }
        orders
    }

    fn note_crossings(&mut self, status: &Status) {
        let objectives = &self.briefing.objectives;
        let unbegun = || Journey { last_at: status.at, tries: vec![0; objectives.len()] };
        let journey = self.journeys.entry(status.unit).or_insert_with(unbegun);
        for (objective, tries) in objectives.iter().zip(&mut journey.tries) {
            if let Goal::Pass { from, to, .. } = objective.goal
                && math::crossing_share(journey.last_at, status.at, from, to).is_some()
            {
                *tries = MOST_CROSSINGS;
            }
        }
        journey.last_at = status.at;
    }

    fn send(&mut self, unit: UnitId, objective: usize, to: Vec2, now: Tick) -> Order {
        self.assignments.insert(unit, Assignment { objective, to, ordered: now, arrived: false });
        Order { unit, task: Task::Attack { to }, alone: true }
    }

    /// Gives each unit an objective: whole companies, from left to right, in proportion to the objectives'
    /// points. The strongest units come first, and so get the places in the middle.
    fn share_out<'a>(
        &self,
        mut units: Vec<&'a Status>,
        headquarters: &BTreeSet<UnitId>,
    ) -> Vec<(&'a Status, usize)> {
        let parents: BTreeMap<UnitId, Option<UnitId>> =
            self.briefing.chain_of_command.iter().copied().collect();
        // Other simulators' units report too, and are not its to send.
        units.retain(|status| parents.contains_key(&status.unit));
        let objectives = &self.briefing.objectives;
        let from = math::centroid(units.iter().map(|status| status.at));
        let to = math::centroid(objectives.iter().map(|objective| objective.goal.center()));
        let Some((from, to)) = from.zip(to) else { return Vec::new() };
        let leftness = |at: Vec2| (to - from).perp_dot(at - from);

        let mut companies: BTreeMap<UnitId, Vec<&Status>> = BTreeMap::new();
        for &status in &units {
            let company =
                parents[&status.unit].filter(|_| !headquarters.contains(&status.unit)).unwrap_or(status.unit);
            companies.entry(company).or_default().push(status);
        }
        let mut companies: Vec<Vec<&Status>> = companies.into_values().collect();
        let place =
            |company: &Vec<&Status>| math::centroid(company.iter().map(|status| status.at)).unwrap_or(from);
        companies.sort_by(|a, b| leftness(place(a)).total_cmp(&leftness(place(b))));
        let mut order: Vec<usize> = (0..objectives.len()).collect();
        order.sort_by(|&a, &b| {
            leftness(objectives[a].goal.center()).total_cmp(&leftness(objectives[b].goal.center()))
        });

        let value = |units: &[&Status]| units.iter().map(|status| status.value).sum::<f32>();
        let weight = |objective: usize| objectives[objective].points.max(f32::EPSILON);
        let points_per_value = order.iter().map(|&objective| weight(objective)).sum::<f32>() / value(&units);
        let (mut shares, mut dealt) = (Vec::new(), 0.0);
        for company in companies {
            let mut points_left = (dealt + value(&company) / 2.0) * points_per_value;
            dealt += value(&company);
            let reached = order.iter().copied().find(|&objective| {
                points_left -= weight(objective);
                points_left <= 0.0
            });
            shares.extend(
                company.into_iter().map(|status| (status, reached.unwrap_or(order[order.len() - 1]))),
            );
        }
        shares.sort_by(|a, b| b.0.value.total_cmp(&a.0.value));
        shares
    }

    /// The next free place on an objective, for one unit.
    fn next_place(&mut self, setting: &Setting, objective: usize, status: &Status) -> Vec2 {
        let goal = self.briefing.objectives[objective].goal;
        let number = self.efforts[objective].places;
        self.efforts[objective].places += 1;
        let place = match goal {
            Goal::Occupy { at, radius_m } => {
                let pitch_m = (radius_m / 2.0).min(setting.catalog.doctrine.platoon_interval_m / 2.0);
                at + math::spiral(number as f32) * pitch_m
            }
            Goal::Clear { at, radius_m } | Goal::Find { at, radius_m, .. } => {
                // Each sweep lies between the points of those before it.
                let (sweep, step) = (number / sweep_places(goal), number % sweep_places(goal));
                let pitch_m = radius_m / (sweep_places(goal) as f32).sqrt();
                at + math::spiral(step as f32 + (sweep as f32 * GOLDEN_SHARE).fract()) * pitch_m
            }
            Goal::Pass { from: left, to: right, .. } => {
                let journey = self.journeys.get_mut(&status.unit).expect("every living unit has a journey");
                journey.tries[objective] += 1;
                // Spread over the middle half, so that a route to the far side does not miss the ends.
                let on_line = left.lerp(right, 0.25 + 0.5 * (0.5 + number as f32 * GOLDEN_SHARE).fract());
                let across = (right - left).normalize_or(Vec2::X).perp();
                let overshoot_m = OVERSHOOT_M / f32::from(journey.tries[objective]);
                on_line + across * overshoot_m.copysign(across.dot(on_line - status.at))
            }
        };
        setting.terrain.grid().clamp(place, 50.0)
    }

    /// What a unit that has got where it was sent does next, if anything.
    fn follow_up(
        &mut self,
        setting: &Setting,
        now: Tick,
        picture: &Picture,
        status: &Status,
    ) -> Option<(usize, Vec2)> {
        let assignment = self.assignments.get_mut(&status.unit)?;
        let first_review = !std::mem::replace(&mut assignment.arrived, true);
        let Assignment { objective, to, .. } = *assignment;
        let goal = self.briefing.objectives[objective].goal;
        if let Some(quarry) = self.quarry(now, picture, status) {
            return Some((objective, quarry));
        }
        let holds_it = |other: &Status| {
            !matches!(other.activity, Activity::Destroyed | Activity::Surrendered)
                && other.at.distance(goal.center()) <= goal.radius_m()
        };
        let is_search = matches!(goal, Goal::Clear { .. } | Goal::Find { .. });
        let sweeps = self.efforts[objective].places / sweep_places(goal);
        let next = match goal {
            Goal::Occupy { at, .. } if to != at && !picture.friends().iter().any(holds_it) => {
                return Some((objective, at));
            }
            Goal::Pass { .. } if self.needs(objective, status) => objective,
            _ if is_search && sweeps == 0 => objective,
            _ => {
                self.efforts[objective].finished |= first_review;
                self.elsewhere(status).or((is_search && sweeps < MOST_SWEEPS).then_some(objective))?
            }
        };
        Some((next, self.next_place(setting, next, status)))
    }

    /// The nearest contact on a unit's objective that too few are going after.
    fn quarry(&self, now: Tick, picture: &Picture, status: &Status) -> Option<Vec2> {
        let Assignment { objective, to, .. } = self.assignments[&status.unit];
        let goal = self.briefing.objectives[objective].goal;
        let oldest_s = match goal {
            Goal::Pass { .. } => return None,
            Goal::Occupy { .. } => STALE_S,
            Goal::Clear { .. } | Goal::Find { .. } => u32::MAX,
        };
        let tracks = picture.tracks().iter().filter(|track| {
            !track.destroyed
                && track.affiliation != Affiliation::Neutral
                && now.since(track.seen) <= oldest_s
                && track.at.distance(goal.center()) <= goal.radius_m() + 2.0 * track.error_m
                && track.at.distance(to) > SEARCH_PITCH_M / 4.0
        });
        let mut places: Vec<Vec2> = tracks.map(|track| track.at).collect();
        places.sort_by(|a, b| a.distance_squared(status.at).total_cmp(&b.distance_squared(status.at)));
        places.into_iter().find(|&at| {
            let under_way = self.assignments.values().filter(|other| !other.arrived);
            under_way.filter(|other| other.to.distance(at) < SEARCH_PITCH_M).nth(MOST_PURSUERS - 1).is_none()
        })
    }

    /// Whether there is something for a unit to do at an objective.
    fn needs(&self, objective: usize, status: &Status) -> bool {
        match self.briefing.objectives[objective].goal {
            Goal::Pass { .. } => self.journeys[&status.unit].tries[objective] < MOST_CROSSINGS,
            _ => !self.efforts[objective].finished,
        }
    }

    /// The nearest objective where there is still something to do. One unit stays on a place to be occupied,
    /// unless nobody else is going there.
    fn elsewhere(&self, status: &Status) -> Option<usize> {
        let here = self.assignments[&status.unit].objective;
        let sent_to =
            |objective: usize| self.assignments.values().filter(|other| other.objective == objective).count();
        let is_garrison =
            matches!(self.briefing.objectives[here].goal, Goal::Occupy { .. }) && sent_to(here) == 1;
        let distance_m =
            |objective: usize| self.briefing.objectives[objective].goal.center().distance(status.at);
        let open = (0..self.efforts.len())
            .filter(|&other| self.needs(other, status) && (!is_garrison || sent_to(other) == 0));
        open.min_by(|&a, &b| distance_m(a).total_cmp(&distance_m(b)))
    }
}

/// How many places one search of an objective's area visits.
fn sweep_places(goal: Goal) -> u32 {
    let pitches = goal.radius_m() / SEARCH_PITCH_M + 0.5;
    (pitches * pitches) as u32 + 1
}
