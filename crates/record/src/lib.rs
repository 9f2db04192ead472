//! Recordings of battles, and every statistic derived from them.
//!
//! A [`Recorder`] appends to a file as the battle goes. A [`Recording`] reads it back, whole or cut off,
//! and a [`Playback`] steps through it. None of them needs the catalog or any model.

pub mod arms;
pub mod calls;
mod checks;
mod controls;
mod folder;
mod format;
mod header;
mod playback;
mod poses;
mod recorder;
mod recording;
mod sources;
pub mod statistics;
mod summary;
pub mod tables;

pub use controls::control_in_words;
pub use folder::RunFolder;
pub use format::PictureChange;
pub use header::{EntityInfo, EquipmentInfo, Header, Traits};
pub use playback::{Cloud, EntityState, Flare, Playback, UnitState};
pub use poses::Pose;
pub use recorder::{Recorder, TickRecord};
pub use recording::Recording;
pub use sources::Sources;
pub use summary::{SideSummary, Summary};
