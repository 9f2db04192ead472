//! `defilade calibrate`

use std::path::{Path, PathBuf};

use defilade_base::files;
use defilade_exercise::calibration::{Figures, Trial, fit};
use defilade_model::Resolution;
use defilade_model::catalog::AggregatePlay;
use indicatif::ProgressBar;
use miette::{IntoDiagnostic, ensure, miette};

use crate::outputs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade calibrate attack.toml meeting.toml -o calibrated.toml
  defilade calibrate other.toml --runs 100 --resolution battalion")]
pub struct Args {
    /// Scenario files or names of bundled scenarios, each with two sides that fight
    #[arg(required = true)]
    scenarios: Vec<PathBuf>,

    /// The aggregates' level: company or battalion
    #[arg(long, value_name = "LEVEL", default_value = "company")]
    resolution: Resolution,

    /// Battles of each scenario at each level, from its seed on
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    runs: u32,

    /// Take the figures at entity level from this file, which an earlier --json printed, and fight only the aggregates
    #[arg(long, value_name = "FILE")]
    entities: Option<PathBuf>,

    /// Fit the coefficients, and write them to this catalog file [default: only compare the two levels]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,

    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

/// One scenario's figures.
#[derive(serde::Serialize)]
struct Comparison<'a> {
    scenario: String,
    sides: [&'a str; 2],
    entities: Figures,
    aggregates: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    fitted: Option<Figures>,
}

/// What is read back of an earlier comparison.
#[derive(serde::Deserialize)]
struct Earlier {
    scenarios: Vec<EarlierRow>,
}

#[derive(serde::Deserialize)]
struct EarlierRow {
    scenario: String,
    entities: Figures,
}

impl Earlier {
    fn figures_of(file: &Path, scenario: &str) -> miette::Result<Figures> {
        let (text, name) = (files::read_text(file).into_diagnostic()?, file.display());
        let earlier: Self = serde_json::from_str(&text)
            .map_err(|cause| miette!("--entities: {name} is not what `calibrate --json` prints: {cause}"))?;
        let row = earlier.scenarios.into_iter().find(|row| row.scenario == scenario);
        row.map(|row| row.entities).ok_or_else(|| miette!("--entities: {name} has no figures for {scenario}"))
    }
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        ensure!(
            self.resolution != Resolution::Entity,
            "--resolution: choose company or battalion to compare with entities"
        );
        self.output.iter().try_for_each(|path| outputs::claim(path, self.force))?;
        let setups =
            self.scenarios.iter().map(|path| defilade_scenario::load(path)).collect::<Result<Vec<_>, _>>()?;
        let trials = setups.iter().map(|setup| Trial::new(setup, self.resolution, self.runs));
        let trials: Vec<Trial> = trials.collect::<Result<_, _>>().map_err(|cause| miette!("{cause}"))?;

        let (bar, mut rows) = (ProgressBar::new(u64::from(self.runs) * trials.len() as u64), Vec::new());
        for ((trial, setup), path) in trials.iter().zip(&setups).zip(&self.scenarios) {
            let scenario = path.display().to_string();
            let entities = match &self.entities {
                Some(file) => Earlier::figures_of(file, &scenario)?,
                None => trial.as_entities(&|| bar.inc(1)).map_err(|cause| miette!("{cause}"))?,
            };
            let aggregates =
                trial.as_aggregates(setup.catalog.aggregate.play).map_err(|cause| miette!("{cause}"))?;
            rows.push(Comparison { scenario, sides: trial.sides(), entities, aggregates, fitted: None });
        }
        bar.finish_and_clear();

        let mut fitted = None;
        if let Some(path) = &self.output {
            let play = refit(&trials, &mut rows, setups[0].catalog.aggregate.play)
                .map_err(|cause| miette!("{cause}"))?;
            files::write(path, self.catalog_text(play).as_bytes()).into_diagnostic()?;
            fitted = Some(play);
        }
        if self.json {
            return outputs::print_json(
                &serde_json::json!({ "runs": self.runs, "scenarios": rows, "play": fitted }),
            );
        }
        rows.iter().try_for_each(|row| outputs::print(table(row, self.resolution)))?;
        let level = if self.entities.is_some() { " of aggregates" } else { "" };
        outputs::print(format!("Each figure{level} is the mean of {} battles.", self.runs))?;
        self.output.iter().try_for_each(|path| {
            let name = path.display();
            outputs::print(format!(
                "Wrote {name}; name it as a scenario's `catalog`, and check it on other scenarios."
            ))
        })
    }

    fn catalog_text(&self, play: AggregatePlay) -> String {
        let AggregatePlay { efficiency, position_exposure, breakpoint, deployed_pace, luck, .. } = play;
        format!(
            "# Fitted by `defilade calibrate` at {} level, to {} at entity level.\nformat = 1\n\n[aggregate.play]\n\
             efficiency = {efficiency}\nposition_exposure = {position_exposure}\nbreakpoint = {breakpoint}\n\
             deployed_pace = {deployed_pace}\nluck = {luck}\n",
            self.resolution.name(),
            if self.scenarios.len() == 1 {
                "one scenario".to_owned()
            } else {
                format!("{} scenarios", self.scenarios.len())
            },
        )
    }
}

/// Fits the coefficients, and adds what they give to each row.
fn refit(trials: &[Trial], rows: &mut [Comparison], start: AggregatePlay) -> Result<AggregatePlay, String> {
    let spinner = ProgressBar::new_spinner().with_message("fitting");
    let wanted: Vec<_> = trials.iter().zip(rows.iter().map(|row| row.entities)).collect();
    let play = fit(&wanted, start, || spinner.tick())?;
    spinner.finish_and_clear();
    for (trial, row) in trials.iter().zip(rows) {
        row.fitted = Some(trial.as_aggregates(play)?);
    }
    Ok(play)
}

fn table(row: &Comparison, resolution: Resolution) -> String {
    let [first, second] = row.sides;
    let heads = [
        format!("{first} wins"),
        format!("{first} loses"),
        format!("{second} loses"),
        "half lost by".to_owned(),
    ];
    let line = |level: &str, cells: [String; 4]| {
        let cells =
            cells.iter().zip(&heads).map(|(cell, head)| format!("  {cell:>0$}", head.chars().count()));
        format!("  {level:<10}{}\n", cells.collect::<String>())
    };
    let mut text = format!("{}\n{}", row.scenario, line("level", heads.clone()));
    for (level, figures) in
        [("entity", Some(row.entities)), (resolution.name(), Some(row.aggregates)), ("fitted", row.fitted)]
    {
        let shares = figures.map(|one| [one.wins, one.losses[0], one.losses[1], one.half_time]);
        text.extend(shares.map(|shares| line(level, shares.map(|share| format!("{:.0}%", 100.0 * share)))));
    }
    text
}
