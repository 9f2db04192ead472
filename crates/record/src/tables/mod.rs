//! A recording as CSV.

mod arms_rows;
mod rows;

use std::borrow::Cow;
use std::io::{self, Write};
use std::num::NonZeroU32;

use defilade_base::{EntityId, Frame, Tick, Vec2, math};
use defilade_model::Damage;

use crate::Recording;
use rows::Row;

/// Writes every entity's place and state at each multiple of `every_s`, from 0. An aircraft that is off the map
/// has no row, nor have those in it.
pub fn write_tracks(recording: &Recording, every_s: NonZeroU32, out: impl Write) -> io::Result<()> {
    let header = recording.header();
    let mut table = csv::Writer::from_writer(out);
    table.write_record([
        "time_s",
        "entity",
        "side",
        "unit",
        "mobility",
        "lat",
        "lon",
        "height_m",
        "status",
        "mounted",
        "equipment",
        "heading_deg",
        "surrendered",
    ])?;
    // Most entities stand still most of the time, and projecting is the costly part of a row.
    let mut places = vec![(Vec2::NAN, [String::new(), String::new()]); recording.entities().len()];
    let mut playback = recording.playback();
    for time in (0..=recording.end().0).step_by(every_s.get() as usize) {
        playback.advance_to(Tick(time));
        let time = time.to_string();
        for (index, (state, info)) in playback.entities().iter().zip(recording.entities()).enumerate() {
            if state.away {
                continue;
            }
            let place = &mut places[state.bearer().map_or(index, EntityId::index)];
            if place.0 != state.at {
                *place = (state.at, degrees(&header.frame, state.at));
            }
            let status = match state.damage {
                Damage::Destroyed => "destroyed",
                _ if state.is_damaged() => "damaged",
                _ => "ok",
            };
            table.write_record([
                time.as_str(),
                &text(&info.name),
                &text(&header.scenario.sides[info.side.index()].name),
                &text(&header.scenario.units[info.unit.index()].name),
                if info.traits.is_static { "static" } else { info.mobility.name() },
                &place.1[0],
                &place.1[1],
                &(state.height_m.round() as u32).to_string(),
                status,
                if state.bearer().is_some() { "1" } else { "0" },
                &text(&info.equipment),
                &(math::bearing_of(state.heading).round() as u32 % 360).to_string(),
                if state.surrendered { "1" } else { "0" },
            ])?;
        }
    }
    table.flush()
}

/// Writes every event but the changes of aircraft's heights and aggregates' places, which the tracks have.
pub fn write_events(recording: &Recording, out: impl Write) -> io::Result<()> {
    let header = recording.header();
    let mut table = csv::Writer::from_writer(out);
    table.write_record([
        "time_s", "event", "actor", "target", "lat", "lon", "side", "unit", "detail", "range_m",
    ])?;
    for event in recording.events() {
        let Some(row) = Row::of(recording, event) else { continue };
        let name = |entity: Option<EntityId>| entity.map_or("", |id| &recording.entity(id).name);
        let unit = row.unit.or(row.actor.or(row.target).map(|entity| recording.entity(entity).unit));
        let unit = unit.map(|unit| &header.scenario.units[unit.index()]);
        let side = row.side.or(unit.map(|unit| unit.side));
        let [lat, lon] = degrees(&header.frame, row.at.unwrap_or(event.at));
        table.write_record([
            event.time.0.to_string().as_str(),
            row.event,
            &text(name(row.actor)),
            &text(name(row.target)),
            &lat,
            &lon,
            &text(side.map_or("", |side| &header.scenario.sides[side.index()].name)),
            &text(unit.map_or("", |unit| &unit.name)),
            &text(&row.detail),
            &row.range_m.map_or(String::new(), |range_m| format!("{range_m:.0}")),
        ])?;
    }
    table.flush()
}

fn degrees(frame: &Frame, at: Vec2) -> [String; 2] {
    let place = frame.lat_lon(at);
    [place.lat, place.lon].map(|degrees| format!("{degrees:.7}"))
}

/// A user's text, marked with an apostrophe where a spreadsheet would run it as a formula.
pub fn text(words: &str) -> Cow<'_, str> {
    if words.trim_start().starts_with(['=', '+', '-', '@']) || words.starts_with(['\t', '\r']) {
        format!("'{words}").into()
    } else {
        words.into()
    }
}
