//! What the world tells a mind: its own bodies, and the friendly vehicles next to them.

use defilade_base::{EntityId, SideId, Vec2};
use defilade_model::{Body, Comrade, Neighbor, Relation, Setting, Sighted, Upkeep};

use crate::{GroupId, World};

/// How far beyond its own vehicles a group is told of others.
const TRAFFIC_REACH_M: f32 = 60.0;
/// A group knows without a report where the friendly groups within this distance are: as far as it fires blind.
const COMRADE_REACH_M: f32 = 3500.0;

/// Every vehicle and wreck from west to east, for finding neighbors. It is scratch, renewed each tick.
#[derive(Clone, Debug, Default)]
pub struct Traffic {
    vehicles: Vec<(Neighbor, SideId)>,
    entities_seen: usize,
    /// How often aggregates had opened or closed when it was last renewed.
    changes_seen: u32,
}

impl Traffic {
    /// Brings it up to date with `world`.
    pub fn renew(&mut self, world: &World, setting: &Setting) {
        if std::mem::replace(&mut self.changes_seen, world.aggregates.changes) != world.aggregates.changes {
            (self.vehicles, self.entities_seen) = (Vec::new(), 0);
        }
        let entities = &world.entities;
        let describe = |id: EntityId| {
            let motion = &entities.motion[id.index()];
            Neighbor {
                id,
                at: motion.at,
                heading: motion.heading,
                speed_mps: motion.speed_mps,
                parked: motion.is_parked(),
            }
        };
        self.vehicles.iter_mut().for_each(|(vehicle, _)| *vehicle = describe(vehicle.id));
        for id in entities.ids().skip(self.entities_seen) {
            let equipment = world.equipment(setting, id);
            if !equipment.is_soldier() && !equipment.flies() && !world.is_closed(world.group_with(id)) {
                self.vehicles.push((describe(id), world.side_of(id)));
            }
        }
        self.entities_seen = entities.identity.len();
        self.vehicles.sort_by(|(a, _), (b, _)| a.at.x.total_cmp(&b.at.x).then(a.id.cmp(&b.id)));
    }
}

impl World {
    /// Replaces `bodies` with those of a group, as its mind feels them.
    pub fn feel(&self, setting: &Setting, group: GroupId, bodies: &mut Vec<Body>) {
        self.bodies(group, bodies);
        for body in bodies {
            (body.suppression, body.smokes) =
                (self.suppression(setting, body.id), self.smokes(setting, body.id));
            body.upkeep = self.upkeep(setting, body.id);
        }
    }

    /// Replaces `comrades` with the friendly groups around one.
    pub fn comrades(&self, group: GroupId, comrades: &mut Vec<Comrade>) {
        let own = &self.groups[group.index()];
        let near = self.groups_near(own.center, COMRADE_REACH_M).filter(|other| {
            other.center.distance_squared(own.center) <= COMRADE_REACH_M * COMRADE_REACH_M
                && other.info.unit != own.info.unit
                && !other.afield.is_empty()
                && self.relations.between(own.info.side, other.info.side) == Relation::Friendly
        });
        comrades.clear();
        comrades.extend(near.map(|other| Comrade {
            unit: other.info.unit,
            at: other.center,
            value: other.value,
            broken: other.broken,
        }));
    }

    /// As [`feel`](Self::feel), but without their suppression, smoke and upkeep, which depend on the catalog.
    pub fn bodies(&self, group: GroupId, bodies: &mut Vec<Body>) {
        let (group, entities) = (&self.groups[group.index()], &self.entities);
        let book = &self.track_books[group.info.side.index()];
        bodies.clear();
        bodies.extend(group.afield.iter().map(|&id| {
            let (motion, arms) = (&entities.motion[id.index()], &entities.arms[id.index()]);
            let (condition, fieldwork) = (&entities.condition[id.index()], self.fieldwork(id));
            let sighted = entities.sightings[id.index()].0.map(|sighting| {
                let sighting = sighting?;
                Some(Sighted {
                    track: book.track_of(sighting.target)?,
                    exposed: sighting.exposed,
                    heading: sighting.heading,
                })
            });
            Body {
                id,
                kind: entities.identity[id.index()].kind,
                at: motion.at,
                heading: motion.heading,
                speed_mps: motion.speed_mps,
                damage: entities.damage[id.index()],
                crew: entities.identity[id.index()].crew,
                passengers: entities.riders[id.index()].passengers.len() as u8,
                rounds: arms.rounds,
                engaging: arms.aim.map(|aim| (aim.track, aim.weapon)),
                shot_at: arms.shot_at,
                sighted,
                unit: entities.identity[id.index()].unit,
                key: entities.identity[id.index()].key,
                suppression: 0.0,
                fire_from: condition.fire_from,
                shots: condition.shots,
                smokes: 0,
                dug: fieldwork.dug,
                camouflaged: fieldwork.camouflaged,
                working: condition.works.working,
                raking: condition.rake.is_some(),
                performance: condition.performance,
                upkeep: Upkeep::default(),
            }
        }));
    }

    /// The catalog value of a group's living entities, riders too; or of the closed aggregate that it leads.
    pub fn value_of(&self, group: GroupId) -> f32 {
        if let Some(id) = self.closed_under(group) {
            return self.bulk(id).value;
        }
        let group = &self.groups[group.index()];
        if group.afield.is_empty() { 0.0 } else { group.value }
    }

    /// Replaces `neighbors` with the friendly and civilian vehicles and the wrecks around a group's own.
    pub fn neighbors(
        &self,
        setting: &Setting,
        group: GroupId,
        traffic: &Traffic,
        neighbors: &mut Vec<Neighbor>,
    ) {
        let group = &self.groups[group.index()];
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for id in &group.afield {
            let is_soldier = setting.kinds[self.entities.identity[id.index()].kind].equipment.is_soldier();
            if !is_soldier && self.entities.damage[id.index()].can_move() {
                let at = self.entities.motion[id.index()].at;
                (low, high) = (low.min(at - TRAFFIC_REACH_M), high.max(at + TRAFFIC_REACH_M));
            }
        }
        let first = traffic.vehicles.partition_point(|(vehicle, _)| vehicle.at.x < low.x);
        let strip = traffic.vehicles[first..].iter().take_while(|(vehicle, _)| vehicle.at.x <= high.x);
        let near = strip.filter(|(vehicle, side)| {
            (low.y..=high.y).contains(&vehicle.at.y)
                && (self.relations.between(group.info.side, *side) == Relation::Friendly
                    || self.scoring.is_civilian(*side)
                    || !self.entities.is_fighting(vehicle.id))
        });
        neighbors.clear();
        neighbors.extend(near.map(|(vehicle, _)| *vehicle));
    }
}
