//! A march that meets an obstacle: backing out of it, and waiting for engineers.

use defilade_base::{EntityId, Tick, Vec2, math};
use defilade_model::drill::Gait;
use defilade_model::{Body, Intent, Service};
use defilade_terrain::Crossing;

use crate::Situation;
use crate::knowledge::gaps;
use crate::knowledge::routes::Wish;

/// A vehicle backs at most this far out of an obstacle, and ends this far clear of it.
const BACKING_M: u32 = 300;
const CLEAR_M: f32 = 10.0;
const CRAWLING_MPS: f32 = 2.0;
/// Engineers are called if the way ends this far short, or is this much longer than the straight one.
const SHORT_M: f32 = 150.0;
const DETOUR_M: f32 = 5000.0;
/// A unit waits for them between these distances from the site.
const WAITING_M: (f32, f32) = (250.0, 600.0);

/// Where a vehicle that stands in an obstacle gets out of it: back along its tracks if it can.
pub(super) fn way_out(situation: Situation, body: &Body) -> Option<Vec2> {
    let (ground, mobility) = (situation.ground(), situation.mobility(body));
    if !ground.edits.is_in_ditch(body.at) || ground.can_stand(mobility, body.at) {
        return None;
    }
    let mut behind = (1..=BACKING_M / 5).map(|step| body.at - body.heading * (5 * step) as f32);
    let back = behind.find(|&at| !ground.edits.is_in_ditch(at)).map(|at| at - body.heading * CLEAR_M);
    let back = back.filter(|&to| ground.terrain.ground().can_move(mobility, body.at, to));
    let near = || {
        ground
            .nearest_standing(mobility, body.at, BACKING_M as f32)
            .filter(|&to| ground.terrain.ground().can_move(mobility, body.at, to))
    };
    back.or_else(near)
}

/// Has the vehicles that stand in an obstacle get out of it while the rest wait. Gives whether there are any.
pub(super) fn back_out(situation: Situation, intents: &mut Vec<(EntityId, Intent)>) -> bool {
    if situation.ground().edits.ditches().is_empty() {
        return false;
    }
    let able = situation.vehicles().filter(|body| situation.can_march(body));
    let ways: Vec<(&Body, Vec2)> = able.filter_map(|body| Some((body, way_out(situation, body)?))).collect();
    if !ways.is_empty() {
        super::halt(situation, intents);
    }
    for &(body, to) in &ways {
        intents.retain(|&(id, intent)| id != body.id || !matches!(intent, Intent::Halt { .. }));
        let is_behind = (body.at - to).normalize_or_zero().dot(body.heading) > 0.99;
        intents.push((
            body.id,
            if is_behind { Intent::Reverse { to } } else { Intent::Go { to, speed_mps: CRAWLING_MPS } },
        ));
    }
    !ways.is_empty()
}

/// The crossing that is worth waiting for, to a unit whose best way to the last of `stops` is `points`.
pub(super) fn wanted(situation: Situation, wish: Wish, points: &[Vec2], stops: &[Vec2]) -> Option<Crossing> {
    let (charter, start, goal) = (situation.charter, *points.first()?, *stops.last()?);
    let span_m = if charter.services.has(Service::Bridge) { charter.span_m } else { 0.0 };
    let lanes = charter.services.has(Service::Breach);
    let straight_m = start.distance(stops[0]) + math::line_length(stops);
    let is_barred = points.last()?.distance(goal) > SHORT_M
        || math::line_length(points) > straight_m + DETOUR_M.max(straight_m / 2.0);
    if !is_barred || charter.is_support || wish.gait == Gait::Run {
        return None;
    }
    let starts = [start].into_iter().chain(stops.iter().copied());
    starts.zip(stops).find_map(|(from, &to)| gaps::site(situation, wish.class, [from, to], span_m, lanes))
}

/// Where a unit that is `at` waits for a crossing: out of the engineers' way, and of other units'.
pub(super) fn waiting_place(situation: Situation, site: Crossing, at: Vec2) -> Vec2 {
    let mut draws = situation.draws("waiting place");
    let back = Vec2::from_angle(draws.between(-0.8, 0.8)).rotate((site.from - site.to).normalize());
    let is_there = (WAITING_M.0..WAITING_M.1).contains(&at.distance(site.from));
    if is_there { at } else { situation.on_map(site.from + back * draws.between(WAITING_M.0, WAITING_M.1)) }
}

/// Until when a unit that calls for engineers now waits for them.
pub(super) fn patience(situation: Situation) -> Tick {
    situation.now().after((60.0 * situation.setting.catalog.engineering.waiting_min) as u32)
}
