//! Choosing a position for each vehicle and squad, with the terrain analysis.

use defilade_analysis::{Area, Position, Posture, Search, Threat};
use defilade_base::{EntityId, Vec2, math};
use defilade_model::drill::Site;
use defilade_model::{Body, Profile};
use defilade_terrain::sight::Spot;
use serde::{Deserialize, Serialize};

use super::places;
use crate::Situation;

/// The height of the usual vehicle.
const VEHICLE_M: f32 = 2.5;
/// The share of a vehicle's height that is its hull.
const HULL_SHARE: f32 = 0.6;
/// A unit's positions lie within this distance of its place, unless its goal says otherwise.
const POSITION_M: f32 = 200.0;
/// A hasty position lies within this distance of the vehicle.
const HASTY_M: f32 = 60.0;
/// Observation posts spread this far to each side, unless the goal says otherwise.
const SCREEN_M: f32 = 400.0;
/// They watch the ground this far ahead of them.
const WATCHED_M: f32 = 1200.0;
/// An alternate position lies within this distance of its primary.
const ALTERNATE_M: f32 = 130.0;
/// The effort of a middling unit's search for all its positions, and for one hasty one.
const EFFORT: f32 = 1200.0;
const HASTY_EFFORT: f32 = 120.0;
/// A hull-down position is taken over an open one if it sees this share of the target.
const LEAST_SEEN: f32 = 0.4;
/// The most soldiers who share one position.
const SQUAD: usize = 8;
/// How far ahead of its vehicle a squad takes up its line.
pub(crate) const SQUAD_LINE_M: f32 = 20.0;
/// No position is taken this close to another vehicle.
const ROOM_M: f32 = 12.0;

/// Where one vehicle or soldier fights from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Post {
    pub(crate) id: EntityId,
    pub(crate) at: Vec2,
    pub(crate) alternate: Option<Vec2>,
    pub(crate) facing: Vec2,
    /// How many shots it had fired when it came there.
    pub(crate) shots: u16,
}

/// What positions are wanted for.
#[derive(Clone, Copy)]
pub(crate) struct Sector {
    pub(crate) site: Site,
    /// Where the unit is.
    pub(crate) at: Vec2,
    /// How far its positions may spread.
    pub(crate) radius_m: Option<f32>,
    pub(crate) target: Area,
}

/// A post for everyone who can move. Where the ground offers nothing better, they stand in line.
pub(crate) fn choose(situation: Situation, profile: &Profile, sector: Sector) -> Vec<Post> {
    let able = |body: &&Body| situation.can_march(body);
    let (forward, range_m) = (sector.target.center - sector.at).normalize_and_length();
    let forward = forward.normalize_or(Vec2::Y);
    let from_right = |a: &Vec2, b: &Vec2| forward.perp_dot(*a).total_cmp(&forward.perp_dot(*b));
    let mut vehicles: Vec<&Body> = situation.vehicles().filter(able).collect();
    let mut soldiers: Vec<&Body> = situation.soldiers().filter(able).collect();
    vehicles.sort_by(|a, b| from_right(&a.at, &b.at));
    soldiers.sort_by(|a, b| from_right(&a.at, &b.at));
    let count = if vehicles.is_empty() { soldiers.len().div_ceil(SQUAD) } else { vehicles.len() };
    let Some(&model) = vehicles.first().or(soldiers.first()) else { return Vec::new() };

    // Ground beyond its reach is watched where the enemy would come out of it.
    let reach_m = places::reach_m(situation);
    let center = if range_m > reach_m { sector.at + forward * reach_m / 2.0 } else { sector.target.center };
    let center = if sector.site == Site::Firing { in_view(situation, sector, center) } else { center };
    let target = Area::new(situation.on_map(center), sector.target.radius_m);
    let care = 1.0 + 0.8 * profile.maneuver_skill.edge();
    let chooser = Chooser { situation, model, sector: Sector { target, ..sector }, forward, count, care };
    let post = |body: &Body, at: Vec2| {
        let facing =
            if sector.site == Site::Observation { forward } else { (center - at).normalize_or(forward) };
        Post { id: body.id, at, alternate: None, facing, shots: body.shots }
    };
    if sector.site == Site::Hasty {
        let places = chooser.hasty(&vehicles);
        let own_places = vehicles.iter().zip(places).map(|(vehicle, at)| post(vehicle, at));
        return own_places.chain(soldiers.iter().map(|soldier| post(soldier, soldier.at))).collect();
    }

    let mut places = chooser.places();
    places.sort_by(from_right);
    let mut posts: Vec<Post> = vehicles.iter().zip(&places).map(|(vehicle, &at)| post(vehicle, at)).collect();
    if sector.site == Site::Firing {
        chooser.add_alternates(&mut posts);
    }
    let ahead_m = if vehicles.is_empty() { 0.0 } else { SQUAD_LINE_M };
    for (squad, &middle) in soldiers.chunks(soldiers.len().div_ceil(count).max(1)).zip(&places) {
        for (number, soldier) in squad.iter().enumerate() {
            let at = in_line(situation, soldier, middle, forward, ahead_m, (number, squad.len()));
            posts.push(post(soldier, at.unwrap_or(middle)));
        }
    }
    posts
}

/// `center`; or if that is dead ground from all around, the farthest ground on the way to it that is not.
fn in_view(situation: Situation, sector: Sector, center: Vec2) -> Vec2 {
    let around = |middle: Vec2, radius_m: f32| {
        (0..9).map(move |number| Spot::new(middle + math::spiral(number as f32) * radius_m / 3.0, VEHICLE_M))
    };
    let is_seen = |middle: &Vec2| {
        let eyes = || around(sector.at, sector.radius_m.unwrap_or(POSITION_M));
        let is_seen = |mark: &Spot| eyes().any(|eye| situation.ground().visibility(eye, *mark) > 0.5);
        around(*middle, sector.target.radius_m).filter(is_seen).count() >= 2
    };
    let nearer = [1.0, 0.8, 0.6, 0.45, 0.3].into_iter().map(|share| sector.at.lerp(center, share));
    nearer
        .filter(|middle| middle.distance(sector.at) > sector.target.radius_m)
        .find(is_seen)
        .unwrap_or(center)
}

/// A soldier's place, as the `number` of `count`, in a line `ahead_m` in front of `middle` or else farther back.
pub(crate) fn in_line(
    situation: Situation,
    soldier: &Body,
    middle: Vec2,
    forward: Vec2,
    ahead_m: f32,
    (number, count): (usize, usize),
) -> Option<Vec2> {
    let aside_m = (number as f32 - (count - 1) as f32 / 2.0) * situation.doctrine().soldier_interval_m;
    let places = [0.0, 1.0, 2.0].map(|back| Vec2::new(ahead_m - back * SQUAD_LINE_M, aside_m));
    places
        .into_iter()
        .map(|offset| middle + forward.rotate(offset))
        .find(|&at| situation.can_go(soldier, middle, at))
}

struct Chooser<'a> {
    situation: Situation<'a>,
    /// One of those that the positions are for.
    model: &'a Body,
    sector: Sector,
    forward: Vec2,
    count: usize,
    /// Multiplies the effort of every search.
    care: f32,
}

impl Chooser<'_> {
    fn search(&self, center: Vec2, radius_m: f32, count: usize, effort: f32) -> Search {
        let (situation, equipment) = (self.situation, self.situation.equipment(self.model));
        let mut search = Search::new(Area::new(situation.on_map(center), radius_m));
        search.eye_m = equipment.height_at_speed_m(0.0);
        (search.hull_m, search.class) = (HULL_SHARE * search.eye_m, equipment.mobility);
        (search.count, search.effort) = (count, (effort * self.care) as usize);
        (search.range_m, search.spacing_m) = (places::reach_m(situation), situation.vehicle_interval_m());
        search.from = Some(self.model.at);
        search
    }

    /// Whether a position is within bounds, on this bank, and clear of other units' vehicles.
    fn is_free(&self, from: Vec2, at: Vec2) -> bool {
        let situation = self.situation;
        let mut others = situation.percept.traffic.iter().filter(|other| other.parked && other.at != from);
        situation.bounds().forbidding(at, ROOM_M).is_none()
            && places::is_dry_between(situation, from, at)
            && others.all(|other| other.at.distance(at) >= ROOM_M || situation.body(other.id).is_some())
    }

    fn free(&self, from: Vec2, found: Vec<Position>) -> impl Iterator<Item = Vec2> {
        let seeing = found.into_iter().filter(|position| position.sees > 0.0);
        seeing.map(|position| position.at).filter(move |&at| self.is_free(from, at))
    }

    /// One place for each vehicle or squad.
    fn places(&self) -> Vec<Vec2> {
        let Sector { site, at, radius_m, target } = self.sector;
        if site == Site::Observation {
            return (0..self.count).map(|number| self.observation_post(number)).collect();
        }
        let radius_m = radius_m.unwrap_or(POSITION_M).clamp(HASTY_M, 3.0 * POSITION_M);
        let (analyst, search) = (self.situation.analyst(), self.search(at, radius_m, self.count, EFFORT));
        let mut found = Vec::new();
        if site == Site::Concealed {
            found =
                analyst.positions(Posture::Concealed, &search, &[Threat::Area(target)]).unwrap_or_default();
            found.retain(|position| position.sees > 0.0);
        }
        // What covers the target best may be in the open, and a hull-down position beside it is then better.
        let covering = analyst.battle_position(&search, target).unwrap_or_default().positions;
        let (open, protected): (Vec<Position>, Vec<Position>) =
            covering.iter().partition(|one| one.posture == Posture::Open);
        found.extend(protected);
        if let Some(middle) = math::centroid(covering.iter().map(|one| one.at)).filter(|_| !open.is_empty()) {
            let beside = self.search(middle, POSITION_M.min(radius_m), 2 * self.count, EFFORT / 2.0);
            let hull_down =
                analyst.positions(Posture::HullDown, &beside, &[Threat::Area(target)]).unwrap_or_default();
            found.extend(hull_down.into_iter().filter(|one| one.sees >= LEAST_SEEN));
        }
        found.extend(open);

        let mut places: Vec<Vec2> = Vec::new();
        let middle = math::centroid(self.free(at, found.clone()).take(self.count)).unwrap_or(at);
        let mobility = self.situation.mobility(self.model);
        let abreast = (0..4 * self.count + 8).filter_map(|number| {
            let aside = (number / 2) as f32 + 0.5;
            let wanted = middle
                + self.forward.perp() * search.spacing_m * if number % 2 == 0 { aside } else { -aside };
            let place =
                self.situation.ground().nearest_standing(mobility, self.situation.on_map(wanted), ROOM_M);
            place.filter(|&place| self.is_free(at, place))
        });
        let around =
            (0..self.count).map(|number| self.situation.on_map(at + math::spiral(number as f32) * ROOM_M));
        for place in self.free(at, found).chain(abreast) {
            if places.len() < self.count
                && places.iter().all(|other| other.distance(place) >= search.spacing_m / 2.0)
            {
                places.push(place);
            }
        }
        places.extend(around.skip(places.len()));
        places
    }

    /// The best view ahead from one part of the unit's width.
    fn observation_post(&self, number: usize) -> Vec2 {
        let situation = self.situation;
        let part_m = 2.0 * self.sector.radius_m.unwrap_or(SCREEN_M) / self.count as f32;
        let aside_m = (number as f32 - (self.count - 1) as f32 / 2.0) * part_m;
        let middle = situation.on_map(self.sector.at + self.forward.perp() * aside_m);
        let watched = Area::new(situation.on_map(middle + self.forward * WATCHED_M), WATCHED_M / 2.0);
        let mut search =
            self.search(middle, (part_m / 2.0 - ROOM_M).clamp(ROOM_M, POSITION_M), 3, EFFORT / 2.0);
        search.range_m = situation.setting.kinds[self.model.kind].sensor.range_m;
        let found =
            situation.analyst().observation_posts(&search, &[Threat::Area(watched)]).unwrap_or_default();
        let plain = situation.ground().nearest_standing(situation.mobility(self.model), middle, HASTY_M);
        let plain = plain.filter(|&at| self.is_free(middle, at));
        self.free(middle, found)
            .next()
            .or(plain)
            .unwrap_or(self.sector.at + math::spiral(number as f32) * ROOM_M)
    }

    /// For each vehicle a hull-down position close by, or else where it stands. One that cannot see the enemy
    /// comes up beside one that can.
    fn hasty(&self, vehicles: &[&Body]) -> Vec<Vec2> {
        let (situation, enemy) = (self.situation, self.sector.target.center);
        let sees = |at: Vec2| {
            situation.ground().visibility(Spot::new(at, VEHICLE_M), Spot::new(enemy, VEHICLE_M)) > 0.3
        };
        let mut places: Vec<Vec2> = vehicles.iter().map(|vehicle| vehicle.at).collect();
        for number in 0..places.len() {
            let from = places[number];
            let is_apart =
                |at: &Vec2| places.iter().all(|&other| other == from || other.distance(*at) >= 2.0 * ROOM_M);
            let hull_down = |around: Vec2, radius_m: f32| {
                let search = self.search(around, radius_m, 4, HASTY_EFFORT * radius_m / HASTY_M);
                let found =
                    situation.analyst().positions(Posture::HullDown, &search, &[Threat::Place(enemy)]);
                self.free(from, found.unwrap_or_default()).find(is_apart)
            };
            let engaged =
                vehicles.iter().filter(|other| other.sighted.iter().any(Option::is_some) && sees(other.at));
            let nearest =
                engaged.map(|other| other.at).min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
            let beside = || hull_down(nearest.filter(|_| !sees(from))?, POSITION_M);
            places[number] = hull_down(from, HASTY_M).or_else(beside).unwrap_or(from);
        }
        places
    }

    /// Gives each post another close by that covers the same target: hull-down if there is one.
    fn add_alternates(&self, posts: &mut [Post]) {
        let mut taken: Vec<Vec2> = posts.iter().map(|post| post.at).collect();
        let threat = [Threat::Area(self.sector.target)];
        for post in posts {
            let mut search = self.search(post.at, ALTERNATE_M, 8, EFFORT / 4.0);
            search.spacing_m = 2.0 * ROOM_M;
            let analyst = self.situation.analyst();
            let mut found = analyst.positions(Posture::HullDown, &search, &threat).unwrap_or_default();
            let is_apart = |at: &Vec2| taken.iter().all(|other| other.distance(*at) >= 2.0 * ROOM_M);
            if !found.iter().any(|position| is_apart(&position.at)) {
                found = analyst.observation_posts(&search, &threat).unwrap_or_default();
            }
            let nearness = |a: &Vec2, b: &Vec2| a.distance(post.at).total_cmp(&b.distance(post.at));
            post.alternate = self.free(post.at, found).filter(is_apart).min_by(nearness);
            taken.extend(post.alternate);
        }
    }
}
