//! Guesses at the enemy: where he is and what he will do, drawn from the estimate alone.

use defilade_aggregate::{Leg, Piece, Strength};
use defilade_base::{Draws, Vec2};
use defilade_model::{Holder, Memory};
use defilade_terrain::MobilityClass::Tracked;

use super::ground::Study;
use crate::full::aims::Purpose;
use crate::full::atlas::Chart;
use crate::full::estimate::{NEAR_M, Source};
use crate::full::lessons;
use crate::full::spots::Force;

/// Unseen troops are cut into about so many parts in all.
const PARTS: f32 = 5.0;
/// The chance that a part goes where the one before it does, and that one which has an objective goes on to another.
const MASSING: f32 = 0.25;
const ROVING: f32 = 0.5;
/// What lies in the center draws this many times as much of him.
const CENTER: f32 = 2.0;
/// It stays about this long first.
const STAY_S: (f32, f32) = (400.0, 1500.0);
/// Nobody comes nearer than this unseen.
const UNSEEN_M: f32 = 600.0;
/// A spot is off by this much for each second of its age.
const DRIFT_MPS: f32 = 0.4;
/// A force that is slower than this stands.
const STANDING_MPS: f32 = 1.0;
/// The chance that an enemy of whom nothing is known is on the objectives already, and not on his way from beyond.
const SETTLED: f32 = 0.6;

/// One enemy unit in a guess.
#[derive(Clone, Debug)]
pub(crate) struct Foe {
    pub piece: Piece,
    /// The objective that it is at or makes for, and when it gets there.
    pub goal: Option<(usize, f32)>,
}

struct Guesser<'a, 'b> {
    chart: &'a mut Chart<'b>,
    studies: &'a [Study],
    /// How likely he is to want each objective.
    wants: Vec<f32>,
    draws: Draws,
    foes: Vec<Foe>,
}

/// One guess.
pub(crate) fn guess(chart: &mut Chart, studies: &[Study], memory: &Memory, draws: Draws) -> Vec<Foe> {
    let estimate = chart.estimate;
    let wants = estimate.aims.iter().map(|aim| match aim.purpose {
        Purpose::Occupy => {
            let lane = estimate.axis.lane(aim.at);
            aim.points.max(1.0) * lessons::liking(memory, lane) * if lane == 1 { CENTER } else { 1.0 }
        }
        Purpose::Stand => f32::EPSILON,
        _ => 0.0,
    });
    let mut guesser = Guesser { chart, studies, wants: wants.collect(), draws, foes: Vec::new() };
    estimate.forces.iter().for_each(|force| guesser.place(force));
    let part_value = estimate.whole[1] / PARTS;
    estimate.sources.iter().for_each(|source| guesser.scatter(source, part_value));
    guesser.foes
}

impl Guesser<'_, '_> {
    /// Draws an objective by how much he wants it, times `bias`.
    fn draw_aim(&mut self, bias: impl Fn(usize) -> f32) -> usize {
        let weights: Vec<f32> = (0..self.wants.len()).map(|aim| self.wants[aim] * bias(aim)).collect();
        let mut left = self.draws.uniform() * weights.iter().sum::<f32>();
        let drawn = weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        });
        drawn.unwrap_or(weights.len() - 1)
    }

    /// The objective that a place belongs to, if any.
    fn aim_at(&self, at: Vec2) -> Option<usize> {
        let aims = &self.chart.estimate.aims;
        let beyond_m = |aim: &usize| aims[*aim].at.distance(at) - aims[*aim].radius_m;
        let near = (0..aims.len()).filter(|aim| beyond_m(aim) <= NEAR_M && aims[*aim].holder != Holder::Ours);
        near.min_by(|a, b| beyond_m(a).total_cmp(&beyond_m(b)))
    }

    fn add(
        &mut self,
        strength: Strength,
        at: Vec2,
        stood_s: f32,
        mut legs: Vec<Leg>,
        goal: Option<(usize, f32)>,
    ) {
        let estimate = self.chart.estimate;
        let next = self.draw_aim(|aim| f32::from(goal.is_none_or(|goal| goal.0 != aim)));
        if self.draws.chance(ROVING) && estimate.aims[next].purpose == Purpose::Occupy {
            let from = legs.last().and_then(|leg| leg.way.points().next_back()).unwrap_or(at);
            let not_before_s = goal.map_or(0.0, |goal| goal.1) + self.draws.between(STAY_S.0, STAY_S.1);
            legs.push(Leg {
                not_before_s,
                ..Leg::along(self.chart.way_to(Tracked, from, estimate.aims[next].at))
            });
        }
        let (key, facing) =
            (1000 + self.foes.len() as u64, (estimate.axis.friends - at).normalize_or(Vec2::Y));
        let piece = Piece {
            side: 1,
            key,
            strength,
            at,
            spread_m: 10.0 * strength.value().sqrt(),
            facing,
            stood_s,
            legs,
        };
        self.foes.push(Foe { piece, goal });
    }

    fn place(&mut self, force: &Force) {
        let estimate = self.chart.estimate;
        let age_s = estimate.now.since(force.seen) as f32;
        let at = self
            .chart
            .setting
            .terrain
            .grid()
            .clamp(force.at + self.draws.normal_pair() * DRIFT_MPS * age_s, 0.0);
        let Some(heading) = force.velocity.try_normalize().filter(|_| force.velocity.length() > STANDING_MPS)
        else {
            // One that has stood since the start has dug in since then.
            let is_settled = estimate.sources.iter().any(|source| source.at.distance(at) <= NEAR_M);
            let stood_s = if is_settled { estimate.now.0 as f32 } else { age_s + 120.0 };
            return self.add(force.strength, at, stood_s, Vec::new(), self.aim_at(at).map(|aim| (aim, 0.0)));
        };
        let aim = self.draw_aim(|aim| {
            let ahead = 1.0 + (estimate.aims[aim].at - at).normalize_or(heading).dot(heading);
            ahead * ahead * ahead / (NEAR_M + estimate.aims[aim].at.distance(at))
        });
        self.march(force.strength, at, aim, age_s);
    }

    /// Has a unit make for an objective. It set off `since_s` ago, and has not been seen since.
    fn march(&mut self, strength: Strength, from: Vec2, aim: usize, since_s: f32) {
        let estimate = self.chart.estimate;
        let way = self.chart.way_to(Tracked, from, estimate.aims[aim].at);
        let is_unseen = |time_s: &f32| {
            estimate
                .troops
                .iter()
                .all(|troop| !troop.is_able() || troop.at.distance(way.at(*time_s)) > UNSEEN_M)
        };
        let times_s = (1..=16).map(|step| since_s.min(way.time_s()) * step as f32 / 16.0);
        let gone_s = times_s.take_while(is_unseen).last().unwrap_or(0.0);
        let way = way.after(gone_s);
        let (at, arrival_s) = (way.at(0.0), way.time_s());
        let stood_s = if arrival_s < 1.0 { since_s - gone_s } else { 0.0 };
        self.add(strength, at, stood_s, vec![Leg::along(way)], Some((aim, arrival_s)));
    }

    fn scatter(&mut self, source: &Source, part_value: f32) {
        let estimate = self.chart.estimate;
        let parts = (source.strength.value() / part_value).round().max(1.0);
        let (strength, now_s) = (source.strength * (1.0 / parts), estimate.now.0 as f32);
        let is_beyond =
            estimate.is_supposed && self.aim_at(source.at).is_some() && !self.draws.chance(SETTLED);
        let from = if is_beyond {
            self.chart.setting.terrain.grid().clamp(2.0 * source.at - estimate.axis.friends, 0.0)
        } else {
            source.at
        };
        let mut last = None;
        for _ in 0..parts as u32 {
            let home = self.aim_at(from).filter(|_| !is_beyond);
            let drawn = self.draw_aim(|aim| {
                f32::from(
                    !estimate.is_supposed
                        || is_beyond
                        || home.is_none()
                        || estimate.aims[aim].holder != Holder::Ours,
                )
            });
            match home {
                Some(home) => {
                    let aim = if estimate.is_supposed && estimate.aims[drawn].holder != Holder::Ours {
                        drawn
                    } else {
                        home
                    };
                    let likely = &self.studies[aim].likely;
                    let at = likely[self.draws.index(likely.len())];
                    self.add(strength, at, now_s + 300.0, Vec::new(), Some((aim, 0.0)));
                }
                None => {
                    let aim = *last.insert(last.filter(|_| self.draws.chance(MASSING)).unwrap_or(drawn));
                    self.march(strength, from, aim, now_s);
                }
            }
        }
    }
}
