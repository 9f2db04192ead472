//! What changes in a battle: where the objectives and the forces are.

use defilade_base::Vec2;
use defilade_terrain::Grid;

use crate::Layer;

/// Presence is smooth, so this many cells across its reach are enough.
const CELLS_IN_REACH: f32 = 6.0;
const MOST_CELLS: f32 = 256.0;

/// Something on the map, and how much it counts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// Where it is.
    pub at: Vec2,
    /// Its points or its strength, on any scale that its fellows share.
    pub weight: f32,
}

impl Marker {
    /// A marker of `weight` at `at`.
    pub const fn new(at: Vec2, weight: f32) -> Self {
        Self { at, weight }
    }
}

/// One side's objectives, and the forces as it believes they stand.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Situation {
    /// What it fights for.
    pub objectives: Vec<Marker>,
    /// Its own units.
    pub friends: Vec<Marker>,
    /// The enemies that it knows of.
    pub enemies: Vec<Marker>,
}

/// How much of something is near each place, from 0 to 1 where there is the most.
#[derive(Clone, Debug)]
pub(crate) struct Presence(Layer<f32>);

impl Presence {
    pub(crate) fn of(markers: &[Marker], map: &Grid, reach_m: f32) -> Self {
        let cell_m = (reach_m / CELLS_IN_REACH).max(map.size_m().max_element() / MOST_CELLS);
        let count = (map.size_m() / cell_m).ceil().max(Vec2::splat(2.0));
        let mut sums =
            Layer::filled(Grid { cell_m, cols: count.x as u32, rows: count.y as u32, ..*map }, 0.0);
        for marker in markers.iter().filter(|marker| marker.weight > 0.0 && marker.weight.is_finite()) {
            sums.stamp(marker.at, reach_m, |sum, bump| sum + marker.weight * bump);
        }
        let most = sums.values.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        sums.values.iter_mut().for_each(|sum| *sum /= most);
        Self(sums)
    }

    #[inline]
    pub(crate) fn at(&self, at: Vec2) -> f32 {
        self.0.smooth_at(at)
    }
}
