//! The places that movement is forced through.

use defilade_base::{Vec2, math};
use defilade_terrain::{RoadClass, RoadId, Structure, Surface, WaterwayKind};

use super::corridors::widest_m;
use super::traffic::Traffic;
use crate::analyst::{rank, spaced};
use crate::{Analyst, Corridor, Room, lines};

/// Bridges this close together are one crossing.
const SAME_CROSSING_M: f32 = 60.0;
const GAP_SPACING_M: f32 = 500.0;
const DEFILE_SPACING_M: f32 = 1500.0;
/// A road is in a defile where it is this far from any ground on which to deploy.
const DEFILE_DEPTH_M: f32 = 120.0;

/// What confines movement at a chokepoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChokepointKind {
    /// A bridge over a river or lake.
    Bridge,
    /// A ford.
    Ford,
    /// A tunnel.
    Tunnel,
    /// A neck of Go ground between obstacles.
    Gap,
    /// A road through No-Go ground, or a busy way between impassable slopes.
    Defile,
    /// A saddle that the ways lead over.
    Pass,
}

impl ChokepointKind {
    /// The name used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bridge => "bridge",
            Self::Ford => "ford",
            Self::Tunnel => "tunnel",
            Self::Gap => "gap",
            Self::Defile => "defile",
            Self::Pass => "pass",
        }
    }

    /// Whether it leads over water.
    pub fn is_crossing(self) -> bool {
        matches!(self, Self::Bridge | Self::Ford)
    }
}

/// A place that movement is forced through.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chokepoint {
    /// Its middle.
    pub at: Vec2,
    /// What it is.
    pub kind: ChokepointKind,
    /// The way through it.
    pub along: Vec2,
    /// How wide it is.
    pub width_m: f32,
    /// The share of the traffic across the map that passes.
    pub traffic: f32,
    /// The name of the river that it crosses, if that has one.
    pub river: Option<String>,
}

impl Analyst<'_> {
    /// Crossings, tunnels, gaps, passes and defiles, the busiest first.
    pub(crate) fn chokepoints(
        &self,
        room: &Room,
        corridors: &[Corridor],
        traffic: &Traffic,
    ) -> Vec<Chokepoint> {
        let point = |at: Vec2, kind, along: Vec2, width_m: f32| Chokepoint {
            at,
            kind,
            along,
            width_m,
            traffic: traffic.share_near(at, (width_m / 2.0).max(15.0)),
            river: None,
        };
        let mut points = self.crossings(room, &point);
        points.extend(self.gaps(room, corridors, &point));
        let passes = self.passes(traffic, &[]).into_iter().filter_map(|at| {
            let (along, width_m) = self.narrowest(at, |at| room.clearance_m(at) > 0.0)?;
            Some(point(at, ChokepointKind::Pass, along, width_m))
        });
        let lesser = [
            (passes.collect(), GAP_SPACING_M),
            (self.defiles(room, &point), GAP_SPACING_M),
            (self.gorges(room, traffic, &point), DEFILE_SPACING_M),
        ];
        for (mut more, spacing_m) in lesser {
            more.retain(|one| points.iter().all(|other| other.at.distance(one.at) > spacing_m));
            points.extend(more);
        }
        rank(&mut points, |point| point.traffic);
        points
    }

    /// The way through, and the width, where the ground that `is_open` is narrowest around `at`; none if that is
    /// too wide for a chokepoint.
    fn narrowest(&self, at: Vec2, is_open: impl Fn(Vec2) -> bool) -> Option<(Vec2, f32)> {
        let (step_m, widest_m) = (self.grid().cell_m, self.rules.corridors.widest_gap_m);
        let reach_m = |way: Vec2| {
            let steps = (1..=(widest_m / step_m) as u32).map(|step| step as f32 * step_m);
            steps
                .into_iter()
                .find(|&far_m| self.grid().contains(at + way * far_m) && !is_open(at + way * far_m))
        };
        let across = (0..8).map(|step| math::heading_of(22.5 * step as f32));
        let spans = across.filter_map(|way| Some((way.perp(), reach_m(way)? + reach_m(-way)? - step_m)));
        spans.filter(|span| span.1 <= widest_m).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Where much of the traffic is hemmed in by slopes that it cannot climb, with or without a road.
    fn gorges(
        &self,
        room: &Room,
        traffic: &Traffic,
        point: &impl Fn(Vec2, ChokepointKind, Vec2, f32) -> Chokepoint,
    ) -> Vec<Chokepoint> {
        let (terrain, shares) = (self.ground.terrain, &traffic.shares);
        let steepest = self.mobility.of(room.class).max_slope_percent();
        let is_climbable =
            |at: Vec2| terrain.slope_percent(self.grid().index(self.grid().cell_at(at))) <= steepest;
        let busy = (0..shares.values.len())
            .filter(|&index| shares.values[index] >= 2.0 * self.rules.corridors.busy_road_share);
        let gorge = |at: Vec2| {
            self.narrowest(at, is_climbable)
                .map(|(along, width_m)| point(at, ChokepointKind::Defile, along, width_m))
        };
        let mut gorges: Vec<Chokepoint> = busy.filter_map(|index| gorge(shares.center(index))).collect();
        rank(&mut gorges, |gorge| gorge.traffic / gorge.width_m);
        spaced(gorges, |gorge| gorge.at, DEFILE_SPACING_M).collect()
    }

    fn crossings(
        &self,
        room: &Room,
        point: &impl Fn(Vec2, ChokepointKind, Vec2, f32) -> Chokepoint,
    ) -> Vec<Chokepoint> {
        let (terrain, mobility) = (self.ground.terrain, self.mobility.of(room.class));
        let features = terrain.features();
        let is_wet =
            |at: &Vec2| matches!(terrain.surface_at(*at), Surface::Water | Surface::Bridge | Surface::Ford);
        let mut found = Vec::new();
        for (index, road) in features.roads.iter().enumerate() {
            let kind = match road.structure {
                _ if mobility.on_road(road) == 0.0 || self.ground.edits.is_dropped(RoadId::at(index)) => {
                    continue;
                }
                Structure::Ground => continue,
                Structure::Bridge => ChokepointKind::Bridge,
                Structure::Ford => ChokepointKind::Ford,
                Structure::Tunnel => ChokepointKind::Tunnel,
            };
            let line = lines::resampled(&road.points, self.grid().cell_m / 2.0);
            // A bridge over a road, or a passage under a house, confines nobody.
            let confined: Vec<usize> = (0..line.len())
                .filter(|&at| {
                    is_wet(&line[at]) || (kind == ChokepointKind::Tunnel && room.no_go.at(line[at]))
                })
                .collect();
            let is_short = kind == ChokepointKind::Tunnel && math::line_length(&line) < DEFILE_DEPTH_M;
            if let Some(&middle) =
                confined.get(confined.len() / 2).filter(|&&at| !is_short || is_wet(&line[at]))
            {
                found.push(point(line[middle], kind, lines::heading(&line, middle, 2), road.width_m));
            }
        }
        let rivers = || features.waterways.iter().filter(|way| way.kind == WaterwayKind::River);
        let river_at =
            |at: Vec2| rivers().find(|way| lines::distance_m(&way.points, at) <= way.width_m + 20.0);
        for &ford in
            features.fords.iter().filter(|&ford| is_wet(ford) && self.ground.can_stand(mobility, *ford))
        {
            let downstream = river_at(ford).and_then(|river| {
                let nearness = |leg: &&[Vec2]| lines::distance_m(leg, ford).to_bits();
                river
                    .points
                    .windows(2)
                    .min_by_key(nearness)
                    .map(|leg| (leg[1] - leg[0]).normalize_or(Vec2::Y))
            });
            found.push(point(
                ford,
                ChokepointKind::Ford,
                downstream.unwrap_or(Vec2::Y).perp(),
                self.grid().cell_m,
            ));
        }
        rank(&mut found, |point| point.width_m * f32::from(point.kind != ChokepointKind::Ford));
        let named = |point: Chokepoint| {
            let river = river_at(point.at).filter(|_| point.kind.is_crossing());
            Chokepoint { river: river.and_then(|river| river.name.clone()), ..point }
        };
        spaced(found, |point| point.at, SAME_CROSSING_M).map(named).collect()
    }

    fn gaps(
        &self,
        room: &Room,
        corridors: &[Corridor],
        point: &impl Fn(Vec2, ChokepointKind, Vec2, f32) -> Chokepoint,
    ) -> Vec<Chokepoint> {
        let rules = &self.rules.corridors;
        let least_wide_m = self.rules.echelons().first().map_or(0.0, |echelon| 2.0 * echelon.1);
        let gap = |corridor: &Corridor| {
            let widths_m = &corridor.widths_m;
            let narrowest: Vec<usize> =
                (0..widths_m.len()).filter(|&at| widths_m[at] == corridor.narrowest_m).collect();
            let neck = narrowest[narrowest.len() / 2];
            let (at, width_m) = (corridor.line[neck], corridor.narrowest_m);
            let [before_m, after_m] = corridor.beyond_m;
            let sides_m =
                before_m.max(widest_m(&widths_m[..neck])).min(after_m.max(widest_m(&widths_m[neck..])));
            let widens = sides_m >= (rules.gap_widening * width_m).max(least_wide_m);
            // The map's edge is no obstacle.
            let is_bounded = room.width_at(at, 2.0 * rules.widest_gap_m) <= 1.5 * rules.widest_gap_m;
            (width_m <= rules.widest_gap_m && widens && is_bounded)
                .then(|| point(at, ChokepointKind::Gap, lines::heading(&corridor.line, neck, 3), width_m))
        };
        let mut gaps: Vec<Chokepoint> = corridors.iter().filter_map(gap).collect();
        rank(&mut gaps, |gap| -gap.width_m);
        spaced(gaps, |gap| gap.at, GAP_SPACING_M).collect()
    }

    fn defiles(
        &self,
        room: &Room,
        point: &impl Fn(Vec2, ChokepointKind, Vec2, f32) -> Chokepoint,
    ) -> Vec<Chokepoint> {
        let (depths_m, mobility) = (room.no_go.depths_m(), self.mobility.of(room.class));
        let roads = self.ground.terrain.features().roads.iter();
        let (busy_share, mut defiles) = (self.rules.corridors.busy_road_share, Vec::new());
        for road in roads.filter(|road| road.structure == Structure::Ground && mobility.on_road(road) > 0.0) {
            let line = lines::resampled(&road.points, DEFILE_DEPTH_M / 2.0);
            // The road's own verge is left out of account.
            let depth_m = |at: usize| {
                let aside = lines::heading(&line, at, 1).perp() * DEFILE_DEPTH_M;
                let side_m = |way: f32| depths_m.at(line[at] + aside * way);
                if room.clearance_m(line[at]) > road.width_m + depths_m.grid.cell_m {
                    0.0
                } else {
                    side_m(1.0).min(side_m(-1.0))
                }
            };
            let deepest = (0..line.len()).max_by(|&a, &b| depth_m(a).total_cmp(&depth_m(b))).unwrap_or(0);
            if depth_m(deepest) >= DEFILE_DEPTH_M / 2.0 {
                let defile = point(
                    line[deepest],
                    ChokepointKind::Defile,
                    lines::heading(&line, deepest, 1),
                    road.width_m,
                );
                if road.class <= RoadClass::Secondary || defile.traffic >= busy_share {
                    defiles.push((defile, depth_m(deepest)));
                }
            }
        }
        rank(&mut defiles, |(defile, depth_m)| depth_m * (busy_share + defile.traffic));
        spaced(defiles.into_iter().map(|(defile, _)| defile), |defile| defile.at, DEFILE_SPACING_M).collect()
    }
}
