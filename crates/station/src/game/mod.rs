//! One open battle: its exercise, its seats, its journal and its clock.

pub mod brief;
mod clock;
pub mod feed;
pub mod journal;
mod network;
mod news;
mod opening;
mod outlook;
mod running;
pub mod session;
pub mod table;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Instant;

use defilade_base::{Tick, UnitId};
use defilade_engine::Battle;
use defilade_exercise::Exercise;
use defilade_model::{Control, Event, Input, Outcome, Scenario};
use defilade_record::RunFolder;
use defilade_scenario::{Clerk, Setup};

use crate::atlas::Sheet;
use crate::fault::{Answer, Fault};
use crate::review::Review;
use crate::view::forces::Roll;
use clock::Clock;
use feed::Feeds;
use journal::{Audience, Entry, Journal, Note, Record};
pub use opening::Parts;
use table::{SeatId, Stage, Table};

/// The longest that a shot is shown.
const LONGEST_WINDOW_S: u32 = 30;

pub struct Game {
    pub name: String,
    pub folder: RunFolder,
    pub setup: Setup,
    pub sheet: Arc<Sheet>,
    pub table: Table,
    pub journal: Journal,
    /// As it now is.
    pub scenario: Arc<Scenario>,
    pub roll: Roll,
    /// What the commanders have put on record.
    pub staff_notes: Vec<Event>,
    /// The review that was last opened.
    pub review: Option<Arc<Review>>,
    exercise: Option<Exercise>,
    outcome: Option<Outcome>,
    clock: Clock,
    /// Why the clock has stopped by itself.
    trouble: Option<String>,
    /// The events that may still be shown.
    lingering: Vec<Event>,
    /// The units that the umpire has taken off the field.
    removed: Vec<UnitId>,
    watches: BTreeMap<SeatId, news::Watch>,
    feeds: Feeds,
    saved: Instant,
}

impl Game {
    pub fn now(&self) -> Tick {
        self.outcome
            .as_ref()
            .map(|outcome| outcome.time)
            .or(self.battle().map(Battle::now))
            .unwrap_or_default()
    }

    /// None if it was over when it was opened.
    pub fn battle(&self) -> Option<&Battle> {
        self.exercise.as_ref().map(Exercise::battle)
    }

    fn is_on(&self) -> bool {
        self.battle().is_some_and(|battle| battle.world().ending().is_none())
    }

    /// The battle, if orders can be given in it.
    pub fn running(&self) -> Answer<&Battle> {
        match self.battle().filter(|_| self.is_on()) {
            Some(_) if self.table.stage == Stage::Lobby => Err(Fault::conflict("planning has not begun yet")),
            Some(battle) => Ok(battle),
            None => Err(Fault::conflict("this battle is over")),
        }
    }

    pub fn clerk(&self) -> Clerk<'_> {
        Clerk::new(&self.setup, &self.scenario)
    }

    pub fn unit_name(&self, unit: UnitId) -> &str {
        &self.scenario.units[unit.index()].name
    }

    pub fn is_removed(&self, unit: UnitId) -> bool {
        self.scenario.chain(unit).any(|above| self.removed.contains(&above))
    }

    /// Carries out an input now, or says why it cannot.
    pub fn admit(&mut self, input: impl Into<Input>) -> Answer<()> {
        self.running()?;
        let input = input.into();
        let exercise = self.exercise.as_mut().expect("it is running");
        exercise.admit(input.clone()).map_err(Fault::bad)?;
        self.feeds.touch();
        let (has_changed, record) = (self.follow_scenario(), Record::Input(input.clone()));
        self.removed.extend(record.removal());
        let mut kept = self.keep(record);
        if let Input::Control(control) = &input
            && let Control::Inject(index) = **control
        {
            kept = kept.and(self.tell_at_once(index));
        }
        if has_changed { kept.and(self.share_out()) } else { kept }
    }

    /// Takes up the battle's scenario. Gives whether it has changed.
    fn follow_scenario(&mut self) -> bool {
        let latest =
            self.battle().and_then(Battle::scenario).filter(|one| !Arc::ptr_eq(one, &self.scenario)).cloned();
        let Some(latest) = latest else { return false };
        if (latest.units.len(), latest.entities.len())
            != (self.scenario.units.len(), self.scenario.entities.len())
        {
            self.roll = roll_of(&latest, &self.setup, self.exercise.as_ref());
        }
        self.scenario = latest;
        self.feeds.rebrief();
        true
    }

    /// Puts into people's hands the units that have a seat, and into the computer's those that have lost theirs.
    pub fn share_out(&mut self) -> Answer<()> {
        if self.running().is_err() {
            return Ok(());
        }
        let scenario = self.scenario.clone();
        let seated: BTreeSet<UnitId> =
            self.table.seats.iter().flat_map(|seat| seat.units_in(&scenario)).collect();
        for unit in (0..scenario.units.len()).map(UnitId::at) {
            let to_people = scenario.chain(unit).any(|above| seated.contains(&above));
            if self.running()?.is_played(unit) == to_people || self.is_outside(unit) {
                continue;
            }
            let kept: Vec<UnitId> =
                seated.iter().copied().filter(|&part| scenario.is_within(part, unit)).collect();
            self.admit(if to_people || kept.is_empty() {
                Control::Hand { unit, to_people }
            } else {
                Control::HandAllBut { unit, kept }
            })?;
        }
        Ok(())
    }

    /// Puts an entry into the journal and into some seats' logs.
    pub fn note(&mut self, entry: Entry, audience: Audience) -> Answer<()> {
        self.keep(Record::Note(Note { entry: Arc::new(entry), audience, knew: None }))
    }

    /// If the disk refuses the record, it still counts, and the clock stops.
    pub fn keep(&mut self, record: Record) -> Answer<()> {
        self.feeds.touch();
        self.journal.append(self.now().0, record).map_err(|fault| {
            self.clock.set_running(false);
            self.trouble = Some(fault.to_string());
            Fault::internal(format!("it is carried out, but a crash would lose it: {fault}"))
        })
    }

    /// Writes the table down, and tells every seat.
    pub fn write_table(&mut self) -> Answer<()> {
        self.feeds.rebrief();
        self.table.time = self.now().0;
        self.table.result = self.outcome.as_ref().map(|outcome| self.result_of(outcome));
        self.table.write(&self.folder)
    }

    fn result_of(&self, outcome: &Outcome) -> String {
        outcome
            .winner
            .map_or("A draw".to_owned(), |side| format!("Won by {}", self.scenario.sides[side.index()].name))
    }

    /// Leaves the lobby.
    pub fn begin_planning(&mut self) -> Answer<()> {
        if self.table.stage == Stage::Lobby {
            self.table.stage = Stage::Planning;
            self.share_out()?;
        }
        self.write_table()
    }

    /// Starts or stops the clock, and has some seconds fought at once.
    pub fn set_clock(&mut self, is_running: bool, steps: u32) -> Answer<()> {
        if is_running || steps > 0 {
            self.running()?;
            // An open review would show the players the truth as it comes about.
            (self.table.stage, self.table.is_review_open) = (Stage::Fighting, false);
        }
        self.clock.set_running(is_running && steps == 0);
        (self.clock.steps, self.trouble) = (steps, None);
        self.flush()?;
        self.write_table()
    }

    pub fn is_running(&self) -> bool {
        self.clock.next_tick().is_some()
    }

    pub fn is_idle(&self) -> bool {
        !self.is_running() && self.feeds.is_empty() && !self.is_linked()
    }
}

fn roll_of(scenario: &Scenario, setup: &Setup, exercise: Option<&Exercise>) -> Roll {
    // A resumed battle numbers the types as its recording does, which a later release's catalog need not.
    let catalog = exercise.map_or(&setup.catalog, |exercise| &exercise.battle().setting().catalog);
    Roll::new(scenario, scenario.entities.iter(), catalog, catalog.equipment.keys().cloned().collect())
}
