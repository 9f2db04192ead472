//! Tying the two ends of a route to the fine graph, and moving those that cannot be used.

use defilade_base::{Vec2, math};
use defilade_terrain::{Cell, RoadId, Structure};

use crate::cells::{CLEARANCE_M, CRAMPED_PENALTY};
use crate::fine::Leg;
use crate::line;
use crate::query::{Node, Query};
use crate::roads::{self, STOP_SPACING_M};

/// How far an end may be moved.
const MOST_MOVE_M: f32 = 40.0;
/// How far from its center line a point counts as on any road, shoulder included.
const WIDEST_REACH_M: f32 = 15.0;
/// A point above a tunnel is taken to be in it only if it is this close to the center line.
const IN_TUNNEL_M: f32 = 0.25;

/// The start or goal of a route.
#[derive(Clone)]
pub(crate) struct End {
    pub(crate) at: Vec2,
    pub(crate) ties: Vec<Tie>,
}

/// A straight way between an end and a node, open in both directions.
#[derive(Clone, Copy)]
pub(crate) struct Tie {
    pub(crate) node: Node,
    /// The road that it runs on, if any.
    pub(crate) road: Option<RoadId>,
    /// What it counts for in a search.
    pub(crate) cost_s: f32,
    /// The node's connectivity label.
    pub(crate) label: u32,
}

impl Query<'_> {
    /// The ends nearest to `from` and `to` that the unedited map connects.
    pub(crate) fn ends(&self, from: Vec2, to: Vec2) -> Option<(End, End)> {
        let (start, goal) = (self.end_at(from), self.end_at(to));
        if share_label(&start, &goal) {
            return Some((start, goal));
        }
        let (starts, goals) = (self.stand_ins(start), self.stand_ins(goal));
        let pairs = starts.iter().flat_map(|start| goals.iter().map(move |goal| (start, goal)));
        let moved_m =
            |(start, goal): &(&End, &End)| (start.at.distance(from) + goal.at.distance(to)).to_bits();
        let (start, goal) = pairs.filter(|(start, goal)| share_label(start, goal)).min_by_key(moved_m)?;
        Some((start.clone(), goal.clone()))
    }

    /// The end at `at`. It has no ties if the mover cannot stand there.
    pub(crate) fn end_at(&self, at: Vec2) -> End {
        let mut end = End { at, ties: Vec::new() };
        if !self.ground.can_stand(self.mobility, at) {
            return end;
        }
        let grid = &self.cells.grid;
        let cells = grid.cells_in_box(at - grid.cell_m, at + grid.cell_m);
        let cells = cells.filter(|&cell| self.cells.square(cell).open != 0);
        end.ties.extend(cells.filter_map(|cell| self.tie_across(at, Node::Cell(cell))));
        if self.ground.terrain.may_hold_road(grid.index(grid.cell_at(at))) {
            self.tie_to_roads(&mut end);
        }
        if self.is_walled_in(&end) {
            let stops = self.stops_near(at, STOP_SPACING_M + grid.cell_m);
            end.ties.extend(stops.filter_map(|stop| self.tie_across(at, Node::Stop(stop))));
        }
        end
    }

    /// Whether an end leads nowhere, or only into a yard.
    pub(crate) fn is_walled_in(&self, end: &End) -> bool {
        end.ties.iter().all(|tie| self.overview.is_yard(tie.label))
    }

    /// The end itself and, if it is walled in, the nearest point of each label around it, nearest first.
    pub(crate) fn stand_ins(&self, end: End) -> Vec<End> {
        if !self.is_walled_in(&end) || !end.at.is_finite() {
            return vec![end];
        }
        let at = end.at;
        let cells = self.cells.grid.cells_in_box(at - MOST_MOVE_M, at + MOST_MOVE_M);
        let cells = cells.filter(|&cell| self.cells.square(cell).open != 0);
        let cells = cells.map(|cell| (self.nearest_in_cell(cell, at), Node::Cell(cell)));
        let stops = self.stops_near(at, MOST_MOVE_M).map(|stop| (self.roads.stop(stop).at, Node::Stop(stop)));
        let mut places: Vec<(Vec2, Node)> =
            cells.chain(stops).filter(|(place, _)| place.distance(at) <= MOST_MOVE_M).collect();
        places.sort_by_key(|(place, _)| place.distance_squared(at).to_bits());
        let (mut ends, mut labels) = (vec![end], Vec::new());
        for (place, node) in places {
            let label = self.label(node);
            if !labels.contains(&label) {
                let end = self.end_at(place);
                if end.ties.iter().any(|tie| tie.label == label) {
                    labels.push(label);
                    ends.push(end);
                }
            }
        }
        ends
    }

    /// The leg between two ends that lie on the same piece of road.
    pub(crate) fn along_one_piece(&self, start: &End, goal: &End) -> Option<Leg> {
        let on_road = |tie: &Tie| Some((tie.road?, self.number(tie.node)));
        let shared = start.ties.iter().filter_map(on_road);
        let mut shared = shared.filter(|&tie| goal.ties.iter().any(|other| on_road(other) == Some(tie)));
        let ((road, _), (other_road, _)) = (shared.next()?, shared.next()?);
        let is_open = self.ground.can_move(self.mobility, start.at, goal.at)
            && self.road_slowing(road, start.at, goal.at) == Some(1.0);
        (road == other_road && is_open).then(|| Leg {
            to: goal.at,
            node: None,
            road: Some((road, self.road_time(road, start.at, goal.at))),
        })
    }

    pub(crate) fn road_time(&self, road: RoadId, a: Vec2, b: Vec2) -> f32 {
        let terrain = self.ground.terrain;
        let rise_m = terrain.height_at(b) - terrain.height_at(a);
        roads::time_along(self.mobility, terrain.road(road), a.distance(b), rise_m)
    }

    fn label(&self, node: Node) -> u32 {
        let coarse = match node {
            Node::Cell(cell) => self.regions.of(self.cells, cell),
            Node::Stop(stop) => {
                let onward = self.overview.follow(self.roads, stop, self.roads.pieces.of(stop)[0]);
                let gate = onward.last().and_then(|(_, piece)| self.overview.gate_at(piece.to));
                gate.expect("every road ends at a gate")
            }
        };
        self.overview.labels[coarse as usize]
    }

    fn tie_across(&self, at: Vec2, node: Node) -> Option<Tie> {
        let place = self.place(node);
        if !line::is_open_both_ways(self.ground, self.mobility, at, place) {
            return None;
        }
        let cost_s = Some(self.roomy_line_cost(at, place)).filter(|cost_s| cost_s.is_finite());
        let cost_s = cost_s.unwrap_or_else(|| CRAMPED_PENALTY * self.line_cost(at, place));
        Some(Tie { node, road: None, cost_s, label: self.label(node) })
    }

    /// Ties an end to the stops on either side of it, on each road that it stands on.
    fn tie_to_roads(&self, end: &mut End) {
        let (terrain, at) = (self.ground.terrain, end.at);
        let carrier = self.ground.going(self.mobility, at).road;
        let is_stranded = end.ties.is_empty();
        for id in
            terrain.roads_near(at, WIDEST_REACH_M).into_iter().filter(|&id| !self.ground.edits.is_dropped(id))
        {
            let place = |stop: u32| self.roads.stop(stop).at;
            let gap_m = |pair: &&[u32]| math::distance_to_segment(at, place(pair[0]), place(pair[1]));
            let pairs = self.roads.stops_of.of(id.0).windows(2);
            let Some(pair) = pairs.min_by_key(|pair| gap_m(pair).to_bits()) else { continue };
            let road = terrain.road(id);
            let reach_m = if road.structure == Structure::Tunnel { IN_TUNNEL_M } else { road.width_m / 2.0 };
            if gap_m(&pair) > reach_m && !(carrier == Some(id) && (is_stranded || roads::is_on_ground(road)))
            {
                continue;
            }
            let can_move = |a, b| self.ground.can_move(self.mobility, a, b);
            for &stop in pair.iter().filter(|&&stop| can_move(at, place(stop)) && can_move(place(stop), at)) {
                let Some(slowing) = self.road_slowing(id, at, place(stop)) else { continue };
                let (node, time_s) = (Node::Stop(stop), slowing * self.road_time(id, at, place(stop)));
                let cost_s = time_s * self.road_weight(id, at, place(stop));
                end.ties.push(Tie { node, road: Some(id), cost_s, label: self.label(node) });
            }
        }
    }

    /// The stops on the ground within `radius_m` of `at`.
    fn stops_near(&self, at: Vec2, radius_m: f32) -> impl Iterator<Item = u32> {
        let roads = self.ground.terrain.roads_near(at, radius_m).into_iter();
        roads.flat_map(|road| self.roads.stops_of.of(road.0)).copied().filter(move |&stop| {
            self.roads.stop(stop).on_ground && self.roads.stop(stop).at.distance(at) <= radius_m
        })
    }

    /// A point of `cell` near `at`, with room around it.
    fn nearest_in_cell(&self, cell: Cell, at: Vec2) -> Vec2 {
        let grid = &self.cells.grid;
        let middle = grid.center(cell);
        let play_m = (grid.cell_m / 2.0 - 2.0 * CLEARANCE_M).max(0.0);
        let nearest = at.clamp(middle - play_m, middle + play_m);
        let beyond = nearest + (nearest - middle).normalize_or_zero() * CLEARANCE_M;
        if self.ground.is_open(self.mobility, middle, beyond) { nearest } else { middle }
    }
}

fn share_label(start: &End, goal: &End) -> bool {
    start.ties.iter().any(|tie| goal.ties.iter().any(|other| other.label == tie.label))
}
