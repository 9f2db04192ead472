//! Scenarios and catalogs, as their users meet them.

mod catalog;
mod deployment;
mod draft;
mod files;
mod mistakes;
mod reading;
mod support;
