//! What a game does by itself: its ticks, its autosaves and its end.

use std::time::{Duration, Instant};

use defilade_base::files;
use defilade_exercise::Exercise;
use defilade_model::{Event, EventKind};
use defilade_record::{Recording, Summary};

use super::journal::Record;
use super::table::Stage;
use super::{Game, LONGEST_WINDOW_S};
use crate::fault::{Answer, Fault};
use crate::view::effects;

/// By the wall clock: how often a running battle is written down, and the longest that its thread sleeps.
const AUTOSAVE: Duration = Duration::from_secs(10);
const NAP: Duration = Duration::from_millis(250);
/// The first, while other simulators are heard.
const LINKED_AUTOSAVE: Duration = Duration::from_millis(900);
/// By the battle's clock: the most that a crash can cost, however fast that runs.
const MOST_LOST_S: u32 = 30;

impl Game {
    /// Writes the recording up to this second.
    pub fn flush(&mut self) -> Answer<()> {
        self.saved = Instant::now();
        self.journal.flush()?;
        if self.outcome.is_none() {
            self.exercise.iter_mut().try_for_each(Exercise::flush)?;
        }
        self.table.time = self.now().0;
        self.table.write(&self.folder)
    }

    /// The same, with a save that spares fighting anything again.
    pub fn save(&mut self) -> Answer<()> {
        self.flush()?;
        Ok(self.exercise.iter_mut().filter(|_| self.outcome.is_none()).try_for_each(Exercise::save)?)
    }

    /// Gives whether it is saved.
    pub(super) fn put_away(mut self) -> bool {
        let saved = self.save();
        if let Err(fault) = &saved {
            eprintln!("warning: the battle {} is saved only up to its last autosave: {fault}", self.name);
        }
        saved.is_ok()
    }

    pub(super) fn time_to_spare(&self) -> Duration {
        let next = self.clock.next_tick().into_iter().chain(self.feeds.next_frame(self.is_running())).min();
        next.map_or(NAP, |next| next.saturating_duration_since(Instant::now()).min(NAP))
    }

    /// Does what is due: a tick, an autosave, and frames for the seats.
    pub(super) fn carry_on(&mut self) {
        // Other simulators go on, whoever watches.
        let is_deserted = self.drop_listeners() && !self.is_linked();
        let attended = self.attend_to_link();
        let is_due = self.clock.next_tick().is_some_and(|due| due <= Instant::now());
        let outcome = match (is_deserted && self.is_running(), is_due) {
            // Nobody would see the battle being lost.
            (true, _) => self.set_clock(false, 0),
            (_, true) => self.tick(),
            _ => Ok(()),
        };
        if let Err(fault) = attended.and(outcome) {
            self.clock.set_running(false);
            self.trouble = Some(fault.to_string());
        }
        self.publish();
    }

    pub(super) fn tick(&mut self) -> Answer<()> {
        self.clock.count_tick(self.table.speed);
        self.feeds.touch();
        let (events, has_changed) = self.fight_a_second()?;
        self.tell_news(&events)?;
        self.conclude()?;
        if has_changed {
            self.share_out()?;
        }
        // The journal does not hold what other simulators do, so a crash must not find it far ahead of the recording.
        let must_flush = self.is_linked() && (has_changed || self.saved.elapsed() >= LINKED_AUTOSAVE);
        if self.now().is_turn(MOST_LOST_S, 0) {
            self.journal.append(self.now().0, Record::Reached)?;
        }
        if must_flush || self.saved.elapsed() >= AUTOSAVE || !self.is_running() {
            self.flush()
        } else {
            Ok(())
        }
    }

    /// Gives the events, and whether the scenario has changed.
    pub(super) fn fight_a_second(&mut self) -> Answer<(Vec<Event>, bool)> {
        let events =
            self.exercise.as_mut().ok_or_else(|| Fault::conflict("this battle is over"))?.step()?.events;
        let now = self.now();
        self.lingering
            .extend(events.iter().filter(|event| effects::lingers(event, now, LONGEST_WINDOW_S)).cloned());
        self.lingering.retain(|event| effects::lingers(event, now, LONGEST_WINDOW_S));
        self.staff_notes
            .extend(events.iter().filter(|event| matches!(event.kind, EventKind::Staff { .. })).cloned());
        Ok((events, self.follow_scenario()))
    }

    /// Closes the recording if the battle has just ended, and writes its summary and report as `run` does.
    pub(super) fn conclude(&mut self) -> Answer<()> {
        let Some(exercise) = self.exercise.as_mut().filter(|_| self.outcome.is_none()) else { return Ok(()) };
        self.outcome = exercise.conclude()?;
        if self.outcome.is_none() {
            return Ok(());
        }
        self.clock.set_running(false);
        self.table.stage = Stage::Ended;
        self.write_table()?;
        self.publish_now();
        self.write_results()
    }

    pub(super) fn write_results(&self) -> Answer<()> {
        let recording = Recording::open(&self.folder)?;
        let summary = serde_json::to_string_pretty(&Summary::of(&recording)).map_err(Fault::internal)? + "\n";
        files::write(&self.folder.summary(), summary.as_bytes())?;
        Ok(defilade_report::write_report(&self.setup.terrain, &recording, &self.folder.report())?)
    }
}
