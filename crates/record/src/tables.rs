//! A recording as CSV.

use std::borrow::Cow;
use std::io::{self, Write};
use std::num::NonZeroU32;

use defilade_base::{EntityId, Frame, SideId, Tick, UnitId, Vec2, math};
use defilade_model::{Acquisition, Aspect, Damage, Event, EventKind, Morale, Work};

use crate::Recording;

/// Writes every entity's place and state at each multiple of `every_s`, from 0.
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
            let place = &mut places[state.carrier.map_or(index, EntityId::index)];
            if place.0 != state.at {
                *place = (state.at, degrees(&header.frame, state.at));
            }
            let status = match state.damage {
                Damage::None => "ok",
                Damage::Mobility | Damage::Firepower => "damaged",
                Damage::Destroyed => "destroyed",
            };
            table.write_record([
                time.as_str(),
                &text(&info.name),
                &text(&header.scenario.sides[info.side.index()].name),
                &text(&header.scenario.units[info.unit.index()].name),
                info.mobility.name(),
                &place.1[0],
                &place.1[1],
                "0",
                status,
                if state.carrier.is_some() { "1" } else { "0" },
                &text(&info.equipment),
                &(math::bearing_of(state.heading).round() as u32 % 360).to_string(),
                if state.surrendered { "1" } else { "0" },
            ])?;
        }
    }
    table.flush()
}

/// Writes every event.
pub fn write_events(recording: &Recording, out: impl Write) -> io::Result<()> {
    let header = recording.header();
    let mut table = csv::Writer::from_writer(out);
    table.write_record([
        "time_s", "event", "actor", "target", "lat", "lon", "side", "unit", "detail", "range_m",
    ])?;
    for event in recording.events() {
        let Some(row) = Row::of(recording, event) else { continue };
        let name = |entity: Option<EntityId>| entity.map_or("", |id| &recording.entity(id).name);
        let unit = row.unit.or(row.actor.map(|actor| recording.entity(actor).unit));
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

#[derive(Default)]
struct Row<'a> {
    event: &'static str,
    actor: Option<EntityId>,
    target: Option<EntityId>,
    side: Option<SideId>,
    unit: Option<UnitId>,
    /// The place, if not the event's.
    at: Option<Vec2>,
    detail: Cow<'a, str>,
    range_m: Option<f32>,
}

impl<'a> Row<'a> {
    fn of(recording: &'a Recording, event: &'a Event) -> Option<Self> {
        let (header, at) = (recording.header(), event.at);
        let plain = |event| Self { event, ..Self::default() };
        let by = |event, actor| Self { actor: Some(actor), ..plain(event) };
        let of_unit = |event, unit| Self { unit: Some(unit), ..plain(event) };
        let between =
            |event, actor, target| Self { actor: Some(actor), target: Some(target), ..plain(event) };
        let weapon_of = |shooter: EntityId, weapon: u8| {
            let weapons = &header.equipment[&recording.entity(shooter).equipment].weapons;
            Cow::from(weapons.get(usize::from(weapon)).map_or("", String::as_str))
        };
        Some(match event.kind {
            EventKind::Spawned { entity, .. } => by("spawned", entity),
            EventKind::Ordered { order } => Self {
                detail: header.task_name(order.task).unwrap_or("").into(),
                ..of_unit("ordered", order.unit)
            },
            EventKind::Acquired { observer, target, level, .. } => {
                between(level_name(level), observer, target)
            }
            EventKind::DirectFire { shooter, target, weapon, range_m } => Self {
                detail: weapon_of(shooter, weapon),
                range_m: Some(range_m),
                ..between("direct_fire", shooter, target)
            },
            EventKind::Hit { shooter, target, aspect } => {
                Self { detail: aspect_name(aspect).into(), ..between("hit", shooter, target) }
            }
            EventKind::Damaged { shooter, target, weapon, damage } => {
                Self { detail: weapon_of(shooter, weapon), ..between(damage_name(damage)?, shooter, target) }
            }
            EventKind::Mounted { soldier, carrier } => between("mounted", soldier, carrier),
            EventKind::Dismounted { soldier, carrier } => between("dismounted", soldier, carrier),
            EventKind::BridgeDropped { .. } => plain("bridge_dropped"),
            EventKind::BridgeFoundDown { unit, .. } => of_unit("bridge_found_down", unit),
            EventKind::Blocked { unit } => of_unit("blocked", unit),
            EventKind::Objective { objective, side, held } => Self {
                side: Some(side),
                detail: header.scenario.objectives[objective].name.as_str().into(),
                ..plain(if held { "objective_gained" } else { "objective_lost" })
            },
            EventKind::Decided { ref decision } => {
                Self { detail: decision.outcome.as_str().into(), ..of_unit("decided", decision.unit) }
            }
            EventKind::Stepped { unit, drill, ref step } => {
                let detail =
                    header.drill_name(drill).map_or(step.into(), |name| format!("{name}: {step}").into());
                Self { detail, ..of_unit("step", unit) }
            }
            EventKind::Refused { ref refusal } => Self {
                detail: format!("{}: {}", refusal.task, refusal.reason).into(),
                ..of_unit("refused", refusal.unit)
            },
            EventKind::MoraleChanged { unit, morale } => of_unit(morale_name(morale), unit),
            EventKind::TookCommand { unit, leader } => {
                Self { actor: leader, ..of_unit("took_command", unit) }
            }
            EventKind::Surrendered { entity } => by("surrendered", entity),
            EventKind::Suppressed { entity, down } => {
                by(if down { "went_to_ground" } else { "got_up" }, entity)
            }
            EventKind::Misidentified { observer, target } => between("misidentified", observer, target),
            EventKind::AreaFire { shooter, weapon, aim } => Self {
                at: Some(aim),
                detail: weapon_of(shooter, weapon),
                range_m: Some(at.distance(aim)),
                ..by("area_fire", shooter)
            },
            EventKind::Smoke { entity, radius_m, until, .. } => Self {
                detail: format!("{radius_m:.0} m for {} s", until.since(event.time)).into(),
                ..by("smoke", entity)
            },
            EventKind::Prepared { entity, work: Work::Dig } => by("dug_in", entity),
            EventKind::Prepared { entity, work: Work::Camouflage } => by("camouflaged", entity),
            _ => return None,
        })
    }
}

fn morale_name(morale: Morale) -> &'static str {
    match morale {
        Morale::Steady => "rallied",
        Morale::Broken => "broke",
        _ => morale.name(),
    }
}

fn level_name(level: Acquisition) -> &'static str {
    match level {
        Acquisition::Detected => "detected",
        Acquisition::Classified => "classified",
        Acquisition::Recognized => "recognized",
        Acquisition::Identified => "identified",
    }
}

fn aspect_name(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Front => "front",
        Aspect::Side => "side",
        Aspect::Rear => "rear",
    }
}

fn damage_name(damage: Damage) -> Option<&'static str> {
    match damage {
        Damage::None => None,
        Damage::Mobility => Some("mobility_kill"),
        Damage::Firepower => Some("firepower_kill"),
        Damage::Destroyed => Some("destroyed"),
    }
}

fn degrees(frame: &Frame, at: Vec2) -> [String; 2] {
    let place = frame.lat_lon(at);
    [place.lat, place.lon].map(|degrees| format!("{degrees:.7}"))
}

/// A user's text, marked with an apostrophe where a spreadsheet would run it as a formula.
fn text(words: &str) -> Cow<'_, str> {
    if words.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{words}").into()
    } else {
        words.into()
    }
}
