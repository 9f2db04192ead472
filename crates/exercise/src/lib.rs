//! One running battle with its folder: the run loop, the recording and the saves. Also its link to other simulators,
//! and series of battles that are not recorded.

pub mod arena;
pub mod calibration;
mod checkpoint;
mod exercise;
pub mod link;
mod timings;

pub use checkpoint::read_save;
pub use exercise::{Error, Exercise};
pub use timings::Timings;
