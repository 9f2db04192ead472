//! Outlines with holes.

use defilade_base::{Vec2, math};
use serde::{Deserialize, Serialize};

/// An area bounded by rings, which close by themselves. A point is inside if an odd number of rings
/// surround it, so holes and islands need no special order or winding.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Polygon {
    /// The outer ring first.
    pub rings: Vec<Vec<Vec2>>,
}

impl Polygon {
    /// A polygon without holes.
    pub fn new(outline: Vec<Vec2>) -> Self {
        Self { rings: vec![outline] }
    }

    /// A rectangle with sides along the axes.
    pub fn rectangle(low: Vec2, high: Vec2) -> Self {
        Self::new(vec![low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)])
    }

    /// Every edge of every ring.
    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.rings.iter().flat_map(|ring| {
            let previous = ring.last().into_iter().chain(ring);
            previous.copied().zip(ring.iter().copied())
        })
    }

    /// The southwest and northeast corners of the box around it.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let corners = self.rings.iter().flatten();
        corners.fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(low, high), &at| (low.min(at), high.max(at)))
    }

    /// Whether `at` lies inside.
    pub fn contains(&self, at: Vec2) -> bool {
        let crosses = |&(a, b): &(Vec2, Vec2)| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        self.edges().filter(crosses).count() % 2 == 1
    }

    /// Whether any part of the segment from `a` to `b` lies inside.
    pub fn meets(&self, a: Vec2, b: Vec2) -> bool {
        self.edges().any(|(c, d)| math::crossing_share(a, b, c, d).is_some()) || self.contains(a)
    }
}
