//! The rows of the execution matrices.

use std::collections::BTreeMap;

use defilade_base::UnitId;
use defilade_model::{Phase, Plan};

use super::triggers::Listener;
use super::{Names, is_same_name, missions};
use crate::file::PlanEntry;
use crate::reading::{Key, Mistake};
use crate::resolve::check_name;

/// The names of the phases of every unit that has a plan.
pub(super) type PhaseNames = BTreeMap<UnitId, Vec<String>>;

/// The entry of one phase of one plan.
pub(super) fn phase_key(plan: usize, phase: usize) -> Key {
    Key::top("plans").then(plan).then("phases").then(phase)
}

/// The plans, as they are written.
pub(super) fn resolve(entries: &[PlanEntry], names: &Names) -> Result<Vec<Plan>, Mistake> {
    // A trigger may name a phase that is written further down, so all names come first.
    let (mut units, mut phase_names) = (Vec::new(), PhaseNames::new());
    for (index, entry) in entries.iter().enumerate() {
        let key = Key::top("plans").then(index);
        let unit = names.addressee(&entry.side, &entry.unit, &key)?;
        if phase_names.insert(unit, name_phases(entry, index)?).is_some() {
            let message = format!("`{}` has two plans", entry.unit);
            return Err(key.then("unit").mistake(message, "put all its phases into one"));
        }
        units.push(unit);
    }
    let plan = |(index, (entry, unit))| {
        let listener = Listener { unit, names, phase_names: &phase_names };
        Ok(Plan { unit, phases: phases(entry, index, &listener)? })
    };
    entries.iter().zip(units).enumerate().map(plan).collect()
}

fn name_phases(entry: &PlanEntry, plan: usize) -> Result<Vec<String>, Mistake> {
    let mut names: Vec<String> = Vec::new();
    for (index, phase) in entry.phases.iter().enumerate() {
        let key = phase_key(plan, index).then("name");
        let name = phase.name.clone().unwrap_or_else(|| format!("phase {}", index + 1));
        check_name(&name, &key)?;
        if names.iter().any(|other| is_same_name(other, &name)) {
            let message = format!("`{}` has two phases `{name}`", entry.unit);
            return Err(key.mistake(message, "give each a `name` of its own"));
        }
        names.push(name);
    }
    Ok(names)
}

fn phases(entry: &PlanEntry, plan: usize, listener: &Listener) -> Result<Vec<Phase>, Mistake> {
    let Listener { unit, names, phase_names } = *listener;
    let mut expected_at = names.scenario.units[unit.index()].at;
    let mut phases = Vec::new();
    for (index, (phase, name)) in entry.phases.iter().zip(&phase_names[&unit]).enumerate() {
        let key = phase_key(plan, index);
        let mut when = Vec::new();
        for (words, key) in phase.when.iter().flat_map(|texts| texts.keyed(&key.then("when"))) {
            when.push((listener.trigger(words, &key)?, words.trim().to_owned()));
        }
        let any_time = phase.any_time.unwrap_or(false);
        if any_time && when.is_empty() {
            let help = "say what sets the phase off, as when = \"losses over 30%\"";
            return Err(key.then("any_time").mistake("`any_time` needs a `when`", help));
        }
        let mission = missions::resolve(&phase.task, unit, expected_at, names, &key)?;
        expected_at = mission.to.unwrap_or(expected_at);
        phases.push(Phase { name: name.clone(), when, any_time, mission });
    }
    Ok(phases)
}
