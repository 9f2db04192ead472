//! The guns of closed aggregates, and any shells that fall on a closed aggregate.

use defilade_aggregate::Volley;
use defilade_base::{EntityId, Vec2};
use defilade_model::Setting;

use super::AggregateId;
use crate::World;
use crate::effects::Blow;
use crate::shells::{Posture, harm_chance};

impl World {
    /// Has the guns of each closed aggregate that stands fire at their target, or else at the nearest enemy that their
    /// side has in sight.
    pub(super) fn fire_guns(&mut self, setting: &Setting, sightings: &[Volley]) {
        for id in self.aggregates.ids() {
            let one = &self.aggregates[id];
            if !one.info.is_closed
                || one.muster.gun_range_m == 0.0
                || one.stood_s == 0.0
                || one.manner.is_fleeing
            {
                continue;
            }
            let ordered = one.manner.toward.filter(|_| one.manner.shells);
            let is_ours = |volley: &&Volley| self.aggregates.all[volley.firer].info.side == one.info.side;
            let is_heard = |volley: &&Volley| {
                let observer = AggregateId::at(volley.firer);
                observer == id || (self.has_radio(observer) && self.has_radio(id))
            };
            let heard = sightings.iter().filter(is_ours).filter(is_heard);
            let seen = heard.map(|volley| &self.aggregates.all[volley.target]);
            let is_apart = |at: &Vec2| {
                let mut friends =
                    sightings.iter().filter(is_ours).map(|volley| self.aggregates.all[volley.firer].at);
                friends.all(|friend| friend.distance(*at) > setting.catalog.fires.danger_close_m)
            };
            let places =
                seen.map(|other| other.at).filter(|at| at.distance(one.at) <= one.muster.gun_range_m);
            let nearest =
                places.filter(is_apart).min_by(|a, b| a.distance(one.at).total_cmp(&b.distance(one.at)));
            if let Some(aim) = ordered {
                self.shell_ground(setting, id, aim, 1.0);
            } else if let Some(aim) = nearest.filter(|_| !one.manner.holds_fire) {
                self.shell_ground(setting, id, aim, setting.catalog.aggregate.play.shelling);
            }
        }
    }

    fn has_radio(&self, id: AggregateId) -> bool {
        self.groups[self.aggregate(id).leader.index()].affairs.outage_until <= self.now
    }

    /// Has an aggregate's guns fire at a place for one step, at a `share` of their rate.
    fn shell_ground(&mut self, setting: &Setting, id: AggregateId, aim: Vec2, share: f32) {
        let (range_m, step_s) =
            (self.aggregates[id].at.distance(aim), setting.catalog.aggregate.play.step_s as f32);
        let (mut draws, mut fired) = (self.draws_between("shells", [id, id]), None);
        let struck = self.aggregates_at(setting, aim);
        for member in self.unmounted(id).collect::<Vec<_>>() {
            let Some((slot, gun)) = self.gun(setting, member).filter(|(_, gun)| gun.reaches(range_m)) else {
                continue;
            };
            let rounds = self.use_rounds(
                member,
                slot,
                gun.burst,
                share * step_s / gun.reload_s as f32 + draws.uniform(),
            );
            if rounds > 0 {
                fired = Some(member);
                let blow = self.blow(setting, member, slot as u8);
                struck.iter().for_each(|&target| self.bombard(setting, target, blow, rounds));
            }
        }
        if let Some(shooter) = fired {
            struck.iter().for_each(|&target| self.note_fire([id, target], shooter, range_m, true));
            self.take_muster(setting, id);
        }
    }

    /// The aggregates that are spread over a place.
    fn aggregates_at(&self, setting: &Setting, at: Vec2) -> Vec<AggregateId> {
        let covers =
            |id: &AggregateId| self.aggregates[*id].at.distance(at) < self.aggregates[*id].spread_m(setting);
        self.aggregates.ids().filter(covers).collect()
    }

    /// Has a single shell do its harm to the closed aggregates that it falls on.
    pub(crate) fn burst_on_aggregates(&mut self, setting: &Setting, blow: Blow, falls: Vec2) {
        for id in self.aggregates_at(setting, falls) {
            if self.aggregate(id).is_closed {
                self.bombard(setting, id, blow, 1);
            }
        }
    }

    /// Each of the `rounds` falls anywhere on the aggregate's ground, and reaches whoever is within its radius.
    fn bombard(&mut self, setting: &Setting, id: AggregateId, blow: Blow, rounds: u16) {
        let (one, radius_m) = (&self.aggregates[id], blow.weapon.indirect.map_or(0.0, |load| load.radius_m));
        let reached = radius_m / one.spread_m(setting).max(radius_m);
        let posture = Posture {
            is_moving: one.stood_s == 0.0,
            is_prone: one.stood_s > 0.0,
            dug: one.dug,
            surface: setting.terrain.surface_at(one.at),
            walls: None,
        };
        let draws = self.draws("bombardment").key(blow.key);
        let is_hit = |&member: &EntityId| {
            let (draw, near) = (
                draws.key(self.entities.identity[member.index()].key).uniform(),
                f32::from(rounds) * reached * reached,
            );
            let (rules, equipment) = (&setting.catalog.fires, self.equipment(setting, member));
            draw < near
                && draw < near * harm_chance(rules, blow.weapon, radius_m, equipment, posture, radius_m / 2.0)
        };
        let victims: Vec<EntityId> = self.unmounted(id).filter(is_hit).collect();
        victims.iter().for_each(|&victim| self.fell(setting, id, victim, blow.cause));
        if !victims.is_empty() {
            self.take_muster(setting, id);
        }
    }
}
