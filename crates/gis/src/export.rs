//! Layers and shapes for a GIS.
