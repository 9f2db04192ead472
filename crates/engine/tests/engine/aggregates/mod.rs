//! Companies and battalions as single objects: their orders, their commanders, and their opening and closing.

mod commanders;
mod mixed;
mod orders;

use defilade_base::Vec2;
use defilade_model::{AggregateEvent, EventKind};
use defilade_terrain::sketch::Sketch;

use crate::vignette::Vignette;

const COMPANIES: &str =
    "resolution = 'company'\ntime_limit = '6h'\nsides = [{ name = 'blue' }, { name = 'red' }]\n";

fn steppe() -> Sketch {
    Sketch::new(30_000.0, 16_000.0).cell(100.0)
}

impl Vignette {
    fn is_closed(&self, unit: &str) -> bool {
        let world = self.battle.world();
        world.is_closed(world.group_of(self.unit(unit)).unwrap())
    }

    fn place_of(&self, unit: &str) -> Vec2 {
        let world = self.battle.world();
        world.center_of(world.group_of(self.unit(unit)).unwrap())
    }

    /// Each time that a unit has opened (true) or closed.
    fn changes(&self, name: &str) -> Vec<bool> {
        let changes = self.events.iter().filter_map(|event| match event.kind {
            EventKind::Aggregate(AggregateEvent::Opened { unit }) if unit == self.unit(name) => Some(true),
            EventKind::Aggregate(AggregateEvent::Closed { unit, .. }) if unit == self.unit(name) => {
                Some(false)
            }
            _ => None,
        });
        changes.collect()
    }
}
