//! `defilade positions`

use defilade_analysis::{Area, Position, Posture, Search, Threat};
use defilade_base::math;
use defilade_report::Sketch;
use defilade_terrain::MobilityClass;
use miette::{IntoDiagnostic, bail, ensure};

use crate::flags::{self, Desk, MapFlags, ThreatFlags};
use crate::layers::{self, LayerOutput};

/// A person can wait for a finer search than a mind in a battle can.
const EFFORT: usize = 40_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  defilade positions map.terrain --kind hull-down --threat 50.005,11.4925 --near 50.0,11.52 --radius 600 -o p.geojson
  defilade positions map.terrain --kind observation --threat-area Altenplos 800 --near Aichen -o p.geojson
  defilade positions map.terrain --kind overwatch --bound 50.0,11.52 50.003,11.51 --near 50.0,11.52 -o p.geojson
  defilade positions map.terrain --kind battle --engagement-area 50.0,11.51 400 --near Muckenreuth \\
      -o p.geojson --map p.png")]
pub struct Args {
    #[command(flatten)]
    ground: MapFlags,

    /// What kind of position
    #[arg(long, value_enum)]
    kind: Kind,

    /// The middle of the ground to search, as LAT,LON, MGRS or a name on the map
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    near: String,

    /// How far from there to search, in meters
    #[arg(long, value_name = "M", default_value = "500", value_parser = flags::radius_m, allow_hyphen_values = true)]
    radius: f32,

    #[command(flatten)]
    threats: ThreatFlags,

    /// For overwatch: the bound to be covered
    #[arg(long, value_names = ["FROM", "TO"], num_args = 2, allow_hyphen_values = true, action = clap::ArgAction::Set)]
    bound: Option<Vec<String>>,

    /// For a battle position: the ground to be covered by fire
    #[arg(long, value_names = ["PLACE", "RADIUS"], num_args = 2, allow_hyphen_values = true, action = clap::ArgAction::Set)]
    engagement_area: Option<Vec<String>>,

    /// The most positions to give [default: 10, or 4 for a battle position]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=500))]
    count: Option<u16>,

    /// The least distance between two, in meters
    #[arg(long, value_name = "M", default_value = "50", value_parser = flags::distance_m, allow_hyphen_values = true)]
    spacing: f32,

    /// From where they must be reachable [default: --near]
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: Option<String>,

    #[command(flatten)]
    vehicle: Vehicle,

    #[command(flatten)]
    output: LayerOutput,
}

#[derive(clap::Args)]
struct Vehicle {
    /// How the vehicle or soldier moves: foot, wheeled, tracked or amphibious
    #[arg(long, value_name = "CLASS", default_value = "tracked")]
    mobility: MobilityClass,

    /// The top of the hull, in meters [default: 1.5, or on foot 1.2]
    #[arg(long, value_name = "M", value_parser = flags::height_m, allow_hyphen_values = true)]
    hull: Option<f32>,

    /// The height of the sight and gun, in meters [default: 2.5, or on foot 1.7]
    #[arg(long, value_name = "M", value_parser = flags::height_m, allow_hyphen_values = true)]
    eye: Option<f32>,

    /// How far the gun dips, in degrees
    #[arg(long, value_name = "DEG", default_value = "9", value_parser = angle_deg, allow_hyphen_values = true)]
    depression: f32,

    /// How far the gun rises, in degrees
    #[arg(long, value_name = "DEG", default_value = "20", value_parser = angle_deg, allow_hyphen_values = true)]
    elevation: f32,

    /// How far the weapon reaches, or an observer sees, in meters
    #[arg(long, value_name = "M", default_value = "3000", value_parser = flags::distance_m, allow_hyphen_values = true)]
    range: f32,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// The hull is behind ground or a building, and the gun bears on the threats
    HullDown,
    /// All is hidden, but the commander sees the threats from the hatch
    TurretDown,
    /// Hidden from the threats; best where it still sees them through foliage
    Concealed,
    /// An observation post that sees the most of the threats
    Observation,
    /// Covers a --bound by fire
    Overwatch,
    /// A place for each vehicle of a unit, which together cover an --engagement-area
    Battle,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::HullDown => "hull-down position",
            Self::TurretDown => "turret-down position",
            Self::Concealed => "concealed position",
            Self::Observation => "observation post",
            Self::Overwatch => "overwatch position",
            Self::Battle => "firing position",
        }
    }
}

/// The enemy's eyes are then at the edge, which is nearer than the enemy may be.
fn warn_of_the_edge(desk: &Desk, area: Area, threats: &[Threat]) {
    const LEAST_M: f32 = 600.0;
    for threat in threats {
        if let &Threat::Bearing(degrees) = threat
            && !desk
                .terrain
                .grid()
                .contains(area.center + math::heading_of(degrees) * (area.radius_m + LEAST_M))
        {
            eprintln!(
                "warning: the map ends within {LEAST_M} m on bearing {degrees}, so that threat is put at its edge"
            );
        }
    }
}

fn angle_deg(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|degrees| (0.0..=90.0).contains(degrees)).ok_or("give degrees from 0 to 90")
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        self.output.claim()?;
        ensure!(
            self.bound.is_some() == (self.kind == Kind::Overwatch),
            "--kind overwatch and --bound go together"
        );
        let is_battle = self.kind == Kind::Battle;
        ensure!(
            self.engagement_area.is_some() == is_battle,
            "--kind battle and --engagement-area go together"
        );
        let desk = self.ground.open()?;
        let (analyst, search, mut threats) = (desk.analyst(), self.search(&desk)?, self.threats.on(&desk)?);
        let bound = desk.places("--bound", self.bound.as_deref().unwrap_or_default())?;
        warn_of_the_edge(&desk, search.area, &threats);
        let mut covered = String::new();
        let found = match (self.kind, &self.engagement_area) {
            (Kind::Overwatch, _) => analyst.overwatch(&search, [bound[0], bound[1]], &threats),
            (_, Some(words)) => {
                ensure!(
                    threats.is_empty(),
                    "a battle position takes the enemy to be in its --engagement-area; give no threats"
                );
                let area = desk.area("--engagement-area", words)?;
                threats.push(Threat::Area(area));
                analyst.battle_position(&search, area).map(|found| {
                    covered =
                        format!("; together they cover {:.0}% of the engagement area", 100.0 * found.covered);
                    found.positions
                })
            }
            _ if threats.is_empty() => {
                bail!("{}s are found against threats; {}", self.kind.noun(), ThreatFlags::HINT)
            }
            (Kind::HullDown, _) => analyst.positions(Posture::HullDown, &search, &threats),
            (Kind::TurretDown, _) => analyst.positions(Posture::TurretDown, &search, &threats),
            (Kind::Concealed, _) => analyst.positions(Posture::Concealed, &search, &threats),
            _ => analyst.observation_posts(&search, &threats),
        };
        let found = found.into_diagnostic()?;

        let feature = |(rank, position): (u32, &Position)| {
            layers::point(&desk.terrain, position.at)
                .with("rank", rank)
                .with("posture", position.posture.name())
                .with_number("score", position.score, 2)
                .with_number("facing_deg", math::bearing_of(position.facing), 0)
                .with_number("gun_deg", position.gun_deg, 1)
                .with_number("sees", position.sees, 2)
                .with_number("open_to", position.open_to, 2)
        };
        let sketch = || {
            let mut sketch = Sketch::new(analyst.ground);
            sketch.area(search.area, "Ground searched");
            sketch.positions(&found);
            sketch.threats(&threats, search.area.center);
            sketch.bound(&bound);
            sketch
        };
        let noun = self.kind.noun();
        let summary = match found.as_slice() {
            [] => self.why_none(&desk, &search),
            [best, ..] => {
                let place = defilade_report::whereabouts(&desk.terrain, best.at);
                format!(
                    "{} {noun}{}, the best {place}{covered}",
                    found.len(),
                    if found.len() > 1 { "s" } else { "" }
                )
            }
        };
        let features: Vec<_> = (1..).zip(&found).map(feature).collect();
        let title = format!("{}{}s", noun[..1].to_uppercase(), &noun[1..]);
        self.output.write(&desk.terrain, &features, (&title, sketch), &summary)
    }

    fn search(&self, desk: &Desk) -> miette::Result<Search> {
        let Vehicle { mobility, hull, eye, depression, elevation, range } = self.vehicle;
        let mut search = Search::new(Area::new(desk.place("--near", &self.near)?, self.radius));
        let usual = if mobility == MobilityClass::Foot { (1.2, 1.7) } else { (search.hull_m, search.eye_m) };
        // One height that is given keeps the other in proportion.
        search.eye_m = eye.or(hull.map(|hull_m| hull_m + usual.1 - usual.0)).unwrap_or(usual.1);
        search.hull_m = hull.unwrap_or(search.eye_m * usual.0 / usual.1);
        search.from = self.from.as_ref().map(|text| desk.place("--from", text)).transpose()?;
        (search.class, search.depression_deg, search.elevation_deg) = (mobility, depression, elevation);
        (search.range_m, search.spacing_m, search.effort) = (range, self.spacing, EFFORT);
        search.count = self.count.unwrap_or(if self.kind == Kind::Battle { 4 } else { 10 }).into();
        Ok(search)
    }

    fn why_none(&self, desk: &Desk, search: &Search) -> String {
        let (analyst, Area { center, radius_m }, class) = (desk.analyst(), search.area, search.class.name());
        let Some(ground) =
            analyst.ground.nearest_standing(analyst.mobility.of(search.class), center, radius_m)
        else {
            return format!("the area is empty: it has no ground for {class} movers");
        };
        if search
            .from
            .is_some_and(|from| !analyst.router.connected(analyst.ground.edits, search.class, from, ground))
        {
            return format!("there is no way for {class} movers from --from to the area");
        }
        format!(
            "there is no {} within {radius_m} m; try a larger --radius, or another place",
            self.kind.noun()
        )
    }
}
