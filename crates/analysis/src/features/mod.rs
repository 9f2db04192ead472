//! The things that a map reader marks on an overlay.

pub(crate) mod crests;
pub(crate) mod danger;
mod drainage;
pub(crate) mod going;
mod hollows;
pub(crate) mod horizons;
pub(crate) mod key_terrain;
pub(crate) mod landforms;
