//! Flags that the commands which read the ground share.

use std::path::PathBuf;
use std::sync::Arc;

use defilade_analysis::{Analyst, Area, Direction, Rules, Threat};
use defilade_base::{Vec2, files};
use defilade_route::Router;
use defilade_terrain::{Ditch, Edits, MobilityTable, Terrain};
use miette::{IntoDiagnostic, ensure, miette};

use crate::inputs;

/// Farther than any map reaches.
const MOST_DISTANCE_M: f32 = 2_000_000.0;

/// A map with its edits, and what it takes to read it.
pub struct Desk {
    pub terrain: Arc<Terrain>,
    edits: Edits,
    router: Router,
    rules: Rules,
}

impl Desk {
    pub fn analyst(&self) -> Analyst<'_> {
        Analyst::new(self.terrain.edited(&self.edits), MobilityTable::bundled(), &self.router, &self.rules)
    }

    /// The point that a flag gives.
    pub fn place(&self, flag: &str, text: &str) -> miette::Result<Vec2> {
        inputs::place(&self.terrain, flag, text)
    }

    /// The points that a repeated flag gives.
    pub fn places(&self, flag: &str, texts: &[String]) -> miette::Result<Vec<Vec2>> {
        texts.iter().map(|text| self.place(flag, text)).collect()
    }

    /// The area that a flag gives as a place and a radius.
    pub fn area(&self, flag: &str, words: &[String]) -> miette::Result<Area> {
        let [place, radius] = words else {
            return Err(miette!("{flag}: give a place and a radius in meters"));
        };
        Ok(Area::new(
            self.place(flag, place)?,
            radius_m(radius).map_err(|cause| miette!("{flag} {radius}: {cause}"))?,
        ))
    }
}

/// The map, its edits and the rules.
#[derive(clap::Args)]
pub struct MapFlags {
    /// A terrain file, or the name of a bundled one
    terrain: PathBuf,

    #[command(flatten)]
    edits: EditFlags,

    /// A TOML file that changes thresholds and weights; `defilade rules` prints them all
    #[arg(long, value_name = "FILE", display_order = 802)]
    pub rules: Option<PathBuf>,
}

impl MapFlags {
    pub fn open(&self) -> miette::Result<Desk> {
        let rules = match &self.rules {
            Some(path) => Rules::with(&files::read_text(path).into_diagnostic()?)
                .map_err(|cause| miette!("{}: {cause}", path.display()))?,
            None => Rules::bundled().clone(),
        };
        let terrain = Arc::new(inputs::terrain(&self.terrain)?);
        let router = Router::new(terrain.clone(), MobilityTable::bundled());
        Ok(Desk { edits: self.edits.on(&terrain)?, terrain, router, rules })
    }
}

/// Changes to the map, for this one question.
#[derive(clap::Args)]
pub struct EditFlags {
    /// Take the bridge at this place to be down; repeat it for several
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, display_order = 800)]
    dropped_bridge: Vec<String>,

    /// Take an anti-tank ditch to run between these places; repeat it for several
    #[arg(long, value_names = ["FROM", "TO"], num_args = 2, allow_hyphen_values = true, display_order = 801)]
    ditch: Vec<String>,
}

impl EditFlags {
    pub fn on(&self, terrain: &Terrain) -> miette::Result<Edits> {
        let mut edits = Edits::default();
        for text in &self.dropped_bridge {
            let spans =
                defilade_scenario::find_bridge(terrain, inputs::place(terrain, "--dropped-bridge", text)?);
            for span in spans.map_err(|cause| miette!("--dropped-bridge {text}: {cause}"))? {
                edits.drop_bridge(span);
            }
        }
        for [from, to] in self.ditch.as_chunks().0 {
            let ends = (inputs::place(terrain, "--ditch", from)?, inputs::place(terrain, "--ditch", to)?);
            ensure!(ends.0 != ends.1, "--ditch {from} {to}: its two ends are one place");
            edits.dig(Ditch::new(ends.0, ends.1));
        }
        Ok(edits)
    }
}

/// Where the enemy is. Each flag can be repeated, and they can be mixed.
#[derive(clap::Args)]
pub struct ThreatFlags {
    /// An enemy at this place; repeat it for several
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    threat: Vec<String>,

    /// An enemy somewhere within this many meters of a place
    #[arg(long, value_names = ["PLACE", "RADIUS"], num_args = 2, allow_hyphen_values = true)]
    threat_area: Vec<String>,

    /// An enemy in this direction: degrees from grid north, or a point of the compass such as northeast
    #[arg(long, value_name = "BEARING", value_parser = bearing_deg, allow_hyphen_values = true)]
    threat_direction: Vec<f32>,
}

impl ThreatFlags {
    /// What to tell a user who gave none.
    pub const HINT: &str = "give --threat, --threat-area or --threat-direction";

    pub fn on(&self, desk: &Desk) -> miette::Result<Vec<Threat>> {
        let places = self.threat.iter().map(|text| desk.place("--threat", text).map(Threat::Place));
        let areas =
            self.threat_area.chunks(2).map(|words| desk.area("--threat-area", words).map(Threat::Area));
        places
            .chain(areas)
            .chain(self.threat_direction.iter().map(|&degrees| Ok(Threat::Bearing(degrees))))
            .collect()
    }
}

fn bearing_deg(text: &str) -> Result<f32, &'static str> {
    const LETTERS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
    let word = text.to_lowercase().replace([' ', '-'], "");
    let named = Direction::ALL
        .into_iter()
        .find(|point| [point.name(), LETTERS[point.index()]].contains(&word.as_str()));
    let degrees = || {
        text.trim().trim_end_matches('°').parse().ok().filter(|degrees| (-360.0..=360.0).contains(degrees))
    };
    let found = named.map(|point| 45.0 * point.index() as f32).or_else(degrees);
    found.ok_or("give degrees from 0 to 360, or a point of the compass such as northeast")
}

/// Reads meters, with or without `m`, or kilometers with `km`.
fn meters(text: &str) -> Option<f32> {
    let text = text.trim();
    let (number, unit_m) =
        text.strip_suffix("km").map_or((text.strip_suffix('m').unwrap_or(text), 1.0), |km| (km, 1000.0));
    number.trim_end().parse::<f32>().ok().map(|count| count * unit_m)
}

/// Reads a distance above 0.
pub fn distance_m(text: &str) -> Result<f32, &'static str> {
    let distance_m = meters(text).filter(|&distance_m| 0.0 < distance_m && distance_m <= MOST_DISTANCE_M);
    distance_m.ok_or("give a distance in meters above 0, such as 500 or 1.5km")
}

/// Reads the radius of an area.
pub fn radius_m(text: &str) -> Result<f32, &'static str> {
    match meters(text) {
        Some(radius_m) if radius_m <= 0.0 => Err("that area is empty; give a radius in meters above 0"),
        _ => distance_m(text),
    }
}

/// Reads a height above the ground.
pub fn height_m(text: &str) -> Result<f32, String> {
    /// Above any aircraft.
    const MOST_HEIGHT_M: f32 = 30_000.0;
    let height_m = text.parse().ok().filter(|height_m| (0.0..=MOST_HEIGHT_M).contains(height_m));
    height_m.ok_or_else(|| format!("give meters above the ground, from 0 to {MOST_HEIGHT_M}, such as 2.5"))
}

/// Reads a width in meters, or the name of an echelon, for the width that it needs.
pub fn frontage_m(rules: &Rules, flag: &str, text: &str) -> miette::Result<f32> {
    let echelons = rules.echelons();
    let named = echelons.iter().find(|echelon| echelon.0.eq_ignore_ascii_case(text.trim()));
    named.map(|echelon| echelon.1).or(distance_m(text).ok()).ok_or_else(|| {
        let names: Vec<&str> = echelons.iter().map(|echelon| echelon.0).collect();
        miette!("{flag} {text}: give meters, or one of {}", names.join(", "))
    })
}
