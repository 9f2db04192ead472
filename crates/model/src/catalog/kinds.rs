//! A catalog's equipment with its names looked up, for use in a battle.

use std::ops::Index;

use defilade_base::id_type;
use defilade_terrain::MobilityClass;
use serde::{Deserialize, Serialize};

use super::{Catalog, Equipment, Sensor, Weapon};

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
            let weapons = (equipment.weapons.iter())
                .map(|arm| catalog.weapons.get(&arm.weapon).cloned().ok_or_else(|| missing(&arm.weapon)))
                .collect::<Result<_, _>>()?;
            Ok(Kind { name: name.clone(), equipment: equipment.clone(), sensor: sensor.clone(), weapons })
        };
        if catalog.equipment.len() > usize::from(u16::MAX) {
            return Err(format!("the catalog has more than {} types of equipment", u16::MAX));
        }
        let all: Vec<Kind> = catalog.equipment.iter().map(resolve).collect::<Result<_, _>>()?;
        let middling = |&class: &MobilityClass| {
            let mut ids: Vec<usize> =
                (0..all.len()).filter(|&id| all[id].equipment.mobility == class).collect();
            ids.sort_by(|&a, &b| all[a].equipment.value.total_cmp(&all[b].equipment.value));
            ids.get(ids.len() / 2).copied().map(KindId::at)
        };
        Ok(Self { typical: MobilityClass::ALL.iter().map(middling).collect(), all })
    }

    /// The type with this name.
    pub fn id(&self, name: &str) -> Option<KindId> {
        self.all.binary_search_by(|kind| kind.name.as_str().cmp(name)).ok().map(KindId::at)
    }

    /// The type of middling value among those that move in one way.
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
