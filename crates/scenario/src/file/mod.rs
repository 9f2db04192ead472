//! The scenario file as it is written. These types' comments and ranges make its JSON Schema.

mod command;
mod conduct;
mod environment;
mod inject;

use std::sync::LazyLock;

use defilade_model::catalog::Holding;
use defilade_model::{Branch, CommanderKind, Echelon, Resolution, Temperament};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use command::{CommandEntry, Incumbent, IntelligenceEntry};
pub use conduct::{
    CharacterEntry, MeasureEntry, OrderEntry, PhaseEntry, PlanEntry, ProceduresEntry, ProfileEntry,
    TaskEntry, Texts,
};
pub use environment::{Bearing, Forecast, HazardEntry, ObstacleEntry, StocksEntry, WeatherEntry};

pub use inject::{InjectEntry, OutageEntry};

use crate::catalog::add_aliases;

/// The version of the format that this release writes.
pub const FORMAT: u32 = 1;

/// The JSON Schema of scenario files.
pub fn scenario_schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
        let mut schema = schemars::schema_for!(ScenarioFile).to_value();
        add_aliases(&mut schema);
        schema
    });
    &SCHEMA
}

/// A battle: its map, sides, units, objectives and plans.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Defilade scenario")]
pub struct ScenarioFile {
    /// The version of this file format; 1 if left out.
    #[schemars(range(min = 1, max = FORMAT))]
    pub format: Option<u32>,
    /// The battle's title; the file's name if left out.
    pub name: Option<String>,
    /// A few sentences on the situation.
    pub description: Option<String>,
    /// The map.
    pub terrain: Option<TerrainEntry>,
    /// A catalog file to lay over the bundled one, relative to this file.
    pub catalog: Option<String>,
    /// Drill files or folders of them, relative to this file. Each adds or replaces the drill of its name.
    pub drills: Option<Texts>,
    /// If false, everyone has the same middling profile, which never shifts and distorts nothing.
    pub profile: Option<bool>,
    /// If false, nobody is suppressed, tired, late, wasteful of fire or afraid.
    pub friction: Option<bool>,
    /// If false, every message takes a second for each step, and none is jammed or lost.
    pub communications: Option<bool>,
    /// If false, nothing burns fuel, breaks down or is resupplied, repaired or evacuated.
    pub sustainment: Option<bool>,
    /// If false, the day is clear and still and the ground dry, whatever `start` and `weather` say.
    pub environment: Option<bool>,
    /// If false, civilian sides, decoys and hazards are left out, and nobody is disguised.
    pub others: Option<bool>,
    /// The largest units that are single objects: "entity", "company" or "battalion"; "entity" if left out.
    pub resolution: Option<Resolution>,
    /// The seed of all luck; 1 if left out.
    pub seed: Option<u64>,
    /// When the battle ends at the latest, as "90m", "1h30m" or "1:30:00"; an hour if left out.
    #[schemars(example = &"90m")]
    pub time_limit: Option<String>,
    /// The date and time at which it begins, in the years 1900 to 2200. Without "Z" or an offset it is mean
    /// solar time at the map's middle. If left out, it is full daylight throughout.
    #[schemars(example = &"2026-06-21T04:30:00+02:00")]
    pub start: Option<String>,
    /// One kind of weather, or its changes; clear and still if left out.
    pub weather: Option<Forecast>,
    /// The depth of the snow at the start; 0 if left out.
    #[schemars(range(min = 0, max = 1000))]
    pub snow_cm: Option<f32>,
    /// How wet the ground is at the start, up to 1 when it is soaked; 0 if left out.
    #[schemars(range(min = 0, max = 1))]
    pub mud: Option<f32>,
    /// The points that a side loses for each unit of civilians' value that it destroys; 2 if left out.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub harm_points: Option<f32>,
    /// The parties to the battle. They are hostile to each other unless one says otherwise.
    #[schemars(length(min = 1, max = 1000))]
    pub sides: Vec<SideEntry>,
    /// The order of battle.
    pub units: Vec<UnitEntry>,
    /// What the sides fight for.
    #[schemars(length(max = 1000))]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub objectives: Vec<ObjectiveEntry>,
    /// Bridges that are down at the start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dropped_bridges: Vec<BridgeEntry>,
    /// Ditches, minefields, wire and craters that are there at the start.
    #[schemars(length(max = 10_000))]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<ObstacleEntry>,
    /// The areas in which aggregates open into entities.
    #[schemars(length(max = 1000))]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub detail: Vec<DetailEntry>,
    /// Contaminated ground.
    #[schemars(length(max = 1000))]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hazards: Vec<HazardEntry>,
    /// The sides' control measures.
    #[schemars(length(max = 10_000))]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub measures: Vec<MeasureEntry>,
    /// The sides' execution matrices, a unit at a time.
    #[schemars(length(max = 10_000))]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plans: Vec<PlanEntry>,
    /// Immediate orders, which override plans and commanders.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub orders: Vec<OrderEntry>,
    /// The units that have commanders of their own.
    #[schemars(length(max = 1000))]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<CommandEntry>,
    /// What the sides' `full` commanders are told of the enemy.
    #[schemars(length(max = 1000))]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub intelligence: Vec<IntelligenceEntry>,
    /// What is held back until a time, a condition or the umpire sets it off.
    #[schemars(length(max = 1000))]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub injects: Vec<InjectEntry>,
}

/// Where the map comes from.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum TerrainEntry {
    /// A terrain file, relative to this file, or the name of a bundled terrain.
    Named(String),
    /// Invented country.
    Invented(RecipeEntry),
}

/// A square of country, as `defilade terrain generate` invents it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecipeEntry {
    /// The side of the square.
    #[schemars(range(min = 0.1, max = 160))]
    pub size_km: f32,
    /// Picks one country of all those of this size and style.
    pub seed: u64,
    /// "rolling", "mountain" or "plain"; rolling if left out.
    pub style: Option<String>,
    /// The side of a cell; 10 if left out.
    #[schemars(range(min = 0.5, max = 1000))]
    pub cell_m: Option<f32>,
    /// Where on the Earth its middle lies, as "LAT,LON" or MGRS.
    pub center: Option<String>,
}

/// A point of the map.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Position {
    /// "LAT,LON" in degrees, MGRS, or the name of a place on the map.
    Text(String),
    /// Meters east and north of the map's southwest corner.
    Meters([f64; 2]),
}

/// A direction.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Facing {
    /// Degrees clockwise from grid north.
    Bearing(#[schemars(range(min = 0, max = 360))] f32),
    /// A point of the compass, as "west" or "NE", or a position to look toward.
    Toward(Position),
}

/// One party to the battle.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct SideEntry {
    /// What units and objectives call it.
    pub name: String,
    /// What MSDL and C2SIM call it; made from its name if left out.
    pub uuid: Option<String>,
    /// What its players are told before the battle. If left out, they are shown the `description`.
    #[schemars(length(max = 100_000))]
    pub briefing: Option<String>,
    /// Who gives its orders; if left out, "civilian" if all that it holds is, "full" if it has objectives, and
    /// otherwise "hold".
    pub commander: Option<CommanderKind>,
    /// What its `full` commanders are like.
    pub staff: Option<Temperament>,
    /// The points for destroying all its enemies' forces, earned in proportion; 100 if left out.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub loss_points: Option<f32>,
    /// Whether another simulator owns it. Its units and plans are then left out of the battle.
    pub elsewhere: Option<bool>,
    /// The largest of its units that are single objects; as the scenario's if left out.
    pub resolution: Option<Resolution>,
    /// The sides that it is friendly with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub friendly: Vec<String>,
    /// The sides that it neither helps nor fires on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub neutral: Vec<String>,
    /// What its units start with.
    #[serde(flatten)]
    pub stocks: StocksEntry,
    /// What its units are like.
    #[serde(flatten)]
    pub character: CharacterEntry,
}

/// One unit. An entry with neither `type` nor `equipment` places the template's subunit of that name, or
/// else groups the units that name it as their `parent`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct UnitEntry {
    /// The name of its side.
    pub side: String,
    /// Unique within its side; its type if left out. A template's subunits are named from it, as "2/A".
    pub name: Option<String>,
    /// What MSDL and C2SIM call it; made from its side and name if left out.
    pub uuid: Option<String>,
    /// An organization or a type of equipment in the catalog.
    #[serde(rename = "type")]
    pub template: Option<String>,
    /// How many of `type`. Equipment makes one unit; organizations stand abreast, as "A", "A-2", "A-3".
    #[schemars(range(min = 1, max = 1000))]
    pub count: Option<u32>,
    /// The name of the unit above it.
    pub parent: Option<String>,
    /// Its size; if left out, by its template or by what it holds.
    pub echelon: Option<Echelon>,
    /// What it is for; if left out, by its template or by what it holds.
    pub branch: Option<Branch>,
    /// The middle of its formation. A subunit without one takes its place in its parent's formation.
    pub at: Option<Position>,
    /// Which way it faces; if left out, as its parent does, or toward an objective or the map's center.
    pub facing: Option<Facing>,
    /// Whether its passengers start on foot; as its parent's if left out.
    pub dismounted: Option<bool>,
    /// The largest units in it that are single objects; as its parent's or its side's if left out.
    pub resolution: Option<Resolution>,
    /// What it holds directly, besides what `type` gives. Above a platoon, that is its headquarters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub equipment: Vec<Holding>,
    /// What it and the units below it start with.
    #[serde(flatten)]
    pub stocks: StocksEntry,
    /// What it and the units below it are like.
    #[serde(flatten)]
    pub character: CharacterEntry,
}

/// What must be done to score an objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ObjectiveKind {
    /// Hold the area around `at` at the end.
    Occupy,
    /// Have entered the area around `at`, and leave no enemy in it at the end.
    Clear,
    /// Get a `share` of the side's force over the line between `from` and `to`.
    Pass,
    /// Recognize the unit `target`, searching the area around `at`.
    Find,
}

/// Something worth points.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ObjectiveEntry {
    /// What the report calls it.
    pub name: Option<String>,
    /// "occupy", "clear", "pass" or "find".
    pub kind: ObjectiveKind,
    /// The sides that are told of it and can score it. Left out of "occupy", it means all but civilians.
    #[schemars(length(min = 1))]
    pub sides: Option<Vec<String>>,
    /// What it is worth; 100 if left out.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub points: Option<f32>,
    /// The middle of its area.
    pub at: Option<Position>,
    /// How far its area reaches; 300 if left out.
    #[schemars(range(min = 10, max = 100_000))]
    pub radius_m: Option<f32>,
    /// One end of the line to pass.
    pub from: Option<Position>,
    /// The other end of the line to pass.
    pub to: Option<Position>,
    /// The share of the side's value that must pass; 0.5 if left out.
    #[schemars(range(min = 0.001, max = 1))]
    pub share: Option<f32>,
    /// The unit to find: its name, or its side and name, as "red 2/A".
    pub target: Option<String>,
}

/// A round area in which aggregates open into entities.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DetailEntry {
    /// Its middle.
    pub at: Position,
    /// How far it reaches.
    #[schemars(range(min = 10, max = 1_000_000))]
    pub radius_m: f32,
}

/// A bridge that is down at the start.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BridgeEntry {
    /// A position within 100 m of it.
    pub at: Position,
    /// The sides that know; all if left out. The others find out when they see it.
    pub known_to: Option<Vec<String>>,
}

impl SideEntry {
    /// Whether another simulator owns it.
    pub fn is_elsewhere(&self) -> bool {
        self.elsewhere == Some(true)
    }
}
