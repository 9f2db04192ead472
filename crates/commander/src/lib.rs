//! The mind of a side. It knows its briefing and its picture, and acts only by giving orders.

mod civilian;
mod full;
mod operations;
mod pool;
mod rush;

use defilade_base::{Tick, UnitId};
use defilade_model::{Briefing, CommanderKind, Order, Picture, Setting, Task};
use serde::{Deserialize, Serialize};

use civilian::Civilians;
use pool::Pool;
use rush::Rush;

pub use crate::full::{Directions, Staff};
pub use crate::operations::{Headquarters, Occasion};

/// A side's computer commander.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Commander(Manner);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Manner {
    Rush(Rush),
    /// With the top units that have yet to be told.
    Hold(Vec<UnitId>),
    /// Where some units have plans: with the rest, which have yet to be told one by one.
    HoldEach(Vec<UnitId>),
    Civilian(Civilians),
    /// Any other, with supporting arms.
    Supported(Box<Commander>, Box<Pool>),
}

impl Commander {
    /// A commander that has been briefed and has given no order yet. For `full` this is only its pool of
    /// supporting arms, and a [`Staff`] gives the rest of the orders.
    pub fn new(kind: CommanderKind, mut briefing: Briefing) -> Self {
        if kind == CommanderKind::Civilian {
            return Self(Manner::Civilian(Civilians::new(briefing)));
        }
        if !briefing.assets.is_empty() {
            let pool = Box::new(Pool::new(&mut briefing));
            return Self(Manner::Supported(Box::new(Self::new(kind, briefing)), pool));
        }
        if kind == CommanderKind::Full {
            return Self(Manner::Hold(Vec::new()));
        }
        briefing.unplanned.retain(|unit| briefing.support.binary_search(unit).is_err());
        if kind == CommanderKind::Rush && !briefing.objectives.is_empty() {
            return Self(Manner::Rush(Rush::new(briefing)));
        }
        if !briefing.planned.is_empty() {
            return Self(Manner::HoldEach(briefing.unplanned));
        }
        let top_units = briefing
            .chain_of_command
            .iter()
            .filter(|(unit, parent)| parent.is_none() && briefing.support.binary_search(unit).is_err());
        Self(Manner::Hold(top_units.map(|&(unit, _)| unit).collect()))
    }

    /// One that takes over in mid-battle, since its side has new units or objectives. If it only holds, it tells
    /// that to none but the units from `first_new` on.
    pub fn taking_over(kind: CommanderKind, briefing: Briefing, first_new: UnitId) -> Self {
        let mut commander = Self::new(kind, briefing);
        let own = match &mut commander.0 {
            Manner::Supported(inner, _) => &mut inner.0,
            manner => manner,
        };
        if let Manner::Hold(untold) | Manner::HoldEach(untold) = own {
            untold.retain(|&unit| unit >= first_new);
        }
        commander
    }

    /// The orders for a tick in which all its supporting arms are parts of closed aggregates.
    pub fn decide_without_support(&mut self, setting: &Setting, now: Tick, picture: &Picture) -> Vec<Order> {
        match &mut self.0 {
            Manner::Supported(commander, _) => commander.decide(setting, now, picture),
            _ => self.decide(setting, now, picture),
        }
    }

    /// The orders for this tick.
    pub fn decide(&mut self, setting: &Setting, now: Tick, picture: &Picture) -> Vec<Order> {
        match &mut self.0 {
            Manner::Rush(rush) => rush.decide(setting, now, picture),
            Manner::Civilian(civilians) => civilians.decide(setting, now, picture),
            Manner::Supported(commander, pool) => {
                [commander.decide(setting, now, picture), pool.decide(setting, now, picture)].concat()
            }
            Manner::Hold(untold) => untold.drain(..).map(|unit| Order::new(unit, Task::Hold)).collect(),
            Manner::HoldEach(untold) => {
                untold.drain(..).map(|unit| Order { unit, task: Task::Hold, alone: true }).collect()
            }
        }
    }
}
