//! One running battle.

use std::sync::Arc;

use defilade_base::{SideId, Tick};
use defilade_behavior::{Decisions, Mind};
use defilade_model::{Event, Input, Memory, Order, Outcome, Percept, Report, Scenario, Setting};
use defilade_world::{GroupId, Traffic, World};
use rayon::prelude::*;

use crate::{Snapshot, Stage};

/// Fewer minds than this are not worth a second thread.
const MINDS_PER_TASK: usize = 8;

/// What came of one tick.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TickOutput {
    /// What happened.
    pub events: Vec<Event>,
    /// The reports that changed a side's picture.
    pub side_reports: Vec<(SideId, Report)>,
    /// Each input that could not be carried out, as its place in the list, with the reason.
    pub refusals: Vec<(usize, String)>,
}

/// One running battle.
pub struct Battle {
    stage: Arc<Stage>,
    state: Snapshot,
    traffic: Traffic,
}

impl Battle {
    /// The start of `scenario`, or what is wrong with it.
    pub fn new(stage: Arc<Stage>, scenario: &Scenario) -> Result<Self, String> {
        let state = Snapshot::new(scenario, &stage.setting)?;
        Ok(Self::resume(stage, state))
    }

    /// Goes on from `state`, on the stage that it was taken on, exactly as the unbroken battle does.
    pub fn resume(stage: Arc<Stage>, mut state: Snapshot) -> Self {
        state.world.restore();
        state.minds.par_iter_mut().for_each(|mind| mind.restore(&stage.setting));
        stage.setting.terrain.prepare_sight();
        state
            .world
            .mobility_classes(&stage.setting)
            .into_par_iter()
            .for_each(|class| stage.router.prepare(class));
        Self { stage, state, traffic: Traffic::default() }
    }

    /// Fights for one second.
    pub fn tick(&mut self, inputs: &[Input]) -> TickOutput {
        let (stage, setting) = (&*self.stage, &self.stage.setting);
        let Snapshot { world, minds, commanders, script, command } = &mut self.state;

        while let Some((_, order)) = script.pop_if(|(time, _)| *time <= world.now()) {
            // Reading a scenario checks its orders. One that a program has made up may name no unit.
            let _ = give_order(world, minds, setting, order);
            command.note_outside_order(&order);
        }
        let refusals = accept(world, minds, stage, inputs);
        for (index, input) in inputs.iter().enumerate() {
            if let Input::Order(order) = input
                && refusals.iter().all(|refusal| refusal.0 != index)
            {
                command.note_outside_order(order);
            }
        }
        world.sense(setting);
        let delivery = world.communicate(setting);

        for (group, order) in delivery.orders {
            if !command.intercept(setting, world, group, &order) {
                minds[group.index()].receive(order);
            }
        }
        for (side, commander) in commanders.iter_mut().enumerate() {
            let orders = commander.decide(setting, world.now(), world.side_picture(SideId::at(side)));
            send_orders(world, None, orders);
        }
        command.decide(setting, world);
        self.traffic.renew(world, setting);
        for (group, decisions) in think(world, stage, &self.traffic, minds) {
            world.execute(setting, group, &decisions.intents);
            send_orders(world, Some(group), decisions.orders);
            decisions.listens.into_iter().for_each(|unit| world.listen(group, unit));
            decisions.events.into_iter().for_each(|event| world.note(group, event));
            decisions.reports.into_iter().for_each(|report| world.send_report(group, report));
        }

        world.advance(setting);
        world.work(setting);
        world.fire(setting);
        world.apply_effects(setting);
        TickOutput { events: world.end_tick(setting), side_reports: delivery.side_reports, refusals }
    }

    /// The time.
    pub fn now(&self) -> Tick {
        self.state.time()
    }

    /// The truth, and what each side believes.
    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// The whole state, to be cloned or saved.
    pub fn snapshot(&self) -> &Snapshot {
        &self.state
    }

    /// What the `full` commander of a side has learned of its opponent so far, for a later battle.
    pub fn lesson(&self, side: SideId) -> Option<Memory> {
        self.state.command.lesson(&self.stage.setting, side, self.margin(side))
    }

    /// A side's score less that of the best of its enemies.
    pub fn margin(&self, side: SideId) -> f32 {
        let (world, results) = (&self.state.world, self.state.world.results());
        let best = world.enemies_of(side).map(|enemy| results[enemy.index()].score()).reduce(f32::max);
        results[side.index()].score() - best.unwrap_or(0.0)
    }

    /// The points that a side has for the losses of its enemies.
    pub fn loss_points(&self, side: SideId) -> f32 {
        self.state.world.results()[side.index()].loss_points
    }

    /// How it ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let ending = self.state.world.ending()?;
        let sides = self.state.world.results();
        let best = sides.iter().map(|side| side.score()).fold(f32::NEG_INFINITY, f32::max);
        let leaders: Vec<usize> = (0..sides.len()).filter(|&side| sides[side].score() == best).collect();
        let winner = (leaders.len() == 1 && best > 0.0).then(|| SideId::at(leaders[0]));
        Some(Outcome { time: self.now(), ending, winner, sides, state_hash: self.state.hash() })
    }
}

fn accept(world: &mut World, minds: &mut Vec<Mind>, stage: &Stage, inputs: &[Input]) -> Vec<(usize, String)> {
    let mut carry_out = |input: &Input| match input {
        Input::Order(order)
            if order.task.goal().is_some_and(|goal| !stage.setting.terrain.grid().contains(goal)) =>
        {
            Err("the order's goal is off the map".to_owned())
        }
        Input::Order(order) => give_order(world, minds, &stage.setting, *order),
        Input::Spawn(spec) => world.spawn(&stage.setting, spec).map(drop),
        Input::DropBridge(bridge) => world.drop_bridge(&stage.setting, *bridge),
        _ => Err("this engine does not know that kind of input".to_owned()),
    };
    inputs.iter().enumerate().filter_map(|(index, input)| Some((index, carry_out(input).err()?))).collect()
}

/// Sends an order from outside. A squad that gets one is detached from its platoon to carry it out.
fn give_order(
    world: &mut World,
    minds: &mut Vec<Mind>,
    setting: &Setting,
    order: Order,
) -> Result<(), String> {
    if let Some(platoon) = world.group_of(order.unit)
        && world.detach(setting, order.unit).is_some()
    {
        let squad = minds[platoon.index()].detach(order.unit);
        minds.push(squad);
    }
    world.send_order(order)
}

pub(crate) fn send_orders(world: &mut World, from: Option<GroupId>, orders: Vec<Order>) {
    for order in orders {
        world.pass_order(from, order).expect("minds know only of units that exist");
    }
}

/// Has every mind that is due think, on frozen state. The answers come back in order of group.
fn think(world: &World, stage: &Stage, traffic: &Traffic, minds: &mut [Mind]) -> Vec<(GroupId, Decisions)> {
    let all = minds.iter_mut().enumerate().map(|(index, mind)| (GroupId::at(index), mind));
    let due: Vec<(GroupId, &mut Mind)> = all
        .filter(|(group, mind)| (mind.is_busy() || world.is_round_of(*group)) && !world.is_aboard(*group))
        .collect();
    // One order can cost a route, which is worth a thread of its own.
    let least = if due.iter().any(|(_, mind)| mind.has_mail()) { 1 } else { MINDS_PER_TASK };
    let minds = due.into_par_iter().with_min_len(least);
    let answers = minds.map_init(
        <(Vec<_>, Vec<_>, Vec<_>)>::default,
        |(bodies, neighbors, comrades), (group, mind)| {
            let fresh = world.is_round_of(group);
            world.feel(&stage.setting, group, bodies);
            world.neighbors(&stage.setting, group, traffic, neighbors);
            comrades.clear();
            if mind.attends_to_comrades(fresh) {
                world.comrades(group, comrades);
            }
            let percept = Percept {
                now: world.now(),
                fresh,
                bodies,
                value: world.value_of(group),
                traffic: neighbors,
                comrades,
                picture: world.group_picture(group),
                awareness: &world.awareness(group),
            };
            (group, mind.think(&stage.setting, &stage.router, &percept))
        },
    );
    answers.collect()
}
