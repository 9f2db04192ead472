//! The order of battle, with its templates expanded.

use std::collections::BTreeMap;

use defilade_base::{SideId, Vec2};
use defilade_model::catalog::{Holding, Organization};
use defilade_model::{Branch, Catalog, Echelon};
use defilade_terrain::Terrain;

use super::naming::Labels;
use super::positions::{Look, locate, look};
use super::sides::SideNames;
use super::{check_name, hierarchy};
use crate::MOST_ENTITIES;
use crate::catalog::Strengths;
use crate::file::UnitEntry;
use crate::reading::{Key, Mistake};

/// Every unit of every side. Each comes after its parent, and is followed at once by all below it.
pub struct Forces {
    /// The units, by id.
    pub nodes: Vec<Node>,
    /// The sides' names, by id.
    pub sides: Vec<String>,
}

impl Forces {
    /// A unit's side and name, as `blue 2/A`.
    pub fn full_name(&self, unit: usize) -> String {
        let node = &self.nodes[unit];
        format!("{} {}", self.sides[node.side.index()], node.name)
    }
}

/// A unit that has not been deployed.
#[derive(Clone, Debug)]
pub struct Node {
    /// Its name.
    pub name: String,
    /// Its side.
    pub side: SideId,
    /// The unit above.
    pub parent: Option<usize>,
    /// The units directly below.
    pub children: Vec<usize>,
    /// Its size.
    pub echelon: Echelon,
    /// What it is for.
    pub branch: Branch,
    /// What it holds directly.
    pub holdings: Vec<Holding>,
    /// Where the file puts it.
    pub at: Option<Vec2>,
    /// Which way the file has it face.
    pub look: Option<Look>,
    /// Whether the file has it on foot.
    pub dismounted: Option<bool>,
    /// The entry of `units` that it comes from, or that places it.
    pub entry: usize,
    /// Whether that entry is about this very unit, and not about one whose template holds it.
    pub has_own_entry: bool,
}

impl Node {
    /// Its entry in the file.
    pub fn key(&self) -> Key {
        Key::top("units").then(self.entry)
    }
}

/// A unit whose parent, echelon and branch may be still to find.
pub struct Draft {
    /// The unit so far.
    pub node: Node,
    /// Its echelon, if a template or the file gives it.
    pub echelon: Option<Echelon>,
    /// Its branch, if a template or the file gives it.
    pub branch: Option<Branch>,
}

/// Expands the entries of `units`.
pub fn muster(
    entries: &[UnitEntry],
    sides: &SideNames,
    terrain: &Terrain,
    catalog: &Catalog,
) -> Result<Forces, Mistake> {
    check_strength(entries, catalog)?;
    let mut roll = Roll { entries, terrain, catalog, sides, drafts: Vec::new(), by_name: BTreeMap::new() };
    // Templates come first, so that the other entries can name their subunits wherever they stand.
    let mut in_order: Vec<_> = entries.iter().enumerate().collect();
    in_order.sort_by_key(|(_, entry)| entry.template.is_none());
    let mut made = Vec::new();
    for (index, entry) in in_order {
        made.push((entry, roll.enter(index, entry)?));
    }
    for (entry, units) in made {
        if let Some(parent) = &entry.parent {
            units.into_iter().try_for_each(|unit| roll.attach(unit, parent))?;
        }
    }
    Ok(Forces { nodes: hierarchy::arrange(roll.drafts, catalog)?, sides: sides.all().to_vec() })
}

fn check_strength(entries: &[UnitEntry], catalog: &Catalog) -> Result<(), Mistake> {
    let strengths = Strengths::new(catalog);
    let mut total = 0_u64;
    for (index, entry) in entries.iter().enumerate() {
        let count = entry.count.unwrap_or(1).into();
        let template = entry.template.as_deref().unwrap_or_default();
        let copies = if catalog.organizations.contains_key(template) { count } else { 1 };
        let listed = strengths.of_holdings(&entry.equipment).saturating_mul(copies);
        total = total.saturating_add(strengths.of(template, count)).saturating_add(listed);
        if total > MOST_ENTITIES {
            let message =
                format!("with this unit there are {total} entities, and {MOST_ENTITIES} is the limit");
            return Err(Key::top("units").then(index).mistake(message, "use fewer or smaller units"));
        }
    }
    Ok(())
}

/// The units so far.
struct Roll<'a> {
    entries: &'a [UnitEntry],
    terrain: &'a Terrain,
    catalog: &'a Catalog,
    sides: &'a SideNames,
    drafts: Vec<Draft>,
    by_name: BTreeMap<(SideId, String), usize>,
}

impl Roll<'_> {
    /// Makes or finds the units of one entry.
    fn enter(&mut self, index: usize, entry: &UnitEntry) -> Result<Vec<usize>, Mistake> {
        let key = Key::top("units").then(index);
        let side = self.sides.id(&entry.side, &key.then("side"))?;
        let Some(name) = entry.name.as_ref().or(entry.template.as_ref()) else {
            return Err(key.mistake("this unit has neither `name` nor `type`", "add at least one of them"));
        };
        check_name(name, &key.then("name"))?;
        let count = entry.count.unwrap_or(1);
        let units = match &entry.template {
            Some(template) => self.of_type(template, count, side, name, index)?,
            None if entry.count.is_some() => {
                return Err(key.then("count").mistake("there is nothing to count", "give the unit a `type`"));
            }
            None => vec![self.subunit_or_new(side, name, index)?],
        };
        units.iter().try_for_each(|&unit| self.apply(unit, entry, &key))?;
        Ok(units)
    }

    fn of_type(
        &mut self,
        template: &str,
        count: u32,
        side: SideId,
        name: &str,
        entry: usize,
    ) -> Result<Vec<usize>, Mistake> {
        let catalog = self.catalog;
        if let Some(organization) = catalog.organizations.get(template) {
            let names =
                (1..=count).map(|copy| if copy == 1 { name.to_owned() } else { format!("{name}-{copy}") });
            return names.map(|name| self.expand(organization, side, name, entry)).collect();
        }
        if !catalog.equipment.contains_key(template) {
            let mut mistake = Key::top("units").then(entry).then("type").unknown(
                "type",
                template,
                catalog.equipment.keys().chain(catalog.organizations.keys()),
            );
            mistake.help += " (`defilade scenario catalog` shows them all)";
            return Err(mistake);
        }
        let unit = self.add(side, name.to_owned(), entry)?;
        self.drafts[unit].node.holdings.push(Holding { equipment: template.to_owned(), count });
        Ok(vec![unit])
    }

    /// The template's subunit of this name, unless an entry has claimed it already, or else a new unit.
    fn subunit_or_new(&mut self, side: SideId, name: &str, entry: usize) -> Result<usize, Mistake> {
        let unclaimed = |&unit: &usize| !self.drafts[unit].node.has_own_entry;
        let Some(unit) = self.by_name.get(&(side, name.to_owned())).copied().filter(unclaimed) else {
            return self.add(side, name.to_owned(), entry);
        };
        self.drafts[unit].node.entry = entry;
        Ok(unit)
    }

    fn expand(
        &mut self,
        template: &Organization,
        side: SideId,
        name: String,
        entry: usize,
    ) -> Result<usize, Mistake> {
        let unit = self.add(side, name.clone(), entry)?;
        let draft = &mut self.drafts[unit];
        (draft.echelon, draft.branch) = (Some(template.echelon), Some(template.branch));
        draft.node.holdings.clone_from(&template.equipment);
        let (catalog, mut labels) = (self.catalog, Labels::default());
        for subunit in &template.subunits {
            let own = &catalog.organizations[&subunit.organization];
            for _ in 0..subunit.count {
                let name = format!("{}/{name}", labels.next(template, own));
                // A supporting unit that the file writes out stands in place of the template's.
                let is_written = |other: &UnitEntry| {
                    other.template.is_some()
                        && other.name.as_ref() == Some(&name)
                        && other.side == self.sides.all()[side.index()]
                };
                if own.branch.is_support()
                    && !template.branch.is_support()
                    && self.entries.iter().any(is_written)
                {
                    continue;
                }
                let child = self.expand(own, side, name, entry)?;
                self.drafts[child].node.parent = Some(unit);
            }
        }
        Ok(unit)
    }

    fn add(&mut self, side: SideId, name: String, entry: usize) -> Result<usize, Mistake> {
        if let Some(earlier) = self.by_name.insert((side, name.clone()), self.drafts.len()) {
            let key = Key::top("units").then(entry.max(self.drafts[earlier].node.entry)).then("name");
            let message = format!("`{}` has two units `{name}`", self.sides.all()[side.index()]);
            let help =
                "give each a `name` of its own; to place a template's subunit, name it without a `type`";
            return Err(key.mistake(message, help));
        }
        let node = Node {
            name,
            side,
            parent: None,
            children: Vec::new(),
            echelon: Echelon::Team,
            branch: Branch::Infantry,
            holdings: Vec::new(),
            at: None,
            look: None,
            dismounted: None,
            entry,
            has_own_entry: false,
        };
        self.drafts.push(Draft { node, echelon: None, branch: None });
        Ok(self.drafts.len() - 1)
    }

    /// Gives a unit what its entry says.
    fn apply(&mut self, unit: usize, entry: &UnitEntry, key: &Key) -> Result<(), Mistake> {
        let known = &self.catalog.equipment;
        if let Some(index) = entry.equipment.iter().position(|one| !known.contains_key(&one.equipment)) {
            let key = key.then("equipment").then(index).then("type");
            return Err(key.unknown("equipment", &entry.equipment[index].equipment, known.keys()));
        }
        let draft = &mut self.drafts[unit];
        draft.node.has_own_entry = true;
        draft.echelon = entry.echelon.or(draft.echelon);
        draft.branch = entry.branch.or(draft.branch);
        let node = &mut draft.node;
        node.holdings.extend(entry.equipment.iter().cloned());
        node.at = entry.at.as_ref().map(|at| locate(self.terrain, at, &key.then("at"))).transpose()?;
        node.look =
            entry.facing.as_ref().map(|way| look(self.terrain, way, &key.then("facing"))).transpose()?;
        node.dismounted = entry.dismounted;
        Ok(())
    }

    fn attach(&mut self, unit: usize, parent: &str) -> Result<(), Mistake> {
        let node = &mut self.drafts[unit].node;
        node.parent = self.by_name.get(&(node.side, parent.to_owned())).copied();
        if node.parent.is_some() {
            return Ok(());
        }
        let others = self.by_name.keys().filter(|(side, name)| *side == node.side && *name != node.name);
        let noun = format!("{} unit", self.sides.all()[node.side.index()]);
        Err(node.key().then("parent").unknown(&noun, parent, others.map(|(_, name)| name)))
    }
}
