//! Units as single objects, in long steps.
//!
//! A [`Theater`] is the map in coarse cells, and gives ways and their times. A [`Strength`] is what a unit can take
//! and deal out. A [`Skirmish`] fights such units against each other, a battalion's battle in about a millisecond.
//! [`engage`] fights one step by the same equations, for aggregates that are in play.

mod attrition;
mod danger;
mod engagement;
mod outline;
mod skirmish;
mod strength;
mod theater;
mod way;

pub use attrition::{REACH_M, Stand};
pub use danger::{Threat, danger};
pub use engagement::{Combatant, Volley, engage};
pub use outline::Outline;
pub use skirmish::{Leg, Piece, Prize, Skirmish, Upshot};
pub use strength::{Armory, Strength, shots_per_s};
pub use theater::{Field, Theater};
pub use way::Way;
