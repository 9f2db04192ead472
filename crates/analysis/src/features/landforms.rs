//! Valleys, where water gathers, and ridges, where it would if the ground were turned over.

use defilade_base::{Vec2, math};
use defilade_terrain::Surface;

use super::drainage::Drainage;
use crate::raster::HECTARE_M2;
use crate::{Analyst, Layer, Patch, Survey, lines};

/// Mapped watercourses are sunk this deep, so that a valley's line follows its stream.
const BED_M: f32 = 3.0;
/// The ground beside a line is looked at from these distances.
const FLANKS_M: [f32; 4] = [150.0, 250.0, 375.0, 500.0];
/// Across a line, the ground must slope at least this share as steeply as along it. Otherwise the line only
/// runs down a hillside.
const CROSSFALL: f32 = 0.25;
/// A floor reaches no farther from its line than this.
const WIDEST_FLOOR_M: f32 = 1500.0;
/// Nor does a ridge's top.
const WIDEST_TOP_M: f32 = 250.0;
/// An edge has higher ground this far behind it.
const EDGE_REACH_M: f32 = 100.0;

/// The center line of a ridge or valley. A valley's runs downstream.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landform {
    /// The line.
    pub line: Vec<Vec2>,
    /// How far it typically stands above, or lies below, the lesser of its two flanks.
    pub relief_m: f32,
    /// The height of its highest point.
    pub top_m: f32,
    /// The height of its lowest point.
    pub bottom_m: f32,
    /// The ground that drains through its end, by which main lines are told from side lines.
    pub catchment_km2: f32,
}

/// The shape of the ground.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Landforms {
    /// Ridges and spurs.
    pub ridges: Vec<Landform>,
    /// The high ground along them.
    pub ridge_tops: Vec<Patch<()>>,
    /// Valleys and draws.
    pub valleys: Vec<Landform>,
    /// The level ground along them.
    pub valley_floors: Vec<Patch<()>>,
    /// Where a floor meets the slope beside it. The floor is on the left.
    pub valley_edges: Vec<Vec<Vec2>>,
    /// The highest lines from which the slope below can be seen to its foot. The hill is on the left.
    pub military_crests: Vec<Vec<Vec2>>,
}

/// Valleys of the ground as it is, or of the ground turned over.
struct Hollows {
    forms: Vec<Landform>,
    floors: Layer<bool>,
}

impl Analyst<'_> {
    /// Ridges, valleys and crests. Flat ground has none.
    pub fn landforms(&self, survey: &Survey) -> Landforms {
        let rules = &self.rules.landforms;
        let heights = survey.heights_m.blurred(survey.grid().cell_m);
        let surfaces = self.ground.terrain.surfaces();
        let wet = survey.mean(|index| f32::from(matches!(surfaces[index], Surface::Water | Surface::Stream)));
        let sunk = Layer::from_indices(heights.grid, |index| {
            heights.values[index] - if wet.values[index] > 0.0 { BED_M } else { 0.0 }
        });
        let turned = heights.map(|height_m| -height_m);
        let (valleys, ridges) = rayon::join(
            || self.hollows(survey, &heights, &sunk, rules.valley_catchment_km2, WIDEST_FLOOR_M),
            || self.hollows(survey, &turned, &turned, rules.ridge_catchment_km2, WIDEST_TOP_M),
        );
        let [ridge_tops, valley_floors] =
            [&ridges, &valleys].map(|hollows| hollows.floors.patches(|is_floor| is_floor.then_some(())));
        let rise_m = EDGE_REACH_M * rules.floor_slope_percent / 200.0;
        let valley_edges = self.borders(&valley_floors, |at, outward| {
            heights.smooth_at(at + outward * EDGE_REACH_M) - heights.smooth_at(at) >= rise_m
        });
        Landforms {
            military_crests: self.military_crests(survey, &heights),
            ridges: ridges.forms,
            ridge_tops,
            valleys: valleys.forms,
            valley_floors,
            valley_edges,
        }
    }

    /// The stretches of outlines, off the map's edge, where `wanted` holds of a point and the way out there.
    pub(super) fn borders(
        &self,
        patches: &[Patch<()>],
        wanted: impl Fn(Vec2, Vec2) -> bool,
    ) -> Vec<Vec<Vec2>> {
        const STEP_M: f32 = 20.0;
        let mut borders = Vec::new();
        for ring in patches.iter().flat_map(|patch| &patch.shape.rings) {
            let line = lines::resampled(&[&ring[..], &ring[..1]].concat(), STEP_M);
            let judge = |at: usize| {
                let outward = -lines::heading(&line, at, 2).perp();
                self.grid().contains(line[at] + outward * EDGE_REACH_M) && wanted(line[at], outward)
            };
            let stretches = lines::stretches(&(0..line.len()).map(judge).collect::<Vec<_>>(), 4);
            let long = stretches
                .into_iter()
                .filter(|run| run.len() as f32 * STEP_M >= self.rules.landforms.least_length_m);
            borders.extend(long.map(|run| lines::simplified(&line[run], 2.0)));
        }
        borders
    }

    /// `beds` is what the water runs on, and `heights` what the result is judged by.
    fn hollows(
        &self,
        survey: &Survey,
        heights: &Layer<f32>,
        beds: &Layer<f32>,
        catchment_km2: f32,
        widest_m: f32,
    ) -> Hollows {
        let (rules, cell_m) = (&self.rules.landforms, heights.grid.cell_m);
        let cell_km2 = cell_m * cell_m / 1e6;
        let (drainage, around) = (Drainage::of(beds), heights.blurred(FLANKS_M[1]));
        let reach = (100.0 / cell_m).ceil() as usize;
        let (mut forms, mut on_line) = (Vec::new(), vec![false; heights.values.len()]);
        for cells in drainage.channels(((catchment_km2 / cell_km2) as u32).max(8)) {
            let mut line: Vec<Vec2> = cells.iter().map(|&index| heights.center(index)).collect();
            lines::smooth(&mut line, 6);
            let reliefs: Vec<f32> = (0..line.len())
                .map(|at| relief_m(heights, line[at], lines::heading(&line, at, reach)))
                .collect();
            let is_hollow = |(&at, &relief_m): (&Vec2, &f32)| {
                relief_m >= rules.least_relief_m.max(0.1) && heights.smooth_at(at) < around.smooth_at(at)
            };
            for run in
                lines::stretches(&line.iter().zip(&reliefs).map(is_hollow).collect::<Vec<_>>(), 2 * reach)
            {
                if run.len() < 2 || math::line_length(&line[run.clone()]) < rules.least_length_m {
                    continue;
                }
                cells[run.clone()].iter().for_each(|&index| on_line[index] = true);
                let ground_m = || line[run.clone()].iter().map(|&at| self.ground.terrain.height_at(at));
                forms.push(Landform {
                    line: lines::simplified(&line[run.clone()], cell_m / 8.0),
                    relief_m: lines::median(&reliefs[run.clone()]),
                    top_m: ground_m().fold(f32::MIN, f32::max),
                    bottom_m: ground_m().fold(f32::MAX, f32::min),
                    catchment_km2: drainage.catchment[cells[run.end - 2]] as f32 * cell_km2,
                });
            }
        }

        // Each cell is measured against the place where its water reaches a line.
        let mut outlets: Vec<Option<usize>> = vec![None; on_line.len()];
        for &index in &drainage.order {
            outlets[index] = if on_line[index] { Some(index) } else { outlets[drainage.down[index]] };
        }
        let floors = Layer::from_indices(heights.grid, |index| {
            outlets[index].is_some_and(|outlet| {
                heights.values[index] - heights.values[outlet] <= rules.floor_height_m
                    && survey.slopes_percent.values[index] <= rules.floor_slope_percent
                    && heights.center(index).distance(heights.center(outlet)) <= widest_m
            })
        });
        let mut floors = floors.rounded(2.0 * cell_m);
        floors.sieve(2.0 * HECTARE_M2, |_| false);
        Hollows { forms, floors }
    }
}

/// How far the lower of the two flanks rises over a line at `at`; 0 on a mere hillside.
fn relief_m(heights: &Layer<f32>, at: Vec2, along: Vec2) -> f32 {
    let rise_m =
        |way: Vec2, distance_m: f32| heights.smooth_at(at + way * distance_m) - heights.smooth_at(at);
    let (left, near_m) = (along.perp(), FLANKS_M[0]);
    let lengthwise_m = (rise_m(along, near_m) - rise_m(-along, near_m)).abs();
    if rise_m(left, near_m) + rise_m(-left, near_m) < CROSSFALL * lengthwise_m {
        return 0.0;
    }
    let flank_m =
        |way: Vec2| FLANKS_M.into_iter().map(|distance_m| rise_m(way, distance_m)).fold(0.0, f32::max);
    flank_m(left).min(flank_m(-left))
}
