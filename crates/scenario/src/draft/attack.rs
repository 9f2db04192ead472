//! Blue attacks a village or commanding ground that red holds.

use defilade_base::{Draws, Vec2, math};
use defilade_route::Route;

use super::plan::{Landmark, Plan, time_needed};
use super::siting::Defense;
use super::survey::{NEAR_M, Survey, no_way};
use super::{Brief, siting};
use crate::Error;
use crate::deploy::Stance;

/// How many objectives with a way to them are compared, and how many are tried in search of those.
const COMPARED: usize = 6;
const MOST_TRIED: usize = 60;
const BEARINGS: usize = 24;
/// Of an objective's starts, this many are routed.
const ROUTED: usize = 4;

struct Choice {
    objective: Landmark,
    start: Vec2,
    route: Route,
    score: f32,
}

/// Chooses what was not given, and deploys both sides.
pub fn plan(
    survey: &Survey,
    brief: &Brief,
    from: Option<Vec2>,
    objective: Option<Vec2>,
) -> Result<Plan, Error> {
    let objectives =
        objective.map_or_else(|| candidates(survey, brief, from), |at| vec![survey.landmark_at(at)]);
    let choices =
        objectives.into_iter().take(MOST_TRIED).filter_map(|one| best_attack(survey, brief, from, one));
    let best = choices.take(COMPARED).max_by(|a, b| a.score.total_cmp(&b.score));
    let Choice { objective, start, route, .. } = best.ok_or_else(|| no_way(from.or(objective).is_some()))?;

    let heading = (objective.at - start).normalize_or(Vec2::Y);
    let radius_m = (brief.red.extent_m() / 3.0).clamp(300.0, 1500.0).min(route.length_m / 4.0).max(50.0);
    let (attackers, blue) = survey.deploy(&brief.blue, Stance::new(start, heading))?;
    let Defense { units: red, sites, support } =
        siting::defend(survey, &brief.red, objective.at, radius_m, &route)?;
    let time_needed = time_needed(&attackers, route.length_m + brief.blue.extent_m());
    Ok(Plan { objectives: vec![objective], radius_m, blue, red, sites, support, time_needed })
}

/// From the attackers' middle to the objective: 3 km for a platoon, 8 km for a brigade, and more only where
/// the two formations would otherwise touch.
fn wanted_distance_m(brief: &Brief) -> f32 {
    let (blue_m, red_m) = (brief.blue.extent_m(), brief.red.extent_m());
    (2800.0 + 1.2 * blue_m).min(7900.0).max(2500.0 + (blue_m + red_m) / 2.0)
}

/// The map's landmarks, in the order of their merit for this battle and of the seed's whim.
fn candidates(survey: &Survey, brief: &Brief, from: Option<Vec2>) -> Vec<Landmark> {
    let (wanted_m, room_m) = (wanted_distance_m(brief), 500.0 + brief.red.extent_m());
    let mut draws = Draws::new(brief.seed, "objective");
    let mut landmarks = survey.landmarks();
    for landmark in &mut landmarks {
        let cramped = 1.0 - (survey.inside_m(landmark.at) / room_m).min(1.0);
        let misplaced = from.map_or(0.0, |from| (from.distance(landmark.at) / wanted_m - 1.0).abs());
        landmark.merit += 0.6 * draws.uniform() - 1.5 * cramped - 3.0 * misplaced;
    }
    landmarks.sort_by(|a, b| b.merit.total_cmp(&a.merit));
    landmarks
}

/// The best start against one objective, if vehicles can reach it from any.
fn best_attack(survey: &Survey, brief: &Brief, from: Option<Vec2>, objective: Landmark) -> Option<Choice> {
    let starts = from.map_or_else(|| starts(survey, brief, objective.at), |from| vec![(from, 0.0)]);
    let routed = starts.into_iter().filter_map(|(start, drawbacks)| {
        let route = survey.route(start, objective.at)?;
        let detour = (route.length_m / start.distance(objective.at).max(1.0) - 1.4).max(0.0);
        Some(Choice {
            objective: objective.clone(),
            start,
            route,
            score: objective.merit - drawbacks - detour,
        })
    });
    routed.take(ROUTED).max_by(|a, b| a.score.total_cmp(&b.score))
}

/// Starts all around an objective with their drawbacks, best first. The edge of a small map draws them in.
fn starts(survey: &Survey, brief: &Brief, objective: Vec2) -> Vec<(Vec2, f32)> {
    let (wanted_m, extent_m) = (wanted_distance_m(brief), brief.blue.extent_m());
    let grid = survey.terrain.grid();
    let margin_m = (extent_m / 2.0).min(grid.size_m().min_element() / 6.0);
    let mut draws = Draws::new(brief.seed, "start");
    let first_deg = draws.between(0.0, 360.0);
    let mut starts: Vec<_> = (0..BEARINGS)
        .filter_map(|n| {
            let way = math::heading_of(first_deg + 360.0 * n as f32 / BEARINGS as f32);
            let start = survey.ground_near(grid.clamp(objective + way * wanted_m, margin_m), 2.0 * NEAR_M)?;
            let shortfall = (1.0 - start.distance(objective) / wanted_m).max(0.0);
            let drawbacks = 1.5 * survey.drawbacks(start, extent_m, objective) + 5.0 * shortfall;
            Some((start, drawbacks + 0.15 * draws.uniform()))
        })
        .collect();
    starts.sort_by(|a, b| a.1.total_cmp(&b.1));
    starts
}
