//! A map's interiors, each made when it is first asked for.

use std::sync::OnceLock;

use defilade_base::{Draws, Vec2, math};
use serde::{Deserialize, Serialize};

use super::{Interior, Material, Surroundings};
use crate::{Building, BuildingId, Structure, Surface, Terrain};

/// A building this low and this small is a shed. One this high or this large is of concrete, with a flat roof.
const SHED: (f32, f32) = (3.5, 60.0);
const BLOCK: (f32, f32) = (14.0, 600.0);
/// A front door is turned to a street that is this near.
const STREET_M: f32 = 60.0;
/// No building is longer than this. What is mapped so is a mistake, and stays solid.
const LONGEST_M: f32 = 3000.0;

/// What is known of one building beyond its footprint and its height.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Survey {
    /// A place in its footprint.
    pub at: Vec2,
    /// What its walls are made of.
    pub material: Option<Material>,
    /// Whether people can stand on its roof.
    pub has_flat_roof: Option<bool>,
    /// Its rooms, as far as they are known.
    pub plan: Option<Interior>,
}

/// One slot for each building, from the time that any is asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interiors(OnceLock<Vec<OnceLock<Fabric>>>);

#[derive(Clone, Debug)]
struct Fabric {
    material: Material,
    interior: Option<Box<Interior>>,
}

impl Interior {
    /// Whether it names only its own floors and enclosures, and all its places are near.
    fn is_sound(&self, is_near: impl Fn(Vec2) -> bool) -> bool {
        let outlines = self.enclosures.iter().map(|one| &one.outline).chain([&self.footprint]);
        let corners = outlines.flat_map(|outline| outline.rings.iter().flatten().copied());
        let mut joined = self.links.iter().flat_map(|link| link.to.into_iter().chain([link.from]));
        corners.chain(self.links.iter().flat_map(|link| link.ends)).all(is_near)
            && joined.all(|enclosure| enclosure < self.enclosures.len())
            && self.enclosures.iter().all(|one| one.floor < self.floors.len())
    }
}

impl Terrain {
    /// A building's interior. None if it is a solid block: too small, too low, too long, or with no room for a door.
    pub fn interior(&self, id: BuildingId) -> Option<&Interior> {
        self.fabric(id).interior.as_deref()
    }

    /// What a building's walls are made of.
    pub fn material(&self, id: BuildingId) -> Material {
        self.fabric(id).material
    }

    fn fabric(&self, id: BuildingId) -> &Fabric {
        let slots = self.interiors.0.get_or_init(|| vec![OnceLock::new(); self.features().buildings.len()]);
        slots[id.index()].get_or_init(|| self.make_fabric(self.building(id)))
    }

    fn make_fabric(&self, building: &Building) -> Fabric {
        let ((low, high), footprint) = (building.footprint.bounds(), &building.footprint);
        let is_its = |at: Vec2| at.cmpge(low).all() && at.cmple(high).all() && footprint.contains(at);
        let survey =
            self.features().surveys.iter().rfind(|survey| is_its(survey.at)).cloned().unwrap_or_default();
        let (height_m, area_m2, middle) = (building.height_m, footprint.area_m2(), low.midpoint(high));
        let is_block = height_m >= BLOCK.0 || area_m2 >= BLOCK.1;
        let is_shed = height_m <= SHED.0 && area_m2 <= SHED.1;
        let usual = if is_block {
            Material::Concrete
        } else if is_shed {
            Material::Light
        } else {
            Material::Masonry
        };

        let is_free = |at: Vec2| {
            self.grid().contains(at)
                && self.building_at(at).is_none()
                && self.surface_at(at) != Surface::Water
        };
        let around = Surroundings { is_free: &is_free, street: self.nearest_street(middle, STREET_M) };
        let generated = || {
            // Keyed by its place on the Earth, so that other buildings change nothing.
            let [east, north] = self.grid().frame.utm(middle).map(|meters| meters as u64);
            let draws = Draws::new(east, "rooms").key(north);
            Interior::generate(building, survey.has_flat_roof.unwrap_or(is_block), draws)?.completed(around)
        };
        let is_near = |at: Vec2| at.distance(middle) <= LONGEST_M / 2.0;
        let mapped = || survey.plan.filter(|plan| plan.is_sound(is_near))?.completed(around);
        let is_possible = footprint.rings.iter().flatten().all(|&at| is_near(at));
        let interior = is_possible.then(|| mapped().or_else(generated)).flatten();
        Fabric { material: survey.material.unwrap_or(usual), interior: interior.map(Box::new) }
    }

    /// The nearest point within `radius_m` on the center line of a road that runs on the ground.
    pub fn nearest_street(&self, at: Vec2, radius_m: f32) -> Option<Vec2> {
        let pieces = self.road_index.in_box(at - radius_m, at + radius_m);
        let pieces = pieces.filter(|piece| self.road(piece.road).structure == Structure::Ground);
        let points = pieces.map(|piece| piece.a.lerp(piece.b, math::nearest_share(at, piece.a, piece.b)));
        points
            .filter(|point| point.distance(at) <= radius_m)
            .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
    }
}
