//! The shape of an anti-tank ditch, which other obstacles share.

use std::ops::Range;
use std::sync::LazyLock;

use defilade_base::{Vec2, math};
use serde::{Deserialize, Serialize};

use crate::Building;

/// What an obstacle is.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ObstacleKind {
    /// An anti-tank ditch.
    #[default]
    Ditch,
    /// Anti-tank mines. They stop only those who know of them, and so belong in believed edits alone.
    Minefield,
    /// Barbed wire.
    Wire,
    /// A crater, as across a road.
    Crater,
    /// What is left of a building.
    Rubble,
}

impl ObstacleKind {
    /// The name used in files and output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ditch => "ditch",
            Self::Minefield => "minefield",
            Self::Wire => "wire",
            Self::Crater => "crater",
            Self::Rubble => "rubble",
        }
    }
}

/// A straight anti-tank ditch or other obstacle with round ends, so that two with a common end leave no gap.
///
/// Its spoil lies in a berm on the left, as seen from `from` toward `to`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ditch {
    /// One end of its center line.
    pub from: Vec2,
    /// The other end.
    pub to: Vec2,
    /// From edge to edge.
    pub width_m: f32,
    /// How far its floor lies below the ground.
    pub depth_m: f32,
    /// How far its berm rises above the ground; 0 for none.
    pub berm_m: f32,
    /// What it is.
    #[serde(default)]
    pub kind: ObstacleKind,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Figures {
    width_m: f32,
    depth_m: f32,
    berm_m: f32,
}

impl Ditch {
    /// A ditch of the usual width, depth and berm.
    pub fn new(from: Vec2, to: Vec2) -> Self {
        static USUAL: LazyLock<Figures> = LazyLock::new(|| {
            toml::from_str(include_str!("../data/ditch.toml")).expect("the bundled figures are valid")
        });
        let Figures { width_m, depth_m, berm_m } = *USUAL;
        Self { from, to, width_m, depth_m, berm_m, kind: ObstacleKind::Ditch }
    }

    /// An obstacle of any kind. Only a ditch has a depth and a berm, which change what is seen.
    pub fn of(kind: ObstacleKind, from: Vec2, to: Vec2, width_m: f32) -> Self {
        match kind {
            ObstacleKind::Ditch => Self { width_m, ..Self::new(from, to) },
            _ => Self { from, to, width_m, depth_m: 0.0, berm_m: 0.0, kind },
        }
    }

    /// The rubble of a building, which spills half as far as it was high, and at most 10 m.
    pub fn rubble_of(building: &Building) -> Self {
        let (grain, origin) = (building.footprint.grain(), building.middle());
        let (low, high) =
            building.footprint.mapped(|at| Vec2::new(grain.x, -grain.y).rotate(at - origin)).bounds();
        let (middle, size_m) = (origin + grain.rotate(low.midpoint(high)), high - low);
        let along = if size_m.x >= size_m.y { grain } else { grain.perp() };
        let half = along * ((size_m.x - size_m.y).abs() / 2.0).max(0.5);
        let width_m = size_m.min_element() + building.height_m.min(20.0);
        Self::of(ObstacleKind::Rubble, middle - half, middle + half, width_m)
    }

    /// Whether `at` lies less than `margin_m` outside its edge.
    #[inline]
    pub fn covers(&self, at: Vec2, margin_m: f32) -> bool {
        let reach_m = self.width_m / 2.0 + margin_m;
        self.may_meet(at, at, reach_m) && math::distance_to_segment(at, self.from, self.to) < reach_m
    }

    /// The part of the segment from `a` to `b`, in shares of its length, that lies less than `margin_m`
    /// outside its edge.
    #[inline]
    pub fn stretch(&self, a: Vec2, b: Vec2, margin_m: f32) -> Option<Range<f32>> {
        let reach_m = self.width_m / 2.0 + margin_m;
        if !self.may_meet(a, b, reach_m) {
            return None;
        }
        if a == b {
            return self.covers(a, margin_m).then_some(0.0..1.0);
        }
        let (heading, length_m) = (self.to - self.from).normalize_and_length();
        let (offset, along) = (a - self.from, b - a);
        let lengthwise = between(offset.dot(heading), along.dot(heading), 0.0..length_m);
        let crosswise = between(heading.perp_dot(offset), heading.perp_dot(along), -reach_m..reach_m);
        let ends = [self.from, self.to].map(|end| in_disc(a - end, along, reach_m));
        // The shape is convex, so the parts in its trunk and its two ends make one.
        let parts = [overlap(lengthwise, crosswise)].into_iter().chain(ends).filter(|part| !part.is_empty());
        let whole = parts.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))?;
        Some(overlap(whole, 0.0..1.0)).filter(|stretch| !stretch.is_empty())
    }

    /// The ends of its berm's crest, if it has one. The berm slopes at one in one from the ditch's edge, and
    /// runs on past each end far enough to meet the next one around a right angle.
    #[inline]
    pub(crate) fn crest(&self) -> Option<[Vec2; 2]> {
        let reach = (self.to - self.from).try_normalize()? * (self.width_m / 2.0 + self.berm_m);
        (self.berm_m > 0.0).then(|| [self.from - reach + reach.perp(), self.to + reach + reach.perp()])
    }

    /// Whether it has a length and a width, and no figure that is negative or not finite.
    pub(crate) fn is_sound(&self) -> bool {
        let length_m = self.from.distance(self.to);
        let sizes = [length_m, self.width_m, self.depth_m, self.berm_m];
        sizes.iter().all(|size| (0.0..f32::INFINITY).contains(size)) && length_m > 0.0 && self.width_m > 0.0
    }

    /// False if the box with the corners `a` and `b` is more than `reach_m` from that of the center line.
    #[inline]
    pub(crate) fn may_meet(&self, a: Vec2, b: Vec2, reach_m: f32) -> bool {
        a.min(b).cmple(self.from.max(self.to) + reach_m).all()
            && a.max(b).cmpge(self.from.min(self.to) - reach_m).all()
    }
}

fn overlap(one: Range<f32>, other: Range<f32>) -> Range<f32> {
    one.start.max(other.start)..one.end.min(other.end)
}

/// The values of t for which `first + t * rate` lies within `bounds`.
fn between(first: f32, rate: f32, bounds: Range<f32>) -> Range<f32> {
    if rate == 0.0 {
        let inside = bounds.start < first && first < bounds.end;
        return if inside { f32::NEG_INFINITY..f32::INFINITY } else { 0.0..0.0 };
    }
    let (one, other) = ((bounds.start - first) / rate, (bounds.end - first) / rate);
    one.min(other)..one.max(other)
}

/// The values of t for which `offset + t * along` is shorter than `radius_m`.
fn in_disc(offset: Vec2, along: Vec2, radius_m: f32) -> Range<f32> {
    let nearest = -offset.dot(along) / along.length_squared();
    let room_m2 = radius_m * radius_m - (offset + along * nearest).length_squared();
    let half = (room_m2.max(0.0) / along.length_squared()).sqrt();
    nearest - half..nearest + half
}
