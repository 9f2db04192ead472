//! Opening aggregates into their entities, and closing them again.

use defilade_base::{EntityId, SideId, Vec2, math};
use defilade_model::{AggregateEvent, ArmsEvent, DetailArea, Performance, Report, Setting};
use serde::{Deserialize, Serialize};

use super::{AggregateId, AggregateInfo};
use crate::World;
use crate::movement::Motion;
use crate::sense::Sightings;

/// No entity of an aggregate that has moved is set down farther than this from its middle.
const WIDEST_M: f32 = 1500.0;
/// Those who have lost their vehicles while it was closed stand this far apart.
const PITCH_M: f32 = 8.0;

/// How an aggregate stood when it closed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Layout {
    at: Vec2,
    heading: Vec2,
    /// Each entity that was not in a vehicle, in order of id, with its place and heading.
    poses: Vec<(EntityId, Vec2, Vec2)>,
}

/// A group that closed aggregates of its enemies must open for.
struct Presence {
    side: SideId,
    at: Vec2,
    radius_m: f32,
}

impl World {
    /// Opens and closes the aggregates as the areas of `detail` and the enemy call for, and gives those that changed.
    /// Those from `first_new` on have just come, and close without a wait.
    pub fn change_resolutions(
        &mut self,
        setting: &Setting,
        detail: &[DetailArea],
        first_new: usize,
    ) -> Vec<AggregateId> {
        let (rules, presences, mut changed) =
            (&setting.catalog.aggregate.play, self.presences(detail), Vec::new());
        for id in self.aggregates.ids() {
            let (one, is_new) = (&self.aggregates[id], id.index() >= first_new);
            let (spread_m, is_closed) = (one.spread_m(setting), one.info.is_closed);
            let margin_m = if is_closed || is_new { 0.0 } else { rules.margin_m };
            // Guns that stayed closed could not fire at entities.
            let has_fire_task = one.is_support || one.manner.shells;
            let reach_m = rules.open_m.max(if has_fire_task { one.muster.gun_range_m } else { 0.0 });
            let is_near = |other: &Presence| {
                other.at.distance(one.at) <= reach_m + spread_m + other.radius_m + margin_m
                    && self.relations.hostile(one.info.side, other.side)
            };
            let is_needed = one.info.is_pinned
                || detail.iter().any(|area| area.at.distance(one.at) <= area.radius_m + margin_m)
                || presences.iter().any(is_near);
            if is_needed {
                self.aggregates[id].needed = self.now;
            }
            match (is_closed, is_needed) {
                (true, true) => self.open(setting, id),
                (false, false) if is_new || self.is_calm(setting, id) => self.close(setting, id),
                _ => continue,
            }
            changed.push(id);
        }
        if !changed.is_empty() {
            self.aggregates.changes += 1;
            self.forget_the_stowed();
            self.measure_groups();
            self.wake_all();
        }
        changed
    }

    /// The groups that are at entity level for a reason of their own. One that has opened for an enemy opens no other,
    /// or a whole front would open from a single platoon.
    fn presences(&self, detail: &[DetailArea]) -> Vec<Presence> {
        let is_fixed = |id: AggregateId| {
            let one = &self.aggregates[id];
            one.info.is_pinned || detail.iter().any(|area| area.at.distance(one.at) <= area.radius_m)
        };
        let is_there = |member: &EntityId| !self.entities.motion[member.index()].is_away();
        let groups = self
            .groups
            .iter()
            .filter(|group| group.afield.iter().any(is_there) && group.aggregate.is_none_or(is_fixed));
        groups
            .map(|group| Presence { side: group.info.side, at: group.center, radius_m: group.radius_m })
            .collect()
    }

    fn is_calm(&self, setting: &Setting, id: AggregateId) -> bool {
        let (one, calm_s) = (&self.aggregates[id], setting.catalog.aggregate.play.calm_s);
        let is_at_rest = |member: EntityId| {
            let arms = &self.entities.arms[member.index()];
            let is_own = |&rider: &EntityId| self.aggregate_of(self.group_with(rider)) == Some(id);
            arms.fired.max(arms.shot_at).is_none_or(|time| self.now.since(time) >= calm_s)
                && self.entities.riders[member.index()].passengers.iter().all(is_own)
        };
        self.now.since(one.needed) >= calm_s
            && self.unmounted(id).all(is_at_rest)
            && one.info.groups.iter().all(|&group| !self.is_aboard(group))
    }

    fn close(&mut self, setting: &Setting, id: AggregateId) {
        self.follow_entities(setting, id);
        let mut poses = Vec::new();
        for member in self.unmounted(id).collect::<Vec<_>>() {
            let Motion { at, heading, .. } = self.entities.motion[member.index()];
            poses.push((member, at, heading));
            self.stow(setting, member);
        }
        poses.sort_unstable_by_key(|pose| pose.0);
        let one = &mut self.aggregates[id];
        (one.info.is_closed, one.layout) = (true, Layout { at: one.at, heading: one.heading, poses });
        for group in &one.info.groups {
            let group = &mut self.groups[group.index()];
            group.stowed = Some(std::mem::take(&mut group.afield));
            (group.moving, group.affairs.job, group.affairs.locks) = (false, None, Vec::new());
            for member in group.members() {
                self.entities.motion[member.index()].stop_dead();
            }
        }
        let event =
            AggregateEvent::Closed { unit: one.info.unit, parts: one.parts.clone(), heading: one.heading };
        self.aggregates.closed_groups += self.aggregate(id).groups.len();
        self.tell_aggregate(id, event);
        self.carry_along(id);
    }

    /// Ends all that an entity is at. Aircraft land, or leave for their airfield.
    fn stow(&mut self, setting: &Setting, id: EntityId) {
        let (row, performance) = (id.index(), self.entities.condition[id.index()].performance);
        let before = self.entities.motion[row];
        self.entities.motion[row] = Motion::standing(before.at, before.heading);
        (self.entities.arms[row].aim, self.entities.sightings[row]) = (None, Sightings::default());
        (self.entities.condition[row].rake, self.entities.condition[row].works.working) = (None, None);
        self.entities.kit[row].is_adrift = false;
        self.steppers.remove(&id);
        self.unhitch(id);
        if performance.down {
            self.perform(id, Performance { down: false, ..performance });
        }
        if before.berth.is_some() {
            self.tell_floor(id);
        }
        if self.equipment(setting, id).flight.is_some_and(|flight| flight.airfield_s.is_some()) {
            self.leave_for_airfield(setting, id);
        }
        self.tell_height(id);
    }

    /// Has nobody see or aim at what has just closed.
    fn forget_the_stowed(&mut self) {
        let (groups, identity) = (&self.groups, &self.entities.identity);
        let is_stowed = |id: EntityId| groups[identity[id.index()].group.index()].stowed.is_some();
        for member in groups.iter().flat_map(|group| &group.afield) {
            self.entities.arms[member.index()].aim.take_if(|aim| is_stowed(aim.target));
            for sighting in &mut self.entities.sightings[member.index()].0 {
                sighting.take_if(|sighting| is_stowed(sighting.target));
            }
        }
        self.rounds.retain(|round| !is_stowed(round.target));
    }

    fn open(&mut self, setting: &Setting, id: AggregateId) {
        self.burn_fuel(setting, id);
        let layout = std::mem::take(&mut self.aggregates[id].layout);
        for (number, member) in self.unmounted(id).collect::<Vec<_>>().into_iter().enumerate() {
            let (at, heading) = self.pose_on_opening(setting, id, &layout, member, number);
            let motion = &mut self.entities.motion[member.index()];
            *motion = Motion::standing(at, heading);
            motion.changed = self.now.after(1);
            let ([dug, camouflaged], common) = (self.preparation(member), self.aggregates[id].dug);
            if common > dug {
                self.prepare_position(member, [common, camouflaged]);
            }
        }
        let one = &mut self.aggregates[id];
        (one.info.is_closed, one.way, one.speed_mps) = (false, Vec::new(), 0.0);
        let AggregateInfo { unit, leader, groups, .. } = one.info.clone();
        for group in &groups {
            let group = &mut self.groups[group.index()];
            group.afield = group.stowed.take().unwrap_or_default();
            if std::mem::take(&mut group.affairs.is_cut_off) {
                let (unit, at) = (group.info.unit, group.center);
                self.tell(at, ArmsEvent::Link { unit, is_up: true, is_jammed: false });
            }
        }
        self.aggregates.closed_groups -= groups.len();
        self.discover(leader, Report::Void(unit));
        self.tell_aggregate(id, AggregateEvent::Opened { unit });
    }

    /// An entity takes the place in the formation that it had, as near as the ground allows.
    fn pose_on_opening(
        &self,
        setting: &Setting,
        id: AggregateId,
        layout: &Layout,
        member: EntityId,
        number: usize,
    ) -> (Vec2, Vec2) {
        let one = &self.aggregates[id];
        let turn = if one.at == layout.at {
            Vec2::X
        } else {
            one.heading.rotate(layout.heading * Vec2::new(1.0, -1.0))
        };
        let (offset, heading) = match layout.poses.binary_search_by_key(&member, |pose| pose.0) {
            Ok(index) => (layout.poses[index].1 - layout.at, turn.rotate(layout.poses[index].2)),
            Err(_) => (math::spiral(number as f32) * PITCH_M, one.heading),
        };
        let offset =
            if one.at == layout.at { offset } else { turn.rotate(offset).clamp_length_max(WIDEST_M) };
        // Nobody is set down across water from the rest.
        let is_dry = |share: f32| {
            let at = setting.terrain.grid().clamp(one.at + offset * share, 0.0);
            setting.terrain.surface_at(at) != defilade_terrain::Surface::Water
        };
        let steps = (offset.length() / PITCH_M).ceil().max(1.0);
        let shares = (1..=steps as u32).map(|step| step as f32 / steps);
        let share = if one.at == layout.at {
            1.0
        } else {
            shares.take_while(|&share| is_dry(share)).last().unwrap_or(0.0)
        };
        (
            self.footing_near(setting, member, one.at + offset * share).unwrap_or(one.at),
            heading.normalize_or(one.heading),
        )
    }
}
