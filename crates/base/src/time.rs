//! Simulated time.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Whole simulated seconds since the battle began. One tick is one second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tick(pub u32);

impl Tick {
    /// Later than any battle lasts.
    pub const NEVER: Self = Self(u32::MAX);

    /// The time `seconds` later.
    #[inline]
    #[must_use]
    pub const fn after(self, seconds: u32) -> Self {
        Self(self.0.saturating_add(seconds))
    }

    /// Seconds since `earlier`, or 0 if it is not earlier.
    #[inline]
    pub const fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }

    /// True once in every `period` seconds, at a moment set by `phase`. It spreads work over ticks.
    #[inline]
    pub const fn is_turn(self, period: u32, phase: u64) -> bool {
        (self.0 % period) as u64 == phase % period as u64
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:02}:{:02}", self.0 / 3600, self.0 / 60 % 60, self.0 % 60)
    }
}

/// Text that is not a time.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a time; write seconds (`900`), units (`15m`, `1h30m`) or H:MM:SS (`0:15:00`)")]
pub struct TimeError(String);

impl FromStr for Tick {
    type Err = TimeError;

    /// Reads `900`, `15m`, `1h30m` or `0:15:00`. `15:00` is refused: it could be hours or minutes.
    fn from_str(text: &str) -> Result<Self, TimeError> {
        let compact = text.split_whitespace().collect::<String>().to_lowercase();
        let seconds = if compact.contains(':') { clock_seconds(&compact) } else { unit_seconds(&compact) };
        seconds
            .filter(|seconds| (0.0..f64::from(u32::MAX)).contains(seconds))
            .map(|seconds| Self(seconds.round() as u32))
            .ok_or_else(|| TimeError(text.to_owned()))
    }
}

fn clock_seconds(text: &str) -> Option<f64> {
    let parts: Vec<u16> = text.split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    match parts[..] {
        [hours, minutes @ 0..60, seconds @ 0..60] => {
            Some(f64::from(hours) * 3600.0 + f64::from(minutes * 60 + seconds))
        }
        _ => None,
    }
}

fn unit_seconds(text: &str) -> Option<f64> {
    if let Ok(seconds) = text.parse() {
        return Some(seconds);
    }
    let (mut rest, mut total) = (text, None);
    while !rest.is_empty() {
        let (number, tail) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (unit, tail) = tail.split_at(tail.find(|c: char| !c.is_alphabetic()).unwrap_or(tail.len()));
        let scale = match unit {
            "h" => 3600.0,
            "m" | "min" => 60.0,
            "s" => 1.0,
            _ => return None,
        };
        *total.get_or_insert(0.0) += number.parse::<f64>().ok()? * scale;
        rest = tail;
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_people_write_them() {
        for text in ["5400", "90m", "90 min", "1h30m", "1.5H", "1:30:00"] {
            assert_eq!(text.parse::<Tick>().unwrap(), Tick(5400), "{text}");
        }
        for text in ["", "-5", "15:00", "0:61:00", "1h30", "nan", "soon"] {
            assert!(text.parse::<Tick>().is_err(), "{text}");
        }
    }
}
