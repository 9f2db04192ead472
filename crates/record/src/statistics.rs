//! Figures derived from a recording's events.

use std::collections::BTreeMap;

use defilade_base::{EntityId, SideId, Tick, Vec2};
use defilade_model::{Damage, EventKind};
use defilade_terrain::MobilityClass;

use crate::{EntityInfo, Recording};

/// One vehicle destroyed or soldier put out of action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loss {
    /// When.
    pub time: Tick,
    /// Where.
    pub at: Vec2,
    /// Who was lost.
    pub victim: EntityId,
    /// Who fired.
    pub killer: EntityId,
}

/// Every loss, in order.
pub fn losses(recording: &Recording) -> impl Iterator<Item = Loss> {
    recording.events().iter().filter_map(|event| match event.kind {
        EventKind::Damaged { shooter, target, damage: Damage::Destroyed, .. } => {
            Some(Loss { time: event.time, at: event.at, victim: target, killer: shooter })
        }
        _ => None,
    })
}

/// A count of entities.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Strength {
    /// Vehicles.
    pub vehicles: u32,
    /// Soldiers, crews among them.
    pub soldiers: u32,
    /// The catalog value of both.
    pub value: f64,
}

impl Strength {
    /// Counts one more entity.
    pub fn add(&mut self, entity: &EntityInfo) {
        *self.count_of(entity) += 1;
        self.value += f64::from(entity.value);
    }

    /// Vehicles and soldiers together.
    pub fn entities(&self) -> u32 {
        self.vehicles + self.soldiers
    }

    fn remove(&mut self, entity: &EntityInfo) {
        *self.count_of(entity) -= 1;
        self.value -= f64::from(entity.value);
    }

    fn count_of(&mut self, entity: &EntityInfo) -> &mut u32 {
        if entity.mobility == MobilityClass::Foot { &mut self.soldiers } else { &mut self.vehicles }
    }
}

/// A side's strength at the start, and after each tick that changed it.
pub fn strength_over_time(recording: &Recording, side: SideId) -> Vec<(Tick, Strength)> {
    let mut strength = Strength::default();
    let first = &recording.entities()[..recording.header().scenario.entities.len()];
    first.iter().filter(|entity| entity.side == side).for_each(|entity| strength.add(entity));
    let mut series = vec![(Tick(0), strength)];
    for event in recording.events() {
        let (entity, change): (_, fn(&mut Strength, &EntityInfo)) = match event.kind {
            EventKind::Spawned { entity, .. } => (recording.entity(entity), Strength::add),
            EventKind::Damaged { target, damage: Damage::Destroyed, .. } => {
                (recording.entity(target), Strength::remove)
            }
            _ => continue,
        };
        if entity.side == side {
            change(&mut strength, entity);
            series.pop_if(|last| last.0 == event.time);
            series.push((event.time, strength));
        }
    }
    series
}

/// How many of each side's equipment each of `side`'s types destroyed: by the killer's equipment, then by
/// the victim's side and equipment.
pub fn kill_matrix(recording: &Recording, side: SideId) -> BTreeMap<&str, BTreeMap<(SideId, &str), u32>> {
    let mut matrix: BTreeMap<_, BTreeMap<_, u32>> = BTreeMap::new();
    for loss in losses(recording) {
        let (killer, victim) = (recording.entity(loss.killer), recording.entity(loss.victim));
        if killer.side == side {
            let row = matrix.entry(killer.equipment.as_str()).or_default();
            *row.entry((victim.side, victim.equipment.as_str())).or_default() += 1;
        }
    }
    matrix
}

/// What a unit and all below it brought, and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// All that ever took part.
    pub fielded: Strength,
    /// The destroyed and the casualties.
    pub lost: Strength,
}

/// The tally of each unit, by id.
pub fn tally_by_unit(recording: &Recording) -> Vec<Tally> {
    let units = &recording.header().scenario.units;
    let chain =
        |entity: &EntityInfo| std::iter::successors(Some(entity.unit), |unit| units[unit.index()].parent);
    let mut tallies = vec![Tally::default(); units.len()];
    for entity in recording.entities() {
        chain(entity).for_each(|unit| tallies[unit.index()].fielded.add(entity));
    }
    for entity in losses(recording).map(|loss| recording.entity(loss.victim)) {
        chain(entity).for_each(|unit| tallies[unit.index()].lost.add(entity));
    }
    tallies
}

/// The tally of each side, by id.
pub fn tally_by_side(recording: &Recording) -> Vec<Tally> {
    let mut tallies = vec![Tally::default(); recording.header().scenario.sides.len()];
    for entity in recording.entities() {
        tallies[entity.side.index()].fielded.add(entity);
    }
    for entity in losses(recording).map(|loss| recording.entity(loss.victim)) {
        tallies[entity.side.index()].lost.add(entity);
    }
    tallies
}
