//! What keeps a round from striking, and what a hit can put out short of serious harm.

use defilade_base::EntityId;
use defilade_model::catalog::Weapon;
use defilade_model::{ArmsEvent, Countermeasure, Part, Setting};

use crate::World;
use crate::effects::Round;

/// An aircraft must fly at least this fast to evade.
const EVADING_MPS: f32 = 15.0;

impl World {
    /// Whether the target gets the better of a round that would strike it.
    pub(crate) fn counter(
        &mut self,
        setting: &Setting,
        Round { shooter, target, .. }: Round,
        weapon: &Weapon,
    ) -> bool {
        let (equipment, motion) = (self.equipment(setting, target), self.entities.motion[target.index()]);
        let keys = [shooter, target].map(|id| self.entities.identity[id.index()].key);
        let mut draws = self.draws("counter").key(keys[0]).key(keys[1]);
        let (kit, air) = (&mut self.entities.kit[target.index()], &setting.catalog.air);
        let mut by = None;
        let is_slow = weapon.speed_mps < setting.catalog.effects.intercepted_below_mps;
        if let Some(protection) =
            equipment.active_protection.filter(|one| is_slow && kit.charges_used < one.charges)
        {
            kit.charges_used += 1;
            by = draws.chance(protection.chance).then_some(Countermeasure::ActiveProtection);
        }
        if let Some(flight) = equipment.flight.filter(|_| motion.is_airborne() && by.is_none()) {
            if weapon.homing && kit.flares_used < flight.flares {
                kit.flares_used += 1;
                by = draws.chance(air.flare_chance).then_some(Countermeasure::Flares);
            }
            let evades = !equipment.unmanned && motion.speed_mps >= EVADING_MPS && !draws.chance(air.evasion);
            by = by.or(evades.then_some(Countermeasure::Evasion));
        }
        by.inspect(|&by| self.tell(motion.at, ArmsEvent::Countered { shooter, target, by })).is_some()
    }

    /// Puts out a vehicle's sights or its radio, if `draw` is below the chance of that.
    pub(crate) fn impair(&mut self, setting: &Setting, shooter: EntityId, target: EntityId, draw: f32) {
        let (kit, rules) = (&mut self.entities.kit[target.index()], &setting.catalog.effects);
        let (part, is_out) = match draw {
            _ if draw < rules.sensor_kill => (Part::Sensor, &mut kit.sensor_out),
            _ if draw < rules.sensor_kill + rules.radio_kill => (Part::Radio, &mut kit.radio_out),
            _ => return,
        };
        if !std::mem::replace(is_out, true) {
            self.tell(self.entities.place(target), ArmsEvent::Impaired { shooter, target, part });
        }
    }
}
