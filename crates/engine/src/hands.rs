//! Handing units between people and the computer, and telling the `full` commanders of changes.

use defilade_base::{SideId, UnitId};
use defilade_commander::Staff;
use defilade_model::{CommanderKind, Dossier, Objective, Order, Scenario, Setting, Temperament};
use defilade_world::World;

use crate::command::{Command, Seat};

/// A `full` commander that is at work.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Incumbent {
    /// Its side.
    pub side: SideId,
    /// The unit that it commands; none for the whole side.
    pub seat: Option<UnitId>,
    /// What it is like.
    pub temperament: Temperament,
    /// The names of its objectives.
    pub objectives: Vec<String>,
}

impl Command {
    pub(crate) fn is_played(&self, unit: UnitId) -> bool {
        self.handed.get(&unit) == Some(&true)
    }

    /// Whether a baseline commander's or a pool's order may go out. The baselines lead no unit that has changed hands.
    pub(crate) fn lets_pass(&self, order: &Order) -> bool {
        !self.handed.contains_key(&order.unit) || order.task.mission().is_some_and(|mission| mission.pooled)
    }

    pub(crate) fn incumbents(&self) -> Vec<Incumbent> {
        let at_work = self.seats.iter().filter(|seat| self.handed.is_empty() || seat.staff.has_troops());
        let describe = |Seat { side, staff, .. }: &Seat| Incumbent {
            side: *side,
            seat: staff.seat(),
            temperament: staff.temperament().clone(),
            objectives: staff.objectives().map(str::to_owned).collect(),
        };
        at_work.map(describe).collect()
    }

    /// Has the commanders leave alone a unit that has been given a plan.
    pub(crate) fn note_plan(&mut self, unit: UnitId) {
        self.relieve(unit, |seat| seat.is_acting);
        self.set_taken(unit, true);
    }

    pub(crate) fn hand_to_people(&mut self, scenario: &Scenario, unit: UnitId) {
        self.handed.extend(within(scenario, unit).map(|part| (part, true)));
        self.relieve(unit, |_| true);
        self.set_taken(unit, true);
    }

    /// Sees to it that a commander counts `unit` among its troops. A side that has no `full` commander gets one,
    /// which has no other troops. [`release`](Self::release) then puts the unit in its hands.
    pub(crate) fn hand_to_computer(
        &mut self,
        setting: &Setting,
        scenario: &Scenario,
        unit: UnitId,
    ) -> Result<(), String> {
        let side = scenario.units[unit.index()].side;
        if scenario.sides[side.index()].commander == CommanderKind::Civilian {
            return Err("civilians have no staff to hand them to".to_owned());
        }
        let is_above = |seat: &Seat| seat.staff.seat().is_some_and(|own| scenario.is_within(unit, own));
        if self.seats.iter().any(|seat| !seat.is_acting && is_above(seat)) {
            return Ok(());
        }
        if self.dossiers.len() < scenario.sides.len() {
            // A save of the first three formats has no dossiers.
            return Err("this battle was begun by a release without the `full` commander".to_owned());
        }
        let (before, temperament) = self.dossiers[side.index()].clone();
        let mut dossier = before.clone();
        let is_in_the_way =
            |other: &UnitId| scenario.is_within(*other, unit) || scenario.is_within(unit, *other);
        let mut kept_back: Vec<UnitId> =
            dossier.planned.extract_if(.., |other| is_in_the_way(other)).collect();
        kept_back.extend(dossier.appointed.extract_if(.., |other| is_in_the_way(other)));
        if self.seat_of(side).is_none() {
            let staff = Staff::new(setting, &dossier, None, &dossier.objectives, temperament)?;
            self.seats.push(Seat { side, group: None, is_acting: false, staff });
            kept_back.extend(scenario.top_units(side));
        } else if dossier == before {
            return Ok(());
        }
        self.taken.splice(..0, kept_back.into_iter().map(|other| (other, true)));
        self.dossiers[side.index()].0 = dossier;
        self.reorganize(setting, side);
        Ok(())
    }

    pub(crate) fn release(&mut self, scenario: &Scenario, unit: UnitId) {
        self.handed.extend(within(scenario, unit).map(|part| (part, false)));
        self.relieve(unit, |seat| seat.is_acting);
        self.taken.retain(|&(other, _)| !scenario.is_within(other, unit));
        self.set_taken(unit, false);
    }

    pub(crate) fn instruct(
        &mut self,
        setting: &Setting,
        world: &World,
        scenario: &Scenario,
        (side, unit): (SideId, Option<UnitId>),
        temperament: &Temperament,
        objectives: Option<&[usize]>,
    ) -> Result<(), String> {
        let index = self.seats.iter().position(|seat| seat.side == side && seat.staff.seat() == unit);
        let index = index.ok_or("no `full` commander is in charge there; hand it units first")?;
        let objectives = objectives.map(|all| self.objectives_at(scenario, side, all)).transpose()?;
        let seat = &mut self.seats[index];
        seat.staff.become_like(setting, temperament.clone())?;
        if let Some(objectives) = objectives {
            let picture = seat.group.map_or(world.side_picture(side), |group| world.group_picture(group));
            seat.staff.aim_at(setting, picture, &objectives);
        }
        Ok(())
    }

    /// The objectives at some `places` in the scenario's list, as a side knows them.
    pub(crate) fn objectives_at(
        &self,
        scenario: &Scenario,
        side: SideId,
        places: &[usize],
    ) -> Result<Vec<Objective>, String> {
        let told = |&index: &usize| {
            let name =
                scenario.objectives.get(index).filter(|one| one.sides.contains(&side)).map(|one| &one.name);
            let known = self.dossiers[side.index()].0.objectives.iter().find(|one| Some(&one.name) == name);
            known.cloned().ok_or_else(|| "that is no objective of its side".to_owned())
        };
        places.iter().map(told).collect()
    }

    /// Tells the commanders of its sides of the scenario's last objective.
    pub(crate) fn add_objective(&mut self, setting: &Setting, world: &World, scenario: &Scenario) {
        let Some(new) = scenario.objectives.last() else { return };
        for &side in &new.sides {
            let Some((dossier, _)) = self.dossiers.get_mut(side.index()) else { continue };
            dossier.objectives = defilade_model::Briefing::of(scenario, side).objectives;
            for seat in self.seats.iter_mut().filter(|seat| seat.side == side && seat.group.is_none()) {
                let is_own = |one: &&Objective| {
                    one.name == new.name || seat.staff.objectives().any(|name| name == one.name)
                };
                let objectives: Vec<Objective> = dossier.objectives.iter().filter(is_own).cloned().collect();
                seat.staff.aim_at(setting, world.side_picture(side), &objectives);
            }
        }
    }

    /// Tells the commanders of `sides` of the units that have just got `minds`.
    pub(crate) fn enlist(
        &mut self,
        setting: &Setting,
        scenario: &Scenario,
        sides: &[SideId],
        minds: &[UnitId],
    ) {
        let aggregates: Vec<UnitId> = scenario.aggregates().iter().map(|spec| spec.unit).collect();
        for &side in sides {
            let Some((dossier, _)) = self.dossiers.get_mut(side.index()) else { continue };
            dossier.elements.extend(Dossier::of(scenario, &setting.kinds, side, minds).elements);
            let is_new_aggregate = |top: &UnitId| minds.contains(top) && aggregates.contains(top);
            dossier.appointed.extend(scenario.top_units(side).filter(is_new_aggregate));
            if scenario.sides[side.index()].commander != CommanderKind::Full {
                let tops = scenario.top_units(side).filter(|top| minds.contains(top));
                self.taken.extend(tops.map(|top| (top, true)));
            }
            self.reorganize(setting, side);
        }
    }

    pub(crate) fn seat_of(&self, side: SideId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.side == side && seat.group.is_none())
    }

    fn reorganize(&mut self, setting: &Setting, side: SideId) {
        let Some(index) = self.seat_of(side) else { return };
        let staff = &mut self.seats[index].staff;
        staff.reorganize(setting, &self.dossiers[side.index()].0);
        self.taken.iter().for_each(|&(unit, is_taken)| staff.set_taken(unit, is_taken));
    }

    /// Takes away those of the commanders within `unit` that `is_relieved`.
    fn relieve(&mut self, unit: UnitId, is_relieved: impl Fn(&Seat) -> bool) {
        let is_within = |seat: &Seat| seat.staff.seat().is_some_and(|own| seat.staff.is_under(own, unit));
        self.seats.retain(|seat| !(is_within(seat) && is_relieved(seat)));
    }

    fn set_taken(&mut self, unit: UnitId, is_taken: bool) {
        self.seats.iter_mut().for_each(|seat| seat.staff.set_taken(unit, is_taken));
        self.taken.retain(|one| one.0 != unit);
        self.taken.push((unit, is_taken));
    }
}

fn within(scenario: &Scenario, unit: UnitId) -> impl Iterator<Item = UnitId> {
    scenario.units_of(scenario.units[unit.index()].side).filter(move |&part| scenario.is_within(part, unit))
}
