//! Hedges on the edges of parcels.
//!
//! Two families of parallel lines, unevenly spaced and turned by the seed, cut the land into parcels. Each
//! stretch of a line, one parcel long, draws whether it bears a hedge and how high that is.

use std::collections::BTreeMap;

use defilade_base::{Draws, Vec2, mix};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::line::Line;
use super::noise::unit;
use crate::Surface;

/// Hedges between parcels, which dim what lies beyond them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Hedges {
    /// The mean side of a parcel.
    #[schemars(range(min = 20, max = 5000))]
    pub parcel_m: f32,
    /// Their mean height. Each is from half to one and a half times as high.
    #[schemars(range(min = 0, max = 30))]
    pub height_m: f32,
    /// The share of light that one takes from a sight line that passes below its top.
    #[schemars(range(min = 0, max = 1))]
    pub opacity: f32,
    /// An observer this near a hedge looks through a gap in it.
    #[schemars(range(min = 0, max = 1000))]
    pub peer_m: f32,
    /// The share of the parcels' edges that bear one, by surface. None stands by a road or a building.
    pub share: BTreeMap<Surface, f32>,
}

impl Hedges {
    /// The share of light that the hedges along a line leave.
    #[inline]
    pub(super) fn light(&self, line: &Line<'_>, seed: u64) -> f32 {
        let greatest_share = self.share.values().copied().fold(0.0, f32::max);
        if greatest_share <= 0.0 || self.height_m <= 0.0 || self.parcel_m <= 0.0 {
            return 1.0;
        }
        let mut draws = Draws::new(seed, "hedges");
        let axis = Vec2::new(1.0, draws.between(-1.0, 1.0)).normalize() / self.parcel_m;
        let mut light = 1.0;
        for across in [axis, axis.perp()] {
            for (distance_m, bits) in crossings(line, across, draws.bits(), line.range_m - self.peer_m) {
                // Most edges are bare on any surface, and cost no look at the map.
                if unit(bits) < greatest_share && self.screens(line, distance_m, bits) {
                    light *= 1.0 - self.opacity;
                }
            }
        }
        light
    }

    /// Whether the edge with these random `bits` has a hedge that reaches above the line.
    fn screens(&self, line: &Line<'_>, distance_m: f32, bits: u64) -> bool {
        let (terrain, grid) = (line.terrain, line.terrain.grid());
        let index = grid.index(grid.cell_at(line.place(distance_m)));
        self.share.get(&terrain.surfaces()[index]).is_some_and(|&share| unit(bits) < share)
            && line.clearance_m(distance_m) < self.height_m * (0.5 + unit(bits << 24))
            && !terrain.may_hold_road(index)
            && !terrain.may_hold_building(index)
    }
}

/// Where the `reach_m` of `line` next to its target cross one family of edges: the distance from the target,
/// and the edge's random bits. `across` is square to the family, in parcels to the meter.
#[inline]
fn crossings(line: &Line<'_>, across: Vec2, key: u64, reach_m: f32) -> impl Iterator<Item = (f32, u64)> {
    let (start, rate) = (line.target.at.dot(across), line.toward_eye.dot(across));
    let end = start + rate * reach_m;
    (start.min(end).floor() as i32..=start.max(end).floor() as i32).filter_map(move |number| {
        let line_key = mix(key, number as u64);
        let distance_m = (number as f32 + unit(line_key) - start) / rate;
        (distance_m > 0.0 && distance_m < reach_m).then(|| {
            let stretch = (line.place(distance_m).dot(across.perp()) + unit(line_key << 24)).floor();
            (distance_m, mix(line_key, stretch as i32 as u64))
        })
    })
}
