//! Maps in and out: import from public formats, invent, and export.

pub mod export;
pub mod generate;
pub mod import;
