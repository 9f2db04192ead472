//! Checkers that know only the truth of each tick, the catalog, the scenario and what units report.

use std::collections::{BTreeMap, BTreeSet};

use defilade_base::{EntityId, SideId, Tick, UnitId, Vec2};
use defilade_engine::EntityView;
use defilade_model::{Activity, ArmsEvent, Damage, DrillId, Event, EventKind, MeasureKind, Progress, Status};
use defilade_terrain::Polygon;

use crate::vignette::Vignette;

/// A soldier gets out within this distance of the middle of his vehicle.
const DOOR_M: f32 = 9.0;
/// One who is lifted by another unit gets in from this far.
const EMBARKING_M: f32 = 301.0;
/// What a unit has not said again in this long may no longer be so.
const STALE_S: u32 = 120;
/// A unit that is at work on a task is stuck if none of it has got this far, fired or finished anything in this
/// much time at work.
const HEADWAY_M: f32 = 30.0;
const STUCK_S: u32 = 1200;

pub struct Checkers {
    before: Vec<EntityView>,
    /// By entity: where it last made headway.
    marks: Vec<Vec2>,
    /// By unit: how long it has been at work since any part of it showed a sign of life, and its last step.
    fruitless_s: Vec<u32>,
    steps: BTreeMap<UnitId, String>,
    tasks: BTreeMap<UnitId, DrillId>,
    /// The units that have been ordered and have yet to answer, with when.
    unanswered: BTreeMap<UnitId, Tick>,
    /// The vehicles that are in tow, or were in the last tick.
    towed: BTreeSet<EntityId>,
}

impl Checkers {
    pub fn new(field: &Vignette) -> Self {
        let before: Vec<EntityView> = field.battle.world().entities().collect();
        Self {
            marks: before.iter().map(|entity| entity.at).collect(),
            before,
            fruitless_s: vec![0; field.scenario.units.len()],
            steps: BTreeMap::new(),
            tasks: BTreeMap::new(),
            unanswered: BTreeMap::new(),
            towed: BTreeSet::new(),
        }
    }

    /// Checks the tick that has just given `events`.
    pub fn check(&mut self, field: &Vignette, events: &[Event]) -> Result<(), String> {
        let after: Vec<EntityView> = field.battle.world().entities().collect();
        let named = |id: EntityId| {
            move |finding: &str| format!("{} {finding}", field.scenario.entities[id.index()].name)
        };
        for event in events {
            if let EventKind::Arms(ArmsEvent::Towed { entity, is_over: false, .. }) = event.kind {
                self.towed.insert(entity);
            }
        }
        // A soldier can get in and be thrown out again within one tick.
        for event in events {
            if let EventKind::Mounted { soldier, carrier } = event.kind {
                let door = self.before[carrier.index()].at;
                let old = &mut self.before[soldier.index()];
                let group = |id: EntityId| field.battle.world().group_of(after[id.index()].unit);
                let is_lifted = group(soldier) != group(carrier);
                if old.at.distance(door) > if is_lifted { EMBARKING_M } else { 2.0 * DOOR_M } {
                    return Err(named(soldier)("got in from far away"));
                }
                (old.at, old.carrier) = (door, Some(carrier));
            }
        }
        for (old, new) in self.before.iter().zip(&after) {
            check_motion(field, old, new, self.towed.contains(&new.id)).map_err(named(new.id))?;
        }
        self.towed.retain(|&id| field.battle.world().holdings(field.stage.setting(), id).towed_by.is_some());
        for event in events {
            // The smoke of a shell rises whatever has become of its gun.
            let is_impact = |other: &Event| {
                other.at == event.at && matches!(other.kind, EventKind::Arms(ArmsEvent::Impact { .. }))
            };
            if let Some(actor) = actor(&event.kind).filter(|_| !events.iter().any(is_impact)) {
                check_act(&event.kind, &self.before[actor.index()], &after[actor.index()])
                    .map_err(named(actor))?;
            }
        }
        self.before = after;
        self.note_signs_of_life(field, events);
        self.check_units(field)
    }

    fn note_signs_of_life(&mut self, field: &Vignette, events: &[Event]) {
        let (now, mut stirring) = (field.battle.now(), Vec::new());
        for (entity, mark) in self.before.iter().zip(&mut self.marks) {
            if entity.at.distance(*mark) > HEADWAY_M {
                *mark = entity.at;
                stirring.push(entity.unit);
            }
        }
        for event in events {
            match &event.kind {
                EventKind::Ordered { order } => {
                    // Over the radio an answer may never come.
                    if !field.scenario.environment.models.communications {
                        self.unanswered.entry(order.unit).or_insert(now);
                    }
                    stirring.push(order.unit);
                }
                EventKind::Stepped { unit, step, drill } => {
                    self.steps.insert(*unit, step.clone());
                    self.tasks.insert(*unit, *drill);
                }
                EventKind::Refused { refusal } => stirring.push(refusal.unit),
                // One that waits for engineers goes on asking.
                EventKind::Arms(ArmsEvent::Requested { request }) if request.toward.is_some() => {
                    stirring.push(request.unit)
                }
                EventKind::MoraleChanged { unit, .. } => stirring.push(*unit),
                EventKind::DirectFire { shooter, target, .. } => {
                    stirring.extend([shooter, target].map(|id| self.before[id.index()].unit));
                }
                kind => stirring.extend(actor(kind).map(|id| self.before[id.index()].unit)),
            }
        }
        stirring.into_iter().for_each(|unit| self.excuse(field, unit));
    }

    /// Starts the clocks of a unit and of all above it again.
    fn excuse(&mut self, field: &Vignette, unit: UnitId) {
        field.scenario.chain(unit).for_each(|unit| self.fruitless_s[unit.index()] = 0);
    }

    fn check_units(&mut self, field: &Vignette) -> Result<(), String> {
        let (now, world) = (field.battle.now(), field.battle.world());
        let statuses: Vec<&Status> =
            [0, 1, 2].iter().flat_map(|&side| world.side_picture(SideId(side)).friends()).collect();
        let name = |unit: UnitId| {
            let unit = &field.scenario.units[unit.index()];
            format!("{} {}", field.scenario.sides[unit.side.index()].name, unit.name)
        };
        self.unanswered.retain(|&unit, &mut time| {
            !statuses.iter().any(|one| one.unit == unit && one.time.after(1) >= time)
        });
        if let Some((&unit, _)) = self.unanswered.iter().find(|(_, time)| now.since(**time) > 30) {
            return Err(format!("{} has not answered its order", name(unit)));
        }
        // A unit that has nobody who can move waits for fuel, a mechanic or its link, and its headquarters for it.
        let models = field.scenario.environment.models;
        // So does a headquarters for word from a unit that is cut off.
        let is_silent = |status: &Status| {
            models.communications
                && status.value > 0.0
                && now.since(status.time) > STUCK_S / 2
                && status.activity != Activity::Surrendered
        };
        let can_be_helped = models.sustainment || models.communications;
        for status in statuses
            .iter()
            .filter(|status| (can_be_helped && status.activity == Activity::Stranded) || is_silent(status))
        {
            self.excuse(field, status.unit);
        }
        let drills = &field.stage.setting().drills;
        let is_standing = |id: Option<&DrillId>| {
            id.and_then(|&id| drills.get(id)).is_some_and(|drill| drills.is_standing(drill))
        };
        for &status in &statuses {
            // A headquarters may wait as long as one of its units does that is still at work.
            let is_part =
                |part: &&&Status| field.scenario.units[part.unit.index()].parent == Some(status.unit);
            let parts = statuses.iter().filter(is_part).filter(|part| part.progress != Progress::Done);
            let is_ready =
                |part: &&&Status| part.progress == Progress::Ready && is_standing(self.tasks.get(&part.unit));
            let units = parts.filter(|part| !is_ready(part)).map(|part| part.unit);
            let mut steps = units.chain([status.unit]).filter_map(|unit| self.steps.get(&unit));
            // Digging, and waiting that a drill calls for, show nothing for a long time.
            let is_waiting = steps.any(|step| {
                ["dig", "hold", "rally", "suppress", "serve", "lay", "open", "drop", "blow"]
                    .iter()
                    .any(|word| step.starts_with(word))
            });
            let is_at_work = status.progress == Progress::Working || status.activity == Activity::Moving;
            let fruitless_s = &mut self.fruitless_s[status.unit.index()];
            *fruitless_s += u32::from(is_at_work && !is_waiting && now.since(status.time) <= STALE_S);
            if *fruitless_s > STUCK_S {
                return Err(format!(
                    "{} is stuck at `{:?}`: {status:?}",
                    name(status.unit),
                    self.steps.get(&status.unit)
                ));
            }
        }
        Ok(())
    }
}

fn check_motion(
    field: &Vignette,
    old: &EntityView,
    new: &EntityView,
    is_towed: bool,
) -> Result<(), &'static str> {
    let (setting, step_m) = (field.stage.setting(), old.at.distance(new.at));
    if new.carrier.is_some() || step_m == 0.0 {
        return Ok(());
    }
    let top_mps = |entity: &EntityView| setting.kinds[entity.kind].equipment.top_speed_mps();
    if let Some(carrier) = old.carrier {
        return if step_m <= DOOR_M + top_mps(&field.entity(carrier)) + top_mps(new) {
            Ok(())
        } else {
            Err("got out far from its vehicle")
        };
    }
    let side = field.scenario.units[new.unit.index()].side;
    let mut limits = field
        .scenario
        .conduct
        .measures
        .iter()
        .filter(|one| one.side == side && one.kind == MeasureKind::OutOfBounds);
    let is_deep_in = |points: &[Vec2], at: Vec2| {
        let area = Polygon::new(points.to_vec());
        area.contains(at)
            && area.edges().all(|(a, b)| defilade_base::math::distance_to_segment(at, a, b) > 15.0)
    };
    let start = field.scenario.entities[new.id.index()].at;
    match () {
        () if !step_m.is_finite() || step_m > top_mps(new) + 0.01 => Err("teleported"),
        () if (!old.damage.can_move() && !is_towed) || old.surrendered => Err("moved though it could not"),
        () if !setting.terrain.grid().contains(new.at) => Err("left the map"),
        () if is_towed || setting.kinds[new.kind].equipment.flies() => Ok(()),
        () if limits.any(|one| {
            is_deep_in(&one.points, new.at)
                && !is_deep_in(&one.points, old.at)
                && start.distance(one.center()) > 500.0
        }) =>
        {
            Err("went out of bounds")
        }
        () => Ok(()),
    }
}

/// Whose own doing an event is.
fn actor(kind: &EventKind) -> Option<EntityId> {
    match *kind {
        EventKind::DirectFire { shooter: actor, .. }
        | EventKind::AreaFire { shooter: actor, .. }
        | EventKind::Acquired { observer: actor, .. }
        | EventKind::Mounted { soldier: actor, .. }
        | EventKind::Dismounted { soldier: actor, .. }
        | EventKind::Smoke { entity: actor, .. }
        | EventKind::Prepared { entity: actor, .. }
        | EventKind::Surrendered { entity: actor }
        | EventKind::Arms(
            ArmsEvent::IndirectFire { shooter: actor, .. }
            | ArmsEvent::AirDefenseFire { shooter: actor, .. }
            | ArmsEvent::Opened { entity: actor, .. }
            | ArmsEvent::Repaired { mechanic: actor, .. }
            | ArmsEvent::Resupplied { supplier: Some(actor), .. },
        ) => Some(actor),
        _ => None,
    }
}

fn check_act(kind: &EventKind, old: &EntityView, new: &EntityView) -> Result<(), &'static str> {
    if old.damage == Damage::Destroyed || old.surrendered {
        return Err("acted when dead or a prisoner");
    }
    let is_fire = matches!(
        kind,
        EventKind::DirectFire { .. }
            | EventKind::AreaFire { .. }
            | EventKind::Arms(ArmsEvent::IndirectFire { .. } | ArmsEvent::AirDefenseFire { .. })
    );
    let is_unable = !(old.damage.can_fire() || new.damage.can_fire()) || new.carrier.is_some();
    if is_fire && is_unable { Err("fired though it could not") } else { Ok(()) }
}
