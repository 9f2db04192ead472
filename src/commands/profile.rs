//! `defilade profile`

use std::path::{Path, PathBuf};

use defilade_analysis::ProfilePoint;
use defilade_base::{Frame, files};
use miette::{IntoDiagnostic, ensure};
use serde::Serialize;

use super::los::Heights;
use crate::flags::MapFlags;
use crate::{layers, outputs};

#[derive(clap::Args)]
#[command(after_help = "Example:
  defilade profile map.terrain --from Hohberg --to 50.005,11.4925 -o profile.csv --picture profile.png")]
pub struct Args {
    #[command(flatten)]
    ground: MapFlags,

    /// Where the line starts and the observer stands, as LAT,LON, MGRS or a name on the map
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: String,

    /// A bend of the line; repeat it for several
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    via: Vec<String>,

    /// Where it ends
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    to: String,

    #[command(flatten)]
    heights: Heights,

    /// The CSV file to write
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Draw the profile as a PNG
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,

    /// Replace the files if they exist
    #[arg(long)]
    force: bool,
}

#[derive(Serialize)]
struct Row {
    distance_m: String,
    lat: String,
    lon: String,
    elevation_m: String,
    grade_percent: String,
    surface: &'static str,
    canopy_m: f32,
    building_m: String,
    visible: String,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        if let Some(path) = &self.output {
            outputs::check_format(path, &["csv", "txt"])?;
            outputs::claim(path, self.force)?;
        }
        let table = self.output.as_deref().unwrap_or(Path::new(""));
        self.picture.iter().try_for_each(|path| layers::claim_picture(path, table, self.force))?;
        let desk = self.ground.open()?;
        let [from, to] =
            [("--from", &self.from), ("--to", &self.to)].map(|(flag, text)| desk.place(flag, text));
        let line = [vec![from?], desk.places("--via", &self.via)?, vec![to?]].concat();
        let points =
            desk.analyst().profile(&line, self.heights.eye, self.heights.target).into_diagnostic()?;
        ensure!(points.len() > 1, "--from and --to are one place, so the line has no length");

        let picture = || defilade_report::profile_png(&desk.terrain, &points, self.heights.eye);
        let write_table = |path: &PathBuf| {
            files::write_with(path, |file| {
                let mut table = csv::Writer::from_writer(file);
                points
                    .iter()
                    .try_for_each(|point| table.serialize(Row::of(&desk.terrain.grid().frame, point)))?;
                table.flush()
            })
        };
        let written = outputs::with_picture(self.picture.as_deref(), picture, || {
            self.output.iter().try_for_each(write_table)
        });
        written.into_diagnostic()?;
        outputs::print(summary(&points))
    }
}

impl Row {
    fn of(frame: &Frame, point: &ProfilePoint) -> Self {
        let place = frame.lat_lon(point.at);
        Self {
            distance_m: format!("{:.1}", point.distance_m),
            lat: format!("{:.7}", place.lat),
            lon: format!("{:.7}", place.lon),
            elevation_m: format!("{:.2}", point.ground_m),
            grade_percent: format!("{:.1}", point.grade_percent),
            surface: point.surface.name(),
            canopy_m: point.canopy_m,
            building_m: format!("{:.1}", point.building_m),
            visible: format!("{:.3}", point.visible),
        }
    }
}

fn summary(points: &[ProfilePoint]) -> String {
    let heights_m = || points.iter().map(|point| point.ground_m);
    let (low_m, high_m) = (heights_m().fold(f32::MAX, f32::min), heights_m().fold(f32::MIN, f32::max));
    let climb_m: f32 = points.windows(2).map(|pair| (pair[1].ground_m - pair[0].ground_m).max(0.0)).sum();
    let steepest = points.iter().map(|point| point.grade_percent.abs()).fold(0.0, f32::max);
    let dead = 100 * points.iter().filter(|point| point.is_dead_ground).count() / points.len();
    format!(
        "{:.2} km between {low_m:.0} and {high_m:.0} m, with {climb_m:.0} m of climb and grades up to {steepest:.0}%. \
         From the start, {dead}% of it is dead ground.",
        points[points.len() - 1].distance_m / 1000.0
    )
}
