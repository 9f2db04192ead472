//! Ways that suit a gait and keep within a unit's bounds.

use defilade_analysis::{Preference, Threat};
use defilade_base::{Tick, Vec2, math};
use defilade_model::Hazard;
use defilade_model::drill::Gait;
use defilade_terrain::{MobilityClass, Road};

use super::bounds;
use crate::Situation;

/// Routes keep this far from what is off limits.
const MARGIN_M: f32 = 25.0;
/// The weights of ground within that margin, and of ground that is off limits.
const MARGIN_WEIGHT: f32 = 30.0;
const FORBIDDEN_WEIGHT: f32 = 1e4;
/// The weight of going across country, where a road march has had to be planned around a limit.
const OFF_ROAD_WEIGHT: f32 = 4.0;
/// A unit that leaves an enemy who is this close first opens the range by this much.
const CLOSE_M: f32 = 1300.0;
const OPENING_M: f32 = 400.0;
/// The weight that is added to ground which is no farther from him than it is now.
const CLOSE_WEIGHT: f32 = 8.0;
/// The weight of contaminated ground, and of this much around it, which is room for a formation.
const HAZARD_WEIGHT: f32 = 40.0;
const HAZARD_MARGIN_M: f32 = 140.0;
/// The height of what is to be hidden.
const VEHICLE_M: f32 = 2.5;
/// Ground this far off a lane weighs double, and none weighs more than that. No longer way than the last is a lane.
const LANE_M: f32 = 50.0;
const OFF_LANE_WEIGHT: f32 = 20.0;
const LONGEST_LANE_M: f32 = 2500.0;

/// What kind of way is wanted.
#[derive(Clone, Copy)]
pub(crate) struct Wish {
    pub(crate) class: MobilityClass,
    pub(crate) gait: Gait,
    /// Where it may be seen from. Without that, no way is more covered than another.
    pub(crate) threat: Option<Vec2>,
    /// Whether it keeps a formation that roads are too narrow for, and so gains nothing from them.
    pub(crate) deployed: bool,
    /// Whether it keeps near the straight line.
    pub(crate) keeps_lane: bool,
}

impl Wish {
    pub(crate) fn new(class: MobilityClass, gait: Gait) -> Self {
        Self { class, gait, threat: None, deployed: false, keeps_lane: false }
    }
}

/// Why a unit may not go to `goal`, if it may not.
pub(crate) fn objection(situation: Situation, goal: Vec2) -> Option<String> {
    let limit = situation.bounds().forbidding(goal, 0.0)?;
    Some(format!("{} puts its goal off limits", bounds::in_words(limit)))
}

/// The way through each of `stops` in turn, or as near to each as the ground allows; or else why there is none.
pub(crate) fn through(
    situation: Situation,
    wish: Wish,
    from: Vec2,
    stops: &[Vec2],
) -> Result<Vec<Vec2>, String> {
    let mut points: Vec<Vec2> = Vec::new();
    for &stop in stops {
        let from = points.pop().unwrap_or(from);
        points.extend(leg(situation, wish, from, situation.on_map(stop))?);
    }
    Ok(points)
}

fn leg(situation: Situation, wish: Wish, from: Vec2, to: Vec2) -> Result<Vec<Vec2>, String> {
    let (edits, bounds) = (situation.ground().edits, situation.bounds());
    let broken = |points: &[Vec2]| points.windows(2).find_map(|leg| bounds.barring(leg[0], leg[1]));
    let free = disengaging(situation, wish, from, to)
        .or_else(|| in_lane(situation, wish, from, to))
        .or_else(|| covered_in_part(situation, wish, from, to))
        .or_else(|| preferred(situation, wish, from, to))
        .or_else(|| Some(situation.router.route_toward(edits, wish.class, from, to)?.points))
        .ok_or("it is on ground from which it has no way out")?;
    let (hazards, now) = (situation.percept.picture.hazards(), situation.now());
    let is_foul = |at: Vec2| hazards.iter().any(|hazard| hazard.covers(at, HAZARD_MARGIN_M, now));
    let limit = broken(&free);
    if limit.is_none() && !hazards.iter().any(|hazard| passes(hazard, &free, now)) {
        return Ok(free);
    }
    let weight = |at: Vec2, road: Option<&Road>| match bounds.forbidding(at, MARGIN_M) {
        Some(_) if bounds.forbidding(at, 0.0).is_some() => FORBIDDEN_WEIGHT,
        Some(_) => MARGIN_WEIGHT,
        None if is_foul(at) => HAZARD_WEIGHT,
        None if wish.gait == Gait::Road && road.is_none() => OFF_ROAD_WEIGHT,
        None => 1.0,
    };
    let bound = situation.router.route_weighted(edits, wish.class, from, free[free.len() - 1], &weight);
    let bound = bound.map(|route| route.points).filter(|points| broken(points).is_none());
    match limit {
        Some(limit) => bound.ok_or_else(|| format!("every way there breaks {}", bounds::in_words(limit))),
        None => Ok(bound.unwrap_or(free)),
    }
}

/// Whether a way leads over contaminated ground, or close by it.
pub(crate) fn passes(hazard: &Hazard, points: &[Vec2], now: Tick) -> bool {
    let nearest = |leg: &[Vec2]| leg[0].lerp(leg[1], math::nearest_share(hazard.at, leg[0], leg[1]));
    points.windows(2).any(|leg| hazard.covers(nearest(leg), HAZARD_MARGIN_M, now))
}

/// The way out from under a close enemy. He moves too, so distance is worth more than cover from where he is now.
fn disengaging(situation: Situation, wish: Wish, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
    let enemy = wish.threat.filter(|_| matches!(wish.gait, Gait::Covered | Gait::Run))?;
    let clear_m = enemy.distance(from) + OPENING_M;
    if enemy.distance(from) > CLOSE_M || enemy.distance(to) < clear_m {
        return None;
    }
    let weight =
        |at: Vec2, _: Option<&Road>| 1.0 + CLOSE_WEIGHT * (clear_m - enemy.distance(at)).max(0.0) / OPENING_M;
    Some(situation.router.route_weighted(situation.ground().edits, wish.class, from, to, &weight)?.points)
}

/// The way that strays least from the straight line, if that is wished and there is one.
fn in_lane(situation: Situation, wish: Wish, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
    (wish.keeps_lane && from.distance(to) <= LONGEST_LANE_M).then_some(())?;
    let weight = |at: Vec2, _: Option<&Road>| {
        let aside = math::distance_to_segment(at, from, to) / LANE_M;
        (1.0 + aside * aside).min(OFF_LANE_WEIGHT)
    };
    Some(situation.router.route_weighted(situation.ground().edits, wish.class, from, to, &weight)?.points)
}

/// A long way under cover: the fastest, but for the part of it that the threat could see.
fn covered_in_part(situation: Situation, wish: Wish, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
    let range_m = situation.analyst().rules.threat_range_m();
    let threat = wish
        .threat
        .filter(|_| wish.gait == Gait::Covered && !wish.deployed && from.distance(to) > 2.0 * range_m)?;
    let mut points = situation.router.route(situation.ground().edits, wish.class, from, to)?.points;
    let is_in_range = |leg: &[Vec2]| math::distance_to_segment(threat, leg[0], leg[1]) <= range_m;
    if let Some((first, last)) =
        points.windows(2).position(is_in_range).zip(points.windows(2).rposition(is_in_range))
    {
        let covered = preferred(situation, wish, points[first], points[last + 1])?;
        points.splice(first..=last + 1, covered);
    }
    Some(points)
}

/// The way by road, under cover or across country, if that is wished and there is one.
fn preferred(situation: Situation, wish: Wish, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
    let analyst = situation.analyst();
    let mut task = match (wish.gait, wish.threat) {
        (Gait::Road, _) => analyst.route_task(wish.class, Preference::RoadMarch),
        (Gait::Covered, Some(threat)) => {
            let mut task = analyst.route_task(wish.class, Preference::Concealed);
            task.threats.push(Threat::Place(situation.on_map(threat)));
            task
        }
        _ if wish.deployed => analyst.route_task(wish.class, Preference::Fastest),
        _ => return None,
    };
    task.deployed = wish.deployed && wish.gait != Gait::Road;
    if wish.class != MobilityClass::Foot {
        task.height_m = VEHICLE_M;
    }
    Some(analyst.route(&task, from, to, &[]).ok()??.route.points)
}

/// The point `distance_m` along a way of one or more `points`, or its end.
pub(crate) fn along(points: &[Vec2], mut distance_m: f32) -> Vec2 {
    for leg in points.windows(2) {
        if leg[0].distance(leg[1]) >= distance_m {
            return leg[0].move_towards(leg[1], distance_m.max(0.0));
        }
        distance_m -= leg[0].distance(leg[1]);
    }
    points[points.len() - 1]
}
