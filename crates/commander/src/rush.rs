//! The baseline attacker: every unit goes by the fastest route at an objective, and fights what it meets.

use std::collections::BTreeMap;

use defilade_base::{Tick, UnitId, Vec2, math};
use defilade_model::{Activity, Affiliation, Briefing, Goal, Order, Picture, Setting, Status, Task};
use serde::{Deserialize, Serialize};

/// Seconds between its looks at the picture. The first comes when every unit has reported.
const REVIEW_S: u32 = 15;
/// A report younger than an order by less than this may have crossed it on the way.
const CROSSING_S: u32 = 20;
/// The angle that spreads points most evenly over a disk.
const GOLDEN_ANGLE: f32 = 2.399_963;
/// How far beyond a line units are sent.
const OVERSHOOT_M: f32 = 400.0;
/// A search passes within about this of every point of its area.
const SEARCH_PITCH_M: f32 = 200.0;
/// A contact older than this is not gone after.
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rush {
    briefing: Briefing,
    assignments: BTreeMap<UnitId, Assignment>,
    efforts: Vec<Effort>,
}

impl Rush {
    pub(crate) fn new(briefing: Briefing) -> Self {
        Self {
            efforts: vec![Effort::default(); briefing.objectives.len()],
            briefing,
            assignments: BTreeMap::new(),
        }
    }

    pub(crate) fn decide(&mut self, setting: &Setting, now: Tick, picture: &Picture) -> Vec<Order> {
        if !now.after(1).is_turn(REVIEW_S, 0) {
            return Vec::new();
        }
        let (lost, living): (Vec<&Status>, _) = picture
            .friends()
            .iter()
            .partition(|status| matches!(status.activity, Activity::Stranded | Activity::Destroyed));
        self.assignments.retain(|unit, _| lost.iter().all(|status| status.unit != *unit));
        let (known, new): (Vec<&Status>, _) =
            living.into_iter().partition(|status| self.assignments.contains_key(&status.unit));

        let mut orders = Vec::new();
        for (status, objective) in self.share_out(new) {
            let to = self.next_place(setting, objective, status.at);
            orders.push(self.send(status.unit, objective, to, now));
        }
        for status in known {
            let free = matches!(status.activity, Activity::Idle | Activity::Blocked);
            if free && status.time.since(self.assignments[&status.unit].ordered) >= CROSSING_S {
                let next = self.follow_up(setting, now, picture, status);
                orders.extend(next.map(|(objective, to)| self.send(status.unit, objective, to, now)));
            }
        }
        orders
    }

    fn send(&mut self, unit: UnitId, objective: usize, to: Vec2, now: Tick) -> Order {
        self.assignments.insert(unit, Assignment { objective, to, ordered: now, arrived: false });
        Order { unit, task: Task::Attack { to }, alone: true }
    }

    /// Gives each unit an objective: whole companies, from left to right, in proportion to the objectives'
    /// points. The strongest units come first, and so get the places in the middle.
    fn share_out<'a>(&self, units: Vec<&'a Status>) -> Vec<(&'a Status, usize)> {
        let objectives = &self.briefing.objectives;
        let from = math::centroid(units.iter().map(|status| status.at));
        let to = math::centroid(objectives.iter().map(|objective| objective.goal.center()));
        let Some((from, to)) = from.zip(to) else { return Vec::new() };
        let leftness = |at: Vec2| (to - from).perp_dot(at - from);

        let parents: BTreeMap<UnitId, Option<UnitId>> =
            self.briefing.chain_of_command.iter().copied().collect();
        let reporting = |unit: UnitId| units.iter().any(|status| parents[&status.unit] == Some(unit));
        let mut companies: BTreeMap<UnitId, Vec<&Status>> = BTreeMap::new();
        for &status in &units {
            let company = parents[&status.unit].filter(|_| !reporting(status.unit)).unwrap_or(status.unit);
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

    /// The next free place on an objective, for a unit that comes from `from`.
    fn next_place(&mut self, setting: &Setting, objective: usize, from: Vec2) -> Vec2 {
        let goal = self.briefing.objectives[objective].goal;
        let number = self.efforts[objective].places as f32;
        self.efforts[objective].places += 1;
        let spiral = |pitch_m: f32| Vec2::from_angle(number * GOLDEN_ANGLE) * pitch_m * number.sqrt();
        let place = match goal {
            Goal::Occupy { at, radius_m } => {
                at + spiral((radius_m / 2.0).min(setting.catalog.doctrine.platoon_interval_m / 2.0))
            }
            Goal::Clear { at, radius_m } | Goal::Find { at, radius_m, .. } => {
                at + spiral(SEARCH_PITCH_M).clamp_length_max(radius_m)
            }
            Goal::Pass { from: left, to: right, .. } => {
                // Spread over the middle half, so that a route to the far side does not miss the ends.
                let on_line = left.lerp(right, 0.25 + 0.5 * (0.5 + number * GOLDEN_ANGLE).fract());
                let across = (right - left).normalize_or(Vec2::X).perp();
                on_line + across * OVERSHOOT_M.copysign(across.dot(on_line - from))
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
        let inside = |at: Vec2| at.distance(goal.center()) <= goal.radius_m();

        if matches!(goal, Goal::Occupy { .. } | Goal::Clear { .. } | Goal::Find { .. }) {
            let pursuers = |at: Vec2| {
                self.assignments
                    .values()
                    .filter(|other| !other.arrived && other.to.distance(at) < SEARCH_PITCH_M)
                    .count()
            };
            let quarry = picture.tracks().iter().filter(|track| {
                let lively = !track.destroyed
                    && track.affiliation != Affiliation::Neutral
                    && now.since(track.seen) <= STALE_S;
                lively
                    && inside(track.at)
                    && track.at.distance(to) > SEARCH_PITCH_M / 4.0
                    && pursuers(track.at) < MOST_PURSUERS
            });
            if let Some(track) =
                quarry.min_by(|a, b| a.at.distance(status.at).total_cmp(&b.at.distance(status.at)))
            {
                return Some((objective, track.at));
            }
        }
        let searched = SEARCH_PITCH_M * (self.efforts[objective].places as f32).sqrt()
            > goal.radius_m() + SEARCH_PITCH_M / 2.0;
        let holds_it = |other: &Status| other.activity != Activity::Destroyed && inside(other.at);
        match goal {
            Goal::Clear { .. } | Goal::Find { .. } if !searched => {
                return Some((objective, self.next_place(setting, objective, status.at)));
            }
            Goal::Occupy { at, .. } if to != at && !picture.friends().iter().any(holds_it) => {
                return Some((objective, at));
            }
            _ => self.efforts[objective].finished |= first_review,
        }
        self.elsewhere(status).map(|next| (next, self.next_place(setting, next, status.at)))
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
            .filter(|&other| !self.efforts[other].finished && (!is_garrison || sent_to(other) == 0));
        open.min_by(|&a, &b| distance_m(a).total_cmp(&distance_m(b)))
    }
}
