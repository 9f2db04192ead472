//! Finding what is in the way: roads, water, houses and settlements, all as thick segments.

use defilade_base::{Vec2, math};
use defilade_terrain::Road;

use super::lattice::Lattice;

/// All points within `radius_m` of the segment from `a` to `b`.
#[derive(Clone, Copy)]
pub(super) struct Capsule {
    pub a: Vec2,
    pub b: Vec2,
    pub radius_m: f32,
}

impl Capsule {
    pub fn disk(at: Vec2, radius_m: f32) -> Self {
        Self { a: at, b: at, radius_m }
    }

    /// The distance from its edge to `at`; negative inside.
    pub fn gap_m(&self, at: Vec2) -> f32 {
        math::distance_to_segment(at, self.a, self.b) - self.radius_m
    }

    /// The distance from its edge to a segment.
    pub fn gap_to_segment_m(&self, from: Vec2, to: Vec2) -> f32 {
        if math::crossing_share(self.a, self.b, from, to).is_some() {
            return -self.radius_m;
        }
        let from_end = |end: Vec2| math::distance_to_segment(end, from, to) - self.radius_m;
        self.gap_m(from).min(self.gap_m(to)).min(from_end(self.a)).min(from_end(self.b))
    }

    /// The southwest and northeast corners of a box that clears it by `margin_m`.
    pub fn bounds(&self, margin_m: f32) -> (Vec2, Vec2) {
        let reach_m = self.radius_m + margin_m;
        (self.a.min(self.b) - reach_m, self.a.max(self.b) + reach_m)
    }
}

/// A growing set of capsules, listed by the squares that they touch.
pub(super) struct Capsules {
    lattice: Lattice,
    buckets: Vec<Vec<Capsule>>,
}

impl Capsules {
    /// An empty set for a map of `size_m`. It is fastest when asked about distances near `bucket_m`.
    pub fn new(size_m: f32, bucket_m: f32) -> Self {
        let lattice = Lattice::new(size_m, 4.0 * bucket_m, bucket_m);
        Self { lattice, buckets: vec![Vec::new(); lattice.count()] }
    }

    pub fn of_roads(size_m: f32, roads: &[Road]) -> Self {
        let mut capsules = Self::new(size_m, 120.0);
        roads.iter().for_each(|road| capsules.add_line(&road.points, road.width_m / 2.0));
        capsules
    }

    pub fn add(&mut self, capsule: Capsule) {
        let (low, high) = capsule.bounds(0.0);
        self.lattice.in_box(low, high).for_each(|(bucket, _)| self.buckets[bucket].push(capsule));
    }

    pub fn add_line(&mut self, points: &[Vec2], radius_m: f32) {
        points.windows(2).for_each(|pair| self.add(Capsule { a: pair[0], b: pair[1], radius_m }));
    }

    /// Those that may come within `reach_m` of `at`. One can come more than once.
    pub fn near(&self, at: Vec2, reach_m: f32) -> impl Iterator<Item = &Capsule> {
        self.lattice.in_box(at - reach_m, at + reach_m).flat_map(|(bucket, _)| &self.buckets[bucket])
    }

    /// The nearest within `reach_m` of `at`.
    pub fn nearest(&self, at: Vec2, reach_m: f32) -> Option<&Capsule> {
        let gaps = self.near(at, reach_m).map(|capsule| (capsule, capsule.gap_m(at)));
        gaps.filter(|&(_, gap_m)| gap_m < reach_m)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(capsule, _)| capsule)
    }

    /// Whether none comes within `gap_m` of `at`.
    pub fn clear(&self, at: Vec2, gap_m: f32) -> bool {
        self.near(at, gap_m).all(|capsule| capsule.gap_m(at) >= gap_m)
    }

    /// Whether a segment crosses the spine of any with which it shares no end.
    pub fn crosses(&self, from: Vec2, to: Vec2) -> bool {
        let mut near = self.near(from.midpoint(to), from.distance(to) / 2.0);
        near.any(|it| {
            math::crossing_share(from, to, it.a, it.b).is_some()
                && ![it.a, it.b].iter().any(|&end| end == from || end == to)
        })
    }

    /// Whether none comes within `gap_m` of a segment.
    pub fn clear_between(&self, from: Vec2, to: Vec2, gap_m: f32) -> bool {
        let mut near = self.near(from.midpoint(to), from.distance(to) / 2.0 + gap_m);
        let (low, high) = (from.min(to), from.max(to));
        near.all(|capsule| {
            let (own_low, own_high) = capsule.bounds(gap_m);
            own_low.cmpgt(high).any()
                || own_high.cmplt(low).any()
                || capsule.gap_to_segment_m(from, to) >= gap_m
        })
    }
}
