//! Terrain from public formats.
