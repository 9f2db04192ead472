//! The minds of crews and small units.
//!
//! A [`Mind`] runs one platoon, or one headquarters with its own party. It is given a
//! [`Percept`](defilade_model::Percept) and answers with intents, orders and reports. It knows nothing
//! else of the world.
//!
//! Each soldier and crew (`crew`) and each unit (`unit`) decides in the same way. Three `engines` draw on the
//! `knowledge` bases and propose, and the `arbiter` settles it as the `spirit` sways it. What a unit decides on
//! is a drill, whose steps `tasks` carries out.
//!
//! An [`AggregateMind`] takes the same orders and plans for a company or a battalion that is one object.

mod aggregate;
mod arbiter;
mod crew;
mod engines;
mod errand;
mod formation;
mod gunnery;
mod knowledge;
mod march;
mod mind;
mod situation;
mod spirit;
mod strays;
mod tasks;
mod unit;

use defilade_base::{EntityId, UnitId};
use defilade_model::{EventKind, Intent, Order, Report};

pub use aggregate::{AggregateMind, Bidding, Outlook};
pub use mind::{Mind, Subordinate};
use situation::Situation;

/// What a mind asks for in one tick.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Decisions {
    /// For its own bodies.
    pub intents: Vec<(EntityId, Intent)>,
    /// For the units below it.
    pub orders: Vec<Order>,
    /// For the headquarters above it.
    pub reports: Vec<Report>,
    /// For the record: its reasons, its steps and its morale.
    pub events: Vec<EventKind>,
    /// A change in which unit's reports it wants passed on to it: another's, or nobody's.
    pub listens: Option<Option<UnitId>>,
}
