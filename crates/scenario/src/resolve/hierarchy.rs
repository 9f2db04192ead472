//! Who is under whom: cycles, and the echelons and branches that a file leaves out.

use defilade_model::catalog::{Equipment, Holding};
use defilade_model::{Branch, Catalog, Echelon};
use defilade_terrain::MobilityClass;

use super::forces::{Draft, Node};
use crate::reading::{Mistake, suggest};

const ECHELONS: [Echelon; 9] = [
    Echelon::Team,
    Echelon::Squad,
    Echelon::Section,
    Echelon::Platoon,
    Echelon::Company,
    Echelon::Battalion,
    Echelon::Brigade,
    Echelon::Division,
    Echelon::Corps,
];

/// Completes the units and puts them in order: as in the file, each followed by all below it.
pub fn arrange(mut drafts: Vec<Draft>, catalog: &Catalog) -> Result<Vec<Node>, Mistake> {
    let mut tops = Vec::new();
    for unit in 0..drafts.len() {
        check_chain(&drafts, unit)?;
        match drafts[unit].node.parent {
            Some(parent) => drafts[parent].node.children.push(unit),
            None => tops.push(unit),
        }
    }
    tops.sort_by_key(|&unit| drafts[unit].node.entry);
    let mut nodes = Vec::with_capacity(drafts.len());
    for top in tops {
        append(&drafts, top, None, catalog, &mut nodes)?;
    }
    Ok(nodes)
}

/// Follows the chain of command up from `unit`. It cannot have more links than there are echelons.
fn check_chain(drafts: &[Draft], unit: usize) -> Result<(), Mistake> {
    let mut chain = vec![unit];
    while let Some(parent) = drafts[chain[chain.len() - 1]].node.parent {
        if let Some(start) = chain.iter().position(|&link| link == parent) {
            let cycle = &chain[start..];
            let names: Vec<_> = cycle.iter().chain([&parent]).map(|&link| &*drafts[link].node.name).collect();
            // A template's subunit has no `parent` to point at, so the entry that was written for it does.
            let written = cycle.iter().rfind(|&&link| drafts[link].node.has_own_entry).unwrap_or(&parent);
            let message = format!("the order of battle has a cycle: `{}`", names.join("` is under `"));
            return Err(drafts[*written].node.key().then("parent").mistake(message, "remove one `parent`"));
        }
        chain.push(parent);
        if chain.len() > ECHELONS.len() {
            let node = &drafts[unit].node;
            let message = format!("`{}` has more units above it than there are echelons", node.name);
            return Err(node.key().then("parent").mistake(message, "look for a cycle, or leave out a level"));
        }
    }
    Ok(())
}

/// Adds a unit and all below it to `nodes`, and gives its place there.
fn append(
    drafts: &[Draft],
    unit: usize,
    parent: Option<usize>,
    catalog: &Catalog,
    nodes: &mut Vec<Node>,
) -> Result<usize, Mistake> {
    let (draft, id) = (&drafts[unit], nodes.len());
    if draft.node.holdings.is_empty() && draft.node.children.is_empty() {
        return Err(empty(drafts, &draft.node));
    }
    nodes.push(Node { parent, ..draft.node.clone() });
    let children = draft.node.children.iter().map(|&child| append(drafts, child, Some(id), catalog, nodes));
    let children = children.collect::<Result<Vec<_>, _>>()?;

    let largest = children.iter().rev().map(|&child| &nodes[child]).max_by_key(|child| child.echelon);
    let echelon = draft.echelon.unwrap_or_else(|| match largest {
        Some(child) => shifted(child.echelon, 1).max(Echelon::Platoon),
        None => {
            let above = draft.node.parent.and_then(|parent| drafts[parent].echelon).unwrap_or(Echelon::Corps);
            usual_echelon(&draft.node.holdings, catalog).min(shifted(above, -1))
        }
    });
    if let Some(child) = largest.filter(|child| child.echelon >= echelon) {
        let message =
            format!("`{}` is not of a lower echelon than its parent `{}`", child.name, draft.node.name);
        let help = "give it another `parent`, or change the `echelon` of one of them";
        return Err(child.key().then("parent").mistake(message, help));
    }
    let branch = draft.branch.or(largest.map(|child| child.branch));
    let node = &mut nodes[id];
    node.branch = branch.unwrap_or_else(|| usual_branch(&node.holdings, catalog));
    (node.echelon, node.children) = (echelon, children);
    Ok(id)
}

fn empty(drafts: &[Draft], node: &Node) -> Mistake {
    let subunits: Vec<_> = drafts
        .iter()
        .filter(|one| !one.node.has_own_entry && one.node.side == node.side)
        .map(|one| &one.node.name)
        .collect();
    let mut help = "give it a `type` or `equipment`, or make it the `parent` of other units".to_owned();
    if !subunits.is_empty() {
        help += &format!(". To place a template's subunit: {}", suggest(&node.name, subunits));
    }
    node.key().then("name").mistake(format_args!("`{}` holds nothing", node.name), help)
}

fn shifted(echelon: Echelon, steps: isize) -> Echelon {
    ECHELONS[(echelon as usize).saturating_add_signed(steps).min(ECHELONS.len() - 1)]
}

fn usual_echelon(holdings: &[Holding], catalog: &Catalog) -> Echelon {
    let count = |soldiers: bool| -> u32 {
        let of_kind =
            holdings.iter().filter(|one| catalog.equipment[&one.equipment].is_soldier() == soldiers);
        of_kind.map(|one| one.count).sum()
    };
    match (count(false), count(true)) {
        (0..=1, 0..=4) => Echelon::Team,
        (0..=1, 0..=13) => Echelon::Squad,
        (0..=2, 0..=20) => Echelon::Section,
        _ => Echelon::Platoon,
    }
}

/// The branch of the equipment that makes up most of a unit's value, vehicles before soldiers.
fn usual_branch(holdings: &[Holding], catalog: &Catalog) -> Branch {
    let weighed = holdings.iter().map(|one| {
        let equipment = &catalog.equipment[&one.equipment];
        ((!equipment.is_soldier(), equipment.value * one.count as f32), equipment)
    });
    let main = weighed.max_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    main.map_or(Branch::Infantry, |(_, equipment)| branch_of(equipment, catalog))
}

fn branch_of(equipment: &Equipment, catalog: &Catalog) -> Branch {
    let guided = equipment.weapons.first().is_some_and(|arm| catalog.weapons[&arm.weapon].guided);
    match (equipment.mobility, equipment.seats > 0) {
        (_, false) if guided => Branch::AntiTank,
        (MobilityClass::Foot, _) => Branch::Infantry,
        _ if equipment.weapons.is_empty() => Branch::Transport,
        (MobilityClass::Tracked, true) => Branch::Mechanized,
        (MobilityClass::Tracked, false) => Branch::Armor,
        (_, true) => Branch::Motorized,
        (_, false) => Branch::Reconnaissance,
    }
}
