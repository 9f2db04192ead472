//! The vocabulary that the world, the minds and the recording share.
//!
//! Orders flow down ([`Order`], [`Intent`]), reports flow up ([`Percept`], [`Report`], [`Picture`]) and
//! [`Event`]s flow out. A [`Catalog`] says what equipment can do and a [`Scenario`] who fights where.

mod arms_event;
mod briefing;
pub mod catalog;
mod charter;
mod command;
mod conduct;
mod control;
mod decision;
mod dossier;
pub mod drill;
mod environment;
mod event;
mod forces;
mod mission;
mod objective;
mod order;
mod outside;
mod percept;
mod picture;
mod plan;
mod profile;
mod resolution;
mod scenario;
mod scheme;
mod setting;
mod standing;
mod support;
mod temperament;

pub use arms_event::{ArmsEvent, Care, Countermeasure, Mishap, Part};
pub use briefing::Briefing;
pub use catalog::{Catalog, Kind, KindId, Kinds};
pub use charter::{Charter, Junior, Limit};
pub use command::{Appointment, Revelation};
pub use conduct::{Character, Conduct, Realism};
pub use control::{Control, Inject, Occasion, Reinforcement};
pub use decision::{Decision, Engine, Proposed, Verdict};
pub use dossier::{Dossier, Element, Intelligence, Inventory};
pub use environment::{Conditions, Environment, Hazard, Models, Obstacle, Stocks, Weather};
pub use event::{Aspect, Event, EventKind, Input, Work};
pub use forces::{Branch, Echelon, EntitySpec, Relation, Relations, Unit};
pub use mission::{DrillId, Formation, Mission, Precedence, Procedures, WeaponsControl};
pub use objective::{Ending, Goal, Objective, Outcome, SideResult};
pub use order::{Activity, Order, Progress, Refusal, Report, Status, Task};
pub use outside::{Detonation, Newcomer, Outside, Remote};
pub use percept::{
    Awareness, Body, Comrade, Damage, Intent, Neighbor, Percept, Performance, Sighted, Upkeep,
};
pub use picture::{Acquisition, Affiliation, Picture, Track};
pub use plan::{Cue, Measure, MeasureId, MeasureKind, Phase, Plan, Signal, Trigger};
pub use profile::{Level, Morale, Profile};
pub use resolution::{AggregateEvent, AggregateSpec, Bulk, DetailArea, Manner, Resolution};
pub use scenario::{CommanderKind, DroppedBridge, Scenario, Side};
pub use scheme::{
    Appreciation, Assignment, Candidate, GamePhase, Holder, Role, Scheme, Sighting, StaffNote, Stake, Zone,
};
pub use setting::Setting;
pub use standing::{Business, Standing};
pub use support::{Asset, Correction, Duty, Job, Request, Service, Services, Splash};
pub use temperament::{Experience, Haunt, Memory, Playbook, Temperament};
