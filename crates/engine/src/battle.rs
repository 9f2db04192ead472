//! One running battle.

use std::sync::Arc;

use defilade_base::{EntityId, SideId, Tick, UnitId};
use defilade_behavior::{Decisions, Mind};
use defilade_commander::Commander;
use defilade_model::{
    Event, Input, Memory, Order, Outcome, Percept, Report, Scenario, Setting, Standing, Status, Task,
};
use defilade_terrain::MobilityClass;
use defilade_world::{GroupId, Traffic, World};
use rayon::prelude::*;

use crate::snapshot::untitled;
use crate::{Incumbent, Phase, Snapshot, Stage};

/// Fewer minds than this are not worth a second thread.
const MINDS_PER_TASK: usize = 4;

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
        prepare(&stage, state.world.mobility_classes(&stage.setting).into_iter().collect());
        Self { stage, state, traffic: Traffic::default() }
    }

    /// The same for a state that was read from a file, which is refused if it plainly is not of this stage.
    pub fn restore(stage: Arc<Stage>, state: Snapshot) -> Result<Self, &'static str> {
        if !state.world.fits(&stage.setting) || state.minds.len() != state.world.groups().count() {
            return Err("it does not fit the battle's equipment and units");
        }
        Ok(Self::resume(stage, state))
    }

    /// Fights for one second.
    pub fn tick(&mut self, inputs: &[Input]) -> TickOutput {
        self.tick_by_phases(inputs, &mut |_| {})
    }

    /// The same, calling `lap` at the end of each phase.
    pub fn tick_by_phases(&mut self, inputs: &[Input], lap: &mut (dyn FnMut(Phase) + Send)) -> TickOutput {
        let setting = &self.stage.setting;
        self.state.follow_script(setting);
        let accept = |(index, input)| Some((index, self.state.accept(setting, input).err()?));
        let refusals = inputs.iter().enumerate().filter_map(accept).collect();
        self.state.set_off_injects(setting);
        lap(Phase::Inputs);
        self.state.world.sense(setting);
        lap(Phase::Sensing);
        let side_reports = self.deliver();
        lap(Phase::Radio);
        self.decide(lap);
        lap(Phase::Minds);

        let setting = &self.stage.setting;
        if self.state.world.is_aggregate_step(setting) {
            self.state.step_aggregates(&self.stage);
            lap(Phase::Aggregates);
        }
        let world = &mut self.state.world;
        world.advance(setting);
        lap(Phase::Movement);
        world.work(setting);
        lap(Phase::Work);
        world.fire(setting);
        world.apply_effects(setting);
        lap(Phase::Fire);
        let events = world.end_tick(setting);
        lap(Phase::Scoring);
        TickOutput { events, side_reports, refusals }
    }

    /// Delivers the messages that are due, and gives the reports that changed a side's picture.
    fn deliver(&mut self) -> Vec<(SideId, Report)> {
        let (Snapshot { world, minds, command, aggregates, .. }, setting) =
            (&mut self.state, &self.stage.setting);
        let delivery = world.communicate(setting);
        for (group, order) in delivery.orders {
            let is_taken = world.is_outside_group(group)
                || aggregates.intercept(world, group, order)
                || command.intercept(setting, world, group, &order);
            if !is_taken {
                minds[group.index()].receive(order);
            }
        }
        delivery.side_reports
    }

    /// Has the commanders and the minds of entities think, and carries out what they decide.
    fn decide(&mut self, lap: &mut (dyn FnMut(Phase) + Send)) {
        let (stage, setting) = (&*self.stage, &self.stage.setting);
        let Snapshot { world, minds, commanders, command, scenario, .. } = &mut self.state;
        let is_quiet = world.is_all_closed();
        for (side, commander) in commanders.iter_mut().enumerate() {
            let decide = if is_quiet { Commander::decide_without_support } else { Commander::decide };
            let mut orders = decide(commander, setting, world.now(), world.side_picture(SideId::at(side)));
            orders.retain(|order| command.lets_pass(order));
            if let (Tick(0), Some(scenario)) = (world.now(), &scenario) {
                orders.retain(|order| !would_undo_the_script(scenario, order));
            }
            send_orders(world, None, orders);
        }
        if is_quiet {
            return;
        }
        // Neither changes what the other goes by, since orders and reports take at least a tick.
        let plan = || {
            let directions = command.think(setting, world);
            lap(Phase::Planning);
            directions
        };
        let (directions, decisions) = rayon::join(plan, || think(world, stage, &mut self.traffic, minds));
        command.send(world, directions);
        for (group, mut decisions) in decisions {
            if world.is_outside_group(group) {
                // Its mind is there only to tell its side where it is.
                decisions.reports.retain(|report| matches!(report, Report::Status(_)));
                let reports = std::mem::take(&mut decisions.reports);
                decisions = Decisions::default();
                decisions.reports = reports;
            }
            world.execute(setting, group, &decisions.intents);
            send_orders(world, Some(group), decisions.orders);
            decisions.listens.into_iter().for_each(|unit| world.listen(group, unit));
            decisions.events.into_iter().for_each(|event| world.note(group, event));
            for report in decisions.reports {
                let standing = || world.standing(setting, group, minds[group.index()].business());
                let annex = matches!(report, Report::Status(_)).then(standing);
                world.send_report_with(group, report, annex);
            }
        }
    }

    /// Carries out an input at once, or says why it cannot and changes nothing. The battle then goes as it would
    /// have with that input in its next tick, which also gives the input's events. A snapshot that is taken
    /// before that tick lacks them.
    pub fn admit(&mut self, input: &Input) -> Result<(), String> {
        self.state.follow_script(&self.stage.setting);
        self.state.accept(&self.stage.setting, input)
    }

    /// Has an entity start dug in and camouflaged, each from 0 to 1. That is no input, so a recording would lack it.
    pub fn prepare_position(&mut self, id: EntityId, preparation: [f32; 2]) {
        self.state.world.prepare_position(id, preparation);
    }

    /// Gives its scenario to a battle that was resumed from a save too old to hold it.
    pub fn recall(&mut self, scenario: &Scenario) {
        self.state.scenario.get_or_insert_with(|| untitled(scenario));
    }

    /// Its scenario, without title, description or briefings, with all that has been added or changed since the
    /// start. None until [`recall`](Self::recall), if it was resumed from an old save.
    pub fn scenario(&self) -> Option<&Arc<Scenario>> {
        self.state.scenario.as_ref()
    }

    /// What it shares with any other battle on the same map and catalog.
    pub fn stage(&self) -> &Arc<Stage> {
        &self.stage
    }

    /// The map and the catalog.
    pub fn setting(&self) -> &Setting {
        &self.stage.setting
    }

    /// A group's task, numbers and stocks, in truth; or those of the closed aggregate that it leads.
    pub fn standing(&self, group: GroupId) -> Standing {
        if let Some(id) = self.state.world.closed_under(group) {
            let business = self.state.aggregates.leaders[id.index()].mind.business();
            return self.state.world.aggregate_standing(&self.stage.setting, id, business);
        }
        self.state.world.standing(&self.stage.setting, group, self.state.minds[group.index()].business())
    }

    /// What a group last said of itself, whether or not that has reached anyone.
    pub fn last_status(&self, group: GroupId) -> Option<Status> {
        match self.state.world.closed_under(group) {
            Some(id) => self.state.aggregates.leaders[id.index()].mind.last_status(),
            None => {
                self.state.minds[group.index()].last_status().filter(|_| !self.state.world.is_closed(group))
            }
        }
    }

    /// Whether a unit is in the hands of people.
    pub fn is_played(&self, unit: UnitId) -> bool {
        self.state.command.is_played(unit)
    }

    /// The `full` commanders that are at work.
    pub fn incumbents(&self) -> Vec<Incumbent> {
        self.state.incumbents()
    }

    /// The places in the scenario's list of the injects that have been set off.
    pub fn injected(&self) -> &[usize] {
        &self.state.injected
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

/// Bakes what sight needs, and the routes of `classes`.
fn prepare(stage: &Arc<Stage>, mut classes: Vec<MobilityClass>) {
    // Each class takes one thread. Where that would leave one idle, the battle begins while the routes of
    // soldiers on foot are baked.
    let is_uneven = classes.len() > 1 && classes.len() % rayon::current_num_threads() == 1;
    let can_wait = |class: &mut MobilityClass| is_uneven && *class == MobilityClass::Foot;
    let later = classes.extract_if(.., can_wait).next();
    let bake = || classes.into_par_iter().with_max_len(1).for_each(|class| stage.router.prepare(class));
    rayon::join(|| stage.setting.terrain.prepare_sight(), bake);
    if let Some(class) = later {
        let stage = stage.clone();
        rayon::spawn(move || stage.router.prepare(class));
    }
}

pub(crate) fn send_orders(world: &mut World, from: Option<GroupId>, orders: Vec<Order>) {
    for order in orders {
        world.pass_order(from, order).expect("minds know only of units that exist");
    }
}

/// Whether a commander's opening order to hold would replace one that the scenario has just given.
fn would_undo_the_script(scenario: &Scenario, order: &Order) -> bool {
    let mut opening = scenario.conduct.orders.iter().take_while(|(time, _)| *time == Tick(0));
    order.task == Task::Hold && opening.any(|(_, given)| scenario.is_within(given.unit, order.unit))
}

/// Has every mind that is due think, on frozen state. The answers come back in order of group.
fn think(
    world: &World,
    stage: &Stage,
    traffic: &mut Traffic,
    minds: &mut [Mind],
) -> Vec<(GroupId, Decisions)> {
    traffic.renew(world, &stage.setting);
    let all = minds.iter_mut().enumerate().map(|(index, mind)| (GroupId::at(index), mind));
    let due: Vec<(GroupId, &mut Mind)> = all
        .filter(|(group, mind)| {
            (mind.is_busy() || world.is_round_of(*group))
                && !world.is_aboard(*group)
                && !world.is_closed(*group)
        })
        .collect();
    // One order can cost a route, which is worth a thread of its own.
    let least = if due.iter().any(|(_, mind)| mind.has_mail()) { 1 } else { MINDS_PER_TASK };
    let minds = due.into_par_iter().with_min_len(least).with_max_len(2 * MINDS_PER_TASK);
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
