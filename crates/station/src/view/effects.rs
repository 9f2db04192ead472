//! Fire, bursts, smoke and flares, from the events of the last minutes.

use defilade_base::{EntityId, Tick, Vec2};
use defilade_model::catalog::Payload;
use defilade_model::{AggregateEvent, ArmsEvent, Event, EventKind};

use super::{Patch, PatchKind, Shot, View, point};

/// No smoke or flare lasts longer than this.
pub const LONGEST_S: u32 = 900;
/// The fire of an aggregate is shown for at least this long.
const VOLLEY_S: u32 = 30;
/// More shots than this would only hide the map.
const MOST_SHOTS: usize = 400;

/// What one view knows of those who fire and are fired at.
pub trait Witness {
    /// The shot between two entities, if it is known of.
    fn shot(&self, shooter: EntityId, target: EntityId) -> Option<Shot>;

    /// The same for fire at a piece of ground.
    fn raking(&self, shooter: EntityId, aim: Vec2) -> Option<Shot>;

    /// Whether a burst, smoke or a flare at `at` is known of.
    fn notices(&self, at: Vec2) -> bool;
}

/// Whether an event may be shown at any time after `now`, if fire is shown for up to `window_s`.
pub fn lingers(event: &Event, now: Tick, window_s: u32) -> bool {
    match event.kind {
        EventKind::Smoke { until, .. }
        | EventKind::Arms(ArmsEvent::Impact { payload: Payload::Illumination, until, .. }) => until > now,
        EventKind::Aggregate(AggregateEvent::Fired { .. }) => now.since(event.time) < window_s.max(VOLLEY_S),
        EventKind::DirectFire { .. }
        | EventKind::AreaFire { .. }
        | EventKind::Arms(ArmsEvent::Impact { .. } | ArmsEvent::AirDefenseFire { .. }) => {
            now.since(event.time) < window_s
        }
        _ => false,
    }
}

impl View {
    /// Adds what lingers of `events`, which are in order of time.
    pub fn add_effects(&mut self, events: &[Event], window_s: u32, witness: &dyn Witness) {
        let now = Tick(self.time);
        for event in events.iter().rev().filter(|event| lingers(event, now, window_s)) {
            let (kind, at, radius_m) = match event.kind {
                EventKind::DirectFire { shooter, target, .. }
                | EventKind::Aggregate(AggregateEvent::Fired { shooter, target, .. })
                | EventKind::Arms(ArmsEvent::AirDefenseFire { shooter, target, .. }) => {
                    self.add_shot(|| witness.shot(shooter, target));
                    continue;
                }
                EventKind::AreaFire { shooter, aim, .. } => {
                    self.add_shot(|| witness.raking(shooter, aim));
                    continue;
                }
                EventKind::Smoke { radius_m, drift, .. } => {
                    (PatchKind::Smoke, event.at + drift * now.since(event.time) as f32, radius_m)
                }
                EventKind::Arms(ArmsEvent::Impact { payload, radius_m, .. }) if payload != Payload::Smoke => {
                    (
                        if payload == Payload::Illumination { PatchKind::Flare } else { PatchKind::Burst },
                        event.at,
                        radius_m,
                    )
                }
                _ => continue,
            };
            if witness.notices(at) {
                self.patches.push(Patch { kind, at: point(at), radius_m });
            }
        }
    }

    fn add_shot(&mut self, shot: impl FnOnce() -> Option<Shot>) {
        if self.shots.len() < MOST_SHOTS {
            let new = shot().filter(|shot| !self.shots.contains(shot));
            self.shots.extend(new);
        }
    }
}
