//! `defilade resume`

use std::path::PathBuf;

use defilade_base::Tick;
use defilade_exercise::Exercise;
use defilade_record::{Recording, RunFolder};
use miette::IntoDiagnostic;

use crate::commanders::Memories;
use crate::pacing::PaceFlags;
use crate::{fight, network};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  defilade resume runs/river-crossing")]
pub struct Args {
    /// The folder of the run
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Stop and save at this time, as 20m or 0:20:00
    #[arg(long, value_name = "TIME")]
    stop_at: Option<Tick>,
    /// Print summary.json instead of the table
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    pace: PaceFlags,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        defilade_station::settle_run(&self.folder).into_diagnostic()?;
        let folder = RunFolder::new(self.folder);
        let recording = Recording::open(&folder).into_diagnostic()?;
        let setup = defilade_scenario::load(&folder.scenario())?;
        if recording.outcome().is_some() {
            // It may have been stopped between the last tick and the report.
            return fight::conclude(&recording, &setup.terrain, &folder, self.json, None);
        }
        let pace = self.pace.pace()?;
        network::check_resumed(pace.profile.as_ref(), &setup)?;
        let exercise = Exercise::resume(&setup, folder.clone(), &recording).into_diagnostic()?;
        fight::to_the_end(
            exercise,
            &setup.terrain,
            &folder,
            &Memories::default(),
            (pace, self.stop_at),
            self.json,
            None,
        )
    }
}
