//! The `full` commanders of a battle: where each sits, what it sees, and how its orders travel.

use std::collections::BTreeMap;

use defilade_base::{SideId, UnitId};
use defilade_commander::{Directions, Staff};
use defilade_model::{
    CommanderKind, Dossier, DrillId, Echelon, EventKind, Memory, Objective, Order, Precedence, Report,
    Scenario, Setting, Task, Temperament,
};
use defilade_world::{GroupId, World};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// An objective that is handed down goes by the name of the scenario's whose middle is this near.
const SAME_PLACE_M: f32 = 50.0;
/// Fewer commanders than this are not worth a second thread, unless they are planning.
const SEATS_PER_TASK: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub(crate) side: SideId,
    /// Its headquarters; none for the commander of a side.
    pub(crate) group: Option<GroupId>,
    /// Whether it is there only until its unit has another order.
    pub(crate) is_acting: bool,
    pub(crate) staff: Staff,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Command {
    /// By side.
    pub(crate) dossiers: Vec<(Dossier, Temperament)>,
    pub(crate) seats: Vec<Seat>,
    /// The orders from outside that a commander who is appointed later must know of: each unit, and whether it is taken.
    pub(crate) taken: Vec<(UnitId, bool)>,
    /// Every unit that has changed hands, and whether people have it now.
    #[serde(default)]
    pub(crate) handed: BTreeMap<UnitId, bool>,
}

impl Command {
    /// `minds` are the units that have a mind.
    pub(crate) fn new(
        scenario: &Scenario,
        setting: &Setting,
        world: &World,
        minds: &[UnitId],
    ) -> Result<Self, String> {
        let (mut command, mut minds) = (Self::default(), minds.to_vec());
        minds.sort_unstable();
        // Aggregates have commanders of their own kind.
        let aggregates: Vec<UnitId> = scenario.aggregates().iter().map(|spec| spec.unit).collect();
        for (side, entry) in (0..).map(SideId::at).zip(&scenario.sides) {
            let dossier = Dossier::of(scenario, &setting.kinds, side, &minds);
            let temperament = scenario.conduct.temperaments.get(side.index()).cloned().unwrap_or_default();
            let has_aggregates = aggregates.iter().any(|unit| scenario.units[unit.index()].side == side);
            if entry.commander == CommanderKind::Full && !has_aggregates {
                let staff = Staff::new(setting, &dossier, None, &dossier.objectives, temperament.clone())?;
                command.seats.push(Seat { side, group: None, is_acting: false, staff });
            }
            command.dossiers.push((dossier, temperament));
        }
        for appointment in &scenario.conduct.appointments {
            let unit =
                scenario.units.get(appointment.unit.index()).ok_or("a commander is appointed to no unit")?;
            let Some(temperament) =
                appointment.temperament.clone().filter(|_| !aggregates.contains(&appointment.unit))
            else {
                continue;
            };
            let dossier = &command.dossiers[unit.side.index()].0;
            // The dossier's objectives are the scenario's without what is secret.
            let is_given = |told: &&Objective| {
                appointment
                    .objectives
                    .iter()
                    .filter_map(|&index| scenario.objectives.get(index))
                    .any(|one| one.name == told.name)
            };
            let objectives: Vec<Objective> = dossier.objectives.iter().filter(is_given).cloned().collect();
            let staff = Staff::new(setting, dossier, Some(appointment.unit), &objectives, temperament)?;
            command.seats.push(Seat {
                side: unit.side,
                group: world.group_of(appointment.unit),
                is_acting: false,
                staff,
            });
        }
        Ok(command)
    }

    /// Has the commanders above a unit leave it alone, once it has an order from outside, and until it is told to resume.
    pub(crate) fn note_outside_order(&mut self, order: &Order) {
        let is_taken = match order.task.mission().map(|mission| mission.precedence) {
            Some(Precedence::Interrupt) => return,
            precedence => precedence.is_some() || self.is_played(order.unit),
        };
        for seat in &mut self.seats {
            // An objective that is handed to a commander puts all its units back in its hands.
            let is_own = is_directive(order)
                && seat.staff.seat().is_some_and(|unit| seat.staff.is_under(unit, order.unit));
            seat.staff.set_taken(order.unit, is_taken && !is_own);
        }
        self.taken.retain(|one| one.0 != order.unit);
        self.taken.push((order.unit, is_taken));
    }

    /// Takes an order that has reached a headquarters, if it is one for its commander to plan for. Any other order to
    /// a unit relieves the acting commanders in it.
    pub(crate) fn intercept(
        &mut self,
        setting: &Setting,
        world: &World,
        group: GroupId,
        order: &Order,
    ) -> bool {
        let side = world.groups().nth(group.index()).map_or(SideId(0), |info| info.side);
        let Some((dossier, temperament)) = self.dossiers.get(side.index()) else { return false };
        let is_headquarters = dossier
            .elements
            .iter()
            .any(|one| one.unit == order.unit && one.echelon > Echelon::Platoon && !one.branch.is_support());
        let is_planned_for = is_directive(order) && is_headquarters;
        if !order.alone && order.task.mission().is_none_or(|mission| !mission.pooled) {
            let is_relieved = |seat: &Seat| {
                seat.is_acting
                    && seat.staff.seat().is_some_and(|unit| {
                        seat.staff.is_under(unit, order.unit) && !(is_planned_for && unit == order.unit)
                    })
            };
            self.seats.retain(|seat| !is_relieved(seat));
        }
        let Some(mission) = order.task.mission().filter(|_| is_planned_for) else { return false };
        if !self.seats.iter().any(|seat| seat.group == Some(group)) {
            // It is like the nearest commander above it, but goes by no playbook that that one was told.
            let above = self.seats.iter().rev().find(|seat| {
                seat.side == side
                    && seat.staff.seat().is_none_or(|unit| seat.staff.is_under(order.unit, unit))
            });
            let mut temperament = above.map_or(temperament, |seat| seat.staff.temperament()).clone();
            temperament.playbook = None;
            let Ok(mut staff) = Staff::new(setting, dossier, Some(order.unit), &[], temperament) else {
                return false;
            };
            for &(unit, is_taken) in &self.taken {
                staff.set_taken(unit, is_taken && !staff.is_under(order.unit, unit));
            }
            self.seats.push(Seat { side, group: Some(group), is_acting: true, staff });
        }
        let named = dossier
            .objectives
            .iter()
            .find(|one| mission.to.is_some_and(|to| to.distance(one.goal.center()) <= SAME_PLACE_M));
        for seat in self.seats.iter_mut().filter(|seat| seat.group == Some(group)) {
            seat.staff.direct(world.now(), &mission, named.map(|objective| objective.name.as_str()));
        }
        true
    }

    /// Has every commander think, on its own headquarters' picture.
    pub(crate) fn think(&mut self, setting: &Setting, world: &World) -> Vec<Directions> {
        let is_busy = self.seats.iter().filter(|seat| seat.staff.is_planning()).count() > 1;
        let is_shared = !self.handed.is_empty();
        let think = |seat: &mut Seat| {
            if is_shared && !seat.staff.has_troops() {
                return Directions::default();
            }
            let picture =
                seat.group.map_or_else(|| world.side_picture(seat.side), |group| world.group_picture(group));
            seat.staff.think(setting, world.now(), picture)
        };
        self.seats.par_iter_mut().with_min_len(if is_busy { 1 } else { SEATS_PER_TASK }).map(think).collect()
    }

    /// Sends what each commander has just decided.
    pub(crate) fn send(&self, world: &mut World, all: Vec<Directions>) {
        for (seat, directions) in self.seats.iter().zip(all) {
            crate::battle::send_orders(world, seat.group, directions.orders);
            for request in directions.requests {
                world
                    .group_of(request.unit)
                    .into_iter()
                    .for_each(|group| world.send_report(group, Report::Request(request)));
            }
            directions.briefs.into_iter().for_each(|(unit, report)| world.inform(seat.group, unit, report));
            let place = seat
                .group
                .or_else(|| world.groups().position(|info| info.side == seat.side).map(GroupId::at));
            for (group, note) in place.into_iter().cycle().zip(directions.notes) {
                world.note(group, EventKind::Staff { side: seat.side, seat: seat.staff.seat(), note });
            }
        }
    }

    /// The commander of a side, or of one of its units.
    pub(crate) fn take(self, side: SideId, unit: Option<UnitId>) -> Option<Staff> {
        self.seats
            .into_iter()
            .find(|seat| seat.side == side && seat.staff.seat() == unit)
            .map(|seat| seat.staff)
    }

    /// What the commander of a side has learned, if it is `full`.
    pub(crate) fn lesson(&self, setting: &Setting, side: SideId, margin: f32) -> Option<Memory> {
        self.seats
            .iter()
            .find(|seat| seat.side == side && seat.group.is_none())
            .map(|seat| seat.staff.lesson(setting, margin))
    }
}

fn is_directive(order: &Order) -> bool {
    !order.alone
        && matches!(order.task, Task::Drill(mission) if mission.drill == DrillId::SECURE && mission.to.is_some())
}
