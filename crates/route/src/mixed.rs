//! A* by weighted time, over cells and stops in some chunks and over regions and gates in the rest.
//!
//! A region is connected within itself unless an edit lies in it. So as long as such chunks are fine, this
//! search finds a way exactly when the fine graph has one.

use std::f32::consts::SQRT_2;

use defilade_base::Vec2;
use defilade_terrain::Cell;

use crate::cells::{CRAMPED_PENALTY, directions, step};
use crate::detail::{Detail, Level};
use crate::ends::End;
use crate::fine::Failure;
use crate::frontier::{Frontier, NO_NODE};
use crate::query::{Node, Query};
use crate::roads::Piece;

/// On a run of road through coarse chunks, the weight is asked for at one piece in this many.
const PIECES_PER_WEIGHT: usize = 4;

/// A node of the fine graph, or a region.
#[derive(Clone, Copy)]
pub(crate) enum Site {
    Node(Node),
    Region(u32),
}

/// A search under way. Sites are numbered as the fine graph's nodes; the goal follows, and then the regions.
pub(crate) struct Mixed<'a, F> {
    query: &'a Query<'a>,
    frontier: &'a mut Frontier,
    detail: &'a Detail<'a>,
    /// Estimates the cost from a site to the goal.
    to_go_s: F,
    goal_number: u32,
}

impl<'a, F: Fn(Site) -> f32> Mixed<'a, F> {
    /// Begins a search at `start`, whose ties must lead to chunks that are not coarse.
    pub(crate) fn new(
        query: &'a Query<'a>,
        frontier: &'a mut Frontier,
        detail: &'a Detail<'a>,
        start: &End,
        to_go_s: F,
    ) -> Self {
        let goal_number = query.number(Node::Stop(query.roads.stops.len() as u32));
        frontier.reset(goal_number as usize + 1 + query.regions.all.len());
        let mut search = Self { query, frontier, detail, to_go_s, goal_number };
        for tie in &start.ties {
            search.offer(Site::Node(tie.node), NO_NODE, tie.cost_s);
        }
        search
    }

    /// The sites on the way to `goal`, settling at most `budget`. Its ties are bound as the start's are.
    pub(crate) fn way_to(mut self, goal: &End, budget: u32) -> Result<Vec<Site>, Failure> {
        let ways_in: Vec<_> = goal.ties.iter().map(|tie| (self.query.number(tie.node), tie.cost_s)).collect();
        for _ in 0..budget {
            let (number, cost_s) = self.frontier.settle().ok_or(Failure::NoWay)?;
            if number == self.goal_number {
                let path = self.frontier.path_to(number);
                return Ok(path[..path.len() - 1].iter().map(|visit| self.site(visit.0)).collect());
            }
            for &(_, last_s) in ways_in.iter().filter(|way| way.0 == number) {
                self.frontier.offer(self.goal_number, number, cost_s + last_s, || 0.0);
            }
            self.leave(number, cost_s);
        }
        Err(Failure::OverBudget)
    }

    /// Every site that can be reached.
    pub(crate) fn flood(mut self) -> Vec<Site> {
        let mut sites = Vec::new();
        while let Some((number, cost_s)) = self.frontier.settle() {
            sites.push(self.site(number));
            self.leave(number, cost_s);
        }
        sites
    }

    #[inline]
    fn site(&self, number: u32) -> Site {
        let region = number.checked_sub(self.goal_number + 1);
        region.map_or_else(|| Site::Node(self.query.node(number)), Site::Region)
    }

    #[inline]
    fn number(&self, site: Site) -> u32 {
        match site {
            Site::Node(node) => self.query.number(node),
            Site::Region(region) => self.goal_number + 1 + region,
        }
    }

    #[inline]
    fn offer(&mut self, site: Site, parent: u32, cost_s: f32) {
        let (number, to_go_s) = (self.number(site), &self.to_go_s);
        self.frontier.offer(number, parent, cost_s, || to_go_s(site));
    }

    /// Asked with the unweighted time, this spares most calls for weights.
    #[inline]
    fn could_improve(&mut self, site: Site, cost_s: f32) -> bool {
        let number = self.number(site);
        self.frontier.could_improve(number, cost_s)
    }

    fn leave(&mut self, number: u32, cost_s: f32) {
        match self.site(number) {
            Site::Node(Node::Cell(cell)) => self.leave_cell(cell, number, cost_s),
            Site::Node(Node::Stop(stop)) => {
                self.leave_by_road(stop, number, cost_s);
                self.leave_by_ramp(stop, number, cost_s);
            }
            Site::Region(region) => self.leave_region(region, number, cost_s),
        }
    }

    fn leave_cell(&mut self, cell: Cell, number: u32, cost_s: f32) {
        let query = self.query;
        let (cells, grid, heights) = (query.cells, &query.cells.grid, query.ground.terrain.heights());
        let (square, at) = (cells.square(cell), grid.center(cell));
        let edited = self.detail.of_cell(cell) == Level::Edited && query.is_by_edits(at, 2.0 * grid.cell_m);
        let own_pace = cells.pace(square) * query.cell_weight(cell);
        for direction in directions(square.open) {
            let next = step(cell, direction);
            match self.detail.of_cell(next) {
                Level::Closed | Level::Roads => continue,
                Level::Coarse => {
                    self.enter_region(next, at, number, cost_s);
                    continue;
                }
                Level::Fine | Level::Edited => {}
            }
            let length_m = if direction % 2 == 0 { grid.cell_m } else { SQRT_2 * grid.cell_m };
            let (site, pace) = (Site::Node(Node::Cell(next)), cells.pace(cells.square(next)));
            if !self.could_improve(site, cost_s + length_m * (own_pace + pace) / 2.0) {
                continue;
            }
            let level_s = length_m * (own_pace + pace * query.cell_weight(next)) / 2.0;
            let grade = (heights[grid.index(next)] - heights[grid.index(cell)]) / length_m;
            let penalty = if square.cramped >> direction & 1 == 1 { CRAMPED_PENALTY } else { 1.0 };
            let hindrance = if edited { query.hindrance(at, grid.center(next)) } else { Some(1.0) };
            if let Some(hindrance) = hindrance {
                let move_s = hindrance * penalty * level_s / query.mobility.on_grade(grade);
                self.offer(site, number, cost_s + move_s);
            }
        }
        for stop in query.roads.ramps_to(number) {
            if let Some(ramp_s) = self.ramp_cost_s(stop, at, query.roads.stop(stop).at) {
                self.offer(Site::Node(Node::Stop(stop)), number, cost_s + ramp_s);
            }
        }
    }

    fn leave_by_road(&mut self, stop: u32, number: u32, cost_s: f32) {
        let (query, detail) = (self.query, self.detail);
        let place = |stop: u32| query.roads.stop(stop).at;
        let edited = detail.at(place(stop)) == Level::Edited;
        for &first in query.roads.pieces.of(stop) {
            let hindrance = if edited { query.piece_hindrance(stop, first) } else { Some(1.0) };
            let Some(hindrance) = hindrance else { continue };
            let run = || query.run_of_road(detail, stop, first);
            let (last, time_s) = run().fold((stop, 0.0), |sum, (_, piece)| (piece.to, sum.1 + piece.time_s));
            let site = Site::Node(Node::Stop(last));
            if detail.at(place(last)) == Level::Closed || !self.could_improve(site, cost_s + time_s) {
                continue;
            }
            let (mut run_s, mut weight) = (0.0, 1.0);
            for (count, (from, piece)) in run().enumerate() {
                if count % PIECES_PER_WEIGHT == 0 {
                    weight = query.road_weight(piece.road, place(from), place(piece.to));
                }
                run_s += weight * piece.time_s;
            }
            self.offer(site, number, cost_s + hindrance * run_s);
        }
    }

    fn leave_by_ramp(&mut self, stop: u32, number: u32, cost_s: f32) {
        let from = self.query.roads.stop(stop);
        let Some(ramp) = from.ramp else { return };
        match self.detail.of_cell(ramp.cell) {
            Level::Closed | Level::Roads => {}
            Level::Coarse => self.enter_region(ramp.cell, from.at, number, cost_s),
            Level::Fine | Level::Edited => {
                let middle = self.query.cells.grid.center(ramp.cell);
                if let Some(ramp_s) = self.ramp_cost_s(stop, from.at, middle) {
                    self.offer(Site::Node(Node::Cell(ramp.cell)), number, cost_s + ramp_s);
                }
            }
        }
    }

    /// The cost of the ramp of `stop`, taken from `a` to `b`, if it is open.
    fn ramp_cost_s(&self, stop: u32, a: Vec2, b: Vec2) -> Option<f32> {
        let ramp = self.query.roads.stop(stop).ramp?;
        let edited = self.detail.of_cell(ramp.cell) == Level::Edited;
        let hindrance = if edited { self.query.hindrance(a, b)? } else { 1.0 };
        Some(hindrance * ramp.cost_s * self.query.cell_weight(ramp.cell))
    }

    /// Offers the region of `cell` from the place `at` beside it.
    fn enter_region(&mut self, cell: Cell, at: Vec2, parent: u32, cost_s: f32) {
        let query = self.query;
        let number = query.regions.of(query.cells, cell);
        let region = &query.regions.all[number as usize];
        let time_s = region.center.distance(at) * region.pace;
        if self.could_improve(Site::Region(number), cost_s + time_s) {
            self.offer(Site::Region(number), parent, cost_s + time_s * query.region_weight(number));
        }
    }

    fn leave_region(&mut self, region: u32, number: u32, cost_s: f32) {
        let query = self.query;
        let weight = query.region_weight(region);
        let mut borders_cells = false;
        for link in query.overview.links.of(region) {
            if let Some(stop) = query.overview.stop_of(link.to) {
                self.offer(Site::Node(Node::Stop(stop)), number, cost_s + weight * link.time_s);
            } else if self.detail.of_chunk(query.regions.all[link.to as usize].chunk) != Level::Coarse {
                borders_cells = true;
            } else if self.could_improve(Site::Region(link.to), cost_s + link.time_s * (weight + 1.0) / 2.0) {
                let mean = (weight + query.region_weight(link.to)) / 2.0;
                self.offer(Site::Region(link.to), number, cost_s + mean * link.time_s);
            }
        }
        if borders_cells {
            self.leave_region_for_nodes(region, number, cost_s, weight);
        }
    }

    /// Offers the cells of fine chunks that border a region, and every stop with a ramp into it.
    fn leave_region_for_nodes(&mut self, region: u32, number: u32, cost_s: f32, weight: f32) {
        let (query, detail) = (self.query, self.detail);
        let own = &query.regions.all[region as usize];
        for cell in query.regions.members(query.cells, region) {
            let around = directions(query.cells.square(cell).open).map(|direction| step(cell, direction));
            let beyond = around.filter(|&next| matches!(detail.of_cell(next), Level::Fine | Level::Edited));
            let stops = query.roads.ramps_to(query.cells.node(cell)).map(Node::Stop);
            for node in beyond.map(Node::Cell).chain(stops) {
                let time_s = own.center.distance(query.place(node)) * own.pace;
                self.offer(Site::Node(node), number, cost_s + weight * time_s);
            }
        }
    }
}

impl Query<'_> {
    /// The pieces from `first` to the next gate, or stop outside the coarse chunks, each with its first stop.
    pub(crate) fn run_of_road(
        &self,
        detail: &Detail,
        from: u32,
        first: Piece,
    ) -> impl Iterator<Item = (u32, Piece)> {
        let mut goes_on = true;
        self.overview.follow(self.roads, from, first).take_while(move |(_, piece)| {
            std::mem::replace(&mut goes_on, detail.at(self.roads.stop(piece.to).at) == Level::Coarse)
        })
    }

    #[inline]
    pub(crate) fn site_place(&self, site: Site) -> Vec2 {
        match site {
            Site::Node(node) => self.place(node),
            Site::Region(region) => self.overview.places[region as usize],
        }
    }
}
