//! Routes that weigh more than time.

use defilade_base::Vec2;
use defilade_route::Route;
use defilade_terrain::sight::Spot;
use defilade_terrain::{Grid, MobilityClass, Polygon, Road};

use crate::{Analyst, Area, Error, Layer, Room, RouteWeights, Threat, lines};

/// A route is measured at steps of this length.
const STEP_M: f32 = 10.0;
/// A mover is planned for as this much taller, which keeps it off the very edge of dead ground.
const MARGIN_M: f32 = 0.4;
/// Another way is distinct if this share of it is apart from all before it.
const DISTINCT_SHARE: f32 = 0.25;
/// And no longer than this many times the first.
const LONGEST_DETOUR: f32 = 3.0;
/// After this many ways that are not, no more are tried.
const MOST_FAILURES: usize = 3;

/// What kind of route is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preference {
    /// The least time.
    Fastest,
    /// On roads wherever that can be done.
    RoadMarch,
    /// Out of the threats' sight.
    Concealed,
    /// With the threats in sight, or without any, the goal.
    Observing,
}

/// What a route is to do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RouteTask<'a> {
    /// How the unit moves.
    pub class: MobilityClass,
    /// What it avoids.
    pub weights: RouteWeights,
    /// Who may see it, or is to be watched.
    pub threats: Vec<Threat>,
    /// How tall the mover is.
    pub height_m: f32,
    /// The room that there is, and the width that the unit needs of it. It files through where it must.
    pub frontage: Option<(&'a Room, f32)>,
    /// How far it keeps from other routes.
    pub apart_m: f32,
    /// Whether it gains nothing from roads, as a unit that moves deployed does not.
    pub deployed: bool,
}

/// A route, and how it fares.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TacticalRoute {
    /// The way, with its times.
    pub route: Route,
    /// How much of it is in some threat's sight.
    pub exposed_m: f32,
    /// How much is on roads.
    pub road_m: f32,
    /// How much is too narrow for the unit's frontage.
    pub cramped_m: f32,
    /// How much is nearer to another route than it should be.
    pub crowded_m: f32,
}

/// The threats' eyes, ready for many looks.
struct Watch<'a> {
    analyst: Analyst<'a>,
    /// Each threat's eyes, where they do not depend on what they look at.
    fixed: Vec<Vec<Spot>>,
    bearings_deg: Vec<f32>,
}

impl<'a> Watch<'a> {
    fn new(analyst: &Analyst<'a>, threats: &[Threat]) -> Self {
        let mut watch = Self { analyst: *analyst, fixed: Vec::new(), bearings_deg: Vec::new() };
        for &threat in threats {
            match threat {
                Threat::Bearing(degrees) => watch.bearings_deg.push(degrees),
                _ => watch.fixed.push(analyst.eyes(threat, Area::new(Vec2::ZERO, 0.0))),
            }
        }
        watch
    }

    /// How well `target` is seen, from 0 to 1, by the threat that sees it best.
    fn exposure(&self, target: Spot) -> f32 {
        let (analyst, rules) = (&self.analyst, &self.analyst.rules.sight);
        let by = |eyes: &mut dyn Iterator<Item = Spot>| {
            let in_range =
                |eye: Spot| eye.at.distance_squared(target.at) <= rules.threat_range_m * rules.threat_range_m;
            let lights =
                eyes.map(|eye| if in_range(eye) { analyst.ground.visibility(eye, target) } else { 0.0 });
            let (sum, most, count) = lights.fold((0.0, 0.0_f32, 0.0_f32), |so_far, light| {
                (so_far.0 + light, so_far.1.max(light), so_far.2 + 1.0)
            });
            // One eye of several is already half the harm.
            (most + sum / count.max(1.0)) / 2.0
        };
        let fixed = self.fixed.iter().map(|eyes| by(&mut eyes.iter().copied()));
        let bearings = self
            .bearings_deg
            .iter()
            .map(|&degrees| by(&mut analyst.fan(target.at, degrees).map(|at| Spot::new(at, rules.eye_m))));
        fixed.chain(bearings).fold(0.0, f32::max)
    }
}

impl<'a> Analyst<'a> {
    /// A task for one mover 1.8 m tall, with no threats yet and the rules' weights for `preference`.
    pub fn route_task<'r>(&self, class: MobilityClass, preference: Preference) -> RouteTask<'r> {
        let rules = &self.rules.routes;
        let weights = match preference {
            Preference::Fastest => rules.fastest,
            Preference::RoadMarch => rules.road_march,
            Preference::Concealed => rules.concealed,
            Preference::Observing => rules.observing,
        };
        RouteTask {
            class,
            weights,
            threats: Vec::new(),
            height_m: 1.8,
            frontage: None,
            apart_m: 0.0,
            deployed: false,
        }
    }

    /// The best way for `task` that keeps apart from `others`, if there is any way.
    pub fn route(
        &self,
        task: &RouteTask,
        from: Vec2,
        to: Vec2,
        others: &[&Route],
    ) -> Result<Option<TacticalRoute>, Error> {
        self.check_place(from, "the start")?;
        self.check_place(to, "the goal")?;
        self.check_threats(&task.threats)?;
        let (rules, mobility, weights) = (&self.rules.routes, self.mobility.of(task.class), task.weights);
        let watch = Watch::new(self, &task.threats);
        let watched = if task.threats.is_empty() { &Watch::new(self, &[Threat::Place(to)]) } else { &watch };
        // No route strays so far from its ends that the others matter.
        let reach_m = from.distance(to) + 4.0 * task.apart_m;
        let matters = |other: &&Route| lines::distance_m(&other.points, from.midpoint(to)) <= reach_m;
        let others =
            &others.iter().copied().filter(|other| task.apart_m > 0.0 && matters(other)).collect::<Vec<_>>();
        let crowding = (!others.is_empty()).then(|| self.crowding(others, task.apart_m));
        let exposed = if task.threats.is_empty() { 0.0 } else { weights.exposed };
        let open_share = mobility.on_surface(defilade_terrain::Surface::Open).max(f32::EPSILON);

        let weight = |at: Vec2, road: Option<&Road>| {
            let mut weight = 1.0 + if road.is_some() { 0.0 } else { weights.off_road };
            if exposed > 0.0 {
                weight += exposed * watch.exposure(Spot::new(at, task.height_m + MARGIN_M));
            }
            if weights.blind > 0.0 {
                weight += weights.blind * (1.0 - watched.exposure(Spot::new(at, task.height_m)));
            }
            if let Some((room, width_m)) = task.frontage {
                weight += rules.cramped * (1.0 - 2.0 * room.clearance_m(at) / width_m).max(0.0);
            }
            if let Some(crowding) = &crowding {
                // Routes that share an end must come together there.
                let free = (at.distance(from).min(at.distance(to)) / task.apart_m - 0.5).clamp(0.0, 1.0);
                weight += rules.crowded * free * crowding.smooth_at(at);
            }
            weight
                * road
                    .filter(|_| task.deployed)
                    .map_or(1.0, |road| (mobility.on_road(road) / open_share).max(1.0))
        };
        let is_plain = exposed + weights.off_road + weights.blind == 0.0
            && task.frontage.is_none()
            && crowding.is_none()
            && !task.deployed;
        let route = if is_plain {
            self.router.route(self.ground.edits, task.class, from, to)
        } else {
            self.router.route_weighted(self.ground.edits, task.class, from, to, &weight)
        };
        Ok(route.map(|route| self.measure(task, &watch, route, others)))
    }

    /// Up to `count` ways that lie `task.apart_m` apart for a good part of their length, the best first.
    pub fn alternatives(
        &self,
        task: &RouteTask,
        from: Vec2,
        to: Vec2,
        count: usize,
    ) -> Result<Vec<TacticalRoute>, Error> {
        let (mut found, mut failures): (Vec<TacticalRoute>, Vec<Route>) = (Vec::new(), Vec::new());
        while found.len() < count && failures.len() < MOST_FAILURES {
            let others: Vec<&Route> = found.iter().map(|one| &one.route).chain(&failures).collect();
            let Some(mut next) = self.route(task, from, to, &others)? else { break };
            next.crowded_m = crowded_m(&next.route, &others[..found.len()], task.apart_m);
            let is_distinct = |first: &TacticalRoute| {
                next.crowded_m < (1.0 - DISTINCT_SHARE) * next.route.length_m
                    && next.route.length_m <= LONGEST_DETOUR * first.route.length_m
                    && task.apart_m > 0.0
            };
            if found.first().is_none_or(is_distinct) {
                found.push(next);
            } else {
                failures.push(next.route);
            }
        }
        Ok(found)
    }

    /// How many of `routes` are near each place. One counts in full on it, and no more a little beyond `apart_m`.
    fn crowding(&self, routes: &[&Route], apart_m: f32) -> Layer<f32> {
        let size = self.grid().size_m();
        let cell_m = (apart_m / 5.0).max(size.max_element() / 1024.0);
        let count = (size / cell_m).ceil().max(Vec2::splat(2.0));
        let grid = Grid { cell_m, cols: count.x as u32, rows: count.y as u32, ..*self.grid() };
        let (mut crowding, mut own) = (Layer::filled(grid, 0.0), Layer::filled(grid, 0.0));
        for route in routes {
            let reach_m = (1.3 * apart_m).max(cell_m);
            own.bank(&route.points, reach_m, 1.0);
            let (low, high) = Polygon::new(route.points.clone()).bounds();
            for index in grid.cells_in_box(low - reach_m, high + reach_m).map(|cell| grid.index(cell)) {
                crowding.values[index] += std::mem::take(&mut own.values[index]).sqrt();
            }
        }
        crowding
    }

    fn measure(&self, task: &RouteTask, watch: &Watch, route: Route, others: &[&Route]) -> TacticalRoute {
        let (mobility, least_light) = (self.mobility.of(task.class), self.rules.sight.least_light);
        let line = lines::resampled(&route.points, STEP_M.max(self.grid().cell_m * 2.0));
        let length_m = |counts: &dyn Fn(usize) -> bool| {
            route.length_m * (0..line.len()).filter(|&at| counts(at)).count() as f32 / line.len() as f32
        };
        let is_cramped = |at: usize| {
            task.frontage.is_some_and(|(room, width_m)| {
                room.width_across(line[at], lines::heading(&line, at, 4)) < width_m
            })
        };
        TacticalRoute {
            exposed_m: length_m(&|at| watch.exposure(Spot::new(line[at], task.height_m)) > least_light),
            road_m: length_m(&|at| self.ground.going(mobility, line[at]).road.is_some()),
            cramped_m: length_m(&is_cramped),
            crowded_m: crowded_m(&route, others, task.apart_m),
            route,
        }
    }
}

/// How much of `route` is well within `apart_m` of one of `others`.
fn crowded_m(route: &Route, others: &[&Route], apart_m: f32) -> f32 {
    if others.is_empty() {
        return 0.0;
    }
    let line = lines::resampled(&route.points, (route.length_m / 200.0).max(STEP_M));
    let is_near =
        |at: &&Vec2| others.iter().any(|other| lines::distance_m(&other.points, **at) < 0.8 * apart_m);
    route.length_m * line.iter().filter(is_near).count() as f32 / line.len() as f32
}
