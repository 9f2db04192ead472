//! Where a mover can go, and how fast. Routes are planned and moves are judged by these same rules.
//!
//! On a road, its exact line counts and the cells do not. Off roads, the cell's surface and slope count,
//! and the exact footprints of buildings. A ditch counts by its exact outline, on roads and off them.

use defilade_base::{Vec2, math};

use crate::terrain::{RoadPiece, SHOULDER_M};
use crate::{Ground, Mobility, Road, RoadId, Structure};

/// How closely a move is checked where it depends on a road.
const PROBE_M: f32 = 1.0;
/// How much of each end of a dropped bridge still stands, so that a road past that end stays open.
const ABUTMENT_M: f32 = 3.0;

/// The going at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Going {
    /// The share of top speed on the level; 0 where the mover cannot be.
    pub share: f32,
    /// The road that the share comes from.
    pub road: Option<RoadId>,
}

impl Going {
    const NONE: Self = Self { share: 0.0, road: None };
}

impl Ground<'_> {
    /// The share of top speed across the cell at `index` of the layers, ignoring roads, footprints and ditches.
    #[inline]
    pub fn cross_country(&self, mobility: &Mobility, index: usize) -> f32 {
        if self.terrain.slope_percent(index) > mobility.max_slope_percent() {
            return 0.0;
        }
        mobility.on_surface(self.terrain.surfaces()[index])
    }

    /// The going at `at`: by the best road there, or else across country.
    #[inline]
    pub fn going(&self, mobility: &Mobility, at: Vec2) -> Going {
        let going = self.going_but_for_ditches(mobility, at);
        if self.edits.is_on_crossing(at) && self.terrain.grid().contains(at) {
            Going { share: going.share.max(mobility.on_crossing()), ..going }
        } else if going.share > 0.0 && self.edits.obstacles_to(mobility).any(|ditch| ditch.covers(at, 0.0)) {
            self.going_in_ditch(mobility, at, going)
        } else {
            going
        }
    }

    #[inline]
    fn going_but_for_ditches(&self, mobility: &Mobility, at: Vec2) -> Going {
        let (terrain, grid) = (self.terrain, self.terrain.grid());
        if !grid.contains(at) {
            return Going::NONE;
        }
        let index = grid.index(grid.cell_at(at));
        if terrain.may_hold_road(index)
            && let Some(going) = self.going_by_road(mobility, at, |_| true)
        {
            return going;
        }
        if terrain.may_hold_building(index) && terrain.building_at(at).is_some() {
            return Going::NONE;
        }
        Going { share: self.cross_country(mobility, index), road: None }
    }

    /// Whether a mover can be at `at`.
    #[inline]
    pub fn can_stand(&self, mobility: &Mobility, at: Vec2) -> bool {
        self.going(mobility, at).share > 0.0
    }

    /// Whether a mover can go straight from `a` to `b` without the help of any road.
    pub fn is_open(&self, mobility: &Mobility, a: Vec2, b: Vec2) -> bool {
        let (terrain, grid) = (self.terrain, self.terrain.grid());
        if !grid.contains(a) || !grid.contains(b) || self.is_ditched(mobility, a, b) {
            return false;
        }
        let (mut by_building, mut by_road) = (false, false);
        for cell in grid.cells_along(a, b) {
            let index = grid.index(cell);
            if self.cross_country(mobility, index) == 0.0 {
                return false;
            }
            by_building |= terrain.may_hold_building(index);
            by_road |= terrain.may_hold_road(index);
        }
        let hits_building =
            || terrain.buildings_along(a, b).any(|id| terrain.building(id).footprint.meets(a, b));
        let hits_wreckage = || {
            self.edits.dropped_bridges().next().is_some()
                && probes(a, b).any(|at| self.going_by_road(mobility, at, |_| true) == Some(Going::NONE))
        };
        !(by_building && hits_building() || by_road && hits_wreckage())
    }

    /// Whether a mover can go straight from `a` to `b`, on roads or off them.
    pub fn can_move(&self, mobility: &Mobility, a: Vec2, b: Vec2) -> bool {
        self.is_open(mobility, a, b)
            || self.passes_under_ditches(mobility, a, b)
                && probes(a, b).all(|at| self.can_stand(mobility, at))
    }

    /// The nearest point to `at`, within `radius_m`, where a mover can be.
    pub fn nearest_standing(&self, mobility: &Mobility, at: Vec2, radius_m: f32) -> Option<Vec2> {
        let mut ring_m = 0.0;
        while ring_m <= radius_m {
            let step_m = (ring_m / 8.0).max(2.0);
            let count = (std::f32::consts::TAU * ring_m / step_m).ceil().max(1.0);
            let mut ring = (0..count as u32)
                .map(|n| at + Vec2::from_angle(std::f32::consts::TAU * n as f32 / count) * ring_m);
            if let Some(found) = ring.find(|&point| self.can_stand(mobility, point)) {
                return Some(found);
            }
            ring_m += step_m;
        }
        None
    }

    /// Whether the way from `a` to `b` meets a ditch that stops this mover.
    #[inline]
    fn is_ditched(&self, mobility: &Mobility, a: Vec2, b: Vec2) -> bool {
        mobility.in_ditch() == 0.0
            && self.edits.obstacles_to(mobility).any(|ditch| ditch.stretch(a, b, 0.0).is_some())
    }

    /// Whether a tunnel or a crossing takes the mover past every ditch that would stop it. Probes along the
    /// whole move could step over a ditch's rim.
    fn passes_under_ditches(&self, mobility: &Mobility, a: Vec2, b: Vec2) -> bool {
        !self.is_ditched(mobility, a, b)
            || self.edits.obstacles_to(mobility).filter_map(|ditch| ditch.stretch(a, b, 0.0)).all(|stretch| {
                let (enter, leave) = (a.lerp(b, stretch.start), a.lerp(b, stretch.end));
                probes(enter, leave)
                    .chain([enter])
                    .all(|at| self.edits.is_on_crossing(at) || self.going_by_tunnel(mobility, at).is_some())
            })
    }

    /// The going at a point of a ditch, which would be `undug` without it.
    fn going_in_ditch(&self, mobility: &Mobility, at: Vec2, undug: Going) -> Going {
        let share = undug.share * mobility.in_ditch();
        let in_ditch = if share > 0.0 { Going { share, ..undug } } else { Going::NONE };
        self.going_by_tunnel(mobility, at).unwrap_or(in_ditch)
    }

    fn going_by_tunnel(&self, mobility: &Mobility, at: Vec2) -> Option<Going> {
        self.going_by_road(mobility, at, |road| road.structure == Structure::Tunnel)
    }

    /// The going on the best road at `at`, if there is one that `counts` and that this mover can use. A
    /// dropped bridge blocks its span, and whatever it has fallen on.
    fn going_by_road(&self, mobility: &Mobility, at: Vec2, counts: impl Fn(&Road) -> bool) -> Option<Going> {
        let mut best = Going::NONE;
        for piece in self.terrain.road_index.at(at) {
            let road = self.terrain.road(piece.road);
            let along = math::nearest_share(at, piece.a, piece.b);
            let reach_m = road.width_m / 2.0 + SHOULDER_M;
            if at.distance_squared(piece.a + (piece.b - piece.a) * along) > reach_m * reach_m {
                continue;
            }
            let share = mobility.on_road(road);
            if self.edits.is_dropped(piece.road) {
                if has_fallen(road, piece, along) {
                    return Some(Going::NONE);
                }
            } else if share > best.share && counts(road) {
                best = Going { share, road: Some(piece.road) };
            }
        }
        best.road.map(|_| best)
    }
}

/// Whether the point at the share `along` of a piece of a dropped bridge is down. The middle always is.
fn has_fallen(bridge: &Road, piece: &RoadPiece, along: f32) -> bool {
    let abutment = (ABUTMENT_M / piece.a.distance(piece.b)).min(0.25);
    let standing = |end: Vec2, last: Option<&Vec2>| if last == Some(&end) { abutment } else { 0.0 };
    along > standing(piece.a, bridge.points.first()) && along < 1.0 - standing(piece.b, bridge.points.last())
}

/// Points along a move, without its start.
fn probes(a: Vec2, b: Vec2) -> impl Iterator<Item = Vec2> {
    let count = (a.distance(b) / PROBE_M).ceil().max(1.0);
    (0..count as u32).map(move |back| b + (a - b) * (back as f32 / count))
}
