//! Positions chosen for what they see: observation posts, overwatch, and a unit's battle position.

use defilade_base::{Vec2, math};
use defilade_terrain::sight::Spot;

use super::edges::Edge;
use super::{Position, Posture, Search};
use crate::analyst::{rank, spaced};
use crate::{Analyst, Area, Error, Threat, lines};

/// What is to be watched stands as this many places at an effort of [`USUAL_EFFORT`], and at most as 64.
const WATCHED: usize = 16;
const USUAL_EFFORT: f32 = 1200.0;
/// Of a position's score, this share goes by what it sees alone, and the rest also by how well it is hidden.
const BARE_SHARE: f32 = 0.6;
/// A position loses up to this share for being nearer to what it sees than this share of its range.
const CLOSE_PENALTY: f32 = 0.5;
const STANDOFF: f32 = 0.33;
/// Each further vehicle that covers a place adds this share of what the one before it did.
const OVERLAP: f32 = 0.5;
/// A unit's position is this many times as wide as its vehicles would be in a tight line.
const SPREAD: f32 = 2.0;
/// Without a known threat, a bound is taken to be seen from the ground this far beyond its end.
const BEYOND_M: f32 = 700.0;

/// Where a unit's vehicles stand.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BattlePosition {
    /// One for each vehicle.
    pub positions: Vec<Position>,
    /// The share of the engagement area that they cover together.
    pub covered: f32,
}

/// A position, with a bit for each watched place that it sees.
#[derive(Clone, Copy)]
struct Lookout {
    position: Position,
    seen: u64,
}

/// What is to be watched.
struct Sector<'a> {
    search: &'a Search,
    threats: &'a [Threat],
    places: Vec<Spot>,
    /// Whether the gun must bear too.
    to_fire: bool,
    /// A bound to be covered, and how many of the first places lie on it.
    bound: Option<([Vec2; 2], usize)>,
}

impl Analyst<'_> {
    /// The places that see the most of `watched`, and are seen the least for it, best first.
    pub fn observation_posts(&self, search: &Search, watched: &[Threat]) -> Result<Vec<Position>, Error> {
        self.check_search(search)?;
        self.require_threats(watched)?;
        let places = self.watch_points(watched, search.area, watched_count(search));
        Ok(self.best_lookouts(&self.sector(search, watched, places, false)))
    }

    /// The places from which to cover a bound along `bound` by fire, best first. They lie behind its middle, and
    /// see at least half of it. They rank by how much they see of it and of `threats`; or with none given, of
    /// the ground beyond from which it can be seen.
    pub fn overwatch(
        &self,
        search: &Search,
        bound: [Vec2; 2],
        threats: &[Threat],
    ) -> Result<Vec<Position>, Error> {
        self.check_search(search)?;
        self.check_threats(threats)?;
        bound.iter().try_for_each(|&at| self.check_place(at, "an end of the bound"))?;
        let (count, sight) = (watched_count(search), &self.rules.sight);
        let mut places =
            lines::resampled(&bound, (bound[0].distance(bound[1]) / (count / 3) as f32).max(1.0))
                .split_off(1);
        let dangers = if threats.is_empty() {
            let beyond = bound[1] + (bound[1] - bound[0]).normalize_or_zero() * BEYOND_M;
            let sees_way = |&at: &Vec2| {
                places
                    .iter()
                    .any(|&way| self.sees(Spot::new(at, sight.eye_m), Spot::new(way, sight.target_m)))
            };
            let mut dangers: Vec<Vec2> = Area::new(beyond, BEYOND_M).points(self.grid(), 2 * count).collect();
            dangers.retain(sees_way);
            let stride = dangers.len().div_ceil(count - places.len()).max(1);
            dangers.into_iter().step_by(stride).collect()
        } else {
            self.watch_points(threats, Area::new(bound[1], 0.0), count - places.len())
        };
        let bound = Some((bound, places.len()));
        places.extend(dangers);
        places.truncate(u64::BITS as usize);
        Ok(self.best_lookouts(&Sector { bound, ..self.sector(search, threats, places, true) }))
    }

    /// A place for each of `search.count` vehicles, close enough to be one unit, that together cover the most
    /// of `engagement_area`. Fewer come back if no more can fire into it.
    pub fn battle_position(&self, search: &Search, engagement_area: Area) -> Result<BattlePosition, Error> {
        self.check_search(search)?;
        self.check_area(engagement_area, "the engagement area")?;
        let enemy = [Threat::Area(engagement_area)];
        let places = self.watch_points(&enemy, search.area, watched_count(search));
        let sector = self.sector(search, &enemy, places, true);
        let (reachable, reach_m) =
            (self.reachable(search), SPREAD * search.spacing_m * search.count as f32 / 2.0);

        // The middle is a good place that has other good places around it.
        let mut lookouts = self.lookouts(&sector, search.area, search.effort / 2);
        lookouts.truncate(64);
        let company = |one: &Lookout| {
            let near = lookouts.iter().filter(|other| other.position.at.distance(one.position.at) <= reach_m);
            let fellows = spaced(near, |other| other.position.at, search.spacing_m).take(search.count);
            (
                one.position.at,
                one.position.score + fellows.map(|other| other.position.score).sum::<f32>() / 4.0,
            )
        };
        let mut middles: Vec<(Vec2, f32)> = lookouts.iter().map(company).collect();
        rank(&mut middles, |middle| middle.1);
        let Some((middle, _)) = middles.into_iter().find(|middle| reachable(middle.0)) else {
            return Ok(BattlePosition::default());
        };
        let ground = Area::new(middle, reach_m);
        lookouts.retain(|lookout| ground.contains(lookout.position.at));
        lookouts.extend(self.lookouts(&sector, ground, search.effort / 2));

        let (mut chosen, mut worth) = (Vec::new(), vec![1.0; sector.places.len()]);
        while chosen.len() < search.count {
            let gain = |lookout: &Lookout| {
                let seen = (0..worth.len()).filter(|place| lookout.seen >> place & 1 == 1);
                seen.map(|place| worth[place]).sum::<f32>() * lookout.position.score / lookout.position.sees
            };
            let Some(best) =
                (0..lookouts.len()).max_by(|&a, &b| gain(&lookouts[a]).total_cmp(&gain(&lookouts[b])))
            else {
                break;
            };
            let Lookout { position, seen } = lookouts.swap_remove(best);
            if reachable(position.at) {
                (0..worth.len())
                    .filter(|place| seen >> place & 1 == 1)
                    .for_each(|place| worth[place] *= OVERLAP);
                lookouts.retain(|other| other.position.at.distance(position.at) >= search.spacing_m);
                chosen.push(position);
            }
        }
        let covered = worth.iter().filter(|&&worth| worth < 1.0).count() as f32 / worth.len() as f32;
        Ok(BattlePosition { positions: chosen, covered })
    }

    fn sector<'s>(
        &self,
        search: &'s Search,
        threats: &'s [Threat],
        places: Vec<Vec2>,
        to_fire: bool,
    ) -> Sector<'s> {
        let stride = places.len().div_ceil(u64::BITS as usize).max(1);
        let places =
            places.into_iter().step_by(stride).map(|at| Spot::new(at, self.rules.sight.eye_m)).collect();
        Sector { search, threats, places, to_fire, bound: None }
    }

    /// Looks over the whole area, and then more closely around the best place.
    fn best_lookouts(&self, sector: &Sector) -> Vec<Position> {
        let Search { area, effort, .. } = *sector.search;
        let mut lookouts = self.lookouts(sector, area, 2 * effort / 3);
        if let Some(best) = lookouts.first().map(|best| best.position.at) {
            lookouts.extend(self.lookouts(
                sector,
                Area::new(best, area.on(self.grid()).radius_m / 4.0),
                effort / 3,
            ));
        }
        self.best(sector.search, lookouts.into_iter().map(|lookout| lookout.position).collect())
    }

    /// The places in `area` that see some of the sector, best first: high ones, and those in defilade.
    fn lookouts(&self, sector: &Sector, area: Area, effort: usize) -> Vec<Lookout> {
        let search = sector.search;
        let count = (effort / 18).max(4);
        let pitch_m = area.on(self.grid()).radius_m / (count as f32).sqrt();
        let holdable = |at: &Vec2| self.can_hold(search, sector.threats, *at);
        let highest =
            |middle: Vec2| self.highest(Area::new(middle, pitch_m).points(self.grid(), 4).filter(holdable));
        let open: Vec<Lookout> = area
            .points(self.grid(), count)
            .filter_map(highest)
            .filter_map(|at| self.lookout(sector, at))
            .collect();

        // Defilade is looked for against the place that most of those see, which cannot be one in dead ground.
        let seers = |place: &usize| open.iter().filter(|lookout| lookout.seen >> place & 1 == 1).count();
        let Some(plainest) = (0..sector.places.len()).rev().max_by_key(seers) else { return open };
        let edge = Edge::Both { hull_m: search.hull_m };
        let mut edges = self.edges(sector.places[plainest], area, search.eye_m, edge, effort / 2);
        edges.retain(holdable);
        let tried = edges.iter().step_by(edges.len().div_ceil(count).max(1));
        let mut all: Vec<Lookout> = tried.filter_map(|&at| self.lookout(sector, at)).chain(open).collect();
        rank(&mut all, |lookout| lookout.position.score);
        all
    }

    fn lookout(&self, sector: &Sector, at: Vec2) -> Option<Lookout> {
        let Search { hull_m, eye_m, range_m, .. } = *sector.search;
        let (mut seen, mut postures) = (0_u64, Vec::new());
        for (number, &place) in
            sector.places.iter().enumerate().filter(|(_, place)| place.at.distance(at) <= range_m)
        {
            let posture = self.posture(self.ground.sight(place, Spot::new(at, eye_m)), hull_m, eye_m);
            if let Some(posture) =
                posture.filter(|_| !sector.to_fire || self.gun_bears(sector.search, at, place))
            {
                seen |= 1 << number;
                postures.push(posture);
            }
        }
        if let Some(([from, to], count)) = sector.bound {
            let covered = (0..count).filter(|place| seen >> place & 1 == 1).count();
            if 2 * covered < count || (at - from.midpoint(to)).dot(to - from) > 0.0 {
                return None;
            }
        }
        let in_sight = sector.places.iter().enumerate().filter(|(number, _)| seen >> number & 1 == 1);
        let middle = math::centroid(in_sight.map(|(_, place)| place.at))?;
        let count = |wanted: &Posture| postures.iter().filter(|&posture| posture == wanted).count();
        let posture = [Posture::Open, Posture::Concealed, Posture::HullDown].into_iter().max_by_key(count)?;
        let [sees, open_to] =
            [postures.len(), count(&Posture::Open)].map(|count| count as f32 / sector.places.len() as f32);
        // A post or a gun is better off at a distance, where the enemy's lighter weapons do not reach it.
        let closeness = if sector.threats.is_empty() {
            0.0
        } else {
            (1.0 - at.distance(middle) / (STANDOFF * range_m)).max(0.0)
        };
        let position = Position {
            at,
            facing: (middle - at).normalize_or(Vec2::Y),
            posture,
            score: (sees - (1.0 - BARE_SHARE) * open_to) * (1.0 - CLOSE_PENALTY * closeness),
            sees,
            open_to,
            gun_deg: self.gun_deg(sector.search, at, Spot::new(middle, self.rules.sight.eye_m)),
        };
        Some(Lookout { position, seen })
    }
}

fn watched_count(search: &Search) -> usize {
    ((WATCHED as f32 * (search.effort as f32 / USUAL_EFFORT).sqrt()) as usize)
        .clamp(WATCHED, u64::BITS as usize)
}
