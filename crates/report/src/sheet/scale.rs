//! Scale bar and north arrow.

use defilade_base::{Frame, LatLon, Vec2, math, vec2};

use crate::fonts::Face;
use crate::svg::{Lettering, Rgb, Svg, put};
use crate::view::View;

const FIGURE: Lettering = Lettering::new(Face::Regular, 11.5, Rgb::INK).centered();

/// The least of 1, 2, 5, 10, 20 and so on that reaches `value`.
pub(crate) fn round_step(value: f32) -> f32 {
    let steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| (digit * 10_u32.pow(power)) as f32));
    steps.into_iter().find(|&step| step >= value).unwrap_or(value)
}

/// A checkered bar at most `room_pt` long, from the origin to the right, with its figures above.
pub(crate) fn bar(view: View, room_pt: f32) -> Svg {
    let step_m = round_step(room_pt * view.m_per_pt / 6.0);
    let step_pt = step_m / view.m_per_pt;
    let steps = (room_pt / step_pt) as u32;
    let (unit_m, unit) = if step_m >= 500.0 { (1000.0, "km") } else { (1.0, "m") };
    let mut svg = Svg::default();
    for step in 0..=steps {
        let x = step as f32 * step_pt;
        svg.text(vec2(x, -9.0), &(step as f32 * step_m / unit_m).to_string(), FIGURE);
        if step < steps {
            let fill = if step % 2 == 0 { Rgb::INK } else { Rgb::WHITE };
            put!(svg, r#"<path d="M{x:.1} 0h{step_pt:.1}v5H{x:.1}z" fill="{fill}" stroke="{}"/>"#, Rgb::INK);
        }
    }
    svg.text(vec2(steps as f32 * step_pt + 15.0, 2.5), unit, FIGURE);
    svg
}

/// An arrow to grid north, hanging from the origin.
pub(super) fn north_arrow() -> Svg {
    let mut svg = Svg::default();
    svg.text(vec2(0.0, 8.0), "GN", Lettering::new(Face::Bold, 13.0, Rgb::INK).centered());
    put!(svg, r#"<path d="M0 20l10 48L0 59z" fill="white" stroke="{}"/>"#, Rgb::INK);
    put!(svg, r#"<path d="M0 20l-10 48L0 59z" fill="{0}" stroke="{0}"/>"#, Rgb::INK);
    svg
}

/// How grid north differs from true north at `at`.
pub(super) fn convergence_note(frame: &Frame, at: Vec2) -> String {
    let place = frame.lat_lon(at);
    let north = frame.local(LatLon { lat: place.lat + 0.02, ..place }) - at;
    let angle_deg = math::atan2(north.x, north.y).to_degrees();
    if angle_deg.abs() < 0.05 {
        return "Grid north is true north.".to_owned();
    }
    format!(
        "Grid north is {:.1}° {} of true north.",
        angle_deg.abs(),
        if angle_deg > 0.0 { "west" } else { "east" }
    )
}
