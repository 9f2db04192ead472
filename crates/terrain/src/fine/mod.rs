//! Ground finer than the data: the folds, hedges and undergrowth that a map is too coarse to hold.
//!
//! Nothing is stored. Each is a function of a seed and a place, so all who look at a place meet the same
//! ground, and the map's heights stay as they are. It only ever takes from a [`Sight`].

mod folds;
mod hedges;
mod line;
mod noise;
mod undergrowth;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Terrain;
use crate::sight::{Sight, Spot};
pub use folds::Folds;
pub use hedges::Hedges;
use line::Line;
pub use undergrowth::Undergrowth;

/// The folds, hedges and undergrowth that a map is too coarse to hold. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FineGround {
    /// If false, sight depends on the map alone.
    pub enabled: bool,
    /// Low rises and hollows, which cover the foot of a target.
    pub folds: Folds,
    /// Hedges between parcels, which dim what lies beyond them.
    pub hedges: Hedges,
    /// Bushes and reeds, which dim a low target among them.
    pub undergrowth: Undergrowth,
}

/// A target, with the parts of the fine ground that apply to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subject {
    /// Its top.
    pub top: Spot,
    /// False if its cover is counted in another way, so that folds must not count too.
    pub among_folds: bool,
    /// False if its concealment is counted in another way, so that undergrowth must not count too.
    pub among_undergrowth: bool,
}

impl Subject {
    /// A target to which all of the fine ground applies.
    #[inline]
    pub const fn new(top: Spot) -> Self {
        Self { top, among_folds: true, among_undergrowth: true }
    }
}

impl FineGround {
    /// What is left of `sight`, which the map gives `eye` of `subject`, on the fine ground of `seed`.
    ///
    /// Folds and undergrowth count near the target only: an observer is taken to look past its own.
    #[inline]
    pub fn lessen(&self, terrain: &Terrain, seed: u64, eye: Spot, subject: Subject, sight: Sight) -> Sight {
        if !self.enabled || sight.exposed <= 0.0 || sight.light <= 0.0 {
            return sight;
        }
        let Some(line) = Line::new(terrain, eye, subject.top) else { return sight };
        let Sight { mut exposed, mut light } = sight;
        if subject.among_folds {
            exposed = self.folds.exposed(&line, seed, exposed);
        }
        if subject.among_undergrowth {
            light *= self.undergrowth.light(&line, seed, exposed);
        }
        Sight { exposed, light: light * self.hedges.light(&line, seed) }
    }
}
