//! One module for each command.

mod export;
mod los;
mod map;
mod resume;
mod route;
mod run;
mod scenario;
mod terrain;
mod viewshed;

/// What to do.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Fight a battle, and write its recording and report
    Run(run::Args),
    /// Go on with a run that was stopped
    Resume(resume::Args),
    /// Make and check scenarios
    #[command(subcommand)]
    Scenario(scenario::Command),
    /// Build, invent, inspect and draw maps
    #[command(subcommand)]
    Terrain(terrain::Command),
    /// Draw one moment of a recorded battle as a PNG
    Map(map::Args),
    /// Write a recorded battle's tracks and events as CSV
    Export(export::Args),
    /// Test lines of sight between pairs of places
    Los(los::Args),
    /// Map what one or many observers can see
    Viewshed(viewshed::Args),
    /// Find the fastest routes between pairs of places
    Route(route::Args),
}

impl Command {
    /// Carries it out.
    pub fn run(self) -> miette::Result<()> {
        match self {
            Self::Run(args) => args.run(),
            Self::Resume(args) => args.run(),
            Self::Scenario(command) => command.run(),
            Self::Terrain(command) => command.run(),
            Self::Map(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::Los(args) => args.run(),
            Self::Viewshed(args) => args.run(),
            Self::Route(args) => args.run(),
        }
    }
}
