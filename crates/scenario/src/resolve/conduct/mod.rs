//! How the units are to behave: their people, the control measures, the plans and the immediate orders.

mod characters;
mod clerk;
mod commands;
mod injects;
mod measures;
mod missions;
mod orders;
mod places;
mod plans;
mod triggers;
mod waits;
mod writing;

use std::collections::BTreeMap;

use defilade_base::{SideId, UnitId};
use defilade_model::drill::Drills;
use defilade_model::{Catalog, Conduct, Measure, MeasureId, Realism, Scenario};
use defilade_terrain::Terrain;

pub use clerk::{Clerk, WrittenMeasure, WrittenObjective, WrittenPhase, WrittenTask, WrittenUnit};

use super::Forces;
use super::sides::SideNames;
use crate::file::ScenarioFile;
use crate::reading::{Key, Mistake};

/// All that `file` says of behavior. `scenario` is the rest of it, resolved.
pub fn resolve(
    file: &ScenarioFile,
    scenario: &Scenario,
    sides: &SideNames,
    forces: &Forces,
    terrain: &Terrain,
    catalog: &Catalog,
) -> Result<Conduct, Mistake> {
    let mut names = Names::new(scenario, sides, terrain, catalog)?;
    names.measures = measures::resolve(&file.measures, &names)?;

    let mut conduct = Conduct::default();
    conduct.realism =
        Realism { profile: file.profile.unwrap_or(true), friction: file.friction.unwrap_or(true) };
    conduct.characters = characters::resolve(file, forces, catalog)?;
    conduct.plans = plans::resolve(&file.plans, &names)?;
    waits::check(&conduct, &names)?;
    conduct.orders = orders::resolve(&file.orders, &names)?;
    commands::resolve(file, &names, &mut conduct)?;
    conduct.injects = injects::resolve(file, forces, &names)?;
    let briefing =
        |side: &crate::file::SideEntry| side.briefing.as_deref().unwrap_or_default().trim().to_owned();
    conduct.briefings = file.sides.iter().map(briefing).collect();
    conduct.measures = names.measures;
    Ok(conduct)
}

/// All that measures, plans and orders can name.
struct Names<'a> {
    scenario: &'a Scenario,
    sides: &'a SideNames,
    terrain: &'a Terrain,
    catalog: &'a Catalog,
    drills: Drills,
    units: BTreeMap<(SideId, &'a str), UnitId>,
    measures: Vec<Measure>,
}

impl<'a> Names<'a> {
    /// Without any measures yet.
    fn new(
        scenario: &'a Scenario,
        sides: &'a SideNames,
        terrain: &'a Terrain,
        catalog: &'a Catalog,
    ) -> Result<Self, Mistake> {
        let drills = Drills::new(&catalog.drills).map_err(|fault| Key::top("drills").mistake(fault, ""))?;
        let units = scenario.units.iter().enumerate();
        let units = units.map(|(index, unit)| ((unit.side, unit.name.as_str()), UnitId::at(index))).collect();
        Ok(Self { scenario, sides, terrain, catalog, drills, units, measures: Vec::new() })
    }

    fn side_name(&self, side: SideId) -> &str {
        &self.sides.all()[side.index()]
    }

    fn unit_name(&self, unit: UnitId) -> &str {
        &self.scenario.units[unit.index()].name
    }

    fn side_of(&self, unit: UnitId) -> SideId {
        self.scenario.units[unit.index()].side
    }

    /// The unit of `side` that is called `name` at `key`.
    fn unit(&self, side: SideId, name: &str, key: &Key) -> Result<UnitId, Mistake> {
        self.units.get(&(side, name)).copied().ok_or_else(|| {
            let own = self.scenario.units.iter().filter(|unit| unit.side == side).map(|unit| &unit.name);
            let mut mistake = key.unknown(&format!("{} unit", self.side_name(side)), name, own);
            if let Some(other) = self.scenario.units.iter().find(|unit| unit.name == name) {
                let owner = self.side_name(other.side);
                mistake.help = format!("`{name}` is {owner}'s, and a side can name only its own units");
            }
            mistake
        })
    }

    /// The unit that the entry at `key` names by its `side` and `unit`.
    fn addressee(&self, side: &str, unit: &str, key: &Key) -> Result<UnitId, Mistake> {
        self.unit(self.sides.id(side, &key.then("side"))?, unit, &key.then("unit"))
    }

    fn measures_of(&self, side: SideId) -> impl Iterator<Item = (MeasureId, &Measure)> {
        let all = self.measures.iter().enumerate().map(|(index, measure)| (MeasureId::at(index), measure));
        all.filter(move |(id, measure)| measure.side == side && !self.scenario.conduct.erased.contains(id))
    }

    fn find_measure(&self, side: SideId, name: &str) -> Option<(MeasureId, &Measure)> {
        self.measures_of(side).find(|(_, measure)| is_same_name(&measure.name, name))
    }

    /// The measure of `side` that is called `name` at `key`.
    fn measure(&self, side: SideId, name: &str, key: &Key) -> Result<(MeasureId, &Measure), Mistake> {
        self.find_measure(side, name).ok_or_else(|| {
            let own = self.measures_of(side).map(|(_, measure)| &measure.name);
            let mut mistake = key.unknown(&format!("{} measure", self.side_name(side)), name, own);
            if self.scenario.objectives.iter().any(|objective| is_same_name(&objective.name, name)) {
                mistake.help = "that is an objective; draw an area over it under [[measures]]".to_owned();
            }
            mistake.help = self.foreign_measure(name).unwrap_or(mistake.help);
            mistake
        })
    }

    /// What to say if a measure that a side lacks is another side's.
    fn foreign_measure(&self, name: &str) -> Option<String> {
        let measure = self.measures.iter().find(|measure| is_same_name(&measure.name, name))?;
        let owner = self.side_name(measure.side);
        Some(format!("`{name}` is {owner}'s, and a side knows only its own measures"))
    }
}

/// Measures and phases are named within sentences, where case and spacing are nobody's concern.
fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.split_whitespace().flat_map(|word| word.chars().chain([' '])).flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}
