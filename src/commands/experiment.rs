//! `defilade experiment`

use std::path::{Path, PathBuf};

use defilade_exercise::Exercise;
use defilade_experiment::{Experiment, Folder, Plan, Study};
use defilade_record::{Recording, RunFolder};
use indicatif::{ProgressBar, ProgressStyle};
use miette::IntoDiagnostic;

use crate::{fight, outputs};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade experiment attack.toml --runs 100 -o results/attack
  defilade experiment force-structures -o results/forces
  defilade experiment results/forces --replay 17")]
pub struct Args {
    /// A scenario or a study, as a file or a bundled name; with --replay, the folder of an experiment
    #[arg(value_name = "SCENARIO|STUDY|DIR")]
    input: PathBuf,
    /// How often to fight each case; with a precision, at most [default: the study's, or 30]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// The first seed [default: the study's, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=1_000_000_000_000))]
    seed: Option<u64>,
    /// The measure to rank by [default: the study's, or margin]
    #[arg(long, value_name = "NAME")]
    measure: Option<String>,
    /// Stop once every 95% interval of the measure is within this much of its mean
    #[arg(long, value_name = "X", value_parser = precision)]
    precision: Option<f64>,
    /// The folder for the results; an experiment that is in it goes on [default: experiments/NAME]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Begin anew, and replace the results in that folder
    #[arg(long)]
    force: bool,
    /// Fight the run of this number again, and record it for the review
    #[arg(long, value_name = "RUN", conflicts_with_all = ["runs", "seed", "measure", "precision", "output", "json"])]
    replay: Option<usize>,
    /// Print findings.json instead of the answer
    #[arg(long)]
    json: bool,
}

fn precision(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| *number > 0.0 && number.is_finite())
        .ok_or("give a number above 0, as 0.05")
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        if let Some(number) = self.replay {
            return replay(&Folder::new(self.input), number, self.force);
        }
        let name = self.input.display();
        miette::ensure!(
            !self.input.is_dir(),
            "{name}: this is a folder; name a study, as the inputs/study.toml of an experiment"
        );
        let mut study = Study::load(&self.input)?;
        (study.runs, study.seed) = (self.runs.or(study.runs), self.seed.or(study.seed));
        (study.measure, study.precision) =
            (self.measure.or(study.measure), self.precision.or(study.precision));
        let usual = || Path::new("experiments").join(self.input.file_stem().unwrap_or_default());
        let folder = Folder::new(self.output.clone().unwrap_or_else(usual));
        outputs::claim_folder(folder.path(), folder.is_in_use(), "experiment", true)?;
        let plan = Plan::new(study)?;
        plan.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));

        let experiment = Experiment::open(plan, folder.clone(), self.force)?;
        let (all, done) = experiment.progress();
        if done > 0 {
            eprintln!("Of {all} battles, {done} have been fought before.");
        }
        let style =
            ProgressStyle::with_template("{pos} of {len} battles {wide_bar} {eta} left").into_diagnostic()?;
        let bar = ProgressBar::new(all as u64).with_style(style).with_position(done as u64);
        bar.reset_eta();
        let results = experiment.finish(|_| bar.inc(1));
        bar.finish_and_clear();
        let results = results?;
        let (answer, notices) = results.in_words();
        notices.iter().for_each(|notice| eprintln!("warning: {notice}"));
        if self.json {
            return outputs::print_json(&results.findings);
        }
        let (battles, report) = (results.runs.len(), folder.report());
        outputs::print(format_args!(
            "{}\n\nBattles: {battles}. Report: {}",
            answer.join("\n"),
            report.display()
        ))
    }
}

fn replay(experiment: &Folder, number: usize, force: bool) -> miette::Result<()> {
    let (run, folder) =
        (experiment.run(number).into_diagnostic()?, RunFolder::new(experiment.replay(number)));
    outputs::claim_folder(folder.path(), folder.holds_a_run(), "run", force)?;
    let mut setup = defilade_scenario::load(&experiment.path().join(&run.file))?;
    setup.scenario.seed = run.seed;
    let outcome = Exercise::start(&setup, folder.clone())
        .and_then(|exercise| exercise.run(|_| {}))
        .into_diagnostic()?;
    if run.error.is_none() && format!("{:016x}", outcome.state_hash) != run.state_hash {
        eprintln!(
            "warning: this is not the battle that the experiment fought; its inputs or the release have changed"
        );
    }
    fight::conclude(&Recording::open(&folder).into_diagnostic()?, &setup.terrain, &folder, false, None)?;
    outputs::print(format_args!("Review it with `defilade play {}`.", folder.path().display()))
}
