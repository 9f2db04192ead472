//! The square lattices that the country is worked out on, whatever the map's own cell size.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use defilade_base::{Vec2, mix};
use rayon::prelude::*;

/// How far a loose node strays along each axis, in steps.
const STRAY: f32 = 0.3;
const NEIGHBORS: [(isize, isize); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// Nodes in a square, numbered row by row from the southwest.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    origin_m: f32,
    pub step_m: f32,
    pub side: usize,
}

impl Lattice {
    /// A lattice over a map of `size_m` and a margin around it.
    pub fn new(size_m: f32, margin_m: f32, step_m: f32) -> Self {
        Self { origin_m: -margin_m, step_m, side: ((size_m + 2.0 * margin_m) / step_m).ceil() as usize + 1 }
    }

    pub fn count(self) -> usize {
        self.side * self.side
    }

    pub fn position(self, node: usize) -> Vec2 {
        Vec2::new((node % self.side) as f32, (node / self.side) as f32) * self.step_m + self.origin_m
    }

    /// Each node's position, moved a little at random. Paths between these favor no direction.
    pub fn loose_positions(self, key: u64) -> Vec<Vec2> {
        self.map(|node, at| {
            let bits = mix(key, node as u64);
            let stray = Vec2::new(f32::from(bits as i16), f32::from((bits >> 16) as i16)) / 32768.0;
            at + stray * STRAY * self.step_m
        })
    }

    /// `at` in steps from the first node.
    fn scaled(self, at: Vec2) -> Vec2 {
        ((at - self.origin_m) / self.step_m).clamp(Vec2::ZERO, Vec2::splat((self.side - 1) as f32))
    }

    pub fn nearest(self, at: Vec2) -> usize {
        let scaled = self.scaled(at) + 0.5;
        scaled.y as usize * self.side + scaled.x as usize
    }

    /// The nodes around `node`, eight unless it lies on the rim.
    pub fn neighbors(self, node: usize) -> impl Iterator<Item = usize> {
        let (col, row) = (node % self.side, node / self.side);
        NEIGHBORS.iter().filter_map(move |&(east, north)| {
            let (col, row) = (col.wrapping_add_signed(east), row.wrapping_add_signed(north));
            (col < self.side && row < self.side).then(|| row * self.side + col)
        })
    }

    /// The nodes in a box, or at most half a step outside it, with their positions.
    pub fn in_box(self, low: Vec2, high: Vec2) -> impl Iterator<Item = (usize, Vec2)> {
        let (first, last) = (self.scaled(low) + 0.5, self.scaled(high) + 0.5);
        (first.y as usize..=last.y as usize).flat_map(move |row| {
            (first.x as usize..=last.x as usize).map(move |col| {
                (row * self.side + col, Vec2::new(col as f32, row as f32) * self.step_m + self.origin_m)
            })
        })
    }

    /// A value for each node, from its number and position.
    pub fn map<T: Send>(self, value: impl Fn(usize, Vec2) -> T + Sync) -> Vec<T> {
        (0..self.count()).into_par_iter().map(|node| value(node, self.position(node))).collect()
    }
}

/// A smooth field, given by a value at each node.
#[derive(Clone)]
pub(super) struct Layer {
    pub lattice: Lattice,
    pub values: Vec<f32>,
}

impl Layer {
    /// The value at `at`, on a cubic B-spline, which shows no trace of the lattice.
    pub fn at(&self, at: Vec2) -> f32 {
        let side = self.lattice.side;
        let scaled = self.lattice.scaled(at).clamp(Vec2::ONE, Vec2::splat(side as f32 - 2.01));
        let (col, row) = (scaled.x as usize, scaled.y as usize);
        let (across, up) = (spline_weights(scaled.x - col as f32), spline_weights(scaled.y - row as f32));
        let along_row = |offset: usize| {
            let values = &self.values[(row + offset - 1) * side + col - 1..][..4];
            values.iter().zip(across).map(|(value, weight)| value * weight).sum::<f32>()
        };
        (0..4).map(|offset| along_row(offset) * up[offset]).sum()
    }

    /// The value at the node nearest to `at`.
    pub fn nearest(&self, at: Vec2) -> f32 {
        self.values[self.lattice.nearest(at)]
    }

    /// The rise per meter east and north.
    pub fn gradient(&self, at: Vec2) -> Vec2 {
        let rise = |axis: Vec2| self.at(at + axis * 20.0) - self.at(at - axis * 20.0);
        Vec2::new(rise(Vec2::X), rise(Vec2::Y)) / 40.0
    }

    /// Each pass spreads a value with a variance of half a step squared.
    pub fn blurred(mut self, passes: u32) -> Self {
        let mut next = self.values.clone();
        let side = self.lattice.side;
        for _ in 0..passes {
            next.par_chunks_mut(side).enumerate().for_each(|(row, blurred)| {
                let line = |row: usize| &self.values[row.min(side - 1) * side..][..side];
                let (south, here, north) = (line(row.saturating_sub(1)), line(row), line(row + 1));
                let column = |col: usize| south[col] + 2.0 * here[col] + north[col];
                for (col, value) in blurred.iter_mut().enumerate() {
                    let beside = column(col.saturating_sub(1)) + column((col + 1).min(side - 1));
                    *value = (beside + 2.0 * column(col)) / 16.0;
                }
            });
            std::mem::swap(&mut self.values, &mut next);
        }
        self
    }
}

fn spline_weights(share: f32) -> [f32; 4] {
    let outer = |t: f32| t * t * t / 6.0;
    let inner = |t: f32| 2.0 / 3.0 - t * t * (1.0 - t / 2.0);
    [outer(1.0 - share), inner(share), inner(1.0 - share), outer(share)]
}

/// Nodes waiting their turn, cheapest first. Costs must not be negative: they are ordered by their bits.
#[derive(Default)]
pub(super) struct Frontier(BinaryHeap<Reverse<u64>>);

impl Frontier {
    pub fn push(&mut self, cost: f32, node: usize) {
        self.0.push(Reverse(u64::from(cost.to_bits()) << 32 | node as u64));
    }

    pub fn pop(&mut self) -> Option<(f32, usize)> {
        self.0.pop().map(|Reverse(key)| (f32::from_bits((key >> 32) as u32), key as u32 as usize))
    }
}
