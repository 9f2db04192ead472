//! People who take no part: their vehicles go from place to place, and the rest stroll about their homes.

use std::collections::BTreeMap;

use defilade_base::{Draws, Tick, UnitId};
use defilade_model::{Activity, Asset, Briefing, Mission, Order, Picture, Setting};
use serde::{Deserialize, Serialize};

const REVIEW_S: u32 = 20;
/// The chance at each review that one who has nothing to do sets off, with a vehicle and without.
const DRIVING_CHANCE: f32 = 0.4;
const STROLLING_CHANCE: f32 = 0.03;
/// A stroll ends this near to home, and a drive on a map without roads that near.
const STROLL_M: f32 = 150.0;
const DRIVE_M: f32 = 2000.0;
const DRIVING_KMH: f32 = 50.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Civilians {
    seed: u64,
    /// Those who have no plan.
    parties: Vec<Asset>,
    ordered: BTreeMap<UnitId, Tick>,
}

impl Civilians {
    pub(crate) fn new(mut briefing: Briefing) -> Self {
        briefing.assets.retain(|party| !briefing.planned.contains(&party.unit));
        Self { seed: briefing.seed, parties: briefing.assets, ordered: BTreeMap::new() }
    }

    pub(crate) fn decide(&mut self, setting: &Setting, now: Tick, picture: &Picture) -> Vec<Order> {
        let (junctions, mut orders) = (setting.terrain.road_graph().junctions(), Vec::new());
        for party in self.parties.iter().filter(|_| now.is_turn(REVIEW_S, 0)) {
            let ordered = self.ordered.get(&party.unit).copied().unwrap_or_default();
            let is_idle = picture.friend(party.unit).is_some_and(|status| {
                matches!(status.activity, Activity::Idle | Activity::Blocked)
                    && status.time.since(ordered) > 1
            });
            let mut draws =
                Draws::new(self.seed, "errand").key(party.start.x.to_bits().into()).key(now.0.into());
            if !is_idle || !draws.chance(if party.has_vehicles { DRIVING_CHANCE } else { STROLLING_CHANCE }) {
                continue;
            }
            let nearby = party.start
                + draws.direction() * draws.uniform() * if party.has_vehicles { DRIVE_M } else { STROLL_M };
            let junction = junctions.get(draws.index(junctions.len())).filter(|_| party.has_vehicles);
            let mut mission = Mission::new(if party.has_vehicles { "road-march" } else { "move" });
            (mission.to, mission.speed_kmh) = (
                Some(setting.terrain.grid().clamp(junction.copied().unwrap_or(nearby), 10.0)),
                Some(DRIVING_KMH),
            );
            mission.expected = true;
            self.ordered.insert(party.unit, now);
            orders.push(Order::new(party.unit, mission.into()));
        }
        orders
    }
}
