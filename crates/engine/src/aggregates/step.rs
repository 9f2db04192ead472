//! One step of the aggregates: they open and close, their commanders and minds think, and they move and fight.

use std::collections::BTreeMap;

use defilade_base::{SideId, Tick, UnitId};
use defilade_behavior::{Bidding, Outlook};
use defilade_commander::{Directions, Occasion};
use defilade_model::{DrillId, EventKind, Mission, Order, Picture, Progress, Scenario, Temperament};
use defilade_world::{AggregateId, GroupId, World};
use rayon::prelude::*;

use super::Leader;
use super::instructions::temperament_of;
use crate::battle::send_orders;
use crate::command::Command;
use crate::{Snapshot, Stage};

/// A staff plans for an open aggregate's objective if that is this near. Farther off the unit only advances.
const PLANNING_M: f32 = 10_000.0;
/// Fewer than this are not worth a second thread.
const LEADERS_PER_TASK: usize = 16;

/// What all who think in a step go by.
struct Context<'a> {
    stage: &'a Stage,
    scenario: &'a Scenario,
    world: &'a World,
    command: &'a Command,
    withheld: BTreeMap<UnitId, bool>,
    instructed: &'a [(SideId, Option<UnitId>, Temperament)],
}

impl Context<'_> {
    /// Has the commander at `seat` think. People command their own units through him, but no others'.
    fn consult<T>(
        &self,
        side: SideId,
        seat: Option<UnitId>,
        picture: &Picture,
        think: impl FnOnce(&Occasion) -> T,
    ) -> T {
        let dossier = &self.command.dossiers[side.index()].0;
        let temperament = temperament_of(self.scenario, self.command, self.instructed, (side, seat));
        let is_played = seat.is_some_and(|unit| self.command.is_played(unit));
        let is_free = |unit: UnitId| match self.withheld.get(&unit) {
            Some(_) if seat == Some(unit) => !is_played && !self.command.taken.contains(&(unit, true)),
            Some(&is_with_people) => is_with_people && is_played,
            None => !is_played,
        };
        let (setting, now) = (&self.stage.setting, self.world.now());
        think(&Occasion { setting, now, picture, dossier, temperament, is_free: &is_free })
    }

    fn lead(
        &self,
        id: AggregateId,
        leader: &mut Leader,
        entities: Option<Progress>,
    ) -> (Directions, Bidding) {
        let (info, own) = (self.world.aggregate(id), self.world.bulk(id));
        let (picture, headquarters) = (self.world.group_picture(info.leader), &mut leader.headquarters);
        let seat = Some((self.scenario.units[info.unit.index()].echelon, own.at));
        let (directions, post) =
            self.consult(info.side, Some(info.unit), picture, |now| headquarters.think(now, seat));
        let leads = headquarters.leads() || info.is_pinned;
        let outlook = Outlook {
            setting: &self.stage.setting,
            router: &self.stage.router,
            now: self.world.now(),
            picture,
            own,
            force: if leads { headquarters.force() } else { own },
            below: leads.then(|| headquarters.progress(picture)),
            entities,
        };
        let bidding = leader.mind.think(&outlook, post);
        bidding.below.into_iter().for_each(|mission| headquarters.direct(mission));
        (directions, bidding)
    }
}

impl Snapshot {
    pub(crate) fn step_aggregates(&mut self, stage: &Stage) {
        let Some(scenario) = self.scenario.clone() else { return };
        let ids = || (0..self.aggregates.leaders.len()).map(AggregateId::at);
        let progress: Vec<Option<Progress>> = ids().map(|id| self.progress_of_entities(id)).collect();
        let (withheld, instructed) = (self.withheld(), &self.aggregates.instructed);
        let context = Context {
            stage,
            scenario: &scenario,
            world: &self.world,
            command: &self.command,
            withheld,
            instructed,
        };

        let mut decided = Vec::new();
        for chief in &mut self.aggregates.chiefs {
            let group = chief.seat.and_then(|unit| context.world.group_of(unit));
            let picture = group
                .map_or(context.world.side_picture(chief.side), |group| context.world.group_picture(group));
            let (directions, _) =
                context.consult(chief.side, chief.seat, picture, |now| chief.headquarters.think(now, None));
            decided.push((chief.side, chief.seat, directions));
        }
        let leaders = self.aggregates.leaders.par_iter_mut().enumerate().with_min_len(LEADERS_PER_TASK);
        let answers: Vec<_> = leaders
            .map(|(index, leader)| context.lead(AggregateId::at(index), leader, progress[index]))
            .collect();

        decided.into_iter().for_each(|(side, seat, directions)| self.issue(side, seat, directions));
        for (id, (directions, bidding)) in (0..).map(AggregateId::at).zip(answers) {
            self.issue(self.world.aggregate(id).side, Some(self.world.aggregate(id).unit), directions);
            self.obey(stage, id, bidding);
        }
        self.world.step_aggregates(&stage.setting);
        for id in self.world.change_resolutions(&stage.setting, &scenario.conduct.detail, usize::MAX) {
            self.note_change(id);
        }
    }

    /// How far the entities of an open aggregate have got with the task that they were last handed.
    fn progress_of_entities(&self, id: AggregateId) -> Option<Progress> {
        let (info, leader) = (self.world.aggregate(id), &self.aggregates.leaders[id.index()]);
        if info.is_closed {
            return None;
        }
        if let Some(mission) = leader.mind.own_task().filter(|mission| mission.drill == DrillId::SECURE) {
            let is_there =
                mission.to.is_none_or(|to| to.distance(self.world.bulk(id).at) <= PLANNING_M / 10.0);
            return Some(if is_there { Progress::Ready } else { Progress::Working });
        }
        let status = self.minds[info.leader.index()].last_status();
        let answer = status.filter(|status| status.time > leader.handed && !leader.has_changed);
        Some(answer.map_or(Progress::Working, |status| status.progress))
    }

    fn issue(&mut self, side: SideId, seat: Option<UnitId>, directions: Directions) {
        let from = seat.and_then(|unit| self.world.group_of(unit));
        send_orders(&mut self.world, from, directions.orders);
        for note in directions.notes {
            let place =
                from.or_else(|| self.world.groups().position(|info| info.side == side).map(GroupId::at));
            place.into_iter().for_each(|group| {
                self.world.note(group, EventKind::Staff { side, seat, note: note.clone() })
            });
        }
    }

    fn obey(&mut self, stage: &Stage, id: AggregateId, bidding: Bidding) {
        let (group, is_closed) = (self.world.aggregate(id).leader, self.world.aggregate(id).is_closed);
        let leader = &mut self.aggregates.leaders[id.index()];
        // By now the last reports of its parts are in if it has closed, and their first if it has opened.
        let has_changed = std::mem::take(&mut leader.has_changed);
        if is_closed && has_changed {
            self.world.void_parts(id);
        }
        self.world.steer(id, bidding.manner, bidding.way);
        bidding.events.into_iter().for_each(|event| self.world.note(group, event));
        bidding.reports.into_iter().for_each(|report| self.world.send_report(group, report));
        if let Some(status) = bidding.status {
            self.world.report_aggregate(&stage.setting, id, status, leader.mind.business());
        }
        if let Some(mission) =
            bidding.own.or(leader.mind.own_task().filter(|_| has_changed)).filter(|_| !is_closed)
        {
            self.hand_to_entities(stage, id, mission, has_changed);
        }
    }

    fn hand_to_entities(&mut self, stage: &Stage, id: AggregateId, mut mission: Mission, is_known: bool) {
        let (info, leader) = (self.world.aggregate(id), &mut self.aggregates.leaders[id.index()]);
        leader.handed = self.world.now();
        (mission.expected, mission.planned) = (is_known, false);
        let alone = leader.headquarters.leads() || info.is_pinned;
        let mut order = Order { unit: info.unit, task: mission.into(), alone };
        let distance_m = mission.to.map_or(0.0, |to| to.distance(self.world.bulk(id).at));
        if mission.drill == DrillId::SECURE && distance_m > PLANNING_M {
            mission.drill = DrillId::of("attack");
            order.task = mission.into();
        }
        if !self.command.intercept(&stage.setting, &self.world, info.leader, &order) {
            self.minds[info.leader.index()].receive(order);
        }
    }

    /// Hands an aggregate that has just opened or closed from one set of minds to the other.
    fn note_change(&mut self, id: AggregateId) {
        let (info, leader) = (self.world.aggregate(id), &mut self.aggregates.leaders[id.index()]);
        (leader.has_changed, leader.handed) = (true, Tick::NEVER);
        if info.is_closed {
            leader.mind.find_itself(self.world.bulk(id).at);
            self.command.seats.retain(|seat| seat.group.is_none_or(|group| !info.groups.contains(&group)));
        } else {
            info.groups.iter().for_each(|group| self.minds[group.index()].reopen());
        }
    }
}
