//! Placing unit symbols near their units, clear of each other and of the vehicles.

use defilade_base::{Vec2, math, vec2};
use defilade_model::Unit;

use super::key::{Mark, Shown};
use super::rollup::{Group, Part};
use super::sides::Look;
use super::symbol::{self, ECHELON_PT};
use super::{Battle, entities};
use crate::fonts::Face;
use crate::space::Space;
use crate::svg::{Lettering, Rgb, Svg, put};
use crate::view::View;

const LABEL_PT: f32 = 13.0;
const BAR_PT: f32 = 7.0;
const DRILL_PT: f32 = 11.0;
/// A symbol with its drill takes one of this many nearest berths, or else goes without the drill.
const DRILL_BERTHS: usize = 128;
/// A window no wider than this is a close-up for drills, however small its picture.
const DRILL_SPAN_M: f32 = 6000.0;

pub(super) fn draw(
    svg: &mut Svg,
    space: &mut Space,
    marks: &mut Shown,
    battle: &Battle<'_>,
    groups: &[Group],
    view: View,
) {
    let scenario = &battle.recording.header().scenario;
    let unit = |group: &Group| &scenario.units[group.unit.index()];
    let shown = || groups.iter().filter(|group| group.has_symbol(view));
    let names_drills = entities::is_close_up(view) || view.window_m.size().x <= DRILL_SPAN_M;
    let mut symbols = Svg::default();
    for group in shown() {
        let (look, anchor) = (&battle.looks[unit(group).side.index()], view.point(group.at));
        let enemies = shown().filter(|other| scenario.relations.hostile(unit(group).side, unit(other).side));
        let from_enemy = enemies.map(|other| anchor - view.point(other.at));
        let rear = from_enemy.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let berths = || berths(anchor, rear.unwrap_or(-Vec2::Y));
        let with_drill = group.drill.as_deref().filter(|_| names_drills).and_then(|drill| {
            let (counter, size, frame_offset) = counter(unit(group), group, look, Some(drill));
            Some((counter, space.take_first(berths().take(DRILL_BERTHS), size, 1.5)?, frame_offset))
        });
        let (counter, center, frame_offset) = with_drill.unwrap_or_else(|| {
            let (counter, size, frame_offset) = counter(unit(group), group, look, None);
            (counter, space.take_first(berths(), size, 1.5).unwrap_or(anchor), frame_offset)
        });
        marks.extend(group.is_broken.then_some(Mark::Broken));
        if group.is_support {
            marks.extend([Mark::Branch(unit(group).branch), Mark::Echelon(unit(group).echelon)]);
        }
        svg.line(anchor, center + frame_offset, look.line, 1.0);
        symbols.place(center + frame_offset, &counter);
    }
    svg.place(Vec2::ZERO, &symbols);
}

/// Places around `anchor`, nearest first, and of those the ones toward the `rear` first: that keeps the
/// ground between the sides in sight.
fn berths(anchor: Vec2, rear: Vec2) -> impl Iterator<Item = Vec2> {
    let rear_deg = math::bearing_of(rear);
    (0..14).flat_map(move |ring| {
        let turns = [0_i8, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7, 8];
        let radius_pt = 36.0 + 13.0 * ring as f32;
        turns.map(|turn| anchor + math::heading_of(rear_deg + 22.5 * f32::from(turn)) * radius_pt)
    })
}

/// A symbol with its marks and label, its size, and where its frame lies from its middle.
fn counter(unit: &Unit, group: &Group, look: &Look, drill: Option<&str>) -> (Svg, Vec2, Vec2) {
    let (mut svg, half) = (Svg::default(), symbol::half_size(look));
    symbol::framed_icon(&mut svg, look, unit.branch);
    symbol::echelon_mark(&mut svg, vec2(0.0, -half.y - ECHELON_PT / 2.0 - 1.0), unit.echelon);
    if group.is_broken {
        crack(&mut svg, half);
    }
    let mut bottom = half.y;
    if group.strength < 1.0 {
        symbol::strength_bar(&mut svg, vec2(0.0, bottom + BAR_PT - 2.5), group.strength);
        bottom += BAR_PT;
    }
    let lettering = Lettering::new(Face::Bold, 11.0, look.line).on_map();
    let name = lettering.shortened(&unit.name, 96.0);
    let label = match group.part {
        Part::Whole => name,
        Part::Reduced => format!("{name} (−)"),
        Part::Headquarters => format!("{name} HQ"),
    };
    svg.text(vec2(0.0, bottom + LABEL_PT / 2.0 + 1.5), &label, lettering);
    let (above, mut below) = (half.y + ECHELON_PT, bottom + LABEL_PT);
    let mut width_pt = lettering.size_of(&label).x.max(2.0 * half.x);
    if let Some(drill) = drill {
        let small = Lettering::new(Face::Italic, 10.5, Rgb::INK).on_map();
        let drill = small.shortened(drill, 120.0);
        svg.text(vec2(0.0, below + DRILL_PT / 2.0 + 0.5), &drill, small);
        below += DRILL_PT;
        width_pt = width_pt.max(small.size_of(&drill).x);
    }
    (svg, vec2(width_pt, above + below), vec2(0.0, (above - below) / 2.0))
}

/// The mark of a broken unit, across a frame that reaches `half` each way from the origin.
pub(super) fn crack(svg: &mut Svg, half: Vec2) {
    let reach = half.y + 2.0;
    for (color, width_pt) in [("black", 5.0), ("#ffd43b", 2.6)] {
        put!(svg, r#"<path d="M8-{reach}L-5-1 5 1-8 {reach}" fill="none" stroke="{color}" "#);
        put!(svg, r#"stroke-width="{width_pt}" stroke-linejoin="round" stroke-linecap="round"/>"#);
    }
}
