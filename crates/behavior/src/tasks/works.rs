//! Engineers' steps: choosing a piece of work, where to stand for it, and seeing it through.

use defilade_base::{Vec2, math};
use defilade_model::catalog::Tool;
use defilade_model::drill::{Action, Chore};
use defilade_model::{Intent, Job};
use defilade_terrain::{Ditch, MobilityClass, ObstacleKind, RoadId};

use super::Outcome;
use super::frame::Frame;
use super::steps::Hand;
use crate::knowledge::gaps;

/// Engineers stand this far from their work.
const STANDOFF_M: f32 = 60.0;
/// Half the length of an obstacle, unless the order says otherwise. A ditch has a quarter of that.
const HALF_LENGTH_M: f32 = 150.0;
/// The bridge to be dropped is within this distance of the goal, and its other decks within that of it.
const BRIDGE_M: f32 = 150.0;
const DECKS_M: f32 = 30.0;
/// With no target, what is to be crossed lies within this distance of the goal.
const CROSSING_M: f32 = 400.0;

impl Hand<'_, '_> {
    /// Where to stand for the next piece of work in the drill.
    pub(super) fn work_site(&self, frame: &mut Frame) -> Result<Vec2, String> {
        let steps =
            frame.drill(self.situation).into_iter().flat_map(|drill| drill.steps.iter().skip(frame.step));
        let mut chores = steps.filter_map(|step| match step.action {
            Action::Chore(chore @ (Chore::Make(_) | Chore::Open | Chore::Demolish)) => Some(chore),
            _ => None,
        });
        let Some(chore) = chores.next() else { return Ok(frame.goal()) };
        let (job, at) = (self.choose_job(frame, chore)?, self.beliefs.own.at);
        frame.job = Some(job);
        Ok(self.situation.on_map(match job {
            Job::Make(shape) => frame.goal() - self.forward(frame) * (STANDOFF_M + shape.width_m / 2.0),
            Job::Open(crossing) => crossing.from.move_towards(crossing.to, -STANDOFF_M),
            Job::Demolish(bridge) => {
                let points = &self.situation.setting.terrain.road(bridge).points;
                let (first, last) = (points[0], points[points.len() - 1]);
                let (near, far) =
                    if first.distance(at) < last.distance(at) { (first, last) } else { (last, first) };
                near + (near - far).normalize_or_zero() * STANDOFF_M
            }
            _ => frame.goal(),
        }))
    }

    /// The way that the work faces: toward the target, or else on from where the unit came.
    fn forward(&self, frame: &Frame) -> Vec2 {
        let way = frame.mission.toward.map_or(frame.goal() - frame.start, |target| target - frame.goal());
        way.try_normalize().unwrap_or_else(|| self.beliefs.enemy.front.normalize_or(Vec2::Y))
    }

    /// The work that a step asks for, or why the unit cannot do it.
    fn choose_job(&self, frame: &Frame, chore: Chore) -> Result<Job, String> {
        let (situation, goal, forward) = (self.situation, frame.goal(), self.forward(frame));
        let bodies = || situation.percept.bodies.iter();
        let job = match chore {
            Chore::Make(kind) => {
                let rules = &situation.setting.catalog.engineering;
                let usual_m = if kind == ObstacleKind::Ditch { HALF_LENGTH_M / 4.0 } else { HALF_LENGTH_M };
                let half_m = if kind == ObstacleKind::Crater {
                    0.5
                } else {
                    frame.mission.goal_radius_m.unwrap_or(usual_m)
                };
                // The berm lies on the left, which is then the side away from the enemy.
                let [from, to] =
                    [1.0, -1.0].map(|side| situation.on_map(goal - forward.perp() * side * half_m));
                Job::Make(Ditch::of(kind, from, to, rules.width_m.get(&kind).copied().unwrap_or(1.0)))
            }
            Chore::Open => {
                let span_m = bodies()
                    .filter_map(|body| {
                        Some(situation.equipment(body).bridges?.span_m * f32::from(body.upkeep.bridges))
                    })
                    .sum();
                let lanes = bodies().any(|body| situation.equipment(body).has(Tool::Breaching));
                if span_m == 0.0 && !lanes {
                    return Err("it has neither breaching tools nor a bridge".to_owned());
                }
                let way = match frame.mission.toward {
                    Some(target) if frame.mission.pooled => [goal, target],
                    _ => [
                        (goal - forward * CROSSING_M.min(goal.distance(frame.start))),
                        goal + forward * CROSSING_M,
                    ]
                    .map(|at| situation.on_map(at)),
                };
                // Wheels are hindered by every kind of obstacle.
                let site = [MobilityClass::Tracked, MobilityClass::Wheeled]
                    .into_iter()
                    .find_map(|class| gaps::site(situation, class, way, span_m, lanes));
                Job::Open(site.ok_or("it knows of nothing there that it could breach or bridge")?)
            }
            Chore::Demolish => {
                Job::Demolish(self.standing_deck(goal).ok_or("there is no bridge standing there")?)
            }
            _ => Job::Fortify,
        };
        let is_able = bodies().any(|body| job.suits(situation.equipment(body), &body.upkeep));
        is_able.then_some(job).ok_or_else(|| "it has neither the tools nor the stores for that".to_owned())
    }

    /// A deck that is not yet down of the bridge nearest to `goal`.
    fn standing_deck(&self, goal: Vec2) -> Option<RoadId> {
        let ground = self.situation.ground();
        let middles = ground
            .terrain
            .bridges_near(goal, BRIDGE_M)
            .into_iter()
            .map(|id| math::halfway(&ground.terrain.road(id).points));
        let nearest = middles.min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)))?;
        ground.terrain.bridges_near(nearest, DECKS_M).into_iter().find(|&id| !ground.edits.is_dropped(id))
    }

    pub(super) fn begin_work(&mut self, frame: &mut Frame, chore: Chore) -> Outcome {
        let job = match frame.job.map_or_else(|| self.choose_job(frame, chore), Ok) {
            Ok(job) => job,
            Err(reason) => return Outcome::Failed(reason),
        };
        frame.job = Some(job);
        self.out.intents.extend(
            self.situation.percept.bodies.first().map(|body| (body.id, Intent::Undertake(Some(job)))),
        );
        Outcome::Going
    }

    pub(super) fn go_on_working(&mut self, frame: &mut Frame, chore: Chore) -> Outcome {
        let edits = self.situation.ground().edits;
        let is_finished = match frame.job {
            Some(Job::Make(shape)) => edits.ditches().contains(&shape),
            Some(Job::Open(crossing)) => edits.crossings().contains(&crossing),
            Some(Job::Demolish(bridge)) => edits.is_dropped(bridge),
            _ => false,
        };
        if is_finished {
            frame.job = None;
            let has_more = chore == Chore::Demolish && self.standing_deck(frame.goal()).is_some();
            return if has_more { self.begin_work(frame, chore) } else { Outcome::Done };
        }
        if self.situation.percept.awareness.job == frame.job {
            Outcome::Going
        } else {
            Outcome::Failed("nobody with the tools and the stores can get near enough".to_owned())
        }
    }
}
