//! One module for each command.

mod analyze;
mod arena;
mod bench;
mod c2sim;
mod calibrate;
mod completions;
mod dis;
mod experiment;
mod explain;
mod export;
mod fields;
mod intervisibility;
mod los;
pub mod map;
mod plan;
mod play;
mod positions;
mod profile;
mod recon;
mod resume;
mod route;
mod run;
mod scenario;
mod terrain;
mod validate;
mod viewshed;

/// What to do.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Open the station: plan, fight and review in a browser
    Play(play::Args),
    /// Fight a battle, and write its recording and report
    Run(run::Args),
    /// Go on with a run that was stopped
    Resume(resume::Args),
    /// Print the computer commander's plan as a five-paragraph order, and draw its sketch
    Plan(plan::Args),
    /// Play commanders against each other over maps and seeds, for their win rates
    Arena(arena::Args),
    /// Fight a scenario or a study many times, and report what can be concluded
    Experiment(experiment::Args),
    /// Verify the engine on set-ups whose answers are known
    Validate(validate::Args),
    /// Fit the aggregates' coefficients to battles at entity level, or compare the two levels
    Calibrate(calibrate::Args),
    /// Time the standard battles on this machine
    Bench(bench::Args),
    /// Make and check scenarios
    #[command(subcommand, after_help = "Example:\n  defilade scenario check river-crossing")]
    Scenario(scenario::Command),
    /// Build, invent, inspect and draw maps
    #[command(subcommand, after_help = "Example:\n  defilade terrain generate --size 10 -o country.terrain")]
    Terrain(terrain::Command),
    /// Record, replay, list and import DIS traffic, and start or stop an exercise
    #[command(subcommand, after_help = "Example:\n  defilade dis dump exercise.pcap")]
    Dis(dis::Command),
    /// Draw one moment of a recorded battle, or a sequence of them, as a PNG
    Map(map::Args),
    /// Say what a unit of a recorded battle was doing at a time, and why
    Explain(explain::Args),
    /// Write a recorded battle's tracks and events as CSV
    Export(export::Args),
    /// Add C2SIM orders to a scenario, and write C2SIM reports of a run
    #[command(
        subcommand,
        after_help = "Example:\n  defilade c2sim order battle.toml order.xml -o ordered.toml"
    )]
    C2sim(c2sim::Command),
    /// Test lines of sight between pairs of places
    Los(los::Args),
    /// Map what one or many observers can see
    Viewshed(viewshed::Args),
    /// Find fastest, road, concealed or observing routes between places
    Route(route::Args),
    /// Analyze a map: a terrain estimate, and its layers for a GIS
    Analyze(analyze::Args),
    /// Find hull-down, turret-down, concealed, observation, overwatch and battle positions
    Positions(positions::Args),
    /// Plan a route that sees the most of an area soonest
    Recon(recon::Args),
    /// Show the ground along a line, and its dead ground
    Profile(profile::Args),
    /// Map fields of fire by weapon range, and dead ground
    Fields(fields::Args),
    /// Measure how much of one area is seen from another
    Intervisibility(intervisibility::Args),
    /// Print the thresholds and weights that --rules can change
    #[command(after_help = "Example:\n  defilade rules > rules.toml")]
    Rules,
    /// Print the OpenAPI document of the station
    #[command(after_help = "Example:\n  defilade api > openapi.json")]
    Api,
    /// Print the script by which a shell completes commands and flags
    Completions(completions::Args),
}

impl Command {
    /// Carries it out.
    pub fn run(self) -> miette::Result<()> {
        match self {
            Self::Play(args) => args.run(),
            Self::Run(args) => args.run(),
            Self::Resume(args) => args.run(),
            Self::Plan(args) => args.run(),
            Self::Arena(args) => args.run(),
            Self::Experiment(args) => args.run(),
            Self::Validate(args) => args.run(),
            Self::Calibrate(args) => args.run(),
            Self::Bench(args) => args.run(),
            Self::Scenario(command) => command.run(),
            Self::Terrain(command) => command.run(),
            Self::Dis(command) => command.run(),
            Self::Map(args) => args.run(),
            Self::Explain(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::C2sim(command) => command.run(),
            Self::Los(args) => args.run(),
            Self::Viewshed(args) => args.run(),
            Self::Route(args) => args.run(),
            Self::Analyze(args) => args.run(),
            Self::Positions(args) => args.run(),
            Self::Recon(args) => args.run(),
            Self::Profile(args) => args.run(),
            Self::Fields(args) => args.run(),
            Self::Intervisibility(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Api => crate::outputs::print_json(&defilade_station::openapi()),
            Self::Rules => crate::outputs::print(defilade_analysis::Rules::BUNDLED_TOML.trim_end()),
        }
    }
}
