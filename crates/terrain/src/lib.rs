//! The map: elevation, surface, roads, water and buildings, and what can be seen and crossed on it.
//!
//! A [`Terrain`] never changes. What happens to it in a battle is a sparse overlay of [`Edits`], and
//! queries are asked of the two together, as [`Ground`].

mod base_map;
mod buckets;
mod cover;
mod crossing;
mod ditch;
mod edits;
mod features;
mod file;
pub mod fine;
mod going;
mod grid;
pub mod interior;
mod mobility;
mod network;
mod overlay;
mod paint;
mod polygon;
pub mod sight;
pub mod sketch;
mod surface;
mod terrain;
mod wetness;

pub use base_map::BaseMap;
pub use cover::{CoverClass, CoverLayer};
pub use crossing::{Crossing, CrossingKind};
pub use ditch::{Ditch, ObstacleKind};
pub use edits::{Edits, Ground};
pub use features::{
    Area, Building, BuildingId, Features, Place, PlaceKind, Railway, Road, RoadClass, RoadId, Structure,
    Waterway, WaterwayKind,
};
pub use going::Going;
pub use grid::{Cell, Grid, GridError, MAX_CELLS};
pub use mobility::{Mobility, MobilityClass, MobilityTable};
pub use network::{JunctionId, RoadGraph};
pub use polygon::Polygon;
pub use surface::Surface;
pub use terrain::Terrain;
