//! `defilade export`

use std::num::NonZeroU32;
use std::path::PathBuf;

use defilade_base::files;
use defilade_record::{Recording, RunFolder, tables};
use miette::{IntoDiagnostic, ensure};

use crate::outputs;

#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("tables").required(true).multiple(true),
    after_help = "Example:\n  defilade export runs/river-crossing --tracks tracks.csv --every 30 --events events.csv"
)]
pub struct Args {
    /// The folder of the run
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Write every entity's place and state over time to this file
    #[arg(long, value_name = "FILE", group = "tables")]
    tracks: Option<PathBuf>,

    /// Seconds between an entity's rows in the tracks
    #[arg(long, value_name = "SECONDS", default_value = "60", requires = "tracks", value_parser = seconds)]
    every: NonZeroU32,

    /// Write every event to this file
    #[arg(long, value_name = "FILE", group = "tables")]
    events: Option<PathBuf>,

    /// Replace the files if they exist
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let [tracks, events] =
            [&self.tracks, &self.events].map(|path| path.as_deref().map(outputs::real_path));
        ensure!(tracks != events, "--tracks and --events name the same file; give each its own");
        for path in self.tracks.iter().chain(&self.events) {
            outputs::claim(path, self.force)?;
        }
        let recording = Recording::open(&RunFolder::new(&self.folder)).into_diagnostic()?;
        if recording.outcome().is_none() {
            eprintln!(
                "{}: the run did not finish; its recording ends at {}",
                self.folder.display(),
                recording.end()
            );
        }
        if let Some(path) = &self.tracks {
            files::write_with(path, |out| tables::write_tracks(&recording, self.every, out))
                .into_diagnostic()?;
        }
        if let Some(path) = &self.events {
            files::write_with(path, |out| tables::write_events(&recording, out)).into_diagnostic()?;
        }
        Ok(())
    }
}

fn seconds(text: &str) -> Result<NonZeroU32, &'static str> {
    text.parse().map_err(|_| "write a whole number of seconds, 1 or more")
}
