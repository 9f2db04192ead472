//! A bicubic spline through a raster's posts. Its slope and curvature are continuous, so shaded relief
//! shows no trace of the posts.

/// The pole of the cubic B-spline's inverse filter, the square root of 3 less 2.
const POLE: f32 = -0.267_949_2;

/// The coefficients of cubic B-splines, one at each post.
pub(super) struct Spline {
    coefficients: Vec<f32>,
    size: [usize; 2],
}

impl Spline {
    /// The spline through `values`, a raster of `size` columns and rows without voids.
    pub(super) fn through(mut values: Vec<f32>, size: [usize; 2]) -> Self {
        values.chunks_mut(size[0]).for_each(|row| prefilter(row, 1));
        prefilter(&mut values, size[0]);
        Self { coefficients: values, size }
    }

    /// The height at a column and row.
    #[inline]
    pub(super) fn at(&self, post: [f64; 2]) -> f32 {
        let [(cols, across), (rows, down)] = [0, 1].map(|axis| taps(post[axis], self.size[axis]));
        let along = |row: usize| {
            let line = &self.coefficients[row * self.size[0]..][..self.size[0]];
            (0..4).map(|tap| line[cols[tap]] * across[tap]).sum::<f32>()
        };
        (0..4).map(|tap| along(rows[tap]) * down[tap]).sum()
    }
}

/// The four posts around `position`, which is not negative, and their weights.
#[inline]
fn taps(position: f64, count: usize) -> ([usize; 4], [f32; 4]) {
    let first = position as usize;
    let t = (position - first as f64) as f32;
    let s = 1.0 - t;
    let inner = |t: f32| 2.0 / 3.0 - t * t * (1.0 - t / 2.0);
    let posts = [first.saturating_sub(1), first, first + 1, first + 2].map(|post| post.min(count - 1));
    (posts, [s * s * s / 6.0, inner(t), inner(s), t * t * t / 6.0])
}

/// Turns samples `stride` apart into coefficients: a recursive filter of unit gain, run forward and back.
/// The ends are taken to continue level.
fn prefilter(values: &mut [f32], stride: usize) {
    for at in stride..values.len() {
        values[at] += POLE * (values[at - stride] - values[at]);
    }
    for at in (0..values.len() - stride).rev() {
        values[at] += POLE * (values[at + stride] - values[at]);
    }
}
