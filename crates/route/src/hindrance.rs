//! What all the edits together do to one move.

use defilade_base::Vec2;

use crate::query::Query;
use crate::roads::Piece;

impl Query<'_> {
    /// Boxes that together cover every edit.
    pub(crate) fn edited_boxes(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.wreckage.boxes()
    }

    /// False if no edit lies within `reach_m` of `at`.
    pub(crate) fn is_by_edits(&self, at: Vec2, reach_m: f32) -> bool {
        self.wreckage.may_lie_near(at, reach_m)
    }

    /// The factor on the cost of a short move across country, unless it is closed.
    pub(crate) fn hindrance(&self, a: Vec2, b: Vec2) -> Option<f32> {
        self.clears_wreckage(a, b).then_some(1.0)
    }

    /// The factor on the cost of a piece of road that starts at the stop `from`, unless it is closed.
    pub(crate) fn piece_hindrance(&self, from: u32, piece: Piece) -> Option<f32> {
        self.is_usable(from, piece).then_some(1.0)
    }
}
