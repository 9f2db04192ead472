//! Routes by way of laid bridges and lanes.
//!
//! The legs between their ends are costly to route, and most are of no use. So each leg starts with a guess that is
//! too low, and only those on what then seems the fastest way are looked at more closely.

use defilade_base::Vec2;
use defilade_terrain::Crossing;

use crate::Route;
use crate::frontier::Frontier;
use crate::query::Query;

/// Only this many crossings are tried: those that lie the least out of the way.
const MOST_CROSSINGS: usize = 6;
/// The places in a search's list of its start and its goal. The ends of the crossings follow.
const START: usize = 0;
const GOAL: usize = 1;
/// A leg is taken to last at least this share of its time on the overview.
const OVERVIEW_SHARE: f32 = 0.95;
/// Legs are compared by their true time, since under weights every guess would be far too low and all would be
/// routed. But one that weighs more than this many times as much counts as that much slower.
const BEARABLE_WEIGHT: f32 = 20.0;

/// What is known of the leg from one place to another.
#[derive(Clone)]
enum Known {
    /// Its time in a straight line at top speed.
    Guessed(f32),
    /// Its time by the overview, which knows no ditches.
    Estimated(f32),
    /// With the time that it counts for.
    Overland(Route, f32),
    OnCrossing(Route),
    Impossible,
}

impl Known {
    fn time_s(&self) -> f32 {
        match self {
            Self::Guessed(time_s) | Self::Estimated(time_s) | Self::Overland(_, time_s) => *time_s,
            Self::OnCrossing(route) => route.time_s,
            Self::Impossible => f32::INFINITY,
        }
    }
}

/// One search. Its query knows nothing of crossings.
pub(crate) struct Search<'a> {
    query: &'a Query<'a>,
    frontier: &'a mut Frontier,
    places: Vec<Vec2>,
    /// By the place that it starts at, and the one that it ends at.
    legs: Vec<Vec<Known>>,
    /// For each place, the first of those that are known to be joined to it without any crossing.
    shores: Vec<usize>,
    /// The pairs of places that are known not to be. Finding that out takes a search of a whole shore.
    apart: Vec<[usize; 2]>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        query: &'a Query<'a>,
        frontier: &'a mut Frontier,
        mut crossings: Vec<Crossing>,
        [from, to]: [Vec2; 2],
    ) -> Self {
        let detour_m = |one: &Crossing| one.center().distance(from) + one.center().distance(to);
        crossings.sort_by(|a, b| detour_m(a).total_cmp(&detour_m(b)));
        crossings.truncate(MOST_CROSSINGS);
        let ends = crossings.iter().flat_map(|one| [one.from, one.to]);
        let places: Vec<Vec2> = [from, to].into_iter().chain(ends).collect();
        let leg = |from: Vec2, to: Vec2| {
            let length_m = from.distance(to);
            let least_s = length_m / query.mobility.typical_top_speed_mps();
            if !crossings.iter().any(|one| one.covers(from) && one.covers(to)) {
                return Known::Guessed(least_s);
            }
            let time_s = least_s / query.mobility.on_crossing();
            Known::OnCrossing(Route {
                points: vec![from, to],
                length_m,
                time_s,
                arrivals_s: vec![0.0, time_s],
            })
        };
        let legs = places.iter().map(|&from| places.iter().map(|&to| leg(from, to)).collect()).collect();
        let shores = (0..places.len()).collect();
        Self { query, frontier, places, legs, shores, apart: Vec::new() }
    }

    /// The fastest way to the goal, or close to it.
    pub(crate) fn route(&mut self) -> Option<Route> {
        if let [from, to] = self.places[..] {
            return self.query.route(self.frontier, from, to);
        }
        self.way_to(GOAL)
    }

    /// The way that ends nearest to a goal that cannot be reached: from the start, or from the nearest end of a
    /// crossing that can.
    pub(crate) fn approach(mut self) -> Option<Route> {
        let (start, goal) = (self.places[START], self.places[GOAL]);
        let mut ends: Vec<usize> = (GOAL + 1..self.places.len()).collect();
        ends.sort_by(|&a, &b| self.places[a].distance(goal).total_cmp(&self.places[b].distance(goal)));
        let nearest = ends.into_iter().find_map(|end| Some((self.way_to(end)?, self.places[end])));
        let by_crossing =
            nearest.and_then(|(way, end)| Some(joined(way, &self.query.approach(self.frontier, end, goal)?)));
        let short_m = |way: &Route| way.points[way.points.len() - 1].distance(goal);
        let ways = self.query.approach(self.frontier, start, goal).into_iter().chain(by_crossing);
        ways.min_by(|a, b| short_m(a).total_cmp(&short_m(b)))
    }

    fn way_to(&mut self, target: usize) -> Option<Route> {
        loop {
            let path = self.fastest_path(target)?;
            let pairs = || path.windows(2).map(|pair| [pair[0], pair[1]]);
            let known = |&[from, to]: &[usize; 2]| &self.legs[from][to];
            let guessed = pairs().find(|ends| matches!(known(ends), Known::Guessed(_)));
            let estimated = || pairs().find(|ends| matches!(known(ends), Known::Estimated(_)));
            if let Some([from, to]) = guessed.or_else(estimated) {
                self.legs[from][to] = self.closer_look([from, to]);
                continue;
            }
            let mut routes = pairs().filter_map(|ends| match known(&ends) {
                Known::Overland(route, _) | Known::OnCrossing(route) => Some(route),
                _ => None,
            });
            let first = routes.next()?.clone();
            return Some(routes.fold(first, joined));
        }
    }

    /// The places on what seems the fastest way to `target`, by Dijkstra's method. No two legs overland follow
    /// each other, since one would do for both.
    fn fastest_path(&self, target: usize) -> Option<Vec<usize>> {
        // A state is a place, doubled, and one more if it was reached overland.
        let mut best = vec![(f32::INFINITY, 2 * START); 2 * self.places.len()];
        best[2 * START].0 = 0.0;
        let mut open: Vec<usize> = (0..best.len()).collect();
        let mut state = loop {
            let nearest = (0..open.len()).min_by(|&a, &b| best[open[a]].0.total_cmp(&best[open[b]].0))?;
            let state = Some(open.remove(nearest)).filter(|&state| best[state].0.is_finite())?;
            if state / 2 == target {
                break state;
            }
            for (to, leg) in self.legs[state / 2].iter().enumerate().skip(GOAL) {
                let is_overland = !matches!(leg, Known::OnCrossing(_));
                let (next, time_s) = (2 * to + usize::from(is_overland), best[state].0 + leg.time_s());
                if to != state / 2 && !(is_overland && state % 2 == 1) && time_s < best[next].0 {
                    best[next] = (time_s, state);
                }
            }
        };
        let mut path = vec![target];
        while state != 2 * START {
            state = best[state].1;
            path.push(state / 2);
        }
        path.reverse();
        Some(path)
    }

    /// Estimates a long leg that was guessed, and routes any other.
    fn closer_look(&mut self, ends: [usize; 2]) -> Known {
        let shores = |ends: &[usize; 2]| {
            let [a, b] = ends.map(|end| self.shores[end]);
            (a.min(b), a.max(b))
        };
        let (first, second) = shores(&ends);
        if self.apart.iter().any(|pair| shores(pair) == (first, second)) {
            return Known::Impossible;
        }
        let [from, to] = ends.map(|end| self.places[end]);
        if let Known::Guessed(least_s) = self.legs[ends[0]][ends[1]]
            && !self.query.is_short(from, to)
            && let Some(time_s) = self.query.overview_time_s(self.frontier, from, to)
        {
            return Known::Estimated(least_s.max(OVERVIEW_SHARE * time_s));
        }
        let Some(way) = self.query.best_way(self.frontier, from, to) else {
            self.apart.extend((first != second).then_some(ends));
            return Known::Impossible;
        };
        self.shores.iter_mut().filter(|shore| **shore == second).for_each(|shore| *shore = first);
        let route = self.query.route_along(&way);
        let time_s = route.time_s.max(way.cost_s() / BEARABLE_WEIGHT);
        Known::Overland(route, time_s)
    }
}

/// A way, and on by `leg`.
fn joined(mut way: Route, leg: &Route) -> Route {
    for (&point, arrival_s) in leg.points.iter().zip(&leg.arrivals_s) {
        if way.points.last() != Some(&point) {
            way.points.push(point);
            way.arrivals_s.push(way.time_s + arrival_s);
        }
    }
    (way.length_m, way.time_s) = (way.length_m + leg.length_m, way.time_s + leg.time_s);
    way
}
