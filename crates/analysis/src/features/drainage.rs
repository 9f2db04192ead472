//! Flow direction and accumulation.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::SQRT_2;

use crate::Layer;

/// Where water runs. Every cell drains to the map's edge: out of a hollow, by the lowest way.
pub(super) struct Drainage {
    /// By cell: the next one downstream, or itself at the edge.
    down: Vec<usize>,
    /// By cell: how many drain through it.
    pub(super) catchment: Vec<u32>,
}

impl Drainage {
    /// Floods inward from the edge, always at the lowest cell reached. Hollows are not filled, so a line
    /// through one keeps to its bottom.
    pub(super) fn of(heights: &Layer<f32>) -> Self {
        let count = heights.values.len();
        let (mut down, mut done) = (vec![usize::MAX; count], vec![false; count]);
        let (mut order, mut shore) = (Vec::with_capacity(count), BinaryHeap::new());
        // On a flat, the cell that was reached first goes first.
        let mut turns = 0_u32..;
        let mut entry =
            |index: usize| Reverse(((heights.values[index] * 1024.0) as i32, turns.next(), index as u32));
        for index in (0..count).filter(|&index| heights.around(index).contains(&None)) {
            down[index] = index;
            shore.push(entry(index));
        }
        while let Some(Reverse((_, _, index))) = shore.pop() {
            let (index, mut steepest) = (index as usize, 0.0);
            for (way, next) in heights.around(index).into_iter().enumerate() {
                let Some(next) = next else { continue };
                let fall = (heights.values[index] - heights.values[next]) / [1.0, SQRT_2][way % 2];
                if down[next] == usize::MAX {
                    down[next] = index;
                    shore.push(entry(next));
                } else if done[next] && fall > steepest && down[index] != index {
                    (down[index], steepest) = (next, fall);
                }
            }
            done[index] = true;
            order.push(index);
        }
        let mut catchment = vec![1; count];
        for &index in order.iter().rev().filter(|&&index| down[index] != index) {
            catchment[down[index]] += catchment[index];
        }
        Self { down, catchment }
    }

    /// The channels that drain at least `least_cells`, downstream. Where two meet, the larger goes on and the
    /// smaller ends on it.
    pub(super) fn channels(&self, least_cells: u32) -> Vec<Vec<usize>> {
        let is_channel = |index: &usize| self.catchment[*index] >= least_cells;
        let mut main_source: Vec<Option<usize>> = vec![None; self.down.len()];
        for index in (0..self.down.len()).filter(is_channel).filter(|&index| self.down[index] != index) {
            let source = &mut main_source[self.down[index]];
            if source.is_none_or(|other| self.catchment[other] < self.catchment[index]) {
                *source = Some(index);
            }
        }
        let heads = (0..self.down.len()).filter(is_channel).filter(|&index| main_source[index].is_none());
        let channel = |head: usize| {
            let (mut cells, mut here) = (vec![head], head);
            while self.down[here] != here {
                cells.push(self.down[here]);
                if main_source[self.down[here]] != Some(here) {
                    break;
                }
                here = self.down[here];
            }
            cells
        };
        heads.map(channel).collect()
    }
}
