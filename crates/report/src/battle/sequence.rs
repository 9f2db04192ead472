//! A battle frame by frame, and windows that follow one unit.

use defilade_base::{EntityId, Tick, UnitId, Vec2};
use defilade_model::{ArmsEvent, EventKind};
use defilade_record::Recording;
use defilade_terrain::Terrain;
use rayon::prelude::*;

use super::key::Shown;
use super::{Battle, entities};
use crate::sheet::contact::{ContactSheet, Frame};
use crate::space::Rect;
use crate::{Framing, names};

/// The least ground that a window on one unit shows, from west to east.
const LEAST_SPAN_M: f32 = 400.0;
/// The least height of such a window over its width.
const FLATTEST: f32 = 0.5;
/// A unit's targets are in its window if they are this near to its way, or no farther than the way is wide.
const NEAR_M: f32 = 1500.0;
/// How many places of a unit's way are looked at.
const WAY_POINTS: u32 = 200;

/// The times of the frames of a contact sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequence(Vec<Tick>);

/// Times that make no contact sheet.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SequenceError {
    /// No time passes between frames.
    #[error("frames are at least a second apart")]
    NoStep,
    /// The first frame is after the last.
    #[error("the sequence would begin at {0}, after its end at {1}")]
    Backward(Tick, Tick),
    /// They would not fit on a sheet.
    #[error(
        "that makes {frames} frames and a sheet holds {}; shorten the period, \
         or put {least_s} s or more between them",
        Sequence::MOST_FRAMES
    )]
    TooMany {
        /// How many were asked for.
        frames: u64,
        /// The shortest step that would do.
        least_s: u32,
    },
}

impl Sequence {
    /// The most frames on one sheet.
    const MOST_FRAMES: u32 = 24;

    /// A frame at `from` and every `every_s` after it, and a last one at `to`.
    pub fn new(from: Tick, every_s: u32, to: Tick) -> Result<Self, SequenceError> {
        if every_s == 0 {
            return Err(SequenceError::NoStep);
        }
        if from > to {
            return Err(SequenceError::Backward(from, to));
        }
        let steps = to.since(from).div_ceil(every_s);
        if steps >= Self::MOST_FRAMES {
            let least_s = to.since(from).div_ceil(Self::MOST_FRAMES - 1);
            return Err(SequenceError::TooMany { frames: u64::from(steps) + 1, least_s });
        }
        Ok(Self((0..=steps).map(|step| from.after(step.saturating_mul(every_s)).min(to)).collect()))
    }

    /// The frames' times, in order. There is at least one.
    pub fn times(&self) -> &[Tick] {
        &self.0
    }
}

/// The battle at each time of `sequence`, as numbered frames of one window in one PNG file. Unless `framing`
/// names a place, the window takes in all forces in all frames, and the objectives.
pub fn sequence_png(
    terrain: &Terrain,
    recording: &Recording,
    sequence: &Sequence,
    framing: Framing,
) -> Vec<u8> {
    let times: Vec<Tick> = sequence.times().iter().map(|&time| time.min(recording.end())).collect();
    let battle = Battle::new(terrain, recording, &times);
    let moments = &battle.history.moments;
    let places = moments.iter().flat_map(|moment| moment.places(recording));
    let subject_m = battle.window(places.chain(battle.objective_corners()));
    let sheet = ContactSheet::new(terrain, framing, subject_m, times.len());
    let (overlays, shown): (Vec<_>, Vec<Shown>) =
        moments.par_iter().map(|moment| battle.overlay(moment, sheet.topo())).unzip();
    let frames: Vec<Frame> = times
        .iter()
        .zip(overlays)
        .map(|(time, overlay)| Frame { caption: time.to_string(), overlay })
        .collect();
    sheet.png(
        &recording.header().scenario.name,
        &format!("From {} to {} of {}", times[0], times[times.len() - 1], recording.end()),
        &frames,
        &battle.key(entities::is_close_up(sheet.topo().view), &shown.into_iter().flatten().collect()),
    )
}

impl Framing {
    /// Shows the whole way that `unit` and all below it took from `from` to `to`, and what they fired at
    /// nearby. A unit that had nobody in action then is shown where its people lay.
    #[must_use]
    pub fn following(self, recording: &Recording, unit: UnitId, from: Tick, to: Tick) -> Self {
        let units = &recording.header().scenario.units;
        let is_member: Vec<bool> = recording
            .entities()
            .iter()
            .map(|info| names::chain(units, info.unit).any(|up| up == unit))
            .collect();
        let (way, targets) = way_and_targets(recording, &is_member, from, to.min(recording.end()));
        let start = Rect::around(units[unit.index()].at, Vec2::ZERO);
        let way = Rect::bounding(way).unwrap_or(start);
        let near = way.grown(way.size().max_element().max(NEAR_M));
        let places = targets.into_iter().filter(|&at| near.contains(at)).chain([way.low, way.high]);
        let bounds = Rect::bounding(places).unwrap_or(way);
        let needed = bounds.size() + bounds.size().max_element() * 0.25;
        let width_m = needed.x.max(needed.y).max(LEAST_SPAN_M);
        self.showing(Rect::around(bounds.center(), Vec2::new(width_m, needed.y.max(width_m * FLATTEST))))
    }
}

/// Where the members were in a period, and where that which they fired at was.
fn way_and_targets(
    recording: &Recording,
    is_member: &[bool],
    from: Tick,
    to: Tick,
) -> (Vec<Vec2>, Vec<Vec2>) {
    let mut playback = recording.playback();
    playback.advance_to(from);
    let is_own = |entity: EntityId| is_member[entity.index()];
    let mut followed: Vec<EntityId> =
        (0..is_member.len()).map(EntityId::at).filter(|&id| is_own(id)).collect();
    // Wrecks from before the period would stretch the window over ground that the unit has left.
    let is_in_action =
        |id: &EntityId| playback.entities().get(id.index()).is_none_or(|one| one.is_in_action());
    if followed.iter().any(is_in_action) {
        followed.retain(is_in_action);
    }
    let (mut way, mut targets) = (Vec::new(), Vec::new());
    loop {
        let states = followed.iter().filter_map(|id| playback.entities().get(id.index()));
        way.extend(states.filter(|state| !state.away).map(|state| state.at));
        let before = playback.now();
        if before >= to {
            return (way, targets);
        }
        playback.advance_to(before.after(to.since(from) / WAY_POINTS + 1).min(to));
        for event in recording.events_between(before, playback.now()) {
            match event.kind {
                EventKind::DirectFire { shooter, target, .. }
                | EventKind::Arms(ArmsEvent::AirDefenseFire { shooter, target, .. })
                    if is_own(shooter) =>
                {
                    targets.push(playback.entities()[target.index()].at);
                }
                EventKind::AreaFire { shooter, aim, .. }
                | EventKind::Arms(ArmsEvent::IndirectFire { shooter, aim, .. })
                    if is_own(shooter) =>
                {
                    targets.push(aim)
                }
                _ => {}
            }
        }
    }
}
