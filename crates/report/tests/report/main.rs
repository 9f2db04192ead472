//! Pictures and pages, made from scripted battles.

mod arms_figures;
mod arms_shown;
mod combined;
mod explanations;
mod page;
mod pictures;
mod recordings;
mod rout;
mod script;
