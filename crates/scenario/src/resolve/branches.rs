//! What a unit is for, by what it holds.

use defilade_model::catalog::{Equipment, Holding, Targets, Tool, Watch};
use defilade_model::{Branch, Catalog};
use defilade_terrain::MobilityClass;

/// Whatever can pierce this much armor is there to fight, whatever tools it also carries.
const FIGHTING_MM: f32 = 30.0;

/// The branch of the equipment that makes up most of a unit's value, vehicles before soldiers. It is a
/// supporting arm only if those make up most of the unit.
pub fn usual(holdings: &[Holding], catalog: &Catalog) -> Branch {
    let weighed = holdings.iter().map(|one| {
        let equipment = &catalog.equipment[&one.equipment];
        (branch_of(equipment, catalog), !equipment.is_soldier(), equipment.value * one.count as f32)
    });
    let (support, fighting): (Vec<_>, Vec<_>) = weighed.partition(|(branch, ..)| branch.is_support());
    let worth = |part: &[(Branch, bool, f32)]| part.iter().map(|(.., value)| value).sum::<f32>();
    let most = if worth(&support) > worth(&fighting) { support } else { fighting };
    let main = most.into_iter().max_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
    main.map_or(Branch::Infantry, |(branch, ..)| branch)
}

fn branch_of(equipment: &Equipment, catalog: &Catalog) -> Branch {
    let by_gear = || by_gear(equipment, catalog);
    by_nature(equipment, catalog).or_else(by_gear).unwrap_or_else(|| fighting(equipment, catalog))
}

/// The supporting arm that its body, its main weapon or its radar puts it in.
fn by_nature(equipment: &Equipment, catalog: &Catalog) -> Option<Branch> {
    let main = equipment.weapons.first().map(|arm| &catalog.weapons[&arm.weapon]);
    let watches = |what| equipment.other_sensors.iter().any(|name| catalog.sensors[name].watches == what);
    first([
        (Branch::Civilian, equipment.civilian),
        (Branch::Decoy, equipment.is_decoy()),
        (Branch::Aviation, equipment.flies()),
        (Branch::Artillery, main.is_some_and(|main| main.indirect.is_some()) || watches(Watch::Shells)),
        (Branch::AirDefense, main.is_some_and(|main| main.targets == Targets::Air) || watches(Watch::Air)),
    ])
}

/// The supporting arm that its gear is for, if it is armed only to defend itself.
fn by_gear(equipment: &Equipment, catalog: &Catalog) -> Option<Branch> {
    if equipment.weapons.iter().any(|arm| catalog.weapons[&arm.weapon].penetration_mm >= FIGHTING_MM) {
        return None;
    }
    let has_any = |tools: &[Tool]| tools.iter().any(|&tool| equipment.has(tool));
    let builds = has_any(&[Tool::Mines, Tool::Wire, Tool::Digging, Tool::Demolition, Tool::Breaching]);
    let has_detector = equipment.other_sensors.iter().any(|name| !catalog.sensors[name].band.is_imaging());
    let only_listens = has_detector && equipment.weapons.is_empty();
    first([
        (Branch::Engineer, builds || equipment.bridges.is_some()),
        (Branch::Maintenance, has_any(&[Tool::Repair, Tool::Recovery, Tool::Workshop])),
        (Branch::Medical, equipment.litters > 0),
        (Branch::Chemical, has_any(&[Tool::Detection, Tool::Decontamination])),
        (Branch::Supply, equipment.cargo.is_some()),
        (Branch::Signal, equipment.relay || equipment.jammer.is_some() || only_listens),
    ])
}

fn first(signs: impl IntoIterator<Item = (Branch, bool)>) -> Option<Branch> {
    signs.into_iter().find_map(|(branch, shows)| shows.then_some(branch))
}

fn fighting(equipment: &Equipment, catalog: &Catalog) -> Branch {
    let guided = equipment.weapons.first().is_some_and(|arm| catalog.weapons[&arm.weapon].guided);
    match (equipment.mobility, equipment.seats > 0) {
        (_, false) if guided => Branch::AntiTank,
        (MobilityClass::Foot, _) => Branch::Infantry,
        _ if equipment.weapons.is_empty() => Branch::Transport,
        (MobilityClass::Tracked | MobilityClass::Amphibious, true) => Branch::Mechanized,
        (MobilityClass::Tracked, false) if !equipment.unmanned => Branch::Armor,
        (_, true) => Branch::Motorized,
        (_, false) => Branch::Reconnaissance,
    }
}
