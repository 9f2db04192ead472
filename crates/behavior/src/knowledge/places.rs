//! Finding ground for a unit: cover, a way back or aside, and somewhere to fire from.

use defilade_base::{Vec2, math};
use defilade_model::drill::Gait;
use defilade_terrain::sight::Spot;
use defilade_terrain::{MobilityClass, Surface};

use super::routes::{self, Wish};
use crate::Situation;

/// The height of an eye, and of what is to be hidden from it.
const EYE_M: f32 = 2.5;
/// Less light than this hides a unit.
const HIDDEN_LIGHT: f32 = 0.1;
/// A unit needs this much room to each side of its middle.
const ROOM_M: f32 = 40.0;
/// Cover is looked for this far around, at this many places.
const COVER_M: f32 = 350.0;
const COVER_TRIES: u32 = 80;
/// A firing point lies at these shares of the unit's reach from its target, the best first.
const STANDOFFS: [f32; 4] = [0.55, 0.7, 0.4, 0.28];
/// Firing points are tried at this many bearings to each side, this many radians apart.
const BEARINGS: i32 = 7;
const BEARING_STEP: f32 = 0.16;
/// The way to one costs as much as seeing none of the target, if it is this long.
const LONGEST_WAY_M: f32 = 3000.0;
/// And this share of that, if all of it lies in the target's sight.
const EXPOSED_WAY: f32 = 0.6;
/// This share of a unit's leaders have no longer reach than the one that the unit goes by.
const REACH_QUANTILE: f32 = 0.85;

/// A unit that looks for ground.
#[derive(Clone, Copy)]
pub(crate) struct Seeker<'a> {
    situation: Situation<'a>,
    at: Vec2,
    class: MobilityClass,
}

/// How far the main weapons of a unit reach.
pub(crate) fn reach_m(situation: Situation) -> f32 {
    let leaders = situation.leaders(false).unwrap_or_default();
    let mains = leaders
        .iter()
        .filter_map(|body| situation.setting.kinds[body.kind].weapons.first())
        .filter(|main| main.indirect.is_none());
    let mut ranges: Vec<f32> = mains.map(|weapon| weapon.range_m).collect();
    ranges.sort_by(f32::total_cmp);
    ranges.get((ranges.len() as f32 * REACH_QUANTILE) as usize).copied().unwrap_or(1000.0)
}

/// Whether no water lies on the straight line between two places.
pub(crate) fn is_dry_between(situation: Situation, from: Vec2, to: Vec2) -> bool {
    let terrain = &situation.setting.terrain;
    let mut cells = terrain.grid().cells_along(from, to);
    cells.all(|cell| terrain.surfaces()[terrain.grid().index(cell)] != Surface::Water)
}

impl<'a> Seeker<'a> {
    pub(crate) fn new(situation: Situation<'a>, at: Vec2) -> Self {
        Self { situation, at, class: situation.class_of(&situation.leaders(false).unwrap_or_default()) }
    }

    /// The nearest ground that `enemy` does not see, and that is no nearer to him; or else some way back.
    pub(crate) fn cover(self, enemy: Vec2, rear: Vec2) -> Vec2 {
        let pitch_m = COVER_M / (COVER_TRIES as f32).sqrt();
        let mut places = (0..COVER_TRIES).map(|number| self.at + math::spiral(number as f32) * pitch_m);
        let is_cover = |&at: &Vec2| {
            at.distance(enemy) >= self.at.distance(enemy) - ROOM_M
                && self.exposure(enemy, at) == 0.0
                && self.is_usable(at)
                && is_dry_between(self.situation, self.at, at)
        };
        places.find(is_cover).unwrap_or_else(|| self.back(Some(enemy), rear, COVER_M))
    }

    /// Ground about `distance_m` away from `enemy` and toward `rear`, hidden from him if it can be.
    pub(crate) fn back(self, enemy: Option<Vec2>, rear: Vec2, distance_m: f32) -> Vec2 {
        let away = enemy.and_then(|enemy| (self.at - enemy).try_normalize()).unwrap_or(rear);
        // With the enemy squarely on its way back, it can only go aside.
        let way = (away + 0.8 * rear).normalize_or(away);
        let way = if away.dot(rear) < -0.7 { (away + away.perp()).normalize_or(away) } else { way };
        self.best_of(
            enemy,
            distance_m,
            [0.0, 0.3, -0.3, 0.6, -0.6, 1.0, -1.0, 1.4, -1.4].map(|turn| (way, turn)),
        )
    }

    /// Ground about `distance_m` to one side of the line to `enemy`, hidden from him if it can be.
    pub(crate) fn aside(self, enemy: Vec2, distance_m: f32) -> Vec2 {
        let left = (enemy - self.at).normalize_or(Vec2::Y).perp();
        let ways = [(left, 0.0), (-left, 0.0), (left, 0.35), (-left, -0.35), (left, 0.7), (-left, -0.7)];
        self.best_of(Some(enemy), distance_m, ways)
    }

    /// Ground about `distance_m` off in some direction, but no nearer to `enemy`, and hidden from him if it can be.
    pub(crate) fn away(self, enemy: Option<Vec2>, distance_m: f32) -> Vec2 {
        let way = self.situation.draws("away").key(self.situation.now().0.into()).direction();
        let way = if enemy.is_some_and(|enemy| way.dot(enemy - self.at) > 0.0) { -way } else { way };
        self.best_of(enemy, distance_m, [0.0, 0.7, -0.7, 1.4, -1.4].map(|turn| (way, turn)))
    }

    /// The point `distance_m` along its way to `goal`, or the goal itself if that is hardly farther.
    pub(crate) fn onward(self, goal: Vec2, distance_m: f32) -> Vec2 {
        let wish = Wish::new(self.class, Gait::Move);
        let way = routes::through(self.situation, wish, self.at, &[goal]).unwrap_or_default();
        let is_far = math::line_length(&way) > 1.3 * distance_m;
        if is_far { routes::along(&way, distance_m) } else { goal }
    }

    /// Ground on the unit's own side of a target from which it sees the most of it for the least way.
    pub(crate) fn firing_point(self, target: Vec2, radius_m: f32) -> Option<Vec2> {
        let (situation, reach_m) = (self.situation, reach_m(self.situation));
        let marks: Vec<Vec2> = (0..7)
            .map(|number| situation.on_map(target + math::spiral(number as f32) * radius_m / 3.0))
            .collect();
        let home = (self.at - target).normalize_or(Vec2::Y);
        // Each unit tries its own bearings, so that neighbors do not choose one place.
        let own_turn = situation.draws("firing point").between(-0.5, 0.5);
        let rings = STANDOFFS.iter().enumerate().flat_map(|(rank, share)| {
            (-BEARINGS..=BEARINGS).map(move |step| {
                let way = Vec2::from_angle((step as f32 + own_turn) * BEARING_STEP).rotate(home);
                (target + way * (share * reach_m).max(radius_m + 2.0 * ROOM_M), 0.04 * rank as f32)
            })
        });
        let here = (self.at.distance(target) <= STANDOFFS[1] * reach_m).then_some((self.at, 0.0));
        let scored = rings.chain(here).filter_map(|(at, drawback)| {
            let sees =
                |mark: &&Vec2| self.sees(at, **mark) && situation.bounds().allows_fire(at, **mark, 0.0);
            let seen = marks.iter().filter(sees).count() as f32 / marks.len() as f32;
            let wet = if is_dry_between(situation, self.at, situation.on_map(at)) { 0.0 } else { 0.3 };
            let way_m = at.distance(self.at);
            let is_exposed = |share: &f32| self.sees(target, self.at.lerp(at, *share));
            let exposed = || [0.2, 0.4, 0.6, 0.8].into_iter().filter(is_exposed).count() as f32 / 4.0;
            let danger = || EXPOSED_WAY * exposed() * (way_m / COVER_M).min(1.0);
            (seen > 0.0).then(|| (at, seen.sqrt() - drawback - wet - danger() - way_m / LONGEST_WAY_M))
        });
        self.first_usable(scored.collect())
    }

    /// Each way is a direction, and a turn from it in radians that counts against it.
    fn best_of(
        self,
        enemy: Option<Vec2>,
        distance_m: f32,
        ways: impl IntoIterator<Item = (Vec2, f32)>,
    ) -> Vec2 {
        let scored = ways.into_iter().flat_map(|(way, turn)| {
            [1.0, 0.7, 0.35].map(|share| {
                let wanted = self.at + Vec2::from_angle(turn).rotate(way) * distance_m * share;
                let at = self.situation.setting.terrain.grid().clamp(wanted, ROOM_M);
                let exposure = enemy.map_or(0.0, |enemy| self.exposure(enemy, at));
                let wet = f32::from(!is_dry_between(self.situation, self.at, at));
                (at, at.distance(self.at) / distance_m.max(1.0) - 0.4 * turn.abs() - 0.5 * exposure - wet)
            })
        });
        self.first_usable(scored.collect()).unwrap_or(self.at)
    }

    fn first_usable(self, mut scored: Vec<(Vec2, f32)>) -> Option<Vec2> {
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        scored.into_iter().map(|(at, _)| at).find(|&at| self.is_usable(at))
    }

    fn is_usable(self, at: Vec2) -> bool {
        let (situation, ground) = (self.situation, self.situation.ground());
        ground.terrain.grid().contains(at)
            && ground.can_stand(situation.setting.catalog.mobility.of(self.class), at)
            && situation.bounds().forbidding(at, ROOM_M).is_none()
            && situation.router.connected(ground.edits, self.class, self.at, at)
    }

    fn sees(self, from: Vec2, at: Vec2) -> bool {
        self.situation.ground().visibility(Spot::new(from, EYE_M), Spot::new(at, EYE_M)) > HIDDEN_LIGHT
    }

    /// The share of a unit around `at` that `enemy` sees.
    fn exposure(self, enemy: Vec2, at: Vec2) -> f32 {
        let across = (at - enemy).normalize_or(Vec2::Y).perp() * ROOM_M;
        [at, at + across, at - across].into_iter().filter(|&part| self.sees(enemy, part)).count() as f32 / 3.0
    }
}
