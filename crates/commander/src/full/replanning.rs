//! When a new plan is called for: at each change of phase, on success and failure, and on surprise.

use defilade_aggregate::Armory;
use defilade_base::{Tick, mix};
use defilade_model::{Activity, Holder, Picture, Role, Setting, StaffNote};
use serde::{Deserialize, Serialize};

use super::missions::{Job, Turn};
use super::planning::Planning;
use super::roster::{Arm, Troop};
use super::{Directions, Staff, aims};

/// It looks at its plan again after this long in any case.
const ROUTINE_S: u32 = 600;
/// It is surprised if it has found this share of the whole enemy more than it knew of.
const SURPRISE: f32 = 0.2;
/// An enemy is at large if this share of him is believed to be left.
const AT_LARGE: f32 = 0.25;
/// Those who have raced to a place are left there this long, to meet whoever comes after them. The race
/// itself is given no longer.
const WEATHERING_S: u32 = 1200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Watch {
    /// Why it should plan again, and whether the plan in hand is then of no use.
    wish: Option<(String, bool)>,
    /// Of its last estimate: when it was made, the enemy's value that it had located, and the share of him left.
    planned: Tick,
    located: f32,
    whole: f32,
    left: f32,
}

impl Watch {
    pub fn new(reason: String) -> Self {
        Self { wish: Some((reason, true)), planned: Tick(0), located: 0.0, whole: 0.0, left: 1.0 }
    }

    /// Calls for a plan in place of the one in hand.
    pub fn demand(&mut self, reason: String) {
        self.wish = Some((reason, true));
    }

    /// Calls for a look at whether there is a better plan.
    pub fn suggest(&mut self, reason: String) {
        self.wish.get_or_insert((reason, false));
    }

    /// The value that the enemy is taken to have begun with.
    pub fn whole(&self) -> f32 {
        self.whole
    }

    pub fn note(&mut self, turn: Turn) {
        match turn {
            Turn::Success(reason) => {
                self.wish = Some((reason, self.wish.as_ref().is_some_and(|wish| wish.1)))
            }
            Turn::Failure(reason) => self.demand(reason),
        }
    }
}

impl Staff {
    /// Judges the objectives and the phase, and begins a plan if one is called for.
    pub(super) fn consider(
        &mut self,
        setting: &Setting,
        armory: &Armory,
        now: Tick,
        picture: &Picture,
        out: &mut Directions,
    ) {
        self.review_aims(setting, now, picture);
        let located: f32 =
            self.spots.forces(setting, armory, now).iter().map(|force| force.strength.value()).sum();
        // A bearing on a radio is no contact.
        let is_sighted = located > 0.0 && picture.tracks().iter().any(|track| track.class.is_some());
        let has_contact =
            is_sighted || picture.friends().iter().any(|status| status.activity == Activity::Fighting);
        if self.plans == 0 {
            let reason = self.watch.wish.clone().unwrap_or_default().0;
            out.notes.push(StaffNote::Phase { phase: self.phases.phase, reason });
        } else if let Some(reason) = self.phases.review(now, self.time_limit, has_contact) {
            self.watch.note(Turn::Success(format!("the {} has begun", self.phases.phase.name())));
            out.notes.push(StaffNote::Phase { phase: self.phases.phase, reason });
        } else if located > self.watch.located + SURPRISE * self.watch.whole {
            self.watch.suggest("much more of the enemy has been found".to_owned());
        } else if now.since(self.watch.planned) >= ROUTINE_S
            && (self.watch.left > 0.0 || self.aims.iter().any(|aim| aim.holder != Holder::Ours))
        {
            self.watch.suggest("the plan is due for review".to_owned());
        }
        let troops = self.roster.troops(picture);
        let jobs = || {
            self.queues
                .iter()
                .zip(&troops)
                .filter(|(_, troop)| troop.is_able())
                .map(|(queue, _)| queue.first())
        };
        // An assault or a firefight is not interrupted by second thoughts.
        let platoons =
            || troops.iter().flat_map(|troop| &troop.able).filter_map(|member| picture.friend(member.0));
        let is_in_a_fight = 3 * platoons().filter(|status| status.activity == Activity::Fighting).count()
            > platoons().count();
        let is_weathering = |(queue, troop): (&Vec<Job>, &Troop)| {
            troop.arm == Arm::Line
                && troop.is_able()
                && self.time_limit.since(now) > WEATHERING_S
                && now.since(self.watch.planned) < 2 * WEATHERING_S
                && queue
                    .first()
                    .is_some_and(|job| job.role == Role::Secure && now <= job.due.after(WEATHERING_S))
        };
        let is_committed = jobs().flatten().any(|job| job.role.assaults() && job.is_released)
            || self.queues.iter().zip(&troops).any(is_weathering)
            || (is_in_a_fight && now.since(self.watch.planned) < ROUTINE_S);
        let has_rested = now.since(self.watch.planned) >= setting.catalog.staff.replanning_s;
        let is_spent = jobs().any(|job| job.is_none_or(|job| job.aim.is_none()));
        let is_able = self.plans == 0 || jobs().next().is_some();
        let is_time = |wish: &mut (String, bool)| {
            self.planning.is_none() && is_able && (wish.1 || (!is_committed && (has_rested || is_spent)))
        };
        let Some((reason, is_void)) = self.watch.wish.take_if(is_time) else { return };
        let estimate = self.estimate(setting, armory, now, picture);
        let is_of_use = |job: &Job| {
            !(job.attacks() || job.role == Role::Move)
                || estimate.aims.iter().any(|aim| job.serves(aim) && aim.holder != Holder::Ours)
        };
        let is_sound = !is_void && !is_spent && self.queues.iter().flatten().all(is_of_use);
        let incumbent = self.playbook.filter(|_| is_sound).map(|playbook| (playbook, self.queues.clone()));
        let whole = estimate.whole[1];
        self.watch =
            Watch { wish: None, planned: now, located, whole, left: estimate.enemy().value() / whole };
        self.planning =
            Some(Box::new(Planning::new(reason, estimate, mix(self.seed, self.plans.into()), incumbent)));
        self.plans += 1;
    }

    fn review_aims(&mut self, setting: &Setting, now: Tick, picture: &Picture) {
        let mut own = aims::holders(picture, |status| !self.roster.aircraft.contains(&status.unit));
        let members = self.roster.groups.iter().flat_map(|group| &group.members);
        own.extend(
            members
                .filter(|member| picture.friend(member.unit).is_none())
                .map(|member| (member.start, member.strength.value())),
        );
        for aim in &mut self.aims {
            let before = aim.holder;
            aim.review(setting, now, &own, &self.spots, self.watch.left > AT_LARGE);
            match (before, aim.holder) {
                (Holder::Ours, Holder::Theirs) => {
                    self.watch.suggest(format!("the enemy seems to have taken {}", aim.name))
                }
                (Holder::Ours, Holder::Open) => {
                    self.watch.suggest(format!("nobody has watched {} for a while", aim.name))
                }
                _ => {}
            }
        }
    }
}
