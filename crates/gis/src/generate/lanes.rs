//! Streets and tracks, which branch from the roads and grow until they meet another or give out.

use defilade_base::{Draws, Vec2, math};
use defilade_terrain::{Road, RoadClass, Structure};

use super::capsules::{Capsule, Capsules};
use super::settlements::{Rank, Settlement};
use super::{Land, line};

const STEP_M: f32 = 24.0;
/// How far lanes keep from rivers and ponds.
const BANK_M: f32 = 22.0;

/// How one kind of lane grows.
struct Habit {
    class: RoadClass,
    /// How far it keeps from other roads that it does not join.
    berth_m: f32,
    /// The shortest that is worth building, if it leads nowhere.
    least_m: f32,
    most_m: f32,
    steepest: f32,
    /// The chance of a bend at each step.
    restlessness: f32,
}

const STREET: Habit = Habit {
    class: RoadClass::Street,
    berth_m: 50.0,
    least_m: 70.0,
    most_m: 420.0,
    steepest: 0.13,
    restlessness: 0.2,
};
const TRACK: Habit = Habit {
    class: RoadClass::Track,
    berth_m: 150.0,
    least_m: 420.0,
    most_m: 1700.0,
    steepest: 0.13,
    restlessness: 0.09,
};

/// Adds streets to the settlements, and tracks to the land between them.
pub(super) fn grow(land: &Land, settlements: &[Settlement], roads: &mut Vec<Road>) {
    let mut lanes =
        Lanes { land, index: Capsules::of_roads(land.plan.size_m, roads), draws: land.plan.draws("lanes") };
    let mut built_up = Capsules::new(land.plan.size_m, 500.0);
    for settlement in settlements.iter().filter(|settlement| settlement.rank <= Rank::Village) {
        built_up.add(Capsule::disk(settlement.at, 0.8 * settlement.radius_m));
        let near = lanes.index.near(settlement.at, 1.3 * settlement.radius_m);
        let mut roots: Vec<(Vec2, Vec2)> =
            near.map(|it| (it.a, (it.b - it.a).normalize_or(Vec2::X))).collect();
        let within = |at: Vec2| settlement.remoteness(land, at) < 0.85;
        for _ in 0..if settlement.rank == Rank::Town { 6 } else { 2 } {
            let streets = lanes.branch(&STREET, roots, within);
            roots = roots_on(&streets);
            roads.extend(streets);
        }
    }
    let tree_line_m = land.plan.character.tree_line_m;
    let within = |at: Vec2| built_up.clear(at, 1.0) && land.relief.heights_m.at(at) < tree_line_m;
    let mut roots = roots_on(roads);
    for _ in 0..4 {
        let tracks = lanes.branch(&TRACK, roots, within);
        roots = roots_on(&tracks);
        roads.extend(tracks);
    }
}

/// The inner points of roads, with the road's direction at each.
fn roots_on(roads: &[Road]) -> Vec<(Vec2, Vec2)> {
    let runs = roads.iter().flat_map(|road| road.points.windows(3));
    runs.map(|run| (run[1], line::heading(run, 1, 1))).collect()
}

struct Lanes<'a> {
    land: &'a Land,
    index: Capsules,
    draws: Draws,
}

impl Lanes<'_> {
    /// Tries `roots` in random order, and grows a lane to each side where there is room.
    fn branch(
        &mut self,
        habit: &Habit,
        mut roots: Vec<(Vec2, Vec2)>,
        within: impl Fn(Vec2) -> bool,
    ) -> Vec<Road> {
        for index in 1..roots.len() {
            roots.swap(index, self.draws.index(index + 1));
        }
        let mut lanes = Vec::new();
        for &(root, along) in roots.iter().take(roots.len().div_ceil(2)).filter(|root| within(root.0)) {
            for side in [-1.0, 1.0] {
                let heading = Vec2::from_angle(self.draws.between(-0.12, 0.12)).rotate(along.perp() * side);
                let has_room = self.index.clear(root + heading * 1.7 * habit.berth_m, 1.4 * habit.berth_m);
                if has_room && let Some(points) = self.walk(habit, root, heading, &within) {
                    let lane = Road::new(habit.class, Structure::Ground, points);
                    self.index.add_line(&lane.points, lane.width_m / 2.0);
                    lanes.push(lane);
                }
            }
        }
        lanes
    }

    fn walk(
        &mut self,
        habit: &Habit,
        root: Vec2,
        mut heading: Vec2,
        within: impl Fn(Vec2) -> bool,
    ) -> Option<Vec<Vec2>> {
        let mut points = vec![root];
        let mut at = root;
        let first_heading = heading;
        let mut joined = false;
        for _ in 0..(habit.most_m * self.draws.between(0.5, 1.0) / STEP_M) as usize {
            if self.draws.chance(habit.restlessness) {
                heading = Vec2::from_angle(self.draws.between(-0.4, 0.4)).rotate(heading);
            }
            let Some(easiest) = self.steer(habit, at, heading) else { break };
            heading = easiest;
            let next = at + heading * STEP_M;
            let lookout = at + heading * (0.75 * habit.berth_m).max(1.5 * STEP_M);
            if let Some(other) = self.index.nearest(lookout, 0.55 * habit.berth_m) {
                let junction =
                    if other.a.distance(lookout) < other.b.distance(lookout) { other.a } else { other.b };
                joined = points.len() > 1 && self.can_join(habit, at, junction);
                if joined {
                    points.extend(&line::resample(&[at, junction], STEP_M)[1..]);
                }
                break;
            }
            let strays =
                heading.dot(first_heading) < -0.2 || self.land.plan.inside_m(at) < 0.0 || !within(next);
            if strays || !self.index.clear_between(at.midpoint(next), next, 2.0) {
                break;
            }
            at = next;
            points.push(at);
        }
        line::relax(&mut points, 1);
        let is_useful = joined || math::line_length(&points) >= habit.least_m;
        (is_useful && !points.windows(2).any(|pair| self.index.crosses(pair[0], pair[1]))).then_some(points)
    }

    /// The direction nearest to `heading` in which the next step is dry and not too steep.
    fn steer(&self, habit: &Habit, at: Vec2, heading: Vec2) -> Option<Vec2> {
        let water = &self.land.water;
        let turns = [0.0, 0.2, -0.2, 0.45, -0.45, 0.8, -0.8].into_iter();
        turns.map(|turn| Vec2::from_angle(turn).rotate(heading)).find(|&heading| {
            let next = at + heading * STEP_M;
            let follows =
                |stream: &Capsule| (stream.b - stream.a).normalize_or_zero().dot(heading).abs() > 0.6;
            self.land.relief.grade(at, next) < habit.steepest
                && water.barriers.clear_between(at, next + heading * STEP_M, BANK_M)
                && !water.streams.nearest(next, 25.0).is_some_and(follows)
        })
    }

    fn can_join(&self, habit: &Habit, at: Vec2, junction: Vec2) -> bool {
        self.land.plan.inside_m(junction) > 0.0
            && self.land.relief.grade(at, junction) < 1.3 * habit.steepest
            && self.land.water.barriers.clear_between(at, junction, BANK_M)
            && self.index.clear_between(at, junction.move_towards(at, 14.0), 1.0)
    }
}
