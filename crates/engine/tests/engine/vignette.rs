//! A few lines of map, a few units, and what happens.

use std::sync::Arc;

use defilade_base::{EntityId, SideId, UnitId, Vec2, math};
use defilade_engine::{Battle, EntityView, Stage};
use defilade_model::{
    ArmsEvent, Catalog, CommanderKind, Damage, Decision, Event, EventKind, Input, Mission, Morale, Order,
    Progress, Scenario, Task,
};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{Surface, Terrain};

pub const BLUE: SideId = SideId(0);
pub const RED: SideId = SideId(1);
pub const TWO_SIDES: &str = "sides = [{ name = 'blue' }, { name = 'red' }]\n";

/// The same with people who are as good as their equipment, and never afraid.
pub const MACHINES: &str =
    "profile = false\nfriction = false\nsides = [{ name = 'blue' }, { name = 'red' }]\n";

/// Level, bare ground.
pub fn plain() -> Sketch {
    Sketch::new(6000.0, 3000.0).cell(20.0)
}

/// A plain with a ridge 12 m high from south to north at x = 1500.
pub fn ridge() -> Sketch {
    plain().cell(10.0).heights(|at| 100.0 + (12.0 - 0.04 * (at.x - 1500.0).abs()).max(0.0))
}

/// One entry of `units`, with the comma after it.
pub fn unit(side: &str, name: &str, kind: &str, [east, north]: [u32; 2], more: &str) -> String {
    let facing = if more.contains("facing") {
        ""
    } else if side == "blue" {
        ", facing = 90"
    } else {
        ", facing = 270"
    };
    let more = if more.is_empty() { String::new() } else { format!(", {more}") };
    format!(
        "{{ side = '{side}', name = '{name}', type = '{kind}', at = [{east}, {north}]{facing}{more} }},\n"
    )
}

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

    /// A battle of `units` on a map without fine ground. `head` names the sides, and anything else.
    pub fn on(map: Sketch, head: &str, units: &[String]) -> Self {
        let text = format!("{head}\nunits = [{}]", units.concat());
        Self::with(map.build(), &text, |catalog| catalog.fine_ground.enabled = false)
    }

    pub fn with(map: impl Into<Arc<Terrain>>, text: &str, change: impl FnOnce(&mut Catalog)) -> Self {
        let mut setup =
            defilade_scenario::from_text(text, map.into()).unwrap_or_else(|error| panic!("{error}"));
        change(Arc::make_mut(&mut setup.catalog));
        // Radios and breakdowns are left out of a vignette that does not ask for them.
        let models = &mut setup.scenario.environment.models;
        models.communications &= text.contains("communications = true");
        models.sustainment &= text.contains("sustainment = true");
        // So is the `full` commander.
        for side in setup
            .scenario
            .sides
            .iter_mut()
            .filter(|side| side.commander == CommanderKind::Full && !text.contains("'full'"))
        {
            side.commander = CommanderKind::Rush;
        }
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

    pub fn task(&mut self, unit: &str, mission: Mission) {
        self.order(unit, mission.into());
    }

    /// Runs until `is_over`, which must come within `seconds`. Gives how long it took.
    #[track_caller]
    pub fn until(&mut self, seconds: u32, mut is_over: impl FnMut(&Self) -> bool) -> u32 {
        for waited in 1..=seconds {
            self.run(1);
            if is_over(self) {
                return waited;
            }
        }
        panic!("not over at {}: {}", self.battle.now(), self.story());
    }

    /// Runs until a unit that has just been given a task reports that it has got as far as `progress`.
    #[track_caller]
    pub fn until_progress(
        &mut self,
        seconds: u32,
        unit: &str,
        progress: Progress,
        mut look: impl FnMut(&Self),
    ) {
        let (id, heard) = (self.unit(unit), self.battle.now().after(2));
        let side = self.scenario.units[id.index()].side;
        self.until(seconds, |field| {
            look(field);
            let status = field.battle.world().side_picture(side).friend(id);
            status.is_some_and(|status| status.time > heard && status.progress >= progress)
        });
    }

    /// A unit's changes of task, each with its time.
    pub fn decisions(&self, unit: &str) -> Vec<(u32, &Decision)> {
        let id = self.unit(unit);
        let decided = self.events.iter().filter_map(|event| match &event.kind {
            EventKind::Decided { decision } if decision.unit == id => Some((event.time.0, &**decision)),
            _ => None,
        });
        decided.collect()
    }

    /// The drills that have been on top of a unit's stack, in order, with "" for none.
    pub fn drills(&self, unit: &str) -> Vec<&str> {
        let tops =
            self.decisions(unit).into_iter().map(|(_, one)| one.stack.last().map_or("", String::as_str));
        let mut drills: Vec<&str> = tops.collect();
        drills.dedup();
        drills
    }

    /// When a drill first came on top of a unit's stack.
    pub fn started(&self, unit: &str, drill: &str) -> Option<u32> {
        let mut decisions = self.decisions(unit).into_iter();
        decisions.find(|(_, one)| one.stack.last().is_some_and(|top| top == drill)).map(|(time, _)| time)
    }

    /// The reasons that any unit has given for not carrying out a task.
    pub fn refusals(&self) -> Vec<&str> {
        let reasons = self.events.iter().filter_map(|event| match &event.kind {
            EventKind::Refused { refusal } => Some(refusal.reason.as_str()),
            _ => None,
        });
        reasons.collect()
    }

    pub fn morale(&self, unit: &str) -> Vec<Morale> {
        let changes = self.events.iter().filter_map(|event| match event.kind {
            EventKind::MoraleChanged { unit: id, morale } if id == self.unit(unit) => Some(morale),
            _ => None,
        });
        changes.collect()
    }

    /// Every decision, step and refusal so far, to show when a test fails.
    pub fn story(&self) -> String {
        let name = |unit: UnitId| &self.scenario.units[unit.index()].name;
        let lines = self.events.iter().filter_map(|event| {
            let (unit, words) = match &event.kind {
                EventKind::Decided { decision } => {
                    (decision.unit, format!("{}: {}", decision.outcome, decision.proposals[0].reason))
                }
                EventKind::Stepped { unit, step, .. } => (*unit, format!("  {step}")),
                EventKind::Refused { refusal } => (refusal.unit, format!("refused: {}", refusal.reason)),
                _ => return None,
            };
            Some(format!("\n{} {} at {:.0}: {words}", event.time, name(unit), event.at))
        });
        lines.collect()
    }

    /// The living vehicles of a unit and all below it, or if it has none, its soldiers.
    pub fn members(&self, name: &str) -> Vec<EntityView> {
        let unit = self.unit(name);
        let belongs = |entity: &EntityView| self.scenario.is_within(entity.unit, unit);
        let afield = |entity: &EntityView| entity.damage != Damage::Destroyed && entity.carrier.is_none();
        let all = self.battle.world().entities().filter(afield).filter(belongs);
        let (soldiers, vehicles): (Vec<_>, Vec<_>) = all.partition(|entity| self.is_soldier(entity));
        if vehicles.is_empty() { soldiers } else { vehicles }
    }

    pub fn middle(&self, name: &str) -> Vec2 {
        math::centroid(self.members(name).iter().map(|member| member.at)).unwrap_or(Vec2::NAN)
    }

    /// The catalog value that a side has had destroyed.
    pub fn lost(&self, side: SideId) -> f32 {
        let lost = self.entities(side).filter(|entity| entity.damage == Damage::Destroyed);
        lost.map(|entity| self.stage.setting().kinds[entity.kind].equipment.value).sum()
    }

    /// When a side fired at entities.
    pub fn shots(&self, side: SideId) -> Vec<u32> {
        let sides: Vec<SideId> =
            self.scenario.entities.iter().map(|one| self.scenario.units[one.unit.index()].side).collect();
        self.times(
            |kind| matches!(kind, EventKind::DirectFire { shooter, .. } if sides[shooter.index()] == side),
        )
    }

    /// Takes the weapons from all of a side.
    pub fn with_harmless(self, side: SideId) -> Self {
        let mut catalog = (*self.stage.setting().catalog).clone();
        let mut scenario = self.scenario;
        for entity in scenario.entities.iter_mut().filter(|one| scenario.units[one.unit.index()].side == side)
        {
            let mut dummy = catalog.equipment[&entity.equipment].clone();
            dummy.weapons.clear();
            entity.equipment = format!("{} dummy", entity.equipment);
            catalog.equipment.insert(entity.equipment.clone(), dummy);
        }
        Self::staged(scenario, self.stage.setting().terrain.clone(), catalog)
    }

    /// Has rounds hit and frighten as ever, but hardly ever do harm.
    pub fn with_blanks(self) -> Self {
        let mut catalog = (*self.stage.setting().catalog).clone();
        (catalog.effects.best_hit_chance, catalog.doctrine.thrift) = (1e-6, 0.0);
        (catalog.doctrine.least_harm_chance, catalog.doctrine.halting_harm_chance) = (1e-9, 5e-8);
        Self::staged(self.scenario, self.stage.setting().terrain.clone(), catalog)
    }

    /// A scenario that comes with the program.
    pub fn bundled(name: &str) -> Self {
        let setup = defilade_scenario::load(name.as_ref()).unwrap();
        Self::staged(setup.scenario, setup.terrain, (*setup.catalog).clone())
    }

    fn staged(scenario: Scenario, terrain: Arc<Terrain>, catalog: Catalog) -> Self {
        let stage = Arc::new(Stage::new(terrain, Arc::new(catalog)).unwrap());
        let battle = Battle::new(stage.clone(), &scenario).unwrap();
        Self { scenario, stage, battle, events: Vec::new(), inputs: Vec::new() }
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

    /// What `pick` makes of the events of the supporting arms, each with its time and place.
    pub fn arms<T>(&self, pick: impl Fn(&ArmsEvent) -> Option<T>) -> Vec<(u32, Vec2, T)> {
        let picked = self.events.iter().filter_map(|event| match &event.kind {
            EventKind::Arms(kind) => Some((event.time.0, event.at, pick(kind)?)),
            _ => None,
        });
        picked.collect()
    }

    /// The times of those that `pick` accepts.
    pub fn arms_times(&self, pick: impl Fn(&ArmsEvent) -> bool) -> Vec<u32> {
        self.times(|kind| matches!(kind, EventKind::Arms(kind) if pick(kind)))
    }

    pub fn entities(&self, side: SideId) -> impl Iterator<Item = EntityView> {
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

/// How far entities stretch east to west, and north to south.
pub fn extent(entities: &[EntityView]) -> Vec2 {
    let places = || entities.iter().map(|entity| entity.at);
    places().fold(Vec2::NEG_INFINITY, Vec2::max) - places().fold(Vec2::INFINITY, Vec2::min)
}
