//! A battle ready to be fought.

use std::str::FromStr;

use defilade_base::{SideId, Tick, UnitId, Vec2};
use defilade_terrain::RoadId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Conduct, EntitySpec, Environment, Objective, Relations, Unit};

/// A battle ready to be fought: names resolved, templates expanded, every entity placed. It is the whole
/// truth, so minds never receive it; they get a [`Briefing`](crate::Briefing).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
    /// Its title.
    pub name: String,
    /// A few sentences on the situation.
    pub description: String,
    /// The seed of all its luck.
    pub seed: u64,
    /// When it ends at the latest.
    pub time_limit: Tick,
    /// The sides, by id.
    pub sides: Vec<Side>,
    /// Who is against whom.
    pub relations: Relations,
    /// The units of all sides, by id.
    pub units: Vec<Unit>,
    /// The entities of all sides, by id.
    pub entities: Vec<EntitySpec>,
    /// What they fight for.
    pub objectives: Vec<Objective>,
    /// Bridges that are down at the start.
    pub dropped_bridges: Vec<DroppedBridge>,
    /// Its units' people, doctrines and plans.
    #[serde(default)]
    pub conduct: Conduct,
    /// Its weather, obstacles and stocks, and which models are on.
    #[serde(default)]
    pub environment: Environment,
}

impl Scenario {
    /// A unit, and then each unit above it.
    pub fn chain(&self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        std::iter::successors(Some(unit), |unit| self.units.get(unit.index())?.parent)
    }

    /// Whether `part` is `unit` or lies below it.
    pub fn is_within(&self, part: UnitId, unit: UnitId) -> bool {
        self.chain(part).any(|above| above == unit)
    }

    /// Every unit of a side, in order of id.
    pub fn units_of(&self, side: SideId) -> impl Iterator<Item = UnitId> {
        (0..self.units.len()).map(UnitId::at).filter(move |unit| self.units[unit.index()].side == side)
    }

    /// The units directly under a side's commander.
    pub fn top_units(&self, side: SideId) -> impl Iterator<Item = UnitId> {
        self.units_of(side).filter(|unit| self.units[unit.index()].parent.is_none())
    }
}

/// One party to a battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    /// Its name.
    pub name: String,
    /// Who gives its orders.
    pub commander: CommanderKind,
    /// The points for destroying all its enemies' forces, earned in proportion to the value destroyed.
    pub loss_points: f32,
}

/// A computer commander.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CommanderKind {
    /// Sends every unit by the fastest route at the objectives, fighting what it meets.
    Rush,
    /// Stays and fights.
    Hold,
    /// Of people who take no part: its vehicles go from place to place. Harm to them costs points.
    Civilian,
    /// Reads the ground, draws up courses of action, rehearses them, and fights the best with every arm.
    Full,
}

impl CommanderKind {
    /// The name used in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rush => "rush",
            Self::Hold => "hold",
            Self::Civilian => "civilian",
            Self::Full => "full",
        }
    }
}

impl FromStr for CommanderKind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = [Self::Full, Self::Rush, Self::Hold, Self::Civilian]
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| format!("there is no commander `{text}`; choose full, rush, hold or civilian"))
    }
}

/// A crossing that is down at the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DroppedBridge {
    /// Where it is.
    pub at: Vec2,
    /// Its spans: every bridge of the road graph that is down with it.
    pub spans: Vec<RoadId>,
    /// The sides that know. The others find out when they see it.
    pub known_to: Vec<SideId>,
}
