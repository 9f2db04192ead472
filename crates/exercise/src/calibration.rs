//! Fitting the aggregates' coefficients to battles at entity level.

use std::sync::Arc;

use defilade_base::SideId;
use defilade_engine::{Battle, Stage};
use defilade_model::catalog::AggregatePlay;
use defilade_model::{Damage, EventKind, Resolution, Scenario};
use defilade_scenario::Setup;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// The search multiplies and divides each coefficient by these in turn, going over all of them at most so often. The
/// first is long, since a battle in which next to nobody is hit says nothing of the way to go.
const STRIDES: [f32; 4] = [8.0, 1.6, 1.25, 1.1];
const SWEEPS: usize = 3;
/// A difference in the win rate counts this much against one in a share of losses or of the time.
const WIN_WEIGHT: f32 = 0.5;

/// A coefficient that is fitted, with its bounds.
type Coefficient = (fn(&mut AggregatePlay) -> &mut f32, f32, f32);

const COEFFICIENTS: [Coefficient; 5] = [
    (|play| &mut play.efficiency, 0.001, 1.0),
    (|play| &mut play.position_exposure, 0.05, 4.0),
    (|play| &mut play.breakpoint, 0.1, 1.0),
    (|play| &mut play.deployed_pace, 0.1, 1.0),
    (|play| &mut play.luck, 0.05, 1.5),
];

/// How the battles of one scenario went on average.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figures {
    /// The share that the first of its two sides won, with a draw as a half.
    pub wins: f32,
    /// The share of its value that each side lost, prisoners too.
    pub losses: [f32; 2],
    /// When half of the losses had fallen, as a share of the time limit.
    pub half_time: f32,
}

impl Figures {
    /// The sum of the squares of the differences.
    fn distance(&self, other: &Self) -> f32 {
        let losses = [0, 1].map(|side| self.losses[side] - other.losses[side]);
        let rest = [WIN_WEIGHT * (self.wins - other.wins), self.half_time - other.half_time];
        losses.iter().chain(&rest).map(|difference| difference * difference).sum()
    }
}

/// One scenario at both levels.
pub struct Trial {
    stage: Arc<Stage>,
    entities: Scenario,
    aggregates: Scenario,
    sides: [SideId; 2],
    runs: u32,
}

impl Trial {
    /// It is fought `runs` times at each level, with the scenario's seed and those that follow.
    pub fn new(setup: &Setup, resolution: Resolution, runs: u32) -> Result<Self, String> {
        let [entities, mut aggregates] = [Resolution::Entity, resolution].map(|level| {
            let mut copy = setup.clone();
            copy.set_resolution(level);
            copy.scenario
        });
        aggregates.conduct.detail.clear();
        if aggregates.aggregates().is_empty() {
            return Err(format!("`{}` has no company or larger unit to make an aggregate of", entities.name));
        }
        let sides = crate::arena::seatings(&entities, None)?[0];
        let stage = Arc::new(Stage::new(setup.terrain.clone(), setup.catalog.clone())?);
        // This bakes the routes, which no battle may wait for while its thread has another battle to fight.
        Battle::new(stage.clone(), &entities)?;
        Ok(Self { stage, entities, aggregates, sides, runs })
    }

    /// The names of its two sides.
    pub fn sides(&self) -> [&str; 2] {
        self.sides.map(|side| self.entities.sides[side.index()].name.as_str())
    }

    /// Fights it at entity level. `done` is called after each battle.
    pub fn as_entities(&self, done: &(dyn Fn() + Sync)) -> Result<Figures, String> {
        self.mean(&self.stage, &self.entities, done)
    }

    /// Fights it with aggregates that go by `play`.
    pub fn as_aggregates(&self, play: AggregatePlay) -> Result<Figures, String> {
        let mut catalog = self.stage.setting().catalog.clone();
        Arc::make_mut(&mut catalog).aggregate.play = play;
        self.mean(&Arc::new(self.stage.with_catalog(catalog)?), &self.aggregates, &|| {})
    }

    fn mean(
        &self,
        stage: &Arc<Stage>,
        scenario: &Scenario,
        done: &(dyn Fn() + Sync),
    ) -> Result<Figures, String> {
        let one = |run: u32| {
            let scenario = Scenario { seed: scenario.seed.wrapping_add(run.into()), ..scenario.clone() };
            Battle::new(stage.clone(), &scenario).map(|battle| self.fight(battle)).inspect(|_| done())
        };
        let all: Vec<Figures> =
            (0..self.runs).into_par_iter().with_max_len(1).map(one).collect::<Result<_, _>>()?;
        let mean = |of: &dyn Fn(&Figures) -> f32| all.iter().map(of).sum::<f32>() / all.len().max(1) as f32;
        Ok(Figures {
            wins: mean(&|one| one.wins),
            losses: [0, 1].map(|side| mean(&|one| one.losses[side])),
            half_time: mean(&|one| one.half_time),
        })
    }

    fn fight(&self, mut battle: Battle) -> Figures {
        let mut falls = Vec::new();
        while battle.world().ending().is_none() {
            let events = battle.tick(&[]).events;
            let kills = events
                .iter()
                .filter(|one| matches!(one.kind, EventKind::Damaged { damage: Damage::Destroyed, .. }));
            falls.extend(kills.map(|event| event.time));
        }
        let (world, kinds) = (battle.world(), &battle.setting().kinds);
        let sides: Vec<SideId> = world.groups().map(|group| group.side).collect();
        let losses = self.sides.map(|side| {
            let (mut lost, mut whole) = (0.0, f32::EPSILON);
            for one in world.entities().filter(|one| sides[world.group_with(one.id).index()] == side) {
                whole += kinds[one.kind].equipment.value;
                lost += kinds[one.kind].equipment.value
                    * f32::from(one.damage == Damage::Destroyed || one.surrendered);
            }
            lost / whole
        });
        let margin = battle.margin(self.sides[0]);
        let half_time =
            falls.get(falls.len() / 2).map_or(1.0, |time| time.0 as f32 / world.time_limit().0 as f32);
        Figures { wins: if margin == 0.0 { 0.5 } else { f32::from(margin > 0.0) }, losses, half_time }
    }
}

/// The coefficients that bring the aggregates nearest to what each trial gave at entity level, by a pattern search from
/// `start`. `tried` is called after each set.
pub fn fit(
    trials: &[(&Trial, Figures)],
    start: AggregatePlay,
    mut tried: impl FnMut(),
) -> Result<AggregatePlay, String> {
    let mut error = |play: AggregatePlay| -> Result<f32, String> {
        tried();
        trials.iter().map(|(trial, wanted)| Ok(trial.as_aggregates(play)?.distance(wanted))).sum()
    };
    let (mut best, mut seen) = ((error(start)?, start), vec![start]);
    for stride in STRIDES {
        for _ in 0..SWEEPS {
            let before = best.1;
            for ((coefficient, least, most), factor) in
                COEFFICIENTS.into_iter().flat_map(|one| [(one, stride), (one, 1.0 / stride)])
            {
                let mut play = best.1;
                let value = coefficient(&mut play);
                *value = (1000.0 * *value * factor).round().clamp(1000.0 * least, 1000.0 * most) / 1000.0;
                if !seen.contains(&play) {
                    seen.push(play);
                    let own = error(play)?;
                    best = if own < best.0 { (own, play) } else { best };
                }
            }
            if best.1 == before {
                break;
            }
        }
    }
    Ok(best.1)
}
