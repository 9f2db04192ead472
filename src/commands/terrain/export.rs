//! `defilade terrain export`

use std::path::PathBuf;

use defilade_gis::export::write_geotiff;
use miette::IntoDiagnostic;

use crate::{inputs, outputs};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  defilade terrain export bayreuth.terrain --layer surface -o surface.tif")]
pub struct Args {
    /// A terrain file, or the name of a bundled terrain
    terrain: PathBuf,

    /// What to write
    #[arg(long, value_enum, default_value_t = Layer::Elevation)]
    layer: Layer,

    #[command(flatten)]
    output: outputs::Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Layer {
    /// The height of the ground in meters
    Elevation,
    /// What covers each cell, in the codes that `terrain info` lists
    Surface,
    /// The height of foliage above the ground in meters
    Canopy,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let path = self.output.path()?;
        let terrain = inputs::terrain(&self.terrain)?;
        let grid = terrain.grid();
        let written = match self.layer {
            Layer::Elevation => write_geotiff(path, grid, terrain.heights()),
            Layer::Canopy => write_geotiff(path, grid, terrain.canopy()),
            Layer::Surface => {
                let codes: Vec<u8> = terrain.surfaces().iter().map(|&surface| surface as u8).collect();
                write_geotiff(path, grid, &codes)
            }
        };
        written.into_diagnostic()?;
        outputs::print(format_args!("Wrote {}: {} by {} cells", path.display(), grid.cols, grid.rows))
    }
}
