//! Handing over fuel and ammunition.

use defilade_base::EntityId;
use defilade_model::catalog::MOST_WEAPONS;
use defilade_model::{ArmsEvent, Setting};

use super::TURN_S;
use crate::World;
use crate::kit::capacities;

/// Nobody is topped up who lacks less than this share.
const WORTH_FILLING: f32 = 0.1;
/// A supply point works this many times as fast as a truck.
const DEPOT_RATE: f32 = 4.0;

/// What a supplier can still hand over in this turn.
struct Allowance {
    fuel_ml: u32,
    /// A round is handed over while any of this is left, so that the heaviest can be.
    lifting_g: u32,
    ammunition_g: u32,
    /// Whether it also fills others' cargo.
    is_depot: bool,
}

impl World {
    /// Has one supplier take a turn. Gives the last whom it served.
    pub(super) fn supply(
        &mut self,
        setting: &Setting,
        supplier: EntityId,
        clients: &[EntityId],
    ) -> Option<EntityId> {
        self.supply_for(setting, supplier, clients, TURN_S)
    }

    /// The same for a turn that takes `turn_s`.
    pub(crate) fn supply_for(
        &mut self,
        setting: &Setting,
        supplier: EntityId,
        clients: &[EntityId],
        turn_s: u32,
    ) -> Option<EntityId> {
        let (equipment, rules) = (self.equipment(setting, supplier), &setting.catalog.sustainment);
        let ([_, cargo_ml, cargo_g], kit) = (capacities(equipment), &self.entities.kit[supplier.index()]);
        let is_depot = equipment.top_speed_kmh == 0.0;
        let per_turn = |per_min: f32| {
            (1000.0 * per_min * turn_s as f32 / 60.0 * if is_depot { DEPOT_RATE } else { 1.0 }) as u32
        };
        let mut left = Allowance {
            fuel_ml: per_turn(rules.fuel_l_per_min).min(cargo_ml.saturating_sub(kit.given_ml)),
            lifting_g: per_turn(rules.ammunition_kg_per_min),
            ammunition_g: cargo_g.saturating_sub(kit.given_g),
            is_depot,
        };
        let (fuel_ml, ammunition_g) = (left.fuel_ml, left.ammunition_g);
        let with_riders =
            |&id: &EntityId| [id].into_iter().chain(self.entities.riders[id.index()].passengers.clone());
        let mut clients: Vec<EntityId> = clients.iter().flat_map(with_riders).collect();
        // The dry come first, so that a truck which has too little gets all of them moving.
        clients.sort_by_key(|id| !self.entities.kit[id.index()].is_dry);
        clients.retain(|&id| self.fill(setting, Some(supplier), id, &mut left));
        let kit = &mut self.entities.kit[supplier.index()];
        kit.given_ml += fuel_ml - left.fuel_ml;
        kit.given_g += ammunition_g - left.ammunition_g;
        clients.pop()
    }

    /// Arms and fuels the aircraft that have been at their airfields long enough.
    pub(super) fn turn_aircraft_around(&mut self, setting: &Setting) {
        for id in self.rosters.aircraft.clone() {
            if self.entities.kit[id.index()].turned_around.take_if(|time| *time <= self.now).is_some() {
                let mut plenty = Allowance {
                    fuel_ml: u32::MAX,
                    lifting_g: u32::MAX,
                    ammunition_g: u32::MAX,
                    is_depot: true,
                };
                self.fill(setting, None, id, &mut plenty);
                self.entities.kit[id.index()].flares_used = 0;
            }
        }
    }

    /// Gives one entity what it lacks, as far as `left` goes. Gives whether it got anything.
    fn fill(
        &mut self,
        setting: &Setting,
        supplier: Option<EntityId>,
        id: EntityId,
        left: &mut Allowance,
    ) -> bool {
        let kind = &setting.kinds[self.entities.identity[id.index()].kind];
        let ([tank_ml, ..], kit) = (capacities(&kind.equipment), &mut self.entities.kit[id.index()]);
        let least = if supplier.is_some() { WORTH_FILLING } else { 0.0 };
        let take = |lack: &mut u32, from: &mut u32| {
            let taken = (*lack).min(*from);
            (*lack, *from) = (*lack - taken, *from - taken);
            taken
        };
        let is_thirsty = kit.thirst_ml as f32 > least * tank_ml as f32;
        let mut fuel_ml = if is_thirsty { take(&mut kit.thirst_ml, &mut left.fuel_ml) } else { 0 };
        kit.is_dry &= fuel_ml == 0;

        let (mut rounds, mut cargo_g) = ([0; MOST_WEAPONS], 0);
        for (slot, (weapon, armament)) in kind.weapons.iter().zip(&kind.equipment.weapons).enumerate() {
            let (held, round_g) = (&mut self.entities.arms[id.index()].rounds[slot], weapon.round_g());
            let lack = armament.rounds.saturating_sub(*held);
            if f32::from(lack) > least * f32::from(armament.rounds) {
                let count =
                    u32::from(lack).min(left.ammunition_g / round_g).min(left.lifting_g.div_ceil(round_g));
                (rounds[slot], *held) = (count as u16, *held + count as u16);
                left.ammunition_g -= count * round_g;
                left.lifting_g = left.lifting_g.saturating_sub(count * round_g);
            }
        }
        if left.is_depot && kind.equipment.top_speed_kmh > 0.0 {
            fuel_ml += take(&mut kit.given_ml, &mut left.fuel_ml);
            cargo_g = take(&mut kit.given_g, &mut left.lifting_g.min(left.ammunition_g));
            (left.lifting_g, left.ammunition_g) = (left.lifting_g - cargo_g, left.ammunition_g - cargo_g);
        }
        let has_got = fuel_ml > 0 || cargo_g > 0 || rounds != [0; MOST_WEAPONS];
        if has_got {
            self.tell(
                self.entities.place(id),
                ArmsEvent::Resupplied { supplier, entity: id, fuel_ml, rounds, cargo_g },
            );
        }
        has_got
    }
}
