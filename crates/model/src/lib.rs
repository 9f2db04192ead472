//! The vocabulary that the world, the minds and the recording share.
//!
//! Orders flow down ([`Order`], [`Intent`]), reports flow up ([`Percept`], [`Report`], [`Picture`]) and
//! [`Event`]s flow out. A [`Catalog`] says what equipment can do and a [`Scenario`] who fights where.

mod briefing;
pub mod catalog;
mod event;
mod forces;
mod objective;
mod order;
mod percept;
mod picture;
mod scenario;
mod setting;

pub use briefing::Briefing;
pub use catalog::{Catalog, Kind, KindId, Kinds};
pub use event::{Aspect, Event, EventKind, Input};
pub use forces::{Branch, Echelon, EntitySpec, Relation, Relations, Unit};
pub use objective::{Ending, Goal, Objective, Outcome, SideResult};
pub use order::{Activity, Order, Report, Status, Task};
pub use percept::{Body, Damage, Intent, Neighbor, Percept, Sighted};
pub use picture::{Acquisition, Affiliation, Picture, Track};
pub use scenario::{CommanderKind, DroppedBridge, Scenario, Side};
pub use setting::Setting;
