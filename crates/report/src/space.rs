//! Boxes, and the room that is left for labels.

use defilade_base::Vec2;

/// A box with sides along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub low: Vec2,
    pub high: Vec2,
}

impl Rect {
    pub fn from_origin(size: Vec2) -> Self {
        Self { low: Vec2::ZERO, high: size }
    }

    pub fn around(center: Vec2, size: Vec2) -> Self {
        Self { low: center - size / 2.0, high: center + size / 2.0 }
    }

    /// The least box that holds `points`, if there are any.
    pub fn bounding(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        let boxes = points.into_iter().map(|at| Self { low: at, high: at });
        boxes.reduce(|all, one| Self { low: all.low.min(one.low), high: all.high.max(one.high) })
    }

    pub fn size(self) -> Vec2 {
        self.high - self.low
    }

    pub fn center(self) -> Vec2 {
        (self.low + self.high) / 2.0
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn contains(self, at: Vec2) -> bool {
        at.cmpge(self.low).all() && at.cmple(self.high).all()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.low.cmplt(other.high).all() && other.low.cmplt(self.high).all()
    }

    /// The part of a straight line that lies in the box, if any does.
    pub fn clip(self, [from, to]: [Vec2; 2]) -> Option<[Vec2; 2]> {
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for axis in 0..2 {
            let (low, high, step) =
                (self.low[axis] - from[axis], self.high[axis] - from[axis], to[axis] - from[axis]);
            if step != 0.0 {
                enters = enters.max((low / step).min(high / step));
                leaves = leaves.min((low / step).max(high / step));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enters < leaves).then(|| [from.lerp(to, enters), from.lerp(to, leaves)])
    }

    /// The box moved, and cut if it is too large, to lie between the origin and `limit`.
    pub fn moved_into(self, limit: Vec2) -> Self {
        let size = self.size().min(limit);
        let low = self.low.max(Vec2::ZERO).min(limit - size);
        Self { low, high: low + size }
    }
}

/// The parts of a picture that labels and symbols have taken.
pub(crate) struct Space {
    bounds: Rect,
    taken: Vec<Rect>,
}

impl Space {
    pub fn new(size: Vec2) -> Self {
        Self { bounds: Rect::from_origin(size), taken: Vec::new() }
    }

    /// Whether `rect` lies in the picture with nothing within `gap` of it.
    pub fn is_free(&self, rect: Rect, gap: f32) -> bool {
        let padded = rect.grown(gap);
        self.bounds.contains(rect.low)
            && self.bounds.contains(rect.high)
            && !self.taken.iter().any(|taken| taken.overlaps(padded))
    }

    pub fn take(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// Takes a box of `size` at the first of `centers` where it is free.
    pub fn take_first(
        &mut self,
        centers: impl IntoIterator<Item = Vec2>,
        size: Vec2,
        gap: f32,
    ) -> Option<Vec2> {
        let center = centers.into_iter().find(|&center| self.is_free(Rect::around(center, size), gap))?;
        self.take(Rect::around(center, size));
        Some(center)
    }

    /// Takes the room for a line of text that runs along the unit vector `along`, if it is free.
    pub fn take_slanted(&mut self, center: Vec2, along: Vec2, size: Vec2, gap: f32) -> bool {
        let steps = (size.x / size.y).ceil().max(1.0);
        let squares = (0..steps as u32).map(|step| {
            let offset = ((step as f32 + 0.5) / steps - 0.5) * size.x;
            Rect::around(center + along * offset, Vec2::splat(size.y * 1.2))
        });
        let free = squares.clone().all(|square| self.is_free(square, gap));
        if free {
            self.taken.extend(squares);
        }
        free
    }
}
