//! `defilade terrain generate`

use defilade_base::LatLon;
use defilade_gis::generate::{Recipe, Style, generate};
use defilade_terrain::{PlaceKind, Structure, Surface, Terrain};
use miette::IntoDiagnostic;

use crate::outputs::{self, Output};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  defilade terrain generate --size 10 --seed 7 --style mountain -o alps.terrain"
)]
pub struct Args {
    /// The side of the square in kilometers, from 0.1 to 160
    #[arg(long, value_name = "KM", default_value_t = 10.0, allow_hyphen_values = true)]
    size: f32,

    /// Any whole number from 0; the same seed, size and style give the same country
    #[arg(long, value_name = "N", default_value_t = 1, allow_hyphen_values = true)]
    seed: u64,

    /// The landscape: rolling, mountain or plain
    #[arg(long, default_value_t)]
    style: Style,

    /// The side of a cell in meters
    #[arg(long, value_name = "M", default_value_t = 10.0, allow_hyphen_values = true)]
    cell: f32,

    /// Where on the Earth to put the map, as LAT,LON or MGRS [default: 45.6,-32.36, in the Atlantic]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    center: Option<LatLon>,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let path = self.output.path()?;
        let mut recipe = Recipe::new(self.size, self.seed);
        recipe.style = self.style;
        recipe.cell_m = self.cell;
        recipe.center = self.center.unwrap_or(recipe.center);
        let terrain = generate(&recipe).into_diagnostic()?;
        terrain.save(path).into_diagnostic()?;
        outputs::print(format_args!(
            "{}: {} km of {} country around {}\n{}",
            path.display(),
            self.size,
            self.style,
            terrain.features().name,
            describe(&terrain)
        ))
    }
}

/// The figures by which one would choose between seeds.
fn describe(terrain: &Terrain) -> String {
    let features = terrain.features();
    let low_m = terrain.heights().iter().copied().fold(f32::INFINITY, f32::min);
    let high_m = terrain.heights().iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let wooded = terrain.surfaces().iter().filter(|&&surface| surface == Surface::Forest).count();
    format!(
        "heights {low_m:.0} to {high_m:.0} m, forest {}%, towns and villages {}, buildings {}, bridges {}, fords {}",
        100 * wooded / terrain.surfaces().len(),
        features.places.iter().filter(|place| place.kind <= PlaceKind::Village).count(),
        features.buildings.len(),
        features.roads.iter().filter(|road| road.structure == Structure::Bridge).count(),
        features.fords.len(),
    )
}
