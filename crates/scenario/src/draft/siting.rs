//! Siting a defense: each platoon near its place in the formation, where it can fire on the approaches.

use defilade_base::{Vec2, math, vec2};
use defilade_model::{Echelon, Scenario, Unit};
use defilade_route::Route;
use defilade_terrain::Surface;

use super::Force;
use super::plan::Station;
use super::survey::{EDGE_M, NEAR_M, Survey};
use crate::deploy::Stance;
use crate::{Error, bundled_catalog};

/// The defense faces the point of the enemy's route that lies this far from the objective.
const APPROACH_M: f32 = 1500.0;
/// Fire counts out to here.
const REACH_M: f32 = 2400.0;
/// A platoon may be sited this far from its place in the formation.
const LEEWAY_M: f32 = 480.0;
/// The sites tried by all platoons together, and the least and the most by one.
const SITES_IN_ALL: usize = 8000;
const SITES_EACH: (usize, usize) = (16, 300);
/// Of a platoon's sites, this many are judged again from each vehicle's station.
const SHORTLIST: usize = 16;
const APART_M: f32 = 200.0;
/// The enemy's fastest route is worth this much more than other ground to the front.
const ROUTE_WEIGHT: f32 = 2.0;

/// Where the defenders start.
pub struct Defense {
    /// The units that the force is made of.
    pub units: Vec<Station>,
    /// Their fighting platoons.
    pub sites: Vec<Station>,
    /// Their supporting arms, which keep their places at the rear of the formation.
    pub support: Vec<Station>,
}

/// Deploys `force` around the objective, against an enemy who comes along `approach`.
pub fn defend(
    survey: &Survey,
    force: &Force,
    objective: Vec2,
    radius_m: f32,
    approach: &Route,
) -> Result<Defense, Error> {
    let route = every_100_m(&approach.points);
    let threat = route.iter().rfind(|at| at.distance(objective) >= APPROACH_M).unwrap_or(&approach.points[0]);
    let heading = (*threat - objective).normalize_or(Vec2::Y);
    let center = survey.ground_near(objective, NEAR_M).unwrap_or(objective);
    let (deployed, mut units) = survey.deploy(force, Stance::new(center, heading))?;
    let mut support = platoons(&deployed, &units, |unit| unit.branch.is_support() && unit.parent.is_some());
    support.iter_mut().for_each(|station| station.at = survey.terrain.grid().clamp(station.at, EDGE_M));
    let mut platoons = platoons(&deployed, &units, |unit| !unit.branch.is_support());
    let nearest = (0..platoons.len())
        .min_by(|&a, &b| platoons[a].at.distance(objective).total_cmp(&platoons[b].at.distance(objective)));
    let tries = (SITES_IN_ALL / platoons.len().max(1)).clamp(SITES_EACH.0, SITES_EACH.1);
    let mut siting = Siting { survey, route, heading, tries, taken: Vec::new() };
    // Somebody must be on the objective, or the defense would not hold it.
    if let Some(garrison) = nearest {
        siting.site(&mut platoons[garrison], center, 0.7 * radius_m);
    }
    for (_, platoon) in platoons.iter_mut().enumerate().filter(|(index, _)| Some(*index) != nearest) {
        siting.site(platoon, platoon.at, LEEWAY_M);
    }
    // Where the units are themselves platoons, their sites are their stations.
    if platoons.first().is_some_and(|platoon| platoon.name == units[0].name) {
        units = std::mem::take(&mut platoons);
    }
    Ok(Defense { units, sites: platoons, support })
}

/// The `wanted` units of `deployed` that move as one body, by the names that they will have under `tops`.
fn platoons(deployed: &Scenario, tops: &[Station], wanted: impl Fn(&Unit) -> bool) -> Vec<Station> {
    let is_small = |unit: &Unit| unit.echelon <= Echelon::Platoon;
    let (mut platoons, mut tops_seen) = (Vec::new(), 0);
    for unit in &deployed.units {
        tops_seen += usize::from(unit.parent.is_none());
        let is_part = unit.parent.is_some_and(|parent| is_small(&deployed.units[parent.index()]));
        if is_small(unit) && !is_part && wanted(unit) {
            let top = &tops[tops_seen - 1];
            let path = unit.name.rfind('/').map_or("", |last| &unit.name[..=last]);
            platoons.push(Station { name: format!("{path}{}", top.name), at: unit.at, heading: top.heading });
        }
    }
    platoons
}

fn every_100_m(line: &[Vec2]) -> Vec<Vec2> {
    let mut points = line[..1].to_vec();
    for &corner in line {
        while let Some(&last) = points.last().filter(|last| last.distance(corner) >= 100.0) {
            points.push(last.move_towards(corner, 100.0));
        }
    }
    points
}

struct Siting<'a> {
    survey: &'a Survey,
    route: Vec<Vec2>,
    heading: Vec2,
    /// How many sites each platoon tries.
    tries: usize,
    taken: Vec<Vec2>,
}

impl Siting<'_> {
    /// Moves a platoon to the best site within `leeway_m` of `home`, on the same bank.
    fn site(&mut self, platoon: &mut Station, home: Vec2, leeway_m: f32) {
        let step_m = (leeway_m * (std::f32::consts::PI / self.tries as f32).sqrt()).max(10.0);
        let footing = self.survey.footing();
        let free = |at: &Vec2| {
            at.distance(home) <= leeway_m
                && self.survey.inside_m(*at) > EDGE_M
                && self.taken.iter().all(|other| other.distance(*at) >= APART_M)
        };
        let nearness = |at: Vec2| 1.0 - 0.4 * at.distance(home) / leeway_m;
        let sites = footing.walk(home, home, step_m).take(self.tries).filter(free);
        let mut sites: Vec<_> = sites.map(|at| (at, self.worth(at) * nearness(at))).collect();
        sites.sort_by(|a, b| b.1.total_cmp(&a.1));

        let interval_m = bundled_catalog().doctrine.vehicle_interval_m;
        let judged = sites.iter().take(SHORTLIST).map(|&(at, _)| {
            let stance = Stance::new(at, self.facing(at));
            let stations = [-1.5, -0.5, 0.5, 1.5].map(|place| stance.point(vec2(place * interval_m, 0.0)));
            let worth: f32 =
                stations.into_iter().filter(|&at| footing.holds(at)).map(|at| self.worth(at)).sum();
            (stance, worth * nearness(at))
        });
        let best = judged.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(stance, _)| stance);
        let stance =
            best.unwrap_or(Stance::new(self.survey.terrain.grid().clamp(home, EDGE_M), self.heading));
        (platoon.at, platoon.heading) = (stance.at, stance.heading);
        self.taken.push(stance.at);
    }

    /// The ground to the front of `at` that an attacker may cross, each point with its weight.
    fn targets(&self, at: Vec2) -> impl Iterator<Item = (Vec2, f32)> {
        let ahead = move |point: &Vec2| {
            (150.0..REACH_M).contains(&point.distance(at))
                && (*point - at).normalize().dot(self.heading) > 0.0
        };
        let front_deg = math::bearing_of(self.heading);
        let fan = [-45.0, -22.0, 0.0, 22.0, 45.0].into_iter().flat_map(move |off_deg| {
            [300.0, 600.0, 900.0, 1300.0, 1800.0]
                .map(|range_m| at + math::heading_of(front_deg + off_deg) * range_m)
        });
        let fan = fan.filter(|&point| self.survey.footing().holds(point)).map(|point| (point, 1.0));
        self.route.iter().copied().filter(ahead).map(|point| (point, ROUTE_WEIGHT)).chain(fan)
    }

    /// The field of fire from `at`, made more of where there is concealment.
    fn worth(&self, at: Vec2) -> f32 {
        let seen: f32 = self.targets(at).map(|(target, weight)| weight * self.survey.shows(at, target)).sum();
        let concealed = matches!(
            self.survey.terrain.surface_at(at),
            Surface::BuiltUp | Surface::Forest | Surface::Orchard | Surface::Scrub
        );
        // The 1 lets concealment and nearness decide where nothing can be seen.
        (1.0 + seen) * if concealed { 1.4 } else { 1.0 }
    }

    /// Toward the middle of what can be seen from `at`.
    fn facing(&self, at: Vec2) -> Vec2 {
        let pulls = self
            .targets(at)
            .map(|(target, weight)| (target - at).normalize() * weight * self.survey.shows(at, target));
        pulls.fold(self.heading, |sum, pull| sum + pull).normalize_or(self.heading)
    }
}
