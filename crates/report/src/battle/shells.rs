//! Where shells have just burst, and what flares light.

use std::collections::BTreeSet;

use defilade_base::{Vec2, math};

use super::history::Moment;
use super::key::{Mark, Shown};
use super::sides::Look;
use super::{Battle, fieldcraft};
use crate::svg::{Svg, Xy, put};
use crate::view::View;

/// A burst is drawn at its lethal radius, within these limits.
const BURST_PT: (f32, f32) = (5.0, 14.0);
const LEAST_LIGHT_PT: f32 = 8.0;

/// Bursts that would lie on each other are drawn once.
pub(super) fn bursts(svg: &mut Svg, shown: &mut Shown, battle: &Battle<'_>, moment: &Moment<'_>, view: View) {
    for (side, look) in battle.looks.iter().enumerate() {
        let (mut path, mut spots) = (String::new(), BTreeSet::new());
        for burst in moment.bursts.iter().filter(|burst| burst.side.index() == side && view.shows(burst.at)) {
            let point = view.point(burst.at);
            if spots.insert((point / 7.0).to_array().map(|index| index as i32)) {
                path += &star(point, (burst.radius_m / view.m_per_pt).clamp(BURST_PT.0, BURST_PT.1));
            }
        }
        if !path.is_empty() {
            paint_bursts(svg, &path, look);
            shown.insert(Mark::Burst);
        }
    }
}

/// Path data for a star of eight points.
pub(super) fn star(center: Vec2, radius_pt: f32) -> String {
    let corner = |index: u8| {
        let reach_pt = if index.is_multiple_of(2) { radius_pt } else { 0.45 * radius_pt };
        Xy(center + math::heading_of(22.5 * f32::from(index)) * reach_pt).to_string()
    };
    format!("M{}z", (0..16).map(corner).collect::<Vec<_>>().join(" "))
}

pub(super) fn paint_bursts(svg: &mut Svg, path: &str, look: &Look) {
    put!(
        svg,
        r##"<path d="{path}" fill="#ff922b" fill-opacity=".85" stroke="{}" stroke-width=".8"/>"##,
        look.line
    );
}

pub(super) fn flares(svg: &mut Svg, shown: &mut Shown, moment: &Moment<'_>, view: View) {
    let sized =
        moment.flares.iter().map(|flare| (flare.at, (flare.radius_m / view.m_per_pt).max(LEAST_LIGHT_PT)));
    let seen = sized.filter(|&(at, radius_pt)| view.may_show(&[at], radius_pt));
    let disks: Vec<(Vec2, f32)> = seen.map(|(at, radius_pt)| (view.point(at), radius_pt)).collect();
    if !disks.is_empty() {
        lights(svg, &disks);
        shown.insert(Mark::Flare);
    }
}

/// Pale disks, given by their middles and radii, each with a spark in it.
pub(super) fn lights(svg: &mut Svg, disks: &[(Vec2, f32)]) {
    let glow: String = disks.iter().map(|&(at, radius_pt)| fieldcraft::circle(at, radius_pt)).collect();
    let sparks: String = disks.iter().map(|&(at, _)| star(at, 5.0)).collect();
    put!(svg, r##"<g stroke="#a87b00" stroke-width=".8"><path d="{sparks}" fill="white"/>"##);
    put!(svg, r##"<path d="{glow}" fill="#fff3a0" fill-opacity=".35" stroke-dasharray="1 3"/></g>"##);
}
