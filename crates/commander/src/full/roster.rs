//! The groups that one commander moves, and what is left of them.

use std::collections::BTreeSet;

use defilade_aggregate::{Armory, Strength};
use defilade_base::{UnitId, Vec2};
use defilade_model::catalog::{Equipment, Tool};
use defilade_model::{Branch, Dossier, Echelon, Element, Morale, Picture, Setting, Status};
use defilade_terrain::MobilityClass;
use serde::{Deserialize, Serialize};

/// A unit that is more than this share of a force is commanded by its parts.
const LARGEST_SHARE: f32 = 0.6;
/// So are companies, where there are fewer groups than this.
const FEWEST_GROUPS: usize = 3;
/// Fewer soldiers than this neither hold nor clear a building.
const FEWEST_INFANTRY: i64 = 6;

/// What a group is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Arm {
    Line,
    Scouts,
    Missiles,
    Trucks,
}

/// A platoon, or a headquarters' own party.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Member {
    pub unit: UnitId,
    pub start: Vec2,
    pub strength: Strength,
    pub class: MobilityClass,
    /// Whether it has soldiers enough to fight in buildings, crews aside.
    #[serde(default)]
    pub has_infantry: bool,
}

/// What gets one mission.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Group {
    pub unit: UnitId,
    pub arm: Arm,
    pub members: Vec<Member>,
    /// Its headquarters and trucks, which follow.
    pub parties: Vec<Member>,
    /// Whether it is given objectives, and plans for itself.
    pub is_delegated: bool,
    /// Whether it is a brigade or more, and so fills an objective and the roads to it by itself.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_brigade: bool,
}

/// A group as it last reported.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Troop {
    pub unit: UnitId,
    pub arm: Arm,
    pub at: Vec2,
    pub class: MobilityClass,
    pub strength: Strength,
    /// Those of its members who can take a task, each with its place.
    pub able: Vec<(UnitId, Vec2)>,
    /// The value of those who have run, and may yet rally.
    pub rallying: f32,
    pub is_delegated: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_brigade: bool,
}

impl Troop {
    pub fn is_able(&self) -> bool {
        !self.able.is_empty()
    }

    /// How far it spreads around its middle.
    pub fn spread_m(&self) -> f32 {
        110.0 * (self.able.len() as f32).sqrt()
    }
}

/// One commander's forces.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Roster {
    pub groups: Vec<Group>,
    /// The parties of the headquarters above its groups.
    pub headquarters: Vec<Member>,
    /// Its supporting units, but for those of the groups that plan for themselves.
    pub support: Vec<(Member, Branch)>,
    /// Whether its side can bridge a river.
    pub can_bridge: bool,
    /// The branches that its side has, the units of its own that can dig, and those of its side that fly.
    pub arms: BTreeSet<Branch>,
    pub diggers: Vec<UnitId>,
    pub aircraft: Vec<UnitId>,
    /// Its share of its side's fighting troops.
    pub share: f32,
    /// The way that it faced at the start.
    pub facing: Vec2,
    /// Each unit with the one above it.
    parents: Vec<(UnitId, Option<UnitId>)>,
    /// The units that have orders from outside.
    taken: BTreeSet<UnitId>,
}

/// The order of battle, as far as it is one commander's.
struct Tree<'a> {
    setting: &'a Setting,
    armory: &'a Armory,
    dossier: &'a Dossier,
}

impl<'a> Tree<'a> {
    fn children(&self, above: Option<UnitId>) -> impl Iterator<Item = &'a Element> + use<'a> {
        let Dossier { elements, planned, appointed, .. } = self.dossier;
        elements.iter().filter(move |one| {
            one.parent == above && !planned.contains(&one.unit) && !appointed.contains(&one.unit)
        })
    }

    fn fighting_children(&self, above: &Element) -> Vec<&'a Element> {
        self.children(Some(above.unit))
            .filter(|one| !one.branch.is_support() && above.echelon > Echelon::Platoon)
            .collect()
    }

    /// Whether there are fighting units below it, whoever commands those.
    fn is_headquarters(&self, above: &Element) -> bool {
        let mut below = self.dossier.elements.iter().filter(|one| one.parent == Some(above.unit));
        above.echelon > Echelon::Platoon && below.any(|one| !one.branch.is_support())
    }

    /// A unit and all the fighting units below it.
    fn whole(&self, top: &'a Element) -> Vec<&'a Element> {
        [top]
            .into_iter()
            .chain(self.fighting_children(top).into_iter().flat_map(|child| self.whole(child)))
            .collect()
    }

    fn value(&self, top: &'a Element) -> f32 {
        self.whole(top).iter().map(|one| self.armory.of_all(&one.inventory).value()).sum()
    }

    fn member(&self, element: &Element) -> Option<Member> {
        let equipment = || element.inventory.keys().map(|&kind| &self.setting.kinds[kind].equipment);
        // Soldiers ride, and wheels hold tracks back.
        let rank = |class: &MobilityClass| {
            [MobilityClass::Wheeled, MobilityClass::Tracked, MobilityClass::Amphibious]
                .iter()
                .position(|one| one == class)
                .unwrap_or(usize::MAX)
        };
        let class = equipment().map(|one| one.mobility.on_ground()).min_by_key(rank)?;
        let heads = element.inventory.iter().map(|(&kind, &count)| {
            let one = &self.setting.kinds[kind].equipment;
            i64::from(count) * if one.is_soldier() { 1 } else { -(one.crew.len() as i64) }
        });
        Some(Member {
            has_infantry: heads.sum::<i64>() >= FEWEST_INFANTRY,
            unit: element.unit,
            start: element.start,
            strength: self.armory.of_all(&element.inventory),
            class,
        })
    }

    fn group(&self, top: &'a Element) -> Group {
        let follows = |one: &&Element| {
            self.is_headquarters(one) || (one.branch == Branch::Transport && top.branch != Branch::Transport)
        };
        let (parties, members): (Vec<&Element>, Vec<&Element>) =
            self.whole(top).into_iter().partition(follows);
        let [members, parties] = [members, parties]
            .map(|list| list.into_iter().filter_map(|one| self.member(one)).collect::<Vec<_>>());
        let arm = match top.branch {
            Branch::Reconnaissance => Arm::Scouts,
            Branch::AntiTank => Arm::Missiles,
            Branch::Transport => Arm::Trucks,
            _ => Arm::Line,
        };
        Group {
            unit: top.unit,
            arm,
            is_delegated: top.echelon >= Echelon::Battalion && arm == Arm::Line && members.len() > 1,
            is_brigade: top.echelon >= Echelon::Brigade,
            members,
            parties,
        }
    }

    /// The supporting units below `above`, but for those of `groups` that plan for themselves.
    fn support(&self, above: Option<UnitId>, groups: &[Group], found: &mut Vec<(Member, Branch)>) {
        for child in self
            .children(above)
            .filter(|child| !groups.iter().any(|group| group.unit == child.unit && group.is_delegated))
        {
            found.extend(
                self.member(child).filter(|_| child.branch.is_support()).map(|member| (member, child.branch)),
            );
            self.support(Some(child.unit), groups, found);
        }
    }
}

impl Roster {
    /// The forces of the commander of `seat`, or of the whole side.
    pub fn new(setting: &Setting, armory: &Armory, dossier: &Dossier, seat: Option<UnitId>) -> Self {
        let tree = Tree { setting, armory, dossier };
        let mut tops: Vec<&Element> = match seat {
            Some(unit) => dossier.elements.iter().filter(|one| one.unit == unit).collect(),
            None => tree.children(None).collect(),
        };
        tops.retain(|one| !one.branch.is_support());
        let (value, mut headquarters) = (tops.iter().map(|top| tree.value(top)).sum::<f32>(), Vec::new());
        loop {
            let is_few = tops.iter().filter(|top| tree.group(top).arm == Arm::Line).count() < FEWEST_GROUPS;
            let is_too_large = |top: &&Element| {
                !tree.fighting_children(top).is_empty()
                    && (tree.value(top) > LARGEST_SHARE * value
                        || Some(top.unit) == seat
                        || (is_few && top.echelon <= Echelon::Company))
            };
            let (large, rest): (Vec<&Element>, _) = tops.into_iter().partition(is_too_large);
            tops = large.iter().flat_map(|top| tree.fighting_children(top)).chain(rest).collect();
            headquarters.extend(large.iter().filter_map(|top| tree.member(top)));
            if large.is_empty() {
                break;
            }
        }
        let mut groups: Vec<Group> =
            tops.iter().map(|top| tree.group(top)).filter(|group| !group.members.is_empty()).collect();
        if groups.iter().all(|group| group.arm != Arm::Line) {
            groups.iter_mut().for_each(|group| group.arm = Arm::Line);
        }
        let (mut support, elements) = (Vec::new(), &dossier.elements);
        tree.support(seat, &groups, &mut support);
        let side_value: f32 = elements
            .iter()
            .filter(|one| !one.branch.is_support())
            .map(|one| armory.of_all(&one.inventory).value())
            .sum();
        let with = |has: fn(&Equipment) -> bool| {
            let is_fitted =
                |one: &&Element| one.inventory.keys().any(|&kind| has(&setting.kinds[kind].equipment));
            elements.iter().filter(is_fitted).map(|one| one.unit).collect::<Vec<_>>()
        };
        Self {
            arms: elements.iter().map(|one| one.branch).collect(),
            diggers: with(|one| one.has(Tool::Digging)),
            aircraft: with(Equipment::flies),
            groups,
            headquarters,
            support,
            can_bridge: !with(|one| one.bridges.is_some()).is_empty(),
            share: value / side_value.max(f32::EPSILON),
            facing: tops
                .iter()
                .flat_map(|top| tree.whole(top))
                .map(|one| one.facing)
                .sum::<Vec2>()
                .normalize_or(Vec2::Y),
            parents: elements.iter().map(|one| (one.unit, one.parent)).collect(),
            taken: BTreeSet::new(),
        }
    }

    fn chain(&self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        std::iter::successors(Some(unit), |unit| {
            self.parents[self.parents.binary_search_by_key(unit, |one| one.0).ok()?].1
        })
    }

    /// The place of a unit among those of its side.
    pub fn rank(&self, unit: UnitId) -> usize {
        self.parents.partition_point(|one| one.0 < unit)
    }

    /// Whether `unit` is `above` or lies below it.
    pub fn is_under(&self, unit: UnitId, above: UnitId) -> bool {
        self.chain(unit).any(|one| one == above)
    }

    /// Notes that a unit and all below it have orders from outside, or have none any more. Gives whether that is news.
    pub fn set_taken(&mut self, unit: UnitId, is_taken: bool) -> bool {
        let below: Vec<UnitId> =
            self.parents.iter().map(|one| one.0).filter(|&one| self.is_under(one, unit)).collect();
        let before = self.taken.len();
        self.taken.retain(|one| !below.contains(one));
        self.taken.extend(below.into_iter().filter(|_| is_taken));
        before != self.taken.len()
    }

    /// Where a member is and the share that is left of it, if it can take a task.
    pub fn find(&self, picture: &Picture, member: &Member) -> Option<(Vec2, f32)> {
        match picture.friend(member.unit) {
            _ if self.taken.contains(&member.unit) => None,
            Some(status) if status.activity.is_out_of_action() || status.morale == Morale::Spent => None,
            Some(status) => Some((status.at, (status.value / member.strength.value()).min(1.0))),
            None => Some((member.start, 1.0)),
        }
    }

    /// The last reports of those who are too shaken to attack again, but can still stand guard.
    pub fn remnants<'a>(&self, picture: &'a Picture) -> Vec<&'a Status> {
        let members = self
            .groups
            .iter()
            .filter(|group| !group.is_delegated)
            .flat_map(|group| group.members.iter().chain(&group.parties));
        let reports = members
            .filter(|member| !self.taken.contains(&member.unit))
            .filter_map(|member| picture.friend(member.unit));
        reports.filter(|status| status.morale == Morale::Spent && status.value > 0.0).collect()
    }

    /// Its groups as they last reported, in order.
    pub fn troops(&self, picture: &Picture) -> Vec<Troop> {
        let troop = |group: &Group| {
            let able: Vec<(&Member, (Vec2, f32))> = group
                .members
                .iter()
                .filter_map(|member| Some((member, self.find(picture, member)?)))
                .collect();
            let places = || able.iter().map(|(_, (at, _))| *at);
            let middle = defilade_base::math::centroid(places()).unwrap_or(group.members[0].start);
            let slowest = able.iter().map(|one| one.0.class).min_by_key(|&class| class as u8);
            Troop {
                unit: group.unit,
                arm: group.arm,
                // The middle itself may lie in a river.
                at: places()
                    .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))
                    .unwrap_or(middle),
                class: slowest.unwrap_or(MobilityClass::Tracked),
                strength: able.iter().map(|(member, (_, share))| member.strength * *share).sum(),
                able: able.iter().map(|(member, (at, _))| (member.unit, *at)).collect(),
                rallying: group
                    .members
                    .iter()
                    .filter_map(|member| picture.friend(member.unit))
                    .filter(|status| status.morale == Morale::Broken)
                    .map(|status| status.value)
                    .sum(),
                is_delegated: group.is_delegated,
                is_brigade: group.is_brigade,
            }
        };
        self.groups.iter().map(troop).collect()
    }

    /// All that its groups began with.
    pub fn strength(&self) -> Strength {
        self.groups.iter().flat_map(|group| &group.members).map(|member| member.strength).sum()
    }
}
