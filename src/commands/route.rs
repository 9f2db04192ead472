//! `defilade route`: the fastest ways between pairs of places, as GeoJSON.

use std::path::PathBuf;
use std::sync::Arc;

use defilade_base::{Frame, LatLon, Vec2, files};
use defilade_route::{Route, Router};
use defilade_terrain::{Edits, MobilityClass, MobilityTable, Terrain};
use miette::{IntoDiagnostic, miette};
use rayon::prelude::*;
use serde::Serialize;

use crate::outputs::{self, Output};
use crate::{inputs, table};

const EXAMPLES: &str = "Examples:
  defilade route map.terrain --from 49.98,11.52 --to 50.02,11.58 --mobility tracked -o route.geojson
  defilade route map.terrain --pairs pairs.csv --mobility foot -o routes.geojson";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A terrain file, or the name of a bundled one
    terrain: PathBuf,

    /// A CSV table with the columns from_lat, from_lon, to_lat and to_lon
    #[arg(long, value_name = "FILE")]
    #[arg(required_unless_present_any = ["from", "to"], conflicts_with_all = ["from", "to"])]
    pairs: Option<PathBuf>,

    /// The start of a single route, as LAT,LON, MGRS or a name on the map
    #[arg(long, value_name = "PLACE", requires = "to", allow_hyphen_values = true)]
    from: Option<String>,

    /// Its goal
    #[arg(long, value_name = "PLACE", requires = "from", allow_hyphen_values = true)]
    to: Option<String>,

    /// How the mover goes: foot, wheeled or tracked
    #[arg(long, value_name = "CLASS")]
    mobility: MobilityClass,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let path = self.output.path()?;
        let terrain = Arc::new(inputs::terrain(&self.terrain)?);
        let pairs = self.ends(&terrain)?;
        let (router, edits) = (Router::new(terrain.clone(), MobilityTable::bundled()), Edits::default());
        let routes: Vec<Option<Route>> =
            pairs.par_iter().map(|&(from, to)| router.route(&edits, self.mobility, from, to)).collect();

        let feature =
            |route: &Option<Route>| Feature::new(&terrain.grid().frame, self.mobility, route.as_ref());
        let collection = FeatureCollection {
            attribution: &terrain.features().attribution,
            features: routes.par_iter().map(feature).collect(),
        };
        files::write_with(path, |file| Ok(serde_json::to_writer(file, &collection)?)).into_diagnostic()?;
        outputs::print(format_args!("{}: {}", path.display(), summary(&routes)))
    }

    fn ends(&self, terrain: &Terrain) -> miette::Result<Vec<(Vec2, Vec2)>> {
        if let Some(path) = &self.pairs {
            return table::pairs(path, terrain);
        }
        let place = |flag: &str, place: &Option<String>| {
            inputs::place(terrain, flag, place.as_ref().ok_or_else(|| miette!("give {flag}, or --pairs"))?)
        };
        Ok(vec![(place("--from", &self.from)?, place("--to", &self.to)?)])
    }
}

fn summary(routes: &[Option<Route>]) -> String {
    match routes {
        [Some(route)] => format!("{:.2} km in {:.1} minutes", route.length_m / 1000.0, route.time_s / 60.0),
        [None] => "there is no way".to_owned(),
        _ => format!("a way for {} of {} pairs", routes.iter().flatten().count(), routes.len()),
    }
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct FeatureCollection<'a> {
    attribution: &'a [String],
    features: Vec<Feature>,
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature {
    properties: Properties,
    geometry: Option<LineString>,
}

#[derive(Serialize)]
struct Properties {
    mobility: MobilityClass,
    length_m: Option<f64>,
    time_s: Option<f64>,
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct LineString {
    /// Longitude, then latitude.
    coordinates: Vec<[f64; 2]>,
}

impl Feature {
    fn new(frame: &Frame, mobility: MobilityClass, route: Option<&Route>) -> Self {
        let tenths = |value: f32| (f64::from(value) * 10.0).round() / 10.0;
        // Seven decimals are about a centimeter.
        let position = |&at: &Vec2| {
            let LatLon { lat, lon } = frame.lat_lon(at);
            [lon, lat].map(|degrees| (degrees * 1e7).round() / 1e7)
        };
        Self {
            properties: Properties {
                mobility,
                length_m: route.map(|route| tenths(route.length_m)),
                time_s: route.map(|route| tenths(route.time_s)),
            },
            geometry: route
                .map(|route| LineString { coordinates: route.points.iter().map(position).collect() }),
        }
    }
}
