//! Vehicles that have been left behind, and that find their own way back once they are mended or refueled.

use defilade_base::{EntityId, Vec2};
use defilade_model::Intent;
use serde::{Deserialize, Serialize};

use crate::Situation;
use crate::errand::Errand;

/// A vehicle this near to its unit is with it.
const WITH_IT_M: f32 = 250.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Strays {
    /// The vehicles that could not move in the last round.
    laid_up: Vec<EntityId>,
    returning: Vec<(EntityId, Errand)>,
}

impl Strays {
    pub(crate) fn are_on_their_way(&self) -> bool {
        !self.returning.is_empty()
    }

    /// Sends after its unit, which is `at`, each vehicle that can move again. Gives all that are on their way.
    pub(crate) fn muster(&mut self, situation: Situation, at: Vec2) -> Vec<EntityId> {
        if situation.percept.fresh {
            let unable =
                situation.vehicles().filter(|body| !situation.can_march(body)).map(|body| body.id).collect();
            let mut mended = std::mem::replace(&mut self.laid_up, unable);
            mended.retain(|id| !self.laid_up.contains(id));
            self.returning.extend(mended.into_iter().map(|id| (id, Errand::default())));
            let is_stray = |id: EntityId| self.returning.iter().any(|(stray, _)| *stray == id);
            let has_unit =
                situation.percept.bodies.iter().any(|body| situation.can_march(body) && !is_stray(body.id));
            self.returning.retain_mut(|(id, errand)| {
                let body = situation
                    .body(*id)
                    .filter(|body| situation.can_march(body) && !situation.equipment(body).flies());
                let Some(body) = body.filter(|_| has_unit) else { return false };
                if errand.is_done() && body.at.distance(at) > WITH_IT_M {
                    *errand = Errand::to(situation, body, at.move_towards(body.at, WITH_IT_M / 4.0))
                        .unwrap_or_default();
                }
                !errand.is_done()
            });
        }
        self.returning.iter().map(|(id, _)| *id).collect()
    }

    pub(crate) fn steer(&mut self, situation: Situation, intents: &mut Vec<(EntityId, Intent)>) {
        for (id, errand) in &mut self.returning {
            let leg = situation.body(*id).and_then(|body| errand.next_leg(situation, body));
            let most_mps = situation.doctrine().march_speed_kmh / 3.6;
            intents.push((
                *id,
                leg.map_or(Intent::Halt { facing: Vec2::ZERO }, |(to, speed_mps)| Intent::Go {
                    to,
                    speed_mps: speed_mps.min(most_mps),
                }),
            ));
        }
    }
}
