//! What a commander is after, and whose it believes that is.

use defilade_base::{Tick, Vec2, math};
use defilade_model::{Activity, Goal, Holder, Objective, Picture, Setting, Status};
use defilade_terrain::MobilityClass;
use serde::{Deserialize, Serialize};

use super::spots::Spots;

/// It takes this many times the other's value to take a place.
const TAKING_RATIO: f32 = 3.0;
/// A unit counts as on an objective if its middle is within this share of the radius.
const INSIDE: f32 = 0.9;
/// A place is watched from this far outside. Unwatched for this long, it may have been lost.
const WATCHED_M: f32 = 700.0;
const UNWATCHED_S: u32 = 900;
/// Those who are to pass a line go this far beyond it.
const BEYOND_M: f32 = 400.0;

/// What must be done there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Purpose {
    Occupy,
    /// Clear it, or find something in it.
    Search,
    /// Bring this much value there.
    Pass(f32),
    /// Destroy the force that is there. It is no objective of the scenario's.
    Destroy,
    /// Nothing but to have a position, for want of anything better.
    Stand,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Aim {
    pub name: String,
    pub purpose: Purpose,
    pub at: Vec2,
    pub radius_m: f32,
    pub points: f32,
    pub holder: Holder,
    /// When a friend was last near.
    pub watched: Tick,
    /// How many attacks on it have failed.
    pub failures: u32,
}

impl Aim {
    pub fn new(name: String, purpose: Purpose, at: Vec2, radius_m: f32, points: f32) -> Self {
        Self { name, purpose, at, radius_m, points, holder: Holder::Open, watched: Tick(0), failures: 0 }
    }

    /// An objective of the scenario's, for a force of `value` that starts at `from`.
    pub fn of(setting: &Setting, objective: &Objective, from: Vec2, value: f32) -> Self {
        let (at, radius_m) = (objective.goal.center(), objective.goal.radius_m());
        let (purpose, at, radius_m) = match objective.goal {
            Goal::Occupy { .. } => (Purpose::Occupy, at, radius_m),
            Goal::Clear { .. } | Goal::Find { .. } => (Purpose::Search, at, radius_m),
            Goal::Pass { from: left, to: right, share } => {
                let across = (right - left).normalize_or(Vec2::X).perp();
                (
                    Purpose::Pass(share * value),
                    at + across * BEYOND_M.copysign(across.dot(at - from)),
                    BEYOND_M,
                )
            }
        };
        Self::new(
            objective.name.clone(),
            purpose,
            setting.terrain.grid().clamp(at, 0.0),
            radius_m,
            objective.points,
        )
    }

    /// Whether movers of a class can stand anywhere on it. A force that is sought may be fired at from afar.
    pub fn has_footing(&self, setting: &Setting, class: MobilityClass) -> bool {
        let can_stand = |turn: u8| {
            let at = self.at + math::spiral(turn.into()) * self.radius_m / 8.0;
            setting.terrain.ground().can_stand(setting.catalog.mobility.of(class), at)
        };
        self.purpose != Purpose::Occupy || (0..64).any(can_stand)
    }

    /// Whether it can be lost again, and so is worth defending.
    pub fn is_kept(&self) -> bool {
        matches!(self.purpose, Purpose::Occupy | Purpose::Stand)
    }

    /// Judges whose it is. `own` has the places and values of the friends, and `is_opposed` says that an enemy is
    /// believed to be at large.
    pub fn review(
        &mut self,
        setting: &Setting,
        now: Tick,
        own: &[(Vec2, f32)],
        spots: &Spots,
        is_opposed: bool,
    ) {
        let within = |radius_m: f32| {
            own.iter().filter(|one| one.0.distance(self.at) <= radius_m).map(|one| one.1).sum::<f32>()
        };
        let (ours, theirs) =
            (within(INSIDE * self.radius_m), spots.value_in(setting, now, self.at, self.radius_m));
        if within(self.radius_m + WATCHED_M) > 0.0 {
            self.watched = now;
        }
        self.holder = match self.purpose {
            Purpose::Occupy if ours > TAKING_RATIO * theirs => Holder::Ours,
            Purpose::Occupy if theirs > TAKING_RATIO * ours => Holder::Theirs,
            Purpose::Occupy
                if self.holder == Holder::Ours && is_opposed && now.since(self.watched) > UNWATCHED_S =>
            {
                Holder::Open
            }
            Purpose::Search if theirs > 0.0 => Holder::Theirs,
            Purpose::Pass(value) if ours >= value => Holder::Ours,
            _ => self.holder,
        };
    }
}

/// The places and values of the friends who can hold ground.
pub(super) fn holders(picture: &Picture, is_counted: impl Fn(&Status) -> bool) -> Vec<(Vec2, f32)> {
    let is_there = |status: &&Status| {
        !matches!(status.activity, Activity::Destroyed | Activity::Surrendered) && is_counted(status)
    };
    picture.friends().iter().filter(is_there).map(|status| (status.at, status.value)).collect()
}
