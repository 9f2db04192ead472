//! Roads and railways, and the ways across rivers.

use defilade_base::{Vec2, math};
use defilade_terrain::{Road, RoadClass, Structure, Surface, Terrain};

use super::marks::{Marks, Pen};
use super::style::{self, RoadStyle};
use crate::svg::Rgb;

/// The two edges of a cased road, together.
pub(crate) const CASING_PT: f32 = 1.3;
const LEAST_BRIDGE_PT: f32 = 7.0;

pub(super) fn railways(marks: &mut Marks, terrain: &Terrain) {
    let lines = &terrain.features().railways;
    let (width_pt, is_dashed) = style::railway(marks.view.m_per_pt);
    for railway in lines {
        marks.line(&railway.points, Pen::new(style::RAILWAY, width_pt).square_ended());
    }
    for railway in lines.iter().filter(|_| is_dashed) {
        marks.line(&railway.points, Pen::new(Rgb::WHITE, width_pt / 2.0).dashed(Some([7.0, 7.0])));
    }
}

/// All casings go under all fills, so that junctions are open, and better roads over worse.
pub(super) fn roads(marks: &mut Marks, terrain: &Terrain) {
    let view = marks.view;
    let styled = |road| Some((road, style_of(road, view.m_per_pt)?));
    let mut roads: Vec<(&Road, RoadStyle)> = terrain
        .features()
        .roads
        .iter()
        .filter(|road| view.may_show(&road.points, 60.0))
        .filter_map(styled)
        .collect();
    roads.sort_by_key(|(road, _)| std::cmp::Reverse(road.class));
    for (road, style) in &roads {
        let pen = Pen::new(style.edge, style.width_pt);
        let pen = match (road.structure, style.dash_pt) {
            (Structure::Tunnel, _) => Pen { opacity: 0.7, ..pen.dashed(Some([3.0, 3.0])) },
            (_, None) => pen,
            (_, dash_pt) => pen.dashed(dash_pt),
        };
        marks.line(&road.points, pen);
    }
    for (road, style) in &roads {
        if let Some(fill) = style.fill {
            let fill = if road.structure == Structure::Tunnel { style::OPEN_GROUND } else { fill };
            marks.line(&road.points, Pen::new(fill, style.width_pt - CASING_PT));
        }
    }
    let is_marked =
        |road: &Road| view.m_per_pt < 3.0 || is_over_river(terrain, road) || is_long(road, view.m_per_pt);
    for &(road, style) in
        roads.iter().filter(|(road, _)| road.structure == Structure::Bridge && is_marked(road))
    {
        bridge(marks, road, style);
    }
    fords(marks, terrain);
}

/// A road is drawn at its true width once that is more than its class's.
fn style_of(road: &Road, m_per_pt: f32) -> Option<RoadStyle> {
    let mut style = RoadStyle::of(road.class, m_per_pt)?;
    if style.fill.is_some() {
        style.width_pt = style.width_pt.max(road.width_m / m_per_pt + CASING_PT / 2.0);
    }
    Some(style)
}

fn is_long(road: &Road, m_per_pt: f32) -> bool {
    math::line_length(&road.points) > LEAST_BRIDGE_PT * m_per_pt
}

fn is_over_river(terrain: &Terrain, road: &Road) -> bool {
    let grid = terrain.grid();
    let mut cells = road.points.windows(2).flat_map(|pair| grid.cells_along(pair[0], pair[1]));
    cells.any(|cell| matches!(terrain.surfaces()[grid.index(cell)], Surface::Bridge | Surface::Water))
}

/// A deck between two parapets that splay at the ends.
fn bridge(marks: &mut Marks, road: &Road, style: RoadStyle) {
    let m_per_pt = marks.view.m_per_pt;
    let [first, .., last] = road.points[..] else { return };
    let half = (last - first).normalize_or(Vec2::X) * (LEAST_BRIDGE_PT / 2.0 * m_per_pt);
    let stretched = [first.midpoint(last) - half, first.midpoint(last) + half];
    let line = if is_long(road, m_per_pt) { &road.points[..] } else { &stretched };
    let deck_pt = (style.width_pt - CASING_PT).max(if road.class == RoadClass::Path { 1.0 } else { 1.6 });
    marks.line(line, Pen::new(style::BRIDGE, deck_pt + 2.2).square_ended());
    for (end, before) in [(line[0], line[1]), (line[line.len() - 1], line[line.len() - 2])] {
        let out = (end - before).normalize_or_zero() * m_per_pt;
        for side in [out.perp(), -out.perp()] {
            let corner = end + side * (deck_pt / 2.0 + 0.55);
            marks.line(&[corner, corner + (out + side) * 2.2], Pen::new(style::BRIDGE, 1.1));
        }
    }
    marks.line(line, Pen::new(style.fill.unwrap_or(Rgb::WHITE), deck_pt).square_ended());
}

fn fords(marks: &mut Marks, terrain: &Terrain) {
    let (features, view) = (terrain.features(), marks.view);
    let on_roads = features.roads.iter().filter(|road| road.structure == Structure::Ford);
    let middles = on_roads.filter_map(|road| math::centroid(road.points.iter().copied()));
    let mut drawn: Vec<Vec2> = Vec::new();
    for at in
        features.fords.iter().copied().chain(middles).filter(|&at| view.shows(at) && view.m_per_pt < 45.0)
    {
        let is_new = drawn.iter().all(|other| other.distance(at) > 10.0 * view.m_per_pt);
        if let Some(ring) = marks.circle_path(at, 3.2).filter(|_| is_new) {
            marks.fill(ring.clone(), Rgb::WHITE);
            marks.stroke(ring, Pen::new(style::WATER_NAME, 1.4));
            drawn.push(at);
        }
    }
}
