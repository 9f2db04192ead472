//! A scripted battle with one of everything that people do: Blue assaults to a plan, and Red breaks.

use defilade_base::{EntityId, SideId, Tick, UnitId, Vec2, vec2};
use defilade_model::{
    Branch, Cue, Damage, Decision, DrillId, Echelon, Engine, EntitySpec, Event, EventKind, Level, Measure,
    MeasureId, MeasureKind, Mission, Morale, Order, Phase, Plan, Profile, Proposed, Refusal, Signal, Trigger,
    Unit, Verdict, Work,
};

use crate::script::Script;

pub const BLUE: UnitId = UnitId(0);
pub const RED: UnitId = UnitId(1);
/// Red's squad, whose four riflemen are the entities from 6 on.
pub const SQUAD: UnitId = UnitId(2);
pub const SMOKE_AT: Vec2 = vec2(2850.0, 1150.0);

pub fn rout() -> Script {
    let mut script = Script::victory(&["blue", "red"]);
    add_squad(&mut script);
    add_plan(&mut script);
    assault(&mut script);
    defense(&mut script);
    script
}

impl Script {
    pub fn add(&mut self, time_s: u32, at: Vec2, kind: EventKind) {
        self.events.push(Event { time: Tick(time_s), at, kind });
    }
}

fn add_squad(script: &mut Script) {
    let (scenario, at) = (&mut script.scenario, vec2(3000.0, 1200.0));
    scenario.units.push(Unit {
        name: "1/2/A".to_owned(),
        side: SideId(1),
        parent: Some(RED),
        echelon: Echelon::Squad,
        branch: Branch::Infantry,
        at,
    });
    scenario.entities.extend((0..4).map(|number| EntitySpec {
        name: format!("red 1/2/A rifleman {}", number + 1),
        equipment: "rifleman".to_owned(),
        unit: SQUAD,
        at: at + Vec2::Y * 25.0 * number as f32,
        heading: -Vec2::X,
        carrier: None,
        crew: false,
    }));
}

fn add_plan(script: &mut Script) {
    let measure = |name: &str, side, kind, points: &[(f32, f32)]| Measure {
        name: name.to_owned(),
        side: SideId(side),
        kind,
        points: points.iter().map(|&point| point.into()).collect(),
        units: vec![UnitId(side.into())],
    };
    let conduct = &mut script.scenario.conduct;
    conduct.measures = vec![
        measure("Amber", 0, MeasureKind::PhaseLine, &[(1500.0, 0.0), (1600.0, 1200.0), (1500.0, 2400.0)]),
        measure("Left", 0, MeasureKind::Boundary, &[(0.0, 1600.0), (4000.0, 1700.0)]),
        measure("Iron", 0, MeasureKind::Route, &[(600.0, 900.0), (1900.0, 700.0), (2600.0, 850.0)]),
        measure("CP 1", 0, MeasureKind::Point, &[(1100.0, 1250.0)]),
        measure(
            "EA Pit",
            1,
            MeasureKind::Area,
            &[(2150.0, 1150.0), (2650.0, 1100.0), (2600.0, 1450.0), (2200.0, 1400.0)],
        ),
        measure("Church", 0, MeasureKind::NoFire, &[(2300.0, 350.0), (2700.0, 300.0), (2600.0, 650.0)]),
        measure(
            "Marsh",
            0,
            MeasureKind::OutOfBounds,
            &[(700.0, 300.0), (1200.0, 300.0), (1200.0, 600.0), (700.0, 650.0)],
        ),
    ];
    let crossing = Trigger::Signal(Signal { unit: BLUE, cue: Cue::Reaches(MeasureId(0)) });
    let phase = |name: &str, when, mission| Phase { name: name.to_owned(), when, any_time: false, mission };
    let phases = vec![
        phase("approach", vec![], Mission::new("fall-back").to(vec2(1100.0, 1250.0))),
        phase(
            "storm",
            vec![(crossing, "reaches Amber".to_owned())],
            Mission::new("assault").to(vec2(3000.0, 1000.0)),
        ),
    ];
    conduct.plans = vec![Plan { unit: BLUE, phases }];
}

pub fn decided(unit: UnitId, outcome: &str, stack: &[&str], proposals: Vec<Proposed>) -> Box<Decision> {
    Box::new(Decision {
        unit,
        proposals,
        verdict: Verdict::Picked,
        outcome: outcome.to_owned(),
        stack: stack.iter().map(|&name| name.to_owned()).collect(),
        profile: Profile::default(),
        means: Level::new(0.3),
        morale: Morale::Steady,
    })
}

fn proposed(engine: Engine, action: &str, reason: &str, [merit, weight]: [f32; 2], won: bool) -> Proposed {
    Proposed { engine, action: action.to_owned(), reason: reason.to_owned(), merit, weight, won }
}

fn assault(script: &mut Script) {
    let at = vec2(550.0, 1000.0);
    let order = Order::new(BLUE, Mission::new("assault").to(vec2(3000.0, 1000.0)).into());
    script.add(5, at, EventKind::Ordered { order });
    let obey = proposed(Engine::Mission, "assault", "it was ordered to", [0.65, 0.65], true);
    script.add(20, at, EventKind::Decided { decision: decided(BLUE, "assault", &["assault"], vec![obey]) });
    let step = "move to the goal".to_owned();
    script.add(20, at, EventKind::Stepped { unit: BLUE, drill: DrillId::of("assault"), step });
    let reason = "=the river has no ford".to_owned();
    let refusal = Box::new(Refusal { unit: BLUE, time: Tick(100), task: "screen".to_owned(), reason });
    script.add(100, at, EventKind::Refused { refusal });
    let aim = vec2(3000.0, 1240.0);
    script.add(410, vec2(2140.0, 1000.0), EventKind::AreaFire { shooter: EntityId(0), weapon: 0, aim });
    // A wreck is hit again.
    let (shooter, target, damage) = (EntityId(0), EntityId(3), Damage::Destroyed);
    script.add(450, vec2(3100.0, 1100.0), EventKind::Damaged { shooter, target, weapon: 0, damage });
    script.add(500, at, EventKind::Prepared { entity: EntityId(2), work: Work::Dig });
}

fn defense(script: &mut Script) {
    let places: Vec<Vec2> = script.scenario.entities.iter().map(|entity| entity.at).collect();
    let mut add = |time_s, entity: usize, kind| script.add(time_s, places[entity], kind);
    for (entity, work) in [(5, Work::Dig), (5, Work::Camouflage), (6, Work::Dig), (7, Work::Dig)] {
        add(120, entity, EventKind::Prepared { entity: EntityId::at(entity), work });
    }
    add(310, 5, EventKind::TookCommand { unit: RED, leader: Some(EntityId(5)) });
    let (shooter, target) = (EntityId(5), EntityId(9));
    add(340, 9, EventKind::Misidentified { observer: shooter, target });
    add(350, 5, EventKind::DirectFire { shooter, target, weapon: 0, range_m: 260.0 });
    add(351, 9, EventKind::Damaged { shooter, target, weapon: 0, damage: Damage::Destroyed });
    add(405, 8, EventKind::Suppressed { entity: EntityId(8), down: true });
    let proposals = vec![
        proposed(Engine::Reflexive, "fall back", "it has lost 60% of its strength", [1.0, 1.2], true),
        proposed(Engine::Mission, "go on defending", "it was ordered to", [0.65, 0.5], false),
    ];
    let decision = decided(RED, "fall back", &["defend", "fall-back"], proposals);
    add(405, 5, EventKind::Decided { decision });
    add(405, 5, EventKind::MoraleChanged { unit: RED, morale: Morale::Broken });
    let step = "run 1000 m to the rear".to_owned();
    add(412, 5, EventKind::Stepped { unit: RED, drill: DrillId::of("fall-back"), step });
    add(440, 8, EventKind::Suppressed { entity: EntityId(8), down: false });
    add(480, 5, EventKind::MoraleChanged { unit: RED, morale: Morale::Spent });
    add(540, 5, EventKind::Decided { decision: decided(RED, "surrender", &["surrender"], vec![]) });
    add(540, 5, EventKind::MoraleChanged { unit: RED, morale: Morale::Surrendered });
    for entity in 5..9 {
        add(540, entity, EventKind::Surrendered { entity: EntityId::at(entity) });
    }
    script.add(
        408,
        SMOKE_AT,
        EventKind::Smoke { drift: Default::default(), entity: EntityId(5), radius_m: 40.0, until: Tick(470) },
    );
}
