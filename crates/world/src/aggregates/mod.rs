//! Aggregates: units that are one object while they are closed.
//!
//! Their entities keep their rows. Losses, damage, fuel and rounds are booked on those whether a unit is open or
//! closed, so that nothing is gained or lost when it changes.

mod fighting;
mod marching;
mod muster;
mod opening;
mod shelling;

use std::sync::Arc;

use defilade_aggregate::Armory;
use defilade_base::{EntityId, SideId, Tick, UnitId, Vec2, id_type};
use defilade_model::{
    AggregateEvent, AggregateSpec, Bulk, Business, EventKind, Manner, Report, Setting, Standing, Status,
};
use serde::{Deserialize, Serialize};

use crate::{GroupId, World};
use muster::Muster;
use opening::Layout;

/// A fight is over when there has been no fire for this long.
const LULL_S: u32 = 90;

id_type! {
    /// A unit that can be one object.
    AggregateId(u32)
}

/// An aggregate's place in the order of battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AggregateInfo {
    /// Its unit.
    pub unit: UnitId,
    /// Its side.
    pub side: SideId,
    /// The group of that unit.
    pub leader: GroupId,
    /// That, and all other groups in it.
    pub groups: Vec<GroupId>,
    /// Whether it is one object now.
    pub is_closed: bool,
    /// Whether it never is.
    pub is_pinned: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Aggregate {
    pub(crate) info: AggregateInfo,
    parts: Vec<UnitId>,
    is_support: bool,
    whole: f32,
    at: Vec2,
    heading: Vec2,
    muster: Muster,
    manner: Manner,
    /// The places ahead, the last first, each with the speed that the ground allows on the way there.
    way: Vec<(Vec2, f32)>,
    speed_mps: f32,
    stood_s: f32,
    dug: f32,
    /// The seconds for which it has yet to burn fuel: standing, and moving.
    unburned_s: [u32; 2],
    has_fired: bool,
    /// When it last fired or was fired at, and where that enemy was.
    fought: Option<(Tick, Vec2)>,
    /// The enemies that it has reported lately, each with the time.
    told: Vec<(AggregateId, Tick)>,
    /// When it last had a reason to be open.
    needed: Tick,
    layout: Layout,
}

/// All aggregates of a battle.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Aggregates {
    pub(crate) all: Vec<Aggregate>,
    closed_groups: usize,
    /// Scratch: counts how often any has opened or closed.
    #[serde(skip)]
    pub(crate) changes: u32,
    #[serde(skip)]
    armory: Option<Arc<Armory>>,
}

impl Aggregates {
    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    fn ids(&self) -> impl Iterator<Item = AggregateId> + use<> {
        (0..self.all.len()).map(AggregateId::at)
    }
}

impl std::ops::Index<AggregateId> for Aggregates {
    type Output = Aggregate;

    fn index(&self, id: AggregateId) -> &Aggregate {
        &self.all[id.index()]
    }
}

impl std::ops::IndexMut<AggregateId> for Aggregates {
    fn index_mut(&mut self, id: AggregateId) -> &mut Aggregate {
        &mut self.all[id.index()]
    }
}

impl World {
    /// Makes an aggregate, still open, of units that are in the battle. None if its unit is part of a platoon.
    pub fn form_aggregate(&mut self, setting: &Setting, spec: &AggregateSpec) -> Option<AggregateId> {
        let own_group =
            |&unit: &UnitId| self.group_of(unit).filter(|id| self.groups[id.index()].info.unit == unit);
        let (id, leader) = (AggregateId::at(self.aggregates.all.len()), own_group(&spec.unit)?);
        let groups: Vec<GroupId> = spec.parts.iter().filter_map(own_group).collect();
        groups.iter().for_each(|group| self.groups[group.index()].aggregate = Some(id));
        let (side, at) = (self.groups[leader.index()].info.side, self.center_of(leader));
        self.aggregates.all.push(Aggregate {
            whole: groups.iter().map(|group| self.groups[group.index()].value).sum(),
            info: AggregateInfo {
                unit: spec.unit,
                side,
                leader,
                groups,
                is_closed: false,
                is_pinned: spec.is_pinned,
            },
            parts: spec.parts.clone(),
            is_support: self.scoring.support.binary_search(&spec.unit).is_ok(),
            at,
            heading: Vec2::Y,
            muster: Muster::default(),
            manner: Manner::default(),
            way: Vec::new(),
            speed_mps: 0.0,
            stood_s: 0.0,
            dug: 0.0,
            unburned_s: [0; 2],
            has_fired: false,
            fought: None,
            told: Vec::new(),
            needed: self.now,
            layout: Layout::default(),
        });
        self.follow_entities(setting, id);
        Some(id)
    }

    /// Every aggregate, by id.
    pub fn aggregates(&self) -> impl ExactSizeIterator<Item = &AggregateInfo> {
        self.aggregates.all.iter().map(|one| &one.info)
    }

    /// One aggregate.
    pub fn aggregate(&self, id: AggregateId) -> &AggregateInfo {
        &self.aggregates[id].info
    }

    /// The aggregate that a group is part of.
    #[inline]
    pub fn aggregate_of(&self, group: GroupId) -> Option<AggregateId> {
        self.groups[group.index()].aggregate
    }

    /// Whether a group is part of an aggregate that is closed.
    #[inline]
    pub fn is_closed(&self, group: GroupId) -> bool {
        self.groups[group.index()].stowed.is_some()
    }

    /// The closed aggregate that a group speaks for.
    pub fn closed_under(&self, group: GroupId) -> Option<AggregateId> {
        self.aggregate_of(group).filter(|&id| self.is_closed(group) && self.aggregate(id).leader == group)
    }

    /// Whether an entity is in action within a closed aggregate, and so has no place of its own.
    pub fn is_stowed(&self, id: EntityId) -> bool {
        self.is_closed(self.group_with(id)) && self.entities.is_fighting(id)
    }

    /// Whether there is nothing in the battle but closed aggregates, so that most ticks have nothing to do.
    #[inline]
    pub fn is_all_closed(&self) -> bool {
        self.aggregates.closed_groups == self.groups.len() && !self.groups.is_empty()
    }

    /// Whether aggregates take a step in this tick.
    pub fn is_aggregate_step(&self, setting: &Setting) -> bool {
        !self.aggregates.is_empty() && self.now.is_turn(setting.catalog.aggregate.play.step_s, 0)
    }

    /// What an aggregate knows of itself.
    pub fn bulk(&self, id: AggregateId) -> Bulk {
        let one = &self.aggregates[id];
        let values = one.info.groups.iter().map(|group| &self.groups[group.index()]);
        Bulk {
            at: one.at,
            value: values
                .filter(|group| !group.members().is_empty())
                .fold(0.0, |sum, group| sum + group.value),
            whole: one.whole,
            class: one.muster.class,
            is_marching: !one.way.is_empty(),
            threat: one.fought.filter(|(time, _)| self.now.since(*time) <= LULL_S).map(|(_, at)| at),
            gun_range_m: one.muster.gun_range_m,
        }
    }

    /// An aggregate's heading, speed and radius.
    pub fn aggregate_shape(&self, setting: &Setting, id: AggregateId) -> (Vec2, f32, f32) {
        let one = &self.aggregates[id];
        (one.heading, one.speed_mps, one.spread_m(setting))
    }

    /// Takes up what a closed aggregate's mind asks of it. A `way` replaces the one that it has: its places in order,
    /// each with the most speed on the way there.
    pub fn steer(&mut self, id: AggregateId, manner: Manner, way: Option<Vec<(Vec2, f32)>>) {
        let one = &mut self.aggregates[id];
        one.manner = manner;
        if let Some(way) = way {
            one.way = way.into_iter().rev().collect();
        }
    }

    /// Moves the closed aggregates for one step, and has them fight and be supplied.
    pub fn step_aggregates(&mut self, setting: &Setting) {
        for id in self.aggregates.ids() {
            if self.aggregates[id].info.is_closed {
                self.march(setting, id);
                self.keep_up(setting, id);
            } else {
                self.follow_entities(setting, id);
            }
        }
        let volleys = self.exchange_fire(setting);
        self.fire_guns(setting, &volleys);
        if self.is_all_closed() {
            self.review_patients();
        }
    }

    /// The numbers and stocks of a whole aggregate, now.
    pub fn aggregate_standing(&self, setting: &Setting, id: AggregateId, business: Business) -> Standing {
        let one = &self.aggregates[id];
        let mut standing =
            self.standing_of(setting, &one.info.groups, Standing::new(one.info.unit, business));
        standing.aggregate_of = Some(one.whole);
        standing
    }

    /// Has a closed aggregate say how it is.
    pub fn report_aggregate(
        &mut self,
        setting: &Setting,
        id: AggregateId,
        status: Status,
        business: Business,
    ) {
        let (leader, standing) = (self.aggregate(id).leader, self.aggregate_standing(setting, id, business));
        self.comms.group_pictures[leader.index()].learn(&Report::Status(status));
        self.send_report_with(leader, Report::Status(status), Some(standing));
    }

    /// Tells those above a closed aggregate to forget what its parts have said of themselves.
    pub fn void_parts(&mut self, id: AggregateId) {
        let AggregateInfo { leader, groups, .. } = self.aggregate(id).clone();
        for group in groups.into_iter().filter(|&group| group != leader) {
            self.discover(leader, Report::Void(self.groups[group.index()].info.unit));
        }
    }

    fn tell_aggregate(&mut self, id: AggregateId, event: AggregateEvent) {
        self.emit(self.aggregates[id].at, EventKind::Aggregate(event));
    }
}

impl Aggregate {
    fn spread_m(&self, setting: &Setting) -> f32 {
        setting.catalog.aggregate.play.spread_m * self.muster.strength.value().sqrt()
    }
}
