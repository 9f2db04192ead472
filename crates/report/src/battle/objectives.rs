//! Objectives, tinted by who scores them.

use defilade_base::{SideId, Tick, Vec2, vec2};
use defilade_model::{EventKind, Goal};
use defilade_record::Recording;

use super::Battle;
use crate::fonts::Face;
use crate::space::{Rect, Space};
use crate::svg::{Lettering, Rgb, Svg, Xy, put};
use crate::view::View;

const LEAST_RADIUS_PT: f32 = 7.0;

/// Two opposite corners of the box around a goal.
pub(super) fn corners(goal: Goal) -> [Vec2; 2] {
    match goal {
        Goal::Pass { from, to, .. } => [from, to],
        _ => [goal.center() - goal.radius_m(), goal.center() + goal.radius_m()],
    }
}

/// For each objective, the sides that score it at `time`, the latest last.
fn holders(recording: &Recording, time: Tick) -> Vec<Vec<SideId>> {
    let mut holders = vec![Vec::new(); recording.header().scenario.objectives.len()];
    for event in recording.events().iter().take_while(|event| event.time <= time) {
        if let EventKind::Objective { objective, side, held } = event.kind {
            holders[objective].retain(|&other| other != side);
            holders[objective].extend(held.then_some(side));
        }
    }
    holders
}

pub(super) fn shapes(svg: &mut Svg, battle: &Battle<'_>, time: Tick, view: View) {
    for (objective, holders) in
        battle.recording.header().scenario.objectives.iter().zip(holders(battle.recording, time))
    {
        let tint = holders.last().map(|side| battle.looks[side.index()].line);
        match objective.goal {
            Goal::Pass { from, to, .. } => line(svg, view.point(from), view.point(to), tint),
            goal => area(svg, view.point(goal.center()), radius_pt(goal, view), tint),
        }
    }
}

fn radius_pt(goal: Goal, view: View) -> f32 {
    (goal.radius_m() / view.m_per_pt).max(LEAST_RADIUS_PT)
}

/// The tint is a band inside the rim, which leaves the ground in a large objective its own colors.
pub(super) fn area(svg: &mut Svg, center: Vec2, radius_pt: f32, tint: Option<Rgb>) {
    put!(svg, r#"<g transform="translate({})" fill="none">"#, Xy(center));
    if let Some(tint) = tint {
        let band_pt = (radius_pt / 2.0).min(10.0);
        let middle_pt = radius_pt - band_pt / 2.0;
        put!(
            svg,
            r#"<circle r="{middle_pt:.1}" stroke="{tint}" stroke-opacity=".3" stroke-width="{band_pt:.1}"/>"#
        );
    }
    put!(svg, r#"<circle r="{radius_pt:.1}" stroke="{}" stroke-width="1.8"/></g>"#, Rgb::INK);
}

pub(super) fn line(svg: &mut Svg, from: Vec2, to: Vec2, tint: Option<Rgb>) {
    let path = format!("M{} {}", Xy(from), Xy(to));
    if let Some(tint) = tint {
        put!(svg, r#"<path d="{path}" stroke="{tint}" stroke-opacity=".25" stroke-width="10"/>"#);
    }
    svg.line(from, to, Rgb::INK, 2.4);
}

pub(super) fn names(svg: &mut Svg, space: &mut Space, battle: &Battle<'_>, view: View) {
    let lettering = Lettering::new(Face::Bold, 13.0, Rgb::INK).on_map();
    let objectives = &battle.recording.header().scenario.objectives;
    // A name that lay on another's small circle would be taken for that one's.
    for goal in objectives.iter().map(|objective| objective.goal) {
        if !matches!(goal, Goal::Pass { .. }) && radius_pt(goal, view) < 50.0 {
            space.take(Rect::around(view.point(goal.center()), Vec2::splat(2.0 * radius_pt(goal, view))));
        }
    }
    for objective in objectives {
        let (prefix, anchors, clearance) = match objective.goal {
            Goal::Pass { from, to, .. } => ("PL", vec![from, to, from.midpoint(to)], 4.0),
            goal => ("OBJ", vec![goal.center()], radius_pt(goal, view) + 4.0),
        };
        let name = lettering.shortened(&objective.name.to_uppercase(), 220.0);
        let is_prefixed =
            ["OBJ ", "OBJECTIVE ", "PL ", "PHASE LINE "].iter().any(|word| name.starts_with(word));
        let label = if is_prefixed { name } else { format!("{prefix} {name}") };
        let size = lettering.size_of(&label);
        let sides = [
            -Vec2::Y,
            Vec2::Y,
            Vec2::X,
            -Vec2::X,
            vec2(0.0, -0.6),
            vec2(0.0, 0.6),
            vec2(0.0, -1.5),
            vec2(0.0, 1.5),
        ];
        let centers =
            anchors.iter().flat_map(|&at| sides.map(|side| view.point(at) + side * (size / 2.0 + clearance)));
        if let Some(center) = space.take_first(centers, size, 1.0) {
            svg.text(center, &label, lettering);
        }
    }
}
