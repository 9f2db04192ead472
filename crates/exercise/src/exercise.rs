//! The run loop.

use std::collections::VecDeque;
use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::Arc;

use defilade_base::Tick;
use defilade_base::files::{self, FileError};
use defilade_dis::Profile;
use defilade_engine::{Battle, Stage, TickOutput};
use defilade_model::{Damage, Input, Outcome, Outside, Remote};
use defilade_record::{Header, Pose, Recorder, Recording, RunFolder, Sources, TickRecord};
use defilade_scenario::Setup;

use crate::link::Link;
use crate::{Timings, checkpoint};

/// Simulated seconds between saves: a whole number of the recording's minutes.
const CHECKPOINT_S: u32 = 900;
/// The same while there are only closed aggregates, whose hours are fought again sooner than they are saved.
const AGGREGATE_CHECKPOINT_S: u32 = 6 * 3600;

/// Why an exercise cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file of the run's folder cannot be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The scenario and the catalog do not make a battle.
    #[error("{0}")]
    Setup(String),
}

/// A battle that is being fought and recorded.
pub struct Exercise {
    battle: Battle,
    folder: RunFolder,
    sources: Sources,
    /// Held for as long as the battle runs.
    _lock: File,
    recorder: Recorder,
    /// Inputs to come, each with the tick that it begins, in order.
    inputs: VecDeque<(Tick, Input)>,
    /// Those that have been carried out since the last tick, and go on record with the next.
    admitted: Vec<Input>,
    poses: Vec<Pose>,
    link: Option<Link>,
    timings: Timings,
}

impl Exercise {
    /// Starts a battle, and puts in `folder` all that is needed to repeat it. Files of an earlier run there
    /// are replaced.
    pub fn start(setup: &Setup, folder: RunFolder) -> Result<Self, Error> {
        let battle = Battle::new(stage_of(setup)?, &setup.scenario).map_err(Error::Setup)?;
        let _lock = lock(&folder)?;
        clear(&folder)?;
        setup.write_resolved(&folder.scenario(), &folder.terrain(), &folder.catalog())?;
        let sources = Sources::of(&folder)?;
        let mut header = Header::new(setup.terrain.grid().frame, &setup.scenario, &setup.catalog);
        header.sources = Some(sources);
        let recorder = Recorder::create(&folder.recording(), &header)?;
        Ok(Self::of(battle, folder, sources, _lock, recorder))
    }

    fn of(battle: Battle, folder: RunFolder, sources: Sources, _lock: File, recorder: Recorder) -> Self {
        let (inputs, admitted, poses, link, timings) = Default::default();
        Self { battle, folder, sources, _lock, recorder, inputs, admitted, poses, link, timings }
    }

    /// Takes up a run that was stopped, where its recording ends. `setup` and `recording` are the folder's
    /// own. The minutes since the last save are fought again, with the inputs recorded in them.
    pub fn resume(setup: &Setup, folder: RunFolder, recording: &Recording) -> Result<Self, Error> {
        if recording.outcome().is_some() {
            return Err(FileError::new(
                folder.path(),
                "this battle was fought to its end, so there is nothing to resume",
            )
            .into());
        }
        let _lock = lock(&folder)?;
        Self::take_up(setup, folder, _lock, recording, recording.end())
    }

    /// Starts in `folder` a battle that is the one of `recording` up to `time`, and open from there. `setup` and
    /// `recording` are those of the folder `from`, which is left as it is.
    pub fn fork(
        setup: &Setup,
        from: &RunFolder,
        recording: &Recording,
        time: Tick,
        folder: RunFolder,
    ) -> Result<Self, Error> {
        if time > recording.end() || (time == recording.end() && recording.outcome().is_some()) {
            let cause =
                format!("this battle cannot go on from {time}; choose a moment before {}", recording.end());
            return Err(FileError::new(from.path(), cause).into());
        }
        let _lock = lock(&folder)?;
        clear(&folder)?;
        for file in [RunFolder::scenario, RunFolder::catalog, RunFolder::terrain] {
            files::write(&file(&folder), &files::read(&file(from))?)?;
        }
        checkpoint::copy(from, &folder, time)?;
        Self::take_up(setup, folder, _lock, recording, time)
    }

    fn take_up(
        setup: &Setup,
        folder: RunFolder,
        _lock: File,
        recording: &Recording,
        until: Tick,
    ) -> Result<Self, Error> {
        let header = recording.opening_header();
        let unknown = || FileError::new(folder.recording(), "it does not say which files it was fought from");
        let sources = header.sources.ok_or_else(unknown)?;
        sources.check(&folder)?;
        // A later release lays its own equipment under the folder's catalog, which would renumber the types.
        let mut setup = setup.clone();
        Arc::make_mut(&mut setup.catalog).equipment.retain(|name, _| header.equipment.contains_key(name));
        let stage = stage_of(&setup)?;
        let mut battle = match checkpoint::latest(&folder, sources, &stage, until)? {
            Some(battle) => battle,
            None => Battle::new(stage, &header.scenario).map_err(Error::Setup)?,
        };
        battle.recall(&header.scenario);
        let is_to_come = |(time, _): &&(Tick, Input)| *time > battle.now() && *time <= until;
        let inputs = recording.inputs().iter().filter(is_to_come).cloned().collect();
        let recorder = Recorder::resume(&folder.recording(), recording, battle.now())?;
        let mut exercise = Self { inputs, ..Self::of(battle, folder, sources, _lock, recorder) };
        // The old recording stays until the new one has caught up with it, so a second stop loses nothing.
        while exercise.battle.now() < until && exercise.battle.world().ending().is_none() {
            exercise.step()?;
        }
        exercise.recorder.settle(&exercise.folder.recording())?;
        exercise.dismiss_guests();
        Ok(exercise)
    }

    /// Has the entities of other simulators be away until a link hears of them again.
    fn dismiss_guests(&mut self) {
        let world = self.battle.world();
        let is_there =
            |state: &Remote| !state.is_away && !state.surrendered && state.damage != Damage::Destroyed;
        let there = world.guests().map(|(id, _)| (id, world.remote(id))).filter(|(_, state)| is_there(state));
        let states: Vec<_> = there.map(|(id, state)| (id, Remote { is_away: true, ..state })).collect();
        if !states.is_empty() && world.ending().is_none() {
            self.admit(Outside::States(states).into()).expect("they are outside entities, as they were");
        }
    }

    /// Joins the battle to other simulators, from the next tick on. It is shown as standing still until then.
    pub fn connect(&mut self, mut link: Link) {
        link.hold(&self.battle);
        self.link = Some(link);
    }

    /// Opens a link by a profile, and connects it. If the profile leaves the application's number to chance, a battle
    /// that is resumed has the one that it had, so that its peers know its entities again.
    pub fn join(&mut self, profile: &Profile) -> Result<&mut Link, Error> {
        let (mut profile, path) = (profile.clone(), self.folder.application());
        if profile.application == Profile::default().application {
            let last = files::read_text(&path).ok().and_then(|text| text.trim().parse().ok());
            profile.application = last.unwrap_or(profile.application);
        }
        self.connect(Link::open(&profile, &self.battle).map_err(Error::Setup)?);
        if profile.has_addresses() {
            files::write(&path, format!("{}\n", profile.application).as_bytes())?;
        }
        Ok(self.link.as_mut().expect("it has just been connected"))
    }

    /// Its link to other simulators, with the battle, which most that a link does needs.
    pub fn link(&mut self) -> Option<(&mut Link, &Battle)> {
        self.link.as_mut().map(|link| (link, &self.battle))
    }

    /// Whether it has a link on which anybody could be listening or speaking.
    pub fn is_linked(&self) -> bool {
        self.link.as_ref().is_some_and(Link::has_company)
    }

    /// The battle.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Where the time of its steps has gone.
    pub fn timings(&self) -> &Timings {
        &self.timings
    }

    /// Puts an input into the next tick.
    pub fn submit(&mut self, input: Input) {
        let next = self.battle.now().after(1);
        self.inputs.insert(self.inputs.partition_point(|(time, _)| *time <= next), (next, input));
    }

    /// Carries out an input at once, or says why it cannot. The battle goes as if it had been submitted.
    pub fn admit(&mut self, input: Input) -> Result<(), String> {
        self.battle.admit(&input)?;
        self.admitted.push(input);
        Ok(())
    }

    /// Writes the recording up to this second, so that [`resume`](Self::resume) goes on from here.
    pub fn flush(&mut self) -> Result<(), Error> {
        Ok(self.recorder.flush()?)
    }

    /// The same, and adds a save, so that it does so without fighting anything again.
    pub fn save(&mut self) -> Result<(), Error> {
        self.flush()?;
        // A save must not hold the effects of inputs that are not on record.
        if self.admitted.is_empty() && self.battle.now() > Tick(0) && self.battle.world().ending().is_none() {
            checkpoint::write(&self.folder, self.sources, self.battle.snapshot())?;
        }
        Ok(())
    }

    /// Closes the recording if the battle is over, and gives how it ended.
    pub fn conclude(&mut self) -> Result<Option<Outcome>, Error> {
        let outcome = self.battle.outcome();
        self.link.iter_mut().filter(|_| outcome.is_some()).for_each(Link::close);
        outcome.iter().try_for_each(|outcome| self.recorder.close(outcome))?;
        Ok(outcome)
    }

    /// Fights and records one second.
    pub fn step(&mut self) -> Result<TickOutput, Error> {
        self.timings.restart();
        for news in self.link.as_mut().map(|link| link.news(&self.battle)).unwrap_or_default() {
            // What is refused changes nothing, and is left out of the record.
            let _ = self.admit(news.into());
        }
        let next = self.battle.now().after(1);
        let due = self.inputs.partition_point(|(time, _)| *time <= next);
        let inputs: Vec<Input> = self.inputs.drain(..due).map(|(_, input)| input).collect();
        let output = self.battle.tick_by_phases(&inputs, &mut |phase| self.timings.lap(phase.name()));
        if let Some(link) = &mut self.link {
            link.publish(&self.battle, &output.events);
            self.timings.lap("network");
        }
        let inputs = [std::mem::take(&mut self.admitted), inputs].concat();

        self.poses.clear();
        self.poses.extend(self.battle.world().moved().map(|(entity, at, heading)| Pose {
            entity,
            at,
            heading,
        }));
        let record = TickRecord {
            inputs: &inputs,
            events: &output.events,
            pictures: &output.side_reports,
            poses: &self.poses,
        };
        self.recorder.record(&record)?;
        self.timings.lap("recording");
        let is_quick = self.battle.world().is_all_closed();
        if next.0.is_multiple_of(if is_quick { AGGREGATE_CHECKPOINT_S } else { CHECKPOINT_S }) {
            self.save()?;
            self.timings.lap("saves");
        }
        Ok(output)
    }

    /// Fights to the end and closes the recording. `watch` is called after every tick.
    pub fn run(mut self, mut watch: impl FnMut(&Battle)) -> Result<Outcome, Error> {
        loop {
            if let Some(outcome) = self.conclude()? {
                return Ok(outcome);
            }
            self.step()?;
            watch(&self.battle);
        }
    }
}

fn stage_of(setup: &Setup) -> Result<Arc<Stage>, Error> {
    Stage::new(setup.terrain.clone(), setup.catalog.clone()).map(Arc::new).map_err(Error::Setup)
}

/// Keeps a second run out of the folder. The system lets go of the lock however the process ends.
fn lock(folder: &RunFolder) -> Result<File, FileError> {
    let file = std::fs::create_dir_all(folder.path()).and_then(|()| File::create(folder.lock()));
    let file = file.map_err(|cause| FileError::new(folder.path(), format!("cannot write there: {cause}")))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(FileError::new(
            folder.path(),
            "a battle is being fought in this folder; wait for it, or stop it",
        )),
        // Some network file systems have no locks, and are still fit to hold a run.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// Removes what an earlier run derived, so that none of it is taken for this one's.
fn clear(folder: &RunFolder) -> Result<(), FileError> {
    let listing =
        |path: &Path| std::fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    let saves = listing(&folder.checkpoints())
        .filter(|path| path.extension().is_some_and(|extension| extension == checkpoint::EXTENSION));
    let maps = listing(folder.path()).filter(|path| {
        let time = path.file_stem().and_then(|stem| Some(stem.to_str()?.split_once('-')?.1));
        time.and_then(|time| time.replace('-', ":").parse().ok())
            .is_some_and(|time| [folder.map(time), folder.frames(time)].contains(path))
    });
    let files = [folder.summary(), folder.report(), folder.seats(), folder.journal(), folder.application()];
    // The recording goes first, so that it is never left beside another battle's map.
    for path in
        [folder.recording()].into_iter().chain(saves).chain(maps).chain(files).filter(|path| path.exists())
    {
        std::fs::remove_file(&path)
            .map_err(|cause| FileError::new(&path, format!("cannot replace it: {cause}")))?;
    }
    Ok(())
}
