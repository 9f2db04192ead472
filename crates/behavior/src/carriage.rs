//! Getting infantry into and out of its vehicles.

use defilade_base::{EntityId, Tick, Vec2};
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

/// One soldier on the way somewhere.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Walk {
    soldier: EntityId,
    errand: Errand,
    /// The vehicle to get into at the end.
    carrier: Option<EntityId>,
}

/// Soldiers going to their seats or their positions, each on their own.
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
            Some(Walk { soldier: soldier.id, errand, carrier: Some(vehicle.id) })
        });
        Self { walks: walks.collect(), give_up: situation.percept.now.after(PICKUP_S) }
    }

    /// Spreads the soldiers who stand at a vehicle's doors into a line in front of it.
    pub(crate) fn to_positions(situation: Situation) -> Self {
        let interval_m = situation.doctrine().soldier_interval_m;
        let mut walks: Vec<Walk> = Vec::new();
        for vehicle in situation.vehicles() {
            let is_at_door = |soldier: &&Body| soldier.at.distance(vehicle.at) <= 1.5 * DOOR_M;
            let is_free = |soldier: &&Body| walks.iter().all(|walk| walk.soldier != soldier.id);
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
                    soldier: soldier.id,
                    errand: Errand::through([place].into_iter()),
                    carrier: None,
                }));
            }
        }
        Self { walks, give_up: situation.percept.now.after(PICKUP_S) }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.walks.is_empty()
    }

    /// Stops everyone where they are.
    pub(crate) fn abandon(&mut self, intents: &mut Vec<(EntityId, Intent)>) {
        intents.extend(self.walks.drain(..).map(|walk| (walk.soldier, Intent::Halt { facing: Vec2::ZERO })));
    }

    /// Moves everyone on.
    pub(crate) fn proceed(&mut self, situation: Situation, intents: &mut Vec<(EntityId, Intent)>) {
        if situation.percept.now >= self.give_up {
            return self.abandon(intents);
        }
        self.walks.retain_mut(|walk| {
            let Some(soldier) = situation.body(walk.soldier) else { return false };
            let carrier = walk.carrier.and_then(|id| situation.body(id));
            if let Some(carrier) = carrier
                .filter(|carrier| carrier.at.distance(soldier.at) <= DOOR_M && carrier.speed_mps == 0.0)
            {
                intents.push((soldier.id, Intent::Mount { carrier: carrier.id }));
            }
            let leg = walk.errand.next_leg(situation, soldier);
            let intent = leg
                .map_or(Intent::Halt { facing: Vec2::ZERO }, |(to, speed_mps)| Intent::Go { to, speed_mps });
            intents.push((soldier.id, intent));
            leg.is_some()
        });
    }
}
