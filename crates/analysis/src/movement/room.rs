//! How much room a formation has.

use defilade_base::Vec2;
use defilade_terrain::{MobilityClass, RoadId, Surface, WaterwayKind};

use crate::features::going::Country;
use crate::raster::{HECTARE_M2, Nearest};
use crate::{Analyst, Layer, Survey, Trafficability};

/// The Go ground of one class of mover, and how far it reaches. Streams and small patches do not divide it.
#[derive(Clone, Debug)]
pub struct Room {
    pub(crate) class: MobilityClass,
    /// From each cell's middle to the nearest restricted ground; 0 on that.
    pub(crate) clearances_m: Layer<f32>,
    /// Where a unit cannot leave the road.
    pub(crate) no_go: Layer<bool>,
    /// The way to that restricted ground.
    nearest: Nearest,
}

impl Room {
    /// How far it is from `at` to the nearest restricted ground.
    #[inline]
    pub fn clearance_m(&self, at: Vec2) -> f32 {
        self.clearances_m.smooth_at(at)
    }

    /// Where the Go ground ends from `at` in the direction `way`, if it does on the map and within `most_m`.
    pub(crate) fn bound(&self, at: Vec2, way: Vec2, most_m: f32) -> Option<Vec2> {
        let (grid, mut distance_m) = (&self.clearances_m.grid, 0.0);
        while distance_m <= most_m && grid.contains(at + way * distance_m) {
            let clearance_m = self.clearances_m.at(at + way * distance_m);
            if clearance_m == 0.0 {
                return Some(at + way * distance_m);
            }
            distance_m += (clearance_m - grid.cell_m).max(grid.cell_m / 4.0);
        }
        None
    }

    /// The width of the Go ground at `at` for a unit that heads `along`, as far as the map goes.
    pub(crate) fn width_across(&self, at: Vec2, along: Vec2) -> f32 {
        let grid = &self.clearances_m.grid;
        let (at, most_m) = (grid.clamp(at, 0.0), grid.size_m().length());
        let edge = |way: Vec2| grid.clip(at, at + way * most_m).map_or(at, |ends| ends.1);
        let [left, right] =
            [along.perp(), -along.perp()].map(|way| self.bound(at, way, most_m).unwrap_or(edge(way)));
        left.distance(right)
    }

    /// From the restricted ground nearest to `at` to that across from it, or `most_m` if that is less.
    pub(crate) fn width_at(&self, at: Vec2, most_m: f32) -> f32 {
        let near = self.nearest.way_m(self.clearances_m.index_at(at));
        let far = self.bound(at, -near.normalize_or_zero(), most_m - near.length());
        far.map_or(most_m, |far| near.length() + far.distance(at))
    }

    /// The way from `at` to the nearest restricted ground.
    pub(crate) fn toward_side(&self, at: Vec2) -> Vec2 {
        self.nearest.way_m(self.clearances_m.index_at(at)).normalize_or(Vec2::X)
    }
}

impl Analyst<'_> {
    /// Measures the room that a unit of `class` has. The wider its frontage, the larger the obstacles that it
    /// flows around.
    pub fn room(&self, survey: &Survey, class: MobilityClass, frontage_m: f32) -> Room {
        let (country, surfaces) = (Country::new(self, survey, class), self.ground.terrain.surfaces());
        let at_least = |effect: Trafficability| {
            let hinders =
                |index: usize| surfaces[index] != Surface::Stream && country.judge(index).0 >= effect;
            survey.mean(|index| f32::from(hinders(index)))
        };
        let is_closed =
            |index: usize| country.is_barrier(index) && country.judge(index).0 == Trafficability::NoGo;
        let (barriers, hindered) =
            (survey.mean(|index| f32::from(is_closed(index))), at_least(Trafficability::SlowGo));
        // In mountains and scrub a unit has no choice but to make its way through Slow-Go.
        let go_share = 1.0 - hindered.values.iter().sum::<f32>() / hindered.values.len() as f32;
        let no_go = at_least(Trafficability::NoGo);
        let hindered = if go_share < self.rules.corridors.least_go_share { &no_go } else { &hindered };
        let mut restricted =
            Layer::from_indices(*survey.grid(), |at| barriers.values[at] > 0.0 || hindered.values[at] >= 0.5);
        let rules = &self.rules.corridors;
        let bypassed_m = rules.bypassed_share * frontage_m;
        restricted.sieve((rules.least_obstacle_ha * HECTARE_M2).max(bypassed_m * bypassed_m), |_| false);
        // However little ground a river or a ditch covers, nobody flows around it.
        let rivers =
            self.ground.terrain.features().waterways.iter().filter(|way| way.kind == WaterwayKind::River);
        rivers.for_each(|river| restricted.draw(&river.points, true));
        for ditch in self.ground.edits.ditches().iter().filter(|_| class != MobilityClass::Foot) {
            restricted.draw(&[ditch.from, ditch.to], true);
        }
        let (nearest, half_m) = (Nearest::to(&restricted), survey.grid().cell_m / 2.0);
        Room {
            class,
            clearances_m: nearest.distances_m().map(|distance_m| (distance_m - half_m).max(0.0)),
            no_go: no_go.map(|share| share >= 0.5),
            nearest,
        }
    }

    /// The roads within `radius_m` of `at` that `class` can use.
    pub(crate) fn roads_near(&self, at: Vec2, radius_m: f32, class: MobilityClass) -> Vec<RoadId> {
        let (terrain, mobility) = (self.ground.terrain, self.mobility.of(class));
        let mut roads = terrain.roads_near(at, radius_m);
        roads.retain(|&id| mobility.on_road(terrain.road(id)) > 0.0 && !self.ground.edits.is_dropped(id));
        roads
    }

    pub(crate) fn has_road_near(&self, at: Vec2, radius_m: f32, class: MobilityClass) -> bool {
        !self.roads_near(at, radius_m, class).is_empty()
    }
}
