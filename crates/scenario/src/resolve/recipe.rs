//! Maps that a scenario describes instead of naming.

use defilade_gis::generate::{Recipe, Style, generate};
use defilade_terrain::Terrain;

use crate::file::RecipeEntry;
use crate::reading::{Key, Mistake};

/// Invents the country of a scenario's `terrain` table.
pub fn invent(entry: &RecipeEntry) -> Result<Terrain, Mistake> {
    let key = Key::top("terrain");
    let mut recipe = Recipe::new(entry.size_km, entry.seed);
    recipe.cell_m = entry.cell_m.unwrap_or(recipe.cell_m);
    if let Some(style) = &entry.style {
        let styles = Style::ALL.iter().map(|style| style.name());
        recipe.style = style.parse().map_err(|_| key.then("style").unknown("style", style, styles))?;
    }
    if let Some(center) = &entry.center {
        recipe.center = center.parse().map_err(|cause| key.then("center").mistake(cause, ""))?;
    }
    generate(&recipe).map_err(|cause| key.mistake(cause, ""))
}
