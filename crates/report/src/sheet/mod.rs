//! A map with its margins: title, grid numbers, key, scale and credits.

pub(crate) mod contact;
pub(crate) mod figure;
pub(crate) mod inset;
pub(crate) mod key;
pub(crate) mod legend;
pub(crate) mod scale;

use defilade_base::{Vec2, vec2};
use defilade_terrain::Terrain;
use resvg::tiny_skia::{BYTES_PER_PIXEL, Color, Pixmap};

use crate::Framing;
use crate::fonts::Face;
use crate::space::{Rect, Space};
use crate::svg::{Lettering, Rgb, Svg, Xy, put};
use crate::topo::{Topo, grid};
use crate::view::View;
use crate::words;
use key::Entry;

const MARGIN_PT: f32 = 44.0;
const HEADER_PT: f32 = 88.0;
/// The part of the footer that the scale and the notes take.
const NOTES_PT: f32 = 450.0;
const MOST_NOTE_LINES: usize = 40;
const NOTE: Lettering = Lettering::new(Face::Regular, 11.5, Rgb::GRAY);

/// A topographic map of `terrain`, as the bytes of a PNG file.
pub fn terrain_png(terrain: &Terrain, framing: Framing) -> Vec<u8> {
    let sheet = Sheet::new(terrain, framing, Rect::from_origin(terrain.grid().size_m()));
    let view = sheet.topo.view;
    let size_km = view.window_m.size() / 1000.0;
    let center = terrain.grid().frame.lat_lon(view.window_m.center());
    let name = &terrain.features().name;
    sheet.png(&Content {
        title: if name.trim().is_empty() { "Topographic map" } else { name },
        subtitle: &format!(
            "{:.1} × {:.1} km around {:.4}, {:.4}",
            size_km.x, size_km.y, center.lat, center.lon
        ),
        overlay: sheet.topo.lettering(&mut Space::new(view.size_pt())),
        key: Vec::new(),
    })
}

/// What tells one sheet from another of the same ground.
pub(crate) struct Content<'a> {
    pub title: &'a str,
    pub subtitle: &'a str,
    /// What lies over the ground, in the view's points.
    pub overlay: Svg,
    /// The overlay's signs, which go before the map's own.
    pub key: Vec<Entry>,
}

/// The layout of one picture.
pub(crate) struct Sheet<'a> {
    pub topo: Topo<'a>,
    width_px: u32,
    px_per_pt: f32,
}

impl<'a> Sheet<'a> {
    /// A sheet of the ground that `framing` asks for, or else of `subject_m`.
    pub fn new(terrain: &'a Terrain, framing: Framing, subject_m: Rect) -> Self {
        let width_px = framing.width_px();
        let px_per_pt = px_per_pt(width_px);
        let room_pt = vec2(1.0, 1.4) * (width_px as f32 / px_per_pt - 2.0 * MARGIN_PT);
        let window_m = framing.window(terrain.grid().size_m()).unwrap_or(subject_m);
        Self { topo: Topo::new(terrain, View::fitting(window_m, room_pt)), width_px, px_per_pt }
    }

    pub fn png(&self, content: &Content<'_>) -> Vec<u8> {
        self.png_over(content, |_, _| {})
    }

    /// `tint` paints over the ground and under the overlay. It is told the pixels to a point.
    pub fn png_over(&self, content: &Content<'_>, tint: impl FnOnce(&mut Pixmap, f32)) -> Vec<u8> {
        let (view, px_per_pt) = (self.topo.view, self.px_per_pt);
        let (width_pt, size) = (self.width_px as f32 / px_per_pt, view.size_pt());
        let corner_px = (vec2((width_pt - size.x) / 2.0, HEADER_PT) * px_per_pt).round();
        let mut margins = header(content.title, content.subtitle, width_pt);
        margins.place(corner_px / px_per_pt, &neatline(&self.topo));
        let (footer, footer_pt) = self.footer(&content.key, width_pt - 2.0 * MARGIN_PT);
        let footer_top = HEADER_PT + size.y + 42.0;
        margins.place(vec2(MARGIN_PT, footer_top), &footer);

        let mut map = self.topo.paint(px_per_pt);
        tint(&mut map, px_per_pt);
        content.overlay.paint(&mut map, px_per_pt);
        let height_px = ((footer_top + footer_pt + 18.0) * px_per_pt) as u32;
        let mut sheet = Pixmap::new(self.width_px, height_px).expect("a size within the limits");
        sheet.fill(Color::WHITE);
        paste(&mut sheet, &map, corner_px);
        drop(map);
        margins.paint(&mut sheet, px_per_pt);
        encode(&sheet).expect("pixels in memory can be encoded")
    }

    /// The key on the left and the scale and notes on the right, with their height.
    fn footer(&self, signs: &[Entry], width_pt: f32) -> (Svg, f32) {
        let (Topo { terrain, view, .. }, mut svg) = (&self.topo, Svg::default());
        let key_width_pt = width_pt - NOTES_PT - 20.0;
        let mut key_pt = 0.0;
        for entries in [signs, &legend::entries(&self.topo)].into_iter().filter(|entries| !entries.is_empty())
        {
            let (table, height_pt) = key::table(entries, key_width_pt);
            svg.place(vec2(0.0, key_pt), &table);
            key_pt += height_pt + 10.0;
        }
        let left = width_pt - NOTES_PT;
        svg.place(vec2(left, 20.0), &scale::bar(*view, NOTES_PT - 110.0));
        svg.place(vec2(width_pt - 22.0, 0.0), &scale::north_arrow());
        let frame = &terrain.grid().frame;
        let notes = [
            format!("Contours every {} m. Heights in meters.", self.topo.contour_interval_m()),
            grid_note(&self.topo),
            scale::convergence_note(frame, view.window_m.center()),
        ];
        let notes = notes.iter().chain(&terrain.features().attribution);
        let mut y = 48.0;
        for line in notes.flat_map(|note| NOTE.wrapped(note, NOTES_PT - 55.0)).take(MOST_NOTE_LINES) {
            svg.text(vec2(left, y), &line, NOTE);
            y += 16.0;
        }
        (svg, key_pt.max(y))
    }
}

/// A small picture is a miniature. A large one spends its pixels on both sharpness and detail.
fn px_per_pt(width_px: u32) -> f32 {
    match width_px {
        ..1100 => width_px as f32 / 1100.0,
        1100..=1600 => 1.0,
        _ => (width_px as f32 / 1600.0).sqrt(),
    }
}

/// Which grid a map carries.
pub(crate) fn grid_note(topo: &Topo<'_>) -> String {
    let squares = grid::designation(topo.view, &topo.terrain.grid().frame);
    format!("MGRS {squares} (WGS 84). Grid lines every {}.", words::length(grid::spacing_m(topo.view) as f32))
}

fn header(title: &str, subtitle: &str, width_pt: f32) -> Svg {
    let mut svg = Svg::default();
    let (large, small) =
        (Lettering::new(Face::Bold, 26.0, Rgb::INK), Lettering::new(Face::Regular, 17.0, Rgb::INK));
    let room_pt = width_pt - 2.0 * MARGIN_PT - small.size_of(subtitle).x - 30.0;
    svg.text(vec2(MARGIN_PT, 38.0), &large.shortened(title, room_pt), large);
    svg.text(vec2(width_pt - MARGIN_PT, 41.0), subtitle, small.flush_right());
    svg
}

/// The line around the map, with the grid's numbers outside it.
pub(crate) fn neatline(topo: &Topo<'_>) -> Svg {
    let (mut svg, size) = (Svg::default(), topo.view.size_pt());
    put!(
        svg,
        r#"<path d="M0 0H{:.1}L{}H0z" fill="none" stroke="{}" stroke-width="1.4"/>"#,
        size.x,
        Xy(size),
        Rgb::INK
    );
    grid::edge_numbers(&mut svg, topo.view, &topo.terrain.grid().frame);
    svg
}

fn paste(sheet: &mut Pixmap, map: &Pixmap, corner_px: Vec2) {
    let (sheet_row, map_row) =
        (sheet.width() as usize * BYTES_PER_PIXEL, map.width() as usize * BYTES_PER_PIXEL);
    let rows = sheet.data_mut().chunks_mut(sheet_row).skip(corner_px.y as usize);
    for (to, from) in rows.zip(map.data().chunks(map_row)) {
        to[corner_px.x as usize * BYTES_PER_PIXEL..][..map_row].copy_from_slice(from);
    }
}

/// tiny-skia's own encoder keeps the alpha channel and packs harder, which takes longer than the drawing.
pub(crate) fn encode(sheet: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let rgb: Vec<[u8; 3]> =
        sheet.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, sheet.width(), sheet.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
