//! Scenarios and catalogs, as their users meet them.

mod catalog;
mod characters;
mod deployment;
mod draft;
mod drills;
mod files;
mod mistakes;
mod plans;
mod reading;
mod support;
