//! Finding which watercourse runs near a place.

use defilade_base::Vec2;

use super::Plan;
use super::capsules::Capsule;
use super::lattice::Lattice;
use super::water::{Course, STEP_M};

/// Half the width of the widest river.
const WIDEST_HALF_M: f32 = 35.0;

/// One point of one course, by their numbers.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub course: usize,
    pub point: usize,
    pub at: Vec2,
    width_m: f32,
}

/// The points of the courses so far, listed by where they lie.
pub(super) struct Chart {
    lattice: Lattice,
    buckets: Vec<Vec<Mark>>,
}

impl Chart {
    pub fn new(plan: Plan) -> Self {
        let lattice = Lattice::new(plan.size_m, 3000.0, 250.0);
        Self { lattice, buckets: vec![Vec::new(); lattice.count()] }
    }

    pub fn add(&mut self, number: usize, course: &Course) {
        for (point, (&at, &width_m)) in course.points.iter().zip(&course.widths_m).enumerate() {
            self.buckets[self.lattice.nearest(at)].push(Mark { course: number, point, at, width_m });
        }
    }

    /// The points whose banks come within `gap_m` of `shape`.
    pub fn near(&self, shape: Capsule, gap_m: f32) -> impl Iterator<Item = &Mark> {
        let (low, high) = shape.bounds(gap_m + WIDEST_HALF_M);
        let marks = self.lattice.in_box(low, high).flat_map(|(bucket, _)| &self.buckets[bucket]);
        marks.filter(move |mark| shape.gap_m(mark.at) < gap_m + mark.width_m / 2.0)
    }

    /// The first point at which `course` comes close to a charted one, and the number of that one.
    pub fn first_touch(&self, course: &Course) -> Option<(usize, usize)> {
        course.points.iter().enumerate().skip(1).find_map(|(point, &at)| {
            self.near(Capsule::disk(at, 0.0), 2.0 * STEP_M).next().map(|mark| (point, mark.course))
        })
    }
}
