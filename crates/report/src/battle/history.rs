//! One pass through a recording, keeping what the pictures need.

use defilade_base::{EntityId, SideId, Tick, Vec2};
use defilade_model::EventKind;
use defilade_record::{Cloud, EntityState, Playback, Recording, UnitState};
use defilade_terrain::Edits;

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

/// The battle at one tick.
pub(crate) struct Moment<'a> {
    pub time: Tick,
    pub entities: Vec<EntityState>,
    pub units: Vec<UnitState<'a>>,
    pub clouds: Vec<Cloud>,
    pub edits: Edits,
    pub shots: Vec<Shot>,
}

/// Some moments, and the ways that led to them.
pub(crate) struct History<'a> {
    pub moments: Vec<Moment<'a>>,
    /// By entity: where it was, whenever it had moved.
    trails: Vec<Vec<(Tick, Vec2)>>,
}

impl<'a> History<'a> {
    pub fn play(recording: &'a Recording, times: &[Tick]) -> Self {
        let mut history = Self { moments: Vec::new(), trails: vec![Vec::new(); recording.entities().len()] };
        let stride_s = times.last().map_or(0, |last| last.0 / TRAIL_POINTS).max(3);
        let mut playback = recording.playback();
        let mut shots: Vec<(Tick, Shot)> = Vec::new();
        history.extend_trails(&playback);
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
                    history.extend_trails(&playback);
                }
                for event in recording.events_between(before, playback.now()).iter().filter(|_| step_s == 1) {
                    let (shooter, to, is_at_area) = match event.kind {
                        EventKind::DirectFire { shooter, target, .. } => {
                            (shooter, playback.entities()[target.index()].at, false)
                        }
                        EventKind::AreaFire { shooter, aim, .. } => (shooter, aim, true),
                        _ => continue,
                    };
                    let side = recording.entity(shooter).side;
                    shots.push((event.time, Shot { side, from: event.at, to, is_at_area }));
                }
            }
            history.extend_trails(&playback);
            shots.retain(|shot| time.since(shot.0) < RECENT_FIRE_S);
            history.moments.push(Moment {
                time,
                entities: playback.entities().to_vec(),
                units: playback.units().to_vec(),
                clouds: playback.clouds().to_vec(),
                edits: playback.edits().clone(),
                shots: shots.iter().map(|shot| shot.1).collect(),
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

    /// Every place that anything was at.
    pub fn places(&self) -> impl Iterator<Item = Vec2> {
        self.trails.iter().flatten().map(|point| point.1)
    }

    fn extend_trails(&mut self, playback: &Playback<'_>) {
        for (trail, entity) in self.trails.iter_mut().zip(playback.entities()) {
            if trail.last().is_none_or(|last| last.1 != entity.at) {
                trail.push((playback.now(), entity.at));
            }
        }
    }
}
