//! Scenarios and catalogs, as their users meet them.

mod deployment;
mod files;
mod support;
