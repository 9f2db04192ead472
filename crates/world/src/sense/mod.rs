//! Sensing: cull group against group, then by range and search, and only then cast rays.

mod acquire;
mod appearance;
mod look;
mod mistakes;
#[cfg(test)]
mod tests;
mod tracks;

use defilade_base::{EntityId, Tick};
use defilade_model::{EventKind, Relation, Report, Setting};
use defilade_terrain::RoadId;
use defilade_terrain::sight::Spot;
use rayon::prelude::*;

pub(crate) use appearance::Appearance;
pub(crate) use look::Sightings;
use look::{Look, Sighting};
pub(crate) use tracks::TrackBook;

use crate::carry::DOOR_REACH_M;
use crate::groups::Group;
use crate::{GroupId, World};

/// Seconds between the rounds of a group's sensors.
pub(crate) const ROUND_S: u32 = 4;
/// Room for a soldier who steps out of a vehicle on each side of a gap.
const SLEEP_MARGIN_M: f32 = 4.0 * DOOR_REACH_M;
/// From this close a dropped bridge is noticed whatever is in the way.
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
        let due: Vec<GroupId> =
            (0..self.groups.len()).map(GroupId::at).filter(|&id| self.is_round_of(id)).collect();
        let awake: Vec<GroupId> = due.iter().copied().filter(|&id| self.is_awake(id)).collect();
        if !awake.is_empty() {
            self.renew_appearances(setting);
        }
        let scans: Vec<Scan> = awake.par_iter().map(|&id| self.scan(setting, id)).collect();
        for (id, scan) in awake.into_iter().zip(scans) {
            self.groups[id.index()].wake = scan.wake;
            for (observer, held) in scan.held {
                self.entities.sightings[observer.index()] = held;
                self.entities.arms[observer.index()].aim.take_if(|aim| !held.holds(aim.target));
            }
            for (observer, sighting) in scan.contacts {
                self.plot(setting, id, observer, sighting);
            }
        }
        for id in due {
            self.inspect_bridges(setting, id);
        }
    }

    #[inline]
    pub(super) fn has_just_fired(&self, setting: &Setting, id: EntityId) -> bool {
        let fired = self.entities.arms[id.index()].fired;
        fired.is_some_and(|time| self.now.since(time) <= setting.catalog.perception.firing_shows_s)
    }

    fn is_awake(&self, id: GroupId) -> bool {
        let group = &self.groups[id.index()];
        group.wake <= self.now && !group.afield.is_empty()
    }

    fn scan(&self, setting: &Setting, id: GroupId) -> Scan {
        let group = &self.groups[id.index()];
        let (near, wake) = self.strangers_near(group);
        let cues = self.cues(group);
        let mut scan = Scan { wake, ..Scan::default() };
        if near.is_empty() && cues.is_empty() {
            return scan;
        }
        let mistaken = self.mistaken(setting, group, &cues);
        let near: Vec<(&Group, bool)> =
            near.iter().chain(&mistaken).map(|id| (&self.groups[id.index()], cues.contains(id))).collect();
        let mut glimpses = Vec::new();
        for &observer in &group.afield {
            let look = Look::new(self, setting, observer, ROUND_S);
            glimpses.clear();
            for &(other, cued) in if look.is_searching() { &near[..] } else { &[] } {
                let reach_m = look.range_m() + other.radius_m;
                if look.at.distance_squared(other.center) <= reach_m * reach_m && look.notices(other, cued) {
                    look.glimpse_all(&other.afield, &mut glimpses);
                }
            }
            let mut held = look.attend(&mut glimpses, &mut scan.contacts);
            self.know_friends(group, mistaken, &mut held);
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
        for (index, other) in self.groups.iter().enumerate() {
            if other.afield.is_empty()
                || self.relations.between(group.info.side, other.info.side) == Relation::Friendly
            {
                continue;
            }
            let gap_m = group.center.distance(other.center) - group.radius_m - other.radius_m - group.sight_m;
            if gap_m <= 0.0 {
                near.push(GroupId::at(index));
            }
            let closing_mps = (group.top_speed_mps + other.top_speed_mps).max(1.0);
            soonest_s = soonest_s.min((gap_m - SLEEP_MARGIN_M) / closing_mps);
        }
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
        let found: Vec<RoadId> = unknown.filter(|&bridge| self.sees_bridge(setting, id, bridge)).collect();
        for bridge in found {
            let unit = self.groups[id.index()].info.unit;
            self.comms.group_pictures[id.index()].learn(&Report::BridgeDown(bridge));
            self.send_report(id, Report::BridgeDown(bridge));
            self.emit(setting.terrain.road(bridge).points[0], EventKind::BridgeFoundDown { unit, bridge });
        }
    }

    fn sees_bridge(&self, setting: &Setting, id: GroupId, bridge: RoadId) -> bool {
        let ground = setting.terrain.edited(&self.edits);
        self.groups[id.index()].afield.iter().any(|member| {
            let at = self.entities.motion[member.index()].at;
            let eye =
                Spot::new(at, setting.kinds[self.entities.identity[member.index()].kind].equipment.height_m);
            setting.terrain.road(bridge).points.windows(2).any(|span| {
                let nearest = span[0].lerp(span[1], defilade_base::math::nearest_share(at, span[0], span[1]));
                let range_m = at.distance(nearest);
                range_m <= BRIDGE_OBVIOUS_M
                    || (range_m <= setting.catalog.perception.bridge_range_m
                        && ground.visibility(eye, Spot::new(nearest, 1.0)) > 0.5)
            })
        })
    }
}
