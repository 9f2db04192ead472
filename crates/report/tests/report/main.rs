//! Pictures and pages, made from scripted battles.

mod explanations;
mod page;
mod pictures;
mod recordings;
mod rout;
mod script;
