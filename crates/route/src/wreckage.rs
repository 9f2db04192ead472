//! What dropped bridges close. Nothing is baked anew: moves near them are tested as they come up.

use defilade_base::Vec2;
use defilade_terrain::Ground;

use crate::query::Query;
use crate::roads::Piece;

/// How far past a bridge's edge its wreck may matter.
const MARGIN_M: f32 = 3.0;

/// A box around each dropped bridge.
pub(crate) struct Wreckage(Vec<(Vec2, Vec2)>);

impl Wreckage {
    pub(crate) fn new(ground: Ground) -> Self {
        let roads = &ground.terrain.features().roads;
        let boxes = ground.edits.dropped_bridges().filter_map(|id| roads.get(id.index())).map(|bridge| {
            let reach_m = bridge.width_m / 2.0 + MARGIN_M;
            let grow =
                |(low, high): (Vec2, Vec2), &at: &Vec2| (low.min(at - reach_m), high.max(at + reach_m));
            bridge.points.iter().fold((Vec2::INFINITY, Vec2::NEG_INFINITY), grow)
        });
        Self(boxes.collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn boxes(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.0.iter().copied()
    }

    /// False if there is none within `reach_m` of `at`.
    #[inline]
    pub(crate) fn may_lie_near(&self, at: Vec2, reach_m: f32) -> bool {
        self.may_lie_between(at - reach_m, at + reach_m)
    }

    /// False if there is none in the box with the corners `a` and `b`.
    #[inline]
    pub(crate) fn may_lie_between(&self, a: Vec2, b: Vec2) -> bool {
        self.0.iter().any(|&(low, high)| a.min(b).cmple(high).all() && a.max(b).cmpge(low).all())
    }
}

impl Query<'_> {
    /// Whether a leg that is open on the unedited map still is.
    #[inline]
    pub(crate) fn clears_wreckage(&self, a: Vec2, b: Vec2) -> bool {
        !self.wreckage.may_lie_between(a, b) || self.ground.can_move(self.mobility, a, b)
    }

    /// Whether a piece of road that starts at the stop `from` can still be used.
    #[inline]
    pub(crate) fn is_usable(&self, from: u32, piece: Piece) -> bool {
        self.wreckage.is_empty()
            || !self.ground.edits.is_dropped(piece.road)
                && self.clears_wreckage(self.roads.stop(from).at, self.roads.stop(piece.to).at)
    }
}
