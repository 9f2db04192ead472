//! Bushes, brambles and reeds.

use std::collections::BTreeMap;

use defilade_base::Draws;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::line::Line;
use super::noise;
use crate::Surface;

/// Bushes and reeds, which dim a low target among them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Undergrowth {
    /// From a thicket to the clearing beside it. The growth that screens a target stands half as far in
    /// front of it.
    #[schemars(range(min = 2, max = 200))]
    pub spacing_m: f32,
    /// The share of light that it takes from the part of a target behind it.
    #[schemars(range(min = 0, max = 1))]
    pub opacity: f32,
    /// Its mean height, by surface. From place to place it runs from none to twice that.
    pub height_m: BTreeMap<Surface, f32>,
}

impl Undergrowth {
    /// The share of light that it leaves of a target with an `exposed` share.
    #[inline]
    pub(super) fn light(&self, line: &Line<'_>, seed: u64, exposed: f32) -> f32 {
        let distance_m = self.spacing_m / 2.0;
        let (at, exposed_m) = (line.place(distance_m), exposed * line.target.height_m);
        let mean_m = self.height_m.get(&line.terrain.surface_at(at)).copied().unwrap_or(0.0);
        if mean_m <= 0.0 || exposed_m <= 0.0 || distance_m >= line.range_m / 2.0 {
            return 1.0;
        }
        let growth = noise::smooth(Draws::new(seed, "undergrowth").bits(), at / self.spacing_m);
        let clear = line.showing_m(distance_m, 2.0 * mean_m * growth) / exposed_m;
        1.0 - self.opacity * (1.0 - clear.clamp(0.0, 1.0))
    }
}
