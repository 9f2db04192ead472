//! A contact sheet: numbered frames of the same ground, with one key and one scale.

use defilade_base::{Vec2, vec2};
use defilade_terrain::Terrain;
use rayon::prelude::*;
use resvg::tiny_skia::{Color, Pixmap};

use super::key::Entry;
use super::{MARGIN_PT, Sheet, encode, header, paste};
use crate::Framing;
use crate::fonts::Face;
use crate::space::Rect;
use crate::svg::{Lettering, Rgb, Svg, Xy, put};
use crate::topo::Topo;
use crate::view::View;

const TOP_PT: f32 = 62.0;
const GUTTER_PT: f32 = 12.0;
const CAPTION_PT: f32 = 28.0;
/// The sheet is laid out at least this wide for each column, and shrunk to fit, so that symbols leave room
/// for the ground.
const LEAST_COLUMN_PT: f32 = 540.0;

/// One picture of a sequence.
pub(crate) struct Frame {
    pub caption: String,
    /// What lies over the ground, in the view's points.
    pub overlay: Svg,
}

/// The layout of a contact sheet.
pub(crate) struct ContactSheet<'a> {
    /// Its view is that of one frame.
    sheet: Sheet<'a>,
    columns: usize,
    /// The way from one frame to the next, across and down.
    pitch_pt: Vec2,
}

impl<'a> ContactSheet<'a> {
    /// A sheet for so many `frames` of the ground that `framing` asks for, or else of `subject_m`.
    pub fn new(terrain: &'a Terrain, framing: Framing, subject_m: Rect, frames: usize) -> Self {
        let columns = match frames {
            ..=1 => 1,
            2..=4 => 2,
            5..=12 => 3,
            _ => 4,
        };
        let width_px = framing.width_px();
        let px_per_pt = super::px_per_pt(width_px).min(width_px as f32 / (columns as f32 * LEAST_COLUMN_PT));
        let column_pt = (width_px as f32 / px_per_pt - 2.0 * MARGIN_PT + GUTTER_PT) / columns as f32;
        let window_m = framing.window(terrain.grid().size_m()).unwrap_or(subject_m);
        let view = View::fitting(window_m, Vec2::splat(column_pt - GUTTER_PT));
        let sheet = Sheet { topo: Topo::new(terrain, view), width_px, px_per_pt };
        Self { sheet, columns, pitch_pt: vec2(column_pt, view.size_pt().y + CAPTION_PT) }
    }

    /// The ground of every frame.
    pub fn topo(&self) -> &Topo<'a> {
        &self.sheet.topo
    }

    pub fn png(&self, title: &str, subtitle: &str, frames: &[Frame], key: &[Entry]) -> Vec<u8> {
        let Sheet { ref topo, width_px, px_per_pt } = self.sheet;
        let width_pt = width_px as f32 / px_per_pt;
        let mut margins = header(title, subtitle, width_pt);
        for (index, frame) in frames.iter().enumerate() {
            margins.place(self.corner_px(index) / px_per_pt, &surround(index + 1, &frame.caption, topo.view));
        }
        let (footer, footer_pt) = self.sheet.footer(key, width_pt - 2.0 * MARGIN_PT);
        let footer_top = TOP_PT + frames.len().div_ceil(self.columns) as f32 * self.pitch_pt.y + 22.0;
        margins.place(vec2(MARGIN_PT, footer_top), &footer);

        let ground = topo.paint(px_per_pt);
        let paint = |frame: &Frame| {
            let mut map = ground.clone();
            frame.overlay.paint(&mut map, px_per_pt);
            map
        };
        let height_px = ((footer_top + footer_pt + 18.0) * px_per_pt) as u32;
        let mut sheet = Pixmap::new(width_px, height_px).expect("a size within the limits");
        sheet.fill(Color::WHITE);
        for (index, map) in frames.par_iter().map(paint).collect::<Vec<_>>().into_iter().enumerate() {
            paste(&mut sheet, &map, self.corner_px(index));
        }
        margins.paint(&mut sheet, px_per_pt);
        encode(&sheet).expect("pixels in memory can be encoded")
    }

    fn corner_px(&self, index: usize) -> Vec2 {
        let cell = vec2((index % self.columns) as f32, (index / self.columns) as f32);
        ((vec2(MARGIN_PT, TOP_PT + CAPTION_PT) + cell * self.pitch_pt) * self.sheet.px_per_pt).round()
    }
}

/// The line around a frame, with its number and caption above.
fn surround(number: usize, caption: &str, view: View) -> Svg {
    let (mut svg, size) = (Svg::default(), view.size_pt());
    put!(svg, r#"<path d="M0 0H{:.1}L{}H0z" fill="none" stroke="{}"/>"#, size.x, Xy(size), Rgb::INK);
    put!(svg, r#"<path d="M0-20h28V0H0z" fill="{}"/>"#, Rgb::INK);
    svg.text(vec2(14.0, -10.0), &number.to_string(), Lettering::new(Face::Bold, 14.0, Rgb::WHITE).centered());
    svg.text(vec2(36.0, -10.0), caption, Lettering::new(Face::Bold, 15.0, Rgb::INK));
    svg
}
