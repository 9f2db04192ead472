//! Routes by way of laid bridges and lanes: A* over their ends, whose edges are routed only when they come up.

use defilade_base::Vec2;
use defilade_terrain::{Crossing, Edits, Mobility};

use crate::Route;

/// Only this many crossings are tried: those that lie the least out of the way.
const MOST_CROSSINGS: usize = 6;
/// The places in a search's list of its start and its goal. The ends of the crossings follow.
const START: usize = 0;
const GOAL: usize = 1;

/// One search.
pub(crate) struct Search<'a> {
    mobility: &'a Mobility,
    crossings: Vec<Crossing>,
    places: Vec<Vec2>,
    /// The best way to each place that is settled.
    ways: Vec<Option<Route>>,
    /// For each place, the first of those that are known to be joined to it without any crossing.
    shores: Vec<usize>,
    /// The pairs of places that are known not to be. Finding that out takes a search of a whole shore.
    apart: Vec<[usize; 2]>,
}

/// An edge that may be taken next.
struct Edge {
    from: usize,
    to: usize,
    /// The whole way to its end, once it has been routed.
    way: Option<Route>,
    /// The least time in which the goal could be reached by it.
    least_s: f32,
}

impl<'a> Search<'a> {
    pub(crate) fn new(edits: &Edits, mobility: &'a Mobility, from: Vec2, to: Vec2) -> Self {
        let mut crossings = edits.crossings().to_vec();
        let detour_m = |one: &Crossing| one.center().distance(from) + one.center().distance(to);
        crossings.sort_by(|a, b| detour_m(a).total_cmp(&detour_m(b)));
        crossings.truncate(MOST_CROSSINGS);
        let ends = crossings.iter().flat_map(|one| [one.from, one.to]);
        let places: Vec<Vec2> = [from, to].into_iter().chain(ends).collect();
        let (ways, shores) = (vec![None; places.len()], (0..places.len()).collect());
        Self { mobility, crossings, places, ways, shores, apart: Vec::new() }
    }

    /// The fastest way, or else all that was reached. `route` knows nothing of crossings.
    pub(crate) fn run(
        mut self,
        mut route: impl FnMut(Vec2, Vec2) -> Option<Route>,
    ) -> Result<Route, Box<Self>> {
        let mut open = self.edges_from(START, 0.0);
        while let Some(index) = (0..open.len()).min_by(|&a, &b| open[a].least_s.total_cmp(&open[b].least_s)) {
            let edge = open.remove(index);
            let (from, to) = (self.places[edge.from], self.places[edge.to]);
            match edge.way {
                _ if self.ways[edge.to].is_some() => {}
                Some(way) if edge.to == GOAL => return Ok(way),
                Some(way) => {
                    open.extend(self.edges_from(edge.to, way.time_s));
                    self.ways[edge.to] = Some(way);
                }
                None => {
                    let Some(leg) = self
                        .along_crossing(from, to)
                        .or_else(|| self.overland([edge.from, edge.to], &mut route))
                    else {
                        continue;
                    };
                    let way = self.after(edge.from, leg);
                    let least_s = way.time_s + self.least_s(to, self.places[GOAL]);
                    open.push(Edge { way: Some(way), least_s, ..edge });
                }
            }
        }
        Err(Box::new(self))
    }

    /// The way that ends nearest to the goal, of those that `approach` finds from what was reached.
    pub(crate) fn approach(self, mut approach: impl FnMut(Vec2) -> Option<Route>) -> Option<Route> {
        let away_m = |at: Vec2| at.distance(self.places[GOAL]);
        let reached = (0..self.places.len()).filter(|&place| self.ways[place].is_some());
        let nearest = reached.min_by(|&a, &b| away_m(self.places[a]).total_cmp(&away_m(self.places[b])));
        let starts = [START].into_iter().chain(nearest);
        let ways = starts.filter_map(|start| Some(self.after(start, approach(self.places[start])?)));
        let short_m = |way: &Route| away_m(way.points[way.points.len() - 1]);
        ways.min_by(|a, b| short_m(a).total_cmp(&short_m(b)))
    }

    /// The way between two places that takes no crossing.
    fn overland(
        &mut self,
        ends: [usize; 2],
        route: &mut impl FnMut(Vec2, Vec2) -> Option<Route>,
    ) -> Option<Route> {
        let shores = |ends: &[usize; 2]| {
            let [a, b] = ends.map(|end| self.shores[end]);
            (a.min(b), a.max(b))
        };
        let (first, second) = shores(&ends);
        if self.apart.iter().any(|pair| shores(pair) == (first, second)) {
            return None;
        }
        let way = route(self.places[ends[0]], self.places[ends[1]]);
        match way {
            Some(_) => {
                self.shores.iter_mut().filter(|shore| **shore == second).for_each(|shore| *shore = first)
            }
            None if first != second => self.apart.push(ends),
            None => {}
        }
        way
    }

    fn edges_from(&self, from: usize, time_s: f32) -> Vec<Edge> {
        let edge = |to: usize| {
            let (a, b) = (self.places[from], self.places[to]);
            let least_s = time_s + self.least_s(a, b) + self.least_s(b, self.places[GOAL]);
            Edge { from, to, way: None, least_s }
        };
        (GOAL..self.places.len()).filter(|&to| to != from).map(edge).collect()
    }

    fn least_s(&self, from: Vec2, to: Vec2) -> f32 {
        from.distance(to) / self.mobility.typical_top_speed_mps()
    }

    /// The straight way between two places on one crossing.
    fn along_crossing(&self, from: Vec2, to: Vec2) -> Option<Route> {
        self.crossings.iter().find(|one| one.covers(from) && one.covers(to))?;
        let time_s = self.least_s(from, to) / self.mobility.on_crossing();
        Some(Route {
            points: vec![from, to],
            length_m: from.distance(to),
            time_s,
            arrivals_s: vec![0.0, time_s],
        })
    }

    /// The way to a settled place, and on by `leg`.
    fn after(&self, place: usize, leg: Route) -> Route {
        let Some(mut way) = self.ways[place].clone() else { return leg };
        for (point, arrival_s) in leg.points.into_iter().zip(leg.arrivals_s) {
            if way.points.last() != Some(&point) {
                way.points.push(point);
                way.arrivals_s.push(way.time_s + arrival_s);
            }
        }
        (way.length_m, way.time_s) = (way.length_m + leg.length_m, way.time_s + leg.time_s);
        way
    }
}
