//! Routes that the baked overview misjudges, because of weights or edits.
//!
//! A first search is coarse but for the ends and the edits. A second is fine, and keeps to a corridor around
//! what the first found.

use defilade_base::Vec2;

use crate::cells::CHUNK;
use crate::detail::{Detail, Level};
use crate::ends::End;
use crate::fine::{Failure, Leg, Source, Target};
use crate::frontier::Frontier;
use crate::landmarks::Times;
use crate::mixed::{Mixed, Site};
use crate::query::{Node, Query};
use crate::roads::STOP_SPACING_M;

/// Ends no more cells apart than this are first tried on the fine graph alone.
const NEAR_CELLS: f32 = 64.0;
/// The nodes that such a try may settle.
const NEAR_BUDGET: u32 = 16_000;
/// The corridor holds each chunk that comes within this many chunks of the first way.
const REACH_CHUNKS: f32 = 1.25;
/// It does so along this many times that reach of each end of a run of road, to pick where to join it.
const RAMP_REACHES: f32 = 2.0;

impl Query<'_> {
    /// The legs of about the least weighted time, if the fine graph has any way at all.
    pub(crate) fn corridor_way(&self, frontier: &mut Frontier, start: &End, goal: &End) -> Option<Vec<Leg>> {
        if start.at.distance(goal.at) <= NEAR_CELLS * self.cells.grid.cell_m {
            let everywhere = self.with_edits(Detail::new(self.cells, Level::Fine));
            match self.fine_way(frontier, &everywhere, start, goal, NEAR_BUDGET) {
                Ok(legs) => return Some(legs),
                Err(Failure::NoWay) => return None,
                Err(Failure::OverBudget) => {}
            }
        }
        let detail = self.coarse_but_for(&[start, goal]);
        let ways_in = self.waypoints_around(goal);
        let times = if ways_in.is_empty() { Times::default() } else { self.landmarks.times_to(&ways_in) };
        let to_go_s = |site| self.waypoint(site).map_or(0.0, |at| self.landmarks.least_time_s(at, &times));
        let way = Mixed::new(self, frontier, &detail, start, to_go_s).way_to(goal, u32::MAX).ok()?;
        // The corridor holds every region and stop of that way, so this search cannot fail.
        self.fine_way(frontier, &self.corridor(&detail, &way), start, goal, u32::MAX).ok()
    }

    /// Coarse chunks, but for those with edits and those that `ends` are tied to.
    pub(crate) fn coarse_but_for(&self, ends: &[&End]) -> Detail<'_> {
        let mut detail = Detail::new(self.cells, Level::Coarse);
        for at in ends.iter().flat_map(|end| &end.ties).map(|tie| self.place(tie.node)) {
            detail.open(at, at);
        }
        self.with_edits(detail)
    }

    fn fine_way(
        &self,
        frontier: &mut Frontier,
        detail: &Detail,
        start: &End,
        goal: &End,
        budget: u32,
    ) -> Result<Vec<Leg>, Failure> {
        let pace = 1.0 / self.mobility.typical_top_speed_mps();
        let to_go_s = |site| pace * self.site_place(site).distance(goal.at);
        let way = Mixed::new(self, frontier, detail, start, to_go_s).way_to(goal, budget)?;
        let nodes = way.into_iter().filter_map(|site| match site {
            Site::Node(node) => Some(node),
            Site::Region(_) => None,
        });
        Ok(self.legs_along(Source::End(start), nodes, Target::End(goal)))
    }

    /// Fine chunks around a `way` that was found in `detail`, and closed ones elsewhere. Without weights nothing is
    /// gained beside a long run of road, so only the roads are opened there.
    fn corridor(&self, detail: &Detail, way: &[Site]) -> Detail<'_> {
        let reach_m = REACH_CHUNKS * CHUNK as f32 * self.cells.grid.cell_m + STOP_SPACING_M;
        let mut corridor = Detail::new(self.cells, Level::Closed);
        let is_on_road = |site: &Site| matches!(site, Site::Node(Node::Stop(_)));
        for run in way.chunk_by(|a, b| is_on_road(a) && is_on_road(b)) {
            let places = self.places_along(detail, run);
            let ends = [places[0], places[places.len() - 1]];
            for at in places {
                let is_inside = ends.iter().all(|end| end.distance(at) > RAMP_REACHES * reach_m);
                if self.weights.is_none() && is_inside && detail.at(at) == Level::Coarse {
                    corridor.open_roads(at);
                } else {
                    corridor.open(at - reach_m, at + reach_m);
                }
            }
        }
        self.with_edits(corridor)
    }

    /// The places of one or more sites that follow each other, with every stop between them.
    fn places_along(&self, detail: &Detail, sites: &[Site]) -> Vec<Vec2> {
        let mut places = vec![self.site_place(sites[0])];
        for pair in sites.windows(2) {
            let [Site::Node(Node::Stop(from)), Site::Node(Node::Stop(to))] = *pair else { continue };
            for &first in self.roads.pieces.of(from) {
                let stops = || self.run_of_road(detail, from, first).map(|(_, piece)| piece.to);
                if stops().last() == Some(to) {
                    places.extend(stops().map(|stop| self.roads.stop(stop).at));
                }
            }
        }
        places
    }

    /// Notes the edits, so widely that any move, ramp or piece that they hinder has both ends among them.
    fn with_edits<'d>(&self, mut detail: Detail<'d>) -> Detail<'d> {
        let margin_m = STOP_SPACING_M + 2.0 * self.cells.grid.cell_m;
        for (low, high) in self.wreckage.boxes() {
            detail.note_edits(low - margin_m, high + margin_m, |_, _| true);
        }
        for ditch in self.ground.edits.ditches() {
            let reach_m = ditch.width_m / 2.0 + margin_m;
            let (low, high) = (ditch.from.min(ditch.to) - reach_m, ditch.from.max(ditch.to) + reach_m);
            detail.note_edits(low, high, |middle, radius_m| ditch.covers(middle, radius_m + margin_m));
        }
        detail
    }

    /// The node of the overview that stands for a site, if one is at hand.
    #[inline]
    fn waypoint(&self, site: Site) -> Option<u32> {
        let region_of = |cell| self.regions.of(self.cells, cell);
        match site {
            Site::Region(region) => Some(region),
            Site::Node(Node::Cell(cell)) => Some(region_of(cell)),
            Site::Node(Node::Stop(stop)) => {
                self.overview.gate_at(stop).or_else(|| Some(region_of(self.roads.stop(stop).ramp?.cell)))
            }
        }
    }
}
