//! Battles on small made-up maps: the invariants, and vignettes of each model and behavior.

mod aggregates;
mod arms;
mod combat;
mod commander;
mod companies;
mod controls;
mod friction;
mod injects;
mod invariants;
mod knowledge;
mod marching;
mod objectives;
mod overrides;
mod paired;
mod plans;
mod procedures;
mod random;
mod sensing;
mod tasks;
mod towns;
mod vignette;
