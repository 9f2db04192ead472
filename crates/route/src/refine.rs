//! From a way on the overview to legs on the fine graph.
//!
//! Long runs of road are copied. Elsewhere a fine search aims some chunks ahead, and the last part of what
//! it finds is thrown away, so that the route is not bent toward the waypoint that it aimed at.

use crate::cells::CHUNK;
use crate::ends::End;
use crate::fine::{Failure, Leg, Source, Target};
use crate::frontier::Frontier;
use crate::overview::Link;
use crate::query::{Node, Query};

/// How far each search aims beyond the one before, in chunks.
const STRIDE_CHUNKS: f32 = 3.0;
/// How much of each search is thrown away, in chunks.
const OVERLAP_CHUNKS: f32 = 1.25;
/// How much of each end of a run of road is left to the fine search, which picks where to join it.
const RAMP_CHUNKS: f32 = 2.0;
/// The share of the overview's pace that the fine search expects on varied ground, which it must explore.
const VARIED_SHARE: f32 = 0.75;
/// The same where the ground is all alike. Above 1, the search does not try every way that is as good.
const UNIFORM_SHARE: f32 = 1.08;
/// The nodes that a search may settle before wreckage is taken to block its way.
const WRECKAGE_BUDGET: u32 = 30_000;

impl Query<'_> {
    /// The legs of a route of any length. It runs over budget if wreckage blocks the overview's way.
    pub(crate) fn long_way(
        &self,
        frontier: &mut Frontier,
        start: &End,
        goal: &End,
    ) -> Result<Vec<Leg>, Failure> {
        let way = &self.coarse_way(frontier, start, goal).ok_or(Failure::NoWay)?;
        let copied = self.links_to_copy(way);
        let mut legs: Vec<Leg> = Vec::new();
        let mut next = 0;
        loop {
            let aim = self.next_aim(way, &copied, next);
            let stretch = next..aim.map_or(way.len(), |aim| aim + 1);
            let source = legs.last().and_then(|leg| leg.node).map_or(Source::End(start), Source::Node);
            let target = aim.map_or(Target::End(goal), |aim| Target::Waypoint(way[aim].to));
            let links = &way[next.saturating_sub(1)..stretch.end];
            let in_doubt = links.iter().any(|link| self.is_by_wreckage(link.to));
            let (pace, budget) = (expected_pace(links), if in_doubt { WRECKAGE_BUDGET } else { u32::MAX });
            let found = self.search(frontier, source, target, pace, budget)?;
            legs.extend(&found);
            if aim.is_none() {
                return Ok(legs);
            }
            next = stretch.end;
            if copied.get(next) != Some(&true) {
                legs.truncate(legs.len() - self.overlap(&found));
            }
            while copied.get(next) == Some(&true) {
                legs.extend(self.pieces_of(way[next - 1].to, &way[next]).map(|(_, piece)| Leg {
                    to: self.roads.stop(piece.to).at,
                    node: Some(Node::Stop(piece.to)),
                    road: Some((piece.road, piece.time_s)),
                }));
                next += 1;
            }
        }
    }

    /// Which links lie well inside a run of road.
    fn links_to_copy(&self, way: &[Link]) -> Vec<bool> {
        let ramp_m = RAMP_CHUNKS * self.chunk_m();
        let mut copied = Vec::new();
        for run in way.chunk_by(|a, b| a.piece.is_some() == b.piece.is_some()) {
            let (mut behind_m, mut ahead_m) = (0.0, length_m(run));
            for link in run {
                ahead_m -= link.length_m;
                copied.push(link.piece.is_some() && behind_m >= ramp_m && ahead_m >= ramp_m);
                behind_m += link.length_m;
            }
        }
        copied
    }

    /// The link, from `next` on, whose end the next search aims at; `None` for the goal.
    fn next_aim(&self, way: &[Link], copied: &[bool], next: usize) -> Option<usize> {
        let mut ahead_m = 0.0;
        (next..way.len().saturating_sub(1)).find(|&index| {
            ahead_m += way[index].length_m;
            copied[index + 1]
                || ahead_m >= STRIDE_CHUNKS * self.chunk_m() && !self.is_by_wreckage(way[index].to)
        })
    }

    /// How many legs at the end of a search are thrown away.
    fn overlap(&self, legs: &[Leg]) -> usize {
        let mut behind_m = 0.0;
        let within = |pair: &&[Leg]| {
            behind_m += pair[0].to.distance(pair[1].to);
            behind_m <= OVERLAP_CHUNKS * self.chunk_m()
        };
        legs.windows(2).rev().take_while(within).count()
    }

    /// Whether wreckage may lie in a region or on a move out of it.
    fn is_by_wreckage(&self, waypoint: u32) -> bool {
        self.wreckage.may_lie_near(self.overview.places[waypoint as usize], 1.25 * self.chunk_m())
    }

    fn chunk_m(&self) -> f32 {
        CHUNK as f32 * self.cells.grid.cell_m
    }
}

fn length_m(links: &[Link]) -> f32 {
    links.iter().map(|link| link.length_m).sum()
}

/// The seconds a meter that a search along some links reckons with.
fn expected_pace(links: &[Link]) -> f32 {
    let mean = links.iter().map(|link| link.time_s).sum::<f32>() / length_m(links).max(1.0);
    let across = links.iter().filter(|link| link.piece.is_none() && link.length_m > 1.0);
    let least = across.map(|link| link.time_s / link.length_m).fold(mean, f32::min);
    let is_uniform = mean <= UNIFORM_SHARE * least && links.iter().all(|link| link.piece.is_none());
    least * if is_uniform { UNIFORM_SHARE } else { VARIED_SHARE }
}
