//! An event as a row of the table.

use std::borrow::Cow;

use defilade_base::{EntityId, SideId, UnitId, Vec2};
use defilade_model::{
    Acquisition, AggregateEvent, Aspect, Damage, Event, EventKind, Morale, StaffNote, Work,
};

use super::arms_rows;
use crate::Recording;

#[derive(Default)]
pub(super) struct Row<'a> {
    pub event: &'static str,
    pub actor: Option<EntityId>,
    pub target: Option<EntityId>,
    pub side: Option<SideId>,
    pub unit: Option<UnitId>,
    /// The place, if not the event's.
    pub at: Option<Vec2>,
    pub detail: Cow<'a, str>,
    pub range_m: Option<f32>,
}

impl<'a> Row<'a> {
    pub fn plain(event: &'static str) -> Self {
        Self { event, ..Self::default() }
    }

    pub fn by(event: &'static str, actor: EntityId) -> Self {
        Self { actor: Some(actor), ..Self::plain(event) }
    }

    pub fn of_unit(event: &'static str, unit: UnitId) -> Self {
        Self { unit: Some(unit), ..Self::plain(event) }
    }

    pub fn between(event: &'static str, actor: EntityId, target: EntityId) -> Self {
        Self { target: Some(target), ..Self::by(event, actor) }
    }

    pub fn with(self, detail: impl Into<Cow<'a, str>>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    fn of_note(note: &StaffNote) -> Option<Self> {
        Some(match note {
            StaffNote::Planned(scheme) => {
                let chosen = scheme.candidates.iter().find(|candidate| candidate.is_chosen)?;
                let kept = if chosen.score.is_none() { ", as before" } else { "" };
                Self::plain("planned").with(format!(
                    "{} at {}{kept}: {}",
                    scheme.playbook.name(),
                    chosen.main_effort,
                    scheme.reason
                ))
            }
            StaffNote::Phase { phase, reason } => {
                Self::plain("phase").with(format!("{}: {reason}", phase.name()))
            }
            StaffNote::Mission { unit, role, objective, reason } => {
                let objective = objective.as_ref().map_or(String::new(), |name| format!(", for {name}"));
                Self::of_unit("mission", *unit).with(format!("{}{objective}: {reason}", role.name()))
            }
            _ => return None,
        })
    }

    pub fn of(recording: &'a Recording, event: &'a Event) -> Option<Self> {
        let (header, at) = (recording.header(), event.at);
        let (plain, by, of_unit, between) = (Self::plain, Self::by, Self::of_unit, Self::between);
        let weapon_of = |shooter, weapon| Cow::from(weapon_name(recording, shooter, weapon));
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
            EventKind::Staff { side, seat, ref note } => {
                let row = Self::of_note(note)?;
                Self { side: Some(side), unit: row.unit.or(seat), ..row }
            }
            EventKind::Controlled(ref control) => {
                plain("control").with(crate::control_in_words(&header.scenario, control)?)
            }
            EventKind::Aggregate(AggregateEvent::Closed { unit, .. }) => of_unit("aggregate_closed", unit),
            EventKind::Aggregate(AggregateEvent::Opened { unit }) => of_unit("aggregate_opened", unit),
            EventKind::Aggregate(AggregateEvent::Tasked { unit, drill }) => {
                of_unit("aggregate_tasked", unit).with(header.drill_name(drill?).unwrap_or(""))
            }
            EventKind::Aggregate(AggregateEvent::Fired { shooter, target, range_m, is_indirect }) => Self {
                range_m: Some(range_m),
                ..between("aggregate_fire", shooter, target).with(if is_indirect {
                    "indirect"
                } else {
                    "direct"
                })
            },
            EventKind::Arms(ref kind) => arms_rows::of(recording, event, kind)?,
            _ => return None,
        })
    }
}

pub(super) fn weapon_name(recording: &Recording, shooter: EntityId, weapon: u8) -> &str {
    let weapons = &recording.header().equipment[&recording.entity(shooter).equipment].weapons;
    weapons.get(usize::from(weapon)).map_or("", String::as_str)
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

pub(super) fn damage_name(damage: Damage) -> Option<&'static str> {
    match damage {
        Damage::None => None,
        Damage::Mobility => Some("mobility_kill"),
        Damage::Firepower => Some("firepower_kill"),
        Damage::Destroyed => Some("destroyed"),
    }
}
