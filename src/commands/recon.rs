//! `defilade recon`

use defilade_analysis::{Area, Recon, ReconStop, ReconTask};
use defilade_base::Vec2;
use defilade_gis::export::Feature;
use defilade_report::Sketch;
use defilade_terrain::MobilityClass;
use miette::IntoDiagnostic;

use crate::flags::{self, Desk, MapFlags};
use crate::layers::{self, LayerOutput};

#[derive(clap::Args)]
#[command(after_help = "Example:
  defilade recon map.terrain --from Theta --near Altenplos --radius 1500 -o recon.geojson --map recon.png")]
pub struct Args {
    #[command(flatten)]
    ground: MapFlags,

    /// Where the scout starts, as LAT,LON, MGRS or a name on the map
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: String,

    /// The middle of the area to be seen
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    near: String,

    /// How far that area reaches, in meters
    #[arg(long, value_name = "M", default_value = "1000", value_parser = flags::radius_m, allow_hyphen_values = true)]
    radius: f32,

    /// How the scout moves: foot, wheeled, tracked or amphibious
    #[arg(long, value_name = "CLASS", default_value = "wheeled")]
    mobility: MobilityClass,

    /// The height of its eye, in meters [default: 2.5, or on foot 1.7]
    #[arg(long, value_name = "M", value_parser = flags::height_m, allow_hyphen_values = true)]
    eye: Option<f32>,

    /// The height of what it looks for, in meters
    #[arg(long, value_name = "M", default_value = "2", value_parser = flags::height_m, allow_hyphen_values = true)]
    target: f32,

    /// How far it makes that out, in meters
    #[arg(long, value_name = "M", default_value = "1500", value_parser = flags::distance_m, allow_hyphen_values = true)]
    range: f32,

    /// The most meters to go [default: until more would show too little]
    #[arg(long, value_name = "M", value_parser = flags::distance_m, allow_hyphen_values = true)]
    length: Option<f32>,

    #[command(flatten)]
    output: LayerOutput,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        self.output.claim()?;
        let desk = self.ground.open()?;
        let area = Area::new(desk.place("--near", &self.near)?, self.radius);
        let mut task = ReconTask::new(desk.place("--from", &self.from)?, area, self.mobility);
        task.eye_m = self.eye.unwrap_or(if self.mobility == MobilityClass::Foot { 1.7 } else { task.eye_m });
        (task.target_m, task.range_m) = (self.target, self.range);
        task.most_length_m = self.length.unwrap_or(task.most_length_m);
        let recon = desk.analyst().recon(&task).into_diagnostic()?;

        let sketch = || {
            let mut sketch = Sketch::new(desk.analyst().ground);
            sketch.area(area, "Area to be seen");
            recon.iter().for_each(|recon| sketch.recon(recon));
            sketch
        };
        let (features, summary) = match &recon {
            Some(recon) => (legs(&desk, recon), summary(&recon.stops)),
            None => (Vec::new(), why_none(&desk, &task)),
        };
        self.output.write(&desk.terrain, &features, ("Reconnaissance", sketch), &summary)
    }
}

/// A line for each leg, with the totals at its end.
fn legs(desk: &Desk, recon: &Recon) -> Vec<Feature> {
    let leg = |(number, stops): (u32, &[ReconStop])| {
        let (span, stop) = (stops[0].point..=stops[1].point, stops[1]);
        let points: &[Vec2] = &recon.points[span.clone()];
        layers::located(layers::line(points).with("leg", number), &desk.terrain, stop.at)
            .with_number("total_m", stop.distance_m, 0)
            .with_number("time_s", stop.time_s, 0)
            .with_number("seen", stop.seen, 3)
            .with_numbers("arrivals_s", &recon.arrivals_s[span], 1)
    };
    (1..).zip(recon.stops.windows(2)).map(leg).collect()
}

fn summary(stops: &[ReconStop]) -> String {
    let ReconStop { distance_m, time_s, seen, .. } = stops[stops.len() - 1];
    let (km, minutes, percent) = (distance_m / 1000.0, time_s / 60.0, 100.0 * seen);
    match stops.len() - 1 {
        0 => {
            format!("the scout sees {percent:.0}% of the area from its start, and can get to no view of more")
        }
        1 => format!("1 leg of {km:.1} km in {minutes:.0} minutes sees {percent:.0}% of the area"),
        legs => format!("{legs} legs, {km:.1} km in {minutes:.0} minutes, see {percent:.0}% of the area"),
    }
}

fn why_none(desk: &Desk, task: &ReconTask) -> String {
    let (analyst, Area { center, radius_m }) = (desk.analyst(), task.area);
    match analyst.ground.nearest_standing(analyst.mobility.of(MobilityClass::Foot), center, radius_m) {
        None => "the area is empty: it has no ground that anyone could be on".to_owned(),
        Some(_) => format!("there is no way for {} movers to a view of the area", task.class.name()),
    }
}
