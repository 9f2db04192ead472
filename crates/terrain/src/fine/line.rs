//! A sight line, measured from the target back to the eye.

use defilade_base::Vec2;

use crate::Terrain;
use crate::sight::Spot;

/// Nothing fits between an eye and a target that are nearer than this.
const LEAST_RANGE_M: f32 = 1.0;

/// The Earth's curve is left out: over 4 km it lowers the middle of a line by less than 0.3 m, and the
/// last 100 m of it by less than 0.03 m.
pub(super) struct Line<'a> {
    pub terrain: &'a Terrain,
    pub target: Spot,
    pub range_m: f32,
    /// A unit vector.
    pub toward_eye: Vec2,
    /// The elevation of the ground under the target.
    foot_m: f32,
    /// The elevation of the eye.
    eye_m: f32,
}

impl<'a> Line<'a> {
    /// `None` if the two are all but in one place.
    #[inline]
    pub fn new(terrain: &'a Terrain, eye: Spot, target: Spot) -> Option<Self> {
        let [from, to] = [eye.at, target.at].map(|at| terrain.grid().clamp(at, 0.0));
        let range_m = from.distance(to);
        (range_m >= LEAST_RANGE_M).then(|| Self {
            terrain,
            target: Spot::new(to, target.height_m),
            range_m,
            toward_eye: (from - to) / range_m,
            foot_m: terrain.height_at(to),
            eye_m: terrain.height_at(from) + eye.height_m,
        })
    }

    /// The place `distance_m` short of the target.
    #[inline]
    pub fn place(&self, distance_m: f32) -> Vec2 {
        self.target.at + self.toward_eye * distance_m
    }

    /// How far above the map's ground the line to the target's top passes, `distance_m` short of it.
    #[inline]
    pub fn clearance_m(&self, distance_m: f32) -> f32 {
        let top_m = self.foot_m + self.target.height_m;
        top_m + (self.eye_m - top_m) * distance_m / self.range_m
            - self.terrain.height_at(self.place(distance_m))
    }

    /// How much of the target's height, from the top down, shows over something `height_m` high that
    /// stands `distance_m` short of it. It is below 0 if the top is hidden, and may exceed that height.
    #[inline]
    pub fn showing_m(&self, distance_m: f32, height_m: f32) -> f32 {
        (self.clearance_m(distance_m) - height_m) * self.range_m / (self.range_m - distance_m)
    }
}
