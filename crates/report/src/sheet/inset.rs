//! A map within a page: its picture, frame, scale and key.

use base64::Engine;
use defilade_base::{Vec2, vec2};
use jpeg_encoder::{ColorType, Encoder};
use resvg::tiny_skia::Pixmap;

use super::key::{self, Entry};
use super::{NOTE, grid_note, neatline, scale};
use crate::svg::{Document, Svg, put};
use crate::topo::Topo;
use crate::view::View;

const WIDTH_PT: f32 = 1040.0;
/// Room for the grid's numbers.
const MARGIN_PT: Vec2 = vec2(40.0, 22.0);
/// The most that the map itself takes.
pub(crate) const ROOM_PT: Vec2 = vec2(WIDTH_PT - 2.0 * MARGIN_PT.x, 840.0);
pub(crate) const PX_PER_PT: f32 = 1.4;
const JPEG_QUALITY: u8 = 80;

/// The pixels of a view as an element called `id`.
pub(crate) fn image(pixmap: &Pixmap, view: View, id: &str) -> Svg {
    let mut jpeg = Vec::new();
    Encoder::new(&mut jpeg, JPEG_QUALITY)
        .encode(pixmap.data(), pixmap.width() as u16, pixmap.height() as u16, ColorType::Rgba)
        .expect("pixels in memory can be encoded");
    let (data, Vec2 { x, y }) = (base64::engine::general_purpose::STANDARD.encode(jpeg), view.size_pt());
    let mut svg = Svg::default();
    put!(svg, r#"<image id="{id}" width="{x:.1}" height="{y:.1}" preserveAspectRatio="none" "#);
    put!(svg, r#"href="data:image/jpeg;base64,{data}"/>"#);
    svg
}

/// `content`, which is in the view's points, with a frame around it and the scale below.
pub(crate) fn map(topo: &Topo<'_>, content: &Svg) -> Document {
    let size = topo.view.size_pt();
    let mut framed = Svg::default();
    put!(framed, r#"<svg width="{:.1}" height="{:.1}">{content}</svg>{}"#, size.x, size.y, neatline(topo));
    let mut svg = Svg::default();
    svg.place(vec2((WIDTH_PT - size.x) / 2.0, MARGIN_PT.y), &framed);
    let foot = size.y + 2.0 * MARGIN_PT.y + 18.0;
    svg.place(vec2(MARGIN_PT.x, foot), &scale::bar(topo.view, 260.0));
    let note =
        format!("Grid north is up. {} Contours every {} m.", grid_note(topo), topo.contour_interval_m());
    svg.text(vec2(WIDTH_PT - MARGIN_PT.x, foot), &note, NOTE.flush_right());
    svg.document(vec2(WIDTH_PT, foot + 12.0))
}

/// A key as wide as such a map.
pub(crate) fn key(entries: &[Entry]) -> Document {
    let ((table, height_pt), mut svg) = (key::table(entries, ROOM_PT.x), Svg::default());
    svg.place(vec2(MARGIN_PT.x, 4.0), &table);
    svg.document(vec2(WIDTH_PT, height_pt + 8.0))
}
