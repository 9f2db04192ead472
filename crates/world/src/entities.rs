//! Every vehicle and soldier, as columns.

use defilade_base::{EntityId, Tick, UnitId, Vec2, hash_text};
use defilade_model::catalog::{MOST_WEAPONS, Watch};
use defilade_model::{Damage, EntitySpec, Kind, KindId, Kinds, Service};
use defilade_terrain::BuildingId;
use serde::{Deserialize, Serialize};

use crate::GroupId;
use crate::condition::Condition;
use crate::fire::Arms;
use crate::kit::Kit;
use crate::movement::Motion;
use crate::sense::Sightings;

/// Fewer rows than this are not worth a second thread.
pub(crate) const ROWS_PER_TASK: usize = 512;

/// What never changes about an entity.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Identity {
    /// A hash of its place in the order of battle, which keys its luck.
    pub(crate) key: u64,
    pub(crate) kind: KindId,
    pub(crate) unit: UnitId,
    pub(crate) group: GroupId,
    pub(crate) crew: bool,
}

/// The living people in a vehicle.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Riders {
    pub(crate) crew: Vec<EntityId>,
    pub(crate) passengers: Vec<EntityId>,
}

/// One row for each entity. Rows are never removed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Entities {
    pub(crate) identity: Vec<Identity>,
    /// Stale while the entity rides.
    pub(crate) motion: Vec<Motion>,
    pub(crate) damage: Vec<Damage>,
    pub(crate) carrier: Vec<Option<EntityId>>,
    pub(crate) riders: Vec<Riders>,
    pub(crate) arms: Vec<Arms>,
    pub(crate) sightings: Vec<Sightings>,
    /// Empty in a save of the first format.
    #[serde(default)]
    pub(crate) condition: Vec<Condition>,
    /// Empty in a save of the first two formats.
    #[serde(default)]
    pub(crate) kit: Vec<Kit>,
}

impl Entities {
    pub(crate) fn ids(&self) -> impl Iterator<Item = EntityId> + use<> {
        (0..self.identity.len()).map(EntityId::at)
    }

    pub(crate) fn push(
        &mut self,
        spec: &EntitySpec,
        kind_id: KindId,
        kind: &Kind,
        group: GroupId,
    ) -> EntityId {
        let id = EntityId::at(self.identity.len());
        let mut rounds = [0; MOST_WEAPONS];
        for (rounds, armament) in rounds.iter_mut().zip(&kind.equipment.weapons) {
            *rounds = armament.rounds;
        }
        self.identity.push(Identity {
            key: hash_text(&spec.name),
            kind: kind_id,
            unit: spec.unit,
            group,
            crew: spec.crew,
        });
        self.motion.push(Motion::standing(spec.at, spec.heading.normalize_or(Vec2::Y)));
        self.damage.push(Damage::None);
        self.carrier.push(spec.carrier);
        self.riders.push(Riders::default());
        self.arms.push(Arms {
            rounds,
            loaded: [Tick(0); MOST_WEAPONS],
            aim: None,
            fired: None,
            shot_at: None,
        });
        self.sightings.push(Sightings::default());
        self.condition.push(Condition::default());
        self.kit.push(Kit::default());
        self.motion[id.index()]
            .set_away(kind.equipment.flight.is_some_and(|flight| flight.airfield_s.is_some()));
        if let Some(carrier) = spec.carrier {
            let riders = &mut self.riders[carrier.index()];
            if spec.crew { riders.crew.push(id) } else { riders.passengers.push(id) }
        }
        id
    }

    #[inline]
    pub(crate) fn is_alive(&self, id: EntityId) -> bool {
        self.damage[id.index()] != Damage::Destroyed
    }

    /// Alive, and no prisoner.
    #[inline]
    pub(crate) fn is_fighting(&self, id: EntityId) -> bool {
        self.is_alive(id) && !self.condition[id.index()].surrendered
    }

    /// Alive, no prisoner, and not riding.
    #[inline]
    pub(crate) fn is_afield(&self, id: EntityId) -> bool {
        self.is_fighting(id) && self.carrier[id.index()].is_none()
    }

    /// Whether it, or its vehicle, is neither in the air nor off the map.
    #[inline]
    pub(crate) fn is_grounded(&self, id: EntityId) -> bool {
        let motion = &self.motion[self.carrier[id.index()].unwrap_or(id).index()];
        !motion.is_airborne() && !motion.is_away()
    }

    /// Its own place, or its vehicle's.
    #[inline]
    pub(crate) fn place(&self, id: EntityId) -> Vec2 {
        self.motion[self.carrier[id.index()].unwrap_or(id).index()].at
    }

    pub(crate) fn view(&self, id: EntityId) -> EntityView {
        let carrier = self.carrier[id.index()];
        let motion @ Motion { at, heading, speed_mps, .. } = self.motion[carrier.unwrap_or(id).index()];
        let Identity { kind, unit, .. } = self.identity[id.index()];
        let (damage, rounds) = (self.damage[id.index()], self.arms[id.index()].rounds);
        let Condition { surrendered, performance, .. } = self.condition[id.index()];
        let down = performance.down;
        EntityView {
            id,
            kind,
            unit,
            at,
            heading,
            speed_mps,
            damage,
            carrier,
            rounds,
            surrendered,
            down,
            height_m: motion.above_ground_m(),
            building: motion.berth.map(|berth| berth.building),
        }
    }
}

/// The entities that a phase of the tick must visit, each in order of id. It is scratch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rosters {
    pub(crate) aircraft: Vec<EntityId>,
    /// Those that supply, mend, nurse or clean.
    pub(crate) providers: Vec<EntityId>,
    /// Those with a jammer or a relay, and with a radar that watches for shells.
    pub(crate) signalers: Vec<EntityId>,
    pub(crate) locators: Vec<EntityId>,
    counted: usize,
}

impl Rosters {
    /// Takes in the entities that are new since the last call.
    pub(crate) fn renew(&mut self, entities: &Entities, kinds: &Kinds) {
        for id in entities.ids().skip(std::mem::replace(&mut self.counted, entities.identity.len())) {
            let kind = &kinds[entities.identity[id.index()].kind];
            let services = [Service::Supply, Service::Repair, Service::Evacuation, Service::Decontamination];
            self.aircraft.extend(kind.equipment.flies().then_some(id));
            self.providers.extend(services.iter().any(|&one| kind.services.has(one)).then_some(id));
            self.signalers.extend((kind.jammer.is_some() || kind.equipment.relay).then_some(id));
            self.locators.extend(kind.detectors.iter().any(|one| one.watches == Watch::Shells).then_some(id));
        }
    }
}

/// The truth about one entity, for recordings, umpires and tests. Minds never get it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EntityView {
    /// The entity.
    pub id: EntityId,
    /// Its equipment.
    pub kind: KindId,
    /// The unit that it belongs to directly.
    pub unit: UnitId,
    /// Where it is; for a rider, where its vehicle is.
    pub at: Vec2,
    /// Which way it faces.
    pub heading: Vec2,
    /// How fast it goes.
    pub speed_mps: f32,
    /// What has been done to it.
    pub damage: Damage,
    /// The vehicle that it is in.
    pub carrier: Option<EntityId>,
    /// The rounds left for each of its weapons.
    pub rounds: [u16; MOST_WEAPONS],
    /// Whether it is a prisoner.
    pub surrendered: bool,
    /// Whether it has gone to ground, or its crew has stopped fighting.
    pub down: bool,
    /// Its height above the ground.
    pub height_m: f32,
    /// The building that it is in, or on.
    pub building: Option<BuildingId>,
}
