//! How many entities a type comes to, without making them.

use std::collections::BTreeMap;

use defilade_model::Catalog;
use defilade_model::catalog::Holding;

/// The entities in one of each type of equipment and organization, crews included.
pub struct Strengths<'a>(BTreeMap<&'a str, u64>);

impl<'a> Strengths<'a> {
    /// Counts every type of a checked catalog.
    pub fn new(catalog: &'a Catalog) -> Self {
        let crewed = catalog.equipment.iter().map(|(name, one)| (name.as_str(), 1 + one.crew.len() as u64));
        let mut strengths = Self(crewed.collect());
        let mut organizations: Vec<_> = catalog.organizations.iter().collect();
        organizations.sort_by_key(|(_, organization)| organization.echelon);
        for (name, organization) in organizations {
            let below =
                organization.subunits.iter().map(|one| strengths.of(&one.organization, one.count.into()));
            let strength = below.fold(strengths.of_holdings(&organization.equipment), u64::saturating_add);
            strengths.0.insert(name, strength);
        }
        strengths
    }

    /// The entities in `count` of a type; 0 if there is no such type.
    pub fn of(&self, name: &str, count: u64) -> u64 {
        self.0.get(name).map_or(0, |strength| strength.saturating_mul(count))
    }

    /// The entities in a list of equipment.
    pub fn of_holdings(&self, holdings: &[Holding]) -> u64 {
        holdings.iter().map(|one| self.of(&one.equipment, one.count.into())).fold(0, u64::saturating_add)
    }
}
