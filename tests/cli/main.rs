//! The command line, used as a person would.

mod aggregates;
mod analysis;
mod battle;
mod commander;
mod dis;
mod experiment;
mod explain;
mod generate;
mod import;
mod inputs;
mod interface;
mod interiors;
mod maps;
mod msdl;
mod route;
mod scenario;
mod sight;
mod station;
mod stopping;
mod support;
