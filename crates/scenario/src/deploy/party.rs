//! The entities of a party: a platoon, a headquarters, or a smaller unit with a position of its own.

use std::collections::BTreeMap;

use defilade_base::{EntityId, UnitId, Vec2, vec2};
use defilade_model::{Catalog, Echelon, EntitySpec};
use defilade_terrain::Terrain;

use super::crowd::Crowd;
use super::footing::{Footing, class_on_ground};
use super::formation::{Stance, in_rows};
use super::layout::Post;
use super::seats::{Seats, board};
use crate::reading::Mistake;
use crate::resolve::Forces;

const VEHICLE_GAP_M: f32 = 12.0;
const SOLDIER_GAP_M: f32 = 1.0;
const SOLDIER_TO_VEHICLE_M: f32 = 5.0;
/// Soldiers on foot stand this far ahead of their vehicles.
const SCREEN_M: f32 = 20.0;
const VEHICLES_ABREAST: usize = 6;
const SOLDIERS_ABREAST: usize = 36;
/// How far from its station a vehicle goes for the sake of easy ground.
const MOST_SHIFT_M: f32 = 30.0;
/// How far from a party's middle to look for ground that holds one of its entities.
const FOOTHOLD_M: f32 = 150.0;
/// An aircraft that is based off the map has its place at least this far inside it.
const EDGE_M: f32 = 1.0;

/// Every entity, party by party: first the vehicles, each with its crew, and then the soldiers.
pub fn place(
    forces: &Forces,
    posts: &[Post],
    terrain: &Terrain,
    catalog: &Catalog,
) -> Result<Vec<EntitySpec>, Mistake> {
    let mut field = Field {
        forces,
        posts,
        terrain,
        catalog,
        vehicles: Crowd::new(VEHICLE_GAP_M),
        soldiers: Crowd::new(SOLDIER_TO_VEHICLE_M),
        entities: Vec::new(),
    };
    for units in parties(forces) {
        field.add_party(&units)?;
    }
    Ok(field.entities)
}

/// The units of each party, its head first.
fn parties(forces: &Forces) -> Vec<Vec<usize>> {
    let mut parties: Vec<Vec<usize>> = Vec::new();
    let mut party_of = Vec::new();
    for (unit, node) in forces.nodes.iter().enumerate() {
        let joins = |&parent: &usize| node.at.is_none() && forces.nodes[parent].echelon <= Echelon::Platoon;
        party_of.push(node.parent.filter(joins).map_or(parties.len(), |parent| party_of[parent]));
        parties.resize_with(parties.len().max(party_of[unit] + 1), Vec::new);
        parties[party_of[unit]].push(unit);
    }
    parties
}

struct Field<'a> {
    forces: &'a Forces,
    posts: &'a [Post],
    terrain: &'a Terrain,
    catalog: &'a Catalog,
    vehicles: Crowd,
    soldiers: Crowd,
    entities: Vec<EntitySpec>,
}

impl Field<'_> {
    fn add_party(&mut self, units: &[usize]) -> Result<(), Mistake> {
        let post = self.posts[units[0]];
        let stance = Stance::new(post.own_at, post.heading);
        let (soldiers, vehicles): (Vec<_>, Vec<_>) = (units.iter().flat_map(|&unit| self.holdings(unit)))
            .partition(|one| self.catalog.equipment[&one.equipment].is_soldier());
        let mut seats = self.add_vehicles(vehicles, stance)?;
        let mut on_foot = Vec::new();
        for squad in soldiers.chunk_by(|a, b| a.unit == b.unit) {
            let unit = squad[0].unit;
            match self.starts_mounted(unit).then(|| board(&mut seats, unit, squad.len())).flatten() {
                Some(carriers) => {
                    squad.iter().zip(carriers).for_each(|(one, carrier)| self.add_rider(one.clone(), carrier))
                }
                None => on_foot.extend_from_slice(squad),
            }
        }
        let ahead = vec2(0.0, if seats.is_empty() { 0.0 } else { SCREEN_M });
        let (count, interval_m) = (on_foot.len(), self.catalog.doctrine.soldier_interval_m);
        for (index, mut soldier) in on_foot.into_iter().enumerate() {
            let station = stance.point(ahead + in_rows(index, count, SOLDIERS_ABREAST, interval_m));
            soldier.at = self.stand(&soldier, stance.at, station, 0.0)?;
            self.entities.push(soldier);
        }
        Ok(())
    }

    fn add_vehicles(&mut self, vehicles: Vec<EntitySpec>, stance: Stance) -> Result<Vec<Seats>, Mistake> {
        let (catalog, count) = (self.catalog, vehicles.len());
        // A lone vehicle stands exactly where it was put.
        let shift_m = if count > 1 { MOST_SHIFT_M } else { 0.0 };
        let mut seats = Vec::new();
        for (index, mut vehicle) in vehicles.into_iter().enumerate() {
            let offset = in_rows(index, count, VEHICLES_ABREAST, catalog.doctrine.vehicle_interval_m);
            vehicle.at = self.stand(&vehicle, stance.at, stance.point(offset), shift_m)?;
            let (id, equipment) = (EntityId::at(self.entities.len()), &catalog.equipment[&vehicle.equipment]);
            seats.push(Seats { vehicle: id, unit: vehicle.unit, free: equipment.seats.into() });
            let crew: Vec<_> = numbered(&vehicle, equipment.crew.iter()).collect();
            self.entities.push(vehicle);
            crew.into_iter().for_each(|member| self.add_rider(EntitySpec { crew: true, ..member }, id));
        }
        Ok(seats)
    }

    fn add_rider(&mut self, rider: EntitySpec, carrier: EntityId) {
        let EntitySpec { at, heading, .. } = self.entities[carrier.index()];
        self.entities.push(EntitySpec { at, heading, carrier: Some(carrier), ..rider });
    }

    /// What a unit holds directly, not yet in place.
    fn holdings(&self, unit: usize) -> Vec<EntitySpec> {
        let owner = EntitySpec {
            name: self.forces.full_name(unit),
            equipment: String::new(),
            unit: UnitId::at(unit),
            at: self.posts[unit].own_at,
            heading: self.posts[unit].heading,
            carrier: None,
            crew: false,
        };
        let holdings = self.forces.nodes[unit].holdings.iter();
        numbered(&owner, holdings.flat_map(|one| std::iter::repeat_n(&one.equipment, one.count as usize)))
            .collect()
    }

    fn starts_mounted(&self, unit: UnitId) -> bool {
        let nodes = &self.forces.nodes;
        let mut chain = std::iter::successors(Some(unit.index()), |&link| nodes[link].parent);
        chain.find_map(|link| nodes[link].dismounted) != Some(true)
    }

    /// Takes the free spot nearest to `station` that the entity reaches from `start`.
    fn stand(
        &mut self,
        entity: &EntitySpec,
        start: Vec2,
        station: Vec2,
        shift_m: f32,
    ) -> Result<Vec2, Mistake> {
        let equipment = &self.catalog.equipment[&entity.equipment];
        let Some(class) = class_on_ground(equipment) else {
            return Ok(self.terrain.grid().clamp(station, EDGE_M));
        };
        let footing = Footing { ground: self.terrain.ground(), mobility: self.catalog.mobility.of(class) };
        let (step_m, to_vehicles_m, to_soldiers_m) = if equipment.is_soldier() {
            (4.0, SOLDIER_TO_VEHICLE_M, SOLDIER_GAP_M)
        } else {
            (VEHICLE_GAP_M + 0.5, VEHICLE_GAP_M, SOLDIER_TO_VEHICLE_M)
        };
        let penalty_m = |at: Vec2| {
            let free = self.vehicles.room_m(at) >= to_vehicles_m && self.soldiers.room_m(at) >= to_soldiers_m;
            free.then(|| shift_m * footing.hardship(at))
        };
        let start = if footing.holds(start) { Some(start) } else { footing.nearest(start, FOOTHOLD_M) };
        let Some(at) = start.and_then(|start| footing.settle(start, station, step_m, penalty_m)) else {
            let key = self.forces.nodes[entity.unit.index()].key().then("at");
            let help = "move the unit to more open ground, or farther from the others";
            return Err(key.mistake(format_args!("there is no room for `{}`", entity.name), help));
        };
        if equipment.is_soldier() { &mut self.soldiers } else { &mut self.vehicles }.add(at);
        Ok(at)
    }
}

/// Entities named after `owner` and counted by type, so that one more of any type renames no other.
fn numbered<'a>(
    owner: &'a EntitySpec,
    types: impl Iterator<Item = &'a String>,
) -> impl Iterator<Item = EntitySpec> {
    let mut counts = BTreeMap::new();
    types.map(move |equipment| {
        let number = *counts.entry(equipment).and_modify(|count| *count += 1).or_insert(1);
        EntitySpec {
            name: format!("{} {equipment} {number}", owner.name),
            equipment: equipment.clone(),
            ..*owner
        }
    })
}
