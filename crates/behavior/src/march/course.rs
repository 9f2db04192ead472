//! A platoon's route, and how much room there is beside it.

use defilade_base::Vec2;
use defilade_model::Setting;
use defilade_terrain::{Edits, Ground, Mobility, MobilityClass, Structure, Surface};
use serde::{Deserialize, Serialize};

use crate::knowledge::Bounds;

/// Formations keep this far from what is off limits.
const LIMIT_MARGIN_M: f32 = 8.0;
/// The room beside the route is measured this often.
const STATION_M: f32 = 10.0;
/// A formation's front is square to the route's chord over this many stations each way.
const CHORD_STATIONS: usize = 5;
/// Nobody keeps station farther from the route than this.
const WIDEST_M: f32 = 130.0;
/// How quickly a formation narrows and widens, in meters sideways per meter forward.
pub(super) const TAPER: f32 = 0.4;
/// Vehicles leave the route only for ground that allows this share of the speed that they have on it.
const FAIR_GOING: f32 = 0.55;
/// Nobody halts within this many stations of a bridge, ford or tunnel.
const DEFILE_STATIONS: usize = 3;

/// Which room applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spread {
    /// Vehicles that keep to roads where the route does.
    Travel,
    /// Vehicles that leave roads to spread out.
    Battle,
    /// Soldiers.
    Foot,
}

#[derive(Clone, Copy, Debug)]
struct Station {
    left: Vec2,
    /// The room to the left and to the right, for each [`Spread`].
    room_m: [[f32; 2]; 3],
    defile: bool,
}

/// A route as distances along it and offsets beside it. Offsets are positive to the left.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Course {
    points: Vec<Vec2>,
    class: MobilityClass,
    /// Scratch: these two follow from the rest, and are empty after a save is read.
    #[serde(skip)]
    distances_m: Vec<f32>,
    #[serde(skip)]
    stations: Vec<Station>,
}

impl Course {
    /// A course through one or more points.
    pub(super) fn new(
        setting: &Setting,
        bounds: Bounds,
        edits: &Edits,
        points: Vec<Vec2>,
        class: MobilityClass,
    ) -> Self {
        let mut course = Self { points, class, distances_m: Vec::new(), stations: Vec::new() };
        course.survey(setting, bounds, edits);
        course
    }

    /// Works out the scratch, if it is missing. Of `edits` only the crossings count.
    pub(super) fn survey(&mut self, setting: &Setting, bounds: Bounds, edits: &Edits) {
        if !self.stations.is_empty() {
            return;
        }
        let legs = self.points.windows(2).scan(0.0, |total, leg| {
            *total += leg[0].distance(leg[1]);
            Some(*total)
        });
        self.distances_m = std::iter::once(0.0).chain(legs).collect();
        let count = (self.length_m() / STATION_M) as usize + 2;
        let centers: Vec<Vec2> = (0..count).map(|station| self.center(station as f32 * STATION_M)).collect();
        let movers = [self.class, MobilityClass::Foot].map(|class| setting.catalog.mobility.of(class));
        self.stations = (0..count)
            .map(|index| measure(setting.terrain.ground(), bounds, movers, &centers, index))
            .collect();
        for (station, &center) in self.stations.iter_mut().zip(&centers) {
            if edits.is_on_crossing(center) {
                (station.defile, station.room_m) = (true, Default::default());
            }
        }
        narrow_bends(&mut self.stations);
        taper(&mut self.stations);
    }

    pub(super) fn length_m(&self) -> f32 {
        self.distances_m[self.distances_m.len() - 1]
    }

    /// The corners of the route from the last one before `along_m`.
    pub(super) fn ahead(&self, along_m: f32) -> &[Vec2] {
        &self.points
            [self.distances_m.partition_point(|&distance_m| distance_m <= along_m).saturating_sub(1)..]
    }

    pub(super) fn class(&self) -> MobilityClass {
        self.class
    }

    pub(super) fn end(&self) -> Vec2 {
        self.points[self.points.len() - 1]
    }

    /// The point of the route itself.
    #[inline]
    pub(super) fn center(&self, along_m: f32) -> Vec2 {
        let next = self.distances_m.partition_point(|&distance_m| distance_m <= along_m);
        match (next.checked_sub(1), self.points.get(next)) {
            (Some(last), Some(&point)) => {
                let (from_m, to_m) = (self.distances_m[last], self.distances_m[next]);
                self.points[last] + (point - self.points[last]) * ((along_m - from_m) / (to_m - from_m))
            }
            (None, _) => self.points[0],
            (_, None) => self.end(),
        }
    }

    /// The point `offset_m` to the left of the route.
    #[inline]
    pub(super) fn point(&self, along_m: f32, offset_m: f32) -> Vec2 {
        let (before, after, share) = self.around(along_m);
        self.center(along_m) + before.left.lerp(after.left, share) * offset_m
    }

    /// The way that a formation faces.
    pub(super) fn forward(&self, along_m: f32) -> Vec2 {
        -self.around(along_m).0.left.perp()
    }

    /// Where the route next bends.
    pub(super) fn next_bend_m(&self, along_m: f32) -> f32 {
        let next = self.distances_m.partition_point(|&distance_m| distance_m <= along_m);
        self.distances_m.get(next).copied().unwrap_or(self.length_m())
    }

    /// The offset nearest to `wanted_m` that there is room for.
    #[inline]
    pub(super) fn fit(&self, along_m: f32, spread: Spread, wanted_m: f32) -> f32 {
        let (before, after, share) = self.around(along_m);
        let side = usize::from(wanted_m < 0.0);
        let [from_m, to_m] = [before, after].map(|station| station.room_m[spread as usize][side]);
        wanted_m.abs().min(from_m + (to_m - from_m) * share).copysign(wanted_m)
    }

    /// Whether that point is on or next to a bridge, ford or tunnel.
    pub(super) fn is_defile(&self, along_m: f32) -> bool {
        let here = (along_m / STATION_M) as usize;
        let near =
            self.stations.iter().skip(here.saturating_sub(DEFILE_STATIONS)).take(2 * DEFILE_STATIONS + 1);
        near.into_iter().any(|station| station.defile)
    }

    /// The distance along the route, up to `most_m`, where it comes nearest to `at`.
    pub(super) fn nearest_m(&self, at: Vec2, most_m: f32) -> f32 {
        let stations =
            (0..=(most_m.min(self.length_m()) / STATION_M) as u32).map(|station| station as f32 * STATION_M);
        let distance = |along_m: &f32| self.center(*along_m).distance_squared(at);
        stations.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0.0)
    }

    #[inline]
    fn around(&self, along_m: f32) -> (&Station, &Station, f32) {
        let scaled = along_m.max(0.0) / STATION_M;
        let index = (scaled as usize).min(self.stations.len() - 2);
        (&self.stations[index], &self.stations[index + 1], (scaled - index as f32).min(1.0))
    }
}

fn measure(
    ground: Ground,
    bounds: Bounds,
    [vehicle, foot]: [&Mobility; 2],
    centers: &[Vec2],
    index: usize,
) -> Station {
    let center = centers[index];
    let chord = centers[(index + CHORD_STATIONS).min(centers.len() - 1)]
        - centers[index.saturating_sub(CHORD_STATIONS)];
    let left = chord.normalize_or(Vec2::Y).perp();
    let going = ground.going(vehicle, center);
    let road = going.road.map(|id| ground.terrain.road(id));
    let defile = road.is_some_and(|road| road.structure != Structure::Ground)
        || ground.terrain.surface_at(center) == Surface::Ford;
    let least_share = FAIR_GOING * going.share.min(vehicle.on_surface(Surface::Open));
    let room = |mobility, least_share| {
        [left, -left].map(|direction| {
            if defile { 0.0 } else { room_m(ground, bounds, mobility, least_share, center, direction) }
        })
    };
    let battle = room(vehicle, least_share);
    Station {
        left,
        room_m: [if road.is_some() { [0.0; 2] } else { battle }, battle, room(foot, 0.0)],
        defile,
    }
}

/// How far fair going reaches from `center` in one direction.
fn room_m(
    ground: Ground,
    bounds: Bounds,
    mobility: &Mobility,
    least_share: f32,
    center: Vec2,
    direction: Vec2,
) -> f32 {
    let (terrain, grid) = (ground.terrain, ground.terrain.grid());
    let step_m = grid.cell_m.min(STATION_M) * 0.75;
    let is_fair = |at: Vec2| {
        let index = grid.index(grid.cell_at(at));
        let share = ground.cross_country(mobility, index);
        // A stream lies across everybody's way alike, so it is no reason to close up.
        let quick_enough = share >= least_share || terrain.surfaces()[index] == Surface::Stream;
        grid.contains(at)
            && share > 0.0
            && quick_enough
            && !terrain.may_hold_building(index)
            && bounds.forbidding(at, LIMIT_MARGIN_M).is_none()
    };
    let fair_steps = (1..=(WIDEST_M / step_m) as u32)
        .take_while(|&step| is_fair(center + direction * (step as f32 * step_m)))
        .count();
    (fair_steps as f32 - 0.5).max(0.0) * step_m
}

/// On the inside of a bend, an offset beyond its radius would run backward.
fn narrow_bends(stations: &mut [Station]) {
    for index in 1..stations.len() {
        let (before, after) = (stations[index - 1].left, stations[index].left);
        let radius_m = STATION_M / before.distance(after).max(1e-3);
        let inside = usize::from(before.perp_dot(after) < 0.0);
        stations[index]
            .room_m
            .iter_mut()
            .for_each(|room_m| room_m[inside] = room_m[inside].min(0.6 * radius_m));
    }
}

/// Makes the room a funnel before each narrow place, and after it.
fn taper(stations: &mut [Station]) {
    let count = stations.len();
    let forward = (1..count).map(|index| (index - 1, index));
    for (from, to) in forward.clone().chain(forward.rev().map(|(before, after)| (after, before))) {
        let neighbor = stations[from].room_m;
        for (room_m, beside_m) in
            stations[to].room_m.as_flattened_mut().iter_mut().zip(neighbor.as_flattened())
        {
            *room_m = room_m.min(beside_m + TAPER * STATION_M);
        }
    }
}
