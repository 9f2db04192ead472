//! A weight such as tactical routes use.

use defilade_base::{Draws, Vec2, vec2};
use defilade_terrain::Terrain;
use defilade_terrain::sight::Spot;

/// Places that see the ground around them.
pub struct Threats<'a> {
    terrain: &'a Terrain,
    eyes: [Spot; 3],
}

impl<'a> Threats<'a> {
    pub fn new(terrain: &'a Terrain, seed: u64) -> Self {
        let mut draws = Draws::new(seed, "threats");
        let eye = |_| Spot::new(vec2(draws.uniform(), draws.uniform()) * terrain.grid().size_m(), 15.0);
        Self { terrain, eyes: std::array::from_fn(eye) }
    }

    /// From 1 in dead ground to 19 in sight of them all, the same throughout a cell.
    pub fn weight(&self, at: Vec2) -> f32 {
        let grid = self.terrain.grid();
        let target = Spot::new(grid.center(grid.cell_at(at)), 2.5);
        let seen: f32 = self.eyes.iter().map(|&eye| self.terrain.ground().visibility(eye, target)).sum();
        1.0 + 6.0 * seen
    }
}
