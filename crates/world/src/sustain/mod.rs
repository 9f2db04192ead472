//! Sustainment: what moving costs, and what trucks, mechanics and ambulances do for those who stand near them.

mod medical;
mod repair;
mod supply;

use defilade_base::{EntityId, math};
use defilade_model::{ArmsEvent, Damage, Mishap, Relation, Service, Setting};

pub(crate) use medical::Patient;

use crate::effects::Cause;
use crate::kit::capacities;
use crate::sense::ROUND_S;
use crate::{GroupId, World};

/// Seconds between the turns of those who serve others.
const TURN_S: u32 = 10;

impl World {
    /// Burns a group's fuel for one round, and has its vehicles take their chance of a breakdown.
    pub(crate) fn wear(&mut self, setting: &Setting, group: GroupId) {
        if !self.models.sustainment {
            return;
        }
        let hours = ROUND_S as f32 / 3600.0;
        // From the last, since an aircraft that falls leaves the list.
        for member in (0..self.groups[group.index()].afield.len()).rev() {
            let id = self.groups[group.index()].afield[member];
            let (equipment, motion) = (self.equipment(setting, id), &self.entities.motion[id.index()]);
            if equipment.is_soldier() || equipment.civilian || motion.is_away() {
                continue;
            }
            let is_running = motion.speed_mps > 0.0 || motion.is_airborne();
            if is_running && !equipment.flies() && self.entities.damage[id.index()] == Damage::None {
                let chance = 1.0 - math::exp(-hours / setting.catalog.sustainment.hours_per_breakdown);
                if self.draws("breakdown").key(self.entities.identity[id.index()].key).chance(chance) {
                    self.harm(setting, Cause::Mishap(Mishap::Breakdown, None), id, Damage::Mobility);
                }
            }
            if self.now.0 < ROUND_S && self.entities.kit[id.index()].is_dry {
                self.tell(self.entities.place(id), ArmsEvent::OutOfFuel { entity: id });
            }
            if let Some(fuel) = equipment.fuel {
                self.burn(
                    setting,
                    id,
                    hours * if is_running { fuel.moving_l_per_h } else { fuel.idle_l_per_h },
                );
            }
        }
    }

    /// Burns fuel, or what is left of it.
    pub(crate) fn burn(&mut self, setting: &Setting, id: EntityId, liters: f32) {
        let ([tank_ml, ..], kit) =
            (capacities(self.equipment(setting, id)), &mut self.entities.kit[id.index()]);
        if !self.models.sustainment || tank_ml == 0 || kit.is_dry {
            return;
        }
        let burned_ml = ((1000.0 * liters).round() as u32).min(tank_ml.saturating_sub(kit.thirst_ml));
        (kit.thirst_ml, kit.burned_ml) = (kit.thirst_ml + burned_ml, kit.burned_ml + u64::from(burned_ml));
        kit.is_dry = kit.thirst_ml >= tank_ml;
        if kit.is_dry {
            self.tell(self.entities.place(id), ArmsEvent::OutOfFuel { entity: id });
            if !self.entities.is_grounded(id) {
                self.harm(setting, Cause::Mishap(Mishap::Crash, None), id, Damage::Destroyed);
            }
        }
    }

    /// Has everyone who can serve others, and stands, take a turn at it.
    pub(crate) fn serve(&mut self, setting: &Setting) {
        if !self.now.is_turn(TURN_S, 0) {
            return;
        }
        for index in 0..self.rosters.providers.len() {
            let id = self.rosters.providers[index];
            if self.entities.is_afield(id)
                && self.is_standing(id)
                && !self.is_outside(id)
                && !self.is_stowed(id)
            {
                self.take_turn(setting, id);
            }
        }
        self.turn_aircraft_around(setting);
        if self.models.sustainment {
            self.review_patients();
        }
    }

    fn is_standing(&self, id: EntityId) -> bool {
        self.entities.motion[id.index()].speed_mps == 0.0 && self.entities.is_grounded(id)
    }

    fn take_turn(&mut self, setting: &Setting, id: EntityId) {
        let (side, services) =
            (self.side_of(id), setting.kinds[self.entities.identity[id.index()].kind].services);
        let is_friend = |other| self.relations.between(side, other) == Relation::Friendly;
        let mut clients =
            self.afield_near(self.entities.place(id), setting.catalog.sustainment.reach_m, is_friend);
        clients.retain(|&client| self.is_standing(client) && !self.is_outside(client));
        let gives = |service| services.has(service) && self.models.sustainment;
        let [supplies, repairs, nurses] = [Service::Supply, Service::Repair, Service::Evacuation].map(gives);
        let served = [
            supplies.then(|| self.supply(setting, id, &clients)),
            repairs.then(|| self.repair(setting, id, &clients)),
            nurses.then(|| self.nurse(setting, id, &clients)),
            services.has(Service::Decontamination).then(|| self.clean(setting, id, &clients, TURN_S)),
        ];
        for client in served.into_iter().flatten().flatten() {
            self.group_mut(id).affairs.served = Some(self.now);
            self.group_mut(client).affairs.served = Some(self.now);
        }
    }
}
