//! Drawing one of the good courses, and writing down all that led to it.

use defilade_base::{Draws, Vec2};
use defilade_model::{Appreciation, Assignment, Candidate, Holder, Playbook, Role, Scheme, Sighting, Stake};

use super::appraisal::{Appraisal, Grade};
use super::course::Course;
use super::{Contender, Habits, Planning, rehearsal};
use crate::full::aims::{Aim, Purpose};
use crate::full::atlas::Chart;
use crate::full::missions::Job;
use crate::full::roster::Arm;
use crate::full::roster::Troop;
use crate::full::{lessons, words};

/// The rule of thumb counts this share beside the rehearsals.
const THUMB: f32 = 0.3;
/// No more places than this are shelled before an attack, and none this near to civilians.
const MOST_FIRES: usize = 3;
const CIVILIANS_M: f32 = 500.0;
/// Mines are laid this far along the enemy's way from the rim of an objective.
const MINES_M: f32 = 600.0;
/// A unit may stray this far from its way.
const STRAYING_M: f32 = 220.0;

/// A plan that is ready to be carried out.
pub(crate) struct Plan {
    pub scheme: Scheme,
    /// By group; none if the plan in hand is kept.
    pub queues: Option<Vec<Vec<Job>>>,
    /// By group: the goal of its first job, and the places to pass on the way there.
    pub ways: Vec<Option<(Vec2, Vec<Vec2>)>>,
    /// Of a defense: where to lay mines, against whom, and how long there is for it.
    pub obstacle: Option<(Vec2, Vec2, f32)>,
}

/// The corners of a way that a unit must be sent through to keep to it, by Douglas and Peucker's method.
fn turns(points: &[Vec2]) -> Vec<Vec2> {
    let [first, between @ .., last] = points else { return Vec::new() };
    let aside_m = |index: &usize| defilade_base::math::distance_to_segment(points[*index], *first, *last);
    let farthest = (1..=between.len()).max_by(|a, b| aside_m(a).total_cmp(&aside_m(b)));
    let Some(corner) = farthest.filter(|index| aside_m(index) > STRAYING_M) else { return Vec::new() };
    [turns(&points[..=corner]), vec![points[corner]], turns(&points[corner..])].concat()
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len().max(1) as f32;
    values.sum::<f32>() / count
}

impl Planning {
    fn merit(&self, chart: &Chart, habits: Habits, contender: &Contender) -> f32 {
        let (temperament, stakes) = (habits.temperament, self.estimate.stakes());
        let best_score =
            self.contenders.iter().filter_map(|one| Some(one.appraisal?.score)).fold(f32::MIN, f32::max);
        let by_thumb = contender.appraisal.map_or(0.0, |appraisal| appraisal.score - best_score);
        let learned = stakes * lessons::merit(&temperament.memory, contender.playbook);
        if contender.results.is_empty() {
            return by_thumb + learned;
        }
        let margin = mean(contender.results.iter().map(|one| one.0));
        let spread = mean(contender.results.iter().map(|one| (one.0 - margin).abs()));
        let excess =
            (mean(contender.results.iter().map(|one| one.1)) - temperament.acceptable_losses).max(0.0);
        let habit = if contender.appraisal.is_none() { chart.setting.catalog.staff.steadiness } else { 0.0 };
        (1.0 - THUMB) * margin
            + THUMB * by_thumb
            + (temperament.boldness - 0.5) * spread
            + stakes * (habit - 4.0 * excess)
            + learned
    }

    pub(super) fn choose(&mut self, chart: &mut Chart, habits: Habits) -> Plan {
        let merits: Vec<f32> = self.contenders.iter().map(|one| self.merit(chart, habits, one)).collect();
        let best = (0..merits.len()).max_by(|&a, &b| merits[a].total_cmp(&merits[b])).unwrap_or(0);
        let good: Vec<usize> = (0..merits.len())
            .filter(|&index| merits[index] >= merits[best] - habits.level.tolerance * self.estimate.stakes())
            .collect();
        let drawn = good.get(Draws::new(self.seed, "choice").index(good.len())).copied().unwrap_or(best);
        let index = if self.contenders[best].appraisal.is_none() { best } else { drawn };
        let (chosen, aims) = (&self.contenders[index], &self.estimate.aims);
        let candidate = |(number, one): (usize, &Contender)| Candidate {
            playbook: one.playbook,
            main_effort: aims[one.main].name.clone(),
            ratio: one.appraisal.map(|appraisal| appraisal.ratio),
            score: one.appraisal.map(|appraisal| appraisal.score),
            rehearsed: (!one.results.is_empty()).then(|| {
                (mean(one.results.iter().map(|one| one.0)), mean(one.results.iter().map(|one| one.1)))
            }),
            is_chosen: number == index,
        };
        let (study, main) = (&self.studies[chosen.main], &aims[chosen.main]);
        let attacks = chosen.queues.iter().flatten().any(|job| job.role.assaults() && job.serves(main));
        let is_target = |at: &Vec2| {
            attacks
                && self.estimate.has_guns
                && habits.level.plans_support
                && self.tables().threat(chosen.main, 0.0) > 0.0
                && self.estimate.civilians.iter().all(|crowd| crowd.distance(*at) > CIVILIANS_M)
        };
        // One who has stopped short of what it was handed stands on the way that friends must still go.
        let is_short = self.estimate.is_directed && main.purpose == Purpose::Stand;
        let mines = study
            .avenue
            .iter()
            .position(|at| at.distance(main.at) >= main.radius_m + MINES_M)
            .filter(|_| !attacks && main.is_kept() && !is_short);
        let told = habits.temperament.playbook.filter(|&told| told != chosen.playbook);
        let scheme = Scheme {
            phase: self.estimate.phase,
            reason: self.reason.clone(),
            estimate: self.appreciation(chart, chosen.main),
            generated: self.seen.len() as u32,
            feasible: self.seen.iter().filter(|one| one.1).count() as u32,
            candidates: self.contenders.iter().enumerate().map(candidate).collect(),
            playbook: chosen.playbook,
            caveat: self
                .caveat(habits, chosen)
                .or(told.map(|told| format!("No course of the playbook {} passed the tests.", told.name()))),
            assignments: self.assignments(chart, habits, &chosen.queues),
            fires: study.likely.iter().copied().filter(is_target).take(MOST_FIRES).collect(),
        };
        let obstacle = mines.map(|at| {
            (
                study.avenue[at],
                study.avenue[(at + 3).min(study.avenue.len() - 1)],
                self.tables().arrival_s(chosen.main),
            )
        });
        let way = |(troop, queue): (&Troop, &Vec<Job>)| {
            let job = queue.first().filter(|job| job.is_wary())?;
            Some((job.to, turns(&rehearsal::way(chart, troop, troop.at, job).points().collect::<Vec<_>>())))
        };
        let ways = self.estimate.troops.iter().zip(&chosen.queues).map(way).collect();
        Plan { scheme, ways, queues: chosen.appraisal.map(|_| chosen.queues.clone()), obstacle }
    }

    fn caveat(&self, habits: Habits, chosen: &Contender) -> Option<String> {
        let (estimate, wanted) = (&self.estimate, habits.temperament.attack_ratio);
        let is_open = |aim: &Aim| aim.holder != Holder::Ours && aim.purpose != Purpose::Destroy;
        if let Some(appraisal) = chosen.appraisal.filter(|one| one.grade == Grade::Risky) {
            if appraisal.ratio >= wanted {
                return Some(format!(
                    "Away from the main effort, we accept lower odds than the {wanted} to 1 that we want."
                ));
            }
            let is_sound =
                |one: &(Course, Appraisal)| one.0.main == chosen.main && one.1.grade == Grade::Sound;
            let cause = if self.best.iter().any(is_sound) {
                "This course is otherwise as good as any that has them"
            } else if chosen.playbook == Playbook::Securing
                && estimate.troops.iter().any(|troop| troop.is_brigade)
            {
                "Brigades that raced for one place would block each other's roads"
            } else {
                "No massing gives them"
            };
            return Some(format!(
                "We accept {:.1} to 1 at the main effort, and not the odds of {wanted} to 1 that we want. {cause}.",
                appraisal.ratio
            ));
        }
        if estimate.troops.iter().all(|troop| !troop.is_able()) {
            return Some("We have no troops that can fight.".to_owned());
        }
        if estimate.aims.iter().all(|aim| matches!(aim.purpose, Purpose::Stand | Purpose::Destroy))
            && estimate.aims[chosen.main].purpose == Purpose::Stand
        {
            return Some("We have no objective left, and defend the ground that we stand on.".to_owned());
        }
        let attempts = self.best.iter().filter(|one| is_open(&estimate.aims[one.0.main]));
        let (course, appraisal) =
            attempts.min_by(|a, b| a.1.grade.cmp(&b.1.grade).then(b.1.ratio.total_cmp(&a.1.ratio)))?;
        let name = &estimate.aims[course.main].name;
        let cause = match appraisal.grade {
            Grade::NoWay => format!("Our troops have no way to {name}"),
            Grade::TooLate => format!(
                "{name} cannot be reached in the {} that we have",
                words::minutes(estimate.left_s).trim_start_matches("a ")
            ),
            Grade::Hopeless => format!("Our best odds, {:.1} to 1 at {name}, are hopeless", appraisal.ratio),
            _ => return None,
        };
        Some(format!("{cause}, so we save our force and defend {}.", estimate.aims[chosen.main].name))
    }

    /// The time that it takes to march to each objective that is not its own in turn, and to fight there.
    fn needed_s(&self, chart: &mut Chart) -> f32 {
        let (estimate, tables) = (chart.estimate, self.tables());
        let Some(class) = estimate.of_arm(Arm::Line).next().map(|group| estimate.troops[group].class) else {
            return 0.0;
        };
        let is_wanted = |&aim: &usize| {
            estimate.aims[aim].holder != Holder::Ours
                && estimate.aims[aim].purpose != Purpose::Destroy
                && tables.march_s(estimate, aim).is_finite()
        };
        let (mut left, mut at, mut needed_s) =
            ((0..estimate.aims.len()).filter(is_wanted).collect::<Vec<_>>(), None::<Vec2>, 0.0);
        // It is taken to get no more than two of them one after the other.
        for _ in 0..2 {
            let mut march_s = |aim: usize| {
                at.map_or(tables.march_s(estimate, aim), |at| chart.time_s(class, at, estimate.aims[aim].at))
            };
            let Some((index, time_s)) =
                left.iter().map(|&aim| march_s(aim)).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
            else {
                break;
            };
            at = Some(estimate.aims[left.remove(index)].at);
            needed_s += time_s.min(estimate.left_s) + 60.0 * chart.setting.catalog.staff.fight_min;
        }
        needed_s
    }

    fn appreciation(&self, chart: &mut Chart, main: usize) -> Appreciation {
        let (estimate, grid) = (&self.estimate, chart.setting.terrain.grid());
        let stake = |(index, aim): (usize, &Aim)| Stake {
            name: aim.name.clone(),
            at: aim.at,
            radius_m: aim.radius_m,
            points: aim.points,
            holder: aim.holder,
            march_s: Some(self.tables().march_s(estimate, index))
                .filter(|time_s| time_s.is_finite())
                .map(|time_s| time_s as u32),
            exposure: self.studies[index].exposure,
        };
        let seen = estimate.forces.iter().map(|force| Sighting {
            at: force.at,
            value: force.strength.value(),
            seen: Some(force.seen),
        });
        let unseen = estimate.sources.iter().map(|source| Sighting {
            at: source.at,
            value: source.strength.value(),
            seen: None,
        });
        let is_held = estimate.aims[main].holder != Holder::Ours && self.tables().threat(main, 0.0) > 0.0;
        Appreciation {
            objectives: estimate
                .aims
                .iter()
                .enumerate()
                .filter(|(_, aim)| !matches!(aim.purpose, Purpose::Stand | Purpose::Destroy))
                .map(stake)
                .collect(),
            enemies: seen.chain(unseen).collect(),
            likely: if is_held { self.studies[main].likely.clone() } else { Vec::new() },
            is_supposed: estimate.is_supposed,
            own_value: estimate.own().value(),
            ratio: estimate.own().ratio(&estimate.enemy()),
            front: [2.5, -2.5].map(|lanes| grid.clamp(estimate.axis.on_front(lanes), 0.0)),
            zones: estimate.axis.zones(chart.setting),
            left_s: estimate.left_s as u32,
            needed_s: self.needed_s(chart) as u32,
            civilians: estimate.civilians.clone(),
        }
    }

    fn assignments(&self, chart: &mut Chart, habits: Habits, queues: &[Vec<Job>]) -> Vec<Assignment> {
        let mut assignments = Vec::new();
        for (troop, queue) in self.estimate.troops.iter().zip(queues).filter(|(troop, _)| troop.is_able()) {
            let Some(last) = queue.iter().position(|job| job.role != Role::Move) else {
                // It can get to no objective in time.
                let (unit, way, due) = (troop.unit, vec![troop.at], self.estimate.now);
                assignments.push(Assignment {
                    unit,
                    role: Role::Defend,
                    objective: None,
                    way,
                    toward: None,
                    due,
                });
                continue;
            };
            let mut way = vec![troop.at];
            for job in &queue[..=last] {
                let from = way[way.len() - 1];
                way.extend(
                    rehearsal::way(chart, troop, from, job)
                        .points()
                        .skip(1)
                        .step_by(2)
                        .filter(|at| at.distance(job.to) > super::APART_M),
                );
                way.push(job.to);
            }
            let job = &queue[last];
            let (objective, toward) =
                (job.aim.as_ref().map(|aim| aim.name.clone()), (!job.role.assaults()).then_some(job.toward));
            // The groups of an attack wait for the last of them.
            let is_fellow = |other: &&Job| {
                habits.level.synchronizes
                    && job.role.assaults()
                    && other.is_gated()
                    && other.role.assaults()
                    && job.aim.as_ref().is_some_and(|aim| other.serves(aim))
            };
            let due =
                queues.iter().flatten().filter(is_fellow).map(|other| other.due).fold(job.due, Ord::max);
            assignments.push(Assignment { unit: troop.unit, role: job.role, objective, way, toward, due });
        }
        assignments
    }
}
