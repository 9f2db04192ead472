//! `defilade plan`

use std::path::PathBuf;

use defilade_base::{SideId, UnitId, files};
use defilade_model::{CommanderKind, Plan, Scenario, Setting};
use defilade_report::OperationOrder;
use miette::{IntoDiagnostic, ensure, miette};

use super::map::Picture;
use crate::commanders::{self, CommanderFlags};
use crate::outputs;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade plan river-crossing --side blue --sketch plan.png
  defilade plan attack.toml --side red --seed 7 --commander red=full:playbook=delay --json")]
pub struct Args {
    /// A scenario file, or the name of a bundled scenario
    scenario: PathBuf,

    /// The side to plan for, whoever commands it in the scenario [default: the first]
    #[arg(long, value_name = "NAME")]
    side: Option<String>,

    /// Plan for this unit, which the scenario's `commands` give a commander of its own
    #[arg(long, value_name = "NAME")]
    unit: Option<String>,

    /// The seed; a run with the same one opens with this plan [default: the scenario's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    seed: Option<u64>,

    #[command(flatten)]
    commanders: CommanderFlags,

    /// Draw the plan on the map, as this PNG file
    #[arg(long, value_name = "FILE")]
    sketch: Option<PathBuf>,

    #[command(flatten)]
    picture: Picture,

    /// Replace the sketch if it exists
    #[arg(long, requires = "sketch")]
    force: bool,

    /// Print one JSON document instead of the order
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        if let Some(path) = &self.sketch {
            outputs::claim(path, self.force)?;
            Picture::check_name(path)?;
        }
        let mut setup = defilade_scenario::load(&self.scenario)?;
        let framing = self.picture.framing(&setup.terrain)?;
        let named =
            self.side.as_ref().map(|name| commanders::side(&setup.scenario, &self.scenario, "--side", name));
        let side = named.transpose()?.unwrap_or(SideId(0));
        let entry = &mut setup.scenario.sides[side.index()];
        ensure!(
            entry.commander != CommanderKind::Civilian,
            "--side: `{}` is civilian, and makes no plans",
            entry.name
        );
        entry.commander = CommanderKind::Full;
        setup.scenario.seed = self.seed.unwrap_or(setup.scenario.seed);
        self.commanders.apply(&mut setup, &self.scenario)?;

        let unit = self.unit.as_ref().map(|name| appointed(&setup.scenario, side, name)).transpose()?;
        let setting =
            Setting::new(setup.terrain.clone(), setup.catalog.clone()).map_err(|cause| miette!("{cause}"))?;
        let first_plan = |scenario: &Scenario| {
            let scheme = defilade_engine::first_plan(&setting, scenario, side, unit)
                .map_err(|cause| miette!("{cause}"))?;
            scheme.ok_or_else(|| miette!("--commander: only `full` makes a plan that can be shown"))
        };
        let mut scheme = first_plan(&setup.scenario)?;
        if scheme.assignments.iter().all(|one| one.role.is_support())
            && strike_plans(&mut setup.scenario, side)
        {
            eprintln!(
                "note: its fighting units all have written plans; this is what it would order without those"
            );
            scheme = first_plan(&setup.scenario)?;
        }
        let scenario = &setup.scenario;
        let order = OperationOrder::new(&setup.terrain, scenario, side, unit, &scheme);
        if let Some(path) = &self.sketch {
            files::write(path, &order.sketch_png(framing)).into_diagnostic()?;
        }
        if self.json { outputs::print_json(&order.document()) } else { outputs::print(order) }
    }
}

/// Takes the written plans of `side` out. Gives whether it had any.
fn strike_plans(scenario: &mut Scenario, side: SideId) -> bool {
    let is_own = |plan: &mut Plan| scenario.units[plan.unit.index()].side == side;
    scenario.conduct.plans.extract_if(.., is_own).count() > 0
}

/// The unit of `side` that is called `name` and has a computer commander.
fn appointed(scenario: &Scenario, side: SideId, name: &str) -> miette::Result<UnitId> {
    let appointments = scenario.conduct.appointments.iter().filter(|one| one.temperament.is_some());
    let units = appointments
        .map(|one| (one.unit, &scenario.units[one.unit.index()]))
        .filter(|one| one.1.side == side);
    let found = units.clone().find(|one| one.1.name.eq_ignore_ascii_case(name.trim()));
    found.map(|one| one.0).ok_or_else(|| {
        let names: Vec<&str> = units.map(|one| one.1.name.as_str()).collect();
        let help = if names.is_empty() {
            "give it one under `[[commands]]`".to_owned()
        } else {
            format!("choose among {}", names.join(", "))
        };
        miette!(
            help = help,
            "--unit: {} has no unit `{name}` with a computer commander of its own",
            scenario.sides[side.index()].name
        )
    })
}
