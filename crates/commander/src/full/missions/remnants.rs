//! Troops who will attack no more stand guard on what has been won, and move into what the enemy has left.

use defilade_base::math;
use defilade_model::{Holder, Mission, Status};

use super::Review;
use crate::full::aims::{Aim, Purpose};

/// The enemy counts up to this far beyond the rim; and up to that, once there is no more time left than the last.
const RIM_M: f32 = 1500.0;
const LAST_RIM_M: f32 = 200.0;
const LAST_S: u32 = 2100;
/// They go only where they are this many times as strong as he, and at the last that many.
const ODDS: f32 = 3.0;
const LAST_ODDS: f32 = 0.7;
/// An enemy is not taken to have left anything before he has been seen to lose this share.
const WORN: f32 = 0.12;

impl Review<'_> {
    pub(super) fn regroup(&mut self) {
        let mut remnants = self.roster.remnants(self.picture);
        let value: f32 = remnants.iter().map(|status| status.value).sum();
        let Some(middle) = math::centroid(remnants.iter().map(|status| status.at)) else { return };
        let is_last = self.left_s <= LAST_S;
        let (odds, rim_m) = if is_last { (LAST_ODDS, LAST_RIM_M) } else { (ODDS, RIM_M) };
        let guards = |aim: &Aim| -> f32 {
            self.troops
                .iter()
                .filter(|troop| troop.at.distance(aim.at) <= aim.radius_m)
                .map(|troop| troop.strength.value())
                .sum()
        };
        let enemy = |aim: &Aim| self.spots.value_in(self.setting, self.now, aim.at, aim.radius_m + rim_m);
        let is_safe = |aim: &&Aim| {
            aim.purpose == Purpose::Occupy
                && ((is_last && self.enemy_losses >= WORN) || aim.holder == Holder::Ours)
                && value + guards(aim) >= odds * enemy(aim)
        };
        let (own, open): (Vec<Aim>, Vec<Aim>) =
            self.aims.iter().filter(is_safe).cloned().partition(|aim| aim.holder == Holder::Ours);
        // They keep together, and go on to where they were sent before unless another place is far better.
        let cost_m = |aim: &&Aim| {
            let is_chosen = remnants.iter().any(|status| self.is_sent_to(status, aim));
            (aim.at.distance(middle) + RIM_M * enemy(aim) / 100.0) * if is_chosen { 0.3 } else { 1.0 }
        };
        let best = |aims: &[Aim]| aims.iter().min_by(|a, b| cost_m(a).total_cmp(&cost_m(b))).cloned();
        let Some(goal) = best(&open).or(best(&own)) else { return };
        for aim in &own {
            // One stays behind on each that they have.
            remnants.sort_by(|a, b| a.value.total_cmp(&b.value));
            let keeper = remnants.iter().position(|status| {
                self.is_sent_to(status, aim) && status.at.distance(aim.at) <= aim.radius_m
            });
            if let Some(index) = keeper {
                remnants.remove(index);
            }
        }
        for status in remnants {
            let place =
                goal.at + math::spiral((self.roster.rank(status.unit) % 16) as f32) * goal.radius_m / 6.0;
            self.want(status.unit, Mission::new("occupy").to(place));
        }
    }

    fn is_sent_to(&self, status: &Status, aim: &Aim) -> bool {
        self.outbox.guards(status.unit).is_some_and(|at| at.distance(aim.at) <= aim.radius_m)
    }
}
