//! A step that goes somewhere: its route, its gait, and what becomes of the infantry on the way.

use defilade_base::{EntityId, Tick, Vec2};
use defilade_model::drill::Gait;
use defilade_model::{Body, Formation, Intent, Setting};
use defilade_terrain::Crossing;
use serde::{Deserialize, Serialize};

use super::overwatch::Overwatch;
use super::walks::{self, Walks};
use super::{Outcome, blocked};
use crate::Situation;
use crate::knowledge::routes::{self, Wish};
use crate::knowledge::{Beliefs, Bounds};
use crate::march::{Headway, March, Pace};

/// A march that ends farther than this from its goal was blocked.
const NEAR_ENOUGH_M: f32 = 150.0;
/// A unit that has not gained this much in this time, and was not held by the fight, looks for a way again.
const HEADWAY_M: f32 = 10.0;
const STUCK_S: u32 = 300;
/// It does so this often before it gives up.
const MOST_TRIES: u8 = 2;

/// How the drill, the order and the arbiter want a unit to go in this tick.
#[derive(Clone, Copy)]
pub(crate) struct Manner {
    /// The formation that was asked for, if one was.
    pub(crate) formation: Option<Formation>,
    pub(crate) speed_kmh: Option<f32>,
    /// The share of its speed that it makes; at 0 it stands.
    pub(crate) pace: f32,
}

/// Where a step goes, and how.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Way {
    pub(crate) gait: Gait,
    /// The places to pass, and last the goal.
    pub(crate) stops: Vec<Vec2>,
    /// Where it may be seen from.
    pub(crate) threat: Option<Vec2>,
    /// Whether it keeps a formation that roads are too narrow for.
    pub(crate) deployed: bool,
    /// Whether it keeps near the straight line, since others go beside it.
    #[serde(default)]
    pub(crate) keeps_lane: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Travel {
    way: Way,
    march: March,
    overwatch: Option<Overwatch>,
    /// Whether infantry should be on the ground.
    on_foot: bool,
    /// Whether the infantry goes on alone, since its vehicles can get no farther; or is getting out to.
    afoot: bool,
    is_alighting: bool,
    /// Whether an advance has halted to fire, and when that halt or its next bound ends.
    is_halted: bool,
    change: Tick,
    /// When it next tries to pick up soldiers who are on foot.
    next_pickup: Tick,
    /// The farthest that it has come, and when.
    best: (f32, Tick),
    tries: u8,
    /// The crossing that it waits for engineers to make, and until when.
    #[serde(default)]
    awaited: Option<(Crossing, Tick)>,
    /// Whether it has given up such a wait.
    #[serde(default)]
    has_waited: bool,
    /// Whether vehicles are backing out of an obstacle.
    #[serde(default)]
    is_backing: bool,
}

impl Travel {
    /// Plans the way, or says why there is none.
    pub(crate) fn start(situation: Situation, way: Way) -> Result<Self, String> {
        let (march, overwatch, awaited) = plan(situation, &way, false, true)?;
        let now = situation.now();
        let is_dismounted = situation.soldiers().any(|soldier| situation.can_march(soldier));
        Ok(Self {
            on_foot: is_dismounted && matches!(way.gait, Gait::Charge | Gait::Advance),
            way,
            march,
            overwatch,
            afoot: false,
            is_alighting: false,
            is_halted: false,
            change: now,
            next_pickup: now,
            best: (0.0, now),
            tries: 0,
            awaited: awaited.map(|site| (site, blocked::patience(situation))),
            has_waited: false,
            is_backing: false,
        })
    }

    pub(crate) fn restore(&mut self, setting: &Setting, bounds: Bounds) {
        self.march.restore(setting, bounds);
        self.overwatch.iter_mut().for_each(|overwatch| overwatch.restore(setting, bounds));
    }

    pub(crate) fn goal(&self) -> Vec2 {
        self.way.stops[self.way.stops.len() - 1]
    }

    pub(crate) fn awaited(&self) -> Option<Crossing> {
        self.awaited.map(|(site, _)| site)
    }

    pub(crate) fn is_afoot(&self) -> bool {
        self.afoot
    }

    /// Whether it must be steered in every tick.
    pub(crate) fn has_vehicles(&self) -> bool {
        self.is_backing
            || self.march.has_vehicles()
            || self.overwatch.as_ref().is_some_and(Overwatch::has_vehicles)
    }

    /// How far from its goal its route ends, if that is too far and nobody will go on on foot.
    pub(crate) fn shortfall_m(&self, situation: Situation) -> Option<f32> {
        let short_m = self.march.end().distance(self.goal());
        (short_m > NEAR_ENOUGH_M && self.awaited.is_none() && !self.may_go_on_afoot(situation))
            .then_some(short_m)
    }

    /// Drops the places that it has passed, and gives how many those are.
    pub(crate) fn pass(&mut self, at: Vec2) -> usize {
        let stops = &mut self.way.stops;
        let is_passed = stops.len() > 1 && stops[0].distance(at) <= 2.0 * NEAR_ENOUGH_M;
        stops.drain(..usize::from(is_passed)).count()
    }

    /// Steers everyone for one tick.
    pub(crate) fn proceed(
        &mut self,
        situation: Situation,
        beliefs: &Beliefs,
        manner: Manner,
        walks: &mut Walks,
        intents: &mut Vec<(EntityId, Intent)>,
    ) -> Outcome {
        if self.is_alighting && walks::unload(situation, true, intents) {
            return Outcome::Going;
        }
        if !self.afoot && blocked::back_out(situation, intents) {
            self.is_backing = true;
            return Outcome::Going;
        }
        let is_tired = self.awaited.is_some_and(|(_, until)| situation.now() >= until);
        self.has_waited |= is_tired;
        if std::mem::take(&mut self.is_alighting) | std::mem::take(&mut self.is_backing)
            || is_tired
            || self.march.is_outdated(situation)
        {
            walks.abandon(intents);
            self.next_pickup = situation.now();
            if let Err(reason) = self.replan(situation, intents) {
                return Outcome::Failed(reason);
            }
        }
        if situation.percept.fresh {
            self.weigh_fight(situation, beliefs);
            self.weigh_pickup(situation, beliefs, walks, intents);
            if let Err(reason) = self.watch_headway(situation, beliefs, intents) {
                return Outcome::Failed(reason);
            }
        }
        let is_out = self.on_foot && self.way.gait == Gait::Advance && !self.march.is_in_defile();
        let is_unloading = is_out && walks::unload(situation, true, intents);
        let pace = self.pace(situation, beliefs, manner, is_unloading, !walks.is_done());
        let headway = match &mut self.overwatch {
            Some(overwatch) => overwatch.advance(situation, pace, intents),
            None => self.march.advance(situation, pace, intents),
        };
        if headway == Headway::UnderWay || self.awaited.is_some() {
            return Outcome::Going;
        }
        let is_stranded = self.overwatch.is_none() && self.march.left_m() > NEAR_ENOUGH_M;
        let is_short = self.march.end().distance(self.goal()) > NEAR_ENOUGH_M;
        if (is_short || is_stranded) && self.may_go_on_afoot(situation) {
            (self.afoot, self.is_alighting, self.on_foot) = (true, true, true);
            return Outcome::Going;
        }
        if !is_stranded {
            *walks = Walks::to_settle(situation, self.march.end());
        }
        match situation.leaders(false) {
            None => Outcome::Failed("it has nobody left who can move".to_owned()),
            Some(_) if is_stranded || is_short => Outcome::Short,
            Some(_) => Outcome::Done,
        }
    }

    fn pace(
        &self,
        situation: Situation,
        beliefs: &Beliefs,
        manner: Manner,
        unloads: bool,
        walks: bool,
    ) -> Pace {
        let (doctrine, tactics, gait) = (situation.doctrine(), situation.tactics, self.way.gait);
        let is_fighting = gait == Gait::Advance && !beliefs.enemy.is_calm(situation);
        let is_closing = gait == Gait::Advance && self.march.left_m() <= doctrine.deploy_m;
        let is_deployed = is_fighting || is_closing || matches!(gait, Gait::Charge | Gait::Bounding);
        let usual = if is_deployed { tactics.battle_formation } else { tactics.travel_formation };
        let speed_kmh = if is_fighting { doctrine.contact_speed_kmh } else { doctrine.march_speed_kmh };
        // A halt on a bridge would hold up everyone behind.
        let pace = if self.march.is_in_defile() { manner.pace.max(0.5) } else { manner.pace };
        Pace {
            halt: self.is_halted || unloads || walks || pace == 0.0,
            speed_mps: pace.max(0.1) * manner.speed_kmh.unwrap_or(speed_kmh) / 3.6,
            formation: manner.formation.unwrap_or(usual),
            deployed: manner.formation.map_or(is_deployed, |formation| formation != Formation::Column),
            aside_m: 0.0,
            limit_m: f32::INFINITY,
            with_infantry: self.on_foot,
            soldiers_busy: walks,
            enemy: beliefs.enemy.pressing(situation),
        }
    }

    fn may_go_on_afoot(&self, situation: Situation) -> bool {
        let able = |body: &Body| situation.can_march(body);
        !self.afoot
            && matches!(self.way.gait, Gait::Advance | Gait::Charge)
            && situation.vehicles().any(able)
            && (situation.soldiers().any(able) || situation.vehicles().any(|vehicle| vehicle.passengers > 0))
    }

    fn replan(&mut self, situation: Situation, intents: &mut Vec<(EntityId, Intent)>) -> Result<(), String> {
        super::halt(situation, intents);
        let awaited;
        (self.march, self.overwatch, awaited) = plan(situation, &self.way, self.afoot, !self.has_waited)?;
        let until = self.awaited.map_or_else(|| blocked::patience(situation), |(_, until)| until);
        self.awaited = awaited.map(|site| (site, until));
        self.best = (0.0, situation.now());
        Ok(())
    }

    /// In an advance: whether to halt and fire, and whether infantry belongs in its vehicles or out.
    fn weigh_fight(&mut self, situation: Situation, beliefs: &Beliefs) {
        if self.way.gait != Gait::Advance {
            return;
        }
        let (now, doctrine, enemy) = (situation.now(), situation.doctrine(), &beliefs.enemy);
        let halt_s = (doctrine.firing_halt_s as f32 * situation.tactics.halting) as u32;
        let may_halt = enemy.good_shot && halt_s > 0 && !self.march.is_in_defile();
        if self.is_halted && (now >= self.change || !may_halt) {
            (self.is_halted, self.change) = (false, now.after(doctrine.bound_s));
        } else if may_halt && now >= self.change {
            (self.is_halted, self.change) = (true, now.after(halt_s));
        }
        // The place where it waits for engineers is no objective to dismount for.
        let left_m = if self.awaited.is_some() { f32::INFINITY } else { self.march.left_m() };
        let infantry_is_close = enemy.infantry_m.is_some_and(|range_m| range_m <= doctrine.dismount_m);
        if self.afoot || infantry_is_close || left_m <= doctrine.dismount_m {
            self.on_foot = true;
        } else if enemy.is_calm(situation) && left_m > 2.0 * doctrine.dismount_m {
            self.on_foot = false;
        }
    }

    /// Has soldiers on foot get into their vehicles, if the way is long and nobody is firing.
    fn weigh_pickup(
        &mut self,
        situation: Situation,
        beliefs: &Beliefs,
        walks: &mut Walks,
        intents: &mut Vec<(EntityId, Intent)>,
    ) {
        let (now, doctrine) = (situation.now(), situation.doctrine());
        let is_safe = match self.way.gait {
            Gait::Run | Gait::Charge => false,
            Gait::Advance => beliefs.enemy.is_calm(situation),
            _ => !beliefs.enemy.is_under_fire(situation),
        };
        if self.on_foot || !is_safe {
            walks.abandon(intents);
        } else if walks.is_done() && now >= self.next_pickup && self.march.left_m() > doctrine.dismount_m {
            // Seats are shared out once the vehicles stand, since those are the places to walk to.
            *walks = Walks::to_vehicles(situation);
            if walks.is_done() || situation.vehicles().all(|vehicle| vehicle.speed_mps == 0.0) {
                self.next_pickup = now.after(4 * doctrine.calm_s);
            }
        }
    }

    fn watch_headway(
        &mut self,
        situation: Situation,
        beliefs: &Beliefs,
        intents: &mut Vec<(EntityId, Intent)>,
    ) -> Result<(), String> {
        let front_m = self.overwatch.as_ref().map_or(self.march.front_m(), Overwatch::front_m);
        // Those who have lost their vehicle may have far to walk after the rest have arrived.
        let is_closing_up = self.march.left_m() <= NEAR_ENOUGH_M
            && situation.soldiers().any(|soldier| {
                soldier.speed_mps > 0.0 && soldier.at.distance(self.march.end()) > 2.0 * NEAR_ENOUGH_M
            });
        if front_m >= self.best.0 + HEADWAY_M
            || is_closing_up
            || beliefs.enemy.is_under_fire(situation)
            || self.is_halted
            || self.awaited.is_some()
        {
            self.best = (front_m.max(self.best.0), situation.now());
        }
        if situation.now().since(self.best.1) < STUCK_S {
            return Ok(());
        }
        if self.tries == MOST_TRIES {
            return Err(format!("it has been stuck for {} minutes, and finds no other way", STUCK_S / 60));
        }
        self.tries += 1;
        self.replan(situation, intents)
    }
}

/// If it `may_wait`, and engineers could open a far better way, the march ends short of the crossing that it gives.
fn plan(
    situation: Situation,
    way: &Way,
    afoot: bool,
    may_wait: bool,
) -> Result<(March, Option<Overwatch>, Option<Crossing>), String> {
    let leaders = situation.leaders(afoot).ok_or("it has nobody left who can move")?;
    let middle = situation.middle(afoot).unwrap_or_default();
    let places = leaders.iter().map(|body| blocked::way_out(situation, body).unwrap_or(body.at));
    let start = places.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle))).unwrap_or(middle);
    let wish = Wish {
        class: situation.class_of(&leaders),
        gait: way.gait,
        threat: way.threat,
        deployed: way.deployed,
        keeps_lane: way.keeps_lane,
    };
    let mut points = routes::through(situation, wish, start, &way.stops)?;
    let awaited = may_wait.then(|| blocked::wanted(situation, wish, &points, &way.stops)).flatten();
    if let Some(site) = awaited {
        points = routes::through(situation, wish, start, &[blocked::waiting_place(situation, site, start)])?;
    }
    let march = March::along(situation, points, wish.class, afoot);
    let overwatch = match way.gait {
        Gait::Traveling | Gait::Bounding => {
            Overwatch::new(situation, &march, &leaders, way.gait == Gait::Bounding)
        }
        _ => None,
    };
    Ok((march, overwatch, awaited))
}
