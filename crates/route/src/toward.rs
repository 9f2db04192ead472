//! Getting near a goal that cannot be reached.

use defilade_base::Vec2;

use crate::Route;
use crate::ends::End;
use crate::frontier::Frontier;
use crate::mixed::{Mixed, Site};
use crate::query::{Node, Query};
use crate::way::{Corner, Way};

/// How many of the reachable sites are searched for the point nearest to the goal.
const CANDIDATES: usize = 8;

impl Query<'_> {
    /// The route to about the nearest point to `to` that can be reached.
    pub(crate) fn approach(&self, frontier: &mut Frontier, from: Vec2, to: Vec2) -> Option<Route> {
        let starts = self.stand_ins(self.end_at(from));
        let usable = starts.iter().filter(|start| !start.ties.is_empty());
        let start = usable.min_by_key(|start| self.is_walled_in(start))?;
        let distance = |at: Vec2| at.distance_squared(to).to_bits();

        let mut sites = self.reachable(frontier, start);
        if sites.len() > CANDIDATES {
            sites.select_nth_unstable_by_key(CANDIDATES, |&site| distance(self.site_place(site)));
            sites.truncate(CANDIDATES);
        }
        let nearest_in = |site: Site| match site {
            Site::Node(node) => Some(self.place(node)),
            Site::Region(region) => (self.regions.members(self.cells, region))
                .map(|cell| self.cells.grid.center(cell))
                .filter(|&at| self.ground.can_stand(self.mobility, at))
                .min_by_key(|&at| distance(at)),
        };
        let mut places: Vec<Vec2> = sites.into_iter().filter_map(nearest_in).collect();
        places.retain(|&at| distance(at) < distance(start.at));
        places.sort_by_key(|&at| (distance(at), at.to_array().map(f32::to_bits)));
        let found = places.into_iter().find_map(|at| self.way_between(frontier, start, &self.end_at(at)));
        Some(self.route_along(&found.unwrap_or_else(|| Way(vec![Corner::off_road(start.at, 0.0)]))))
    }

    /// What can be reached from `start`: nodes of the overview, and of the fine graph around ditches.
    fn reachable(&self, frontier: &mut Frontier, start: &End) -> Vec<Site> {
        if !self.ground.edits.ditches().is_empty() {
            return Mixed::new(self, frontier, &self.coarse_but_for(&[start]), start, |_| 0.0).flood();
        }
        let mut seen = vec![false; self.overview.places.len()];
        let mut is_new = |node: &u32| !std::mem::replace(&mut seen[*node as usize], true);
        let mut nodes: Vec<u32> =
            self.waypoints_around(start).iter().map(|way| way.0).filter(&mut is_new).collect();
        let mut done = 0;
        while let Some(&node) = nodes.get(done) {
            done += 1;
            nodes.extend(self.usable_links(node).map(|link| link.to).filter(&mut is_new));
        }
        let site = |node| {
            self.overview.stop_of(node).map_or(Site::Region(node), |stop| Site::Node(Node::Stop(stop)))
        };
        nodes.into_iter().map(site).collect()
    }
}
