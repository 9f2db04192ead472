//! All that a mind knows of its bodies, and all that it can ask of them.

use defilade_base::{EntityId, Tick, TrackId, UnitId, Vec2};
use serde::{Deserialize, Serialize};

use crate::catalog::{MOST_SIGHTINGS, MOST_WEAPONS};
use crate::{KindId, Picture, Work};

/// What has been done to an entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Damage {
    /// Nothing.
    #[default]
    None,
    /// It cannot move.
    Mobility,
    /// It cannot fire.
    Firepower,
    /// A wreck, or a casualty.
    Destroyed,
}

impl Damage {
    /// Whether the entity can still move.
    #[inline]
    pub fn can_move(self) -> bool {
        matches!(self, Self::None | Self::Firepower)
    }

    /// Whether the entity can still fire.
    #[inline]
    pub fn can_fire(self) -> bool {
        matches!(self, Self::None | Self::Mobility)
    }
}

/// A contact that an entity has in its own sights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighted {
    /// The contact in its platoon's picture.
    pub track: TrackId,
    /// The share of the contact's height that shows.
    pub exposed: f32,
    /// Which way the contact faces.
    pub heading: Vec2,
}

/// How well a soldier or a crew works its equipment. By default it does just what the catalog says.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Performance {
    /// Multiplies the dispersion of its fire.
    pub scatter: f32,
    /// Multiplies the time that it takes to aim and to reload.
    pub delay: f32,
    /// Multiplies the rate at which it notices things.
    pub alertness: f32,
    /// Multiplies the chance that it takes a friend for a stranger.
    pub confusion: f32,
    /// Multiplies the speed at which it moves and works, from 0 to 1.
    pub pace: f32,
    /// Whether it has gone to ground, or in a vehicle, has stopped fighting.
    pub down: bool,
}

impl Default for Performance {
    fn default() -> Self {
        Self { scatter: 1.0, delay: 1.0, alertness: 1.0, confusion: 0.0, pace: 1.0, down: false }
    }
}

/// How one living, unmounted entity finds itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// The entity.
    pub id: EntityId,
    /// Its equipment.
    pub kind: KindId,
    /// Where it is.
    pub at: Vec2,
    /// Which way it faces.
    pub heading: Vec2,
    /// How fast it goes.
    pub speed_mps: f32,
    /// What has been done to it.
    pub damage: Damage,
    /// Whether it is a crewman, who has then lost his vehicle.
    pub crew: bool,
    /// How many ride in it, besides its crew.
    pub passengers: u8,
    /// The rounds left for each of its weapons.
    pub rounds: [u16; MOST_WEAPONS],
    /// The contact that it is firing at, and with which weapon.
    pub engaging: Option<(TrackId, u8)>,
    /// When it was last fired at.
    pub shot_at: Option<Tick>,
    /// What it has in its sights.
    pub sighted: [Option<Sighted>; MOST_SIGHTINGS],
    /// The unit that it belongs to directly.
    pub unit: UnitId,
    /// A hash of its name, which keys its character and its luck.
    pub key: u64,
    /// How hard fire is pressing it, from 0 to 1.
    pub suppression: f32,
    /// Roughly which way the last fire came from.
    pub fire_from: Vec2,
    /// How many shots and bursts it has fired.
    pub shots: u16,
    /// How often it can still make smoke.
    pub smokes: u8,
    /// How far it has dug in where it stands, from 0 to 1.
    pub dug: f32,
    /// How far it is camouflaged where it stands, from 0 to 1.
    pub camouflaged: f32,
    /// What it is working at.
    pub working: Option<Work>,
    /// Whether it is firing at a piece of ground.
    pub raking: bool,
    /// How well it is working its equipment.
    pub performance: Performance,
}

/// A friendly platoon or headquarters that is near enough to be known of without a report.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comrade {
    /// The unit.
    pub unit: UnitId,
    /// Its middle.
    pub at: Vec2,
    /// The catalog value of what it has left.
    pub value: f32,
    /// Whether it has broken.
    pub broken: bool,
}

/// A friendly vehicle or any wreck close enough to get in the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbor {
    /// The vehicle.
    pub id: EntityId,
    /// Where it is.
    pub at: Vec2,
    /// Which way it faces.
    pub heading: Vec2,
    /// How fast it goes.
    pub speed_mps: f32,
    /// True if it has pulled up or is wrecked; false if it is under way or in a queue.
    pub parked: bool,
}

/// What a platoon's mind is given each time that it thinks.
#[derive(Clone, Copy, Debug)]
pub struct Percept<'a> {
    /// The time.
    pub now: Tick,
    /// Whether its sensors have just made their round, which they do every few seconds.
    pub fresh: bool,
    /// Its living, unmounted entities, in order of id.
    pub bodies: &'a [Body],
    /// The catalog value of all that it has left, riders too.
    pub value: f32,
    /// The friendly vehicles around its own, its own among them.
    pub traffic: &'a [Neighbor],
    /// The friendly units around it. It is told of them only while it attends to them.
    pub comrades: &'a [Comrade],
    /// What it believes.
    pub picture: &'a Picture,
}

/// What a mind asks of one body. Going and firing each last until replaced.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Intent {
    /// Go straight to a nearby point, and stop there. At a speed of 0 it waits its turn.
    Go {
        /// The point.
        to: Vec2,
        /// The most speed wanted.
        speed_mps: f32,
    },
    /// Pull up.
    Halt {
        /// Which way to turn once stopped.
        facing: Vec2,
    },
    /// Fire at a contact for as long as it stays in the sights.
    Fire {
        /// The contact.
        track: TrackId,
        /// The weapon's place in the equipment's list.
        weapon: u8,
    },
    /// Stop firing.
    CeaseFire,
    /// Let the passengers out. Only a vehicle that has stopped can.
    Unload,
    /// Get into a vehicle that has stopped within reach and has a free seat.
    Mount {
        /// The vehicle.
        carrier: EntityId,
    },
    /// Back straight to a nearby point, slowly, and stop there.
    Reverse {
        /// The point.
        to: Vec2,
    },
    /// Fire at a piece of ground, to keep down whoever is there.
    Rake {
        /// Its middle.
        at: Vec2,
        /// The weapon's place in the equipment's list.
        weapon: u8,
    },
    /// Work at the position until that is done or the body moves; or with none, stop.
    Work(Option<Work>),
    /// Make smoke a little way off.
    Smoke {
        /// In which direction.
        toward: Vec2,
    },
    /// Give up, with all who ride in it.
    Surrender,
    /// Work the equipment this well.
    Perform(Performance),
}
