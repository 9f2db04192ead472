//! `defilade dis import`

use std::path::PathBuf;
use std::sync::Arc;

use defilade_exercise::link::Capture;
use defilade_record::{Recording, RunFolder};
use miette::{IntoDiagnostic, miette};

use crate::{fight, network, outputs};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  defilade dis import exercise.pcap --terrain bayreuth.terrain -o runs/exercise"
)]
pub struct Args {
    /// A pcap or pcapng file
    file: PathBuf,
    /// The map [default: flat ground around the entities]
    #[arg(long, value_name = "FILE")]
    terrain: Option<PathBuf>,
    /// The exercise profile, for the exercise's number, its geoid and its types [default: the first exercise]
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// The folder for the run
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Replace the run in that folder
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let folder = RunFolder::new(&self.output);
        outputs::claim_folder(&self.output, folder.holds_a_run(), "run", self.force)?;
        let profile = network::load_profile(self.profile.as_deref())?;
        let capture =
            Capture::read(&self.file, self.profile.as_ref().map(|_| profile.exercise)).into_diagnostic()?;
        let terrain = Arc::new(match &self.terrain {
            Some(path) => defilade_scenario::load_terrain(path)?,
            None => capture.flat_ground(&profile).map_err(|cause| miette!("{cause}"))?,
        });
        if let Some(place) = capture.somewhere().filter(|_| !capture.touches(&terrain)) {
            miette::bail!("{}: none of its entities is on that map; one is at {place}", self.file.display());
        }
        let (title, warnings) =
            (self.file.file_stem().unwrap_or_default().to_string_lossy(), capture.warnings.clone());
        let (_, status) =
            capture.reenact(&title, terrain.clone(), &profile, folder.clone()).into_diagnostic()?;
        for warning in warnings.iter().chain(&status.notices) {
            eprintln!("warning: {}: {warning}", self.file.display());
        }
        fight::conclude(&Recording::open(&folder).into_diagnostic()?, &terrain, &folder, false, None)?;
        outputs::print(format_args!("Review it with `defilade play {}`.", self.output.display()))
    }
}
