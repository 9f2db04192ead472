//! Counter-reconnaissance: a group that waits drives off those who have come to watch the force.

use defilade_base::Vec2;
use defilade_model::{Holder, Mission, Role};

use super::{Job, Review, Station};
use crate::full::aims::{Aim, Purpose};
use crate::full::estimate::NEAR_M;
use crate::full::roster::Arm;

/// An outpost has stood within this distance of the group, no longer ago than that.
const REACH_M: f32 = 2200.0;
const FRESH_S: u32 = 120;
/// All that is known within this distance of it is outweighed so many times.
const ALONE_M: f32 = 2000.0;
const ODDS: f32 = 4.0;
/// It is looked for within this distance, by a group that comes at that speed.
const OUTPOST_M: f32 = 200.0;
const SPEED_MPS: f32 = 4.0;
/// It gives up this long after it is due.
const PATIENCE_S: u32 = 240;
/// Once the enemy has lost this share, those who stand alone are stragglers.
const FOUGHT: f32 = 0.05;

impl Review<'_> {
    /// Sends a reserve, or a group that waits for an attack to be called, at a lone outpost of the enemy's.
    pub(super) fn hunt_scouts(&mut self, group: usize) {
        let troop = &self.troops[group];
        let waits =
            |job: &Job| job.role == Role::Reserve || (job.is_gated() && self.phases.holds_back(self.now));
        let is_hunting = |job: &Job| job.role == Role::CounterReconnoiter;
        let is_free =
            troop.arm == Arm::Line && !troop.is_delegated && self.queues[group].first().is_some_and(waits);
        if !is_free || self.enemy_losses >= FOUGHT || self.queues.iter().flatten().any(is_hunting) {
            return;
        }
        let Some(at) = self.outpost(troop.at, troop.strength.value()) else { return };
        let name = format!("the outpost {}", crate::full::words::whence(troop.at, at));
        let aim = Aim { holder: Holder::Theirs, ..Aim::new(name, Purpose::Destroy, at, OUTPOST_M, 0.0) };
        let due = self.now.after((troop.at.distance(at) / SPEED_MPS) as u32);
        let cause = Some("the enemy has put out an outpost to watch us".to_owned());
        self.interrupt(group, Job { cause, ..Job::new(Role::CounterReconnoiter, Some(aim), at, at, due) });
    }

    /// Gives whether the hunt is over.
    pub(super) fn drive_off(&mut self, group: usize, job: &mut Job) -> bool {
        self.station(group, job, OUTPOST_M / 2.0);
        for (index, _) in self.manned(group, job) {
            let Station { unit, to, .. } = job.stations[index];
            self.want(unit, Mission::new("attack").to(to));
        }
        self.spots.value_in(self.setting, self.now, job.to, OUTPOST_M) == 0.0
            || self.now > job.due.after(PATIENCE_S)
    }

    /// The nearest enemy who stands alone, and is no part of the garrison of an objective.
    fn outpost(&self, from: Vec2, value: f32) -> Option<Vec2> {
        let spots = self.spots.live(self.setting, self.now).map(|one| one.0);
        let standing =
            spots.filter(|spot| spot.velocity == Vec2::ZERO && self.now.since(spot.seen) <= FRESH_S);
        let is_outpost = |at: &Vec2| {
            at.distance(from) <= REACH_M
                && self
                    .aims
                    .iter()
                    .all(|aim| aim.holder == Holder::Ours || aim.at.distance(*at) > aim.radius_m + NEAR_M)
                && ODDS * self.spots.value_in(self.setting, self.now, *at, ALONE_M) <= value
        };
        standing
            .map(|spot| spot.at)
            .filter(is_outpost)
            .min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
    }
}
