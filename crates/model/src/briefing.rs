//! What a side is told before the battle.

use defilade_base::{SideId, UnitId};
use serde::{Deserialize, Serialize};

use crate::{Goal, Objective, Scenario};

/// What a side's commander is told. Its own units make themselves known by their reports.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Briefing {
    /// Its objectives.
    pub objectives: Vec<Objective>,
    /// Each of its units with the unit above, parents first.
    pub chain_of_command: Vec<(UnitId, Option<UnitId>)>,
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
        Self {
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
