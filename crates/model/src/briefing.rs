//! What a side is told before the battle.

use defilade_base::{SideId, UnitId, hash_text, mix};
use serde::{Deserialize, Serialize};

use crate::{Asset, Echelon, Goal, Objective, Scenario};

/// What a side's commander is told. Its own units make themselves known by their reports.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Briefing {
    /// Its objectives.
    pub objectives: Vec<Objective>,
    /// Each of its units with the unit above, parents first.
    pub chain_of_command: Vec<(UnitId, Option<UnitId>)>,
    /// The units that go by a plan, their own or one from above, and the headquarters of only such units.
    /// They are to be left alone. In order of id.
    #[serde(default)]
    pub planned: Vec<UnitId>,
    /// The platoons, headquarters and smaller units on their own that go by none. In order of id.
    #[serde(default)]
    pub unplanned: Vec<UnitId>,
    /// Its platoons of the supporting arms, in order of id.
    #[serde(default)]
    pub assets: Vec<Asset>,
    /// All its units of the supporting arms, with their headquarters, in order of id. They are not to be sent
    /// into the fight.
    #[serde(default)]
    pub support: Vec<UnitId>,
    /// Keys its luck. The battle's own seed cannot be told from it.
    #[serde(default)]
    pub seed: u64,
}

impl Briefing {
    /// What `side` may know of `scenario`.
    pub fn of(scenario: &Scenario, side: SideId) -> Self {
        let told = |objective: &Objective| {
            let mut told = Objective { sides: vec![side], ..objective.clone() };
            if let Goal::Find { target, .. } = &mut told.goal {
                *target = None;
            }
            told
        };
        let own_units = scenario.units.iter().enumerate().filter(|(_, unit)| unit.side == side);
        let has_plan = planned_units(scenario);
        let is_planned = |unit: &UnitId| has_plan[unit.index()];
        let (planned, mut unplanned): (Vec<_>, Vec<_>) =
            own_units.clone().map(|(index, _)| UnitId::at(index)).partition(is_planned);
        unplanned.retain(|unit| {
            let parent = scenario.units[unit.index()].parent;
            parent.is_none_or(|parent| scenario.units[parent.index()].echelon > Echelon::Platoon)
        });
        Self {
            planned,
            unplanned,
            assets: Vec::new(),
            support: own_units
                .clone()
                .filter(|(_, unit)| unit.branch.is_support())
                .map(|(index, _)| UnitId::at(index))
                .collect(),
            seed: mix(hash_text(&scenario.sides[side.index()].name), scenario.seed),
            objectives: scenario
                .objectives
                .iter()
                .filter(|one| one.sides.contains(&side))
                .map(told)
                .collect(),
            chain_of_command: own_units.map(|(index, unit)| (UnitId::at(index), unit.parent)).collect(),
        }
    }
}

impl Briefing {
    /// Has the commander leave alone the units that have a commander of their own, as it does those with a plan.
    #[must_use]
    pub fn without_appointed(mut self, scenario: &Scenario) -> Self {
        let has_own = |above: UnitId| scenario.conduct.appointments.iter().any(|one| one.unit == above);
        let is_appointed = |unit: &UnitId| scenario.chain(*unit).any(has_own);
        self.unplanned.retain(|unit| !is_appointed(unit));
        self.planned.extend(
            self.chain_of_command
                .iter()
                .map(|link| link.0)
                .filter(|unit| is_appointed(unit) && self.support.binary_search(unit).is_err()),
        );
        self.planned.sort_unstable();
        self.planned.dedup();
        self
    }
}

/// For each unit, whether it goes by a plan.
fn planned_units(scenario: &Scenario) -> Vec<bool> {
    let mut planned: Vec<bool> = Vec::new();
    for (index, unit) in scenario.units.iter().enumerate() {
        let inherits = unit.parent.is_some_and(|parent| planned[parent.index()]);
        planned.push(inherits || scenario.conduct.plan_of(UnitId::at(index)).is_some());
    }
    // By unit: whether all below it are planned, if there are any.
    let mut below: Vec<Option<bool>> = vec![None; planned.len()];
    for (index, unit) in scenario.units.iter().enumerate().rev() {
        planned[index] |= unit.echelon > Echelon::Platoon && below[index] == Some(true);
        if let Some(parent) = unit.parent {
            *below[parent.index()].get_or_insert(true) &= planned[index];
        }
    }
    planned
}
