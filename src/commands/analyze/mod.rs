//! `defilade analyze`

mod rasters;
mod vectors;

use std::path::{Path, PathBuf};

use defilade_analysis::{Estimate, Marker, Mission};
use defilade_terrain::MobilityClass;
use miette::{IntoDiagnostic, ensure};

use crate::flags::{self, Desk, MapFlags};
use crate::outputs;

const PAGE: &str = "estimate.html";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade analyze map.terrain -o analysis
  defilade analyze map.terrain --from 50.001,11.566 --to Muckenreuth --width battalion -o analysis")]
pub struct Args {
    #[command(flatten)]
    ground: MapFlags,

    /// Where the force starts, as LAT,LON, MGRS or a name on the map
    #[arg(long, value_name = "PLACE", requires = "to", allow_hyphen_values = true)]
    from: Option<String>,

    /// Its objective
    #[arg(long, value_name = "PLACE", requires = "from", allow_hyphen_values = true)]
    to: Option<String>,

    /// How the force moves: foot, wheeled or tracked
    #[arg(long, value_name = "CLASS", default_value = "tracked")]
    mobility: MobilityClass,

    /// The force's frontage, in meters or as an echelon [default: 500, a company]
    #[arg(long, value_name = "WIDTH", allow_hyphen_values = true)]
    width: Option<String>,

    /// An objective for the scored layers; repeat it for several [default: --to]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    objective: Vec<String>,

    /// A friendly force for the scored layers; repeat it for several [default: --from]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    friendly: Vec<String>,

    /// An enemy force for the scored layers; repeat it for several [default: --to]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    enemy: Vec<String>,

    /// A place to draw fields of fire from; repeat it for several [default: --to and the best key heights]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    observer: Vec<String>,

    /// The folder for the results
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Replace an earlier analysis in that folder
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let folder = self.output.as_path();
        let is_ours = |folder: &Path| [PAGE, rasters::SLOPE].iter().any(|name| folder.join(name).exists());
        outputs::claim_folder(folder, is_ours(folder), "analysis", self.force)?;
        let desk = self.ground.open()?;
        let analyst = desk.analyst();
        let estimate = analyst.estimate(&self.mission(&desk)?).into_diagnostic()?;

        // The page goes first and comes last, so that it is never found beside files of another analysis.
        let page = folder.join(PAGE);
        ensure!(
            !page.exists() || std::fs::remove_file(&page).is_ok(),
            "{}: cannot replace it",
            page.display()
        );
        let (rasters, vectors) = rayon::join(
            || rasters::write(&analyst, &estimate, folder),
            || vectors::write(&desk.terrain, &estimate, folder),
        );
        rasters.and(vectors).into_diagnostic()?;
        let rules = self.ground.rules.iter().flat_map(|path| path.file_name());
        let notes: Vec<String> =
            rules.map(|name| format!("The thresholds are changed by {}.", name.display())).collect();
        defilade_report::write_estimate(analyst.ground, &estimate, &notes, &page).into_diagnostic()?;
        outputs::print(format_args!("{}\nEstimate: {}", summary(&estimate), page.display()))
    }

    fn mission(&self, desk: &Desk) -> miette::Result<Mission> {
        let mut mission = Mission::new(self.mobility);
        if let Some((from, to)) = self.from.as_ref().zip(self.to.as_ref()) {
            let ends = [desk.place("--from", from)?, desk.place("--to", to)?];
            ensure!(ends[0] != ends[1], "--from and --to are one place, so there is no direction");
            mission.direction = Some(ends);
        }
        if let Some(width) = &self.width {
            mission.frontage_m = flags::frontage_m(desk.analyst().rules, "--width", width)?;
        }
        let markers = |flag: &str, texts: &[String]| -> miette::Result<Vec<Marker>> {
            Ok(desk.places(flag, texts)?.into_iter().map(|at| Marker::new(at, 1.0)).collect())
        };
        mission.situation.objectives = markers("--objective", &self.objective)?;
        mission.situation.friends = markers("--friendly", &self.friendly)?;
        mission.situation.enemies = markers("--enemy", &self.enemy)?;
        mission.observers = desk.places("--observer", &self.observer)?;
        Ok(mission)
    }
}

fn summary(estimate: &Estimate) -> String {
    let counts = [
        ("Ridges", estimate.landforms.ridges.len()),
        ("valleys", estimate.landforms.valleys.len()),
        ("corridors", estimate.corridors.len()),
        ("chokepoints", estimate.chokepoints.len()),
        ("key terrain", estimate.key_terrain.len()),
    ];
    let counts = counts.map(|(noun, count)| format!("{noun} {count}")).join(", ");
    match (estimate.mission.direction, estimate.avenues.len()) {
        (None, _) => format!("{counts}. For avenues, give --from and --to."),
        (_, 0) => format!(
            "{counts}. There is no way for {} movers from --from to --to.",
            estimate.mission.class.name()
        ),
        (_, avenues) => match estimate.avenues[0].short_m {
            None => format!("{counts}, avenues {avenues}."),
            Some(short_m) => format!(
                "{counts}, avenues {avenues}. --to cannot be reached: they end {short_m:.0} m from it."
            ),
        },
    }
}
