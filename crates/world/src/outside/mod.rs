//! The entities that other simulators own. They are seen and shot at like any other, but neither look nor fire,
//! and only their owners move or harm them.

mod fire;

use defilade_base::{EntityId, SideId, Tick, UnitId, Vec2};
use defilade_model::{ArmsEvent, Damage, Mishap, Performance, Remote, Setting};
use serde::{Deserialize, Serialize};

pub use fire::Strike;

use crate::effects::Cause;
use crate::{GroupId, World};

/// Damage that an owner reports is credited to a round that struck no longer ago than this.
const CREDIT_S: u32 = 60;
/// An entity that is set down further than this from where it was wakes all who sleep.
const JUMP_M: f32 = 10.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Guest {
    tag: [u16; 3],
    /// What last could have harmed it, and when.
    struck: Option<(Cause, Tick)>,
}

/// What an onlooker from another simulator can tell of an entity, besides its pose and damage.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Signature {
    /// In meters a second.
    pub velocity: Vec2,
    /// The place that its weapons are laid on.
    pub aim: Option<Vec2>,
    /// Whether its radars and jammers, if it has any, are at work.
    pub is_emitting: bool,
    /// Whether its radio works.
    pub has_radio: bool,
    /// When its group last used the radio.
    pub transmitted: Option<Tick>,
}

impl World {
    /// Whether another simulator owns an entity.
    #[inline]
    pub fn is_outside(&self, id: EntityId) -> bool {
        self.is_outside_group(self.group_with(id))
    }

    /// Whether a group is of entities that other simulators own.
    #[inline]
    pub fn is_outside_group(&self, group: GroupId) -> bool {
        self.groups[group.index()].is_outside
    }

    /// Whether a unit is.
    pub fn is_outside_unit(&self, unit: UnitId) -> bool {
        self.group_of(unit).is_some_and(|group| self.is_outside_group(group))
    }

    /// Whether a group is not to be shown: it is of outside entities that are all away, or another group speaks for its
    /// closed aggregate.
    pub fn is_absent(&self, group: GroupId) -> bool {
        if self.is_closed(group) {
            return self.closed_under(group).is_none();
        }
        let group = &self.groups[group.index()];
        group.is_outside && !group.afield.is_empty() && group.afield.iter().all(|&id| self.is_away(id))
    }

    /// Every outside entity, with what its exercise knows it by.
    pub fn guests(&self) -> impl Iterator<Item = (EntityId, [u16; 3])> {
        self.guests.iter().map(|(&id, guest)| (id, guest.tag))
    }

    /// What an outside entity's exercise knows it by.
    pub fn outside_tag(&self, id: EntityId) -> Option<[u16; 3]> {
        self.guests.get(&id).map(|guest| guest.tag)
    }

    /// An entity as its owner would describe it.
    pub fn remote(&self, id: EntityId) -> Remote {
        let (motion, condition) = (&self.entities.motion[id.index()], &self.entities.condition[id.index()]);
        Remote {
            at: motion.at,
            heading: motion.heading,
            velocity: motion.velocity(),
            height_m: motion.height_m,
            damage: self.entities.damage[id.index()],
            down: condition.performance.down,
            surrendered: condition.surrendered,
            is_away: motion.is_away(),
        }
    }

    /// What else shows of an entity.
    pub fn signature(&self, id: EntityId) -> Signature {
        let affairs = &self.groups[self.group_with(id).index()].affairs;
        let target = self.entities.arms[id.index()].aim.map(|aim| self.entities.place(aim.target));
        Signature {
            velocity: self.entities.motion[id.index()].velocity(),
            aim: target.or(self.entities.condition[id.index()].rake.map(|rake| rake.at)),
            is_emitting: self.is_emitting(id),
            has_radio: !self.entities.kit[id.index()].radio_out && affairs.outage_until <= self.now,
            transmitted: affairs.transmitted,
        }
    }

    /// The units of outside entities, each with its side, its middle, and those of its entities that are left.
    pub fn outside_units(&self) -> impl Iterator<Item = (UnitId, SideId, Vec2, &[EntityId])> {
        let outside = self.groups.iter().filter(|group| group.is_outside);
        outside.map(|group| (group.info.unit, group.info.side, group.center, &group.afield[..]))
    }

    /// Hands an entity that has just been added, and its group, to another simulator.
    pub fn entrust(&mut self, id: EntityId, tag: [u16; 3]) {
        self.group_mut(id).is_outside = true;
        self.entities.kit[id.index()].is_silent = true;
        self.guests.insert(id, Guest { tag, struck: None });
    }

    /// Has outside entities be as their owners say, or says why they cannot and changes nothing.
    pub fn mirror(&mut self, setting: &Setting, states: &[(EntityId, Remote)]) -> Result<(), String> {
        for (id, state) in states {
            self.check_guest(*id)?;
            let is_finite = [state.at, state.heading, state.velocity].iter().all(|one| one.is_finite());
            if !is_finite || !state.height_m.is_finite() {
                return Err(format!("the state of entity {} is not made of numbers", id.0));
            }
        }
        let mut is_surprise = false;
        for &(id, state) in states {
            if self.entities.is_fighting(id) {
                is_surprise |= self.set_pose(setting, id, state);
                self.set_bearing(setting, id, state);
            }
            self.set_damage(setting, id, state.damage);
        }
        self.measure_groups();
        if is_surprise {
            self.wake_all();
        }
        Ok(())
    }

    fn check_guest(&self, id: EntityId) -> Result<(), String> {
        let found = self.guests.get(&id).map(drop);
        found.ok_or_else(|| format!("entity {} is not of another simulator", id.0))
    }

    /// Gives whether it has done what no sleeping group could foresee.
    fn set_pose(&mut self, setting: &Setting, id: EntityId, state: Remote) -> bool {
        let (before, next) = (self.entities.motion[id.index()], self.now.after(1));
        let motion = &mut self.entities.motion[id.index()];
        motion.set_away(state.is_away);
        motion.drift(if state.is_away { Vec2::ZERO } else { state.velocity });
        (motion.at, motion.changed) = (setting.terrain.grid().clamp(state.at, 0.0), next);
        motion.heading = state.heading.normalize_or(before.heading);
        motion.height_m = state.height_m.max(0.0);
        let (at, speed_mps) = (motion.at, motion.speed_mps);
        self.tell_height(id);
        if before.is_away() != state.is_away {
            self.tell(at, ArmsEvent::Absent { entity: id, is_away: state.is_away });
        }
        let top_mps = &mut self.group_mut(id).top_speed_mps;
        let is_faster = speed_mps > *top_mps;
        *top_mps = top_mps.max(speed_mps);
        is_faster || before.is_away() || before.at.distance(at) > JUMP_M
    }

    fn set_bearing(&mut self, setting: &Setting, id: EntityId, state: Remote) {
        let performance = self.entities.condition[id.index()].performance;
        self.perform(id, Performance { down: state.down, ..performance });
        if state.surrendered && state.damage != Damage::Destroyed {
            self.surrender(setting, id);
        }
    }

    /// A wreck stays one.
    fn set_damage(&mut self, setting: &Setting, id: EntityId, damage: Damage) {
        let before = self.entities.damage[id.index()];
        if before == damage || !self.entities.is_fighting(id) {
            return;
        }
        if damage == Damage::None {
            self.entities.damage[id.index()] = damage;
            return self.tell(self.entities.place(id), ArmsEvent::Restored { entity: id });
        }
        let struck = self.guests[&id].struck.filter(|(_, time)| self.now.since(*time) <= CREDIT_S);
        self.suffer(setting, struck.map_or(Cause::Mishap(Mishap::Outside, None), |one| one.0), id, damage);
    }

    /// If `target` is an outside entity, notes that `cause` may have harmed it, which is for its owner to say.
    pub(crate) fn leave_to_owner(&mut self, cause: Cause, target: EntityId) -> bool {
        let now = self.now;
        self.guests.get_mut(&target).map(|guest| guest.struck = Some((cause, now))).is_some()
    }
}
