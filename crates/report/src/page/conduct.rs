//! What the scenario said of behavior: the troops' quality and doctrine, the plans, and what was left out.

use std::collections::BTreeMap;

use defilade_base::{SideId, UnitId};
use defilade_model::catalog::Tactics;
use defilade_model::{Character, Mission, Models, Phase, Realism};

use super::story::Story;
use crate::svg::Rgb;
use crate::tasks::Wording;
use crate::words;

/// What a reader must know before comparing this battle with another, if anything was switched off.
pub(super) fn notice(realism: Realism) -> Option<&'static str> {
    match (realism.profile, realism.friction) {
        (true, true) => None,
        (false, true) => Some(
            "The profile was switched off: all troops were of the same middling quality, which never shifted, \
             and misjudged nothing.",
        ),
        (true, false) => {
            Some("Friction was switched off: nobody was suppressed, tired, late, wasteful of fire or afraid.")
        }
        (false, false) => Some(
            "The profile and friction were switched off: all troops were of the same middling quality, \
             and nobody was suppressed, tired, late, wasteful of fire or afraid.",
        ),
    }
}

/// Those of the models that can be switched off which were on.
pub(super) fn models(models: Models) -> String {
    let all = [
        (models.communications, "communications"),
        (models.sustainment, "sustainment"),
        (models.environment, "environment"),
        (models.others, "others"),
    ];
    let on: Vec<&str> = all.into_iter().filter(|model| model.0).map(|model| model.1).collect();
    match on.len() {
        0 => "none".to_owned(),
        count if count == all.len() => "all".to_owned(),
        _ => on.join(", "),
    }
}

/// The quality of a side's troops, by the catalog's names.
pub(super) fn quality(story: &Story<'_>, side: SideId) -> String {
    if !story.scenario.conduct.realism.profile {
        return "not modeled".to_owned();
    }
    let presets = &story.recording.header().profiles;
    prevailing(story, side, |character| {
        let preset = presets.iter().find(|preset| *preset.1 == character.profile);
        preset.map_or("custom", |preset| preset.0).to_owned()
    })
}

/// The doctrine of a side's units.
pub(super) fn doctrine(story: &Story<'_>, side: SideId) -> String {
    prevailing(story, side, |character| character.doctrine.as_deref().unwrap_or(Tactics::USUAL).to_owned())
}

/// `veteran`, or `mostly veteran, some green`, by the number of entities that each name is true of.
fn prevailing(story: &Story<'_>, side: SideId, name: impl Fn(&Character) -> String) -> String {
    let (usual, mut counts) = (Character::default(), BTreeMap::<String, usize>::new());
    for info in story.recording.entities().iter().filter(|info| info.side == side) {
        let character = story.scenario.conduct.characters.get(info.unit.index()).unwrap_or(&usual);
        *counts.entry(name(character)).or_default() += 1;
    }
    let (total, mut counts) = (counts.values().sum::<usize>(), Vec::from_iter(counts));
    counts.sort_by_key(|count| std::cmp::Reverse(count.1));
    let names = |counts: &[(String, usize)]| words::list(counts.iter().map(|count| count.0.clone()));
    match &counts[..] {
        [] => "–".to_owned(),
        [most, rest @ ..] if !rest.is_empty() && 2 * most.1 > total => {
            format!("mostly {}, some {}", most.0, names(rest))
        }
        all => names(all),
    }
}

/// One side's execution matrix, and the orders that the scenario sends it.
pub(super) struct Matrix {
    pub side: String,
    pub color: Rgb,
    pub rows: Vec<PhaseRow>,
}

pub(super) struct PhaseRow {
    /// Empty in all but the first of a unit's phases.
    pub unit: String,
    pub phase: String,
    pub starts: String,
    pub task: String,
    pub particulars: String,
}

/// A matrix for each side that has plans or timed orders.
pub(super) fn matrices(story: &Story<'_>) -> Vec<Matrix> {
    let matrix = |side: SideId| {
        let look = &story.looks[side.index()];
        Matrix { side: look.name.clone(), color: look.line, rows: rows(story, side) }
    };
    story.sides().map(matrix).filter(|matrix| !matrix.rows.is_empty()).collect()
}

fn rows(story: &Story<'_>, side: SideId) -> Vec<PhaseRow> {
    let (header, conduct) = (story.recording.header(), &story.scenario.conduct);
    let wording = Wording { header, terrain: Some(story.terrain), side };
    let own = |unit: UnitId| story.scenario.units.get(unit.index()).filter(|unit| unit.side == side);
    let particulars = |mission: &Mission| wording.particulars(mission).join(", ");
    let mut rows = Vec::new();
    for (plan, unit) in conduct.plans.iter().filter_map(|plan| Some((plan, own(plan.unit)?))) {
        rows.extend(plan.phases.iter().enumerate().map(|(index, phase)| PhaseRow {
            unit: if index == 0 { unit.name.clone() } else { String::new() },
            phase: phase.name.clone(),
            starts: starts(phase, index == 0),
            task: wording.task(phase.mission.into()).to_owned(),
            particulars: particulars(&phase.mission),
        }));
    }
    rows.extend(conduct.orders.iter().filter_map(|(time, order)| {
        Some(PhaseRow {
            unit: own(order.unit)?.name.clone(),
            phase: "immediate order".to_owned(),
            starts: format!("at {time}"),
            task: wording.task(order.task).to_owned(),
            particulars: order.task.mission().as_ref().map(particulars).unwrap_or_default(),
        })
    }));
    rows
}

fn starts(phase: &Phase, is_first: bool) -> String {
    let triggers = words::joined(phase.when.iter().map(|when| when.1.clone()), "or");
    match (triggers.is_empty(), is_first) {
        (true, true) => "at once".to_owned(),
        (true, false) => "when the phase before ends".to_owned(),
        (false, false) if phase.any_time => format!("{triggers}, even before its turn"),
        (false, _) => triggers,
    }
}
