//! The moments that get a map, and what is said under each.

use defilade_base::{SideId, Tick, Vec2};
use defilade_record::statistics::Strength;

use super::story::{self, CLIMAX_S, Story};
use crate::battle::history::{Moment, RECENT_FIRE_S};
use crate::words;

/// Stages closer in time than this would look alike.
const LEAST_GAP_S: u32 = 45;

pub(super) struct Stage {
    pub time: Tick,
    pub title: &'static str,
    /// The place to show close up; none for the whole field.
    pub focus: Option<Vec2>,
    /// What happened; none if the caption is to say where everyone stands.
    account: Option<String>,
}

/// The stages in order of time.
pub(super) fn choose(story: &Story<'_>) -> Vec<Stage> {
    let end = story.recording.end();
    let overview = |time, title| Stage { time, title, focus: None, account: None };
    let mut stages = vec![overview(Tick(0), "Opening positions")];
    stages.extend((end > Tick(0)).then(|| overview(end, "Final positions")));
    let first_shot = story.first_shot().map(|(event, account)| Stage {
        account: Some(match story.was_shelled_by(event.time) {
            true => format!("{account} That was the first direct fire, at {}.", event.time),
            false => format!("{account} That was the first shot, at {}.", event.time),
        }),
        ..overview(event.time.after(RECENT_FIRE_S / 2).min(end), "First contact")
    });
    let halfway = first_shot.is_none().then(|| overview(Tick(end.0 / 2), "Halfway"));
    let mut middle: Vec<Stage> = Vec::new();
    for stage in [climax(story), first_shot, last_gain(story).or_else(|| last_loss(story)), halfway]
        .into_iter()
        .flatten()
    {
        let is_apart = |other: &Stage| other.time.0.abs_diff(stage.time.0) >= LEAST_GAP_S;
        if middle.iter().all(is_apart) && (stage.account.is_some() || stages.iter().all(is_apart)) {
            middle.push(stage);
        }
    }
    middle.sort_by_key(|stage| stage.time);
    stages.splice(1..1, middle);
    stages
}

fn climax(story: &Story<'_>) -> Option<Stage> {
    let losses = story.climax();
    let focus = story::thickest(losses.iter().map(|loss| loss.at))?;
    let account = format!(
        "The costliest {} began at {}, with the worst of it {}. In that time {}.",
        words::duration(CLIMAX_S),
        losses[0].time,
        story.whereabouts(focus),
        story.toll(losses),
    );
    let time = losses[losses.len() * 2 / 3].time;
    Some(Stage { time, title: "Heaviest fighting", focus: Some(focus), account: Some(account) })
}

fn last_gain(story: &Story<'_>) -> Option<Stage> {
    let (event, side, deed) = story.gains().last()?;
    let place = story.whereabouts(event.at);
    let is_named_for_place = place.strip_prefix("at ").is_some_and(|name| deed.ends_with(name));
    let place = if is_named_for_place { String::new() } else { format!(", {place}") };
    let mut account = format!("{} {deed}{place}.", story.name(side));
    let losses = story.losses_until(event.time);
    if !losses.is_empty() {
        account += &format!(" Up to then {}.", story.toll(losses));
    }
    Some(Stage { time: event.time, title: "Objective gained", focus: Some(event.at), account: Some(account) })
}

/// The time by which nine tenths of all losses had come, if that was well after the climax.
fn last_loss(story: &Story<'_>) -> Option<Stage> {
    let after = story.climax().last()?.time;
    let late =
        story.losses.get(story.losses.len() * 9 / 10).filter(|late| late.time.since(after) > CLIMAX_S)?;
    let losses = &story.losses_until(late.time)[story.losses_until(after).len()..];
    let account =
        format!("Fighting went on {}. Since {after}, {}.", story.whereabouts(late.at), story.toll(losses));
    Some(Stage { time: late.time, title: "Later fighting", focus: Some(late.at), account: Some(account) })
}

impl Stage {
    pub fn caption(&self, story: &Story<'_>, moment: &Moment<'_>) -> String {
        let positions =
            || story.sides().map(|side| position(story, moment, side)).collect::<Vec<_>>().join(" ");
        self.account.clone().unwrap_or_else(positions)
    }
}

fn position(story: &Story<'_>, moment: &Moment<'_>, side: SideId) -> String {
    let entities = moment.entities.iter().zip(story.recording.entities());
    let own =
        entities.filter(|(_, info)| info.side == side && !info.traits.is_decoy && !info.traits.is_civilian);
    let living = own.filter(|(state, _)| state.is_in_action() && !state.away);
    let mut strength = Strength::default();
    living.clone().for_each(|(_, info)| strength.add(info));
    let name = story.name(side);
    let Some(at) = story::thickest(living.clone().map(|(state, _)| state.at)) else {
        return format!("{name} had no forces in action.");
    };
    let near = living.filter(|(state, _)| state.at.distance(at) < 1500.0).count();
    let who = if near * 2 > strength.entities() as usize { "most of them" } else { "the largest group" };
    format!("{name} had {}, {who} {}.", words::strength(strength), story.whereabouts(at))
}
