//! What rounds do when they land.

use defilade_base::{EntityId, Tick, Vec2};
use defilade_model::catalog::KillShares;
use defilade_model::{Aspect, Damage, EventKind, Setting};
use serde::{Deserialize, Serialize};

use crate::World;

/// A round or burst on its way to a hit. Misses are not followed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Round {
    pub(crate) shooter: EntityId,
    pub(crate) target: EntityId,
    pub(crate) weapon: u8,
    pub(crate) from: Vec2,
    pub(crate) lands: Tick,
}

impl World {
    /// Lands the rounds whose time of flight is up. It follows [`fire`](Self::fire), so two that fire at
    /// each other in one tick can both be destroyed.
    pub fn apply_effects(&mut self, setting: &Setting) {
        let now = self.now;
        let landing: Vec<Round> = self.rounds.extract_if(.., |round| round.lands <= now).collect();
        for round in landing {
            if self.entities.is_afield(round.target) {
                self.land(setting, round);
            }
        }
    }

    fn land(&mut self, setting: &Setting, round: Round) {
        let Round { shooter, target, .. } = round;
        let [firer, victim] = [shooter, target].map(|id| self.entities.identity[id.index()]);
        let weapon = &setting.kinds[firer.kind].weapons[usize::from(round.weapon)];
        let steered = || {
            self.entities.is_afield(shooter)
                && self.entities.damage[shooter.index()].can_fire()
                && self.line_of_fire(setting, shooter, target).is_some()
        };
        if weapon.guided && !steered() {
            return;
        }
        let (kind, motion) = (&setting.kinds[victim.kind], self.entities.motion[target.index()]);
        let (to_shooter, range_m) = (round.from - motion.at).normalize_and_length();
        let aspect = Aspect::facing(motion.heading, to_shooter);
        if !kind.equipment.is_soldier() {
            self.emit(motion.at, EventKind::Hit { shooter, target, aspect });
        }
        let mut draws = self.draws("harm").key(firer.key).key(victim.key).key(round.weapon.into());
        if !draws.chance(weapon.harm_chance(&kind.equipment, aspect, range_m)) {
            return;
        }
        let before = self.entities.damage[target.index()];
        let after = if kind.equipment.is_soldier() {
            Damage::Destroyed
        } else {
            worsen(before, setting.catalog.effects.kill_shares(aspect), draws.uniform())
        };
        if after != before {
            self.harm(setting, round, target, after);
        }
    }

    fn harm(&mut self, setting: &Setting, round: Round, target: EntityId, damage: Damage) {
        self.entities.damage[target.index()] = damage;
        let event = EventKind::Damaged { shooter: round.shooter, target, weapon: round.weapon, damage };
        self.emit(self.entities.place(target), event);
        if damage != Damage::Destroyed {
            return;
        }
        let value = setting.kinds[self.entities.identity[target.index()].kind].equipment.value;
        self.take_off_field(target);
        self.note_fall(setting, target);
        self.group_mut(target).value -= value;
        self.scoring.count_loss(self.side_of(round.shooter), self.side_of(target), value);

        let riders = std::mem::take(&mut self.entities.riders[target.index()]);
        let (lost, survivors): (Vec<_>, Vec<_>) =
            riders.crew.into_iter().chain(riders.passengers).partition(|rider| {
                let key = self.entities.identity[rider.index()].key;
                self.draws("occupant").key(key).chance(setting.catalog.effects.occupant_loss)
            });
        for rider in lost {
            self.harm(setting, round, rider, Damage::Destroyed);
        }
        self.set_down(setting, target, &survivors);
    }
}

/// A vehicle's state after serious harm. One that can neither move nor fire is given up.
fn worsen(before: Damage, shares: KillShares, draw: f32) -> Damage {
    let blow = if draw < shares.mobility {
        Damage::Mobility
    } else if draw < shares.mobility + shares.firepower {
        Damage::Firepower
    } else {
        Damage::Destroyed
    };
    if before == Damage::None || before == blow { blow } else { Damage::Destroyed }
}
