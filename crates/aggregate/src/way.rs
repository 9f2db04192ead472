//! A way with its times.

use defilade_base::Vec2;

/// One or more places, each with the seconds that it takes to get there.
#[derive(Clone, Debug, PartialEq)]
pub struct Way(pub(crate) Vec<(Vec2, f32)>);

impl Way {
    /// Straight from one place to another.
    pub fn straight(from: Vec2, to: Vec2, speed_mps: f32) -> Self {
        Self(vec![(from, 0.0), (to, from.distance(to) / speed_mps)])
    }

    /// How long it takes.
    pub fn time_s(&self) -> f32 {
        self.0[self.0.len() - 1].1
    }

    /// Its places.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = Vec2> {
        self.0.iter().map(|point| point.0)
    }

    /// Where a mover is after some time.
    pub fn at(&self, time_s: f32) -> Vec2 {
        let next = self.0.partition_point(|point| point.1 <= time_s);
        let (from, since_s) = self.0[next.saturating_sub(1)];
        match self.0.get(next).filter(|_| next > 0) {
            Some(&(to, until_s)) => from.lerp(to, (time_s - since_s) / (until_s - since_s)),
            None => from,
        }
    }

    /// What is left of it after some time.
    #[must_use]
    pub fn after(&self, time_s: f32) -> Self {
        let later = self.0.iter().filter(|point| point.1 > time_s).map(|&(at, when_s)| (at, when_s - time_s));
        Self([(self.at(time_s), 0.0)].into_iter().chain(later).collect())
    }

    /// The same way, backward.
    #[must_use]
    pub fn reversed(&self) -> Self {
        Self(self.0.iter().rev().map(|&(at, time_s)| (at, self.time_s() - time_s)).collect())
    }
}
