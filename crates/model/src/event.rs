//! What happened, and what was put in from outside.

use defilade_base::{EntityId, SideId, Tick, TrackId, UnitId, Vec2};
use defilade_terrain::RoadId;
use serde::{Deserialize, Serialize};

use crate::{
    Acquisition, AggregateEvent, ArmsEvent, Control, Damage, Decision, DrillId, EntitySpec, Morale, Order,
    Outside, Refusal, StaffNote,
};

/// The face of a vehicle that a round strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aspect {
    /// Within 45 degrees of straight ahead.
    Front,
    /// Either flank.
    Side,
    /// Within 45 degrees of straight behind.
    Rear,
}

impl Aspect {
    /// The face that something with `heading` shows toward the unit vector `to_shooter`.
    #[inline]
    pub fn facing(heading: Vec2, to_shooter: Vec2) -> Self {
        match heading.dot(to_shooter) {
            std::f32::consts::FRAC_1_SQRT_2.. => Self::Front,
            cosine if cosine <= -std::f32::consts::FRAC_1_SQRT_2 => Self::Rear,
            _ => Self::Side,
        }
    }
}

/// What a soldier or a crew can do to improve a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Work {
    /// Digging in.
    Dig,
    /// Camouflage.
    Camouflage,
}

/// Something that happened, in truth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// The first tick whose state shows it.
    pub time: Tick,
    /// Where: the shooter's place for a shot, and otherwise the place of whatever it happened to.
    pub at: Vec2,
    /// What.
    pub kind: EventKind,
}

/// The kinds of [`Event`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// An entity joined the battle after its start.
    Spawned {
        /// The new entity.
        entity: EntityId,
        /// What it is.
        spec: Box<EntitySpec>,
    },
    /// A platoon or headquarters received an order.
    Ordered {
        /// The order.
        order: Order,
    },
    /// A side made something out for the first time, or better than before.
    Acquired {
        /// Who saw it.
        observer: EntityId,
        /// What it really is.
        target: EntityId,
        /// The side's number for it.
        track: TrackId,
        /// How well.
        level: Acquisition,
    },
    /// A round or a burst was fired at an entity.
    DirectFire {
        /// Who fired.
        shooter: EntityId,
        /// At whom.
        target: EntityId,
        /// The weapon's place in the shooter's equipment.
        weapon: u8,
        /// How far.
        range_m: f32,
    },
    /// A vehicle was struck.
    Hit {
        /// Who fired.
        shooter: EntityId,
        /// What was struck.
        target: EntityId,
        /// On which face.
        aspect: Aspect,
    },
    /// An entity was damaged or destroyed.
    Damaged {
        /// Who fired.
        shooter: EntityId,
        /// Who suffered.
        target: EntityId,
        /// The weapon's place in the shooter's equipment.
        weapon: u8,
        /// The target's state now.
        damage: Damage,
    },
    /// A soldier got into a vehicle.
    Mounted {
        /// The soldier.
        soldier: EntityId,
        /// The vehicle.
        carrier: EntityId,
    },
    /// A soldier left a vehicle.
    Dismounted {
        /// The soldier.
        soldier: EntityId,
        /// The vehicle.
        carrier: EntityId,
    },
    /// A bridge went down after the start.
    BridgeDropped {
        /// The span.
        bridge: RoadId,
    },
    /// A platoon saw that a bridge is down.
    BridgeFoundDown {
        /// The platoon.
        unit: UnitId,
        /// The span.
        bridge: RoadId,
    },
    /// A platoon stopped short of its goal, because the ground lets it go no nearer.
    Blocked {
        /// The platoon.
        unit: UnitId,
    },
    /// A side came to score an objective, or ceased to.
    Objective {
        /// Its place in the scenario's list.
        objective: usize,
        /// The side.
        side: SideId,
        /// Whether the side scores it now.
        held: bool,
    },
    /// A unit changed its task.
    Decided {
        /// What was proposed, what won and why.
        decision: Box<Decision>,
    },
    /// A unit began a step of its drill that takes time, or a headquarters the next move of its units.
    Stepped {
        /// The unit.
        unit: UnitId,
        /// The drill.
        drill: DrillId,
        /// The step, in the drill's words.
        step: String,
    },
    /// A unit answered that it cannot carry out its task.
    Refused {
        /// The answer.
        refusal: Box<Refusal>,
    },
    /// A unit broke, rallied or gave itself up.
    MoraleChanged {
        /// The unit.
        unit: UnitId,
        /// Its morale now.
        morale: Morale,
    },
    /// Another took over from a unit's fallen leader.
    TookCommand {
        /// The unit.
        unit: UnitId,
        /// The new leader, or the vehicle that he is in. None if a headquarters was lost whole, and a unit
        /// below has taken over.
        leader: Option<EntityId>,
    },
    /// An entity gave itself up, and stays where it is. Each rider has an event of its own.
    Surrendered {
        /// The entity.
        entity: EntityId,
    },
    /// A soldier went to ground or a crew stopped fighting its vehicle, or they took it up again.
    Suppressed {
        /// The entity.
        entity: EntityId,
        /// Whether it is down now.
        down: bool,
    },
    /// An observer took a friend for a stranger.
    Misidentified {
        /// Who saw it.
        observer: EntityId,
        /// The friend.
        target: EntityId,
    },
    /// A round or a burst was fired at a piece of ground.
    AreaFire {
        /// Who fired.
        shooter: EntityId,
        /// The weapon's place in the shooter's equipment.
        weapon: u8,
        /// Where it fell.
        aim: Vec2,
    },
    /// A cloud of smoke rose around the event's place.
    Smoke {
        /// Who made it.
        entity: EntityId,
        /// How far it reaches.
        radius_m: f32,
        /// When it is gone.
        until: Tick,
        /// How it drifts, in meters a second.
        #[serde(default)]
        drift: Vec2,
    },
    /// An entity finished improving the position at the event's place.
    Prepared {
        /// The entity.
        entity: EntityId,
        /// What it did.
        work: Work,
    },
    /// Something of the supporting arms or the environment.
    Arms(ArmsEvent),
    /// A `full` commander put something on record.
    Staff {
        /// Its side.
        side: SideId,
        /// The unit that it commands; none for the whole side.
        seat: Option<UnitId>,
        /// What.
        note: StaffNote,
    },
    /// A player, the umpire or an inject changed the battle. Orders and requests have events of their own.
    Controlled(Box<Control>),
    /// Something of a unit that is one object.
    Aggregate(AggregateEvent),
}

/// Something put into a running battle from outside. With the scenario, inputs decide the whole battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// An order, as the unit's side's commander would send it.
    Order(Order),
    /// A new entity.
    Spawn(Box<EntitySpec>),
    /// A bridge goes down. No side is told.
    DropBridge(RoadId),
    /// Any other act of a player or an umpire.
    Control(Box<Control>),
    /// News from another simulator.
    Outside(Box<Outside>),
}

impl From<Outside> for Input {
    fn from(news: Outside) -> Self {
        Self::Outside(Box::new(news))
    }
}

impl From<Control> for Input {
    fn from(control: Control) -> Self {
        Self::Control(Box::new(control))
    }
}
