//! Random numbers that depend on what they are for, not on how many were drawn before.

use crate::{Vec2, math};

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// Folds `value` into `key` with SplitMix64's finalizer.
#[inline]
pub const fn mix(key: u64, value: u64) -> u64 {
    let mut z = key.rotate_left(23) ^ value.wrapping_add(1).wrapping_mul(GOLDEN_GAMMA);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// A hash of `text` that is the same on every platform and in every release (FNV-1a).
#[inline]
pub const fn hash_text(text: &str) -> u64 {
    let bytes = text.as_bytes();
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    let mut index = 0;
    while index < bytes.len() {
        hash = (hash ^ bytes[index] as u64).wrapping_mul(0x100_0000_01b3);
        index += 1;
    }
    hash
}

/// A short stream of random numbers, named by a seed, a purpose and any further keys.
///
/// ```
/// use defilade_base::Draws;
/// let roll = |shooter| Draws::new(7, "hit").key(shooter).uniform();
/// assert_eq!(roll(1), roll(1));
/// assert_ne!(roll(1), roll(2));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Draws {
    key: u64,
    drawn: u64,
}

impl Draws {
    /// The stream for one `purpose` under `seed`.
    #[inline]
    pub const fn new(seed: u64, purpose: &str) -> Self {
        Self { key: mix(hash_text(purpose), seed), drawn: 0 }
    }

    /// An independent stream for one tick, entity or other thing.
    #[inline]
    #[must_use]
    pub const fn key(self, key: u64) -> Self {
        Self { key: mix(self.key, key), drawn: 0 }
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.drawn += 1;
        mix(!self.key, self.drawn)
    }

    /// Uniform in `[0, 1)`.
    #[inline]
    pub fn uniform(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1u32 << 24) as f32
    }

    /// Uniform between `low` and `high`.
    #[inline]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.uniform()
    }

    /// Uniform in `0..count`, or 0 if `count` is 0.
    #[inline]
    pub fn index(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.uniform() < probability
    }

    /// A unit vector, every direction equally likely.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, std::f32::consts::TAU))
    }

    /// Two independent standard normal values (Box-Muller).
    pub fn normal_pair(&mut self) -> Vec2 {
        let radius = (-2.0 * math::ln(1.0 - self.uniform())).sqrt();
        self.direction() * radius
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn first_draws_of_neighboring_keys_are_uniform() {
        let mut bins = [0; 10];
        for tick in 0..200 {
            for entity in 0..200 {
                bins[Draws::new(1, "hit").key(tick).key(entity).index(10)] += 1;
            }
        }
        assert!(bins.iter().all(|count| (3800..4200).contains(count)), "{bins:?}");
    }

    #[test]
    fn the_order_of_keys_matters() {
        let draws = Draws::new(1, "hit");
        assert_ne!(draws.key(1).key(2).bits(), draws.key(2).key(1).bits());
    }
}
