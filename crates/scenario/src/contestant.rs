//! A commander as it is named on the command line: `rush`, or `full:difficulty=easy,boldness=0.8`.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use defilade_base::{SideId, UnitId};
use defilade_model::{Catalog, CommanderKind, Scenario, Temperament};
use serde_json::{Map, Value};

use crate::reading::{check, suggest};

/// A kind of commander, with the options of a `full` one that differ from the scenario's.
#[derive(Clone, Debug, PartialEq)]
pub struct Contestant {
    /// The kind.
    pub kind: CommanderKind,
    options: Map<String, Value>,
}

impl FromStr for Contestant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kind, options) = text.split_once(':').unwrap_or((text, ""));
        let mut contestant = Self { kind: kind.parse()?, options: Map::new() };
        for option in options.split(',').map(str::trim).filter(|option| !option.is_empty()) {
            let (key, value) = option
                .split_once('=')
                .ok_or_else(|| format!("write `{option}` as KEY=VALUE, as in full:difficulty=easy"))?;
            let (key, value) = (key.trim().to_lowercase().replace('-', "_"), value.trim().to_lowercase());
            if key == "memory" {
                return Err("`memory` is no option; see `run --memory`, and the arena's `learner`".to_owned());
            }
            let value = value.parse::<f64>().ok().filter(|number| number.is_finite()).map_or_else(
                || value.parse::<bool>().map_or_else(|_| Value::from(&*value), Value::from),
                Value::from,
            );
            if contestant.options.insert(key.clone(), value).is_some() {
                return Err(format!("`{key}` is given twice"));
            }
        }
        if contestant.kind != CommanderKind::Full && !contestant.options.is_empty() {
            return Err(format!("`{}` has no options; only `full` has", contestant.kind.name()));
        }
        contestant.amended(&Temperament::default())?;
        Ok(contestant)
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name())?;
        self.options.iter().enumerate().try_for_each(|(index, (key, value))| {
            let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            write!(f, "{}{key}={value}", if index == 0 { ':' } else { ',' })
        })
    }
}

impl Contestant {
    fn amended(&self, base: &Temperament) -> Result<Temperament, String> {
        static SCHEMA: LazyLock<Value> = LazyLock::new(|| schemars::schema_for!(Temperament).to_value());
        let mut values = serde_json::to_value(base).map_err(|cause| cause.to_string())?;
        self.options.iter().for_each(|(key, value)| values[key] = value.clone());
        check(&values, &SCHEMA).map_err(|mistake| format!("{}; {}", mistake.message, mistake.help))
    }

    /// Puts it in command of `side`. Units that have a plan or a commander of their own keep those.
    pub fn appoint(&self, scenario: &mut Scenario, catalog: &Catalog, side: SideId) -> Result<(), String> {
        let (entry, temperaments) = (&mut scenario.sides[side.index()], &mut scenario.conduct.temperaments);
        if (entry.commander == CommanderKind::Civilian) != (self.kind == CommanderKind::Civilian) {
            return Err(format!(
                "it cannot change whether `{}` is civilian, which decides its enemies and objectives",
                entry.name
            ));
        }
        temperaments.resize(temperaments.len().max(side.index() + 1), Temperament::default());
        let (temperament, levels) = (self.amended(&temperaments[side.index()])?, &catalog.staff.levels);
        if !levels.contains_key(&temperament.difficulty) {
            let name = &temperament.difficulty;
            return Err(format!("there is no difficulty `{name}`; {}", suggest(name, levels.keys())));
        }
        (entry.commander, temperaments[side.index()]) = (self.kind, temperament);
        Ok(())
    }

    /// Puts it in sole command of `side`, whose plans, orders and other commanders are struck out.
    pub fn take_over(&self, scenario: &mut Scenario, catalog: &Catalog, side: SideId) -> Result<(), String> {
        let is_other = |unit: UnitId| scenario.units[unit.index()].side != side;
        scenario.conduct.plans.retain(|plan| is_other(plan.unit));
        scenario.conduct.orders.retain(|(_, order)| is_other(order.unit));
        scenario.conduct.appointments.retain(|appointment| is_other(appointment.unit));
        self.appoint(scenario, catalog, side)
    }
}
