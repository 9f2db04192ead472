//! From moves between cells to a few straight legs at any angle, at no real cost in weighted time.

use defilade_base::{Vec2, math};

use crate::cells::LEAST_GAP_M;
use crate::fine::Leg;
use crate::query::{Node, Query};
use crate::way::{Corner, Way};

/// A turn off roads is worth a detour of this many cells. Without that, a slope is climbed in tiny zigzags.
const TURN_CELLS: f32 = 0.3;
/// How much of its two legs a corner may be cut by, in the order tried.
const CUT_SHARES: [f32; 3] = [0.5, 0.25, 0.1];
const CUTTING_ROUNDS: usize = 3;
/// The most corners that one shortcut removes.
const LONGEST_SKIP: usize = 3;

impl Query<'_> {
    pub(crate) fn smooth(&self, start: Vec2, legs: &[Leg]) -> Way {
        let mut corners = self.corners(start, legs);
        while self.take_shortcuts(&mut corners) {}
        for _ in 0..CUTTING_ROUNDS {
            if !self.cut_corners(&mut corners) {
                break;
            }
            while self.take_shortcuts(&mut corners) {}
        }
        self.join_road_pieces(&mut corners);
        Way(corners)
    }

    /// The start and the end of each leg, with moves in one direction joined.
    fn corners(&self, start: Vec2, legs: &[Leg]) -> Vec<Corner> {
        let mut corners = vec![Corner::off_road(start, 0.0)];
        for (index, leg) in legs.iter().enumerate() {
            let from = corners[corners.len() - 1].at;
            let around = index.checked_sub(1).and_then(|before| legs.get(before..index + 2));
            if around.is_some_and(|around| {
                is_straight(around) && !self.wreckage.may_lie_between(from, around[2].to)
            }) {
                continue;
            }
            let mut corner = match leg.road {
                Some((road, time_s)) => {
                    let time_s = time_s * self.road_slowing(road, from, leg.to).unwrap_or(1.0);
                    let cost_s = time_s * self.road_weight(road, from, leg.to);
                    Corner { road_time_s: Some(time_s), ..Corner::off_road(leg.to, cost_s) }
                }
                None => Corner::off_road(leg.to, self.line_cost(from, leg.to)),
            };
            if let Some(Node::Stop(stop)) = leg.node {
                (corner.on_ground, corner.bend) =
                    (self.roads.stop(stop).on_ground, self.roads.stop(stop).bend);
            }
            corners.push(corner);
        }
        corners
    }

    /// One pass of leaving out corners. A new leg is not lengthened again in the same pass, so legs double
    /// from pass to pass and no cell is walked often.
    fn take_shortcuts(&self, corners: &mut Vec<Corner>) -> bool {
        let mut kept = Vec::with_capacity(corners.len());
        kept.push(corners[0]);
        let mut from = 0;
        while from + 1 < corners.len() {
            let skips = if corners[from + 1].tried { 0 } else { LONGEST_SKIP };
            let mut ends = (from + 2..corners.len()).take(skips);
            match ends.find_map(|to| Some((to, self.shortcut(&corners[from..=to])?))) {
                Some((to, cost_s)) => {
                    kept.iter_mut().rev().take(LONGEST_SKIP).for_each(|corner| corner.tried = false);
                    kept.push(Corner { cost_s, road_time_s: None, tried: false, ..corners[to] });
                    corners.iter_mut().skip(to + 1).take(1).for_each(|corner| corner.tried = false);
                    from = to;
                }
                None => {
                    kept.push(Corner { tried: true, ..corners[from + 1] });
                    from += 1;
                }
            }
        }
        let changed = kept.len() < corners.len();
        *corners = kept;
        changed
    }

    /// The cost straight from the first corner to the last, if that is as good as passing them all.
    fn shortcut(&self, corners: &[Corner]) -> Option<f32> {
        let (first, legs, last) = (corners[0], &corners[1..], corners[corners.len() - 1]);
        if legs.iter().all(|leg| leg.by_road()) || !(first.on_ground && last.on_ground) {
            return None;
        }
        let old_s: f32 = legs.iter().map(|leg| leg.cost_s).sum();
        let length_m = corners.windows(2).map(|pair| pair[0].at.distance(pair[1].at)).sum::<f32>();
        let turns = legs.windows(2).filter(|pair| !pair[0].by_road() && !pair[1].by_road()).count();
        let spare = turns as f32 * self.turn_m() / length_m.max(self.cells.grid.cell_m);
        Some(self.roomy_line_cost(first.at, last.at)).filter(|&cost_s| cost_s <= old_s * (1.0 + spare))
    }

    /// One pass of replacing corners with two each, where that saves more than the extra turn is worth.
    fn cut_corners(&self, corners: &mut Vec<Corner>) -> bool {
        let mut kept = Vec::with_capacity(corners.len());
        kept.push(corners[0]);
        for index in 1..corners.len() {
            let (from, corner) = (kept[kept.len() - 1].at, corners[index]);
            match corners.get(index + 1).and_then(|&next| self.cut(from, corner, next)) {
                Some([enter, leave, next]) => {
                    kept.extend([enter, leave]);
                    corners[index + 1] = next;
                }
                None => kept.push(corner),
            }
        }
        let changed = kept.len() > corners.len();
        *corners = kept;
        changed
    }

    fn cut(&self, from: Vec2, corner: Corner, next: Corner) -> Option<[Corner; 3]> {
        if corner.by_road() || next.by_road() {
            return None;
        }
        let old_s = corner.cost_s + next.cost_s;
        let pace = old_s / math::line_length(&[from, corner.at, next.at]);
        CUT_SHARES.into_iter().find_map(|share| {
            let (enter, leave) = (corner.at.lerp(from, share), corner.at.lerp(next.at, share));
            if math::line_length(&[enter, corner.at, leave]) - enter.distance(leave) < self.turn_m() {
                return None;
            }
            let leg = |a, b| Some(self.roomy_line_cost(a, b)).filter(|cost_s| cost_s.is_finite());
            let (across_s, before_s, after_s) = (leg(enter, leave)?, leg(from, enter)?, leg(leave, next.at)?);
            (before_s + across_s + after_s + self.turn_m() * pace < old_s).then(|| {
                let next = Corner { cost_s: after_s, tried: false, ..next };
                [Corner::off_road(enter, before_s), Corner::off_road(leave, across_s), next]
            })
        })
    }

    /// Leaves out the stops in the middle of straight pieces of road.
    fn join_road_pieces(&self, corners: &mut Vec<Corner>) {
        let mut kept: Vec<Corner> = Vec::with_capacity(corners.len());
        for &corner in corners.iter() {
            match kept.as_mut_slice() {
                [.., from, middle]
                    if corner.by_road()
                        && middle.by_road()
                        && !middle.bend
                        && is_between(middle.at, from.at, corner.at)
                        && self.can_join(from.at, corner.at) =>
                {
                    let road_time_s =
                        middle.road_time_s.zip(corner.road_time_s).map(|(one, other)| one + other);
                    *middle = Corner { cost_s: middle.cost_s + corner.cost_s, road_time_s, ..corner };
                }
                _ => kept.push(corner),
            }
        }
        *corners = kept;
    }

    /// Whether no edit lies so close to two legs in line that rounding could close the one that they make.
    fn can_join(&self, a: Vec2, b: Vec2) -> bool {
        !self.wreckage.may_lie_between(a, b) && !self.nears_ditch(a, b, LEAST_GAP_M)
    }

    fn turn_m(&self) -> f32 {
        TURN_CELLS * self.cells.grid.cell_m
    }
}

/// Whether three legs end at cells that follow each other in one direction.
fn is_straight(legs: &[Leg]) -> bool {
    let [Some(Node::Cell(a)), Some(Node::Cell(b)), Some(Node::Cell(c))] = [0, 1, 2].map(|n| legs[n].node)
    else {
        return false;
    };
    a.col + c.col == 2 * b.col && a.row + c.row == 2 * b.row
}

/// Whether `point` lies on the segment from `a` to `b`, but for rounding.
fn is_between(point: Vec2, a: Vec2, b: Vec2) -> bool {
    math::distance_to_segment(point, a, b) < 0.05
}
