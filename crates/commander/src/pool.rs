//! A side's supporting arms: one queue of requests for all of them, served by priority, and where they wait.

use std::collections::BTreeMap;

use defilade_base::{Tick, UnitId, Vec2, math};
use defilade_model::{
    Activity, Affiliation, Asset, Branch, Briefing, DrillId, Mission, Order, Picture, Precedence, Request,
    Service, Setting, Status, Track,
};
use serde::{Deserialize, Serialize};

/// Seconds between its looks at the queue, and at where its units stand.
const QUEUE_S: u32 = 2;
const POSTING_S: u32 = 60;
/// A unit is moved up no more often than this, and only if it has fallen this far behind its place.
const MOVING_S: u32 = 240;
const LAGGING_M: f32 = 700.0;
/// Guns follow at this share of their range, if that is more than the catalog says.
const GUN_DEPTH: f32 = 0.3;
/// Units that follow one force are spread by up to this.
const SPREAD_M: f32 = 300.0;
/// Two requests this close together are one; for engineers, that close.
const SAME_M: f32 = 250.0;
const SAME_SITE_M: f32 = 1200.0;
/// Nothing unarmed is sent this near to an enemy who has been seen within that time.
const UNSAFE_M: f32 = 1200.0;
const RECENT_S: u32 = 120;
/// Fighters go after aircraft that were seen within this time and are worth this much.
const FRESH_S: u32 = 20;
const WORTH_FIGHTERS: f32 = 10.0;

/// A request for supplies of this priority is for a vehicle that has run out, and stays where it is.
const DRY: u8 = 99;

/// The last order to one unit.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Errand {
    sent: Tick,
    /// What it answers, unless it is a move.
    request: Option<Request>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pool {
    assets: Vec<Asset>,
    /// The units that have a plan, and so stay where it puts them; and all of the supporting arms.
    planned: Vec<UnitId>,
    support: Vec<UnitId>,
    parents: BTreeMap<UnitId, UnitId>,
    objectives: Vec<Vec2>,
    errands: BTreeMap<UnitId, Errand>,
    /// For each unit and service, when the last request was made that has been dealt with.
    settled: Vec<(UnitId, Service, Tick)>,
}

impl Pool {
    /// Takes the assets out of `briefing`.
    pub(crate) fn new(briefing: &mut Briefing) -> Self {
        Self {
            assets: std::mem::take(&mut briefing.assets),
            planned: briefing.planned.clone(),
            support: briefing.support.clone(),
            parents: briefing
                .chain_of_command
                .iter()
                .filter_map(|&(unit, parent)| Some((unit, parent?)))
                .collect(),
            objectives: briefing.objectives.iter().map(|objective| objective.goal.center()).collect(),
            errands: BTreeMap::new(),
            settled: Vec::new(),
        }
    }

    pub(crate) fn decide(&mut self, setting: &Setting, now: Tick, picture: &Picture) -> Vec<Order> {
        let mut orders = Vec::new();
        if now.is_turn(QUEUE_S, 0) {
            for request in self.queue(setting, now, picture) {
                orders.extend(self.serve(setting, now, picture, request));
            }
        }
        if now.is_turn(POSTING_S, 1) {
            let moves: Vec<(UnitId, Vec2)> = self
                .assets
                .iter()
                .filter_map(|asset| Some((asset.unit, self.post(setting, now, picture, asset)?)))
                .collect();
            for (unit, to) in moves {
                let mut mission = Mission::new("move").to(to);
                mission.procedures.on_contact = Some(DrillId::of("contact-retreat"));
                orders.push(self.send(unit, mission, Errand { sent: now, request: None }));
            }
        }
        orders
    }

    fn settled_at(&self, unit: UnitId, service: Service) -> Option<Tick> {
        self.settled
            .binary_search_by_key(&(unit, service), |one| (one.0, one.1))
            .ok()
            .map(|index| self.settled[index].2)
    }

    fn settle(&mut self, Request { unit, service, time, .. }: Request) {
        match self.settled.binary_search_by_key(&(unit, service), |one| (one.0, one.1)) {
            Ok(index) => self.settled[index].2 = time,
            Err(index) => self.settled.insert(index, (unit, service, time)),
        }
    }

    /// The requests that wait, the highest priority first and then the oldest.
    fn queue(&self, setting: &Setting, now: Tick, picture: &Picture) -> Vec<Request> {
        let is_open = |request: &Request| {
            setting
                .catalog
                .support
                .pools
                .get(&request.service)
                .is_some_and(|pool| now.since(request.time) <= pool.life_s)
                && self.settled_at(request.unit, request.service) < Some(request.time)
        };
        let own = [Service::Intercept, Service::Watch]
            .into_iter()
            .filter_map(|service| self.own_request(setting, now, picture, service));
        let mut queue: Vec<Request> = picture.requests().iter().copied().filter(is_open).chain(own).collect();
        queue.sort_by_key(|request| (std::cmp::Reverse(request.priority), request.time));
        queue
    }

    /// What the commander wants for itself: fighters against aircraft, and a look at the enemy or an objective.
    fn own_request(
        &self,
        setting: &Setting,
        now: Tick,
        picture: &Picture,
        service: Service,
    ) -> Option<Request> {
        let (unit, repeat_s) = (
            self.assets.iter().find(|asset| asset.services.has(service))?.unit,
            setting.catalog.support.pools.get(&service)?.repeat_s,
        );
        self.settled_at(unit, service).is_none_or(|time| now.since(time) >= repeat_s).then_some(())?;
        let flier = |track: &Track| {
            track.kind.map(|kind| &setting.kinds[kind].equipment).filter(|equipment| equipment.flies())
        };
        let at = if service == Service::Intercept {
            let is_worth = |track: &&Track| {
                now.since(track.seen) <= FRESH_S
                    && flier(track).is_some_and(|equipment| equipment.value >= WORTH_FIGHTERS)
            };
            enemies(picture, now).find(is_worth)?.at
        } else {
            let is_unseen = |at: &Vec2| {
                picture
                    .friends()
                    .iter()
                    .all(|status| status.value == 0.0 || status.at.distance(*at) > UNSAFE_M / 2.0)
            };
            let newest = enemies(picture, now)
                .filter(|track| flier(track).is_none() && is_unseen(&track.at))
                .max_by_key(|track| track.seen);
            newest.map(|track| track.at).or(self.objectives.iter().copied().find(is_unseen))?
        };
        Some(Request::new(unit, now, service, at))
    }

    /// A unit's last word, unless an order to it may still be on its way.
    fn word<'a>(
        &self,
        setting: &Setting,
        now: Tick,
        picture: &'a Picture,
        unit: UnitId,
    ) -> Option<&'a Status> {
        let is_answered = |status: &&Status| {
            self.errands.get(&unit).is_none_or(|errand| {
                status.answers(errand.sent)
                    || now.since(errand.sent) > 2 * setting.catalog.signals.request_life_s
            })
        };
        picture.friend(unit).filter(is_answered)
    }

    /// Gives a request to the unit that suits it best, if one is free and it is safe. Otherwise it waits.
    fn serve(&mut self, setting: &Setting, now: Tick, picture: &Picture, request: Request) -> Option<Order> {
        let Request { service, at, .. } = request;
        let cost = |asset: &Asset| {
            let status = self
                .word(setting, now, picture, asset.unit)
                .filter(|status| status.duty.offers.has(service))?;
            let range_m = status.at.distance(at);
            // The lightest guns that reach are used, which leaves the others for what only they can.
            let reaches = (asset.reach_m.0 + SAME_M..asset.reach_m.1 - SAME_M).contains(&range_m);
            if service.is_fire() {
                reaches.then_some(asset.reach_m.1 + range_m / 100.0)
            } else {
                Some(range_m)
            }
        };
        let able = self
            .assets
            .iter()
            .filter(|asset| asset.services.has(service))
            .filter_map(|asset| Some((asset.unit, cost(asset)?)));
        let best = able.min_by(|a, b| a.1.total_cmp(&b.1));
        if self.is_seen_to(setting, now, picture, request) || has_left(setting, picture, request) {
            self.settle(request);
            return None;
        }
        let (unit, _) = best?;
        self.is_safe(setting, now, picture, request).then_some(())?;
        let mut mission = Mission::new(&setting.catalog.support.pools.get(&service)?.drill);
        if service.is_fire() || matches!(service, Service::Strike | Service::Intercept) {
            (mission.toward, mission.client) = (Some(at), request.observed.then_some(request.unit));
        } else {
            (mission.to, mission.toward) = (Some(at), request.toward);
        }
        self.settle(request);
        Some(self.send(unit, mission, Errand { sent: now, request: Some(request) }))
    }

    /// Whether another unit is already at the same thing, or a depot or a crossing is there.
    fn is_seen_to(
        &self,
        setting: &Setting,
        now: Tick,
        picture: &Picture,
        Request { service, at, .. }: Request,
    ) -> bool {
        let is_site = matches!(service, Service::Breach | Service::Bridge);
        let is_same = |other: Request| {
            other.service == service && other.at.distance(at) <= if is_site { SAME_SITE_M } else { SAME_M }
        };
        let is_busy = |unit: UnitId| {
            self.word(setting, now, picture, unit).is_none_or(|status| {
                status.duty.offers.is_empty() && !status.duty.is_free && !status.activity.is_out_of_action()
            })
        };
        let is_depot = |asset: &Asset| {
            !asset.is_mobile
                && !service.is_fire()
                && asset.services.has(service)
                && asset.start.distance(at) <= setting.catalog.sustainment.reach_m / 2.0
        };
        self.errands.iter().any(|(&unit, errand)| errand.request.is_some_and(is_same) && is_busy(unit))
            || self.assets.iter().any(is_depot)
            || (is_site
                && picture
                    .edits()
                    .crossings()
                    .iter()
                    .any(|crossing| crossing.from.distance(at) <= SAME_M / 5.0))
    }

    /// Whether fire would spare friends and civilians, or a truck would be spared.
    fn is_safe(
        &self,
        setting: &Setting,
        now: Tick,
        picture: &Picture,
        Request { service, at, .. }: Request,
    ) -> bool {
        let danger_m = setting.catalog.fires.danger_close_m;
        match service {
            Service::Fire | Service::Strike => {
                let flies = |unit: UnitId| {
                    self.assets.iter().any(|asset| asset.unit == unit && asset.branch == Branch::Aviation)
                };
                let is_friend_near = |status: &Status| {
                    status.value > 0.0 && status.at.distance(at) <= danger_m && !flies(status.unit)
                };
                let is_neutral_near = |track: &Track| {
                    track.affiliation == Affiliation::Neutral
                        && !track.destroyed
                        && track.at.distance(at) <= danger_m / 2.0
                };
                !picture.friends().iter().any(is_friend_near) && !picture.tracks().iter().any(is_neutral_near)
            }
            Service::Supply | Service::Repair | Service::Evacuation | Service::Decontamination => {
                is_clear(picture, now, at)
            }
            _ => true,
        }
    }

    /// Where a unit should move up to, if it is free and has fallen behind the force that it supports.
    fn post(&self, setting: &Setting, now: Tick, picture: &Picture, asset: &Asset) -> Option<Vec2> {
        let behind_m = setting.catalog.support.behind_m.get(&asset.branch)?.max(GUN_DEPTH * asset.reach_m.1);
        let has_rested = self
            .errands
            .get(&asset.unit)
            .is_none_or(|errand| errand.request.is_some() || now.since(errand.sent) >= MOVING_S);
        let is_free = |status: &&Status| {
            status.duty.is_free
                && !status.activity.is_out_of_action()
                && has_rested
                && !self.planned.contains(&asset.unit)
        };
        let at = self.word(setting, now, picture, asset.unit).filter(is_free)?.at;
        let is_supported = |status: &&Status| {
            let mut chain = std::iter::successors(Some(status.unit), |unit| self.parents.get(unit).copied());
            self.support.binary_search(&status.unit).is_err()
                && !status.activity.is_out_of_action()
                && asset.supports.is_none_or(|above| chain.any(|unit| unit == above))
        };
        let force = math::centroid(picture.friends().iter().filter(is_supported).map(|status| status.at))?;
        let aside = math::spiral((asset.unit.0 % 16) as f32) * SPREAD_M / 4.0;
        let post = setting.terrain.grid().clamp(force.move_towards(at, behind_m) + aside, 50.0);
        (at.distance(force) > behind_m + LAGGING_M && is_clear(picture, now, post)).then_some(post)
    }

    fn send(&mut self, unit: UnitId, mut mission: Mission, errand: Errand) -> Order {
        (mission.pooled, mission.precedence) = (true, Precedence::Interrupt);
        self.errands.insert(unit, errand);
        Order { unit, task: mission.into(), alone: true }
    }
}

/// Whether a unit that asked for supplies where it stood has said since that it is on its way again.
fn has_left(setting: &Setting, picture: &Picture, request: Request) -> bool {
    let is_gone = |status: &Status| {
        status.time > request.time
            && status.activity == Activity::Moving
            && status.at.distance(request.at) > setting.catalog.sustainment.reach_m
    };
    request.service == Service::Supply
        && request.priority < DRY
        && picture.friend(request.unit).is_some_and(is_gone)
}

/// The enemies that have been seen lately.
fn enemies(picture: &Picture, now: Tick) -> impl Iterator<Item = &Track> {
    picture.tracks().iter().filter(move |track| {
        track.affiliation == Affiliation::Hostile && !track.destroyed && now.since(track.seen) <= RECENT_S
    })
}

fn is_clear(picture: &Picture, now: Tick, at: Vec2) -> bool {
    enemies(picture, now).all(|track| track.at.distance(at) > UNSAFE_M)
}
