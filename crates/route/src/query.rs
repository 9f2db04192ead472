//! What is baked for a class of mover, and the steps of one query on it.

use defilade_base::Vec2;
use defilade_terrain::{Cell, Ground, Mobility, Terrain};

use crate::Route;
use crate::cells::Cells;
use crate::ends::End;
use crate::fine::{Failure, Leg, Source, Target};
use crate::frontier::Frontier;
use crate::landmarks::Landmarks;
use crate::overview::Overview;
use crate::regions::Regions;
use crate::roads::Roads;
use crate::way::{Corner, Way};
use crate::weights::{Weight, Weights};
use crate::wreckage::Wreckage;

/// Ends no more cells apart than this are first tried without the overview.
const SHORT_CELLS: f32 = 40.0;
/// The nodes that such a try may settle.
const SHORT_BUDGET: u32 = 4000;
/// How far from the best conceivable time a short route may be, for the sake of a quick answer.
const SHORT_SLACK: f32 = 1.15;

/// The graphs of one class of mover.
pub(crate) struct Baked {
    cells: Cells,
    regions: Regions,
    roads: Roads,
    overview: Overview,
    landmarks: Landmarks,
    /// The fewest seconds a meter in each chunk, on or off roads.
    best_paces: Vec<f32>,
}

impl Baked {
    pub(crate) fn new(terrain: &Terrain, mobility: &Mobility) -> Self {
        let mut cells = Cells::bake(terrain, mobility);
        let regions = Regions::bake(&mut cells);
        let roads = Roads::bake(terrain, mobility, &cells);
        let overview = Overview::bake(terrain, mobility, &cells, &regions, &roads);
        let landmarks = Landmarks::bake(&overview, cells.grid.size_m());
        let mut best_paces = vec![f32::INFINITY; cells.chunk_count() as usize];
        let mut note =
            |chunk: u32, pace: f32| best_paces[chunk as usize] = pace.min(best_paces[chunk as usize]);
        regions.all.iter().for_each(|region| note(region.chunk, region.best_pace));
        for (number, road) in (0..).zip(&terrain.features().roads) {
            let pace = 1.0 / (mobility.on_road(road) * mobility.typical_top_speed_mps());
            for &stop in roads.stops_of.of(number) {
                note(cells.chunk_of(cells.grid.cell_at(roads.stop(stop).at)), pace);
            }
        }
        Self { cells, regions, roads, overview, landmarks, best_paces }
    }
}

/// A node of the fine graph.
#[derive(Clone, Copy)]
pub(crate) enum Node {
    Cell(Cell),
    Stop(u32),
}

/// All that one query reads.
pub(crate) struct Query<'a> {
    pub(crate) ground: Ground<'a>,
    pub(crate) mobility: &'a Mobility,
    pub(crate) wreckage: Wreckage,
    pub(crate) weights: Option<Weights<'a>>,
    pub(crate) cells: &'a Cells,
    pub(crate) regions: &'a Regions,
    pub(crate) roads: &'a Roads,
    pub(crate) overview: &'a Overview,
    pub(crate) landmarks: &'a Landmarks,
    best_paces: &'a [f32],
}

impl<'a> Query<'a> {
    pub(crate) fn new(ground: Ground<'a>, mobility: &'a Mobility, baked: &'a Baked) -> Self {
        let Baked { cells, regions, roads, overview, landmarks, best_paces } = baked;
        let wreckage = Wreckage::new(ground);
        Self {
            ground,
            mobility,
            wreckage,
            weights: None,
            cells,
            regions,
            roads,
            overview,
            landmarks,
            best_paces,
        }
    }

    pub(crate) fn weighted(self, weight: Weight<'a>) -> Self {
        Self { weights: Some(Weights::new(weight, self.cells)), ..self }
    }

    pub(crate) fn route(&self, frontier: &mut Frontier, from: Vec2, to: Vec2) -> Option<Route> {
        self.best_way(frontier, from, to).map(|way| self.route_along(&way))
    }

    pub(crate) fn best_way(&self, frontier: &mut Frontier, from: Vec2, to: Vec2) -> Option<Way> {
        let straight = self.straight(from, to);
        let is_fast = |way: &Way| way.cost_s() <= SHORT_SLACK * from.distance(to) * self.best_pace(from, to);
        if straight.as_ref().is_some_and(is_fast) {
            return straight;
        }
        let found = self.ends(from, to).and_then(|(start, goal)| self.way_between(frontier, &start, &goal));
        straight.into_iter().chain(found).min_by(|a, b| a.cost_s().total_cmp(&b.cost_s()))
    }

    pub(crate) fn connected(&self, frontier: &mut Frontier, from: Vec2, to: Vec2) -> bool {
        let reaches =
            |(start, goal)| self.ground.edits.is_empty() || self.legs(frontier, &start, &goal).is_some();
        self.straight(from, to).is_some() || self.ends(from, to).is_some_and(reaches)
    }

    pub(crate) fn way_between(&self, frontier: &mut Frontier, start: &End, goal: &End) -> Option<Way> {
        let legs = self.legs(frontier, start, goal)?;
        Some(self.smooth(start.at, &legs))
    }

    /// The straight line, if it is short and clear.
    fn straight(&self, from: Vec2, to: Vec2) -> Option<Way> {
        let grid = &self.cells.grid;
        if !(grid.contains(from) && grid.contains(to) && self.is_short(from, to)) {
            return None;
        }
        let cost_s = self.roomy_line_cost(from, to);
        cost_s.is_finite().then(|| Way(vec![Corner::off_road(from, 0.0), Corner::off_road(to, cost_s)]))
    }

    fn legs(&self, frontier: &mut Frontier, start: &End, goal: &End) -> Option<Vec<Leg>> {
        if let Some(leg) = self.along_one_piece(start, goal) {
            return Some(vec![leg]);
        }
        if self.weights.is_some() {
            return self.corridor_way(frontier, start, goal);
        }
        // Ditches only ever add time, so the best way without them is still the best if it meets none.
        match self.legs_but_for_ditches(frontier, start, goal) {
            Ok(legs) if !self.passes_ditch(start.at, &legs) => Some(legs),
            Ok(legs) => self
                .with_detours(frontier, start, goal, &legs)
                .or_else(|| self.corridor_way(frontier, start, goal)),
            Err(Failure::OverBudget) => self.corridor_way(frontier, start, goal),
            Err(Failure::NoWay) => None,
        }
    }

    fn legs_but_for_ditches(
        &self,
        frontier: &mut Frontier,
        start: &End,
        goal: &End,
    ) -> Result<Vec<Leg>, Failure> {
        if self.is_short(start.at, goal.at) {
            let pace = SHORT_SLACK * self.best_pace(start.at, goal.at);
            match self.search(frontier, Source::End(start), Target::End(goal), pace, SHORT_BUDGET) {
                Err(Failure::OverBudget) => {}
                settled => return settled,
            }
        }
        self.long_way(frontier, start, goal)
    }

    pub(crate) fn is_short(&self, from: Vec2, to: Vec2) -> bool {
        from.distance(to) <= SHORT_CELLS * self.cells.grid.cell_m
    }

    /// About the fewest seconds a meter that any way between two near points could take.
    fn best_pace(&self, from: Vec2, to: Vec2) -> f32 {
        let (terrain, distance_m) = (self.ground.terrain, from.distance(to));
        let chunks =
            self.cells.chunks_in_box(from.min(to) - distance_m / 3.0, from.max(to) + distance_m / 3.0);
        let level = chunks.map(|chunk| self.best_paces[chunk as usize]).fold(f32::MAX, f32::min);
        let grade = (terrain.height_at(to) - terrain.height_at(from)) / distance_m.max(1.0);
        // Beyond the grade that halves the speed, a longer and gentler way is faster than the straight one.
        level / self.mobility.on_grade(grade).max(0.5)
    }

    /// A node's number in a search.
    #[inline]
    pub(crate) fn number(&self, node: Node) -> u32 {
        match node {
            Node::Cell(cell) => self.cells.node(cell),
            Node::Stop(stop) => self.cells.node_count() + stop,
        }
    }

    #[inline]
    pub(crate) fn node(&self, number: u32) -> Node {
        number
            .checked_sub(self.cells.node_count())
            .map_or_else(|| Node::Cell(self.cells.cell(number)), Node::Stop)
    }

    #[inline]
    pub(crate) fn place(&self, node: Node) -> Vec2 {
        match node {
            Node::Cell(cell) => self.cells.grid.center(cell),
            Node::Stop(stop) => self.roads.stop(stop).at,
        }
    }
}
