//! One pass through a recording, keeping what the pictures need.

use defilade_base::{EntityId, SideId, Tick, Vec2};
use defilade_model::catalog::Payload;
use defilade_model::{AggregateEvent, ArmsEvent, Conditions, EventKind, Hazard};
use defilade_record::{Cloud, EntityInfo, EntityState, Flare, Playback, Recording, UnitState};
use defilade_terrain::{Ditch, Edits};

use crate::space::Rect;

/// How long a shot stays on the picture.
pub(crate) const RECENT_FIRE_S: u32 = 30;
/// How far back single vehicles' trails go.
pub(crate) const RECENT_TRAIL_S: u32 = 90;
/// How many points a whole trail has at most, beside its recent ones.
const TRAIL_POINTS: u32 = 300;

/// A round or burst, between the places where both were at the time.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    pub side: SideId,
    pub from: Vec2,
    pub to: Vec2,
    /// Whether it was fired at a piece of ground.
    pub is_at_area: bool,
}

/// Where a shell or a bomb burst.
#[derive(Clone, Copy)]
pub(crate) struct Burst {
    pub side: SideId,
    pub at: Vec2,
    pub radius_m: f32,
}

/// The battle at one tick.
pub(crate) struct Moment<'a> {
    pub time: Tick,
    pub entities: Vec<EntityState>,
    pub units: Vec<UnitState<'a>>,
    pub clouds: Vec<Cloud>,
    pub edits: Edits,
    pub shots: Vec<Shot>,
    pub bursts: Vec<Burst>,
    pub flares: Vec<Flare>,
    pub obstacles: Vec<Ditch>,
    pub hazards: Vec<Hazard>,
    pub conditions: Conditions,
}

impl Moment<'_> {
    /// The closed aggregate that an entity's unit is part of.
    pub fn aggregate_of(&self, info: &EntityInfo) -> Option<defilade_base::UnitId> {
        self.units[info.unit.index()].aggregate
    }

    /// Where the forces are that a picture of the whole battle must show.
    pub fn places(&self, recording: &Recording) -> impl Iterator<Item = Vec2> {
        let entities = self.entities.iter().zip(recording.entities());
        entities.filter(|(state, info)| frames_the_picture(state, info)).map(|(state, _)| state.at)
    }
}

/// Civilians and aircraft roam far from the fighting.
fn frames_the_picture(state: &EntityState, info: &EntityInfo) -> bool {
    !info.traits.is_civilian && !state.away && state.height_m <= 0.0
}

/// The bursts of the last moments up to `time`.
fn bursts(recording: &Recording, time: Tick) -> Vec<Burst> {
    let lately = recording.events_between(Tick(time.0.saturating_sub(RECENT_FIRE_S)), time);
    let bursts = lately.iter().filter_map(|event| {
        let EventKind::Arms(ArmsEvent::Impact { shooter, payload, radius_m, .. }) = event.kind else {
            return None;
        };
        let radius_m = match payload {
            Payload::Explosive => radius_m,
            // Its radius is how far it steers.
            Payload::Guided => 0.0,
            _ => return None,
        };
        Some(Burst { side: recording.entity(shooter).side, at: event.at, radius_m })
    });
    bursts.collect()
}

/// Some moments, and the ways that led to them.
pub(crate) struct History<'a> {
    pub moments: Vec<Moment<'a>>,
    /// By entity: where it was, whenever it had moved.
    trails: Vec<Vec<(Tick, Vec2)>>,
    /// The box around every place that the forces on the ground were at.
    pub extent: Option<Rect>,
}

impl<'a> History<'a> {
    pub fn play(recording: &'a Recording, times: &[Tick]) -> Self {
        let mut history =
            Self { moments: Vec::new(), trails: vec![Vec::new(); recording.entities().len()], extent: None };
        let stride_s = times.last().map_or(0, |last| last.0 / TRAIL_POINTS).max(3);
        let mut playback = recording.playback();
        let mut shots: Vec<(Tick, Shot)> = Vec::new();
        history.extend_trails(recording, &playback);
        for &time in times {
            while playback.now() < time.min(recording.end()) {
                let before = playback.now();
                let step_s = match time.since(before) {
                    0..=RECENT_FIRE_S => 1,
                    left_s if left_s <= RECENT_TRAIL_S => 3.min(left_s - RECENT_FIRE_S),
                    left_s => stride_s.min(left_s - RECENT_TRAIL_S),
                };
                playback.advance_to(before.after(step_s));
                if step_s > 1 || playback.now().is_turn(3, 0) {
                    history.extend_trails(recording, &playback);
                }
                for event in recording.events_between(before, playback.now()).iter().filter(|_| step_s == 1) {
                    let (shooter, to, is_at_area) = match event.kind {
                        EventKind::DirectFire { shooter, target, .. }
                        | EventKind::Aggregate(AggregateEvent::Fired {
                            shooter,
                            target,
                            is_indirect: false,
                            ..
                        })
                        | EventKind::Arms(ArmsEvent::AirDefenseFire { shooter, target, .. }) => {
                            (shooter, playback.entities()[target.index()].at, false)
                        }
                        EventKind::AreaFire { shooter, aim, .. } => (shooter, aim, true),
                        _ => continue,
                    };
                    let side = recording.entity(shooter).side;
                    shots.push((event.time, Shot { side, from: event.at, to, is_at_area }));
                }
            }
            history.extend_trails(recording, &playback);
            shots.retain(|shot| time.since(shot.0) < RECENT_FIRE_S);
            history.moments.push(Moment {
                time,
                entities: playback.entities().to_vec(),
                units: playback.units().to_vec(),
                clouds: playback.clouds().to_vec(),
                edits: playback.edits().clone(),
                shots: shots.iter().map(|shot| shot.1).collect(),
                bursts: bursts(recording, time),
                flares: playback.flares().to_vec(),
                obstacles: playback.obstacles().to_vec(),
                hazards: playback.hazards().collect(),
                conditions: playback.conditions(),
            });
        }
        history
    }

    /// The way that an entity took from `start` to `end`.
    pub fn trail(&self, entity: EntityId, start: Tick, end: Tick) -> impl Iterator<Item = Vec2> {
        let trail = &self.trails[entity.index()];
        let count_until = |time| trail.partition_point(|point| point.0 <= time);
        trail[count_until(start).saturating_sub(1)..count_until(end)].iter().map(|point| point.1)
    }

    fn extend_trails(&mut self, recording: &Recording, playback: &Playback<'_>) {
        for ((trail, entity), info) in
            self.trails.iter_mut().zip(playback.entities()).zip(recording.entities())
        {
            if entity.away || trail.last().is_some_and(|last| last.1 == entity.at) {
                continue;
            }
            trail.push((playback.now(), entity.at));
            if frames_the_picture(entity, info) {
                let corners = self.extent.into_iter().flat_map(|extent| [extent.low, extent.high]);
                self.extent = Rect::bounding(corners.chain([entity.at]));
            }
        }
    }
}
