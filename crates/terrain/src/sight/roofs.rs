//! Buildings as sight meets them: solid from the ground up to a level roof.

use defilade_base::Vec2;

use crate::{Building, Terrain};

/// A building's box and the elevation of its top.
#[derive(Clone, Copy, Debug)]
pub(super) struct Roof {
    pub(super) low: Vec2,
    pub(super) high: Vec2,
    pub(super) elevation_m: f32,
}

impl Roof {
    /// False if the endless line through `from` in the direction `along` misses the box.
    #[inline]
    pub(super) fn may_meet(&self, from: Vec2, along: Vec2) -> bool {
        let (middle, half) = ((self.low + self.high) / 2.0, (self.high - self.low) / 2.0);
        along.perp_dot(middle - from).abs() <= half.dot(along.perp().abs())
    }

    /// Whether `at` lies under this roof, which is `building`'s.
    #[inline]
    pub(super) fn covers(&self, building: &Building, at: Vec2) -> bool {
        at.cmpge(self.low).all() && at.cmple(self.high).all() && building.footprint.contains(at)
    }
}

/// The roof of each building: its height above the mean of the ground at its corners.
pub(super) fn of(terrain: &Terrain) -> Vec<Roof> {
    let roof = |building: &Building| {
        let (low, high) = building.footprint.bounds();
        let corners = building.footprint.rings.iter().flatten();
        let sum_m: f32 = corners.clone().map(|&corner| terrain.height_at(corner)).sum();
        Roof { low, high, elevation_m: sum_m / corners.count().max(1) as f32 + building.height_m }
    };
    terrain.features().buildings.iter().map(roof).collect()
}
