//! What ditches and wreckage do to one move. Nothing is baked anew: moves are tested as they come up.

use defilade_base::Vec2;
use defilade_terrain::{RoadId, Structure};

use crate::cells::{CLEARANCE_M, CRAMPED_PENALTY, LEAST_GAP_M};
use crate::fine::Leg;
use crate::line::keeps_away;
use crate::query::Query;
use crate::roads::Piece;

impl Query<'_> {
    /// False if no edit hinders a move that stays within `reach_m` of `at`.
    pub(crate) fn is_by_edits(&self, at: Vec2, reach_m: f32) -> bool {
        self.wreckage.may_lie_near(at, reach_m)
            || self.ground.edits.ditches().iter().any(|ditch| ditch.covers(at, reach_m + CLEARANCE_M))
    }

    /// The factor on the cost of a short move across country, unless it is closed.
    pub(crate) fn hindrance(&self, a: Vec2, b: Vec2) -> Option<f32> {
        let by_ditches = if self.mobility.in_ditch() > 0.0 {
            self.slowing(a, b)?
        } else if !self.nears_ditch(a, b, CLEARANCE_M) {
            1.0
        } else if !self.nears_ditch(a, b, LEAST_GAP_M) {
            CRAMPED_PENALTY
        } else {
            return None;
        };
        self.clears_wreckage(a, b).then_some(by_ditches)
    }

    /// The factor on the cost of a piece of road that starts at the stop `from`, unless it is closed.
    pub(crate) fn piece_hindrance(&self, from: u32, piece: Piece) -> Option<f32> {
        let slowing =
            self.road_slowing(piece.road, self.roads.stop(from).at, self.roads.stop(piece.to).at)?;
        self.is_usable(from, piece).then_some(slowing)
    }

    /// The factor that ditches put on the time along `road` from `a` to `b`, unless they cut it.
    #[inline]
    pub(crate) fn road_slowing(&self, road: RoadId, a: Vec2, b: Vec2) -> Option<f32> {
        if self.ground.edits.ditches().is_empty()
            || self.ground.terrain.road(road).structure == Structure::Tunnel
        {
            return Some(1.0);
        }
        self.slowing(a, b)
    }

    /// What ditches add to the time across country from `a` to `b`, where `time_s` gives that of any part of
    /// the way without them. It is infinite if they stop the mover.
    #[inline]
    pub(crate) fn ditch_delay_s(&self, a: Vec2, b: Vec2, time_s: impl Fn(Vec2, Vec2) -> f32) -> f32 {
        if self.ground.edits.ditches().is_empty() {
            return 0.0;
        }
        let (stretches, share) = (self.ground.edits.ditch_stretches(a, b), self.mobility.in_ditch());
        if share == 0.0 {
            return if stretches.is_empty() { 0.0 } else { f32::INFINITY };
        }
        let times = stretches.iter().map(|part| time_s(a.lerp(b, part.start), a.lerp(b, part.end)));
        // Rounding can put a part, though not the whole, into an impassable cell at its very corner.
        times.filter(|time_s| time_s.is_finite()).sum::<f32>() * (1.0 / share - 1.0)
    }

    /// Whether a leg across country keeps away from the ends of the ditches that would stop the mover.
    #[inline]
    pub(crate) fn clears_ditch_ends(&self, a: Vec2, b: Vec2) -> bool {
        self.mobility.in_ditch() > 0.0
            || self.ground.edits.ditches().iter().all(|ditch| {
                let clears = |end| keeps_away(end, a, b, ditch.width_m / 2.0 + CLEARANCE_M);
                clears(ditch.from) && clears(ditch.to)
            })
    }

    /// Whether any of the legs from `start` comes close to a ditch.
    pub(crate) fn passes_ditch(&self, mut start: Vec2, legs: &[Leg]) -> bool {
        !self.ground.edits.ditches().is_empty()
            && legs
                .iter()
                .any(|leg| self.nears_ditch(std::mem::replace(&mut start, leg.to), leg.to, CLEARANCE_M))
    }

    /// Whether the leg from `a` to `b` comes within `margin_m` of a ditch.
    #[inline]
    pub(crate) fn nears_ditch(&self, a: Vec2, b: Vec2, margin_m: f32) -> bool {
        self.ground.edits.ditches().iter().any(|ditch| ditch.stretch(a, b, margin_m).is_some())
    }

    /// The factor that ditches put on the time of a move at an even pace, unless they stop it.
    pub(crate) fn slowing(&self, a: Vec2, b: Vec2) -> Option<f32> {
        let delay = self.ditch_delay_s(a, b, Vec2::distance) / a.distance(b).max(f32::EPSILON);
        delay.is_finite().then_some(1.0 + delay)
    }
}
