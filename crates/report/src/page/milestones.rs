//! The timeline's entries on the supporting arms: of each kind of deed, each side's first.

use std::collections::BTreeSet;

use defilade_base::{SideId, Vec2};
use defilade_model::{ArmsEvent, Event};
use defilade_record::statistics::Loss;
use defilade_terrain::CrossingKind;

use super::arms;
use super::story::Story;
use super::timeline::Item;
use crate::words;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Deed {
    Shelling,
    MineStrike,
    Lane,
    Bridge,
    Jammed,
    RanDry,
    Hazard,
}

pub(super) fn items(story: &Story<'_>) -> Vec<Item> {
    let (mut items, mut told) = (Vec::new(), BTreeSet::new());
    for (event, kind) in story.recording.arms_events() {
        let Some((side, deed)) = deed(story, kind) else { continue };
        if !story.recording.header().is_civilian(side) && told.insert((side, deed)) {
            items.extend(sentence(story, event, kind).map(|text| (event.time, Some(side), text)));
        }
    }
    items.extend(story.sides().filter_map(|side| first_aircraft_lost(story, side)));
    items.extend(story.harm.first().map(|loss| lost(story, loss, "The first harm to civilians", loss.by)));
    let changes = arms::spells(story).into_iter().skip(1);
    items.extend(
        changes.map(|(time, now)| (time, None, format!("Conditions changed to {}.", arms::spell(&now)))),
    );
    items
}

fn deed(story: &Story<'_>, kind: &ArmsEvent) -> Option<(SideId, Deed)> {
    Some(match *kind {
        ArmsEvent::IndirectFire { shooter, .. } => (story.side_of(shooter), Deed::Shelling),
        ArmsEvent::MineStrike { entity } => (story.side_of(entity), Deed::MineStrike),
        ArmsEvent::Opened { entity, crossing } if crossing.kind == CrossingKind::Bridge => {
            (story.side_of(entity), Deed::Bridge)
        }
        ArmsEvent::Opened { entity, .. } => (story.side_of(entity), Deed::Lane),
        ArmsEvent::Link { unit, is_up: false, is_jammed: true } => {
            (story.recording.side_of(unit), Deed::Jammed)
        }
        ArmsEvent::OutOfFuel { entity } => (story.side_of(entity), Deed::RanDry),
        ArmsEvent::HazardFound { unit, .. } => (story.recording.side_of(unit), Deed::Hazard),
        _ => return None,
    })
}

fn sentence(story: &Story<'_>, event: &Event, kind: &ArmsEvent) -> Option<String> {
    let (who, place) = (|entity| words::capitalized(&story.entity(entity)), |at: Vec2| story.whereabouts(at));
    Some(match *kind {
        ArmsEvent::IndirectFire { shooter, aim, .. } => {
            format!("{} began its side’s indirect fire, on the ground {}.", who(shooter), place(aim))
        }
        ArmsEvent::MineStrike { entity } => {
            format!("{} was its side’s first to strike a mine, {}.", who(entity), place(event.at))
        }
        ArmsEvent::Opened { entity, crossing } => {
            let work = if crossing.kind == CrossingKind::Bridge { "laid a bridge" } else { "opened a lane" };
            format!("{} {work} {}.", who(entity), place(crossing.center()))
        }
        ArmsEvent::Link { unit, .. } => {
            format!("{} was its side’s first unit to be cut off by jamming.", story.unit(unit))
        }
        ArmsEvent::OutOfFuel { entity } => {
            format!("{} was its side’s first to run out of fuel, {}.", who(entity), place(event.at))
        }
        ArmsEvent::HazardFound { unit, hazard } => {
            format!("{} found contaminated ground {}.", story.unit(unit), place(hazard.at))
        }
        _ => return None,
    })
}

/// One that was its side's first loss of any kind has been told of as that.
fn first_aircraft_lost(story: &Story<'_>, side: SideId) -> Option<Item> {
    let mut own = story.losses.iter().filter(|loss| story.side_of(loss.victim) == side).enumerate();
    let (earlier, loss) = own.find(|(_, loss)| story.recording.entity(loss.victim).flies())?;
    (earlier > 0)
        .then(|| lost(story, loss, &format!("{}’s first aircraft lost", story.name(side)), Some(side)))
}

fn lost(story: &Story<'_>, loss: &Loss, heading: &str, side: Option<SideId>) -> Item {
    let (victim, place) = (story.entity(loss.victim), story.whereabouts(loss.at));
    (loss.time, side, format!("{heading}: {victim}, {place}, to {}.", story.cause(loss)))
}
