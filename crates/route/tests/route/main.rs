//! Routes on small maps that show one thing each, and on random ones beside plain Dijkstra.

mod country;
mod crossings;
mod dijkstra;
mod ditches;
mod exposure;
mod properties;
mod vignettes;
mod weighted;
