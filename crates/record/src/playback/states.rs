//! What a playback shows of one moment.

use defilade_base::{EntityId, Tick, UnitId, Vec2};
use defilade_model::{Care, Damage, EntitySpec, Morale};

use crate::EntityInfo;

/// One entity at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntityState {
    /// Where it is; for whatever is carried or towed, where its vehicle is.
    pub at: Vec2,
    /// Which way it faces.
    pub heading: Vec2,
    /// What has been done to it.
    pub damage: Damage,
    /// The vehicle that it is in. Those who die in a vehicle stay in it.
    pub carrier: Option<EntityId>,
    /// Whether it has given itself up.
    pub surrendered: bool,
    /// Whether it has gone to ground, or for a vehicle whether its crew has stopped fighting it.
    pub down: bool,
    /// Whether it stands where it has dug in.
    pub dug_in: bool,
    /// Whether it stands where it has camouflaged itself.
    pub camouflaged: bool,
    /// Its height above the ground, or that of the aircraft that it is in.
    pub height_m: f32,
    /// Whether it is off the map, or in an aircraft that is. Its place then means nothing.
    pub away: bool,
    /// The vehicle that tows it, or the ambulance or aid station that has a casualty.
    pub borne_by: Option<EntityId>,
    /// Whether it was itself the round that it fired, or the umpire took it away. It is then destroyed, but no loss.
    pub expended: bool,
    /// Whether its sights and radars are out.
    pub sensor_out: bool,
    /// Whether its radio is out.
    pub radio_out: bool,
    /// Whether it has burned all its fuel.
    pub out_of_fuel: bool,
    /// What has become of a soldier who was wounded.
    pub care: Option<Care>,
}

impl EntityState {
    pub(super) fn of(spec: &EntitySpec, info: &EntityInfo) -> Self {
        Self {
            at: spec.at,
            heading: spec.heading,
            damage: Damage::None,
            carrier: spec.carrier,
            surrendered: false,
            down: false,
            dug_in: false,
            camouflaged: false,
            height_m: 0.0,
            away: info.traits.starts_away,
            borne_by: None,
            expended: false,
            sensor_out: false,
            radio_out: false,
            out_of_fuel: false,
            care: None,
        }
    }

    pub(super) fn suffer(&mut self, damage: Damage) {
        self.damage = damage;
        self.down &= self.is_in_action();
        if damage == Damage::Destroyed {
            self.height_m = 0.0;
        }
    }

    /// What carries or tows it.
    pub fn bearer(&self) -> Option<EntityId> {
        self.borne_by.or(self.carrier)
    }

    /// Whether it has lost its mobility, its firepower, its sensors or its radio, or is destroyed.
    pub fn is_damaged(&self) -> bool {
        self.damage != Damage::None || self.sensor_out || self.radio_out
    }

    /// Whether it is neither destroyed nor a prisoner.
    pub fn is_in_action(&self) -> bool {
        self.damage != Damage::Destroyed && !self.surrendered
    }
}

/// One unit at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UnitState<'a> {
    /// Its own morale, whatever that of the units below it.
    pub morale: Morale,
    /// The name of the drill that it last took up, unless it has none.
    pub drill: Option<&'a str>,
    /// Whether it is out of touch with its headquarters.
    pub cut_off: bool,
    /// Whether it has its masks on.
    pub masked: bool,
    /// The closed aggregate that it is, or is part of.
    pub aggregate: Option<UnitId>,
    /// Where it is and which way it faces, if it is a closed aggregate.
    pub(super) pose: (Vec2, Vec2),
}

/// A cloud of smoke.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cloud {
    /// Its middle, where it has drifted to.
    pub at: Vec2,
    /// How far it reaches.
    pub radius_m: f32,
    /// When it is gone.
    pub until: Tick,
    /// How it drifts, in meters a second.
    pub drift: Vec2,
    /// When and where it rose.
    pub(super) origin: (Tick, Vec2),
}

impl Cloud {
    pub(super) fn drift_until(&mut self, now: Tick) {
        let (time, at) = self.origin;
        self.at = at + self.drift * now.since(time) as f32;
    }
}

/// A flare that lights the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flare {
    /// What it hangs over.
    pub at: Vec2,
    /// How far its light reaches.
    pub radius_m: f32,
    /// When it is out.
    pub until: Tick,
}
