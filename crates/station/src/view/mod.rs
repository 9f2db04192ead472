//! What is shown of one moment: either the truth, or what one picture holds.

pub mod belief;
pub mod effects;
pub mod forces;
pub mod truth;

use defilade_base::{Vec2, math};
use defilade_model::{Business, Conditions, DrillId, Hazard, Standing};
use defilade_terrain::{CrossingKind, Ditch, Edits, MobilityClass, ObstacleKind, Terrain};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Meters east and north of the map's southwest corner.
pub type Point = [f32; 2];

/// A place, to half a meter.
pub fn point(at: Vec2) -> Point {
    ((at * 2.0).round() / 2.0).to_array()
}

/// The name that a plain enum has in files.
pub fn word(value: impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default()
}

/// The field at one moment.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct View {
    /// The moment.
    pub time: u32,
    /// The platoons and the headquarters' own parties whose places are known.
    pub units: Vec<UnitMark>,
    /// What has been seen of others. The truth has none.
    pub contacts: Vec<Contact>,
    /// Single vehicles and soldiers on foot. A picture has only those of the seat's own party.
    pub bodies: Vec<Body>,
    /// The direct fire of the last seconds.
    pub shots: Vec<Shot>,
    /// Bursts, smoke, flares and contaminated ground.
    pub patches: Vec<Patch>,
    /// Obstacles, and the ways through them.
    pub works: Vec<Work>,
    /// The middles of the bridges that are down.
    pub dropped_bridges: Vec<Point>,
    /// The light and the weather.
    pub sky: Sky,
    /// By side. Only the truth has them.
    pub scores: Vec<Score>,
}

/// One platoon, a headquarters' own party, or a closed aggregate.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct UnitMark {
    /// The unit's id.
    pub id: String,
    /// Its middle.
    pub at: Point,
    /// When this was true.
    pub seen: u32,
    /// The catalog value of what it has left.
    pub value: f32,
    /// That of what it began with.
    pub full: f32,
    /// As "idle", "moving", "fighting", "blocked" or "destroyed".
    pub activity: String,
    /// "steady", "broken", "spent" or "surrendered".
    pub morale: String,
    /// The task that it was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<String>,
    /// The reaction that has come between.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reaction: Option<String>,
    /// The task's goal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<Point>,
    /// The task's target.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Point>,
    /// The place in its plan of the phase that it is in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phase: Option<u16>,
    /// How many of its orders have yet to take hold.
    pub waiting: u8,
    /// Its vehicles in action.
    pub vehicles: u16,
    /// Its soldiers in action, without the crews of vehicles.
    pub soldiers: u16,
    /// The percentage of its fuel that is left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fuel: Option<u8>,
    /// The percentage of its main ammunition that is left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ammunition: Option<u8>,
    /// Whether it is one object that stands for the units in it, which then have no marks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub aggregate: bool,
}

impl UnitMark {
    /// Fills in what comes with a status.
    pub fn with(self, standing: &Standing, name_of: impl Fn(DrillId) -> Option<String>) -> Self {
        let Business { task, goal, target, reaction, phase, waiting, .. } = standing.business;
        Self {
            task: task.and_then(&name_of),
            reaction: reaction.and_then(&name_of),
            goal: goal.map(point),
            target: target.map(point),
            phase,
            waiting,
            vehicles: standing.vehicles,
            soldiers: standing.soldiers,
            fuel: standing.fuel,
            ammunition: standing.ammunition,
            aggregate: standing.aggregate_of.is_some(),
            full: standing.aggregate_of.map_or(self.full, |whole| whole.max(self.value)),
            ..self
        }
    }
}

/// Something that has been seen.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Contact {
    /// Its number within the side that saw it.
    pub id: u32,
    /// Where it seemed to be.
    pub at: Point,
    /// When it was last seen.
    pub seen: u32,
    /// The standard error of that place.
    pub error_m: u32,
    /// "unknown", "hostile" or "neutral".
    pub affiliation: String,
    /// How it moves, if that was made out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<MobilityClass>,
    /// Its type, if that was made out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// Where it was going, in degrees from grid north.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heading: Option<u16>,
    /// Whether it was seen destroyed.
    pub destroyed: bool,
}

/// One vehicle or soldier.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Body {
    /// The id of its platoon or headquarters.
    pub unit: String,
    /// Its type.
    pub kind: String,
    /// Where it is.
    pub at: Point,
    /// Which way it faces, in degrees from grid north.
    pub heading: u16,
    /// What has become of it.
    pub state: BodyState,
    /// The height of a soldier's floor, if he is indoors.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub floor_m: Option<f32>,
}

/// What has become of a vehicle or a soldier.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BodyState {
    Fit,
    Damaged,
    Destroyed,
    Prisoner,
}

/// Fire from one place at another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Shot {
    /// The shooter's place.
    pub from: Point,
    /// The target's.
    pub to: Point,
    /// The place of the shooter's side in the list of sides. A picture does not know that of a stranger.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<u16>,
}

/// Something round on the ground.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Patch {
    /// What it is.
    pub kind: PatchKind,
    /// Its middle.
    pub at: Point,
    /// How far it reaches.
    pub radius_m: f32,
}

/// What a patch is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PatchKind {
    Burst,
    Smoke,
    Flare,
    Hazard,
}

/// One straight piece of an obstacle, a lane or a laid bridge.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Work {
    /// "ditch", "minefield", "wire", "crater", "rubble", "lane" or "bridge".
    pub kind: String,
    /// One end.
    pub from: Point,
    /// The other.
    pub to: Point,
    /// From edge to edge.
    pub width_m: f32,
}

impl Work {
    pub fn of(obstacle: &Ditch) -> Self {
        let kind = ObstacleKind::name(obstacle.kind).to_owned();
        Self { kind, from: point(obstacle.from), to: point(obstacle.to), width_m: obstacle.width_m }
    }
}

/// The light and the weather.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Sky {
    /// Whether it is darker than at the end of civil twilight.
    pub is_dark: bool,
    /// How far one sees, with rain and snow counted.
    pub seeing_m: u32,
    /// How hard it rains.
    pub rain_mm_per_h: f32,
    /// How hard it snows.
    pub snow_cm_per_h: f32,
    /// The speed of the wind.
    pub wind_mps: f32,
    /// Where it blows from.
    pub wind_from_deg: f32,
}

impl From<Conditions> for Sky {
    fn from(conditions: Conditions) -> Self {
        let weather = conditions.weather;
        Self {
            is_dark: conditions.is_dark(),
            seeing_m: weather.seeing_m() as u32,
            rain_mm_per_h: weather.rain_mm_per_h,
            snow_cm_per_h: weather.snow_cm_per_h,
            wind_mps: weather.wind_mps,
            wind_from_deg: weather.wind_from_deg,
        }
    }
}

/// One side's standing.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Score {
    /// Its points. A review has none before the end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<f32>,
    /// The names of the objectives that it scores.
    pub objectives: Vec<String>,
}

impl View {
    /// Adds how the ground has changed. `edits` need not hold the obstacles.
    pub fn add_ground<'a>(
        &mut self,
        terrain: &Terrain,
        edits: &Edits,
        obstacles: impl Iterator<Item = &'a Ditch>,
        hazards: impl Iterator<Item = Hazard>,
    ) {
        self.works.extend(obstacles.map(Work::of));
        self.works.extend(edits.crossings().iter().map(|crossing| Work {
            kind: if crossing.kind == CrossingKind::Bridge { "bridge" } else { "lane" }.to_owned(),
            from: point(crossing.from),
            to: point(crossing.to),
            width_m: 0.0,
        }));
        let roads = edits.dropped_bridges().filter_map(|bridge| terrain.features().roads.get(bridge.index()));
        self.dropped_bridges.extend(roads.map(|road| point(math::halfway(&road.points))));
        let lasting = hazards.filter(|hazard| hazard.until.0 > self.time);
        self.patches.extend(lasting.map(|one| Patch {
            kind: PatchKind::Hazard,
            at: point(one.at),
            radius_m: one.radius_m,
        }));
    }
}

/// A direction in whole degrees from grid north.
pub fn degrees(heading: Vec2) -> u16 {
    math::bearing_of(heading).round() as u16 % 360
}
