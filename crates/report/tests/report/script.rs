//! A battle written by hand: the first side's three tanks drive east over a bridge at the others.

use std::collections::BTreeMap;

use defilade_base::files::FileError;
use defilade_base::{EntityId, SideId, Tick, UnitId, Vec2, math, vec2};
use defilade_model::{
    Branch, CommanderKind, Damage, Echelon, Ending, EntitySpec, Event, EventKind, Goal, Objective, Outcome,
    Profile, Relations, Scenario, Side, SideResult, Unit,
};
use defilade_record::{EquipmentInfo, Header, Pose, Recorder, Recording, RunFolder, TickRecord, Traits};
use defilade_terrain::sketch::Sketch;
use defilade_terrain::{MobilityClass, Place, PlaceKind, Surface, Terrain};

pub const END: Tick = Tick(600);
const SPEED_M_S: f32 = 4.0;

pub fn vale(village: &str) -> Terrain {
    let mut sketch = Sketch::new(4000.0, 2400.0)
        .heights(|at| 200.0 + 30.0 * math::sin(at.x / 400.0) * math::cos(at.y / 500.0))
        .area(Surface::Forest, (400.0, 1500.0), (1400.0, 2100.0))
        .river(&[(2000.0, 0.0), (2000.0, 2400.0)])
        .road_with_bridge((0.0, 1000.0), (4000.0, 1000.0), 2000.0);
    let at = vec2(3000.0, 1000.0);
    sketch.features.places.push(Place { name: village.to_owned(), kind: PlaceKind::Village, at });
    sketch.features.attribution.push(format!("Surveyed at {village}"));
    sketch.build()
}

fn equipment() -> BTreeMap<String, EquipmentInfo> {
    let usual = Traits::default();
    let types = [
        ("tank", MobilityClass::Tracked, 10.0, usual),
        ("rifleman", MobilityClass::Foot, 1.0, usual),
        ("howitzer", MobilityClass::Tracked, 8.0, usual),
        ("engineer-vehicle", MobilityClass::Amphibious, 5.0, usual),
        ("ambulance", MobilityClass::Wheeled, 3.0, usual),
        ("helicopter", MobilityClass::Air, 20.0, usual),
        ("loitering-munition", MobilityClass::Air, 2.0, usual),
        ("strike-aircraft", MobilityClass::Air, 30.0, Traits { starts_away: true, ..usual }),
        ("supply-dump", MobilityClass::Wheeled, 5.0, Traits { is_static: true, ..usual }),
        ("decoy-tank", MobilityClass::Tracked, 0.2, Traits { is_static: true, is_decoy: true, ..usual }),
        ("civilian", MobilityClass::Foot, 1.0, Traits { is_civilian: true, ..usual }),
    ];
    let info = |(name, mobility, value, traits): (&str, _, _, _)| {
        let weapons = vec!["gun".to_owned()];
        (name.to_owned(), EquipmentInfo { mobility, value, length_m: 7.0, width_m: 3.5, weapons, traits })
    };
    types.map(info).into()
}

pub struct Script {
    pub scenario: Scenario,
    pub events: Vec<Event>,
    /// None for a run that was stopped.
    pub results: Option<Vec<SideResult>>,
}

impl Script {
    /// Each side has a platoon of three tanks, and nothing happens but the drive.
    pub fn new(sides: &[&str]) -> Self {
        let place = |side: usize| {
            if side == 0 { vec2(500.0, 1000.0) } else { vec2(3100.0, 800.0 + 300.0 * side as f32) }
        };
        let unit = |side: usize| Unit {
            name: format!("{}/A", side + 1),
            side: SideId::at(side),
            parent: None,
            echelon: Echelon::Platoon,
            branch: Branch::Armor,
            at: place(side),
        };
        let tank = |index: usize| EntitySpec {
            name: format!("tank {index}"),
            equipment: "tank".to_owned(),
            unit: UnitId::at(index / 3),
            at: place(index / 3) + Vec2::X * 50.0 * (index % 3) as f32,
            heading: Vec2::X,
            carrier: None,
            crew: false,
        };
        let side = |name: &&str| Side {
            name: (*name).to_owned(),
            commander: CommanderKind::Hold,
            loss_points: 30.0,
        };
        let objective = Objective {
            name: "Anvil".to_owned(),
            goal: Goal::Occupy { at: vec2(3000.0, 1000.0), radius_m: 250.0 },
            points: 100.0,
            sides: (0..sides.len()).map(SideId::at).collect(),
        };
        let scenario = Scenario {
            environment: Default::default(),
            name: "Fight for the vale".to_owned(),
            description: String::new(),
            seed: 4711,
            time_limit: END,
            sides: sides.iter().map(side).collect(),
            relations: Relations::all_hostile(sides.len()),
            units: (0..sides.len()).map(unit).collect(),
            entities: (0..3 * sides.len()).map(tank).collect(),
            objectives: vec![objective],
            dropped_bridges: Vec::new(),
            conduct: Default::default(),
        };
        Self { scenario, events: Vec::new(), results: Some(vec![SideResult::default(); sides.len()]) }
    }

    /// The first side destroys two of the second's tanks and takes the objective.
    pub fn victory(sides: &[&str]) -> Self {
        let mut script = Self::new(sides);
        script.kill(300, EntityId(0), EntityId(3));
        script.kill(400, EntityId(1), EntityId(4));
        let kind = EventKind::Objective { objective: 0, side: SideId(0), held: true };
        script.events.push(Event { time: Tick(550), at: vec2(3000.0, 1000.0), kind });
        script.results.as_mut().unwrap()[0] =
            SideResult { harm_points: 0.0, objectives: vec![0], objective_points: 100.0, loss_points: 20.0 };
        script
    }

    fn kill(&mut self, time_s: u32, shooter: EntityId, target: EntityId) {
        let (from, to) = (self.place(shooter, time_s), self.place(target, time_s));
        let kind = EventKind::DirectFire { shooter, target, weapon: 0, range_m: from.distance(to) };
        self.events.push(Event { time: Tick(time_s), at: from, kind });
        let kind = EventKind::Damaged { shooter, target, weapon: 0, damage: Damage::Destroyed };
        self.events.push(Event { time: Tick(time_s + 1), at: to, kind });
    }

    fn place(&self, entity: EntityId, time_s: u32) -> Vec2 {
        let driven_m = if entity.0 < 3 { SPEED_M_S * time_s as f32 } else { 0.0 };
        self.scenario.entities[entity.index()].at + Vec2::X * driven_m
    }

    pub fn record(&self, terrain: &Terrain) -> Recording {
        self.try_record(terrain).unwrap()
    }

    pub fn try_record(&self, terrain: &Terrain) -> Result<Recording, FileError> {
        let directory = tempfile::tempdir().unwrap();
        let folder = RunFolder::new(directory.path());
        let header = Header {
            version: "0.1.0".to_owned(),
            frame: terrain.grid().frame,
            scenario: self.scenario.clone(),
            equipment: equipment(),
            drills: BTreeMap::from(
                [("assault", "Close with the enemy."), ("fall-back", "Give way.")]
                    .map(|(name, about)| (name.to_owned(), about.to_owned())),
            ),
            profiles: BTreeMap::from([("regular".to_owned(), Profile::default())]),
            sources: None,
        };
        let mut recorder = Recorder::create(&folder.recording(), &header).unwrap();
        for time_s in 1..=END.0 {
            let events: Vec<Event> =
                self.events.iter().filter(|event| event.time.0 == time_s).cloned().collect();
            let poses = [0, 1, 2].map(EntityId).map(|entity| Pose {
                entity,
                at: self.place(entity, time_s),
                heading: Vec2::X,
            });
            recorder
                .record(&TickRecord { inputs: &[], events: &events, pictures: &[], poses: &poses })
                .unwrap();
        }
        match self.results.clone() {
            Some(sides) => {
                let winner = sides.iter().position(|side| side.score() > 0.0).map(SideId::at);
                recorder
                    .finish(&Outcome { time: END, ending: Ending::TimeLimit, winner, sides, state_hash: 7 })
                    .unwrap();
            }
            None => drop(recorder),
        }
        Recording::open(&folder)
    }
}
