//! Terrain files of each format, as `terrain build` wrote them from made-up sources. None is ever written again.

use std::path::Path;

use defilade_base::vec2;
use defilade_terrain::{Structure, Surface, Terrain};

#[test]
fn format_1_opens_with_all_that_it_holds() {
    let map =
        Terrain::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/format-1.terrain")).unwrap();
    let features = map.features();
    assert_eq!((map.grid().cols, map.grid().rows, features.name.as_str()), (31, 31, "Aldwick"));
    let heights = || map.heights().iter().map(|height| height.round() as i32);
    assert_eq!((heights().min(), heights().max()), (Some(100), Some(135)));
    assert_eq!(map.surfaces().iter().filter(|&&surface| surface == Surface::Forest).count(), 291);
    assert_eq!(map.surface_at(vec2(100.0, 100.0)), Surface::Water);
    assert_eq!(features.roads.iter().filter(|road| road.structure == Structure::Bridge).count(), 1);
    let counts =
        [features.waterways.len(), features.railways.len(), features.buildings.len(), features.places.len()];
    assert_eq!(counts, [2, 1, 3, 1]);
    assert!(features.cover.is_some() && features.base_map.is_some());
    assert!(features.surveys.iter().any(|survey| survey.plan.is_some()));
}
