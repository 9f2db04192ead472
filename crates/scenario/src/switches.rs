//! The models that a scenario can switch off.

use std::str::FromStr;

use defilade_base::EntityId;
use defilade_model::{Catalog, CommanderKind, EntitySpec, Models, Scenario};

use crate::reading::suggest;

/// A model that a scenario can switch off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Switch {
    /// Radio nets and jamming.
    Communications,
    /// Fuel, supply, repair and the wounded.
    Sustainment,
    /// Light, weather, snow and mud.
    Environment,
    /// Civilians, decoys, disguises and contamination.
    Others,
}

impl Switch {
    /// Every switch.
    pub const ALL: [Self; 4] = [Self::Communications, Self::Sustainment, Self::Environment, Self::Others];

    /// Its key in a scenario file, and its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Communications => "communications",
            Self::Sustainment => "sustainment",
            Self::Environment => "environment",
            Self::Others => "others",
        }
    }

    /// Whether it is on among `models`.
    pub fn is_on(self, mut models: Models) -> bool {
        *self.among(&mut models)
    }

    fn among(self, models: &mut Models) -> &mut bool {
        match self {
            Self::Communications => &mut models.communications,
            Self::Sustainment => &mut models.sustainment,
            Self::Environment => &mut models.environment,
            Self::Others => &mut models.others,
        }
    }

    /// Switches it off, and takes out of the battle what cannot be there without it.
    pub(crate) fn turn_off(self, scenario: &mut Scenario, catalog: &Catalog) {
        *self.among(&mut scenario.environment.models) = false;
        if self == Self::Others {
            scenario.environment.hazards.clear();
            scenario.entities = without_others(scenario, catalog);
        }
    }
}

impl FromStr for Switch {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|switch| switch.name().eq_ignore_ascii_case(text.trim()));
        let nearest = || suggest(text, Self::ALL.map(Self::name));
        found.ok_or_else(|| format!("there is no model `{text}` to switch off; {}", nearest()))
    }
}

/// The entities that are neither of a civilian side, nor decoys or their crews. They keep their places, so that
/// the battle differs in nothing else, and the passengers of a decoy stand where it would have.
fn without_others(scenario: &Scenario, catalog: &Catalog) -> Vec<EntitySpec> {
    let (mut kept, mut new_ids) = (Vec::new(), Vec::<Option<EntityId>>::new());
    for entity in &scenario.entities {
        let side = &scenario.sides[scenario.units[entity.unit.index()].side.index()];
        let carrier = entity.carrier.and_then(|carrier| new_ids[carrier.index()]);
        let is_left_out = side.commander == CommanderKind::Civilian
            || catalog.equipment[&entity.equipment].is_decoy()
            || (entity.crew && carrier.is_none());
        if is_left_out {
            new_ids.push(None);
        } else {
            new_ids.push(Some(EntityId::at(kept.len())));
            kept.push(EntitySpec { carrier, ..entity.clone() });
        }
    }
    kept
}
