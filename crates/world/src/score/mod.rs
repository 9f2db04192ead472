//! Objectives, points and the end of the battle.

mod judging;

use defilade_base::{EntityId, SideId, Tick, UnitId, Vec2};
use defilade_model::catalog::Equipment;
use defilade_model::{CommanderKind, Ending, Objective, Scenario, Side, SideResult};
use serde::{Deserialize, Serialize};

use crate::World;

/// How long an unopposed field must be still for the battle to end.
const STILLNESS_S: u32 = 300;

/// One side's progress on one objective.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Progress {
    met: bool,
    /// Whether it has ever been in the area.
    entered: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Contest {
    objective: Objective,
    by_side: Vec<Progress>,
    /// The entities that have crossed its line, in order of id.
    crossed: Vec<EntityId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Account {
    loss_points: f32,
    /// The value of all that it has put into the battle.
    fielded: f64,
    /// The part of that which takes no part in a march: aircraft and the supporting arms.
    #[serde(default)]
    trailing: f64,
    /// The value that it has destroyed of each side.
    destroyed: Vec<f64>,
    #[serde(default)]
    is_civilian: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Scoring {
    time_limit: Tick,
    contests: Vec<Contest>,
    accounts: Vec<Account>,
    unit_parents: Vec<Option<UnitId>>,
    /// Where each entity was when objectives were last judged.
    last_places: Vec<Vec2>,
    last_stir: Tick,
    /// The units of the supporting arms, in order of id.
    #[serde(default)]
    pub(crate) support: Vec<UnitId>,
    /// The points lost for each unit of civilians' value destroyed.
    #[serde(default)]
    harm_points: f32,
    /// Whether the time limit has been brought forward.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_cut_short: bool,
}

impl Scoring {
    pub(crate) fn new(scenario: &Scenario) -> Self {
        let sides = scenario.sides.len();
        let contest = |objective: &Objective| Contest {
            objective: objective.clone(),
            by_side: vec![Progress::default(); sides],
            crossed: Vec::new(),
        };
        let account = |side: &Side| Account {
            loss_points: side.loss_points,
            fielded: 0.0,
            trailing: 0.0,
            destroyed: vec![0.0; sides],
            is_civilian: side.commander == CommanderKind::Civilian,
        };
        Self {
            time_limit: scenario.time_limit,
            contests: scenario.objectives.iter().map(contest).collect(),
            accounts: scenario.sides.iter().map(account).collect(),
            unit_parents: scenario.units.iter().map(|unit| unit.parent).collect(),
            last_places: Vec::new(),
            last_stir: Tick(0),
            support: (0..scenario.units.len())
                .filter(|&unit| scenario.units[unit].branch.is_support())
                .map(UnitId::at)
                .collect(),
            harm_points: scenario.environment.harm_points,
            is_cut_short: false,
        }
    }

    pub(crate) fn enlist(&mut self, side: SideId, value: f32, is_trailing: bool, at: Vec2) {
        self.accounts[side.index()].fielded += f64::from(value);
        self.accounts[side.index()].trailing += if is_trailing { f64::from(value) } else { 0.0 };
        self.last_places.push(at);
    }

    #[inline]
    pub(crate) fn is_civilian(&self, side: SideId) -> bool {
        self.accounts[side.index()].is_civilian
    }

    /// Takes in the units of `scenario` that are new.
    pub(crate) fn enroll(&mut self, scenario: &Scenario) {
        for (index, unit) in scenario.units.iter().enumerate().skip(self.unit_parents.len()) {
            self.unit_parents.push(unit.parent);
            self.support.extend(unit.branch.is_support().then_some(UnitId::at(index)));
        }
    }

    /// Keeps an entity that has been set down elsewhere from counting as having crossed the lines between.
    pub(crate) fn set_down(&mut self, id: EntityId, at: Vec2) {
        self.last_places[id.index()] = at;
    }

    /// Takes back what [`enlist`](Self::enlist) counted.
    pub(crate) fn discharge(&mut self, side: SideId, value: f32, is_trailing: bool) {
        self.accounts[side.index()].fielded -= f64::from(value);
        self.accounts[side.index()].trailing -= if is_trailing { f64::from(value) } else { 0.0 };
    }

    /// Notes that an aggregate has moved or fired.
    pub(crate) fn stir(&mut self, now: Tick) {
        self.last_stir = now;
    }

    pub(crate) fn count_loss(&mut self, by: SideId, of: SideId, value: f32) {
        self.accounts[by.index()].destroyed[of.index()] += f64::from(value);
    }
}

impl World {
    /// When the battle ends at the latest.
    pub fn time_limit(&self) -> Tick {
        self.scoring.time_limit
    }

    /// Has the battle end after the next tick.
    pub fn end_soon(&mut self) {
        self.scoring.is_cut_short |= self.now.after(1) < self.scoring.time_limit;
        self.scoring.time_limit = self.scoring.time_limit.min(self.now.after(1));
    }

    /// Adds an objective to those that are scored.
    pub fn add_objective(&mut self, objective: Objective) {
        let by_side = vec![Progress::default(); self.scoring.accounts.len()];
        self.scoring.contests.push(Contest { objective, by_side, crossed: Vec::new() });
    }

    /// Whether a side scores the objective at this place in the list.
    pub(crate) fn holds(&self, side: SideId, objective: usize) -> bool {
        self.scoring.contests.get(objective).is_some_and(|contest| contest.scores(side))
    }

    /// Why the battle is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        if self.now >= self.scoring.time_limit {
            return Some(if self.scoring.is_cut_short { Ending::Stopped } else { Ending::TimeLimit });
        }
        // Another simulator may bring more at any time.
        if self.now.since(self.scoring.last_stir) < STILLNESS_S || !self.guests.is_empty() {
            return None;
        }
        let mut present = vec![false; self.scoring.accounts.len()];
        self.groups.iter().for_each(|group| present[group.info.side.index()] |= !group.members().is_empty());
        let opposed = self
            .sides()
            .any(|side| present[side.index()] && self.enemies_of(side).any(|enemy| present[enemy.index()]));
        let fought =
            self.scoring.accounts.iter().flat_map(|account| &account.destroyed).any(|&value| value > 0.0);
        (fought && !opposed).then_some(Ending::Unopposed)
    }

    /// Each side's standing, by id. Points for losses are rounded to a hundredth.
    pub fn results(&self) -> Vec<SideResult> {
        let Scoring { contests, accounts, .. } = &self.scoring;
        let result = |side: SideId| {
            let account = &accounts[side.index()];
            let destroyed: f64 = self.enemies_of(side).map(|enemy| account.destroyed[enemy.index()]).sum();
            let fielded: f64 = self.enemies_of(side).map(|enemy| accounts[enemy.index()].fielded).sum();
            let civilians = self.sides().filter(|&other| self.scoring.is_civilian(other) && other != side);
            let harmed = civilians.fold(0.0, |sum, other| sum + account.destroyed[other.index()]);
            let share = if destroyed > 0.0 { (destroyed / fielded) as f32 } else { 0.0 };
            let objectives: Vec<usize> =
                (0..contests.len()).filter(|&index| contests[index].scores(side)).collect();
            SideResult {
                objective_points: objectives
                    .iter()
                    .fold(0.0, |sum, &index| sum + contests[index].objective.points),
                objectives,
                loss_points: (account.loss_points * share * 100.0).round() / 100.0,
                harm_points: self.scoring.harm_points * harmed as f32,
            }
        };
        self.sides().map(result).collect()
    }

    /// Whether `part` is `unit` or lies below it.
    pub fn is_part_of(&self, part: UnitId, unit: UnitId) -> bool {
        std::iter::successors(Some(part), |unit| self.scoring.unit_parents[unit.index()])
            .any(|above| above == unit)
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.scoring.accounts.len()).map(SideId::at)
    }

    /// The sides that fight `side`.
    pub fn enemies_of(&self, side: SideId) -> impl Iterator<Item = SideId> {
        self.sides().filter(move |&other| self.relations.hostile(side, other))
    }
}

impl Contest {
    fn scores(&self, side: SideId) -> bool {
        self.by_side[side.index()].met && self.objective.sides.contains(&side)
    }
}

/// What an entity counts for in points for losses. There is no reward for being deceived.
pub(crate) fn worth(equipment: &Equipment) -> f32 {
    if equipment.is_decoy() { 0.0 } else { equipment.value }
}
