//! Laying roads over the ground, one after another, each making use of those before.

use std::collections::BTreeMap;

use defilade_base::{Vec2, math};
use defilade_terrain::RoadClass;

use super::Land;
use super::crossings::Crossing;
use super::lattice::{Frontier, Lattice};
use super::noise::smoothstep;

/// What a meter of existing road costs, against 1 for new road on the best ground.
const REUSE: f32 = 0.72;
/// The grade that doubles the cost of a road.
const EASY_GRADE: f32 = 0.06;
/// The length of road that a new bridge is worth.
const BRIDGE_M: f32 = 900.0;
/// The length of road that a turn of 120 degrees is worth.
const HAIRPIN_M: f32 = 500.0;
/// How far roads keep from rivers and ponds.
pub(super) const BANK_M: f32 = 14.0;

/// The roads so far, as links between the nodes of a lattice.
pub(super) struct Router<'a> {
    land: &'a Land,
    pub lattice: Lattice,
    pub positions: Vec<Vec2>,
    /// For each node on a road, its neighbors along roads.
    pub links: BTreeMap<usize, Vec<(usize, RoadClass)>>,
    /// For each node on a bridge's approach, the node across the river.
    pub spans: BTreeMap<usize, (usize, Crossing)>,
    nodes: Vec<Node>,
    /// Per node, the cost to reach it and the node before. Infinite between searches.
    reached: Vec<(f32, u32)>,
}

#[derive(Clone, Copy)]
struct Node {
    height_m: f32,
    /// The cost of a level meter here; infinite where no road may go.
    toll: f32,
    by_water: bool,
    on_road: bool,
    by_road: bool,
}

impl<'a> Router<'a> {
    pub fn new(land: &'a Land, crossings: &[Crossing]) -> Self {
        let Land { plan, relief, water } = land;
        let lattice =
            Lattice::new(plan.size_m, 0.0, plan.size_m / (plan.size_m / relief.floor.lattice.step_m).ceil());
        let mut positions = lattice.loose_positions(plan.draws("roads").bits());
        let mut spans = BTreeMap::new();
        for crossing in crossings {
            let [left, right] = crossing.approaches.map(|at| lattice.nearest(at));
            if left != right && !spans.contains_key(&left) && !spans.contains_key(&right) {
                [positions[left], positions[right]] = crossing.approaches;
                spans.extend([(left, (right, *crossing)), (right, (left, *crossing))]);
            }
        }
        let holdings = plan.noise("holdings", 650.0, 2);
        let nodes = lattice.map(|node, regular| {
            let at = positions[node];
            let open = plan.inside_m(regular) > 1.0 && water.barriers.clear(at, BANK_M);
            let wet = 0.5 * relief.floor.at(at) + 2.0 * f32::from(!water.streams.clear(at, 32.0));
            let by_edge = smoothstep(350.0, 0.0, plan.inside_m(at));
            let toll = 1.0 + wet + by_edge + 1.5 * relief.slope(at) + (0.3 + holdings.at(at)).max(0.0);
            Node {
                height_m: relief.heights_m.at(at),
                toll: if open { toll } else { f32::INFINITY },
                by_water: !water.barriers.clear(at, BANK_M + 1.5 * lattice.step_m),
                on_road: false,
                by_road: false,
            }
        });
        let reached = vec![(f32::INFINITY, 0); lattice.count()];
        Self { land, lattice, positions, links: BTreeMap::new(), spans, nodes, reached }
    }

    /// Whether a road may pass through `node`.
    pub fn is_open(&self, node: usize) -> bool {
        self.nodes[node].toll.is_finite()
    }

    /// The cheapest way from `start` to `goal`, or with no goal to any road. It is searched for by A*, no
    /// further than `budget` meters of easy road would go.
    pub fn find(&mut self, start: usize, goal: Option<usize>, budget: f32) -> Option<Vec<usize>> {
        let target = goal.map(|goal| self.positions[goal]);
        let least_left = |at: Vec2| target.map_or(0.0, |target| REUSE * at.distance(target));
        let mut frontier = Frontier::default();
        let mut touched = vec![start];
        self.reached[start] = (0.0, start as u32);
        frontier.push(least_left(self.positions[start]), start);
        let mut found = None;
        while let Some((estimate, node)) = frontier.pop().filter(|&(estimate, _)| estimate <= budget) {
            let cost = self.reached[node].0;
            if estimate > cost + least_left(self.positions[node]) {
                continue;
            }
            if goal.map_or(self.nodes[node].on_road, |goal| goal == node) {
                found = Some(self.way_to(node));
                break;
            }
            let span = self.nodes[node].by_water.then(|| self.spans.get(&node)).flatten();
            let across = span.map(|&(across, _)| across);
            for next in self.lattice.neighbors(node).chain(across) {
                if self.reached[next].0 <= cost {
                    continue;
                }
                let straight = cost + self.step_cost(node, next, across == Some(next));
                if straight >= self.reached[next].0 {
                    continue;
                }
                let total = straight + self.turn_cost(node, next);
                if total < self.reached[next].0 {
                    self.reached[next] = (total, node as u32);
                    touched.push(next);
                    frontier.push(total + least_left(self.positions[next]), next);
                }
            }
        }
        touched.into_iter().for_each(|node| self.reached[node].0 = f32::INFINITY);
        found
    }

    fn way_to(&self, end: usize) -> Vec<usize> {
        let before = |&node: &usize| Some(self.reached[node].1 as usize).filter(|&before| before != node);
        std::iter::successors(Some(end), before).collect()
    }

    fn step_cost(&self, from: usize, to: usize, is_span: bool) -> f32 {
        let (a, b) = (self.positions[from], self.positions[to]);
        let (here, there) = (self.nodes[from], self.nodes[to]);
        let length_m = a.distance(b).max(1.0);
        let steepness = (there.height_m - here.height_m) / length_m / EASY_GRADE;
        if self.is_linked(from, to) {
            return REUSE * length_m * (1.0 + 0.3 * steepness * steepness);
        }
        if is_span {
            return length_m + BRIDGE_M;
        }
        let wades =
            || (here.by_water || there.by_water) && !self.land.water.barriers.clear_between(a, b, BANK_M);
        if here.by_road && self.crosses_road(from, to) || wades() {
            return f32::INFINITY;
        }
        let climb = steepness * steepness;
        // Charging for ground beside a road makes a new one meet it squarely.
        length_m * (there.toll + climb + climb * climb / 16.0 + 2.5 * f32::from(there.by_road))
    }

    /// Sharp turns are dear, so that a road climbs in a few long traverses instead of many short ones.
    fn turn_cost(&self, node: usize, next: usize) -> f32 {
        let [before, here, after] = [self.reached[node].1 as usize, node, next].map(|it| self.positions[it]);
        let (Some(arriving), Some(leaving)) =
            ((here - before).try_normalize(), (after - here).try_normalize())
        else {
            return 0.0;
        };
        HAIRPIN_M * (0.5 - arriving.dot(leaving)).max(0.0)
    }

    pub fn is_linked(&self, from: usize, to: usize) -> bool {
        self.nodes[from].on_road
            && self.nodes[to].on_road
            && self.links[&from].iter().any(|link| link.0 == to)
    }

    /// Whether a road takes the other diagonal of the square that this step cuts across.
    fn crosses_road(&self, from: usize, to: usize) -> bool {
        let side = self.lattice.side;
        let (from_col, to_col) = (from % side, to % side);
        self.is_linked(from - from_col + to_col, to - to_col + from_col)
    }

    /// How much new road `way` would lay within `margin_m` of the map's edge.
    pub fn length_by_edge_m(&self, way: &[usize], margin_m: f32) -> f32 {
        let is_new = |&&node: &&usize| {
            !self.nodes[node].on_road && self.land.plan.inside_m(self.positions[node]) < margin_m
        };
        way.iter().filter(is_new).count() as f32 * self.lattice.step_m
    }

    pub fn crosses_river(&self, way: &[usize]) -> bool {
        way.windows(2).any(|pair| self.spans.get(&pair[0]).is_some_and(|span| span.0 == pair[1]))
    }

    /// The steepest grade over any four steps of a way.
    pub fn worst_grade(&self, way: &[usize]) -> f32 {
        let grades = way.windows(5).map(|run| {
            let rise_m = self.nodes[run[4]].height_m - self.nodes[run[0]].height_m;
            rise_m.abs() / self.positions[run[0]].distance(self.positions[run[4]])
        });
        grades.fold(0.0, f32::max)
    }

    pub fn length_m(&self, way: &[usize]) -> f32 {
        math::line_length(&way.iter().map(|&node| self.positions[node]).collect::<Vec<_>>())
    }

    /// Builds a road along `way`. Stretches that exist keep their class, so build the best roads first.
    pub fn build(&mut self, way: &[usize], class: RoadClass) {
        for pair in way.windows(2) {
            if self.is_linked(pair[0], pair[1]) {
                continue;
            }
            for (node, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                self.links.entry(node).or_default().push((other, class));
                self.nodes[node].on_road = true;
                self.lattice.neighbors(node).for_each(|beside| self.nodes[beside].by_road = true);
            }
        }
    }

    /// Removes the roads at all nodes but those to `keep`, which must be whole networks.
    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        self.links.keys().for_each(|&node| self.nodes[node].on_road = keep(node));
        self.links.retain(|&node, _| keep(node));
    }
}
