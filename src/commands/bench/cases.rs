//! The standard battles, and their maps.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use defilade_base::{Draws, Tick, Vec2, files, math};
use defilade_gis::generate::{Recipe, generate};
use defilade_scenario::{BattleKind, Brief, Force};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{RoadClass, Structure, Surface, Terrain};
use miette::{IntoDiagnostic, miette};

/// The side of the corps' map, the pitch of its roads, and where its rivers run.
const THEATER_M: f32 = 300_000.0;
const ROADS_M: f32 = 10_000.0;
const RIVERS_M: [f32; 2] = [105_000.0, 195_000.0];
const WOODS: u32 = 30_000;

/// One of the standard battles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Case {
    /// The bundled `river-crossing`
    Crossing,
    /// Brigade against brigade, for two hours on 40 km
    Brigades,
    /// Ten brigades a side, for two hours on 80 km
    TenBrigades,
    /// Corps against corps as battalion aggregates, for 24 hours on 300 km
    Corps,
}

impl Case {
    pub fn title(self) -> &'static str {
        match self {
            Self::Crossing => "`river-crossing`, inventing its map too",
            Self::Brigades => "Brigade against brigade, 2 hours on 40 km",
            Self::TenBrigades => "Ten brigades a side, 2 hours on 80 km",
            Self::Corps => "Corps against corps as battalion aggregates, 24 hours on 300 km",
        }
    }

    /// Writes its map and scenario into `folder`, and gives what `run` is to be told.
    pub fn prepare(self, folder: &Path) -> miette::Result<PathBuf> {
        let name = match self {
            Self::Crossing => return Ok("river-crossing".into()),
            Self::Brigades => "brigades",
            Self::TenBrigades => "ten-brigades",
            Self::Corps => "corps",
        };
        let (map, scenario) = (format!("{name}.terrain"), folder.join(format!("{name}.toml")));
        let (terrain, text) = match self {
            Self::Corps => (Arc::new(theater()), corps(&map)),
            Self::TenBrigades => meeting(80.0, "10xbrigade", &map)?,
            _ => meeting(40.0, "brigade", &map)?,
        };
        terrain.save(&folder.join(map)).into_diagnostic()?;
        files::write(&scenario, text.as_bytes()).into_diagnostic()?;
        Ok(scenario)
    }
}

/// As `terrain generate` and `scenario new` make it, with seed 1.
fn meeting(size_km: f32, force: &str, map: &str) -> miette::Result<(Arc<Terrain>, String)> {
    let terrain = Arc::new(generate(&Recipe::new(size_km, 1)).into_diagnostic()?);
    let force: Force = force.parse().map_err(|cause| miette!("{cause}"))?;
    let mut brief = Brief::new(BattleKind::Meeting, force.clone(), force)?;
    brief.time_limit = Some(Tick(2 * 3600));
    Ok((terrain.clone(), defilade_scenario::draft(&brief, terrain, map)?))
}

/// Hills, woods, a net of roads and two rivers, in cells of 100 m. Country of this size takes too long to invent.
fn theater() -> Terrain {
    let swell = |at: Vec2, wave_m: f32| {
        math::sin(at.x / wave_m + math::sin(at.y / (1.7 * wave_m))) * math::cos(at.y / wave_m)
    };
    let heights = move |at: Vec2| 300.0 + 90.0 * swell(at, 7000.0) + 14.0 * swell(at, 600.0);
    let (mut map, mut draws) =
        (Sketch::new(THEATER_M, THEATER_M).cell(100.0).heights(heights), Draws::new(1, "woods"));
    for _ in 0..WOODS {
        let low = Vec2::new(draws.uniform(), draws.uniform()) * (THEATER_M - 1500.0);
        let high = low + Vec2::new(draws.between(300.0, 1500.0), draws.between(300.0, 1500.0));
        map = map.area(Surface::Forest, low.into(), high.into());
    }
    let stops = || (1..(THEATER_M / ROADS_M) as u32).map(|number| number as f32 * ROADS_M);
    for (across_m, (from_m, to_m)) in
        stops().flat_map(|across_m| stops().zip(stops().skip(1)).map(move |ends| (across_m, ends)))
    {
        map = map.road(RoadClass::Secondary, Structure::Ground, &[(across_m, from_m), (across_m, to_m)]);
        map = match RIVERS_M.iter().find(|&river_m| (from_m..to_m).contains(river_m)) {
            Some(river_m) => map.road_with_bridge((from_m, across_m), (to_m, across_m), river_m - from_m),
            None => {
                map.road(RoadClass::Secondary, Structure::Ground, &[(from_m, across_m), (to_m, across_m)])
            }
        };
    }
    RIVERS_M.iter().fold(map, |map, &east_m| map.river(&[(east_m, 0.0), (east_m, THEATER_M)])).build()
}

/// Two corps start 200 km apart, each on a front of 160 km, and fight for 18 crossroads between the rivers.
fn corps(map: &str) -> String {
    let mut text = format!(
        "name = \"Corps against corps\"\nterrain = \"{map}\"\ntime_limit = \"24h\"\nresolution = \"battalion\"\n"
    );
    for (side, east_km, facing) in [("blue", 50, 90), ("red", 250, 270)] {
        let unit = |name: &str, north_km: u32| {
            format!(
                "\n[[units]]\nside = \"{side}\"\nname = \"{name}\"\nat = [{east_km}000, {north_km}000]\nfacing = {facing}\n"
            )
        };
        text += &format!("\n[[sides]]\nname = \"{side}\"\n{}type = \"corps\"\n", unit("I", 130));
        text.extend([("1/I", 70), ("2/I", 150), ("3/I", 230)].map(|(name, north_km)| unit(name, north_km)));
    }
    for (number, north_km) in (1..).zip((70..=230).step_by(20)) {
        for (line, east_km) in [("West", 140), ("East", 160)] {
            text += &format!(
                "\n[[objectives]]\nname = \"{line} {number}\"\nkind = \"occupy\"\nat = [{east_km}000, {north_km}000]\n\
                 radius_m = 1500\npoints = 10\n"
            );
        }
    }
    text
}
