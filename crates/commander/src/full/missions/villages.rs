//! Villages: holding them from the houses, and isolating, clearing or bypassing those that the enemy holds.

use defilade_base::{UnitId, Vec2, math};
use defilade_model::{DrillId, Mission};
use defilade_terrain::MobilityClass;

use super::{Job, Review};
use crate::full::aims::{Aim, Purpose};
use crate::full::planning::POST_M;
use crate::full::spots::Spot;

/// A place is in a village if this many buildings stand within that distance of it.
const FEWEST_HOUSES: usize = 5;
const VILLAGE_M: f32 = 90.0;
/// The post of a platoon on foot is moved into a village that is this near.
const NEAR_M: f32 = 150.0;
/// A soldier who was seen this near to a building is taken to be in it, for as long as he counts this much.
const INSIDE_M: f32 = 10.0;
const GARRISONED: f32 = 0.2;
/// A platoon clears the houses within this of one place at a time, once it is that near to the village.
const BLOCK_M: f32 = 50.0;
const CLOSING_M: f32 = 600.0;
/// More of the enemy may hide within this of any who has been seen.
const SUSPECT_M: f32 = 100.0;
/// Armor isolates a village from this far beyond its rim, which is out of the range of rockets, and this far around
/// from the axis of the attack, in radians.
const STAND_OFF_M: f32 = 350.0;
const AROUND: f32 = 1.3;
/// A way that passes this near to a garrison goes around it, that far off.
const DANGER_M: f32 = 350.0;
const BYPASS_M: f32 = 600.0;

impl Review<'_> {
    fn is_village(&self, at: Vec2, radius_m: f32) -> bool {
        self.setting.terrain.buildings_near(at, radius_m).len() >= FEWEST_HOUSES
    }

    fn has_infantry(&self, group: usize, unit: UnitId) -> bool {
        self.roster.groups[group].members.iter().any(|member| member.unit == unit && member.has_infantry)
    }

    /// Whether a spot is taken for a soldier in a building.
    pub(super) fn is_garrison(&self, spot: &Spot) -> bool {
        self.setting.kinds[spot.kind].equipment.is_soldier()
            && !self.setting.terrain.buildings_near(spot.at, INSIDE_M).is_empty()
    }

    /// Where the enemy is believed to be in buildings, among the places that `counts` accepts.
    fn garrisons(&self, counts: impl Fn(Vec2) -> bool) -> impl Iterator<Item = Vec2> {
        let spots = self.spots.live(self.setting, self.now);
        spots
            .filter(move |(spot, weight)| *weight >= GARRISONED && counts(spot.at) && self.is_garrison(spot))
            .map(|one| one.0.at)
    }

    /// The same defense from the houses, for infantry whose post is in a village; or beside one, if it is on foot.
    /// Vehicles lose more by leaving their fields of fire than their infantry gains.
    pub(super) fn strongpoint(&self, group: usize, unit: UnitId, usual: Mission) -> Option<Mission> {
        let member = self.roster.groups[group].members.iter().find(|member| member.unit == unit)?;
        let (terrain, mut post) = (&self.setting.terrain, usual.to.filter(|_| member.has_infantry)?);
        if member.class == MobilityClass::Foot {
            let houses =
                terrain.buildings_near(post, NEAR_M).into_iter().map(|id| terrain.building(id).middle());
            post = houses.min_by(|a, b| a.distance(post).total_cmp(&b.distance(post)))?;
        }
        let mut mission = usual.to(post);
        mission.drill = DrillId::of("stand-fast-indoors");
        mission.goal_radius_m = Some(POST_M);
        self.is_village(post, VILLAGE_M).then_some(mission)
    }

    /// Has a platoon that is `at` play its part against the houses of an objective. Gives whether it has done so, or
    /// none if it has no such part.
    pub(super) fn fight_for_village(
        &mut self,
        group: usize,
        job: &mut Job,
        aim: &Aim,
        unit: UnitId,
        at: Vec2,
    ) -> Option<bool> {
        if at.distance(aim.at) > aim.radius_m + STAND_OFF_M + CLOSING_M {
            return None;
        }
        let held: Vec<Vec2> =
            self.garrisons(|place| place.distance(aim.at) <= aim.radius_m + BLOCK_M).collect();
        if self.has_infantry(group, unit) {
            return self.clear_village(job, aim, unit, at, held);
        }
        let assaults = |other: usize| {
            self.queues[other].first().is_some_and(|job| job.role.assaults() && job.serves(aim))
        };
        let mut attackers = (0..self.troops.len()).filter(|&other| other == group || assaults(other));
        let has_infantry =
            attackers.any(|other| self.troops[other].able.iter().any(|one| self.has_infantry(other, one.0)));
        // With no infantry to wait for, armor must go in by itself.
        let garrison = math::centroid(held).filter(|_| has_infantry)?;
        let side = if self.forward.perp_dot(at - aim.at) > 0.0 { -1.0 } else { 1.0 };
        let flank =
            aim.at + Vec2::from_angle(side * AROUND).rotate(-self.forward) * (aim.radius_m + STAND_OFF_M);
        // One that has its place keeps it.
        let flank = self.outbox.guards(unit).unwrap_or(flank);
        let mut mission = Mission::new("occupy").to(flank).toward(garrison);
        mission.target_radius_m = Some(aim.radius_m);
        self.want(unit, mission);
        Some(true)
    }

    /// Deals out the houses where the enemy was seen, then those around them, and while the objective is not won all.
    fn clear_village(
        &mut self,
        job: &mut Job,
        aim: &Aim,
        unit: UnitId,
        at: Vec2,
        held: Vec<Vec2>,
    ) -> Option<bool> {
        let clearing = |block: Vec2| {
            let mut mission = Mission::new("clear-buildings").to(block).toward(block);
            mission.goal_radius_m = Some(BLOCK_M);
            mission
        };
        if let Some((block, owner)) = job.blocks.iter_mut().find(|block| block.1 == Some(unit)) {
            if !self.want(unit, clearing(*block)) {
                return Some(false);
            }
            *owner = None;
            self.outbox.forget(|other| other == unit);
        }
        let (terrain, is_begun) = (&self.setting.terrain, !job.blocks.is_empty());
        let has_stalled = aim.purpose == Purpose::Occupy && !self.is_won(job);
        let seen: Vec<Vec2> =
            self.spots.all().filter(|spot| is_begun && self.is_garrison(spot)).map(|spot| spot.at).collect();
        let is_suspect = |house: &Vec2| has_stalled || seen.iter().any(|at| at.distance(*house) <= SUSPECT_M);
        let houses = if is_begun { terrain.buildings_near(aim.at, aim.radius_m) } else { Vec::new() };
        let houses = houses.into_iter().map(|id| terrain.building(id).middle()).filter(is_suspect);
        let nearest = |places: Vec<Vec2>| {
            let open = places
                .into_iter()
                .filter(|place| job.blocks.iter().all(|block| block.0.distance(*place) > BLOCK_M));
            open.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
        };
        let block = nearest(held).or_else(|| nearest(houses.collect()))?;
        job.blocks.push((block, Some(unit)));
        self.want(unit, clearing(block));
        Some(false)
    }

    /// Whether a place on the way to `goal` is left out, since it is by a garrison that is to be bypassed.
    pub(super) fn is_bypassed(&self, place: Vec2, goal: Vec2) -> bool {
        self.garrisons(|held| held.distance(place) <= BYPASS_M && held.distance(goal) > BYPASS_M)
            .next()
            .is_some()
    }

    /// Sends a platoon around a garrison that lies between it and its goal, and near to neither. Gives whether it does.
    pub(super) fn bypass(&mut self, unit: UnitId, at: Vec2, goal: Vec2) -> bool {
        let is_in_the_way = |place: Vec2| {
            math::distance_to_segment(place, at, goal) <= DANGER_M
                && place.distance(at) > DANGER_M
                && place.distance(goal) > BYPASS_M
        };
        let Some(garrison) =
            self.garrisons(is_in_the_way).min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
        else {
            return false;
        };
        let left = (goal - at).normalize_or(self.forward).perp();
        let around = garrison - left * BYPASS_M.copysign(left.dot(garrison - at));
        let mut mission = Mission::new("move").to(around);
        mission.procedures.on_contact = Some(DrillId::of("continue"));
        !self.want(unit, mission)
    }
}
