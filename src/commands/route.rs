//! `defilade route`: ways between pairs of places.

use std::path::PathBuf;

use defilade_analysis::{Preference, RouteTask, Survey, TacticalRoute};
use defilade_base::Vec2;
use defilade_gis::export::{Feature, Shape};
use defilade_report::Sketch;
use defilade_terrain::MobilityClass;
use miette::{IntoDiagnostic, ensure, miette};
use rayon::prelude::*;

use crate::flags::{self, Desk, MapFlags, ThreatFlags};
use crate::layers::LayerOutput;
use crate::table;

/// Alternatives keep this share of their distance apart, unless told otherwise.
const APART_SHARE: f32 = 0.1;

const EXAMPLES: &str = "Examples:
  defilade route map.terrain --from 49.98,11.52 --to 50.02,11.58 --mobility tracked -o route.geojson
  defilade route map.terrain --pairs pairs.csv --mobility foot -o routes.geojson
  defilade route map.terrain --from Harsdorf --to Altenplos --mobility tracked --prefer concealed \\
      --threat-area Neudrossenfeld 500 --width company --count 2 -o routes.geojson --map routes.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    ground: MapFlags,

    /// A CSV table with the columns from_lat, from_lon, to_lat and to_lon
    #[arg(long, value_name = "FILE")]
    #[arg(required_unless_present_any = ["from", "to"], conflicts_with_all = ["from", "to", "count"])]
    pairs: Option<PathBuf>,

    /// The start of a single route, as LAT,LON, MGRS or a name on the map
    #[arg(long, value_name = "PLACE", requires = "to", allow_hyphen_values = true)]
    from: Option<String>,

    /// Its goal
    #[arg(long, value_name = "PLACE", requires = "from", allow_hyphen_values = true)]
    to: Option<String>,

    /// How the mover goes: foot, wheeled, tracked or amphibious
    #[arg(long, value_name = "CLASS")]
    mobility: MobilityClass,

    /// What kind of route
    #[arg(long, value_enum, default_value_t = Prefer::Fastest)]
    prefer: Prefer,

    #[command(flatten)]
    threats: ThreatFlags,

    /// The mover's height, in meters
    #[arg(long, value_name = "M", default_value = "1.8", value_parser = flags::height_m, allow_hyphen_values = true)]
    height: f32,

    /// The width that the unit needs, in meters or as an echelon such as company
    #[arg(long, value_name = "WIDTH", allow_hyphen_values = true)]
    width: Option<String>,

    /// Find up to this many distinct routes between the two places
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=12))]
    count: Option<u8>,

    /// Keep each route this many meters from those before it [default with --count: a tenth of the distance]
    #[arg(long, value_name = "M", value_parser = flags::distance_m, allow_hyphen_values = true)]
    apart: Option<f32>,

    #[command(flatten)]
    output: LayerOutput,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Prefer {
    /// The least time
    Fastest,
    /// On roads wherever that can be done
    RoadMarch,
    /// Out of the threats' sight
    Concealed,
    /// With the threats in sight, or without any, the goal
    Observing,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        self.output.claim()?;
        let has_others = self.count.is_some() || self.pairs.is_some();
        ensure!(
            has_others || self.apart.is_none(),
            "--apart keeps several routes apart; add --count, or use --pairs"
        );
        let desk = self.ground.open()?;
        let (analyst, pairs) = (desk.analyst(), self.ends(&desk)?);
        let width_m =
            self.width.as_ref().map(|text| flags::frontage_m(analyst.rules, "--width", text)).transpose()?;
        let room = width_m.map(|width_m| {
            analyst.room(&Survey::new(&desk.terrain, Survey::FOR_PEOPLE), self.mobility, width_m)
        });
        let mut task = analyst.route_task(self.mobility, self.prefer.into());
        (task.threats, task.height_m) = (self.threats.on(&desk)?, self.height);
        (task.frontage, task.apart_m) = (room.as_ref().zip(width_m), self.apart.unwrap_or(0.0));
        let is_blind = self.prefer == Prefer::Concealed && task.threats.is_empty();
        ensure!(!is_blind, "a concealed route must be hidden from something; {}", ThreatFlags::HINT);

        let routes = self.find(&desk, &mut task, &pairs).into_diagnostic()?;
        let features: Vec<Feature> = routes.par_iter().map(|route| feature(&task, route.as_ref())).collect();
        let sketch = || {
            let mut sketch = Sketch::new(analyst.ground);
            routes.iter().flatten().for_each(|way| sketch.route(&way.route.points, way.route.time_s));
            sketch.threats(&task.threats, pairs.first().map_or(Vec2::ZERO, |(from, to)| from.midpoint(*to)));
            sketch
        };
        self.output.write(
            &desk.terrain,
            &features,
            ("Routes", sketch),
            &(self.summary(&task, &routes) + &self.obstruction(&desk, &pairs, &routes)),
        )
    }

    fn ends(&self, desk: &Desk) -> miette::Result<Vec<(Vec2, Vec2)>> {
        match (&self.pairs, &self.from, &self.to) {
            (Some(path), ..) => table::pairs(path, &desk.terrain),
            (_, Some(from), Some(to)) => Ok(vec![(desk.place("--from", from)?, desk.place("--to", to)?)]),
            _ => Err(miette!("give --from and --to, or --pairs")),
        }
    }

    fn find(
        &self,
        desk: &Desk,
        task: &mut RouteTask,
        pairs: &[(Vec2, Vec2)],
    ) -> Result<Vec<Option<TacticalRoute>>, defilade_analysis::Error> {
        let analyst = desk.analyst();
        if let (Some(count), &[(from, to)]) = (self.count, pairs) {
            task.apart_m = self.apart.unwrap_or(APART_SHARE * from.distance(to));
            let found = analyst.alternatives(task, from, to, count.into())?;
            return Ok(if found.is_empty() { vec![None] } else { found.into_iter().map(Some).collect() });
        }
        if self.apart.is_none() {
            return pairs.par_iter().map(|&(from, to)| analyst.route(task, from, to, &[])).collect();
        }
        let mut routes: Vec<Option<TacticalRoute>> = Vec::new();
        for &(from, to) in pairs {
            let earlier: Vec<_> = routes.iter().flatten().map(|way| &way.route).collect();
            routes.push(analyst.route(task, from, to, &earlier)?);
        }
        Ok(routes)
    }

    /// What is wrong with an end of a single route that was not found, if anything is.
    fn obstruction(&self, desk: &Desk, pairs: &[(Vec2, Vec2)], routes: &[Option<TacticalRoute>]) -> String {
        let (&[(from, to)], [None]) = (pairs, routes) else { return String::new() };
        let (ground, mobility) = (desk.analyst().ground, desk.analyst().mobility.of(self.mobility));
        let stuck =
            [("start", from), ("goal", to)].into_iter().find(|(_, at)| !ground.can_stand(mobility, *at));
        stuck.map_or(String::new(), |(end, at)| match desk.terrain.surface_at(at) {
            surface if mobility.on_surface(surface) > 0.0 => format!(": the {end} is too steep, or blocked"),
            surface => format!(": the ground at the {end} is {}", surface.name()),
        })
    }

    fn summary(&self, task: &RouteTask, routes: &[Option<TacticalRoute>]) -> String {
        let told = |way: &TacticalRoute| {
            let mut text =
                format!("{:.2} km in {:.1} minutes", way.route.length_m / 1000.0, way.route.time_s / 60.0);
            let notes = [
                (!task.threats.is_empty(), way.exposed_m, "in a threat's sight"),
                (task.frontage.is_some(), way.cramped_m, "too narrow"),
            ];
            for (_, length_m, words) in notes.into_iter().filter(|note| note.0) {
                text += &format!(", {length_m:.0} m {words}");
            }
            text
        };
        match (routes, self.count) {
            ([None], _) => format!("there is no way for {} movers", self.mobility.name()),
            ([Some(way)], None) => told(way),
            (_, None) => format!("a way for {} of {} pairs", routes.iter().flatten().count(), routes.len()),
            (_, Some(count)) => {
                let lines: String = routes.iter().flatten().map(|way| format!("\n  {}", told(way))).collect();
                format!("{} of {count} distinct ways{lines}", routes.len())
            }
        }
    }
}

impl From<Prefer> for Preference {
    fn from(prefer: Prefer) -> Self {
        match prefer {
            Prefer::Fastest => Self::Fastest,
            Prefer::RoadMarch => Self::RoadMarch,
            Prefer::Concealed => Self::Concealed,
            Prefer::Observing => Self::Observing,
        }
    }
}

fn feature(task: &RouteTask, way: Option<&TacticalRoute>) -> Feature {
    let mut feature = Feature::new(way.map(|way| Shape::Line(way.route.points.clone())))
        .with("mobility", task.class.name())
        .with_number("length_m", way.map(|way| way.route.length_m), 1)
        .with_number("time_s", way.map(|way| way.route.time_s), 1);
    let Some(way) = way else { return feature };
    let lengths = [
        (true, "road_m", way.road_m),
        (!task.threats.is_empty(), "exposed_m", way.exposed_m),
        (task.frontage.is_some(), "cramped_m", way.cramped_m),
        (task.apart_m > 0.0, "crowded_m", way.crowded_m),
    ];
    for (_, name, length_m) in lengths.into_iter().filter(|length| length.0) {
        feature = feature.with_number(name, length_m, 0);
    }
    feature.with_numbers("arrivals_s", &way.route.arrivals_s, 1)
}
