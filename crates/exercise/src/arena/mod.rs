//! Commanders against one opponent, over many battles that are not recorded.

mod standing;

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, Mutex};

use defilade_base::SideId;
use defilade_engine::{Battle, Stage};
use defilade_model::{CommanderKind, Memory, Scenario};
use defilade_scenario::{Contestant, Setup};

pub use standing::{Interval, Standing};

/// Who commands a side in the arena.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Entrant {
    /// Whoever and whatever the scenario says: its commander, plans and orders.
    Scripted,
    /// One commander, in place of all those.
    Commander(Contestant),
    /// A `full` one that remembers, on each side, the battles that it has fought there.
    Learner(Contestant),
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kind, options) = text.split_once(':').unwrap_or((text, ""));
        match kind.trim().to_lowercase().as_str() {
            "scripted" if options.trim().is_empty() => Ok(Self::Scripted),
            "learner" => format!("full:{options}").parse().map(Self::Learner),
            "full" | "rush" | "hold" => text.parse().map(Self::Commander),
            _ => Err(format!("there is no entrant `{text}`; choose full, learner, rush, hold or scripted")),
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scripted => f.write_str("scripted"),
            Self::Commander(contestant) => contestant.fmt(f),
            Self::Learner(contestant) => f.write_str(&contestant.to_string().replacen("full", "learner", 1)),
        }
    }
}

impl Entrant {
    fn seat(
        &self,
        scenario: &mut Scenario,
        setup: &Setup,
        side: SideId,
        memory: &Memory,
    ) -> Result<(), String> {
        let (Self::Commander(contestant) | Self::Learner(contestant)) = self else { return Ok(()) };
        contestant.take_over(scenario, &setup.catalog, side)?;
        scenario.conduct.temperaments[side.index()].memory.absorb(memory);
        Ok(())
    }
}

/// One scenario with one seed, which every entrant fights.
#[derive(Clone, Debug)]
pub struct Round {
    /// The scenario.
    pub setup: Arc<Setup>,
    /// The seed, in place of the scenario's.
    pub seed: u64,
}

/// How one battle ended for an entrant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bout {
    /// Its place in the list of rounds.
    pub round: usize,
    /// The entrant's side.
    pub side: SideId,
    /// Its score less the opponent's.
    pub margin: f32,
    /// The points for losses that it won, and those that the opponent did.
    pub loss_points: [f32; 2],
}

/// A series of battles.
#[derive(Clone, Debug)]
pub struct Arena {
    rounds: Vec<Round>,
    /// By round: its stage, and each way of seating an entrant and the opponent.
    fields: Vec<(usize, Vec<[SideId; 2]>)>,
    entrants: Vec<Entrant>,
    opponent: Entrant,
}

/// Battles that are fought one after the other, each as its round and its seating.
struct Series {
    entrant: usize,
    battles: Vec<(usize, usize)>,
}

/// The ways of seating an entrant and the opponent, with the entrant on the side called `only` if that is given.
pub(crate) fn seatings(scenario: &Scenario, only: Option<&str>) -> Result<Vec<[SideId; 2]>, String> {
    let is_force = |side: &SideId| scenario.sides[side.index()].commander != CommanderKind::Civilian;
    let forces: Vec<SideId> = (0..scenario.sides.len()).map(SideId::at).filter(is_force).collect();
    let (name, title) = (|side: SideId| scenario.sides[side.index()].name.as_str(), &scenario.name);
    let (&[one, other], true) =
        (&forces[..], forces.len() == 2 && scenario.relations.hostile(forces[0], forces[1]))
    else {
        return Err(format!("`{title}` does not have exactly two sides that fight each other"));
    };
    let both = [[one, other], [other, one]].into_iter();
    let ways: Vec<_> = both.filter(|way| only.is_none_or(|only| name(way[0]) == only)).collect();
    match only.filter(|_| ways.is_empty()) {
        Some(only) => Err(format!(
            "`{title}` has no side `{only}` that fights; choose {} or {}",
            name(one),
            name(other)
        )),
        None => Ok(ways),
    }
}

impl Arena {
    /// Each entrant meets `opponent` in each round: once on each side, or only on the one called `side`.
    pub fn new(
        rounds: Vec<Round>,
        entrants: Vec<Entrant>,
        opponent: Entrant,
        side: Option<&str>,
    ) -> Result<Self, String> {
        let mut fields = Vec::new();
        for Round { setup, .. } in &rounds {
            let is_same = |other: &Round| {
                Arc::ptr_eq(&other.setup.terrain, &setup.terrain)
                    && Arc::ptr_eq(&other.setup.catalog, &setup.catalog)
            };
            fields.push((rounds.iter().position(is_same).unwrap_or(0), seatings(&setup.scenario, side)?));
        }
        let arena = Self { rounds, fields, entrants, opponent };
        // A mistake shows before the first battle, and not after an hour of them.
        for (round, entrant) in
            (0..arena.rounds.len()).flat_map(|round| arena.entrants.iter().map(move |one| (round, one)))
        {
            arena.scenario(round, 0, entrant, &Default::default())?;
        }
        Ok(arena)
    }

    /// Its rounds.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// How many battles there are to fight.
    pub fn battles(&self) -> usize {
        self.entrants.len() * self.fields.iter().map(|field| field.1.len()).sum::<usize>()
    }

    fn scenario(
        &self,
        round: usize,
        seating: usize,
        entrant: &Entrant,
        memories: &[Memory; 2],
    ) -> Result<Scenario, String> {
        let (Round { setup, seed }, sides) = (&self.rounds[round], self.fields[round].1[seating]);
        let mut scenario = setup.scenario.clone();
        scenario.seed = *seed;
        entrant.seat(&mut scenario, setup, sides[0], &memories[0])?;
        self.opponent.seat(&mut scenario, setup, sides[1], &memories[1])?;
        Ok(scenario)
    }

    fn series(&self) -> Vec<Series> {
        let mut all = Vec::new();
        for (entrant, seating) in (0..self.entrants.len()).flat_map(|entrant| [(entrant, 0), (entrant, 1)]) {
            let rounds = (0..self.rounds.len()).filter(|&round| seating < self.fields[round].1.len());
            let battles: Vec<_> = rounds.map(|round| (round, seating)).collect();
            let learns = [&self.entrants[entrant], &self.opponent]
                .iter()
                .any(|one| matches!(one, Entrant::Learner(_)));
            let length = if learns { battles.len().max(1) } else { 1 };
            all.extend(battles.chunks(length).map(|battles| Series { entrant, battles: battles.to_vec() }));
        }
        // They are taken from the end, and the long ones must start first.
        all.sort_by_key(|series| series.battles.len());
        all
    }

    fn fight_series(
        &self,
        series: &Series,
        stages: &[Option<Arc<Stage>>],
        done: &impl Fn(),
    ) -> Result<Vec<Bout>, String> {
        let (entrant, mut memories, mut bouts) =
            (&self.entrants[series.entrant], <[Memory; 2]>::default(), Vec::new());
        for &(round, seating) in &series.battles {
            let (stage, sides) = (stages[self.fields[round].0].clone(), self.fields[round].1[seating]);
            let stage = stage.expect("the first round on a map has a stage");
            let mut battle = Battle::new(stage, &self.scenario(round, seating, entrant, &memories)?)?;
            while battle.world().ending().is_none() {
                battle.tick(&[]);
            }
            for ((one, side), memory) in [entrant, &self.opponent].into_iter().zip(sides).zip(&mut memories) {
                if let (Entrant::Learner(_), Some(lesson)) = (one, battle.lesson(side)) {
                    memory.absorb(&lesson);
                }
            }
            bouts.push(Bout {
                round,
                side: sides[0],
                margin: battle.margin(sides[0]),
                loss_points: sides.map(|side| battle.loss_points(side)),
            });
            done();
        }
        Ok(bouts)
    }

    /// Fights every battle, as many at once as the thread pool has threads, and calls `done` after each. The
    /// standings are in the order of the entrants.
    pub fn fight(&self, done: impl Fn() + Sync) -> Result<Vec<Standing>, String> {
        let stage = |(index, round): (usize, &Round)| {
            let make = || Stage::new(round.setup.terrain.clone(), round.setup.catalog.clone()).map(Arc::new);
            (self.fields[index].0 == index).then(make).transpose()
        };
        let stages: Vec<_> = self.rounds.iter().enumerate().map(stage).collect::<Result<_, _>>()?;
        let (waiting, results) =
            (Mutex::new(self.series()), Mutex::new(vec![Vec::new(); self.entrants.len()]));
        let next = || waiting.lock().ok()?.pop();
        // A battle has a pool of its own, or a thread that waits in one tick would start another whole battle.
        let work = || -> Result<(), String> {
            let pool =
                rayon::ThreadPoolBuilder::new().num_threads(1).build().map_err(|cause| cause.to_string())?;
            while let Some(series) = next() {
                let bouts = pool.install(|| self.fight_series(&series, &stages, &done))?;
                results.lock().map_err(|cause| cause.to_string())?[series.entrant].extend(bouts);
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..rayon::current_num_threads()).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .try_for_each(|worker| worker.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause)))
        })?;
        let mut results = results.into_inner().map_err(|cause| cause.to_string())?;
        results
            .iter_mut()
            .for_each(|bouts: &mut Vec<Bout>| bouts.sort_by_key(|bout| (bout.round, bout.side)));
        let standing = |(index, entrant): (usize, &Entrant)| {
            Standing::new(entrant.to_string(), &results[index], Some(&results[0][..]).filter(|_| index > 0))
        };
        Ok(self.entrants.iter().enumerate().map(standing).collect())
    }
}
