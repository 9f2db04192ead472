//! Who is under whom: cycles, and the echelons and branches that a file leaves out.

use defilade_model::catalog::Holding;
use defilade_model::{Branch, Catalog, Echelon};

use super::branches;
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
    let node = &mut nodes[id];
    (node.echelon, node.children) = (echelon, children);
    nodes[id].branch = draft.branch.unwrap_or_else(|| usual_branch(nodes, id, catalog));
    check_aircraft(&nodes[id..], catalog)?;
    Ok(id)
}

/// The branch of a unit's largest subunit, or else of what it holds. Support that is attached to those who fight
/// does not make them a supporting arm.
fn usual_branch(nodes: &[Node], unit: usize, catalog: &Catalog) -> Branch {
    let node = &nodes[unit];
    let own = branches::usual(&node.holdings, catalog);
    let fights_itself = node.echelon <= Echelon::Platoon && !node.holdings.is_empty() && !own.is_support();
    let children = node.children.iter().rev().map(|&child| &nodes[child]);
    let main = children.max_by_key(|child| (!child.branch.is_support(), child.echelon));
    main.map(|child| child.branch).filter(|branch| !(branch.is_support() && fights_itself)).unwrap_or(own)
}

/// Refuses aircraft and ground vehicles that would have to move as one. `tree` is a unit and all below it.
fn check_aircraft(tree: &[Node], catalog: &Catalog) -> Result<(), Mistake> {
    let head = &tree[0];
    let body = if head.echelon <= Echelon::Platoon { tree } else { &tree[..1] };
    let vehicle = |flies: bool| {
        let mut names = body.iter().flat_map(|node| &node.holdings).map(|one| &one.equipment);
        names.find(|&name| !catalog.equipment[name].is_soldier() && catalog.equipment[name].flies() == flies)
    };
    let Some((aircraft, grounded)) = vehicle(true).zip(vehicle(false)) else { return Ok(()) };
    let message =
        format!("`{}` mixes aircraft (`{aircraft}`) with ground vehicles (`{grounded}`)", head.name);
    let help =
        "a platoon or a headquarters moves as one body; make two units, and give any parent echelon = \"company\"";
    Err(head.key().mistake(message, help))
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
