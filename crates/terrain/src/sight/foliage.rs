//! The light that foliage takes.

use std::collections::BTreeMap;

use defilade_base::math;
use serde::Deserialize;

use crate::Surface;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Figures {
    least_light: f32,
    other_loss_per_m: f32,
    loss_per_m: BTreeMap<Surface, f32>,
}

/// Losses add up along a ray to its optical depth, and exp(-depth) of the light is left (Beer-Lambert).
#[derive(Clone, Debug)]
pub(super) struct Foliage {
    /// By surface code.
    loss_per_m: [f32; 256],
    /// The optical depth beyond which nothing is seen.
    pub(super) opaque_depth: f32,
}

impl Foliage {
    pub(super) fn bundled() -> Self {
        let figures: Figures =
            toml::from_str(include_str!("../../data/foliage.toml")).expect("the bundled figures are valid");
        let mut loss_per_m = [figures.other_loss_per_m; 256];
        for (surface, loss) in figures.loss_per_m {
            loss_per_m[surface as usize] = loss;
        }
        Self { loss_per_m, opaque_depth: -math::ln(figures.least_light) }
    }

    #[inline(always)]
    pub(super) fn loss_per_m(&self, surface: Surface) -> f32 {
        self.loss_per_m[surface as usize]
    }

    /// The share of light left at an optical depth.
    #[inline]
    pub(super) fn light(&self, depth: f32) -> f32 {
        if depth > self.opaque_depth { 0.0 } else { math::exp(-depth) }
    }
}
