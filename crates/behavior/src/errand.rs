//! One entity's own short way: around an obstacle, to its vehicle, or to a firing position.

use defilade_base::Vec2;
use defilade_model::Body;
use serde::{Deserialize, Serialize};

use crate::Situation;

/// A vehicle takes the corners of an errand no faster than this.
const CORNER_MPS: f32 = 4.0;

/// Points still to be passed, last first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Errand(Vec<Vec2>);

impl Errand {
    /// Through `points`, whose legs the caller has checked.
    pub(crate) fn through(points: impl DoubleEndedIterator<Item = Vec2>) -> Self {
        Self(points.rev().collect())
    }

    /// The way from where `body` is to `goal`, if there is one.
    pub(crate) fn to(situation: Situation, body: &Body, goal: Vec2) -> Option<Self> {
        let ground = situation.ground();
        if ground.can_move(situation.mobility(body), body.at, goal) {
            return Some(Self(vec![goal]));
        }
        let route =
            situation.router.route(ground.edits, situation.equipment(body).mobility, body.at, goal)?;
        Some(Self::through(route.points.into_iter()))
    }

    pub(crate) fn goal(&self) -> Option<Vec2> {
        self.0.first().copied()
    }

    pub(crate) fn is_done(&self) -> bool {
        self.0.is_empty()
    }

    /// Where to head now and the most speed that suits, or `None` at the end.
    pub(crate) fn next_leg(&mut self, situation: Situation, body: &Body) -> Option<(Vec2, f32)> {
        while self.0.pop_if(|point| point.distance(body.at) < 0.05).is_some() {}
        let point = *self.0.last()?;
        let braking_room = situation.equipment(body).braking_mps2() * point.distance(body.at) / 2.0;
        Some((point, braking_room.sqrt().max(CORNER_MPS)))
    }
}
