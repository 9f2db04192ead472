//! Orders of battle, and who is against whom.

use defilade_base::{EntityId, SideId, UnitId, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The size of a unit, smallest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Echelon {
    /// Two to four soldiers, or one vehicle.
    Team,
    /// About ten soldiers.
    Squad,
    /// Two squads or vehicles.
    Section,
    /// The largest unit that moves and fights as one body.
    Platoon,
    /// Three or four platoons.
    Company,
    /// Three to five companies.
    Battalion,
    /// Three to five battalions.
    Brigade,
    /// About three brigades.
    Division,
    /// Several divisions.
    Corps,
}

/// What a unit is for. It picks the unit's map symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Branch {
    /// Tanks.
    Armor,
    /// Infantry in tracked vehicles.
    Mechanized,
    /// Infantry in wheeled vehicles.
    Motorized,
    /// Infantry on foot.
    Infantry,
    /// Scouts.
    Reconnaissance,
    /// Anti-tank weapons.
    AntiTank,
    /// Trucks.
    Transport,
    /// Mortars, guns, rockets and their locating radars.
    Artillery,
    /// Helicopters, drones and fixed wings.
    Aviation,
    /// Radars, missiles and guns against aircraft.
    AirDefense,
    /// Obstacles, lanes and bridges.
    Engineer,
    /// Relays, jammers and direction finders.
    Signal,
    /// Fuel and ammunition.
    Supply,
    /// Repair and recovery.
    Maintenance,
    /// Ambulances and aid stations.
    Medical,
    /// Detection and decontamination.
    Chemical,
    /// Dummies.
    Decoy,
    /// People and traffic that take no part.
    Civilian,
}

impl Branch {
    /// Whether its units are pooled for the whole side, and take no part in their headquarters' tasks.
    pub fn is_support(self) -> bool {
        self > Self::Transport
    }
}

/// One node of an order of battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// Unique within its side, as `2/A/1`.
    pub name: String,
    /// Its side.
    pub side: SideId,
    /// The unit above it, which has a smaller id; none for those directly under the side's commander.
    pub parent: Option<UnitId>,
    /// Its size.
    pub echelon: Echelon,
    /// What it is for.
    pub branch: Branch,
    /// Where it starts.
    pub at: Vec2,
}

/// One vehicle or soldier as it enters the battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntitySpec {
    /// Its place in the order of battle, unique in the battle, as `blue 2/A/1 tank 3`. Its luck is keyed
    /// by this name.
    pub name: String,
    /// Its equipment's name in the catalog.
    pub equipment: String,
    /// The unit that it belongs to directly.
    pub unit: UnitId,
    /// Where it stands.
    pub at: Vec2,
    /// Which way it faces.
    pub heading: Vec2,
    /// The vehicle that it rides in, which has a smaller id and is in the same platoon.
    #[serde(default)]
    pub carrier: Option<EntityId>,
    /// Whether it is of that vehicle's crew, and so stays aboard when passengers dismount.
    #[serde(default)]
    pub crew: bool,
}

/// How two sides stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    /// They fight.
    Hostile,
    /// They watch each other and hold their fire.
    Neutral,
    /// They know each other on sight.
    Friendly,
}

/// The relation of every pair of sides. It is the same both ways.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relations {
    rows: Vec<Vec<Relation>>,
}

impl Relations {
    /// Every side against every other.
    pub fn all_hostile(sides: usize) -> Self {
        let relation = |a, b| if a == b { Relation::Friendly } else { Relation::Hostile };
        Self { rows: (0..sides).map(|a| (0..sides).map(|b| relation(a, b)).collect()).collect() }
    }

    /// Sets how two different sides stand.
    pub fn set(&mut self, a: SideId, b: SideId, relation: Relation) {
        if a != b {
            self.rows[a.index()][b.index()] = relation;
            self.rows[b.index()][a.index()] = relation;
        }
    }

    /// How two sides stand.
    #[inline]
    pub fn between(&self, a: SideId, b: SideId) -> Relation {
        self.rows[a.index()][b.index()]
    }

    /// Whether two sides fight.
    #[inline]
    pub fn hostile(&self, a: SideId, b: SideId) -> bool {
        self.between(a, b) == Relation::Hostile
    }

    /// Whether any side is neutral to `side`.
    pub fn has_neutrals(&self, side: SideId) -> bool {
        self.rows[side.index()].contains(&Relation::Neutral)
    }
}
