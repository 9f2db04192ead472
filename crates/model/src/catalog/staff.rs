//! The figures of the `full` commander, and of the model that it rehearses in.

use std::collections::BTreeMap;

use defilade_terrain::Surface;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a `full` commander works.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Staffwork {
    /// How many courses of action it draws up in a second.
    #[schemars(range(min = 1, max = 100_000))]
    pub courses_per_s: u32,
    /// How many rehearsals it fights in a second.
    #[schemars(range(min = 1, max = 1000))]
    pub rehearsals_per_s: u32,
    /// A spot of something that stood counts half after this long. One that moved fades four times as fast.
    #[schemars(range(min = 0.1, max = 10_000))]
    pub spot_half_life_min: f32,
    /// The time that it allows for the fight on each objective.
    #[schemars(range(min = 0, max = 10_000))]
    pub fight_min: f32,
    /// The end game begins this long before it must.
    #[schemars(range(min = 0, max = 10_000))]
    pub margin_min: f32,
    /// It makes no new plan this soon after the last.
    #[schemars(range(min = 10, max = 86_400))]
    pub replanning_s: u32,
    /// A new plan must be better than the one in hand by this share of the points at stake.
    #[schemars(range(min = 0, max = 1))]
    pub steadiness: f32,
    /// The levels of difficulty, by name.
    pub levels: BTreeMap<String, Difficulty>,
}

/// How well a `full` commander works.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Difficulty {
    /// How many courses of action it draws up for a plan.
    #[schemars(range(min = 8, max = 1_000_000))]
    pub courses: u32,
    /// How many of the best it rehearses.
    #[schemars(range(min = 0, max = 100))]
    pub rehearsed: u32,
    /// Against how many guesses at the enemy.
    #[schemars(range(min = 1, max = 100))]
    pub guesses: u32,
    /// It draws among the courses that are within this share of the points at stake of the best.
    #[schemars(range(min = 0, max = 2))]
    pub tolerance: f32,
    /// Seconds between its looks at the picture.
    #[schemars(range(min = 1, max = 3600))]
    pub review_s: u32,
    /// Whether the groups of an attack wait for each other.
    pub synchronizes: bool,
    /// Whether it plans fire, air strikes and obstacles, and does not only answer requests.
    pub plans_support: bool,
    /// Whether it masses its groups. If not, it spreads them over the objectives and the sectors.
    pub masses: bool,
    /// Whether it has spent troops guard and occupy objectives.
    pub regroups: bool,
}

/// The model in which units are single objects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Aggregation {
    /// The length of a step.
    #[schemars(range(min = 5, max = 600))]
    pub step_s: f32,
    /// The share of the ground's speed that a unit makes, and of that in a fight.
    #[schemars(range(min = 0.01, max = 1))]
    pub pace: f32,
    /// The latter.
    #[schemars(range(min = 0.01, max = 1))]
    pub fighting_pace: f32,
    /// The share of its weapons' rate of kills that a unit reaches against what it sees.
    #[schemars(range(min = 0.001, max = 1))]
    pub efficiency: f32,
    /// Multiplies that on the move.
    #[schemars(range(min = 0, max = 1))]
    pub moving_fire: f32,
    /// The same for one that is not deployed.
    #[schemars(range(min = 0, max = 1))]
    pub column_fire: f32,
    /// Multiplies the losses of a unit that is in position.
    #[schemars(range(min = 0, max = 1))]
    pub position_exposure: f32,
    /// Multiplies the losses of a unit to fire from over 60 degrees off its front.
    #[schemars(range(min = 1, max = 10))]
    pub flanked: f32,
    /// Multiplies the losses of a unit that stands on a surface; 1 if left out.
    pub cover: BTreeMap<Surface, f32>,
    /// The chance that a unit which stands and holds its fire is found in a step, from 1 km.
    #[schemars(range(min = 0, max = 1))]
    pub finding: f32,
    /// The share of its value at whose loss a unit breaks, on average. It varies by a quarter of that.
    #[schemars(range(min = 0.01, max = 1))]
    pub breakpoint: f32,
    /// What differs where aggregates fight the battle itself.
    pub play: AggregatePlay,
}

/// Aggregates as a level of play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AggregatePlay {
    /// The share of its weapons' rate of kills that an aggregate reaches against what it sees.
    #[schemars(range(min = 0.001, max = 1))]
    pub efficiency: f32,
    /// Multiplies the losses of one that is in position.
    #[schemars(range(min = 0.01, max = 4))]
    pub position_exposure: f32,
    /// The share of its value at whose loss it breaks, on average.
    #[schemars(range(min = 0.01, max = 1))]
    pub breakpoint: f32,
    /// The share of the ground's speed that it makes when it is deployed and near its goal.
    #[schemars(range(min = 0.01, max = 1))]
    pub deployed_pace: f32,
    /// How much its fire varies with all that it does well or badly: the deviation of the logarithm of its effect.
    #[schemars(range(min = 0, max = 2))]
    pub luck: f32,
    /// The share of the ground's speed that it makes on the march.
    #[schemars(range(min = 0.01, max = 1))]
    pub pace: f32,
    /// The length of a step.
    #[schemars(range(min = 1, max = 600))]
    pub step_s: u32,
    /// How long an order takes to take hold.
    #[schemars(range(max = 86_400))]
    pub order_s: u32,
    /// Its radius is this times the root of its value.
    #[schemars(range(min = 0.01, max = 1000))]
    pub spread_m: f32,
    /// Multiplies its direct fire in the dark.
    #[schemars(range(min = 0, max = 1))]
    pub night_fire: f32,
    /// The share of their rate of fire that its guns keep up at what their side has in sight.
    #[schemars(range(min = 0, max = 1))]
    pub shelling: f32,
    /// It is supplied by its own trucks, and by those of the headquarters above it that are this near.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub supply_m: f32,
    /// It opens with an entity-level enemy this near.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub open_m: f32,
    /// It stays open until it is this much farther from that enemy, and this far outside any area of detail.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub margin_m: f32,
    /// It closes when that has been so, and it has not fired, for this long.
    #[schemars(range(max = 86_400))]
    pub calm_s: u32,
}
