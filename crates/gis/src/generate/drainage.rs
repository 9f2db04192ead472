//! Ground in balance with the water that runs off it.
//!
//! Where erosion has run its course, a valley's slope falls as a power of its catchment (Flint's law, the
//! steady state of stream-power erosion). So the ground is raised from its outlets, each node to the least
//! height that its slope allows over a neighbor. That leaves no pit and no step at a watershed, and it
//! gives the catchments from which the next, better slopes follow.

use defilade_base::Vec2;

use super::lattice::{Frontier, Lattice};

/// Heights, and where the water goes.
pub(super) struct Drainage {
    pub heights_m: Vec<f32>,
    /// The node that each drains to; itself for an outlet.
    pub receivers: Vec<u32>,
    pub catchments_km2: Vec<f32>,
}

impl Drainage {
    /// Raises the ground from `outlets`, which are nodes with their heights. `slope` is asked for a node's
    /// slope, given the height just below it and the height of the outlet that it would drain to.
    pub fn raise(
        lattice: Lattice,
        positions: &[Vec2],
        outlets: &[(usize, f32)],
        slope: impl Fn(usize, f32, f32) -> f32,
    ) -> Self {
        let mut heights_m = vec![f32::INFINITY; lattice.count()];
        let mut receivers: Vec<u32> = (0..lattice.count() as u32).collect();
        let mut settled = vec![false; lattice.count()];
        let mut frontier = Frontier::default();
        for &(node, height_m) in outlets {
            if !std::mem::replace(&mut settled[node], true) {
                heights_m[node] = height_m;
                frontier.push(height_m, node);
            }
        }
        let mut outlets_m = heights_m.clone();
        let mut upward = Vec::with_capacity(lattice.count());
        while let Some((height_m, node)) = frontier.pop() {
            if height_m > heights_m[node] {
                continue;
            }
            settled[node] = true;
            upward.push(node as u32);
            let outlet_m = outlets_m[receivers[node] as usize];
            outlets_m[node] = outlet_m;
            for next in lattice.neighbors(node).filter(|&next| !settled[next]) {
                let raised_m =
                    height_m + slope(next, height_m, outlet_m) * positions[node].distance(positions[next]);
                if raised_m < heights_m[next] {
                    (heights_m[next], receivers[next]) = (raised_m, node as u32);
                    frontier.push(raised_m, next);
                }
            }
        }
        let mut catchments_km2 = vec![lattice.step_m * lattice.step_m / 1e6; lattice.count()];
        for &node in upward.iter().rev().filter(|&&node| receivers[node as usize] != node) {
            catchments_km2[receivers[node as usize] as usize] += catchments_km2[node as usize];
        }
        Self { heights_m, receivers, catchments_km2 }
    }

    /// The nodes that drain straight into `node` with a catchment of at least `least_km2`, largest last.
    pub fn feeders(&self, lattice: Lattice, node: usize, least_km2: f32) -> Vec<usize> {
        let feeds =
            |&next: &usize| self.receivers[next] as usize == node && self.catchments_km2[next] >= least_km2;
        let mut feeders: Vec<usize> = lattice.neighbors(node).filter(feeds).collect();
        feeders.sort_by(|&a, &b| self.catchments_km2[a].total_cmp(&self.catchments_km2[b]));
        feeders
    }
}
