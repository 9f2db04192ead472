//! Reports and alerts. A player's are worked out from the changes to his own picture, and the umpire's from events.

use std::collections::{BTreeMap, BTreeSet};

use defilade_base::{Tick, TrackId, UnitId, Vec2, math};
use defilade_model::{
    Activity, Affiliation, Control, Event, EventKind, Morale, Picture, Progress, Status, Track,
};
use defilade_report::whereabouts;

use super::Game;
use super::journal::{self, Audience, Entry, EntryKind, Record};
use super::table::Seat;
use crate::fault::Answer;
use crate::view::{point, word};

/// Seconds between two looks at a seat's picture.
const LOOK_S: u32 = 5;
/// Things of one kind that are this near to each other are told of once in that time.
const SAME_PLACE_M: f32 = 700.0;
const QUIET_S: u32 = 240;
/// A stock is low below this percentage.
const LOW: u8 = 25;

/// What a seat has been told.
#[derive(Default)]
pub struct Watch {
    statuses: BTreeMap<UnitId, (Status, Option<String>, bool)>,
    tracks: BTreeSet<(TrackId, bool)>,
    refusals: BTreeMap<UnitId, Tick>,
    low: BTreeSet<(UnitId, &'static str)>,
    /// The middles of the obstacles, ways and hazards that it knows of, to the meter.
    works: BTreeSet<(&'static str, [i32; 2])>,
    told: Vec<(Topic, Vec2, Tick)>,
    /// The units that it has itself given an order.
    ordered: BTreeSet<UnitId>,
}

/// What a report is about: a kind of thing near a place, or one kind of news of one unit.
type Topic = (&'static str, Option<UnitId>);

struct Look<'a> {
    game: &'a Game,
    picture: &'a Picture,
    watch: &'a mut Watch,
    news: Vec<Entry>,
}

impl Game {
    /// Has a seat told when this unit has finished its task.
    pub fn await_word(&mut self, seat: &Seat, unit: UnitId) {
        self.look_for(seat);
        self.watches.entry(seat.id).or_default().ordered.insert(unit);
    }

    /// Has every seat start afresh from its picture, since the pictures have been dealt anew.
    pub fn forget_news(&mut self) {
        self.watches.clear();
    }

    pub(super) fn tell_news(&mut self, events: &[Event]) -> Answer<()> {
        for event in events {
            self.tell_of(event)?;
        }
        let now = self.now();
        for seat in self.table.seats.clone() {
            if now.is_turn(LOOK_S, seat.id.into()) || !self.watches.contains_key(&seat.id) {
                for entry in self.look_at(&seat) {
                    self.note(entry, Audience::of(&seat))?;
                }
            }
        }
        Ok(())
    }

    /// Takes the first look for a seat, unless that has been done.
    fn look_for(&mut self, seat: &Seat) {
        if !self.watches.contains_key(&seat.id) {
            self.look_at(seat);
        }
    }

    fn ordered_by(&self, seat: &Seat) -> BTreeSet<UnitId> {
        let entries = journal::notes(self.journal.lines()).map(|(_, note)| &note.entry);
        let orders =
            entries.filter(|entry| entry.kind == EntryKind::Order && entry.from.as_ref() == Some(&seat.name));
        orders.flat_map(|entry| &entry.units).filter_map(|id| self.roll.find(id)).collect()
    }

    /// Delivers an inject's messages as it is set off, since the clock may stand.
    pub(super) fn tell_at_once(&mut self, inject: usize) -> Answer<()> {
        self.feeds.rebrief();
        let (scenario, time) = (self.scenario.clone(), self.now().0);
        let acts = scenario.conduct.injects[inject].acts.iter();
        acts.filter(|act| matches!(act, Control::Message { .. }))
            .try_for_each(|act| self.tell_of_control(act, Entry { time, ..Entry::default() }))
    }

    fn has_just_told(&self, message: &Entry) -> bool {
        let mut latest = self.journal.lines().iter().rev().take_while(|line| line.time + 1 >= self.now().0);
        let is_same = |other: &Entry| {
            (&other.text, &other.from, &other.to) == (&message.text, &message.from, &message.to)
        };
        latest.any(|line| matches!(&line.record, Record::Note(note) if is_same(&note.entry)))
    }

    /// What is new in a seat's picture. At the first look nothing is.
    fn look_at(&mut self, seat: &Seat) -> Vec<Entry> {
        let known = self.watches.remove(&seat.id);
        let (is_first, mut news) = (known.is_none(), Vec::new());
        let mut watch = known.unwrap_or_else(|| Watch { ordered: self.ordered_by(seat), ..Watch::default() });
        if let (Some(battle), Some(side)) = (self.battle(), seat.side_in(&self.scenario)) {
            let picture = self.picture_of(battle, seat, side);
            let mut look = Look { game: self, picture: &picture, watch: &mut watch, news };
            look.contacts();
            look.units();
            look.ground();
            news = look.news;
        }
        watch.told.retain(|(_, _, time)| self.now().since(*time) < QUIET_S);
        self.watches.insert(seat.id, watch);
        if is_first { Vec::new() } else { news }
    }

    fn tell_of(&mut self, event: &Event) -> Answer<()> {
        let scenario = self.scenario.clone();
        let side = |side: defilade_base::SideId| scenario.sides[side.index()].name.clone();
        let entry = |kind, text: String| Entry {
            time: event.time.0,
            kind,
            text,
            at: Some(point(event.at)),
            ..Entry::default()
        };
        let (kind, text) = match &event.kind {
            EventKind::Controlled(control) => {
                return self.tell_of_control(control, entry(EntryKind::Report, String::new()));
            }
            EventKind::Objective { objective, side: own, held } => {
                let deed = if *held { "now holds" } else { "has lost" };
                (EntryKind::Alert, format!("{} {deed} {}.", side(*own), scenario.objectives[*objective].name))
            }
            EventKind::MoraleChanged { unit, morale: morale @ (Morale::Broken | Morale::Surrendered) } => {
                let own = &scenario.units[unit.index()];
                (EntryKind::Report, format!("{} {} has {}.", side(own.side), own.name, morale.name()))
            }
            _ => return Ok(()),
        };
        self.note(entry(kind, text), Audience::umpires())
    }

    fn tell_of_control(&mut self, control: &Control, entry: Entry) -> Answer<()> {
        let scenario = self.scenario.clone();
        let to = |sides: &[defilade_base::SideId]| Audience {
            sides: sides.iter().map(|side| scenario.sides[side.index()].name.clone()).collect(),
            ..Audience::default()
        };
        let alert = |text: String| Entry { kind: EntryKind::Alert, text, ..entry.clone() };
        match control {
            Control::Draw(_) | Control::Erase(_) | Control::Plan(_) => return Ok(()),
            Control::Message { sides, text } => {
                let (from, audience) = (Some("Higher headquarters".to_owned()), to(sides).and_umpires());
                let message = Entry { kind: EntryKind::Message, text: text.clone(), from, at: None, ..entry };
                let message = Entry { to: Some(audience.sides.join(", ")), ..message };
                return if self.has_just_told(&message) { Ok(()) } else { self.note(message, audience) };
            }
            Control::Objective(new) => {
                self.note(alert(format!("New objective: {}.", new.name)), to(&new.sides))?
            }
            Control::Reinforce(arrivals) => {
                for unit in arrivals.units.iter().filter(|unit| unit.parent.is_none()) {
                    let arrival =
                        Entry { at: Some(point(unit.at)), ..alert(format!("{} has arrived.", unit.name)) };
                    let is_told =
                        |seat: &&Seat| seat.side_in(&scenario) == Some(unit.side) && self.sees_side(seat);
                    let seats = self
                        .table
                        .seats
                        .iter()
                        .filter(is_told)
                        .map(|seat| (seat.id, seat.side.clone()))
                        .collect();
                    self.note(arrival, Audience { seats, ..Audience::default() })?;
                }
            }
            Control::Inject(_) => self.feeds.rebrief(),
            _ => {}
        }
        let text = defilade_record::control_in_words(&scenario, control).unwrap_or_default();
        self.note(Entry { text, ..entry }, Audience::umpires())
    }
}

impl Look<'_> {
    fn tell(&mut self, topic: Topic, kind: EntryKind, at: Vec2, text: impl FnOnce(String) -> String) {
        let is_same = |(other, place, _): &(Topic, Vec2, Tick)| {
            *other == topic && (topic.1.is_some() || place.distance(at) < SAME_PLACE_M)
        };
        if !self.watch.told.iter().any(is_same) {
            self.watch.told.push((topic, at, self.game.now()));
            self.say(kind, topic.1, at, text(whereabouts(&self.game.setup.terrain, at)));
        }
    }

    fn say(&mut self, kind: EntryKind, unit: Option<UnitId>, at: Vec2, text: String) {
        let units = unit.iter().map(|&unit| self.game.roll.id(unit)).collect();
        self.news.push(Entry {
            time: self.game.now().0,
            kind,
            text,
            at: Some(point(at)),
            units,
            ..Entry::default()
        });
    }

    /// A contact is news when it is first made out, and again when it proves hostile.
    fn contacts(&mut self) {
        let key = |track: &Track| (track.id, track.affiliation == Affiliation::Hostile);
        let is_worth = |track: &&Track| {
            !track.destroyed && track.class.is_some() && track.affiliation != Affiliation::Neutral
        };
        let all: Vec<&Track> = self.picture.tracks().iter().filter(is_worth).collect();
        let known = std::mem::replace(&mut self.watch.tracks, all.iter().map(|track| key(track)).collect());
        for new in all.iter().filter(|track| !known.contains(&key(track))) {
            let (topic, kind, heading) = if key(new).1 {
                ("enemy", EntryKind::Alert, "Enemy")
            } else {
                ("stranger", EntryKind::Report, "Unidentified")
            };
            let roll = &self.game.roll;
            self.tell((topic, None), kind, new.at, |place| {
                let mut counts: BTreeMap<String, u32> = BTreeMap::new();
                for track in all.iter().filter(|track| track.at.distance(new.at) < SAME_PLACE_M / 2.0) {
                    let name =
                        track.kind.and_then(|kind| roll.kind(kind)).unwrap_or_else(|| word(track.class));
                    *counts.entry(name).or_default() += 1;
                }
                let parts: Vec<String> =
                    counts.iter().map(|(name, count)| format!("{count} {name}")).collect();
                format!("{heading} {place}: {}.", parts.join(", "))
            });
        }
    }

    fn units(&mut self) {
        self.watch.statuses.retain(|&unit, _| self.picture.friend(unit).is_some());
        for status in self.picture.friends() {
            let standing = self.picture.standing(status.unit);
            let task = standing.and_then(|one| self.game.roll.drill(one.business.task?));
            let is_whole = standing.is_some_and(|one| one.aggregate_of.is_some());
            // An aggregate that has opened speaks for its headquarters alone, and has lost nothing by that.
            if let Some((before, last_task, was_whole)) =
                self.watch.statuses.insert(status.unit, (*status, task, is_whole))
                && was_whole == is_whole
            {
                self.changes(&before, status, last_task);
            }
            let name = self.game.unit_name(status.unit);
            for (stock, left) in
                standing.iter().flat_map(|one| [("fuel", one.fuel), ("ammunition", one.ammunition)])
            {
                if left.is_none_or(|left| left >= LOW) {
                    self.watch.low.remove(&(status.unit, stock));
                } else if self.watch.low.insert((status.unit, stock)) {
                    self.say(
                        EntryKind::Report,
                        Some(status.unit),
                        status.at,
                        format!("{name} is low on {stock}."),
                    );
                }
            }
        }
        for refusal in self.picture.refusals() {
            if self.watch.refusals.insert(refusal.unit, refusal.time) == Some(refusal.time) {
                continue;
            }
            let is_awaited =
                self.game.scenario.chain(refusal.unit).any(|unit| self.watch.ordered.contains(&unit));
            let at = self
                .picture
                .friend(refusal.unit)
                .map_or(self.game.scenario.units[refusal.unit.index()].at, |status| status.at);
            let text = format!(
                "{} cannot carry out “{}”, because {}.",
                self.game.unit_name(refusal.unit),
                refusal.task,
                refusal.reason
            );
            if is_awaited {
                self.say(EntryKind::Alert, Some(refusal.unit), at, text);
            } else {
                self.tell(("refusal", Some(refusal.unit)), EntryKind::Report, at, |_| text);
            }
        }
    }

    fn changes(&mut self, before: &Status, now: &Status, last_task: Option<String>) {
        let (name, unit) = (self.game.unit_name(now.unit), Some(now.unit));
        let (kind, words) = match self.game.roll.activity(now) {
            same if same == before.activity => (EntryKind::Report, ""),
            Activity::Fighting => (EntryKind::Alert, "is in contact"),
            Activity::Destroyed if self.game.is_removed(now.unit) => {
                (EntryKind::Report, "has been taken off the field")
            }
            Activity::Destroyed => (EntryKind::Alert, "has been wiped out"),
            Activity::Surrendered => (EntryKind::Alert, "has surrendered"),
            Activity::Broken => (EntryKind::Alert, "has broken"),
            Activity::Stranded => (EntryKind::Alert, "can no longer move"),
            Activity::Blocked => (EntryKind::Report, "can get no nearer to its goal"),
            _ if before.morale == Morale::Broken && now.morale == Morale::Steady => {
                (EntryKind::Report, "has rallied")
            }
            _ => (EntryKind::Report, ""),
        };
        if !words.is_empty() {
            self.tell((words, unit), kind, now.at, |place| format!("{name} {words} {place}."));
        }
        if now.value > 0.0 && now.value + now.detached < 0.85 * (before.value + before.detached) {
            self.tell(("losses", unit), EntryKind::Alert, now.at, |place| {
                format!("{name} is taking losses {place}.")
            });
        }
        let is_through = before.progress == Progress::Working && now.progress > Progress::Working;
        if let Some(task) = last_task.filter(|_| {
            is_through && self.watch.ordered.contains(&now.unit) && !now.activity.is_out_of_action()
        }) {
            let deed = if now.progress == Progress::Ready { "is set for" } else { "is through with" };
            self.say(EntryKind::Report, unit, now.at, format!("{name} {deed} “{task}”."));
        }
    }

    fn ground(&mut self) {
        let (edits, terrain) = (self.picture.edits(), &self.game.setup.terrain);
        let works = (edits.ditches().iter().map(|one| (one.kind.name(), one.from.midpoint(one.to))))
            .chain(edits.crossings().iter().map(|one| ("a way through", one.center())))
            .chain(
                edits
                    .dropped_bridges()
                    .map(|one| ("a bridge down", math::halfway(&terrain.road(one).points))),
            )
            .chain(self.picture.hazards().iter().map(|one| ("contaminated ground", one.at)));
        for (what, at) in works {
            if self.watch.works.insert((what, at.to_array().map(|meters| meters as i32))) {
                self.tell((what, None), EntryKind::Alert, at, |place| format!("Reported {place}: {what}."));
            }
        }
    }
}
