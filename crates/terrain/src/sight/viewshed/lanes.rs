//! Reading values that lie close together into the lanes of a vector, without a slow gather.

use fearless_simd::prelude::*;

/// The most lanes that any instruction set has.
pub(super) const MOST_LANES: usize = 16;

/// 0, 1, 2 and so on.
#[inline(always)]
pub(super) fn ramp<S: Simd>(simd: S) -> S::f32s {
    const RAMP: [f32; MOST_LANES] =
        [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0];
    load(simd, &RAMP, 0)
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, values: &[f32], at: usize) -> S::f32s {
    S::f32s::from_slice(simd, &values[at..at + S::f32s::LEN])
}

#[inline(always)]
pub(super) fn store<S: Simd>(vector: S::f32s, values: &mut [f32], at: usize) {
    vector.store_slice(&mut values[at..at + S::f32s::LEN]);
}

/// Indexes that do not fall from lane to lane, as the first one and a shuffle of what follows it.
#[derive(Clone, Copy)]
pub(super) struct Picks<S: Simd> {
    simd: S,
    first: usize,
    bytes: S::u8s,
}

impl<S: Simd> Picks<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, indexes: S::i32s) -> Self {
        let first = indexes[0];
        // Lane n is made of the bytes 4n to 4n + 3.
        let bytes = (indexes - first) * 0x0404_0404 + i32::from_ne_bytes([0, 1, 2, 3]);
        Self { simd, first: first as usize, bytes: bytes.to_bytes() }
    }

    /// The value `skip` places after each index, if the indexes span less than one vector.
    #[inline(always)]
    pub(super) fn read_narrow(self, values: &[f32], skip: usize) -> S::f32s {
        load(self.simd, values, self.first + skip).swizzle_dyn(self.bytes)
    }

    /// The same, if the indexes span less than two vectors.
    #[inline(always)]
    fn read_wide(self, values: &[f32], skip: usize) -> S::f32s {
        let second = load(self.simd, values, self.first + skip + S::f32s::LEN);
        load(self.simd, values, self.first + skip).concat_swizzle_dyn(second, self.bytes)
    }
}

/// The value at each index and the one after it. `CLOSE` says that they span less than two vectors.
#[inline(always)]
pub(super) fn neighbors<S: Simd, const CLOSE: bool>(
    simd: S,
    values: &[f32],
    indexes: S::i32s,
) -> (S::f32s, S::f32s) {
    if CLOSE {
        let picks = Picks::new(simd, indexes);
        return (picks.read_wide(values, 0), picks.read_wide(values, 1));
    }
    // No index is out of range; the clamp lets the compiler drop a check in each lane.
    let last = values[2..].len();
    let mut pairs = [0.0; 2 * MOST_LANES];
    for lane in 0..S::f32s::LEN {
        let at = (indexes[lane] as u32 as usize).min(last);
        pairs[2 * lane..2 * lane + 2].copy_from_slice(&values[at..at + 2]);
    }
    load(simd, &pairs, 0).deinterleave(load(simd, &pairs, S::f32s::LEN))
}
