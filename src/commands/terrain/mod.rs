//! `defilade terrain ...`

mod build;
mod export;
mod generate;
mod info;
mod map;

/// What to do with a map.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Build a terrain from elevation and OpenStreetMap files
    Build(build::Args),
    /// Invent a square of country
    Generate(generate::Args),
    /// Say where a terrain lies and what is on it
    Info(info::Args),
    /// Write one layer as a GeoTIFF
    Export(export::Args),
    /// Draw a topographic map as a PNG
    Map(map::Args),
}

impl Command {
    /// Carries it out.
    pub fn run(self) -> miette::Result<()> {
        match self {
            Self::Build(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Info(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::Map(args) => args.run(),
        }
    }
}
