//! Obstacles and contaminated ground.

use defilade_base::{SideId, Tick, Vec2};
use defilade_model::{Catalog, Hazard, Obstacle, Relation, Relations};
use defilade_terrain::{Ditch, ObstacleKind, Terrain};

use crate::file::{HazardEntry, ObstacleEntry};
use crate::reading::{Key, Mistake};
use crate::resolve::sides::SideNames;
use crate::resolve::{locate, times};

/// The shortest piece of an obstacle, and the length of a round crater's center line.
const SHORTEST_M: f32 = 1.0;

/// One obstacle for each straight piece of each entry.
pub(super) fn obstacles(
    entries: &[ObstacleEntry],
    sides: &SideNames,
    relations: &Relations,
    terrain: &Terrain,
    catalog: &Catalog,
) -> Result<Vec<Obstacle>, Mistake> {
    let mut obstacles = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let key = Key::top("obstacles").then(index);
        let line = center_line(entry, terrain, &key)?;
        let width_m = entry.width_m.unwrap_or(catalog.engineering.width_m[&entry.kind]);
        let mines_per_m = mines_per_m(entry, catalog, &key)?;
        let side = entry.side.as_ref().map(|name| sides.id(name, &key.then("side"))).transpose()?;
        let mut known_to = sides.ids(entry.known_to.as_deref(), &key.then("known_to"))?;
        if let (Some(maker), None) = (side, &entry.known_to) {
            known_to.retain(|&other| relations.between(maker, other) == Relation::Friendly);
        }
        obstacles.extend(line.windows(2).map(|ends| Obstacle {
            shape: Ditch::of(entry.kind, ends[0], ends[1], width_m),
            side,
            known_to: known_to.clone(),
            mines_per_m,
        }));
    }
    Ok(obstacles)
}

fn center_line(entry: &ObstacleEntry, terrain: &Terrain, key: &Key) -> Result<Vec<Vec2>, Mistake> {
    let is_crater = entry.kind == ObstacleKind::Crater;
    let line_help = "give its center line, as points = [\"LAT,LON\", \"LAT,LON\"]";
    let points = match (&entry.points, &entry.at) {
        (Some(points), None) => points,
        (None, Some(at)) if is_crater => {
            let middle = terrain.grid().clamp(locate(terrain, at, &key.then("at"))?, SHORTEST_M);
            let reach = Vec2::X * SHORTEST_M / 2.0;
            return Ok(vec![middle - reach, middle + reach]);
        }
        (_, Some(_)) if is_crater => {
            let help = "keep `at` for a round one, or `points` for a row of them";
            return Err(key.then("at").mistake("this crater has both `at` and `points`", help));
        }
        (_, Some(_)) => return Err(key.then("at").mistake("only a crater takes `at`", line_help)),
        (None, None) if is_crater => return Err(key.mistake("`at` is missing", "add at = \"LAT,LON\"")),
        (None, None) => return Err(key.mistake("`points` is missing", line_help)),
    };
    let mut line: Vec<Vec2> = Vec::new();
    for (index, point) in points.iter().enumerate() {
        let key = key.then("points").then(index);
        let at = locate(terrain, point, &key)?;
        if line.last().is_some_and(|last| last.distance(at) < SHORTEST_M) {
            let help = format!("put each point at least {SHORTEST_M} m from the one before");
            return Err(key.mistake("this piece of the obstacle has no length", help));
        }
        line.push(at);
    }
    Ok(line)
}

fn mines_per_m(entry: &ObstacleEntry, catalog: &Catalog, key: &Key) -> Result<f32, Mistake> {
    match (entry.kind, entry.mines_per_m) {
        (ObstacleKind::Minefield, written) => Ok(written.unwrap_or(catalog.engineering.mines_per_m)),
        (_, None) => Ok(0.0),
        (_, Some(_)) => {
            let help = "leave it out, or add an obstacle of kind \"minefield\" beside this one";
            Err(key.then("mines_per_m").mistake("only a minefield takes `mines_per_m`", help))
        }
    }
}

/// Each piece of contaminated ground, with the sides that know of it.
pub(super) fn hazards(
    entries: &[HazardEntry],
    sides: &SideNames,
    terrain: &Terrain,
) -> Result<Vec<(Hazard, Vec<SideId>)>, Mistake> {
    let hazard = |(index, entry): (usize, &HazardEntry)| {
        let key = Key::top("hazards").then(index);
        let time = |name: &str, text: &Option<String>| {
            text.as_ref().map(|text| times::since_start(text, &key.then(name))).transpose()
        };
        let at = locate(terrain, &entry.at, &key.then("at"))?;
        let from = time("from", &entry.from)?.unwrap_or(Tick(0));
        let until = time("until", &entry.until)?.unwrap_or(Tick(u32::MAX));
        if until <= from {
            let message = format!("this hazard appears at {from} and is gone at {until}");
            let help = "make `until` later than `from`; both count from the start of the battle";
            return Err(key.then("until").mistake(message, help));
        }
        let known_to = sides.ids(Some(&entry.known_to), &key.then("known_to"))?;
        Ok((Hazard { at, radius_m: entry.radius_m, from, until }, known_to))
    };
    entries.iter().enumerate().map(hazard).collect()
}
