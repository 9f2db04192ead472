//! Reconnaissance routes, which see the most of an area soonest.
//!
//! The area stands as some hundred places. The route goes, leg by leg, to the vantage point that shows the
//! most of those not yet seen for the way there, counting what is seen on that way.

use defilade_base::Vec2;
use defilade_route::Route;
use defilade_terrain::sight::Spot;
use defilade_terrain::{MobilityClass, Surface};
use rayon::prelude::*;

use crate::analyst::rank;
use crate::{Analyst, Area, Error, lines};

const PLACES: usize = 900;
const VANTAGES: usize = 500;
/// Each vantage point is the highest of this many around it.
const TRIES: usize = 5;
/// Vantage points lie in the area, and this much farther out.
const OUTSKIRTS: f32 = 1.25;
/// The most promising vantage points are routed to, this many for each leg.
const ROUTED: usize = 8;
/// The scout looks around this often on the way.
const LOOK_M: f32 = 80.0;
/// A halt to look costs as much as this much of the way.
const HALT_M: f32 = 100.0;
/// A leg that would show less than this share of the area for each radius of its length is not worth it.
const LEAST_YIELD: f32 = 0.01;
const MOST_LEGS: usize = 200;

/// What a reconnaissance is to do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReconTask {
    /// Where the scout starts.
    pub from: Vec2,
    /// What it is to see.
    pub area: Area,
    /// How it moves.
    pub class: MobilityClass,
    /// The height of its eye.
    pub eye_m: f32,
    /// The height of what it looks for.
    pub target_m: f32,
    /// How far it makes that out.
    pub range_m: f32,
    /// The route ends at this length at the latest.
    pub most_length_m: f32,
}

impl ReconTask {
    /// A scout with an eye 2.5 m high, which makes out targets 2 m high at 1500 m, and goes on for as long
    /// as that shows anything worth the way.
    pub fn new(from: Vec2, area: Area, class: MobilityClass) -> Self {
        Self { from, area, class, eye_m: 2.5, target_m: 2.0, range_m: 1500.0, most_length_m: f32::INFINITY }
    }
}

/// The end of one leg of a reconnaissance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReconStop {
    /// Where it is.
    pub at: Vec2,
    /// Its place among the route's points.
    pub point: usize,
    /// How far the scout has come.
    pub distance_m: f32,
    /// How long that has taken, without halts.
    pub time_s: f32,
    /// The share of the area seen so far.
    pub seen: f32,
}

/// A reconnaissance route.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recon {
    /// The way.
    pub points: Vec<Vec2>,
    /// When the scout is at each of them.
    pub arrivals_s: Vec<f32>,
    /// The start, and then each vantage point. The last has the totals.
    pub stops: Vec<ReconStop>,
}

/// One way on, and the places that it shows for the first time.
struct Leg {
    vantage: usize,
    points: Vec<Vec2>,
    arrivals_s: Vec<f32>,
    length_m: f32,
    shown: Vec<usize>,
    /// Places shown for each meter of effort.
    pace: f32,
}

struct Scout<'a> {
    analyst: Analyst<'a>,
    task: ReconTask,
    places: Vec<Spot>,
    seen: Vec<bool>,
}

impl Analyst<'_> {
    /// The route, or none if the area has no dry ground or the scout can get to no view of it.
    pub fn recon(&self, task: &ReconTask) -> Result<Option<Recon>, Error> {
        self.check_place(task.from, "the start")?;
        self.check_area(task.area, "the area")?;
        let (area, foot) = (task.area.on(self.grid()), self.mobility.of(MobilityClass::Foot));
        let places = area.points(self.grid(), PLACES).filter(|&at| self.ground.can_stand(foot, at));
        let places: Vec<Spot> = places.map(|at| Spot::new(at, task.target_m)).collect();
        let mut scout = Scout { analyst: *self, task: *task, seen: vec![false; places.len()], places };

        let mut vantages: Vec<(Vec2, Vec<usize>)> =
            self.vantage_points(task, area).into_par_iter().map(|at| (at, scout.shown_from(&[at]))).collect();
        let mut recon = Recon { points: vec![task.from], arrivals_s: vec![0.0], stops: Vec::new() };
        let mut stop = ReconStop { at: task.from, point: 0, distance_m: 0.0, time_s: 0.0, seen: 0.0 };
        stop.seen = scout.note(&scout.shown_from(&[task.from]));
        recon.stops.push(stop);
        while recon.stops.len() <= MOST_LEGS && stop.distance_m < 0.999 * task.most_length_m {
            vantages.iter_mut().for_each(|(_, shown)| shown.retain(|&place| !scout.seen[place]));
            vantages.retain(|(_, shown)| !shown.is_empty());
            let Some(leg) = scout.best_leg(&vantages, stop) else { break };
            let is_meager = leg.pace * area.radius_m < LEAST_YIELD * scout.places.len() as f32;
            if is_meager && task.most_length_m.is_infinite() && recon.stops.len() > 1 {
                break;
            }
            if recon.stops.len() == 1 {
                // The router may have moved the start out of a house.
                recon.points[0] = leg.points[0];
            }
            recon.points.extend(&leg.points[1..]);
            recon.arrivals_s.extend(leg.arrivals_s[1..].iter().map(|time_s| stop.time_s + time_s));
            stop = ReconStop {
                at: leg.points[leg.points.len() - 1],
                point: recon.points.len() - 1,
                distance_m: stop.distance_m + leg.length_m,
                time_s: recon.arrivals_s[recon.arrivals_s.len() - 1],
                seen: scout.note(&leg.shown),
            };
            recon.stops.push(stop);
            vantages.swap_remove(leg.vantage);
        }
        Ok((stop.seen > 0.0 || recon.stops.len() > 1).then_some(recon))
    }

    fn vantage_points(&self, task: &ReconTask, area: Area) -> Vec<Vec2> {
        let (mobility, wide) =
            (self.mobility.of(task.class), Area::new(area.center, OUTSKIRTS * area.radius_m));
        let pitch_m = wide.radius_m / (VANTAGES as f32).sqrt();
        let best_near = |middle: Vec2| {
            let around = Area::new(middle, pitch_m).points(self.grid(), TRIES);
            let at = self.highest(around.filter(|&at| self.ground.can_stand(mobility, at)))?;
            self.router.connected(self.ground.edits, task.class, task.from, at).then_some(at)
        };
        wide.points(self.grid(), VANTAGES).collect::<Vec<_>>().into_par_iter().filter_map(best_near).collect()
    }
}

impl Scout<'_> {
    /// The places not yet seen that one of `points` sees.
    fn shown_from(&self, points: &[Vec2]) -> Vec<usize> {
        let sees = |at: Vec2, place: Spot| {
            at.distance_squared(place.at) <= self.task.range_m * self.task.range_m
                && self.analyst.sees(Spot::new(at, self.task.eye_m), place)
        };
        let unseen = (0..self.places.len()).filter(|&place| !self.seen[place]);
        unseen.filter(|&place| points.iter().any(|&at| sees(at, self.places[place]))).collect()
    }

    /// Marks places as seen, and gives the share that is.
    fn note(&mut self, shown: &[usize]) -> f32 {
        shown.iter().for_each(|&place| self.seen[place] = true);
        self.seen.iter().filter(|&&seen| seen).count() as f32 / self.seen.len().max(1) as f32
    }

    fn best_leg(&self, vantages: &[(Vec2, Vec<usize>)], from: ReconStop) -> Option<Leg> {
        let mut promising: Vec<usize> = (0..vantages.len()).collect();
        rank(&mut promising, |&one| {
            vantages[one].1.len() as f32 / (from.at.distance(vantages[one].0) + HALT_M)
        });
        promising.truncate(ROUTED);
        let Analyst { router, ground, .. } = self.analyst;
        let legs = promising.into_par_iter().filter_map(|vantage| {
            let route = router.route(ground.edits, self.task.class, from.at, vantages[vantage].0)?;
            Some(self.leg(vantage, route, self.task.most_length_m - from.distance_m))
        });
        legs.collect::<Vec<Leg>>().into_iter().max_by(|a, b| a.pace.total_cmp(&b.pace))
    }

    fn leg(&self, vantage: usize, route: Route, most_m: f32) -> Leg {
        let (mut points, mut arrivals_s, mut length_m) = (route.points, route.arrivals_s, 0.0);
        for next in 1..points.len() {
            let step_m = points[next - 1].distance(points[next]);
            if length_m + step_m > most_m {
                let share = (most_m - length_m) / step_m;
                points[next] = points[next - 1].lerp(points[next], share);
                arrivals_s[next] = arrivals_s[next - 1] + (arrivals_s[next] - arrivals_s[next - 1]) * share;
                points.truncate(next + 1);
                arrivals_s.truncate(next + 1);
                length_m = most_m;
                break;
            }
            length_m += step_m;
        }
        let shown = self.shown_from(&lines::resampled(&points, LOOK_M)[1..]);
        // Effort is half distance and half time, counted as the way that it buys on open ground.
        let mobility = self.analyst.mobility.of(self.task.class);
        let open_mps = mobility.typical_top_speed_mps() * mobility.on_surface(Surface::Open);
        let effort_m = (length_m + arrivals_s[arrivals_s.len() - 1] * open_mps) / 2.0 + HALT_M;
        Leg { vantage, pace: shown.len() as f32 / effort_m, points, arrivals_s, length_m, shown }
    }
}
