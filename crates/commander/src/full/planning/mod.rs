//! Making one plan, a little in each second: study the ground, draw up courses, rehearse the best, and choose.

mod appraisal;
mod choice;
mod course;
mod detail;
mod frontage;
mod ground;
mod guess;
mod position;
mod rehearsal;

use std::collections::BTreeSet;

use defilade_base::{Draws, mix};
use defilade_model::catalog::Difficulty;
use defilade_model::{Holder, Playbook, Temperament};
use defilade_terrain::MobilityClass;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::appraisal::{Appraisal, Grade, Tables};
pub(super) use self::choice::Plan;
use self::course::Course;
use self::ground::Study;
pub(super) use self::ground::{APART_M, EYE_M};
use self::guess::Foe;
pub(super) use self::position::POST_M;
use super::atlas::{Atlas, Chart};
use super::estimate::Estimate;
use super::missions::Job;
use super::roster::Arm;

/// Of each playbook and grade, so many of the best courses are kept.
const KEPT: usize = 3;
/// Odds that are this share of those wanted will do, for they are only a rule of thumb.
const NEARLY: f32 = 0.7;
/// Against an enemy who is this many times as strong, a defense has everyone in its main line.
const OUTNUMBERED: f32 = 1.75;

/// A course that is still in the running.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Contender {
    playbook: Playbook,
    main: usize,
    /// The plan in hand has none.
    appraisal: Option<Appraisal>,
    queues: Vec<Vec<Job>>,
    /// The margin and the losses of each rehearsal.
    results: Vec<(f32, f32)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Planning {
    pub reason: String,
    pub estimate: Estimate,
    seed: u64,
    /// The plan in hand, if it may be kept: its playbook, and what is left of its jobs.
    incumbent: Option<(Playbook, Vec<Vec<Job>>)>,
    /// Whether the estimate has the threats from those who have not been seen.
    has_supposed: bool,
    /// By objective.
    studies: Vec<Study>,
    tables: Option<Tables>,
    /// How many courses have been dealt, and a hash of each different one with whether it passed.
    dealt: u32,
    seen: BTreeSet<(u32, bool)>,
    best: Vec<(Course, Appraisal)>,
    contenders: Vec<Contender>,
}

/// What planning needs of its commander.
#[derive(Clone, Copy)]
pub(super) struct Habits<'a> {
    pub temperament: &'a Temperament,
    pub level: Difficulty,
}

impl Planning {
    pub fn new(
        reason: String,
        estimate: Estimate,
        seed: u64,
        incumbent: Option<(Playbook, Vec<Vec<Job>>)>,
    ) -> Self {
        Self {
            reason,
            estimate,
            seed,
            incumbent,
            has_supposed: false,
            studies: Vec::new(),
            tables: None,
            dealt: 0,
            seen: BTreeSet::new(),
            best: Vec::new(),
            contenders: Vec::new(),
        }
    }

    /// Does one second's work. Gives the plan once it is made.
    pub fn work(
        &mut self,
        setting: &defilade_model::Setting,
        atlas: &mut Atlas,
        habits: Habits,
    ) -> Option<Plan> {
        let estimate = self.estimate.clone();
        let (mut chart, rules) = (atlas.open(setting, &estimate), &setting.catalog.staff);
        let class = estimate
            .of_arm(Arm::Line)
            .next()
            .map_or(MobilityClass::Tracked, |group| estimate.troops[group].class);
        if !std::mem::replace(&mut self.has_supposed, true) {
            self.estimate.threats.extend(ground::unseen_threats(&mut chart, habits.temperament, class));
            return None;
        }
        if let Some(aim) = estimate.aims.get(self.studies.len()) {
            let platoons = estimate
                .troops
                .iter()
                .filter(|troop| !troop.is_delegated)
                .map(|troop| troop.able.len())
                .sum::<usize>();
            self.studies.push(ground::study(
                &mut chart,
                habits.temperament,
                aim,
                class,
                platoons.clamp(3, 40),
            ));
            return None;
        }
        if self.tables.is_none() {
            let guesses = self.guesses(&mut chart, habits, 0..habits.level.guesses.max(3));
            self.tables = Some(Tables::new(&mut chart, &self.studies, &guesses));
        }
        if self.dealt < habits.level.courses {
            self.deal(habits, rules.courses_per_s.min(habits.level.courses - self.dealt));
            return None;
        }
        if self.contenders.is_empty() {
            self.shortlist(habits);
        }
        let is_worth_it =
            habits.temperament.rehearsal && habits.level.rehearsed > 0 && self.contenders.len() > 1;
        if is_worth_it && self.rehearse(&mut chart, habits, rules.rehearsals_per_s) {
            return None;
        }
        Some(self.choose(&mut chart, habits))
    }

    fn tables(&self) -> &Tables {
        self.tables.as_ref().expect("the tables are made before any course")
    }

    /// Guesses are keyed by their number, so that every course meets the same ones.
    fn guesses(&self, chart: &mut Chart, habits: Habits, numbers: std::ops::Range<u32>) -> Vec<Vec<Foe>> {
        let draws = Draws::new(self.seed, "guess");
        numbers
            .map(|number| {
                guess::guess(chart, &self.studies, &habits.temperament.memory, draws.key(number.into()))
            })
            .collect()
    }

    fn deal(&mut self, habits: Habits, count: u32) {
        for number in self.dealt..self.dealt + count {
            let (playbook, draws) = (
                Playbook::ALL[number as usize % Playbook::ALL.len()],
                Draws::new(self.seed, "course").key(number.into()),
            );
            let Some(course) =
                course::deal(&self.estimate, self.tables(), playbook, habits.level.masses, draws)
            else {
                continue;
            };
            let mut appraisal =
                self.tables().appraise(&self.estimate, &self.studies, habits.temperament, &course);
            let parts = course
                .parts
                .iter()
                .flatten()
                .map(|part| (part.aim * 64 + part.role as usize) * 8 + part.place);
            let hash = parts.fold(playbook as u64, |hash, part| mix(hash, part as u64)) as u32;
            if !self.seen.insert((hash, appraisal.grade <= Grade::Risky)) {
                continue;
            }
            // A rule of thumb cannot tell close courses apart, so another of them comes first in each battle.
            let whim = Draws::new(self.seed, "whim").key(hash.into()).between(-0.5, 0.5);
            appraisal.score += whim * habits.level.tolerance * self.estimate.stakes();
            let is_alike =
                |one: &(Course, Appraisal)| (one.0.playbook, one.1.grade) == (playbook, appraisal.grade);
            let alike: Vec<usize> =
                (0..self.best.len()).filter(|&index| is_alike(&self.best[index])).collect();
            // The same main effort competes only with itself, so that those kept differ.
            let twin = alike.iter().copied().find(|&index| is_twin(&self.best[index].0, &course));
            let worst =
                alike.iter().copied().min_by(|&a, &b| self.best[a].1.score.total_cmp(&self.best[b].1.score));
            match twin.or(worst.filter(|_| alike.len() >= KEPT)) {
                Some(index) if appraisal.score > self.best[index].1.score => {
                    self.best[index] = (course, appraisal)
                }
                Some(_) => {}
                None => self.best.push((course, appraisal)),
            }
        }
        self.dealt += count;
    }

    /// Takes the best of each playbook and then the next best, of those that pass the tests.
    fn shortlist(&mut self, habits: Habits) {
        let attacks = |course: &Course| !self.tables().is_defensible[course.main];
        let aim = |course: &Course| &self.estimate.aims[course.main];
        let races = |course: &Course| {
            course.playbook == Playbook::Securing && self.tables().is_contested[course.main]
        };
        let mut allowed: Vec<&(Course, Appraisal)> =
            self.best.iter().filter(|one| one.1.grade <= Grade::Risky).collect();
        // Each preference narrows the choice, unless it would leave none.
        let mut prefer = |accepts: &dyn Fn(&Course) -> bool| {
            let is_possible = allowed.iter().any(|one| accepts(&one.0));
            allowed.retain(|one| !is_possible || accepts(&one.0));
            is_possible
        };
        prefer(&|course| Some(course.playbook) == habits.temperament.playbook);
        // One who has too little does not settle for it while anything can be gained.
        let must_gain = self.estimate.is_behind() && prefer(&|course| aim(course).holder != Holder::Ours);
        // What nobody has yet is seized before the enemy settles there, and where he is likely to be weakest.
        if self.estimate.forces.is_empty() && prefer(&races) && habits.level.masses {
            prefer(&|course| self.estimate.axis.lane(aim(course).at) != 1);
        }
        // Parts of a far weaker force that wait behind or stand in front are beaten one by one.
        if OUTNUMBERED * self.estimate.own().value() <= self.estimate.enemy().value() {
            prefer(&|course| attacks(course) || course.is_in_one_line(&self.estimate));
        }
        let allowed = || allowed.iter().copied();
        // Much lower odds than it wants are taken only where massing gives none better.
        let has_sound_attack = allowed().any(|one| {
            one.1.grade == Grade::Sound && attacks(&one.0) && one.0.playbook != Playbook::Securing
        });
        let mut passed: Vec<&(Course, Appraisal)> = allowed()
            .filter(|one| {
                !has_sound_attack
                    || one.1.grade == Grade::Sound
                    || one.1.ratio >= NEARLY * habits.temperament.attack_ratio
            })
            .collect();
        passed.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
        let rank = |index: usize| {
            passed[..index].iter().filter(|one| one.0.playbook == passed[index].0.playbook).count()
        };
        let mut order: Vec<usize> = (0..passed.len()).collect();
        order.sort_by_key(|&index| rank(index));
        let mut courses: Vec<(Course, Appraisal)> = order
            .into_iter()
            .take(habits.level.rehearsed.max(4) as usize)
            .map(|index| passed[index].clone())
            .collect();
        if courses.is_empty() {
            let course = course::stand(&self.estimate);
            courses.push((
                course.clone(),
                self.tables().appraise(&self.estimate, &self.studies, habits.temperament, &course),
            ));
        }
        let contender = |(course, appraisal): (Course, Appraisal)| {
            let queues = detail::queues(&self.estimate, &self.studies, self.tables(), &course);
            Contender {
                playbook: course.playbook,
                main: course.main,
                appraisal: Some(appraisal),
                queues,
                results: Vec::new(),
            }
        };
        self.contenders = courses.into_iter().map(contender).collect();
        let is_gaining =
            |job: &Job| self.estimate.aims.iter().any(|aim| job.serves(aim) && aim.holder != Holder::Ours);
        // Without a rehearsal there is nothing to compare the plan in hand by.
        if let Some((playbook, queues)) = self.incumbent.take().filter(|one| {
            habits.temperament.rehearsal
                && habits.level.rehearsed > 0
                && (!must_gain || one.1.iter().flatten().any(is_gaining))
        }) {
            let jobs = || queues.iter().flatten();
            let main = (0..self.estimate.aims.len())
                .rev()
                .max_by_key(|&aim| jobs().filter(|job| job.serves(&self.estimate.aims[aim])).count());
            self.contenders.push(Contender {
                playbook,
                main: main.unwrap_or(0),
                appraisal: None,
                queues,
                results: Vec::new(),
            });
        }
    }

    /// Fights up to `budget` rehearsals, of one contender. Gives whether there was any left to fight.
    fn rehearse(&mut self, chart: &mut Chart, habits: Habits, budget: u32) -> bool {
        let Some(index) =
            self.contenders.iter().position(|one| one.results.len() < habits.level.guesses as usize)
        else {
            return false;
        };
        let done = self.contenders[index].results.len() as u32;
        let own = rehearsal::pieces(chart, self.tables(), habits.temperament, &self.contenders[index].queues);
        let guesses = self.guesses(chart, habits, done..habits.level.guesses.min(done + budget));
        let draws = Draws::new(self.seed, "rehearsal");
        let fight = |(number, foes): (usize, &Vec<Foe>)| {
            rehearsal::fight(chart, &own, foes, draws.key(u64::from(done) + number as u64))
        };
        self.contenders[index].results.par_extend(guesses.par_iter().enumerate().map(fight));
        true
    }
}

/// Whether two courses have the same main effort, from the same side.
fn is_twin(one: &Course, other: &Course) -> bool {
    let sector = |course: &Course| {
        course
            .parts
            .iter()
            .flatten()
            .filter(|part| part.aim == course.main && part.role.assaults())
            .map(|part| part.place)
            .max()
    };
    one.main == other.main && sector(one) == sector(other)
}
