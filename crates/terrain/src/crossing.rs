//! A way that engineers have made over water or through an obstacle.

use defilade_base::{Vec2, math};
use serde::{Deserialize, Serialize};

/// How a crossing was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CrossingKind {
    /// Cleared through mines or wire, or filled over a ditch or a crater.
    Lane,
    /// Laid over a gap.
    Bridge,
}

/// A straight strip along which every mover can go, whatever lies there. Its ends are on ordinary ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Crossing {
    /// How it was made.
    pub kind: CrossingKind,
    /// One end of its center line.
    pub from: Vec2,
    /// The other end.
    pub to: Vec2,
}

impl Crossing {
    /// From edge to edge.
    pub const WIDTH_M: f32 = 8.0;

    /// A crossing between two places.
    pub fn new(kind: CrossingKind, from: Vec2, to: Vec2) -> Self {
        Self { kind, from, to }
    }

    /// Whether `at` lies on it.
    #[inline]
    pub fn covers(&self, at: Vec2) -> bool {
        math::distance_to_segment(at, self.from, self.to) <= Self::WIDTH_M / 2.0
    }

    /// Its middle.
    pub fn center(&self) -> Vec2 {
        self.from.midpoint(self.to)
    }
}
