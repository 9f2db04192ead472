//! Movement, fire and demolitions.

use std::collections::BTreeSet;

use defilade_base::{EntityId, Tick, Vec2, math};
use defilade_terrain::{MobilityClass, Terrain};

use super::history::{Moment, RECENT_TRAIL_S};
use super::key::{Mark, Shown};
use super::rollup::Group;
use super::sides::Look;
use super::{Battle, entities};
use crate::space::{Rect, Space};
use crate::svg::{Svg, Xy, put};
use crate::view::View;

/// More lines of one side's fire than this would only blot the picture.
const MOST_FIRE_LINES: usize = 120;

/// Each fighting unit's way from the start, and in a close-up each vehicle's last stretch.
pub(super) fn trails(svg: &mut Svg, battle: &Battle<'_>, moment: &Moment<'_>, groups: &[Group], view: View) {
    let way = |entity, start| polyline(battle.history.trail(entity, start, moment.time), view);
    let recently = Tick(moment.time.0.saturating_sub(RECENT_TRAIL_S));
    for (side, look) in battle.looks.iter().enumerate() {
        let is_own = |&entity: &EntityId| battle.recording.entity(entity).side.index() == side;
        let pivots = groups.iter().filter(|group| !group.is_support).map(|group| group.pivot).filter(is_own);
        unit_trail(svg, &pivots.map(|pivot| way(pivot, Tick(0))).collect::<String>(), look);
        if entities::is_close_up(view) {
            let is_vehicle = |&entity: &EntityId| {
                let (info, state) = (battle.recording.entity(entity), moment.entities[entity.index()]);
                info.mobility != MobilityClass::Foot
                    && !info.traits.is_civilian
                    && state.is_in_action()
                    && !state.away
            };
            let vehicles = (0..moment.entities.len()).map(EntityId::at).filter(is_own).filter(is_vehicle);
            vehicle_trail(svg, &vehicles.map(|vehicle| way(vehicle, recently)).collect::<String>(), look);
        }
    }
}

/// It lies on white, or it would mix with the color of the road under it.
pub(super) fn unit_trail(svg: &mut Svg, path: &str, look: &Look) {
    let stroke = r#"fill="none" stroke-linejoin="round" stroke-linecap="round""#;
    put!(svg, r#"<g {stroke}><path d="{path}" stroke="white" stroke-opacity=".8" stroke-width="4.6"/>"#);
    put!(svg, r#"<path d="{path}" stroke="{}" stroke-opacity=".45" stroke-width="2.8"/></g>"#, look.line);
}

pub(super) fn vehicle_trail(svg: &mut Svg, path: &str, look: &Look) {
    put!(
        svg,
        r#"<path d="{path}" fill="none" stroke="{}" stroke-opacity=".6" stroke-width=".8"/>"#,
        look.line
    );
}

/// Path data for the parts of a way that are in sight.
fn polyline(places: impl Iterator<Item = Vec2>, view: View) -> String {
    let mut places: Vec<Vec2> = places.collect();
    let end = places.last().copied();
    places.dedup_by(|next, last| next.distance(*last) < 3.0 * view.m_per_pt && Some(*next) != end);
    let (mut path, mut is_joined) = (String::new(), false);
    for pair in places.windows(2) {
        let is_shown = view.may_show(pair, 4.0);
        if is_shown && !is_joined {
            path += &format!("M{}", Xy(view.point(pair[0])));
        }
        if is_shown {
            path += &format!(" {}", Xy(view.point(pair[1])));
        }
        is_joined = is_shown;
    }
    path
}

/// The latest shots at vehicles and soldiers.
pub(super) fn fire(svg: &mut Svg, battle: &Battle<'_>, moment: &Moment<'_>, view: View) {
    for (side, look) in battle.looks.iter().enumerate() {
        let lines = lines_of_fire(moment, side, false, view);
        let path: String = lines.iter().map(|&[from, to]| format!("M{} {}", Xy(from), Xy(to))).collect();
        fire_line(svg, &path, look);
    }
}

/// The latest shots at pieces of ground.
pub(super) fn area_fire(
    svg: &mut Svg,
    shown: &mut Shown,
    battle: &Battle<'_>,
    moment: &Moment<'_>,
    view: View,
) {
    for (side, look) in battle.looks.iter().enumerate() {
        let lines = lines_of_fire(moment, side, true, view);
        if !lines.is_empty() {
            area_fire_lines(svg, &lines, look);
            shown.insert(Mark::AreaFire);
        }
    }
}

/// The ends of one side's shots of one kind, in points. Those that nearly coincide are given once.
fn lines_of_fire(moment: &Moment<'_>, side: usize, is_at_area: bool, view: View) -> Vec<[Vec2; 2]> {
    let shots =
        moment.shots.iter().rev().filter(|shot| (shot.side.index(), shot.is_at_area) == (side, is_at_area));
    let lines = shots.map(|shot| [shot.from, shot.to]).filter(|&ends| view.window_m.clip(ends).is_some());
    let mut seen = BTreeSet::new();
    let spot = |end: Vec2| (end / 22.0).to_array().map(|index| index as i32);
    let lines = lines.map(|ends| ends.map(|end| view.point(end))).filter(|ends| seen.insert(ends.map(spot)));
    lines.take(MOST_FIRE_LINES).collect()
}

/// Dotted lines that end in bursts.
pub(super) fn area_fire_lines(svg: &mut Svg, lines: &[[Vec2; 2]], look: &Look) {
    const BURST: &str = "m0-6 1.5 3.4 3.7-.4-2.2 3 2.2 3-3.7-.4-1.5 3.4-1.5-3.4-3.7.4 2.2-3-2.2-3 3.7.4z";
    let path: String = lines.iter().map(|&[from, to]| format!("M{} {}", Xy(from), Xy(to))).collect();
    let bursts: String = lines.iter().map(|&[_, to]| format!("M{}{BURST}", Xy(to))).collect();
    put!(svg, r#"<g stroke="{}"><path d="{path}" stroke-opacity=".8" stroke-dasharray="1.2 3"/>"#, look.line);
    put!(svg, r##"<path d="{bursts}" fill="#ffe08a" stroke-width=".8"/></g>"##);
}

pub(super) fn fire_line(svg: &mut Svg, path: &str, look: &Look) {
    put!(
        svg,
        r#"<path d="{path}" fill="none" stroke="{}" stroke-opacity=".85" stroke-dasharray="5 2.5"/>"#,
        look.line
    );
}

pub(super) fn dropped_bridges(
    svg: &mut Svg,
    space: &mut Space,
    terrain: &Terrain,
    moment: &Moment<'_>,
    view: View,
) {
    let spans = moment.edits.dropped_bridges().filter_map(|span| terrain.features().roads.get(span.index()));
    for at in
        spans.filter_map(|span| math::centroid(span.points.iter().copied())).filter(|&at| view.shows(at))
    {
        dropped_bridge(svg, view.point(at));
        space.take(Rect::around(view.point(at), Vec2::splat(16.0)));
    }
}

pub(super) fn dropped_bridge(svg: &mut Svg, at: Vec2) {
    let ink = r##"stroke="#11662b" stroke-width="2""##;
    put!(svg, r#"<g transform="translate({})" {ink}><circle r="7.5" fill="white"/>"#, Xy(at));
    put!(svg, r#"<path d="M-5.3-5.3 5.3 5.3M-5.3 5.3 5.3-5.3"/></g>"#);
}
