//! A smooth random field.

use defilade_base::{Vec2, mix};

/// Value noise from 0 to 1 with nodes at whole coordinates, which must not be negative.
#[inline]
pub(super) fn smooth(key: u64, at: Vec2) -> f32 {
    let (col, row) = (at.x as u32, at.y as u32);
    let share = at - Vec2::new(col as f32, row as f32);
    let eased = share * share * (3.0 - 2.0 * share);
    let node =
        |east: u64, north: u64| unit(mix(key, ((u64::from(col) + east) << 32) + u64::from(row) + north));
    let along = |north| node(0, north) * (1.0 - eased.x) + node(1, north) * eased.x;
    along(0) * (1.0 - eased.y) + along(1) * eased.y
}

/// Uniform in `[0, 1)`, from the highest 24 of some random bits.
#[inline]
pub(super) fn unit(bits: u64) -> f32 {
    (bits >> 40) as u32 as f32 / (1_u32 << 24) as f32
}
