//! Where the enemy is, as well as that is known.

use defilade_base::{Vec2, math};
use defilade_terrain::MobilityClass;
use defilade_terrain::sight::Spot;

use crate::{Analyst, Area, Error};

/// An area has an eye in its middle and in this many parts around that.
const PARTS: usize = 6;
/// The places in each part among which its eye is chosen.
const TRIES: usize = 8;
/// A place among trees counts as this much lower when an eye is chosen.
const WOODED_M: f32 = 30.0;
/// How far an eye is moved to get it out of a house.
const OUTDOORS_M: f32 = 40.0;
/// A single place is watched with the ground this far around it.
const SURROUNDINGS_M: f32 = 150.0;
/// A direction is watched over this many degrees to each side.
const ARC_DEG: f32 = 12.0;

/// Where the enemy is, or may be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Threat {
    /// At a known place.
    Place(Vec2),
    /// Somewhere in an area, and most likely on its high, open ground.
    Area(Area),
    /// Somewhere along a grid bearing, in degrees clockwise from north.
    Bearing(f32),
}

impl Threat {
    /// Whether `at` is on the enemy's own ground, where no position can be taken up.
    pub(crate) fn holds(self, at: Vec2) -> bool {
        match self {
            Self::Place(place) => Area::new(place, SURROUNDINGS_M).contains(at),
            Self::Area(area) => area.contains(at),
            Self::Bearing(_) => false,
        }
    }
}

impl Analyst<'_> {
    /// As [`check_threats`](Self::check_threats), for a question that means nothing without any.
    pub(crate) fn require_threats(&self, threats: &[Threat]) -> Result<(), Error> {
        if threats.is_empty() { Err(Error::NoThreat) } else { self.check_threats(threats) }
    }

    pub(crate) fn check_threats(&self, threats: &[Threat]) -> Result<(), Error> {
        threats.iter().try_for_each(|threat| match *threat {
            Threat::Place(at) => self.check_place(at, "a threat"),
            Threat::Area(area) => self.check_area(area, "a threat's area"),
            Threat::Bearing(degrees) => {
                degrees.is_finite().then_some(()).ok_or(Error::OffMap("a threat's bearing"))
            }
        })
    }

    /// The places from which a threat is taken to look at `near`, the most typical first.
    pub(crate) fn eyes(&self, threat: Threat, near: Area) -> Vec<Spot> {
        let places = match threat {
            Threat::Place(at) => vec![self.outdoors(at)],
            Threat::Area(area) => self.vantages(area),
            Threat::Bearing(degrees) => self.beyond(near, degrees),
        };
        places.into_iter().map(|at| Spot::new(at, self.rules.sight.eye_m)).collect()
    }

    /// The fan of places at which a threat on a bearing is looked for, from the middle of it outward. Those
    /// beyond the map's edge are at the edge: whatever can be seen from there may be seen from beyond.
    pub(crate) fn fan(&self, from: Vec2, bearing_deg: f32) -> impl Iterator<Item = Vec2> {
        let ways = [0.0, -ARC_DEG, ARC_DEG].map(|turn_deg| math::heading_of(bearing_deg + turn_deg));
        ways.into_iter().flat_map(move |way| {
            let on_map = move |&range_m: &f32| {
                self.grid().clip(from, from + way * range_m).map_or(from, |ends| ends.1)
            };
            self.rules.sight.direction_ranges_m.iter().map(on_map)
        })
    }

    /// The best view near each place of the fan beyond an area.
    fn beyond(&self, area: Area, bearing_deg: f32) -> Vec<Vec2> {
        let rim = self.grid().clamp(area.center + math::heading_of(bearing_deg) * area.radius_m, 0.0);
        let vantage =
            |at: Vec2| self.highest(Area::new(at, at.distance(rim) / 10.0).points(self.grid(), TRIES));
        self.fan(rim, bearing_deg).map(|at| self.outdoors(vantage(at).unwrap_or(at))).collect()
    }

    /// About `count` places that together stand for all that is to be watched of `threats` from `near`.
    pub(crate) fn watch_points(&self, threats: &[Threat], near: Area, count: usize) -> Vec<Vec2> {
        let each = (count / threats.len().max(1)).max(1);
        let points = threats.iter().flat_map(|&threat| match threat {
            Threat::Place(at) => Area::new(at, SURROUNDINGS_M).points(self.grid(), each).collect(),
            Threat::Area(area) => area.points(self.grid(), each).collect(),
            Threat::Bearing(degrees) => self.beyond(near, degrees).into_iter().take(each).collect::<Vec<_>>(),
        });
        points.map(|at| self.outdoors(at)).collect()
    }

    /// `at`, or a place beside the building that stands there.
    pub(crate) fn outdoors(&self, at: Vec2) -> Vec2 {
        let foot = self.mobility.of(MobilityClass::Foot);
        let beside = self
            .ground
            .terrain
            .building_at(at)
            .and_then(|_| self.ground.nearest_standing(foot, at, OUTDOORS_M));
        beside.unwrap_or(at)
    }

    /// Of `places`, the one that promises the widest view.
    pub(crate) fn highest(&self, places: impl Iterator<Item = Vec2>) -> Option<Vec2> {
        let terrain = self.ground.terrain;
        let promise = |at: Vec2| {
            let index = self.grid().index(self.grid().cell_at(at));
            let is_closed_in = terrain.canopy()[index] > 0 || terrain.may_hold_building(index);
            terrain.height_at(at) - if is_closed_in { WOODED_M } else { 0.0 }
        };
        places
            .map(|at| (at, promise(at)))
            .reduce(|best, one| if one.1 > best.1 { one } else { best })
            .map(|best| best.0)
    }

    fn vantages(&self, area: Area) -> Vec<Vec2> {
        let Area { center, radius_m } = area.on(self.grid());
        let around = (0..PARTS)
            .map(|part| center + math::heading_of(360.0 * part as f32 / PARTS as f32) * radius_m / 1.5);
        let parts = [center].into_iter().chain(around).map(|middle| Area::new(middle, radius_m / 3.0));
        parts
            .filter_map(|part| self.highest(part.points(self.grid(), TRIES)))
            .map(|at| self.outdoors(at))
            .collect()
    }
}
