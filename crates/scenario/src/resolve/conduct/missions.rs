//! The task of a phase or an order.

use defilade_base::{SideId, UnitId, Vec2};
use defilade_model::drill::{Drill, DrillKind, Need};
use defilade_model::{MeasureKind, Mission};

use super::places::{Ground, away_across};
use super::{Names, characters};
use crate::catalog::{RESUME, plain_name};
use crate::file::TaskEntry;
use crate::reading::{Key, Mistake, suggest};

/// The mission of the entry at `key`, for a `unit` that is expected to be at `from` when it starts.
pub(super) fn resolve(
    entry: &TaskEntry,
    unit: UnitId,
    from: Vec2,
    names: &Names,
    key: &Key,
) -> Result<Mission, Mistake> {
    let side = names.side_of(unit);
    let drill = task(&entry.task, names, &key.then("task"))?;
    let goal = goal(entry, side, names, key)?;
    let from = goal.map_or(from, |goal| goal.at);
    let target = entry.toward.as_ref().map(|toward| names.target(side, toward, from, &key.then("toward")));
    let target = target.transpose()?;
    let across_line = || {
        let start = names.scenario.units[unit.index()].at;
        let away = away_across(goal?.along?, from, start);
        Some(names.ahead(from, away)).filter(|_| !drill.gives_ground())
    };

    let mut mission = Mission::of(drill.id);
    mission.to = goal.map(|goal| goal.at);
    mission.via = goal.and_then(|goal| goal.route);
    mission.goal_radius_m = entry.radius_m.or(goal.and_then(|goal| goal.radius_m));
    mission.toward = target.map(|target| target.at).or_else(across_line);
    mission.target_radius_m = entry.target_radius_m.or(target.and_then(|target| target.radius_m));
    mission.follow = other_unit(entry.follow.as_deref(), "follow", unit, names, &key.then("follow"))?;
    mission.client = other_unit(entry.client.as_deref(), "work for", unit, names, &key.then("for"))?;
    mission.speed_kmh = entry.speed_kmh;
    mission.procedures = characters::procedures(&entry.procedures, names.catalog, key)?;
    match drill.lacks(&mission) {
        Some(need) => Err(lacking(drill, need, key)),
        None => Ok(mission),
    }
}

fn task<'a>(name: &str, names: &'a Names, key: &Key) -> Result<&'a Drill, Mistake> {
    let (plain, all) = (plain_name(name), names.drills.all());
    let mut tasks: Vec<_> =
        all.iter().filter(|drill| drill.kind == DrillKind::Task).map(|drill| &drill.name).collect();
    tasks.sort_unstable();
    let help = || format!("{} (`defilade scenario drills` shows them all)", suggest(&plain, &tasks));
    match all.iter().find(|drill| plain_name(&drill.name) == plain) {
        Some(drill) if drill.kind == DrillKind::Task => Ok(drill),
        Some(_) => Err(key.mistake(format_args!("`{name}` is a reaction, and cannot be ordered"), help())),
        None if plain == RESUME => {
            Err(key.mistake("a plan cannot resume itself", "write task = \"resume\" under [[orders]]"))
        }
        None => Err(key.mistake(format_args!("there is no task `{name}`"), help())),
    }
}

/// The goal with the route to it, from `to` and `via`.
fn goal(entry: &TaskEntry, side: SideId, names: &Names, key: &Key) -> Result<Option<Ground>, Mistake> {
    let goal = entry.to.as_ref().map(|to| names.goal(side, to, &key.then("to"))).transpose()?;
    let Some(name) = &entry.via else { return Ok(goal) };
    let key = key.then("via");
    let (id, route) = names.measure(side, name, &key)?;
    if route.kind != MeasureKind::Route {
        return Err(key.mistake(format_args!("`{name}` is not a route"), "name a measure of kind \"route\""));
    }
    let goal = goal.unwrap_or_else(|| Ground::of_measure((id, route)));
    if goal.route.is_some_and(|other| other != id) {
        return Err(key.mistake("`to` and `via` name two routes", "take one route in each phase or order"));
    }
    Ok(Some(Ground { route: Some(id), ..goal }))
}

/// The unit that `unit` is to follow or to work for, as `verb` says.
fn other_unit(
    name: Option<&str>,
    verb: &str,
    unit: UnitId,
    names: &Names,
    key: &Key,
) -> Result<Option<UnitId>, Mistake> {
    let Some(name) = name else { return Ok(None) };
    let other = names.unit(names.side_of(unit), name, key)?;
    if names.scenario.is_within(other, unit) {
        let message = format!("`{}` cannot {verb} itself or a part of itself", names.unit_name(unit));
        return Err(key.mistake(message, "name another unit"));
    }
    Ok(Some(other))
}

fn lacking(drill: &Drill, need: Need, key: &Key) -> Mistake {
    let (name, meaning) = match need {
        Need::To => ("to", "the measure, objective or position to go to"),
        Need::Toward => ("toward", "the measure, objective, position or direction of the target"),
        Need::Follow => ("follow", "the name of the unit to follow"),
        Need::For => ("for", "the name of the unit to work for"),
    };
    let message = format!("`{}` needs `{name}`", drill.name);
    key.then("task").mistake(message, format_args!("add `{name}`: {meaning}"))
}
