//! Fighting a plan out in the aggregate model.

use defilade_aggregate::{Leg, Piece, Prize, Skirmish, Way};
use defilade_base::{Draws, Vec2};
use defilade_model::{GamePhase, Holder, Role, Temperament};

use super::appraisal::{FORWARD_SHARE, Tables};
use super::guess::Foe;
use crate::full::aims::Purpose;
use crate::full::atlas::Chart;
use crate::full::missions::Job;
use crate::full::roster::{Arm, Troop};

/// A move that is shorter than this goes straight, and one shorter than that is none.
const SHORT_M: f32 = 900.0;
const THERE_M: f32 = 350.0;
/// Defenders and reserves go on to other things this long after the enemy has come.
const WEATHERED_S: f32 = 720.0;
/// The gates of later attacks follow those of the first.
const LATER_GATES: u32 = 1000;

/// The way of a group from one place to the next, on its way to `anchor` if that is known.
pub(crate) fn way(chart: &mut Chart, troop: &Troop, from: Vec2, job: &Job) -> Way {
    match &job.aim {
        _ if from.distance(job.to) <= SHORT_M => chart.straight(troop.class, from, job.to),
        _ if from == troop.at => chart.way_from(troop.class, from, job.to, job.is_wary()),
        Some(aim) if job.to.distance(aim.at) <= aim.radius_m => chart.way_to(troop.class, from, aim.at),
        _ => chart.straight(troop.class, from, job.to),
    }
}

/// The objectives that no job is for, in the order in which they would be taken afterward.
fn later_aims(chart: &Chart, queues: &[Vec<Job>], mut from: Vec2) -> Vec<usize> {
    let aims = &chart.estimate.aims;
    let is_covered = |aim: usize| {
        queues.iter().flatten().any(|job| {
            job.serves(&aims[aim]) && (job.role.assaults() || matches!(job.role, Role::Secure | Role::Defend))
        })
    };
    let (mut left, mut order) = (
        (0..aims.len())
            .filter(|&aim| aims[aim].purpose == Purpose::Occupy && !is_covered(aim))
            .collect::<Vec<_>>(),
        Vec::new(),
    );
    while let Some(next) = (0..left.len())
        .min_by(|&a, &b| aims[left[a]].at.distance(from).total_cmp(&aims[left[b]].at.distance(from)))
    {
        order.push(left.remove(next));
        from = aims[order[order.len() - 1]].at;
    }
    order
}

/// Its own groups, each with what it would do under `queues` and afterward.
pub(crate) fn pieces(
    chart: &mut Chart,
    tables: &Tables,
    temperament: &Temperament,
    queues: &[Vec<Job>],
) -> Vec<Piece> {
    let (estimate, mut pieces) = (chart.estimate, Vec::new());
    let index_of = |job: &Job| estimate.aims.iter().position(|aim| job.serves(aim));
    let ends = queues
        .iter()
        .zip(&estimate.troops)
        .filter(|(_, troop)| troop.arm == Arm::Line)
        .filter_map(|(queue, _)| Some(queue.last()?.to));
    let later =
        later_aims(chart, queues, defilade_base::math::centroid(ends).unwrap_or(estimate.axis.friends));
    let mut garrisoned = Vec::new();
    for (group, (troop, queue)) in
        estimate.troops.iter().zip(queues).enumerate().filter(|(_, (troop, _))| troop.is_able())
    {
        let (mut at, mut legs, mut after_losses) = (troop.at, Vec::new(), 0.0);
        for job in queue {
            let mut leg = Leg {
                after_losses,
                breaks_contact: job.role == Role::Withdraw || job.is_released,
                is_deployed: job.role.assaults(),
                ..Leg::along(way(chart, troop, at, job))
            };
            if job.is_gated() {
                (leg.gate, leg.not_before_s) =
                    (index_of(job).map(|aim| aim as u32), estimate.not_before.since(estimate.now) as f32);
            }
            after_losses = job.leaves_at.map_or(0.0, |share| {
                share * temperament.acceptable_losses / if job.role == Role::Delay { 3.0 } else { 1.0 }
            });
            if at.distance(job.to) > THERE_M || leg.gate.is_some() {
                at = job.to;
                legs.push(leg);
            }
        }
        let (last, aim) = (queue.last(), queue.last().and_then(index_of));
        let keeps = last.is_some_and(|job| matches!(job.role, Role::Secure | Role::Defend));
        let is_garrison = keeps && !garrisoned.contains(&aim) && aim.is_some_and(|aim| !tables.is_empty[aim]);
        garrisoned.extend(keeps.then_some(aim));
        let weathered_s = aim
            .map(|aim| tables.arrival_s(aim))
            .filter(|time_s| time_s.is_finite())
            .map_or(0.0, |time_s| time_s + WEATHERED_S);
        let not_before_s = if last.is_some_and(|job| job.role.assaults() || job.role == Role::Fix) {
            0.0
        } else {
            weathered_s
        };
        let own = aim.filter(|_| !keeps && last.is_some_and(|job| !job.role.assaults()));
        // After the end game's plan there is time for no other.
        let later = later.iter().copied().take(if estimate.phase == GamePhase::End { 1 } else { usize::MAX });
        for aim in own.into_iter().chain(later).filter(|_| troop.arm == Arm::Line && !is_garrison) {
            let way = chart.way_to(
                troop.class,
                std::mem::replace(&mut at, estimate.aims[aim].at),
                estimate.aims[aim].at,
            );
            legs.push(Leg {
                not_before_s,
                gate: Some(LATER_GATES + aim as u32),
                is_deployed: true,
                ..Leg::along(way)
            });
        }
        let facing =
            last.and_then(|job| (job.toward - job.to).try_normalize()).unwrap_or(estimate.axis.forward());
        let stood_s = queue
            .first()
            .filter(|job| job.role == Role::Defend)
            .and_then(|job| job.began)
            .map_or(0, |began| estimate.now.since(began));
        let is_forward = queue.iter().any(|job| job.leaves_at.is_some());
        pieces.push(Piece {
            side: 0,
            key: group as u64,
            strength: troop.strength * if is_forward { FORWARD_SHARE } else { 1.0 },
            at: troop.at,
            spread_m: troop.spread_m(),
            facing,
            stood_s: stood_s as f32,
            legs,
        });
    }
    pieces
}

/// The margin in points that one rehearsal ends with, and the share of its strength that is lost in it.
pub(crate) fn fight(chart: &Chart, own: &[Piece], foes: &[Foe], draws: Draws) -> (f32, f32) {
    let estimate = chart.estimate;
    let prize = |aim: &crate::full::aims::Aim| {
        let holder = match aim.holder {
            Holder::Ours => Some(0),
            Holder::Theirs => Some(1),
            Holder::Open => None,
        };
        Prize { at: aim.at, radius_m: aim.radius_m, holder }
    };
    let pieces = own.iter().chain(foes.iter().map(|foe| &foe.piece)).collect();
    let upshot =
        Skirmish { pieces, prizes: estimate.aims.iter().map(prize).collect(), duration_s: estimate.left_s }
            .fight(chart.setting, draws);
    let points = estimate.aims.iter().zip(upshot.holders).map(|(aim, holder)| match (aim.purpose, holder) {
        (Purpose::Destroy, _) | (_, None) => 0.0,
        (_, Some(0)) => aim.points,
        (Purpose::Occupy, _) => -aim.points,
        _ => 0.0,
    });
    let [lost, destroyed] = [0, 1].map(|side| upshot.lost[side] / estimate.whole[side]);
    (
        points.sum::<f32>() + estimate.loss_points * (destroyed - lost),
        upshot.lost[0] / estimate.own().value().max(1.0),
    )
}
