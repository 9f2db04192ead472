//! The ground around an objective: where to defend it, where the enemy would, and how to get at it.

use defilade_base::{Vec2, math};
use defilade_model::{Holder, Temperament};
use defilade_terrain::sight::Spot;
use defilade_terrain::{MobilityClass, Surface};
use serde::{Deserialize, Serialize};

use super::position::{self, Approaches};
use crate::full::aims::Aim;
use crate::full::atlas::{Chart, TOLL};
use crate::full::estimate::{NEAR_M, Source};
use crate::full::lessons;
use crate::full::missions::Post;

pub(crate) const EYE_M: f32 = 2.5;
/// Fire counts from this near to this far.
const FIRE_M: (f32, f32) = (200.0, 2500.0);
/// Platoons stand this far apart, and at most this far outside an objective.
pub(crate) const APART_M: f32 = 200.0;
const OUTSIDE_M: f32 = 500.0;
/// So many places are tried for a position.
const TRIES: u32 = 70;
/// The main position has this much room for each platoon, and is looked for in so many places.
const ROOM_M: f32 = 200.0;
const MAIN_TRIES: u32 = 160;
/// The enemy is expected in so many.
const LIKELY: usize = 10;
const UNPLACED: f32 = 0.4;
/// The enemy's way is watched at this pitch.
const PITCH_M: f32 = 200.0;
/// His other ways start this far to each side.
const ASIDE_M: f32 = 2000.0;
/// A forward position and a delaying one lie this far along it.
const FORWARD_M: f32 = 1100.0;
const DELAYING_M: f32 = 2400.0;
/// An attack starts from these distances beyond an objective's rim, and a reserve waits at that.
const ATTACK_M: [f32; 3] = [400.0, 800.0, 1400.0];
const RESERVE_M: f32 = 700.0;
/// A force of more platoons than this cannot form up unseen so near, and all its attacks start that much farther back.
const FEW_PLATOONS: usize = 6;
const FARTHER_M: f32 = 500.0;

/// Those who form up wait about this long, and spread this far to each side.
const WAITING_S: f32 = 240.0;
const FORMING_M: f32 = 250.0;
/// A crossing in the last stretch is as bad as the fire of this many platoons, and woods all the way as that many.
const DEFILE: f32 = 1.5;
const THICKET: f32 = 4.0;
/// A hiding place that is seen counts as this many seconds farther off.
const EXPOSED_S: f32 = 900.0;
/// The bearings of the sectors, in degrees to the left of the attacker's: front, left, right, and the two deep ones.
pub(crate) const SECTORS_DEG: [f32; 5] = [0.0, 65.0, -65.0, 125.0, -125.0];

/// One way of attacking an objective.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Approach {
    /// Where the attack forms up.
    pub start: Vec2,
    /// How long it takes from there.
    pub closing_s: f32,
    /// The tolls of the way there, of the wait and of that stretch.
    pub tolls_s: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Study {
    /// Where the enemy is there, or is likely to be.
    pub likely: Vec<Vec2>,
    /// By sector, where the ground allows one.
    pub approaches: Vec<Option<Approach>>,
    /// From where his positions can be fired at, and watched.
    pub fire_base: Vec2,
    pub lookout: Vec2,
    /// The enemy's way to it, the nearest place first.
    pub avenue: Vec<Vec2>,
    /// Positions against that, the best first: on the objective, in front of it, and far in front.
    pub posts: [Vec<Post>; 3],
    /// Where a reserve is hidden from it.
    pub hide: Vec2,
    /// The share of the ground around from which it is seen.
    pub exposure: f32,
}

struct Surveyor<'a, 'b> {
    chart: &'a mut Chart<'b>,
    aim: &'a Aim,
    class: MobilityClass,
    /// Whether it looks at what can be seen, and does not just measure.
    looks: bool,
}

/// Where the enemy who has not been seen is likely to fire from.
pub(crate) fn unseen_threats(
    chart: &mut Chart,
    temperament: &Temperament,
    class: MobilityClass,
) -> Vec<(Vec2, f32)> {
    let estimate = chart.estimate;
    let open = || estimate.aims.iter().filter(|aim| aim.holder != Holder::Ours);
    let mut threats = Vec::new();
    for aim in open() {
        // A source that lies at an objective stays there, and any other is shared among them all.
        let share = |source: &Source| {
            let is_home =
                |aim: &Aim| !estimate.is_supposed && aim.at.distance(source.at) <= aim.radius_m + NEAR_M;
            let homes = open().filter(|aim| is_home(aim)).count();
            if homes == 0 { 1.0 / open().count() as f32 } else { f32::from(is_home(aim)) / homes as f32 }
        };
        let value: f32 = estimate.sources.iter().map(|source| share(source) * source.strength.value()).sum();
        if value > 0.0 {
            let likely =
                Surveyor { chart, aim, class, looks: temperament.terrain_analysis }.likely(temperament);
            // Those who are only shared out may be anywhere, and are not worth a long way around.
            let is_placed = open().count() == 1 || estimate.sources.iter().any(|source| share(source) == 1.0);
            let value = if is_placed { value } else { value * UNPLACED };
            threats.extend(likely.iter().map(|&at| (at, value / likely.len() as f32)));
        }
    }
    threats
}

/// Studies the ground of one objective, for a force of so many platoons.
pub(crate) fn study(
    chart: &mut Chart,
    temperament: &Temperament,
    aim: &Aim,
    class: MobilityClass,
    platoons: usize,
) -> Study {
    let (setting, estimate) = (chart.setting, chart.estimate);
    let mut surveyor = Surveyor { chart, aim, class, looks: temperament.terrain_analysis };
    let haunts = lessons::haunts(setting, &temperament.memory, aim.at, aim.radius_m + FIRE_M.1);
    let (ours, avenue) = (surveyor.avenue(estimate.axis.friends), surveyor.avenue(estimate.axis.enemies));
    let likely = surveyor.likely(temperament);
    let mut watched = surveyor.watched(aim.at, &avenue, false);
    let mut ways = vec![avenue.clone()];
    // He may come by another way, from either side.
    for side in [-1.0, 1.0] {
        let other = surveyor.avenue(estimate.axis.enemies + estimate.axis.forward().perp() * side * ASIDE_M);
        watched.extend(surveyor.watched(aim.at, &other, false).into_iter().step_by(2));
        ways.push(other);
    }
    // Or by those that he has taken before.
    for &haunt in haunts.iter().filter(|at| at.distance(aim.at) > aim.radius_m + OUTSIDE_M).take(2) {
        watched.push(haunt);
        ways.push(surveyor.avenue(haunt));
    }
    let mut ahead = |distance_m: f32| {
        let beyond = &avenue[avenue
            .iter()
            .position(|at| at.distance(aim.at) >= aim.radius_m + distance_m)
            .unwrap_or(avenue.len() - 1)..];
        let watched = surveyor.watched(beyond[0], beyond, false);
        surveyor
            .posts(beyond[0], OUTSIDE_M, &watched, platoons.min(6), TRIES / 2)
            .into_iter()
            .map(Post::at)
            .collect()
    };
    let (forward, delaying) = (ahead(FORWARD_M), ahead(DELAYING_M));
    // The front is where its own way comes from.
    let front = ours
        .iter()
        .find(|at| at.distance(aim.at) >= aim.radius_m + ATTACK_M[1])
        .unwrap_or(&estimate.axis.friends);
    let front = (*front - aim.at).normalize_or(-estimate.axis.forward());
    let main = surveyor.main_position(&ways, &watched, platoons);
    let around: Vec<Vec2> =
        (1..40).map(|turn| surveyor.on_map(aim.at + math::spiral(turn as f32) * FIRE_M.1 / 6.3)).collect();
    let starts_m = ATTACK_M.map(|near_m| if platoons > FEW_PLATOONS { near_m + FARTHER_M } else { near_m });
    Study {
        approaches: SECTORS_DEG.iter().map(|&degrees| surveyor.approach(front, degrees, starts_m)).collect(),
        fire_base: surveyor.vantage(front, &likely, [1200.0, 1600.0, 2000.0]),
        lookout: surveyor.vantage(front, &likely, [1800.0, 2300.0, 2800.0]),
        posts: [main, forward, delaying],
        hide: surveyor.hide(&watched),
        exposure: surveyor.exposure(&around),
        likely,
        avenue,
    }
}

impl Surveyor<'_, '_> {
    fn on_map(&self, at: Vec2) -> Vec2 {
        self.chart.setting.terrain.grid().clamp(at, 50.0)
    }

    /// Where the enemy is on the objective, has been in earlier battles, or would best cover the way to it from.
    fn likely(&mut self, temperament: &Temperament) -> Vec<Vec2> {
        let (estimate, aim) = (self.chart.estimate, self.aim);
        let haunts = lessons::haunts(self.chart.setting, &temperament.memory, aim.at, aim.radius_m + NEAR_M);
        let known = estimate.forces.iter().map(|force| force.at).chain(haunts);
        let mut likely: Vec<Vec2> =
            known.filter(|at| at.distance(aim.at) <= aim.radius_m + NEAR_M).take(4).collect();
        let ours = self.avenue(estimate.axis.friends);
        let watched = self.watched(aim.at, &ours, true);
        likely.extend(self.posts(aim.at, aim.radius_m + OUTSIDE_M, &watched, LIKELY - likely.len(), TRIES));
        likely
    }

    /// The share of `others` that are in sight and in range of `at`.
    fn seen(&self, at: Vec2, others: &[Vec2]) -> f32 {
        let ground = self.chart.setting.terrain.ground();
        let near =
            others.iter().filter(|other| (FIRE_M.0..FIRE_M.1 + OUTSIDE_M).contains(&other.distance(at)));
        near.map(|&other| ground.visibility(Spot::new(at, EYE_M), Spot::new(other, EYE_M))).sum::<f32>()
            / others.len().max(1) as f32
    }

    /// The share of `others` from which some part of the objective is seen.
    fn exposure(&self, others: &[Vec2]) -> f32 {
        let parts =
            (0..9).map(|turn| self.on_map(self.aim.at + math::spiral(turn as f32) * self.aim.radius_m / 3.0));
        let sight = |&other: &Vec2| parts.clone().map(|part| self.seen(part, &[other])).fold(0.0, f32::max);
        others.iter().map(sight).sum::<f32>() / others.len().max(1) as f32
    }

    /// What it has [`seen`](Self::seen), or nothing if it does not look.
    fn judged(&self, at: Vec2, others: &[Vec2]) -> f32 {
        if self.looks { self.seen(at, others) } else { 0.0 }
    }

    /// The seconds from `at` to the objective, if vehicles can stand there and the way is no great detour.
    fn reach_s(&mut self, at: Vec2) -> Option<f32> {
        let setting = self.chart.setting;
        let is_firm = setting
            .terrain
            .edited(&self.chart.estimate.edits)
            .can_stand(setting.catalog.mobility.of(self.class), at);
        let (time_s, straight_s) = (
            self.chart.time_s(self.class, at, self.aim.at),
            self.chart.straight(self.class, at, self.aim.at).time_s(),
        );
        (is_firm && time_s <= 3.0 * straight_s + 120.0).then_some(time_s)
    }

    /// The way to the objective from a place, the nearest point first.
    fn avenue(&mut self, from: Vec2) -> Vec<Vec2> {
        let from = self.on_map(from);
        let way: Vec<Vec2> = self.chart.way_to(self.class, from, self.aim.at).points().rev().collect();
        let line = if self.looks && way[0] == self.aim.at { way } else { vec![self.aim.at, from] };
        let mut points = vec![self.aim.at];
        for corner in line {
            while let Some(&last) = points.last().filter(|last| last.distance(corner) >= PITCH_M) {
                points.push(last.move_towards(corner, PITCH_M));
            }
        }
        points
    }

    /// The engagement area of a position at `at`: the enemy's way, and if it `is_wide` a fan to each side of that.
    fn watched(&self, at: Vec2, avenue: &[Vec2], is_wide: bool) -> Vec<Vec2> {
        let way: Vec<Vec2> = avenue
            .iter()
            .copied()
            .filter(|one| (2.0 * FIRE_M.0..FIRE_M.1).contains(&one.distance(at)))
            .take(12)
            .collect();
        let is_wide = is_wide || way.len() < 3;
        let front =
            (way.get(way.len() / 2).unwrap_or(&self.chart.estimate.axis.enemies) - at).normalize_or(Vec2::Y);
        let fan = [-0.9, -0.45, 0.45, 0.9].into_iter().flat_map(|angle| {
            [700.0, 1400.0].map(|range_m| at + Vec2::from_angle(angle).rotate(front) * range_m)
        });
        way.into_iter().chain(fan.map(|one| self.on_map(one)).filter(|_| is_wide)).collect()
    }

    /// `count` places around `middle` that see the most of `watched`. The first is on the objective, if that is there.
    fn posts(
        &mut self,
        middle: Vec2,
        radius_m: f32,
        watched: &[Vec2],
        count: usize,
        tries: u32,
    ) -> Vec<Vec2> {
        let tries = tries.max(3 * count as u32);
        let mut places: Vec<(Vec2, f32)> = Vec::new();
        for at in (0..tries).map(|turn| middle + math::spiral(turn as f32) * radius_m / (tries as f32).sqrt())
        {
            let at = self.on_map(at);
            if self.reach_s(at).is_some() {
                let is_hidden = self.looks && position::is_hidden(self.chart.setting.terrain.as_ref(), at);
                places.push((
                    at,
                    (0.05 + self.judged(at, watched))
                        * (1.0 - 0.3 * at.distance(middle) / radius_m)
                        * if is_hidden { 1.4 } else { 1.0 },
                ));
            }
        }
        places.sort_by(|a, b| b.1.total_cmp(&a.1));
        let inside =
            places.iter().map(|one| one.0).find(|at| at.distance(self.aim.at) <= 0.6 * self.aim.radius_m);
        let mut posts: Vec<Vec2> =
            (middle == self.aim.at).then(|| inside.unwrap_or(middle)).into_iter().collect();
        for (at, _) in places {
            posts.extend(
                (posts.len() < count && posts.iter().all(|other| other.distance(at) >= APART_M))
                    .then_some(at),
            );
        }
        posts.extend(posts.is_empty().then_some(middle));
        posts
    }

    /// The posts of so many platoons on the objective, against an enemy who comes by one of `ways`.
    fn main_position(&mut self, ways: &[Vec<Vec2>], watched: &[Vec2], platoons: usize) -> Vec<Post> {
        let (aim, terrain) = (self.aim, &*self.chart.setting.terrain);
        let radius_m = (aim.radius_m + APART_M).max(ROOM_M * (platoons as f32).sqrt());
        let mut posts = Vec::new();
        if self.looks {
            let threat = self.on_map(self.chart.estimate.axis.enemies);
            let warning_s = self.chart.time_s(self.class, threat, aim.at).max(60.0);
            let mut places = Vec::new();
            for turn in 0..MAIN_TRIES {
                let share = math::spiral(turn as f32) / (MAIN_TRIES as f32).sqrt();
                let at = self.on_map(aim.at + share * radius_m);
                // Nearer is better, the more so the sooner he can come.
                let merit = |time_s: f32| (1.0 - 0.3 * share.length()) / (1.0 + 3.0 * time_s / warning_s);
                places.extend(self.reach_s(at).map(|time_s| (at, merit(time_s))));
            }
            let is_inside = |at: Vec2| at.distance(aim.at) <= 0.7 * aim.radius_m;
            posts = Approaches::new(terrain, aim.at, ways, threat).posts(places, platoons, is_inside);
        }
        if posts.is_empty() {
            posts.extend(self.posts(aim.at, radius_m, watched, platoons, TRIES).into_iter().map(Post::at));
        }
        posts
    }

    /// Places at some distances from the objective's rim, in a fan around one bearing.
    fn fan(&self, way: Vec2, distances_m: [f32; 3], width: f32) -> Vec<Vec2> {
        let turns = [0.0, 0.5, -0.5, 1.0, -1.0].map(|share| Vec2::from_angle(share * width).rotate(way));
        let places = distances_m
            .into_iter()
            .flat_map(|distance_m| turns.map(|turn| self.aim.at + turn * (self.aim.radius_m + distance_m)));
        places.filter(|&at| self.on_map(at) == at).collect()
    }

    /// The share of the last stretch from `start`, and to each side of it, where vehicles cannot keep in line.
    fn closeness(&self, start: Vec2, aside: Vec2) -> f32 {
        let line = (0..12).map(|step| start.lerp(self.aim.at, step as f32 / 16.0));
        let surfaces = line
            .flat_map(|at| [at - aside, at, at + aside])
            .map(|at| self.chart.setting.terrain.surface_at(self.on_map(at)));
        let close = surfaces
            .filter(|one| matches!(one, Surface::Forest | Surface::Marsh | Surface::Water | Surface::Rock));
        close.count() as f32 / 36.0 * f32::from(self.looks)
    }

    fn approach(&mut self, front: Vec2, degrees: f32, starts_m: [f32; 3]) -> Option<Approach> {
        // The attacker's left is clockwise, as seen from the objective.
        let way = Vec2::from_angle(-degrees.to_radians()).rotate(front);
        let mut options = Vec::new();
        for start in self.fan(way, starts_m, 0.45) {
            let Some(closing_s) = self.reach_s(start) else { continue };
            let aside = (self.aim.at - start).normalize_or_zero().perp() * FORMING_M;
            let waiting =
                [-1.0, 0.0, 1.0].map(|side| self.chart.danger(start + aside * side)).iter().sum::<f32>()
                    / 3.0;
            // It is crossed in line, and so straight across country. A river on the way makes a column of that.
            let line = (1..=12).map(|step| start.lerp(self.aim.at, step as f32 / 16.0));
            let closing_s = closing_s.max(self.chart.straight(self.class, start, self.aim.at).time_s());
            let is_cut = (0..100).any(|step| {
                self.chart.setting.terrain.surface_at(start.lerp(self.aim.at, step as f32 / 100.0))
                    == Surface::Water
            });
            let closing = line.map(|at| self.chart.danger(at)).sum::<f32>() / 12.0
                + if is_cut { DEFILE } else { 0.0 }
                + THICKET * self.closeness(start, aside);
            let (march_s, tolls_s) =
                self.chart.wary_s(self.class, self.on_map(self.chart.estimate.axis.friends), start);
            // Those who close are deployed and fire back.
            let tolls_s = tolls_s + TOLL * (WAITING_S * waiting + closing_s * closing);
            options
                .push((Approach { start, closing_s, tolls_s }, march_s.min(f32::MAX) + closing_s + tolls_s));
        }
        options.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map(|option| option.0)
    }

    /// The place on its own side that sees the most of `likely`.
    fn vantage(&mut self, front: Vec2, likely: &[Vec2], distances_m: [f32; 3]) -> Vec2 {
        let friends = self.chart.estimate.axis.friends;
        let mut best = (self.on_map(self.aim.at + front * (self.aim.radius_m + distances_m[1])), 0.0);
        for at in self.fan(front, distances_m, 0.9).into_iter().chain(self.fan(
            front,
            distances_m.map(|one_m| one_m - 200.0),
            0.7,
        )) {
            // The way there is driven in column.
            let (_, tolls_s) = self.chart.wary_s(self.class, self.on_map(friends), at);
            let merit = self.judged(at, likely) / (1.0 + tolls_s / EXPOSED_S);
            if merit > best.1 && self.chart.time_s(self.class, at, friends).is_finite() {
                best = (at, merit);
            }
        }
        best.0
    }

    fn hide(&mut self, watched: &[Vec2]) -> Vec2 {
        let back =
            (self.aim.at - math::centroid(watched.iter().copied()).unwrap_or_default()).normalize_or(Vec2::Y);
        let mut options = Vec::new();
        for at in self.fan(back, [0.5, 1.0, 1.4].map(|share| share * RESERVE_M), 0.9) {
            options
                .extend(self.reach_s(at).map(|time_s| (at, time_s + EXPOSED_S * self.judged(at, watched))));
        }
        options.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(self.aim.at, |option| option.0)
    }
}
