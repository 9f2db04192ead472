//! Planned fire, air strikes, obstacles, and word of the enemy for those who plan for themselves.
//!
//! The side's pool moves the supporting arms and answers requests. A commander adds requests of its own.

use defilade_base::{Tick, UnitId, Vec2, math};
use defilade_model::{Assignment, Branch, Mission, Order, Precedence, Report, Request, Role, Service, Track};
use serde::{Deserialize, Serialize};

use super::Review;
use crate::full::roster::Roster;
use crate::full::spots::Spot;

/// Seconds between its requests for shells and for aircraft, and between its briefings.
const FIRE_S: u32 = 30;
const STRIKE_S: u32 = 300;
const BRIEFING_S: u32 = 120;
/// Shells take in the spots this near to their target, and an air strike those that near.
const SHELLED_M: f32 = 100.0;
const STRUCK_M: f32 = 600.0;
/// A target has stood where it was seen no longer ago than this, and is worth this much.
const FRESH_S: u32 = 600;
const WORTH_SHELLS: f32 = 5.0;
const WORTH_AIRCRAFT: f32 = 40.0;
/// Armor counts this share of its value against shells.
const HARD: f32 = 0.15;
/// Preparatory fire begins this long before an attack is due.
const PREPARING_S: u32 = 540;
/// Mines are laid if the enemy is not expected for this long.
const MINING_S: f32 = 600.0;
/// A battalion is told of at most so many contacts, from this near to that far.
const MOST_BRIEFED: usize = 12;
const BRIEFED_M: (f32, f32) = (1500.0, 6000.0);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Support {
    /// When it next asks for shells and for aircraft, and next briefs its battalions.
    next: [Tick; 3],
    /// The targets of preparatory fire that are left.
    pub fires: Vec<Vec2>,
    /// Whether the engineers have been set to work on a defense.
    is_fortifying: bool,
}

/// The standing mission of a supporting arm.
fn role_of(branch: Branch) -> Role {
    match branch {
        Branch::Artillery => Role::FireSupport,
        Branch::Aviation => Role::Aviation,
        Branch::AirDefense => Role::AirDefense,
        Branch::Engineer => Role::Engineering,
        Branch::Signal | Branch::Decoy => Role::Signals,
        _ => Role::Resupply,
    }
}

impl Support {
    /// The parts of the supporting arms and the headquarters in any plan.
    pub fn assignments(roster: &Roster, now: Tick) -> impl Iterator<Item = Assignment> {
        let roles = roster.support.iter().map(|(member, branch)| (member.unit, role_of(*branch)));
        let roles = roles.chain(roster.headquarters.iter().map(|party| (party.unit, Role::Headquarters)));
        roles.map(move |(unit, role)| Assignment {
            unit,
            role,
            objective: None,
            way: Vec::new(),
            toward: None,
            due: now,
        })
    }

    /// Sets the engineers to work on a new defense, or frees them for the pool.
    pub fn employ_engineers(
        &mut self,
        review: &mut Review,
        obstacle: Option<(Vec2, Vec2, f32)>,
        position: Option<Vec2>,
    ) {
        let position = position.filter(|_| obstacle.is_some() && review.habits.level.plans_support);
        if std::mem::replace(&mut self.is_fortifying, position.is_some()) == position.is_some() {
            return;
        }
        let engineers = review.roster.support.iter().filter(|(member, branch)| {
            *branch == Branch::Engineer && review.roster.find(review.picture, member).is_some()
        });
        for (member, _) in engineers.filter(|(member, _)| review.roster.diggers.contains(&member.unit)) {
            let mines = obstacle
                .filter(|&(.., time_s)| position.is_some() && time_s >= MINING_S)
                .map(|(at, toward, _)| Mission::new("lay-mines").to(at).toward(toward));
            let mut last = position.map_or(Mission::new("mount"), |at| Mission::new("fortify").to(at));
            last.precedence = if mines.is_some() { Precedence::Queue } else { Precedence::Replace };
            review.out.orders.extend(mines.into_iter().chain([last]).map(|mission| Order {
                unit: member.unit,
                task: mission.into(),
                alone: true,
            }));
        }
    }

    /// Asks for fire in the name of `caller`, and passes contacts down.
    pub fn review(&mut self, review: &mut Review, caller: UnitId) {
        let now = review.now;
        let [fire, strike, briefing] = [0, 1, 2].map(|index| now >= self.next[index]);
        let ask = |service: Service, at: Option<Vec2>| at.map(|at| Request::new(caller, now, service, at));
        if fire
            && review.habits.level.plans_support
            && let Some(request) =
                ask(Service::Fire, target(review, Service::Fire).or_else(|| self.preparation(review)))
        {
            self.next[0] = now.after(FIRE_S);
            review.out.requests.push(request);
        }
        if strike
            && review.habits.level.plans_support
            && let Some(request) = ask(Service::Strike, target(review, Service::Strike))
        {
            self.next[1] = now.after(STRIKE_S);
            review.out.requests.push(request);
        }
        for troop in review.troops.iter().filter(|troop| briefing && troop.is_delegated) {
            let is_news = |track: &&Track| {
                now.since(track.seen) <= BRIEFING_S
                    && (BRIEFED_M.0..BRIEFED_M.1).contains(&track.at.distance(troop.at))
            };
            let tracks = review
                .picture
                .tracks()
                .iter()
                .filter(is_news)
                .filter(|track| track.class != Some(defilade_terrain::MobilityClass::Foot));
            review
                .out
                .briefs
                .extend(tracks.take(MOST_BRIEFED).map(|&track| (troop.unit, Report::Contact(track))));
            self.next[2] = now.after(BRIEFING_S);
        }
    }

    /// The next of the likely positions, once the attack is near.
    fn preparation(&mut self, review: &Review) -> Option<Vec2> {
        let mut jobs = review.queues.iter().flatten().filter(|job| job.role.assaults());
        let is_near =
            jobs.any(|job| review.now.after(PREPARING_S) >= job.due) && !review.phases.holds_back(review.now);
        (is_near && !self.fires.is_empty()).then(|| self.fires.remove(0))
    }
}

/// Where shells or aircraft would do the most, if that is enough.
fn target(review: &Review, service: Service) -> Option<Vec2> {
    let (setting, is_strike) = (review.setting, service == Service::Strike);
    let has_means = |branch: Branch| review.roster.arms.contains(&branch);
    has_means(if is_strike { Branch::Aviation } else { Branch::Artillery }).then_some(())?;
    let worth = |spot: &Spot| match &setting.kinds[spot.kind].equipment {
        soldier if soldier.is_soldier() => 2.0 * soldier.value * f32::from(!is_strike),
        vehicle => vehicle.value * if vehicle.armor_mm.side > 0.0 && !is_strike { HARD } else { 1.0 },
    };
    let is_target =
        |spot: &&Spot| review.now.since(spot.seen) <= FRESH_S && (is_strike || spot.velocity == Vec2::ZERO);
    let spots: Vec<&Spot> =
        review.spots.live(setting, review.now).map(|one| one.0).filter(is_target).collect();
    let (reach_m, least) = if is_strike { (STRUCK_M, WORTH_AIRCRAFT) } else { (SHELLED_M, WORTH_SHELLS) };
    let is_safe = |at: Vec2| {
        review.picture.friends().iter().all(|status| {
            status.value == 0.0 || status.at.distance(at) > 1.2 * setting.catalog.fires.danger_close_m
        })
    };
    let options = spots.iter().step_by(spots.len() / 24 + 1).filter_map(|spot| {
        let near = || spots.iter().filter(|other| other.at.distance(spot.at) <= reach_m);
        Some((math::centroid(near().map(|other| other.at))?, near().map(|other| worth(other)).sum::<f32>()))
    });
    options
        .filter(|&(at, worth)| worth >= least && is_safe(at))
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|option| option.0)
}
