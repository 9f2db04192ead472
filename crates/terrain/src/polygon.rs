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

    /// Its area, if no ring crosses another or itself, and all but the first are holes.
    pub fn area_m2(&self) -> f32 {
        let area = |ring: &Vec<Vec2>| {
            let fan = ring.windows(2).map(|pair| (pair[0] - ring[0]).perp_dot(pair[1] - ring[0]));
            fan.sum::<f32>().abs() / 2.0
        };
        2.0 * self.rings.first().map_or(0.0, area) - self.rings.iter().map(area).sum::<f32>()
    }

    /// How far `at` is from its nearest edge.
    pub fn edge_distance_m(&self, at: Vec2) -> f32 {
        self.edges().map(|(a, b)| math::distance_to_segment(at, a, b)).fold(f32::INFINITY, f32::min)
    }

    /// The direction of its longest edge.
    pub(crate) fn grain(&self) -> Vec2 {
        let edges = self.edges().map(|(a, b)| b - a);
        let longest = edges.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        longest.and_then(Vec2::try_normalize).unwrap_or(Vec2::X)
    }

    /// A point well inside it, with its distance from the nearest edge. That is 0 if none is found.
    pub fn heart(&self) -> (Vec2, f32) {
        let (low, high) = self.bounds();
        let mut best = (low.midpoint(high), 0.0);
        let inward = self.edges().flat_map(|(a, b)| {
            let aside = (b - a).normalize_or_zero().perp();
            [-3.0, -1.5, -0.7, 0.7, 1.5, 3.0].map(|by_m| a.midpoint(b) + aside * by_m)
        });
        for at in [best.0].into_iter().chain(inward.take(600)).filter(|&at| self.contains(at)) {
            // The middle of its box is kept unless another point is clearly better.
            let room_m = self.edge_distance_m(at);
            if room_m > best.1 * 1.1 {
                best = (at, room_m);
            }
        }
        best
    }

    /// The same with every corner put through `change`.
    #[must_use]
    pub fn mapped(&self, change: impl Fn(Vec2) -> Vec2) -> Self {
        Self { rings: self.rings.iter().map(|ring| ring.iter().copied().map(&change).collect()).collect() }
    }

    /// Whether any part of the segment from `a` to `b` lies inside.
    pub fn meets(&self, a: Vec2, b: Vec2) -> bool {
        self.edges().any(|(c, d)| math::crossing_share(a, b, c, d).is_some()) || self.contains(a)
    }
}
