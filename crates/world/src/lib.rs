//! Ground truth and physics. The world executes intents and decides nothing.
//!
//! Each phase of a tick is one method of [`World`]: [`sense`](World::sense),
//! [`communicate`](World::communicate), [`execute`](World::execute), [`advance`](World::advance),
//! [`work`](World::work), [`fire`](World::fire),
//! [`apply_effects`](World::apply_effects) and [`end_tick`](World::end_tick).

mod aggregates;
mod carry;
mod clusters;
mod comms;
mod condition;
mod defenses;
mod detach;
mod effects;
mod engineering;
mod entities;
mod fieldcraft;
mod fire;
mod flight;
mod groups;
mod hazards;
mod indoors;
mod intents;
mod kit;
mod movement;
mod obstacles;
mod occasions;
mod outside;
mod percepts;
mod radio;
mod ruins;
mod score;
mod sense;
mod shells;
mod sky;
mod standing;
mod sustain;
mod umpire;
mod world;

pub use aggregates::{AggregateId, AggregateInfo};
pub use comms::Delivery;
pub use entities::EntityView;
pub use groups::{GroupId, GroupInfo};
pub use kit::Holdings;
pub use outside::{Signature, Strike};
pub use percepts::Traffic;
pub use world::World;
