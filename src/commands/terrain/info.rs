//! `defilade terrain info`

use std::fmt;
use std::path::PathBuf;

use defilade_base::{LatLon, Vec2, math, vec2};
use defilade_terrain::{Features, Grid, Place, PlaceKind, Structure, Surface, Terrain, WaterwayKind};
use serde::{Serialize, Serializer};

use crate::{inputs, outputs};

/// How many names the text lists; the JSON has them all.
const PLACES_SHOWN: usize = 8;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  defilade terrain info bayreuth.terrain")]
pub struct Args {
    /// A terrain file, or the name of a bundled terrain
    terrain: PathBuf,

    /// Print one JSON document, with every place name
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let info = Info::of(&inputs::terrain(&self.terrain)?);
        if self.json { outputs::print_json(&info) } else { outputs::print(info) }
    }
}

/// Where a terrain lies and what is on it.
#[derive(Serialize)]
pub(super) struct Info {
    name: String,
    epsg: u16,
    cell_m: f32,
    cols: u32,
    rows: u32,
    size_m: [f32; 2],
    /// West, south, east and north, in the zone's meters.
    bounds_utm: [f64; 4],
    /// West, south, east and north, in degrees.
    bbox: [f64; 4],
    center: LatLon,
    lowest_m: f32,
    highest_m: f32,
    #[serde(serialize_with = "as_map")]
    surfaces: Vec<(&'static str, u8)>,
    /// From 0 to 1.
    #[serde(serialize_with = "as_map")]
    surface_shares: Vec<(&'static str, f64)>,
    #[serde(flatten)]
    tally: Tally,
    places: Vec<Named>,
    attribution: Vec<String>,
}

#[derive(Serialize)]
struct Tally {
    roads_km: f32,
    bridges: usize,
    tunnels: usize,
    fords: usize,
    rivers_km: f32,
    streams_km: f32,
    buildings: usize,
}

#[derive(Serialize)]
struct Named {
    name: String,
    kind: PlaceKind,
    #[serde(flatten)]
    at: LatLon,
}

fn as_map<S: Serializer>(pairs: &[(&str, impl Serialize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

impl Info {
    pub(super) fn of(terrain: &Terrain) -> Self {
        let (grid, features) = (terrain.grid(), terrain.features());
        let [east_m, north_m] = grid.frame.utm(grid.size_m());
        let heights = terrain.heights().iter().copied();
        Self {
            name: features.name.clone(),
            epsg: grid.frame.zone.epsg(),
            cell_m: grid.cell_m,
            cols: grid.cols,
            rows: grid.rows,
            size_m: grid.size_m().into(),
            bounds_utm: [grid.frame.west_m, grid.frame.south_m, east_m, north_m],
            bbox: bbox(grid),
            center: place_of(grid, grid.size_m() / 2.0),
            lowest_m: heights.clone().fold(f32::INFINITY, f32::min),
            highest_m: heights.fold(f32::NEG_INFINITY, f32::max),
            surfaces: Surface::ALL.iter().map(|&surface| (surface.name(), surface as u8)).collect(),
            surface_shares: shares(terrain.surfaces()),
            tally: Tally::of(features),
            places: places(grid, &features.places),
            attribution: features.attribution.clone(),
        }
    }
}

impl Tally {
    fn of(features: &Features) -> Self {
        // Summing no floats gives -0, which would be printed with its sign.
        let add_km = |sum: f32, points: &Vec<Vec2>| sum + math::line_length(points) / 1000.0;
        let spans = |structure| features.roads.iter().filter(|road| road.structure == structure).count();
        let water_km = |kind| {
            let ways = features.waterways.iter().filter(|way| way.kind == kind);
            ways.map(|way| &way.points).fold(0.0, add_km)
        };
        Self {
            roads_km: features.roads.iter().map(|road| &road.points).fold(0.0, add_km),
            bridges: spans(Structure::Bridge),
            tunnels: spans(Structure::Tunnel),
            fords: features.fords.len(),
            rivers_km: water_km(WaterwayKind::River),
            streams_km: water_km(WaterwayKind::Stream),
            buildings: features.buildings.len(),
        }
    }
}

/// The place of a point, rounded to about a centimeter. Adding zero turns -0 into 0.
fn place_of(grid: &Grid, at: Vec2) -> LatLon {
    let place = grid.frame.lat_lon(at);
    let [lat, lon] = [place.lat, place.lon].map(|degrees| (degrees * 1e7).round() / 1e7 + 0.0);
    LatLon { lat, lon }
}

fn bbox(grid: &Grid) -> [f64; 4] {
    let [sw, se, nw, ne] = [Vec2::ZERO, vec2(1.0, 0.0), vec2(0.0, 1.0), Vec2::ONE]
        .map(|corner| place_of(grid, corner * grid.size_m()));
    [sw.lon.min(nw.lon), sw.lat.min(se.lat), se.lon.max(ne.lon), nw.lat.max(ne.lat)]
}

fn shares(cells: &[Surface]) -> Vec<(&'static str, f64)> {
    let mut counts = vec![0_u32; Surface::ALL.len()];
    cells.iter().for_each(|&surface| counts[surface as usize] += 1);
    let share = |surface: Surface| f64::from(counts[surface as usize]) / cells.len() as f64;
    Surface::ALL.iter().map(|&surface| (surface.name(), share(surface))).collect()
}

fn places(grid: &Grid, places: &[Place]) -> Vec<Named> {
    let name =
        |place: &Place| Named { name: place.name.clone(), kind: place.kind, at: place_of(grid, place.at) };
    let mut named: Vec<Named> = places.iter().map(name).collect();
    named.sort_by_key(|place| place.kind);
    named
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, cols, rows, cell_m, epsg, center, .. } = self;
        let [width_km, height_km] = self.size_m.map(|side_m| side_m / 1000.0);
        let [west, south, east, north] = self.bbox;
        let mgrs = center.mgrs(4).map(|text| format!(" ({text})")).unwrap_or_default();
        writeln!(f, "{name}")?;
        writeln!(f, "  Size       {width_km:.1} by {height_km:.1} km")?;
        writeln!(f, "  Grid       {cols} by {rows} cells of {cell_m} m, EPSG:{epsg}")?;
        writeln!(f, "  Center     {center}{mgrs}")?;
        writeln!(f, "  Box        {west:.5},{south:.5},{east:.5},{north:.5} (W,S,E,N)")?;
        writeln!(f, "  Heights    {:.0} to {:.0} m", self.lowest_m, self.highest_m)?;
        write!(f, "{}", self.tally)?;
        if !self.places.is_empty() {
            let names: Vec<&str> = self.places.iter().take(PLACES_SHOWN).map(|place| &*place.name).collect();
            let more = self.places.len() - names.len();
            let rest = if more > 0 { format!(" and {more} more") } else { String::new() };
            writeln!(f, "  Places     {}{rest}", names.join(", "))?;
        }
        for credit in &self.attribution {
            writeln!(f, "  Credit     {credit}")?;
        }
        write!(f, "\n  Code  Surface     Share")?;
        for ((name, code), (_, share)) in self.surfaces.iter().zip(&self.surface_shares) {
            if *share > 0.0 {
                write!(f, "\n  {code:>4}  {name:<9} {:>6.2}%", share * 100.0)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { roads_km, bridges, tunnels, fords, rivers_km, streams_km, buildings } = self;
        writeln!(f, "  Roads      {roads_km:.1} km; bridges {bridges}, tunnels {tunnels}, fords {fords}")?;
        writeln!(f, "  Water      {rivers_km:.1} km of rivers, {streams_km:.1} km of streams")?;
        writeln!(f, "  Buildings  {buildings}")
    }
}
