//! A table of signs and their meanings.

use defilade_base::vec2;

use crate::fonts::Face;
use crate::svg::{Lettering, Rgb, Svg};

const COLUMN_PT: f32 = 165.0;
const ROW_PT: f32 = 23.0;
const MEANING: Lettering = Lettering::new(Face::Regular, 12.0, Rgb::INK);

/// One line of a key.
pub(crate) struct Entry {
    /// About 32 by 20 points, around the origin.
    pub sign: Svg,
    pub meaning: String,
}

impl Entry {
    pub fn new(meaning: impl Into<String>, draw: impl FnOnce(&mut Svg)) -> Self {
        let mut sign = Svg::default();
        draw(&mut sign);
        Self { sign, meaning: meaning.into() }
    }
}

/// The entries in as many columns as fit in `width_pt`, and their height.
pub(crate) fn table(entries: &[Entry], width_pt: f32) -> (Svg, f32) {
    let columns = ((width_pt / COLUMN_PT) as usize).max(1);
    let (rows, column_pt) = (entries.len().div_ceil(columns), width_pt / columns as f32);
    let mut svg = Svg::default();
    for (index, entry) in entries.iter().enumerate() {
        let at = vec2((index / rows) as f32 * column_pt + 16.0, ((index % rows) as f32 + 0.5) * ROW_PT);
        svg.place(at, &entry.sign);
        svg.text(at + vec2(24.0, 0.0), &MEANING.shortened(&entry.meaning, column_pt - 44.0), MEANING);
    }
    (svg, rows as f32 * ROW_PT)
}
