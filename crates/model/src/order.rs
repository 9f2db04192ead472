//! What goes down the chain of command, and what comes up.

use defilade_base::{Tick, TrackId, UnitId, Vec2};
use defilade_terrain::{BuildingId, Crossing, Ditch, RoadId};
use serde::{Deserialize, Serialize};

use crate::{Correction, DrillId, Duty, Hazard, Mission, Morale, Request, Signal, Standing, Track};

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
    /// Carry out a drill.
    Drill(Mission),
    /// Go back to the plan that an order set aside.
    Resume,
}

impl From<Mission> for Task {
    fn from(mission: Mission) -> Self {
        Self::Drill(mission)
    }
}

impl Task {
    /// Where it sends the unit, if anywhere.
    pub fn goal(self) -> Option<Vec2> {
        match self {
            Self::Move { to } | Self::Attack { to } => Some(to),
            Self::Drill(mission) => mission.to,
            Self::Hold | Self::Resume => None,
        }
    }

    /// The drill that carries it out, with all that it gives that drill.
    pub fn mission(self) -> Option<Mission> {
        match self {
            Self::Move { to } => {
                let mut mission = Mission::new("move").to(to);
                mission.procedures.on_contact = Some(DrillId::CONTINUE);
                mission.procedures.on_fire = Some(DrillId::CONTINUE);
                Some(mission)
            }
            Self::Attack { to } => Some(Mission::new("attack").to(to)),
            Self::Hold => Some(Mission::new("hold")),
            Self::Drill(mission) => Some(mission),
            Self::Resume => None,
        }
    }
}

/// A task for a unit and all below it. An order to a squad detaches it from its platoon.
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
    /// It has an order that has yet to take hold, or is at work where it stands.
    Preparing,
    /// It has broken, or is too weak to attack again.
    Broken,
    /// It has given itself up.
    Surrendered,
}

impl Activity {
    /// Whether there is no use in giving the unit a task.
    pub fn is_out_of_action(self) -> bool {
        matches!(self, Self::Stranded | Self::Destroyed | Self::Broken | Self::Surrendered)
    }
}

/// How far a unit and those below it have got with their task, least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    /// They are at it.
    Working,
    /// They are set, and go on with it.
    Ready,
    /// They have finished it or given it up, or have none.
    #[default]
    Done,
}

/// The answer to an order that cannot be carried out, or can be no longer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    /// The unit.
    pub unit: UnitId,
    /// When.
    pub time: Tick,
    /// The name of the task's drill.
    pub task: String,
    /// Why, as words that follow "because".
    pub reason: String,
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
    /// How far it had got with its task.
    #[serde(default)]
    pub progress: Progress,
    /// Whether it was willing to fight.
    #[serde(default)]
    pub morale: Morale,
    /// When the order that binds it was given. A headquarters whose own is older need not wait for it.
    #[serde(default)]
    pub issued: Tick,
    /// The catalog value that has left it with detached parts.
    #[serde(default)]
    pub detached: f32,
    /// Which orders had reached it, and what it could do for others.
    #[serde(default)]
    pub duty: Duty,
}

impl Status {
    /// Whether it was made after an order that was sent at `sent` had reached the unit.
    pub fn answers(&self, sent: Tick) -> bool {
        self.time > sent && self.duty.heard.is_none_or(|heard| heard >= sent)
    }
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
    /// Something that a plan waits for.
    Signal(Signal),
    /// An order that cannot be carried out.
    Refusal(Box<Refusal>),
    /// An obstacle that was seen or made.
    Obstacle(Ditch),
    /// A lane or a bridge that was seen or made.
    Crossing(Crossing),
    /// Contaminated ground.
    Hazard(Hazard),
    /// A call for support.
    Request(Request),
    /// An observer's word to a battery.
    Correction(Correction),
    /// What came with a unit's status.
    Standing(Standing),
    /// A building that was seen to be down. Its rubble is an obstacle of its own.
    Ruin(BuildingId),
    /// What a unit has said of itself no longer holds, since the aggregate that it is part of has closed or opened.
    Void(UnitId),
}

impl Report {
    /// Whether the side's commander passes it on to all its units.
    pub fn concerns_all(&self) -> bool {
        matches!(
            self,
            Self::BridgeDown(_)
                | Self::Signal(_)
                | Self::Obstacle(_)
                | Self::Crossing(_)
                | Self::Hazard(_)
                | Self::Ruin(_)
        )
    }
}
