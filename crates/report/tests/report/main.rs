//! Pictures and pages, made from scripted battles.

mod page;
mod pictures;
mod script;
