//! The mind of a side. It knows its briefing and its picture, and acts only by giving orders.

mod rush;

use defilade_base::{Tick, UnitId};
use defilade_model::{Briefing, CommanderKind, Order, Picture, Setting, Task};
use serde::{Deserialize, Serialize};

use rush::Rush;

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
}

impl Commander {
    /// A commander that has been briefed and has given no order yet.
    pub fn new(kind: CommanderKind, briefing: Briefing) -> Self {
        if kind == CommanderKind::Rush && !briefing.objectives.is_empty() {
            return Self(Manner::Rush(Rush::new(briefing)));
        }
        if !briefing.planned.is_empty() {
            return Self(Manner::HoldEach(briefing.unplanned));
        }
        let top_units = briefing.chain_of_command.iter().filter(|(_, parent)| parent.is_none());
        Self(Manner::Hold(top_units.map(|&(unit, _)| unit).collect()))
    }

    /// The orders for this tick.
    pub fn decide(&mut self, setting: &Setting, now: Tick, picture: &Picture) -> Vec<Order> {
        match &mut self.0 {
            Manner::Rush(rush) => rush.decide(setting, now, picture),
            Manner::Hold(untold) => untold.drain(..).map(|unit| Order::new(unit, Task::Hold)).collect(),
            Manner::HoldEach(untold) => {
                untold.drain(..).map(|unit| Order { unit, task: Task::Hold, alone: true }).collect()
            }
        }
    }
}
