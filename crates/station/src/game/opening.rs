//! Putting a game together, anew or from what its folder holds after a stop or a crash.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use defilade_base::Tick;
use defilade_exercise::Exercise;
use defilade_model::{Event, EventKind};
use defilade_record::{Recording, RunFolder};
use defilade_scenario::Setup;

use super::clock::Clock;
use super::feed::Feeds;
use super::journal::{Journal, Record};
use super::table::{Role, Stage, Table};
use super::{Game, LONGEST_WINDOW_S, roll_of};
use crate::atlas::Sheet;
use crate::fault::Answer;
use crate::view::effects;

/// What a game is put together from.
pub struct Parts {
    pub setup: Setup,
    /// None if the battle was over when it was opened.
    pub exercise: Option<Exercise>,
    /// What was recorded before it was opened.
    pub recording: Option<Arc<Recording>>,
    pub table: Table,
}

impl Parts {
    /// Those of a run's folder, where it stopped. A run that no station has opened gets a seat for an umpire.
    pub fn resume(folder: &RunFolder) -> Answer<Self> {
        let (setup, recording) = (defilade_scenario::load(&folder.scenario())?, Recording::open(folder)?);
        let is_over = recording.outcome().is_some();
        let exercise =
            (!is_over).then(|| Exercise::resume(&setup, folder.clone(), &recording)).transpose()?;
        let mut table = Table::read(folder)?.unwrap_or_else(|| Table::new(&setup.scenario.name));
        if table.seats.is_empty() {
            table.seat_one(&setup.scenario, Role::Umpire, None)?;
        }
        if recording.end() > Tick(0) {
            table.stage = if is_over { Stage::Ended } else { Stage::Fighting };
        }
        Ok(Self { setup, exercise, recording: Some(Arc::new(recording)), table })
    }
}

impl Game {
    pub fn assemble(name: String, parts: Parts, folder: RunFolder) -> Answer<Self> {
        let Parts { setup, exercise, recording, table } = parts;
        let now = exercise.as_ref().map(|exercise| exercise.battle().now());
        let past =
            recording.as_ref().map_or(&[][..], |one| one.events_between(Tick(0), now.unwrap_or(one.end())));
        let scenario = match (exercise.as_ref().and_then(|one| one.battle().scenario()), &recording) {
            (Some(scenario), _) => scenario.clone(),
            (None, Some(recording)) => Arc::new(recording.header().scenario.clone()),
            (None, None) => Arc::new(setup.scenario.clone()),
        };
        let lingers = |event: &&Event| effects::lingers(event, now.unwrap_or(Tick::NEVER), LONGEST_WINDOW_S);
        let mut game = Self {
            name,
            journal: Journal::open(&folder)?,
            folder,
            sheet: Arc::new(Sheet::new(setup.terrain.clone(), setup.catalog.clone())),
            roll: roll_of(&scenario, &setup, exercise.as_ref()),
            setup,
            table,
            scenario,
            staff_notes: past
                .iter()
                .filter(|event| matches!(event.kind, EventKind::Staff { .. }))
                .cloned()
                .collect(),
            review: None,
            outcome: recording.as_ref().and_then(|one| one.outcome().cloned()).filter(|_| exercise.is_none()),
            exercise,
            clock: Clock::new(),
            trouble: None,
            lingering: past.iter().filter(lingers).cloned().collect(),
            removed: Vec::new(),
            watches: BTreeMap::new(),
            feeds: Feeds::new(),
            saved: Instant::now(),
        };
        game.removed = game.journal.lines().iter().filter_map(|line| line.record.removal()).collect();
        game.catch_up()?;
        game.share_out()?;
        game.write_table()?;
        if game.outcome.is_some() && !game.folder.report().exists() {
            game.write_results()?;
        }
        Ok(game)
    }

    /// Writes into a run's recording the inputs that only its journal holds. That takes a second of the battle.
    pub fn settle(folder: &RunFolder) -> Answer<()> {
        let (lines, _) = Journal::read(folder)?;
        let Some(last) = lines.iter().rfind(|line| matches!(line.record, Record::Input(_))) else {
            return Ok(());
        };
        if last.time < Recording::open(folder)?.end().0 {
            return Ok(());
        }
        let mut game = Self::assemble(String::new(), Parts::resume(folder)?, folder.clone())?;
        if game.is_on() {
            game.tick()?;
        }
        game.save()
    }

    /// Goes on from the end of the recording to that of the journal, with the inputs that only the journal holds.
    fn catch_up(&mut self) -> Answer<()> {
        let from = self.now().0;
        let lines: Vec<_> = self.journal.lines().iter().filter(|line| line.time >= from).cloned().collect();
        for line in lines {
            while self.is_on() && self.now().0 < line.time {
                self.fight_a_second()?;
            }
            if let (Record::Input(input), Some(exercise)) = (line.record, &mut self.exercise) {
                // It was accepted when it was given, and the battle has gone the same way since.
                let _ = exercise.admit(input);
                self.follow_scenario();
            }
        }
        self.conclude()
    }
}
