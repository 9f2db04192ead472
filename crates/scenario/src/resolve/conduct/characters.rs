//! What each unit is like, with what it inherits from its side and from the units above it.

use defilade_model::drill::DrillKind;
use defilade_model::{Catalog, Character, Procedures, Profile};

use crate::catalog::standing_procedure;
use crate::file::{CharacterEntry, ProceduresEntry, ProfileEntry, ScenarioFile};
use crate::reading::{Key, Mistake};
use crate::resolve::Forces;

const USUAL_QUALITY: &str = "regular";

/// Every unit's character, by id.
pub(super) fn resolve(
    file: &ScenarioFile,
    forces: &Forces,
    catalog: &Catalog,
) -> Result<Vec<Character>, Mistake> {
    let usual = Heritage {
        quality: catalog.profiles.get(USUAL_QUALITY).copied().unwrap_or_default(),
        traits: ProfileEntry::default(),
        doctrine: None,
        procedures: Procedures::default(),
    };
    let mut sides = Vec::new();
    for (index, side) in file.sides.iter().enumerate() {
        sides.push(usual.with(&side.character, catalog, &Key::top("sides").then(index))?);
    }
    let mut units: Vec<Heritage> = Vec::with_capacity(forces.nodes.len());
    for node in &forces.nodes {
        let mut heritage = node.parent.map_or(sides[node.side.index()], |parent| units[parent]);
        if node.has_own_entry {
            heritage = heritage.with(&file.units[node.entry].character, catalog, &node.key())?;
        }
        units.push(heritage);
    }
    Ok(units.iter().map(Heritage::character).collect())
}

/// What a side or a unit hands down.
#[derive(Clone, Copy)]
struct Heritage<'a> {
    quality: Profile,
    traits: ProfileEntry,
    doctrine: Option<&'a str>,
    procedures: Procedures,
}

impl<'a> Heritage<'a> {
    /// This, changed by the entry at `key`.
    fn with(mut self, entry: &'a CharacterEntry, catalog: &Catalog, key: &Key) -> Result<Self, Mistake> {
        if let Some(name) = &entry.quality {
            let unknown = || key.then("quality").unknown("quality", name, catalog.profiles.keys());
            self.quality = *catalog.profiles.get(name).ok_or_else(unknown)?;
        }
        if let Some(name) = &entry.doctrine {
            if !catalog.doctrines.contains_key(name) {
                return Err(key.then("doctrine").unknown("doctrine", name, catalog.doctrines.keys()));
            }
            self.doctrine = Some(name);
        }
        let (own, above) = (entry.profile.unwrap_or_default(), self.traits);
        self.traits = ProfileEntry {
            weapon_skill: own.weapon_skill.or(above.weapon_skill),
            maneuver_skill: own.maneuver_skill.or(above.maneuver_skill),
            motivation: own.motivation.or(above.motivation),
            social_identification: own.social_identification.or(above.social_identification),
            perception_of_enemy: own.perception_of_enemy.or(above.perception_of_enemy),
            physical_condition: own.physical_condition.or(above.physical_condition),
        };
        self.procedures = procedures(&entry.procedures, catalog, key)?.or(self.procedures);
        Ok(self)
    }

    fn character(&self) -> Character {
        let (mut profile, traits) = (self.quality, self.traits);
        let changes = [
            (&mut profile.weapon_skill, traits.weapon_skill),
            (&mut profile.maneuver_skill, traits.maneuver_skill),
            (&mut profile.motivation, traits.motivation),
            (&mut profile.social_identification, traits.social_identification),
            (&mut profile.perception_of_enemy, traits.perception_of_enemy),
            (&mut profile.physical_condition, traits.physical_condition),
        ];
        for (level, written) in changes {
            *level = written.unwrap_or(*level);
        }
        let mut character = Character::default();
        character.profile = profile;
        character.doctrine = self.doctrine.map(str::to_owned);
        character.procedures = self.procedures;
        character
    }
}

/// The procedures of the side, unit, phase or order at `key`.
pub(super) fn procedures(
    entry: &ProceduresEntry,
    catalog: &Catalog,
    key: &Key,
) -> Result<Procedures, Mistake> {
    let standing = |name: &str, kind, chosen: &Option<String>| {
        chosen.as_ref().map(|words| standing_procedure(catalog, kind, words, &key.then(name))).transpose()
    };
    let mut procedures = Procedures::default();
    procedures.formation = entry.formation;
    procedures.weapons = entry.weapons;
    procedures.on_contact = standing("on_contact", DrillKind::Contact, &entry.on_contact)?;
    procedures.on_fire = standing("on_fire", DrillKind::Fire, &entry.on_fire)?;
    Ok(procedures)
}
