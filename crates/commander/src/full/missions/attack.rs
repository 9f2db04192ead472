//! Find, fix, flank and finish.

use defilade_base::{Tick, UnitId, Vec2, math};
use defilade_model::{Branch, DrillId, Formation, GamePhase, Holder, Mission, Request, Role, Service};

use super::{Job, Review, Turn};
use crate::full::aims::{Aim, Purpose};
use crate::full::planning::APART_M;

/// Nobody is waited for longer than this after he is due.
const PATIENCE_S: u32 = 600;
/// Those who fix the enemy have this long to take their positions.
const FIXING_S: u32 = 20;
/// Troops of the line fix him for this long before they assault too.
const DRAWING_S: u32 = 60;
/// An objective is cleared this far beyond its rim, of what counts at least this much.
const CLEARED_M: f32 = 400.0;
const WORTH_CHASING: f32 = 0.4;
/// Less value than this does not hold the attack up.
const STRAGGLERS: f32 = 40.0;
/// An attack that has lasted this long beyond its time is over, however it stands.
const LONGEST_S: u32 = 1200;
/// It is given this much more while houses are being cleared.
const CLEARING_S: u32 = 1200;
/// A search passes within about this of every point of its area.
const SEARCH_PITCH_M: f32 = 250.0;
/// A battalion approaches at this speed, as the crow flies.
const APPROACH_MPS: f32 = 3.5;
/// A platoon that attacks from farther off than this goes into line only there, out of reach of the objective.
const DEPLOYING_M: f32 = 3500.0;
/// The goals of the platoons of an assault lie this far apart, which keeps them in sight of the same enemies.
const ABREAST_M: f32 = 130.0;
/// An attack that is broken off goes back this far.
const BACK_M: f32 = 1500.0;

impl Review<'_> {
    /// The attack of a platoon that is `at`: by the fastest way while it is far off, and from then on abreast of the
    /// others, each in its own lane. It fights what it meets from a halt, where it shoots better and shows less.
    fn attack(&self, unit: UnitId, at: Vec2, to: Vec2) -> Mission {
        let mut mission = Mission::new("attack").to(to);
        let is_deployed = at.distance(to) <= DEPLOYING_M || self.outbox.is_in_line(unit, to);
        mission.procedures.formation = is_deployed.then_some(Formation::Line);
        mission.procedures.on_contact = Some(DrillId::of("contact-halt"));
        mission
    }

    /// The groups that have a part in the attack on `aim`, each with that job's place in its queue.
    fn attackers(&self, aim: &Aim) -> Vec<(usize, usize)> {
        let part = |group: usize| {
            Some((group, self.queues[group].iter().position(|job| job.attacks() && job.serves(aim))?))
        };
        (0..self.queues.len())
            .filter(|&group| {
                self.troops[group].is_able() || self.queues[group].first().is_some_and(|job| job.is_released)
            })
            .filter_map(part)
            .collect()
    }

    /// What the groups' first jobs attack, where those jobs are gated or are not.
    fn attacked(&self, is_gated: bool) -> Vec<Aim> {
        let mut aims: Vec<Aim> = Vec::new();
        for job in self
            .queues
            .iter()
            .filter_map(|queue| queue.first())
            .filter(|job| job.attacks() && job.is_gated() == is_gated)
        {
            aims.extend(job.aim.clone().filter(|_| !aims.iter().any(|aim| job.serves(aim))));
        }
        aims
    }

    /// Lets each attack go whose groups are all in place, so that they arrive together.
    pub(super) fn release_attacks(&mut self) {
        for aim in self.attacked(true).into_iter().filter(|_| !self.phases.holds_back(self.now)) {
            let (parts, now) = (self.attackers(&aim), self.now);
            let job = |&(group, index): &(usize, usize)| &self.queues[group][index];
            let is_awaited = |part: &(usize, usize)| {
                part.1 > 0 && now <= job(part).due.after(PATIENCE_S) && job(part).role.assaults()
            };
            let synchronizes = self.habits.level.synchronizes;
            if synchronizes
                && parts.iter().any(is_awaited)
                && !parts.iter().any(|part| job(part).is_released && job(part).role.assaults())
            {
                continue;
            }
            // A battalion is still to make its whole approach.
            let closing_s = |part: &(usize, usize)| {
                if self.troops[part.0].is_delegated {
                    (self.troops[part.0].at.distance(aim.at) / APPROACH_MPS) as u32
                } else {
                    job(part).closing_s as u32
                }
            };
            let lead_s = FIXING_S * u32::from(parts.iter().any(|part| !job(part).role.assaults()));
            let longest_s = parts.iter().map(closing_s).max().unwrap_or(0);
            let waits: Vec<Tick> = parts
                .iter()
                .map(|part| {
                    now.after(
                        u32::from(synchronizes && job(part).role.assaults())
                            * (lead_s + longest_s - closing_s(part)),
                    )
                })
                .collect();
            for (&(group, index), sets_off) in
                parts.iter().zip(waits).filter(|(part, _)| part.1 == 0 || synchronizes)
            {
                let job = &mut self.queues[group][index];
                if job.is_gated() {
                    (job.is_released, job.sets_off, job.due) =
                        (true, sets_off, job.due.max(sets_off.after(job.closing_s as u32)));
                    job.cause = Some(
                        if self.troops[group].is_delegated {
                            "the attack is called"
                        } else if synchronizes && parts.len() > 1 {
                            "the groups of the attack are in place"
                        } else {
                            "it is in place"
                        }
                        .to_owned(),
                    );
                }
            }
        }
    }

    /// Breaks off each attack that has cost more than is acceptable. In the end game it is pressed further.
    pub(super) fn break_off_attacks(&mut self) {
        for aim in self.attacked(false) {
            let parts: Vec<(usize, usize)> = self.attackers(&aim);
            let begun = || parts.iter().filter(|&&(group, index)| self.queues[group][index].began.is_some());
            let before: f32 = begun().map(|&(group, index)| self.queues[group][index].value).sum();
            let left: f32 = begun()
                .map(|&(group, _)| self.troops[group].strength.value() + self.troops[group].rallying)
                .sum();
            let losses = 1.0 - left / before.max(f32::EPSILON);
            let acceptable = self.habits.temperament.acceptable_losses
                * if self.phases.phase == GamePhase::End { 1.5 } else { 1.0 };
            let is_won = self.aims.iter().any(|own| own.at == aim.at && own.holder == Holder::Ours);
            if before == 0.0 || losses < acceptable.min(0.999) || is_won {
                continue;
            }
            let reason = format!(
                "the attack on {} has put {:.0}% of its troops out of the fight",
                aim.name,
                100.0 * losses
            );
            self.screen_withdrawal(&aim, &parts);
            for (group, _) in parts {
                let at = self.troops[group].at;
                let to = aim.at
                    + (at - aim.at).normalize_or(-self.forward)
                        * at.distance(aim.at).max(aim.radius_m + BACK_M);
                self.queues[group] = vec![Job {
                    cause: Some(reason.clone()),
                    ..Job::new(Role::Withdraw, Some(aim.clone()), to, aim.at, self.now)
                }];
            }
            self.aims.iter_mut().filter(|own| own.at == aim.at).for_each(|own| own.failures += 1);
            self.turn = Some(Turn::Failure(reason));
        }
    }

    /// Asks for smoke between the enemy and the nearest group of an attack that is broken off.
    fn screen_withdrawal(&mut self, aim: &Aim, parts: &[(usize, usize)]) {
        let troops = parts.iter().map(|part| &self.troops[part.0]).filter(|troop| troop.is_able());
        let nearest = troops.min_by(|a, b| a.at.distance(aim.at).total_cmp(&b.at.distance(aim.at)));
        let has_smoke = self.habits.level.plans_support && self.roster.arms.contains(&Branch::Artillery);
        if let Some(troop) = nearest.filter(|_| has_smoke) {
            let at = self.quarry(aim, troop.at).unwrap_or(aim.at).lerp(troop.at, 0.25);
            let mut request = Request::new(troop.able[0].0, self.now, Service::Smoke, at);
            request.priority = u8::MAX;
            self.out.requests.push(request);
        }
    }

    /// Whether any other group has yet to finish assaulting what `job` serves.
    pub(super) fn is_under_way(&self, job: &Job) -> bool {
        let others = self
            .queues
            .iter()
            .zip(self.troops)
            .filter(|(_, troop)| troop.is_able())
            .flat_map(|(queue, _)| queue);
        job.aim
            .as_ref()
            .is_some_and(|aim| others.into_iter().any(|other| other.role.assaults() && other.serves(aim)))
    }

    pub(super) fn fix(&mut self, group: usize, job: &mut Job) -> bool {
        self.station(group, job, APART_M);
        let drill = if job.role == Role::Fix { "stand-fast" } else { "attack-by-fire" };
        for (index, _) in self.manned(group, job) {
            self.want(
                job.stations[index].unit,
                Mission::new(drill).to(job.stations[index].to).toward(job.toward),
            );
        }
        !self.is_under_way(job)
            || (!self.queues[group].is_empty() && self.now >= job.sets_off.after(DRAWING_S))
    }

    /// Where the nearest enemy is that is left on an objective.
    fn quarry(&self, aim: &Aim, from: Vec2) -> Option<Vec2> {
        let spots = self.spots.live(self.setting, self.now).filter(|(spot, weight)| {
            let beyond_m = spot.at.distance(aim.at) - aim.radius_m;
            // Those in houses beside the objective are bypassed.
            *weight >= WORTH_CHASING && beyond_m <= CLEARED_M && (beyond_m <= 0.0 || !self.is_garrison(spot))
        });
        spots.map(|(spot, _)| spot.at).min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
    }

    pub(super) fn assault(&mut self, group: usize, job: &mut Job) -> bool {
        let Some(aim) = job.aim.clone().filter(|_| self.now >= job.sets_off) else {
            return job.aim.is_none();
        };
        self.station(group, job, ABREAST_M.min(aim.radius_m / 4.0));
        let places = if aim.purpose == Purpose::Search {
            (aim.radius_m * aim.radius_m / (SEARCH_PITCH_M * SEARCH_PITCH_M)).ceil()
        } else {
            0.0
        };
        let (mut is_over, mut is_clearing) = (true, false);
        for (index, at) in self.manned(group, job) {
            let super::Station { unit, to, .. } = job.stations[index];
            if let Some(is_done) = self.fight_for_village(group, job, &aim, unit, at) {
                (is_over, is_clearing) = (is_over && is_done, is_clearing || !is_done);
            } else if self.bypass(unit, at, to) || !self.want(unit, self.attack(unit, at, to)) {
                is_over = false;
            } else if let Some(next) = self.quarry(&aim, at).filter(|next| next.distance(to) > APART_M / 2.0)
            {
                (job.stations[index].to, is_over) = (next, false);
            } else if (job.searched as f32) < places {
                // Each group starts its search on another side.
                let turned = Vec2::from_angle(group as f32).rotate(math::spiral(job.searched as f32 + 0.5));
                (job.stations[index].to, job.searched, is_over) =
                    (aim.at + turned * aim.radius_m / places.sqrt(), job.searched + 1, false);
            } else if aim.purpose == Purpose::Occupy
                && !self.is_won(job)
                && to.distance(aim.at) > aim.radius_m / 2.0
            {
                (job.stations[index].to, is_over) = (aim.at, false);
            }
        }
        if is_over && aim.purpose == Purpose::Search {
            self.aims.iter_mut().filter(|own| job.serves(own)).for_each(|own| own.holder = Holder::Ours);
        }
        // Nobody walks on to his place once there is nothing left to fight.
        let is_clear = aim.purpose == Purpose::Occupy
            && !is_clearing
            && self.is_won(job)
            && self.troops[group].at.distance(aim.at) <= aim.radius_m
            && self.spots.value_in(self.setting, self.now, aim.at, aim.radius_m + CLEARED_M) < STRAGGLERS;
        let longest_s = LONGEST_S + 120 * places as u32 + if is_clearing { CLEARING_S } else { 0 };
        let is_over = is_over || is_clear || self.now > job.due.after(longest_s);
        if is_over && !self.conclude(job) {
            self.fail(job);
        }
        is_over
    }

    /// Notes that an attack has failed, once its last group is done.
    fn fail(&mut self, job: &Job) {
        let Some(aim) = job.aim.as_ref().filter(|_| !self.is_under_way(job)) else { return };
        self.aims.iter_mut().filter(|own| job.serves(own)).for_each(|own| own.failures += 1);
        self.turn = Some(Turn::Failure(format!("the attack on {} has come to nothing", aim.name)));
    }

    /// Ends an attack that is more than `late_s` overdue. Gives whether it is.
    pub(super) fn gives_up(&mut self, job: &Job, late_s: u32) -> bool {
        let is_late = self.now > job.due.max(job.sets_off).after(late_s);
        if is_late {
            self.fail(job);
        }
        is_late
    }

    /// Notes the success of an attack, if it is one.
    pub(super) fn conclude(&mut self, job: &Job) -> bool {
        let Some(aim) = &job.aim else { return true };
        let is_done =
            self.is_won(job) || (aim.purpose != Purpose::Occupy && self.quarry(aim, aim.at).is_none());
        if is_done && !aim.is_kept() && !self.is_under_way(job) {
            self.aims.iter_mut().filter(|own| job.serves(own)).for_each(|own| own.holder = Holder::Ours);
        }
        if is_done && self.turn.is_none() {
            self.turn = Some(Turn::Success(format!("the attack on {} has succeeded", aim.name)));
        }
        is_done
    }
}
