//! Smooth random fields.

use defilade_base::{Draws, Vec2, mix};

/// Takes one octave to the next: twice as fine, and turned so that their lattices never line up.
const NEXT_OCTAVE: Vec2 = Vec2::new(1.6, 1.2);

/// Gradient noise in octaves. Values have a mean of 0 and a standard deviation of about 0.3.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    key: u64,
    /// Scale and rotation, as a complex number.
    frequency: Vec2,
    octaves: u32,
}

impl Noise {
    pub fn new(mut draws: Draws, wavelength_m: f32, octaves: u32) -> Self {
        Self { key: draws.bits(), frequency: draws.direction() / wavelength_m, octaves }
    }

    pub fn at(&self, at: Vec2) -> f32 {
        let mut scaled = self.frequency.rotate(at) + 0.37;
        let (mut sum, mut weight) = (0.0, 1.25);
        for octave in 0..self.octaves {
            sum += weight * octave_at(self.key.wrapping_add(octave.into()), scaled);
            scaled = NEXT_OCTAVE.rotate(scaled);
            weight *= 0.5;
        }
        sum
    }

    /// The field along one line through it.
    pub fn along(&self, distance_m: f32) -> f32 {
        self.at(Vec2::new(distance_m, 0.0))
    }
}

fn octave_at(key: u64, at: Vec2) -> f32 {
    // Rounds down without `floor`, which is a slow call on the baseline x86-64.
    let corner = [at.x, at.y].map(|value| value as i32 - i32::from(value < 0.0));
    let within = at - Vec2::new(corner[0] as f32, corner[1] as f32);
    let ramp = |east: i32, north: i32| {
        let (col, row) = (corner[0] + east, corner[1] + north);
        let bits = mix(key, u64::from(col as u32) << 32 | u64::from(row as u32));
        let gradient = Vec2::new(f32::from(bits as i16), f32::from((bits >> 16) as i16)) / 32768.0;
        gradient.dot(within - Vec2::new(east as f32, north as f32))
    };
    let ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    lerp(lerp(ramp(0, 0), ramp(1, 0), ease.x), lerp(ramp(0, 1), ramp(1, 1), ease.x), ease.y)
}

pub(super) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Eases from 0 where `value` is `from` to 1 where it is `to`.
pub(super) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
