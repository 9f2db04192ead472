//! The run loop.

use std::collections::VecDeque;
use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::Arc;

use defilade_base::Tick;
use defilade_base::files::FileError;
use defilade_engine::{Battle, Stage, TickOutput};
use defilade_model::{Input, Outcome};
use defilade_record::{Header, Pose, Recorder, Recording, RunFolder, Sources, TickRecord};
use defilade_scenario::Setup;

use crate::checkpoint;

/// Simulated seconds between saves: a whole number of the recording's minutes.
const CHECKPOINT_S: u32 = 900;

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
    poses: Vec<Pose>,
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
        Ok(Self { battle, folder, sources, _lock, recorder, inputs: VecDeque::new(), poses: Vec::new() })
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
        let (header, _lock) = (recording.header(), lock(&folder)?);
        let unknown = || FileError::new(folder.recording(), "it does not say which files it was fought from");
        let sources = header.sources.ok_or_else(unknown)?;
        sources.check(&folder)?;
        // A later release lays its own equipment under the folder's catalog, which would renumber the types.
        let mut setup = setup.clone();
        Arc::make_mut(&mut setup.catalog).equipment.retain(|name, _| header.equipment.contains_key(name));
        let setup = &setup;
        let battle = match checkpoint::latest(&folder, sources, recording.end())? {
            Some(snapshot) => Battle::resume(stage_of(setup)?, snapshot),
            None => Battle::new(stage_of(setup)?, &header.scenario).map_err(Error::Setup)?,
        };
        let inputs = recording.inputs().iter().filter(|(time, _)| *time > battle.now()).cloned().collect();
        let recorder = Recorder::resume(&folder.recording(), recording, battle.now())?;
        let mut exercise = Self { battle, folder, sources, _lock, recorder, inputs, poses: Vec::new() };
        // The old recording stays until the new one has caught up with it, so a second stop loses nothing.
        while exercise.battle.now() < recording.end() && exercise.battle.world().ending().is_none() {
            exercise.step()?;
        }
        exercise.recorder.settle(&exercise.folder.recording())?;
        Ok(exercise)
    }

    /// The battle.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Puts an input into the next tick.
    pub fn submit(&mut self, input: Input) {
        let next = self.battle.now().after(1);
        self.inputs.insert(self.inputs.partition_point(|(time, _)| *time <= next), (next, input));
    }

    /// Fights and records one second.
    pub fn step(&mut self) -> Result<TickOutput, Error> {
        let next = self.battle.now().after(1);
        let due = self.inputs.partition_point(|(time, _)| *time <= next);
        let inputs: Vec<Input> = self.inputs.drain(..due).map(|(_, input)| input).collect();
        let output = self.battle.tick(&inputs);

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
        if next.0.is_multiple_of(CHECKPOINT_S) && self.battle.world().ending().is_none() {
            checkpoint::write(&self.folder, self.sources, self.battle.snapshot())?;
        }
        Ok(output)
    }

    /// Fights to the end and closes the recording. `watch` is called after every tick.
    pub fn run(mut self, mut watch: impl FnMut(&Battle)) -> Result<Outcome, Error> {
        loop {
            if let Some(outcome) = self.battle.outcome() {
                self.recorder.finish(&outcome)?;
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
    for path in saves.chain(maps).chain([folder.summary(), folder.report()]).filter(|path| path.exists()) {
        std::fs::remove_file(&path)
            .map_err(|cause| FileError::new(&path, format!("cannot replace it: {cause}")))?;
    }
    Ok(())
}
