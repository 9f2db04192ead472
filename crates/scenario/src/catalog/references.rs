//! What a schema cannot check in a catalog: names, cycles, and figures that depend on each other.

use std::collections::{BTreeMap, VecDeque};

use defilade_model::catalog::{Equipment, Organization};
use defilade_model::{Catalog, Kinds};

use crate::reading::{Document, Key, Mistake};

/// Finds the first mistake in `catalog`, of which `document` is the user's part.
pub fn check(catalog: &Catalog, document: &Document) -> Result<(), Mistake> {
    for (name, weapon) in &catalog.weapons {
        if weapon.min_range_m >= weapon.range_m {
            let message = format!("`{name}` could never fire: `min_range_m` is not below `range_m`");
            return Err(Key::top("weapons").then(name).mistake(message, "lower the one or raise the other"));
        }
    }
    if !catalog.perception.n50.is_sorted() {
        let help = "list them for detection, classification, recognition and identification, smallest first";
        return Err(Key::top("perception").then("n50").mistake("`n50` does not rise", help));
    }
    for (name, equipment) in &catalog.equipment {
        check_equipment(catalog, name, equipment)?;
    }
    for (name, organization) in &catalog.organizations {
        check_names(catalog, name, organization)?;
    }
    for (name, organization) in &catalog.organizations {
        check_sizes(catalog, name, organization, document)?;
    }
    super::gear_checks::check(catalog, document)?;
    Kinds::new(catalog).map(drop).map_err(|cause| Key::top("equipment").mistake(cause, ""))
}

fn check_equipment(catalog: &Catalog, name: &str, equipment: &Equipment) -> Result<(), Mistake> {
    let key = Key::top("equipment").then(name);
    if !catalog.sensors.contains_key(&equipment.sensor) {
        return Err(key.then("sensor").unknown("sensor", &equipment.sensor, catalog.sensors.keys()));
    }
    for (index, arm) in equipment.weapons.iter().enumerate() {
        if !catalog.weapons.contains_key(&arm.weapon) {
            let key = key.then("weapons").then(index).then("type");
            return Err(key.unknown("weapon", &arm.weapon, catalog.weapons.keys()));
        }
    }
    if equipment.is_soldier() && (equipment.seats > 0 || !equipment.crew.is_empty()) {
        let message = format!("`{name}` moves on foot, so it can have neither crew nor seats");
        return Err(key.mistake(message, "write crew = [] and seats = 0, or give it another `mobility`"));
    }
    for (index, member) in equipment.crew.iter().enumerate() {
        if !catalog.equipment.get(member).is_some_and(Equipment::is_soldier) {
            let soldiers = catalog.equipment.iter().filter(|(_, one)| one.is_soldier()).map(|(name, _)| name);
            return Err(key.then("crew").then(index).unknown("soldier", member, soldiers));
        }
    }
    Ok(())
}

fn check_names(catalog: &Catalog, name: &str, organization: &Organization) -> Result<(), Mistake> {
    let key = Key::top("organizations").then(name);
    if catalog.equipment.contains_key(name) {
        let message = format!("`{name}` names both equipment and an organization");
        return Err(key.mistake(message, "rename one, since a unit's `type` may be either"));
    }
    if organization.equipment.is_empty() && organization.subunits.is_empty() {
        return Err(key.mistake(format_args!("`{name}` is empty"), "give it `equipment` or `subunits`"));
    }
    for (index, holding) in organization.equipment.iter().enumerate() {
        if !catalog.equipment.contains_key(&holding.equipment) {
            let key = key.then("equipment").then(index).then("type");
            return Err(key.unknown("equipment", &holding.equipment, catalog.equipment.keys()));
        }
    }
    for (index, subunit) in organization.subunits.iter().enumerate() {
        if !catalog.organizations.contains_key(&subunit.organization) {
            let key = key.then("subunits").then(index).then("type");
            return Err(key.unknown("organization", &subunit.organization, catalog.organizations.keys()));
        }
    }
    Ok(())
}

/// Every subunit must be of a lower echelon. That also rules out cycles, which get a message of their own.
fn check_sizes(
    catalog: &Catalog,
    name: &str,
    organization: &Organization,
    document: &Document,
) -> Result<(), Mistake> {
    let too_large = |name: &String| catalog.organizations[name].echelon >= organization.echelon;
    let Some(index) = organization.subunits.iter().position(|one| too_large(&one.organization)) else {
        return Ok(());
    };
    let (all, subunit) = (Key::top("organizations"), &organization.subunits[index].organization);
    let suspects = [
        all.then(name).then("subunits").then(index).then("type"),
        all.then(subunit).then("echelon"),
        all.then(name).then("echelon"),
    ];
    let key = suspects.iter().find(|key| document.holds(key)).unwrap_or(&suspects[0]);
    Err(match way_down(catalog, subunit, name) {
        Some(way) => key.mistake(
            format_args!("`{name}` contains itself: {name} > {}", way.join(" > ")),
            "take one of these out of the other's `subunits`",
        ),
        None => key.mistake(
            format_args!("`{subunit}` is not of a lower echelon than `{name}`, which contains it"),
            "change the `echelon` of one of them",
        ),
    })
}

/// The templates from `top` down to `bottom`, if the one contains the other.
fn way_down<'a>(catalog: &'a Catalog, top: &'a str, bottom: &'a str) -> Option<Vec<&'a str>> {
    let mut above = BTreeMap::from([(top, None)]);
    let mut queue = VecDeque::from([top]);
    while let Some(name) = queue.pop_front() {
        for subunit in &catalog.organizations[name].subunits {
            above.entry(&subunit.organization).or_insert_with(|| {
                queue.push_back(&subunit.organization);
                Some(name)
            });
        }
    }
    above.get(bottom)?;
    let mut way: Vec<_> = std::iter::successors(Some(bottom), |name| above[name]).collect();
    way.reverse();
    Some(way)
}
