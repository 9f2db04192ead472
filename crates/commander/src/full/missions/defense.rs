//! Securing, defending and delaying, and the reserve.

use defilade_model::{GamePhase, Holder, Mission, Role};

use super::{Job, Review, Station};
use crate::full::planning::{APART_M, POST_M};
use crate::full::roster::Arm;

/// From farther than this a platoon fights its way to its post. From nearer it just takes it up.
const AT_HAND_M: f32 = 450.0;
/// The radius of a platoon's own engagement area.
const ENGAGEMENT_M: f32 = 100.0;
/// A forward position is given up with the enemy this near in force, and a delaying one with him that near.
const OVERRUN_M: f32 = 500.0;
const DELAYING_M: f32 = 1200.0;
/// A reserve strikes at an enemy who is this near to the rim of an objective, and is worth this much.
const BREAK_IN_M: f32 = 300.0;
const WORTH_STRIKING: f32 = 45.0;
/// It joins an attack that is this late.
const STALLED_S: u32 = 240;

impl Review<'_> {
    pub(super) fn defend(&mut self, group: usize, job: &mut Job) -> bool {
        self.station(group, job, APART_M);
        for (index, at) in self.manned(group, job) {
            let Station { unit, to, has_arrived, .. } = job.stations[index];
            if has_arrived || at.distance(to) <= AT_HAND_M {
                job.stations[index].has_arrived = true;
                let area = job.posts.iter().find(|post| post.at == to).and_then(|post| post.toward);
                let mut mission = Mission::new(if job.role == Role::Delay { "occupy" } else { "stand-fast" })
                    .to(to)
                    .toward(area.unwrap_or(job.toward));
                mission.goal_radius_m = area.map(|_| POST_M);
                mission.target_radius_m = area.map(|_| ENGAGEMENT_M);
                // One who meets the enemy on the last stretch fights from the nearest cover.
                mission.procedures.on_contact = Some(defilade_model::DrillId::of("contact-halt"));
                let strongpoint = self.strongpoint(group, unit, mission).filter(|_| job.role != Role::Delay);
                self.want(unit, strongpoint.unwrap_or(mission));
            } else if !self.is_engaged(unit, job) && !self.pass(job, index, at) {
                job.stations[index].has_arrived = self.want(unit, Mission::new("attack").to(to));
            }
        }
        let Some(share) = job.leaves_at else { return false };
        let (troop, near_m) =
            (&self.troops[group], if job.role == Role::Delay { DELAYING_M } else { OVERRUN_M });
        let cause = if self.losses(group, job) > share * self.habits.temperament.acceptable_losses {
            format!("it has lost {:.0}% in its forward position", 100.0 * self.losses(group, job))
        } else if self.spots.value_in(self.setting, self.now, troop.at, near_m) > troop.strength.value() / 3.0
        {
            "the enemy is closing on it in force".to_owned()
        } else {
            return false;
        };
        if let Some(next) = self.queues[group].first_mut() {
            next.cause = Some(cause);
        }
        true
    }

    pub(super) fn wait_in_reserve(&mut self, group: usize, job: &mut Job) -> bool {
        self.station(group, job, 0.7 * APART_M);
        for (index, at) in self.manned(group, job) {
            if !self.pass(job, index, at) {
                self.want(job.stations[index].unit, Mission::new("move").to(job.stations[index].to));
            }
        }
        false
    }

    /// Throws a reserve at an enemy who has broken in, or into an attack that has stalled.
    pub(super) fn commit_reserve(&mut self, group: usize) {
        let troop = &self.troops[group];
        let Some(job) =
            self.queues[group].first().filter(|job| job.role == Role::Reserve && troop.arm == Arm::Line)
        else {
            return;
        };
        let is_late = |other: &Job| {
            other.role.assaults()
                && other.is_released
                && !self.is_won(other)
                && job.aim.as_ref().is_some_and(|aim| other.serves(aim))
                && self.now > other.due.after(STALLED_S)
        };
        let enemy = |aim: &&crate::full::aims::Aim| {
            self.spots.value_in(self.setting, self.now, aim.at, aim.radius_m + BREAK_IN_M)
        };
        let least_ratio =
            if self.phases.phase == GamePhase::End { 0.5 } else { 1.5 } - self.habits.temperament.boldness;
        let is_threatened = |aim: &&crate::full::aims::Aim| {
            aim.is_kept()
                && aim.watched.0 > 0
                && (aim.holder == Holder::Ours || job.serves(aim))
                && enemy(aim) >= WORTH_STRIKING
                && troop.strength.value() >= least_ratio * enemy(aim)
        };
        let (role, aim, cause) = if self.queues.iter().filter_map(|queue| queue.first()).any(is_late) {
            (Role::Finish, job.aim.clone(), "the attack has stalled".to_owned())
        } else if let Some(aim) = self.aims.iter().find(is_threatened).filter(|_| !self.is_under_way(job)) {
            (Role::Counterattack, Some(aim.clone()), format!("the enemy has broken into {}", aim.name))
        } else {
            return;
        };
        let Some(at) = aim.as_ref().map(|aim| aim.at) else { return };
        self.interrupt(
            group,
            Job {
                is_released: true,
                cause: Some(cause),
                ..Job::new(role, aim, at, at, self.now.after(STALLED_S))
            },
        );
    }
}
