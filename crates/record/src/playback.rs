//! Stepping through a recording.

use std::collections::BTreeMap;

use defilade_base::{EntityId, Tick, Vec2};
use defilade_model::{Damage, EntitySpec, Event, EventKind, Morale, Work};
use defilade_terrain::Edits;

use crate::Recording;
use crate::poses::{self, PoseCodec};

/// A prepared position serves its maker within this distance of it.
const POSITION_M: f32 = 4.0;

/// One entity at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntityState {
    /// Where it is; for a rider, where its vehicle is.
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
}

impl EntityState {
    fn of(spec: &EntitySpec) -> Self {
        Self {
            at: spec.at,
            heading: spec.heading,
            damage: Damage::None,
            carrier: spec.carrier,
            surrendered: false,
            down: false,
            dug_in: false,
            camouflaged: false,
        }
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
}

/// A cloud of smoke.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cloud {
    /// Its middle.
    pub at: Vec2,
    /// How far it reaches.
    pub radius_m: f32,
    /// When it is gone.
    pub until: Tick,
}

/// The state of a recorded battle at a moment that can be moved forward.
#[derive(Clone, Debug)]
pub struct Playback<'a> {
    recording: &'a Recording,
    now: Tick,
    entities: Vec<EntityState>,
    units: Vec<UnitState<'a>>,
    clouds: Vec<Cloud>,
    /// The places that each entity has improved. It may leave one and come back.
    positions: BTreeMap<EntityId, Vec<(Work, Vec2)>>,
    edits: Edits,
    next_block: usize,
    unread: &'a [u8],
    codec: PoseCodec,
}

impl<'a> Playback<'a> {
    pub(crate) fn new(recording: &'a Recording) -> Self {
        let scenario = &recording.header().scenario;
        let mut edits = Edits::default();
        for &span in scenario.dropped_bridges.iter().flat_map(|bridge| &bridge.spans) {
            edits.drop_bridge(span);
        }
        let entities = scenario.entities.iter().map(EntityState::of).collect();
        Self {
            recording,
            now: Tick(0),
            entities,
            units: vec![UnitState::default(); scenario.units.len()],
            clouds: Vec::new(),
            positions: BTreeMap::new(),
            edits,
            next_block: 0,
            unread: &[],
            codec: PoseCodec::default(),
        }
    }

    /// The moment shown.
    pub fn now(&self) -> Tick {
        self.now
    }

    /// The entities that have joined the battle so far, by id.
    pub fn entities(&self) -> &[EntityState] {
        &self.entities
    }

    /// The units, by id.
    pub fn units(&self) -> &[UnitState<'a>] {
        &self.units
    }

    /// The smoke that hangs over the field.
    pub fn clouds(&self) -> &[Cloud] {
        &self.clouds
    }

    /// How the map has really changed so far.
    pub fn edits(&self) -> &Edits {
        &self.edits
    }

    /// Moves forward to `time`, or to the recording's end if that is sooner.
    pub fn advance_to(&mut self, time: Tick) {
        while self.now < time.min(self.recording.end()) {
            self.step();
        }
        for index in 0..self.entities.len() {
            if let Some(carrier) = self.entities[index].carrier {
                let EntityState { at, heading, .. } = self.entities[carrier.index()];
                (self.entities[index].at, self.entities[index].heading) = (at, heading);
            }
        }
        self.clouds.retain(|cloud| cloud.until > self.now);
        for (entity, positions) in &self.positions {
            let state = &mut self.entities[entity.index()];
            let is_at = |wanted: Work| {
                state.carrier.is_none()
                    && positions
                        .iter()
                        .any(|&(work, at)| work == wanted && at.distance(state.at) <= POSITION_M)
            };
            (state.dug_in, state.camouflaged) = (is_at(Work::Dig), is_at(Work::Camouflage));
        }
    }

    fn step(&mut self) {
        if let Some(block) = self.recording.poses.get(self.next_block).filter(|block| block.start == self.now)
        {
            (self.unread, self.codec) = (&block.bytes, PoseCodec::default());
            self.next_block += 1;
        }
        for event in self.recording.events_between(self.now, self.now.after(1)) {
            self.apply(event);
        }
        let entities = &mut self.entities;
        self.codec.read_tick(&mut self.unread, entities.len(), |entity, at, heading| {
            let state = &mut entities[entity.index()];
            (state.at, state.heading) = (at, poses::heading_of(heading));
        });
        self.now = self.now.after(1);
    }

    fn apply(&mut self, event: &'a Event) {
        match event.kind {
            EventKind::Spawned { ref spec, .. } => self.entities.push(EntityState::of(spec)),
            EventKind::Damaged { target, damage, .. } => {
                let state = &mut self.entities[target.index()];
                state.damage = damage;
                state.down &= state.is_in_action();
            }
            EventKind::Mounted { soldier, carrier } => self.entities[soldier.index()].carrier = Some(carrier),
            EventKind::Dismounted { soldier, .. } => self.entities[soldier.index()].carrier = None,
            EventKind::BridgeDropped { bridge } => {
                self.edits.drop_bridge(bridge);
            }
            EventKind::Surrendered { entity } => {
                let state = &mut self.entities[entity.index()];
                (state.surrendered, state.down) = (true, false);
            }
            EventKind::Suppressed { entity, down } => {
                let state = &mut self.entities[entity.index()];
                state.down = down && state.is_in_action();
            }
            EventKind::Prepared { entity, work } => {
                self.positions.entry(entity).or_default().push((work, event.at));
            }
            EventKind::Smoke { radius_m, until, .. } => {
                self.clouds.push(Cloud { at: event.at, radius_m, until })
            }
            EventKind::Decided { ref decision } => {
                self.units[decision.unit.index()].drill = decision.stack.last().map(String::as_str);
            }
            EventKind::MoraleChanged { unit, morale } => self.units[unit.index()].morale = morale,
            _ => {}
        }
    }
}
