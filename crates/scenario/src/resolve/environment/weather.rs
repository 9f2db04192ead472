//! The weather's timeline.

use defilade_base::Tick;
use defilade_model::{Catalog, Weather};

use crate::file::{Bearing, Forecast, WeatherEntry};
use crate::reading::{Key, Mistake, suggest};
use crate::resolve::positions::{COMPASS, compass_deg};
use crate::resolve::times;

/// The weather from each time on.
pub(super) fn resolve(forecast: &Forecast, catalog: &Catalog) -> Result<Vec<(Tick, Weather)>, Mistake> {
    let key = Key::top("weather");
    let entries = match forecast {
        Forecast::Named(name) => return Ok(vec![(Tick(0), named(name, catalog, &key)?)]),
        Forecast::Timeline(entries) => entries,
    };
    let mut timeline: Vec<(Tick, Weather)> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let key = key.then(index);
        let time = entry.at.as_ref().map_or(Ok(Tick(0)), |text| times::since_start(text, &key.then("at")))?;
        if let Some((earlier, _)) = timeline.last().filter(|(earlier, _)| *earlier >= time) {
            let message = format!("this weather sets in at {time}, and the one before it at {earlier}");
            let help = "list the weather in order of time, each entry with a later `at` than the last";
            return Err(key.then("at").mistake(message, help));
        }
        let basis = match &entry.kind {
            Some(name) => named(name, catalog, &key.then("kind"))?,
            None => timeline.last().map(|&(_, weather)| weather).unwrap_or_default(),
        };
        timeline.push((time, changed(basis, entry, &key)?));
    }
    Ok(timeline)
}

fn named(name: &str, catalog: &Catalog, key: &Key) -> Result<Weather, Mistake> {
    let kinds = &catalog.elements.weather;
    kinds.get(name).copied().ok_or_else(|| key.unknown("weather", name, kinds.keys()))
}

/// `weather` with the figures of the entry at `key`.
fn changed(mut weather: Weather, entry: &WeatherEntry, key: &Key) -> Result<Weather, Mistake> {
    let wind_from_deg = entry.wind_from_deg.as_ref().map(|way| degrees(way, &key.then("wind_from_deg")));
    let changes = [
        (&mut weather.visibility_m, entry.visibility_m),
        (&mut weather.rain_mm_per_h, entry.rain_mm_per_h),
        (&mut weather.snow_cm_per_h, entry.snow_cm_per_h),
        (&mut weather.cloud, entry.cloud),
        (&mut weather.cloud_base_m, entry.cloud_base_m),
        (&mut weather.wind_mps, entry.wind_mps),
        (&mut weather.wind_from_deg, wind_from_deg.transpose()?),
    ];
    for (figure, written) in changes {
        *figure = written.unwrap_or(*figure);
    }
    Ok(weather)
}

fn degrees(bearing: &Bearing, key: &Key) -> Result<f32, Mistake> {
    match bearing {
        Bearing::Degrees(degrees) => Ok(*degrees),
        Bearing::Compass(text) => compass_deg(text).ok_or_else(|| {
            let nearest = suggest(text, COMPASS.map(|names| names[1]));
            let help = format!("for degrees write a number without quotes; otherwise {nearest}");
            key.mistake(format_args!("`{text}` is not a point of the compass"), help)
        }),
    }
}
