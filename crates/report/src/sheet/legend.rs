//! The key to the topographic map: those signs that the terrain has and the scale shows.

use defilade_base::vec2;
use defilade_terrain::{Features, RoadClass, Structure, Surface, WaterwayKind};

use super::key::Entry;
use crate::svg::{Rgb, Svg, put};
use crate::topo::Topo;
use crate::topo::roads::CASING_PT;
use crate::topo::style::{self, COVERS, RoadStyle};

pub(super) fn entries(topo: &Topo<'_>) -> Vec<Entry> {
    let features = topo.terrain.features();
    let mut entries = ways(features, topo.view.m_per_pt);
    entries.extend(waters(features));
    for cover in COVERS.iter().filter(|cover| features.has_cover(cover.surface)) {
        entries.push(Entry::new(cover.name, |svg| {
            swatch(svg, cover.fill, cover.edge.unwrap_or(cover.fill));
            for corner in ["-16 -8", "0 -8"] {
                put!(svg, r#"<g transform="translate({corner})">{}</g>"#, cover.pattern.unwrap_or_default());
            }
        }));
    }
    entries.push(Entry::new("Open ground", |svg| swatch(svg, style::OPEN_GROUND, Rgb(0xdcdfc8))));
    if !features.buildings.is_empty() {
        let blocks = "M-13-4h9v7h-9zM1-5h11v5H6v5H1z";
        entries.push(Entry::new("Buildings", |svg| {
            put!(svg, r#"<path d="{blocks}" fill="{}"/>"#, style::BUILDING)
        }));
    }
    entries.push(Entry::new("Contour", |svg| {
        put!(svg, r#"<path d="M-16 3q8-10 16-3t16-3" fill="none" stroke="{}"/>"#, style::CONTOUR);
    }));
    entries
}

fn ways(features: &Features, m_per_pt: f32) -> Vec<Entry> {
    let has = |structure| features.roads.iter().any(|road| road.structure == structure);
    let classes =
        RoadClass::ALL.iter().filter(|&&class| features.roads.iter().any(|road| road.class == class));
    let road = |style: RoadStyle| {
        Entry::new(style.name, |svg| {
            stroke(svg, style.edge, style.width_pt, style.dash_pt);
            style.fill.inspect(|&fill| stroke(svg, fill, style.width_pt - CASING_PT, None));
        })
    };
    let mut entries: Vec<Entry> =
        classes.filter_map(|&class| RoadStyle::of(class, m_per_pt)).map(road).collect();
    if !features.railways.is_empty() {
        entries.push(Entry::new("Railway", |svg| {
            let (width_pt, is_dashed) = style::railway(m_per_pt);
            stroke(svg, style::RAILWAY, width_pt, None);
            if is_dashed {
                stroke(svg, Rgb::WHITE, width_pt / 2.0, Some([7.0, 7.0]));
            }
        }));
    }
    if has(Structure::Bridge) {
        entries.push(Entry::new("Bridge", |svg| {
            svg.line(vec2(0.0, -8.0), vec2(0.0, 8.0), style::WATER_LINE, 3.0);
            stroke(svg, Rgb::WHITE, 4.0, None);
            put!(svg, r#"<path d="M-9-5l3 3H6l3-3M-9 5l3-3H6l3 3" fill="none" stroke="{}"/>"#, style::BRIDGE);
        }));
    }
    if has(Structure::Tunnel) {
        entries.push(Entry::new("Tunnel", |svg| {
            stroke(svg, Rgb::GRAY, 4.0, Some([3.0, 3.0]));
            stroke(svg, style::OPEN_GROUND, 4.0 - CASING_PT, None);
        }));
    }
    if has(Structure::Ford) || !features.fords.is_empty() {
        entries.push(Entry::new("Ford", |svg| {
            stroke(svg, style::WATER_LINE, 3.0, None);
            put!(svg, r#"<circle r="3.2" fill="white" stroke="{}" stroke-width="1.4"/>"#, style::WATER_NAME);
        }));
    }
    entries
}

fn waters(features: &Features) -> Vec<Entry> {
    let has = |kind| features.waterways.iter().any(|way| way.kind == kind);
    let river = Entry::new("River", |svg| {
        stroke(svg, style::WATER_LINE, 4.0, None);
        stroke(svg, style::WATER, 2.2, None);
    });
    let stream = Entry::new("Stream", |svg| stroke(svg, style::WATER_LINE, 1.2, None));
    let lake = Entry::new("Open water", |svg| swatch(svg, style::WATER, style::WATER_LINE));
    let has_lake = features.has_cover(Surface::Water);
    let all = [(has(WaterwayKind::River), river), (has(WaterwayKind::Stream), stream), (has_lake, lake)];
    all.into_iter().filter_map(|(is_there, entry)| is_there.then_some(entry)).collect()
}

pub(crate) fn swatch(svg: &mut Svg, fill: Rgb, edge: Rgb) {
    put!(svg, r#"<path d="M-16-8h32v16h-32z" fill="{fill}" stroke="{edge}" stroke-width=".8"/>"#);
}

pub(crate) fn stroke(svg: &mut Svg, color: Rgb, width_pt: f32, dash_pt: Option<[f32; 2]>) {
    let [on, off] = dash_pt.unwrap_or([32.0, 0.0]);
    put!(
        svg,
        r#"<path d="M-16 0h32" stroke="{color}" stroke-width="{width_pt}" stroke-dasharray="{on} {off}"/>"#
    );
}
