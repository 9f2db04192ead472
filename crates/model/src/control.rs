//! What people put into a running battle besides plain orders, and what a scenario holds ready for it.

use defilade_base::{SideId, Tick, UnitId, Vec2};
use serde::{Deserialize, Serialize};

use crate::{
    Character, EntitySpec, Measure, MeasureId, Objective, Order, Plan, Request, Scenario, Temperament,
    Weather,
};

/// An act of a player, an umpire or an [`Inject`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Control {
    /// An order that sets out from a headquarters, and not from the side's commander.
    Order {
        /// The unit that gives it. The order is for that unit, or for one below it.
        headquarters: UnitId,
        /// The order.
        order: Order,
    },
    /// A unit calls for support.
    Request(Request),
    /// A new control measure, which takes the next id.
    Draw(Measure),
    /// A control measure ceases to bind. Its id is not used again.
    Erase(MeasureId),
    /// A unit gets a new row of the execution matrix, and begins it. One without phases takes its row away.
    Plan(Plan),
    /// A unit and all below it change hands.
    Hand {
        /// The unit.
        unit: UnitId,
        /// Whether to people, or else to the `full` commander of its side.
        to_people: bool,
    },
    /// A unit goes to the computer, but for some units below it, which stay with people and keep their plans.
    HandAllBut {
        /// The unit.
        unit: UnitId,
        /// Those that stay, each with all below it.
        kept: Vec<UnitId>,
    },
    /// A `full` commander is told how to fight, and for what.
    Instruct {
        /// Its side.
        side: SideId,
        /// The unit that it commands; none for the whole side.
        seat: Option<UnitId>,
        /// What it is to be like.
        temperament: Temperament,
        /// Its objectives, as places in the scenario's list. With none it keeps those that it has.
        objectives: Option<Vec<usize>>,
    },
    /// A unit is set down elsewhere, in the formation that it has. It gives up its orders.
    Move {
        /// The unit.
        unit: UnitId,
        /// Its new middle.
        to: Vec2,
    },
    /// All that is left of a unit is made whole, fueled and armed.
    Mend(UnitId),
    /// A unit is taken off the field. That is no loss.
    Remove(UnitId),
    /// The weather changes, until the scenario's next change.
    Weather(Weather),
    /// The radios of a unit and all below it are dead for a while.
    Outage {
        /// The unit.
        unit: UnitId,
        /// For how long.
        seconds: u32,
    },
    /// New units join, directly under their sides' commanders.
    Reinforce(Reinforcement),
    /// A new objective, which takes the next place in the list.
    Objective(Objective),
    /// Words for the people of some sides. No model reads them.
    Message {
        /// For whom.
        sides: Vec<SideId>,
        /// The words.
        text: String,
    },
    /// The inject at this place in the scenario's list is set off.
    Inject(usize),
    /// The battle ends after this second.
    End,
}

/// Units that join a battle. Their ids, and those of their entities, count from 0 among themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Reinforcement {
    /// Each after its parent.
    pub units: Vec<crate::Unit>,
    /// Each after the vehicle that it rides in.
    pub entities: Vec<EntitySpec>,
    /// By unit.
    pub characters: Vec<Character>,
    /// By unit; none if all are at entity level.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub resolutions: Vec<crate::Resolution>,
}

/// What sets off an [`Inject`]. It is judged on the truth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Occasion {
    /// The clock.
    Time(Tick),
    /// Anyone has fired.
    FirstShot,
    /// Some units have together lost a share of their value.
    Losses {
        /// The units, with all below them.
        units: Vec<UnitId>,
        /// The share.
        percent: u8,
    },
    /// Anything of some units is on a piece of ground.
    Reaches {
        /// The units, with all below them.
        units: Vec<UnitId>,
        /// A point, a line or an outline.
        points: Vec<Vec2>,
        /// Whether the points are an outline, whose inside counts.
        is_area: bool,
        /// How near to the point or the line will do.
        reach_m: f32,
    },
    /// A side scores an objective.
    Holds {
        /// The side.
        side: SideId,
        /// Its place in the scenario's list.
        objective: usize,
    },
}

/// Something that a scenario holds back until its time, its condition or the umpire sets it off.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Inject {
    /// What the umpire knows it by.
    pub name: String,
    /// Any of these sets it off, each with the words that it was written in. With none it waits for the umpire.
    pub when: Vec<(Occasion, String)>,
    /// What then happens.
    pub acts: Vec<Control>,
}

impl Scenario {
    /// Adds the units, the measure or the objective that `control` brings, so that their ids can be looked up.
    /// Entities are left out, for they have events of their own.
    pub fn admit(&mut self, control: &Control) {
        match control {
            Control::Draw(measure) => self.conduct.measures.push(measure.clone()),
            Control::Objective(objective) => self.objectives.push(objective.clone()),
            Control::Reinforce(arrivals) => {
                let first = self.units.len();
                self.units.extend(arrivals.units.iter().map(|unit| crate::Unit {
                    parent: unit.parent.map(|parent| UnitId::at(first + parent.index())),
                    ..unit.clone()
                }));
                self.conduct.characters.resize_with(first, Character::default);
                self.conduct.characters.extend_from_slice(&arrivals.characters);
                if !arrivals.resolutions.is_empty() {
                    self.conduct.resolutions.resize(first, crate::Resolution::Entity);
                    self.conduct.resolutions.extend_from_slice(&arrivals.resolutions);
                }
            }
            _ => {}
        }
    }
}
