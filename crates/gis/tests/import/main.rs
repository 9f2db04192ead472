//! Terrain from files that the tests write, and from public data.

mod elevation;
mod geotiff;
mod landcover;
mod openstreetmap;
mod public_data;
mod support;
