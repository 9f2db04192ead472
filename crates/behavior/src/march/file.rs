//! Keeping station: the speeds that hold a formation together.
//!
//! There is no fixed leader. Whoever is farthest on sets the pace, and eases off for those behind. Where
//! the course is too narrow for two abreast, each follows the one ahead, so that a formation pours through
//! a defile in column and spreads again beyond it.

use defilade_base::{EntityId, Vec2};
use defilade_model::{Body, Formation, Intent};
use serde::{Deserialize, Serialize};

use super::course::{Course, Spread};
use super::mover::{Cue, Mover};
use crate::{Situation, formation};

/// The speed added for each meter behind station, per second.
const GAIN: f32 = 0.12;
/// The front never eases off below this share of its speed, so that nobody waits for ever.
const LEAST_PACE: f32 = 0.15;
/// Whoever is this many gaps behind station is not waited for.
const STRAGGLER_GAPS: f32 = 15.0;
/// A deployed formation is in order when nobody is farther behind station than this.
const DRESSED_M: f32 = 6.0;
/// Two whose lanes come within this share of a gap go in column.
const ABREAST_GAPS: f32 = 0.3;

/// How a file goes in this tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Form {
    pub(super) spread: Spread,
    pub(super) speed_mps: f32,
    /// The distance between two in column.
    pub(super) gap_m: f32,
    /// Nobody drives on beyond this distance along the course.
    pub(super) limit_m: f32,
    pub(super) halt: bool,
    pub(super) enemy: Option<Vec2>,
}

/// A platoon's vehicles, or its soldiers on foot, with the foremost first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct File {
    movers: Vec<Mover>,
    /// What their stations were dealt for.
    pattern: Option<Pattern>,
}

/// How a file's stations are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pattern {
    pub(super) formation: Formation,
    pub(super) interval_m: f32,
    /// How far its middle is to the left of the route.
    pub(super) aside_m: f32,
}

/// A mover's place in this tick.
#[derive(Clone, Copy)]
struct Place {
    /// Its offset now, and a little way on.
    lane_m: [f32; 2],
    /// How far behind the formation's front it belongs by its station, and with those ahead in its lane.
    rank_m: f32,
    depth_m: f32,
    speed_mps: f32,
    /// The most that it can do without running up on the one ahead in its lane.
    following_mps: f32,
}

impl File {
    pub(super) fn movers(&self) -> &[Mover] {
        &self.movers
    }

    /// How far along the course the foremost is.
    pub(super) fn front_m(&self) -> Option<f32> {
        self.movers.iter().map(|mover| mover.progress_m).reduce(f32::max)
    }

    /// Whether somebody has reached the end, or nobody can.
    pub(super) fn has_arrived(&self, course: &Course) -> bool {
        self.movers.iter().any(|mover| mover.is_in_place(course))
            || self.movers.iter().all(Mover::is_stranded)
    }

    /// Drops those who can no longer come, and takes in new `bodies`. Stations are then dealt from right to
    /// left in the order that they stand, so that no paths cross.
    pub(super) fn muster<'a>(
        &mut self,
        situation: Situation,
        course: &Course,
        reached_m: f32,
        bodies: impl Iterator<Item = &'a Body>,
        pattern: Pattern,
    ) {
        let bodies: Vec<&Body> = bodies.filter(|body| situation.can_march(body)).collect();
        let before = self.movers.len();
        self.movers.retain(|mover| bodies.binary_search_by_key(&mover.id, |body| body.id).is_ok());
        // Soldiers leave the gaps that they get, but a file of vehicles must have one in front.
        let has_front = before == self.movers.len() || self.movers.iter().any(|mover| mover.rank_m == 0.0);
        if self.movers.len() == bodies.len() && self.pattern.replace(pattern) == Some(pattern) && has_front {
            return;
        }
        for body in bodies {
            if self.movers.iter().all(|mover| mover.id != body.id) {
                self.movers.push(Mover::join(situation, course, body, reached_m));
            }
        }
        self.movers.sort_by(|a, b| a.offset_m.total_cmp(&b.offset_m));
        self.pattern = Some(pattern);
        let slots = formation::slots(pattern.formation, self.movers.len());
        let mut undealt = &mut self.movers[..];
        for lane in slots.chunk_by(|a, b| a.left == b.left) {
            let (movers, rest) = undealt.split_at_mut(lane.len());
            movers.sort_by(|a, b| b.progress_m.total_cmp(&a.progress_m));
            for (mover, slot) in movers.iter_mut().zip(lane) {
                mover.station_m = pattern.aside_m + slot.left * pattern.interval_m;
                // A column keeps its gaps by following.
                let is_column = pattern.formation == Formation::Column;
                mover.rank_m = if is_column { 0.0 } else { slot.back * pattern.interval_m };
            }
            undealt = rest;
        }
    }

    pub(super) fn steer(
        &mut self,
        situation: Situation,
        course: &Course,
        form: Form,
        intents: &mut Vec<(EntityId, Intent)>,
    ) {
        self.movers.sort_by(|a, b| b.progress_m.total_cmp(&a.progress_m).then(a.id.cmp(&b.id)));
        if self.pattern.is_some_and(|one| matches!(one.formation, Formation::Box | Formation::Diamond)) {
            self.sort_ranks();
        }
        let bodies: Vec<&Body> = self.movers.iter().filter_map(|mover| situation.body(mover.id)).collect();
        let places = self.places(course, form, &bodies);
        let front_of = |(mover, place): (&Mover, &Place)| mover.progress_m + place.depth_m;
        let front_m = self.movers.iter().zip(&places).map(front_of).fold(f32::NEG_INFINITY, f32::max);
        // Waiting for those who are stuck behind another platoon would only hold that platoon up, and so them.
        let unhindered = self.movers.iter().zip(&places).take_while(|(mover, _)| !mover.queued);
        let keeping_up = unhindered.filter(|(mover, _)| !mover.is_stranded());
        let lags = keeping_up
            .map(|pair| (front_m - front_of(pair), pair.1.speed_mps))
            .filter(|&(lag_m, _)| lag_m < STRAGGLER_GAPS * form.gap_m);
        let (worst_lag_m, its_mps) = lags.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let worst_lag_gaps = worst_lag_m / form.gap_m.max(10.0);
        let cruise_mps = bodies
            .iter()
            .map(|body| situation.equipment(body).top_speed_mps())
            .fold(form.speed_mps, f32::min);
        let mut pace_mps = cruise_mps * (1.15 - 0.55 * worst_lag_gaps).clamp(LEAST_PACE, 1.0);
        if form.spread == Spread::Battle && worst_lag_m > DRESSED_M {
            // Across country all drive as fast as they can, so the last catches up only if the rest go slower.
            pace_mps = pace_mps.min((its_mps - GAIN * worst_lag_m / 2.0).max(2.0 * LEAST_PACE * cruise_mps));
        }

        for ((mover, place), body) in self.movers.iter_mut().zip(places).zip(bodies) {
            let lag_m = front_m - mover.progress_m - place.depth_m;
            let limit_m = if place.rank_m > 0.0 { form.limit_m.min(course.length_m()) } else { form.limit_m };
            let held_mps = 2.0 * GAIN * (limit_m - place.rank_m - mover.progress_m);
            let speed_mps =
                (pace_mps + GAIN * lag_m).min(1.2 * cruise_mps).min(place.following_mps).min(held_mps);
            let speed_mps = if form.halt || speed_mps < 0.25 { 0.0 } else { speed_mps };
            // Whoever waits for the infantry is in no queue, and others may pass.
            let cue =
                Cue { speed_mps, spread: form.spread, halt: form.halt || held_mps < 0.25, enemy: form.enemy };
            intents.push((mover.id, mover.steer(situation, course, body, cue)));
        }
    }

    /// Of two in one lane, the one in front takes the forward rank, since neither can pass the other.
    fn sort_ranks(&mut self) {
        for second in 1..self.movers.len() {
            let (ahead, [mover, ..]) = self.movers.split_at_mut(second) else { break };
            let before = ahead.iter_mut().rfind(|other| other.station_m == mover.station_m);
            if let Some(before) = before.filter(|before| before.rank_m > mover.rank_m) {
                std::mem::swap(&mut before.rank_m, &mut mover.rank_m);
            }
        }
    }

    fn places(&self, course: &Course, form: Form, bodies: &[&Body]) -> Vec<Place> {
        let mut places: Vec<Place> = Vec::with_capacity(self.movers.len());
        for (mover, body) in self.movers.iter().zip(bodies) {
            let lane_m = [
                mover.offset_m,
                course.fit(mover.progress_m + 1.5 * form.gap_m, form.spread, mover.station_m),
            ];
            let shares_lane = |other: &Place| {
                (0..2).any(|n| (other.lane_m[n] - lane_m[n]).abs() < ABREAST_GAPS * form.gap_m)
            };
            // Where the formation has had to close up, so have its ranks.
            let spread =
                if mover.station_m.abs() < 1.0 { 1.0 } else { (lane_m[1] / mover.station_m).min(1.0) };
            let is_open = course.fit(mover.progress_m, form.spread, 1.0)
                != course.fit(mover.progress_m, form.spread, -1.0);
            let rank_m = if is_open { mover.rank_m * spread } else { 0.0 };
            let mut place = Place {
                lane_m,
                rank_m,
                depth_m: rank_m,
                speed_mps: body.speed_mps,
                following_mps: f32::INFINITY,
            };
            let ahead = places
                .iter()
                .zip(&self.movers)
                .rev()
                .find(|(other, leader)| shares_lane(other) && !leader.is_stranded());
            if let Some((other, leader)) = ahead {
                place.depth_m = place.depth_m.max(other.depth_m + form.gap_m);
                place.following_mps =
                    other.speed_mps + GAIN * (leader.progress_m - mover.progress_m - form.gap_m);
            }
            places.push(place);
        }
        places
    }
}
