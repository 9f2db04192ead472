//! The router's slow twin: Dijkstra's algorithm over every cell and every few meters of road.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use defilade_base::Vec2;
use defilade_terrain::{Cell, Ground, Mobility, Road, RoadId, Structure};

const ROAD_STEP_M: f32 = 20.0;

/// A factor on the time spent at a place.
pub type Weight<'a> = &'a dyn Fn(Vec2, Option<&Road>) -> f32;

/// Nodes are the middles of cells, by index, and then points of roads.
pub struct Dijkstra<'a> {
    ground: Ground<'a>,
    mobility: &'a Mobility,
    weight: Weight<'a>,
    road_points: Vec<Vec2>,
    /// The edges along roads and onto them, with their times.
    edges: BTreeMap<usize, Vec<(usize, f32)>>,
}

impl<'a> Dijkstra<'a> {
    pub fn new(ground: Ground<'a>, mobility: &'a Mobility) -> Self {
        Self::weighted(ground, mobility, &|_, _| 1.0)
    }

    pub fn weighted(ground: Ground<'a>, mobility: &'a Mobility, weight: Weight<'a>) -> Self {
        let road_points = ground.terrain.road_graph().junctions().to_vec();
        let mut graph = Self { ground, mobility, weight, road_points, edges: BTreeMap::new() };
        for (index, road) in ground.terrain.features().roads.iter().enumerate() {
            if mobility.on_road(road) > 0.0 && !ground.edits.is_dropped(RoadId::at(index)) {
                graph.add_road(RoadId::at(index), road);
            }
        }
        graph
    }

    /// The least weighted time between the middles of two cells.
    pub fn time_s(&self, from: Cell, to: Cell) -> Option<f32> {
        let grid = self.ground.terrain.grid();
        let mut times = vec![f32::INFINITY; grid.cell_count() + self.road_points.len()];
        let mut queue = BinaryHeap::from([Reverse((0, grid.index(from)))]);
        while let Some(Reverse((bits, node))) = queue.pop() {
            let time_s = f32::from_bits(bits);
            if node == grid.index(to) {
                return Some(time_s);
            }
            if time_s > times[node] {
                continue;
            }
            for (next, step_s) in self.moves(node).chain(self.edges.get(&node).into_iter().flatten().copied())
            {
                if time_s + step_s < times[next] {
                    times[next] = time_s + step_s;
                    queue.push(Reverse((times[next].to_bits(), next)));
                }
            }
        }
        None
    }

    fn place(&self, node: usize) -> Vec2 {
        let grid = self.ground.terrain.grid();
        match node.checked_sub(grid.cell_count()) {
            Some(point) => self.road_points[point],
            None => grid.center(Cell { col: node as u32 % grid.cols, row: node as u32 / grid.cols }),
        }
    }

    /// The moves from a cell to the eight around it.
    fn moves(&self, node: usize) -> impl Iterator<Item = (usize, f32)> {
        let (grid, at) = (self.ground.terrain.grid(), self.place(node));
        let around =
            (node < grid.cell_count()).then(|| grid.cells_in_box(at - grid.cell_m, at + grid.cell_m));
        around
            .into_iter()
            .flatten()
            .filter_map(move |cell| Some((grid.index(cell), self.across(at, grid.center(cell))?)))
    }

    fn across(&self, a: Vec2, b: Vec2) -> Option<f32> {
        let grid = self.ground.terrain.grid();
        let pace = |at| {
            let cell = grid.cell_at(at);
            (self.weight)(grid.center(cell), None)
                / self.ground.cross_country(self.mobility, grid.index(cell))
        };
        let speed_mps = self.mobility.typical_top_speed_mps() * self.mobility.on_grade(self.grade(a, b));
        (self.ground.is_open(self.mobility, a, b) && self.ground.is_open(self.mobility, b, a))
            .then(|| self.slowed_m(a, b) * (pace(a) + pace(b)) / 2.0 / speed_mps)
    }

    /// The length of a move, with what lies in ditches drawn out; infinite if they stop the mover.
    fn slowed_m(&self, a: Vec2, b: Vec2) -> f32 {
        let stretches = self.ground.edits.ditch_stretches(a, b).into_iter();
        let extra: f32 =
            stretches.map(|part| (part.end - part.start) * (1.0 / self.mobility.in_ditch() - 1.0)).sum();
        a.distance(b) * (1.0 + extra)
    }

    fn grade(&self, a: Vec2, b: Vec2) -> f32 {
        (self.ground.terrain.height_at(b) - self.ground.terrain.height_at(a)) / a.distance(b).max(0.001)
    }

    fn add_road(&mut self, id: RoadId, road: &Road) {
        let grid = self.ground.terrain.grid();
        let [first, last] =
            self.ground.terrain.road_graph().ends(id).map(|end| grid.cell_count() + end.index());
        let mut nodes = vec![first];
        for pair in road.points.windows(2) {
            let steps = (pair[0].distance(pair[1]) / ROAD_STEP_M).ceil();
            for step in 1..=steps as u32 {
                nodes.push(grid.cell_count() + self.road_points.len());
                self.road_points.push(pair[0].lerp(pair[1], step as f32 / steps));
            }
        }
        nodes.pop();
        nodes.push(last);
        for (from, to) in nodes.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]) {
            let (a, b) = (self.place(from), self.place(to));
            let share = self.mobility.on_road(road) * self.mobility.on_road_grade(road, self.grade(a, b));
            if self.ground.can_move(self.mobility, a, b) {
                let length_m =
                    if road.structure == Structure::Tunnel { a.distance(b) } else { self.slowed_m(a, b) };
                let time_s = length_m / (share * self.mobility.typical_top_speed_mps());
                self.add(from, to, time_s * (self.weight)(a.midpoint(b), Some(road)));
            }
        }
        let enclosed = matches!(road.structure, Structure::Bridge | Structure::Tunnel);
        for node in if enclosed { vec![first, last] } else { nodes } {
            let cell = grid.index(grid.cell_at(self.place(node)));
            for (from, to) in [(node, cell), (cell, node)] {
                if let Some(time_s) = self.across(self.place(from), self.place(to)) {
                    self.add(from, to, time_s);
                }
            }
        }
    }

    fn add(&mut self, from: usize, to: usize, time_s: f32) {
        self.edges.entry(from).or_default().push((to, time_s));
    }
}
