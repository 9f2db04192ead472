//! One sight line.
//!
//! The line is sampled once in each column of cells that it crosses, or in each row if it runs more north
//! than east: a *step*. The pyramid settles most steps 32 or 8 at a time, and the rest are read 8 at a
//! time, one to a vector lane. `t` is the share of the way from the eye to the target.

use defilade_base::{Vec2, math};
use fearless_simd::{dispatch, f32x8, i32x8, prelude::*};

use super::pyramid::{Bounds, FAN_OUT, FINE, Tier, greater, lesser};
use super::{DROP_PER_M, Sight, Spot, Tables, simd_level};
use crate::Terrain;

/// Ends nearer to each other than this many cells are one place.
const LEAST_CELLS: f32 = 1e-3;
/// Stands in for `t` = 0 in divisions.
const LEAST_T: f32 = 1e-9;
/// Where a look at the floor of one block finds most of the hills that block a line.
const PROBES: [f32; 3] = [0.5, 0.25, 0.75];
/// How many fine blocks wait to be read while the cheap tests go on, in the hope of an early end.
const MOST_WAITING: usize = 32;
const LANES: [f32; FINE] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// What a ray is asked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    /// Only the light from the target's top. The share exposed is then meaningless.
    Point,
    /// Also how much of the target shows.
    Standing,
}

pub(super) fn cast(terrain: &Terrain, eye: Spot, target: Spot, question: Question) -> Sight {
    let (eye, target) = (eye.placed_on(terrain), target.placed_on(terrain));
    if (target.at - eye.at).abs().max_element() < LEAST_CELLS * terrain.grid().cell_m {
        return Sight::CLEAR;
    }
    let tables = terrain.sight_tables();
    dispatch!(simd_level(), simd => Ray::new(terrain, tables, eye, target, question).trace(simd))
        .unwrap_or(Sight::HIDDEN)
}

struct Ray<'a> {
    terrain: &'a Terrain,
    tables: &'a Tables,
    question: Question,
    eye: Spot,
    target: Spot,
    /// Whether steps are columns rather than rows.
    eastward: bool,
    /// In cells: `x` along the axis of the steps, `y` across it.
    from: Vec2,
    along: Vec2,
    last_cell: [usize; 2],
    t_per_step: f32,
    length_m: f32,
    eye_elevation_m: f32,
    rise_m: f32,
    /// Four times what the Earth bulges halfway.
    bulge_m: f32,
    /// How much of the target, from its top down, nothing has hidden so far.
    showing_m: f32,
    /// The optical depth of the foliage so far.
    depth: f32,
}

/// What a block may hold that matters to the ray.
#[derive(Clone, Copy, Default)]
struct Doubt {
    block: u32,
    ground: bool,
    foliage: bool,
    buildings: bool,
}

impl Doubt {
    #[inline(always)]
    fn any(self) -> bool {
        self.ground | self.foliage | self.buildings
    }
}

// Everything is inlined so that it is compiled for the instructions that `dispatch!` chose. A `None` says
// that the target is hidden.
impl<'a> Ray<'a> {
    #[inline(always)]
    fn new(terrain: &'a Terrain, tables: &'a Tables, eye: Spot, target: Spot, question: Question) -> Self {
        let (grid, span) = (terrain.grid(), target.at - eye.at);
        let eastward = span.x.abs() >= span.y.abs();
        let in_cells = |at: Vec2| (if eastward { at } else { Vec2::new(at.y, at.x) }) / grid.cell_m;
        let counts = if eastward { [grid.cols, grid.rows] } else { [grid.rows, grid.cols] };
        let eye_elevation_m = terrain.height_at(eye.at) + eye.height_m;
        Self {
            terrain,
            tables,
            question,
            eye,
            target,
            eastward,
            from: in_cells(eye.at),
            along: in_cells(span),
            last_cell: [counts[0] as usize - 1, counts[1] as usize - 1],
            t_per_step: 1.0 / in_cells(span).x,
            length_m: span.length(),
            eye_elevation_m,
            rise_m: terrain.height_at(target.at) + target.height_m - eye_elevation_m,
            bulge_m: DROP_PER_M * span.length_squared(),
            showing_m: target.height_m,
            depth: 0.0,
        }
    }

    #[inline(always)]
    fn trace<S: Simd>(mut self, simd: S) -> Option<Sight> {
        self.probe()?;
        let pyramid = &self.tables.pyramid;
        let ends = [self.cell(self.from.x, 0) / FINE, self.cell(self.from.x + self.along.x, 0) / FINE];
        let (first, last) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let (mut waiting, mut count) = ([Doubt::default(); MOST_WAITING], 0);
        for coarse in first / FAN_OUT..last / FAN_OUT + 1 {
            if self.survey::<{ FINE * FAN_OUT }>(&pyramid.coarse, coarse)?.any() {
                for block in (coarse * FAN_OUT).max(first)..((coarse + 1) * FAN_OUT).min(last + 1) {
                    let doubt = self.survey::<FINE>(&pyramid.fine, block)?;
                    waiting[count] = doubt;
                    count += usize::from(doubt.any());
                }
            }
            if count + FAN_OUT > MOST_WAITING || coarse == last / FAN_OUT {
                for &doubt in &waiting[..count] {
                    self.settle(simd, doubt)?;
                }
                count = 0;
            }
        }
        // Rounding leaves a whole target a hair short, which a caller must not take for cover.
        let exposed = self.showing_m / self.target.height_m;
        let exposed = if exposed > 0.999 { 1.0 } else { exposed };
        Some(Sight { exposed, light: self.tables.foliage.light(self.depth) })
    }

    #[inline(always)]
    fn probe(&self) -> Option<()> {
        let (tier, mut buried) = (&self.tables.pyramid.fine, false);
        for t in PROBES {
            let at = self.from + self.along * t;
            let bounds = self.bounds(tier, self.cell(at.x, 0) / FINE, self.cell(at.y, 1) / FINE);
            buried |= self.elevation_m(t) < bounds.floor_m;
        }
        (!buried).then_some(())
    }

    /// Holds the line against the one or two blocks of `SIDE` cells that it passes in a run of steps.
    #[inline(always)]
    fn survey<const SIDE: usize>(&self, tier: &Tier, block: usize) -> Option<Doubt> {
        let (start, side) = ((block * SIDE) as i32 as f32, SIDE as f32);
        let across = |step: f32| self.cell(self.from.y + self.along.y * self.t_at(step), 1) / SIDE;
        let (first, last) = (across(start + 0.5), across(start + side - 0.5));
        let bounds = self.bounds(tier, block, first).join(self.bounds(tier, block, last));

        let (t0, t1) = (self.t_at(start), self.t_at(start + side));
        let (z0, z1) = (self.elevation_m(t0), self.elevation_m(t1));
        if lesser(z0, z1) < bounds.floor_m {
            return None;
        }
        let sag_m = self.bulge_m / 4.0 * (t1 - t0) * (t1 - t0);
        let wanted_m = if self.question == Question::Standing { self.showing_m } else { 0.0 };
        let lowest_m = lesser(z0 - wanted_m * t0, z1 - wanted_m * t1) - sag_m;
        Some(Doubt {
            block: block as u32,
            ground: lowest_m <= bounds.ground_m,
            foliage: lesser(z0, z1) - sag_m <= bounds.canopy_m,
            buildings: lowest_m <= bounds.roof_m,
        })
    }

    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, doubt: Doubt) -> Option<()> {
        let opaque_depth = self.tables.foliage.opaque_depth;
        let foliage = doubt.foliage && self.depth <= opaque_depth;
        let start = (doubt.block * FINE as u32) as f32;
        if doubt.ground || foliage {
            self.read_cells(simd, start, foliage);
        }
        if self.showing_m <= 0.0 || (self.question == Question::Point && self.depth > opaque_depth) {
            return None;
        }
        if doubt.buildings {
            self.meet_buildings(self.t_at(start), self.t_at(start + FINE as f32));
        }
        (self.showing_m > 0.0).then_some(())
    }

    /// Reads eight steps from `start`. Those beyond an end of the line repeat that end, with no length.
    #[inline(always)]
    fn read_cells<S: Simd>(&mut self, simd: S, start: f32, foliage: bool) {
        let steps = f32x8::load_array(simd, LANES) + start;
        let t = self.ts_at(steps + 0.5);
        let across = t * self.along.y + self.from.y;
        let cols = self.terrain.grid().cols as i32;
        let (step_stride, across_stride) = if self.eastward { (1, cols) } else { (cols, 1) };
        let lines = steps.min(self.last_cell[0] as f32).to_int::<i32x8<S>>() * step_stride;

        let last_across = self.last_cell[1] as f32;
        let between = (across - 0.5).max(0.0).min(last_across);
        let near = between.min(last_across - 1.0).to_int::<i32x8<S>>();
        let (cells, heights) = (lines + near * across_stride, self.terrain.heights());
        let (mut near_m, mut far_m) = ([0.0; FINE], [0.0; FINE]);
        for lane in 0..FINE {
            near_m[lane] = heights[cells[lane] as usize];
            far_m[lane] = heights[(cells[lane] + across_stride) as usize];
        }
        let (near_m, far_m) = (f32x8::load_array(simd, near_m), f32x8::load_array(simd, far_m));
        let ground_m = near_m + (far_m - near_m) * (between - near.to_float::<f32x8<S>>());

        let above_m = t * ((t - 1.0) * self.bulge_m + self.rise_m) + self.eye_elevation_m - ground_m;
        let above_m = t.simd_le(0.0).select(f32x8::splat(simd, self.eye.height_m), above_m);
        let above_m = t.simd_ge(1.0).select(f32x8::splat(simd, self.target.height_m), above_m);
        // By similar triangles, a gap under the line is 1/t times as tall at the target.
        self.showing_m = lesser(self.showing_m, (above_m / t.max(LEAST_T)).reduce_min());

        if foliage {
            let cells = lines + across.max(0.0).min(last_across).to_int::<i32x8<S>>() * across_stride;
            let lengths_m = (self.ts_at(steps + 1.0) - self.ts_at(steps)).abs() * self.length_m;
            self.pass_foliage(simd, cells, above_m, lengths_m);
        }
    }

    #[inline(always)]
    fn pass_foliage<S: Simd>(&mut self, simd: S, cells: i32x8<S>, above_m: f32x8<S>, lengths_m: f32x8<S>) {
        let (mut canopy_m, mut loss_per_m) = ([0; FINE], [0.0; FINE]);
        for lane in 0..FINE {
            canopy_m[lane] = i32::from(self.terrain.canopy()[cells[lane] as usize]);
        }
        let inside = above_m.simd_lt(i32x8::load_array(simd, canopy_m).to_float::<f32x8<S>>());
        if inside.all_false() {
            return;
        }
        for lane in 0..FINE {
            loss_per_m[lane] = self.tables.foliage.loss_per_m(self.terrain.surfaces()[cells[lane] as usize]);
        }
        let losses = inside.select(f32x8::load_array(simd, loss_per_m) * lengths_m, f32x8::splat(simd, 0.0));
        // One by one, so that the sum rounds the same way with any instructions.
        self.depth += losses.to_array().iter().sum::<f32>();
    }

    /// Holds the whole line against the buildings near its stretch from `t0` to `t1`.
    #[inline(never)]
    fn meet_buildings(&mut self, t0: f32, t1: f32) {
        let (terrain, from, to) = (self.terrain, self.eye.at, self.target.at);
        for id in terrain.buildings_along(from.lerp(to, t0), from.lerp(to, t1)) {
            let roof = &self.tables.roofs[id.index()];
            if !roof.may_meet(from, to - from) {
                continue;
            }
            let building = terrain.building(id);
            let mut pass = |t: f32| {
                self.showing_m =
                    lesser(self.showing_m, (self.elevation_m(t) - roof.elevation_m) / t.max(LEAST_T));
            };
            building
                .footprint
                .edges()
                .filter_map(|(a, b)| math::crossing_share(from, to, a, b))
                .for_each(&mut pass);
            for (t, end) in [(0.0, from), (1.0, to)] {
                if roof.covers(building, end) {
                    pass(t);
                }
            }
            if self.showing_m <= 0.0 {
                return;
            }
        }
    }

    /// The line's elevation. It sags as much as the Earth bulges under it.
    #[inline(always)]
    fn elevation_m(&self, t: f32) -> f32 {
        t * ((t - 1.0) * self.bulge_m + self.rise_m) + self.eye_elevation_m
    }

    #[inline(always)]
    fn t_at(&self, step: f32) -> f32 {
        lesser(greater((step - self.from.x) * self.t_per_step, 0.0), 1.0)
    }

    #[inline(always)]
    fn ts_at<S: Simd>(&self, steps: f32x8<S>) -> f32x8<S> {
        ((steps - self.from.x) * self.t_per_step).max(0.0).min(1.0)
    }

    /// The cell that holds a coordinate: axis 0 runs along the steps and axis 1 across.
    #[inline(always)]
    fn cell(&self, coordinate: f32, axis: usize) -> usize {
        (coordinate as u32 as usize).min(self.last_cell[axis])
    }

    #[inline(always)]
    fn bounds(&self, tier: &Tier, step: usize, across: usize) -> Bounds {
        let (col, row) = if self.eastward { (step, across) } else { (across, step) };
        tier.blocks[row * tier.cols + col]
    }
}
