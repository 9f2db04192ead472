//! A part of the map in coarse cells, with the time that it takes to go from each to its neighbors.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use defilade_base::{Vec2, math, vec2};
use defilade_model::Setting;
use defilade_terrain::{Cell, Edits, Mobility, MobilityClass, RoadId, Surface, Terrain};
use rayon::prelude::*;

use crate::Way;

/// Cells are at least this large, and there are at most so many along a side.
const LEAST_CELL_M: f32 = 200.0;
const MOST_CELLS: f32 = 72.0;
/// The ground between two cells is tried at about this pitch, and at most so often.
const PITCH_M: f32 = 12.0;
const MOST_SAMPLES: f32 = 48.0;
/// More than rounding can move a place out of its cell.
const EDGE_M: f32 = 1.0;
/// Houses, rocks and cliffs are driven around, at this share of the top speed.
const DETOUR_SHARE: f32 = 0.04;
/// What it takes to wait for a lane, and for a bridge.
const BREACH_S: f32 = 600.0;
const BRIDGE_S: f32 = 900.0;
/// The neighbors of a cell. The opposite of each is four places on.
const STEPS: [(i32, i32); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// A part of the map as one class of mover finds it, and as one side believes it is.
#[derive(Clone, Debug)]
pub struct Theater {
    low: Vec2,
    cell_m: Vec2,
    cols: i32,
    rows: i32,
    /// By cell: a dry place near its middle, and the seconds to each neighbor's.
    places: Vec<Vec2>,
    times_s: Vec<[f32; 8]>,
    /// By cell: where one who passes through it goes, which is on a road if it has one.
    stops: Vec<Vec2>,
    /// By cell: whether there is no water in it or at its edges.
    is_dry: Vec<bool>,
    /// The speed from a place to that of its cell.
    speed_mps: f32,
}

/// The time between one place and every cell of a theater, which is the same both ways.
#[derive(Clone, Debug)]
pub struct Field {
    anchor: Vec2,
    /// By cell, with the next cell on the way to the anchor.
    cells: Vec<(f32, u32)>,
    /// By cell: the time, and the tolls on the way.
    costs_s: Vec<f32>,
}

fn samples(from: Vec2, to: Vec2) -> impl ExactSizeIterator<Item = Vec2> {
    let count = (from.distance(to) / PITCH_M).clamp(1.0, MOST_SAMPLES) as u32;
    (0..count).map(move |step| from.lerp(to, (step as f32 + 0.5) / count as f32))
}

fn is_wet(surface: Surface) -> bool {
    matches!(surface, Surface::Water | Surface::Bridge)
}

fn is_dry_between(terrain: &Terrain, from: Vec2, to: Vec2) -> bool {
    samples(from, to).all(|at| !is_wet(terrain.surface_at(at)))
}

fn is_dry_within(terrain: &Terrain, low: Vec2, high: Vec2) -> bool {
    let grid = terrain.grid();
    let [first, last] = [low, high].map(|corner| grid.cell_at(grid.clamp(corner, 0.0)));
    (first.row..=last.row).all(|row| {
        let [from, to] = [first.col, last.col].map(|col| grid.index(Cell { col, row }));
        // Without a branch, a row is tested in vectors.
        !terrain.surfaces()[from..=to].iter().fold(false, |any, &surface| any | is_wet(surface))
    })
}

impl Theater {
    /// The ground between two corners. A side that `can_bridge` crosses water, after a wait.
    pub fn new(
        setting: &Setting,
        edits: &Edits,
        class: MobilityClass,
        corners: [Vec2; 2],
        can_bridge: bool,
    ) -> Self {
        let (terrain, mobility) = (&*setting.terrain, setting.catalog.mobility.of(class));
        let [low, high] = corners.map(|corner| terrain.grid().clamp(corner, 0.0));
        let size_m = (high - low).max(Vec2::ONE);
        let counts = (size_m / LEAST_CELL_M.max(size_m.max_element() / MOST_CELLS)).ceil();
        let (cols, rows, cell_m) = (counts.x as i32, counts.y as i32, size_m / counts);
        let place = |index: i32| {
            let middle = low + (vec2((index % cols) as f32, (index / cols) as f32) + 0.5) * cell_m;
            let mut near = (0..12)
                .map(|turn| terrain.grid().clamp(middle + math::spiral(turn as f32) * cell_m / 8.0, 0.0));
            near.find(|&at| !is_wet(terrain.surface_at(at))).unwrap_or(middle)
        };
        let (march_mps, pace) =
            (setting.catalog.doctrine.march_speed_kmh / 3.6, setting.catalog.aggregate.pace);
        let speed_mps = |share: f32| pace * (share * mobility.typical_top_speed_mps()).min(march_mps);
        let is_dry = |index: i32| {
            let corner = low + vec2((index % cols) as f32, (index / cols) as f32) * cell_m;
            is_dry_within(terrain, corner - EDGE_M, corner + cell_m + EDGE_M)
        };
        let mut theater = Self {
            is_dry: (0..cols * rows).into_par_iter().map(is_dry).collect(),
            low,
            cell_m,
            cols,
            rows,
            places: (0..cols * rows).map(place).collect(),
            stops: vec![Vec2::INFINITY; (cols * rows) as usize],
            times_s: vec![[f32::INFINITY; 8]; (cols * rows) as usize],
            speed_mps: speed_mps(mobility.on_surface(Surface::Field).max(DETOUR_SHARE)),
        };
        let across = |cell: usize| {
            [0, 1, 2, 3].map(|step| {
                let next = theater.neighbor(cell, step)?;
                let ends = [theater.places[cell], theater.places[next]];
                Some((cell, next, cross_country_s(terrain, mobility, ends, can_bridge, speed_mps)))
            })
        };
        let moves: Vec<_> = (0..theater.places.len()).into_par_iter().map(across).collect();
        for (cell, next, time_s) in moves.into_iter().flatten().flatten() {
            theater.offer(cell, next, time_s);
        }
        let roads = terrain.features().roads.par_iter().enumerate();
        let roads = roads
            .filter(|&(index, road)| mobility.on_road(road) > 0.0 && !edits.is_dropped(RoadId::at(index)));
        let traces = roads.map(|(_, road)| (theater.trace(terrain, &road.points), mobility.on_road(road)));
        for (trace, share) in traces.filter(|(trace, _)| !trace.is_empty()).collect::<Vec<_>>() {
            theater.follow(terrain, &trace, speed_mps(share));
        }
        theater.obstruct(edits, mobility);
        for crossing in edits.crossings() {
            let beyond = (crossing.to - crossing.from).normalize_or_zero() * cell_m.max_element();
            let trace = theater.trace(terrain, &[crossing.from - beyond, crossing.to + beyond]);
            theater.follow(terrain, &trace, theater.speed_mps);
        }
        for (stop, place) in
            theater.stops.iter_mut().zip(&theater.places).filter(|(stop, _)| !stop.is_finite())
        {
            *stop = *place;
        }
        theater
    }

    /// Places along a road, each with the nearest cell on its own bank.
    fn trace(&self, terrain: &Terrain, points: &[Vec2]) -> Vec<(Vec2, usize)> {
        let (low, high) = (self.low, self.low + self.cell_m * vec2(self.cols as f32, self.rows as f32));
        if !points.iter().any(|at| at.cmpge(low).all() && at.cmple(high).all()) && points.len() > 2 {
            return Vec::new();
        }
        let pitch_m = self.cell_m.min_element() / 2.0;
        let pieces = points.windows(2).flat_map(|piece| {
            let count = (piece[0].distance(piece[1]) / pitch_m).ceil().max(1.0) as u32;
            (0..count).map(move |step| piece[0].lerp(piece[1], step as f32 / count as f32))
        });
        let stops =
            pieces.chain(points.last().copied()).filter(|at| at.cmpge(low).all() && at.cmple(high).all());
        stops.filter_map(|at| Some((at, self.cell_on_bank(terrain, at)?))).collect()
    }

    /// Joins the cells along a road that has been traced.
    fn follow(&mut self, terrain: &Terrain, trace: &[(Vec2, usize)], speed_mps: f32) {
        for &(at, cell) in trace {
            if at.distance(self.places[cell]) < self.stops[cell].distance(self.places[cell])
                && !is_wet(terrain.surface_at(at))
            {
                self.stops[cell] = at;
            }
        }
        for pair in trace.windows(2).map(|pair| [pair[0].1, pair[1].1]).filter(|pair| pair[0] != pair[1]) {
            // Cells that a bridge joins may have one between them.
            let between = self.cell_at(self.places[pair[0]].midpoint(self.places[pair[1]]));
            for (from, to) in [(pair[0], pair[1]), (pair[0], between), (between, pair[1])] {
                if self.offer(from, to, self.places[from].distance(self.places[to]) / speed_mps)
                    && to == pair[1]
                {
                    break;
                }
            }
        }
    }

    fn obstruct(&mut self, edits: &Edits, mobility: &Mobility) {
        for obstacle in edits.obstacles_to(mobility) {
            for cell in (0..self.places.len())
                .filter(|&cell| obstacle.covers(self.places[cell], 1.5 * self.cell_m.max_element()))
                .collect::<Vec<_>>()
            {
                for step in 0..STEPS.len() {
                    let is_cut =
                        |next: usize| obstacle.stretch(self.places[cell], self.places[next], 0.0).is_some();
                    self.times_s[cell][step] +=
                        BREACH_S * f32::from(self.neighbor(cell, step).is_some_and(is_cut));
                }
            }
        }
    }

    /// Lowers the time between two cells. Gives whether they are neighbors.
    fn offer(&mut self, from: usize, to: usize, time_s: f32) -> bool {
        let Some(step) = (0..STEPS.len()).find(|&step| self.neighbor(from, step) == Some(to)) else {
            return false;
        };
        let time_s = time_s.min(self.times_s[from][step]);
        (self.times_s[from][step], self.times_s[to][(step + 4) % 8]) = (time_s, time_s);
        true
    }

    fn neighbor(&self, cell: usize, step: usize) -> Option<usize> {
        let (col, row) = (cell as i32 % self.cols + STEPS[step].0, cell as i32 / self.cols + STEPS[step].1);
        ((0..self.cols).contains(&col) && (0..self.rows).contains(&row))
            .then(|| (row * self.cols + col) as usize)
    }

    fn cell_at(&self, at: Vec2) -> usize {
        let cell = (at - self.low) / self.cell_m;
        ((cell.y as i32).clamp(0, self.rows - 1) * self.cols + (cell.x as i32).clamp(0, self.cols - 1))
            as usize
    }

    /// The nearest cell that no water parts from `at`.
    fn cell_on_bank(&self, terrain: &Terrain, at: Vec2) -> Option<usize> {
        let (own, is_joined) =
            (self.cell_at(at), |cell: &usize| is_dry_between(terrain, at, self.places[*cell]));
        let is_inside = at.cmpge(self.low).all()
            && at.cmple(self.low + self.cell_m * vec2(self.cols as f32, self.rows as f32)).all();
        Some(own).filter(|own| (is_inside && self.is_dry[*own]) || is_joined(own)).or_else(|| {
            let others = (0..STEPS.len()).filter_map(|step| self.neighbor(own, step)).filter(is_joined);
            others.min_by(|&a, &b| self.places[a].distance(at).total_cmp(&self.places[b].distance(at)))
        })
    }

    /// The place of each cell that a way leads through.
    pub fn stops(&self) -> &[Vec2] {
        &self.stops
    }

    /// The cheapest ways between `anchor` and everywhere, by Dijkstra's method. `tolls` has, for each of the
    /// [`stops`](Self::stops), what a second there costs besides itself; with none, the ways are the fastest.
    pub fn field(&self, terrain: &Terrain, anchor: Vec2, tolls: &[f32]) -> Field {
        let first = self.cell_on_bank(terrain, anchor).unwrap_or(self.cell_at(anchor));
        let mut cells = vec![(f32::INFINITY, first as u32); self.places.len()];
        let mut costs_s = vec![f32::INFINITY; self.places.len()];
        (cells[first].0, costs_s[first]) = (0.0, 0.0);
        let toll = |cell: usize| tolls.get(cell).copied().unwrap_or(0.0);
        // Floats that are not negative are in the order of their bits.
        let mut open = BinaryHeap::from([Reverse((0_u32, first as u32))]);
        while let Some(Reverse((bits, cell))) = open.pop() {
            let (cost_s, cell) = (f32::from_bits(bits), cell as usize);
            if cost_s > costs_s[cell] {
                continue;
            }
            for (step, step_s) in self.times_s[cell].iter().enumerate().filter(|step| step.1.is_finite()) {
                let next = (cell as i32 + STEPS[step].1 * self.cols + STEPS[step].0) as usize;
                let cost_s = cost_s + step_s * (1.0 + toll(cell).midpoint(toll(next)));
                if cost_s < costs_s[next] {
                    (cells[next], costs_s[next]) = ((cells[cell].0 + step_s, cell as u32), cost_s);
                    open.push(Reverse((cost_s.to_bits(), next as u32)));
                }
            }
        }
        Field { anchor, cells, costs_s }
    }

    /// The seconds and the tolls between a place and the anchor of `field`; infinite if there is no way.
    pub fn cost_s(&self, terrain: &Terrain, field: &Field, at: Vec2) -> f32 {
        field.costs_s[self.cell_on_bank(terrain, at).unwrap_or(self.cell_at(at))]
    }

    /// The seconds between a place and the anchor of `field`; infinite if there is no way.
    pub fn time_s(&self, terrain: &Terrain, field: &Field, at: Vec2) -> f32 {
        field.cells[self.cell_on_bank(terrain, at).unwrap_or(self.cell_at(at))].0
    }

    /// The way from a place to the anchor of `field`, if there is one.
    pub fn way(&self, terrain: &Terrain, field: &Field, from: Vec2) -> Option<Way> {
        let mut cell = self.cell_on_bank(terrain, from).unwrap_or(self.cell_at(from));
        let (whole_s, mut points) =
            (Some(field.cells[cell].0).filter(|time_s| time_s.is_finite())?, vec![(from, 0.0)]);
        while field.cells[cell].0 > 0.0 {
            cell = field.cells[cell].1 as usize;
            points.push((self.stops[cell], whole_s - field.cells[cell].0));
        }
        let last = points[points.len() - 1].0;
        points.push((field.anchor, whole_s + last.distance(field.anchor) / self.speed_mps));
        Some(Way(points))
    }

    /// The straight way between two places, at the speed of open country.
    pub fn straight(&self, from: Vec2, to: Vec2) -> Way {
        Way::straight(from, to, self.speed_mps)
    }
}

fn cross_country_s(
    terrain: &Terrain,
    mobility: &Mobility,
    [from, to]: [Vec2; 2],
    can_bridge: bool,
    speed_mps: impl Fn(f32) -> f32,
) -> f32 {
    let (length_m, places) = (from.distance(to).max(1.0), samples(from, to));
    let grade = (terrain.height_at(to) - terrain.height_at(from)).abs() / length_m;
    let (slope_share, count) = ((mobility.on_grade(grade) + mobility.on_grade(-grade)) / 2.0, places.len());
    let (mut time_s, mut is_barred) = (0.0, false);
    for at in places {
        let (grid, surface) = (terrain.grid(), terrain.surface_at(at));
        let share = terrain.ground().cross_country(mobility, grid.index(grid.cell_at(at)));
        is_barred |= mobility.on_surface(surface) == 0.0 && is_wet(surface);
        time_s +=
            length_m / count as f32 / speed_mps(slope_share * if share > 0.0 { share } else { DETOUR_SHARE });
    }
    match (is_barred, can_bridge) {
        (true, false) => f32::INFINITY,
        _ => time_s + BRIDGE_S * f32::from(is_barred),
    }
}
