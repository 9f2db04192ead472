//! Places where a road could cross a river squarely.

use defilade_base::Vec2;

use super::water::{self, is_river};
use super::{Land, line};

/// Points of a river from one possible crossing to the next.
const SPACING: usize = 16;
/// How far a bridge reaches past each bank.
const ABUTMENT_M: f32 = 12.0;
/// The straight road before a bridge.
const APPROACH_M: f32 = 38.0;

#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// The two ends of the bridge.
    pub abutments: [Vec2; 2],
    /// Where the road to each of them straightens.
    pub approaches: [Vec2; 2],
    pub river_width_m: f32,
}

impl Crossing {
    pub fn middle(&self) -> Vec2 {
        self.abutments[0].midpoint(self.abutments[1])
    }
}

/// Every possible crossing, river by river and going downstream.
pub(super) fn survey(land: &Land) -> Vec<Crossing> {
    let mut crossings = Vec::new();
    for course in &land.water.courses {
        let mut index = 3;
        while index + 3 < course.points.len() {
            let river_width_m = course.widths_m[index];
            let across = line::heading(&course.points, index, 1).perp();
            let ends = |reach_m: f32| [-1.0, 1.0].map(|side| course.points[index] + across * side * reach_m);
            let half_span_m = river_width_m / 2.0 + ABUTMENT_M;
            let crossing = Crossing {
                abutments: ends(half_span_m),
                approaches: ends(half_span_m + APPROACH_M),
                river_width_m,
            };
            if is_river(river_width_m) && is_sound(land, &crossing) {
                crossings.push(crossing);
                index += SPACING;
            }
            index += 1;
        }
    }
    crossings
}

/// Whether both approaches lie on the map and lead away from all water.
fn is_sound(land: &Land, crossing: &Crossing) -> bool {
    crossing.abutments.into_iter().zip(crossing.approaches).all(|(abutment, approach)| {
        land.plan.inside_m(approach) > 60.0
            && land.water.barriers.clear(approach, APPROACH_M)
            && land.water.barriers.clear_between(abutment, approach, ABUTMENT_M - 3.0)
            && land.water.streams.clear_between(abutment, approach, water::STEP_M)
    })
}
