//! Trying plans from the middle of a battle, by what one side believes.
//!
//! Nothing here takes the running battle. Each try is a new one, made from a [`Belief`].

mod enemy;
mod ground;
mod own;
mod tasks;

use std::collections::BTreeMap;
use std::sync::Arc;

use defilade_base::{Draws, EntityId, SideId, Tick, UnitId, Vec2, math};
use defilade_engine::{Battle, EntityView, Stage};
use defilade_model::{
    CommanderKind, Conditions, Conduct, Damage, EntitySpec, Goal, Intelligence, Objective, Picture, Plan,
    Scenario, Setting,
};
use rayon::prelude::*;

use crate::statistics::{Interval, holm, t_test};

const SIGNIFICANT: f64 = 0.05;
/// What losing everything costs, which is what the usual enemy gets for it.
const LOSS_POINTS: f64 = 100.0;

/// All that the tries go by.
pub struct Belief<'a> {
    /// The battle's scenario as it now is. Of other sides only the names and the relations are read.
    pub scenario: &'a Scenario,
    /// Whose belief it is.
    pub side: SideId,
    /// The present moment.
    pub now: Tick,
    /// What has been reported.
    pub picture: &'a Picture,
    /// What those of the side who are in touch can tell of themselves, by entity.
    pub roll_call: &'a BTreeMap<EntityId, Answer>,
    /// What the side was told of the enemy beforehand, if that is still believed.
    pub intelligence: &'a [Intelligence],
    /// The places in the scenario's list of the objectives that it scores. Only those to pass a line are read.
    pub scored: &'a [usize],
    /// The present weather, which is taken to last.
    pub conditions: Conditions,
    /// Whether the enemy is taken to make for the side's objectives, and not to stay where he is.
    pub is_enemy_advancing: bool,
    /// How far ahead to fight, at most.
    pub horizon_s: u32,
}

/// What a vehicle or a soldier tells of itself.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    /// Its state.
    pub body: EntityView,
    /// Whether it is of the crew of the vehicle that it is in.
    pub is_crew: bool,
    /// How far it is dug in and camouflaged.
    pub preparation: [f32; 2],
}

/// How one plan fared.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prospect {
    /// The share of the tries that ended with all of the side's objectives scored.
    pub success: Interval,
    /// The share of the side's value that was destroyed.
    pub own_losses: Interval,
    /// The same of the believed enemy's.
    pub enemy_losses: Interval,
    /// The side's score, less 100 times the share that it lost.
    pub margin: Interval,
    /// The places of the plans whose margin is significantly lower.
    pub beats: Vec<usize>,
}

/// How all the plans fared.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Wargame {
    /// In the order of the plans.
    pub prospects: Vec<Prospect>,
    /// How often each was tried.
    pub runs: usize,
    /// How far ahead.
    pub seconds: u32,
    /// How many objectives were at stake. With none, `success` means nothing.
    pub objectives: usize,
    /// The vehicles and soldiers that the enemy is believed to have.
    pub enemies: usize,
}

/// The end of one try.
struct Ending {
    success: f64,
    own_losses: f64,
    enemy_losses: f64,
    margin: f64,
}

impl Belief<'_> {
    /// Tries each plan, which is some new rows of the execution matrix, with the same `runs` seeds. It ends early once
    /// `is_late`, and leaves out the seeds that some plan has not finished.
    pub fn compare(
        &self,
        stage: &Arc<Stage>,
        plans: &[Vec<Plan>],
        runs: u32,
        is_late: impl Fn() -> bool + Sync,
    ) -> Result<Wargame, String> {
        let threads = rayon::current_num_threads();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|cause| cause.to_string())?;
        let (mut rounds, seeds) = (Vec::<Vec<Ending>>::new(), (1..=u64::from(runs)).collect::<Vec<u64>>());
        for seeds in seeds.chunks(threads.div_ceil(plans.len().max(1)) + 1).take_while(|_| !is_late()) {
            let round = |&seed: &u64| {
                let attempt = |rows: &Vec<Plan>| self.fight(stage, rows, seed, &is_late);
                plans.par_iter().map(attempt).collect::<Result<Option<Vec<Ending>>, String>>()
            };
            let ended: Vec<_> = pool.install(|| seeds.par_iter().map(round).collect::<Result<_, _>>())?;
            rounds.extend(ended.into_iter().map_while(|round| round));
        }
        if rounds.len() < 2 {
            return Err(
                "there was no time to try each plan twice; look less far ahead, or wait longer".to_owned()
            );
        }
        let first = self.scenario_for(stage.setting(), &[], 1);
        let is_enemy = |spec: &&EntitySpec| first.units[spec.unit.index()].side != self.side && !spec.crew;
        let enemies = first.entities.iter().filter(is_enemy).count();
        Ok(Wargame {
            prospects: prospects(&rounds),
            runs: rounds.len(),
            seconds: first.time_limit.0,
            objectives: first.objectives.len(),
            enemies,
        })
    }

    /// The battle as it is believed to be, with its clock at 0. Other sides' units keep their ids, and hold nothing.
    fn scenario_for(&self, setting: &Setting, rows: &[Plan], seed: u64) -> Scenario {
        let mut believed = Scenario {
            seed,
            time_limit: Tick(self.scenario.time_limit.since(self.now).min(self.horizon_s).max(1)),
            entities: Vec::new(),
            conduct: Conduct::default(),
            objectives: self.objectives(),
            ..self.scenario.clone()
        };
        for side in &mut believed.sides {
            side.commander = CommanderKind::Hold;
        }
        self.lay_ground(setting, &mut believed);
        self.field_own(setting, &mut believed);
        self.direct_own(rows, &mut believed);
        self.field_enemy(setting, Draws::new(seed, "wargame"), &mut believed);
        believed
    }

    /// Those of the side that a try can tell anything about. It has no true enemy to find, and lines stay passed.
    fn objectives(&self) -> Vec<Objective> {
        let is_open = |(place, one): &(usize, &Objective)| match one.goal {
            Goal::Find { .. } => false,
            Goal::Pass { .. } => !self.scored.contains(place),
            Goal::Occupy { .. } | Goal::Clear { .. } => true,
        };
        let own =
            self.scenario.objectives.iter().enumerate().filter(|(_, one)| one.sides.contains(&self.side));
        own.filter(is_open).map(|(_, one)| Objective { sides: vec![self.side], ..one.clone() }).collect()
    }

    fn is_own(&self, unit: UnitId) -> bool {
        self.scenario.units[unit.index()].side == self.side
    }

    /// A time of the battle by the clock of a try.
    fn shifted(&self, time: Tick) -> Tick {
        if time == Tick::NEVER { time } else { Tick(time.0.saturating_sub(self.now.0)) }
    }

    /// The nearest place to `wanted` where a type of equipment can stand.
    fn footing(&self, setting: &Setting, equipment: &str, wanted: Vec2) -> Vec2 {
        let (grid, ground) = (setting.terrain.grid(), setting.terrain.edited(self.picture.edits()));
        let mobility = setting.catalog.mobility.of(setting.catalog.equipment[equipment].mobility.on_ground());
        let around = (0..400_u16).map(|turn| wanted + math::spiral(turn.into()) * 10.0);
        let mut tries = [wanted].into_iter().chain(around).map(|at| grid.clamp(at, 5.0));
        tries.find(|&at| ground.can_stand(mobility, at)).unwrap_or(grid.clamp(wanted, 5.0))
    }

    /// Own troops are as dug in as they say. An enemy who stays where he is has been digging since H-hour.
    fn entrench(&self, believed: &Scenario, battle: &mut Battle) {
        let told = |(id, answer): (&EntityId, &Answer)| {
            Some((&self.scenario.entities.get(id.index())?.name, answer.preparation))
        };
        let own: BTreeMap<&String, [f32; 2]> = self.roll_call.iter().filter_map(told).collect();
        let (catalog, minutes) = (battle.setting().catalog.clone(), self.now.0 as f32 / 60.0);
        for (id, spec) in
            (0..).map(EntityId::at).zip(&believed.entities).filter(|(_, spec)| spec.carrier.is_none())
        {
            let is_soldier = catalog.equipment[&spec.equipment].is_soldier();
            let needed = if is_soldier {
                catalog.fieldcraft.soldier_dig_min
            } else {
                catalog.fieldcraft.vehicle_dig_min
            };
            let preparation = if believed.units[spec.unit.index()].side == self.side {
                own.get(&spec.name).copied()
            } else {
                (!self.is_enemy_advancing).then(|| [(minutes / needed).min(1.0), 0.0])
            };
            preparation.into_iter().for_each(|preparation| battle.prepare_position(id, preparation));
        }
    }

    /// None if it was not over in time.
    fn fight(
        &self,
        stage: &Arc<Stage>,
        rows: &[Plan],
        seed: u64,
        is_late: &impl Fn() -> bool,
    ) -> Result<Option<Ending>, String> {
        let scenario = self.scenario_for(stage.setting(), rows, seed);
        let mut battle = Battle::new(stage.clone(), &scenario)?;
        self.entrench(&scenario, &mut battle);
        while battle.world().ending().is_none() {
            if is_late() {
                return Ok(None);
            }
            battle.tick(&[]);
        }
        let [own_losses, enemy_losses] = [true, false].map(|is_own| {
            let (mut lost, mut all) = (0.0, f64::MIN_POSITIVE);
            for entity in battle.world().entities() {
                if (scenario.units[entity.unit.index()].side == self.side) == is_own {
                    let value = f64::from(stage.setting().kinds[entity.kind].equipment.value);
                    lost +=
                        if entity.damage == Damage::Destroyed || entity.surrendered { value } else { 0.0 };
                    all += value;
                }
            }
            lost / all
        });
        let result = &battle.world().results()[self.side.index()];
        Ok(Some(Ending {
            success: f64::from(result.objectives.len() == scenario.objectives.len()),
            own_losses,
            enemy_losses,
            margin: f64::from(result.score()) - LOSS_POINTS * own_losses,
        }))
    }
}

/// `rounds` are by seed, and then by plan.
fn prospects(rounds: &[Vec<Ending>]) -> Vec<Prospect> {
    let plans = rounds[0].len();
    let column =
        |plan: usize, of: fn(&Ending) -> f64| rounds.iter().map(|round| of(&round[plan])).collect::<Vec<_>>();
    let prospect = |plan: usize| Prospect {
        success: Interval::of_share(column(plan, |end| end.success).iter().sum(), rounds.len()),
        own_losses: Interval::of_mean(&column(plan, |end| end.own_losses)).within_one(),
        enemy_losses: Interval::of_mean(&column(plan, |end| end.enemy_losses)).within_one(),
        margin: Interval::of_mean(&column(plan, |end| end.margin)),
        beats: Vec::new(),
    };
    let mut prospects: Vec<Prospect> = (0..plans).map(prospect).collect();
    let pairs: Vec<(usize, usize)> = (0..plans).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    let test = |&(a, b): &(usize, usize)| {
        t_test(&rounds.iter().map(|round| round[a].margin - round[b].margin).collect::<Vec<_>>())
    };
    for (&(a, b), p_value) in pairs.iter().zip(holm(&pairs.iter().map(test).collect::<Vec<_>>())) {
        let (better, worse) =
            if prospects[a].margin.mean > prospects[b].margin.mean { (a, b) } else { (b, a) };
        prospects[better].beats.extend((p_value < SIGNIFICANT).then_some(worse));
    }
    prospects
}
