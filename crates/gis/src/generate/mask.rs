//! Joining many small shapes into a few clean outlines.
//!
//! Shapes are painted with soft edges, and the outline runs where the paint is half as strong as it can
//! be. It passes between the nodes, so a straight edge stays straight at any angle.

use defilade_base::{Vec2, math};
use defilade_terrain::Polygon;

use super::capsules::Capsule;
use super::lattice::Lattice;
use super::line;
use super::parcels::Parcel;

const STEP_M: f32 = 12.5;
/// Above this many nodes on a side, the step grows instead.
const MOST_STEPS: f32 = 6400.0;
const HALF: u8 = 128;
/// How far a finished outline may stray from the traced one.
const TOLERANCE_M: f32 = 2.5;

/// How much of each node's surroundings is covered, from 0 to 255.
pub(super) struct Mask {
    lattice: Lattice,
    cover: Vec<u8>,
}

/// One connected piece of a mask.
pub(super) struct Patch {
    pub shape: Polygon,
    pub area_ha: f32,
    /// A point well inside it.
    pub heart: Vec2,
}

impl Mask {
    pub fn new(size_m: f32) -> Self {
        let step_m = STEP_M.max(size_m / MOST_STEPS);
        let lattice = Lattice::new(size_m, 4.0 * step_m, step_m);
        Self { lattice, cover: vec![0; lattice.count()] }
    }

    /// The paint for a point that lies `depth_m` inside a shape.
    fn paint(&self, depth_m: f32) -> u8 {
        (255.0 * (0.5 + depth_m / (2.0 * self.lattice.step_m))) as u8
    }

    /// Parcels add up, so that no seam shows between two. A parcel must have an area.
    pub fn add_parcel(&mut self, parcel: &Parcel) {
        let (low, high) = Polygon::new(parcel.0.clone()).bounds();
        let depth_m = parcel.depth_gauge();
        for (node, at) in self.lattice.in_box(low - self.lattice.step_m, high + self.lattice.step_m) {
            self.cover[node] = self.cover[node].saturating_add(self.paint(depth_m(at)));
        }
    }

    pub fn add(&mut self, capsule: Capsule) {
        let (low, high) = capsule.bounds(self.lattice.step_m);
        for (node, at) in self.lattice.in_box(low, high) {
            self.cover[node] = self.cover[node].max(self.paint(-capsule.gap_m(at)));
        }
    }

    pub fn subtract(&mut self, other: &Self) {
        self.cover.iter_mut().zip(&other.cover).for_each(|(own, other)| *own = (*own).min(255 - other));
    }

    /// Repaints every node, given its position and its cover from 0 to 1.
    pub fn repaint(&mut self, cover: impl Fn(Vec2, f32) -> f32 + Sync) {
        self.cover =
            self.lattice.map(|node, at| (255.0 * cover(at, f32::from(self.cover[node]) / 255.0)) as u8);
    }

    /// The connected pieces of at least `least_ha`, with their holes of at least that size.
    pub fn patches(mut self, least_ha: f32) -> Vec<Patch> {
        let side = self.lattice.side;
        // A bare rim closes every outline.
        for index in 0..side {
            for node in [index, index * side, index * side + side - 1, (side - 1) * side + index] {
                self.cover[node] = 0;
            }
        }
        let mut marks = vec![0; self.cover.len()];
        let mut patches = Vec::new();
        for first in 0..self.cover.len() {
            if self.cover[first] >= HALF && marks[first] == 0 {
                let nodes = self.flood(first, &mut marks);
                let area_ha = nodes.len() as f32 * self.lattice.step_m * self.lattice.step_m / 10_000.0;
                let rings =
                    if area_ha < least_ha { Vec::new() } else { self.rings(&nodes, &mut marks, least_ha) };
                if !rings.is_empty() {
                    let heart = self.heart(&nodes, &rings);
                    patches.push(Patch { shape: Polygon { rings }, area_ha, heart });
                }
            }
        }
        patches
    }

    /// The node one step from `node`; directions count counterclockwise from the south.
    fn step(&self, node: usize, direction: usize) -> usize {
        [node - self.lattice.side, node + 1, node + self.lattice.side, node - 1][direction % 4]
    }

    /// The covered nodes that hang together with `first`. Sets bit 4 of their marks.
    fn flood(&self, first: usize, marks: &mut [u8]) -> Vec<usize> {
        let mut nodes = vec![first];
        marks[first] = 1 << 4;
        let mut done = 0;
        while let Some(&node) = nodes.get(done) {
            for next in (0..4).map(|direction| self.step(node, direction)) {
                if self.cover[next] >= HALF && marks[next] == 0 {
                    marks[next] = 1 << 4;
                    nodes.push(next);
                }
            }
            done += 1;
        }
        nodes
    }

    /// The outer ring comes first, because the first node's south side is on it.
    fn rings(&self, nodes: &[usize], marks: &mut [u8], least_ha: f32) -> Vec<Vec<Vec2>> {
        let mut rings = Vec::new();
        for (node, direction) in nodes.iter().flat_map(|&node| (0..4).map(move |direction| (node, direction)))
        {
            if self.cover[self.step(node, direction)] < HALF && marks[node] & 1 << direction == 0 {
                let mut ring = Parcel(line::simplify(&self.trace(node, direction, marks), TOLERANCE_M));
                ring.0.pop();
                if ring.0.len() >= 3 && (rings.is_empty() || ring.area_ha().abs() >= least_ha) {
                    rings.push(ring.0);
                }
            }
        }
        rings
    }

    /// Walks once around an outline, marking each side of a node that it passes (marching squares).
    fn trace(&self, mut node: usize, mut direction: usize, marks: &mut [u8]) -> Vec<Vec2> {
        let mut ring = Vec::new();
        while marks[node] & 1 << direction == 0 {
            marks[node] |= 1 << direction;
            let outside = self.step(node, direction);
            let (inner, outer) = (f32::from(self.cover[node]), f32::from(self.cover[outside]));
            let share = (inner - f32::from(HALF) + 0.5) / (inner - outer);
            ring.push(self.lattice.position(node).lerp(self.lattice.position(outside), share));
            let ahead = self.step(node, direction + 1);
            (node, direction) = if self.cover[ahead] < HALF {
                (node, (direction + 1) % 4)
            } else if self.cover[self.step(ahead, direction)] < HALF {
                (ahead, direction)
            } else {
                (self.step(ahead, direction), (direction + 3) % 4)
            };
        }
        ring.push(ring[0]);
        ring
    }

    /// Of a sample of `nodes`, the one furthest from the outline.
    fn heart(&self, nodes: &[usize], rings: &[Vec<Vec2>]) -> Vec2 {
        let depth_m = |at: &Vec2| {
            let edges = rings.iter().flat_map(|ring| ring.windows(2));
            edges.map(|edge| math::distance_to_segment(*at, edge[0], edge[1]) as u32).min()
        };
        let sample = nodes.iter().step_by(nodes.len() / 60 + 1).map(|&node| self.lattice.position(node));
        sample.max_by_key(depth_m).unwrap_or_default()
    }
}
