//! What callers see.

use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, OnceLock};

use defilade_base::Vec2;
use defilade_terrain::{Edits, MobilityClass, MobilityTable, Road, Terrain};
use serde::{Deserialize, Serialize};

use crate::frontier::Frontier;
use crate::query::{Baked, Query};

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
        SCRATCH.with_borrow_mut(|frontier| self.query(edits, class).route(frontier, from, to))
    }

    /// As [`route`](Self::route), but if `to` cannot be reached, the way to a point near it that can. That
    /// may be the start itself. `None` if there is no usable point at the start.
    pub fn route_toward(&self, edits: &Edits, class: MobilityClass, from: Vec2, to: Vec2) -> Option<Route> {
        let query = self.query(edits, class);
        SCRATCH.with_borrow_mut(|frontier| {
            query.route(frontier, from, to).or_else(|| query.approach(frontier, from, to))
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
        // Taken and not borrowed, since `weight` may ask for routes too.
        let mut frontier = SCRATCH.take();
        let route = self.query(edits, class).weighted(weight).route(&mut frontier, from, to);
        SCRATCH.set(frontier);
        route
    }

    /// Whether [`route`](Self::route) finds a way. Without edits, this needs no search.
    pub fn connected(&self, edits: &Edits, class: MobilityClass, from: Vec2, to: Vec2) -> bool {
        SCRATCH.with_borrow_mut(|frontier| self.query(edits, class).connected(frontier, from, to))
    }

    /// Baking must not use rayon: a worker that waited there could take up a job that waits for this lock.
    fn baked(&self, class: MobilityClass) -> &Baked {
        self.baked[class as usize].get_or_init(|| Baked::new(&self.terrain, self.mobility.of(class)))
    }

    fn query<'a>(&'a self, edits: &'a Edits, class: MobilityClass) -> Query<'a> {
        Query::new(self.terrain.edited(edits), self.mobility.of(class), self.baked(class))
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Router").field("grid", self.terrain.grid()).finish_non_exhaustive()
    }
}
