//! What a picture shows, and how large it is.

use std::ops::RangeInclusive;

use defilade_base::Vec2;

use crate::space::Rect;

const WIDTHS_PX: RangeInclusive<u32> = 400..=8000;
const SPANS_M: RangeInclusive<f32> = 100.0..=1_000_000.0;
/// A close-up's height over its width.
const CLOSE_UP_SHAPE: f32 = 0.7;

/// What a picture shows, and how large it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    width_px: u32,
    close_up: Option<Rect>,
}

/// A picture that cannot be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FramingError {
    /// Too few or too many pixels.
    #[error("a picture is from 400 to 8000 pixels wide")]
    Width,
    /// Too little or too much ground.
    #[error("a picture spans from 0.1 to 1000 km")]
    Span,
}

impl Framing {
    /// A picture of its whole subject, `width_px` wide with its margins.
    pub fn new(width_px: u32) -> Result<Self, FramingError> {
        WIDTHS_PX.contains(&width_px).then_some(Self { width_px, close_up: None }).ok_or(FramingError::Width)
    }

    /// Shows `span_m` from west to east around `center`, moved as far as is needed to stay on the map.
    pub fn around(self, center: Vec2, span_m: f32) -> Result<Self, FramingError> {
        let close_up = Some(Rect::around(center, Vec2::new(span_m, span_m * CLOSE_UP_SHAPE)));
        SPANS_M.contains(&span_m).then_some(Self { close_up, ..self }).ok_or(FramingError::Span)
    }

    /// Shows `window_m`, moved as far as is needed to stay on the map.
    pub(crate) fn showing(self, window_m: Rect) -> Self {
        Self { close_up: Some(window_m), ..self }
    }

    pub(crate) fn width_px(self) -> u32 {
        self.width_px
    }

    /// The ground asked for, if any was.
    pub(crate) fn window(self, map_size_m: Vec2) -> Option<Rect> {
        Some(self.close_up?.moved_into(map_size_m))
    }
}
