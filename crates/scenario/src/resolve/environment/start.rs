//! The date and the time of day at which a battle begins.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use defilade_terrain::Terrain;
use time::{Date, Month};
use toml::value::{Datetime, Offset};

use crate::reading::{Key, Mistake};

const YEARS: RangeInclusive<u16> = 1900..=2200;
/// The sun passes one degree of longitude in this time.
const SECONDS_A_DEGREE: f64 = 240.0;
const HELP: &str =
    "write it as 2026-06-21T04:30 for local solar time, or end it with Z or an offset as +02:00";

/// A date with a time of day, as `2026-06-21T04:30` or `2026-06-21 04:30:00+02:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    written: Datetime,
    /// Seconds since 1970 on the clock that it was read from.
    clock_s: i64,
}

impl Start {
    fn read(text: &str) -> Result<Self, String> {
        let unreadable = |cause: &dyn fmt::Display| format!("`{text}` is not a date and a time ({cause})");
        let written: Datetime = text.trim().parse().map_err(|cause| unreadable(&cause))?;
        let date = written.date.ok_or_else(|| format!("`{text}` has no date"))?;
        let time = written.time.ok_or_else(|| format!("`{text}` has no time of day"))?;
        if !YEARS.contains(&date.year) {
            return Err(format!("`{text}` is not within the years {} to {}", YEARS.start(), YEARS.end()));
        }
        let moment = Month::try_from(date.month)
            .and_then(|month| Date::from_calendar_date(date.year.into(), month, date.day))
            .and_then(|day| day.with_hms(time.hour, time.minute, time.second.unwrap_or(0)))
            .map_err(|cause| unreadable(&cause))?;
        Ok(Self { written, clock_s: moment.assume_utc().unix_timestamp() })
    }

    /// Seconds since 1970 in UTC. Without an offset, the clock shows mean solar time at the map's middle.
    fn utc_s(self, terrain: &Terrain) -> i64 {
        let grid = terrain.grid();
        let ahead_s = match self.written.offset {
            Some(Offset::Z) => 0,
            Some(Offset::Custom { minutes }) => 60 * i64::from(minutes),
            None => (SECONDS_A_DEGREE * grid.frame.lat_lon(grid.size_m() / 2.0).lon).round() as i64,
        };
        self.clock_s - ahead_s
    }

    /// The moment `utc_s` seconds after 1970 began in UTC, if the calendar reaches that far.
    pub fn from_utc_s(utc_s: i64) -> Option<Self> {
        let moment = time::OffsetDateTime::from_unix_timestamp(utc_s).ok()?;
        let (hour, minute, second) = moment.to_hms();
        let written = format!("{}T{hour:02}:{minute:02}:{second:02}Z", moment.date()).parse().ok()?;
        Some(Self { written, clock_s: utc_s })
    }
}

impl FromStr for Start {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text).map_err(|cause| format!("{cause}; {HELP}"))
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.written.fmt(f)
    }
}

/// A scenario's `start`, in seconds since 1970 in UTC.
pub(super) fn resolve(text: &str, terrain: &Terrain) -> Result<i64, Mistake> {
    let start = Start::read(text).map_err(|cause| Key::top("start").mistake(cause, HELP))?;
    Ok(start.utc_s(terrain))
}
