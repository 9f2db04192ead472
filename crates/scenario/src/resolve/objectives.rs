//! What the sides fight for.

use defilade_base::{SideId, UnitId};
use defilade_model::{Goal, Objective, Relations};
use defilade_terrain::Terrain;

use super::positions::locate;
use super::sides::SideNames;
use super::{Forces, check_name};
use crate::file::{ObjectiveEntry, ObjectiveKind, Position};
use crate::reading::{Key, Mistake, listing};

const USUAL_POINTS: f32 = 100.0;
const USUAL_RADIUS_M: f32 = 300.0;
const USUAL_SHARE: f32 = 0.5;
const SHORTEST_LINE_M: f32 = 10.0;

/// The objectives, with what was left out filled in.
pub fn resolve(
    entries: &[ObjectiveEntry],
    names: &SideNames,
    relations: &Relations,
    civilians: &[SideId],
    forces: &Forces,
    terrain: &Terrain,
) -> Result<Vec<Objective>, Mistake> {
    let mut objectives: Vec<Objective> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let key = Key::top("objectives").then(index);
        check_keys(entry, &key)?;
        let mut sides = contenders(entry, names, civilians, &key.then("sides"))?;
        let all = sides.clone();
        let has_enemy = |side: &SideId| all.iter().any(|&other| relations.hostile(*side, other));
        if entry.sides.is_none() && all.iter().any(has_enemy) {
            sides.retain(has_enemy);
        }
        let goal = goal(entry, &sides, forces, terrain, &key)?;
        let name = match (&entry.name, &entry.at) {
            (Some(name), _) => check_name(name, &key.then("name")).map(|()| name.clone())?,
            (None, Some(Position::Text(place))) if !place.contains(char::is_numeric) => place.clone(),
            (None, _) => format!("Objective {}", index + 1),
        };
        let shares_a_side = |other: &Objective| other.sides.iter().any(|side| sides.contains(side));
        if objectives.iter().any(|other| other.name == name && shares_a_side(other)) {
            let message = format!("there are two objectives `{name}`");
            return Err(key.then("name").mistake(message, "give each a `name` of its own"));
        }
        objectives.push(Objective { name, goal, points: entry.points.unwrap_or(USUAL_POINTS), sides });
    }
    Ok(objectives)
}

/// The sides that an objective names, or else all that are not civilian.
fn contenders(
    entry: &ObjectiveEntry,
    names: &SideNames,
    civilians: &[SideId],
    key: &Key,
) -> Result<Vec<SideId>, Mistake> {
    let mut sides = names.ids(entry.sides.as_deref(), key)?;
    if entry.sides.is_none() && sides.len() > civilians.len() {
        sides.retain(|side| !civilians.contains(side));
    }
    match sides.iter().find(|side| civilians.contains(side)) {
        Some(side) => {
            let message = format!("`{}` is civilian, and so has no objectives", names.all()[side.index()]);
            Err(key.mistake(message, "give the objective to a side that fights"))
        }
        None => Ok(sides),
    }
}

/// Refuses the keys of other kinds of objective.
fn check_keys(entry: &ObjectiveEntry, key: &Key) -> Result<(), Mistake> {
    let own: &[&str] = match entry.kind {
        ObjectiveKind::Occupy | ObjectiveKind::Clear => &["at", "radius_m"],
        ObjectiveKind::Pass => &["from", "to", "share"],
        ObjectiveKind::Find => &["at", "radius_m", "target"],
    };
    let given = [
        ("at", entry.at.is_some()),
        ("radius_m", entry.radius_m.is_some()),
        ("from", entry.from.is_some()),
        ("to", entry.to.is_some()),
        ("share", entry.share.is_some()),
        ("target", entry.target.is_some()),
    ];
    if let Some((name, _)) = given.iter().find(|(name, given)| *given && !own.contains(name)) {
        let message = format!("`{name}` means nothing to this kind of objective");
        return Err(key.then(name).mistake(message, format_args!("it takes {}", listing(own))));
    }
    if entry.sides.is_none() && entry.kind != ObjectiveKind::Occupy {
        return Err(key.mistake("`sides` is missing", "say who is to do this, as sides = [\"blue\"]"));
    }
    Ok(())
}

fn goal(
    entry: &ObjectiveEntry,
    sides: &[SideId],
    forces: &Forces,
    terrain: &Terrain,
    key: &Key,
) -> Result<Goal, Mistake> {
    let point = |name: &str, position: &Option<Position>| match position {
        Some(position) => locate(terrain, position, &key.then(name)),
        None => {
            Err(key.mistake(format_args!("`{name}` is missing"), format_args!("add {name} = \"LAT,LON\"")))
        }
    };
    let radius_m = entry.radius_m.unwrap_or(USUAL_RADIUS_M);
    Ok(match entry.kind {
        ObjectiveKind::Occupy => Goal::Occupy { at: point("at", &entry.at)?, radius_m },
        ObjectiveKind::Clear => Goal::Clear { at: point("at", &entry.at)?, radius_m },
        ObjectiveKind::Pass => {
            let (from, to) = (point("from", &entry.from)?, point("to", &entry.to)?);
            if from.distance(to) < SHORTEST_LINE_M {
                let help = "`from` and `to` are the two ends of the line to cross";
                return Err(key.then("to").mistake("this line has no length", help));
            }
            Goal::Pass { from, to, share: entry.share.unwrap_or(USUAL_SHARE) }
        }
        ObjectiveKind::Find => {
            let name = entry.target.as_ref();
            let name = name.ok_or_else(|| key.mistake("`target` is missing", "name the unit to find"))?;
            let target = Some(target(name, sides, forces, &key.then("target"))?);
            Goal::Find { at: point("at", &entry.at)?, radius_m, target }
        }
    })
}

/// The unit called `name` on a side that is not among the `seekers`.
fn target(name: &str, seekers: &[SideId], forces: &Forces, key: &Key) -> Result<UnitId, Mistake> {
    let hidden = || (0..forces.nodes.len()).filter(|&unit| !seekers.contains(&forces.nodes[unit].side));
    let found: Vec<_> =
        hidden().filter(|&unit| forces.nodes[unit].name == name || forces.full_name(unit) == name).collect();
    let full_names: Vec<_> = found.iter().map(|&unit| forces.full_name(unit)).collect();
    match found[..] {
        [unit] => Ok(UnitId::at(unit)),
        [] => Err(key.unknown("other side's unit", name, hidden().map(|unit| &forces.nodes[unit].name))),
        _ => Err(key.mistake(
            format_args!("more than one side has a unit `{name}`"),
            format_args!("write {}", listing(&full_names)),
        )),
    }
}
