//! Engineers' work: making obstacles, opening lanes, laying bridges and dropping them.

use defilade_base::{EntityId, Vec2, math};
use defilade_model::catalog::Tool;
use defilade_model::{ArmsEvent, Job, Obstacle, Relation, Report, Setting};
use defilade_terrain::{Crossing, CrossingKind, Ditch, ObstacleKind, Structure};

use crate::sense::ROUND_S;
use crate::{GroupId, World};

/// Engineers work from this far, and help those this far off to dig in.
const WORKING_M: f32 = 250.0;
const HELPING_M: f32 = 500.0;

impl World {
    /// Gives a group a piece of work. What it has done of the same piece counts.
    pub(crate) fn undertake(&mut self, group: GroupId, job: Option<Job>) {
        let held = &mut self.groups[group.index()].affairs.job;
        if held.map(|(job, _)| job) != job {
            *held = job.map(|job| (job, 0.0));
        }
    }

    /// What multiplies the speed at which a group digs in.
    pub(crate) fn digging_help(&self, setting: &Setting, group: GroupId) -> f32 {
        let own = &self.groups[group.index()];
        let mut helpers = self.groups_near(own.center, HELPING_M).filter(|other| {
            matches!(other.affairs.job, Some((Job::Fortify, _)))
                && other.center.distance(own.center) <= HELPING_M
                && self.relations.between(own.info.side, other.info.side) == Relation::Friendly
        });
        let is_helped = helpers
            .any(|other| other.afield.iter().any(|&id| self.equipment(setting, id).has(Tool::Digging)));
        if is_helped { setting.catalog.engineering.digging_help } else { 1.0 }
    }

    /// Gets on with a group's work for one round. Work that nobody can do is dropped.
    pub(crate) fn engineer(&mut self, setting: &Setting, group: GroupId) {
        let Some((job, done)) =
            self.groups[group.index()].affairs.job.filter(|(job, _)| *job != Job::Fortify)
        else {
            return;
        };
        let mut workers = self.groups[group.index()].afield.clone();
        workers.retain(|&id| self.can_work(setting, id, job));
        let Some(minutes) = self.minutes(setting, job, &workers) else {
            self.groups[group.index()].affairs.job = None;
            return;
        };
        let is_at_work = |id: &&EntityId| self.entities.motion[id.index()].speed_mps == 0.0;
        let pace = |&id: &EntityId| {
            self.entities.condition[id.index()].performance.pace * self.pace_in_mask(setting, id)
        };
        let hands: f32 = workers.iter().filter(is_at_work).map(pace).sum();
        // Bridges are laid one after the other.
        let hands = if matches!(job, Job::Open(Crossing { kind: CrossingKind::Bridge, .. })) {
            hands.min(1.0)
        } else {
            hands
        };
        let done = done + hands * ROUND_S as f32 / (60.0 * minutes);
        self.groups[group.index()].affairs.job = (done < 1.0).then_some((job, done));
        if done >= 1.0 {
            self.finish(setting, group, job, &workers);
        }
    }

    fn can_work(&self, setting: &Setting, id: EntityId, job: Job) -> bool {
        let (equipment, upkeep) = (self.equipment(setting, id), self.upkeep(setting, id));
        let is_equipped = job.suits(equipment, &upkeep);
        let is_near =
            |from: Vec2, to: Vec2| math::distance_to_segment(self.entities.place(id), from, to) <= WORKING_M;
        is_equipped
            && match job {
                Job::Make(Ditch { from, to, .. }) | Job::Open(Crossing { from, to, .. }) => is_near(from, to),
                Job::Demolish(bridge) => {
                    setting.terrain.features().roads.get(bridge.index()).is_some_and(|road| {
                        road.structure == Structure::Bridge
                            && road.points.windows(2).any(|span| is_near(span[0], span[1]))
                    })
                }
                _ => true,
            }
    }

    /// How long the work takes one worker, if `workers` can do it.
    fn minutes(&self, setting: &Setting, job: Job, workers: &[EntityId]) -> Option<f32> {
        let rules = &setting.catalog.engineering;
        workers.first()?;
        Some(match job {
            Job::Make(shape) => {
                shape.from.distance(shape.to).max(shape.width_m) / rules.making_m_per_min.get(&shape.kind)?
            }
            Job::Open(bridge @ Crossing { kind: CrossingKind::Bridge, .. }) => {
                rules.bridging_min * self.spans(setting, bridge, workers)?.len() as f32
            }
            Job::Open(Crossing { from, to, .. }) => {
                let minutes = |obstacle: &Obstacle| {
                    let stretch = obstacle.shape.stretch(from, to, 0.0)?;
                    Some(
                        (stretch.end - stretch.start) * from.distance(to)
                            / rules.breaching_m_per_min.get(&obstacle.shape.kind)?,
                    )
                };
                self.obstacles.iter().filter_map(minutes).sum::<f32>().max(1.0)
            }
            _ => rules.demolition_min,
        })
    }

    /// The carrier of each bridge that it takes to make a crossing, if `workers` have enough.
    fn spans(&self, setting: &Setting, crossing: Crossing, workers: &[EntityId]) -> Option<Vec<EntityId>> {
        let mut bridges =
            workers.iter().flat_map(|&id| std::iter::repeat_n(id, self.upkeep(setting, id).bridges.into()));
        let (mut spans, mut left_m) = (Vec::new(), crossing.from.distance(crossing.to));
        while left_m > 0.0 {
            let id = bridges.next()?;
            left_m -= self.equipment(setting, id).bridges?.span_m;
            spans.push(id);
        }
        Some(spans)
    }

    fn finish(&mut self, setting: &Setting, group: GroupId, job: Job, workers: &[EntityId]) {
        let (entity, side) = (workers[0], self.groups[group.index()].info.side);
        match job {
            Job::Make(shape) => {
                let mines_per_m = if shape.kind == ObstacleKind::Minefield {
                    self.lay_mines(setting, shape, workers)
                } else {
                    0.0
                };
                self.add_obstacle(Obstacle { shape, side: Some(side), known_to: Vec::new(), mines_per_m });
                self.tell(shape.from.midpoint(shape.to), ArmsEvent::ObstacleMade { entity, obstacle: shape });
                self.discover(group, Report::Obstacle(shape));
            }
            Job::Open(crossing) => {
                let spans =
                    self.spans(setting, crossing, workers).filter(|_| crossing.kind == CrossingKind::Bridge);
                spans.into_iter().flatten().for_each(|id| self.entities.kit[id.index()].bridges_used += 1);
                self.edits.open(crossing);
                self.tell(crossing.center(), ArmsEvent::Opened { entity, crossing });
                self.discover(group, Report::Crossing(crossing));
            }
            Job::Demolish(bridge) => {
                self.fell_bridge(setting, bridge);
                self.discover(group, Report::BridgeDown(bridge));
            }
            _ => {}
        }
    }

    /// Takes the mines for a field from the workers, and gives how many that makes to a meter.
    fn lay_mines(&mut self, setting: &Setting, field: Ditch, workers: &[EntityId]) -> f32 {
        let length_m = field.from.distance(field.to).max(1.0);
        let (wanted, mut laid) = ((length_m * setting.catalog.engineering.mines_per_m).ceil() as u32, 0);
        for &id in workers {
            let taken = u32::from(self.upkeep(setting, id).mines).min(wanted - laid);
            self.entities.kit[id.index()].mines_used += taken as u16;
            laid += taken;
        }
        laid as f32 / length_m
    }
}
