//! A few lines of map, a few units, and what happens.

use std::sync::Arc;

use defilade_base::{EntityId, SideId, UnitId, Vec2, math};
use defilade_engine::{Battle, EntityView, Stage};
use defilade_model::{Catalog, Damage, Event, EventKind, Input, Order, Scenario, Task};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Surface, Terrain};

pub const BLUE: SideId = SideId(0);
pub const RED: SideId = SideId(1);
pub const TWO_SIDES: &str = "sides = [{ name = 'blue' }, { name = 'red' }]\n";

/// Rolling ground with a wood, a village, and a river from south to north with bridges at y = 600 and 2400.
pub fn valley() -> Terrain {
    let mut sketch = Sketch::new(6000.0, 3000.0)
        .heights(|at| 100.0 + 9.0 * math::sin(at.x / 420.0) * math::cos(at.y / 510.0))
        .area(Surface::Forest, (3600.0, 1200.0), (4100.0, 1800.0))
        .river(&[(3000.0, 0.0), (3000.0, 3000.0)])
        .road_with_bridge((0.0, 600.0), (6000.0, 600.0), 3000.0)
        .road_with_bridge((0.0, 2400.0), (6000.0, 2400.0), 3000.0);
    for house in 0..8 {
        let west = 4700.0 + 30.0 * house as f32;
        sketch = sketch
            .building((west, 608.0), (west + 16.0, 620.0))
            .building((west, 578.0), (west + 16.0, 592.0));
    }
    sketch.build()
}

pub struct Vignette {
    pub scenario: Scenario,
    pub stage: Arc<Stage>,
    pub battle: Battle,
    pub events: Vec<Event>,
    inputs: Vec<Input>,
}

impl Vignette {
    pub fn new(map: impl Into<Arc<Terrain>>, text: &str) -> Self {
        Self::with(map, text, |_| {})
    }

    pub fn with(map: impl Into<Arc<Terrain>>, text: &str, change: impl FnOnce(&mut Catalog)) -> Self {
        let mut setup =
            defilade_scenario::from_text(text, map.into()).unwrap_or_else(|error| panic!("{error}"));
        change(Arc::make_mut(&mut setup.catalog));
        let stage = Arc::new(Stage::new(setup.terrain, setup.catalog).unwrap());
        let battle = Battle::new(stage.clone(), &setup.scenario).unwrap();
        Self { scenario: setup.scenario, stage, battle, events: Vec::new(), inputs: Vec::new() }
    }

    /// The same battle from its start, with other luck.
    pub fn again(&self, seed: u64) -> Self {
        let scenario = Scenario { seed, ..self.scenario.clone() };
        let battle = Battle::new(self.stage.clone(), &scenario).unwrap();
        Self { scenario, stage: self.stage.clone(), battle, events: Vec::new(), inputs: Vec::new() }
    }

    pub fn unit(&self, name: &str) -> UnitId {
        UnitId::at(self.scenario.units.iter().position(|unit| unit.name == name).unwrap())
    }

    pub fn submit(&mut self, input: Input) {
        self.inputs.push(input);
    }

    /// Gives an order, once the side's commander has given its own first one.
    pub fn order(&mut self, unit: &str, task: Task) {
        if self.battle.now().0 == 0 {
            self.run(8);
        }
        self.submit(Input::Order(Order::new(self.unit(unit), task)));
    }

    pub fn run(&mut self, seconds: u32) {
        self.watch(seconds, |_| {});
    }

    /// Runs, calling `look` after each tick.
    pub fn watch(&mut self, seconds: u32, mut look: impl FnMut(&Self)) {
        for _ in 0..seconds {
            let output = self.battle.tick(&std::mem::take(&mut self.inputs));
            assert_eq!(output.refusals, []);
            self.events.extend(output.events);
            look(self);
        }
    }

    pub fn side_of(&self, id: EntityId) -> SideId {
        self.scenario.units[self.entity(id).unit.index()].side
    }

    pub fn entity(&self, id: EntityId) -> EntityView {
        self.battle.world().entities().nth(id.index()).unwrap()
    }

    /// A side's vehicles, wrecks too.
    pub fn vehicles(&self, side: SideId) -> Vec<EntityView> {
        self.entities(side).filter(|entity| !self.is_soldier(entity)).collect()
    }

    /// A side's living soldiers who are in no vehicle.
    pub fn on_foot(&self, side: SideId) -> Vec<EntityView> {
        let afield = |entity: &EntityView| entity.carrier.is_none() && entity.damage != Damage::Destroyed;
        self.entities(side).filter(|entity| self.is_soldier(entity) && afield(entity)).collect()
    }

    /// The times of the events that `pick` accepts.
    pub fn times(&self, pick: impl Fn(&EventKind) -> bool) -> Vec<u32> {
        self.events.iter().filter(|event| pick(&event.kind)).map(|event| event.time.0).collect()
    }

    fn entities(&self, side: SideId) -> impl Iterator<Item = EntityView> {
        self.battle
            .world()
            .entities()
            .filter(move |entity| self.scenario.units[entity.unit.index()].side == side)
    }

    fn is_soldier(&self, entity: &EntityView) -> bool {
        self.stage.setting().kinds[entity.kind].equipment.is_soldier()
    }
}

pub fn all_within(entities: &[EntityView], at: Vec2, radius_m: f32) -> bool {
    !entities.is_empty() && entities.iter().all(|entity| entity.at.distance(at) <= radius_m)
}

pub fn is_shot(kind: &EventKind) -> bool {
    matches!(kind, EventKind::DirectFire { .. })
}
