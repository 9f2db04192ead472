//! The ACQUIRE curve: how likely an observer is, given all the time it needs, to make a target out.

use std::sync::LazyLock;

use defilade_base::math;

const QUANTILES: usize = 1024;

/// `P = x^E / (1 + x^E)` with `E = 2.7 + 0.7 x`, where `x` is the line pairs resolved over N50.
pub(crate) fn ceiling(x: f32) -> f32 {
    1.0 / (1.0 + math::pow(x, -(2.7 + 0.7 * x)))
}

/// The inverse of [`ceiling`], tabled.
pub(crate) struct Needs([f32; QUANTILES]);

impl Needs {
    pub(crate) fn table() -> &'static Self {
        static NEEDS: LazyLock<Needs> = LazyLock::new(|| {
            Needs(std::array::from_fn(|quantile| invert((quantile as f32 + 0.5) / QUANTILES as f32)))
        });
        &NEEDS
    }

    /// The `x` that one observer needs for one target, from 64 random bits that stay theirs for the battle.
    ///
    /// Over many pairs, the share whose need is met is [`ceiling`]. Drawing the need once keeps the ceiling a
    /// ceiling: looking again and again does not beat it.
    #[inline]
    pub(crate) fn of(&self, bits: u64) -> f32 {
        self.0[bits as usize % QUANTILES]
    }
}

fn invert(probability: f32) -> f32 {
    let (mut low, mut high) = (0.0, 10.0);
    for _ in 0..24 {
        let middle = (low + high) / 2.0;
        if ceiling(middle) < probability { low = middle } else { high = middle }
    }
    high
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_has_its_published_values() {
        for (x, expected) in [(0.5, 0.108), (1.0, 0.5), (1.5, 0.821), (2.0, 0.945)] {
            assert!((ceiling(x) - expected).abs() < 0.001, "{x}: {}", ceiling(x));
            let met = (0..QUANTILES as u64).filter(|&bits| Needs::table().of(bits) <= x).count();
            assert!((met as f32 / QUANTILES as f32 - expected).abs() < 0.002);
        }
    }
}
