//! What every question is asked of, and how one can be wrong.

use defilade_base::{Vec2, math};
use defilade_route::Router;
use defilade_terrain::{Grid, Ground, MobilityTable};

use crate::Rules;

/// Reads one map as one side believes it is. It keeps nothing, so it always follows the edits.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Analyst<'a> {
    /// The map with its edits.
    pub ground: Ground<'a>,
    /// How movers go.
    pub mobility: &'a MobilityTable,
    /// The router for that map and those movers.
    pub router: &'a Router,
    /// Thresholds and weights.
    pub rules: &'a Rules,
}

/// A question that cannot be answered as it was put. Finding nothing is no error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The place that it names is off the map.
    #[error("{0} is off the map")]
    OffMap(&'static str),
    /// The area that it names has no size.
    #[error("{0} is empty; give it a radius above 0")]
    EmptyArea(&'static str),
    /// The question is about threats, and none was given.
    #[error("it needs at least one threat: a place, an area or a direction")]
    NoThreat,
    /// A vehicle's heights contradict each other.
    #[error("the eye must be higher than the hull, and the hull higher than the ground")]
    Heights,
}

/// A round piece of ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// Its middle.
    pub center: Vec2,
    /// How far it reaches.
    pub radius_m: f32,
}

impl Area {
    /// The ground within `radius_m` of `center`.
    pub const fn new(center: Vec2, radius_m: f32) -> Self {
        Self { center, radius_m }
    }

    /// Whether `at` lies in it.
    pub fn contains(&self, at: Vec2) -> bool {
        at.distance_squared(self.center) <= self.radius_m * self.radius_m
    }

    /// Those of `count` evenly spread points that lie on the map, from the middle outward.
    pub(crate) fn points(self, grid: &Grid, count: usize) -> impl Iterator<Item = Vec2> {
        let pitch_m = self.on(grid).radius_m / (count as f32).sqrt();
        let points = (0..count).map(move |number| self.center + math::spiral(number as f32) * pitch_m);
        points.filter(|&at| grid.contains(at))
    }

    /// No larger than it takes to cover the map.
    pub(crate) fn on(self, grid: &Grid) -> Self {
        let farthest_m = self.center.max(grid.size_m() - self.center).length();
        Self { radius_m: self.radius_m.min(farthest_m), ..self }
    }
}

impl<'a> Analyst<'a> {
    /// An analyst of `ground`. `router` must have been made for the same map and `mobility`.
    pub fn new(
        ground: Ground<'a>,
        mobility: &'a MobilityTable,
        router: &'a Router,
        rules: &'a Rules,
    ) -> Self {
        Self { ground, mobility, router, rules }
    }

    pub(crate) fn grid(&self) -> &'a Grid {
        self.ground.terrain.grid()
    }

    pub(crate) fn check_place(&self, at: Vec2, name: &'static str) -> Result<(), Error> {
        if self.grid().contains(at) { Ok(()) } else { Err(Error::OffMap(name)) }
    }

    pub(crate) fn check_area(&self, area: Area, name: &'static str) -> Result<(), Error> {
        self.check_place(area.center, name)?;
        if area.radius_m > 0.0 { Ok(()) } else { Err(Error::EmptyArea(name)) }
    }
}

/// The best of `ranked`, which come best first, such that no two are nearer than `spacing_m`.
pub(crate) fn spaced<T>(
    ranked: impl IntoIterator<Item = T>,
    place: impl Fn(&T) -> Vec2,
    spacing_m: f32,
) -> impl Iterator<Item = T> {
    let mut taken: Vec<Vec2> = Vec::new();
    ranked.into_iter().filter(move |one| {
        let at = place(one);
        let is_free = taken.iter().all(|other| other.distance_squared(at) >= spacing_m * spacing_m);
        taken.extend(is_free.then_some(at));
        is_free
    })
}

/// Sorts from the highest `merit` down. Equals keep their order.
pub(crate) fn rank<T>(items: &mut [T], merit: impl Fn(&T) -> f32) {
    items.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
}
