//! `los`: lines of sight between pairs of places.

use std::path::{Path, PathBuf};

use defilade_base::{Vec2, files};
use defilade_terrain::fine::{FineGround, Subject};
use defilade_terrain::sight::Spot;
use defilade_terrain::{Ground, Terrain};
use miette::{IntoDiagnostic, miette};
use rayon::prelude::*;
use serde::Serialize;

use crate::flags::{self, EditFlags};
use crate::{inputs, outputs, table};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade los map.terrain --from 50.001,11.566 --to 50.005,11.4925
  defilade los map.terrain --from Altdorf --to Neudorf --fine-ground 1
  defilade los map.terrain --pairs pairs.csv --eye 2.5 --target 1.8 -o sight.csv")]
pub struct Args {
    /// A terrain file, or the name of a bundled one
    terrain: PathBuf,

    /// A CSV file with the columns from_lat,from_lon,to_lat,to_lon or from_mgrs,to_mgrs
    #[arg(long, value_name = "FILE", required_unless_present_any = ["from", "to"], conflicts_with_all = ["from", "to"])]
    pairs: Option<PathBuf>,

    /// Where one observer stands: LAT,LON, MGRS or the name of a place on the map
    #[arg(long, value_name = "PLACE", requires = "to", allow_hyphen_values = true)]
    from: Option<String>,

    /// Where its target stands
    #[arg(long, value_name = "PLACE", requires = "from", allow_hyphen_values = true)]
    to: Option<String>,

    #[command(flatten)]
    heights: Heights,

    #[command(flatten)]
    edits: EditFlags,

    /// Add the folds, hedges and undergrowth that hide a moving target in a battle with this seed
    #[arg(long, value_name = "SEED")]
    fine_ground: Option<u64>,

    /// A catalog file with other figures for --fine-ground [default: the bundled ones]
    #[arg(long, value_name = "FILE", requires = "fine_ground")]
    catalog: Option<PathBuf>,

    /// The CSV file to write [default: print the answers]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace the file if it exists
    #[arg(long, requires = "output")]
    force: bool,

    /// Print the answers as JSON
    #[arg(long)]
    json: bool,
}

/// The `--eye` and `--target` flags.
#[derive(clap::Args)]
pub struct Heights {
    /// The eye's height above the ground, in meters
    #[arg(long, value_name = "M", default_value = "2", value_parser = flags::height_m, allow_hyphen_values = true)]
    pub eye: f32,

    /// The target's height above the ground, in meters
    #[arg(long, value_name = "M", default_value = "2", value_parser = flags::height_m, allow_hyphen_values = true)]
    pub target: f32,
}

/// One row of the result.
#[derive(Serialize)]
struct Answer {
    from_lat: f64,
    from_lon: f64,
    to_lat: f64,
    to_lon: f64,
    visible: f64,
    exposed: f64,
    distance_m: f64,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        if let Some(path) = &self.output {
            outputs::claim(path, self.force)?;
        }
        let terrain = inputs::terrain(&self.terrain)?;
        let pairs = self.pairs(&terrain)?;
        let (fine, edits) = (self.fine_figures()?, self.edits.on(&terrain)?);
        let answers: Vec<Answer> = pairs
            .par_iter()
            .map(|&(from, to)| self.answer(terrain.edited(&edits), &fine, from, to))
            .collect();
        if let Some(path) = &self.output {
            let table = as_csv(&answers)?;
            files::write(path, table.as_bytes()).into_diagnostic()?;
        }
        match (&self.output, self.pairs.is_some(), self.json) {
            (_, true, true) => outputs::print_json(&answers),
            (_, false, true) => outputs::print_json(&answers[0]),
            (_, false, false) => outputs::print(answers[0].in_words()),
            (Some(path), true, false) => outputs::print(summary(&answers, path)),
            (None, true, false) => outputs::print(as_csv(&answers)?.trim_end()),
        }
    }

    fn pairs(&self, terrain: &Terrain) -> miette::Result<Vec<(Vec2, Vec2)>> {
        let place = |flag: &str, place: &Option<String>| {
            inputs::place(terrain, flag, place.as_ref().ok_or_else(|| miette!("give {flag}, or --pairs"))?)
        };
        match &self.pairs {
            Some(path) => table::pairs(path, terrain),
            None => Ok(vec![(place("--from", &self.from)?, place("--to", &self.to)?)]),
        }
    }

    fn fine_figures(&self) -> miette::Result<FineGround> {
        Ok(match (self.fine_ground, &self.catalog) {
            (None, _) => FineGround::default(),
            (Some(_), None) => defilade_scenario::bundled_catalog().fine_ground.clone(),
            (Some(_), Some(path)) => defilade_scenario::load_catalog(path)?.fine_ground,
        })
    }

    fn answer(&self, ground: Ground<'_>, fine: &FineGround, from: Vec2, to: Vec2) -> Answer {
        let (eye, target) = (Spot::new(from, self.heights.eye), Spot::new(to, self.heights.target));
        let (terrain, mut sight) = (ground.terrain, ground.sight(eye, target));
        if let Some(seed) = self.fine_ground {
            sight = fine.lessen(terrain, seed, eye, Subject::new(target), sight);
        }
        let rounded = |value: f64, per_unit: f64| (value * per_unit).round() / per_unit;
        let [start, end] = [from, to].map(|at| terrain.grid().frame.lat_lon(at));
        Answer {
            from_lat: rounded(start.lat, 1e6),
            from_lon: rounded(start.lon, 1e6),
            to_lat: rounded(end.lat, 1e6),
            to_lon: rounded(end.lon, 1e6),
            visible: rounded(sight.light.into(), 1e3),
            exposed: rounded(sight.exposed.into(), 1e3),
            distance_m: rounded(from.distance(to).into(), 10.0),
        }
    }
}

impl Answer {
    fn in_words(&self) -> String {
        let at = format!("at {:.0} m", self.distance_m);
        let shows = format!("{:.0}% of the target's height shows", 100.0 * self.exposed);
        match (self.visible, self.exposed) {
            (0.0, 0.0) => format!("Hidden {at}: ground or a building is in the way."),
            (0.0, _) => format!("Hidden {at}: foliage is in the way."),
            (1.0, _) => format!("Visible {at}: {shows}."),
            (light, _) => {
                format!("Visible {at} through foliage, in {:.0}% of full light: {shows}.", 100.0 * light)
            }
        }
    }
}

fn as_csv(answers: &[Answer]) -> miette::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    answers.iter().try_for_each(|answer| writer.serialize(answer)).into_diagnostic()?;
    String::from_utf8(writer.into_inner().into_diagnostic()?).into_diagnostic()
}

fn summary(answers: &[Answer], path: &Path) -> String {
    let visible = answers.iter().filter(|answer| answer.visible > 0.0).count();
    format!("Wrote {}: the target can be seen in {visible} of {} rows.", path.display(), answers.len())
}
