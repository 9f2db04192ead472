//! What a commander has worked out of the map. It is scratch: all of it follows from the estimate.

use std::collections::BTreeMap;
use std::sync::Arc;

use defilade_aggregate::{Field, Theater, Way};
use defilade_base::Vec2;
use defilade_model::Setting;
use defilade_terrain::{Edits, MobilityClass};

use super::estimate::Estimate;

/// No more fields than this are kept.
const MOST_FIELDS: usize = 96;

#[derive(Clone, Debug, Default)]
pub(super) struct Atlas {
    ground: ([Vec2; 2], Edits),
    theaters: BTreeMap<u8, Arc<Theater>>,
    /// By class and by the bits of the anchor.
    fields: BTreeMap<(u8, [u32; 2]), Arc<Field>>,
}

/// An atlas that is open at one estimate.
pub(super) struct Chart<'a> {
    pub setting: &'a Setting,
    pub estimate: &'a Estimate,
    atlas: &'a mut Atlas,
}

impl Atlas {
    pub fn open<'a>(&'a mut self, setting: &'a Setting, estimate: &'a Estimate) -> Chart<'a> {
        if self.ground.0 != estimate.corners || self.ground.1 != estimate.edits {
            *self = Self { ground: (estimate.corners, estimate.edits.clone()), ..Self::default() };
        }
        Chart { setting, estimate, atlas: self }
    }
}

impl Chart<'_> {
    fn theater(&mut self, class: MobilityClass) -> Arc<Theater> {
        let Estimate { edits, corners, can_bridge, .. } = self.estimate;
        let make = || Arc::new(Theater::new(self.setting, edits, class, *corners, *can_bridge));
        self.atlas.theaters.entry(class as u8).or_insert_with(make).clone()
    }

    fn field(&mut self, class: MobilityClass, anchor: Vec2) -> (Arc<Theater>, Arc<Field>) {
        let theater = self.theater(class);
        if self.atlas.fields.len() > MOST_FIELDS {
            self.atlas.fields.clear();
        }
        let key = (class as u8, anchor.to_array().map(f32::to_bits));
        let field = self
            .atlas
            .fields
            .entry(key)
            .or_insert_with(|| Arc::new(theater.field(&self.setting.terrain, anchor)))
            .clone();
        (theater, field)
    }

    /// The seconds between two places; infinite if there is no way. Each new `anchor` costs a search.
    pub fn time_s(&mut self, class: MobilityClass, at: Vec2, anchor: Vec2) -> f32 {
        let (theater, field) = self.field(class, anchor);
        theater.time_s(&self.setting.terrain, &field, at)
    }

    /// The way to `anchor`. Where there is none, it is a wait.
    pub fn way_to(&mut self, class: MobilityClass, from: Vec2, anchor: Vec2) -> Way {
        let (theater, field) = self.field(class, anchor);
        theater.way(&self.setting.terrain, &field, from).unwrap_or_else(|| theater.straight(from, from))
    }

    /// The way from `anchor`.
    pub fn way_from(&mut self, class: MobilityClass, anchor: Vec2, to: Vec2) -> Way {
        let (theater, field) = self.field(class, anchor);
        theater
            .way(&self.setting.terrain, &field, to)
            .map_or_else(|| theater.straight(anchor, anchor), |way| way.reversed())
    }

    /// The straight way across country, for short moves.
    pub fn straight(&mut self, class: MobilityClass, from: Vec2, to: Vec2) -> Way {
        self.theater(class).straight(from, to)
    }
}
