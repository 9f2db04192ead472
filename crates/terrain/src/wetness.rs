//! A quick answer to whether a stretch of the map has any water.

use defilade_base::Vec2;

use crate::{Surface, Terrain};

/// Cells along the side of a block.
const BLOCK: usize = 8;

/// A summed-area table of the blocks that have water or a bridge.
#[derive(Clone, Debug)]
pub(crate) struct Wetness {
    /// One more than there are blocks in a row.
    stride: usize,
    /// How many such blocks lie southwest of each corner.
    sums: Vec<u32>,
}

impl Wetness {
    fn of(terrain: &Terrain) -> Self {
        let cols = terrain.grid().cols as usize;
        let stride = cols.div_ceil(BLOCK) + 1;
        let (mut sums, mut wet) = (vec![0; stride], vec![false; cols]);
        for band in terrain.surfaces().chunks(BLOCK * cols) {
            wet.fill(false);
            for row in band.chunks(cols) {
                for (wet, surface) in wet.iter_mut().zip(row) {
                    *wet |= matches!(surface, Surface::Water | Surface::Bridge);
                }
            }
            let mut in_band = 0;
            sums.push(0);
            for block in wet.chunks(BLOCK) {
                in_band += u32::from(block.contains(&true));
                sums.push(sums[sums.len() - stride] + in_band);
            }
        }
        Self { stride, sums }
    }
}

impl Terrain {
    /// True only if there is neither water nor a bridge in the box with the corners `low` and `high`. Water up to eight
    /// cells outside the box may make it false.
    pub fn is_clear_of_water(&self, low: Vec2, high: Vec2) -> bool {
        let Wetness { stride, sums } = self.wetness.get_or_init(|| Wetness::of(self));
        let [first, last] = [low, high].map(|corner| self.grid().cell_at(corner));
        let [west, south] = [first.col, first.row].map(|cell| cell as usize / BLOCK);
        let [east, north] = [last.col, last.row].map(|cell| cell as usize / BLOCK + 1);
        let sum = |col: usize, row: usize| sums[row * stride + col];
        sum(east, north) + sum(west, south) == sum(west, north) + sum(east, south)
    }
}

#[cfg(test)]
mod tests {
    use defilade_base::{Draws, vec2};

    use super::*;
    use crate::sketch::Sketch;

    #[test]
    fn a_box_is_clear_if_water_is_far_and_never_if_it_holds_some() {
        let terrain = Sketch::new(2030.0, 1010.0).river(&[(300.0, 0.0), (1900.0, 1010.0)]).build();
        let has_water = |low: Vec2, high: Vec2| {
            let mut cells = terrain.grid().cells_in_box(low, high);
            cells.any(|cell| terrain.surfaces()[terrain.grid().index(cell)] == Surface::Water)
        };
        let (mut draws, margin_m) = (Draws::new(1, "boxes"), BLOCK as f32 * terrain.grid().cell_m);
        let mut clear = 0;
        for _ in 0..500 {
            let low = vec2(draws.between(-50.0, 2000.0), draws.between(-50.0, 1000.0));
            let high = low + vec2(draws.between(60.0, 400.0), draws.between(60.0, 400.0));
            if terrain.is_clear_of_water(low, high) {
                assert!(!has_water(low, high), "{low} {high}");
                clear += 1;
            } else {
                assert!(has_water(low - margin_m, high + margin_m), "{low} {high}");
            }
        }
        assert!((100..450).contains(&clear), "{clear}");
    }
}
