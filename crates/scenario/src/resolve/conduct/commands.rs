//! The commanders: what they are like, which units have their own, and what they are told.

use defilade_model::{Appointment, Conduct, Echelon, Revelation, Temperament};

use super::{Names, is_same_name};
use crate::file::{CommandEntry, Incumbent, IntelligenceEntry, ScenarioFile};
use crate::reading::{Key, Mistake};

const USUAL_ERROR_M: f32 = 500.0;

/// Adds them to `conduct`, which has its plans.
pub(super) fn resolve(file: &ScenarioFile, names: &Names, conduct: &mut Conduct) -> Result<(), Mistake> {
    for (index, side) in file.sides.iter().enumerate() {
        conduct.temperaments.push(checked(
            side.staff.clone().unwrap_or_default(),
            names,
            &Key::top("sides").then(index),
        )?);
    }
    for (index, entry) in file.commands.iter().enumerate() {
        let appointment = appointment(entry, names, conduct, &Key::top("commands").then(index))?;
        conduct.appointments.push(appointment);
    }
    for (index, entry) in file.intelligence.iter().enumerate() {
        let revelation = revelation(entry, names, conduct, &Key::top("intelligence").then(index))?;
        conduct.revelations.push(revelation);
    }
    Ok(())
}

fn checked(temperament: Temperament, names: &Names, key: &Key) -> Result<Temperament, Mistake> {
    let levels = &names.catalog.staff.levels;
    if levels.contains_key(&temperament.difficulty) {
        return Ok(temperament);
    }
    Err(key.then("staff").then("difficulty").unknown("difficulty", &temperament.difficulty, levels.keys()))
}

fn appointment(
    entry: &CommandEntry,
    names: &Names,
    conduct: &Conduct,
    key: &Key,
) -> Result<Appointment, Mistake> {
    let (unit, name) = (names.addressee(&entry.side, &entry.unit, key)?, &entry.unit);
    let (own, is_person) = (&names.scenario.units[unit.index()], entry.by == Some(Incumbent::Person));
    let refuse = |message: String, help: &str| Err(key.then("unit").mistake(message, help));
    if conduct.appointments.iter().any(|other| other.unit == unit) {
        return refuse(format!("`{name}` has two commanders"), "keep one");
    }
    if is_person {
        let idle = [("objectives", entry.objectives.is_some()), ("staff", entry.staff.is_some())]
            .into_iter()
            .find(|one| one.1);
        return match idle {
            Some((idle, _)) => Err(key
                .then(idle)
                .mistake(format_args!("`{idle}` means nothing to a person"), "leave it out, or `by`")),
            None => Ok(Appointment { unit, temperament: None, objectives: Vec::new() }),
        };
    }
    if own.echelon <= Echelon::Platoon || own.branch.is_support() {
        return refuse(
            format!("`{name}` has no fighting platoons to command"),
            "name a fighting company or anything larger",
        );
    }
    if names.scenario.chain(unit).any(|above| conduct.plan_of(above).is_some()) {
        return refuse(format!("`{name}` goes by a plan"), "give it either a plan or a commander");
    }
    let all = || {
        names
            .scenario
            .objectives
            .iter()
            .enumerate()
            .filter(|(_, objective)| objective.sides.contains(&own.side))
    };
    let find = |(place, name): (usize, &String)| {
        let found = all().find(|(_, objective)| is_same_name(&objective.name, name)).map(|found| found.0);
        found.ok_or_else(|| {
            key.then("objectives").then(place).unknown(
                &format!("{} objective", entry.side),
                name,
                all().map(|one| &one.1.name),
            )
        })
    };
    let objectives = match &entry.objectives {
        Some(given) => given.iter().enumerate().map(find).collect::<Result<_, _>>()?,
        None => all().map(|one| one.0).collect(),
    };
    let temperament = entry.staff.clone().unwrap_or_else(|| conduct.temperaments[own.side.index()].clone());
    Ok(Appointment { unit, temperament: Some(checked(temperament, names, key)?), objectives })
}

fn revelation(
    entry: &IntelligenceEntry,
    names: &Names,
    conduct: &Conduct,
    key: &Key,
) -> Result<Revelation, Mistake> {
    let (to, unit) =
        (names.sides.id(&entry.to, &key.then("to"))?, names.addressee(&entry.side, &entry.unit, key)?);
    if !names.scenario.relations.hostile(to, names.side_of(unit)) {
        let message = format!("`{}` is no enemy of `{}`", entry.side, entry.to);
        return Err(key
            .then("to")
            .mistake(message, "`to` is the side that is told, and `side` that of the unit"));
    }
    let overlaps = |other: &&Revelation| {
        other.to == to
            && (names.scenario.is_within(unit, other.unit) || names.scenario.is_within(other.unit, unit))
    };
    match conduct.revelations.iter().find(overlaps) {
        Some(other) => {
            let message = format!(
                "`{}` would be counted twice, since `{}` is revealed too",
                entry.unit,
                names.unit_name(other.unit)
            );
            Err(key.then("unit").mistake(message, "reveal a unit or its parts, and not both"))
        }
        None => Ok(Revelation { to, unit, error_m: entry.error_m.unwrap_or(USUAL_ERROR_M) }),
    }
}
