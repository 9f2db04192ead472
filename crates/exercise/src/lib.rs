//! One running battle with its folder: the run loop, the recording and the saves. Also series of battles that are not recorded.

pub mod arena;
mod checkpoint;
mod exercise;

pub use exercise::{Error, Exercise};
