//! What a run's folder holds.

use std::path::{Path, PathBuf};

use defilade_base::{Tick, files};

/// The folder of one run. It holds all that is needed to replay, resume or repeat the battle.
#[derive(Clone, Debug)]
pub struct RunFolder(PathBuf);

impl RunFolder {
    /// The folder at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The folder itself.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Whether it holds a run, or only what is left of one that was stopped before it had recorded anything.
    pub fn holds_a_run(&self) -> bool {
        let first = [self.lock(), self.terrain(), self.scenario(), self.catalog(), self.checkpoints()];
        let mut entries = self.0.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        self.recording().exists()
            || (self.lock().exists() && entries.all(|path| first.contains(&path) || files::is_aside(&path)))
    }

    /// The recording.
    pub fn recording(&self) -> PathBuf {
        self.0.join("recording.mcap")
    }

    /// The map.
    pub fn terrain(&self) -> PathBuf {
        self.0.join("map.terrain")
    }

    /// The scenario as it was fought.
    pub fn scenario(&self) -> PathBuf {
        self.0.join("scenario.toml")
    }

    /// The whole catalog, with the user's changes.
    pub fn catalog(&self) -> PathBuf {
        self.0.join("catalog.toml")
    }

    /// The folder of saves.
    pub fn checkpoints(&self) -> PathBuf {
        self.0.join("checkpoints")
    }

    /// The outcome in figures.
    pub fn summary(&self) -> PathBuf {
        self.0.join("summary.json")
    }

    /// Where the picture of a moment goes, unless the user names a file.
    pub fn map(&self, time: Tick) -> PathBuf {
        self.0.join(format!("map-{time}.png").replace(':', "-"))
    }

    /// Where the contact sheet that ends at a moment goes, unless the user names a file.
    pub fn frames(&self, time: Tick) -> PathBuf {
        self.0.join(format!("frames-{time}.png").replace(':', "-"))
    }

    /// An empty file, locked while a battle is being fought.
    pub fn lock(&self) -> PathBuf {
        self.0.join(".lock")
    }

    /// The report.
    pub fn report(&self) -> PathBuf {
        self.0.join("report.html")
    }

    /// The seats of a battle that a station has opened.
    pub fn seats(&self) -> PathBuf {
        self.path().join("station.json")
    }

    /// The DIS application number that it has last had.
    pub fn application(&self) -> PathBuf {
        self.path().join("dis-application.txt")
    }

    /// What people said and did in it.
    pub fn journal(&self) -> PathBuf {
        self.path().join("journal.jsonl")
    }
}
