//! The command line, used as a person would.

mod aggregates;
mod analysis;
mod battle;
mod commander;
mod damage;
mod dis;
mod experiment;
mod explain;
#[cfg(target_os = "linux")]
mod full_disk;
mod generate;
mod import;
mod inputs;
mod interface;
mod interiors;
#[cfg(target_os = "linux")]
mod limits;
mod maps;
mod msdl;
mod route;
mod scenario;
mod server;
mod sight;
mod station;
mod stopping;
mod support;
