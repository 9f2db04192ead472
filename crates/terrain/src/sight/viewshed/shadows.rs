//! Leaving out the rays that nothing in the next lines rises to. Most of a viewshed is dead ground.

use std::ops::Range;

use fearless_simd::{f32x16, prelude::*};

use super::fan::Fan;
use super::lanes::MOST_LANES;
use super::sheet::{BAND, Sheet};

/// Rays are judged in groups this wide, so a vector that overruns one span never reaches the next.
const GROUP: usize = 2 * MOST_LANES;
/// More than rounding can add to a height.
const SLACK_M: f32 = 0.02;

/// Fills `spans` with the rays that may see or meet something in the band of lines that `line` begins.
#[inline(always)]
pub(super) fn find_live_rays<S: Simd>(
    simd: S,
    sheet: &Sheet,
    fan: &Fan,
    horizons: &[f32],
    line: usize,
    near: f32,
    spans: &mut Vec<Range<i32>>,
) {
    let far = near + (BAND - 1) as f32;
    let lift_m = fan.target_m + SLACK_M - fan.eye_elevation_m - fan.drop_m * near * near;
    let (per_spread, per_near, per_far) = (1.0 / fan.spread, 1.0 / near, 1.0 / far);
    spans.clear();
    for at in (0..fan.rays.len() - 1).step_by(GROUP) {
        let first = fan.rays.start + at as i32;
        let last = (first + GROUP as i32).min(fan.rays.end - 1);
        let (left, right) = (first as f32 * per_spread, last as f32 * per_spread);
        let (low, high) = ((left * near).min(left * far), (right * near).max(right * far));
        let rise_m = sheet.peak_m(line, fan.eye.x + low, fan.eye.x + high) + lift_m;
        let steepest = rise_m * if rise_m > 0.0 { per_near } else { per_far };

        let group = &horizons[at..=at + GROUP];
        let (one, other) = group[..GROUP].split_at(MOST_LANES);
        let lowest = f32x16::from_slice(simd, one).min(f32x16::from_slice(simd, other)).reduce_min();
        if steepest >= lowest.min(group[GROUP]) {
            match spans.last_mut() {
                Some(span) if span.end > first => span.end = last + 1,
                _ => spans.push(first..last + 1),
            }
        }
    }
}
