//! Where a unit may go and fire.

use defilade_base::{Vec2, math};
use defilade_model::{Limit, MeasureKind};

/// The boundaries, no-fire and out-of-bounds areas that bind a unit.
#[derive(Clone, Copy)]
pub(crate) struct Bounds<'a>(pub(crate) &'a [Limit]);

impl<'a> Bounds<'a> {
    /// The limit that puts `at` off limits, or within `margin_m` of being so.
    #[inline]
    pub(crate) fn forbidding(self, at: Vec2, margin_m: f32) -> Option<&'a Limit> {
        self.0.iter().find(|limit| match limit.kind {
            MeasureKind::OutOfBounds => is_near(limit, at, margin_m),
            MeasureKind::Boundary => {
                let (inside_m, is_abreast) = inside_m(limit, at);
                inside_m < margin_m && (is_abreast || inside_m.abs() < margin_m)
            }
            _ => false,
        })
    }

    /// The limit that a straight move would break. Whoever is already off limits may come back.
    #[inline]
    pub(crate) fn barring(self, from: Vec2, to: Vec2) -> Option<&'a Limit> {
        self.0.iter().find(|limit| match limit.kind {
            MeasureKind::OutOfBounds => {
                limit.shape.edges().any(|(a, b)| math::crossing_share(from, to, a, b).is_some())
                    && !limit.shape.contains(from)
            }
            MeasureKind::Boundary => crosses(limit, from, to) && inside_m(limit, from).0 >= 0.0,
            _ => false,
        })
    }

    /// Whether it may fire from one place at another, which it may have got wrong by `error_m`.
    #[inline]
    pub(crate) fn allows_fire(self, from: Vec2, at: Vec2, error_m: f32) -> bool {
        self.0.iter().all(|limit| match limit.kind {
            MeasureKind::NoFire => !is_near(limit, at, error_m),
            MeasureKind::Boundary => !crosses(limit, from, at) && inside_m(limit, at).0.abs() > error_m,
            _ => true,
        })
    }
}

/// A limit in words: "the boundary “A/B”".
pub(super) fn in_words(limit: &Limit) -> String {
    let noun = if limit.kind == MeasureKind::Boundary { "boundary" } else { "out-of-bounds area" };
    format!("the {noun} “{}”", limit.name)
}

fn is_near(area: &Limit, at: Vec2, margin_m: f32) -> bool {
    area.shape.contains(at) || area.shape.edges().any(|(a, b)| math::distance_to_segment(at, a, b) < margin_m)
}

fn crosses(boundary: &Limit, from: Vec2, to: Vec2) -> bool {
    let mut pieces = boundary.shape.rings[0].windows(2);
    pieces.any(|piece| math::crossing_share(from, to, piece[0], piece[1]).is_some())
}

/// How far `at` is on the unit's own side of a boundary, and whether it is abreast of it.
fn inside_m(boundary: &Limit, at: Vec2) -> (f32, bool) {
    let (left_m, is_abreast) = boundary.beside(at);
    (if boundary.keeps_left { left_m } else { -left_m }, is_abreast)
}
