//! What simulators tell each other.

use glam::DVec3;

use crate::{Appearance, Motion, Tag, TypeCode};

/// One PDU, or its like in WebLVC.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Message {
    /// Entity State.
    Entity(EntityState),
    /// Entity State Update, which is only read.
    Update {
        /// The entity.
        id: Tag,
        /// Its pose and velocity. Its algorithm and other rates are those of its last Entity State.
        motion: Motion,
        /// The bits of its appearance, whose meaning depends on its type.
        appearance: u32,
    },
    /// Fire.
    Fire {
        /// The round, as it leaves.
        shot: Shot,
        /// How far it is to go; 0 if that is not known.
        range_m: f32,
    },
    /// Detonation.
    Detonation {
        /// The round, as it lands.
        shot: Shot,
        /// The standard's code of what came of it.
        result: u8,
    },
    /// Collision.
    Collision(Collision),
    /// Start/Resume, Stop/Freeze or Acknowledge.
    Management(Management),
    /// Aggregate State, which is only written.
    Aggregate(Aggregate),
    /// Electromagnetic Emission, which is only written.
    Emission(Emission),
    /// Transmitter, which is only written.
    Transmitter(Transmitter),
}

impl Message {
    /// The result of a round that struck its target.
    pub const ENTITY_IMPACT: u8 = 1;
    /// That of one that fell on the ground.
    pub const GROUND_IMPACT: u8 = 3;

    /// What sends it, or is told of in it.
    pub fn origin(&self) -> Tag {
        match self {
            Self::Entity(EntityState { id, .. })
            | Self::Update { id, .. }
            | Self::Aggregate(Aggregate { id, .. })
            | Self::Emission(Emission { id, .. })
            | Self::Transmitter(Transmitter { id, .. }) => *id,
            Self::Fire { shot, .. } | Self::Detonation { shot, .. } => shot.shooter.unwrap_or(shot.event),
            Self::Collision(collision) => collision.issuer,
            Self::Management(management) => management.from,
        }
    }

    /// Whether a result says that the round struck its target: an impact, a hit of any size, or a kill.
    pub fn is_hit(result: u8) -> bool {
        matches!(result, 1 | 7..=10 | 17 | 26..=30)
    }

    /// Whether it says that the round went off near its target.
    pub fn is_near_hit(result: u8) -> bool {
        result == 2
    }

    /// Whether it says that the round did not go off.
    pub fn is_dud(result: u8) -> bool {
        matches!(result, 6 | 31..=33)
    }
}

/// A vehicle, a soldier or anything else that has a place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EntityState {
    /// Which it is.
    pub id: Tag,
    /// 1 is friendly, 2 opposing and 3 neutral; and so on in threes.
    pub force: u8,
    /// Its type.
    pub code: TypeCode,
    /// What is painted on it. DIS holds 11 characters of ASCII.
    pub marking: String,
    /// Where it is and how it moves.
    pub motion: Motion,
    /// How it looks.
    pub appearance: Appearance,
    /// Its turret's azimuth, clockwise from the hull's nose, and its gun's elevation, in radians.
    pub turret: Option<[f32; 2]>,
}

impl EntityState {
    /// Its motion after some seconds, as it would be sent then.
    pub fn reckoned(&self, seconds: f64) -> Motion {
        let (motion, later) = (self.motion, self.motion.after(seconds));
        match motion.algorithm {
            _ if self.appearance.is_frozen => motion,
            6..=9 => Motion { at: later.at, attitude: later.attitude, ..motion },
            _ => later,
        }
    }
}

/// What a round carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Warhead {
    /// Anything else.
    #[default]
    Other,
    /// High explosive.
    Explosive,
    /// Smoke.
    Smoke,
    /// A flare.
    Illumination,
    /// A blank, a dummy, chaff or the like, which harms nobody.
    Inert,
    /// A solid shot.
    Kinetic,
    /// A mine.
    Mine,
}

impl Warhead {
    /// The standard's code.
    pub(crate) fn code(self) -> u16 {
        match self {
            Self::Other => 0,
            Self::Explosive => 1000,
            Self::Smoke => 2000,
            Self::Illumination => 3000,
            Self::Inert => 4000,
            Self::Kinetic => 5000,
            Self::Mine => 6000,
        }
    }

    /// That of any code of its thousand.
    pub(crate) fn of(code: u16) -> Self {
        let all = [Self::Explosive, Self::Smoke, Self::Illumination, Self::Inert, Self::Kinetic, Self::Mine];
        all.into_iter().find(|one| one.code() / 1000 == code / 1000).unwrap_or_default()
    }
}

/// A round or a burst.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    /// Who fired.
    pub shooter: Option<Tag>,
    /// At whom.
    pub target: Option<Tag>,
    /// Joins a Fire to its Detonation.
    pub event: Tag,
    /// The round's type.
    pub munition: TypeCode,
    /// What it carries.
    pub warhead: Warhead,
    /// How many rounds the burst has.
    pub rounds: u16,
    /// Where it is.
    pub at: DVec3,
    /// How it flies.
    pub velocity: DVec3,
}

/// Two entities have met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collision {
    /// The one that says so.
    pub issuer: Tag,
    /// The other.
    pub other: Tag,
    /// The event.
    pub event: Tag,
    /// The issuer's velocity.
    pub velocity: DVec3,
}

/// A request of an exercise's manager, or the answer to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Management {
    /// Who sends it.
    pub from: Tag,
    /// For whom. A field of 65535 stands for all.
    pub to: Tag,
    /// Joins a request to its answer.
    pub number: u32,
    /// What is asked.
    pub request: Request,
    /// When it is to be done, in seconds since 1970.
    pub unix_s: f64,
    /// In an answer, whether it will be.
    pub answer: Option<bool>,
}

impl Management {
    /// Every entity of every application.
    pub const ALL: Tag = [u16::MAX; 3];
}

/// What a manager can ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Start, or go on.
    Start,
    /// Stand still.
    Freeze,
    /// End the exercise.
    End,
}

/// A unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Aggregate {
    /// Which it is.
    pub id: Tag,
    /// As an entity's.
    pub force: u8,
    /// Its kind, domain, country, echelon, branch, and whether it has a headquarters.
    pub code: TypeCode,
    /// Its name. DIS holds 31 characters of ASCII.
    pub marking: String,
    /// Its middle, and which way it faces and goes.
    pub motion: Motion,
    /// Its depth and width.
    pub size_m: [f32; 2],
    /// The units directly below it.
    pub aggregates: Vec<Tag>,
    /// Its own entities.
    pub entities: Vec<Tag>,
}

/// A radar or a jammer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emission {
    /// Its entity.
    pub id: Tag,
    /// The event of its being switched on or off.
    pub event: Tag,
    /// The standard's code of what the system is for.
    pub function: u8,
    /// Whether its beam jams, or else searches.
    pub is_jamming: bool,
    /// Whether it is at work.
    pub is_on: bool,
    /// The middle of its band.
    pub frequency_hz: f32,
    /// Its radiated power.
    pub power_dbm: f32,
}

/// A radio.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transmitter {
    /// Its entity.
    pub id: Tag,
    /// Whether it works.
    pub is_on: bool,
    /// Whether it is sending.
    pub is_sending: bool,
    /// Where its antenna is.
    pub at: DVec3,
    /// How high that is on its entity.
    pub antenna_m: f32,
    /// What it is tuned to.
    pub frequency_hz: u64,
    /// Its power.
    pub power_dbm: f32,
}

impl Aggregate {
    /// Whether it is one object: it covers ground, and lists no members.
    pub fn is_aggregated(&self) -> bool {
        self.entities.is_empty() && self.aggregates.is_empty() && self.size_m != [0.0; 2]
    }
}
