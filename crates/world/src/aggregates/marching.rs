//! How closed aggregates move, dig in, find obstacles, burn fuel and are supplied.

use defilade_base::{EntityId, math};
use defilade_model::{AggregateEvent, Report, Setting};

use super::AggregateId;
use crate::World;
use crate::kit::capacities;

/// One that is deployed goes no nearer than this to an enemy that it fights.
const GRIPS_M: f32 = 300.0;
/// It keeps its marching pace until it is this near to its goal.
const WARY_M: f32 = 10_000.0;
/// Fuel is booked, and supplies are brought, this often.
const UPKEEP_S: u32 = 600;
/// An entity calls for supplies once it has used this share of its fuel or of any weapon's rounds.
const WANTING: f32 = 0.3;

impl World {
    /// Moves a closed aggregate for one step, or has it stand.
    pub(super) fn march(&mut self, setting: &Setting, id: AggregateId) {
        let (rules, threat) = (&setting.catalog.aggregate, self.bulk(id).threat);
        let going = self.aggregates[id].muster.class.map(|class| self.sky.going(setting, class));
        let (one, step_s) = (&mut self.aggregates[id], rules.play.step_s as f32);
        let (from, was_moving) = (one.at, one.speed_mps > 0.0);
        let pace = match (going, threat.filter(|_| one.manner.is_deployed && one.has_fired)) {
            (None, _) => 0.0,
            (_, Some(enemy)) if enemy.distance(one.at) <= GRIPS_M => 0.0,
            (Some([road, country]), enemy) => {
                road.midpoint(country) * enemy.map_or(1.0, |_| rules.fighting_pace)
            }
        };
        let is_wary = one.manner.is_deployed
            && !one.manner.is_fleeing
            && one.way.first().is_some_and(|(goal, _)| goal.distance(one.at) <= WARY_M);
        let mut left_s = step_s * pace * if is_wary { rules.play.deployed_pace } else { rules.play.pace };
        while let Some(&(to, speed_mps)) = one.way.last().filter(|_| left_s > 0.0) {
            let (distance_m, reach_m) = (one.at.distance(to), left_s * speed_mps);
            left_s -= distance_m / speed_mps;
            one.at = one.at.move_towards(to, reach_m);
            one.way.pop_if(|_| distance_m <= reach_m);
        }

        let is_moving = one.at != from;
        one.speed_mps = from.distance(one.at) / step_s;
        one.unburned_s[usize::from(is_moving)] += rules.play.step_s;
        if is_moving {
            (one.heading, one.stood_s, one.dug) = ((one.at - from).normalize_or(one.heading), 0.0, 0.0);
            self.scoring.stir(self.now);
            self.carry_along(id);
            self.look_at_ground(setting, id);
            return;
        }
        one.stood_s += step_s;
        if one.manner.digs && threat.is_none() {
            one.dug = (one.dug + step_s / (60.0 * setting.catalog.fieldcraft.vehicle_dig_min)).min(1.0);
        }
        let facing = threat.or(one.manner.toward).and_then(|toward| (toward - one.at).try_normalize());
        one.heading = facing.unwrap_or(one.heading);
        if was_moving {
            self.carry_along(id);
        }
    }

    /// Puts a closed aggregate's entities where it is, and that on record.
    pub(super) fn carry_along(&mut self, id: AggregateId) {
        let one = &self.aggregates[id];
        for group in &one.info.groups {
            let group = &mut self.groups[group.index()];
            (group.center, group.radius_m) = (one.at, 1.0);
            for member in group.members() {
                let motion = &mut self.entities.motion[member.index()];
                if !motion.is_away() {
                    (motion.at, motion.heading) = (one.at, one.heading);
                }
            }
        }
        self.tell_aggregate(id, AggregateEvent::Moved { unit: one.info.unit, heading: one.heading });
    }

    /// Has the closed aggregates follow those of their entities that an umpire has set down elsewhere.
    pub(crate) fn rejoin_entities(&mut self) {
        for id in self.aggregates.ids() {
            let at = self.unmounted(id).next().map(|member| self.entities.place(member));
            let one = &mut self.aggregates[id];
            if let Some(at) = at.filter(|&at| one.info.is_closed && at != one.at) {
                (one.at, one.stood_s, one.dug, one.way) = (at, 0.0, 0.0, Vec::new());
                self.carry_along(id);
            }
        }
    }

    /// Its scouts find the dropped bridges, obstacles and crossings that it could come to in its next step.
    fn look_at_ground(&mut self, setting: &Setting, id: AggregateId) {
        let one = &self.aggregates[id];
        let stride_m =
            setting.catalog.doctrine.march_speed_kmh / 3.6 * setting.catalog.aggregate.play.step_s as f32;
        let (leader, reach_m) = (one.info.leader, setting.catalog.perception.bridge_range_m + stride_m);
        let is_near = |span: &[_]| math::distance_to_segment(one.at, span[0], span[1]) <= reach_m;
        let bridges = self.edits.dropped_bridges();
        let bridges = bridges.filter(|&bridge| setting.terrain.road(bridge).points.windows(2).any(is_near));
        let obstacles =
            self.obstacles.iter().map(|one| one.shape).filter(|shape| shape.covers(one.at, reach_m));
        let crossings = self.edits.crossings().iter().copied().filter(|one| is_near(&[one.from, one.to]));
        let found: Vec<Report> = (bridges.map(Report::BridgeDown))
            .chain(obstacles.map(Report::Obstacle))
            .chain(crossings.map(Report::Crossing))
            .collect();
        for report in found {
            self.discover(leader, report);
        }
    }

    /// Burns a closed aggregate's fuel and brings it supplies, when that is due.
    pub(super) fn keep_up(&mut self, setting: &Setting, id: AggregateId) {
        if self.aggregates[id].unburned_s.iter().sum::<u32>() < UPKEEP_S {
            return;
        }
        self.burn_fuel(setting, id);
        if !self.models.sustainment {
            return;
        }
        if self.bulk(id).threat.is_none() {
            self.bring_supplies(setting, id);
        }
        self.take_muster(setting, id);
    }

    pub(super) fn burn_fuel(&mut self, setting: &Setting, id: AggregateId) {
        let [idle_h, moving_h] =
            std::mem::take(&mut self.aggregates[id].unburned_s).map(|time| time as f32 / 3600.0);
        let liters = |member: EntityId| {
            let equipment = self.equipment(setting, member);
            // Aircraft are carried.
            let fuel = equipment.fuel.filter(|_| !equipment.flies())?;
            Some((member, idle_h * fuel.idle_l_per_h + moving_h * fuel.moving_l_per_h))
        };
        for (member, liters) in self.unmounted(id).filter_map(liters).collect::<Vec<_>>() {
            self.burn(setting, member, liters);
        }
    }

    fn bring_supplies(&mut self, setting: &Setting, id: AggregateId) {
        let is_wanting = |&member: &EntityId| {
            let (equipment, row) = (self.equipment(setting, member), member.index());
            let mut racks = equipment.weapons.iter().zip(self.entities.arms[row].rounds);
            self.entities.kit[row].thirst_ml as f32 > WANTING * capacities(equipment)[0] as f32
                || racks
                    .any(|(armament, held)| f32::from(held) < (1.0 - WANTING) * f32::from(armament.rounds))
        };
        let clients: Vec<EntityId> = self.troops(id).filter(is_wanting).collect();
        if clients.is_empty() {
            return;
        }
        let one = &self.aggregates[id];
        let chain = self.chain_of_command(one.info.leader);
        let is_near = |other: &AggregateId| {
            self.aggregates[*other].at.distance(one.at) <= setting.catalog.aggregate.play.supply_m
        };
        let sources = chain.filter_map(|group| self.closed_under(group)).filter(is_near);
        let has_cargo = |&member: &EntityId| self.equipment(setting, member).cargo.is_some();
        for supplier in
            sources.flat_map(|source| self.unmounted(source)).filter(has_cargo).collect::<Vec<_>>()
        {
            self.supply_for(setting, supplier, &clients, UPKEEP_S);
        }
    }
}
