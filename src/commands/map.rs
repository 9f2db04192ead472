//! `defilade map`, and the flags that it shares with `defilade terrain map`.

use std::path::Path;

use defilade_base::LatLon;
use defilade_report::Framing;
use defilade_terrain::Terrain;
use miette::{ensure, miette};

use crate::inputs;

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        miette::bail!("this command is not built yet")
    }
}

/// The flags that say what a picture shows.
#[derive(clap::Args)]
pub struct Picture {
    /// The picture's width in pixels, from 400 to 8000
    #[arg(long, value_name = "PX", default_value_t = 1600, allow_hyphen_values = true)]
    width: u32,

    /// The middle of a close-up, as LAT,LON or MGRS
    #[arg(long, value_name = "POSITION", requires = "span", allow_hyphen_values = true)]
    center: Option<LatLon>,

    /// The close-up's width in kilometers
    #[arg(long, value_name = "KM", requires = "center", allow_hyphen_values = true)]
    span: Option<f32>,
}

impl Picture {
    /// Refuses a file name that promises another format.
    pub fn check_name(path: &Path) -> miette::Result<()> {
        let is_png = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
        ensure!(is_png, "{}: maps are drawn as PNG; end the name in .png", path.display());
        Ok(())
    }

    /// What the flags ask for on `terrain`.
    pub fn framing(&self, terrain: &Terrain) -> miette::Result<Framing> {
        let framing = Framing::new(self.width).map_err(|cause| miette!("--width {}: {cause}", self.width))?;
        let Some((center, span_km)) = self.center.zip(self.span) else { return Ok(framing) };
        let center = inputs::on_map(terrain, center).map_err(|cause| miette!("--center {cause}"))?;
        framing.around(center, span_km * 1000.0).map_err(|cause| miette!("--span {span_km}: {cause}"))
    }
}
