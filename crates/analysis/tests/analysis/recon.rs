//! Reconnaissance routes, and how they do against a plain sweep.

use defilade_analysis::{Area, ReconTask};
use defilade_base::{Draws, SideId, Vec2, math, vec2};
use defilade_gis::generate::{Recipe, generate};
use defilade_scenario::{BattleKind, Brief};
use defilade_terrain::Surface;
use defilade_terrain::sight::Spot;
use rayon::prelude::*;

use crate::shapes::*;

const LENGTH_M: f32 = 8000.0;
const RADIUS_M: f32 = 1400.0;
const LOOK_M: f32 = 25.0;

#[test]
fn a_scout_climbs_the_ridge_to_see_behind_it_and_keeps_to_its_length() {
    let land = Land::new(ridge());
    let mut task = ReconTask::new(vec2(200.0, 1500.0), Area::new(vec2(2200.0, 1500.0), 500.0), TRACKED);
    let recon = land.analyst().recon(&task).unwrap().unwrap();
    let (first, last) = (recon.stops[0], recon.stops[recon.stops.len() - 1]);
    assert!(first.seen == 0.0 && last.seen > 0.98 && last.distance_m < 1900.0, "{:?}", recon.stops);
    assert!(recon.points.len() == recon.arrivals_s.len() && recon.arrivals_s.is_sorted());

    task.most_length_m = 700.0;
    let short = land.analyst().recon(&task).unwrap().unwrap();
    assert!((math::line_length(&short.points) - 700.0).abs() < 1.0);
}

#[test]
fn there_is_no_route_to_see_a_lake_or_what_lies_beyond_a_river_and_a_ridge() {
    let task = ReconTask::new(vec2(200.0, 1500.0), Area::new(vec2(2200.0, 1500.0), 400.0), TRACKED);
    for sketch in [
        plain().area(Surface::Water, (1500.0, 500.0), (3000.0, 2500.0)),
        ridge().river(&[(900.0, 0.0), (900.0, 3000.0)]),
    ] {
        assert_eq!(Land::new(sketch).analyst().recon(&task), Ok(None));
    }
}

/// The defenses are those of `scenario new`, which knows nothing of reconnaissance, as the scout knows nothing
/// of them but an area that holds them somewhere.
#[test]
fn recon_finds_more_defenders_sooner_than_a_lawnmower_sweep() {
    let results: Vec<[[f32; 3]; 2]> = (1..=20).into_par_iter().map(trial).collect();
    for (measure, name) in
        ["mean share found along the way", "found halfway", "found in the end"].into_iter().enumerate()
    {
        let mean = |route: usize| results.iter().map(|result| result[route][measure]).sum::<f32>() / 20.0;
        let gains: Vec<f32> = results.iter().map(|[recon, sweep]| recon[measure] - sweep[measure]).collect();
        let (p, wins) = (wilcoxon_p(&gains), gains.iter().filter(|&&gain| gain > 0.0).count());
        println!("{name}: {:.3} against {:.3}, better in {wins} of 20, p = {p:.5}", mean(0), mean(1));
        // In the end both have found nearly all, so that figure is only told.
        assert!(measure == 2 || (mean(0) > mean(1) && p < 0.05), "{name}: {gains:?}");
    }
}

#[test]
fn the_signed_rank_test_gives_the_tabled_values() {
    assert_eq!(wilcoxon_p(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 0.0]), 2.0 / 64.0);
    assert_eq!(wilcoxon_p(&[1.0, -2.0, 3.0, 4.0, 5.0, 6.0]), 6.0 / 64.0);
}

/// For the reconnaissance and for the sweep: the mean share of the defenders found along it, the share found
/// halfway, and that at its end.
fn trial(seed: u64) -> [[f32; 3]; 2] {
    let land = Land::of(generate(&Recipe::new(6.0, seed)).unwrap());
    let [blue, red] = ["platoon", "company"].map(|size| size.parse().unwrap());
    let mut brief = Brief::new(BattleKind::Attack, blue, red).unwrap();
    brief.seed = seed;
    let text = defilade_scenario::draft(&brief, land.terrain.clone(), "map").unwrap();
    let setup = defilade_scenario::from_text(&text, land.terrain.clone()).unwrap();
    let scenario = &setup.scenario;
    let afield = |side: u16| {
        let own = move |entity: &&defilade_model::EntitySpec| {
            scenario.units[entity.unit.index()].side == SideId(side)
        };
        scenario.entities.iter().filter(own).filter(|entity| entity.carrier.is_none())
    };
    let spot = |entity: &defilade_model::EntitySpec| {
        Spot::new(entity.at, setup.catalog.equipment[&entity.equipment].height_at_speed_m(0.0))
    };
    let (from, defenders) = (afield(0).next().unwrap().at, afield(1).map(spot).collect::<Vec<_>>());
    let guess = scenario.objectives[0].goal.center() + Draws::new(seed, "guess").direction() * 500.0;
    let area = Area::new(land.terrain.grid().clamp(guess, 100.0), RADIUS_M);

    let mut task = ReconTask::new(from, area, TRACKED);
    task.most_length_m = LENGTH_M;
    let recon = land.analyst().recon(&task).unwrap().unwrap();
    [recon.points, lawnmower(&land, from, area)].map(|line| {
        let mut found = vec![false; defenders.len()];
        let shares: Vec<f32> = (0..(LENGTH_M / LOOK_M) as u32)
            .map(|look| {
                let eye = Spot::new(along(&line, look as f32 * LOOK_M), task.eye_m);
                for (found, &defender) in found.iter_mut().zip(&defenders).filter(|(found, _)| !**found) {
                    *found = eye.at.distance(defender.at) <= task.range_m
                        && land.terrain.ground().visibility(eye, defender) > 0.2;
                }
                found.iter().filter(|&&found| found).count() as f32 / found.len() as f32
            })
            .collect();
        [shares.iter().sum::<f32>() / shares.len() as f32, shares[shares.len() / 2], shares[shares.len() - 1]]
    })
}

/// Back and forth across the area from the near side to the far one, in three lanes, which is as many as the
/// length allows. It follows its lanes as closely as the ground lets it.
fn lawnmower(land: &Land, from: Vec2, area: Area) -> Vec<Vec2> {
    let onward = (area.center - from).normalize();
    let mut line = vec![from];
    for (lane, depth) in [-0.6_f32, 0.0, 0.6].into_iter().enumerate() {
        let reach = 0.7 * (1.0 - depth * depth).sqrt() * if lane == 1 { -1.0 } else { 1.0 };
        for step in -2..=2 {
            let to =
                area.center + (onward * depth + onward.perp() * reach * step as f32 / 2.0) * area.radius_m;
            let to = land.terrain.grid().clamp(to, 20.0);
            let route = land.router.route_toward(&land.edits, TRACKED, line[line.len() - 1], to);
            line.extend(route.into_iter().flat_map(|route| route.points));
        }
    }
    line
}

/// The point at a distance along a line, or its end.
fn along(line: &[Vec2], mut distance_m: f32) -> Vec2 {
    for leg in line.windows(2) {
        if distance_m <= leg[0].distance(leg[1]) {
            return leg[0].move_towards(leg[1], distance_m);
        }
        distance_m -= leg[0].distance(leg[1]);
    }
    line[line.len() - 1]
}

/// Wilcoxon's signed-rank test, exact and two-sided. Zeros are dropped, and ties get their mean rank.
fn wilcoxon_p(differences: &[f32]) -> f64 {
    let sizes: Vec<f32> = differences.iter().map(|one| one.abs()).filter(|&size| size > 0.0).collect();
    let twice_rank = |size: f32| {
        sizes.iter().map(|&other| usize::from(other < size) + usize::from(other <= size)).sum::<usize>() + 1
    };
    let total: usize = sizes.iter().map(|&size| twice_rank(size)).sum();
    let negative: usize = differences.iter().filter(|&&one| one < 0.0).map(|one| twice_rank(-one)).sum();
    let mut chances = vec![0.0; total + 1];
    chances[0] = 1.0;
    for rank in sizes.iter().map(|&size| twice_rank(size)) {
        for sum in (0..=total).rev() {
            chances[sum] = (chances[sum] + sum.checked_sub(rank).map_or(0.0, |rest| chances[rest])) / 2.0;
        }
    }
    (2.0 * chances[..=negative.min(total - negative)].iter().sum::<f64>()).min(1.0)
}
