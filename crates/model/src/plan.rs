//! Execution matrices, and the control measures that they are written over.

use defilade_base::{SideId, Tick, UnitId, Vec2, id_type, math};
use serde::{Deserialize, Serialize};

use crate::Mission;

id_type! {
    /// A control measure: its place in the scenario's list.
    MeasureId(u32)
}

/// What a control measure is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MeasureKind {
    /// A named place.
    Point,
    /// A line whose crossing can set off a phase, or that is to be screened.
    PhaseLine,
    /// Places to pass in order.
    Route,
    /// A battle position, an objective, an engagement area or any other piece of ground.
    Area,
    /// A line that its units neither cross nor fire across. Each keeps to the side that it starts on.
    Boundary,
    /// An area that its units do not fire into.
    NoFire,
    /// An area that its units do not enter.
    OutOfBounds,
}

impl MeasureKind {
    /// Whether its points are an outline.
    pub fn is_area(self) -> bool {
        matches!(self, Self::Area | Self::NoFire | Self::OutOfBounds)
    }
}

/// A named point, line or area on one side's map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    /// Unique within its side.
    pub name: String,
    /// The side that knows of it.
    pub side: SideId,
    /// What it is for.
    pub kind: MeasureKind,
    /// One for a point, at least two for a line, and at least three for an outline, which closes by itself.
    pub points: Vec<Vec2>,
    /// The units that it binds, with all below them. If there are none it binds the whole side.
    #[serde(default)]
    pub units: Vec<UnitId>,
}

impl Measure {
    /// The middle of an area or a line, or the end of a route.
    pub fn center(&self) -> Vec2 {
        match self.kind {
            MeasureKind::Route => self.points[self.points.len() - 1],
            kind if kind.is_area() => math::centroid(self.points.iter().copied()).unwrap_or_default(),
            _ => math::halfway(&self.points),
        }
    }

    /// The mean radius of an area, or half the length of a line. A point and a route have none.
    pub fn radius_m(&self) -> Option<f32> {
        let center = self.center();
        match self.kind {
            MeasureKind::Point | MeasureKind::Route => None,
            kind if kind.is_area() => {
                Some(self.points.iter().map(|at| at.distance(center)).sum::<f32>() / self.points.len() as f32)
            }
            _ => Some(math::line_length(&self.points) / 2.0),
        }
    }
}

/// Something that happens to a unit, and that a plan can wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cue {
    /// It crosses a line, enters an area or comes to a point.
    Reaches(MeasureId),
    /// It meets the enemy.
    Contact,
    /// It has lost more than this percentage of its value.
    Losses(u8),
    /// The task of this phase of its plan is over: done, refused or overtaken by a later phase.
    Ends(u16),
    /// It is set for the task of this phase, or that is over.
    Ready(u16),
}

/// Word that a cue has come about. It goes up the chain of command, and then down to the whole side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Signal {
    /// To whom.
    pub unit: UnitId,
    /// What.
    pub cue: Cue,
}

/// What sets off a phase.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Trigger {
    /// The clock.
    Time(Tick),
    /// Something that happens to the unit itself, or to another of its side.
    Signal(Signal),
}

/// One cell of an execution matrix.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phase {
    /// What the plan calls it.
    pub name: String,
    /// It starts when any of these holds, each with the words that it was written in. With none, it starts when
    /// the phase before it ends, or at once if it is the first.
    pub when: Vec<(Trigger, String)>,
    /// Whether it can start before its turn, dropping the phases between. Otherwise it waits until the one
    /// before it has started.
    pub any_time: bool,
    /// The unit's task in it.
    pub mission: Mission,
}

/// One unit's row of an execution matrix.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The unit. Its side's commander leaves it and all below it alone.
    pub unit: UnitId,
    /// In order.
    pub phases: Vec<Phase>,
}
