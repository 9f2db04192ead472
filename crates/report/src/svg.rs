//! Writing SVG, and turning it into pixels.

use std::fmt::{self, Display, Write};

use defilade_base::{Vec2, math};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::fonts::{self, Face};

/// Appends formatted markup to an [`Svg`]. Users' text goes through [`Svg::text`] or [`Escaped`] instead.
macro_rules! put {
    ($svg:expr, $($format:tt)*) => { $svg.markup(format_args!($($format)*)) };
}
pub(crate) use put;

/// A color as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgb(pub u32);

impl Rgb {
    pub const WHITE: Self = Self(0xffffff);
    pub const INK: Self = Self(0x24272b);
    pub const GRAY: Self = Self(0x5f646b);

    pub fn bytes(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }
}

impl Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// A point as path data, to a tenth.
#[derive(Clone, Copy)]
pub(crate) struct Xy(pub Vec2);

impl Display for Xy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = (self.0 * 10.0).round() / 10.0;
        write!(f, "{} {}", rounded.x, rounded.y)
    }
}

/// Text that stays text in markup. What XML forbids becomes a space.
pub(crate) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(letter)),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(letter),
        })
    }
}

/// How text is lettered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lettering {
    face: Face,
    size_pt: f32,
    color: Rgb,
    anchor: &'static str,
    halo: bool,
}

impl Lettering {
    pub const fn new(face: Face, size_pt: f32, color: Rgb) -> Self {
        Self { face, size_pt, color, anchor: "start", halo: false }
    }

    pub const fn centered(self) -> Self {
        Self { anchor: "middle", ..self }
    }

    pub const fn flush_right(self) -> Self {
        Self { anchor: "end", ..self }
    }

    /// Centered, with a pale rim that sets it off from the map.
    pub const fn on_map(self) -> Self {
        Self { halo: true, ..self.centered() }
    }

    pub fn size_of(&self, text: &str) -> Vec2 {
        Vec2::new(self.face.width_em(text), 1.0) * self.size_pt
    }

    /// `text`, cut short with an ellipsis if it is wider than `width_pt`.
    pub fn shortened(&self, text: &str, width_pt: f32) -> String {
        if self.size_of(text).x <= width_pt {
            return text.to_owned();
        }
        let fits = |&end: &usize| self.size_of(&text[..end]).x + self.size_pt <= width_pt;
        let end = text.char_indices().map(|(index, _)| index).take_while(fits).last().unwrap_or(0);
        format!("{}…", text[..end].trim_end())
    }

    /// `text` broken at spaces into lines no wider than `width_pt`.
    pub fn wrapped(&self, text: &str, width_pt: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.size_of(&format!("{line} {word}")).x <= width_pt => {
                    line.push(' ');
                    line.push_str(word);
                }
                _ => lines.push(self.shortened(word, width_pt)),
            }
        }
        lines
    }
}

/// A run of SVG elements.
#[derive(Clone, Debug, Default)]
pub(crate) struct Svg(String);

impl Svg {
    pub fn markup(&mut self, markup: fmt::Arguments<'_>) {
        self.0.write_fmt(markup).expect("a string takes any text");
    }

    /// Adds `other` with its origin at `at`.
    pub fn place(&mut self, at: Vec2, other: &Self) {
        put!(self, r#"<g transform="translate({})">{other}</g>"#, Xy(at));
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, color: Rgb, width_pt: f32) {
        put!(self, r#"<path d="M{}L{}" stroke="{color}" stroke-width="{width_pt}"/>"#, Xy(from), Xy(to));
    }

    /// Letters `text` with the middle of its capitals level with `at`.
    pub fn text(&mut self, at: Vec2, text: &str, lettering: Lettering) {
        self.slanted_text(at, Vec2::X, text, lettering);
    }

    /// Letters `text` in the direction `along`.
    pub fn slanted_text(&mut self, at: Vec2, along: Vec2, text: &str, lettering: Lettering) {
        let Lettering { face, size_pt, color, anchor, halo } = lettering;
        put!(self, r#"<text transform="translate({})"#, Xy(at));
        if along != Vec2::X {
            put!(self, "rotate({:.0})", math::atan2(along.y, along.x).to_degrees());
        }
        put!(
            self,
            r#"" y="{:.1}" font-size="{size_pt}" fill="{color}" text-anchor="{anchor}""#,
            size_pt * 0.36
        );
        match face {
            Face::Regular => {}
            Face::Bold => put!(self, r#" font-weight="bold""#),
            Face::Italic => put!(self, r#" font-style="italic""#),
        }
        if halo {
            put!(self, r#" class="halo""#);
        }
        put!(self, ">{}</text>", Escaped(text));
    }

    /// A whole `svg` element, `size_pt` large.
    pub fn document(&self, size_pt: Vec2) -> Document {
        let (size, families) = (Xy(size_pt), fonts::FAMILIES);
        Document(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}" font-family="{families}">{self}</svg>"#
        ))
    }

    /// Paints the elements over `pixmap`.
    pub fn paint(&self, pixmap: &mut Pixmap, px_per_pt: f32) {
        let size_pt = Vec2::new(pixmap.width() as f32, pixmap.height() as f32) / px_per_pt;
        let options = usvg::Options { style_sheet: Some(STYLE.to_owned()), ..Default::default() };
        let resolvers = usvg::Resolvers { font: &fonts::Embedded, ..Default::default() };
        let tree = usvg::Tree::from_str(&self.document(size_pt).0, &options, &resolvers)
            .expect("our own markup is well formed");
        resvg::render(&tree, Transform::from_scale(px_per_pt, px_per_pt), &mut pixmap.as_mut());
    }
}

/// The style sheet that the markup relies on.
pub(crate) const STYLE: &str =
    ".halo{stroke:#fbfaf4;stroke-opacity:.85;stroke-width:3;stroke-linejoin:round;paint-order:stroke}";

impl Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A whole `svg` element. Templates take it as markup, for all text in it is escaped already.
pub(crate) struct Document(String);

impl askama::filters::HtmlSafe for Document {}

impl Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
