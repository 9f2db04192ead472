//! Invented country, held to what is true of real country.

mod recipes;
mod settlement;
mod water;

use std::sync::LazyLock;

use defilade_gis::generate::{Recipe, Style, generate};
use defilade_terrain::Terrain;

fn invent(size_km: f32, seed: u64, style: Style) -> Terrain {
    let mut recipe = Recipe::new(size_km, seed);
    recipe.style = style;
    generate(&recipe).unwrap()
}

/// Two maps of each style, with words to tell them by.
fn samples() -> impl Iterator<Item = (&'static str, &'static Terrain)> {
    static SAMPLES: LazyLock<Vec<(String, Terrain)>> = LazyLock::new(|| {
        let recipes = Style::ALL.iter().flat_map(|&style| [(5.0, 1, style), (8.0, 2, style)]);
        recipes
            .map(|(km, seed, style)| (format!("{km} km {style} {seed}"), invent(km, seed, style)))
            .collect()
    });
    SAMPLES.iter().map(|(label, terrain)| (label.as_str(), terrain))
}
