//! What a unit does where it stands: facing the enemy, taking and shifting positions, working, screening and rallying.

use defilade_base::Vec2;
use defilade_model::drill::Site;
use defilade_model::{Body, Intent, Morale, Work};

use super::frame::Frame;
use super::steps::{Hand, THERE_M};
use super::walks::{self, Walks};
use crate::arbiter::Look;
use crate::knowledge::Beliefs;
use crate::knowledge::positions::{self, Sector};

/// A halted vehicle turns to face an enemy that is more than about 25 degrees off its bow.
const FACING_COSINE: f32 = 0.9;
/// Of soldiers, no two this close together both make smoke.
const SMOKE_APART_M: f32 = 25.0;
/// Smoke is waited for this long.
const SMOKE_S: u32 = 4;
/// A unit rallies only once its fear is below this share of its resolve, or it has waited this many times as long.
const RALLYING_SHARE: f32 = 0.85;
const LONGEST_RALLY: f32 = 3.0;
/// A unit that has broken this often is spent, whatever its losses.
const MOST_BREAKS: u8 = 2;

impl Hand<'_, '_> {
    /// What a unit does where it stands: it faces the enemy, and has its infantry out when his is near.
    pub(super) fn stand(&mut self) {
        let (situation, enemy) = (self.situation, &self.beliefs.enemy);
        let infantry_is_close =
            enemy.infantry_m.is_some_and(|range_m| range_m <= situation.doctrine().dismount_m);
        let threat = enemy.pressing(situation).filter(|_| situation.percept.fresh);
        if (infantry_is_close && self.beliefs.spirit.morale != Morale::Broken) || self.hands.is_unloading {
            self.dismount();
        }
        let Some(threat) = threat else { return };
        let is_free = |body: &&Body| {
            situation.can_march(body)
                && !self.hands.is_walking(body.id)
                && !situation.equipment(body).flies()
                && !situation.is_indoors(body)
        };
        for body in situation.percept.bodies.iter().filter(is_free) {
            let facing = (threat - body.at).normalize_or(body.heading);
            if facing.dot(body.heading) < FACING_COSINE {
                self.out.intents.push((body.id, Intent::Halt { facing }));
            }
        }
    }

    pub(super) fn take(&mut self, frame: &Frame, site: Site) {
        let (situation, beliefs) = (self.situation, &*self.beliefs);
        let mut target = frame.target(situation, beliefs);
        target.center =
            beliefs.enemy.pressing(situation).filter(|_| site == Site::Hasty).unwrap_or(target.center);
        let is_on_goal = frame.goal().distance(beliefs.own.at) <= 3.0 * THERE_M;
        let at = if is_on_goal { frame.goal() } else { beliefs.own.at };
        let radius_m = frame.mission.goal_radius_m.filter(|_| is_on_goal || site == Site::Observation);
        let mut posts =
            positions::choose(situation, &beliefs.spirit.profile(), Sector { site, at, radius_m, target });
        self.walk(Walks::default());
        posts.retain(|post| {
            situation
                .body(post.id)
                .filter(|body| !situation.is_indoors(body) && !self.hands.town.has(body.id))
                .is_some_and(|body| self.hands.walks.add_post(situation, body, post, false))
        });
        self.hands.posts = posts;
    }

    /// Sends each vehicle that has fired `shots` from its position to its other one, but never half at once.
    pub(super) fn shift(&mut self, shots: u16) {
        let (situation, hands) = (self.situation, &mut *self.hands);
        let shifting =
            hands.posts.iter().filter(|post| post.alternate.is_some() && hands.walks.has(post.id)).count();
        let most = if shots == 0 { usize::MAX } else { situation.vehicles().count().div_ceil(2) };
        let due = hands.posts.iter_mut().filter_map(|post| {
            let body =
                situation.body(post.id).filter(|body| situation.can_march(body) && body.speed_mps == 0.0)?;
            // A missile in flight needs its firer to stay, and a finished pit is better than any other place.
            let main =
                body.engaging.map(|(_, slot)| &situation.setting.kinds[body.kind].weapons[usize::from(slot)]);
            let must_stay = shots > 0 && (main.is_some_and(|weapon| weapon.guided) || body.dug >= 1.0);
            (body.shots - post.shots >= shots && post.alternate.is_some() && !must_stay)
                .then_some((post, body))
        });
        for (post, body) in due.take(most.saturating_sub(shifting)) {
            if !hands.walks.has(body.id) {
                (post.at, post.alternate) = (post.alternate.unwrap_or(post.at), Some(post.at));
                post.shots = body.shots;
                hands.walks.add_post(situation, body, post, true);
            }
        }
    }

    /// Gives whether everyone is out.
    pub(super) fn dismount(&mut self) -> bool {
        let is_unloading = walks::unload(self.situation, true, &mut self.out.intents);
        if std::mem::replace(&mut self.hands.is_unloading, is_unloading) && !is_unloading {
            self.hands.walks.add_positions(self.situation);
        }
        !is_unloading
    }

    /// Sets everyone to `work` who stands and is not `done` with it. Gives whether all are.
    pub(super) fn work(&mut self, work: Work, done: fn(&Body) -> f32) -> bool {
        let mut is_finished = true;
        for body in self.situation.percept.bodies.iter().filter(|body| done(body) < 1.0) {
            is_finished = false;
            if body.working != Some(work) && !self.hands.is_walking(body.id) {
                // Whoever is still trying to get somewhere cannot work.
                let intents = [Intent::Halt { facing: Vec2::ZERO }, Intent::Work(Some(work))];
                self.out.intents.extend(intents.map(|intent| (body.id, intent)));
            }
        }
        is_finished
    }

    pub(super) fn make_smoke(&mut self, frame: &Frame) {
        let (situation, enemy) = (self.situation, &self.beliefs.enemy);
        let target = frame.target(situation, self.beliefs).center;
        let threat = enemy.pressing(situation).unwrap_or(target);
        let mut places: Vec<Vec2> = Vec::new();
        let can_smoke = |body: &&Body| body.smokes > 0 || situation.equipment(body).exhaust_smoke;
        for body in situation.vehicles().chain(situation.soldiers()).filter(can_smoke) {
            if places.iter().all(|other| other.distance(body.at) >= SMOKE_APART_M) {
                places.push(body.at);
                let smoke = if body.smokes > 0 {
                    Intent::Smoke { toward: threat - body.at }
                } else {
                    Intent::Exhaust
                };
                self.out.intents.push((body.id, smoke));
            }
        }
        self.hands.pause = situation.now().after(if places.is_empty() { 0 } else { SMOKE_S });
    }

    /// Gives whether it has rallied.
    pub(super) fn rally(&mut self, frame: &Frame) -> bool {
        let (situation, Beliefs { enemy, own, spirit, .. }) = (self.situation, &mut *self.beliefs);
        let rules = &situation.setting.catalog.friction;
        let waited_s = frame.step_began.map_or(0, |began| situation.now().since(began.time));
        let patience =
            enemy.peace_s(situation).min(waited_s) as f32 / (rules.rally_s as f32 * spirit.slowness());
        let resolve = spirit.resolve(situation, own);
        let is_composed = spirit.fear(situation, own, enemy, Look::Sober) < RALLYING_SHARE * resolve;
        if !spirit.is_led() || patience < if is_composed { 1.0 } else { LONGEST_RALLY } {
            return false;
        }
        let bearable = rules.spent_losses * (1.0 + 0.4 * spirit.profile().social_identification.edge());
        let is_spent = own.losses >= bearable || spirit.breaks >= MOST_BREAKS;
        spirit.set_morale(
            situation,
            if is_spent { Morale::Spent } else { Morale::Steady },
            &mut self.out.events,
        );
        true
    }
}
