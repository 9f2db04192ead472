//! The battle's own entities, as other simulators are to see them.

use std::collections::BTreeSet;

use defilade_base::{EntityId, SideId, Vec2, math};
use defilade_dis::{Appearance, DQuat, DVec3, EntityState, Message, Motion};
use defilade_engine::{Battle, EntityView};
use defilade_model::catalog::Equipment;
use defilade_model::{ArmsEvent, Damage, Event, EventKind, Mishap, Setting};

use super::Terms;
use super::shots::Gunnery;
use super::signals::Signals;

/// Velocity alone for soldiers; for vehicles also the rate of turn.
const FOOT_RECKONING: u8 = 2;
const VEHICLE_RECKONING: u8 = 4;
const MARKING_LETTERS: usize = 11;
/// A step longer than this many times the top speed is no motion: the entity has been set down elsewhere.
const JUMP: f32 = 1.5;

/// Where an entity stood at the end of a tick.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    /// Place, heading and height, by which a change is known.
    local: (Vec2, Vec2, f32),
    pub at: DVec3,
    pub attitude: DQuat,
}

impl Stance {
    fn of(terms: &Terms, setting: &Setting, one: &EntityView) -> Self {
        let (terrain, equipment) = (&setting.terrain, &setting.kinds[one.kind].equipment);
        let grade = |way: Vec2, length_m: f32| {
            let height_m = |side: f32| {
                terrain.height_at(terrain.grid().clamp(one.at + way * side * length_m / 2.0, 0.0))
            };
            let is_upright = equipment.is_soldier() || one.height_m > 0.0;
            if is_upright { 0.0 } else { (height_m(1.0) - height_m(-1.0)) / length_m }
        };
        let (ahead, right) =
            (grade(one.heading, equipment.length_m), grade(-one.heading.perp(), equipment.width_m));
        Self {
            local: (one.at, one.heading, one.height_m),
            at: terms.earth.point(one.at, terrain.height_at(one.at) + one.height_m),
            attitude: terms.earth.axes(one.at).attitude(one.heading, ahead, right),
        }
    }
}

/// An entity as it was last described.
pub(super) struct Shown {
    pub state: EntityState,
    pub stance: Stance,
    /// Whether it has been expended, or taken away by the umpire, which is no loss.
    is_withdrawn: bool,
}

impl Shown {
    pub fn is_in_action(&self) -> bool {
        let looks = self.state.appearance;
        !looks.is_gone && !looks.has_surrendered && looks.damage != Damage::Destroyed
    }
}

#[derive(Default)]
pub(super) struct Describer {
    /// By entity; none for those of other simulators.
    shown: Vec<Option<Shown>>,
    /// By unit: how many entities it has had, besides crews and among them.
    members: Vec<[u32; 2]>,
    markings: BTreeSet<(SideId, String)>,
    signals: Signals,
    pub gunnery: Gunnery,
}

impl Describer {
    /// What has changed in the tick that was just fought, which takes `length_s` on the wall clock. Without a length the
    /// battle stands still.
    pub fn describe(&mut self, terms: &Terms, battle: &Battle, length_s: Option<f64>) -> Vec<Message> {
        for id in (self.shown.len()..battle.world().entity_count()).map(EntityId::at) {
            let shown = self.introduce(terms, battle, id);
            self.shown.push(shown);
        }
        let mut changes = Vec::new();
        for (one, shown) in battle.world().entities().zip(&mut self.shown) {
            let Some(shown) = shown else { continue };
            let before = (shown.state.motion, shown.state.appearance, shown.state.turret);
            follow(terms, battle, &one, shown, length_s);
            if before != (shown.state.motion, shown.state.appearance, shown.state.turret) {
                changes.push(Message::Entity(shown.state.clone()));
            }
        }
        self.signals.describe(terms, battle, &self.shown, length_s.map_or(0.0, f64::recip), &mut changes);
        changes
    }

    pub fn note_withdrawals(&mut self, events: &[Event]) {
        for event in events {
            if let EventKind::Arms(ArmsEvent::Harmed {
                target,
                cause: Mishap::Expended | Mishap::Removed,
                ..
            }) = event.kind
                && let Some(Some(shown)) = self.shown.get_mut(target.index())
            {
                shown.is_withdrawn = true;
            }
        }
    }

    fn introduce(&mut self, terms: &Terms, battle: &Battle, id: EntityId) -> Option<Shown> {
        let (world, setting, scenario) = (battle.world(), battle.setting(), battle.scenario()?);
        let (tag, one) = (terms.entity_tag(id).filter(|_| !world.is_outside(id))?, world.entity(id));
        let unit = &scenario.units[one.unit.index()];
        self.members.resize(scenario.units.len(), [0; 2]);
        let count = &mut self.members[one.unit.index()][usize::from(world.is_crew(id))];
        *count += 1;
        let marked = |number: String| {
            unit.name.chars().take(MARKING_LETTERS.saturating_sub(number.len())).collect::<String>() + &number
        };
        let usual = marked(format!("-{}{count}", if world.is_crew(id) { "c" } else { "" }));
        let is_free = self.markings.insert((unit.side, usual.clone()));
        let state = EntityState {
            id: tag,
            force: terms.forces.id(unit.side),
            code: terms.mapping.entity_type(&setting.kinds[one.kind].name),
            marking: if is_free { usual } else { marked(format!("#{}", tag[2])) },
            ..EntityState::default()
        };
        // What became of it before the link was opened is not known.
        let is_munition = setting.kinds[one.kind].weapons.iter().any(|weapon| weapon.one_way);
        let is_withdrawn = one.damage == Damage::Destroyed && (is_munition || world.is_away(id));
        Some(Shown { state, stance: Stance::of(terms, setting, &one), is_withdrawn })
    }
}

/// Brings what is shown of an entity up to date.
fn follow(terms: &Terms, battle: &Battle, one: &EntityView, shown: &mut Shown, length_s: Option<f64>) {
    let (setting, state) = (battle.setting(), &mut shown.state);
    if shown.is_withdrawn {
        state.appearance.is_gone = true;
        return;
    }
    let equipment = &setting.kinds[one.kind].equipment;
    let (was_gone, is_gone) = (
        state.appearance.is_gone,
        one.carrier.is_some() || battle.world().is_away(one.id) || battle.world().is_stowed(one.id),
    );
    if was_gone && is_gone && state.appearance.damage == one.damage {
        return;
    }
    state.appearance = Appearance {
        damage: one.damage,
        is_moving: equipment.is_soldier() && one.speed_mps > 0.0 && length_s.is_some(),
        is_down: equipment.is_soldier() && one.down,
        has_surrendered: one.surrendered,
        is_frozen: length_s.is_none(),
        is_gone,
    };
    let before = shown.stance;
    if before.local != (one.at, one.heading, one.height_m) {
        shown.stance = Stance::of(terms, setting, one);
    }
    let now = shown.stance;
    let algorithm = if equipment.is_soldier() { FOOT_RECKONING } else { VEHICLE_RECKONING };
    let is_step = before.local.0.distance(one.at) <= JUMP * equipment.top_speed_mps() + 1.0;
    state.motion = match length_s.filter(|_| is_step && !was_gone && !is_gone && before.local != now.local) {
        Some(length_s) => {
            let turn = before.attitude.inverse() * now.attitude;
            let turn = if turn.w < 0.0 { -turn } else { turn };
            Motion {
                at: before.at,
                attitude: if equipment.is_soldier() { now.attitude } else { before.attitude },
                velocity: (now.at - before.at) / length_s,
                spin: if equipment.is_soldier() { DVec3::ZERO } else { turn.to_scaled_axis() / length_s },
                acceleration: DVec3::ZERO,
                algorithm,
            }
        }
        None => Motion { at: now.at, attitude: now.attitude, algorithm, ..Motion::default() },
    };
    if has_turret(equipment) && (one.damage != Damage::Destroyed || state.turret.is_none()) {
        let aim = battle.world().signature(one.id).aim.map(|aim| laying(setting, one, aim));
        // A halted turret stays on its last target.
        state.turret = Some(aim.or(state.turret.filter(|_| one.speed_mps == 0.0)).unwrap_or_default());
    }
}

fn has_turret(equipment: &Equipment) -> bool {
    !equipment.is_soldier() && !equipment.flies() && !equipment.weapons.is_empty()
}

/// The turret's azimuth and the gun's elevation above the hull.
fn laying(setting: &Setting, one: &EntityView, aim: Vec2) -> [f32; 2] {
    let (terrain, (way, range_m)) = (&setting.terrain, (aim - one.at).normalize_and_length());
    let own_m = terrain.height_at(one.at);
    let under_gun = terrain.height_at(terrain.grid().clamp(one.at + way, 0.0)) - own_m;
    let elevation = math::atan2(terrain.height_at(aim) - own_m, range_m) - math::atan2(under_gun, 1.0);
    [math::atan2(way.perp_dot(one.heading), way.dot(one.heading)), elevation]
}
