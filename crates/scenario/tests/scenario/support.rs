//! Small maps and shorthand.

use std::sync::Arc;

use defilade_model::{EntitySpec, Scenario, Unit};
use defilade_scenario::{Error, Setup, from_text};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Place, PlaceKind, Surface, Terrain};
use miette::Diagnostic;

/// The first line of most test scenarios.
pub const SIDES: &str = "sides = [{ name = 'blue' }, { name = 'red' }]\n";

/// 6 by 4 km: a river down the middle with one bridge, a lake, a wood and the village of Eastwick.
pub fn valley() -> Arc<Terrain> {
    let mut sketch = Sketch::new(6000.0, 4000.0)
        .river(&[(3000.0, 0.0), (3000.0, 4000.0)])
        .road_with_bridge((0.0, 2000.0), (6000.0, 2000.0), 3000.0)
        .area(Surface::Water, (500.0, 3000.0), (1000.0, 3500.0))
        .area(Surface::Forest, (1800.0, 900.0), (2000.0, 1100.0));
    for house in 0..40 {
        let (x, y) = (4400.0 + 30.0 * (house % 8) as f32, 2010.0 + 30.0 * (house / 8) as f32);
        sketch = sketch.building((x, y), (x + 18.0, y + 18.0));
    }
    let at = (4500.0, 2050.0).into();
    sketch.features.places.push(Place { name: "Eastwick".to_owned(), kind: PlaceKind::Village, at });
    sketch.build().into()
}

/// A scenario of blue and red in the valley.
pub fn in_valley(text: &str) -> Setup {
    from_text(&format!("{SIDES}{text}"), valley()).unwrap()
}

pub fn unit<'a>(scenario: &'a Scenario, name: &str) -> &'a Unit {
    scenario.units.iter().find(|unit| unit.name == name).unwrap_or_else(|| panic!("no unit {name}"))
}

/// The entities that are not carried.
pub fn standing(scenario: &Scenario) -> impl Iterator<Item = &EntitySpec> {
    scenario.entities.iter().filter(|entity| entity.carrier.is_none())
}

/// Checks that an error's message and help hold all of `mentions`.
#[track_caller]
pub fn assert_mentions(error: &Error, mentions: &[&str]) {
    let said = format!("{error} {}", error.help().map(|help| help.to_string()).unwrap_or_default());
    assert!(mentions.iter().all(|words| said.contains(words)), "{mentions:?} not in: {said}");
}
