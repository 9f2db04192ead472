//! Which units get a symbol: each side's smallest that the picture has room for.

use std::collections::{BTreeMap, BTreeSet};

use defilade_base::{EntityId, SideId, UnitId, Vec2, math};
use defilade_model::{Damage, Echelon, Unit};
use defilade_record::Recording;
use defilade_terrain::MobilityClass;

use super::history::Moment;
use crate::view::View;

const LEVELS: [Echelon; 5] =
    [Echelon::Platoon, Echelon::Company, Echelon::Battalion, Echelon::Brigade, Echelon::Division];
/// About the room that a symbol takes with its label.
const BERTH_PT: f32 = 64.0;
/// The share of a picture that one side's symbols may fill.
const MOST_FILLED: f32 = 0.13;

/// The entities that one symbol stands for.
pub(super) struct Group {
    pub unit: UnitId,
    /// True if these are only the unit's own few, and the units below it have symbols too.
    pub is_headquarters: bool,
    /// The member in the midst of the others. Unlike their mean, it is on a road when they are.
    pub pivot: EntityId,
    pub at: Vec2,
    /// The share of its value that is left.
    pub strength: f32,
    pub is_destroyed: bool,
}

pub(super) fn groups(recording: &Recording, moment: &Moment, view: View) -> Vec<Group> {
    let of_side = |side| {
        let at_level = |level| groups_at(recording, moment, side, level);
        let fitting = LEVELS.into_iter().map(at_level).find(|groups| fit(groups, view));
        fitting.unwrap_or_else(|| at_level(Echelon::Corps))
    };
    (0..recording.header().scenario.sides.len()).map(SideId::at).flat_map(of_side).collect()
}

/// Whether the symbols are few enough, and far enough apart to stand near their units.
fn fit(groups: &[Group], view: View) -> bool {
    let shown = || groups.iter().filter(|group| !group.is_destroyed && view.shows(group.at));
    let berth = |group: &Group| (group.at / view.m_per_pt / BERTH_PT).to_array().map(|index| index as i32);
    let berths: BTreeSet<[i32; 2]> = shown().map(berth).collect();
    let room = view.size_pt().element_product() * MOST_FILLED / (BERTH_PT * BERTH_PT);
    let count = shown().count() as f32;
    count <= room.max(4.0) && count <= 1.3 * berths.len() as f32 + 3.0
}

fn groups_at(recording: &Recording, moment: &Moment, side: SideId, level: Echelon) -> Vec<Group> {
    let units = &recording.header().scenario.units;
    let mut members: BTreeMap<UnitId, Vec<EntityId>> = BTreeMap::new();
    for entity in (0..moment.entities.len()).map(EntityId::at).filter(|&id| recording.entity(id).side == side)
    {
        members.entry(highest_within(units, recording.entity(entity).unit, level)).or_default().push(entity);
    }
    let chain =
        |&unit: &UnitId| std::iter::successors(units[unit.index()].parent, |up| units[up.index()].parent);
    let superiors: BTreeSet<UnitId> = members.keys().flat_map(chain).collect();
    let group = |(unit, members): (UnitId, Vec<EntityId>)| {
        let state = |id: EntityId| &moment.entities[id.index()];
        let living: Vec<EntityId> =
            members.iter().copied().filter(|&id| state(id).damage != Damage::Destroyed).collect();
        let value = |ids: &[EntityId]| ids.iter().map(|&id| recording.entity(id).value).sum::<f32>();
        let pivot = pivot(recording, moment, if living.is_empty() { &members } else { &living })?;
        Some(Group {
            unit,
            is_headquarters: superiors.contains(&unit),
            pivot,
            at: state(pivot).at,
            strength: if value(&members) > 0.0 { value(&living) / value(&members) } else { 1.0 },
            is_destroyed: living.is_empty(),
        })
    };
    members.into_iter().filter_map(group).collect()
}

/// The highest unit over `unit` that is no larger than `level`, or else `unit` itself.
fn highest_within(units: &[Unit], mut unit: UnitId, level: Echelon) -> UnitId {
    while let Some(parent) =
        units[unit.index()].parent.filter(|parent| units[parent.index()].echelon <= level)
    {
        unit = parent;
    }
    unit
}

/// Vehicles that still move mark a unit's place better than those left behind.
fn pivot(recording: &Recording, moment: &Moment, members: &[EntityId]) -> Option<EntityId> {
    let at = |id: EntityId| moment.entities[id.index()].at;
    let rank = |id: EntityId| {
        (moment.entities[id.index()].damage.can_move(), recording.entity(id).mobility != MobilityClass::Foot)
    };
    let best = members.iter().map(|&id| rank(id)).max()?;
    let chosen = || members.iter().copied().filter(|&id| rank(id) == best);
    let middle = math::centroid(chosen().map(at))?;
    chosen().min_by(|&a, &b| at(a).distance_squared(middle).total_cmp(&at(b).distance_squared(middle)))
}
