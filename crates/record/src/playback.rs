//! Stepping through a recording.

use defilade_base::{EntityId, Tick, Vec2};
use defilade_model::{Damage, EntitySpec, EventKind};
use defilade_terrain::Edits;

use crate::Recording;
use crate::poses::{self, PoseCodec};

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
}

impl EntityState {
    fn of(spec: &EntitySpec) -> Self {
        Self { at: spec.at, heading: spec.heading, damage: Damage::None, carrier: spec.carrier }
    }
}

/// The state of a recorded battle at a moment that can be moved forward.
#[derive(Clone, Debug)]
pub struct Playback<'a> {
    recording: &'a Recording,
    now: Tick,
    entities: Vec<EntityState>,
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
    }

    fn step(&mut self) {
        if let Some(block) = self.recording.poses.get(self.next_block).filter(|block| block.start == self.now)
        {
            (self.unread, self.codec) = (&block.bytes, PoseCodec::default());
            self.next_block += 1;
        }
        for event in self.recording.events_between(self.now, self.now.after(1)) {
            match event.kind {
                EventKind::Spawned { ref spec, .. } => self.entities.push(EntityState::of(spec)),
                EventKind::Damaged { target, damage, .. } => self.entities[target.index()].damage = damage,
                EventKind::Mounted { soldier, carrier } => {
                    self.entities[soldier.index()].carrier = Some(carrier)
                }
                EventKind::Dismounted { soldier, .. } => self.entities[soldier.index()].carrier = None,
                EventKind::BridgeDropped { bridge } => {
                    self.edits.drop_bridge(bridge);
                }
                _ => {}
            }
        }
        let entities = &mut self.entities;
        self.codec.read_tick(&mut self.unread, entities.len(), |entity, at, heading| {
            let state = &mut entities[entity.index()];
            (state.at, state.heading) = (at, poses::heading_of(heading));
        });
        self.now = self.now.after(1);
    }
}
