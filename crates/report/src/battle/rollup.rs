//! Which units get a symbol: each side's smallest that the picture has room for. Supporting units are
//! rolled up apart from those that fight, and get what room is left. Civilians get none.

use std::collections::{BTreeMap, BTreeSet};

use defilade_base::{EntityId, SideId, UnitId, Vec2, math};
use defilade_model::{Echelon, Morale, Unit};
use defilade_record::Recording;
use defilade_terrain::MobilityClass;

use super::history::Moment;
use crate::names;
use crate::view::View;

const LEVELS: [Echelon; 5] =
    [Echelon::Platoon, Echelon::Company, Echelon::Battalion, Echelon::Brigade, Echelon::Division];
/// About the room that a symbol takes with its label.
const BERTH_PT: f32 = 64.0;
/// The share of a picture that one side's symbols may fill.
const MOST_FILLED: f32 = 0.13;

/// A platoon this far from every symbol of its side gets its own; one in action, at a third of it.
const DETACHED_PT: f32 = 100.0;
/// A supporting unit this near to another symbol of its side goes without one.
const CROWDED_PT: f32 = 24.0;

/// How much of its unit a symbol stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Whole,
    /// All but some platoons, which have symbols of their own.
    Reduced,
    /// Only its own few, for all units below it have symbols.
    Headquarters,
}

/// The entities that one symbol stands for.
pub(super) struct Group {
    pub unit: UnitId,
    pub part: Part,
    /// Whether its unit is of a supporting arm.
    pub is_support: bool,
    /// The member in the midst of the others. Unlike their mean, it is on a road when they are.
    pub pivot: EntityId,
    pub at: Vec2,
    /// The share of its value that is left.
    pub strength: f32,
    /// Whether all its members are destroyed or prisoners.
    pub is_destroyed: bool,
    /// Whether most of what it has left is in units that have given way.
    pub is_broken: bool,
    /// The drill that its unit is carrying out.
    pub drill: Option<String>,
}

impl Group {
    pub fn has_symbol(&self, view: View) -> bool {
        !self.is_destroyed && view.shows(self.at)
    }
}

pub(super) fn groups(recording: &Recording, moment: &Moment<'_>, view: View) -> Vec<Group> {
    let of_side = |side| {
        let (supporting, fighting) = members(recording, moment, side);
        let at_level = |level| groups_at(recording, moment, &fighting, level, &BTreeSet::new());
        let level = LEVELS.into_iter().find(|&level| fit(&at_level(level), view)).unwrap_or(Echelon::Corps);
        let mut platoons = at_level(Echelon::Platoon);
        platoons.retain(|platoon| platoon.part == Part::Whole && platoon.has_symbol(view));
        let (mut groups, mut apart) = (at_level(level), BTreeSet::new());
        // A unit's symbol moves when platoons leave it, which can strand others.
        for _ in 0..2 {
            apart.extend(detached(&platoons, &groups, moment, view));
            groups = groups_at(recording, moment, &fighting, level, &apart);
        }
        let candidates = groups_at(recording, moment, &supporting, level, &BTreeSet::new());
        add_support(&mut groups, candidates, &recording.header().scenario.units, level, view);
        groups
    };
    (0..recording.header().scenario.sides.len()).map(SideId::at).flat_map(of_side).collect()
}

/// The entities that a side's symbols stand for: those of supporting units, and those of the rest.
fn members(recording: &Recording, moment: &Moment<'_>, side: SideId) -> (Vec<EntityId>, Vec<EntityId>) {
    let units = &recording.header().scenario.units;
    let counts = |&id: &EntityId| {
        let (info, state) = (recording.entity(id), moment.entities[id.index()]);
        info.side == side && !info.traits.is_civilian && !state.away && !state.expended
    };
    let supports = |&id: &EntityId| {
        let own = moment.aggregate_of(recording.entity(id)).unwrap_or(recording.entity(id).unit);
        units[highest_within(units, own, Echelon::Platoon).index()].branch.is_support()
    };
    (0..moment.entities.len()).map(EntityId::at).filter(counts).partition(supports)
}

/// Adds those `candidates` that there is room for, guns and aircraft first. One whose headquarters is no larger
/// than `level` is a part of that symbol.
fn add_support(
    groups: &mut Vec<Group>,
    mut candidates: Vec<Group>,
    units: &[Unit],
    level: Echelon,
    view: View,
) {
    let unit = |group: &Group| &units[group.unit.index()];
    let stands_alone = |group: &Group| unit(group).parent.is_none_or(|up| units[up.index()].echelon > level);
    candidates.retain(|group| group.has_symbol(view) && stands_alone(group));
    candidates.sort_by_key(|group| (group.part == Part::Headquarters, unit(group).branch));
    let mut marked: Vec<Vec2> =
        groups.iter().filter(|group| group.has_symbol(view)).map(|group| group.at).collect();
    let most = room(view).min(marked.len() + room(view) / 3);
    for group in candidates {
        let is_clear = marked.iter().all(|mark| mark.distance(group.at) > CROWDED_PT * view.m_per_pt);
        if is_clear && marked.len() < most {
            marked.push(group.at);
            groups.push(group);
        }
    }
}

/// How many symbols one side may have.
fn room(view: View) -> usize {
    ((view.size_pt().element_product() * MOST_FILLED / (BERTH_PT * BERTH_PT)) as usize).max(4)
}

/// Whether the symbols are few enough, and far enough apart to stand near their units.
fn fit(groups: &[Group], view: View) -> bool {
    let shown = || groups.iter().filter(|group| group.has_symbol(view));
    let berth = |group: &Group| (group.at / view.m_per_pt / BERTH_PT).to_array().map(|index| index as i32);
    let berths: BTreeSet<[i32; 2]> = shown().map(berth).collect();
    shown().count() <= room(view).min(berths.len() * 3 / 2 + 4)
}

/// The platoons that the symbols of `groups` would misplace, the worst first, as far as there is room.
fn detached(platoons: &[Group], groups: &[Group], moment: &Moment<'_>, view: View) -> BTreeSet<UnitId> {
    let mut marked: Vec<Vec2> =
        groups.iter().filter(|group| group.has_symbol(view)).map(|group| group.at).collect();
    let weight = |platoon: &Group| {
        let mut ends = moment.shots.iter().flat_map(|shot| [shot.from, shot.to]);
        if ends.any(|end| end.distance(platoon.at) < 150.0) { 3.0 } else { 1.0 }
    };
    let weights: Vec<f32> = platoons.iter().map(weight).collect();
    let mut detached = BTreeSet::new();
    while marked.len() < room(view) {
        let gap_pt =
            |at: Vec2| marked.iter().map(|mark| mark.distance(at)).fold(f32::MAX, f32::min) / view.m_per_pt;
        let gaps =
            platoons.iter().zip(&weights).map(|(platoon, weight)| (gap_pt(platoon.at) * weight, platoon));
        let worst = gaps.filter(|gap| gap.0 > DETACHED_PT).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, platoon)) = worst else { break };
        marked.push(platoon.at);
        detached.insert(platoon.unit);
    }
    detached
}

fn groups_at(
    recording: &Recording,
    moment: &Moment<'_>,
    entities: &[EntityId],
    level: Echelon,
    detached: &BTreeSet<UnitId>,
) -> Vec<Group> {
    let units = &recording.header().scenario.units;
    let mut members: BTreeMap<UnitId, Vec<EntityId>> = BTreeMap::new();
    let mut parts: BTreeMap<UnitId, Part> = BTreeMap::new();
    for &id in entities {
        let own = moment.aggregate_of(recording.entity(id)).unwrap_or(recording.entity(id).unit);
        let [platoon, whole] = [Echelon::Platoon, level].map(|level| highest_within(units, own, level));
        let unit = if detached.contains(&platoon) { platoon } else { whole };
        members.entry(unit).or_default().push(id);
        if unit != whole {
            parts.entry(whole).or_insert(Part::Reduced);
        }
        let superiors = names::chain(units, whole).skip(1);
        parts.extend(superiors.map(|superior| (superior, Part::Headquarters)));
    }
    let part = |unit| parts.get(&unit).copied().unwrap_or(Part::Whole);
    members
        .iter()
        .filter_map(|(&unit, members)| group(recording, moment, unit, part(unit), members))
        .collect()
}

fn group(
    recording: &Recording,
    moment: &Moment<'_>,
    unit: UnitId,
    part: Part,
    members: &[EntityId],
) -> Option<Group> {
    let state = |id: EntityId| &moment.entities[id.index()];
    let living: Vec<EntityId> = members.iter().copied().filter(|&id| state(id).is_in_action()).collect();
    let value = |ids: &[EntityId]| ids.iter().map(|&id| recording.entity(id).value).sum::<f32>();
    let pivot = pivot(recording, moment, if living.is_empty() { members } else { &living })?;
    let strength = if value(members) > 0.0 { value(&living) / value(members) } else { 1.0 };
    let units = &recording.header().scenario.units;
    let has_broken = |&id: &EntityId| {
        names::chain(units, recording.entity(id).unit)
            .take_while(|up| {
                units[up.index()].echelon <= Echelon::Platoon || *up == recording.entity(id).unit
            })
            .chain(moment.aggregate_of(recording.entity(id)))
            .any(|up| moment.units[up.index()].morale == Morale::Broken)
    };
    let broken: Vec<EntityId> = living.iter().copied().filter(has_broken).collect();
    Some(Group {
        unit,
        part,
        is_support: units[unit.index()].branch.is_support(),
        pivot,
        at: state(pivot).at,
        strength,
        is_destroyed: living.is_empty(),
        is_broken: value(&broken) > value(&living) / 2.0,
        drill: moment.units[unit.index()].drill.map(str::to_owned),
    })
}

/// The highest unit over `unit` that is no larger than `level`, or else `unit` itself. Above a platoon, a
/// supporting unit is no part of one that fights, nor the other way around.
fn highest_within(units: &[Unit], mut unit: UnitId, level: Echelon) -> UnitId {
    while let Some(parent) = units[unit.index()].parent {
        let (own, above) = (&units[unit.index()], &units[parent.index()]);
        let is_alike =
            above.echelon <= Echelon::Platoon || above.branch.is_support() == own.branch.is_support();
        if above.echelon > level || !is_alike {
            break;
        }
        unit = parent;
    }
    unit
}

/// Vehicles that still move mark a unit's place better than those left behind.
fn pivot(recording: &Recording, moment: &Moment<'_>, members: &[EntityId]) -> Option<EntityId> {
    let at = |id: EntityId| moment.entities[id.index()].at;
    let rank = |id: EntityId| {
        (moment.entities[id.index()].damage.can_move(), recording.entity(id).mobility != MobilityClass::Foot)
    };
    let best = members.iter().map(|&id| rank(id)).max()?;
    let chosen = || members.iter().copied().filter(|&id| rank(id) == best);
    let middle = math::centroid(chosen().map(at))?;
    chosen().min_by(|&a, &b| at(a).distance_squared(middle).total_cmp(&at(b).distance_squared(middle)))
}
