//! `defilade terrain build`

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use defilade_gis::import::{self, BoundingBox, BuildOptions, HeightUnit, Legend};
use miette::IntoDiagnostic;

use super::info::Info;
use crate::outputs;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  defilade terrain build --dem N49E011.hgt.zip N50E011.hgt.zip \\\n    \
                        --features bayreuth.osm.pbf --bbox 11.48,49.97,11.61,50.05 -o bayreuth.terrain")]
pub struct Args {
    /// Elevation: SRTM .hgt (zipped too) or GeoTIFF; where files overlap, the finest wins
    #[arg(long, value_name = "FILE", required = true, num_args = 1..)]
    dem: Vec<PathBuf>,

    /// OpenStreetMap data: .osm.pbf, .osm or .osm.gz
    #[arg(long, value_name = "FILE", num_args = 1..)]
    features: Vec<PathBuf>,

    /// Land-cover GeoTIFFs, which fill in where no features are mapped; they need --legend
    #[arg(long, value_name = "FILE", num_args = 1..)]
    landcover: Vec<PathBuf>,

    /// What the codes in --landcover mean
    #[arg(long, value_name = "NAME", value_parser = legends())]
    legend: Option<String>,

    /// The area to cover, in degrees [default: all of the elevation data]
    #[arg(long, value_name = "W,S,E,N", allow_hyphen_values = true)]
    bbox: Option<BoundingBox>,

    /// The side of a cell in meters
    #[arg(long, value_name = "M", default_value_t = 10.0, allow_negative_numbers = true)]
    cell: f32,

    /// The coordinate system of files that name none, as an EPSG code or a PROJ string
    #[arg(long, value_name = "EPSG:N")]
    crs: Option<String>,

    /// The unit of heights in GeoTIFFs that name none [default: m]
    #[arg(long, value_name = "UNIT", value_enum)]
    height_unit: Option<Unit>,

    /// The map's title [default: its chief place]
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,

    /// A credit to show wherever the map is shown; may be repeated
    #[arg(long, value_name = "TEXT")]
    credit: Vec<String>,

    #[command(flatten)]
    output: outputs::Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Unit {
    M,
    Ft,
    UsFt,
}

fn legends() -> PossibleValuesParser {
    Legend::all().iter().map(|legend| PossibleValue::new(legend.name()).help(legend.title())).into()
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let path = self.output.path()?;
        let mut options = BuildOptions::new(self.dem);
        options.features = self.features;
        options.landcover = self.landcover;
        options.legend = self.legend.as_deref().and_then(Legend::named);
        options.bbox = self.bbox;
        options.cell_m = self.cell;
        options.crs = self.crs;
        options.height_unit = self.height_unit.map(|unit| match unit {
            Unit::M => HeightUnit::Meter,
            Unit::Ft => HeightUnit::Foot,
            Unit::UsFt => HeightUnit::UsSurveyFoot,
        });
        options.name = self.name;
        options.credits = self.credit;

        let built = import::build(&options).into_diagnostic()?;
        built.terrain.save(path).into_diagnostic()?;
        outputs::print(built.account.join("\n"))?;
        outputs::print(format_args!("\n{}\n\nWrote {}", Info::of(&built.terrain), path.display()))?;
        built.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(())
    }
}
