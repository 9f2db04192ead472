//! How the people held up: breaks, rallies, surrenders, friendly fire and refused orders.

use std::collections::BTreeSet;

use defilade_base::{SideId, Tick, UnitId};
use defilade_model::{Echelon, EventKind, Morale, Refusal};
use defilade_record::statistics::{self, Loss, Strength};

use super::story::Story;
use super::timeline::Item;
use crate::words;

/// Of each kind of happening on each side, the timeline tells this many.
const MOST_TOLD: usize = 3;

/// A sentence for each side to which any of it happened, and one on refused orders.
pub(super) fn sentences(story: &Story<'_>) -> Vec<String> {
    let broken = statistics::units_broken(story.recording);
    let of_side = |side: SideId| {
        let units =
            broken.iter().filter(|unit| story.scenario.units[unit.index()].side == side).count() as u32;
        let mut by_friends = Strength::default();
        for loss in friendly_fire(story).filter(|loss| story.side_of(loss.victim) == side) {
            by_friends.add(story.recording.entity(loss.victim));
        }
        let prisoners = story.tallies[side.index()].surrendered;
        let parts = [
            (units > 0).then(|| format!("{} broke", words::count(units, "unit"))),
            (prisoners.entities() > 0).then(|| format!("{} surrendered", words::strength(prisoners))),
            (by_friends.entities() > 0)
                .then(|| format!("friendly fire cost {}", words::strength(by_friends))),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        (!parts.is_empty()).then(|| format!("On {}’s side {}.", story.name(side), parts.join("; ")))
    };
    let refused = statistics::refusals(story.recording).count() as u32;
    let refused =
        (refused > 0).then(|| format!("{} could not be carried out.", words::count(refused, "order")));
    story.sides().filter_map(of_side).chain(refused).collect()
}

fn friendly_fire<'a>(story: &'a Story<'_>) -> impl Iterator<Item = &'a Loss> {
    story.losses.iter().filter(|loss| statistics::is_friendly_fire(story.recording, loss))
}

/// The timeline's entries.
pub(super) fn items(story: &Story<'_>) -> Vec<Item> {
    let of_side = |side| {
        [
            morale_changes(story, side, &[Morale::Broken], ["break", "breaks"]),
            morale_changes(story, side, &[Morale::Steady], ["rally", "rallies"]),
            morale_changes(story, side, &[Morale::Spent], ["spent unit", "spent units"]),
            morale_changes(story, side, &[Morale::Surrendered], ["surrender", "surrenders"]),
            mistakes(story, side),
            refusals(story, side),
        ]
    };
    story.sides().flat_map(of_side).flatten().collect()
}

fn morale_changes(story: &Story<'_>, side: SideId, wanted: &[Morale], noun: [&str; 2]) -> Vec<Item> {
    let changes = story.recording.events().iter().filter_map(|event| match event.kind {
        EventKind::MoraleChanged { unit, morale }
            if wanted.contains(&morale) && story.scenario.units[unit.index()].side == side =>
        {
            Some((event, unit, morale))
        }
        _ => None,
    });
    first_few(side, changes, noun, |(event, unit, morale)| {
        let has_units = story.scenario.units[unit.index()].echelon > Echelon::Platoon;
        let whose = if has_units { "The headquarters of " } else { "" };
        let (unit, place) = (story.unit(unit), story.whereabouts(event.at));
        (event.time, format!("{whose}{unit}, {place}, {}.", words::morale_change(morale)))
    })
}

/// Losses to friendly fire. Those who die with a vehicle are told of with it.
fn mistakes(story: &Story<'_>, side: SideId) -> Vec<Item> {
    let losses: Vec<&Loss> = friendly_fire(story).filter(|loss| story.side_of(loss.victim) == side).collect();
    let incidents = losses.chunk_by(|a, b| (a.time, a.killer) == (b.time, b.killer));
    first_few(side, incidents, ["such mistake", "such mistakes"], |incident| {
        let value = |loss: &Loss| story.recording.entity(loss.victim).value;
        let loss = incident
            .iter()
            .fold(incident[0], |most, loss| if value(loss) > value(most) { loss } else { most });
        let (victim, killer) = (story.entity(loss.victim), story.entity(loss.killer));
        (loss.time, format!("Friendly fire: {victim}, {}, was lost to {killer}.", story.whereabouts(loss.at)))
    })
}

/// Units that give the same answer are told of together, so that a rarer reason is not crowded out.
fn refusals(story: &Story<'_>, side: SideId) -> Vec<Item> {
    let mut answers: Vec<(Tick, &Refusal, BTreeSet<UnitId>)> = Vec::new();
    let own = statistics::refusals(story.recording)
        .filter(|one| story.scenario.units[one.1.unit.index()].side == side);
    for (time, refusal) in own {
        match answers
            .iter_mut()
            .find(|(_, first, _)| first.task == refusal.task && first.reason == refusal.reason)
        {
            Some((_, first, others)) => others.extend(Some(refusal.unit).filter(|&unit| unit != first.unit)),
            None => answers.push((time, refusal, BTreeSet::new())),
        }
    }
    first_few(side, answers.into_iter(), ["kind of refusal", "kinds of refusal"], |(time, first, others)| {
        let mut text = format!(
            "{} could not carry out “{}”, because {}.",
            story.unit(first.unit),
            first.task,
            words::with_quotes(&first.reason)
        );
        if !others.is_empty() {
            text += &format!(" {} gave the same answer.", words::count(others.len() as u32, "other unit"));
        }
        (time, text)
    })
}

/// Entries for the first of some happenings. The last of them says how many more there were.
fn first_few<T>(
    side: SideId,
    mut all: impl Iterator<Item = T>,
    [one, many]: [&str; 2],
    tell: impl Fn(T) -> (Tick, String),
) -> Vec<Item> {
    let mut items: Vec<Item> =
        all.by_ref().take(MOST_TOLD).map(tell).map(|(time, text)| (time, Some(side), text)).collect();
    if let (Some(last), more @ 1..) = (items.last_mut(), all.count()) {
        last.2 += &format!(" Its side had {more} more {} after that.", if more == 1 { one } else { many });
    }
    items
}
