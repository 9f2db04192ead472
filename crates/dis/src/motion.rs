//! Where an entity is, and the dead reckoning of where it will be.

use glam::{DQuat, DVec3, EulerRot};

/// Below this angle the series of the turning integrals are more exact than their closed forms.
const SMALL_TURN: f64 = 1e-3;

/// A pose and its rates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// Earth-centered.
    pub at: DVec3,
    /// Turns the body's axes into the Earth's.
    pub attitude: DQuat,
    /// In the Earth's axes; for algorithms 6 to 9 in the body's.
    pub velocity: DVec3,
    /// The rate of change of `velocity`, in the same axes.
    pub acceleration: DVec3,
    /// Radians a second about the body's axes.
    pub spin: DVec3,
    /// The dead-reckoning algorithm, 1 to 9. With any other number it stands still.
    pub algorithm: u8,
}

impl Motion {
    /// The attitude of the Euler angles psi, theta and phi.
    pub(crate) fn attitude_of([psi, theta, phi]: [f64; 3]) -> DQuat {
        DQuat::from_euler(EulerRot::ZYX, psi, theta, phi)
    }

    /// Psi, theta and phi.
    pub(crate) fn euler_angles(&self) -> [f64; 3] {
        self.attitude.to_euler(EulerRot::ZYX).into()
    }

    /// Whether all of it is numbers.
    pub fn is_finite(&self) -> bool {
        (self.at + self.velocity + self.acceleration + self.spin).is_finite() && self.attitude.is_finite()
    }

    /// The same pose, at rest.
    pub fn halted(&self) -> Self {
        Self { at: self.at, attitude: self.attitude, algorithm: self.algorithm, ..Self::default() }
    }

    /// How it is after some seconds, with its velocity in the Earth's axes whatever its algorithm. What is given
    /// back is a state to look at, and only for algorithms 1 to 5 one to reckon on from.
    pub fn after(&self, seconds: f64) -> Self {
        let turn = DQuat::from_scaled_axis(self.spin * seconds);
        let is_rotating = matches!(self.algorithm, 3 | 4 | 7 | 8);
        let acceleration =
            if matches!(self.algorithm, 4 | 5 | 8 | 9) { self.acceleration } else { DVec3::ZERO };
        let reached = self.velocity + acceleration * seconds;
        let (way, velocity) = match self.algorithm {
            2..=5 => ((self.velocity + reached) / 2.0 * seconds, reached),
            6..=9 => {
                (self.attitude * self.way_in_turn(acceleration, seconds), self.attitude * turn * reached)
            }
            _ => return self.halted(),
        };
        let attitude = if is_rotating { self.attitude * turn } else { self.attitude };
        Self { at: self.at + way, attitude, velocity, ..*self }
    }

    /// The way made by a velocity that turns with the body, in the body's axes at the start: the standard's
    /// `R1 V + R2 A`.
    fn way_in_turn(&self, acceleration: DVec3, seconds: f64) -> DVec3 {
        let (axis, angle) = (self.spin.normalize_or_zero(), self.spin.length() * seconds);
        let (sine, cosine) = libm::sincos(angle);
        let shares = if angle.abs() < SMALL_TURN {
            [[1.0, angle / 2.0], [0.5, angle / 3.0]]
        } else {
            let square = angle * angle;
            [
                [sine / angle, (1.0 - cosine) / angle],
                [(cosine + angle * sine - 1.0) / square, (sine - angle * cosine) / square],
            ]
        };
        let integral = |vector: DVec3, whole: f64, [straight, aside]: [f64; 2]| {
            let along = axis * axis.dot(vector);
            along * whole + (vector - along) * straight + axis.cross(vector) * aside
        };
        integral(self.velocity, 1.0, shares[0]) * seconds
            + integral(acceleration, 0.5, shares[1]) * seconds * seconds
    }
}
