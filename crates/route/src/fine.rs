//! A* on the fine graph, over short distances.

use std::f32::consts::SQRT_2;

use defilade_base::Vec2;
use defilade_terrain::{Cell, RoadId};

use crate::cells::{CRAMPED_PENALTY, directions, step};
use crate::ends::{End, Tie};
use crate::frontier::{Frontier, NO_NODE};
use crate::query::{Node, Query};

/// One move of a route before smoothing.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub(crate) to: Vec2,
    /// The node there, unless it is the goal.
    pub(crate) node: Option<Node>,
    /// The road that it runs on, if any, with the time that it takes on the unedited map.
    pub(crate) road: Option<(RoadId, f32)>,
}

/// Where a search starts.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    End(&'a End),
    Node(Node),
}

/// Where a search ends.
#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    End(&'a End),
    /// A node of the overview: a gate, or any cell of a region.
    Waypoint(u32),
}

/// Why a search found nothing.
pub(crate) enum Failure {
    NoWay,
    OverBudget,
}

/// A search under way.
struct Search<'a> {
    query: &'a Query<'a>,
    frontier: &'a mut Frontier,
    aim: Vec2,
    pace: f32,
}

impl Query<'_> {
    /// The legs from `source` to `target`, settling at most `budget` nodes. The rest of the way is estimated
    /// at `pace` seconds a meter: the higher, the quicker the search and the likelier a worse way.
    pub(crate) fn search(
        &self,
        frontier: &mut Frontier,
        source: Source,
        target: Target,
        pace: f32,
        budget: u32,
    ) -> Result<Vec<Leg>, Failure> {
        let goal_number = self.number(Node::Stop(self.roads.stops.len() as u32));
        frontier.reset(goal_number as usize + 1);
        let (aim, ways_in) = match target {
            Target::End(end) => {
                (end.at, end.ties.iter().map(|tie| (self.number(tie.node), tie.cost_s)).collect())
            }
            Target::Waypoint(waypoint) => (self.overview.places[waypoint as usize], Vec::new()),
        };
        let mut search = Search { query: self, frontier, aim, pace };
        match source {
            Source::End(end) => end.ties.iter().for_each(|tie| search.offer(tie.node, NO_NODE, tie.cost_s)),
            Source::Node(node) => search.offer(node, NO_NODE, 0.0),
        }
        for _ in 0..budget {
            let (number, time_s) = search.frontier.settle().ok_or(Failure::NoWay)?;
            let node = self.node(number);
            if number == goal_number
                || matches!(target, Target::Waypoint(waypoint) if self.is_at(node, waypoint))
            {
                let path = search.frontier.path_to(number);
                let nodes =
                    path.iter().filter(|visit| visit.0 != goal_number).map(|visit| self.node(visit.0));
                return Ok(self.legs_along(source, nodes, target));
            }
            for &(_, cost_s) in ways_in.iter().filter(|way| way.0 == number) {
                search.frontier.offer(goal_number, number, time_s + cost_s, || 0.0);
            }
            match node {
                Node::Cell(cell) => search.leave_cell(cell, number, time_s),
                Node::Stop(stop) => search.leave_stop(stop, number, time_s),
            }
        }
        Err(Failure::OverBudget)
    }

    #[inline]
    fn is_at(&self, node: Node, waypoint: u32) -> bool {
        match node {
            Node::Cell(cell) => self.regions.of(self.cells, cell) == waypoint,
            Node::Stop(stop) => self.overview.stop_of(waypoint) == Some(stop),
        }
    }

    pub(crate) fn legs_along(
        &self,
        source: Source,
        nodes: impl Iterator<Item = Node>,
        target: Target,
    ) -> Vec<Leg> {
        let (mut legs, mut last) = (Vec::new(), None);
        for node in nodes {
            let to = self.place(node);
            let road = match (last.replace(node), node, source) {
                (None, _, Source::Node(_)) => continue,
                (None, _, Source::End(end)) => {
                    self.best_tie(end, node).road.map(|road| (road, self.road_time(road, end.at, to)))
                }
                (Some(Node::Stop(from)), Node::Stop(stop), _) => {
                    let pieces = self.roads.pieces.of(from).iter();
                    let pieces = pieces.filter(|&&piece| piece.to == stop && self.is_usable(from, piece));
                    let weight = |road| self.road_weight(road, self.roads.stop(from).at, to);
                    let best = pieces.min_by_key(|piece| (piece.time_s * weight(piece.road)).to_bits());
                    best.map(|piece| (piece.road, piece.time_s))
                }
                _ => None,
            };
            legs.push(Leg { to, node: Some(node), road });
        }
        if let (Target::End(end), Some(node)) = (target, last) {
            let road = self
                .best_tie(end, node)
                .road
                .map(|road| (road, self.road_time(road, self.place(node), end.at)));
            legs.push(Leg { to: end.at, node: None, road });
        }
        legs
    }

    fn best_tie(&self, end: &End, node: Node) -> Tie {
        let ties = end.ties.iter().filter(|tie| self.number(tie.node) == self.number(node));
        *ties.min_by_key(|tie| tie.cost_s.to_bits()).expect("a search passes an end by one of its ties")
    }
}

impl Search<'_> {
    #[inline(always)]
    fn offer(&mut self, node: Node, parent: u32, time_s: f32) {
        let Self { query, aim, pace, .. } = *self;
        self.frontier.offer(query.number(node), parent, time_s, || {
            // The distance by the eight moves.
            let offset = (query.place(node) - aim).abs();
            pace * (offset.max_element() + (SQRT_2 - 1.0) * offset.min_element())
        });
    }

    fn leave_cell(&mut self, cell: Cell, number: u32, time_s: f32) {
        let query = self.query;
        let (cells, grid, terrain) = (query.cells, &query.cells.grid, query.ground.terrain);
        let (index, at) = (grid.index(cell), grid.center(cell));
        let (square, height_m) = (cells.squares[index], terrain.heights()[index]);
        let by_wreckage = query.wreckage.may_lie_near(at, grid.cell_m);
        for direction in directions(square.open) {
            let next = step(cell, direction);
            let length_m = if direction % 2 == 0 { grid.cell_m } else { SQRT_2 * grid.cell_m };
            let level_s = length_m * (cells.pace(square) + cells.pace(cells.square(next))) / 2.0;
            if !self.frontier.could_improve(cells.node(next), time_s + level_s)
                || by_wreckage && !query.clears_wreckage(at, grid.center(next))
            {
                continue;
            }
            let grade = (terrain.heights()[grid.index(next)] - height_m) / length_m;
            let penalty = if square.cramped >> direction & 1 == 1 { CRAMPED_PENALTY } else { 1.0 };
            let cost_s = penalty * level_s / query.mobility.on_grade(grade);
            self.offer(Node::Cell(next), number, time_s + cost_s);
        }
        for stop in query.roads.ramps_to(number) {
            if let Some(ramp) = query.roads.stop(stop).ramp
                && query.clears_wreckage(at, query.roads.stop(stop).at)
            {
                self.offer(Node::Stop(stop), number, time_s + ramp.cost_s);
            }
        }
    }

    fn leave_stop(&mut self, stop: u32, number: u32, time_s: f32) {
        let query = self.query;
        for &piece in query.roads.pieces.of(stop).iter().filter(|&&piece| query.is_usable(stop, piece)) {
            self.offer(Node::Stop(piece.to), number, time_s + piece.time_s);
        }
        if let Some(ramp) = query.roads.stop(stop).ramp
            && query.clears_wreckage(query.roads.stop(stop).at, query.cells.grid.center(ramp.cell))
        {
            self.offer(Node::Cell(ramp.cell), number, time_s + ramp.cost_s);
        }
    }
}
