//! Sensing: cull group against group, then by range and search, and only then cast rays.

mod acquire;
mod appearance;
mod look;
mod mistakes;
mod optics;
mod remote;
mod sight;
#[cfg(test)]
mod tests;
mod tracks;

use defilade_base::{EntityId, Tick, Vec2, math};
use defilade_model::{EventKind, Relation, Report, Setting};
use defilade_terrain::RoadId;
use defilade_terrain::sight::Spot;
use rayon::prelude::*;

pub(crate) use appearance::Appearance;
pub(crate) use look::Sightings;
use look::{Look, Sighting};
pub(crate) use optics::Optics;
pub(crate) use tracks::{TrackBook, is_worth_telling};

use crate::carry::DOOR_REACH_M;
use crate::groups::Group;
use crate::{GroupId, World};

/// Seconds between the rounds of a group's sensors.
pub(crate) const ROUND_S: u32 = 4;
/// Rounds differ widely in their cost, so threads share them in small lots.
const GROUPS_PER_TASK: usize = 2;
/// Room for a soldier who steps out of a vehicle on each side of a gap.
const SLEEP_MARGIN_M: f32 = 4.0 * DOOR_REACH_M;
/// From this close a dropped bridge or an obstacle is noticed whatever is in the way.
const BRIDGE_OBVIOUS_M: f32 = 50.0;

/// What one group's round found. Workers fill these from frozen state, and they are merged in order.
#[derive(Debug, Default)]
struct Scan {
    wake: Tick,
    held: Vec<(EntityId, Sightings)>,
    /// The best sighting of each target, with its observer.
    contacts: Vec<(EntityId, Sighting)>,
}

impl World {
    /// Whether a group's sensors make their round in this tick.
    #[inline]
    pub fn is_round_of(&self, group: GroupId) -> bool {
        self.now.is_turn(ROUND_S, self.groups[group.index()].info.key)
    }

    /// Makes the rounds that are due, and brings those groups' pictures up to date.
    pub fn sense(&mut self, setting: &Setting) {
        self.rosters.renew(&self.entities, &setting.kinds);
        self.weather(setting);
        if self.is_all_closed() {
            return;
        }
        self.renew_optics(setting);
        let due: Vec<GroupId> = (0..self.groups.len())
            .map(GroupId::at)
            .filter(|&id| self.is_round_of(id) && !self.is_outside_group(id) && !self.is_closed(id))
            .collect();
        for &id in &due {
            if self.groups[id.index()].affairs.has_detectors {
                self.detect(setting, id);
            }
        }
        let awake: Vec<GroupId> = due.iter().copied().filter(|&id| self.is_awake(id)).collect();
        if !awake.is_empty() {
            self.renew_appearances(setting);
        }
        let scans: Vec<Scan> =
            awake.par_iter().with_max_len(GROUPS_PER_TASK).map(|&id| self.scan(setting, id)).collect();
        for (id, scan) in awake.into_iter().zip(scans) {
            self.groups[id.index()].wake = scan.wake;
            for (observer, held) in scan.held {
                self.entities.sightings[observer.index()] = held;
                self.entities.arms[observer.index()].aim.take_if(|aim| !held.holds(aim.target));
            }
            for (observer, sighting) in scan.contacts {
                self.plot(setting, id, self.fix_of(setting, observer, sighting));
            }
        }
        for id in due {
            self.inspect_bridges(setting, id);
            self.inspect_works(setting, id);
        }
    }

    #[inline]
    pub(crate) fn has_just_fired(&self, setting: &Setting, id: EntityId) -> bool {
        let fired = self.entities.arms[id.index()].fired;
        fired.is_some_and(|time| self.now.since(time) <= setting.catalog.perception.firing_shows_s)
    }

    fn is_awake(&self, id: GroupId) -> bool {
        let group = &self.groups[id.index()];
        // Civilians look for nobody.
        (group.wake <= self.now || !group.affairs.locks.is_empty())
            && !group.afield.is_empty()
            && !self.scoring.is_civilian(group.info.side)
    }

    fn scan(&self, setting: &Setting, id: GroupId) -> Scan {
        let group = &self.groups[id.index()];
        let (near, wake) = self.strangers_near(group);
        let cues = self.cues(group);
        let mut scan = Scan { wake, ..Scan::default() };
        if near.is_empty() && cues.is_empty() && group.affairs.locks.is_empty() {
            return scan;
        }
        let mistaken = self.mistaken(setting, group, &cues);
        let near: Vec<(&Group, bool)> =
            near.iter().chain(&mistaken).map(|id| (&self.groups[id.index()], cues.contains(id))).collect();
        let (mut glimpses, close_m) = (Vec::new(), setting.catalog.towns.close_quarters_m);
        let touches =
            |other: &&Group| group.center.distance(other.center) <= group.radius_m + other.radius_m + close_m;
        let at_hand: Vec<EntityId> =
            near.iter().map(|one| one.0).filter(touches).flat_map(|one| &one.afield).copied().collect();
        for &observer in &group.afield {
            let look = Look::new(self, setting, observer, ROUND_S);
            glimpses.clear();
            for &(other, cued) in if look.is_searching() { &near[..] } else { &[] } {
                let reach_m = look.range_m() + other.radius_m;
                if look.at.distance_squared(other.center) <= reach_m * reach_m && look.notices(other, cued) {
                    look.glimpse_all(&other.afield, &mut glimpses);
                }
            }
            if self.equipment(setting, observer).is_soldier() {
                let is_indoors = self.berth(observer).is_some();
                let close = at_hand.iter().filter(|&&other| {
                    (is_indoors || self.berth(other).is_some())
                        && self.entities.place(other).distance(look.at) <= close_m
                });
                look.confront(close.copied(), &mut glimpses);
            }
            let mut held = look.attend(&mut glimpses, &mut scan.contacts);
            self.know_friends(group, mistaken, &mut held);
            look.lock_on(&group.affairs.locks, &mut held);
            scan.contacts.extend(held.iter().map(|&sighting| (observer, sighting)));
            if held != self.entities.sightings[observer.index()] {
                scan.held.push((observer, held));
            }
        }
        scan.contacts.sort_by_key(|(_, sighting)| (sighting.target, std::cmp::Reverse(sighting.level)));
        scan.contacts.dedup_by_key(|(_, sighting)| sighting.target);
        // Track numbers follow this order, and must not give away the enemy's order of battle.
        scan.contacts.sort_by_key(|(_, sighting)| self.entities.identity[sighting.target.index()].key);
        scan
    }

    /// The groups of other sides that may be within a group's sight, and the earliest time that one can be.
    fn strangers_near(&self, group: &Group) -> (Vec<GroupId>, Tick) {
        let (mut near, mut soonest_s) = (Vec::new(), f32::INFINITY);
        let is_friend = |side| self.relations.between(group.info.side, side) == Relation::Friendly;
        let time_s = |gap_m: f32, speed_mps: f32| {
            (gap_m - SLEEP_MARGIN_M) / (group.top_speed_mps + speed_mps).max(1.0)
        };
        let mut meet = |index: usize, soonest_s: &mut f32| {
            let other = &self.groups[index];
            let gap_m = group.center.distance(other.center) - group.radius_m - other.radius_m - group.sight_m;
            let its_s = time_s(gap_m, other.top_speed_mps);
            let is_away = || other.afield.iter().all(|id| self.entities.motion[id.index()].is_away());
            if (gap_m <= 0.0 || its_s < *soonest_s) && !is_friend(other.info.side) && !is_away() {
                near.extend((gap_m <= 0.0).then_some(GroupId::at(index)));
                *soonest_s = soonest_s.min(its_s);
            }
        };
        for cluster in self.clusters.iter().filter(|cluster| !cluster.side.is_some_and(is_friend)) {
            let gap_m = cluster.gap_m(group.center) - group.radius_m - group.sight_m;
            if gap_m <= SLEEP_MARGIN_M || time_s(gap_m, cluster.top_speed_mps) < soonest_s {
                cluster.members.clone().for_each(|index| meet(index, &mut soonest_s));
            }
        }
        self.unclustered().for_each(|index| meet(index, &mut soonest_s));
        (near, self.now.after(soonest_s as u32))
    }

    /// The groups of which a group has something in its sights.
    fn cues(&self, group: &Group) -> Vec<GroupId> {
        let sightings = group.afield.iter().flat_map(|id| self.entities.sightings[id.index()].iter());
        let mut cues: Vec<GroupId> =
            sightings.map(|sighting| self.entities.identity[sighting.target.index()].group).collect();
        cues.sort_unstable();
        cues.dedup();
        cues
    }

    fn inspect_bridges(&mut self, setting: &Setting, id: GroupId) {
        let known = self.comms.group_pictures[id.index()].edits();
        let unknown = self.edits.dropped_bridges().filter(|&bridge| !known.is_dropped(bridge));
        let found: Vec<RoadId> = unknown
            .filter(|&bridge| self.sees_line(setting, id, &setting.terrain.road(bridge).points))
            .collect();
        for bridge in found {
            let unit = self.groups[id.index()].info.unit;
            self.discover(id, Report::BridgeDown(bridge));
            self.emit(setting.terrain.road(bridge).points[0], EventKind::BridgeFoundDown { unit, bridge });
        }
    }

    /// Whether a group sees a bridge or an obstacle that lies along `points`.
    pub(crate) fn sees_line(&self, setting: &Setting, id: GroupId, points: &[Vec2]) -> bool {
        self.sees_line_at(setting, id, points, 1.0)
    }

    /// The same for a line at `height_m` above the ground.
    pub(crate) fn sees_line_at(
        &self,
        setting: &Setting,
        id: GroupId,
        points: &[Vec2],
        height_m: f32,
    ) -> bool {
        let (group, seeing_m) = (&self.groups[id.index()], setting.catalog.perception.bridge_range_m);
        let is_near = |span: &[Vec2]| {
            math::distance_to_segment(group.center, span[0], span[1]) <= group.radius_m + seeing_m
        };
        if !points.windows(2).any(is_near) {
            return false;
        }
        let ground = setting.terrain.edited(&self.edits);
        group.afield.iter().any(|&member| {
            let at = self.entities.motion[member.index()].at;
            let eye = Spot::new(
                at,
                self.entities.motion[member.index()].height_m + self.equipment(setting, member).height_m,
            );
            let light = |spot: Spot| match self.berth(member) {
                Some(_) => self.sight_of_spot(setting, member, spot).light,
                None => ground.visibility(eye, spot),
            };
            let seeing_m =
                seeing_m.min(self.optics[self.entities.identity[member.index()].kind.index()].reach_m);
            points.windows(2).any(|span| {
                let nearest = span[0].lerp(span[1], math::nearest_share(at, span[0], span[1]));
                let range_m = at.distance(nearest);
                range_m <= BRIDGE_OBVIOUS_M
                    || (range_m <= seeing_m && light(Spot::new(nearest, height_m)) > 0.5)
            })
        })
    }
}
