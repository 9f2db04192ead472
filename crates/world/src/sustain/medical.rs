//! The wounded: how long they live, and their way from the field to an aid station.

use defilade_base::{EntityId, Tick, Vec2, math};
use defilade_model::catalog::Tool;
use defilade_model::{ArmsEvent, Care, Relation, Setting};
use serde::{Deserialize, Serialize};

use super::TURN_S;
use crate::World;

/// One soldier who has been wounded.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Patient {
    pub(crate) entity: EntityId,
    pub(crate) care: Care,
    /// Where he fell.
    at: Vec2,
    /// The ambulance or the aid station that has him.
    holder: Option<EntityId>,
    dies: Tick,
    treated_s: u32,
}

impl Patient {
    fn is_in_danger(&self) -> bool {
        matches!(self.care, Care::Wounded | Care::Evacuated | Care::Admitted)
    }
}

impl World {
    /// Decides whether a soldier who has just fallen is wounded, and how long he has. That time is exponential.
    pub(crate) fn note_casualty(&mut self, setting: &Setting, entity: EntityId) {
        let (equipment, rules) = (self.equipment(setting, entity), &setting.catalog.sustainment);
        let mut draws = self.draws("wound").key(self.entities.identity[entity.index()].key);
        if self.models.sustainment
            && equipment.is_soldier()
            && !equipment.civilian
            && draws.chance(rules.wounded_share)
        {
            let dies = self.now.after((-60.0 * rules.survival_min * math::ln(1.0 - draws.uniform())) as u32);
            self.patients.push(Patient {
                entity,
                care: Care::Killed,
                at: self.entities.place(entity),
                holder: None,
                dies,
                treated_s: 0,
            });
            self.pass(self.patients.len() - 1, Care::Wounded, None);
        }
    }

    /// Has one ambulance or aid station take a turn: it takes in one patient, and a station treats the most urgent.
    /// Gives whom it took him from, or the patient.
    pub(super) fn nurse(
        &mut self,
        setting: &Setting,
        id: EntityId,
        clients: &[EntityId],
    ) -> Option<EntityId> {
        let (equipment, rules) = (self.equipment(setting, id), &setting.catalog.sustainment);
        let (at, is_station) = (self.entities.place(id), equipment.has(Tool::Treatment));
        let most_urgent = |world: &Self, accepts: &dyn Fn(&Patient) -> bool| {
            (0..world.patients.len())
                .filter(|&index| accepts(&world.patients[index]))
                .min_by_key(|&index| world.patients[index].dies)
        };
        if let Some(index) = most_urgent(self, &|one| one.care == Care::Admitted && one.holder == Some(id)) {
            // One who is on the table stays there.
            let index = most_urgent(self, &|one| {
                one.care == Care::Admitted && one.holder == Some(id) && one.treated_s > 0
            })
            .unwrap_or(index);
            self.patients[index].treated_s += TURN_S;
            if self.patients[index].treated_s as f32 >= 60.0 * rules.treatment_min {
                self.pass(index, Care::Treated, Some(id));
            }
        }
        let is_waiting = |one: &Patient| match one.care {
            Care::Wounded => {
                one.at.distance(at) <= rules.reach_m
                    && self.relations.between(self.side_of(one.entity), self.side_of(id))
                        == Relation::Friendly
            }
            Care::Evacuated => is_station && one.holder.is_some_and(|holder| clients.contains(&holder)),
            _ => false,
        };
        let index = most_urgent(self, &is_waiting)
            .filter(|_| self.entities.kit[id.index()].patients < equipment.litters)?;
        let patient = &mut self.patients[index];
        if patient.care == Care::Wounded {
            patient.dies = self.now.after((rules.stabilized * patient.dies.since(self.now) as f32) as u32);
        }
        let from = patient.holder.unwrap_or(patient.entity);
        self.pass(index, if is_station { Care::Admitted } else { Care::Evacuated }, Some(id));
        Some(from)
    }

    /// Lets those die whose time is up or whose ambulance is destroyed, and counts each group's wounded.
    pub(crate) fn review_patients(&mut self) {
        self.groups.iter_mut().for_each(|group| group.affairs.wounded = None);
        for index in 0..self.patients.len() {
            let patient = self.patients[index];
            if patient.is_in_danger()
                && (patient.dies <= self.now || patient.holder.is_some_and(|id| !self.entities.is_alive(id)))
            {
                self.pass(index, Care::Died, patient.holder);
            } else if patient.care == Care::Wounded {
                self.group_mut(patient.entity).affairs.wounded.get_or_insert((0, patient.at)).0 += 1;
            }
        }
    }

    /// Puts a patient into another state, in the hands of `by`.
    fn pass(&mut self, index: usize, care: Care, by: Option<EntityId>) {
        let patient = &mut self.patients[index];
        if let Some(holder) = patient.holder {
            self.entities.kit[holder.index()].patients -= 1;
        }
        patient.care = care;
        patient.holder = by.filter(|_| patient.is_in_danger());
        if let Some(holder) = patient.holder {
            self.entities.kit[holder.index()].patients += 1;
        }
        let Patient { entity, at, .. } = *patient;
        self.tell(by.map_or(at, |id| self.entities.place(id)), ArmsEvent::Casualty { entity, care, by });
    }
}
