//! Military crests: the shoulders of hills.
//!
//! From the top of a rounded hill, the hill itself hides its foot. The military crest is the lower rim of
//! that cap.

use defilade_base::Vec2;

use crate::raster::HECTARE_M2;
use crate::{Analyst, Layer, Survey};

/// A slope is followed down for at most this many steps of this length.
const STEPS: usize = 40;
const STEP_M: f32 = 30.0;
/// It has ended where the ground has risen again by this much.
const RISE_M: f32 = 2.0;
/// The height of an observer, and of what it looks for at the foot.
const STANDING_M: f32 = 1.0;
/// Ground that stands out by less is no hilltop.
const LEAST_PROMINENCE_M: f32 = 1.0;
/// Below a crest the ground falls by at least this much within this distance.
const FALL_M: f32 = 5.0;
const FALL_REACH_M: f32 = 120.0;

impl Analyst<'_> {
    pub(super) fn military_crests(&self, survey: &Survey, heights: &Layer<f32>) -> Vec<Vec<Vec2>> {
        let (prominence_m, broad) = (survey.prominence_m(900.0), heights.blurred(100.0));
        let caps = Layer::from_indices(heights.grid, |index| {
            let at = heights.center(index);
            let downhill = -broad.gradient_at(at).normalize_or(Vec2::X);
            prominence_m.values[index] >= LEAST_PROMINENCE_M && self.hides_its_foot(heights, at, downhill)
        });
        let mut caps = caps.rounded(80.0);
        caps.sieve(2.0 * HECTARE_M2, |_| false);
        self.borders(&caps.patches(|is_cap| is_cap.then_some(())), |at, outward| {
            heights.smooth_at(at) - heights.smooth_at(at + outward * FALL_REACH_M) >= FALL_M
        })
    }

    fn hides_its_foot(&self, heights: &Layer<f32>, at: Vec2, downhill: Vec2) -> bool {
        let (mut falls_m, mut lowest) = ([0.0_f32; STEPS + 1], 0);
        let top_m = heights.smooth_at(at);
        for step in 1..=STEPS {
            falls_m[step] = top_m - heights.smooth_at(at + downhill * STEP_M * step as f32);
            if falls_m[step] > falls_m[lowest] {
                lowest = step;
            } else if falls_m[step] < falls_m[lowest] - RISE_M {
                break;
            }
        }
        if lowest == 0 || falls_m[lowest] < self.rules.landforms.least_slope_height_m {
            return false;
        }
        // The foot is where the slope sags most below the straight line to its lowest point.
        let sag_m = |step: usize, end: usize| falls_m[step] - falls_m[end] * step as f32 / end as f32;
        let low_enough = (1..=lowest).filter(|&step| falls_m[step] >= falls_m[lowest] / 2.0);
        let foot =
            low_enough.max_by(|&a, &b| sag_m(a, lowest).total_cmp(&sag_m(b, lowest))).unwrap_or(lowest);
        (1..foot).any(|step| sag_m(step, foot) < -STANDING_M)
    }
}
