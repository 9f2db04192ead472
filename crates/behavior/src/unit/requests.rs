//! What a unit asks of its side's supporting arms, and its part as an observer of their fire.

use defilade_base::{Tick, Vec2, math};
use defilade_model::catalog::Band;
use defilade_model::{Affiliation, Body, Correction, Damage, Kind, Report, Request, Service, Track};
use defilade_terrain::CrossingKind;
use serde::{Deserialize, Serialize};

use crate::Situation;
use crate::knowledge::{Beliefs, present, presumed_kind, rounds_left};
use crate::tasks::Tasks;

/// A unit thinks of what to ask for this often.
const REVIEW_S: u32 = 12;
/// Fire is not called on a contact whose place is less sure than this.
const VAGUE_M: f32 = 200.0;
/// Shells take in the contacts this near to their target, and an air strike those that near.
const SHELLED_M: f32 = 120.0;
const STRUCK_M: f32 = 600.0;
/// Only so many contacts are tried as the target.
const MOST_TARGETS: usize = 12;
/// Against shells a soldier counts for this many times his value, and a tank or whatever moves for this share.
const SOFT: f32 = 2.0;
const HARD: f32 = 0.15;
/// The least worth that shells are called on, and that guided rounds and aircraft are.
const WORTH_SHELLS: f32 = 6.0;
const WORTH_AIRCRAFT: f32 = 25.0;
/// What a request's priority gains if the unit is under fire, and if the target is a gun or an emitter.
const UNDER_FIRE: f32 = 30.0;
const KEY_TARGET: f32 = 50.0;
/// A moving target is led by this long.
const LEAD_S: f32 = 60.0;
/// Smoke is asked for this far in front of the enemy.
const SCREEN_M: f32 = 150.0;
/// Trucks and ambulances are not called until there has been no contact for this long.
const QUIET_S: u32 = 45;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Caller {
    reviewed: Tick,
    /// When it last asked for each service.
    asked: Vec<(Service, Tick)>,
    /// Where it last called fire, and when the last round fell that it has corrected.
    target: Option<Vec2>,
    corrected: Tick,
}

impl Caller {
    pub(super) fn call(
        &mut self,
        situation: Situation,
        beliefs: &Beliefs,
        tasks: &Tasks,
        reports: &mut Vec<Report>,
    ) {
        let now = situation.now();
        if situation.charter.services.is_empty() || situation.percept.bodies.is_empty() {
            return;
        }
        reports.extend(self.correct(situation).map(Report::Correction));
        if now.since(self.reviewed) < REVIEW_S {
            return;
        }
        self.reviewed = now;
        for (&service, pool) in &situation.setting.catalog.support.pools {
            let is_due =
                self.asked.iter().all(|&(asked, time)| asked != service || now.since(time) >= pool.repeat_s);
            let Some(request) = (is_due && situation.charter.services.has(service))
                .then(|| need(situation, beliefs, tasks, service))
                .flatten()
            else {
                continue;
            };
            self.asked.retain(|&(asked, _)| asked != service);
            self.asked.push((service, now));
            self.target = request.observed.then_some(request.at).or(self.target);
            reports.push(Report::Request(request));
        }
    }

    /// Its word on an adjusting round that it has just seen fall.
    fn correct(&mut self, situation: Situation) -> Option<Correction> {
        let splash = situation.percept.awareness.splash.filter(|splash| splash.time > self.corrected)?;
        self.corrected = splash.time;
        let asked = self.target?;
        let there = present(situation).map(|track| track.at).filter(|at| at.distance(asked) <= SHELLED_M);
        Some(Correction { splash, target: math::centroid(there).unwrap_or(asked) })
    }
}

/// The request for one service that the unit has reason to make, if any.
fn need(situation: Situation, beliefs: &Beliefs, tasks: &Tasks, service: Service) -> Option<Request> {
    let Beliefs { enemy, own, .. } = beliefs;
    let (awareness, catalog) = (situation.percept.awareness, &situation.setting.catalog);
    let ask = |at: Vec2, priority: f32| {
        let mut request = Request::new(situation.unit, situation.now(), service, situation.on_map(at));
        request.priority = (priority + UNDER_FIRE * f32::from(enemy.is_under_fire(situation))) as u8;
        request
    };
    let is_quiet = situation.charter.models.sustainment
        && enemy.peace_s(situation) >= QUIET_S
        && !situation.is_airborne();
    let mut present_bodies = situation.percept.bodies.iter().filter(|body| !body.upkeep.is_away);
    match service {
        Service::Fire | Service::Precision | Service::Strike => {
            let (track, at, worth) = target(situation, beliefs, service)?;
            let mut request = ask(at, worth);
            let is_sighted = situation
                .percept
                .bodies
                .iter()
                .flat_map(|body| body.sighted.iter().flatten())
                .any(|one| one.track == track.id);
            request.observed = service == Service::Fire && is_sighted && track.velocity == Vec2::ZERO;
            (is_sighted || service != Service::Precision).then_some(request)
        }
        Service::Smoke => {
            let is_helpless = (tasks.is_traveling() && !enemy.good_shot) || awareness.job.is_some();
            let firer = enemy
                .pressing(situation)
                .filter(|_| is_helpless && enemy.is_under_fire(situation) && !situation.flies())?;
            (firer.distance(own.at) > catalog.fires.danger_close_m + SCREEN_M)
                .then(|| ask(firer.move_towards(own.at, SCREEN_M), 0.0))
        }
        Service::Illumination => {
            let has_thermal = |body: &Body| {
                situation.setting.kinds[body.kind].all_sights().any(|sensor| sensor.band == Band::Thermal)
            };
            let is_blind = awareness.conditions.is_dark()
                && 2 * present_bodies.filter(|body| has_thermal(body)).count()
                    < situation.percept.bodies.len();
            enemy.pressing(situation).filter(|_| is_blind).map(|at| ask(at, 0.0))
        }
        Service::Supply if is_quiet => {
            let low = catalog.sustainment.low;
            // One empty launcher is no reason to call a convoy, but one empty tank is.
            let left = |body: &Body| {
                let rounds = if own.ammunition < low { rounds_left(situation, body) } else { 1.0 };
                rounds.min(1.0 - body.upkeep.thirst)
            };
            let standing = present_bodies.filter(|body| !tasks.is_traveling() || body.upkeep.is_stalled);
            let neediest = standing.min_by(|a, b| left(a).total_cmp(&left(b)))?;
            (left(neediest) < low).then(|| ask(neediest.at, 100.0 * (1.0 - left(neediest))))
        }
        Service::Repair if is_quiet => {
            let unfit = present_bodies.filter(|body| {
                (body.damage != Damage::None || body.upkeep.is_impaired)
                    && body.speed_mps == 0.0
                    && !body.upkeep.is_stalled
                    && !(tasks.is_traveling() && situation.can_march(body))
            });
            let worth = |body: &Body| situation.equipment(body).value;
            unfit.max_by(|a, b| worth(a).total_cmp(&worth(b))).map(|body| ask(body.at, worth(body)))
        }
        Service::Evacuation if is_quiet => awareness.wounded.map(|(count, at)| ask(at, count.into())),
        Service::Decontamination if !tasks.is_traveling() => {
            let is_clear = |body: &Body| {
                situation
                    .percept
                    .picture
                    .hazards()
                    .iter()
                    .all(|hazard| !hazard.covers(body.at, 0.0, situation.now()))
            };
            present_bodies
                .find(|body| body.upkeep.is_contaminated && is_clear(body))
                .map(|body| ask(body.at, 0.0))
        }
        Service::Breach | Service::Bridge => {
            let site = tasks
                .awaited()
                .filter(|site| (site.kind == CrossingKind::Bridge) == (service == Service::Bridge))?;
            let mut request = ask(site.from, 0.0);
            request.toward = Some(site.to);
            Some(request)
        }
        _ => None,
    }
}

/// The contact around which shells, guided rounds or aircraft would do the most; with where to aim, and its worth.
fn target<'a>(
    situation: Situation<'a>,
    beliefs: &Beliefs,
    service: Service,
) -> Option<(&'a Track, Vec2, f32)> {
    let worth =
        |track: &Track| presumed_kind(situation, track).map_or(0.0, |kind| worth(kind, track, service));
    let mut tracks: Vec<(&Track, f32)> = present(situation)
        .filter(|track| track.error_m <= VAGUE_M)
        .map(|track| (track, worth(track)))
        .filter(|(_, worth)| *worth > 0.0)
        .collect();
    tracks.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (reach_m, least) =
        if service == Service::Fire { (SHELLED_M, WORTH_SHELLS) } else { (STRUCK_M, WORTH_AIRCRAFT) };
    let danger_m = situation.setting.catalog.fires.danger_close_m;
    let is_safe = |at: Vec2| {
        let mut friends = situation
            .percept
            .comrades
            .iter()
            .map(|one| one.at)
            .chain((!situation.flies()).then_some(beliefs.own.at));
        let mut civilians = situation
            .percept
            .picture
            .tracks()
            .iter()
            .filter(|track| track.affiliation == Affiliation::Neutral);
        friends.all(|friend| friend.distance(at) > danger_m)
            && civilians.all(|track| track.at.distance(at) > danger_m / 2.0)
            && situation.bounds().allows_fire(at, at, SHELLED_M)
    };
    let options = tracks.iter().take(MOST_TARGETS).filter_map(|&(track, _)| {
        let near = || tracks.iter().filter(|(other, _)| other.at.distance(track.at) <= reach_m);
        let lead = if service == Service::Strike { Vec2::ZERO } else { track.velocity * LEAD_S };
        let at = math::centroid(near().map(|(other, _)| other.at))? + lead;
        let worth: f32 = near().map(|(_, worth)| worth).sum();
        (worth >= least && is_safe(at)).then_some((track, at, worth))
    });
    options.max_by(|a, b| a.2.total_cmp(&b.2))
}

/// What one contact is worth to one kind of attack.
fn worth(kind: &Kind, track: &Track, service: Service) -> f32 {
    let equipment = &kind.equipment;
    let is_key = track.kind.is_some() && (kind.can_emit() || kind.services.has(Service::Fire));
    let steadiness = if track.velocity == Vec2::ZERO || service == Service::Strike { 1.0 } else { HARD };
    let value = match service {
        _ if equipment.flies() => return 0.0,
        Service::Fire if equipment.is_soldier() => SOFT * equipment.value,
        Service::Fire if equipment.armor_mm.side > 0.0 => HARD * equipment.value,
        _ if equipment.is_soldier() => 0.0,
        _ => equipment.value,
    };
    steadiness * (value + KEY_TARGET * f32::from(is_key))
}
