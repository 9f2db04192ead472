//! A list of shapes in pixels, made once and painted strip by strip.

use defilade_base::Vec2;
use defilade_terrain::Polygon;
use resvg::tiny_skia::{
    Color, FillRule, FilterQuality, LineCap, LineJoin, Paint, Path, PathBuilder, Pattern, Pixmap, PixmapMut,
    SpreadMode, Stroke, StrokeDash, Transform,
};

use super::style::TILE_PT;
use crate::svg::{Rgb, Svg, put};
use crate::view::View;

/// A corner nearer than this to the one before is left out.
const LEAST_STEP_PX: f32 = 1.2;

/// How a line is drawn.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub color: Rgb,
    pub opacity: f32,
    pub width_pt: f32,
    pub dash_pt: Option<[f32; 2]>,
    pub cap: LineCap,
}

impl Pen {
    pub fn new(color: Rgb, width_pt: f32) -> Self {
        Self { color, opacity: 1.0, width_pt, dash_pt: None, cap: LineCap::Round }
    }

    pub fn dashed(self, dash_pt: Option<[f32; 2]>) -> Self {
        Self { dash_pt, ..self.square_ended() }
    }

    pub fn square_ended(self) -> Self {
        Self { cap: LineCap::Butt, ..self }
    }
}

/// One of the repeating tiles of a list of marks.
#[derive(Clone, Copy)]
pub(super) struct Tile(usize);

enum Mark {
    Fill(Path, Rgb),
    Pattern(Path, Tile),
    Line(Path, Color, Stroke),
    /// Something smaller than a pixel, and the share of the pixel that it covers.
    Speck(Vec2, Rgb, f32),
}

/// Shapes in the order of painting.
pub(super) struct Marks {
    pub view: View,
    pub px_per_pt: f32,
    marks: Vec<Mark>,
    tiles: Vec<Pixmap>,
}

pub(super) fn color(rgb: Rgb, opacity: f32) -> Color {
    let [red, green, blue] = rgb.bytes();
    Color::from_rgba8(red, green, blue, (opacity * 255.0) as u8)
}

/// One tile of a pattern.
pub(super) fn tile_pixels(background: Rgb, markup: &str, px_per_pt: f32) -> Pixmap {
    let side_px = (TILE_PT * px_per_pt).round().max(1.0);
    let mut pixmap = Pixmap::new(side_px as u32, side_px as u32).expect("a small tile");
    pixmap.fill(color(background, 1.0));
    let mut svg = Svg::default();
    put!(svg, "{markup}");
    svg.paint(&mut pixmap, side_px / TILE_PT);
    pixmap
}

impl Marks {
    pub fn new(view: View, px_per_pt: f32) -> Self {
        Self { view, px_per_pt, marks: Vec::new(), tiles: Vec::new() }
    }

    /// The path along places of the map, unless it is out of sight.
    pub fn line_path(&self, points: &[Vec2]) -> Option<Path> {
        let mut path = PathBuilder::new();
        self.view.may_show(points, 60.0).then(|| self.trace(&mut path, points))?;
        path.finish()
    }

    /// The path around a polygon, unless it is out of sight.
    pub fn area_path(&self, shape: &Polygon) -> Option<Path> {
        let mut path = PathBuilder::new();
        for ring in shape.rings.iter().filter(|ring| self.view.may_show(ring, 2.0)) {
            self.trace(&mut path, ring);
            path.close();
        }
        path.finish()
    }

    pub fn circle_path(&self, center: Vec2, radius_pt: f32) -> Option<Path> {
        let at = self.pixel(center);
        PathBuilder::from_circle(at.x, at.y, radius_pt * self.px_per_pt)
    }

    pub fn fill(&mut self, path: Path, color: Rgb) {
        self.marks.push(Mark::Fill(path, color));
    }

    pub fn tile(&mut self, background: Rgb, markup: &str) -> Tile {
        self.tiles.push(tile_pixels(background, markup, self.px_per_pt));
        Tile(self.tiles.len() - 1)
    }

    pub fn pattern(&mut self, path: Path, tile: Tile) {
        self.marks.push(Mark::Pattern(path, tile));
    }

    pub fn stroke(&mut self, path: Path, pen: Pen) {
        let width = pen.width_pt * self.px_per_pt;
        let dash =
            pen.dash_pt.and_then(|dash| StrokeDash::new(dash.map(|pt| pt * self.px_per_pt).into(), 0.0));
        // Round corners cost several times as much, and show only on wide lines.
        let line_join = if width > 5.0 { LineJoin::Round } else { LineJoin::Bevel };
        let line_cap = if width > 1.5 { pen.cap } else { LineCap::Butt };
        let stroke = Stroke { width, dash, line_cap, line_join, ..Stroke::default() };
        self.marks.push(Mark::Line(path, color(pen.color, pen.opacity), stroke));
    }

    pub fn line(&mut self, points: &[Vec2], pen: Pen) {
        if let Some(path) = self.line_path(points) {
            self.stroke(path, pen);
        }
    }

    pub fn speck(&mut self, at: Vec2, color: Rgb, share: f32) {
        self.marks.push(Mark::Speck(self.pixel(at), color, share));
    }

    /// Paints what touches `strip`, whose first row is row `top` of the picture.
    pub fn paint(&self, strip: &mut PixmapMut<'_>, top: usize) {
        let (top, bottom) = (top as f32, top as f32 + strip.height() as f32);
        let shift = Transform::from_translate(0.0, -top);
        let touches = |path: &Path, reach: f32| {
            path.bounds().bottom() + reach > top && path.bounds().top() - reach < bottom
        };
        let mut paint = Paint::default();
        for mark in &self.marks {
            match mark {
                Mark::Fill(path, fill) if touches(path, 0.0) => {
                    paint.set_color(color(*fill, 1.0));
                    strip.fill_path(path, &paint, FillRule::EvenOdd, shift, None);
                }
                Mark::Pattern(path, tile) if touches(path, 0.0) => {
                    let (tile, unmoved) = (self.tiles[tile.0].as_ref(), Transform::identity());
                    paint.shader =
                        Pattern::new(tile, SpreadMode::Repeat, FilterQuality::Nearest, 1.0, unmoved);
                    strip.fill_path(path, &paint, FillRule::EvenOdd, shift, None);
                }
                Mark::Line(path, ink, stroke) if touches(path, stroke.width + 1.0) => {
                    paint.set_color(*ink);
                    strip.stroke_path(path, &paint, stroke, shift, None);
                }
                Mark::Speck(at, ink, share) if (top..bottom).contains(&at.y) => {
                    let (width, col) = (strip.width() as usize, at.x as usize);
                    let index = (at.y - top) as usize * width + col.min(width - 1);
                    for (channel, ink) in strip.data_mut()[4 * index..].iter_mut().zip(ink.bytes()) {
                        *channel = (f32::from(*channel) * (1.0 - share) + f32::from(ink) * share) as u8;
                    }
                }
                _ => {}
            }
        }
    }

    fn pixel(&self, at: Vec2) -> Vec2 {
        self.view.point(at) * self.px_per_pt
    }

    fn trace(&self, path: &mut PathBuilder, points: &[Vec2]) {
        let mut last = self.pixel(points[0]);
        path.move_to(last.x, last.y);
        for (index, &at) in points.iter().enumerate().skip(1) {
            let next = self.pixel(at);
            let is_kept = points.len() <= 5 || index + 1 == points.len();
            if is_kept || next.distance_squared(last) >= LEAST_STEP_PX * LEAST_STEP_PX {
                path.line_to(next.x, next.y);
                last = next;
            }
        }
    }
}
