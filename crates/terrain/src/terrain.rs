//! The finished map.

use std::sync::OnceLock;

use defilade_base::Vec2;
use rayon::prelude::*;

use crate::buckets::Buckets;
use crate::interior::{Interiors, Survey};
use crate::wetness::Wetness;
use crate::{Building, BuildingId, Features, Grid, Road, RoadGraph, RoadId, Surface, network, paint, sight};

/// Heights are whole multiples of 1/128 m, so that a file holds them exactly and packs well.
pub(crate) const HEIGHT_STEPS_PER_M: f32 = 128.0;
/// How far beside its edge a mover still counts as on a road.
pub(crate) const SHOULDER_M: f32 = 1.0;

const HAS_ROAD: u8 = 0x80;
const HAS_BUILDING: u8 = 0x40;
const SLOPE_BITS: u8 = 0x3f;
const SLOPE_STEP_PERCENT: f32 = 2.5;

/// One straight piece of a road.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoadPiece {
    pub(crate) road: RoadId,
    pub(crate) a: Vec2,
    pub(crate) b: Vec2,
}

/// A map. It never changes once made.
#[derive(Clone, Debug)]
pub struct Terrain {
    grid: Grid,
    heights: Vec<f32>,
    surface: Vec<Surface>,
    canopy: Vec<u8>,
    features: Features,
    /// Per cell: its slope, and whether a road or a building may touch it.
    marks: Vec<u8>,
    graph: RoadGraph,
    pub(crate) road_index: Buckets<RoadPiece>,
    building_index: Buckets<BuildingId>,
    pub(crate) sight_index: sight::Index,
    pub(crate) interiors: Interiors,
    pub(crate) wetness: OnceLock<Wetness>,
}

impl Terrain {
    /// Lays `features` over `heights`, which are in meters, row by row from the south.
    ///
    /// Lines are cut to the map, roads are split where they meet, and a road that crosses a river without
    /// a bridge gets a ford.
    ///
    /// # Panics
    ///
    /// If there is not one height for each cell.
    pub fn new(grid: Grid, mut heights: Vec<f32>, mut features: Features) -> Self {
        assert_eq!(heights.len(), grid.cell_count(), "one height for each cell");
        heights.par_iter_mut().for_each(|height| {
            *height = (*height * HEIGHT_STEPS_PER_M).round() as i32 as f32 / HEIGHT_STEPS_PER_M;
        });
        let on_map = |(low, high): (Vec2, Vec2)| grid.cells_in_box(low, high).next().is_some();
        features.areas.retain(|area| on_map(area.shape.bounds()));
        features.buildings.retain(|building| on_map(building.footprint.bounds()));
        features.places.retain(|place| grid.contains(place.at));
        features.fords.retain(|&ford| grid.contains(ford));
        network::connect(&grid, &mut features);
        let (surface, canopy) = paint::paint(&grid, &features);
        Self::from_layers(grid, heights, surface, canopy, features)
    }

    /// The same map with other heights of foliage, each found from the cell's index and its present one.
    pub fn with_canopy(mut self, mut change: impl FnMut(usize, u8) -> u8) -> Self {
        self.canopy.iter_mut().enumerate().for_each(|(index, canopy_m)| *canopy_m = change(index, *canopy_m));
        Self { sight_index: sight::Index::default(), ..self }
    }

    /// The same map with one more building, in place of those that it overlaps.
    #[must_use]
    pub fn with_building(self, building: Building, survey: Survey) -> Self {
        let Self { grid, heights, mut surface, mut canopy, mut features, .. } = self;
        let is_under = |other: &mut Building| {
            let ((low, high), (other_low, other_high)) =
                (building.footprint.bounds(), other.footprint.bounds());
            low.cmple(other_high).all()
                && high.cmpge(other_low).all()
                && other.footprint.within(&building.footprint).iter().any(|part| part.area_m2() > 1.0)
        };
        let gone: Vec<Building> = features.buildings.extract_if(.., is_under).collect();
        features.surveys.retain(|one| !gone.iter().any(|old| old.footprint.contains(one.at)));
        let changes = gone.iter().map(|old| (old, Surface::BuiltUp)).chain([(&building, Surface::Building)]);
        for (Building { footprint, .. }, cover) in changes {
            let (low, high) = footprint.bounds();
            for cell in grid.cells_in_box(low, high).filter(|&cell| footprint.contains(grid.center(cell))) {
                (surface[grid.index(cell)], canopy[grid.index(cell)]) = (cover, 0);
            }
        }
        features.buildings.push(building);
        features.surveys.push(survey);
        Self::from_layers(grid, heights, surface, canopy, features)
    }

    pub(crate) fn from_layers(
        grid: Grid,
        heights: Vec<f32>,
        surface: Vec<Surface>,
        canopy: Vec<u8>,
        features: Features,
    ) -> Self {
        let mut marks = slopes(&grid, &heights);
        let mut road_boxes = Vec::new();
        for (index, road) in features.roads.iter().enumerate() {
            let reach_m = road.width_m / 2.0 + SHOULDER_M;
            for pair in road.points.windows(2) {
                let piece = RoadPiece { road: RoadId::at(index), a: pair[0], b: pair[1] };
                let parts = paint::pieces(piece.a, piece.b, 80.0);
                road_boxes.extend(parts.map(|(a, b)| (piece, a.min(b) - reach_m, a.max(b) + reach_m)));
                for cell in paint::cells_near(&grid, piece.a, piece.b, reach_m + 0.71 * grid.cell_m) {
                    marks[grid.index(cell)] |= HAS_ROAD;
                }
            }
        }
        let building_boxes = features.buildings.iter().enumerate().map(|(index, building)| {
            let (low, high) = building.footprint.bounds();
            grid.cells_in_box(low, high).for_each(|cell| marks[grid.index(cell)] |= HAS_BUILDING);
            (BuildingId::at(index), low, high)
        });
        Self {
            building_index: Buckets::new(&grid, building_boxes),
            road_index: Buckets::new(&grid, road_boxes.into_iter()),
            graph: RoadGraph::new(&features.roads),
            sight_index: sight::Index::default(),
            interiors: Interiors::default(),
            wetness: OnceLock::new(),
            grid,
            heights,
            surface,
            canopy,
            features,
            marks,
        }
    }

    /// The raster that the layers lie on.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The height of each cell's middle, in meters.
    #[inline]
    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// What covers each cell.
    #[inline]
    pub fn surfaces(&self) -> &[Surface] {
        &self.surface
    }

    /// The height of each cell's foliage above the ground, in meters.
    #[inline]
    pub fn canopy(&self) -> &[u8] {
        &self.canopy
    }

    /// Lines, outlines and names.
    #[inline]
    pub fn features(&self) -> &Features {
        &self.features
    }

    /// Which roads meet where.
    pub fn road_graph(&self) -> &RoadGraph {
        &self.graph
    }

    /// One road.
    #[inline]
    pub fn road(&self, id: RoadId) -> &Road {
        &self.features.roads[id.index()]
    }

    /// One building.
    #[inline]
    pub fn building(&self, id: BuildingId) -> &Building {
        &self.features.buildings[id.index()]
    }

    /// The height of the ground at `at`, interpolated between the middles of cells.
    #[inline]
    pub fn height_at(&self, at: Vec2) -> f32 {
        self.grid.interpolate(&self.heights, at)
    }

    /// What covers the cell at `at`.
    #[inline]
    pub fn surface_at(&self, at: Vec2) -> Surface {
        self.surface[self.grid.index(self.grid.cell_at(at))]
    }

    /// The steepest slope of the cell at `index` of the layers, to the nearest 2.5 percent.
    #[inline]
    pub fn slope_percent(&self, index: usize) -> f32 {
        f32::from(self.marks[index] & SLOPE_BITS) * SLOPE_STEP_PERCENT
    }

    /// False if no building touches the cell at `index`.
    #[inline]
    pub fn may_hold_building(&self, index: usize) -> bool {
        self.marks[index] & HAS_BUILDING != 0
    }

    /// False if no road touches the cell at `index`.
    #[inline]
    pub fn may_hold_road(&self, index: usize) -> bool {
        self.marks[index] & HAS_ROAD != 0
    }

    /// The building that covers `at`.
    pub fn building_at(&self, at: Vec2) -> Option<BuildingId> {
        self.building_index.at(at).iter().copied().find(|&id| self.building(id).footprint.contains(at))
    }

    /// The buildings that may touch the segment from `a` to `b`. One can come more than once.
    pub fn buildings_along(&self, a: Vec2, b: Vec2) -> impl Iterator<Item = BuildingId> {
        self.building_index.along(a, b)
    }

    /// The buildings that come within `radius_m` of `at`, in order of their ids.
    pub fn buildings_near(&self, at: Vec2, radius_m: f32) -> Vec<BuildingId> {
        let mut buildings: Vec<BuildingId> =
            self.building_index.in_box(at - radius_m, at + radius_m).collect();
        buildings.sort_unstable();
        buildings.dedup();
        buildings.retain(|&id| {
            let footprint = &self.building(id).footprint;
            footprint.edge_distance_m(at) <= radius_m || footprint.contains(at)
        });
        buildings
    }

    /// The roads that come within `radius_m` of `at`, in order of their ids.
    pub fn roads_near(&self, at: Vec2, radius_m: f32) -> Vec<RoadId> {
        let mut roads: Vec<RoadId> = (self.road_index.in_box(at - radius_m, at + radius_m))
            .filter(|piece| defilade_base::math::distance_to_segment(at, piece.a, piece.b) <= radius_m)
            .map(|piece| piece.road)
            .collect();
        roads.sort_unstable();
        roads.dedup();
        roads
    }
}

fn slopes(grid: &Grid, heights: &[f32]) -> Vec<u8> {
    let (cols, rows) = (grid.cols as usize, grid.rows as usize);
    let steps_per_rise = 100.0 / SLOPE_STEP_PERCENT / grid.cell_m;
    let mut marks = vec![0; heights.len()];
    marks.par_chunks_mut(cols).enumerate().for_each(|(row, marks)| {
        let line = |row: usize| &heights[row * cols..][..cols];
        let (below, above) = (row.saturating_sub(1), (row + 1).min(rows - 1));
        let (south, here, north) = (line(below), line(row), line(above));
        let north_steps = steps_per_rise / (above - below) as f32;
        let mark = |east_rise: f32, north_rise: f32| {
            let rise = Vec2::new(east_rise * steps_per_rise, north_rise * north_steps);
            (rise.length() + 0.5).min(SLOPE_BITS.into()) as u8
        };
        // The edges apart, so that the loop over the rest has no branches and vectorizes.
        marks[0] = mark(here[1] - here[0], north[0] - south[0]);
        marks[cols - 1] = mark(here[cols - 1] - here[cols - 2], north[cols - 1] - south[cols - 1]);
        let east_rises = here[2..].iter().zip(here).map(|(east, west)| (east - west) / 2.0);
        let north_rises = north[1..].iter().zip(&south[1..]).map(|(north, south)| north - south);
        for (cell, (east_rise, north_rise)) in marks[1..].iter_mut().zip(east_rises.zip(north_rises)) {
            *cell = mark(east_rise, north_rise);
        }
    });
    marks
}
