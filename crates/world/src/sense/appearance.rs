//! How each entity looks, worked out once in a tick for all who may look at it.

use defilade_base::{EntityId, Vec2};
use defilade_model::{Aspect, Setting};
use rayon::prelude::*;

use crate::World;
use crate::entities::ROWS_PER_TASK;

/// How an entity looks in plain view.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Appearance {
    pub(super) at: Vec2,
    heading: Vec2,
    pub(super) key: u64,
    /// Its size times its contrast, from an end and from a flank.
    sizes_m: [f32; 2],
}

impl Appearance {
    /// Its size times its contrast, for an observer who is `offset` from it.
    #[inline]
    pub(super) fn size_m(&self, offset: Vec2) -> f32 {
        let from_flank = self.heading.perp_dot(offset).abs() > self.heading.dot(offset).abs();
        self.sizes_m[usize::from(from_flank)]
    }
}

impl World {
    /// Renews the appearance of everyone afield.
    pub(super) fn renew_appearances(&mut self, setting: &Setting) {
        let mut appearances = std::mem::take(&mut self.appearances);
        appearances.resize(self.entities.identity.len(), Appearance::default());
        let rows = appearances.par_iter_mut().enumerate().with_min_len(ROWS_PER_TASK);
        rows.for_each(|(row, appearance)| {
            let id = EntityId::at(row);
            if self.entities.carrier[row].is_none() && self.entities.is_fighting(id) {
                *appearance = self.appearance_of(setting, id);
            }
        });
        self.appearances = appearances;
    }

    fn appearance_of(&self, setting: &Setting, id: EntityId) -> Appearance {
        let (identity, motion) = (&self.entities.identity[id.index()], &self.entities.motion[id.index()]);
        let (equipment, rules) = (&setting.kinds[identity.kind].equipment, &setting.catalog.perception);
        let contrast = if self.has_just_fired(setting, id) {
            rules.firing_contrast
        } else if motion.speed_mps > 0.0 || motion.is_airborne() {
            rules.moving_contrast
        } else {
            let hidden =
                (1.0 - setting.catalog.fieldcraft.camouflage_contrast) * self.fieldwork(id).camouflaged;
            let outdoors =
                || rules.still_contrast.get(&setting.terrain.surface_at(motion.at)).copied().unwrap_or(1.0);
            (1.0 - hidden) * if motion.berth.is_some() { setting.catalog.towns.contrast } else { outdoors() }
        };
        let height_m = equipment.height_at_speed_m(motion.speed_mps);
        let sizes_m = [Aspect::Front, Aspect::Side]
            .map(|aspect| contrast * (equipment.breadth_m(aspect) * height_m).sqrt());
        Appearance { at: motion.at, heading: motion.heading, key: identity.key, sizes_m }
    }
}
