//! Runs of equal cells that hang together.

use super::{AROUND, Layer};

const UNSEEN: u32 = u32::MAX;

/// The regions of a layer. Cells of one region are joined by their sides.
pub(crate) struct Regions {
    /// The region of each cell. They are numbered in the order of their first cells.
    pub(crate) ids: Layer<u32>,
    /// By region: its first cell, and how many it has.
    pub(crate) firsts: Vec<usize>,
    pub(crate) sizes: Vec<u32>,
}

impl Regions {
    pub(crate) fn of<T: Copy + PartialEq + Send + Sync>(layer: &Layer<T>) -> Self {
        let mut ids = Layer::filled(layer.grid, UNSEEN);
        let (mut firsts, mut sizes, mut open) = (Vec::new(), Vec::new(), Vec::new());
        for first in 0..layer.values.len() {
            if ids.values[first] != UNSEEN {
                continue;
            }
            let (id, mut size) = (firsts.len() as u32, 0);
            ids.values[first] = id;
            open.push(first);
            while let Some(index) = open.pop() {
                size += 1;
                let cell = layer.cell(index);
                for next in AROUND.into_iter().step_by(2).filter_map(|step| layer.beside(cell, step)) {
                    if ids.values[next] == UNSEEN && layer.values[next] == layer.values[first] {
                        ids.values[next] = id;
                        open.push(next);
                    }
                }
            }
            firsts.push(first);
            sizes.push(size);
        }
        Self { ids, firsts, sizes }
    }

    pub(crate) fn area_m2(&self, region: usize) -> f32 {
        self.sizes[region] as f32 * self.ids.grid.cell_m * self.ids.grid.cell_m
    }
}

impl<T: Copy + PartialEq + Send + Sync> Layer<T> {
    /// Lets the larger regions grow over those smaller than `least_m2`. A region with a cell that `stays` is
    /// never too small.
    pub(crate) fn sieve(&mut self, least_m2: f32, stays: impl Fn(usize) -> bool) {
        let regions = Regions::of(self);
        let mut is_kept: Vec<bool> =
            (0..regions.sizes.len()).map(|id| regions.area_m2(id) >= least_m2).collect();
        for (index, &id) in regions.ids.values.iter().enumerate() {
            is_kept[id as usize] = is_kept[id as usize] || stays(index);
        }
        let mut settled: Vec<bool> = regions.ids.values.iter().map(|&id| is_kept[id as usize]).collect();
        let mut left: Vec<usize> = (0..settled.len()).filter(|&index| !settled[index]).collect();
        loop {
            let source = |index: usize| {
                let sides = self.around(index).into_iter().step_by(2).flatten();
                sides.filter(|&next| settled[next]).min_by_key(|&next| stays(next))
            };
            let taken: Vec<(usize, usize)> =
                left.iter().filter_map(|&index| Some((index, source(index)?))).collect();
            if taken.is_empty() {
                return;
            }
            for (index, source) in taken {
                (self.values[index], settled[index]) = (self.values[source], true);
            }
            left.retain(|&index| !settled[index]);
        }
    }
}
