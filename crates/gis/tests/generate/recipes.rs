//! What each part of a recipe does.

use defilade_base::{LatLon, Vec2};
use defilade_gis::generate::{GenerateError, Recipe, Style, generate};
use defilade_terrain::{Surface, Terrain};

use crate::invent;

#[test]
fn a_seed_gives_the_same_map_on_any_number_of_threads() {
    let on_threads = |threads: usize, seed: u64| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| invent(4.0, seed, Style::Rolling).to_bytes())
    };
    let first = on_threads(1, 5);
    assert!(first == on_threads(3, 5));
    assert!(first != on_threads(1, 6));
}

#[test]
fn another_cell_gives_the_same_country() {
    let mut recipe = Recipe::new(3.0, 4);
    let fine = generate(&recipe).unwrap();
    recipe.cell_m = 25.0;
    let coarse = generate(&recipe).unwrap();
    assert_eq!(coarse.grid().cols, 120);
    assert!(fine.features() == coarse.features());
    for step in 1..30 {
        let at = Vec2::splat(100.0 * step as f32);
        assert!((fine.height_at(at) - coarse.height_at(at)).abs() < 3.0, "{at}");
    }
}

#[test]
fn tiny_and_odd_sizes_are_covered_by_whole_cells() {
    for (size_km, cell_m, cols) in
        [(0.1, 10.0, 10), (0.3, 0.5, 600), (0.77, 7.0, 110), (1.234, 30.0, 42), (2.0, 1000.0, 2)]
    {
        for &style in Style::ALL {
            let mut recipe = Recipe::new(size_km, 3);
            (recipe.cell_m, recipe.style) = (cell_m, style);
            let terrain = generate(&recipe).unwrap();
            let grid = terrain.grid();
            assert_eq!((grid.cols, grid.rows), (cols, cols));
            assert_eq!(grid.frame.west_m % f64::from(cell_m), 0.0);
            assert!(terrain.heights().iter().all(|height_m| (1.0..3000.0).contains(height_m)));
        }
    }
}

#[test]
fn the_map_lies_around_its_center() {
    let mut recipe = Recipe::new(1.0, 1);
    recipe.center = LatLon { lat: -33.5, lon: 149.2 };
    let terrain = generate(&recipe).unwrap();
    assert_eq!(terrain.grid().frame.zone.epsg(), 32755);
    assert!(terrain.grid().frame.local(recipe.center).distance(Vec2::splat(500.0)) < 10.0);
}

#[test]
fn styles_differ_in_relief_and_woods() {
    let measure = |terrain: Terrain| {
        let heights = || terrain.heights().iter().copied();
        let wooded = terrain.surfaces().iter().filter(|&&surface| surface == Surface::Forest).count();
        let relief_m = heights().fold(f32::MIN, f32::max) - heights().fold(f32::MAX, f32::min);
        (relief_m as u32, 100 * wooded / terrain.surfaces().len())
    };
    let [plain, rolling, mountain] =
        [Style::Plain, Style::Rolling, Style::Mountain].map(|style| measure(invent(6.0, 3, style)));
    assert!(matches!(plain, (5..60, 8..22)), "{plain:?}");
    assert!(matches!(rolling, (70..260, 25..42)), "{rolling:?}");
    assert!(matches!(mountain, (450..1500, 45..85)), "{mountain:?}");
}

#[test]
fn impossible_recipes_are_refused() {
    for size_km in [0.0, -1.0, 161.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(generate(&Recipe::new(size_km, 1)), Err(GenerateError::Size(_))));
    }
    for cell_m in [0.0, -10.0, 0.6, 5000.0, f32::NAN] {
        let mut recipe = Recipe::new(100.0, 1);
        recipe.cell_m = cell_m;
        assert!(matches!(generate(&recipe), Err(GenerateError::Grid(_))));
    }
    let mut recipe = Recipe::new(1.0, 1);
    recipe.center.lat = 89.0;
    assert!(matches!(generate(&recipe), Err(GenerateError::Center(_))));
}
