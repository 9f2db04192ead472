//! The tick that joins the world and the minds.
//!
//! A [`Battle`] is fixed things (a [`Stage`]), state (a [`Snapshot`]) and scratch. It uses no clock, socket
//! or file, and the same inputs give the same battle on any number of threads.

mod aggregates;
mod battle;
mod command;
mod control;
mod hands;
mod outside;
mod phase;
mod preview;
mod snapshot;
mod stage;

pub use battle::{Battle, TickOutput};
pub use defilade_world::{
    AggregateId, AggregateInfo, EntityView, GroupId, Holdings, Signature, Strike, World,
};
pub use hands::Incumbent;
pub use phase::Phase;
pub use preview::first_plan;
pub use snapshot::Snapshot;
pub use stage::Stage;
