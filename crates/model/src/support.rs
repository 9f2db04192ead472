//! What the supporting arms do for others, and how they are asked.

use defilade_base::{Tick, UnitId, Vec2};
use defilade_terrain::{Crossing, CrossingKind, Ditch, ObstacleKind, RoadId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::catalog::{Equipment, Payload, Targets, Tool, Weapon};
use crate::{Branch, Kinds, Scenario, Upkeep};

/// Something that one unit can ask of a pool of others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Service {
    /// High explosive on a target.
    Fire,
    /// Smoke in front of an enemy.
    Smoke,
    /// Flares over an enemy.
    Illumination,
    /// Guided shells on vehicles.
    Precision,
    /// An attack from the air.
    Strike,
    /// A fighter against aircraft.
    Intercept,
    /// A look from the air.
    Watch,
    /// Fuel and ammunition.
    Supply,
    /// The repair or recovery of a vehicle.
    Repair,
    /// An ambulance.
    Evacuation,
    /// A lane through an obstacle.
    Breach,
    /// A bridge over water.
    Bridge,
    /// Cleaning.
    Decontamination,
}

impl Service {
    /// The name used in files and output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fire => "fire",
            Self::Smoke => "smoke",
            Self::Illumination => "illumination",
            Self::Precision => "precision",
            Self::Strike => "strike",
            Self::Intercept => "intercept",
            Self::Watch => "watch",
            Self::Supply => "supply",
            Self::Repair => "repair",
            Self::Evacuation => "evacuation",
            Self::Breach => "breach",
            Self::Bridge => "bridge",
            Self::Decontamination => "decontamination",
        }
    }

    /// The service that is given with shells of one kind.
    pub fn with(payload: Payload) -> Self {
        match payload {
            Payload::Explosive => Self::Fire,
            Payload::Smoke => Self::Smoke,
            Payload::Illumination => Self::Illumination,
            Payload::Guided => Self::Precision,
        }
    }

    /// Whether guns give it from where they stand.
    pub fn is_fire(self) -> bool {
        matches!(self, Self::Fire | Self::Smoke | Self::Illumination | Self::Precision)
    }

    /// The service that one of an entity's weapons gives, if any.
    pub fn by(equipment: &Equipment, weapon: &Weapon) -> Option<Self> {
        match weapon.indirect {
            _ if equipment.flies() && weapon.targets == Targets::Air => Some(Self::Intercept),
            _ if equipment.flies() => Some(Self::Strike),
            shell => Some(Self::with(shell?.payload)),
        }
    }
}

/// A set of services, as one bit for each in the order that [`Service`] lists them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Services(u32);

impl Services {
    /// What a type of equipment can do for others.
    pub(crate) fn of(equipment: &Equipment, weapons: &[Weapon]) -> Self {
        let is_armed = !weapons.is_empty();
        let by_gear = [
            (Service::Watch, equipment.flies() && !is_armed && equipment.seats == 0),
            (Service::Supply, equipment.cargo.is_some()),
            (Service::Repair, equipment.has(Tool::Repair) || equipment.has(Tool::Workshop)),
            (Service::Evacuation, equipment.litters > 0),
            (Service::Breach, equipment.has(Tool::Breaching)),
            (Service::Bridge, equipment.bridges.is_some()),
            (Service::Decontamination, equipment.has(Tool::Decontamination)),
        ];
        let by_gear = by_gear.into_iter().filter_map(|(service, has)| has.then_some(service));
        weapons.iter().filter_map(|weapon| Service::by(equipment, weapon)).chain(by_gear).collect()
    }

    /// Whether it holds `service`.
    #[inline]
    pub fn has(self, service: Service) -> bool {
        self.0 & (1 << service as u32) != 0
    }

    /// Whether it holds none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Those in either.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Service> for Services {
    fn from_iter<I: IntoIterator<Item = Service>>(services: I) -> Self {
        Self(services.into_iter().fold(0, |bits, service| bits | 1 << service as u32))
    }
}

/// A call for support. It goes up to the side's commander, who pools them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Request {
    /// Who asks.
    pub unit: UnitId,
    /// When.
    pub time: Tick,
    /// For what.
    pub service: Service,
    /// The target, or the place where it is wanted.
    pub at: Vec2,
    /// Of a bridge or a lane: its far end.
    pub toward: Option<Vec2>,
    /// The higher are served first.
    pub priority: u8,
    /// Whether it watches the target, and will correct the fire.
    pub observed: bool,
}

impl Request {
    /// A request of no priority.
    pub fn new(unit: UnitId, time: Tick, service: Service, at: Vec2) -> Self {
        Self { unit, time, service, at, toward: None, priority: 0, observed: false }
    }
}

/// A round that a battery has fired to adjust by, as its observer saw it fall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Splash {
    /// The battery.
    pub battery: UnitId,
    /// When it fell.
    pub time: Tick,
    /// How far from its aim it seemed to fall.
    pub miss: Vec2,
}

/// An observer's word to a battery.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    /// The round that it answers.
    pub splash: Splash,
    /// Where the target is now.
    pub target: Vec2,
}

/// What a unit says of the orders that have reached it, and of its readiness for requests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Duty {
    /// When the last order that has reached it was sent. Without radios it is left out.
    pub heard: Option<Tick>,
    /// What it could do for others now.
    pub offers: Services,
    /// Whether it has no task of its own, and so may be moved.
    pub is_free: bool,
}

/// A piece of engineers' work.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Job {
    /// Making an obstacle.
    Make(Ditch),
    /// Opening a lane or laying a bridge.
    Open(Crossing),
    /// Dropping a bridge.
    Demolish(RoadId),
    /// Helping the friends around to dig in.
    Fortify,
}

impl Job {
    /// Whether an entity has the tools and the stores for it.
    pub fn suits(self, equipment: &Equipment, upkeep: &Upkeep) -> bool {
        match self {
            Self::Make(obstacle) => match obstacle.kind {
                ObstacleKind::Minefield => equipment.has(Tool::Mines) && upkeep.mines > 0,
                ObstacleKind::Wire => equipment.has(Tool::Wire),
                ObstacleKind::Crater => equipment.has(Tool::Demolition),
                _ => equipment.has(Tool::Digging),
            },
            Self::Open(crossing) if crossing.kind == CrossingKind::Bridge => upkeep.bridges > 0,
            Self::Open(_) => equipment.has(Tool::Breaching),
            Self::Demolish(_) => equipment.has(Tool::Demolition),
            Self::Fortify => equipment.has(Tool::Digging),
        }
    }
}

/// A platoon of a supporting arm, as its side knows it before the battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Asset {
    /// The unit.
    pub unit: UnitId,
    /// What it is for.
    pub branch: Branch,
    /// The nearest headquarters above it that is of no supporting arm.
    pub supports: Option<UnitId>,
    /// Where it starts.
    pub start: Vec2,
    /// What it can do for others.
    pub services: Services,
    /// Whether it can move. One that cannot is a depot for those that can.
    pub is_mobile: bool,
    /// Whether it has any vehicle.
    pub has_vehicles: bool,
    /// The least and the greatest range of its shells.
    pub reach_m: (f32, f32),
    /// The widest gap that it can bridge.
    pub span_m: f32,
}

impl Asset {
    /// Those of `units`, which are all the units that have a mind, that are of a supporting arm and hold anything.
    pub fn all(scenario: &Scenario, kinds: &Kinds, units: &[UnitId]) -> Vec<Self> {
        let branch = |unit: UnitId| scenario.units[unit.index()].branch;
        let mut minds = vec![false; scenario.units.len()];
        units.iter().for_each(|unit| minds[unit.index()] = true);
        let mut assets = std::collections::BTreeMap::new();
        for spec in &scenario.entities {
            let unit = scenario
                .chain(spec.unit)
                .find(|unit| minds[unit.index()])
                .filter(|&unit| branch(unit).is_support());
            let Some((unit, kind)) = unit.zip(kinds.id(&spec.equipment)) else { continue };
            let asset = assets.entry(unit).or_insert_with(|| Self {
                unit,
                branch: branch(unit),
                supports: scenario.chain(unit).find(|&above| !branch(above).is_support()),
                start: scenario.units[unit.index()].at,
                services: Services::default(),
                is_mobile: false,
                has_vehicles: false,
                reach_m: (0.0, 0.0),
                span_m: 0.0,
            });
            let (kind, equipment) = (&kinds[kind], &kinds[kind].equipment);
            asset.services = asset.services.union(kind.services);
            asset.is_mobile |= spec.carrier.is_none() && equipment.top_speed_kmh > 0.0;
            asset.has_vehicles |= !equipment.is_soldier();
            asset.span_m +=
                equipment.bridges.map_or(0.0, |bridges| f32::from(bridges.count) * bridges.span_m);
            if let Some(gun) = kind.weapons.iter().find(|weapon| weapon.indirect.is_some()) {
                asset.reach_m = (gun.min_range_m, gun.range_m);
            }
        }
        assets.into_values().collect()
    }
}
