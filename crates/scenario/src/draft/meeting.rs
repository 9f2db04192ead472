//! Both sides make for a line of objectives that lies between them.

use defilade_base::{Draws, Vec2};

use super::Brief;
use super::plan::{Landmark, Plan, time_needed};
use super::survey::{NEAR_M, Survey, no_way};
use crate::Error;
use crate::deploy::Stance;

/// How many usable layouts are compared, and how many are tried in search of those.
const COMPARED: usize = 16;
const MOST_TRIED: u64 = 200;
/// The formation of a brigade. Larger forces start no farther apart, front to front, than brigades do.
const BRIGADE_EXTENT_M: f32 = 4300.0;
const OBJECTIVE_SPACING_M: f32 = 2500.0;
const MOST_OBJECTIVES_A_FLANK: f32 = 12.0;

struct Layout {
    objectives: Vec<Landmark>,
    starts: [Vec2; 2],
    longest_march_m: f32,
    score: f32,
}

struct Meeting<'a> {
    survey: &'a Survey,
    landmarks: Vec<Landmark>,
    from: Option<Vec2>,
    objective: Option<Vec2>,
    /// Of the larger force's formation.
    extent_m: f32,
    /// From each start to the middle.
    march_m: f32,
    /// From the first objective to the last.
    frontage_m: f32,
}

/// Chooses what was not given, and deploys both sides.
pub fn plan(
    survey: &Survey,
    brief: &Brief,
    from: Option<Vec2>,
    objective: Option<Vec2>,
) -> Result<Plan, Error> {
    let extent_m = brief.blue.extent_m().max(brief.red.extent_m());
    let size_m = survey.terrain.grid().size_m();
    let apart_m = 2500.0 + extent_m + 3.0 * extent_m.min(BRIGADE_EXTENT_M);
    let meeting = Meeting {
        survey,
        landmarks: survey.landmarks(),
        from,
        objective,
        extent_m,
        march_m: apart_m.min(0.8 * size_m.max_element()) / 2.0,
        frontage_m: (2.3 * extent_m).min(0.6 * size_m.min_element()),
    };
    let layouts = (0..MOST_TRIED).filter_map(|n| meeting.layout(Draws::new(brief.seed, "meeting").key(n)));
    let best = layouts.take(COMPARED).max_by(|a, b| a.score.total_cmp(&b.score));
    let Layout { objectives, starts, longest_march_m, .. } =
        best.ok_or_else(|| no_way(from.or(objective).is_some()))?;

    let stances = starts.map(|start| Stance::new(start, (objectives[0].at - start).normalize_or(Vec2::Y)));
    let (blue_deployed, blue) = survey.deploy(&brief.blue, stances[0])?;
    let (red_deployed, red) = survey.deploy(&brief.red, stances[1])?;
    let distance_m = longest_march_m + extent_m / 2.0;
    Ok(Plan {
        objectives,
        radius_m: (extent_m / 4.0).clamp(300.0, 600.0).min(meeting.march_m / 3.0).max(50.0),
        blue,
        red,
        sites: Vec::new(),
        support: Vec::new(),
        time_needed: time_needed(&blue_deployed, distance_m).max(time_needed(&red_deployed, distance_m)),
    })
}

impl Meeting<'_> {
    /// One way to lay out the battle, if both sides can reach its middle.
    fn layout(&self, mut draws: Draws) -> Option<Layout> {
        let size_m = self.survey.terrain.grid().size_m();
        let way = draws.direction();
        let slack_m = (size_m / 2.0 - self.march_m - self.extent_m / 2.0).max(0.1 * size_m);
        let middle = match (self.objective, self.from) {
            (Some(objective), _) => self.survey.landmark_at(objective),
            (None, Some(from)) => self.landmark_near(from + way * self.march_m, &[])?,
            (None, None) => {
                self.landmark_near(size_m / 2.0 + draws.direction() * slack_m * draws.uniform(), &[])?
            }
        };
        let blue = self.from.or_else(|| self.start_near(middle.at - way * self.march_m))?;
        let center = middle.at;
        let objectives = self.objectives(middle, blue);
        let blue_times_s = self.times_s(blue, &objectives)?;

        // Red starts opposite, and then nearer or farther until its march takes as long as blue's.
        let mut march = (center - blue).rotate(Vec2::from_angle(draws.between(-0.3, 0.3)));
        let mut layouts = Vec::new();
        for _ in 0..3 {
            let Some(red) = self.start_near(center + march) else { break };
            let Some(red_times_s) = self.times_s(red, &objectives) else { break };
            let ratio = blue_times_s.iter().sum::<f32>() / red_times_s.iter().sum::<f32>();
            march *= ratio.clamp(0.7, 1.4);
            layouts.push((red, self.score(&objectives, [blue, red], [&blue_times_s, &red_times_s])));
        }
        let (red, score) = layouts.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let marches_m = objectives.iter().flat_map(|one| [blue, red].map(|start| start.distance(one.at)));
        Some(Layout {
            longest_march_m: 1.3 * marches_m.fold(0.0, f32::max),
            objectives,
            starts: [blue, red],
            score,
        })
    }

    /// Fairness counts most; then distance, good objectives, and starts that are hidden and easy to leave.
    fn score(&self, objectives: &[Landmark], starts: [Vec2; 2], [blue_s, red_s]: [&[f32]; 2]) -> f32 {
        let count = objectives.len() as f32;
        let leads: Vec<f32> =
            blue_s.iter().zip(red_s).map(|(blue, red)| (red - blue) / (red + blue)).collect();
        let unfair =
            (leads.iter().sum::<f32>().abs() + leads.iter().map(|lead| lead.abs()).sum::<f32>()) / count;
        let misplaced = (starts[0].distance(starts[1]) / (2.0 * self.march_m) - 1.0).abs();
        let merit = objectives.iter().map(|one| one.merit).sum::<f32>() / self.objective_count() as f32;
        let drawbacks =
            [0, 1].map(|side| self.survey.drawbacks(starts[side], self.extent_m, starts[1 - side]));
        let missing = self.objective_count() as f32 - count;
        0.6 * merit - 6.0 * unfair - 3.0 * misplaced - 0.5 * (drawbacks[0] + drawbacks[1]) - 0.3 * missing
    }

    /// An odd number, so that there is a middle one.
    fn objective_count(&self) -> usize {
        1 + 2 * (self.frontage_m / (2.0 * OBJECTIVE_SPACING_M)).round().min(MOST_OBJECTIVES_A_FLANK) as usize
    }

    /// The middle objective, and those on its flanks that can be reached from `blue`.
    fn objectives(&self, middle: Landmark, blue: Vec2) -> Vec<Landmark> {
        let (center, count) = (middle.at, self.objective_count());
        let across =
            (center - blue).normalize_or(Vec2::Y).perp() * self.frontage_m / (count.max(2) - 1) as f32;
        let mut objectives = vec![middle];
        for step in (1..=count / 2).flat_map(|step| [step as f32, -(step as f32)]) {
            let found = self.landmark_near(center + across * step, &objectives);
            objectives.extend(found.filter(|one| self.survey.route(blue, one.at).is_some()));
        }
        objectives
    }

    /// The best landmark near `at` that is none of `taken`, or else the ground there.
    fn landmark_near(&self, at: Vec2, taken: &[Landmark]) -> Option<Landmark> {
        let reach_m = (self.march_m / 4.0).min(0.35 * OBJECTIVE_SPACING_M);
        let usable = |one: &Landmark| {
            self.survey.inside_m(one.at) > reach_m / 2.0
                && taken
                    .iter()
                    .all(|other| other.name != one.name && other.at.distance(one.at) > 1.4 * reach_m)
        };
        let near = self.landmarks.iter().filter(|one| one.at.distance(at) < reach_m && usable(one));
        let best = near.max_by(|a, b| a.merit.total_cmp(&b.merit)).cloned();
        best.or_else(|| Some(self.survey.landmark_at(self.survey.ground_near(at, reach_m)?)).filter(usable))
    }

    fn start_near(&self, at: Vec2) -> Option<Vec2> {
        let grid = self.survey.terrain.grid();
        let margin_m = (self.extent_m / 2.0).min(grid.size_m().min_element() / 10.0);
        self.survey.ground_near(grid.clamp(at, margin_m), 3.0 * NEAR_M)
    }

    fn times_s(&self, start: Vec2, objectives: &[Landmark]) -> Option<Vec<f32>> {
        objectives.iter().map(|one| Some(self.survey.route(start, one.at)?.time_s.max(1.0))).collect()
    }
}
