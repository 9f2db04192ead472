//! The minds and commanders of aggregates, and what passes between them and the minds of their entities.

mod instructions;
mod step;

use std::collections::BTreeMap;

use defilade_base::{SideId, Tick, UnitId};
use defilade_behavior::AggregateMind;
use defilade_commander::Headquarters;
use defilade_model::{CommanderKind, Echelon, Order, Scenario, Setting, Temperament};
use defilade_world::{AggregateId, GroupId, World};
use serde::{Deserialize, Serialize};

use crate::Snapshot;

/// Those who lead one aggregate.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Leader {
    pub(crate) mind: AggregateMind,
    /// Commands the units under it that are no part of it.
    headquarters: Headquarters,
    /// Whether it opened or closed in the last step.
    has_changed: bool,
    /// When its entities were last handed its task.
    handed: Tick,
}

/// The `full` commander of a side that has aggregates, or of one aggregate that leads no others.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Chief {
    side: SideId,
    seat: Option<UnitId>,
    headquarters: Headquarters,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Aggregates {
    /// By aggregate.
    pub(crate) leaders: Vec<Leader>,
    chiefs: Vec<Chief>,
    /// The manners that an umpire has given to commanders, the latest last.
    instructed: Vec<(SideId, Option<UnitId>, Temperament)>,
}

impl Aggregates {
    pub(crate) fn is_empty(&self) -> bool {
        self.leaders.is_empty()
    }

    /// Takes an order that has reached a group, unless it is for that group's own mind.
    pub(crate) fn intercept(&mut self, world: &World, group: GroupId, order: Order) -> bool {
        let Some(id) = world.aggregate_of(group) else { return false };
        let info = world.aggregate(id);
        let is_for_entities = order.alone || order.task.mission().is_some_and(|mission| mission.pooled);
        if info.leader == group && (info.is_closed || !is_for_entities) {
            self.leaders[id.index()].mind.receive(order);
            return true;
        }
        info.is_closed
    }

    /// Whether a side has a commander of aggregates.
    pub(crate) fn has_chief(&self, side: SideId) -> bool {
        self.chiefs.iter().any(|chief| chief.side == side && chief.seat.is_none())
    }

    fn chief(&mut self, side: SideId, seat: Option<UnitId>) -> &mut Headquarters {
        let index = self.chiefs.iter().position(|chief| (chief.side, chief.seat) == (side, seat));
        let index = index.unwrap_or_else(|| {
            let mut headquarters = Headquarters::default();
            headquarters.aim_at(None);
            self.chiefs.push(Chief { side, seat, headquarters });
            self.chiefs.len() - 1
        });
        &mut self.chiefs[index].headquarters
    }
}

/// The aggregate whose unit this is.
pub(crate) fn aggregate_named(world: &World, unit: UnitId) -> Option<AggregateId> {
    world.aggregate_of(world.group_of(unit)?).filter(|&id| world.aggregate(id).unit == unit)
}

impl Snapshot {
    /// Makes the aggregates among the units from `first` on, which have minds and dossiers, and gives them commanders.
    pub(crate) fn form_aggregates(&mut self, setting: &Setting, scenario: &Scenario, first: UnitId) {
        let known = self.aggregates.leaders.len();
        for spec in scenario.aggregates().iter().filter(|spec| spec.unit >= first) {
            let Some(id) = self.world.form_aggregate(setting, spec) else { continue };
            let charter = self.minds[self.world.aggregate(id).leader.index()].yield_plan();
            let (mind, headquarters) = (AggregateMind::new(spec.unit, charter), Headquarters::default());
            self.aggregates.leaders.push(Leader { mind, headquarters, has_changed: false, handed: Tick(0) });
        }
        if self.aggregates.is_empty() {
            return;
        }
        // From the last, so that it is known of each unit whether it leads others.
        for group in
            self.world.groups().filter(|group| group.unit >= first).collect::<Vec<_>>().into_iter().rev()
        {
            let is_full = scenario.sides[group.side.index()].commander == CommanderKind::Full;
            let own = self.world.group_of(group.unit).and_then(|own| self.world.aggregate_of(own));
            match group.parent.map(|parent| self.world.aggregate_of(parent)) {
                Some(Some(above)) if own != Some(above) => {
                    self.put_under(setting, scenario, Some(above), group.unit)
                }
                None if is_full && (own.is_some() || self.command.seat_of(group.side).is_none()) => {
                    self.put_under(setting, scenario, None, group.unit);
                }
                _ => {}
            }
        }
        self.appoint(setting, scenario, first);
        self.world.change_resolutions(setting, &scenario.conduct.detail, known);
    }

    /// Puts a unit directly under an aggregate's commander, or its side's. Supporting platoons are left to the pool.
    fn put_under(
        &mut self,
        setting: &Setting,
        scenario: &Scenario,
        above: Option<AggregateId>,
        unit: UnitId,
    ) {
        let (own, aggregate) = (&scenario.units[unit.index()], aggregate_named(&self.world, unit));
        let Some((dossier, _)) = self.command.dossiers.get(own.side.index()) else { return };
        if aggregate.is_none() && own.branch.is_support() {
            return;
        }
        let leads = |id: AggregateId| self.aggregates.leaders[id.index()].headquarters.leads();
        let plans = aggregate.map_or(own.echelon > Echelon::Platoon, leads);
        let headquarters = match above {
            Some(above) => &mut self.aggregates.leaders[above.index()].headquarters,
            None => self.aggregates.chief(own.side, None),
        };
        headquarters.enlist(setting, dossier, unit, plans);
    }

    /// Gives their objectives to the aggregates that have computer commanders of their own.
    fn appoint(&mut self, setting: &Setting, scenario: &Scenario, first: UnitId) {
        for one in
            scenario.conduct.appointments.iter().filter(|one| one.unit >= first && one.temperament.is_some())
        {
            let Some(id) = aggregate_named(&self.world, one.unit) else { continue };
            let side = self.world.aggregate(id).side;
            let mut headquarters = &mut self.aggregates.leaders[id.index()].headquarters;
            if !headquarters.leads() {
                headquarters = self.aggregates.chief(side, Some(one.unit));
                headquarters.enlist(setting, &self.command.dossiers[side.index()].0, one.unit, false);
            }
            let objectives = one.objectives.iter().filter_map(|&index| scenario.objectives.get(index));
            headquarters.aim_at(Some(objectives.map(|objective| objective.name.clone()).collect()));
        }
    }

    /// Has a commander of aggregates take a unit that is handed to the computer. Gives whether one does.
    pub(crate) fn hand_to_chief(&mut self, setting: &Setting, scenario: &Scenario, unit: UnitId) -> bool {
        let (side, top) = (scenario.units[unit.index()].side, scenario.chain(unit).last().unwrap_or(unit));
        let has_only_chief = self.aggregates.has_chief(side) && self.command.seat_of(side).is_none();
        let is_taken = has_only_chief || aggregate_named(&self.world, top).is_some();
        let is_led = scenario.sides[side.index()].commander == CommanderKind::Full
            && scenario.chain(unit).skip(1).all(|above| !self.command.is_played(above));
        if is_taken && !is_led && self.world.group_of(unit).is_some_and(|group| !self.world.is_absent(group))
        {
            self.put_under(setting, scenario, None, unit);
        }
        is_taken
    }

    /// Has the commanders of aggregates within a unit give no more orders, since people now do.
    pub(crate) fn stand_down(&mut self, scenario: &Scenario, unit: UnitId) {
        for (info, leader) in self.world.aggregates().zip(&mut self.aggregates.leaders) {
            if scenario.is_within(info.unit, unit) {
                leader.headquarters.stand_down();
            }
        }
    }

    /// Refuses a unit that is part of a larger aggregate: if that is closed, or with `is_lasting` in any case.
    pub(crate) fn check_whole(&self, unit: UnitId, is_lasting: bool) -> Result<(), String> {
        let id = self.world.group_of(unit).and_then(|group| self.world.aggregate_of(group));
        let whole = id
            .map(|id| self.world.aggregate(id))
            .filter(|info| info.unit != unit && (info.is_closed || is_lasting));
        let Some((whole, scenario)) = whole.zip(self.scenario.as_ref()) else { return Ok(()) };
        let [part, whole] = [unit, whole.unit].map(|unit| &scenario.units[unit.index()].name);
        Err(format!("`{part}` is part of the aggregate `{whole}`; give it to that"))
    }

    /// By unit, for those that commanders must leave alone: whether people have it, and not only an order or a plan.
    fn withheld(&self) -> BTreeMap<UnitId, bool> {
        let conduct = self.scenario.iter().map(|scenario| &scenario.conduct);
        let planned = conduct.clone().flat_map(|conduct| &conduct.plans).map(|plan| plan.unit);
        let appointed = conduct.flat_map(|conduct| &conduct.appointments).map(|one| one.unit);
        let appointed = appointed.filter(|unit| self.command.handed.get(unit) != Some(&false));
        let taken = self.command.taken.iter().filter(|one| one.1).map(|one| one.0);
        let played = self.command.handed.iter().filter(|one| *one.1).map(|one| (*one.0, true));
        played.chain(planned.chain(appointed).chain(taken).map(|unit| (unit, false))).collect()
    }
}
