//! `defilade map`, and the flags that it shares with `defilade terrain map`.

use std::path::{Path, PathBuf};

use defilade_base::{Tick, files};
use defilade_record::{Recording, RunFolder};
use defilade_report::Framing;
use defilade_terrain::Terrain;
use miette::{IntoDiagnostic, ensure, miette};

use crate::{inputs, outputs};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade map first-try --at 15m
  defilade map first-try --at end --center 50.005,11.4925 --span 1.5 -o objective.png")]
pub struct Args {
    /// A folder that `defilade run` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The moment to draw: seconds (900), units (15m, 1h30m), H:MM:SS, or `end`
    #[arg(long, value_name = "TIME", default_value = "end", value_parser = time, allow_hyphen_values = true)]
    at: Tick,

    #[command(flatten)]
    picture: Picture,

    /// The file to write [default: DIR/map-H-MM-SS.png]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let folder = RunFolder::new(&self.folder);
        let recording = Recording::open(&folder).into_diagnostic()?;
        let end = recording.end();
        let time = if self.at == Tick::NEVER { end } else { self.at };
        ensure!(
            time <= end,
            "{}: --at {time} is after the recording's end at {end}; name an earlier time, or `end`",
            self.folder.display()
        );
        let path = self.output.unwrap_or_else(|| folder.map(time));
        outputs::claim(&path, self.force)?;
        Picture::check_name(&path)?;
        let terrain = Terrain::load(&folder.terrain()).into_diagnostic()?;
        ensure!(
            terrain.grid().frame == recording.header().frame,
            "{}: the battle was fought on another map; put that one back",
            folder.terrain().display()
        );
        let png = defilade_report::battle_png(&terrain, &recording, time, self.picture.framing(&terrain)?);
        let scenario = &recording.header().scenario;
        let names =
            scenario.units.iter().map(|unit| &unit.name).chain(scenario.sides.iter().map(|side| &side.name));
        let mut names = names.chain(scenario.objectives.iter().map(|objective| &objective.name));
        if let Some(name) = names.find(|name| !defilade_report::can_letter(name)) {
            eprintln!("warning: the map's typeface lacks letters of `{name}`; report.html shows them");
        }
        files::write(&path, &png).into_diagnostic()?;
        outputs::print(format_args!("Wrote {}", path.display()))
    }
}

/// Reads a time, with `end` as [`Tick::NEVER`].
fn time(text: &str) -> Result<Tick, String> {
    match text.trim().to_lowercase().as_str() {
        "end" => Ok(Tick::NEVER),
        _ => text.parse().map_err(|cause| format!("{cause}, or `end`")),
    }
}

/// The flags that say what a picture shows.
#[derive(clap::Args)]
pub struct Picture {
    /// The picture's width in pixels, from 400 to 8000
    #[arg(long, value_name = "PX", default_value_t = 1600, allow_hyphen_values = true)]
    width: u32,

    /// The middle of a close-up, as LAT,LON, MGRS or a name on the map
    #[arg(long, value_name = "POSITION", requires = "span", allow_hyphen_values = true)]
    center: Option<String>,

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
        let Some((center, span_km)) = self.center.as_ref().zip(self.span) else { return Ok(framing) };
        let center = inputs::place(terrain, "--center", center)?;
        framing.around(center, span_km * 1000.0).map_err(|cause| miette!("--span {span_km}: {cause}"))
    }
}
