//! Carrying out what is put in from outside, and the scenario's own orders and injects.

use std::sync::Arc;

use defilade_base::{SideId, UnitId, Vec2};
use defilade_commander::Commander;
use defilade_model::{
    Charter, Control, Input, Measure, Occasion, Order, Plan, Reinforcement, Report, Request, Scenario,
    Setting,
};
use defilade_world::GroupId;

use crate::Snapshot;
use crate::aggregates::aggregate_named;
use crate::snapshot::{assets_by_side, briefing, new_minds};

/// Seconds between the looks at the conditions of injects.
const INJECTS_S: u32 = 5;

type Outcome = Result<(), String>;

impl Snapshot {
    /// Sends the scenario's orders that are due.
    pub(crate) fn follow_script(&mut self, setting: &Setting) {
        while let Some((_, order)) = self.script.pop_if(|(time, _)| *time <= self.world.now()) {
            // Reading a scenario checks its orders. One that a program has made up may name no unit.
            let _ = self.give_order(setting, None, order);
        }
    }

    pub(crate) fn set_off_injects(&mut self, setting: &Setting) {
        let Some(scenario) = self.scenario.clone().filter(|one| !one.conduct.injects.is_empty()) else {
            return;
        };
        let is_due = self.world.now().is_turn(INJECTS_S, 0);
        for (index, inject) in scenario.conduct.injects.iter().enumerate() {
            let has_come = |(occasion, _): &(Occasion, String)| {
                (is_due || matches!(occasion, Occasion::Time(_))) && self.world.has_come(setting, occasion)
            };
            if !self.injected.contains(&index) && inject.when.iter().any(has_come) {
                let _ = self.control(setting, &Control::Inject(index));
            }
        }
    }

    pub(crate) fn accept(&mut self, setting: &Setting, input: &Input) -> Outcome {
        match input {
            Input::Order(order) => self.give_order(setting, None, *order),
            Input::Spawn(spec) => self.world.spawn(setting, spec).map(drop),
            Input::DropBridge(bridge) => self.world.drop_bridge(setting, *bridge),
            Input::Control(control) => self.control(setting, control),
            Input::Outside(news) => self.take_news(setting, news),
            _ => Err("this engine does not know that kind of input".to_owned()),
        }
    }

    /// Sends an order from outside. A squad that gets one is detached from its platoon to carry it out.
    fn give_order(&mut self, setting: &Setting, from: Option<GroupId>, order: Order) -> Outcome {
        if order.task.goal().is_some_and(|goal| !setting.terrain.grid().contains(goal)) {
            return Err("the order's goal is off the map".to_owned());
        }
        self.check_own(order.unit)?;
        self.check_whole(order.unit, false)?;
        self.detach(setting, order.unit);
        match from {
            Some(from) => self.world.give_order_at(from, order)?,
            None => self.world.send_order(order)?,
        }
        self.command.note_outside_order(&order);
        if aggregate_named(&self.world, order.unit).is_some() && !order.alone {
            // Its commander passes the order on to all its units.
            self.command
                .taken
                .retain(|&(unit, _)| unit == order.unit || !self.world.is_part_of(unit, order.unit));
        }
        Ok(())
    }

    fn detach(&mut self, setting: &Setting, unit: UnitId) {
        if let Some(platoon) = self.world.group_of(unit)
            && self.world.detach(setting, unit).is_some()
        {
            let squad = self.minds[platoon.index()].detach(unit);
            self.minds.push(squad);
        }
    }

    /// The units that have a mind, less those that other simulators own.
    fn own_units(&self) -> Vec<UnitId> {
        self.world
            .groups()
            .map(|group| group.unit)
            .filter(|&unit| !self.world.is_outside_unit(unit))
            .collect()
    }

    /// Refuses a unit that another simulator owns.
    fn check_own(&self, unit: UnitId) -> Outcome {
        if self.world.is_outside_unit(unit) {
            Err("another simulator owns that unit".to_owned())
        } else {
            Ok(())
        }
    }

    fn group(&self, unit: UnitId) -> Result<GroupId, String> {
        self.world.group_of(unit).ok_or_else(|| format!("there is no unit {}", unit.0))
    }

    fn control(&mut self, setting: &Setting, control: &Control) -> Outcome {
        let scenario = self.scenario.clone().ok_or("this battle was resumed without its scenario")?;
        let group = subject(control).map(|unit| self.group(unit)).transpose()?;
        if !matches!(control, Control::Remove(_) | Control::Hand { .. }) {
            subject(control).map_or(Ok(()), |unit| self.check_own(unit))?;
        }
        let mut at = group.map_or(setting.terrain.grid().size_m() / 2.0, |group| self.world.center_of(group));
        match control {
            Control::Order { headquarters, order } => {
                if !scenario.is_within(order.unit, *headquarters) {
                    return Err("that unit is not under this headquarters".to_owned());
                }
                return self.give_order(setting, group, *order);
            }
            Control::Request(request) => return self.request(setting, *request),
            Control::Inject(index) => return self.inject(setting, &scenario, *index),
            Control::Reinforce(arrivals) => return self.reinforce(setting, &scenario, arrivals),
            Control::Draw(measure) => {
                check_measure(&scenario, measure)?;
                at = measure.center();
                self.amend(|scenario| scenario.admit(control));
            }
            Control::Erase(id) if id.index() >= scenario.conduct.measures.len() => {
                return Err("there is no such control measure".to_owned());
            }
            Control::Erase(id) => self.amend(|scenario| scenario.conduct.erased.push(*id)),
            Control::Plan(plan) => {
                self.check_whole(plan.unit, true)?;
                self.plan(setting, plan);
            }
            Control::Hand { unit, to_people: true } => {
                self.command.hand_to_people(&scenario, *unit);
                self.stand_down(&scenario, *unit);
            }
            Control::Hand { unit, to_people: false } => {
                self.hand_to_computer(setting, &scenario, *unit, &[])?
            }
            Control::HandAllBut { unit, kept } => self.hand_to_computer(setting, &scenario, *unit, kept)?,
            Control::Instruct { side, seat, temperament, objectives } => {
                self.instruct(setting, &scenario, (*side, *seat), temperament, objectives.as_deref())?;
            }
            Control::Move { unit, to } => {
                self.check_whole(*unit, false)?;
                self.world.move_unit(setting, *unit, *to)?;
                let moved = self.world.aggregates().zip(&mut self.aggregates.leaders);
                moved
                    .filter(|(info, _)| scenario.is_within(info.unit, *unit))
                    .for_each(|(info, one)| one.mind.find_itself(self.world.center_of(info.leader)));
                let moved = self.world.groups().zip(&mut self.minds);
                moved
                    .filter(|(info, _)| scenario.is_within(info.unit, *unit))
                    .for_each(|(_, mind)| mind.find_itself());
                at = *to;
            }
            Control::Mend(unit) => self.world.mend_unit(setting, *unit)?,
            Control::Remove(unit) => self.world.remove_unit(setting, *unit)?,
            Control::Weather(weather) => self.world.set_weather(*weather)?,
            Control::Outage { unit, seconds } => self.world.cut_radios(setting, *unit, *seconds)?,
            Control::Objective(objective) => {
                check_sides(&scenario, &objective.sides)?;
                at = objective.goal.center();
                self.world.add_objective(objective.clone());
                let scenario = self.change(|scenario| scenario.admit(control));
                self.command.add_objective(setting, &self.world, &scenario);
                self.brief_again(setting, &scenario, &objective.sides, scenario.units.len());
            }
            Control::Message { sides, .. } => check_sides(&scenario, sides)?,
            Control::End => self.world.end_soon(),
            _ => return Err("this engine does not know that kind of input".to_owned()),
        }
        self.world.note_control(at, control.clone());
        Ok(())
    }

    fn request(&mut self, setting: &Setting, request: Request) -> Outcome {
        if !setting.terrain.grid().contains(request.at) {
            return Err("that place is off the map".to_owned());
        }
        self.world.send_report(self.group(request.unit)?, Report::Request(request));
        Ok(())
    }

    fn inject(&mut self, setting: &Setting, scenario: &Scenario, index: usize) -> Outcome {
        let inject = scenario.conduct.injects.get(index).ok_or("there is no such inject")?;
        if self.injected.contains(&index) {
            return Err(format!("`{}` has been set off already", inject.name));
        }
        self.injected.push(index);
        self.world.note_control(setting.terrain.grid().size_m() / 2.0, Control::Inject(index));
        for act in &inject.acts {
            // An act that has lost its point, as an outage in a battle without radios, does not hold up the rest.
            let _ = self.control(setting, act);
        }
        Ok(())
    }

    /// Changes its scenario, and gives it as it then is.
    pub(crate) fn change(&mut self, change: impl FnOnce(&mut Scenario)) -> Arc<Scenario> {
        let scenario = self.scenario.as_mut().expect("`control` has seen to it");
        change(Arc::make_mut(scenario));
        scenario.clone()
    }

    /// Changes the measures or the plans, and tells every mind.
    fn amend(&mut self, change: impl FnOnce(&mut Scenario)) {
        // A unit keeps to the side of a new boundary that it is on now.
        let mut today = Scenario::clone(&self.change(change));
        let units: Vec<UnitId> = self.world.groups().map(|group| group.unit).collect();
        for (index, unit) in units.iter().enumerate() {
            today.units[unit.index()].at = self.world.center_of(GroupId::at(index));
        }
        for (mind, charter) in self.minds.iter_mut().zip(Charter::all(&today, &units)) {
            mind.amend(charter);
        }
        for (info, leader) in self.world.aggregates().zip(&mut self.aggregates.leaders) {
            leader.mind.amend(self.minds[info.leader.index()].yield_plan());
        }
    }

    fn plan(&mut self, setting: &Setting, plan: &Plan) {
        if !plan.phases.is_empty() {
            self.detach(setting, plan.unit);
            self.command.note_plan(plan.unit);
        }
        self.amend(|scenario| {
            let plans = &mut scenario.conduct.plans;
            let place = plans.iter().position(|old| old.unit == plan.unit).unwrap_or(plans.len());
            plans.retain(|old| old.unit != plan.unit);
            if !plan.phases.is_empty() {
                plans.insert(place, plan.clone());
            }
        });
        self.world.forget_phases(plan.unit);
        if let Some(index) = self.world.groups().position(|group| group.unit == plan.unit) {
            self.minds[index].begin_plan();
        }
        if let Some(id) = aggregate_named(&self.world, plan.unit) {
            self.aggregates.leaders[id.index()].mind.begin_plan();
        }
    }

    fn hand_to_computer(
        &mut self,
        setting: &Setting,
        scenario: &Scenario,
        unit: UnitId,
        kept: &[UnitId],
    ) -> Outcome {
        if kept.iter().any(|&part| part.index() >= scenario.units.len() || !scenario.is_within(part, unit)) {
            return Err("a unit that is kept must be part of the one that is handed over".to_owned());
        }
        let goes = |part: UnitId| {
            scenario.is_within(part, unit) && !scenario.chain(part).any(|above| kept.contains(&above))
        };
        if !self.hand_to_chief(setting, scenario, unit) {
            self.command.hand_to_computer(setting, scenario, unit)?;
        }
        for plan in scenario.conduct.plans.iter().filter(|plan| goes(plan.unit)) {
            self.plan(setting, &Plan { unit: plan.unit, phases: Vec::new() });
        }
        self.command.release(scenario, unit);
        kept.iter().for_each(|&part| self.command.hand_to_people(scenario, part));
        Ok(())
    }

    fn reinforce(&mut self, setting: &Setting, before: &Scenario, arrivals: &Reinforcement) -> Outcome {
        let (first_unit, first_group) = (before.units.len(), self.minds.len());
        let control = Control::Reinforce(arrivals.clone());
        check_arrivals(setting, before, arrivals)?;
        let mut scenario = before.clone();
        scenario.admit(&control);
        scenario.entities.extend(arrivals.entities.iter().map(|spec| defilade_model::EntitySpec {
            unit: UnitId::at(first_unit + spec.unit.index()),
            ..spec.clone()
        }));
        // The record must name the units before their entities, and a refusal must leave no trace.
        let mut world = self.world.clone();
        world.note_control(arrivals.units.first().map_or(Vec2::ZERO, |unit| unit.at), control);
        world.reinforce(setting, &scenario, &arrivals.entities)?;
        self.world = world;
        let scenario = self.change(|old| *old = scenario);
        let units: Vec<UnitId> = self.world.groups().map(|group| group.unit).collect();
        let assets = assets_by_side(&scenario, setting, &self.own_units());
        for (group, mind) in self.world.groups().zip(&mut self.minds) {
            mind.learn_of(&assets[group.side.index()]);
        }
        self.minds.extend(new_minds(&scenario, setting, &self.world, &assets, first_group));
        let mut sides: Vec<SideId> = arrivals.units.iter().map(|unit| unit.side).collect();
        sides.sort_unstable();
        sides.dedup();
        self.command.enlist(setting, &scenario, &sides, &units[first_group..]);
        self.brief_again(setting, &scenario, &sides, first_unit);
        self.form_aggregates(setting, &scenario, UnitId::at(first_unit));
        Ok(())
    }

    /// Has the baseline commanders and the pools of some sides start from the scenario as it now is.
    fn brief_again(&mut self, setting: &Setting, scenario: &Scenario, sides: &[SideId], first_new: usize) {
        let assets = assets_by_side(scenario, setting, &self.own_units());
        for &side in sides {
            let told = briefing(scenario, side, assets[side.index()].clone());
            let kind = scenario.sides[side.index()].commander;
            self.commanders[side.index()] = Commander::taking_over(kind, told, UnitId::at(first_new));
        }
    }
}

/// The unit that a control is about, or is given by.
fn subject(control: &Control) -> Option<UnitId> {
    match *control {
        Control::Order { headquarters: unit, .. }
        | Control::Plan(Plan { unit, .. })
        | Control::Hand { unit, .. }
        | Control::HandAllBut { unit, .. }
        | Control::Move { unit, .. }
        | Control::Mend(unit)
        | Control::Remove(unit)
        | Control::Outage { unit, .. } => Some(unit),
        _ => None,
    }
}

fn check_sides(scenario: &Scenario, sides: &[SideId]) -> Outcome {
    let unknown = sides.iter().find(|side| side.index() >= scenario.sides.len());
    unknown.map_or(Ok(()), |side| Err(format!("there is no side {}", side.0)))
}

fn check_measure(scenario: &Scenario, measure: &Measure) -> Outcome {
    check_sides(scenario, &[measure.side])?;
    if measure.points.is_empty() || measure.units.iter().any(|unit| unit.index() >= scenario.units.len()) {
        return Err(format!("the control measure `{}` has no place, or binds no known unit", measure.name));
    }
    Ok(())
}

fn check_arrivals(setting: &Setting, scenario: &Scenario, arrivals: &Reinforcement) -> Outcome {
    for (index, unit) in arrivals.units.iter().enumerate() {
        check_sides(scenario, &[unit.side])?;
        if unit.parent.is_some_and(|parent| parent.index() >= index) {
            return Err(format!("unit `{}` comes before its parent", unit.name));
        }
        if scenario.units.iter().any(|old| old.side == unit.side && old.name == unit.name) {
            return Err(format!("its side has a unit `{}` already", unit.name));
        }
    }
    if let Some(stray) = arrivals.entities.iter().find(|spec| spec.unit.index() >= arrivals.units.len()) {
        return Err(format!("entity `{}` belongs to no unit", stray.name));
    }
    let mut doctrines = arrivals.characters.iter().filter_map(|character| character.doctrine.as_ref());
    let unknown = doctrines.find(|&name| !setting.catalog.doctrines.contains_key(name));
    unknown.map_or(Ok(()), |name| Err(format!("the catalog lacks the doctrine `{name}`")))
}
