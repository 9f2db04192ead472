//! Moving in two halves, of which one is always ready to fire for the other.

use defilade_base::{EntityId, Tick};
use defilade_model::{Body, Intent, Setting};
use defilade_terrain::sight::Spot;
use serde::{Deserialize, Serialize};

use crate::Situation;
use crate::knowledge::Bounds;
use crate::march::{Headway, March, Pace};

/// In traveling overwatch the second half keeps this share of a bound behind the first.
const TRAILING: f32 = 0.5;
/// Soldiers' bounds are this share of vehicles'.
const ON_FOOT: f32 = 1.0 / 3.0;
/// A bound is at least this share of the longest; and this share where its overwatch can see nothing of it.
const SHORTEST: f32 = 0.2;
const BLIND: f32 = 0.4;
/// One that would end this near to the goal goes all the way.
const NEAR_END_M: f32 = 40.0;
/// The ends of a bound are tried this far apart.
const STEP_M: f32 = 10.0;
/// A half has made its bound when its front is this near the end.
const NEAR_M: f32 = 5.0;
/// It then looks around for this long before the other moves.
const LOOKING_S: u32 = 20;
/// It is not waited for if it has not moved for this long.
const PATIENCE_S: u32 = 90;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Half {
    members: Vec<EntityId>,
    march: March,
    has_arrived: bool,
    /// In bounding: how far along the route it may go.
    limit_m: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Overwatch {
    halves: [Half; 2],
    is_bounding: bool,
    longest_m: f32,
    /// The height of their eyes at a halt.
    height_m: f32,
    /// How far each half keeps to its own side of the route.
    aside_m: f32,
    /// The half whose bound it is, and when that half last moved.
    moving: usize,
    last_moved: Tick,
}

impl Overwatch {
    /// Splits `leaders` into a right and a left half. Gives none if there are not two.
    pub(crate) fn new(
        situation: Situation,
        march: &March,
        leaders: &[&Body],
        is_bounding: bool,
    ) -> Option<Self> {
        let forward = march.point(100.0) - march.point(0.0);
        let mut leaders = leaders.to_vec();
        leaders.sort_by(|a, b| forward.perp_dot(a.at).total_cmp(&forward.perp_dot(b.at)));
        let (right, left) = leaders.split_at(leaders.len() / 2);
        let is_on_foot = situation.equipment(right.first()?).is_soldier();
        let half = |bodies: &[&Body]| Half {
            members: bodies.iter().map(|body| body.id).collect(),
            march: march.clone(),
            has_arrived: false,
            limit_m: 0.0,
        };
        let interval_m =
            if is_on_foot { situation.doctrine().soldier_interval_m } else { situation.vehicle_interval_m() };
        let mut overwatch = Self {
            halves: [half(right), half(left)],
            is_bounding,
            longest_m: situation.tactics.bound_m * if is_on_foot { ON_FOOT } else { 1.0 },
            aside_m: if is_bounding { interval_m * left.len() as f32 / 2.0 } else { 0.0 },
            height_m: situation.equipment(right[0]).height_at_speed_m(0.0),
            moving: 0,
            last_moved: situation.now(),
        };
        overwatch.halves[0].limit_m = overwatch.end_of_bound(situation, 0.0);
        Some(overwatch)
    }

    pub(crate) fn restore(&mut self, setting: &Setting, bounds: Bounds) {
        self.halves.iter_mut().for_each(|half| half.march.restore(setting, bounds));
    }

    pub(crate) fn has_vehicles(&self) -> bool {
        self.halves.iter().any(|half| half.march.has_vehicles())
    }

    /// How far along the route the two have come together, which grows whichever of them moves.
    pub(crate) fn front_m(&self) -> f32 {
        self.halves.iter().map(|half| half.march.front_m()).sum::<f32>() / 2.0
    }

    pub(crate) fn advance(
        &mut self,
        situation: Situation,
        pace: Pace,
        intents: &mut Vec<(EntityId, Intent)>,
    ) -> Headway {
        let is_able = |id: &EntityId| situation.body(*id).is_some_and(|body| situation.can_march(body));
        for half in &mut self.halves {
            half.has_arrived |= !half.members.iter().any(is_able);
        }
        if self.is_bounding {
            self.take_turns(situation);
        }
        let first = self.halves[0].members.clone();
        for index in 0..2 {
            let other = &self.halves[1 - index];
            let (limit_m, halt) = match (self.is_bounding, index) {
                (true, _) => (self.halves[index].limit_m, pace.halt || index != self.moving),
                (false, 1) if !other.has_arrived => {
                    (other.march.front_m() - TRAILING * self.longest_m, pace.halt)
                }
                (false, _) => (f32::INFINITY, pace.halt),
            };
            let aside_m = if index == 0 { -self.aside_m } else { self.aside_m };
            let (pace, half) = (Pace { limit_m, halt, aside_m, ..pace }, &mut self.halves[index]);
            // Whoever is in neither half, as soldiers who have lost their vehicle are, goes with the second.
            let belongs = |body: &Body| first.contains(&body.id) == (index == 0);
            if !half.has_arrived {
                let headway = situation.among(belongs, |part| half.march.advance(part, pace, intents));
                half.has_arrived = headway == Headway::Arrived;
            }
        }
        if self.halves.iter().all(|half| half.has_arrived) { Headway::Arrived } else { Headway::UnderWay }
    }

    fn take_turns(&mut self, situation: Situation) {
        let (now, half) = (situation.now(), &self.halves[self.moving]);
        if half.members.iter().filter_map(|&id| situation.body(id)).any(|body| body.speed_mps > 0.0) {
            self.last_moved = now;
        }
        let is_set = half.has_arrived || half.march.front_m() >= half.limit_m - NEAR_M;
        if now.since(self.last_moved) >= if is_set { LOOKING_S } else { PATIENCE_S } {
            let limit_m = if half.has_arrived {
                f32::INFINITY
            } else {
                self.end_of_bound(situation, half.march.front_m())
            };
            (self.moving, self.last_moved) = (1 - self.moving, now);
            self.halves[self.moving].limit_m = limit_m;
        }
    }

    /// Where a bound ends that is watched from `from_m` along the route. That is the first place that looks over
    /// ground which its overwatch cannot see, as one just behind a crest does; or else as far on as is seen.
    fn end_of_bound(&self, situation: Situation, from_m: f32) -> f32 {
        let march = &self.halves[0].march;
        let sees = |eye_m: f32, at_m: f32| {
            let [eye, target] = [eye_m, at_m].map(|along_m| Spot::new(march.point(along_m), self.height_m));
            situation.ground().visibility(eye, target) > 0.3
        };
        let steps = (SHORTEST * self.longest_m / STEP_M) as u32..=(self.longest_m / STEP_M) as u32;
        let ends: Vec<f32> = steps
            .map(|step| from_m + step as f32 * STEP_M)
            .filter(|&end_m| !march.is_defile(end_m))
            .collect();
        let opens_view = |&&end_m: &&f32| {
            let ahead = [0.6, 1.0].map(|share| end_m + share * self.longest_m);
            ahead.into_iter().any(|at_m| sees(end_m, at_m) && !sees(from_m, at_m))
        };
        let crest = ends.iter().find(opens_view).filter(|&&end_m| sees(from_m, end_m));
        let seen = || ends.iter().rfind(|&&end_m| sees(from_m, end_m));
        let blind_m = from_m + BLIND * self.longest_m;
        let end_m = crest.or_else(seen).copied().unwrap_or(blind_m);
        if end_m + NEAR_END_M >= march.length_m() { f32::INFINITY } else { end_m }
    }
}
