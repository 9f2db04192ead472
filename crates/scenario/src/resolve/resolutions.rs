//! Which units are aggregates, and where they open.

use defilade_model::{DetailArea, Resolution};
use defilade_terrain::Terrain;

use super::{Forces, locate};
use crate::file::{DetailEntry, ScenarioFile};
use crate::reading::{Key, Mistake};

/// Every unit's resolution, by id, with what it inherits. None if all are at entity level.
pub fn by_unit(file: &ScenarioFile, forces: &Forces) -> Vec<Resolution> {
    let mut all: Vec<Resolution> = Vec::with_capacity(forces.nodes.len());
    for node in &forces.nodes {
        let own = file.units[node.entry].resolution.filter(|_| node.has_own_entry);
        let above = node.parent.map(|parent| all[parent]).or(file.sides[node.side.index()].resolution);
        all.push(own.or(above).or(file.resolution).unwrap_or_default());
    }
    if all.iter().all(|&one| one == Resolution::Entity) { Vec::new() } else { all }
}

pub fn detail(entries: &[DetailEntry], terrain: &Terrain) -> Result<Vec<DetailArea>, Mistake> {
    let area = |(index, entry): (usize, &DetailEntry)| {
        let at = locate(terrain, &entry.at, &Key::top("detail").then(index).then("at"))?;
        Ok(DetailArea { at, radius_m: entry.radius_m })
    };
    entries.iter().enumerate().map(area).collect()
}
