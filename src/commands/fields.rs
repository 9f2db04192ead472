//! `defilade fields`

use defilade_report::Sketch;
use miette::IntoDiagnostic;

use super::los::Heights;
use crate::flags::MapFlags;
use crate::layers::{self, LayerOutput};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  defilade fields map.terrain --at 50.005,11.4925 -o fields.geojson --map fields.png"
)]
pub struct Args {
    #[command(flatten)]
    ground: MapFlags,

    /// Where the weapons stand, as LAT,LON, MGRS or a name on the map; repeat it for a unit's several places
    #[arg(long, value_name = "PLACE", required = true, allow_hyphen_values = true)]
    at: Vec<String>,

    #[command(flatten)]
    heights: Heights,

    #[command(flatten)]
    output: LayerOutput,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        self.output.claim()?;
        let desk = self.ground.open()?;
        let (analyst, places) = (desk.analyst(), desk.places("--at", &self.at)?);
        let fields =
            analyst.fields_of_fire(&places, self.heights.eye, self.heights.target).into_diagnostic()?;
        let [seen_km2, dead_km2] = [false, true].map(|is_dead| {
            let patches = fields.iter().filter(|patch| patch.class.is_dead == is_dead);
            patches.fold(0.0, |sum, patch| sum + patch.area_m2 / 1e6)
        });
        let sketch = || {
            let mut sketch = Sketch::new(analyst.ground);
            sketch.fields_of_fire(&places, &fields);
            sketch
        };
        let summary =
            format!("{seen_km2:.2} km² can be fired on, and {dead_km2:.2} km² within range is dead ground");
        let features: Vec<_> = fields.iter().map(layers::field).collect();
        self.output.write(&desk.terrain, &features, ("Fields of fire", sketch), &summary)
    }
}
