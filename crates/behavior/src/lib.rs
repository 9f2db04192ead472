//! The minds of crews and small units.
//!
//! A [`Mind`] runs one platoon, or one headquarters with its own party. It is given a
//! [`Percept`](defilade_model::Percept) and answers with intents, orders and reports. It knows nothing
//! else of the world.

mod carriage;
mod errand;
mod gunnery;
mod headquarters;
mod march;
mod mind;

use defilade_base::EntityId;
use defilade_model::catalog::{Doctrine, Equipment};
use defilade_model::{Body, Intent, Order, Percept, Report, Setting};
use defilade_route::Router;
use defilade_terrain::{Ground, Mobility};

pub use headquarters::Subordinate;
pub use mind::Mind;

/// What a mind asks for in one tick.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Decisions {
    /// For its own bodies.
    pub intents: Vec<(EntityId, Intent)>,
    /// For the units below it.
    pub orders: Vec<Order>,
    /// For the headquarters above it.
    pub reports: Vec<Report>,
}

/// All that a mind has to go on in one tick.
#[derive(Clone, Copy)]
struct Situation<'a> {
    setting: &'a Setting,
    router: &'a Router,
    percept: &'a Percept<'a>,
}

impl<'a> Situation<'a> {
    /// The map as the mind believes it is.
    fn ground(&self) -> Ground<'a> {
        self.setting.terrain.edited(self.percept.picture.edits())
    }

    fn doctrine(&self) -> &'a Doctrine {
        &self.setting.catalog.doctrine
    }

    fn equipment(&self, body: &Body) -> &'a Equipment {
        &self.setting.kinds[body.kind].equipment
    }

    fn mobility(&self, body: &Body) -> &'a Mobility {
        self.setting.mobility(body.kind)
    }

    fn body(&self, id: EntityId) -> Option<&'a Body> {
        let bodies = self.percept.bodies;
        bodies.binary_search_by_key(&id, |body| body.id).ok().map(|index| &bodies[index])
    }

    /// Whether it goes along with its platoon. A crew that has lost its vehicle stays by the wreck.
    fn can_march(&self, body: &Body) -> bool {
        !body.crew && body.damage.can_move() && self.equipment(body).top_speed_kmh > 0.0
    }

    /// Those whom a march goes by: its vehicles if any can march and it is not `afoot`, or else its soldiers.
    fn leaders(self, afoot: bool) -> Option<Vec<&'a Body>> {
        let able = |body: &&Body| self.can_march(body);
        let vehicles: Vec<&Body> = self.vehicles().filter(|_| !afoot).filter(able).collect();
        let leaders = if vehicles.is_empty() { self.soldiers().filter(able).collect() } else { vehicles };
        (!leaders.is_empty()).then_some(leaders)
    }

    fn soldiers(self) -> impl Iterator<Item = &'a Body> {
        self.percept.bodies.iter().filter(move |body| self.equipment(body).is_soldier())
    }

    fn vehicles(self) -> impl Iterator<Item = &'a Body> {
        self.percept.bodies.iter().filter(move |body| !self.equipment(body).is_soldier())
    }
}
