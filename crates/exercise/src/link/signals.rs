//! The battle's units, radios and emitters, as other simulators are to see them.

use std::collections::BTreeMap;

use defilade_base::{EntityId, UnitId, Vec2, math};
use defilade_dis::{Aggregate, DVec3, Emission, Message, Motion, Tag, Transmitter, TypeCode};
use defilade_engine::{AggregateId, Battle};
use defilade_model::catalog::{Band, Watch};
use defilade_model::{Branch, Echelon, Kind, Unit};

use super::Terms;
use super::describe::Shown;

/// Seconds of the battle between two descriptions of the units.
const UNITS_S: u32 = 4;
/// Every radar is notional, and of the X band.
const RADAR_HZ: f32 = 9.4e9;
const RADAR_DBM: f32 = 80.0;

#[derive(Default)]
pub(super) struct Signals {
    /// By group: the entity whose radio it last used.
    radios: BTreeMap<usize, Transmitter>,
    emitters: BTreeMap<EntityId, Emission>,
    events: u16,
    has_units: bool,
}

impl Signals {
    pub fn describe(
        &mut self,
        terms: &Terms,
        battle: &Battle,
        shown: &[Option<Shown>],
        speed: f64,
        changes: &mut Vec<Message>,
    ) {
        let (world, setting) = (battle.world(), battle.setting());
        let frequency_hz = f64::from(setting.catalog.signals.frequency_mhz) * 1e6;
        let mut radios = BTreeMap::new();
        for (one, shown) in
            world.entities().zip(shown).filter_map(|(one, shown)| Some((one, shown.as_ref()?)))
        {
            let (kind, group, id) =
                (&setting.kinds[one.kind], world.group_with(one.id).index(), shown.state.id);
            if kind.can_emit() {
                let is_on = shown.is_in_action() && world.signature(one.id).is_emitting;
                if self.emitters.get(&one.id).is_none_or(|before| before.is_on != is_on) {
                    self.events = self.events % (u16::MAX - 1) + 1;
                    let emission =
                        emission(kind, id, terms.tag(self.events.into()), is_on, frequency_hz as f32);
                    changes.push(Message::Emission(emission));
                    self.emitters.insert(one.id, emission);
                }
            }
            if shown.is_in_action() && !kind.equipment.civilian && !radios.contains_key(&group) {
                let signature = world.signature(one.id);
                let radio = Transmitter {
                    id,
                    is_on: signature.has_radio,
                    is_sending: !shown.state.appearance.is_frozen
                        && signature.transmitted.is_some_and(|time| world.now().since(time) <= 1),
                    at: shown.stance.at
                        + shown.stance.attitude * DVec3::NEG_Z * f64::from(kind.radio.antenna_m),
                    antenna_m: kind.radio.antenna_m,
                    frequency_hz: frequency_hz as u64,
                    power_dbm: kind.radio.power_dbm,
                };
                radios.insert(group, radio);
            }
        }
        let is_lost = |group: &usize, old: &Transmitter| radios.get(group).is_none_or(|new| new.id != old.id);
        let lost = self.radios.iter().filter(|(group, old)| is_lost(group, old));
        changes.extend(lost.map(|(_, &old)| Message::Transmitter(Transmitter { is_on: false, ..old })));
        let changed = radios.iter().filter(|(group, new)| self.radios.get(group) != Some(new));
        changes.extend(changed.map(|(_, &new)| Message::Transmitter(new)));
        self.radios = radios;
        if !std::mem::replace(&mut self.has_units, true) || world.now().is_turn(UNITS_S, 0) {
            changes.extend(aggregates(terms, battle, shown, speed).into_iter().map(Message::Aggregate));
        }
    }
}

fn emission(kind: &Kind, id: Tag, event: Tag, is_on: bool, radio_hz: f32) -> Emission {
    // Jammer, early warning, shell tracking and battlefield surveillance.
    let function = match kind.detectors.iter().find(|one| one.band == Band::Radar).map(|radar| radar.watches)
    {
        _ if kind.jammer.is_some() => 42,
        Some(Watch::Air) => 2,
        Some(Watch::Shells) => 52,
        _ => 24,
    };
    let (frequency_hz, power_dbm) =
        kind.jammer.map_or((RADAR_HZ, RADAR_DBM), |one| (radio_hz, one.power_dbm));
    Emission { id, event, function, is_jamming: kind.jammer.is_some(), is_on, frequency_hz, power_dbm }
}

/// What is left of a unit with all below it.
#[derive(Clone, Default)]
struct Muster {
    places: Vec<Vec2>,
    heading: Vec2,
    velocity: DVec3,
    entities: Vec<Tag>,
    aggregates: Vec<Tag>,
}

/// Every platoon, headquarters and closed aggregate of the battle's own. A second of it takes `1 / speed` on the wall clock.
fn aggregates(terms: &Terms, battle: &Battle, shown: &[Option<Shown>], speed: f64) -> Vec<Aggregate> {
    let (world, Some(scenario)) = (battle.world(), battle.scenario()) else { return Vec::new() };
    let groups: Vec<_> = world.groups().collect();
    let mut musters = vec![Muster::default(); groups.len()];
    for (one, shown) in world.entities().zip(shown) {
        let Some(shown) = shown.as_ref().filter(|shown| shown.is_in_action()) else { continue };
        let own = world.group_with(one.id);
        musters[own.index()].entities.push(shown.state.id);
        for group in std::iter::successors(Some(own), |group| groups[group.index()].parent) {
            let muster = &mut musters[group.index()];
            muster.places.push(one.at);
            muster.heading += one.heading;
            muster.velocity += shown.state.motion.velocity;
        }
    }
    for (id, info) in (0..).map(AggregateId::at).zip(world.aggregates()).filter(|(_, info)| info.is_closed) {
        let ((heading, speed_mps, radius_m), bulk) =
            (world.aggregate_shape(battle.setting(), id), world.bulk(id));
        let point = |at: Vec2| terms.earth.point(at, battle.setting().terrain.height_at(bulk.at));
        let chain = std::iter::successors(Some(info.leader), |group| groups[group.index()].parent);
        for group in chain.filter(|_| bulk.value > 0.0) {
            let muster = &mut musters[group.index()];
            muster.places.extend(
                [heading, heading.perp(), -heading, -heading.perp()].map(|way| bulk.at + way * radius_m),
            );
            muster.heading += 4.0 * heading;
            muster.velocity += 4.0 * (point(bulk.at + heading * speed_mps) - point(bulk.at)) * speed;
        }
    }
    for (index, group) in groups.iter().enumerate() {
        if let Some(parent) = group.parent.filter(|_| !musters[index].places.is_empty()) {
            musters[parent.index()].aggregates.extend(terms.unit_tag(group.unit));
        }
    }
    let describe = |(id, muster): (UnitId, Muster)| {
        let unit = &scenario.units[id.index()];
        let at = math::centroid(muster.places.iter().copied()).unwrap_or(unit.at);
        let heading = muster.heading.normalize_or(Vec2::Y);
        let extent =
            |way: Vec2| muster.places.iter().map(|&one| 2.0 * (one - at).dot(way).abs()).fold(0.0, f32::max);
        Some(Aggregate {
            id: terms.unit_tag(id)?,
            force: terms.forces.id(unit.side),
            code: aggregate_type(unit),
            marking: unit.name.clone(),
            motion: Motion {
                at: terms.earth.point(at, battle.setting().terrain.height_at(at)),
                attitude: terms.earth.axes(at).attitude(heading, 0.0, 0.0),
                velocity: muster.velocity / muster.places.len().max(1) as f64,
                ..Motion::default()
            },
            size_m: [extent(heading), extent(heading.perp())],
            aggregates: muster.aggregates,
            entities: muster.entities,
        })
    };
    groups.iter().map(|group| group.unit).zip(musters).filter_map(describe).collect()
}

/// A unit of a military hierarchy, by the standard's codes of echelons and branches.
fn aggregate_type(unit: &Unit) -> TypeCode {
    let category = match unit.echelon {
        Echelon::Team => 12,
        Echelon::Squad => 13,
        Echelon::Section => 14,
        Echelon::Platoon => 3,
        Echelon::Company => 5,
        Echelon::Battalion => 6,
        Echelon::Brigade => 8,
        Echelon::Division => 9,
        Echelon::Corps => 10,
    };
    let subcategory = match unit.branch {
        Branch::Armor => 2,
        Branch::Infantry => 3,
        Branch::Mechanized => 4,
        Branch::Reconnaissance => 5,
        Branch::Artillery => 7,
        Branch::Engineer => 10,
        Branch::AirDefense => 11,
        Branch::AntiTank => 12,
        Branch::Aviation => 14,
        Branch::Motorized => 18,
        _ => 0,
    };
    let domain = if unit.branch == Branch::Aviation { 2 } else { 1 };
    TypeCode([1, domain, 0, category, subcategory, (unit.echelon > Echelon::Platoon).into(), 0])
}
