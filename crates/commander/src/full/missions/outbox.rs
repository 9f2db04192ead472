//! The orders that have been given, so that none is given twice.

use std::collections::BTreeMap;

use defilade_base::{Tick, UnitId, Vec2};
use defilade_model::{Activity, Formation, Mission, Order, Picture, Progress};
use serde::{Deserialize, Serialize};

/// Two orders are the same if their goals and their targets are this near.
const SAME_GOAL_M: f32 = 100.0;
const SAME_TARGET_M: f32 = 600.0;
/// A report that is younger than an order by less than this may have crossed it.
const CROSSING_S: u32 = 10;
/// An order that has come to nothing is given again after this long, and so often.
const REPEAT_S: u32 = 60;
const MOST_REPEATS: u8 = 2;
/// Within this of its goal, a unit has got there.
const THERE_M: f32 = 400.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Sent {
    mission: Mission,
    time: Tick,
    repeats: u8,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Outbox(BTreeMap<UnitId, Sent>);

fn is_near(one: Option<Vec2>, other: Option<Vec2>, within_m: f32) -> bool {
    one.zip(other).map_or(one == other, |(one, other)| one.distance(other) <= within_m)
}

impl Outbox {
    /// Has a unit do something, unless it has been told to already. Gives whether it has done it, or is set for it.
    pub fn want(&mut self, now: Tick, picture: &Picture, order: Order, orders: &mut Vec<Order>) -> bool {
        let Some(mission) = order.task.mission() else { return true };
        let is_same = |sent: &&Sent| {
            sent.mission.drill == mission.drill
                && sent.mission.procedures.formation == mission.procedures.formation
                && is_near(sent.mission.to, mission.to, SAME_GOAL_M)
                && is_near(sent.mission.toward, mission.toward, SAME_TARGET_M)
        };
        let mut repeats = 0;
        if let Some(sent) = self.0.get(&order.unit).filter(is_same) {
            let status = picture
                .friend(order.unit)
                .filter(|status| status.answers(sent.time) && status.time.since(sent.time) >= CROSSING_S);
            let Some(status) = status.filter(|status| status.progress >= Progress::Ready) else {
                return false;
            };
            // It may have been running when the order came.
            let has_missed = order.alone
                && status.activity == Activity::Idle
                && status.progress == Progress::Done
                && !is_near(mission.to.or(Some(status.at)), Some(status.at), THERE_M);
            if !has_missed || sent.repeats >= MOST_REPEATS {
                return true;
            }
            if now.since(sent.time) < REPEAT_S {
                return false;
            }
            repeats = sent.repeats + 1;
        }
        self.0.insert(order.unit, Sent { mission, time: now, repeats });
        orders.push(order);
        false
    }

    /// Where a unit was last sent.
    pub fn goal(&self, unit: UnitId) -> Option<Vec2> {
        self.0.get(&unit)?.mission.to
    }

    /// Where a unit was last sent, if that was to occupy the place.
    pub fn guards(&self, unit: UnitId) -> Option<Vec2> {
        self.0
            .get(&unit)
            .filter(|sent| sent.mission.drill == defilade_model::DrillId::of("occupy"))?
            .mission
            .to
    }

    /// Whether a unit was last sent to about that place, and in line.
    pub fn is_in_line(&self, unit: UnitId, to: Vec2) -> bool {
        self.0.get(&unit).is_some_and(|Sent { mission, .. }| {
            mission.procedures.formation == Some(Formation::Line)
                && is_near(mission.to, Some(to), SAME_GOAL_M)
        })
    }

    /// Forgets the orders to the units that `accepts`.
    pub fn forget(&mut self, accepts: impl Fn(UnitId) -> bool) {
        self.0.retain(|&unit, _| !accepts(unit));
    }
}
