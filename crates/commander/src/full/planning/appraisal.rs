//! Culling and scoring courses by rule of thumb, a few hundred nanoseconds each.

use defilade_model::{GamePhase, Holder, Role, Temperament};
use serde::{Deserialize, Serialize};

use super::course::{Course, MAIN, Part};
use super::ground::Study;
use super::guess::Foe;
use crate::full::aims::Purpose;
use crate::full::atlas::Chart;
use crate::full::estimate::Estimate;
use crate::full::roster::Arm;

/// An attack at these odds succeeds half the time, and a defense against them does.
const EVEN_ODDS: f32 = 1.6;
/// What multiplies the weight of an attack from a flank, and of one that is seen all the way.
const FLANKING: f32 = 1.2;
const EXPOSED: f32 = 0.5;
/// An approach with these tolls is half as bad as that.
const TOLLS_S: f32 = 1500.0;
/// Those who drive onto a place that the enemy has reached come in column, and count this share.
const IN_COLUMN: f32 = 0.4;
/// An enemy who comes after the attack counts this share, as does a reserve.
const LATE: f32 = 0.35;
/// The loser of a fight loses this share, and the winner half that of the loser's strength.
const BEATEN: f32 = 0.5;
/// An objective that is left for later counts this share of its points, and the whole time that share of the stakes.
const LATER: f32 = 0.6;
const TIME_WORTH: f32 = 0.15;
/// An objective can be defended if the force is there this long before the enemy's main body.
const HEAD_START_S: f32 = 420.0;
/// Not even the boldest attacks at lower odds.
const LEAST_RATIO: f32 = 0.25;
/// An enemy who has been there this long has taken up positions.
const SETTLED_S: f32 = 180.0;
/// The speed between an objective and the positions in front of it, as the crow flies.
const FORWARD_MPS: f32 = 4.0;
/// Troops in those count this share. Breaking contact costs them far more than the coarse model shows.
pub(super) const FORWARD_SHARE: f32 = 0.5;

/// What every appraisal looks up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tables {
    /// By group, objective and sector: the seconds to the start of an attack. The last is the objective itself.
    times_s: Vec<Vec<[f32; 6]>>,
    /// By objective: the enemy's value that is expected there, each part with when.
    threats: Vec<Vec<(f32, f32)>>,
    pub is_defensible: Vec<bool>,
    /// Whether the enemy is not expected to be settled there when the force can be.
    pub is_contested: Vec<bool>,
    /// Whether hardly any enemy is expected.
    pub is_empty: Vec<bool>,
    /// Combat power for value, of its own troops over the enemy's.
    edge: f32,
}

/// How far a course meets the tests, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Grade {
    /// Every attack has the odds that are wanted.
    Sound,
    /// They are lower, but not hopeless.
    Risky,
    Hopeless,
    TooLate,
    NoWay,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Appraisal {
    pub grade: Grade,
    pub score: f32,
    /// The odds at the main effort.
    pub ratio: f32,
}

/// What one course brings to one objective.
#[derive(Clone, Copy, Default)]
struct Effort {
    weight: f32,
    value: f32,
    /// When the first and the last get there.
    times_s: Option<(f32, f32)>,
    attacks: bool,
}

impl Tables {
    pub fn new(chart: &mut Chart, studies: &[Study], guesses: &[Vec<Foe>]) -> Self {
        let estimate = chart.estimate;
        let mut times_s = Vec::new();
        for troop in &estimate.troops {
            let row = estimate.aims.iter().zip(studies).map(|(aim, study)| {
                std::array::from_fn(|sector| match study.approaches.get(sector) {
                    _ if !troop.is_able() || !aim.has_footing(chart.setting, troop.class) => f32::INFINITY,
                    Some(Some(approach)) => chart.wary_s(troop.class, troop.at, approach.start).0,
                    Some(None) if sector > 0 => f32::INFINITY,
                    _ => chart.time_s(troop.class, aim.at, troop.at),
                })
            });
            times_s.push(row.collect::<Vec<[f32; 6]>>());
        }
        let mut threats = vec![Vec::new(); estimate.aims.len()];
        for foe in guesses.iter().flatten() {
            foe.goal.into_iter().for_each(|(aim, time_s)| {
                threats[aim].push((time_s, foe.piece.strength.value() / guesses.len() as f32))
            });
        }
        let (own, enemy) = (estimate.own(), estimate.enemy());
        let edge =
            if enemy.value() > 0.0 { own.ratio(&enemy) * enemy.value() / own.value().max(1.0) } else { 1.0 };
        let mut tables = Self {
            times_s,
            threats,
            is_defensible: Vec::new(),
            is_contested: Vec::new(),
            is_empty: Vec::new(),
            edge,
        };
        for (index, aim) in estimate.aims.iter().enumerate() {
            let before = tables.threat(index, tables.march_s(estimate, index) + HEAD_START_S);
            tables
                .is_defensible
                .push(aim.is_kept() && (aim.holder == Holder::Ours || before < own.value() / 25.0));
            let settled = tables.threat(index, (tables.march_s(estimate, index) - SETTLED_S).max(0.0));
            tables
                .is_contested
                .push(aim.is_kept() && aim.holder == Holder::Open && settled < own.value() / 25.0);
            tables.is_empty.push(tables.threat(index, f32::INFINITY) < own.value() / 25.0);
        }
        tables
    }

    /// The enemy's value that is expected at an objective by some time.
    pub fn threat(&self, aim: usize, by_s: f32) -> f32 {
        self.threats[aim].iter().filter(|one| one.0 <= by_s).map(|one| one.1).sum()
    }

    /// When the first of the enemy is expected there.
    pub fn arrival_s(&self, aim: usize) -> f32 {
        self.threats[aim].iter().map(|one| one.0).fold(f32::INFINITY, f32::min)
    }

    /// The march of the nearest group of the line.
    pub fn march_s(&self, estimate: &Estimate, aim: usize) -> f32 {
        estimate.of_arm(Arm::Line).map(|group| self.times_s[group][aim][5]).fold(f32::INFINITY, f32::min)
    }

    /// When a group is at the start of its attack, or else at its objective.
    pub fn time_s(&self, group: usize, part: Part) -> f32 {
        let is_forming = part.role.assaults() || matches!(part.role, Role::Fix | Role::Feint);
        self.times_s[group][part.aim][if is_forming { part.place } else { 5 }]
    }

    fn efforts(&self, estimate: &Estimate, studies: &[Study], course: &Course) -> Vec<Effort> {
        let mut efforts = vec![Effort::default(); estimate.aims.len()];
        for (group, part) in
            course.parts.iter().enumerate().filter_map(|(group, part)| Some((group, (*part)?)))
        {
            let approach = studies[part.aim].approaches[part.place].filter(|_| part.role.assaults());
            let share = match (part.role, approach) {
                (_, Some(approach)) => {
                    (EXPOSED + (1.0 - EXPOSED) / (1.0 + approach.tolls_s / TOLLS_S))
                        * if part.place == MAIN { 1.0 } else { FLANKING }
                }
                (Role::Reserve | Role::Feint | Role::Fix, _) => 1.3 * LATE,
                (Role::Reconnoiter | Role::Screen, _) => continue,
                (Role::Secure, _) if !self.is_defensible[part.aim] => IN_COLUMN,
                (Role::Defend | Role::Delay, _) if part.place != MAIN => FORWARD_SHARE,
                _ => 1.0,
            };
            let (effort, value) = (&mut efforts[part.aim], estimate.troops[group].strength.value());
            (effort.weight, effort.value) = (effort.weight + share * value, effort.value + value);
            effort.attacks |= part.role.assaults();
            if part.role.assaults() || matches!(part.role, Role::Secure | Role::Defend) {
                let time_s = self.time_s(group, part) + approach.map_or(0.0, |approach| approach.closing_s);
                effort.times_s = Some(
                    effort
                        .times_s
                        .map_or((time_s, time_s), |(first, last)| (first.min(time_s), last.max(time_s))),
                );
            }
        }
        efforts
    }

    pub fn appraise(
        &self,
        estimate: &Estimate,
        studies: &[Study],
        temperament: &Temperament,
        course: &Course,
    ) -> Appraisal {
        let mut appraisal = Appraisal { grade: Grade::Sound, score: 0.0, ratio: 0.0 };
        let own_ratio = if estimate.phase == GamePhase::End { 0.9 } else { 1.6 } - temperament.boldness;
        // Whoever hands an objective down has weighed the odds, with those who attack beside it.
        let least_ratio = if estimate.is_directed { LEAST_RATIO } else { own_ratio.max(LEAST_RATIO) };
        let efforts = self.efforts(estimate, studies, course);
        for (index, (aim, effort)) in estimate.aims.iter().zip(&efforts).enumerate() {
            let whole = self.threat(index, f32::INFINITY);
            let Some((first_s, last_s)) = effort.times_s else {
                let is_safe = aim.holder == Holder::Ours && self.is_empty[index];
                appraisal.score += aim.points
                    * if is_safe {
                        1.0
                    } else {
                        LATER * f32::from(estimate.phase != GamePhase::End && aim.purpose != Purpose::Destroy)
                    };
                continue;
            };
            let there = self.threat(index, if effort.attacks { last_s } else { first_s + HEAD_START_S });
            let is_attack = aim.holder != Holder::Ours && (effort.attacks || !self.is_defensible[index]);
            let ratio =
                (self.edge * effort.weight / (there + LATE * (whole - there)).max(f32::EPSILON)).min(99.0);
            let odds = if is_attack {
                ratio / EVEN_ODDS
            } else {
                EVEN_ODDS * self.edge * effort.weight / whole.max(f32::EPSILON)
            }
            .min(99.0);
            let is_too_few = match aim.purpose {
                Purpose::Pass(value) => effort.value < value.min(estimate.own().value() * 0.8),
                _ => false,
            };
            let chance = odds * odds / (1.0 + odds * odds) * f32::from(!is_too_few);
            let losses = BEATEN * ((1.0 - chance) * effort.value + chance * whole / 2.0);
            let kills = BEATEN * (chance * whole + (1.0 - chance) * effort.value / 2.0);
            let points = if aim.purpose == Purpose::Destroy { 0.0 } else { aim.points };
            appraisal.score += points * chance
                + estimate.loss_points * (kills / estimate.whole[1] - losses / estimate.whole[0]);
            appraisal.grade = appraisal.grade.max(match () {
                () if last_s.is_infinite() => Grade::NoWay,
                () if last_s > estimate.left_s && aim.holder != Holder::Ours => Grade::TooLate,
                () if !is_attack || ratio >= temperament.attack_ratio => Grade::Sound,
                // Nobody drives in column at an enemy whom he does not far outweigh, unless he is told to.
                () if !effort.attacks && self.is_contested[index] => Grade::Risky,
                () if !effort.attacks && temperament.playbook != Some(course.playbook) => Grade::Hopeless,
                () if ratio >= (least_ratio + 0.5 * aim.failures as f32).min(temperament.attack_ratio) => {
                    Grade::Risky
                }
                () => Grade::Hopeless,
            });
            if index == course.main {
                appraisal.ratio = ratio;
                appraisal.score -=
                    TIME_WORTH * estimate.stakes() * (last_s / estimate.left_s.max(1.0)).min(1.0);
            }
        }
        let is_caught = |(group, part): (usize, &Option<Part>)| {
            part.is_some_and(|part| self.is_caught(estimate, studies, group, part))
        };
        if temperament.playbook != Some(course.playbook) && course.parts.iter().enumerate().any(is_caught) {
            appraisal.grade = appraisal.grade.max(Grade::TooLate);
        }
        appraisal
    }

    /// Whether a group would meet the enemy before it is set in its forward position.
    fn is_caught(&self, estimate: &Estimate, studies: &[Study], group: usize, part: Part) -> bool {
        if !matches!(part.role, Role::Defend | Role::Delay) || part.place == MAIN {
            return false;
        }
        let (post, aim) = (studies[part.aim].posts[part.place][0].at, estimate.aims[part.aim].at);
        let ours_s = estimate.troops[group].at.distance(post) / FORWARD_MPS + SETTLED_S;
        ours_s > self.arrival_s(part.aim) - post.distance(aim) / FORWARD_MPS
    }
}
