//! Contaminated ground, as an abstract hazard: who finds it, whom it harms, and who carries it away.

use defilade_base::{EntityId, math};
use defilade_model::catalog::Tool;
use defilade_model::{ArmsEvent, Damage, Hazard, Mishap, Report, Setting};

use crate::effects::Cause;
use crate::kit::Kit;
use crate::sense::ROUND_S;
use crate::{GroupId, World};

/// Armor, and being out of the area though not yet clean, each leave this share of the danger.
const SHELTERED: f32 = 0.25;

impl World {
    pub(crate) fn mask(&mut self, id: EntityId, is_on: bool) {
        let group = &self.groups[self.entities.identity[id.index()].group.index()];
        let is_any_masked = |kits: &[Kit]| group.afield.iter().any(|id| kits[id.index()].is_masked);
        let (before, unit) = (is_any_masked(&self.entities.kit), group.info.unit);
        self.entities.kit[id.index()].is_masked = is_on;
        if is_any_masked(&self.entities.kit) != before {
            self.tell(self.entities.place(id), ArmsEvent::Masked { unit, is_on });
        }
    }

    /// What a mask leaves of an entity's work and alertness.
    #[inline]
    pub(crate) fn pace_in_mask(&self, setting: &Setting, id: EntityId) -> f32 {
        if self.entities.kit[id.index()].is_masked { setting.catalog.bystanders.masked_pace } else { 1.0 }
    }

    /// Exposes a group for one round.
    pub(crate) fn contaminate(&mut self, setting: &Setting, group: GroupId) {
        if self.hazards.is_empty() {
            return;
        }
        self.find_hazards(setting, group);
        for id in self.groups[group.index()].afield.clone() {
            let (equipment, at) = (self.equipment(setting, id), self.entities.place(id));
            let is_inside = self.entities.is_grounded(id)
                && self.hazards.iter().any(|hazard| hazard.covers(at, 0.0, self.now));
            let kit = &mut self.entities.kit[id.index()];
            kit.is_contaminated |= is_inside;
            if !kit.is_contaminated || kit.is_masked || (!equipment.is_soldier() && equipment.crew.is_empty())
            {
                continue;
            }
            let shelter =
                [equipment.armor_mm.side > 0.0, !is_inside].map(|has| if has { SHELTERED } else { 1.0 });
            let exposure =
                shelter[0] * shelter[1] * ROUND_S as f32 / (60.0 * setting.catalog.bystanders.exposure_min);
            if self
                .draws("hazard")
                .key(self.entities.identity[id.index()].key)
                .chance(1.0 - math::exp(-exposure))
            {
                self.harm(setting, Cause::Mishap(Mishap::Contamination, None), id, Damage::Destroyed);
            }
        }
    }

    fn find_hazards(&mut self, setting: &Setting, id: GroupId) {
        let (group, rules) = (&self.groups[id.index()], &setting.catalog.bystanders);
        let is_alarmed = self
            .draws("alarm")
            .key(group.info.key)
            .chance(1.0 - math::exp(-(ROUND_S as f32) / rules.alarm_s));
        let finds = |hazard: &Hazard, member: EntityId| {
            let has_detector = self.equipment(setting, member).has(Tool::Detection);
            let margin_m = if has_detector { rules.detector_m } else { 0.0 };
            (has_detector || is_alarmed)
                && self.entities.is_grounded(member)
                && hazard.covers(self.entities.place(member), margin_m, self.now)
        };
        let found: Vec<Hazard> = self
            .hazards
            .iter()
            .filter(|hazard| group.afield.iter().any(|&member| finds(hazard, member)))
            .copied()
            .collect();
        let unit = group.info.unit;
        for hazard in found {
            if self.discover(id, Report::Hazard(hazard)) {
                self.tell(hazard.at, ArmsEvent::HazardFound { unit, hazard });
            }
        }
    }

    /// Has one cleaner work for `time_s` on those around it. Gives whom it worked on.
    pub(crate) fn clean(
        &mut self,
        setting: &Setting,
        cleaner: EntityId,
        clients: &[EntityId],
        time_s: u32,
    ) -> Option<EntityId> {
        let is_clear = |id: EntityId| {
            self.hazards.iter().all(|hazard| !hazard.covers(self.entities.place(id), 0.0, self.now))
        };
        let id = clients
            .iter()
            .copied()
            .find(|&id| self.entities.kit[id.index()].is_contaminated && is_clear(id))?;
        let needed_s = 60.0 * setting.catalog.bystanders.cleaning_min
            / if self.equipment(setting, id).is_soldier() { 10.0 } else { 1.0 };
        let kit = &mut self.entities.kit[id.index()];
        kit.cleaned_s += time_s;
        if kit.cleaned_s as f32 >= needed_s {
            (kit.is_contaminated, kit.cleaned_s) = (false, 0);
            self.tell(self.entities.place(id), ArmsEvent::Decontaminated { cleaner, entity: id });
        }
        Some(id)
    }
}
