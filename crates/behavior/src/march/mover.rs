//! Steering one vehicle or soldier along a course.
//!
//! A mover heads for an aim point that slides along the course ahead of it. Every aim is checked against
//! the believed map before it is taken, so a mover is never sent where it cannot go; where no aim can be
//! reached, it finds its own way back to the course.

use defilade_base::{Draws, EntityId, Tick, Vec2};
use defilade_model::{Body, Intent};
use serde::{Deserialize, Serialize};

use super::course::{Course, Spread, TAPER};
use super::traffic::{self, Way};
use crate::Situation;
use crate::errand::Errand;

/// The aim point is at least this far ahead.
const LEAST_LOOK_M: f32 = 5.0;
/// Soldiers are steered only every few seconds, so they look ahead by this much time at top speed.
const SOLDIER_LOOK_S: f32 = 7.0;
/// In column, vehicles drive this far right of the route, so that two columns can pass.
const KEEP_RIGHT_M: f32 = 1.7;
/// How far ahead a mover that is off its course rejoins it.
const REJOIN_M: f32 = 30.0;
/// A mover joins a new course within this distance of its start.
const JOINING_M: f32 = 400.0;
/// A mover that wants to go and has not for this long, beyond the time to turn about, looks for another way.
const STALL_S: u32 = 12;
/// After this many failures in a row it is left behind.
const MOST_SETBACKS: u8 = 6;
/// A vehicle held up this long by others pushes past them, which is why no jam lasts.
const PATIENCE_S: u32 = 40;
const PUSHING_S: u32 = 8;
const PUSHING_MPS: f32 = 3.0;

/// One entity's part in a march.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Mover {
    pub(super) id: EntityId,
    /// Its place in the formation, left of the route.
    pub(super) station_m: f32,
    /// And behind the formation's front.
    pub(super) rank_m: f32,
    /// How far along the course it has come. Negative before the start.
    pub(super) progress_m: f32,
    /// The aim point, as a distance and an offset and as a place.
    along_m: f32,
    pub(super) offset_m: f32,
    aim: Vec2,
    errand: Errand,
    /// When it last moved, or did not want to.
    content: Tick,
    setbacks: u8,
    push_until: Tick,
    /// Whether a vehicle ahead held it back in the last tick.
    pub(super) queued: bool,
}

/// What the formation wants of a mover.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cue {
    pub(super) speed_mps: f32,
    pub(super) spread: Spread,
    /// It pulls up, and does not merely wait its turn.
    pub(super) halt: bool,
    /// What it faces once halted.
    pub(super) enemy: Option<Vec2>,
}

impl Mover {
    /// Joins `course`, looking for the nearest point up to some way beyond `reached_m`.
    pub(super) fn join(situation: Situation, course: &Course, body: &Body, reached_m: f32) -> Self {
        let along_m = course.nearest_m(body.at, reached_m + JOINING_M);
        let (from_course, forward) = (body.at - course.center(along_m), course.forward(along_m));
        Self {
            id: body.id,
            station_m: 0.0,
            rank_m: 0.0,
            progress_m: along_m + from_course.dot(forward).min(0.0),
            along_m,
            offset_m: forward.perp_dot(from_course),
            aim: body.at,
            errand: Errand::default(),
            content: situation.percept.now,
            setbacks: 0,
            push_until: Tick(0),
            queued: false,
        }
    }

    /// Whether it has found no way on.
    pub(super) fn is_stranded(&self) -> bool {
        self.setbacks >= MOST_SETBACKS
    }

    /// Whether it stands at the course's end.
    pub(super) fn is_at_end(&self, course: &Course) -> bool {
        self.progress_m >= course.length_m() - 0.5
    }

    /// Whether it stands where it belongs at the course's end.
    pub(super) fn is_in_place(&self, course: &Course) -> bool {
        self.progress_m + self.rank_m >= course.length_m() - if self.rank_m > 0.0 { 2.0 } else { 0.5 }
    }

    /// What it does next.
    pub(super) fn steer(&mut self, situation: Situation, course: &Course, body: &Body, cue: Cue) -> Intent {
        let (now, equipment) = (situation.percept.now, situation.equipment(body));
        if body.speed_mps > 0.0 || cue.speed_mps == 0.0 || body.performance.pace == 0.0 {
            self.content = now;
        }
        if body.speed_mps == 0.0 && (cue.halt || self.is_stranded() || self.is_at_end(course)) {
            self.content = now;
            return Intent::Halt { facing: cue.enemy.map_or(body.heading, |enemy| enemy - body.at) };
        }
        let mut speed_mps = cue.speed_mps;
        let to = if let Some((to, most_mps)) = self.errand.next_leg(situation, body) {
            speed_mps = speed_mps.min(most_mps);
            to
        } else {
            if !equipment.is_soldier() {
                speed_mps = speed_mps.min(self.cornering_mps(course, body, equipment.braking_mps2()));
            }
            let slowest_mps = body.speed_mps - equipment.braking_mps2();
            let step_m = speed_mps.min(body.speed_mps + equipment.acceleration_mps2).max(slowest_mps);
            let look_m = if equipment.is_soldier() {
                SOLDIER_LOOK_S * equipment.top_speed_mps()
            } else {
                step_m + 1.0
            };
            let look_m = look_m.max(LEAST_LOOK_M);
            self.slide_aim(situation, course, body, cue.spread, look_m);
            self.aim
        };
        self.progress_m = self.along_m - body.at.distance(self.aim);

        let way = if equipment.is_soldier() { Way::Clear } else { traffic::way_ahead(situation, body, to) };
        self.queued = matches!(way, Way::Following { most_mps } if most_mps < speed_mps);
        match way {
            Way::Following { most_mps } if now >= self.push_until => {
                if now.since(self.content) >= PATIENCE_S {
                    (self.push_until, self.content) = (now.after(PUSHING_S), now);
                }
                speed_mps = speed_mps.min(most_mps);
            }
            Way::Following { .. } => speed_mps = speed_mps.min(PUSHING_MPS),
            Way::Parked { at } => speed_mps = speed_mps.min(self.pass(situation, course, body, to, at)),
            Way::Clear => {}
        }
        let stall_s = STALL_S + (180.0 / equipment.turn_deg_per_s) as u32;
        if now.since(self.content) >= stall_s && !matches!(way, Way::Following { .. }) {
            self.work_loose(situation, body);
        }
        Intent::Go { to, speed_mps }
    }

    /// The most speed from which it can take the bends ahead, and stop at the end.
    fn cornering_mps(&self, course: &Course, body: &Body, braking_mps2: f32) -> f32 {
        let ahead = course.center(self.along_m + 2.0 * body.speed_mps + 8.0) - course.center(self.along_m);
        let straightness = ahead.normalize_or(body.heading).dot(body.heading).max(0.0);
        let for_bend = 4.0 + 16.0 * straightness * straightness * straightness * straightness;
        let for_end = (braking_mps2 * (course.length_m() - self.progress_m).max(1.0) / 2.0).sqrt();
        for_bend.min(for_end)
    }

    /// Slides the aim on until it is `look_m` away, as near to the mover's station as there is room.
    fn slide_aim(&mut self, situation: Situation, course: &Course, body: &Body, spread: Spread, look_m: f32) {
        let short_m = look_m - body.at.distance(self.aim);
        if short_m < 1.0 || self.along_m >= course.length_m() {
            return;
        }
        let lane = |along_m: f32, offset_m: f32| {
            let fitted_m = course.fit(along_m, spread, self.station_m);
            let wanted_m = if spread != Spread::Foot && fitted_m.abs() < KEEP_RIGHT_M {
                -KEEP_RIGHT_M
            } else {
                fitted_m
            };
            let most_change_m = 1.25 * TAPER * (along_m - self.along_m);
            wanted_m.clamp(offset_m - most_change_m, offset_m + most_change_m)
        };
        let reach = |step_m: f32| (self.along_m + step_m).min(course.length_m());
        let (full_m, half_m) = (reach(short_m), reach(short_m / 2.0));
        let bend_m = course.next_bend_m(self.along_m).min(full_m);
        // A mover beside the route may hold its offset only where the survey found room for it.
        let roomy = if spread == Spread::Foot { Spread::Foot } else { Spread::Battle };
        let held_m = course.fit(full_m, roomy, self.offset_m);
        let start_m = if (held_m - self.offset_m).abs() > KEEP_RIGHT_M { held_m } else { self.offset_m };
        let aims =
            [(full_m, lane(full_m, start_m)), (half_m, lane(half_m, start_m)), (full_m, 0.0), (bend_m, 0.0)];
        for (along_m, offset_m) in aims {
            let aim = course.point(along_m, offset_m);
            if situation.can_go(body, body.at, aim) {
                (self.along_m, self.offset_m, self.aim, self.setbacks) = (along_m, offset_m, aim, 0);
                return;
            }
        }
        if body.at.distance(self.aim) < 0.05 {
            self.rejoin(situation, course, body);
        }
    }

    fn rejoin(&mut self, situation: Situation, course: &Course, body: &Body) {
        let along_m = (self.along_m + REJOIN_M).min(course.length_m());
        (self.along_m, self.offset_m) = (along_m, 0.0);
        match Errand::to(situation, body, course.center(along_m))
            .and_then(|errand| Some((errand.goal()?, errand)))
        {
            Some((goal, errand)) => (self.aim, self.errand) = (goal, errand),
            None => self.setbacks += 1,
        }
    }

    /// Gets around a parked vehicle if the verge allows. Gives the most speed for this tick.
    fn pass(&mut self, situation: Situation, course: &Course, body: &Body, to: Vec2, parked: Vec2) -> f32 {
        let beyond_m = self.progress_m + body.at.distance(parked) + traffic::PASSING_M;
        if beyond_m >= course.length_m() && self.errand.is_done() {
            // Its own place is taken, and this one will do.
            (self.along_m, self.progress_m, self.aim) = (course.length_m(), course.length_m(), body.at);
            return 0.0;
        }
        if self.errand.is_done()
            && let Some(points) = traffic::way_around(situation, body, to, parked)
        {
            (self.along_m, self.aim) = (beyond_m, points[1]);
            self.errand = Errand::through(points.into_iter());
        }
        PUSHING_MPS
    }

    /// Takes a few steps in some open direction, from where the course may be in reach again.
    fn work_loose(&mut self, situation: Situation, body: &Body) {
        let now = situation.percept.now;
        let mut draws = Draws::new(now.0.into(), "work loose").key(body.at.x.to_bits().into());
        let steps = std::iter::repeat_with(|| body.at + draws.direction() * draws.between(3.0, 12.0));
        let open = steps.take(16).find(|&to| situation.can_go(body, body.at, to));
        (self.errand, self.aim) = (Errand::through(open.into_iter()), open.unwrap_or(body.at));
        (self.content, self.setbacks) = (now, self.setbacks + 1);
    }
}
