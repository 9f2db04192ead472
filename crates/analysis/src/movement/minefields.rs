//! Where a defender would lay mines: across a way, from one obstacle to another, under observation.

use defilade_base::Vec2;

use crate::analyst::{rank, spaced};
use crate::{Analyst, Avenue, Chokepoint, ChokepointKind, Horizons, Layer, Room, lines};

const STEP_M: f32 = 50.0;
const SPACING_M: f32 = 600.0;
/// A road is closed with its verges, over this width.
const ROAD_BLOCK_M: f32 = 80.0;
/// How far from a crossing's middle its exit is mined.
const EXIT_M: f32 = 70.0;
/// A site that sees this share of its surroundings is as well seen from them as need be.
const WELL_SEEN: f32 = 0.15;
/// Sites that score less are not worth the mines.
const LEAST_SCORE: f32 = 0.2;

/// A likely minefield.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MinefieldSite {
    /// Its two ends.
    pub ends: [Vec2; 2],
    /// How likely it is, from 0 to 1.
    pub score: f32,
    /// The chokepoint that it closes, if it is at one.
    pub closes: Option<ChokepointKind>,
}

impl MinefieldSite {
    /// Its middle.
    pub fn at(&self) -> Vec2 {
        self.ends[0].midpoint(self.ends[1])
    }
}

impl Analyst<'_> {
    /// The likely minefields, likeliest first. `ways` is what [`ways`](Self::ways) gives.
    pub(crate) fn minefield_sites(
        &self,
        room: &Room,
        horizons: &Horizons,
        ways: &Layer<f32>,
        chokepoints: &[Chokepoint],
        avenues: &[Avenue],
    ) -> Vec<MinefieldSite> {
        let widest_m = self.rules.corridors.widest_minefield_m;
        // A defender mines the ground before its own position, and can hardly get at the attacker's start.
        let forward = |at: Vec2| {
            let Some([start, .., objective]) = avenues.first().map(|avenue| &avenue.route.points[..]) else {
                return 1.0;
            };
            (0.3 + 1.4 * at.distance(*start) / (at.distance(*start) + at.distance(*objective)).max(1.0))
                .min(1.0)
        };
        let site = |ends: [Vec2; 2], closes: Option<ChokepointKind>| {
            let (at, width_m) = (ends[0].midpoint(ends[1]), ends[0].distance(ends[1]));
            let seen = (horizons.outlooks.at(at).view / WELL_SEEN).min(1.0);
            let bonus = if closes.is_some() { 1.0 } else { 0.8 };
            let score =
                bonus * forward(at) * ways.at(at) * (1.0 - 0.7 * width_m / widest_m) * (0.7 + 0.3 * seen);
            (width_m <= widest_m).then_some(MinefieldSite { ends, score, closes })
        };
        let tied_in = |at: Vec2, across: Vec2| {
            Some([room.bound(at, across, widest_m)?, room.bound(at, -across, widest_m)?])
        };
        let at_chokepoints = chokepoints.iter().filter_map(|point| {
            let block = |at: Vec2| {
                [0.5, -0.5].map(|side| self.grid().clamp(at + point.along.perp() * side * ROAD_BLOCK_M, 0.0))
            };
            let ends = match point.kind {
                ChokepointKind::Gap => tied_in(point.at, room.toward_side(point.at))?,
                ChokepointKind::Defile | ChokepointKind::Pass => block(point.at),
                ChokepointKind::Tunnel => return None,
                ChokepointKind::Bridge | ChokepointKind::Ford => {
                    let exits = [1.0, -1.0].map(|way| point.at + point.along * way * EXIT_M);
                    block(if room.clearance_m(exits[0]) <= room.clearance_m(exits[1]) {
                        exits[0]
                    } else {
                        exits[1]
                    })
                }
            };
            site(ends, Some(point.kind))
        });
        let mut sites: Vec<MinefieldSite> = at_chokepoints.collect();
        for avenue in avenues {
            let line = lines::resampled(&avenue.route.points, STEP_M);
            let across =
                (0..line.len()).filter_map(|at| tied_in(line[at], lines::heading(&line, at, 3).perp()));
            sites.extend(
                across
                    .filter(|ends| ends[0].distance(ends[1]) >= ROAD_BLOCK_M)
                    .filter_map(|ends| site(ends, None)),
            );
        }
        sites.retain(|site| site.score >= LEAST_SCORE);
        rank(&mut sites, |site| site.score);
        spaced(sites, MinefieldSite::at, SPACING_M).collect()
    }
}
