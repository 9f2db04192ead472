//! The insides of buildings: enclosures by floor, and the doors, windows and stairs between them.
//!
//! Places are in the map's meters. Heights are above the ground at each place, so floors follow a slope.
//!
//! ```
//! use defilade_terrain::{BuildingId, sketch::Sketch};
//! let map = Sketch::new(200.0, 200.0).building((90.0, 90.0), (102.0, 99.0)).build();
//! let house = map.interior(BuildingId(0)).unwrap();
//! assert!(house.enclosures.len() > 4 && house.entrances().count() == 2);
//! ```

mod complete;
mod generate;
mod sight;
mod store;
mod ways;

use defilade_base::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Polygon;
pub use complete::Surroundings;
pub(crate) use store::Interiors;
pub use store::Survey;
pub use ways::Waypoint;

/// The ground floor is a step above the ground, so that whoever is indoors has a height.
pub const GROUND_FLOOR_M: f32 = 0.15;
/// The height of the wall around a flat roof, and of a window's sill.
pub const SILL_M: f32 = 0.9;

/// What a building's walls are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Material {
    /// Timber, sheet metal or glass.
    Light,
    /// Brick or stone.
    Masonry,
    /// Reinforced concrete.
    Concrete,
}

/// Where an interior comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// It is made up from the footprint and the height.
    Generated,
    /// OpenStreetMap's indoor tags.
    Mapped,
    /// A 3D model.
    Model,
}

/// One floor of a building, or its flat roof.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Floor {
    /// Its number: 0 for the ground floor, and 0.5 for a landing above that.
    pub level: f32,
    /// The height of what is walked on.
    pub height_m: f32,
    /// The height of the top of its walls.
    pub top_m: f32,
}

impl Floor {
    /// Whether it is entered from the ground outside.
    pub(crate) fn is_ground(&self) -> bool {
        (0.0..1.0).contains(&self.height_m)
    }
}

/// What an enclosure is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EnclosureKind {
    /// A room with walls all around.
    Room,
    /// The same, with stairs in it.
    Stairwell,
    /// A corridor or a hall, which has no walls of its own.
    Hall,
    /// A flat roof.
    Roof,
}

/// A room, or another part of one floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Enclosure {
    /// Its place in [`Interior::floors`].
    pub floor: usize,
    /// What it is.
    pub kind: EnclosureKind,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Its outline, as [`Polygon::parts`] gives one.
    pub outline: Polygon,
}

impl Enclosure {
    /// An enclosure without a name.
    pub fn new(floor: usize, kind: EnclosureKind, outline: Polygon) -> Self {
        Self { floor, kind, name: None, outline }
    }

    /// Whether its edges are walls.
    pub fn is_walled(&self) -> bool {
        self.kind != EnclosureKind::Hall
    }
}

/// What a link is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LinkKind {
    /// A doorway. Doors stand open.
    Door,
    /// A window, through which nobody climbs.
    Window,
    /// A gap with no door in it.
    Opening,
    /// Stairs or an elevator.
    Stairs,
}

/// An aperture in a wall, or stairs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// What it is.
    pub kind: LinkKind,
    /// The enclosure on its near side, by its place in [`Interior::enclosures`].
    pub from: usize,
    /// The one on its far side; none for outdoors.
    pub to: Option<usize>,
    /// Where one stands before it on the near side, and on the far side. It lies midway, across that line.
    pub ends: [Vec2; 2],
    /// From jamb to jamb.
    pub width_m: f32,
    /// The height of its lower edge above the floor.
    pub sill_m: f32,
    /// The same for its upper edge.
    pub head_m: f32,
    /// Whether it was added to a mapped or modeled building that lacked it.
    pub is_inferred: bool,
}

impl Link {
    /// How far from a wall one stands at an aperture.
    pub const STAND_OFF_M: f32 = 0.6;

    /// A link of the usual size for its kind.
    pub fn new(kind: LinkKind, from: usize, to: Option<usize>, ends: [Vec2; 2]) -> Self {
        let (width_m, sill_m) = if kind == LinkKind::Window { (1.2, SILL_M) } else { (1.0, 0.0) };
        Self { kind, from, to, ends, width_m, sill_m, head_m: 2.1, is_inferred: false }
    }

    /// Its middle.
    pub fn at(&self) -> Vec2 {
        self.ends[0].midpoint(self.ends[1])
    }

    /// The direction from its near side to its far side.
    pub fn across(&self) -> Vec2 {
        (self.ends[1] - self.ends[0]).normalize_or(Vec2::Y)
    }

    /// Half the thickness of the wall that it goes through, and a little more.
    pub fn depth_m(&self) -> f32 {
        (self.ends[0].distance(self.ends[1]) / 2.0 - Self::STAND_OFF_M).max(0.0) + 0.25
    }

    /// Its two sides.
    pub fn jambs(&self) -> [Vec2; 2] {
        [-0.5, 0.5].map(|share| self.at() + self.across().perp() * self.width_m * share)
    }

    /// Whether people go through it.
    pub fn is_way(&self) -> bool {
        self.kind != LinkKind::Window
    }
}

/// A place to fire from: at a window, or at the edge of a roof.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stand {
    /// The enclosure that it is in.
    pub enclosure: usize,
    /// Where it is.
    pub place: Waypoint,
    /// The way that it looks out.
    pub facing: Vec2,
}

/// The inside of one building.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Interior {
    /// Where it comes from.
    pub source: Source,
    /// Its outer walls.
    pub footprint: Polygon,
    /// Lowest first.
    pub floors: Vec<Floor>,
    /// In a [completed](Self::completed) interior, each can be reached from outdoors.
    pub enclosures: Vec<Enclosure>,
    /// Its doors, windows, openings and stairs.
    pub links: Vec<Link>,
}

impl Interior {
    /// Floors with nothing on them yet.
    pub fn new(source: Source, footprint: Polygon, floors: Vec<Floor>) -> Self {
        Self { source, footprint, floors, enclosures: Vec::new(), links: Vec::new() }
    }

    /// The floor that an enclosure is on.
    pub fn floor_of(&self, enclosure: usize) -> Floor {
        self.floors[self.enclosures[enclosure].floor]
    }

    /// The height of the top of its highest walls.
    pub fn top_m(&self) -> f32 {
        self.floors.iter().map(|floor| floor.top_m).fold(0.0, f32::max)
    }

    /// The ways in from the ground outside.
    pub fn entrances(&self) -> impl Iterator<Item = &Link> {
        self.links
            .iter()
            .filter(|link| link.to.is_none() && link.is_way() && self.floor_of(link.from).is_ground())
    }

    /// Every place to fire from.
    pub fn stands(&self) -> Vec<Stand> {
        const APART_M: f32 = 5.0;
        let stand = |enclosure, at, facing| Stand {
            enclosure,
            place: Waypoint { at, height_m: self.floor_of(enclosure).height_m },
            facing,
        };
        let windows = self.links.iter().filter(|link| link.kind == LinkKind::Window && link.to.is_none());
        let mut stands: Vec<Stand> =
            windows.map(|link| stand(link.from, link.ends[0], link.across())).collect();
        for (index, roof) in self.enclosures.iter().enumerate() {
            for (a, b) in roof.outline.edges().filter(|_| roof.kind == EnclosureKind::Roof) {
                let out = -(b - a).normalize_or_zero().perp();
                let places = spaced(a, b, APART_M).map(|at| at - out * Link::STAND_OFF_M);
                stands.extend(places.filter(|&at| roof.outline.contains(at)).map(|at| stand(index, at, out)));
            }
        }
        stands.retain(|stand| stand.place.height_m > 0.0);
        stands
    }

    /// The same building with every place put through `change`, which may turn and shift it.
    #[must_use]
    pub fn moved(mut self, change: impl Fn(Vec2) -> Vec2) -> Self {
        self.footprint = self.footprint.mapped(&change);
        self.enclosures.iter_mut().for_each(|one| one.outline = one.outline.mapped(&change));
        self.links.iter_mut().for_each(|link| link.ends = link.ends.map(&change));
        self
    }
}

/// The middles of the equal parts, each about `apart_m` long, of the line from `a` to `b`.
fn spaced(a: Vec2, b: Vec2, apart_m: f32) -> impl Iterator<Item = Vec2> {
    let count = (a.distance(b) / apart_m + 0.5) as u32;
    (0..count).map(move |number| a.lerp(b, (number as f32 + 0.5) / count as f32))
}
