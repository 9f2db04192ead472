//! `defilade arena`

use std::path::PathBuf;
use std::sync::Arc;

use defilade_exercise::arena::{Arena, Bout, Entrant, Interval, Round, Standing};
use defilade_scenario::{BattleKind, Brief, Force};
use indicatif::{ProgressBar, ProgressStyle};
use miette::{IntoDiagnostic, WrapErr, miette};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::{inputs, outputs};

const MOST_SEEDS: i64 = 10_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("ground").required(true).multiple(true), after_help = "Examples:
  defilade arena full --against rush --terrain river-crossing --terrain combined-arms
  defilade arena full full:rehearsal=false learner --against hold --terrain my.terrain --kind attack \\
    --red 2xcompany --side blue
  defilade arena scripted full --against scripted --scenario area-defense --side blue")]
pub struct Args {
    /// Who is tried: full, learner (full with a memory), rush, hold, or scripted (as the scenario has it). full and
    /// learner take options, as in full:difficulty=easy,boldness=0.8
    #[arg(required = true, value_name = "ENTRANT")]
    entrants: Vec<Entrant>,

    /// Whom each of them meets, written as an entrant is
    #[arg(long, value_name = "ENTRANT", default_value = "rush")]
    against: Entrant,

    /// A scenario file or a bundled scenario, to fight with each seed; repeat it for several
    #[arg(long, value_name = "SCENARIO", group = "ground")]
    scenario: Vec<PathBuf>,

    /// A terrain file or a bundled terrain, to make a new battle on for each seed; repeat it for several
    #[arg(long, value_name = "TERRAIN", group = "ground")]
    terrain: Vec<PathBuf>,

    /// The kind of the new battles: meeting, or attack, in which blue attacks
    #[arg(long, default_value = "meeting", requires = "terrain")]
    kind: BattleKind,

    /// Blue's size in them, as for `scenario new`
    #[arg(long, value_name = "SIZE", default_value = "battalion", requires = "terrain")]
    blue: Force,

    /// Red's size in them
    #[arg(long, value_name = "SIZE", default_value = "battalion", requires = "terrain")]
    red: Force,

    /// The side that the entrants command [default: each in turn]
    #[arg(long, value_name = "NAME")]
    side: Option<String>,

    /// How many seeds to fight on each scenario and terrain
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=MOST_SEEDS))]
    seeds: u32,

    /// The first of them
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,

    /// Print one JSON document, which lists every battle
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let arena = Arena::new(self.rounds()?, self.entrants, self.against.clone(), self.side.as_deref());
        let arena = arena.map_err(|cause| miette!("{cause}"))?;
        let style =
            ProgressStyle::with_template("{pos} of {len} battles {wide_bar} {eta}").into_diagnostic()?;
        let bar = ProgressBar::new(arena.battles() as u64).with_style(style);
        let standings = arena.fight(|| bar.inc(1));
        bar.finish_and_clear();
        let standings = standings.map_err(|cause| miette!("{cause}"))?;
        if self.json {
            let entrants: Vec<Value> = standings.iter().map(|standing| document(&arena, standing)).collect();
            return outputs::print_json(
                &json!({ "format": 1, "against": self.against.to_string(), "entrants": entrants }),
            );
        }
        outputs::print(table(&self.against, &standings))
    }

    fn rounds(&self) -> miette::Result<Vec<Round>> {
        let (seeds, mut rounds) =
            (u64::from(self.seed)..u64::from(self.seed) + u64::from(self.seeds), Vec::new());
        for name in &self.scenario {
            let setup = Arc::new(defilade_scenario::load(name)?);
            rounds.extend(seeds.clone().map(|seed| Round { setup: setup.clone(), seed }));
        }
        for name in &self.terrain {
            let terrain = Arc::new(inputs::terrain(name)?);
            let draft = |seed: u64| -> Result<Round, defilade_scenario::Error> {
                let mut brief = Brief::new(self.kind, self.blue.clone(), self.red.clone())?;
                brief.seed = seed;
                let text = defilade_scenario::draft(&brief, terrain.clone(), &name.to_string_lossy())?;
                Ok(Round { setup: Arc::new(defilade_scenario::from_text(&text, terrain.clone())?), seed })
            };
            for round in seeds.clone().into_par_iter().map(draft).collect::<Vec<_>>() {
                rounds.push(round.wrap_err_with(|| format!("{}: cannot make this battle", name.display()))?);
            }
        }
        Ok(rounds)
    }
}

fn document(arena: &Arena, standing: &Standing) -> Value {
    let rounded = |points: f32| (f64::from(points) * 100.0).round() / 100.0;
    let battle = |bout: &Bout| {
        let Round { setup, seed } = &arena.rounds()[bout.round];
        json!({
            "scenario": setup.scenario.name,
            "map": setup.terrain.features().name,
            "seed": seed,
            "side": setup.scenario.sides[bout.side.index()].name,
            "margin": rounded(bout.margin),
            "loss_points": bout.loss_points.map(rounded),
        })
    };
    json!({
        "entrant": standing.entrant,
        "win_rate": standing.win_rate,
        "margin": standing.margin,
        "gain": standing.gain,
        "battles": standing.bouts.iter().map(battle).collect::<Vec<_>>(),
    })
}

fn table(opponent: &Entrant, standings: &[Standing]) -> String {
    let cell = |interval: Interval, number: &dyn Fn(f64) -> String| {
        let limits = interval.limits.map(|[low, high]| format!(" ({} to {})", number(low), number(high)));
        number(interval.mean) + &limits.unwrap_or_default()
    };
    let (percent, points) =
        (|share: f64| format!("{:.0}%", 100.0 * share), |points: f64| format!("{points:+.1}"));
    let row = |standing: &Standing| {
        let gain = standing.gain.map(|gain| cell(gain, &points)).unwrap_or_default();
        [standing.entrant.clone(), cell(standing.win_rate, &percent), cell(standing.margin, &points), gain]
    };
    let last = if standings.len() > 1 { "gain over the first" } else { "" };
    let head = ["entrant", "wins", "margin in points", last].map(str::to_owned);
    let rows: Vec<[String; 4]> = [head].into_iter().chain(standings.iter().map(row)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &[String; 4]| {
        let cells = row.iter().enumerate().map(|(column, cell)| format!("  {cell:0$} ", width(column)));
        cells.collect::<String>().trim_end().to_owned()
    };
    format!(
        "Against {opponent}, in {} each:\n\n{}\n\nIn brackets are 95% confidence intervals. One that takes in 0 shows no difference.",
        match standings[0].bouts.len() {
            1 => "1 battle".to_owned(),
            count => format!("{count} battles"),
        },
        rows.iter().map(line).collect::<Vec<_>>().join("\n"),
    )
}
