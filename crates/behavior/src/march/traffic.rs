//! Giving way to other vehicles.

use defilade_base::Vec2;
use defilade_model::{Body, Neighbor};

use crate::Situation;

/// A vehicle this near to either side of another's line is in its way.
const LANE_M: f32 = 4.5;
/// The gap kept to a vehicle that stands in a queue, middle to middle.
const QUEUE_GAP_M: f32 = 13.0;
/// The gap grows by this many seconds of travel.
const HEADWAY_S: f32 = 1.2;
/// How far beside a parked vehicle another passes.
const BERTH_M: f32 = 5.5;
/// How far beyond a parked vehicle the pass ends.
pub(crate) const PASSING_M: f32 = 7.0;

/// What lies ahead of a vehicle.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Way {
    Clear,
    Following { most_mps: f32 },
    Parked { at: Vec2 },
}

/// What is in the way of `body` as it heads for `to`. Oncoming vehicles are not: both keep right.
pub(crate) fn way_ahead(situation: Situation, body: &Body, to: Vec2) -> Way {
    let direction = (to - body.at).normalize_or(body.heading);
    let gap_m = QUEUE_GAP_M + HEADWAY_S * body.speed_mps;
    let (mut most_mps, mut parked) = (f32::INFINITY, None::<(f32, Vec2)>);
    for other in situation.percept.traffic {
        let Some(ahead_m) = in_lane(body.at, direction, other.at)
            .filter(|&ahead_m| ahead_m < gap_m + 2.0 * body.speed_mps + 4.0)
        else {
            continue;
        };
        if other.parked {
            parked = parked.filter(|nearest| nearest.0 < ahead_m).or(Some((ahead_m, other.at)));
        } else if must_follow(body, direction, other) {
            let its_mps = (other.speed_mps * other.heading.dot(direction)).max(0.0);
            most_mps = most_mps.min(its_mps + (ahead_m - gap_m) / 3.0);
        }
    }
    match parked {
        Some((_, at)) if most_mps > 1.0 => Way::Parked { at },
        _ if most_mps.is_finite() => Way::Following { most_mps: if most_mps < 0.3 { 0.0 } else { most_mps } },
        _ => Way::Clear,
    }
}

/// Two points that lead past a parked vehicle, if the ground beside it is open and free.
pub(crate) fn way_around(situation: Situation, body: &Body, to: Vec2, parked: Vec2) -> Option<[Vec2; 2]> {
    let direction = (to - body.at).normalize_or(body.heading);
    let nearer_side = 1.0_f32.copysign(direction.perp_dot(body.at - parked));
    let is_free = |at: Vec2| {
        situation.percept.traffic.iter().all(|other| other.id == body.id || other.at.distance(at) >= LANE_M)
    };
    let passes = [1.0, -1.0, 0.7, -0.7, 2.0, -2.0].into_iter().map(|berths| {
        let beside = parked + direction.perp() * nearer_side * berths * BERTH_M;
        [beside, beside + direction * PASSING_M]
    });
    passes.into_iter().find(|&[beside, beyond]| {
        is_free(beyond) && situation.can_go(body, body.at, beside) && situation.can_go(body, beside, beyond)
    })
}

/// How far ahead `other` is, if it is in the lane of something at `at` that goes in `direction`.
fn in_lane(at: Vec2, direction: Vec2, other: Vec2) -> Option<f32> {
    let ahead_m = direction.dot(other - at);
    (ahead_m > 0.0 && direction.perp_dot(other - at).abs() < LANE_M).then_some(ahead_m)
}

fn must_follow(body: &Body, direction: Vec2, other: &Neighbor) -> bool {
    let oncoming = other.heading.dot(direction) < -0.6;
    // Where each is in the other's way, the lower id goes first.
    let has_priority = body.id < other.id && in_lane(other.at, other.heading, body.at).is_some();
    !oncoming && !has_priority
}
