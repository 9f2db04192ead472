//! `defilade scenario new`

use std::path::{Component, Path, PathBuf};

use defilade_base::{Tick, files};
use defilade_scenario::{BattleKind, Brief, Force, Start, Troops};
use miette::{IntoDiagnostic, WrapErr, miette};

use crate::{inputs, outputs};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade scenario new --terrain river-crossing --kind meeting --blue company --red company -o meeting.toml
  defilade scenario new --terrain bayreuth.terrain --kind attack --blue battalion --red 2xcompany \\
      --from 50.001,11.566 --objective Neudrossenfeld -o attack.toml")]
pub struct Args {
    /// A terrain file, or the name of a bundled terrain
    #[arg(long)]
    terrain: PathBuf,

    /// `attack`: red holds the objective. `meeting`: both make for objectives between them
    #[arg(long, default_value = "attack")]
    kind: BattleKind,

    /// platoon, company, battalion, brigade, division or another bundled organization, or a multiple such
    /// as 3xbrigade
    #[arg(long, value_name = "SIZE")]
    blue: Force,

    /// Red's size, written as blue's is
    #[arg(long, value_name = "SIZE")]
    red: Force,

    /// Blue's troops: green, regular or veteran [default: regular]
    #[arg(long, value_name = "QUALITY", value_parser = Troops::read_quality)]
    blue_quality: Option<String>,

    /// Red's troops, written as blue's are
    #[arg(long, value_name = "QUALITY", value_parser = Troops::read_quality)]
    red_quality: Option<String>,

    /// Blue's way of fighting: dispersed or massed [default: dispersed]
    #[arg(long, value_name = "DOCTRINE", value_parser = Troops::read_doctrine)]
    blue_doctrine: Option<String>,

    /// Red's way of fighting, written as blue's is
    #[arg(long, value_name = "DOCTRINE", value_parser = Troops::read_doctrine)]
    red_doctrine: Option<String>,

    /// Chooses the ground, and is the battle's seed
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,

    /// Where blue starts: LAT,LON, MGRS or a place's name [default: out of sight of the objective]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    from: Option<String>,

    /// The objective, or the middle one of a meeting [default: a village or commanding ground]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    objective: Option<String>,

    /// The time limit [default: by the distance]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=43_200))]
    minutes: Option<u32>,

    /// clear, overcast, haze, fog, rain, storm or snow [default: clear and still]
    #[arg(long, value_name = "NAME", value_parser = Brief::read_weather)]
    weather: Option<String>,

    /// The largest units that are single objects: entity, company or battalion
    #[arg(long, value_name = "LEVEL", default_value = "entity")]
    resolution: defilade_model::Resolution,

    /// When it begins, as 2026-06-21T04:30 in local solar time, or with Z or an offset such as +02:00
    /// [default: full daylight throughout]
    #[arg(long, value_name = "DATETIME")]
    start: Option<Start>,

    #[command(flatten)]
    output: outputs::Output,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let path = self.output.path()?;
        let mut brief = Brief::new(self.kind, self.blue, self.red)?;
        (brief.seed, brief.from, brief.objective) = (self.seed, self.from, self.objective);
        brief.blue_troops = Troops { quality: self.blue_quality, doctrine: self.blue_doctrine };
        brief.red_troops = Troops { quality: self.red_quality, doctrine: self.red_doctrine };
        brief.time_limit = self.minutes.map(|minutes| Tick(60 * minutes));
        (brief.weather, brief.start, brief.resolution) = (self.weather, self.start, self.resolution);
        let terrain = inputs::terrain(&self.terrain)?;
        let name = seen_from(path, &self.terrain)?;
        let text = defilade_scenario::draft(&brief, terrain.into(), &name)
            .wrap_err_with(|| format!("{}: cannot make this battle", self.terrain.display()))?;
        files::write(path, text.as_bytes()).into_diagnostic()?;
        outputs::print(format_args!("Wrote {0}; fight it with: defilade run {0}", path.display()))
    }
}

/// What the file `scenario` must call `terrain`. Bundled names and absolute paths stay as they are.
pub fn seen_from(scenario: &Path, terrain: &Path) -> miette::Result<String> {
    let way = way_to(scenario, terrain);
    way.to_str()
        .map(str::to_owned)
        .ok_or_else(|| miette!("{}: a scenario cannot spell this path", way.display()))
}

fn way_to(scenario: &Path, terrain: &Path) -> PathBuf {
    if terrain.is_absolute() || !terrain.is_file() {
        return terrain.to_owned();
    }
    let real_folder = |file: &Path| outputs::real_path(file.parent().unwrap_or(file));
    let (folder, terrain_folder) = (real_folder(scenario), real_folder(terrain));
    let pairs = folder.components().zip(terrain_folder.components());
    let shared = pairs.take_while(|(ours, theirs)| ours == theirs).count();
    // Folders on two drives share nothing, and no relative path leads from one to the other.
    let up = folder.components().skip(shared).filter(|_| shared > 0).map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(terrain_folder.components().skip(shared)).collect();
    way.join(terrain.file_name().unwrap_or_default())
}
