//! Figures derived from a recording's events.

use std::collections::{BTreeMap, BTreeSet};

use defilade_base::{EntityId, SideId, Tick, UnitId, Vec2};
use defilade_model::{ArmsEvent, Damage, Event, EventKind, Mishap, Morale, Refusal, Relation};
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
    /// Who fired; after a mishap, the victim itself.
    pub killer: EntityId,
    /// What happened, if nobody fired.
    pub mishap: Option<Mishap>,
    /// The side whose fire or mine it was.
    pub by: Option<SideId>,
}

impl Loss {
    /// The destruction that an event tells of, be it only that of a munition which is expended.
    fn of(recording: &Recording, event: &Event) -> Option<Self> {
        let (victim, killer, mishap, by) = match event.kind {
            EventKind::Damaged { shooter, target, damage: Damage::Destroyed, .. } => {
                (target, shooter, None, Some(recording.entity(shooter).side))
            }
            EventKind::Arms(ArmsEvent::Harmed { target, cause, by, damage: Damage::Destroyed }) => {
                (target, target, Some(cause), by)
            }
            _ => return None,
        };
        Some(Self { time: event.time, at: event.at, victim, killer, mishap, by })
    }

    fn counts(&self) -> bool {
        !matches!(self.mishap, Some(Mishap::Expended | Mishap::Removed))
    }
}

/// Every loss, in order. A wreck that is hit again is not lost again, and a munition that is expended is no loss.
pub fn losses(recording: &Recording) -> impl Iterator<Item = Loss> {
    let mut lost = BTreeSet::new();
    let all = recording.events().iter().filter_map(|event| Loss::of(recording, event));
    all.filter(move |loss| lost.insert(loss.victim) && loss.counts())
}

/// Whether a loss was to the fire of the victim's own side, or of one that is friendly to it. Harm to civilians
/// is counted apart.
pub fn is_friendly_fire(recording: &Recording, loss: &Loss) -> bool {
    let [killer, victim] = [loss.killer, loss.victim].map(|entity| recording.entity(entity));
    loss.mishap.is_none()
        && !victim.traits.is_civilian
        && recording.header().scenario.relations.between(killer.side, victim.side) == Relation::Friendly
}

/// How many civilians and vehicles of theirs each side destroyed, by id.
pub fn civilians_harmed(recording: &Recording) -> Vec<u32> {
    let mut harmed = vec![0; recording.header().scenario.sides.len()];
    let civilians = losses(recording).filter(|loss| recording.entity(loss.victim).traits.is_civilian);
    civilians.filter_map(|loss| loss.by).for_each(|side| harmed[side.index()] += 1);
    harmed
}

/// The entities that gave themselves up, in order. One that was destroyed afterward is a loss instead.
fn prisoners(recording: &Recording) -> impl Iterator<Item = EntityId> {
    let mut counted: BTreeSet<EntityId> = losses(recording).map(|loss| loss.victim).collect();
    recording.events().iter().filter_map(move |event| match event.kind {
        EventKind::Surrendered { entity } if counted.insert(entity) => Some(entity),
        _ => None,
    })
}

/// The units that broke at any time, whatever became of them.
pub fn units_broken(recording: &Recording) -> BTreeSet<UnitId> {
    let broken = recording.events().iter().filter_map(|event| match event.kind {
        EventKind::MoraleChanged { unit, morale: Morale::Broken } => Some(unit),
        _ => None,
    });
    broken.collect()
}

/// Each unit's own morale where the recording ends, by id.
pub fn final_morale(recording: &Recording) -> Vec<Morale> {
    let mut all = vec![Morale::Steady; recording.header().scenario.units.len()];
    for event in recording.events() {
        if let EventKind::MoraleChanged { unit, morale } = event.kind {
            all[unit.index()] = morale;
        }
    }
    all
}

/// Every answer that a task cannot be carried out, in order, each with the time of its event.
pub fn refusals(recording: &Recording) -> impl Iterator<Item = (Tick, &Refusal)> {
    recording.events().iter().filter_map(|event| match &event.kind {
        EventKind::Refused { refusal } => Some((event.time, refusal.as_ref())),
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

/// A side's strength at the start, and after each tick that changed it. Prisoners are no part of it.
pub fn strength_over_time(recording: &Recording, side: SideId) -> Vec<(Tick, Strength)> {
    let mut strength = Strength::default();
    let first = &recording.entities()[..recording.header().scenario.entities.len()];
    first.iter().filter(|entity| entity.side == side).for_each(|entity| strength.add(entity));
    let mut series = vec![(Tick(0), strength)];
    let mut gone = BTreeSet::new();
    for event in recording.events() {
        let (entity, change): (_, fn(&mut Strength, &EntityInfo)) = match event.kind {
            EventKind::Spawned { entity, .. } => (recording.entity(entity), Strength::add),
            EventKind::Surrendered { entity } if gone.insert(entity) => {
                (recording.entity(entity), Strength::remove)
            }
            _ => match Loss::of(recording, event) {
                Some(loss) if gone.insert(loss.victim) && loss.counts() => {
                    (recording.entity(loss.victim), Strength::remove)
                }
                _ => continue,
            },
        };
        if entity.side == side {
            change(&mut strength, entity);
            series.pop_if(|last| last.0 == event.time);
            series.push((event.time, strength));
        }
    }
    series
}

/// What stands for the killer's equipment in a [`kill_matrix`] where a mine did it.
pub const MINES: &str = "mines";

/// How many of each side's equipment each of `side`'s types destroyed: by the killer's equipment or
/// [`MINES`], then by the victim's side and equipment.
pub fn kill_matrix(recording: &Recording, side: SideId) -> BTreeMap<&str, BTreeMap<(SideId, &str), u32>> {
    let mut matrix: BTreeMap<_, BTreeMap<_, u32>> = BTreeMap::new();
    for loss in losses(recording).filter(|loss| loss.by == Some(side)) {
        let (killer, victim) = (recording.entity(loss.killer), recording.entity(loss.victim));
        let row =
            matrix.entry(if loss.mishap.is_some() { MINES } else { killer.equipment.as_str() }).or_default();
        *row.entry((victim.side, victim.equipment.as_str())).or_default() += 1;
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
    /// Those that gave themselves up.
    pub surrendered: Strength,
}

/// The tally of each unit, by id.
pub fn tally_by_unit(recording: &Recording) -> Vec<Tally> {
    let scenario = &recording.header().scenario;
    let chain = |entity: &EntityInfo| scenario.chain(entity.unit);
    let mut tallies = vec![Tally::default(); scenario.units.len()];
    for entity in recording.entities() {
        chain(entity).for_each(|unit| tallies[unit.index()].fielded.add(entity));
    }
    for entity in losses(recording).map(|loss| recording.entity(loss.victim)) {
        chain(entity).for_each(|unit| tallies[unit.index()].lost.add(entity));
    }
    for entity in prisoners(recording).map(|prisoner| recording.entity(prisoner)) {
        chain(entity).for_each(|unit| tallies[unit.index()].surrendered.add(entity));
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
    for entity in prisoners(recording).map(|prisoner| recording.entity(prisoner)) {
        tallies[entity.side.index()].surrendered.add(entity);
    }
    tallies
}
