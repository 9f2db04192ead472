//! What goes down the chain of command, and what comes up.

use defilade_base::{Tick, TrackId, UnitId, Vec2};
use defilade_terrain::RoadId;
use serde::{Deserialize, Serialize};

use crate::Track;

/// What a unit is told to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Task {
    /// Go by the fastest route, mounted, firing on the move but not stopping to fight.
    Move {
        /// Where to.
        to: Vec2,
    },
    /// Go by the fastest route, fight whatever is met, and take the place with infantry dismounted.
    Attack {
        /// Where to.
        to: Vec2,
    },
    /// Stay, dismount and fight.
    Hold,
}

impl Task {
    /// Where it sends the unit, if anywhere.
    pub fn goal(self) -> Option<Vec2> {
        match self {
            Self::Move { to } | Self::Attack { to } => Some(to),
            Self::Hold => None,
        }
    }

    /// The same task with another goal.
    #[must_use]
    pub fn with_goal(mut self, goal: Vec2) -> Self {
        if let Self::Move { to } | Self::Attack { to } = &mut self {
            *to = goal;
        }
        self
    }
}

/// A task for a unit and all below it. It replaces the unit's last task. An order to a squad goes to its
/// platoon.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// The unit.
    pub unit: UnitId,
    /// Its task.
    pub task: Task,
    /// Whether it is for a headquarters' own party alone, and not for the units below.
    #[serde(default)]
    pub alone: bool,
}

impl Order {
    /// A task for `unit` and all below it.
    pub fn new(unit: UnitId, task: Task) -> Self {
        Self { unit, task, alone: false }
    }
}

/// What a unit is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Activity {
    /// It has no task, or has finished it.
    Idle,
    /// On its way.
    Moving,
    /// In a firefight.
    Fighting,
    /// It has gone as near to its goal as the ground lets it.
    Blocked,
    /// It can only stay and fight: all that it has left are crippled vehicles and crews on foot.
    Stranded,
    /// It has nobody left.
    Destroyed,
}

/// What a platoon, or a headquarters' own party, last said of itself.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Status {
    /// The unit.
    pub unit: UnitId,
    /// When this was true.
    pub time: Tick,
    /// Where it was.
    pub at: Vec2,
    /// The catalog value of what it had left.
    pub value: f32,
    /// What it was doing.
    pub activity: Activity,
}

/// One message up the chain of command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Report {
    /// Something seen.
    Contact(Track),
    /// A contact that has gone unseen for so long that it is dropped.
    Lost(TrackId),
    /// A unit's own state.
    Status(Status),
    /// A bridge seen to be down.
    BridgeDown(RoadId),
}
