//! Carrying a fan outward over a sheet, one ray or cell to a vector lane.
//!
//! Each lane's result follows from its own ray or cell alone, so the width of a vector changes nothing.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};

use super::fan::Fan;
use super::lanes::{MOST_LANES, Picks, load, neighbors, ramp, store};
use super::shadows;
use super::sheet::{BAND, Sheet};
use super::walls::{self, Wall};
use crate::Ground;
use crate::sight::simd_level;

/// The foliage that hides a target is counted in this many equal screens.
const SCREENS: usize = 4;
/// A tangent beyond all real ones, yet safe to subtract.
const STEEPEST: f32 = 1e30;

/// Adds one to the sheet's count of each cell that a fan sees.
///
/// The fans face the same way and take each line in turn, so it is fetched from memory once for all.
pub(super) fn run(ground: Ground, sheet: &Sheet, fans: impl Iterator<Item = Fan>, forward: bool) {
    let mut sweeps: Vec<Sweep> =
        fans.filter(|fan| fan.rays.len() > 1).map(|fan| Sweep::new(ground, sheet, fan)).collect();
    let level = simd_level();
    for step in 0..sheet.lines.len() {
        let line = if forward { sheet.lines.start + step } else { sheet.lines.end - 1 - step };
        for sweep in &mut sweeps {
            if let Some(ahead) = sweep.fan.ahead(line) {
                dispatch!(level, simd => sweep.take_line(simd, line, ahead));
            }
        }
    }
}

/// What each ray of a fan has met so far.
struct Sweep<'a> {
    sheet: &'a Sheet,
    fan: Fan,
    /// Those still ahead, farthest first.
    walls: Vec<Wall>,
    /// The rays that matter in the present band of lines.
    live: Vec<Range<i32>>,
    /// The tangent below which a target is hidden.
    horizon: Vec<f32>,
    /// The tangents below which a target is behind at least one, two or three screens.
    screened: [Vec<f32>; SCREENS - 1],
    /// Foliage that does not yet make a whole screen.
    remainder: Vec<f32>,
}

// Inlined so that it is compiled for the instructions that `dispatch!` chose.
impl<'a> Sweep<'a> {
    fn new(ground: Ground, sheet: &'a Sheet, fan: Fan) -> Self {
        let (room, walls) = (fan.rays.len() + 2 * MOST_LANES, walls::met_by(&fan, ground, sheet));
        let filled = |value: f32| vec![value; room];
        let screened = std::array::from_fn(|_| filled(-STEEPEST));
        let live = vec![fan.rays.clone()];
        Self { sheet, fan, walls, live, horizon: filled(-STEEPEST), screened, remainder: filled(0.0) }
    }

    #[inline(always)]
    fn take_line<S: Simd>(&mut self, simd: S, line: usize, ahead: f32) {
        while let Some(wall) = self.walls.pop_if(|wall| wall.ahead <= ahead) {
            let horizon = &mut self.horizon[(wall.ray - self.fan.rays.start) as usize];
            *horizon = horizon.max(wall.tangent);
        }
        let begins_band = line % BAND == if self.fan.direction > 0.0 { 0 } else { BAND - 1 };
        if begins_band && line != self.fan.own_line {
            shadows::find_live_rays(simd, self.sheet, &self.fan, &self.horizon, line, ahead, &mut self.live);
        }
        if ahead > 0.0 {
            self.take_live_rays(simd, line, ahead);
        }
        if line == self.fan.own_line && self.fan.own_depth > 0.0 {
            self.leave_own_cell(simd, self.fan.own_depth * (ahead + 0.5));
        }
    }

    #[inline(always)]
    fn take_live_rays<S: Simd>(&mut self, simd: S, line: usize, ahead: f32) {
        for rays in &self.live {
            if 2.0 * ahead > self.fan.spread {
                self.count_cells::<S, true>(simd, rays, line, ahead);
            } else {
                self.count_cells::<S, false>(simd, rays, line, ahead);
            }
        }
        let (low, high) = self.fan.reach(self.sheet, ahead);
        let foliage = self.sheet.foliage(line).filter(|_| line != self.fan.own_line);
        for span in 0..self.live.len() {
            let rays = self.fan.rays_between(&self.live[span], low / ahead, high / ahead);
            match foliage {
                // Two calls, so that bare ground gets a loop of its own.
                Some(_) => self.advance_rays(simd, rays, line, ahead, foliage),
                None => self.advance_rays(simd, rays, line, ahead, None),
            }
        }
    }

    /// Counts the cells of a line that rise over the horizon between the rays on their two sides. `FAR` says
    /// that there are fewer than two rays to a cell.
    #[inline(always)]
    fn count_cells<S: Simd, const FAR: bool>(&self, simd: S, rays: &Range<i32>, line: usize, ahead: f32) {
        let (sheet, fan) = (self.sheet, &self.fan);
        let (first_ray, last_ray) = (rays.start as f32, (rays.end - 1) as f32);
        let (low, high) = fan.reach(sheet, ahead);
        let first = (fan.eye.x + low.max(first_ray * ahead / fan.spread) - 1.0).floor() as i32;
        let last = (fan.eye.x + high.min(last_ray * ahead / fan.spread) + 1.0) as i32;
        // A cell on a diagonal belongs to the north or south quarter.
        let widest = if sheet.transposed { ahead.next_down() } else { ahead };
        let (rays_per_cell, per_ahead) = (fan.spread / ahead, 1.0 / ahead);
        let (eye_x, lift_m, drop_m) = (fan.eye.x, fan.target_m - fan.eye_elevation_m, fan.drop_m);
        let (radius_squared, origin) = (fan.radius * fan.radius, sheet.origin());
        let horizons = &self.horizon[(rays.start - fan.rays.start) as usize..];
        let (heights, mut counts) = (sheet.heights(line), sheet.counts(line));
        let counts = &mut counts[..];

        let mut middles = ramp(simd) + (first as f32 + 0.5);
        for cell in (first..last + 1).step_by(S::f32s::LEN) {
            let (at, aside) = ((cell - origin) as usize, middles - eye_x);
            middles += S::f32s::LEN as f32;
            let between = aside * rays_per_cell;
            let ray = between.floor();
            let own_ray = ray.max(first_ray).min(last_ray - 1.0);
            let (left, right) = neighbors::<S, FAR>(simd, horizons, (own_ray - first_ray).to_int());
            // Rounding must not take it below both, or leaving out rays in shadow would change the result.
            let horizon = (left + (right - left) * (between - ray)).max(left.min(right));
            let distance_squared = aside * aside + ahead * ahead;
            let tangent = (load(simd, heights, at) + lift_m - distance_squared * drop_m) * per_ahead;
            let owned = ray.simd_eq(own_ray) & aside.abs().simd_le(widest);
            let seen = owned & distance_squared.simd_le(radius_squared) & tangent.simd_gt(horizon);
            let slots = &mut counts[at..at + S::f32s::LEN];
            let before = S::u32s::from_slice(simd, slots);
            seen.select(before + 1, before).store_slice(slots);
        }
    }

    /// Raises each ray's horizon by what it passes on a line.
    #[inline(always)]
    fn advance_rays<S: Simd>(
        &mut self,
        simd: S,
        rays: Range<i32>,
        line: usize,
        ahead: f32,
        foliage: Option<&[f32]>,
    ) {
        let (sheet, fan) = (self.sheet, &self.fan);
        let (heights, origin, first_ray) = (sheet.heights(line), sheet.origin(), fan.rays.start);
        let (per_ahead, per_spread, drop_m) = (1.0 / ahead, 1.0 / fan.spread, fan.drop_m * ahead);
        let (eye_x, eye_elevation_m) = (fan.eye.x, fan.eye_elevation_m);
        let screens_per_loss = sheet.cell_m * SCREENS as f32 / fan.hiding_depth;

        let mut numbers = ramp(simd) + rays.start as f32;
        for ray in rays.step_by(S::f32s::LEN) {
            let (at, slope) = ((ray - first_ray) as usize, numbers * per_spread);
            numbers += S::f32s::LEN as f32;
            let between = slope * ahead + (eye_x - 0.5);
            let left = between.floor();
            let (picks, share) = (Picks::new(simd, left.to_int::<S::i32s>() - origin), between - left);
            let (left_m, right_m) = (picks.read_narrow(heights, 0), picks.read_narrow(heights, 1));
            let stretch_squared = slope * slope + 1.0;
            let rise_m = left_m + (right_m - left_m) * share - eye_elevation_m;
            let tangent = rise_m * per_ahead - stretch_squared * drop_m;
            let horizon = load(simd, &self.horizon, at).max(tangent);
            store::<S>(horizon, &mut self.horizon, at);

            if let Some(foliage) = foliage {
                let packed =
                    share.simd_lt(0.5).select(picks.read_narrow(foliage, 0), picks.read_narrow(foliage, 1));
                let canopy_m = packed.floor();
                let top = tangent + canopy_m * per_ahead;
                let matters = top.simd_gt(horizon);
                if matters.any_true() {
                    let screens = (packed - canopy_m) * stretch_squared.sqrt() * screens_per_loss;
                    self.add_screens(simd, at, top, matters.select(screens, S::f32s::splat(simd, 0.0)));
                }
            }
        }
    }

    /// Screens every ray by the foliage around the eye, which is `depth` straight ahead.
    #[inline(always)]
    fn leave_own_cell<S: Simd>(&mut self, simd: S, depth: f32) {
        let (spread, hiding_depth) = (self.fan.spread, self.fan.hiding_depth);
        for (at, ray) in self.fan.rays.clone().enumerate().step_by(S::f32s::LEN) {
            let slope = (ramp(simd) + ray as f32) * (1.0 / spread);
            let screens = (slope * slope + 1.0).sqrt() * (depth * SCREENS as f32 / hiding_depth);
            self.add_screens(simd, at, S::f32s::splat(simd, STEEPEST), screens);
        }
    }

    /// Puts `screens` more before every target below the tangent `top`, for the rays from index `at`.
    #[inline(always)]
    fn add_screens<S: Simd>(&mut self, simd: S, at: usize, top: S::f32s, screens: S::f32s) {
        let screens = load(simd, &self.remainder, at) + screens;
        store::<S>(screens - screens.floor(), &mut self.remainder, at);
        let [one, two, three] = &mut self.screened;
        let tiers = [one, two, three, &mut self.horizon];
        let mut before = [top; SCREENS];
        for tier in 0..SCREENS {
            before[tier] = load(simd, tiers[tier], at);
        }
        // A target is now behind n screens if it is below `top` and was behind n less the new ones.
        for tier in 0..SCREENS {
            let mut rest = before[tier];
            for added in 1..tier + 2 {
                let earlier = if added > tier { top } else { before[tier - added] };
                rest = screens.simd_ge(added as f32).select(earlier, rest);
            }
            store::<S>(before[tier].max(rest.min(top)), tiers[tier], at);
        }
    }
}
