//! What the map offers a battle: objectives, ground to start from, and the ways between.

use std::sync::Arc;

use defilade_base::{Vec2, math, vec2};
use defilade_model::Scenario;
use defilade_route::{Route, Router};
use defilade_terrain::sight::Spot;
use defilade_terrain::{Edits, MobilityClass, MobilityTable, PlaceKind, Terrain};

use super::Force;
use super::plan::{Landmark, Station};
use crate::deploy::{Footing, Stance};
use crate::reading::Key;
use crate::resolve::{self, check_name};
use crate::{Error, bundled_catalog};

/// Ground this close to a position stands for it.
pub const NEAR_M: f32 = 150.0;
/// Positions keep this far inside the map, so that they stay on it when rounded.
pub const EDGE_M: f32 = 5.0;
/// The height of a vehicle, and of its sights.
pub const VEHICLE_M: f32 = 2.5;
/// A name this close to a position is its name.
const NAMED_WITHIN_M: f32 = 400.0;
/// Hills are looked for in this many squares across the map, unless those would be under a kilometer.
const HILL_SQUARES: f32 = 30.0;
/// Ground that stands this far above its surroundings commands them.
const COMMANDING_M: f32 = 30.0;

/// A map with its router.
pub struct Survey {
    /// The map.
    pub terrain: Arc<Terrain>,
    router: Router,
}

impl Survey {
    /// A survey of `terrain`.
    pub fn new(terrain: Arc<Terrain>) -> Self {
        Self { router: Router::new(terrain.clone(), MobilityTable::bundled()), terrain }
    }

    /// The ground as wheeled vehicles find it. Where they can start, so can all others.
    pub fn footing(&self) -> Footing<'_> {
        Footing {
            ground: self.terrain.ground(),
            mobility: MobilityTable::bundled().of(MobilityClass::Wheeled),
        }
    }

    /// The nearest point to `at` where vehicles can start.
    pub fn ground_near(&self, at: Vec2, radius_m: f32) -> Option<Vec2> {
        let grid = self.terrain.grid();
        self.footing().nearest(grid.clamp(at, 10.0 * EDGE_M), radius_m).map(|at| grid.clamp(at, EDGE_M))
    }

    /// The fastest way on tracks from `from` to the ground at `to`.
    pub fn route(&self, from: Vec2, to: Vec2) -> Option<Route> {
        let (from, to) = (self.ground_near(from, NEAR_M)?, self.ground_near(to, NEAR_M)?);
        self.router.route(&Edits::default(), MobilityClass::Tracked, from, to)
    }

    /// How well a vehicle at `target` shows to one at `eye`, from 0 to 1.
    pub fn shows(&self, eye: Vec2, target: Vec2) -> f32 {
        let sight = self.terrain.ground().sight(Spot::new(eye, VEHICLE_M), Spot::new(target, VEHICLE_M));
        sight.exposed * sight.light
    }

    /// How badly the ground at `at` suits a force of `extent_m` as a start, from 0 to 2: by how much of it
    /// is hard going or off the map, and how much can be seen from around `watched_from`.
    pub fn drawbacks(&self, at: Vec2, extent_m: f32, watched_from: Vec2) -> f32 {
        let (footing, grid) = (self.footing(), self.terrain.grid());
        let eyes: Vec<Vec2> =
            disk(watched_from, 400.0).step_by(2).filter(|&eye| grid.contains(eye)).collect();
        let drawbacks: Vec<f32> = disk(at, extent_m / 2.0)
            .map(|spot| {
                footing.hardship(spot) + eyes.iter().map(|&eye| self.shows(eye, spot)).fold(0.0, f32::max)
            })
            .collect();
        drawbacks.iter().sum::<f32>() / drawbacks.len() as f32
    }

    /// The map's settlements and hills.
    pub fn landmarks(&self) -> Vec<Landmark> {
        let settlements = self.terrain.features().places.iter().filter_map(|place| {
            let merit = match place.kind {
                PlaceKind::Village => 1.0,
                PlaceKind::Town => 0.8,
                PlaceKind::Hamlet => 0.6,
                _ => return None,
            };
            Some(Landmark { merit, ..self.landmark_at(place.at) })
        });
        settlements.chain(self.hills()).collect()
    }

    /// The highest usable ground in each square of the map.
    fn hills(&self) -> impl Iterator<Item = Landmark> {
        let size_m = self.terrain.grid().size_m();
        let side_m = (size_m.max_element() / HILL_SQUARES).max(1000.0).min(size_m.min_element() / 3.0);
        let squares = (size_m / side_m).floor();
        let middles = (0..squares.element_product() as u32).map(move |index| {
            (vec2((index % squares.x as u32) as f32, (index / squares.x as u32) as f32) + 0.5) * side_m
        });
        middles.filter_map(move |middle| {
            let height_m = |at: &Vec2| self.terrain.height_at(*at);
            let usable = disk(middle, side_m / 2.0).filter(|&at| self.footing().holds(at));
            let top = usable.max_by(|a, b| height_m(a).total_cmp(&height_m(b)))?;
            let around: Vec<f32> = disk(top, side_m).map(|at| height_m(&at)).collect();
            let rise_m = height_m(&top) - around.iter().sum::<f32>() / around.len() as f32;
            let openness = 1.0 - 0.7 * self.footing().hardship(top);
            Some(Landmark {
                merit: 0.6 * (rise_m / COMMANDING_M).clamp(0.0, 1.0) * openness,
                ..self.landmark_at(top)
            })
        })
    }

    /// The point `at`, called after the place there or else by its height.
    pub fn landmark_at(&self, at: Vec2) -> Landmark {
        let places = self.terrain.features().places.iter();
        let near = places.filter(|place| {
            place.at.distance(at) < NAMED_WITHIN_M && check_name(&place.name, &Key::default()).is_ok()
        });
        let name = match near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at))) {
            Some(place) => place.name.clone(),
            None => format!("Point {:.0}", self.terrain.height_at(at)),
        };
        Landmark { name, at: self.terrain.grid().clamp(at, EDGE_M), merit: 0.0 }
    }

    /// How far `at` lies inside the map.
    pub fn inside_m(&self, at: Vec2) -> f32 {
        at.min(self.terrain.grid().size_m() - at).min_element()
    }

    /// Resolves a scenario's text, whose lines the user has never seen.
    pub fn rehearse(&self, text: &str) -> Result<Scenario, Error> {
        let file = toml::from_str(text).map_err(|cause| Error::new(cause, None))?;
        Ok(resolve::scenario(&file, &self.terrain, &bundled_catalog())?)
    }

    /// A force deployed by itself, and the stations of its units.
    pub fn deploy(&self, force: &Force, stance: Stance) -> Result<(Scenario, Vec<Station>), Error> {
        let scenario = self.rehearse(&format!(
            "sides = [{{ name = 'any' }}]\n[[units]]\nside = 'any'\ntype = '{}'\ncount = {}\nat = {}\nfacing = {}",
            force.template,
            force.count,
            resolve::written(&self.terrain, stance.at),
            super::text::bearing(stance.heading),
        ))?;
        let tops = scenario.units.iter().filter(|unit| unit.parent.is_none());
        let stations = (tops.zip(1..))
            .map(|(unit, number)| Station {
                name: force.unit_name(number),
                at: self.terrain.grid().clamp(unit.at, EDGE_M),
                heading: stance.heading,
            })
            .collect();
        Ok((scenario, stations))
    }
}

/// Twenty-five points spread evenly over a disk, by the golden angle.
fn disk(center: Vec2, radius_m: f32) -> impl Iterator<Item = Vec2> {
    (0..25).map(move |n| center + math::heading_of(137.5 * n as f32) * radius_m * (n as f32 / 24.0).sqrt())
}

/// The refusal when no ground was found. `given` says whether the user chose any of it.
pub fn no_way(given: bool) -> Error {
    let (message, help) = if given {
        (
            "vehicles have no way between the start and the objective",
            "move one of them, or leave it out to have it chosen",
        )
    } else {
        (
            "no ground was found on this map that vehicles can fight over",
            "give the start and the objective, or use another map",
        )
    };
    Error::new(message, Some(help.to_owned()))
}
