//! Changes to a map, kept apart from it.

use std::collections::BTreeSet;

use defilade_base::Vec2;
use serde::{Deserialize, Serialize};

use crate::{RoadId, Structure, Terrain};

/// What has changed on a map, in truth or as one side believes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edits {
    dropped_bridges: BTreeSet<RoadId>,
}

static NO_EDITS: Edits = Edits { dropped_bridges: BTreeSet::new() };

impl Edits {
    /// Takes a bridge out of use. Returns false if it was down already.
    pub fn drop_bridge(&mut self, bridge: RoadId) -> bool {
        self.dropped_bridges.insert(bridge)
    }

    /// Whether a road is a bridge that is down.
    #[inline]
    pub fn is_dropped(&self, road: RoadId) -> bool {
        self.dropped_bridges.contains(&road)
    }

    /// The bridges that are down.
    pub fn dropped_bridges(&self) -> impl Iterator<Item = RoadId> {
        self.dropped_bridges.iter().copied()
    }
}

/// A map with its edits: what queries are asked of.
#[derive(Clone, Copy, Debug)]
pub struct Ground<'a> {
    /// The map as it was made.
    pub terrain: &'a Terrain,
    /// What has changed since.
    pub edits: &'a Edits,
}

impl Terrain {
    /// The map with no edits.
    pub fn ground(&self) -> Ground<'_> {
        self.edited(&NO_EDITS)
    }

    /// The map with `edits`.
    #[inline]
    pub fn edited<'a>(&'a self, edits: &'a Edits) -> Ground<'a> {
        Ground { terrain: self, edits }
    }

    /// The bridges that come within `radius_m` of `at`.
    pub fn bridges_near(&self, at: Vec2, radius_m: f32) -> Vec<RoadId> {
        let mut roads = self.roads_near(at, radius_m);
        roads.retain(|&road| self.road(road).structure == Structure::Bridge);
        roads
    }
}
