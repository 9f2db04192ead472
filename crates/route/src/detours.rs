//! A long plain route that meets ditches, mended around each of them.
//!
//! Ditches only ever add time. So if the detours add little to the way without ditches, the result is about as
//! near to the best as that way was, and the search of its whole length is spared.

use defilade_base::Vec2;

use crate::cells::CLEARANCE_M;
use crate::ends::End;
use crate::fine::Leg;
use crate::frontier::Frontier;
use crate::query::{Node, Query};

/// A detour leaves the way this many cells before a ditch, and joins it as many beyond.
const AROUND_CELLS: f32 = 90.0;
/// A way of fewer cells than this is as soon searched whole.
const SHORTEST_CELLS: f32 = 400.0;
/// The detours may add this share to the time.
const MOST_ADDED: f32 = 0.08;

impl Query<'_> {
    /// The `plain` legs with detours, if the way is long and those cost little.
    pub(crate) fn with_detours(
        &self,
        frontier: &mut Frontier,
        start: &End,
        goal: &End,
        plain: &[Leg],
    ) -> Option<Vec<Leg>> {
        (start.at.distance(goal.at) >= SHORTEST_CELLS * self.cells.grid.cell_m).then_some(())?;
        let by_ditches =
            from_each(start.at, plain).filter(|(from, leg)| self.nears_ditch(*from, leg.to, CLEARANCE_M));
        let hindered: Vec<Vec2> = by_ditches.map(|(_, leg)| leg.to).collect();
        let around_m = AROUND_CELLS * self.cells.grid.cell_m;
        let is_clear =
            |leg: &Leg| self.ends_on_ground(leg) && hindered.iter().all(|at| at.distance(leg.to) > around_m);

        let mut legs: Vec<Leg> = Vec::with_capacity(plain.len());
        for stretch in plain.split_inclusive(is_clear) {
            let (from, last) = (legs.last().map_or(start.at, |leg| leg.to), stretch[stretch.len() - 1]);
            if !self.passes_ditch(from, stretch) {
                legs.extend(stretch);
                continue;
            }
            let leaving = if legs.is_empty() { start.clone() } else { self.end_at(from) };
            let joining = if last.node.is_none() { goal.clone() } else { self.end_at(last.to) };
            legs.extend(self.corridor_way(frontier, &leaving, &joining)?);
            legs.last_mut()?.node = last.node;
        }
        let least_s: f32 = from_each(start.at, plain).map(|(from, leg)| self.level_time_s(from, leg)).sum();
        let slowed_s = |(from, leg): (Vec2, &Leg)| {
            self.level_time_s(from, leg) * self.slowing(from, leg.to).unwrap_or(1.0)
        };
        (from_each(start.at, &legs).map(slowed_s).sum::<f32>() <= (1.0 + MOST_ADDED) * least_s)
            .then_some(legs)
    }

    /// Whether a leg ends neither on a bridge nor in a tunnel.
    fn ends_on_ground(&self, leg: &Leg) -> bool {
        !matches!(leg.node, Some(Node::Stop(stop)) if !self.roads.stop(stop).on_ground)
    }

    /// The time of a leg without ditches, and off roads without its slope.
    fn level_time_s(&self, from: Vec2, leg: &Leg) -> f32 {
        match (leg.road, leg.node) {
            (Some((_, time_s)), _) => time_s,
            (None, Some(Node::Cell(cell))) => {
                from.distance(leg.to) * self.cells.pace(self.cells.square(cell))
            }
            // The step onto a road or to the goal is about a cell long.
            (None, _) => 0.0,
        }
    }
}

/// Each leg with the place that it starts from.
fn from_each(start: Vec2, legs: &[Leg]) -> impl Iterator<Item = (Vec2, &Leg)> {
    std::iter::once(start).chain(legs.iter().map(|leg| leg.to)).zip(legs)
}
