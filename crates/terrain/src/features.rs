//! The map's lines, outlines and names, exact whatever the cell size.

use defilade_base::{Vec2, id_type};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::interior::Survey;
use crate::{BaseMap, CoverLayer, Polygon, Surface};

id_type! {
    /// One of [`Features::roads`].
    RoadId(u32)
}

id_type! {
    /// One of [`Features::buildings`].
    BuildingId(u32)
}

/// Everything on a map but its heights.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Features {
    /// The map's title.
    pub name: String,
    /// Credits that must appear wherever the map is shown.
    pub attribution: Vec<String>,
    /// Land cover from a raster, which shows wherever nothing else is mapped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cover: Option<CoverLayer>,
    /// Land cover. A later area lies over an earlier one, and water over all land.
    pub areas: Vec<Area>,
    /// Rivers and streams, without the stretches that run underground.
    pub waterways: Vec<Waterway>,
    /// Roads. Two meet where they share a point exactly. In a finished terrain they meet only at their
    /// ends, so each is an edge of the [`RoadGraph`](crate::RoadGraph).
    pub roads: Vec<Road>,
    /// Railways, which are drawn but neither help nor hinder.
    pub railways: Vec<Railway>,
    /// Places where a river can be waded, with or without a road.
    pub fords: Vec<Vec2>,
    /// Buildings.
    pub buildings: Vec<Building>,
    /// What more is known of some buildings.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub surveys: Vec<Survey>,
    /// Named places.
    pub places: Vec<Place>,
    /// A scan or a photo to show in place of the topographic map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base_map: Option<BaseMap>,
}

impl Features {
    /// Whether an area or the raster's cover is of `surface`.
    pub fn has_cover(&self, surface: Surface) -> bool {
        self.areas.iter().any(|area| area.surface == surface)
            || self.cover.iter().flat_map(CoverLayer::classes).any(|class| class.surface == surface)
    }
}

/// A patch of one kind of land cover.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    /// What covers it.
    pub surface: Surface,
    /// The height of its foliage; see [`Surface::usual_canopy_m`].
    pub canopy_m: u8,
    /// Its outline.
    pub shape: Polygon,
}

/// Whether a watercourse stops movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WaterwayKind {
    /// Crossed only at bridges, fords and tunnels.
    River,
    /// Crossed anywhere, slowly.
    Stream,
}

/// The center line of a watercourse, running downstream.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waterway {
    /// River or stream.
    pub kind: WaterwayKind,
    /// From bank to bank.
    pub width_m: f32,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// The line.
    pub points: Vec<Vec2>,
}

/// How good a road is, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoadClass {
    /// A divided highway.
    Motorway,
    /// A main road between towns.
    Primary,
    /// A road between villages.
    Secondary,
    /// A street or paved lane.
    Street,
    /// An unpaved farm or forest road.
    Track,
    /// Too narrow for vehicles.
    Path,
}

impl RoadClass {
    /// Every class, best first.
    pub const ALL: &[Self] =
        &[Self::Motorway, Self::Primary, Self::Secondary, Self::Street, Self::Track, Self::Path];

    /// The width where a source gives none.
    pub fn usual_width_m(self) -> f32 {
        match self {
            Self::Motorway => 11.0,
            Self::Primary => 8.0,
            Self::Secondary => 6.5,
            Self::Street => 5.0,
            Self::Track => 3.5,
            Self::Path => 2.0,
        }
    }
}

/// What a road runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Structure {
    /// The ground.
    Ground,
    /// A bridge, entered only at its ends.
    Bridge,
    /// A tunnel, entered only at its ends.
    Tunnel,
    /// The bed of a river.
    Ford,
}

/// A stretch of road.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Road {
    /// How good it is.
    pub class: RoadClass,
    /// What it runs on.
    pub structure: Structure,
    /// From edge to edge.
    pub width_m: f32,
    /// Its name or number, if it has one.
    pub name: Option<String>,
    /// The center line.
    pub points: Vec<Vec2>,
}

impl Road {
    /// An unnamed road of its class's usual width.
    pub fn new(class: RoadClass, structure: Structure, points: Vec<Vec2>) -> Self {
        Self { class, structure, width_m: class.usual_width_m(), name: None, points }
    }
}

/// A railway line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Railway {
    /// The center line.
    pub points: Vec<Vec2>,
}

/// A building. [`Terrain::interior`](crate::Terrain::interior) gives its inside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Building {
    /// Its outline on the ground.
    pub footprint: Polygon,
    /// From the ground to the roof.
    pub height_m: f32,
}

impl Building {
    /// The middle of the box around it.
    pub fn middle(&self) -> Vec2 {
        let (low, high) = self.footprint.bounds();
        low.midpoint(high)
    }

    /// The height of the heap that it falls to.
    pub(crate) fn rubble_m(&self) -> f32 {
        (self.height_m / 5.0).min(4.0)
    }
}

/// What a name belongs to, most prominent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlaceKind {
    /// A city.
    City,
    /// A town.
    Town,
    /// A village or a part of a town.
    Village,
    /// A few houses, or a farm.
    Hamlet,
    /// A hilltop.
    Peak,
    /// A lake.
    Lake,
    /// A wood.
    Wood,
    /// Named ground where nobody lives.
    Locality,
}

/// A named place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The name.
    pub name: String,
    /// What it names.
    pub kind: PlaceKind,
    /// Where it is.
    pub at: Vec2,
}
