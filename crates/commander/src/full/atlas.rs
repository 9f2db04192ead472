//! What a commander has worked out of the map. It is scratch: all of it follows from the estimate.

use std::collections::BTreeMap;
use std::sync::Arc;

use defilade_aggregate::{Field, Outline, Theater, Threat, Way, danger};
use defilade_base::Vec2;
use defilade_model::Setting;
use defilade_terrain::{Edits, MobilityClass};
use rayon::prelude::*;

use super::estimate::Estimate;

/// No more fields than this are kept.
const MOST_FIELDS: usize = 96;
/// A second under the fire of a platoon costs this many more.
pub(super) const TOLL: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Atlas {
    /// The corners, whether the side can bridge, and the edits.
    ground: ([Vec2; 2], bool, Edits),
    outline: Option<Arc<Outline>>,
    theaters: BTreeMap<u8, Arc<Theater>>,
    /// Theaters of the same ground with other edits.
    outdated: BTreeMap<u8, Arc<Theater>>,
    /// The threats that the tolls are for, and the tolls by class.
    threats: Vec<Threat>,
    tolls: BTreeMap<u8, Vec<f32>>,
    /// By class, by whether they pay tolls, and by the bits of the anchor.
    fields: BTreeMap<(u8, bool, [u32; 2]), Arc<Field>>,
}

/// An atlas that is open at one estimate.
pub(super) struct Chart<'a> {
    pub setting: &'a Setting,
    pub estimate: &'a Estimate,
    atlas: &'a mut Atlas,
}

impl Atlas {
    pub fn open<'a>(&'a mut self, setting: &'a Setting, estimate: &'a Estimate) -> Chart<'a> {
        let Estimate { corners, can_bridge, ref edits, .. } = *estimate;
        if (self.ground.0, self.ground.1) != (corners, can_bridge) {
            *self = Self { ground: (corners, can_bridge, edits.clone()), ..Self::default() };
        } else if self.ground.2 != *edits {
            self.ground.2.clone_from(edits);
            self.outdated.append(&mut self.theaters);
            self.tolls.clear();
            self.fields.clear();
        }
        if self.threats != estimate.threats {
            self.threats.clone_from(&estimate.threats);
            self.tolls.clear();
            self.fields.retain(|key, _| !key.1);
        }
        Chart { setting, estimate, atlas: self }
    }
}

impl Chart<'_> {
    fn theater(&mut self, class: MobilityClass) -> Arc<Theater> {
        let Estimate { edits, corners, can_bridge, .. } = self.estimate;
        let outline =
            self.atlas.outline.get_or_insert_with(|| Arc::new(Outline::new(&self.setting.terrain, *corners)));
        let make = || {
            Arc::new(match self.atlas.outdated.remove(&(class as u8)) {
                Some(old) => old.edited(self.setting, edits),
                None => Theater::within(self.setting, edits, class, outline.clone(), *can_bridge),
            })
        };
        self.atlas.theaters.entry(class as u8).or_insert_with(make).clone()
    }

    fn field(&mut self, class: MobilityClass, anchor: Vec2, is_wary: bool) -> (Arc<Theater>, Arc<Field>) {
        let (theater, terrain, estimate) = (self.theater(class), &self.setting.terrain, self.estimate);
        let Atlas { fields, tolls, .. } = &mut *self.atlas;
        if fields.len() > MOST_FIELDS {
            fields.clear();
        }

        let make = || {
            let toll = |&at: &Vec2| TOLL * danger(terrain, &estimate.threats, estimate.looks, at);
            let tolls: &[f32] = if is_wary {
                tolls.entry(class as u8).or_insert_with(|| theater.stops().par_iter().map(toll).collect())
            } else {
                &[]
            };
            Arc::new(theater.field(terrain, anchor, tolls))
        };
        let field = fields
            .entry((class as u8, is_wary, anchor.to_array().map(f32::to_bits)))
            .or_insert_with(make)
            .clone();
        (theater, field)
    }

    /// The platoons' worth of fire that is believed to bear on a place.
    pub fn danger(&self, at: Vec2) -> f32 {
        let terrain = &self.setting.terrain;
        danger(terrain, &self.estimate.threats, self.estimate.looks, terrain.grid().clamp(at, 0.0))
    }

    /// Of the way from `anchor` that keeps out of danger: its seconds, and its tolls.
    pub fn wary_s(&mut self, class: MobilityClass, anchor: Vec2, to: Vec2) -> (f32, f32) {
        let (theater, field) = self.field(class, anchor, true);
        let (time_s, cost_s) = (
            theater.time_s(&self.setting.terrain, &field, to),
            theater.cost_s(&self.setting.terrain, &field, to),
        );
        (time_s, if time_s.is_finite() { cost_s - time_s } else { 0.0 })
    }

    /// The seconds between two places; infinite if there is no way. Each new `anchor` costs a search.
    pub fn time_s(&mut self, class: MobilityClass, at: Vec2, anchor: Vec2) -> f32 {
        let (theater, field) = self.field(class, anchor, false);
        theater.time_s(&self.setting.terrain, &field, at)
    }

    /// The way to `anchor`. Where there is none, it is a wait.
    pub fn way_to(&mut self, class: MobilityClass, from: Vec2, anchor: Vec2) -> Way {
        let (theater, field) = self.field(class, anchor, false);
        theater.way(&self.setting.terrain, &field, from).unwrap_or_else(|| theater.straight(from, from))
    }

    /// The way from `anchor`: the fastest, or one that keeps out of danger.
    pub fn way_from(&mut self, class: MobilityClass, anchor: Vec2, to: Vec2, is_wary: bool) -> Way {
        let (theater, field) = self.field(class, anchor, is_wary);
        theater
            .way(&self.setting.terrain, &field, to)
            .map_or_else(|| theater.straight(anchor, anchor), |way| way.reversed())
    }

    /// The straight way across country, for short moves.
    pub fn straight(&mut self, class: MobilityClass, from: Vec2, to: Vec2) -> Way {
        self.theater(class).straight(from, to)
    }
}
