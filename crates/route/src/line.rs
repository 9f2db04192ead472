//! Straight legs across country: how long they take, and whether they keep clear of obstacles.

use defilade_base::{Vec2, math, vec2};
use defilade_terrain::{Cell, Ground, Mobility, Terrain};

use crate::cells::CLEARANCE_M;
use crate::query::Query;

/// A leg that ends close to an obstacle may pass it by this share of the distance that it ends at.
const LEEWAY: f32 = 0.9;

impl Query<'_> {
    /// The time from `a` to `b`; infinite if a cell or a ditch between them is impassable.
    pub(crate) fn line_time(&self, a: Vec2, b: Vec2) -> f32 {
        let undug_s = |a, b| self.cross_cells(a, b, |_| 1.0, |_| true);
        undug_s(a, b) + self.ditch_delay_s(a, b, undug_s)
    }

    /// The same, weighted.
    pub(crate) fn line_cost(&self, a: Vec2, b: Vec2) -> f32 {
        self.undug_cost(a, b) + self.ditch_delay_s(a, b, |a, b| self.undug_cost(a, b))
    }

    fn undug_cost(&self, a: Vec2, b: Vec2) -> f32 {
        self.weigh_cells(a, b, |_| true)
    }

    /// The weighted time from `a` to `b`; infinite unless the way is open and leaves room beside it.
    pub(crate) fn roomy_line_cost(&self, a: Vec2, b: Vec2) -> f32 {
        let (terrain, grid) = (self.ground.terrain, &self.cells.grid);
        let mut by_building = false;
        let allows = |cell| {
            let square = self.cells.square(cell);
            by_building |= !square.is_roomy() || terrain.may_hold_building(grid.index(cell));
            square.open == u8::MAX || self.clears_corners(cell, a, b)
        };
        let cost_s = self.weigh_cells(a, b, allows);
        let clear = cost_s.is_finite()
            && (!by_building || clears_buildings(terrain, a, b))
            && self.clears_wreckage(a, b)
            && self.clears_ditch_ends(a, b);
        if clear { cost_s + self.ditch_delay_s(a, b, |a, b| self.undug_cost(a, b)) } else { f32::INFINITY }
    }

    /// Two calls, so that plain routes get a loop of their own.
    fn weigh_cells(&self, a: Vec2, b: Vec2, allows: impl FnMut(Cell) -> bool) -> f32 {
        match self.weights {
            Some(_) => self.cross_cells(a, b, |cell| self.cell_weight(cell), allows),
            None => self.cross_cells(a, b, |_| 1.0, allows),
        }
    }

    fn cross_cells(
        &self,
        a: Vec2,
        b: Vec2,
        weight: impl Fn(Cell) -> f32,
        mut allows: impl FnMut(Cell) -> bool,
    ) -> f32 {
        let grid = &self.cells.grid;
        let (heading, length_m) = (b - a).normalize_and_length();
        let far_corner = heading.signum() * (grid.cell_m / 2.0) - a;
        let stretch = heading.recip();
        let (mut time_s, mut done_m) = (0.0, 0.0);
        for cell in grid.cells_along(a, b) {
            let pace = self.cells.pace(self.cells.square(cell));
            if pace.is_infinite() || !allows(cell) {
                return f32::INFINITY;
            }
            let exits_m = (grid.center(cell) + far_corner) * stretch;
            let exit_m = exits_m.x.abs().min(exits_m.y.abs()).min(length_m).max(done_m);
            // A diagonal only touches every other cell.
            if exit_m == done_m {
                continue;
            }
            let level_s = (exit_m - done_m) * pace * weight(cell);
            time_s += level_s / self.mobility.on_grade(self.gradient(cell).dot(heading));
            done_m = exit_m;
        }
        time_s
    }

    /// The rise a meter to the east and to the north.
    #[inline]
    fn gradient(&self, Cell { col, row }: Cell) -> Vec2 {
        let grid = &self.cells.grid;
        let height = |col, row| self.ground.terrain.heights()[grid.index(Cell { col, row })];
        let (west, east) = (col.saturating_sub(1), (col + 1).min(grid.cols - 1));
        let (south, north) = (row.saturating_sub(1), (row + 1).min(grid.rows - 1));
        let rise = vec2(height(east, row) - height(west, row), height(col, north) - height(col, south));
        rise / (vec2((east - west) as f32, (north - south) as f32) * grid.cell_m)
    }

    /// Whether the leg keeps away from those corners of `cell` that touch an impassable cell.
    fn clears_corners(&self, cell: Cell, a: Vec2, b: Vec2) -> bool {
        let grid = &self.cells.grid;
        let half_m = grid.cell_m / 2.0;
        let clearance_m = CLEARANCE_M.min(LEEWAY * half_m);
        let impassable = |cell| self.cells.pace(self.cells.square(cell)).is_infinite();
        [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)].into_iter().all(|side| {
            let corner = grid.center(cell) + side * half_m;
            keeps_away(corner, a, b, clearance_m)
                || !grid.cells_in_box(corner - half_m, corner + half_m).any(impassable)
        })
    }
}

/// Whether the way across country is open in both directions, which can differ at a cell's very corner.
pub(crate) fn is_open_both_ways(ground: Ground, mobility: &Mobility, a: Vec2, b: Vec2) -> bool {
    ground.is_open(mobility, a, b) && ground.is_open(mobility, b, a)
}

/// Whether a leg misses every building and keeps away from their corners.
pub(crate) fn clears_buildings(terrain: &Terrain, a: Vec2, b: Vec2) -> bool {
    let side = (b - a).normalize_or_zero().perp() * CLEARANCE_M;
    let mut checked = Vec::new();
    [Vec2::ZERO, side, -side].into_iter().flat_map(|by| terrain.buildings_along(a + by, b + by)).all(|id| {
        if checked.contains(&id) {
            return true;
        }
        checked.push(id);
        let footprint = &terrain.building(id).footprint;
        footprint.rings.iter().flatten().all(|&corner| keeps_away(corner, a, b, CLEARANCE_M))
            && !footprint.meets(a, b)
    })
}

pub(crate) fn keeps_away(corner: Vec2, a: Vec2, b: Vec2, clearance_m: f32) -> bool {
    let gap_m = math::distance_to_segment(corner, a, b);
    gap_m >= clearance_m || gap_m > LEEWAY * corner.distance(a).min(corner.distance(b))
}
