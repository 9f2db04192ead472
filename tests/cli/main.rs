//! The command line, used as a person would.

mod battle;
mod generate;
mod import;
mod maps;
mod route;
mod scenario;
mod sight;
mod support;
