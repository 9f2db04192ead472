//! One running battle with its folder: the run loop, the recording and the saves.

mod checkpoint;
mod exercise;

pub use exercise::{Error, Exercise};
