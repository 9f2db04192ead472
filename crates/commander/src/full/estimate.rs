//! The estimate: all that one plan goes by, frozen at the moment that it is begun.

use defilade_aggregate::Strength;
use defilade_base::{Tick, Vec2};
use defilade_model::{GamePhase, Holder, Setting, Zone};
use defilade_terrain::{Edits, MobilityClass};
use serde::{Deserialize, Serialize};

use super::Staff;
use super::aims::{Aim, Purpose};
use super::roster::{Arm, Troop};
use super::spots::Force;
use defilade_aggregate::Armory;
use defilade_model::Picture;

/// For each value that is seen destroyed, this much is taken to be out of the fight, counting those who ran.
const ROUTED: f32 = 2.1;
/// An objective where nobody has been found is expected to hold this much of an even share of the enemy.
const DARK: f32 = 0.7;
/// An enemy of whom nothing is known is supposed to be this many times as strong, by an attacker and by a defender.
const SUPPOSED: (f32, f32) = (0.6, 1.5);
/// A defender expects him from this far ahead.
const AHEAD_M: f32 = 5000.0;
/// A force belongs to an objective within this distance of its rim.
pub(super) const NEAR_M: f32 = 1300.0;
/// No more objectives than this are planned for, unless there are more brigades.
const MOST_AIMS: usize = 7;
/// No more forces than this are hunted, and none that is weaker than that.
const MOST_QUARRIES: usize = 2;
const LEAST_QUARRY: f32 = 12.0;
/// One who has been given an objective hunts no farther from it than this.
const LEASH_M: f32 = 2500.0;
/// The ground that is studied reaches this far beyond all forces and objectives.
const MARGIN_M: f32 = 2500.0;
/// A lane is at least this wide, and a zone that deep.
const LANE_M: f32 = 1000.0;
const LANES: [&str; 5] = ["screen left", "left", "center", "right", "screen right"];

/// Enemy troops that have not been seen.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Source {
    /// Where they were at the start, or are supposed to have been.
    pub at: Vec2,
    pub strength: Strength,
}

/// The line from the middle of its own forces to that of the enemy's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Axis {
    pub friends: Vec2,
    pub enemies: Vec2,
    /// The width of a lane.
    pub lane_m: f32,
}

impl Axis {
    pub fn forward(&self) -> Vec2 {
        (self.enemies - self.friends).normalize_or(Vec2::Y)
    }

    /// 0 for the left, 1 for the center and 2 for the right.
    pub fn lane(&self, at: Vec2) -> usize {
        (1.5 - self.forward().perp_dot(at - self.friends) / self.lane_m).clamp(0.0, 2.0) as usize
    }

    /// The place on the front line that is so many lanes left of its middle.
    pub fn on_front(&self, lanes: f32) -> Vec2 {
        self.friends.midpoint(self.enemies) + self.forward().perp() * lanes * self.lane_m
    }

    /// The ten zones behind the front line, as far as they lie on the map.
    pub fn zones(&self, setting: &Setting) -> Vec<Zone> {
        let back = -self.forward() * (self.friends.distance(self.enemies) / 2.0).max(LANE_M);
        let zone = |row: usize, lane: usize| {
            let corner = |(aside, deep): (f32, f32)| {
                setting
                    .terrain
                    .grid()
                    .clamp(self.on_front(2.5 - lane as f32 - aside) + back * (row as f32 + deep), 0.0)
            };
            let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(corner);
            let area_m2 = (corners[2] - corners[0]).perp_dot(corners[3] - corners[1]).abs() / 2.0;
            (area_m2 > self.lane_m * back.length() / 20.0)
                .then(|| Zone { name: format!("{}{}", LANES[lane], ["", " rear"][row]), corners })
        };
        (0..2).flat_map(|row| (0..LANES.len()).filter_map(move |lane| zone(row, lane))).collect()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Estimate {
    pub now: Tick,
    pub left_s: f32,
    pub phase: GamePhase,
    /// No attack begins before this.
    pub not_before: Tick,
    /// Whether its objective was handed down.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_directed: bool,
    /// By group.
    pub troops: Vec<Troop>,
    pub aims: Vec<Aim>,
    pub forces: Vec<Force>,
    pub sources: Vec<Source>,
    /// Whether nothing has been revealed of the enemy.
    pub is_supposed: bool,
    /// The value that each side began with.
    pub whole: [f32; 2],
    pub loss_points: f32,
    pub axis: Axis,
    pub civilians: Vec<Vec2>,
    /// The ground that is studied, and how it is believed to have changed.
    pub corners: [Vec2; 2],
    pub edits: Edits,
    pub can_bridge: bool,
    pub has_guns: bool,
    /// Whether it judges ground by what can be seen from it.
    pub looks: bool,
    /// Where enemy fire is expected from. Planning adds the likely places of those who have not been seen.
    pub threats: Vec<defilade_aggregate::Threat>,
}

fn weighted_middle(parts: impl Iterator<Item = (Vec2, f32)>) -> Option<Vec2> {
    let (sum, weights) =
        parts.fold((Vec2::ZERO, 0.0), |(sum, weights), (at, weight)| (sum + at * weight, weights + weight));
    (weights > 0.0).then(|| sum / weights)
}

/// The middle of the troops that can fight.
pub(super) fn middle(troops: &[Troop]) -> Option<Vec2> {
    weighted_middle(troops.iter().map(|troop| (troop.at, troop.strength.value())))
}

impl Estimate {
    /// The indices of the groups of one arm that can fight.
    pub fn of_arm(&self, arm: Arm) -> impl Iterator<Item = usize> {
        (0..self.troops.len())
            .filter(move |&index| self.troops[index].arm == arm && self.troops[index].is_able())
    }

    pub fn own(&self) -> Strength {
        self.troops.iter().map(|troop| troop.strength).sum()
    }

    pub fn enemy(&self) -> Strength {
        self.forces
            .iter()
            .map(|force| force.strength)
            .chain(self.sources.iter().map(|source| source.strength))
            .sum()
    }

    /// Whether the objectives that it has are worth less than the others.
    pub fn is_behind(&self) -> bool {
        let points = self.aims.iter().filter(|aim| aim.purpose != Purpose::Destroy);
        points.map(|aim| if aim.holder == Holder::Ours { aim.points } else { -aim.points }).sum::<f32>() < 0.0
    }

    /// All the points that there are to win.
    pub fn stakes(&self) -> f32 {
        (self.aims.iter().filter(|aim| aim.purpose != Purpose::Destroy).map(|aim| aim.points).sum::<f32>()
            + self.loss_points)
            .max(1.0)
    }
}

impl Staff {
    /// The enemy as he is taken to have begun.
    fn first_sources(&self, setting: &Setting, friends: Vec2) -> Vec<Source> {
        if !self.intelligence.is_empty() {
            return self.intelligence.clone();
        }
        let theirs = weighted_middle(
            self.aims.iter().filter(|aim| aim.holder != Holder::Ours).map(|aim| (aim.at, 1.0)),
        );
        let ahead = setting.terrain.grid().clamp(friends + self.roster.facing * AHEAD_M, 0.0);
        let (at, times) = theirs.map_or((ahead, SUPPOSED.1), |at| (at, SUPPOSED.0));
        vec![Source { at, strength: self.roster.strength() * times }]
    }

    /// Takes stock.
    pub(super) fn estimate(
        &mut self,
        setting: &Setting,
        armory: &Armory,
        now: Tick,
        picture: &Picture,
    ) -> Estimate {
        let (troops, forces) = (self.roster.troops(picture), self.spots.forces(setting, armory, now));
        let friends = middle(&troops).or(troops.first().map(|troop| troop.at)).unwrap_or_default();
        if self.supposed.is_empty() {
            self.supposed = self.first_sources(setting, friends);
        }
        let mut sources = self.supposed.clone();
        let (first, destroyed) = (
            sources.iter().map(|one| one.strength.value()).sum::<f32>(),
            self.spots.destroyed(setting, armory),
        );
        let located: f32 = forces.iter().map(|force| force.strength.value()).sum();
        // One vehicle may have been reported twice, so some are still expected wherever nobody has looked.
        let is_dark = |aim: &&Aim| {
            aim.holder != Holder::Ours
                && forces.iter().all(|force| force.at.distance(aim.at) > aim.radius_m + NEAR_M)
        };
        let left = (first - ROUTED * destroyed).max(0.0);
        let least =
            DARK * left * self.aims.iter().filter(is_dark).count() as f32 / self.aims.len().max(1) as f32;
        let unseen = (left - located).max(least) / first.max(1.0);
        sources.iter_mut().for_each(|source| source.strength = source.strength * unseen);
        // An objective that has been cleared holds nobody unseen.
        sources.retain(|source| {
            unseen > 0.02
                && !self.aims.iter().any(|aim| {
                    aim.holder == Holder::Ours && aim.at.distance(source.at) <= aim.radius_m + NEAR_M
                })
        });
        let enemies = forces
            .iter()
            .map(|one| (one.at, one.strength.value()))
            .chain(sources.iter().map(|one| (one.at, one.strength.value())));
        let enemies = weighted_middle(enemies).filter(|at| at.distance(friends) > LANE_M / 2.0);
        let enemies = enemies
            .unwrap_or(friends + self.axis.map_or(self.roster.facing, |axis| axis.forward()) * 2.0 * LANE_M);
        let whole = [self.roster.strength().value().max(1.0), first.max(located + destroyed).max(1.0)];
        let aims = self.aims_now(&forces, friends, whole[1]);
        let aside = |at: Vec2| (enemies - friends).normalize_or(Vec2::Y).perp_dot(at - friends).abs();
        let places = || {
            troops
                .iter()
                .filter(|troop| troop.is_able())
                .map(|troop| troop.at)
                .chain(aims.iter().map(|aim| aim.at))
        };
        let axis =
            Axis { friends, enemies, lane_m: (places().map(aside).fold(0.0, f32::max) / 1.2).max(LANE_M) };
        let places = places().chain(sources.iter().map(|source| source.at));
        let (low, high) = places.fold((friends, friends), |(low, high), at| (low.min(at), high.max(at)));
        // The same ground serves again for as long as everything lies on it.
        let corners = self.corners.filter(|old| old[0].cmple(low).all() && old[1].cmpge(high).all());
        (self.corners, self.axis) = (Some(corners.unwrap_or([low - MARGIN_M, high + MARGIN_M])), Some(axis));
        Estimate {
            now,
            left_s: self.time_limit.since(now) as f32,
            phase: self.phases.phase,
            not_before: self.phases.not_before,
            is_directed: self.is_directed,
            troops,
            aims,
            forces,
            sources,
            is_supposed: self.intelligence.is_empty(),
            whole,
            loss_points: self.loss_points,
            axis,
            civilians: self.spots.civilians(),
            corners: self.corners.unwrap_or_default(),
            edits: picture.edits().clone(),
            can_bridge: self.roster.can_bridge,
            has_guns: self.roster.arms.contains(&defilade_model::Branch::Artillery),
            looks: self.temperament.terrain_analysis,
            threats: self.spots.threats(setting, now),
        }
    }

    /// The objectives that matter most, the forces that are worth hunting, and last the ground that it stands on.
    fn aims_now(&self, forces: &[Force], friends: Vec2, enemy_value: f32) -> Vec<Aim> {
        let mut aims: Vec<Aim> =
            self.aims.iter().filter(|aim| aim.is_kept() || aim.holder != Holder::Ours).cloned().collect();
        let worth = |aim: &Aim| {
            aim.points / (AHEAD_M + aim.at.distance(friends))
                * if aim.holder == Holder::Ours { 0.5 } else { 1.0 }
        };
        aims.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let brigades = self.roster.groups.iter().filter(|group| group.is_brigade).count();
        aims.truncate(brigades.max(MOST_AIMS));
        // Objectives come first.
        let is_free = aims.iter().all(|aim| aim.holder == Holder::Ours);
        // Infantry on foot catches nobody, and would give up its cover to try.
        let mut members = self.roster.groups.iter().flat_map(|group| &group.members);
        let can_hunt = aims.is_empty() || members.any(|member| member.class != MobilityClass::Foot);
        let is_quarry = |force: &&Force| {
            let beyond_m = |aim: &Aim| aim.at.distance(force.at) - aim.radius_m;
            is_free
                && can_hunt
                && force.strength.value() >= LEAST_QUARRY
                && aims
                    .iter()
                    .all(|aim| beyond_m(aim) > if aim.holder == Holder::Ours { 0.0 } else { NEAR_M })
                && (!self.is_directed || aims.iter().any(|aim| beyond_m(aim) <= LEASH_M))
        };
        let mut quarries: Vec<&Force> = forces.iter().filter(is_quarry).collect();
        quarries.sort_by(|a, b| {
            (b.strength.value() / (LANE_M + b.at.distance(friends)))
                .total_cmp(&(a.strength.value() / (LANE_M + a.at.distance(friends))))
        });
        let quarry = |force: &Force| {
            let points = self.loss_points * force.strength.value() / enemy_value;
            let name = format!("the enemy {}", super::words::whence(friends, force.at));
            Aim { holder: Holder::Theirs, ..Aim::new(name, Purpose::Destroy, force.at, 300.0, points) }
        };
        let stand = Aim {
            holder: Holder::Ours,
            ..Aim::new("the present position".to_owned(), Purpose::Stand, friends, 500.0, 0.0)
        };
        let quarries: Vec<Aim> = quarries.into_iter().take(MOST_QUARRIES).map(quarry).collect();
        aims.into_iter().chain(quarries).chain([stand]).collect()
    }
}
