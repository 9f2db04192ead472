//! What rounds do when they land.

use defilade_base::{EntityId, SideId, Tick, Vec2};
use defilade_model::catalog::{KillShares, Weapon};
use defilade_model::{ArmsEvent, Aspect, Damage, EventKind, Mishap, Setting};
use serde::{Deserialize, Serialize};

use crate::{Strike, World};

/// A round or burst on its way to a hit. Misses are not followed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Round {
    pub(crate) shooter: EntityId,
    pub(crate) target: EntityId,
    pub(crate) weapon: u8,
    pub(crate) from: Vec2,
    pub(crate) lands: Tick,
}

/// A round, whoever fired it.
#[derive(Clone, Copy)]
pub(crate) struct Blow<'a> {
    pub(crate) weapon: &'a Weapon,
    pub(crate) cause: Cause,
    /// These two key its luck.
    pub(crate) key: u64,
    pub(crate) slot: u8,
}

impl World {
    /// Lands the rounds whose time of flight is up. It follows [`fire`](Self::fire), so two that fire at
    /// each other in one tick can both be destroyed.
    pub fn apply_effects(&mut self, setting: &Setting) {
        self.strikes.clear();
        let now = self.now;
        let landing: Vec<Round> = self.rounds.extract_if(.., |round| round.lands <= now).collect();
        for round in landing {
            if self.entities.is_afield(round.target) && !self.entities.motion[round.target.index()].is_away()
            {
                self.land(setting, round);
            }
        }
        self.land_shells(setting);
    }

    fn land(&mut self, setting: &Setting, round: Round) {
        let Round { shooter, target, .. } = round;
        let blow @ Blow { weapon, .. } = self.blow(setting, shooter, round.weapon);
        let steered = || {
            self.entities.is_afield(shooter)
                && self.entities.damage[shooter.index()].can_fire()
                && self.line_of_fire(setting, shooter, target).is_some()
        };
        let is_lost = weapon.guided && !weapon.homing && !steered();
        if is_lost || (!self.is_outside(target) && self.counter(setting, blow, target)) {
            return;
        }
        let motion = self.entities.motion[target.index()];
        let offset = round.from - motion.at;
        // What dives on its target strikes the roof, which is as thin as a rear.
        let aspect =
            if weapon.one_way { Aspect::Rear } else { self.aspect_from(setting, shooter, target, offset) };
        self.strike(setting, round, aspect, offset.length());
    }

    /// A round of one of an entity's weapons.
    pub(crate) fn blow<'a>(&self, setting: &'a Setting, shooter: EntityId, slot: u8) -> Blow<'a> {
        let identity = self.entities.identity[shooter.index()];
        let weapon = &setting.kinds[identity.kind].weapons[usize::from(slot)];
        Blow { weapon, cause: Cause::Fire(shooter, slot), key: identity.key, slot }
    }

    /// Has a round of the battle's own strike one face of its target.
    pub(crate) fn strike(&mut self, setting: &Setting, round: Round, aspect: Aspect, range_m: f32) {
        let Round { shooter, target, weapon, .. } = round;
        self.strikes.push(Strike { shooter, target, weapon });
        self.deal(setting, self.blow(setting, shooter, weapon), target, aspect, range_m);
    }

    /// Has any round strike one face of its target.
    pub(crate) fn deal(
        &mut self,
        setting: &Setting,
        blow: Blow,
        target: EntityId,
        aspect: Aspect,
        range_m: f32,
    ) {
        let (victim, equipment) = (self.entities.identity[target.index()], self.equipment(setting, target));
        if let Some(shooter) = blow.cause.shooter().filter(|_| !equipment.is_soldier()) {
            self.emit(self.entities.place(target), EventKind::Hit { shooter, target, aspect });
        }
        if self.leave_to_owner(blow.cause, target) {
            return;
        }
        let mut draws = self.draws("harm").key(blow.key).key(victim.key).key(blow.slot.into());
        if draws.chance(blow.weapon.harm_chance(equipment, aspect, range_m)) {
            self.wound(setting, blow.cause, target, aspect, draws.uniform());
        } else if !equipment.is_soldier() {
            self.impair(setting, blow.cause, target, draws.uniform() / blow.weapon.vehicle_harm);
        }
    }

    /// Does serious harm. `draw` decides what kind.
    pub(crate) fn wound(
        &mut self,
        setting: &Setting,
        cause: Cause,
        target: EntityId,
        aspect: Aspect,
        draw: f32,
    ) {
        let (before, equipment) = (self.entities.damage[target.index()], self.equipment(setting, target));
        let after = worsen(before, setting.catalog.effects.kill_shares(aspect), draw);
        let is_fatal = equipment.is_soldier() || (equipment.flies() && after == Damage::Mobility);
        self.harm(setting, cause, target, if is_fatal { Damage::Destroyed } else { after });
    }

    /// Has an entity [`suffer`](Self::suffer), unless another simulator owns it.
    pub(crate) fn harm(&mut self, setting: &Setting, cause: Cause, target: EntityId, damage: Damage) {
        if !self.leave_to_owner(cause, target) {
            self.suffer(setting, cause, target, damage);
        }
    }

    /// Puts an entity into a worse state, with all that follows for those in it.
    pub(crate) fn suffer(&mut self, setting: &Setting, cause: Cause, target: EntityId, damage: Damage) {
        self.entities.kit[target.index()].is_faulty = matches!(cause, Cause::Mishap(Mishap::Breakdown, _));
        if std::mem::replace(&mut self.entities.damage[target.index()], damage) == damage {
            return;
        }
        let (event, by) = match cause {
            Cause::Fire(shooter, weapon) => {
                (EventKind::Damaged { shooter, target, weapon, damage }, Some(self.side_of(shooter)))
            }
            Cause::Mishap(cause, by) => {
                (EventKind::Arms(ArmsEvent::Harmed { target, cause, by, damage }), by)
            }
        };
        self.emit(self.entities.place(target), event);
        if damage != Damage::Destroyed {
            return;
        }
        let (value, is_falling) = (self.equipment(setting, target).value, !self.entities.is_grounded(target));
        self.take_off_field(target);
        self.note_fall(setting, target);
        self.group_mut(target).value -= value;
        if let Some(by) = by {
            self.scoring.count_loss(
                by,
                self.side_of(target),
                crate::score::worth(self.equipment(setting, target)),
            );
        }
        if !is_falling && !self.is_outside(target) && !self.is_closed(self.group_with(target)) {
            self.note_casualty(setting, target);
        }

        let riders = std::mem::take(&mut self.entities.riders[target.index()]);
        let (lost, survivors): (Vec<_>, Vec<_>) =
            riders.crew.into_iter().chain(riders.passengers).partition(|rider| {
                let key = self.entities.identity[rider.index()].key;
                is_falling || self.draws("occupant").key(key).chance(setting.catalog.effects.occupant_loss)
            });
        for rider in lost {
            self.harm(setting, cause, rider, Damage::Destroyed);
        }
        self.set_down(setting, target, &survivors);
        self.entities.motion[target.index()].height_m = 0.0;
        self.tell_height(target);
    }
}

/// What does harm.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    /// A shooter, with one of its weapons.
    Fire(EntityId, u8),
    /// With the side that it counts for.
    Mishap(Mishap, Option<SideId>),
}

impl Cause {
    pub(crate) fn shooter(self) -> Option<EntityId> {
        if let Self::Fire(shooter, _) = self { Some(shooter) } else { None }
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
