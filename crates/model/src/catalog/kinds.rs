//! A catalog's equipment with its names looked up, for use in a battle.

use std::ops::Index;

use defilade_base::id_type;
use defilade_terrain::MobilityClass;
use serde::{Deserialize, Serialize};

use super::{Catalog, Equipment, Radio, Sensor, Targets, Weapon};
use crate::Services;

/// The most weapons that one entity carries.
pub const MOST_WEAPONS: usize = 4;
/// The most contacts that one entity keeps in its sights.
pub const MOST_SIGHTINGS: usize = 4;

id_type! {
    /// A type of equipment: its place in the catalog's list, which is in order of name.
    KindId(u16)
}

/// A type of equipment with its sensor and weapons.
#[derive(Clone, Debug)]
pub struct Kind {
    /// Its name in the catalog.
    pub name: String,
    /// Its figures.
    pub equipment: Equipment,
    /// Its sensor.
    pub sensor: Sensor,
    /// Its weapons, in the order of `equipment.weapons`.
    pub weapons: Vec<Weapon>,
    /// Those of its other sensors that make images.
    pub sights: Vec<Sensor>,
    /// Its radars, listening posts and direction finders.
    pub detectors: Vec<Sensor>,
    /// Its radio.
    pub radio: Radio,
    /// Its jammer.
    pub jammer: Option<Radio>,
    /// What it is taken for from afar.
    pub imitates: Option<KindId>,
    /// What it can do for others.
    pub services: Services,
}

impl Kind {
    /// Its sensors that make images.
    #[inline]
    pub fn all_sights(&self) -> impl Iterator<Item = &Sensor> {
        std::iter::once(&self.sensor).chain(&self.sights)
    }

    /// Whether it has a radar or a jammer.
    pub fn can_emit(&self) -> bool {
        self.jammer.is_some() || self.detectors.iter().any(|one| one.band == super::Band::Radar)
    }

    /// Whether it fights on the ground, at what it sees.
    pub fn is_combatant(&self) -> bool {
        let is_direct = |main: &Weapon| main.indirect.is_none() && main.targets != Targets::Air;
        self.weapons.first().is_some_and(is_direct)
            && self.equipment.tools.is_empty()
            && !self.equipment.flies()
    }

    /// Whether a contact of which only the class is known may be taken for it.
    fn is_ordinary(&self) -> bool {
        let equipment = &self.equipment;
        let is_special = equipment.unmanned || equipment.civilian || equipment.imitates.is_some();
        !is_special
            && self
                .weapons
                .first()
                .is_some_and(|main| main.indirect.is_none() && main.targets != Targets::Air)
            && equipment.tools.is_empty()
            && !self.can_emit()
    }
}

/// Every type of equipment in a catalog.
#[derive(Clone, Debug)]
pub struct Kinds {
    all: Vec<Kind>,
    /// By class of mover.
    typical: Vec<Option<KindId>>,
}

impl Kinds {
    /// Looks up every name, or says which is missing.
    pub fn new(catalog: &Catalog) -> Result<Self, String> {
        let resolve = |(name, equipment): (&String, &Equipment)| {
            let missing = |what: &str| format!("equipment `{name}` names `{what}`, which the catalog lacks");
            if equipment.weapons.len() > MOST_WEAPONS {
                return Err(format!("equipment `{name}` has more than {MOST_WEAPONS} weapons"));
            }
            let sensor = catalog.sensors.get(&equipment.sensor).ok_or_else(|| missing(&equipment.sensor))?;
            let weapons: Vec<Weapon> = (equipment.weapons.iter())
                .map(|arm| catalog.weapons.get(&arm.weapon).cloned().ok_or_else(|| missing(&arm.weapon)))
                .collect::<Result<_, _>>()?;
            let others = equipment
                .other_sensors
                .iter()
                .map(|one| catalog.sensors.get(one).ok_or_else(|| missing(one)));
            let others: Vec<&Sensor> = others.collect::<Result<_, _>>()?;
            let (sights, detectors) = others.into_iter().cloned().partition(|one| one.band.is_imaging());
            let radio = |name: &String| catalog.radios.get(name).copied().ok_or_else(|| missing(name));
            let signals = &catalog.signals;
            let usual = if equipment.is_soldier() { &signals.soldier_radio } else { &signals.vehicle_radio };
            let id = |name: &String| {
                catalog.equipment.keys().position(|one| one == name).ok_or_else(|| missing(name))
            };
            if equipment.flies() != equipment.flight.is_some() {
                return Err(format!(
                    "equipment `{name}` must have `flight` if its mobility is \"air\", and only then"
                ));
            }
            Ok(Kind {
                name: name.clone(),
                equipment: equipment.clone(),
                sensor: sensor.clone(),
                services: Services::of(equipment, &weapons),
                weapons,
                sights,
                detectors,
                radio: radio(equipment.radio.as_ref().unwrap_or(usual))?,
                jammer: equipment.jammer.as_ref().map(radio).transpose()?,
                imitates: equipment.imitates.as_ref().map(id).transpose()?.map(KindId::at),
            })
        };
        if catalog.equipment.len() > usize::from(u16::MAX) {
            return Err(format!("the catalog has more than {} types of equipment", u16::MAX));
        }
        let all: Vec<Kind> = catalog.equipment.iter().map(resolve).collect::<Result<_, _>>()?;
        let middling = |&class: &MobilityClass| {
            let mut ids: Vec<usize> = (0..all.len())
                .filter(|&id| all[id].equipment.mobility == class && all[id].is_ordinary())
                .collect();
            ids.sort_by(|&a, &b| all[a].equipment.value.total_cmp(&all[b].equipment.value));
            ids.get(ids.len() / 2).copied().map(KindId::at)
        };
        let classes = MobilityClass::ALL.iter().chain(&[MobilityClass::Air]);
        Ok(Self { typical: classes.map(middling).collect(), all })
    }

    /// The type with this name.
    pub fn id(&self, name: &str) -> Option<KindId> {
        self.all.binary_search_by(|kind| kind.name.as_str().cmp(name)).ok().map(KindId::at)
    }

    /// The type of middling value among the ordinary fighters that move in one way.
    pub fn typical(&self, class: MobilityClass) -> Option<KindId> {
        self.typical[class as usize]
    }

    /// Every type, by id.
    pub fn all(&self) -> &[Kind] {
        &self.all
    }
}

impl Index<KindId> for Kinds {
    type Output = Kind;

    #[inline]
    fn index(&self, id: KindId) -> &Kind {
        &self.all[id.index()]
    }
}
