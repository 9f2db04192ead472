//! From the map's meters to a picture's points.

use defilade_base::Vec2;

use crate::space::Rect;

/// A window on the map. Pictures are laid out in points, right and down from the top left corner; a point
/// is one pixel at the usual size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub window_m: Rect,
    pub m_per_pt: f32,
}

impl View {
    /// The largest view of `window_m` that fits in `room_pt`.
    pub fn fitting(window_m: Rect, room_pt: Vec2) -> Self {
        Self { window_m, m_per_pt: (window_m.size() / room_pt).max_element() }
    }

    pub fn size_pt(&self) -> Vec2 {
        self.window_m.size() / self.m_per_pt
    }

    /// Where a place of the map lies in the picture.
    pub fn point(&self, at: Vec2) -> Vec2 {
        Vec2::new(at.x - self.window_m.low.x, self.window_m.high.y - at.y) / self.m_per_pt
    }

    /// The place of the map at a point of the picture.
    pub fn place(&self, point: Vec2) -> Vec2 {
        Vec2::new(self.window_m.low.x, self.window_m.high.y) + Vec2::new(point.x, -point.y) * self.m_per_pt
    }

    pub fn shows(&self, at: Vec2) -> bool {
        self.window_m.contains(at)
    }

    /// Whether the box around `points` comes within `reach_pt` of the picture.
    pub fn may_show(&self, points: &[Vec2], reach_pt: f32) -> bool {
        Rect::bounding(points.iter().copied())
            .is_some_and(|bounds| bounds.grown(reach_pt * self.m_per_pt).overlaps(self.window_m))
    }
}
