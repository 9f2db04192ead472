//! The rays of one observer in one quarter.
//!
//! `ahead` counts cells from the eye in the direction of the sweep, and `aside` along a line. Ray number
//! `n` passes `aside` = `ahead` * `n` / `spread`. A *tangent* is a rise in meters for each cell ahead.

use std::ops::Range;

use defilade_base::{Vec2, math};

use super::ViewshedOptions;
use super::sheet::Sheet;
use crate::Terrain;
use crate::sight::{DROP_PER_M, LEAST_HEIGHT_M, Spot};

pub(super) struct Fan {
    /// The eye's place on the sheet.
    pub(super) eye: Vec2,
    pub(super) own_line: usize,
    pub(super) eye_elevation_m: f32,
    pub(super) target_m: f32,
    /// In cells.
    pub(super) radius: f32,
    /// 1 toward higher lines, -1 toward lower.
    pub(super) direction: f32,
    /// The number of the diagonal ray. It exceeds every `ahead`, so rays are less than a cell apart.
    pub(super) spread: f32,
    /// The numbers of the rays that this fan holds.
    pub(super) rays: Range<i32>,
    /// How far the ground drops at a distance of one cell.
    pub(super) drop_m: f32,
    /// The optical depth of foliage that hides a target.
    pub(super) hiding_depth: f32,
    /// The optical depth of a cell's width of what the eye stands in.
    pub(super) own_depth: f32,
}

impl Fan {
    pub(super) fn new(
        terrain: &Terrain,
        sheet: &Sheet,
        eye: Spot,
        options: &ViewshedOptions,
        forward: bool,
    ) -> Self {
        let grid = terrain.grid();
        let radius = options.radius_m / grid.cell_m;
        // The spare percent keeps rays under a cell apart even after rounding, on the largest maps.
        let spread = (1.01 * radius.min(grid.cols.max(grid.rows) as f32)).ceil() + 2.0;
        let own_cell = grid.index(grid.cell_at(eye.at));
        let own_loss_per_m = if eye.height_m < f32::from(terrain.canopy()[own_cell]) {
            terrain.sight_tables().foliage.loss_per_m(terrain.surfaces()[own_cell])
        } else {
            0.0
        };
        Self {
            eye: sheet.place(eye.at),
            own_line: (sheet.place(eye.at).y as usize).min(sheet.lines.end - 1),
            eye_elevation_m: terrain.height_at(eye.at) + eye.height_m,
            target_m: options.target_m.max(LEAST_HEIGHT_M),
            radius,
            direction: if forward { 1.0 } else { -1.0 },
            spread,
            rays: -spread as i32 - 1..spread as i32 + 2,
            drop_m: DROP_PER_M * grid.cell_m * grid.cell_m,
            hiding_depth: -math::ln(options.least_light.clamp(0.01, 0.99)),
            own_depth: own_loss_per_m * grid.cell_m,
        }
    }

    /// One of `parts` fans that together make this one. Neighbors share a ray.
    pub(super) fn part(self, part: usize, parts: usize) -> Self {
        let edge = |part: usize| self.rays.start + ((self.rays.len() - 1) * part / parts) as i32;
        Self { rays: edge(part)..edge(part + 1) + 1, ..self }
    }

    /// How far ahead the middle of a line lies, if it is the eye's own or beyond it and in range.
    #[inline]
    pub(super) fn ahead(&self, line: usize) -> Option<f32> {
        let ahead = (line as f32 + 0.5 - self.eye.y) * self.direction;
        ((ahead > 0.0 || line == self.own_line) && ahead <= self.radius).then_some(ahead)
    }

    /// The least and greatest `aside` that lie on the sheet and within `radius`, with over a cell to spare.
    #[inline(always)]
    pub(super) fn reach(&self, sheet: &Sheet, ahead: f32) -> (f32, f32) {
        let radius = self.radius + 1.5;
        let chord = (radius * radius - ahead * ahead).max(0.0).sqrt();
        let (first, last) = (sheet.cells.start as f32 - 1.0, sheet.cells.end as f32 + 1.0);
        ((first - self.eye.x).max(-chord), (last - self.eye.x).min(chord))
    }

    /// Those of `rays` that pass between two values of `aside` / `ahead`.
    #[inline(always)]
    pub(super) fn rays_between(&self, rays: &Range<i32>, low: f32, high: f32) -> Range<i32> {
        let first = (low.clamp(-2.0, 2.0) * self.spread).ceil() as i32;
        let last = (high.clamp(-2.0, 2.0) * self.spread).floor() as i32;
        first.max(rays.start)..(last + 1).min(rays.end)
    }
}
