//! A scripted battle with one of everything that the supporting arms do, and civilians in the village.

use defilade_base::{EntityId, SideId, Tick, UnitId, Vec2, vec2};
use defilade_model::catalog::Payload;
use defilade_model::{
    ArmsEvent, Branch, Care, CommanderKind, Conditions, Correction, Countermeasure, Damage, Echelon,
    EntitySpec, EventKind, Hazard, Mishap, Mission, Models, Obstacle, Order, Part, Relation, Relations,
    Request, Service, Side, SideResult, Splash, Unit,
};
use defilade_terrain::{Crossing, CrossingKind, Ditch, ObstacleKind};

use crate::rout::{BLUE, RED};
use crate::script::Script;

pub const BATTERY: UnitId = UnitId(2);
pub const TANK: EntityId = EntityId(0);
pub const GUN: EntityId = EntityId(6);
pub const ENGINEER: EntityId = EntityId(7);
pub const AMBULANCE: EntityId = EntityId(8);
pub const HELICOPTER: EntityId = EntityId(9);
pub const MUNITION: EntityId = EntityId(10);
pub const JET: EntityId = EntityId(11);
pub const DUMP: EntityId = EntityId(12);
pub const SOLDIER: EntityId = EntityId(13);
pub const DECOY: EntityId = EntityId(14);
pub const VILLAGER: EntityId = EntityId(15);
pub const PILOT: EntityId = EntityId(17);

pub const MINES_AT: Vec2 = vec2(2500.0, 700.0);
pub const BRIDGE_AT: Vec2 = vec2(2000.0, 550.0);
pub const SHELLED_AT: Vec2 = vec2(3050.0, 1350.0);
pub const HAZARD_AT: Vec2 = vec2(1250.0, 450.0);
pub const FLARE_AT: Vec2 = vec2(3450.0, 550.0);
pub const SMOKE_AT: Vec2 = vec2(2350.0, 1750.0);

pub fn combined() -> Script {
    let mut script = Script::victory(&["blue", "red"]);
    forces(&mut script);
    environment(&mut script);
    fires(&mut script);
    air(&mut script);
    engineers(&mut script);
    radio_and_others(&mut script);
    sustainment(&mut script);
    script
}

impl Script {
    pub fn arms(&mut self, time_s: u32, at: Vec2, kind: ArmsEvent) {
        self.add(time_s, at, EventKind::Arms(kind));
    }

    /// Adds an event at the place where `entity` started.
    pub fn arms_at(&mut self, time_s: u32, entity: EntityId, kind: ArmsEvent) {
        self.arms(time_s, self.scenario.entities[entity.index()].at, kind);
    }

    /// Adds a platoon of one entity, which is named for its equipment.
    pub fn platoon(&mut self, side: u8, name: &str, branch: Branch, equipment: &str, at: Vec2) {
        let (scenario, side, name) = (&mut self.scenario, SideId::at(side.into()), name.to_owned());
        let unit = UnitId::at(scenario.units.len());
        scenario.units.push(Unit { name, side, parent: None, echelon: Echelon::Platoon, branch, at });
        let (name, equipment) = (equipment.to_owned(), equipment.to_owned());
        scenario.entities.push(EntitySpec {
            name,
            equipment,
            unit,
            at,
            heading: Vec2::X,
            carrier: None,
            crew: false,
        });
    }

    fn destroy(&mut self, time_s: u32, shooter: EntityId, target: EntityId) {
        let kind = EventKind::Damaged { shooter, target, weapon: 0, damage: Damage::Destroyed };
        self.add(time_s, self.scenario.entities[target.index()].at, kind);
    }
}

fn forces(script: &mut Script) {
    let scenario = &mut script.scenario;
    scenario.sides.push(Side {
        name: "villagers".to_owned(),
        commander: CommanderKind::Civilian,
        loss_points: 0.0,
    });
    scenario.relations = Relations::all_hostile(3);
    for side in [0, 1] {
        scenario.relations.set(SideId(side), SideId(2), Relation::Neutral);
    }
    let results = script.results.as_mut().unwrap();
    results.push(SideResult::default());
    results[0].harm_points = 5.0;
    script.platoon(0, "Guns", Branch::Artillery, "howitzer", vec2(300.0, 600.0));
    script.platoon(0, "Sappers", Branch::Engineer, "engineer-vehicle", vec2(1850.0, 550.0));
    script.platoon(0, "Medics", Branch::Medical, "ambulance", vec2(700.0, 1300.0));
    script.platoon(0, "Hawk", Branch::Aviation, "helicopter", vec2(1550.0, 1350.0));
    script.platoon(0, "Wasp", Branch::Aviation, "loitering-munition", vec2(250.0, 1850.0));
    script.platoon(1, "Eagle", Branch::Aviation, "strike-aircraft", vec2(3750.0, 2150.0));
    script.platoon(0, "Depot", Branch::Supply, "supply-dump", vec2(250.0, 1250.0));
    script.platoon(0, "Post", Branch::Infantry, "rifleman", vec2(1700.0, 1800.0));
    script.platoon(1, "Dummies", Branch::Decoy, "decoy-tank", vec2(3300.0, 1700.0));
    script.platoon(2, "Market", Branch::Civilian, "civilian", SHELLED_AT + 20.0);
    script.platoon(2, "Farm", Branch::Civilian, "civilian", vec2(2900.0, 600.0));
    let jet = script.scenario.entities[JET.index()].clone();
    let (name, equipment) = ("pilot".to_owned(), "rifleman".to_owned());
    script.scenario.entities.push(EntitySpec { name, equipment, carrier: Some(JET), crew: true, ..jet });
}

fn shape(kind: ObstacleKind, at: Vec2, length_m: f32, width_m: f32) -> Ditch {
    Ditch::of(kind, at - Vec2::Y * length_m / 2.0, at + Vec2::Y * length_m / 2.0, width_m)
}

fn environment(script: &mut Script) {
    let environment = &mut script.scenario.environment;
    environment.models = Models::ALL;
    let shapes = [
        shape(ObstacleKind::Minefield, MINES_AT, 800.0, 80.0),
        shape(ObstacleKind::Ditch, vec2(2700.0, 1450.0), 400.0, 6.0),
        shape(ObstacleKind::Wire, vec2(2850.0, 1300.0), 300.0, 4.0),
    ];
    let of_red =
        |shape| Obstacle { shape, side: Some(SideId(1)), known_to: vec![SideId(1)], mines_per_m: 0.5 };
    environment.obstacles = shapes.map(of_red).into();
    let hazard = Hazard { at: HAZARD_AT, radius_m: 200.0, from: Tick(100), until: Tick(500) };
    environment.hazards = vec![(hazard, vec![SideId(1)])];
    script.arms(150, HAZARD_AT, ArmsEvent::HazardFound { unit: BLUE, hazard });
    let mut conditions = Conditions::default();
    conditions.weather.visibility_m = 400.0;
    script.arms(1, Vec2::ZERO, ArmsEvent::Conditions { conditions });
    (conditions.lux, conditions.weather.visibility_m) = (0.01, 500_000.0);
    script.arms(280, Vec2::ZERO, ArmsEvent::Conditions { conditions });
}

fn fires(script: &mut Script) {
    for (time_s, at) in [(100, SHELLED_AT), (160, SHELLED_AT + 50.0), (500, FLARE_AT)] {
        let request = Request::new(BLUE, Tick(time_s), Service::Fire, at);
        script.arms_at(time_s, TANK, ArmsEvent::Requested { request });
    }
    // This round was planned, and answers no call.
    script.arms_at(110, GUN, ArmsEvent::IndirectFire { shooter: GUN, weapon: 0, aim: SHELLED_AT });
    let mut mission = Mission::new("assault");
    (mission.toward, mission.client, mission.pooled) = (Some(SHELLED_AT), Some(BLUE), true);
    script.add(170, Vec2::ZERO, EventKind::Ordered { order: Order::new(BATTERY, mission.into()) });
    script.arms_at(195, GUN, ArmsEvent::IndirectFire { shooter: GUN, weapon: 0, aim: SHELLED_AT });
    let splash = Splash { battery: BATTERY, time: Tick(220), miss: vec2(30.0, 40.0) };
    let correction = Correction { splash, target: SHELLED_AT };
    script.arms_at(225, TANK, ArmsEvent::Corrected { unit: BLUE, correction });
    let impact = |payload, radius_m, until| ArmsEvent::Impact { shooter: GUN, payload, radius_m, until };
    script.arms(295, SHELLED_AT, impact(Payload::Explosive, 28.0, Tick(295)));
    script.destroy(295, GUN, VILLAGER);
    script.arms(290, FLARE_AT, impact(Payload::Illumination, 350.0, Tick(350)));
    let smoke = EventKind::Smoke { entity: GUN, radius_m: 45.0, until: Tick(440), drift: vec2(2.0, 0.0) };
    script.add(200, SMOKE_AT, smoke);
}

fn air(script: &mut Script) {
    for (time_s, height_m) in [(50, 10.0), (60, 42.0), (340, 0.0), (360, 30.0)] {
        script.arms_at(time_s, HELICOPTER, ArmsEvent::Altitude { entity: HELICOPTER, height_m });
    }
    let (shooter, target) = (EntityId(5), HELICOPTER);
    script.arms_at(410, shooter, ArmsEvent::AirDefenseFire { shooter, target, weapon: 0, range_m: 1670.0 });
    script.arms_at(412, target, ArmsEvent::Countered { shooter, target, by: Countermeasure::Flares });
    script.destroy(430, shooter, target);
    script.arms_at(240, JET, ArmsEvent::Sortie { entity: JET, is_over: false });
    script.arms_at(240, JET, ArmsEvent::Altitude { entity: JET, height_m: 900.0 });
    script.arms_at(420, JET, ArmsEvent::Sortie { entity: JET, is_over: true });
    script.destroy(350, MUNITION, DECOY);
    let (cause, damage) = (Mishap::Expended, Damage::Destroyed);
    script.arms_at(350, MUNITION, ArmsEvent::Harmed { target: MUNITION, cause, by: None, damage });
}

fn engineers(script: &mut Script) {
    let across = |kind, at: Vec2| Crossing::new(kind, at - Vec2::X * 50.0, at + Vec2::X * 50.0);
    let bridge = across(CrossingKind::Bridge, BRIDGE_AT);
    script.arms(200, BRIDGE_AT, ArmsEvent::Opened { entity: ENGINEER, crossing: bridge });
    let lane = across(CrossingKind::Lane, MINES_AT);
    script.arms(260, MINES_AT, ArmsEvent::Opened { entity: ENGINEER, crossing: lane });
    let obstacle = shape(ObstacleKind::Crater, vec2(3500.0, 1000.0), 1.0, 12.0);
    script.arms(90, obstacle.to, ArmsEvent::ObstacleMade { entity: EntityId(5), obstacle });
    let (target, at) = (EntityId(2), vec2(2500.0, 1000.0));
    script.arms(475, at, ArmsEvent::MineStrike { entity: target });
    let (cause, by, damage) = (Mishap::Mine, Some(SideId(1)), Damage::Destroyed);
    script.arms(475, at, ArmsEvent::Harmed { target, cause, by, damage });
    let obstacle = script.scenario.environment.obstacles[0].shape;
    script.arms(476, at, ArmsEvent::ObstacleFound { unit: BLUE, obstacle });
}

fn radio_and_others(script: &mut Script) {
    script.arms_at(230, TANK, ArmsEvent::Link { unit: BLUE, is_up: false, is_jammed: true });
    script.arms_at(250, TANK, ArmsEvent::MessagesLost { unit: BLUE, count: 3 });
    script.arms_at(270, TANK, ArmsEvent::Link { unit: BLUE, is_up: true, is_jammed: false });
    script.arms_at(270, EntityId(5), ArmsEvent::Emitting { entity: EntityId(5), is_on: false });
    script.arms_at(151, TANK, ArmsEvent::Masked { unit: BLUE, is_on: true });
    script.arms_at(10, EntityId(5), ArmsEvent::Masked { unit: RED, is_on: false });
    script.arms_at(520, TANK, ArmsEvent::Decontaminated { cleaner: ENGINEER, entity: TANK });
    script.arms_at(351, DECOY, ArmsEvent::Unmasked { observer: TANK, target: DECOY });
}

fn sustainment(script: &mut Script) {
    let (cause, damage) = (Mishap::Breakdown, Damage::Mobility);
    script.arms_at(310, GUN, ArmsEvent::Harmed { target: GUN, cause, by: None, damage });
    script.arms_at(320, GUN, ArmsEvent::Towed { tractor: ENGINEER, entity: GUN, is_over: false });
    script.arms(380, vec2(1840.0, 550.0), ArmsEvent::Towed { tractor: ENGINEER, entity: GUN, is_over: true });
    script.arms_at(450, GUN, ArmsEvent::Repaired { mechanic: ENGINEER, entity: GUN });
    script.arms_at(460, TANK, ArmsEvent::Impaired { shooter: EntityId(5), target: TANK, part: Part::Radio });
    script.arms_at(30, TANK, ArmsEvent::OutOfFuel { entity: TANK });
    for entity in [TANK, EntityId(1)] {
        let (supplier, fuel_ml, rounds) = (Some(DUMP), 600_250, [10, 200, 0, 0]);
        script.arms_at(40, entity, ArmsEvent::Resupplied { supplier, entity, fuel_ml, rounds, cargo_g: 0 });
    }
    script.destroy(305, EntityId(5), SOLDIER);
    let by = Some(AMBULANCE);
    for (time_s, care, by) in [(305, Care::Wounded, None), (370, Care::Evacuated, by), (560, Care::Died, by)]
    {
        script.arms_at(time_s, SOLDIER, ArmsEvent::Casualty { entity: SOLDIER, care, by });
    }
}
