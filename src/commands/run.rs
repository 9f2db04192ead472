//! `defilade run`

use std::path::{Path, PathBuf};

use defilade_base::Tick;
use defilade_exercise::{Exercise, Timings};
use defilade_model::Resolution;
use defilade_record::RunFolder;
use defilade_scenario::Switch;
use miette::{IntoDiagnostic, miette};

use crate::commanders::CommanderFlags;
use crate::pacing::PaceFlags;
use crate::{fight, network, outputs};

/// The longest battle: thirty days.
const MOST_MINUTES: i64 = 43_200;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade run river-crossing
  defilade run attack.toml --seed 7 --commander red=rush -o runs/counterattack
  defilade run attack.toml --commander red=full:difficulty=medium --memory red=red-memory.toml
  defilade run attack.toml --resolution company
  defilade run attack.toml --without communications,sustainment
  defilade run attack.toml --dis-elsewhere red --dis-send 127.0.0.1:3000 --dis-listen 127.0.0.1:3001")]
pub struct Args {
    /// A scenario file, or the name of a bundled scenario
    scenario: PathBuf,

    /// The seed of the battle's luck [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    seed: Option<u64>,

    /// The time limit [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_MINUTES))]
    minutes: Option<u32>,

    #[command(flatten)]
    commanders: CommanderFlags,

    /// Switch a model off: communications, sustainment, environment or others; repeat it or use commas
    #[arg(long, value_name = "MODEL", value_delimiter = ',')]
    without: Vec<Switch>,

    /// Put every unit at one resolution: entity, company or battalion [default: the scenario's]
    #[arg(long, value_name = "LEVEL")]
    resolution: Option<Resolution>,

    /// The folder for the results [default: a new one under runs/]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Replace the results in that folder
    #[arg(long, requires = "output")]
    force: bool,

    /// Stop and save at this time, as 20m or 0:20:00
    #[arg(long, value_name = "TIME")]
    stop_at: Option<Tick>,
    /// Print summary.json instead of the table
    #[arg(long)]
    json: bool,

    /// Print the wall time by phase, on standard error
    #[arg(long)]
    profile: bool,

    #[command(flatten)]
    pace: PaceFlags,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let profile = self.profile.then(Timings::default);
        if let Some(path) = &self.output {
            outputs::claim_folder(path, RunFolder::new(path).holds_a_run(), "run", self.force)?;
        }
        let pace = self.pace.pace()?;
        let mut setup = network::load_setup(&self.scenario, pace.profile.as_ref())?;
        setup.scenario.seed = self.seed.unwrap_or(setup.scenario.seed);
        setup.scenario.time_limit =
            self.minutes.map_or(setup.scenario.time_limit, |minutes| Tick(minutes * 60));
        let memories = self.commanders.apply(&mut setup, &self.scenario)?;
        self.without.iter().for_each(|&switch| setup.switch_off(switch));
        self.resolution.into_iter().for_each(|resolution| setup.set_resolution(resolution));
        for warning in setup.warnings() {
            eprintln!("warning: {}: {warning}", self.scenario.display());
        }
        pace.check(&setup)?;
        let folder = RunFolder::new(self.output.map_or_else(|| new_folder(&self.scenario), Ok)?);
        let exercise = Exercise::start(&setup, folder.clone()).into_diagnostic()?;
        fight::to_the_end(
            exercise,
            &setup.terrain,
            &folder,
            &memories,
            (pace, self.stop_at),
            self.json,
            profile,
        )
    }
}

/// Makes the first of `runs/NAME`, `runs/NAME-2` and so on that does not exist yet.
fn new_folder(scenario: &Path) -> miette::Result<PathBuf> {
    let name = scenario.file_stem().unwrap_or("battle".as_ref()).to_string_lossy();
    let cannot = |cause| miette!("runs: cannot make a folder there ({cause}); name one with -o");
    std::fs::create_dir_all("runs").map_err(cannot)?;
    let (mut path, mut number) = (Path::new("runs").join(&*name), 1);
    loop {
        match std::fs::create_dir(&path) {
            Err(cause) if cause.kind() == std::io::ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|()| path).map_err(cannot),
        }
        path.set_file_name(format!("{name}-{number}"));
    }
}
