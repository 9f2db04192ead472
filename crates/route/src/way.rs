//! A route in the making, and its true times.

use defilade_base::{Vec2, math};

use crate::Route;
use crate::query::Query;

/// A point of a way, with the leg that leads to it.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub(crate) at: Vec2,
    /// The leg's weighted time.
    pub(crate) cost_s: f32,
    /// Its true time, if it runs on a road.
    pub(crate) road_time_s: Option<f32>,
    /// False inside a tunnel or on a bridge.
    pub(crate) on_ground: bool,
    /// False in the middle of a straight piece of road.
    pub(crate) bend: bool,
    /// Whether the shortcuts that start before it have been tried as things stand.
    pub(crate) tried: bool,
}

impl Corner {
    pub(crate) fn off_road(at: Vec2, cost_s: f32) -> Self {
        Self { at, cost_s, road_time_s: None, on_ground: true, bend: true, tried: false }
    }

    pub(crate) fn by_road(&self) -> bool {
        self.road_time_s.is_some()
    }
}

/// The start, and the corners after it.
pub(crate) struct Way(pub(crate) Vec<Corner>);

impl Way {
    pub(crate) fn cost_s(&self) -> f32 {
        self.0.iter().map(|corner| corner.cost_s).sum()
    }
}

impl Query<'_> {
    pub(crate) fn route_along(&self, Way(corners): &Way) -> Route {
        let (mut points, mut arrivals_s) =
            (Vec::with_capacity(corners.len()), Vec::with_capacity(corners.len()));
        let mut time_s = 0.0;
        points.push(corners[0].at);
        arrivals_s.push(time_s);
        for leg in corners.windows(2).filter(|leg| leg[0].at != leg[1].at) {
            time_s += match leg[1].road_time_s {
                Some(time_s) => time_s,
                None if self.weights.is_some() => self.line_time(leg[0].at, leg[1].at),
                None => leg[1].cost_s,
            };
            points.push(leg[1].at);
            arrivals_s.push(time_s);
        }
        if points.len() < 2 {
            points.push(corners[0].at);
            arrivals_s.push(time_s);
        }
        Route { length_m: math::line_length(&points), time_s, points, arrivals_s }
    }
}
