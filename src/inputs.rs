//! Arguments that several commands read the same way.

use std::path::Path;

use defilade_base::{LatLon, Vec2};
use defilade_terrain::Terrain;

/// Opens a terrain file, or the bundled terrain of that name.
pub fn terrain(name: &Path) -> miette::Result<Terrain> {
    Ok(defilade_scenario::load_terrain(name)?)
}

/// The point of the map that a flag gives as LAT,LON, MGRS or a name.
pub fn place(terrain: &Terrain, flag: &str, text: &str) -> miette::Result<Vec2> {
    let found = match text.parse() {
        Ok(position) => on_map(terrain, position),
        Err(_) => defilade_scenario::find_place(terrain, text),
    };
    found.map_err(|cause| miette::miette!("{flag}: {cause}"))
}

/// The point of the map at `place`. The error completes a sentence that names the input.
pub fn on_map(terrain: &Terrain, place: LatLon) -> Result<Vec2, String> {
    let grid = terrain.grid();
    let at = grid.frame.local(place);
    if grid.contains(at) {
        return Ok(at);
    }
    let swapped = grid.contains(grid.frame.local(LatLon { lat: place.lon, lon: place.lat }));
    let hint = if swapped { "; latitude comes first" } else { "" };
    let (southwest, northeast) = (grid.frame.lat_lon(Vec2::ZERO), grid.frame.lat_lon(grid.size_m()));
    Err(format!("{place} is off the map, which runs from {southwest} to {northeast}{hint}"))
}
