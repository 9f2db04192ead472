//! `defilade map`, and the flags that it shares with `defilade terrain map`.

use std::path::{Path, PathBuf};

use defilade_base::{Tick, files};
use defilade_record::{Recording, RunFolder};
use defilade_report::{Framing, Sequence, Subject};
use defilade_terrain::Terrain;
use miette::{IntoDiagnostic, ensure, miette};

use crate::{inputs, outputs};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("period").multiple(true), after_help = "Examples:
  defilade map first-try --at 15m
  defilade map first-try --at end --center 45.6,-32.36 --span 1.5 -o objective.png
  defilade map first-try --unit \"blue 2/A/1\" --from 5m --every 1m --at 16m")]
pub struct Args {
    /// A folder that `defilade run` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The moment to draw, or the last of them: seconds (900), units (15m, 1h30m), H:MM:SS, or `end`
    #[arg(long, value_name = "TIME", default_value = "end", value_parser = time, allow_hyphen_values = true)]
    at: Tick,

    /// Draw a frame this often, up to 24 of them on one sheet
    #[arg(long, value_name = "TIME", group = "period", allow_hyphen_values = true)]
    every: Option<Tick>,

    /// When the frames, or the unit's way, begin [default: 0]
    #[arg(long, value_name = "TIME", requires = "period", allow_hyphen_values = true)]
    from: Option<Tick>,

    /// Frame the picture on this unit's way and what it fires at, as 2/A or "blue 2/A"
    #[arg(long, value_name = "NAME", group = "period", conflicts_with_all = ["center", "span"])]
    unit: Option<String>,

    /// That unit's side, where several have one of its name
    #[arg(long, value_name = "NAME", requires = "unit")]
    side: Option<String>,

    #[command(flatten)]
    picture: Picture,

    /// The file to write [default: DIR/map-H-MM-SS.png, or DIR/frames-H-MM-SS.png with --every]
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
        let (from, time) = (self.from.unwrap_or_default(), moment(&self.folder, &recording, self.at)?);
        ensure!(from <= time, "--from {from} is after the last moment to draw, {time}; name an earlier time");
        let sequence = self.every.map(|every| {
            Sequence::new(from, every.0, time).map_err(|cause| miette!("--every {every}: {cause}"))
        });
        let sequence = sequence.transpose()?;
        let subject = self.unit.map(|unit| subject(&self.folder, &recording, &unit, self.side.as_deref()));
        let subject = subject.transpose()?;
        let usual = if sequence.is_some() { folder.frames(time) } else { folder.map(time) };
        let path = self.output.unwrap_or(usual);
        outputs::claim(&path, self.force)?;
        Picture::check_name(&path)?;
        let terrain = Terrain::load(&folder.terrain()).into_diagnostic()?;
        ensure!(
            terrain.grid().frame == recording.header().frame,
            "{}: the battle was fought on another map; put that one back",
            folder.terrain().display()
        );
        let mut framing = self.picture.framing(&terrain)?;
        if let Some(subject) = subject {
            framing = framing.following(&recording, subject.unit, from, time);
        }
        let png = match &sequence {
            Some(sequence) => defilade_report::sequence_png(&terrain, &recording, sequence, framing),
            None => defilade_report::battle_png(&terrain, &recording, time, framing),
        };
        let scenario = &recording.header().scenario;
        let names =
            scenario.units.iter().map(|unit| &unit.name).chain(scenario.sides.iter().map(|side| &side.name));
        let names = names.chain(scenario.objectives.iter().map(|objective| &objective.name));
        let mut names = names.chain(scenario.conduct.measures.iter().map(|measure| &measure.name));
        if let Some(name) = names.find(|name| !defilade_report::can_letter(name)) {
            eprintln!("warning: the map's typeface lacks letters of `{name}`; report.html shows them");
        }
        files::write(&path, &png).into_diagnostic()?;
        outputs::print(format_args!("Wrote {}", path.display()))
    }
}

/// The time that `--at` means in the recording from `folder`.
pub fn moment(folder: &Path, recording: &Recording, at: Tick) -> miette::Result<Tick> {
    let end = recording.end();
    let time = if at == Tick::NEVER { end } else { at };
    ensure!(
        time <= end,
        "{}: --at {time} is after the recording's end at {end}; name an earlier time, or `end`",
        folder.display()
    );
    Ok(time)
}

/// What `--unit` and `--side` name in the recording from `folder`.
pub fn subject(
    folder: &Path,
    recording: &Recording,
    unit: &str,
    side: Option<&str>,
) -> miette::Result<Subject> {
    Subject::find(recording, unit, side).map_err(|cause| miette!("{}: {cause}", folder.display()))
}

/// Reads a time, with `end` as [`Tick::NEVER`].
pub fn time(text: &str) -> Result<Tick, String> {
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
