//! Battles on small made-up maps: the invariants, and vignettes of each model and behavior.

mod combat;
mod invariants;
mod knowledge;
mod marching;
mod objectives;
mod sensing;
mod vignette;
