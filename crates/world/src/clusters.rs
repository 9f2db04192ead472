//! Finding the groups near a place. Groups that follow each other in the order of battle mostly stand together, so
//! a box around each run of them rules most out, and those that are left come in order.

use std::ops::Range;

use defilade_base::{SideId, Vec2};

use crate::World;
use crate::groups::Group;

const GROUPS_PER_CLUSTER: usize = 8;
/// More than rounding can take off a distance.
const SLACK_M: f32 = 2.0;

/// A run of groups. It is scratch, renewed whenever they are measured.
#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    pub(crate) members: Range<usize>,
    /// A box around their circles.
    low: Vec2,
    high: Vec2,
    pub(crate) top_speed_mps: f32,
    /// Their side, if they have only one.
    pub(crate) side: Option<SideId>,
}

impl Cluster {
    fn of(first: usize, groups: &[Group]) -> Self {
        let mut cluster = Self {
            members: first..first + groups.len(),
            low: Vec2::INFINITY,
            high: Vec2::NEG_INFINITY,
            top_speed_mps: 0.0,
            side: groups.first().map(|group| group.info.side),
        };
        for group in groups {
            cluster.low = cluster.low.min(group.center - group.radius_m);
            cluster.high = cluster.high.max(group.center + group.radius_m);
            cluster.top_speed_mps = cluster.top_speed_mps.max(group.top_speed_mps);
            cluster.side.take_if(|side| *side != group.info.side);
        }
        cluster
    }

    /// No circle of its groups comes nearer to `at` than this, unless that lies in one.
    #[inline]
    pub(crate) fn gap_m(&self, at: Vec2) -> f32 {
        (self.low - at).max(at - self.high).max(Vec2::ZERO).length() - SLACK_M
    }
}

impl World {
    pub(crate) fn renew_clusters(&mut self) {
        let runs = self.groups.chunks(GROUPS_PER_CLUSTER).enumerate();
        self.clusters.clear();
        self.clusters.extend(runs.map(|(number, run)| Cluster::of(number * GROUPS_PER_CLUSTER, run)));
    }

    /// The groups that have been added since the clusters were renewed.
    #[inline]
    pub(crate) fn unclustered(&self) -> Range<usize> {
        self.clusters.last().map_or(0, |cluster| cluster.members.end)..self.groups.len()
    }

    /// In order, the place in the list of every group whose circle comes within `reach_m` of `at`, and of some more.
    #[inline]
    pub(crate) fn indices_near(&self, at: Vec2, reach_m: f32) -> impl Iterator<Item = usize> {
        let near = self.clusters.iter().filter(move |cluster| cluster.gap_m(at) <= reach_m);
        near.flat_map(|cluster| cluster.members.clone()).chain(self.unclustered())
    }

    /// Those groups themselves.
    #[inline]
    pub(crate) fn groups_near(&self, at: Vec2, reach_m: f32) -> impl Iterator<Item = &Group> {
        self.indices_near(at, reach_m).map(|index| &self.groups[index])
    }
}
