//! The embedded typefaces, so that a picture is the same on every machine.

use resvg::usvg::{self, FontData, FontKey, FontStyle};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

/// What a browser should letter with. The others are about as wide as the first.
pub(crate) const FAMILIES: &str = "'DejaVu Sans Condensed',Arial,Helvetica,sans-serif";

/// One cut of DejaVu Sans Condensed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Face {
    Regular,
    Bold,
    Italic,
}

impl Face {
    const ALL: [Self; 3] = [Self::Regular, Self::Bold, Self::Italic];

    fn bytes(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans_condensed::regular(),
            Self::Bold => dejavu::sans_condensed::bold(),
            Self::Italic => dejavu::sans_condensed::oblique(),
        }
    }

    fn font(self) -> FontRef<'static> {
        FontRef::new(self.bytes()).expect("the embedded fonts are sound")
    }

    /// The width of `text` at a size of one, without kerning.
    pub fn width_em(self, text: &str) -> f32 {
        let font = self.font();
        let (glyphs, metrics) =
            (font.charmap(), font.glyph_metrics(Size::new(100.0), LocationRef::default()));
        let advance = |letter| glyphs.map(letter).and_then(|glyph| metrics.advance_width(glyph));
        text.chars().map(|letter| advance(letter).map_or(1.0, |width| width / 100.0)).sum()
    }
}

/// Whether the typefaces of the PNG maps have every letter of `text`.
pub fn can_letter(text: &str) -> bool {
    let glyphs = Face::Regular.font().charmap();
    text.chars().all(|letter| glyphs.map(letter).is_some())
}

/// Hands the typefaces to resvg.
pub(crate) struct Embedded;

impl usvg::FontResolver for Embedded {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let face = match (font.weight(), font.style()) {
            (600.., _) => Face::Bold,
            (_, FontStyle::Normal) => Face::Regular,
            _ => Face::Italic,
        };
        Some(FontKey(face as u64))
    }

    /// The upright cut has scripts that the slanted one lacks.
    fn select_fallback(&self, _: char, _: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        Some(FontKey(Face::Regular as u64)).filter(|key| !used.contains(key))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Face::ALL.get(key.0 as usize).map(|face| FontData::new(face.bytes(), 0))
    }
}
