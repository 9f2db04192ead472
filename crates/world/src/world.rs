//! The state of the world, and what can be put into it from outside.

use std::collections::{BTreeMap, BTreeSet};

use defilade_base::{Draws, EntityId, SideId, Tick, UnitId, Vec2};
use defilade_model::{
    ArmsEvent, EntitySpec, Event, EventKind, Hazard, Models, Obstacle, Realism, Relations, Report, Scenario,
    Setting,
};
use defilade_terrain::{BuildingId, Edits, MobilityClass, RoadId, Structure};
use serde::{Deserialize, Serialize};

use crate::aggregates::Aggregates;
use crate::clusters::Cluster;
use crate::comms::Comms;
use crate::condition::Condition;
use crate::effects::Round;
use crate::entities::{Entities, Rosters};
use crate::fieldcraft::Cloud;
use crate::groups::{self, Group};
use crate::kit::Kit;
use crate::outside::{Guest, Strike};
use crate::radio::Nets;
use crate::score::{Scoring, worth};
use crate::sense::{Appearance, Optics, TrackBook};
use crate::shells::{Flare, Shell};
use crate::sky::Sky;
use crate::sustain::Patient;
use crate::{EntityView, GroupId, GroupInfo};

/// Objectives are judged this often while there are only closed aggregates.
const QUIET_JUDGING_S: u32 = 30;

/// All that is true of a battle. It is plain data: the map and catalog are passed in as a [`Setting`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    pub(crate) seed: u64,
    pub(crate) now: Tick,
    pub(crate) relations: Relations,
    pub(crate) edits: Edits,
    pub(crate) entities: Entities,
    pub(crate) groups: Vec<Group>,
    pub(crate) group_of_unit: Vec<GroupId>,
    pub(crate) track_books: Vec<TrackBook>,
    pub(crate) comms: Comms,
    pub(crate) rounds: Vec<Round>,
    pub(crate) scoring: Scoring,
    #[serde(default)]
    pub(crate) clouds: Vec<Cloud>,
    #[serde(default)]
    pub(crate) realism: Realism,
    #[serde(default)]
    pub(crate) models: Models,
    #[serde(default)]
    pub(crate) sky: Sky,
    #[serde(default)]
    pub(crate) nets: Nets,
    /// Every obstacle, minefields too, which `edits` leaves out.
    #[serde(default)]
    pub(crate) obstacles: Vec<Obstacle>,
    #[serde(default)]
    pub(crate) hazards: Vec<Hazard>,
    #[serde(default)]
    pub(crate) shells: Vec<Shell>,
    #[serde(default)]
    pub(crate) flares: Vec<Flare>,
    #[serde(default)]
    pub(crate) patients: Vec<Patient>,
    /// The share that each building has taken of the fire that would bring it down.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) battered: BTreeMap<BuildingId, f32>,
    /// The soldiers who are in the middle of a step indoors.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) steppers: BTreeSet<EntityId>,
    /// The entities that other simulators own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) guests: BTreeMap<EntityId, Guest>,

    #[serde(default, skip_serializing_if = "Aggregates::is_empty")]
    pub(crate) aggregates: Aggregates,
    /// Scratch: whether nothing at all happened in the last tick.
    #[serde(skip)]
    was_still: bool,
    /// What has happened in this tick; empty between ticks.
    #[serde(skip)]
    pub(crate) events: Vec<Event>,
    /// Scratch, by entity: renewed by each tick's sensing.
    #[serde(skip)]
    pub(crate) appearances: Vec<Appearance>,
    /// Scratch, by kind: emptied when the light or the weather changes.
    #[serde(skip)]
    pub(crate) optics: Vec<Optics>,
    #[serde(skip)]
    pub(crate) rosters: Rosters,
    #[serde(skip)]
    pub(crate) clusters: Vec<Cluster>,
    /// Scratch: renewed as each tick's rounds land.
    #[serde(skip)]
    pub(crate) strikes: Vec<Strike>,
}

impl World {
    /// The world at the start of `scenario`, or what is wrong with it.
    pub fn new(scenario: &Scenario, setting: &Setting) -> Result<Self, String> {
        let (sides, environment) = (scenario.sides.len(), &scenario.environment);
        for (index, unit) in scenario.units.iter().enumerate() {
            if unit.side.index() >= sides || unit.parent.is_some_and(|parent| parent.index() >= index) {
                return Err(format!("unit `{}` has no side, or comes before its parent", unit.name));
            }
        }
        let (mut groups, mut group_of_unit) = (Vec::new(), Vec::new());
        groups::organize(scenario, &mut groups, &mut group_of_unit);
        let mut world = Self {
            seed: scenario.seed,
            now: Tick(0),
            relations: scenario.relations.clone(),
            edits: Edits::default(),
            entities: Entities::default(),
            comms: Comms::new(groups.len(), sides),
            groups,
            group_of_unit,
            track_books: vec![TrackBook::default(); sides],
            rounds: Vec::new(),
            scoring: Scoring::new(scenario),
            clouds: Vec::new(),
            realism: scenario.conduct.realism,
            events: Vec::new(),
            appearances: Vec::new(),
            models: environment.models,
            sky: Sky::new(environment),
            nets: Nets::default(),
            obstacles: Vec::new(),
            hazards: Vec::new(),
            shells: Vec::new(),
            flares: Vec::new(),
            patients: Vec::new(),
            battered: BTreeMap::new(),
            steppers: BTreeSet::new(),
            guests: BTreeMap::new(),
            aggregates: Aggregates::default(),
            was_still: false,
            strikes: Vec::new(),
            optics: Vec::new(),
            rosters: Rosters::default(),
            clusters: Vec::new(),
        };
        for spec in &scenario.entities {
            let id = world.add(setting, spec)?;
            world.ration(setting, id, environment.stocks.get(spec.unit.index()).copied().unwrap_or_default());
        }
        for bridge in &scenario.dropped_bridges {
            for &span in &bridge.spans {
                world.edits.drop_bridge(span);
                world.brief(&bridge.known_to, &Report::BridgeDown(span));
            }
        }
        for obstacle in &environment.obstacles {
            world.brief(&obstacle.known_to, &Report::Obstacle(obstacle.shape));
            world.add_obstacle(obstacle.clone());
        }
        for &crossing in &environment.crossings {
            world.edits.open(crossing);
            world.brief(&world.sides().collect::<Vec<_>>(), &Report::Crossing(crossing));
        }
        for (hazard, known_to) in environment.hazards.iter().filter(|_| environment.models.others) {
            world.brief(known_to, &Report::Hazard(*hazard));
            world.hazards.push(*hazard);
        }
        world.measure_groups();
        Ok(world)
    }

    /// Fills in what a save of an earlier format lacks. Call it once on a world that was read from a save.
    pub fn restore(&mut self) {
        self.entities.condition.resize(self.entities.identity.len(), Condition::default());
        self.entities.kit.resize(self.entities.identity.len(), Kit::default());
    }

    /// The time.
    pub fn now(&self) -> Tick {
        self.now
    }

    /// Whether `setting` has the equipment of all its entities.
    pub fn fits(&self, setting: &Setting) -> bool {
        self.entities.identity.iter().all(|identity| identity.kind.index() < setting.kinds.all().len())
    }

    /// How the map has really changed.
    pub fn edits(&self) -> &Edits {
        &self.edits
    }

    /// Every entity, by id.
    pub fn entities(&self) -> impl Iterator<Item = EntityView> {
        self.entities.ids().map(|id| self.entities.view(id))
    }

    /// The unmounted entities that moved or turned in the last tick, each with its place and heading.
    pub fn moved(&self) -> impl Iterator<Item = (EntityId, Vec2, Vec2)> {
        let rows =
            self.entities.ids().zip(&self.entities.motion).take(if self.was_still { 0 } else { usize::MAX });
        rows.filter(|(_, motion)| motion.changed == self.now)
            .map(|(id, motion)| (id, motion.at, motion.heading))
    }

    /// The ways of moving that its entities have.
    pub fn mobility_classes(&self, setting: &Setting) -> BTreeSet<MobilityClass> {
        self.entities
            .identity
            .iter()
            .map(|identity| setting.kinds[identity.kind].equipment.mobility.on_ground())
            .collect()
    }

    /// Every group, by id.
    pub fn groups(&self) -> impl Iterator<Item = GroupInfo> {
        self.groups.iter().map(|group| group.info)
    }

    /// The group that a unit is, or is part of.
    pub fn group_of(&self, unit: UnitId) -> Option<GroupId> {
        self.group_of_unit.get(unit.index()).copied()
    }

    /// Adds an entity to a running battle, or says why it cannot be added.
    pub fn spawn(&mut self, setting: &Setting, spec: &EntitySpec) -> Result<EntityId, String> {
        if self.is_outside_unit(spec.unit) {
            return Err(format!("entity `{}` cannot join a unit of another simulator", spec.name));
        }
        let entity = self.add(setting, spec)?;
        self.measure_groups();
        self.wake_all();
        self.emit(spec.at, EventKind::Spawned { entity, spec: Box::new(spec.clone()) });
        Ok(entity)
    }

    /// Drops a bridge without telling anyone, or says why it cannot be dropped.
    pub fn drop_bridge(&mut self, setting: &Setting, bridge: RoadId) -> Result<(), String> {
        let road = setting.terrain.features().roads.get(bridge.index());
        let road = road.filter(|road| road.structure == Structure::Bridge);
        road.ok_or_else(|| format!("road {} is not a bridge", bridge.0))?;
        self.fell_bridge(setting, bridge);
        Ok(())
    }

    pub(crate) fn fell_bridge(&mut self, setting: &Setting, bridge: RoadId) {
        let road = setting.terrain.road(bridge);
        if self.edits.drop_bridge(bridge) {
            self.entities.motion.iter_mut().for_each(|motion| motion.doubt_the_way());
            self.emit(
                road.points[0].midpoint(road.points[road.points.len() - 1]),
                EventKind::BridgeDropped { bridge },
            );
        }
    }

    /// Gets on with all that takes time: digging, engineering, burning fuel, supply, repair and nursing.
    pub fn work(&mut self, setting: &Setting) {
        let now = self.now;
        self.clouds.retain(|cloud| cloud.until > now);
        self.flares.retain(|flare| flare.until > now);
        if self.is_all_closed() {
            return;
        }
        for group in (0..self.groups.len()).map(GroupId::at) {
            let is_there = !self.groups[group.index()].afield.is_empty() && !self.is_outside_group(group);
            if self.is_round_of(group) && is_there {
                self.improve_positions(setting, group);
                self.engineer(setting, group);
                self.wear(setting, group);
                self.contaminate(setting, group);
            }
        }
        self.serve(setting);
    }

    /// Scores the objectives, moves the clock on, and gives the tick's events.
    pub fn end_tick(&mut self, setting: &Setting) -> Vec<Event> {
        let is_quiet = self.is_all_closed();
        if !is_quiet || self.now.is_turn(QUIET_JUDGING_S, 0) || self.now.after(1) == self.time_limit() {
            self.measure_groups();
            self.keep_score(setting);
        }
        self.was_still = is_quiet && self.events.is_empty();
        self.comms.end_tick();
        self.now = self.now.after(1);
        std::mem::take(&mut self.events)
    }

    pub(crate) fn emit(&mut self, at: Vec2, kind: EventKind) {
        self.events.push(Event { time: self.now.after(1), at, kind });
    }

    pub(crate) fn tell(&mut self, at: Vec2, event: ArmsEvent) {
        self.emit(at, EventKind::Arms(event));
    }

    /// Has every group look out, since something has come that none could foresee.
    pub(crate) fn wake_all(&mut self) {
        self.groups.iter_mut().for_each(|group| group.wake = Tick(0));
    }

    /// This tick's draws for one purpose.
    #[inline]
    pub(crate) fn draws(&self, purpose: &str) -> Draws {
        Draws::new(self.seed, purpose).key(self.now.0.into())
    }

    #[inline]
    pub(crate) fn side_of(&self, id: EntityId) -> SideId {
        self.groups[self.entities.identity[id.index()].group.index()].info.side
    }

    pub(crate) fn group_mut(&mut self, member: EntityId) -> &mut Group {
        &mut self.groups[self.entities.identity[member.index()].group.index()]
    }

    pub(crate) fn is_afield_in(&self, group: GroupId, id: EntityId) -> bool {
        self.entities.identity.get(id.index()).is_some_and(|identity| identity.group == group)
            && self.entities.is_afield(id)
    }

    pub(crate) fn add(&mut self, setting: &Setting, spec: &EntitySpec) -> Result<EntityId, String> {
        let wrong = |cause: &str| format!("entity `{}` {cause}", spec.name);
        let kind_id =
            setting.kinds.id(&spec.equipment).ok_or_else(|| wrong("is of a type that the catalog lacks"))?;
        let group = self.group_of(spec.unit).ok_or_else(|| wrong("belongs to no unit"))?;
        let kind = &setting.kinds[kind_id];
        if !setting.terrain.grid().contains(spec.at) {
            return Err(wrong("is off the map"));
        }
        if spec
            .carrier
            .is_some_and(|carrier| !self.is_afield_in(group, carrier) || !kind.equipment.is_soldier())
        {
            return Err(wrong("must be a soldier, and ride in a vehicle of its own platoon"));
        }
        let id = self.entities.push(spec, kind_id, kind, group);
        self.rosters.renew(&self.entities, &setting.kinds);
        let group = &mut self.groups[group.index()];
        group.enlist(kind);
        if spec.carrier.is_none() {
            group.enter_field(id);
        }
        let is_trailing = kind.equipment.flies() || self.scoring.support.binary_search(&spec.unit).is_ok();
        self.scoring.enlist(group.info.side, worth(&kind.equipment), is_trailing, spec.at);
        Ok(id)
    }

    pub(crate) fn measure_groups(&mut self) {
        self.groups.iter_mut().for_each(|group| group.measure(&self.entities));
        self.renew_clusters();
    }
}
