//! The scored layers, each from 0 to 1, after Table 1 of Pelosi and Brown's computer opponent.

use defilade_base::{Vec2, math};
use defilade_terrain::{Grid, MobilityClass, Surface};

use crate::features::going::Country;
use crate::presence::Presence;
use crate::raster::bump;
use crate::{
    Analyst, Chokepoint, Horizons, Layer, ObstacleKind, Room, Situation, Survey, Trafficability, rules,
};

/// Ground is high or low beside that within this distance.
const NEIGHBORHOOD_M: f32 = 1500.0;
/// Less relief than this is never stretched to the whole scale.
const LEAST_RELIEF_M: f32 = 20.0;
/// Nor is a smaller view.
const LEAST_VIEW: f32 = 0.1;
/// A view, cover and concealment count for a defender who is this near to them.
const STEP_ASIDE_M: f32 = 60.0;
/// And obstacles when they are this near.
const OBSTACLE_REACH_M: f32 = 500.0;
/// No one lack makes ground worthless to defend: each merit has this added.
const LEAST_MERIT: f32 = 0.02;
/// What a village and a wood shelter from blast, beside what hides them.
const BUILT_UP_COVER: f32 = 0.7;
const FOREST_COVER: f32 = 0.35;
const CHOKEPOINT_REACH_M: f32 = 250.0;

/// One of the scored layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// How much water is in the way.
    Water,
    /// How high it stands, on the map and among its neighbors.
    Elevation,
    /// How near its slope comes to No-Go.
    Grade,
    /// How much it sees.
    LineOfSight,
    /// How much woods, buildings, cliffs and ditches are in the way.
    Blocks,
    /// How well it shelters from fire.
    Cover,
    /// How much of a force's movement would pass here.
    Avenues,
    /// From how many directions it is hidden.
    Concealment,
    /// How well it can be defended.
    Defense,
    /// How well a force lasts there.
    Survivability,
    /// How well a way can be ambushed from it.
    Ambush,
    /// How cheaply movement can be stopped there.
    Countermobility,
    /// How near it is to how valuable an objective.
    Objectives,
    /// How much it is worth holding now.
    ValuableAreas,
    /// How near it is to friendly forces.
    FriendlyProximity,
    /// How near it is to known enemies.
    EnemyProximity,
}

impl Score {
    /// Every layer. The last four follow the [`Situation`].
    pub const ALL: &[Self] = &[
        Self::Water,
        Self::Elevation,
        Self::Grade,
        Self::LineOfSight,
        Self::Blocks,
        Self::Cover,
        Self::Avenues,
        Self::Concealment,
        Self::Defense,
        Self::Survivability,
        Self::Ambush,
        Self::Countermobility,
        Self::Objectives,
        Self::ValuableAreas,
        Self::FriendlyProximity,
        Self::EnemyProximity,
    ];

    /// The name used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Water => "water",
            Self::Elevation => "elevation",
            Self::Grade => "grade",
            Self::LineOfSight => "line_of_sight",
            Self::Blocks => "blocks",
            Self::Cover => "cover",
            Self::Avenues => "avenues",
            Self::Concealment => "concealment",
            Self::Defense => "defense",
            Self::Survivability => "survivability",
            Self::Ambush => "ambush",
            Self::Countermobility => "countermobility",
            Self::Objectives => "objectives",
            Self::ValuableAreas => "valuable_areas",
            Self::FriendlyProximity => "friendly_proximity",
            Self::EnemyProximity => "enemy_proximity",
        }
    }
}

/// The scored layers of one map, for one side and class of mover.
#[derive(Clone, Debug)]
pub struct Scores {
    /// Those that depend on the ground alone, in 255ths, in the order of [`Score::ALL`].
    fixed: Vec<Layer<u8>>,
    rules: rules::Scores,
    objectives: Presence,
    friends: Presence,
    enemies: Presence,
}

impl Scores {
    /// One score at one place.
    pub fn at(&self, score: Score, at: Vec2) -> f32 {
        match score {
            Score::Objectives => self.objectives.at(at),
            Score::FriendlyProximity => self.friends.at(at),
            Score::EnemyProximity => self.enemies.at(at),
            Score::ValuableAreas => {
                let weights = self.rules.valuable;
                blend(&[
                    (weights.objectives, self.objectives.at(at)),
                    (weights.avenues, self.at(Score::Avenues, at)),
                    (weights.elevation, self.at(Score::Elevation, at)),
                    (weights.defense, self.at(Score::Defense, at)),
                    (weights.contested, (self.friends.at(at) * self.enemies.at(at)).sqrt()),
                ])
            }
            fixed => f32::from(self.fixed[fixed as usize].at(at)) / 255.0,
        }
    }

    /// One score over the whole map.
    pub fn layer(&self, score: Score) -> Layer<f32> {
        let grid = self.grid();
        Layer::from_fn(*grid, |cell| self.at(score, grid.center(cell)))
    }

    /// Follows a new situation. The work grows with the number of markers, and hardly with the map.
    pub fn update(&mut self, situation: &Situation) {
        let grid = *self.grid();
        self.objectives = Presence::of(&situation.objectives, &grid, self.rules.objective_reach_m);
        self.friends = Presence::of(&situation.friends, &grid, self.rules.proximity_reach_m);
        self.enemies = Presence::of(&situation.enemies, &grid, self.rules.proximity_reach_m);
    }

    fn grid(&self) -> &Grid {
        &self.fixed[0].grid
    }
}

impl Analyst<'_> {
    /// Scores the map, with no objectives or forces yet. `ways` is what [`ways`](Self::ways) gives.
    ///
    /// # Panics
    ///
    /// If `horizons`, `room` or `ways` was made from a survey of another size.
    pub(crate) fn scores(
        &self,
        survey: &Survey,
        horizons: &Horizons,
        room: &Room,
        ways: &Layer<f32>,
        chokepoints: &[Chokepoint],
    ) -> Scores {
        let (grid, rules) = (*survey.grid(), &self.rules.scores);
        assert!([horizons.outlooks.grid, room.no_go.grid, ways.grid] == [grid; 3], "all from one survey");
        let layer = |value: &(dyn Fn(usize) -> f32 + Sync)| Layer::from_indices(grid, value);
        let (water, blocks) = self.hindrances(survey, room.class);
        let steepest = self.rules.going.slopes(room.class).no_go_slope_percent.max(1.0);
        let grade = survey.slopes_percent.map(|slope| (slope / steepest).min(1.0));
        let elevation = elevation(survey);
        let sight =
            layer(&|at| if survey.open_water.values[at] { 0.0 } else { horizons.outlooks.values[at].view })
                .normalized(LEAST_VIEW);
        let share = |index: usize, counts: fn(crate::Shelter) -> bool| {
            horizons.outlooks.values[index].shelters.into_iter().filter(|&shelter| counts(shelter)).count()
                as f32
                / 8.0
        };
        let concealment = layer(&|at| share(at, crate::Shelter::conceals));
        let cover = layer(&|at| {
            let woods = if survey.canopy_m.values[at] > 0.0 { FOREST_COVER } else { 0.0 };
            let own = if survey.built_up.values[at] { BUILT_UP_COVER } else { woods };
            1.0 - (1.0 - own) * (1.0 - share(at, crate::Shelter::covers))
        });
        // Nobody holds a lake or a cliff.
        let footing = |at: usize| (1.0 - water.values[at]) * (1.0 - bump(1.0 - grade.values[at], 0.3) * 0.7);

        let [near_sight, near_cover, near_concealment] =
            [&sight, &cover, &concealment].map(|layer| layer.blurred(STEP_ASIDE_M));
        let obstacles = layer(&|at| water.values[at].max(blocks.values[at] / 2.0)).blurred(OBSTACLE_REACH_M);
        let defense = layer(&|at| {
            let weights = rules.defense;
            let parts = [
                (weights.line_of_sight, near_sight.values[at]),
                (weights.elevation, elevation.values[at] * elevation.values[at]),
                (weights.cover, near_cover.values[at]),
                (weights.concealment, near_concealment.values[at]),
                (weights.obstacles, (2.0 * obstacles.values[at]).min(1.0)),
            ];
            // A geometric mean, for a view does not make up for having nowhere to hide, nor the reverse.
            let logarithms = parts.map(|(weight, value)| (weight, math::ln(value + LEAST_MERIT)));
            (math::exp(blend(&logarithms)) - LEAST_MERIT) * footing(at)
        })
        .normalized(0.3)
        .map(|merit| merit * merit);
        let survivability = layer(&|at| {
            let weights = rules.survivability;
            let parts =
                [(weights.cover, &cover), (weights.concealment, &concealment), (weights.defense, &defense)];
            blend(&parts.map(|(weight, layer)| (weight, layer.values[at]))) * footing(at)
        });

        let ways_near = ways.blurred(rules.ambush_range_m).normalized(0.2);
        let ambush = layer(&|at| {
            let view = (3.0 * horizons.outlooks.values[at].near_view).min(1.0);
            let is_hidden = survey.canopy_m.values[at] > 0.0 || survey.built_up.values[at];
            let hiding = if is_hidden { 1.0 } else { survivability.values[at] * concealment.values[at] };
            ways_near.values[at] * view * hiding * footing(at)
        })
        .normalized(0.3);
        let widest_m = self.rules.corridors.widest_minefield_m.max(1.0);
        let mut countermobility = layer(&|at| {
            let is_road = || self.has_road_near(ways.center(at), grid.cell_m / 2.0, room.class);
            let passable = room.clearances_m.values[at] > 0.0 || (ways.values[at] > 0.2 && is_road());
            let narrowness = 1.0 - (room.width_at(ways.center(at), widest_m) / widest_m).min(1.0);
            if passable { 0.8 * ways.values[at].sqrt() * narrowness } else { 0.0 }
        });
        for point in chokepoints {
            let height = 0.5 + 0.5 * ways.at(point.at);
            countermobility.stamp(point.at, CHOKEPOINT_REACH_M, |value, bump| value.max(height * bump));
        }

        let fixed = [
            &water,
            &elevation,
            &grade,
            &sight,
            &blocks,
            &cover,
            ways,
            &concealment,
            &defense,
            &survivability,
            &ambush,
            &countermobility,
        ];
        let nobody = Presence::of(&[], &grid, rules.proximity_reach_m);
        Scores {
            fixed: fixed.into_iter().map(|layer| layer.map(|value| (value * 255.0).round() as u8)).collect(),
            rules: rules.clone(),
            objectives: nobody.clone(),
            friends: nobody.clone(),
            enemies: nobody,
        }
    }

    /// How much water there is in the way, and how much else.
    fn hindrances(&self, survey: &Survey, class: MobilityClass) -> (Layer<f32>, Layer<f32>) {
        let (surfaces, country) = (self.ground.terrain.surfaces(), Country::new(self, survey, class));
        let deep = survey.mean(|index| f32::from(surfaces[index] == Surface::Water));
        let shallow = survey.mean(|index| {
            f32::from(matches!(surfaces[index], Surface::Marsh | Surface::Stream | Surface::Ford))
        });
        // A thin river is as much in the way as a lake.
        let water = Layer::from_indices(deep.grid, |at| {
            if deep.values[at] > 0.0 { 1.0 } else { shallow.values[at].sqrt() / 2.0 }
        });
        let blocks = survey.mean(|index| match country.judge(index) {
            (_, None | Some(ObstacleKind::Water | ObstacleKind::Marsh)) => 0.0,
            (Trafficability::NoGo, _) => 1.0,
            (Trafficability::SlowGo, _) => 0.6,
            (Trafficability::Go, _) => 0.3,
        });
        (water, blocks)
    }
}

/// Half by the height on the map, and half by that among the neighbors.
fn elevation(survey: &Survey) -> Layer<f32> {
    let heights_m = &survey.heights_m.values;
    let (low_m, high_m) =
        heights_m.iter().fold((f32::MAX, f32::MIN), |(low, high), &one| (low.min(one), high.max(one)));
    let prominence_m = survey.prominence_m(NEIGHBORHOOD_M);
    let sizes = prominence_m.map(f32::abs).normalized(LEAST_RELIEF_M / 2.0);
    Layer::from_indices(sizes.grid, |at| {
        let overall = (heights_m[at] - low_m) / (high_m - low_m).max(LEAST_RELIEF_M);
        overall / 2.0 + (1.0 + sizes.values[at].copysign(prominence_m.values[at])) / 4.0
    })
}

/// The mean of values, each given after its weight.
fn blend(parts: &[(f32, f32)]) -> f32 {
    let total: f32 = parts.iter().map(|part| part.0).sum();
    parts.iter().map(|(weight, value)| weight * value).sum::<f32>() / total.max(f32::EPSILON)
}
