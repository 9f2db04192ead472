//! Finding ground to stand on that is reached without crossing a river.
//!
//! The router would have to bake the whole map to say what is connected. A deployment needs only short
//! walks, so it searches a small lattice around each.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use defilade_base::{Vec2, math, vec2};
use defilade_model::catalog::Equipment;
use defilade_terrain::{Ground, Mobility, MobilityClass, Structure, Surface};

/// The most points that one search visits.
const MOST_VISITS: usize = 2500;
/// A yard with fewer points than this, [`ROOM_STEP_M`] apart, is no place to deploy from.
const LEAST_ROOM: usize = 120;
const ROOM_STEP_M: f32 = 12.5;
/// Going at this share of the speed over grass, or better, is easy.
const EASY_GOING: f32 = 0.65;
const AROUND: [(f32, f32); 8] =
    [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];

/// The ground as one class of mover finds it.
#[derive(Clone, Copy)]
pub struct Footing<'a> {
    /// The map.
    pub ground: Ground<'a>,
    /// The mover.
    pub mobility: &'a Mobility,
}

/// Whether a surface is part of a lake or river.
pub fn is_wet(surface: Surface) -> bool {
    matches!(surface, Surface::Water | Surface::Bridge | Surface::Ford)
}

/// The class of mover that equipment stands on the ground as; none if it is based off the map.
pub fn class_on_ground(equipment: &Equipment) -> Option<MobilityClass> {
    match equipment.flight {
        Some(flight) => flight.airfield_s.is_none().then_some(MobilityClass::Wheeled),
        None => Some(equipment.mobility),
    }
}

impl Footing<'_> {
    /// Whether the mover may start at `at`: on dry land, outside buildings, off bridges and tunnels.
    pub fn holds(&self, at: Vec2) -> bool {
        let (terrain, going) = (self.ground.terrain, self.ground.going(self.mobility, at));
        going.share > 0.0
            && !is_wet(terrain.surface_at(at))
            && going.road.is_none_or(|road| {
                terrain.road(road).structure == Structure::Ground && terrain.building_at(at).is_none()
            })
    }

    /// How hard it is to drive off from `at`: from 0, easy, to 1, impossible.
    pub fn hardship(&self, at: Vec2) -> f32 {
        let easy = (EASY_GOING * self.mobility.on_surface(Surface::Open)).max(f32::EPSILON);
        (1.0 - self.ground.going(self.mobility, at).share / easy).max(0.0)
    }

    /// The nearest point to `at`, within `radius_m`, that holds the mover and is not walled in. Failing
    /// that, the nearest that holds it.
    pub fn nearest(&self, at: Vec2, radius_m: f32) -> Option<Vec2> {
        let rings = std::iter::successors(Some(0.0_f32), |ring_m| Some(ring_m + (ring_m / 6.0).max(3.0)));
        let points = rings.take_while(|&ring_m| ring_m <= radius_m).flat_map(|ring_m| {
            let count = (2.0 * ring_m).clamp(1.0, 40.0) as u32;
            (0..count).map(move |n| at + math::heading_of(360.0 * n as f32 / count as f32) * ring_m)
        });
        let mut holding = points.filter(|&point| self.holds(point)).peekable();
        let nearest = holding.peek().copied();
        holding.find(|&point| self.walk(point, point, ROOM_STEP_M).nth(LEAST_ROOM).is_some()).or(nearest)
    }

    /// The best point near `wish` that is reached from `start`. `penalty_m` says how much farther away a
    /// point counts as being, or `None` if it will not do.
    pub fn settle(
        &self,
        start: Vec2,
        wish: Vec2,
        step_m: f32,
        penalty_m: impl Fn(Vec2) -> Option<f32>,
    ) -> Option<Vec2> {
        if self.holds(wish) && penalty_m(wish) == Some(0.0) && self.joins(start, wish) {
            return Some(wish);
        }
        let (mut best, mut least_m) = (None, f32::INFINITY);
        for at in self.walk(start, wish, step_m).take(MOST_VISITS) {
            let away_m = at.distance(wish);
            // Going on past the best so far lets the search get around an obstacle.
            if away_m > 1.5 * least_m {
                break;
            }
            if away_m < least_m
                && let Some(penalty_m) = penalty_m(at).filter(|penalty_m| away_m + penalty_m < least_m)
            {
                (best, least_m) = (Some(at), away_m + penalty_m);
            }
        }
        best
    }

    /// The points reached from `start` on a lattice through `wish`, always going on from the nearest to it.
    pub fn walk(&self, start: Vec2, wish: Vec2, step_m: f32) -> impl Iterator<Item = Vec2> {
        let rank = move |at: Vec2| Reverse((at.distance(wish).to_bits(), at.x.to_bits(), at.y.to_bits()));
        let mark =
            move |at: Vec2| ((at - wish) * (3.0 / step_m)).round().to_array().map(|along| along as i32);
        let mut seen = HashSet::new();
        let mut open = BinaryHeap::from_iter(self.holds(start).then(|| rank(start)));
        std::iter::from_fn(move || {
            let Reverse((_, x, y)) = open.pop()?;
            let here = vec2(f32::from_bits(x), f32::from_bits(y));
            let node = ((here - wish) / step_m).round();
            let lattice =
                [(0.0, 0.0)].iter().chain(&AROUND).map(|&(x, y)| wish + (node + vec2(x, y)) * step_m);
            for next in lattice.chain(self.along_roads(here, step_m)) {
                if !seen.contains(&mark(next)) && self.holds(next) && self.joins(here, next) {
                    seen.insert(mark(next));
                    open.push(rank(next));
                }
            }
            Some(here)
        })
    }

    /// Points a step along each road at `at`. In a gorge or a dense town, the lattice would miss the way.
    fn along_roads(&self, at: Vec2, step_m: f32) -> Vec<Vec2> {
        let (terrain, grid) = (self.ground.terrain, self.ground.terrain.grid());
        if !terrain.may_hold_road(grid.index(grid.cell_at(at))) {
            return Vec::new();
        }
        let roads = terrain.roads_near(at, step_m / 2.0);
        let pieces = roads.iter().flat_map(|&road| terrain.road(road).points.windows(2));
        let near = pieces.filter(|pair| math::distance_to_segment(at, pair[0], pair[1]) <= step_m / 2.0);
        near.flat_map(|pair| {
            let beside = pair[0].lerp(pair[1], math::nearest_share(at, pair[0], pair[1]));
            [beside.move_towards(pair[0], step_m), beside.move_towards(pair[1], step_m)]
        })
        .collect()
    }

    fn joins(&self, a: Vec2, b: Vec2) -> bool {
        let (terrain, grid) = (self.ground.terrain, self.ground.terrain.grid());
        !grid.cells_along(a, b).any(|cell| is_wet(terrain.surfaces()[grid.index(cell)]))
            && self.ground.can_move(self.mobility, a, b)
    }
}
