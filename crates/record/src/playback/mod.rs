//! Stepping through a recording.

mod aggregates;
mod arms;
mod states;

use std::collections::BTreeMap;

use defilade_base::{EntityId, Tick, UnitId, Vec2};
use defilade_model::{Conditions, Control, Damage, Event, EventKind, Hazard, Work};
use defilade_terrain::{Crossing, Ditch, Edits};

use crate::Recording;
use crate::poses::{self, PoseCodec};
pub use states::{Cloud, EntityState, Flare, UnitState};

/// A prepared position serves its maker within this distance of it.
const POSITION_M: f32 = 4.0;
/// The longest chain of bearers: a casualty, in an ambulance, behind a tractor.
const MOST_BEARERS: usize = 3;

/// The state of a recorded battle at a moment that can be moved forward.
#[derive(Clone, Debug)]
pub struct Playback<'a> {
    recording: &'a Recording,
    now: Tick,
    entities: Vec<EntityState>,
    units: Vec<UnitState<'a>>,
    clouds: Vec<Cloud>,
    flares: Vec<Flare>,
    obstacles: Vec<Ditch>,
    conditions: Conditions,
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
        let entities = scenario.entities.iter().zip(recording.entities());
        let mut playback = Self {
            recording,
            now: Tick(0),
            entities: entities.map(|(spec, info)| EntityState::of(spec, info)).collect(),
            units: vec![UnitState::default(); scenario.units.len()],
            clouds: Vec::new(),
            flares: Vec::new(),
            obstacles: Vec::new(),
            conditions: arms::opening_conditions(recording),
            positions: BTreeMap::new(),
            edits,
            next_block: 0,
            unread: &[],
            codec: PoseCodec::default(),
        };
        for obstacle in &scenario.environment.obstacles {
            playback.add_obstacle(obstacle.shape);
        }
        playback.carry();
        playback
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

    /// The flares that burn.
    pub fn flares(&self) -> &[Flare] {
        &self.flares
    }

    /// The obstacles of every kind: those of the start, and then those made so far.
    pub fn obstacles(&self) -> &[Ditch] {
        &self.obstacles
    }

    /// The lanes opened and the bridges laid so far.
    pub fn crossings(&self) -> &[Crossing] {
        self.edits.crossings()
    }

    /// The ground that is contaminated.
    pub fn hazards(&self) -> impl Iterator<Item = Hazard> {
        let environment = &self.recording.header().scenario.environment;
        let all = environment.hazards.iter().map(|&(hazard, _)| hazard);
        all.filter(|hazard| environment.models.others && (hazard.from..hazard.until).contains(&self.now))
    }

    /// The light, the weather and the ground, as of their last marked change.
    pub fn conditions(&self) -> Conditions {
        self.conditions
    }

    /// How the map has really changed so far. Minefields are no part of that, for they stop only those who
    /// know of them.
    pub fn edits(&self) -> &Edits {
        &self.edits
    }

    /// Moves forward to `time`, or to the recording's end if that is sooner.
    pub fn advance_to(&mut self, time: Tick) {
        while self.now < time.min(self.recording.end()) {
            self.step();
        }
        self.gather();
        self.carry();
        self.clouds.retain(|cloud| cloud.until > self.now);
        self.clouds.iter_mut().for_each(|cloud| cloud.drift_until(self.now));
        self.flares.retain(|flare| flare.until > self.now);
        for (entity, positions) in &self.positions {
            let state = &mut self.entities[entity.index()];
            let is_at = |wanted: Work| {
                state.bearer().is_none()
                    && positions
                        .iter()
                        .any(|&(work, at)| work == wanted && at.distance(state.at) <= POSITION_M)
            };
            (state.dug_in, state.camouflaged) = (is_at(Work::Dig), is_at(Work::Camouflage));
        }
    }

    /// Puts whatever is carried or towed where its vehicle is.
    fn carry(&mut self) {
        for index in 0..self.entities.len() {
            let bearer_of = |entity: &EntityId| self.entities[entity.index()].bearer();
            let bearers = std::iter::successors(self.entities[index].bearer(), bearer_of);
            if let Some(bearer) = bearers.take(MOST_BEARERS).last() {
                let EntityState { at, heading, height_m, away, .. } = self.entities[bearer.index()];
                self.entities[index] = EntityState { at, heading, height_m, away, ..self.entities[index] };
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
            self.apply(event);
        }
        let entities = &mut self.entities;
        self.codec.read_tick(&mut self.unread, entities.len(), |entity, at, heading| {
            let state = &mut entities[entity.index()];
            (state.at, state.heading) = (at, poses::heading_of(heading));
        });
        self.now = self.now.after(1);
    }

    fn mend(&mut self, unit: UnitId) {
        let scenario = &self.recording.header().scenario;
        for (state, info) in self.entities.iter_mut().zip(self.recording.entities()) {
            if state.is_in_action() && scenario.is_within(info.unit, unit) {
                state.damage = Damage::None;
                (state.sensor_out, state.radio_out, state.out_of_fuel) = (false, false, false);
            }
        }
    }

    fn apply(&mut self, event: &'a Event) {
        match event.kind {
            EventKind::Spawned { entity, ref spec } => {
                self.entities.push(EntityState::of(spec, self.recording.entity(entity)));
            }
            EventKind::Damaged { target, damage, .. } => self.entities[target.index()].suffer(damage),
            EventKind::Mounted { soldier, carrier } => self.entities[soldier.index()].carrier = Some(carrier),
            EventKind::Dismounted { soldier, .. } => {
                let state = &mut self.entities[soldier.index()];
                (state.carrier, state.height_m, state.away) = (None, 0.0, false);
            }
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
            EventKind::Smoke { radius_m, until, drift, .. } => {
                let origin = (event.time, event.at);
                self.clouds.push(Cloud { at: event.at, radius_m, until, drift, origin });
            }
            EventKind::Decided { ref decision } => {
                self.units[decision.unit.index()].drill = decision.stack.last().map(String::as_str);
            }
            EventKind::MoraleChanged { unit, morale } => self.units[unit.index()].morale = morale,
            EventKind::Controlled(ref control) => {
                if let Control::Mend(unit) = **control {
                    self.mend(unit);
                }
            }
            EventKind::Arms(ref kind) => self.apply_arms(event.at, kind),
            EventKind::Aggregate(ref kind) => self.apply_aggregate(event.at, kind),
            _ => {}
        }
    }
}
