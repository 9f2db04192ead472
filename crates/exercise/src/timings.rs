//! Where the wall time of a run goes.

use std::time::{Duration, Instant};

/// A stopwatch with a total for each phase.
#[derive(Clone, Debug)]
pub struct Timings {
    last: Instant,
    totals: Vec<(&'static str, Duration)>,
}

impl Default for Timings {
    /// Starts it.
    fn default() -> Self {
        Self { last: Instant::now(), totals: Vec::new() }
    }
}

impl Timings {
    /// Adds to `phase` the time since the last lap.
    pub fn lap(&mut self, phase: &'static str) {
        let now = Instant::now();
        let time = now - std::mem::replace(&mut self.last, now);
        self.add(phase, time);
    }

    /// Leaves the time since the last lap uncounted.
    pub(crate) fn restart(&mut self) {
        self.last = Instant::now();
    }

    /// Adds the totals of another stopwatch, and goes on from now.
    pub fn absorb(&mut self, other: &Self) {
        other.totals.iter().for_each(|&(phase, time)| self.add(phase, time));
        self.restart();
    }

    /// Each phase with its time, in the order in which they first ended.
    pub fn totals(&self) -> &[(&'static str, Duration)] {
        &self.totals
    }

    fn add(&mut self, phase: &'static str, time: Duration) {
        match self.totals.iter_mut().find(|total| total.0 == phase) {
            Some(total) => total.1 += time,
            None => self.totals.push((phase, time)),
        }
    }
}
