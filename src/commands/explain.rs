//! `defilade explain`

use std::path::PathBuf;

use defilade_base::Tick;
use defilade_record::{Recording, RunFolder};
use defilade_report::Hindsight;
use defilade_terrain::Terrain;
use miette::IntoDiagnostic;

use super::map;
use crate::outputs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade explain first-try --unit \"blue 2/A/1\" --at 15m
  defilade explain first-try --unit 2/A --side red --all")]
pub struct Args {
    /// A folder that `defilade run` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// A unit, as 2/A or "blue 2/A", or one vehicle or soldier
    #[arg(long, value_name = "NAME")]
    unit: String,

    /// Its side, where several have a unit of that name
    #[arg(long, value_name = "NAME")]
    side: Option<String>,

    /// The moment to explain: seconds (900), units (15m, 1h30m), H:MM:SS, or `end`
    #[arg(long, value_name = "TIME", default_value = "end", value_parser = map::time, allow_hyphen_values = true)]
    at: Tick,

    /// List every change of task up to then, not only the last few
    #[arg(long)]
    all: bool,

    /// Print the same as JSON
    #[arg(long)]
    json: bool,
}

/// What `--json` prints.
#[derive(serde::Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    explanation: &'a defilade_report::Explanation,
    text: String,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let folder = RunFolder::new(&self.folder);
        let recording = Recording::open(&folder).into_diagnostic()?;
        let subject = map::subject(&self.folder, &recording, &self.unit, self.side.as_deref())?;
        let time = map::moment(&self.folder, &recording, self.at)?;
        if recording.outcome().is_none() {
            eprintln!(
                "{}: the run did not finish; its recording ends at {}",
                self.folder.display(),
                recording.end()
            );
        }
        // The map only lends its names, so the reasons can be told without it.
        let terrain = Terrain::load(&folder.terrain()).ok();
        let terrain = terrain.filter(|terrain| terrain.grid().frame == recording.header().frame);
        let hindsight = if self.all { Hindsight::All } else { Hindsight::Recent };
        let explanation = defilade_report::explain(&recording, terrain.as_ref(), subject, time, hindsight);
        if self.json {
            return outputs::print_json(&Document {
                explanation: &explanation,
                text: explanation.to_string(),
            });
        }
        outputs::print(explanation)
    }
}
