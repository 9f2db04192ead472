//! What an aggregate's entities add up to.

use std::collections::BTreeMap;
use std::sync::Arc;

use defilade_aggregate::{Armory, Strength};
use defilade_base::{EntityId, Vec2, math};
use defilade_model::catalog::{Payload, Targets, Weapon};
use defilade_model::{KindId, Setting};
use defilade_terrain::MobilityClass;
use serde::{Deserialize, Serialize};

use super::AggregateId;
use crate::World;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Muster {
    pub strength: Strength,
    /// How it moves, unless it cannot.
    pub class: Option<MobilityClass>,
    /// How far those of its guns reach that can fire.
    pub gun_range_m: f32,
}

impl World {
    /// The entities that an aggregate has in action on the map, and not in a vehicle.
    pub(super) fn unmounted(&self, id: AggregateId) -> impl Iterator<Item = EntityId> {
        let groups = self.aggregate(id).groups.iter();
        let all = groups.flat_map(|group| self.groups[group.index()].members()).copied();
        all.filter(|member| !self.entities.motion[member.index()].is_away())
    }

    /// Those and their passengers.
    pub(super) fn troops(&self, id: AggregateId) -> impl Iterator<Item = EntityId> {
        self.unmounted(id).flat_map(|member| {
            std::iter::once(member).chain(self.entities.riders[member.index()].passengers.iter().copied())
        })
    }

    /// The first weapon of an entity that `suits` and that it can fire, with its slot.
    fn weapon_that<'a>(
        &self,
        setting: &'a Setting,
        id: EntityId,
        suits: impl Fn(&Weapon) -> bool,
    ) -> Option<(usize, &'a Weapon)> {
        let kind = &setting.kinds[self.entities.identity[id.index()].kind];
        let is_able = self.entities.damage[id.index()].can_fire() && !kind.equipment.flies();
        let (slot, weapon) = kind.weapons.iter().enumerate().find(|(_, weapon)| suits(weapon))?;
        (is_able && self.entities.arms[id.index()].rounds[slot] >= weapon.burst).then_some((slot, weapon))
    }

    /// An entity's main weapon for direct fire at the ground.
    pub(super) fn main_weapon<'a>(&self, setting: &'a Setting, id: EntityId) -> Option<(usize, &'a Weapon)> {
        self.weapon_that(setting, id, |one| {
            one.indirect.is_none() && !one.thrown && one.targets != Targets::Air
        })
    }

    /// Its weapon for explosive shells.
    pub(super) fn gun<'a>(&self, setting: &'a Setting, id: EntityId) -> Option<(usize, &'a Weapon)> {
        self.weapon_that(setting, id, |one| {
            one.indirect.is_some_and(|load| load.payload == Payload::Explosive)
        })
    }

    pub(super) fn armory(&mut self, setting: &Setting) -> Arc<Armory> {
        self.aggregates.armory.get_or_insert_with(|| Arc::new(Armory::new(setting))).clone()
    }

    /// Counts an aggregate again.
    pub(super) fn take_muster(&mut self, setting: &Setting, id: AggregateId) {
        let (armory, mut counts, mut gun_range_m) =
            (self.armory(setting), BTreeMap::<(KindId, bool), f32>::new(), 0.0);
        for member in self.troops(id) {
            let is_armed = self.main_weapon(setting, member).is_some();
            *counts.entry((self.entities.identity[member.index()].kind, is_armed)).or_default() += 1.0;
            gun_range_m =
                self.gun(setting, member).map_or(gun_range_m, |(_, gun)| gun.range_m.max(gun_range_m));
        }
        let strength = |((kind, is_armed), count): ((KindId, bool), f32)| {
            let all = armory.of(kind) * count;
            if is_armed { all } else { all.disarmed() }
        };
        let (strength, class) = (counts.into_iter().map(strength).sum(), self.class_of(setting, id));
        self.aggregates[id].muster = Muster { strength, class, gun_range_m };
    }

    /// Has every aggregate counted again, since an umpire has changed its entities.
    pub(crate) fn take_musters(&mut self, setting: &Setting) {
        self.aggregates.ids().for_each(|id| self.take_muster(setting, id));
    }

    /// It drives as most of its vehicles do if it has seats for half of its infantry, and else walks. It stands if most
    /// of them are crippled or dry.
    fn class_of(&self, setting: &Setting, id: AggregateId) -> Option<MobilityClass> {
        let (mut drivers, mut stalled, mut walkers, mut seats) =
            (BTreeMap::<MobilityClass, usize>::new(), 0, 0, 0);
        for member in self.unmounted(id) {
            let (equipment, row) = (self.equipment(setting, member), member.index());
            if equipment.is_soldier() {
                walkers += usize::from(!self.entities.identity[row].crew);
            } else if equipment.top_speed_kmh == 0.0 {
                continue;
            } else if self.entities.damage[row].can_move() && !self.entities.kit[row].is_dry {
                *drivers.entry(equipment.mobility.on_ground()).or_default() += 1;
                seats += usize::from(equipment.seats);
            } else {
                stalled += 1;
            }
        }
        if walkers > 2 * seats {
            return Some(MobilityClass::Foot);
        }
        let is_able = drivers.values().sum::<usize>() >= stalled;
        drivers.into_iter().max_by_key(|&(_, count)| count).map(|(class, _)| class).filter(|_| is_able)
    }

    /// Brings what is known of an open aggregate up to date with its entities.
    pub(super) fn follow_entities(&mut self, setting: &Setting, id: AggregateId) {
        self.take_muster(setting, id);
        let one = &self.aggregates[id];
        let is_core = |member: &EntityId| {
            let identity = self.entities.identity[member.index()];
            let supports = self.scoring.support.binary_search(&identity.unit).is_ok();
            !identity.crew && supports == one.is_support && !self.equipment(setting, *member).flies()
        };
        let mut core: Vec<EntityId> = self.unmounted(id).filter(is_core).collect();
        if core.is_empty() {
            core.extend(self.unmounted(id));
        }
        let motion = |member: &EntityId| &self.entities.motion[member.index()];
        let middle = math::centroid(core.iter().map(|member| motion(member).at)).unwrap_or(one.at);
        // The middle itself may lie in a river.
        let places = core.iter().map(|member| motion(member).at);
        let at = places.min_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)));
        let heading =
            core.iter().map(|member| motion(member).heading).sum::<Vec2>().normalize_or(one.heading);
        let is_moving = 2 * core.iter().filter(|member| motion(member).speed_mps > 0.0).count() > core.len();
        let dug =
            core.iter().map(|&member| self.fieldwork(member).dug).sum::<f32>() / core.len().max(1) as f32;

        let (step_s, one) = (setting.catalog.aggregate.play.step_s as f32, &mut self.aggregates[id]);
        (one.at, one.heading, one.dug) = (at.unwrap_or(middle), heading, dug);
        one.stood_s = if is_moving { 0.0 } else { one.stood_s + step_s };
    }
}
