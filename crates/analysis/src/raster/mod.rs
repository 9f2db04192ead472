//! Layers of values, and the ways from them to shapes.

mod distance;
mod layer;
mod outline;
mod regions;
mod skeleton;

pub(crate) use distance::Nearest;
pub use layer::Layer;
pub(crate) use layer::bump;
pub use outline::Patch;
pub(crate) use regions::Regions;
pub(crate) use skeleton::center_lines;

/// Columns and rows to each neighbor, counterclockwise from the east. The even ones share a side.
pub(crate) const AROUND: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// Square meters in a hectare.
pub(crate) const HECTARE_M2: f32 = 10_000.0;
