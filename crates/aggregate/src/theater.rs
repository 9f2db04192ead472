//! A part of the map in coarse cells, with the time that it takes to go from each to its neighbors.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use defilade_base::Vec2;
use defilade_model::Setting;
use defilade_terrain::{Edits, Mobility, MobilityClass, Surface, Terrain};
use rayon::prelude::*;

use crate::outline::{STEPS, is_wet, samples};
use crate::{Outline, Way};

/// Houses, rocks and cliffs are driven around, at this share of the top speed.
const DETOUR_SHARE: f32 = 0.04;
/// What it takes to wait for a lane, and for a bridge.
const BREACH_S: f32 = 600.0;
const BRIDGE_S: f32 = 900.0;

/// A part of the map as one class of mover finds it, and as one side believes it is.
#[derive(Clone, Debug)]
pub struct Theater {
    outline: Arc<Outline>,
    class: MobilityClass,
    /// By cell: the seconds to each neighbor across the unedited country.
    across_s: Arc<[[f32; 8]]>,
    /// By cell: the seconds to each neighbor.
    times_s: Vec<[f32; 8]>,
    /// By cell: where one who passes through it goes, which is on a road if it has one.
    stops: Vec<Vec2>,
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

impl Theater {
    /// The ground between two corners. A side that `can_bridge` crosses water, after a wait.
    pub fn new(
        setting: &Setting,
        edits: &Edits,
        class: MobilityClass,
        corners: [Vec2; 2],
        can_bridge: bool,
    ) -> Self {
        Self::within(setting, edits, class, Arc::new(Outline::new(&setting.terrain, corners)), can_bridge)
    }

    /// The same on an outline, which serves for any class and any edits.
    pub fn within(
        setting: &Setting,
        edits: &Edits,
        class: MobilityClass,
        outline: Arc<Outline>,
        can_bridge: bool,
    ) -> Self {
        let (terrain, mobility) = (&*setting.terrain, setting.catalog.mobility.of(class));
        let speed_mps = |share: f32| speed_mps(setting, mobility, share);
        let across = |cell: usize| {
            [0, 1, 2, 3].map(|step| {
                let next = outline.neighbor(cell, step)?;
                let ends = [outline.places[cell], outline.places[next]];
                Some((cell, step, next, cross_country_s(terrain, mobility, ends, can_bridge, speed_mps)))
            })
        };
        let moves: Vec<_> = (0..outline.places.len()).into_par_iter().map(across).collect();
        let mut across_s = vec![[f32::INFINITY; 8]; outline.places.len()];
        for (cell, step, next, time_s) in moves.into_iter().flatten().flatten() {
            (across_s[cell][step], across_s[next][step + 4]) = (time_s, time_s);
        }
        Self::lay_out(setting, edits, class, outline, across_s.into())
    }

    /// The same ground with other edits in place of its own. That is far quicker than making it anew.
    pub fn edited(&self, setting: &Setting, edits: &Edits) -> Self {
        Self::lay_out(setting, edits, self.class, self.outline.clone(), self.across_s.clone())
    }

    /// Adds the roads and the edits to the times across country.
    fn lay_out(
        setting: &Setting,
        edits: &Edits,
        class: MobilityClass,
        outline: Arc<Outline>,
        across_s: Arc<[[f32; 8]]>,
    ) -> Self {
        let (terrain, mobility) = (&*setting.terrain, setting.catalog.mobility.of(class));
        let speed_mps = |share: f32| speed_mps(setting, mobility, share);
        let mut theater = Self {
            outline: outline.clone(),
            class,
            stops: vec![Vec2::INFINITY; outline.places.len()],
            times_s: across_s.to_vec(),
            across_s,
            speed_mps: speed_mps(mobility.on_surface(Surface::Field).max(DETOUR_SHARE)),
        };
        for (road, trace) in outline.roads.iter().filter(|(road, _)| !edits.is_dropped(*road)) {
            let share = mobility.on_road(terrain.road(*road));
            if share > 0.0 {
                theater.follow(terrain, trace, speed_mps(share));
            }
        }
        theater.obstruct(edits, mobility);
        for crossing in edits.crossings() {
            let beyond = (crossing.to - crossing.from).normalize_or_zero() * outline.cell_m.max_element();
            let trace = outline.trace(terrain, &[crossing.from - beyond, crossing.to + beyond]);
            theater.follow(terrain, &trace, theater.speed_mps);
        }
        for (stop, place) in
            theater.stops.iter_mut().zip(&outline.places).filter(|(stop, _)| !stop.is_finite())
        {
            *stop = *place;
        }
        theater
    }

    /// Joins the cells along a road that has been traced.
    fn follow(&mut self, terrain: &Terrain, trace: &[(Vec2, usize)], speed_mps: f32) {
        for &(at, cell) in trace {
            if at.distance(self.outline.places[cell]) < self.stops[cell].distance(self.outline.places[cell])
                && !is_wet(terrain.surface_at(at))
            {
                self.stops[cell] = at;
            }
        }
        for pair in trace.windows(2).map(|pair| [pair[0].1, pair[1].1]).filter(|pair| pair[0] != pair[1]) {
            // Cells that a bridge joins may have one between them.
            let between =
                self.outline.cell_at(self.outline.places[pair[0]].midpoint(self.outline.places[pair[1]]));
            for (from, to) in [(pair[0], pair[1]), (pair[0], between), (between, pair[1])] {
                if self.offer(
                    from,
                    to,
                    self.outline.places[from].distance(self.outline.places[to]) / speed_mps,
                ) && to == pair[1]
                {
                    break;
                }
            }
        }
    }

    fn obstruct(&mut self, edits: &Edits, mobility: &Mobility) {
        for obstacle in edits.obstacles_to(mobility) {
            for cell in (0..self.outline.places.len())
                .filter(|&cell| {
                    obstacle.covers(self.outline.places[cell], 1.5 * self.outline.cell_m.max_element())
                })
                .collect::<Vec<_>>()
            {
                for step in 0..STEPS.len() {
                    let is_cut = |next: usize| {
                        obstacle.stretch(self.outline.places[cell], self.outline.places[next], 0.0).is_some()
                    };
                    self.times_s[cell][step] +=
                        BREACH_S * f32::from(self.outline.neighbor(cell, step).is_some_and(is_cut));
                }
            }
        }
    }

    /// Lowers the time between two cells. Gives whether they are neighbors.
    fn offer(&mut self, from: usize, to: usize, time_s: f32) -> bool {
        let Some(step) = (0..STEPS.len()).find(|&step| self.outline.neighbor(from, step) == Some(to)) else {
            return false;
        };
        let time_s = time_s.min(self.times_s[from][step]);
        (self.times_s[from][step], self.times_s[to][(step + 4) % 8]) = (time_s, time_s);
        true
    }

    /// The place of each cell that a way leads through.
    pub fn stops(&self) -> &[Vec2] {
        &self.stops
    }

    /// The cheapest ways between `anchor` and everywhere, by Dijkstra's method. `tolls` has, for each of the
    /// [`stops`](Self::stops), what a second there costs besides itself; with none, the ways are the fastest.
    pub fn field(&self, terrain: &Terrain, anchor: Vec2, tolls: &[f32]) -> Field {
        let first = self.outline.cell_for(terrain, anchor);
        let mut cells = vec![(f32::INFINITY, first as u32); self.outline.places.len()];
        let mut costs_s = vec![f32::INFINITY; self.outline.places.len()];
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
                let next = (cell as i32 + STEPS[step].1 * self.outline.cols + STEPS[step].0) as usize;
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
        field.costs_s[self.outline.cell_for(terrain, at)]
    }

    /// The seconds between a place and the anchor of `field`; infinite if there is no way.
    pub fn time_s(&self, terrain: &Terrain, field: &Field, at: Vec2) -> f32 {
        field.cells[self.outline.cell_for(terrain, at)].0
    }

    /// The way from a place to the anchor of `field`, if there is one.
    pub fn way(&self, terrain: &Terrain, field: &Field, from: Vec2) -> Option<Way> {
        let mut cell = self.outline.cell_for(terrain, from);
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

/// The speed of a unit where a mover alone keeps `share` of its top speed.
fn speed_mps(setting: &Setting, mobility: &Mobility, share: f32) -> f32 {
    let march_mps = setting.catalog.doctrine.march_speed_kmh / 3.6;
    setting.catalog.aggregate.pace * (share * mobility.typical_top_speed_mps()).min(march_mps)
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
