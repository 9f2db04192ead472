//! Short moves at a halt: infantry into and out of its vehicles, and vehicles off each other's places.

use defilade_base::{EntityId, Tick, Vec2, math};
use defilade_model::{Body, Intent};
use serde::{Deserialize, Serialize};

use crate::Situation;
use crate::errand::Errand;

/// Soldiers farther than this from a free seat are not waited for.
const PICKUP_M: f32 = 250.0;
/// How long vehicles wait for their infantry.
const PICKUP_S: u32 = 240;
/// How near to a vehicle's middle a soldier tries its door.
const DOOR_M: f32 = 7.0;
/// How far ahead of its vehicle a squad takes up its line.
const SQUAD_LINE_M: f32 = 20.0;

/// A vehicle that ends a march this close to another finds a place of its own.
const VEHICLE_ROOM_M: f32 = 8.0;
/// The same for a soldier.
const SOLDIER_ROOM_M: f32 = 3.0;
/// A soldier who is this far from the end of a march when it is over walks on alone.
const STRAGGLING_M: f32 = 200.0;
/// Stragglers are given time enough at this speed.
const STRAGGLER_MPS: f32 = 0.3;

/// Has every vehicle that has passengers and is at a standstill let them out; with `all` false, only those
/// that are crippled. Returns whether any have yet to.
pub(crate) fn unload(situation: Situation, all: bool, intents: &mut Vec<(EntityId, Intent)>) -> bool {
    let mut pending = false;
    for vehicle in situation.vehicles().filter(|body| body.passengers > 0 && (all || !body.damage.can_move()))
    {
        pending = true;
        if vehicle.speed_mps == 0.0 {
            intents.push((vehicle.id, Intent::Unload));
        }
    }
    pending
}

/// One entity on the way somewhere.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Walk {
    walker: EntityId,
    errand: Errand,
    /// The vehicle to get into at the end.
    carrier: Option<EntityId>,
}

/// Entities going to their seats or their places, each on its own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Walks {
    walks: Vec<Walk>,
    give_up: Tick,
}

impl Walks {
    /// Sends each soldier to the nearest vehicle with a free seat.
    pub(crate) fn to_vehicles(situation: Situation) -> Self {
        let free_seats =
            |vehicle: &Body| situation.equipment(vehicle).seats.saturating_sub(vehicle.passengers);
        let carriers = situation.vehicles().filter(|vehicle| situation.can_march(vehicle));
        let mut seats: Vec<(&Body, u8)> = carriers.map(|vehicle| (vehicle, free_seats(vehicle))).collect();
        let walks = situation.soldiers().filter_map(|soldier| {
            let distance_m = |vehicle: &Body| vehicle.at.distance(soldier.at);
            let offered =
                seats.iter_mut().filter(|(vehicle, free)| *free > 0 && distance_m(vehicle) <= PICKUP_M);
            let (vehicle, free) = offered.min_by(|a, b| distance_m(a.0).total_cmp(&distance_m(b.0)))?;
            let errand = Errand::to(situation, soldier, vehicle.at)?;
            *free -= 1;
            Some(Walk { walker: soldier.id, errand, carrier: Some(vehicle.id) })
        });
        Self { walks: walks.collect(), give_up: situation.percept.now.after(PICKUP_S) }
    }

    /// Ends a march at `end`: stragglers walk on, and whoever has stopped on top of another finds free ground.
    pub(crate) fn to_settle(situation: Situation, end: Vec2) -> Self {
        let able = |body: &&Body| situation.can_march(body);
        let (behind, there): (Vec<&Body>, Vec<&Body>) =
            situation.soldiers().filter(able).partition(|soldier| soldier.at.distance(end) > STRAGGLING_M);
        let parked = situation.percept.traffic.iter().map(|other| (other.id, other.at)).collect();
        let mut walks = spread(situation, situation.vehicles().filter(able), parked, VEHICLE_ROOM_M);
        let standing = there.iter().map(|soldier| (soldier.id, soldier.at)).collect();
        walks.extend(spread(situation, there.into_iter(), standing, SOLDIER_ROOM_M));

        let mut longest_s = 0;
        for (number, soldier) in behind.into_iter().enumerate() {
            let place = end + math::spiral(number as f32) * situation.doctrine().soldier_interval_m;
            let errand =
                Errand::to(situation, soldier, place).or_else(|| Errand::to(situation, soldier, end));
            walks.extend(errand.map(|errand| Walk { walker: soldier.id, errand, carrier: None }));
            longest_s = longest_s.max((soldier.at.distance(end) / STRAGGLER_MPS) as u32);
        }
        Self { walks, give_up: situation.percept.now.after(PICKUP_S + longest_s) }
    }

    /// Also spreads the soldiers who stand at a vehicle's doors into a line in front of it.
    pub(crate) fn add_positions(&mut self, situation: Situation) {
        let interval_m = situation.doctrine().soldier_interval_m;
        let walks = &mut self.walks;
        for vehicle in situation.vehicles() {
            let is_at_door = |soldier: &&Body| soldier.at.distance(vehicle.at) <= 1.5 * DOOR_M;
            let is_free = |soldier: &&Body| walks.iter().all(|walk| walk.walker != soldier.id);
            let squad: Vec<&Body> = situation.soldiers().filter(is_at_door).filter(is_free).collect();
            for (number, soldier) in squad.iter().enumerate() {
                let aside_m = (number as f32 - (squad.len() - 1) as f32 / 2.0) * interval_m;
                let places = [1.0, 0.0, -1.0].map(|ahead| {
                    vehicle.at + vehicle.heading.rotate(Vec2::new(ahead * SQUAD_LINE_M, aside_m))
                });
                let open = places.into_iter().find(|&place| {
                    situation.ground().can_move(situation.mobility(soldier), soldier.at, place)
                });
                walks.extend(open.map(|place| Walk {
                    walker: soldier.id,
                    errand: Errand::through([place].into_iter()),
                    carrier: None,
                }));
            }
        }
        self.give_up = self.give_up.max(situation.percept.now.after(PICKUP_S));
    }

    pub(crate) fn is_done(&self) -> bool {
        self.walks.is_empty()
    }

    /// Stops everyone where they are.
    pub(crate) fn abandon(&mut self, intents: &mut Vec<(EntityId, Intent)>) {
        intents.extend(self.walks.drain(..).map(|walk| (walk.walker, Intent::Halt { facing: Vec2::ZERO })));
    }

    /// Moves everyone on.
    pub(crate) fn proceed(&mut self, situation: Situation, intents: &mut Vec<(EntityId, Intent)>) {
        if situation.percept.now >= self.give_up {
            return self.abandon(intents);
        }
        self.walks.retain_mut(|walk| {
            let Some(walker) = situation.body(walk.walker) else { return false };
            let carrier = walk.carrier.and_then(|id| situation.body(id));
            if let Some(carrier) =
                carrier.filter(|carrier| carrier.at.distance(walker.at) <= DOOR_M && carrier.speed_mps == 0.0)
            {
                intents.push((walker.id, Intent::Mount { carrier: carrier.id }));
            }
            let leg = walk.errand.next_leg(situation, walker);
            let intent = leg
                .map_or(Intent::Halt { facing: Vec2::ZERO }, |(to, speed_mps)| Intent::Go { to, speed_mps });
            intents.push((walker.id, intent));
            leg.is_some()
        });
    }
}

/// Steps that take each of `bodies` at least `room_m` from the other `taken` places.
fn spread<'a>(
    situation: Situation,
    bodies: impl Iterator<Item = &'a Body>,
    mut taken: Vec<(EntityId, Vec2)>,
    room_m: f32,
) -> Vec<Walk> {
    let mut walks = Vec::new();
    for body in bodies {
        let is_free =
            |at: Vec2| taken.iter().all(|&(id, other)| id == body.id || other.distance(at) >= room_m);
        if is_free(body.at) {
            continue;
        }
        let mut places = (1..100).map(|number| body.at + math::spiral(number as f32) * room_m / 2.0);
        let in_reach = |at: Vec2| situation.ground().can_move(situation.mobility(body), body.at, at);
        if let Some(place) = places.find(|&at| is_free(at) && in_reach(at)) {
            taken.retain(|&(id, _)| id != body.id);
            taken.push((body.id, place));
            walks.push(Walk { walker: body.id, errand: Errand::through([place].into_iter()), carrier: None });
        }
    }
    walks
}
