//! Lower bounds on travel time from the triangle inequality (Goldberg and Harrelson's ALT).
//!
//! Distance at top speed is a poor bound where most ground is slow. These stay true when bridges drop.

use defilade_base::{Vec2, vec2};

use crate::frontier::{Frontier, NO_NODE};
use crate::overview::Overview;

const COUNT: usize = 8;

/// The time from each landmark to one node; 0 where there is no way.
pub(crate) type Times = [f32; COUNT];

/// Times from nodes at the corners and sides of the map to every node of the overview.
pub(crate) struct Landmarks(Vec<Times>);

impl Landmarks {
    pub(crate) fn bake(overview: &Overview, size_m: Vec2) -> Self {
        let node_count = overview.places.len();
        let mut times = vec![[0.0; COUNT]; node_count];
        let largest_m2 = overview.areas_m2.iter().copied().fold(0.0, f32::max);
        let on_mainland = |&node: &usize| overview.areas_m2[overview.labels[node] as usize] == largest_m2;
        let mut frontier = Frontier::default();
        for (landmark, (east, north)) in crate::cells::MOVES.into_iter().enumerate() {
            let rim = (vec2(east as f32, north as f32) + 1.0) * size_m / 2.0;
            let distance = |&node: &usize| overview.places[node].distance_squared(rim).to_bits();
            let Some(start) = (0..node_count).filter(on_mainland).min_by_key(distance) else { break };
            frontier.reset(node_count);
            frontier.offer(start as u32, NO_NODE, 0.0, || 0.0);
            while let Some((node, time_s)) = frontier.settle() {
                times[node as usize][landmark] = time_s;
                for link in overview.links.of(node) {
                    frontier.offer(link.to, node, time_s + link.time_s, || 0.0);
                }
            }
        }
        Self(times)
    }

    /// The times to a goal that lies the given time beyond any of some nodes.
    pub(crate) fn times_to(&self, ways_in: &[(u32, f32)]) -> Times {
        std::array::from_fn(|landmark| {
            let times = ways_in.iter().map(|&(node, time_s)| self.0[node as usize][landmark] + time_s);
            times.fold(f32::INFINITY, f32::min)
        })
    }

    /// No way from `node` to `goal` is faster than this.
    #[inline]
    pub(crate) fn least_time_s(&self, node: u32, goal: &Times) -> f32 {
        goal.iter().zip(&self.0[node as usize]).map(|(goal, here)| goal - here).fold(0.0, f32::max)
    }
}
