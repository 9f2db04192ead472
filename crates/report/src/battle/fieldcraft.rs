//! Smoke, and positions that are dug in or camouflaged.

use std::collections::BTreeSet;

use defilade_base::{Vec2, vec2};
use defilade_terrain::MobilityClass;

use super::history::Moment;
use super::key::{Mark, Shown};
use super::{Battle, entities};
use crate::svg::{Svg, Xy, put};
use crate::view::View;

/// A cloud is drawn at least this large, or it would be lost in an overview.
const LEAST_CLOUD_PT: f32 = 4.0;
const SOLDIER_PIT_PT: f32 = 4.5;

pub(super) fn smoke(svg: &mut Svg, shown: &mut Shown, moment: &Moment<'_>, view: View) {
    let mut path = String::new();
    for cloud in &moment.clouds {
        let radius_pt = (cloud.radius_m / view.m_per_pt).max(LEAST_CLOUD_PT);
        if view.may_show(&[cloud.at], radius_pt) {
            path += &circle(view.point(cloud.at), radius_pt);
        }
    }
    if !path.is_empty() {
        clouds(svg, &path);
        shown.insert(Mark::Smoke);
    }
}

/// One path makes a screen of overlapping clouds no darker than one cloud.
pub(super) fn clouds(svg: &mut Svg, path: &str) {
    put!(svg, r##"<path d="{path}" fill="#b4b8bf" stroke="#5f646b" stroke-width="1.6" "##);
    put!(svg, r#"paint-order="stroke" opacity=".72"/>"#);
}

pub(super) fn circle(center: Vec2, radius_pt: f32) -> String {
    let across = 2.0 * radius_pt;
    // An arc with too small a radius is a half circle.
    format!("M{}a.1.1 0 0 0 {across:.1} 0a.1.1 0 0 0-{across:.1} 0z", Xy(center - Vec2::X * radius_pt))
}

/// Marks that would lie on each other are drawn once.
pub(super) fn positions(
    svg: &mut Svg,
    shown: &mut Shown,
    battle: &Battle<'_>,
    moment: &Moment<'_>,
    view: View,
) {
    let ([mut parapets, mut nets], mut spots) = ([String::new(), String::new()], BTreeSet::new());
    for (state, info) in moment.entities.iter().zip(battle.recording.entities()) {
        if !(state.dug_in || state.camouflaged) || !state.is_in_action() || !view.shows(state.at) {
            continue;
        }
        let point = view.point(state.at);
        let radius_pt = match info.mobility {
            MobilityClass::Foot => SOLDIER_PIT_PT,
            _ if entities::is_close_up(view) => 0.6 * entities::hull_pt(battle, info, view) + 2.5,
            _ => SOLDIER_PIT_PT + 1.5,
        };
        if !spots.insert((
            state.dug_in,
            state.camouflaged,
            (point / 5.0).to_array().map(|index| index as i32),
        )) {
            continue;
        }
        if state.dug_in {
            parapets += &parapet(point, state.heading * vec2(1.0, -1.0) * radius_pt);
        }
        if state.camouflaged {
            nets += &circle(point, radius_pt);
        }
    }
    if !nets.is_empty() {
        camouflage(svg, &nets);
        shown.insert(Mark::Camouflaged);
    }
    if !parapets.is_empty() {
        earth(svg, &parapets);
        shown.insert(Mark::DugIn);
    }
}

/// A half circle around `at` that bulges as far as `front`.
pub(super) fn parapet(at: Vec2, front: Vec2) -> String {
    format!("M{}A.1.1 0 0 1 {}", Xy(at - front.perp()), Xy(at + front.perp()))
}

pub(super) fn earth(svg: &mut Svg, path: &str) {
    put!(
        svg,
        r##"<path d="{path}" fill="none" stroke="#5a3612" stroke-width="1.9" stroke-linecap="round"/>"##
    );
}

pub(super) fn camouflage(svg: &mut Svg, path: &str) {
    put!(
        svg,
        r##"<path d="{path}" fill="#4f9a3c" fill-opacity=".55" stroke="#1f5c16" stroke-dasharray="1.5 1.5"/>"##
    );
}
