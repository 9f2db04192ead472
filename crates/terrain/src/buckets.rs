//! Finding the few roads or buildings near a place.

use defilade_base::Vec2;

use crate::Grid;

/// The least side of a bucket. A village street puts a handful of items in one.
const BUCKET_M: f32 = 40.0;
/// Keeps the table small on very large maps.
const MOST_PER_SIDE: f32 = 2048.0;

/// Items listed under each square of a coarse grid that their box touches.
#[derive(Clone, Debug)]
pub(crate) struct Buckets<T> {
    grid: Grid,
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Buckets<T> {
    /// Indexes items by the southwest and northeast corners of their boxes.
    pub(crate) fn new(map: &Grid, boxes: impl Iterator<Item = (T, Vec2, Vec2)>) -> Self {
        let cell_m = BUCKET_M.max(map.size_m().max_element() / MOST_PER_SIDE);
        let count = (map.size_m() / cell_m).ceil();
        let grid = Grid { cell_m, cols: count.x as u32, rows: count.y as u32, ..*map };
        let mut entries: Vec<(u32, T)> = boxes
            .flat_map(|(item, low, high)| {
                grid.cells_in_box(low, high).map(move |cell| (grid.index(cell) as u32, item))
            })
            .collect();
        entries.sort_by_key(|&(bucket, _)| bucket);
        let mut starts = vec![0; grid.cell_count() + 1];
        for &(bucket, _) in &entries {
            starts[bucket as usize + 1] += 1;
        }
        for bucket in 1..starts.len() {
            starts[bucket] += starts[bucket - 1];
        }
        Self { grid, starts, items: entries.into_iter().map(|(_, item)| item).collect() }
    }

    /// The items that may cover `at`.
    #[inline]
    pub(crate) fn at(&self, at: Vec2) -> &[T] {
        self.bucket(self.grid.index(self.grid.cell_at(at)))
    }

    /// The items that may touch a box. One can come more than once.
    pub(crate) fn in_box(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = T> {
        self.grid.cells_in_box(low, high).flat_map(|cell| self.bucket(self.grid.index(cell))).copied()
    }

    /// The items that may touch a segment. One can come more than once.
    pub(crate) fn along(&self, a: Vec2, b: Vec2) -> impl Iterator<Item = T> {
        self.grid.cells_along(a, b).flat_map(|cell| self.bucket(self.grid.index(cell))).copied()
    }

    #[inline]
    fn bucket(&self, index: usize) -> &[T] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}
