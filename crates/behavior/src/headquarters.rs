//! Passing a task on to the units below.

use defilade_base::{UnitId, Vec2, math};
use defilade_model::{Order, Task};
use serde::{Deserialize, Serialize};

use crate::Situation;

/// How far behind its units a headquarters stays, in platoon intervals.
const HEADQUARTERS_DEPTH: f32 = 1.5;

/// A unit directly below a headquarters.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Subordinate {
    /// The unit.
    pub unit: UnitId,
    /// How many platoons it has, which sets its frontage.
    pub platoons: u32,
}

/// Orders the subordinates abreast on the task's goal, in the order that they stand from left to right.
/// Gives the task of the headquarters' own party, which follows behind.
pub(crate) fn split(
    situation: Situation,
    subordinates: &[Subordinate],
    task: Task,
    orders: &mut Vec<Order>,
) -> Task {
    let percept = situation.percept;
    let Some(goal) = task.goal().filter(|_| !subordinates.is_empty()) else {
        orders.extend(subordinates.iter().map(|subordinate| Order::new(subordinate.unit, task)));
        return task;
    };
    let known = percept
        .picture
        .friends()
        .iter()
        .map(|status| status.at)
        .chain(percept.bodies.iter().map(|body| body.at));
    let center = math::centroid(known).unwrap_or(goal);
    let forward = (goal - center).normalize_or(Vec2::Y);
    let leftness = |unit: UnitId| {
        percept.picture.friend(unit).map_or(0.0, |status| forward.perp_dot(status.at - center))
    };
    let mut line = subordinates.to_vec();
    line.sort_by(|a, b| leftness(b.unit).total_cmp(&leftness(a.unit)));

    let (grid, interval_m) = (situation.setting.terrain.grid(), situation.doctrine().platoon_interval_m);
    let mut left_m =
        line.iter().map(|subordinate| subordinate.platoons).sum::<u32>() as f32 * interval_m / 2.0;
    for Subordinate { unit, platoons } in line {
        let frontage_m = platoons as f32 * interval_m;
        orders.push(Order::new(
            unit,
            task.with_goal(grid.clamp(goal + forward.perp() * (left_m - frontage_m / 2.0), 0.0)),
        ));
        left_m -= frontage_m;
    }
    task.with_goal(grid.clamp(goal - forward * HEADQUARTERS_DEPTH * interval_m, 0.0))
}
