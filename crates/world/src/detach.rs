//! Making a group of its own of a unit within a platoon.

use defilade_base::{EntityId, UnitId, mix};
use defilade_model::Setting;

use crate::groups::Group;
use crate::{GroupId, GroupInfo, World};

impl World {
    /// Takes a squad or any other part of a group out of it, to think and see by itself under that group. A
    /// vehicle that carries nobody else goes with it, and from any other its soldiers get out. Gives the new
    /// group, or none if the unit already is one or does not exist.
    pub fn detach(&mut self, setting: &Setting, unit: UnitId) -> Option<GroupId> {
        let old = self.group_of(unit).filter(|group| self.groups[group.index()].info.unit != unit)?;
        let (new, parent) = (GroupId::at(self.groups.len()), &self.groups[old.index()]);
        let key = mix(parent.info.key, (unit.0 - parent.info.unit.0).into());
        let info = GroupInfo { unit, side: parent.info.side, parent: Some(old), key };
        let mut group = Group::empty(info, parent.center);

        for id in self.leavers(setting, old, unit) {
            self.entities.identity[id.index()].group = new;
            if self.entities.is_fighting(id) {
                let kind = &setting.kinds[self.entities.identity[id.index()].kind];
                self.groups[old.index()].value -= kind.equipment.value;
                group.enlist(kind);
            }
            if self.entities.is_afield(id) {
                self.groups[old.index()].leave_field(id);
                group.enter_field(id);
            }
        }
        group.measure(&self.entities);
        group.aggregate = self.aggregate_of(old);
        group.aggregate.into_iter().for_each(|id| self.aggregates[id].info.groups.push(new));
        self.groups.push(group);
        for index in 0..self.group_of_unit.len() {
            if self.group_of_unit[index] == old && self.is_part_of(UnitId::at(index), unit) {
                self.group_of_unit[index] = new;
            }
        }
        self.comms.group_pictures.push(self.comms.group_pictures[old.index()].clone());
        Some(new)
    }

    /// All who leave `group` with `unit`, once those who share a vehicle with others have got out of it.
    fn leavers(&mut self, setting: &Setting, group: GroupId, unit: UnitId) -> Vec<EntityId> {
        let in_group = |id: &EntityId| self.entities.identity[id.index()].group == group;
        let members: Vec<EntityId> = self.entities.ids().filter(in_group).collect();
        let is_of_unit = |id: &EntityId| self.is_part_of(self.entities.identity[id.index()].unit, unit);
        let own: Vec<EntityId> = members.iter().copied().filter(is_of_unit).collect();
        let mut leavers = own.clone();
        for vehicle in members {
            let riders = &mut self.entities.riders[vehicle.index()];
            let (ours, others): (Vec<_>, Vec<_>) = riders.passengers.iter().partition(|id| own.contains(id));
            let goes_along = own.contains(&vehicle) || (!ours.is_empty() && others.is_empty());
            if goes_along {
                leavers.push(vehicle);
                leavers.extend(&riders.crew);
            }
            let (staying, alighting) = if goes_along { (ours, others) } else { (others, ours) };
            if self.entities.is_afield(vehicle) {
                self.entities.riders[vehicle.index()].passengers = staying;
                self.set_down(setting, vehicle, &alighting);
            }
        }
        leavers.sort_unstable();
        leavers.dedup();
        leavers
    }
}
