//! The sides and how they stand to each other.

use defilade_base::SideId;
use defilade_model::{Catalog, CommanderKind, Objective, Relation, Relations, Side};

use super::{Forces, check_name};
use crate::file::SideEntry;
use crate::reading::{Key, Mistake};

const USUAL_LOSS_POINTS: f32 = 100.0;

/// The sides' names, by id.
pub struct SideNames(Vec<String>);

impl SideNames {
    /// The names, if each is usable and none comes twice.
    pub fn new(entries: &[SideEntry]) -> Result<Self, Mistake> {
        let mut names = Vec::new();
        for (index, SideEntry { name, .. }) in entries.iter().enumerate() {
            let key = Key::top("sides").then(index).then("name");
            check_name(name, &key)?;
            if names.contains(name) {
                return Err(key.mistake(format_args!("there are two sides `{name}`"), "rename one"));
            }
            names.push(name.clone());
        }
        Ok(Self(names))
    }

    /// Every name.
    pub fn all(&self) -> &[String] {
        &self.0
    }

    /// The side called `name` at `key`.
    pub fn id(&self, name: &str, key: &Key) -> Result<SideId, Mistake> {
        let index = self.0.iter().position(|known| known == name);
        index.map(SideId::at).ok_or_else(|| key.unknown("side", name, &self.0))
    }

    /// The sides in the list at `key`, in order of id; every side if there is no list.
    pub fn ids(&self, names: Option<&[String]>, key: &Key) -> Result<Vec<SideId>, Mistake> {
        let names = names.unwrap_or(&self.0).iter().enumerate();
        let mut ids =
            names.map(|(index, name)| self.id(name, &key.then(index))).collect::<Result<Vec<_>, _>>()?;
        ids.sort_unstable();
        ids.dedup();
        Ok(ids)
    }
}

/// The sides that take no part: by their commander, or if they name none, by all that they hold.
pub fn civilians(entries: &[SideEntry], forces: &Forces, catalog: &Catalog) -> Vec<SideId> {
    let holds_only_civilians = |side: SideId| {
        let own = forces.nodes.iter().filter(|node| node.side == side);
        let mut holdings = own.flat_map(|node| &node.holdings).peekable();
        holdings.peek().is_some() && holdings.all(|one| catalog.equipment[&one.equipment].civilian)
    };
    let is_civilian = |side: &SideId| match entries[side.index()].commander {
        Some(commander) => commander == CommanderKind::Civilian,
        None => holds_only_civilians(*side),
    };
    (0..entries.len()).map(SideId::at).filter(is_civilian).collect()
}

/// Who is against whom. Either side of a pair may say so, and they must not disagree.
pub fn relations(
    entries: &[SideEntry],
    names: &SideNames,
    civilians: &[SideId],
) -> Result<Relations, Mistake> {
    let mut relations = Relations::all_hostile(entries.len());
    for &side in civilians {
        (0..entries.len()).for_each(|other| relations.set(side, SideId::at(other), Relation::Neutral));
    }
    for (index, entry) in entries.iter().enumerate() {
        let lists = [
            ("friendly", &entry.friendly, Relation::Friendly),
            ("neutral", &entry.neutral, Relation::Neutral),
        ];
        for (list, others, relation) in lists {
            let (side, key) = (SideId::at(index), Key::top("sides").then(index).then(list));
            for other in names.ids(Some(others), &key)? {
                let civilian = [side, other].into_iter().find(|one| civilians.contains(one));
                if let Some(civilian) = civilian.filter(|_| relation == Relation::Friendly) {
                    let message =
                        format!("`{}` is civilian, and so neutral to all", names.0[civilian.index()]);
                    return Err(key.mistake(message, "leave this out, or give that side another `commander`"));
                }
                if ![Relation::Hostile, relation].contains(&relations.between(side, other)) {
                    let (name, other) = (&entry.name, &names.0[other.index()]);
                    let message = format!("`{name}` would be both friendly and neutral to `{other}`");
                    return Err(key.mistake(message, "a relation holds both ways; state it once"));
                }
                relations.set(side, other, relation);
            }
        }
    }
    Ok(relations)
}

/// The sides, with what was left out filled in.
pub fn resolve(entries: &[SideEntry], civilians: &[SideId], objectives: &[Objective]) -> Vec<Side> {
    let side = |(index, entry): (usize, &SideEntry)| {
        let has_objectives = objectives.iter().any(|one| one.sides.contains(&SideId::at(index)));
        let usual = if civilians.contains(&SideId::at(index)) {
            CommanderKind::Civilian
        } else if has_objectives {
            CommanderKind::Full
        } else {
            CommanderKind::Hold
        };
        Side {
            name: entry.name.clone(),
            commander: entry.commander.unwrap_or(usual),
            loss_points: entry.loss_points.unwrap_or(USUAL_LOSS_POINTS),
        }
    };
    entries.iter().enumerate().map(side).collect()
}
