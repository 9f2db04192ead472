//! A* on the overview.

use defilade_base::Vec2;

use crate::ends::End;
use crate::frontier::{Frontier, NO_NODE};
use crate::overview::Link;
use crate::query::{Node, Query};
use crate::roads::Piece;

/// Overrating the rest of the way a little saves a search among ways that are all but equal.
const GREED: f32 = 1.04;

impl Query<'_> {
    /// The links from `start` to `goal`. The first stands for the way from the start to the overview.
    pub(crate) fn coarse_way(&self, frontier: &mut Frontier, start: &End, goal: &End) -> Option<Vec<Link>> {
        let goal_node = self.overview.places.len() as u32;
        let ways_in = self.waypoints_around(goal);
        if ways_in.is_empty() {
            return None;
        }
        let goal_times = self.landmarks.times_to(&ways_in);
        let to_go_s = |node| GREED * self.landmarks.least_time_s(node, &goal_times);
        frontier.reset(goal_node as usize + 1);
        for (node, time_s) in self.waypoints_around(start) {
            frontier.offer(node, NO_NODE, time_s, || to_go_s(node));
        }
        loop {
            let (node, time_s) = frontier.settle()?;
            if node == goal_node {
                let path = frontier.path_to(node);
                return Some(self.links_along(start, &path[..path.len() - 1]));
            }
            for &(_, last_s) in ways_in.iter().filter(|way| way.0 == node) {
                frontier.offer(goal_node, node, time_s + last_s, || 0.0);
            }
            for link in self.usable_links(node) {
                frontier.offer(link.to, node, time_s + link.time_s, || to_go_s(link.to));
            }
        }
    }

    /// The time on the overview between two places, without the stretches that lead onto it and off it.
    pub(crate) fn overview_time_s(&self, frontier: &mut Frontier, from: Vec2, to: Vec2) -> Option<f32> {
        let (start, goal) = self.ends(from, to)?;
        Some(self.coarse_way(frontier, &start, &goal)?[1..].iter().map(|link| link.time_s).sum())
    }

    /// The links from `node` but for roads that are cut. Wreckage off roads shows only on the fine graph.
    #[inline]
    pub(crate) fn usable_links(&self, node: u32) -> impl Iterator<Item = &Link> {
        self.overview.links.of(node).iter().filter(move |link| {
            self.wreckage.is_empty()
                || !self.wreckage.may_lie_near(self.overview.places[node as usize], link.length_m)
                || self.pieces_of(node, link).all(|(from, piece)| self.is_usable(from, piece))
        })
    }

    /// The pieces of a link by road, each with the stop that it starts at.
    pub(crate) fn pieces_of(&self, node: u32, link: &Link) -> impl Iterator<Item = (u32, Piece)> {
        self.overview.stop_of(node).zip(link.piece).into_iter().flat_map(|(stop, piece)| {
            self.overview.follow(self.roads, stop, self.roads.pieces.of(stop)[usize::from(piece)])
        })
    }

    /// The nodes of the overview that an end leads to, with about the time between.
    pub(crate) fn waypoints_around(&self, end: &End) -> Vec<(u32, f32)> {
        let mut waypoints = Vec::new();
        for tie in &end.ties {
            match tie.node {
                Node::Cell(cell) => {
                    let number = self.regions.of(self.cells, cell);
                    let region = &self.regions.all[number as usize];
                    waypoints.push((number, end.at.distance(region.center) * region.pace));
                }
                Node::Stop(stop) => {
                    waypoints
                        .extend(self.gates_around(stop).map(|(gate, time_s)| (gate, tie.cost_s + time_s)));
                }
            }
        }
        waypoints.dedup();
        waypoints
    }

    fn gates_around(&self, stop: u32) -> impl Iterator<Item = (u32, f32)> {
        let along = self.roads.pieces.of(stop).iter().filter_map(move |&first| {
            let (last, time_s) = self.overview.follow(self.roads, stop, first).try_fold(
                (stop, 0.0),
                |(_, time_s), (from, piece)| {
                    self.is_usable(from, piece).then_some((piece.to, time_s + piece.time_s))
                },
            )?;
            Some((self.overview.gate_at(last)?, time_s))
        });
        self.overview.gate_at(stop).map(|gate| (gate, 0.0)).into_iter().chain(along)
    }

    fn links_along(&self, start: &End, path: &[(u32, f32)]) -> Vec<Link> {
        let (to, time_s) = path[0];
        let first =
            Link { to, time_s, length_m: start.at.distance(self.overview.places[to as usize]), piece: None };
        let between = path.windows(2).filter_map(|pair| {
            let links = self.usable_links(pair[0].0).filter(|link| link.to == pair[1].0);
            links.min_by_key(|link| link.time_s.to_bits()).copied()
        });
        [first].into_iter().chain(between).collect()
    }
}
