//! Reshaping lines. Each keeps its two ends exactly.

use defilade_base::{Vec2, math};

/// The line with its points evenly spaced, at most `step_m` apart.
pub(super) fn resample(points: &[Vec2], step_m: f32) -> Vec<Vec2> {
    let length_m = math::line_length(points);
    let count = (length_m / step_m).ceil().max(1.0) as usize;
    let mut even = vec![points[0]];
    let mut passed_m = 0.0;
    for pair in points.windows(2) {
        let piece_m = pair[0].distance(pair[1]);
        while even.len() < count {
            let ahead_m = length_m * (even.len() as f32 / count as f32) - passed_m;
            if ahead_m >= piece_m {
                break;
            }
            even.push(pair[0].lerp(pair[1], ahead_m / piece_m));
        }
        passed_m += piece_m;
    }
    even.push(points[points.len() - 1]);
    even
}

/// Draws each point toward its neighbors, `passes` times.
pub(super) fn relax(points: &mut [Vec2], passes: u32) {
    for _ in 0..passes {
        let mut before = points[0];
        for index in 1..points.len() - 1 {
            let here = points[index];
            points[index] = here.midpoint(before.midpoint(points[index + 1]));
            before = here;
        }
    }
}

/// Cuts every corner once (Chaikin's method).
pub(super) fn round(points: &[Vec2]) -> Vec<Vec2> {
    let cuts = points.windows(3).flat_map(|run| [run[1].lerp(run[0], 0.25), run[1].lerp(run[2], 0.25)]);
    [points[0]].into_iter().chain(cuts).chain([points[points.len() - 1]]).collect()
}

/// The direction of the line at one of its points, taken over `reach` points to each side.
pub(super) fn heading(points: &[Vec2], index: usize, reach: usize) -> Vec2 {
    (points[(index + reach).min(points.len() - 1)] - points[index.saturating_sub(reach)])
        .normalize_or(Vec2::X)
}

/// The line without the points that move it by less than `tolerance_m` (Douglas and Peucker).
pub(super) fn simplify(points: &[Vec2], tolerance_m: f32) -> Vec<Vec2> {
    let mut kept = vec![points[0]];
    let mut spans = vec![(0, points.len() - 1)];
    while let Some((first, last)) = spans.pop() {
        let offsets = (first + 1..last)
            .map(|index| (index, math::distance_to_segment(points[index], points[first], points[last])));
        match offsets.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((index, offset_m)) if offset_m > tolerance_m => {
                spans.extend([(index, last), (first, index)])
            }
            _ => kept.push(points[last]),
        }
    }
    kept
}
