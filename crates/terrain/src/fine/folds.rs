//! Low rises and hollows.

use std::collections::BTreeMap;

use defilade_base::{Draws, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::line::Line;
use super::noise;
use crate::Surface;

/// Where the ground in front of a target is sampled, in spacings from it.
const SAMPLES: [f32; 4] = [0.6, 1.2, 2.0, 3.0];

/// Low rises and hollows, which cover the foot of a target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Folds {
    /// From a rise to the hollow beside it.
    #[schemars(range(min = 2, max = 200))]
    pub spacing_m: f32,
    /// The most that folds cover of what the map leaves showing. Below 1, nobody fires from a fold without
    /// showing.
    #[schemars(range(min = 0, max = 1))]
    pub most_covered: f32,
    /// The most that the ground lies above or below the map's, by surface.
    pub height_m: BTreeMap<Surface, f32>,
}

impl Folds {
    /// What is left of the `exposed` share of the target.
    #[inline]
    pub(super) fn exposed(&self, line: &Line<'_>, seed: u64, exposed: f32) -> f32 {
        let key = Draws::new(seed, "folds").bits();
        let lift_m = |at: Vec2| match self.height_m.get(&line.terrain.surface_at(at)) {
            Some(height_m) => height_m * (2.0 * noise::smooth(key, at / self.spacing_m) - 1.0),
            None => 0.0,
        };
        let own_m = lift_m(line.target.at);
        let distances = SAMPLES.map(|spacings| spacings * self.spacing_m);
        let mut left = exposed;
        for distance_m in distances.into_iter().filter(|&distance_m| distance_m < line.range_m / 2.0) {
            let rise_m = lift_m(line.place(distance_m)) - own_m;
            if rise_m > 0.0 {
                left = left.min(line.showing_m(distance_m, rise_m) / line.target.height_m);
            }
        }
        left.max(exposed * (1.0 - self.most_covered))
    }
}
