//! The bodies that think and see as one: platoons, and the own parties of headquarters.

use defilade_base::{EntityId, SideId, Tick, UnitId, Vec2, hash_text, id_type, mix};
use defilade_model::{Echelon, Kind, Scenario};
use serde::{Deserialize, Serialize};

use crate::entities::Entities;
use crate::kit::Affairs;
use crate::{AggregateId, World};

/// Less than any entity is worth, and more than rounding leaves of a group that has lost them all.
const LEAST_VALUE: f32 = 0.005;

id_type! {
    /// A platoon with all below it, a smaller unit on its own, or a headquarters with what it holds directly.
    GroupId(u32)
}

/// A group's place in the order of battle.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GroupInfo {
    /// Its unit.
    pub unit: UnitId,
    /// Its side.
    pub side: SideId,
    /// The headquarters that it reports to; none if it reports to the side's commander.
    pub parent: Option<GroupId>,
    /// A hash of its name, which keys its luck and staggers its work.
    pub key: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Group {
    pub(crate) info: GroupInfo,
    /// Its living, unmounted entities, in order of id.
    pub(crate) afield: Vec<EntityId>,
    /// The catalog value of its living entities.
    pub(crate) value: f32,
    /// A circle around `afield`.
    pub(crate) center: Vec2,
    pub(crate) radius_m: f32,
    pub(crate) moving: bool,
    /// Whether its last report said that it can get no nearer to its goal.
    pub(crate) blocked: bool,
    /// Whether its last report said that it has broken, which its neighbors can see.
    #[serde(default)]
    pub(crate) broken: bool,
    pub(crate) fired: Option<Tick>,
    /// The farthest that any member, riders too, can see.
    pub(crate) sight_m: f32,
    /// The fastest that any member can go.
    pub(crate) top_speed_mps: f32,
    /// No stranger can come within its sight before this.
    pub(crate) wake: Tick,
    #[serde(default)]
    pub(crate) affairs: Affairs,
    /// Whether other simulators own its entities.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_outside: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) aggregate: Option<AggregateId>,
    /// While that is closed: what would be `afield`. That is then empty, so that the models of entities pass it by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) stowed: Option<Vec<EntityId>>,
}

impl Group {
    pub(crate) fn empty(info: GroupInfo, center: Vec2) -> Self {
        Self {
            info,
            afield: Vec::new(),
            value: 0.0,
            center,
            radius_m: 0.0,
            moving: false,
            blocked: false,
            broken: false,
            fired: None,
            sight_m: 0.0,
            top_speed_mps: 0.0,
            wake: Tick(0),
            affairs: Affairs::default(),
            is_outside: false,
            aggregate: None,
            stowed: None,
        }
    }

    pub(crate) fn enlist(&mut self, kind: &Kind) {
        self.value += kind.equipment.value;
        self.sight_m = kind.all_sights().map(|sensor| sensor.range_m).fold(self.sight_m, f32::max);
        self.affairs.has_detectors |= !kind.detectors.is_empty();
        self.top_speed_mps = self.top_speed_mps.max(kind.equipment.top_speed_mps());
    }

    /// Whether all that is left of it rides in another group's vehicles.
    pub(crate) fn is_aboard(&self) -> bool {
        self.affairs.has_embarked && self.afield.is_empty() && self.value > LEAST_VALUE
    }

    /// Its living, unmounted entities, whether its aggregate is open or closed.
    #[inline]
    pub(crate) fn members(&self) -> &[EntityId] {
        self.stowed.as_ref().unwrap_or(&self.afield)
    }

    pub(crate) fn enter_field(&mut self, id: EntityId) {
        let members = self.stowed.as_mut().unwrap_or(&mut self.afield);
        if let Err(index) = members.binary_search(&id) {
            members.insert(index, id);
        }
    }

    pub(crate) fn leave_field(&mut self, id: EntityId) {
        let members = self.stowed.as_mut().unwrap_or(&mut self.afield);
        if let Ok(index) = members.binary_search(&id) {
            members.remove(index);
        }
    }

    /// Brings the circle and `moving` up to date.
    pub(crate) fn measure(&mut self, entities: &Entities) {
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        self.moving = false;
        let motions = self.afield.iter().map(|id| &entities.motion[id.index()]);
        for motion in motions.filter(|motion| !(self.is_outside && motion.is_away())) {
            (low, high) = (low.min(motion.at), high.max(motion.at));
            self.moving |= motion.speed_mps > 0.0;
        }
        if low.is_finite() {
            (self.center, self.radius_m) = (low.midpoint(high), low.distance(high) / 2.0 + 1.0);
        }
    }
}

impl World {
    /// A group, and then each headquarters above it.
    pub(crate) fn chain_of_command(&self, group: GroupId) -> impl Iterator<Item = GroupId> {
        std::iter::successors(Some(group), |group| self.groups[group.index()].info.parent)
    }
}

/// Adds the groups, still empty, of the units of a scenario that have none yet, and the group of each such unit.
pub(crate) fn organize(scenario: &Scenario, groups: &mut Vec<Group>, group_of: &mut Vec<GroupId>) {
    for (index, unit) in scenario.units.iter().enumerate().skip(group_of.len()) {
        let parent = unit.parent.map(|parent| group_of[parent.index()]);
        let is_platoon = |group: &Group| scenario.units[group.info.unit.index()].echelon <= Echelon::Platoon;
        if let Some(platoon) = parent.filter(|parent| is_platoon(&groups[parent.index()])) {
            group_of.push(platoon);
            continue;
        }
        let key = mix(hash_text(&scenario.sides[unit.side.index()].name), hash_text(&unit.name));
        group_of.push(GroupId::at(groups.len()));
        groups
            .push(Group::empty(GroupInfo { unit: UnitId::at(index), side: unit.side, parent, key }, unit.at));
    }
}
