//! What the battle is fought in, and what its units start with.

mod ground;
mod start;
mod weather;

use defilade_model::{Catalog, Environment, Models, Relations, Stocks};
use defilade_terrain::Terrain;

pub use start::Start;

use super::Forces;
use super::sides::SideNames;
use crate::file::{ScenarioFile, StocksEntry};
use crate::reading::Mistake;

const USUAL_HARM_POINTS: f32 = 2.0;

/// All that `file` says of the environment, whether or not its models are on.
pub fn resolve(
    file: &ScenarioFile,
    sides: &SideNames,
    relations: &Relations,
    forces: &Forces,
    terrain: &Terrain,
    catalog: &Catalog,
) -> Result<Environment, Mistake> {
    let mut environment = Environment::default();
    environment.models = Models {
        communications: file.communications.unwrap_or(true),
        sustainment: file.sustainment.unwrap_or(true),
        environment: file.environment.unwrap_or(true),
        others: file.others.unwrap_or(true),
    };
    environment.start = file.start.as_ref().map(|text| start::resolve(text, terrain)).transpose()?;
    if let Some(forecast) = &file.weather {
        environment.weather = weather::resolve(forecast, catalog)?;
    }
    environment.snow_cm = file.snow_cm.unwrap_or(0.0);
    environment.mud = file.mud.unwrap_or(0.0);
    environment.obstacles = ground::obstacles(&file.obstacles, sides, relations, terrain, catalog)?;
    environment.hazards = ground::hazards(&file.hazards, sides, terrain)?;
    environment.stocks = stocks(file, forces);
    environment.harm_points = file.harm_points.unwrap_or(USUAL_HARM_POINTS);
    Ok(environment)
}

/// Every unit's stocks, by id.
fn stocks(file: &ScenarioFile, forces: &Forces) -> Vec<Stocks> {
    let changed = |above: Stocks, entry: StocksEntry| Stocks {
        fuel: entry.fuel.unwrap_or(above.fuel),
        ammunition: entry.ammunition.unwrap_or(above.ammunition),
    };
    let mut units: Vec<Stocks> = Vec::with_capacity(forces.nodes.len());
    for node in &forces.nodes {
        let of_side = changed(Stocks::default(), file.sides[node.side.index()].stocks);
        let above = node.parent.map_or(of_side, |parent| units[parent]);
        units.push(if node.has_own_entry { changed(above, file.units[node.entry].stocks) } else { above });
    }
    units
}
