//! Invented country.
//!
//! It is made in the order in which real country came about: valleys, water, settlements, roads, houses,
//! fields and woods. All of that is worked out in meters. Only the last step samples it at the map's cell
//! size, so a seed gives the same country at any cell.

mod capsules;
mod chart;
mod cover;
mod crossings;
mod drainage;
mod heights;
mod houses;
mod lanes;
mod lattice;
mod line;
mod mask;
mod names;
mod noise;
mod parcels;
mod places;
mod recipe;
mod relief;
mod roads;
mod router;
mod settlements;
mod style;
mod water;

use defilade_base::{Draws, Vec2, hash_text, mix};
use defilade_terrain::{Features, Terrain};

pub use recipe::{GenerateError, Recipe};
pub use style::Style;

use names::Names;
use noise::Noise;
use relief::Relief;
use style::Character;
use water::Water;

/// Invents a square of country. The same recipe always gives the same map.
///
/// ```
/// use defilade_gis::generate::{Recipe, generate};
/// let terrain = generate(&Recipe::new(2.0, 7))?;
/// assert_eq!(terrain.grid().cols, 200);
/// # Ok::<(), defilade_gis::generate::GenerateError>(())
/// ```
pub fn generate(recipe: &Recipe) -> Result<Terrain, GenerateError> {
    let grid = recipe.grid()?;
    let plan = Plan {
        seed: mix(hash_text(recipe.style.name()), recipe.seed),
        size_m: recipe.size_km * 1000.0,
        character: recipe.style.character(),
    };
    let (relief, valleys) = Relief::new(plan);
    let water = Water::new(plan, &relief, &valleys);
    let land = Land { plan, relief, water };

    let (mut features, heights) = rayon::join(|| populate(&land), || heights::sample(&land, &grid));
    features.attribution = vec![format!("Invented country ({}, seed {})", recipe.style, recipe.seed)];
    Ok(Terrain::new(grid, heights, features))
}

/// Settles, farms and names the land.
fn populate(land: &Land) -> Features {
    let mut settlements = settlements::found(land);
    let mut roads = roads::link(land, &mut settlements);
    lanes::grow(land, &settlements, &mut roads);
    let buildings = houses::build(land, &settlements, &roads);
    let cover = cover::spread(land, &roads, &buildings);

    let mut names = Names::new(land.plan.draws("names"));
    let mut features = Features::default();
    features.places = places::name(land, &settlements, &cover.woods, &mut names);
    features.name = features.places.first().map_or_else(|| names.settlement(), |place| place.name.clone());
    features.waterways = land.water.waterways(&mut names);
    features.areas = cover.areas;
    features.roads = roads;
    features.buildings = buildings;
    features
}

/// What every step needs to know of the recipe.
#[derive(Clone, Copy)]
struct Plan {
    seed: u64,
    size_m: f32,
    character: &'static Character,
}

impl Plan {
    fn draws(self, purpose: &str) -> Draws {
        Draws::new(self.seed, purpose)
    }

    fn noise(self, purpose: &str, wavelength_m: f32, octaves: u32) -> Noise {
        Noise::new(self.draws(purpose), wavelength_m, octaves)
    }

    /// How far inside the map's edge `at` lies; negative off the map.
    fn inside_m(self, at: Vec2) -> f32 {
        at.min(self.size_m - at).min_element()
    }

    /// One point at random in each square of about `spacing_m`, row by row, with draws of its own.
    fn scatter(self, purpose: &str, spacing_m: f32) -> impl Iterator<Item = (Vec2, Draws)> + use<> {
        let count = (self.size_m / spacing_m).ceil() as u64;
        let draws = self.draws(purpose);
        (0..count * count).map(move |index| {
            let mut draws = draws.key(index);
            let corner = Vec2::new((index % count) as f32, (index / count) as f32);
            ((corner + Vec2::new(draws.uniform(), draws.uniform())) * self.size_m / count as f32, draws)
        })
    }
}

/// The country before anyone lives in it.
struct Land {
    plan: Plan,
    relief: Relief,
    water: Water,
}
