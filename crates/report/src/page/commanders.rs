//! What each `full` commander thought: its first order, its later decisions, and the missions that it gave.

use std::collections::BTreeMap;

use defilade_base::{SideId, Tick, UnitId};
use defilade_model::{EventKind, Role, StaffNote};
use rayon::prelude::*;

use super::story::Story;
use crate::order::{OperationOrder, Paragraph};
use crate::sheet::figure::{Base, Figure};
use crate::sheet::inset::ROOM_PT;
use crate::svg::Rgb;
use crate::view::View;
use crate::words;

pub(super) struct Commander {
    pub name: String,
    pub color: Rgb,
    /// That of its first plan. Those who plan for an objective that was handed down have none.
    pub sketch: Option<Figure>,
    pub decisions: Vec<Decision>,
    pub lanes: Vec<Lane>,
    /// Each mission in words, with its time.
    pub missions: Vec<(Tick, String)>,
}

/// A change of phase, or a plan.
pub(super) struct Decision {
    pub time: Tick,
    pub text: String,
    pub plan: Option<Deliberation>,
}

pub(super) struct Deliberation {
    pub paragraphs: Vec<Paragraph>,
    pub culling: String,
    pub candidates: Vec<([String; 6], bool)>,
}

/// One row of the chart of missions.
pub(super) struct Lane {
    pub name: String,
    pub bars: Vec<Bar>,
}

pub(super) struct Bar {
    /// As percentages of the battle.
    pub from: f32,
    pub length: f32,
    pub label: &'static str,
    pub class: &'static str,
    pub title: String,
}

type Notes<'a> = Vec<(Tick, &'a StaffNote)>;

/// The commanders in order of side, that of a side before those of its units.
pub(super) fn all(story: &Story<'_>) -> Vec<Commander> {
    let mut seats = BTreeMap::<(SideId, Option<UnitId>), Notes<'_>>::new();
    for event in story.recording.events() {
        if let EventKind::Staff { side, seat, ref note } = event.kind {
            seats.entry((side, seat)).or_default().push((event.time, note));
        }
    }
    seats.into_par_iter().filter_map(|((side, seat), notes)| commander(story, side, seat, &notes)).collect()
}

fn commander<'n>(
    story: &Story<'_>,
    side: SideId,
    seat: Option<UnitId>,
    notes: &Notes<'n>,
) -> Option<Commander> {
    let order = |note: &'n StaffNote| match note {
        StaffNote::Planned(scheme) => {
            Some((OperationOrder::new(story.terrain, story.scenario, side, seat, scheme), scheme))
        }
        _ => None,
    };
    // A commander of aggregates gives missions without a written plan.
    let first = notes.iter().find_map(|&(_, note)| order(note));
    let gives_missions = notes.iter().any(|(_, note)| matches!(note, StaffNote::Mission { .. }));
    let unnamed = || {
        format!(
            "The commander of {}",
            seat.map_or_else(|| story.name(side).to_string(), |unit| story.unit(unit))
        )
    };
    let name = first.as_ref().map(|(first, _)| first.author()).or_else(|| gives_missions.then(unnamed))?;
    let is_appointed =
        seat.is_none_or(|unit| story.scenario.conduct.appointments.iter().any(|one| one.unit == unit));
    let drawn =
        first.filter(|(_, scheme)| is_appointed && scheme.assignments.iter().any(|one| !one.way.is_empty()));
    let sketch = drawn.map(|(first, _)| {
        let id = format!("plan-{}-{}", side.index(), seat.map_or(0, |unit| unit.index() + 1));
        Base::new(story.terrain, View::fitting(first.window(), ROOM_PT)).figure(
            &id,
            first.gist(),
            &first.plate(),
        )
    });
    let decision = |&(time, note)| match (note, order(note)) {
        (StaffNote::Phase { phase, reason }, _) => Some(Decision {
            time,
            text: format!("The {} begins, because {reason}.", phase.name()),
            plan: None,
        }),
        (_, Some((order, scheme))) => {
            let candidates = order.candidates();
            let is_kept = scheme.candidates.iter().any(|one| one.is_chosen && one.score.is_none());
            let verb = if is_kept { "keeps its plan" } else { "makes a plan" };
            let caveat = scheme.caveat.as_deref().unwrap_or_default();
            let text =
                format!("It looks ahead because {}, and {verb}. {}. {caveat}", scheme.reason, order.gist());
            let paragraphs = order.paragraphs().into_iter().take(if is_kept { 1 } else { 5 }).collect();
            Some(Decision {
                time,
                text,
                plan: Some(Deliberation { paragraphs, culling: order.culling(), candidates }),
            })
        }
        _ => None,
    };
    Some(Commander {
        name,
        color: story.looks[side.index()].line,
        sketch,
        decisions: notes.iter().filter_map(decision).collect(),
        lanes: lanes(story, notes),
        missions: notes.iter().filter_map(|&(time, note)| Some((time, mission(story, note)?))).collect(),
    })
}

/// As "B/1: flank, for Anvil, because the groups of the attack are in place."
fn mission(story: &Story<'_>, note: &StaffNote) -> Option<String> {
    let StaffNote::Mission { unit, role, objective, reason } = note else { return None };
    let (name, objective) =
        (&story.scenario.units[unit.index()].name, objective.iter().map(|name| format!(", for {name}")));
    Some(format!("{name}: {}{}, because {reason}.", role.name(), objective.collect::<String>()))
}

fn class(role: Role) -> &'static str {
    match role {
        _ if role.assaults() => "assault",
        Role::Fix | Role::Feint => "fix",
        Role::Reconnoiter | Role::Screen => "watch",
        Role::Secure | Role::Defend | Role::Delay => "keep",
        _ => "other",
    }
}

/// The phases, and then each fighting group.
fn lanes(story: &Story<'_>, notes: &Notes<'_>) -> Vec<Lane> {
    let mut lanes = BTreeMap::<Option<UnitId>, Vec<Bar>>::new();
    for &(time, note) in notes {
        let (unit, label, class, title) = match note {
            StaffNote::Phase { phase, reason } => (None, phase.name(), "phase", words::capitalized(reason)),
            StaffNote::Mission { unit, role, .. } if !role.is_support() => {
                (Some(*unit), role.name(), class(*role), mission(story, note).unwrap_or_default())
            }
            _ => continue,
        };
        let (from, bars) =
            (100.0 * time.0 as f32 / story.recording.end().0.max(1) as f32, lanes.entry(unit).or_default());
        bars.last_mut().into_iter().for_each(|last| last.length = from - last.from);
        bars.push(Bar { from, length: 100.0 - from, label, class, title: format!("{time} {title}") });
    }
    let name = |unit: Option<UnitId>| {
        unit.map_or("Phase", |unit| &story.scenario.units[unit.index()].name).to_owned()
    };
    lanes.into_iter().map(|(unit, bars)| Lane { name: name(unit), bars }).collect()
}
