//! `defilade terrain map`

use std::path::PathBuf;

use defilade_base::files;
use miette::IntoDiagnostic;

use crate::commands::map::Picture;
use crate::{inputs, outputs};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade terrain map bayreuth.terrain -o bayreuth.png
  defilade terrain map bayreuth.terrain --center 50.0183,11.5011 --span 1.5 -o village.png")]
pub struct Args {
    /// A terrain file, or the name of a bundled terrain
    terrain: PathBuf,

    #[command(flatten)]
    picture: Picture,

    #[command(flatten)]
    output: outputs::Output,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let path = self.output.path()?;
        Picture::check_name(path)?;
        let terrain = inputs::terrain(&self.terrain)?;
        let png = defilade_report::terrain_png(&terrain, self.picture.framing(&terrain)?);
        files::write(path, &png).into_diagnostic()?;
        outputs::print(format_args!("Wrote {}", path.display()))
    }
}
