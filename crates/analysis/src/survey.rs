//! The map in cells large enough to think about as a whole.

use defilade_terrain::{Cell, Grid, Surface, Terrain};

use crate::Layer;
use crate::raster::Nearest;

/// Finer cells would add nothing that matters to a unit.
const LEAST_CELL_M: f32 = 20.0;
/// Buildings stop the view across a cell of which they cover this share.
const WALLED_SHARE: f32 = 0.15;

/// Built-up ground this far from any mapped building is taken to have houses of this height.
const UNMAPPED_M: f32 = 250.0;
const USUAL_ROOF_M: f32 = 8.0;
const OPEN_WATER_M: f32 = 200.0;

/// A map generalized to a coarser grid. It does not depend on edits, so all sides can share it.
#[derive(Clone, Debug)]
pub struct Survey {
    /// How many of the map's cells lie along a side of one of its own.
    stride: u32,
    map_grid: Grid,
    pub(crate) heights_m: Layer<f32>,
    pub(crate) slopes_percent: Layer<f32>,
    /// The height of foliage, and of buildings, where they close the cell; 0 elsewhere.
    pub(crate) canopy_m: Layer<f32>,
    pub(crate) roofs_m: Layer<f32>,
    /// Villages and towns, with their streets and yards.
    pub(crate) built_up: Layer<bool>,
    /// Lakes and the sea, but not rivers that are narrower than a field.
    pub(crate) open_water: Layer<bool>,
}

impl Survey {
    /// The most cells along a side for the minds in a battle.
    pub const FOR_BATTLE: u32 = 512;
    /// The same for a terrain estimate.
    pub const FOR_PEOPLE: u32 = 1024;

    /// Generalizes `terrain` to at most `most_cells` along a side, each of 20 m or more.
    pub fn new(terrain: &Terrain, most_cells: u32) -> Self {
        let map_grid = *terrain.grid();
        let Grid { cols, rows, cell_m, .. } = map_grid;
        let stride = cols.max(rows).div_ceil(most_cells.max(2)).max((LEAST_CELL_M / cell_m).round() as u32);
        let stride = stride.min(cols.min(rows) / 2);
        let grid =
            Grid { cell_m: cell_m * stride as f32, cols: cols / stride, rows: rows / stride, ..map_grid };
        let mean = |value: &(dyn Fn(usize) -> f32 + Sync)| means(&map_grid, grid, stride, value);

        let heights_m = mean(&|index| terrain.heights()[index]);
        let slopes_percent =
            Layer::from_fn(grid, |cell| 100.0 * heights_m.gradient_at(grid.center(cell)).length());
        let wooded = mean(&|index| f32::from(terrain.canopy()[index] > 0));
        let mut canopy_m = mean(&|index| terrain.canopy()[index].into());
        for (height_m, &share) in canopy_m.values.iter_mut().zip(&wooded.values) {
            *height_m = if share >= 0.5 { *height_m / share } else { 0.0 };
        }
        let mut roofs_m =
            roofs(terrain, mean(&|index| f32::from(terrain.surfaces()[index] == Surface::Building)));
        let yards = mean(&|index| {
            f32::from(matches!(terrain.surfaces()[index], Surface::BuiltUp | Surface::Building))
        });
        let built_up = yards.blurred(40.0).map(|share| share >= 0.3);
        let water = mean(&|index| f32::from(terrain.surfaces()[index] == Surface::Water));
        let open_water = water.map(|share| share >= 0.5).wider_than(OPEN_WATER_M);
        // A town that is known only by its outline has houses all the same.
        let from_house_m = Nearest::to(&roofs_m.map(|height_m| height_m > 0.0)).distances_m();
        for index in (0..yards.values.len())
            .filter(|&at| yards.values[at] >= 0.5 && from_house_m.values[at] > UNMAPPED_M)
        {
            roofs_m.values[index] = USUAL_ROOF_M;
        }
        Self { stride, map_grid, heights_m, slopes_percent, canopy_m, roofs_m, built_up, open_water }
    }

    /// The grid of its layers.
    pub(crate) fn grid(&self) -> &Grid {
        &self.heights_m.grid
    }

    /// The mean, in each of its cells, of a value of the map's cells.
    pub(crate) fn mean(&self, value: impl Fn(usize) -> f32 + Sync) -> Layer<f32> {
        means(&self.map_grid, *self.grid(), self.stride, &value)
    }

    /// How far each cell stands above the ground within about `radius_m`.
    pub(crate) fn prominence_m(&self, radius_m: f32) -> Layer<f32> {
        let around = self.heights_m.blurred(radius_m);
        Layer::from_indices(*self.grid(), |index| self.heights_m.values[index] - around.values[index])
    }
}

fn means(
    map_grid: &Grid,
    grid: Grid,
    stride: u32,
    value: &(impl Fn(usize) -> f32 + Sync + ?Sized),
) -> Layer<f32> {
    Layer::from_fn(grid, |Cell { col, row }| {
        let starts = (0..stride).map(|up| map_grid.index(Cell { col: col * stride, row: row * stride + up }));
        starts.flat_map(|start| start..start + stride as usize).map(value).sum::<f32>()
            / (stride * stride) as f32
    })
}

fn roofs(terrain: &Terrain, covered: Layer<f32>) -> Layer<f32> {
    let mut roofs_m = Layer::filled(covered.grid, 0.0_f32);
    for building in &terrain.features().buildings {
        let (low, high) = building.footprint.bounds();
        for index in covered.grid.cells_in_box(low, high).map(|cell| covered.grid.index(cell)) {
            if covered.values[index] >= WALLED_SHARE {
                roofs_m.values[index] = roofs_m.values[index].max(building.height_m);
            }
        }
    }
    roofs_m
}
