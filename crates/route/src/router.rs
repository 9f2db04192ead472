//! What callers see.

use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, OnceLock};

use defilade_base::Vec2;
use defilade_terrain::{Crossing, CrossingKind, Edits, MobilityClass, MobilityTable, Road, Terrain};
use serde::{Deserialize, Serialize};

use crate::cells::CLEARANCE_M;
use crate::crossings::Search;
use crate::frontier::Frontier;
use crate::query::{Baked, Query};
use crate::weights::Weight;

/// On a shorter way than this, trying the lanes is as quick as finding out whether they are needed.
const LANES_DOUBTED_M: f32 = 1000.0;

thread_local! {
    static SCRATCH: RefCell<Frontier> = RefCell::default();
}

/// A way over the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Route {
    /// At least two. Each leg passes [`Ground::can_move`](defilade_terrain::Ground::can_move).
    pub points: Vec<Vec2>,
    /// The length on the map.
    pub length_m: f32,
    /// The time that it takes at the class's typical top speed.
    pub time_s: f32,
    /// The time at each of `points`, from 0 to `time_s`.
    #[serde(default)]
    pub arrivals_s: Vec<f32>,
}

/// Finds routes on one map. Answers depend on the arguments alone, so all sides and threads can share it.
pub struct Router {
    terrain: Arc<Terrain>,
    mobility: MobilityTable,
    baked: Vec<OnceLock<Baked>>,
}

impl Router {
    /// A router that has baked nothing yet.
    pub fn new(terrain: Arc<Terrain>, mobility: &MobilityTable) -> Self {
        let baked = MobilityClass::ALL.iter().map(|_| OnceLock::new()).collect();
        Self { terrain, mobility: mobility.clone(), baked }
    }

    /// Bakes the graphs of `class` now, and not on first use. That takes one thread, so several classes
    /// are best prepared side by side.
    pub fn prepare(&self, class: MobilityClass) {
        self.baked(class);
    }

    /// The fastest way from `from` to `to`, or close to it, if there is a way.
    ///
    /// An end where the mover cannot stand, or that is walled in, is moved to the nearest usable point
    /// within 40 m.
    pub fn route(&self, edits: &Edits, class: MobilityClass, from: Vec2, to: Vec2) -> Option<Route> {
        let crossings = self.useful_crossings(edits, class, from, to);
        self.with_query(edits, class, None, |query, frontier| {
            Search::new(query, frontier, crossings, [from, to]).route()
        })
    }

    /// As [`route`](Self::route), but if `to` cannot be reached, the way to a point near it that can. That
    /// may be the start itself. `None` if there is no usable point at the start.
    pub fn route_toward(&self, edits: &Edits, class: MobilityClass, from: Vec2, to: Vec2) -> Option<Route> {
        let crossings = self.useful_crossings(edits, class, from, to);
        self.with_query(edits, class, None, |query, frontier| {
            let mut search = Search::new(query, frontier, crossings, [from, to]);
            search.route().or_else(|| search.approach())
        })
    }

    /// As [`route`](Self::route), but the way of about the least weighted time. The times that it reports
    /// are the true ones.
    ///
    /// `weight` gives the factor on the time spent at a place, along a road or (`None`) across country. It is
    /// asked about the middles of cells and of pieces of road up to 20 m long, at most once for each and only
    /// where the search leads. NaN or a factor below 1 counts as 1, and one above a million as a million.
    pub fn route_weighted(
        &self,
        edits: &Edits,
        class: MobilityClass,
        from: Vec2,
        to: Vec2,
        weight: &dyn Fn(Vec2, Option<&Road>) -> f32,
    ) -> Option<Route> {
        self.with_query(edits, class, Some(weight), |query, frontier| {
            Search::new(query, frontier, edits.crossings().to_vec(), [from, to]).route()
        })
    }

    /// Whether [`route`](Self::route) finds a way. Without edits, this needs no search.
    pub fn connected(&self, edits: &Edits, class: MobilityClass, from: Vec2, to: Vec2) -> bool {
        self.with_query(edits, class, None, |query, frontier| query.connected(frontier, from, to))
            || (!edits.crossings().is_empty() && self.route(edits, class, from, to).is_some())
    }

    /// The crossings, or none if it is plain that the fastest way gains nothing by them: no obstacle hinders it,
    /// and every laid bridge lies too far out of it.
    fn useful_crossings(&self, edits: &Edits, class: MobilityClass, from: Vec2, to: Vec2) -> Vec<Crossing> {
        let crossings = edits.crossings();
        let is_lane = |crossing: &Crossing| crossing.kind == CrossingKind::Lane;
        let is_worth_asking = from.distance(to) >= LANES_DOUBTED_M && crossings.iter().any(is_lane);
        let is_idle = |clear: Route| {
            let reach_m = clear.time_s * self.mobility.of(class).typical_top_speed_mps();
            let is_remote =
                |one: &Crossing| one.center().distance(from) + one.center().distance(to) > reach_m;
            crossings.iter().all(|one| is_lane(one) || is_remote(one))
        };
        if is_worth_asking && self.clear_route(edits, class, from, to).is_some_and(is_idle) {
            return Vec::new();
        }
        crossings.to_vec()
    }

    /// The route that there would be without obstacles and crossings, if it comes close to no obstacle.
    fn clear_route(&self, edits: &Edits, class: MobilityClass, from: Vec2, to: Vec2) -> Option<Route> {
        let mut cleared = Edits::default();
        for bridge in edits.dropped_bridges() {
            cleared.drop_bridge(bridge);
        }
        for ruin in edits.ruins() {
            cleared.raze(ruin);
        }
        let plain = self.with_query(&cleared, class, None, |query, frontier| query.route(frontier, from, to));
        let is_hindered = |leg: &[Vec2]| {
            let mut obstacles = edits.obstacles_to(self.mobility.of(class));
            obstacles.any(|ditch| ditch.stretch(leg[0], leg[1], CLEARANCE_M).is_some())
        };
        plain.filter(|route| !route.points.windows(2).any(is_hindered))
    }

    /// Baking must not use rayon: a worker that waited there could take up a job that waits for this lock.
    fn baked(&self, class: MobilityClass) -> &Baked {
        self.baked[class.on_ground() as usize]
            .get_or_init(|| Baked::new(&self.terrain, self.mobility.of(class)))
    }

    fn with_query<T>(
        &self,
        edits: &Edits,
        class: MobilityClass,
        weight: Option<Weight>,
        ask: impl FnOnce(&Query, &mut Frontier) -> T,
    ) -> T {
        let mobility = self.mobility.of(class);
        let hindering = edits.hindering(mobility);
        let mut query = Query::new(self.terrain.edited(&hindering), mobility, self.baked(class));
        if let Some(weight) = weight {
            query = query.weighted(weight);
        }
        // Taken and not borrowed, since a weight may ask for routes too.
        let mut frontier = SCRATCH.take();
        let answer = ask(&query, &mut frontier);
        SCRATCH.set(frontier);
        answer
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Router").field("grid", self.terrain.grid()).finish_non_exhaustive()
    }
}
