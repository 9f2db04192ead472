//! The vocabulary that the world, the minds and the recording share.
//!
//! Orders flow down ([`Order`], [`Intent`]), reports flow up ([`Percept`], [`Report`], [`Picture`]) and
//! [`Event`]s flow out. A [`Catalog`] says what equipment can do and a [`Scenario`] who fights where.

mod briefing;
pub mod catalog;
mod charter;
mod conduct;
mod decision;
pub mod drill;
mod event;
mod forces;
mod mission;
mod objective;
mod order;
mod percept;
mod picture;
mod plan;
mod profile;
mod scenario;
mod setting;

pub use briefing::Briefing;
pub use catalog::{Catalog, Kind, KindId, Kinds};
pub use charter::{Charter, Junior, Limit};
pub use conduct::{Character, Conduct, Realism};
pub use decision::{Decision, Engine, Proposed, Verdict};
pub use event::{Aspect, Event, EventKind, Input, Work};
pub use forces::{Branch, Echelon, EntitySpec, Relation, Relations, Unit};
pub use mission::{DrillId, Formation, Mission, Precedence, Procedures, WeaponsControl};
pub use objective::{Ending, Goal, Objective, Outcome, SideResult};
pub use order::{Activity, Order, Progress, Refusal, Report, Status, Task};
pub use percept::{Body, Comrade, Damage, Intent, Neighbor, Percept, Performance, Sighted};
pub use picture::{Acquisition, Affiliation, Picture, Track};
pub use plan::{Cue, Measure, MeasureId, MeasureKind, Phase, Plan, Signal, Trigger};
pub use profile::{Level, Morale, Profile};
pub use scenario::{CommanderKind, DroppedBridge, Scenario, Side};
pub use setting::Setting;
