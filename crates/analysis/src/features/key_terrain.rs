//! Ground whose holder has a marked advantage.

use defilade_base::{Vec2, math};
use defilade_terrain::sight::Spot;
use defilade_terrain::{Place, PlaceKind, Polygon, RoadClass};
use rayon::prelude::*;

use crate::analyst::{rank, spaced};
use crate::movement::traffic::Traffic;
use crate::{Analyst, Area, Avenue, Chokepoint, ChokepointKind, Horizons, Layer, Survey, lines};

/// High ground stands this much above the ground within this distance.
const PROMINENCE_M: f32 = 3.0;
const NEIGHBORHOOD_M: f32 = 1000.0;
/// This many heights for each that is wanted are tried against the ways.
const TRIED: usize = 5;
/// A height reaches down this far from its vantage point, and no farther out than this.
const SKIRT_M: f32 = 8.0;
const WIDEST_M: f32 = 350.0;
/// A height is judged from this many places within this distance of its vantage point.
const STANDS: usize = 5;
const STANDS_M: f32 = 100.0;
/// The ways are looked at in about this many places.
const WATCHED: usize = 400;
/// A feature must command this share of the ways.
const LEAST_SHARE: f32 = 0.02;
/// One that commands this share, and this many times as much as any other of its kind, is decisive.
const DECISIVE_SHARE: f32 = 0.5;
const DECISIVE_LEAD: f32 = 2.0;
const CROSSING_M: f32 = 150.0;
const JUNCTION_M: f32 = 300.0;
/// At a pass the ground rises on two sides, and falls on the other two, by this much within this distance.
const PASS_RELIEF_M: f32 = 10.0;
const PASS_M: f32 = 250.0;
/// Two features of one kind that are nearer than this are one.
const SPACING_M: f32 = 600.0;

/// Why ground is key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyKind {
    /// It overlooks the ways.
    Height,
    /// The ways cross a river there.
    Crossing,
    /// The ways cross a ridge there.
    Pass,
    /// Main roads meet there, in a village or town.
    Junction,
}

impl KeyKind {
    /// The name used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Height => "height",
            Self::Crossing => "crossing",
            Self::Pass => "pass",
            Self::Junction => "junction",
        }
    }
}

/// A piece of key terrain.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeyTerrain {
    /// What it is.
    pub kind: KeyKind,
    /// As `Hill 412`, `Main bridge` or a name from the map.
    pub name: String,
    /// A height's best vantage point, and otherwise its middle.
    pub at: Vec2,
    /// Its outline.
    pub shape: Polygon,
    /// The share of the ways that it overlooks, or that pass through it. The ways are the avenues, or without
    /// any, the map's traffic.
    pub commands: f32,
    /// Whether it commands most of the ways, and far more than any other of its kind.
    pub is_decisive: bool,
}

impl Analyst<'_> {
    /// Heights, crossings, passes and junctions, in that order and each by how much they command.
    pub(crate) fn key_terrain(
        &self,
        survey: &Survey,
        horizons: &Horizons,
        traffic: &Traffic,
        chokepoints: &[Chokepoint],
        avenues: &[Avenue],
    ) -> Vec<KeyTerrain> {
        let rules = &self.rules.key_terrain;
        let passing = |at: Vec2, reach_m: f32| match avenues.len() {
            0 => traffic.share_near(at, reach_m),
            count => avenues.iter().filter(|avenue| avenue.passes(at, reach_m)).count() as f32 / count as f32,
        };
        let crossings = chokepoints.iter().filter(|point| point.kind.is_crossing()).map(|point| {
            let noun = if point.kind == ChokepointKind::Bridge { "bridge" } else { "ford" };
            let name = format!("{} {noun}", point.river.as_deref().unwrap_or("River"));
            round(KeyKind::Crossing, name, point.at, CROSSING_M, passing(point.at, 30.0))
        });
        // Every avenue passes its own ends.
        let is_end = |at: Vec2| {
            let ends = avenues
                .iter()
                .flat_map(|avenue| avenue.route.points.first().into_iter().chain(avenue.route.points.last()));
            ends.into_iter().any(|end| end.distance(at) < 2.0 * JUNCTION_M)
        };
        let passes = self.passes(traffic, avenues).into_iter().map(|at| {
            let name = format!("Pass {:.0}", self.ground.terrain.height_at(at));
            round(KeyKind::Pass, name, at, PASS_M, passing(at, PASS_M))
        });
        let junctions = self
            .ground
            .terrain
            .features()
            .places
            .iter()
            .filter(|place| !is_end(place.at) && self.is_hub(place))
            .map(|place| {
                round(
                    KeyKind::Junction,
                    place.name.clone(),
                    place.at,
                    JUNCTION_M,
                    passing(place.at, JUNCTION_M),
                )
            });
        let kinds = [
            (self.heights(survey, horizons, &watched(traffic, avenues)), rules.most_heights),
            (crossings.collect(), rules.most_crossings),
            (passes.collect(), rules.most_passes),
            (junctions.collect(), rules.most_junctions),
        ];
        let best_of = |(mut all, most): (Vec<KeyTerrain>, usize)| {
            all.retain(|one| one.commands >= LEAST_SHARE);
            rank(&mut all, |one| one.commands);
            let runner_up = all.get(1).map_or(0.0, |second| second.commands);
            if let Some(first) = all.first_mut() {
                first.is_decisive = first.commands >= DECISIVE_SHARE.max(DECISIVE_LEAD * runner_up);
            }
            spaced(all, |one| one.at, SPACING_M).take(most)
        };
        kinds.into_iter().flat_map(best_of).collect()
    }

    fn heights(&self, survey: &Survey, horizons: &Horizons, watched: &[Vec2]) -> Vec<KeyTerrain> {
        let (rules, sight) = (&self.rules.key_terrain, &self.rules.sight);
        let prominence_m = survey.prominence_m(NEIGHBORHOOD_M);
        let views = horizons.outlooks.map(|outlook| outlook.view).blurred(STANDS_M);
        let promise = |index: usize| views.values[index] * prominence_m.values[index];
        let is_best_around = |&index: &usize| {
            prominence_m.values[index] >= PROMINENCE_M
                && views
                    .around(index)
                    .into_iter()
                    .all(|next| next.is_some_and(|next| promise(next) <= promise(index)))
        };
        let mut tops: Vec<usize> = (0..views.values.len()).filter(is_best_around).collect();
        let reach = |at: Vec2| watched.iter().filter(|way| way.distance(at) <= rules.range_m).count() as f32;
        rank(&mut tops, |&index| promise(index));
        let spacing_m = (self.grid().size_m().min_element() / 30.0).max(2.0 * WIDEST_M);
        let mut tops: Vec<(Vec2, f32)> = (spaced(tops, |&index| views.center(index), spacing_m).take(1000))
            .map(|index| (views.center(index), promise(index).sqrt() * reach(views.center(index))))
            .collect();
        rank(&mut tops, |top| top.1);
        tops.truncate(TRIED * rules.most_heights);

        let height = |&(top, _): &(Vec2, f32)| {
            let stands =
                Area::new(top, STANDS_M).points(self.grid(), STANDS).map(|at| Spot::new(at, sight.eye_m));
            let view = |eye: Spot| -> Vec<bool> {
                let sees = |&way: &Vec2| {
                    way.distance(eye.at) <= rules.range_m && self.sees(eye, Spot::new(way, sight.target_m))
                };
                watched.iter().map(sees).collect()
            };
            let views: Vec<(Vec2, Vec<bool>)> = stands.map(|eye| (eye.at, view(eye))).collect();
            let at = views.iter().rev().max_by_key(|view| view.1.iter().filter(|&&sees| sees).count())?.0;
            let seen = (0..watched.len()).filter(|&way| views.iter().any(|view| view.1[way])).count();
            let (shape, commands) = (self.hilltop(top), seen as f32 / watched.len().max(1) as f32);
            Some(KeyTerrain {
                kind: KeyKind::Height,
                name: self.hill_name(top),
                at,
                shape,
                commands,
                is_decisive: false,
            })
        };
        tops.par_iter().filter_map(height).collect()
    }

    /// The saddles that the ways lead over, the most marked first.
    pub(crate) fn passes(&self, traffic: &Traffic, avenues: &[Avenue]) -> Vec<Vec2> {
        let (terrain, shares) = (self.ground.terrain, &traffic.shares);
        let busy = (0..shares.values.len())
            .filter(|&index| avenues.is_empty() && shares.values[index] >= LEAST_SHARE);
        let along = avenues.iter().flat_map(|avenue| lines::resampled(&avenue.route.points, PASS_M / 5.0));
        let saddle = |at: Vec2| {
            let ways = (0..12).map(|step| math::heading_of(15.0 * step as f32));
            let most_m = |(sign, reach_m): (f32, f32)| {
                let rise_m =
                    |way: Vec2| sign * (terrain.height_at(at + way * reach_m) - terrain.height_at(at));
                ways.clone().map(|way| rise_m(way).min(rise_m(-way))).fold(f32::MIN, f32::max)
            };
            // A road over a spur in a gorge would pass for one at the nearer reach alone.
            let looks = [(1.0, PASS_M), (-1.0, PASS_M), (1.0, 3.0 * PASS_M), (-1.0, 3.0 * PASS_M)];
            (at, looks.map(most_m).into_iter().fold(f32::MAX, f32::min))
        };
        let mut saddles: Vec<(Vec2, f32)> =
            busy.map(|index| shares.center(index)).chain(along).map(saddle).collect();
        saddles.retain(|saddle| saddle.1 >= PASS_RELIEF_M);
        rank(&mut saddles, |saddle| saddle.1);
        spaced(saddles.into_iter().map(|saddle| saddle.0), |&at| at, SPACING_M).collect()
    }

    /// The ground around `top` that is nearly as high.
    fn hilltop(&self, top: Vec2) -> Polygon {
        let terrain = self.ground.terrain;
        let rim = |step: u32| {
            let way = math::heading_of(-10.0 * step as f32);
            let places =
                (0..=25).map(|out| top + way * (STANDS_M + (WIDEST_M - STANDS_M) * out as f32 / 25.0));
            let high = places.take_while(|&at| terrain.height_at(at) >= terrain.height_at(top) - SKIRT_M);
            self.grid().clamp(high.last().unwrap_or(top + way * STANDS_M), 0.0)
        };
        // Twice around, so that the part that is kept has no unsmoothed end.
        let mut ring: Vec<Vec2> = (0..72).map(rim).collect();
        lines::smooth(&mut ring, 3);
        Polygon::new(ring[18..54].to_vec())
    }

    fn hill_name(&self, top: Vec2) -> String {
        let places = self.ground.terrain.features().places.iter();
        let peaks =
            places.filter(|place| place.kind == PlaceKind::Peak && place.at.distance(top) <= WIDEST_M);
        let around =
            Area::new(top, STANDS_M).points(self.grid(), 40).map(|at| self.ground.terrain.height_at(at));
        let by_height = format!("Hill {:.0}", around.fold(f32::MIN, f32::max));
        peaks.min_by_key(|peak| peak.at.distance(top).to_bits()).map_or(by_height, |peak| peak.name.clone())
    }

    /// Whether three or more main roads lead out of a village or town.
    fn is_hub(&self, place: &Place) -> bool {
        let terrain = self.ground.terrain;
        let reach_m = 2.0 * JUNCTION_M;
        let exits = || {
            let roads = terrain.roads_near(place.at, reach_m).into_iter().map(|id| terrain.road(id));
            let legs = roads
                .filter(|road| road.class <= RoadClass::Secondary)
                .flat_map(|road| road.points.windows(2));
            legs.filter(|leg| (leg[0].distance(place.at) < reach_m) != (leg[1].distance(place.at) < reach_m))
                .count()
        };
        place.kind <= PlaceKind::Village && exits() >= 3
    }
}

fn round(kind: KeyKind, name: String, at: Vec2, radius_m: f32, commands: f32) -> KeyTerrain {
    let ring = (0..24).map(|step| at + math::heading_of(-15.0 * step as f32) * radius_m).collect();
    KeyTerrain { kind, name, at, shape: Polygon::new(ring), commands, is_decisive: false }
}

/// Places along the avenues, or else where the traffic is, as thick as it is.
fn watched(traffic: &Traffic, avenues: &[Avenue]) -> Vec<Vec2> {
    if !avenues.is_empty() {
        // A long way around counts no more than a short one.
        let step_m =
            |avenue: &Avenue| (avenue.route.length_m * avenues.len() as f32 / WATCHED as f32).max(1.0);
        return avenues
            .iter()
            .flat_map(|avenue| lines::resampled(&avenue.route.points, step_m(avenue)))
            .collect();
    }
    let shares: &Layer<f32> = &traffic.shares;
    let (step, mut sum) = (shares.values.iter().sum::<f32>() / WATCHED as f32, 0.0);
    let is_due = |index: &usize| {
        sum += shares.values[*index];
        let is_due = sum > step;
        sum -= if is_due { step } else { 0.0 };
        is_due
    };
    (0..shares.values.len()).filter(is_due).map(|index| shares.center(index)).collect()
}
