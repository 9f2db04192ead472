//! The units directly under one headquarters, as they have reported.

use std::collections::{BTreeMap, BTreeSet};

use defilade_base::{Tick, UnitId, Vec2};
use defilade_model::catalog::Payload;
use defilade_model::{Activity, Branch, Dossier, Echelon, Element, Inventory, Picture, Progress, Setting};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Unit {
    pub id: UnitId,
    pub echelon: Echelon,
    pub branch: Branch,
    /// Whether it has a commander of its own who shares out or plans for an objective.
    pub plans: bool,
    /// Whether it, or any unit in it, had guns or mortars at the start.
    pub has_guns: bool,
    /// It, and the units in it of its own kind: those that fight, or those that support.
    speakers: Vec<UnitId>,
    /// Where it was, the value of what could take a task, and the most that this has been.
    pub at: Vec2,
    pub value: f32,
    pub whole: f32,
    /// Where it fights, if it does.
    pub fighting: Option<Vec2>,
    /// When it was last given a task, and for which place.
    pub sent: Option<(Tick, Vec2)>,
    /// The middle of the sector that it was given, and whether it was to stay where it stood.
    pub sector: Option<(Vec2, bool)>,
}

/// The value of some equipment.
pub(super) fn worth(setting: &Setting, inventory: &Inventory) -> f32 {
    inventory.iter().map(|(&kind, &count)| setting.kinds[kind].equipment.value * count as f32).sum()
}

impl Unit {
    pub fn new(setting: &Setting, dossier: &Dossier, id: UnitId, plans: bool) -> Option<Self> {
        let top = dossier.elements.iter().find(|one| one.unit == id)?;
        let mut within: BTreeMap<UnitId, &Element> = BTreeMap::from([(id, top)]);
        for one in &dossier.elements {
            if one.parent.is_some_and(|parent| within.contains_key(&parent)) {
                within.insert(one.unit, one);
            }
        }
        let kinds = within.values().flat_map(|one| one.inventory.keys());
        let mut loads = kinds.flat_map(|&kind| &setting.kinds[kind].weapons).filter_map(|one| one.indirect);
        let has_guns = loads.any(|load| load.payload == Payload::Explosive);
        let mut unlike = BTreeSet::new();
        within.retain(|&unit, one| {
            let differs = one.branch.is_support() != top.branch.is_support()
                || one.parent.is_some_and(|parent| unlike.contains(&parent));
            unlike.extend(differs.then_some(unit));
            !differs
        });
        let worth = |one: &Element| worth(setting, &one.inventory);
        let value: f32 = within.values().map(|one| worth(one)).sum();
        let weighted: Vec2 = within.values().map(|one| one.start * worth(one)).sum();
        Some(Self {
            id,
            echelon: top.echelon,
            branch: top.branch,
            plans,
            has_guns,
            speakers: within.into_keys().collect(),
            at: if value > 0.0 { weighted / value } else { top.start },
            value,
            whole: value,
            fighting: None,
            sent: None,
            sector: None,
        })
    }

    pub fn fights(&self) -> bool {
        !self.branch.is_support() && self.branch != Branch::Transport
    }

    /// Takes in what has been reported of it. The first reports are not gone by until all have had time to come.
    pub fn update(&mut self, picture: &Picture, has_had_time: bool) {
        let statuses = || self.speakers.iter().filter_map(|&unit| picture.friend(unit));
        let able = || statuses().filter(|status| !status.activity.is_out_of_action());
        if !has_had_time || statuses().next().is_none() {
            return;
        }
        let value = able().fold(0.0, |sum, status| sum + status.value);
        let weighted: Vec2 = able().map(|status| status.at * status.value).sum();
        self.fighting =
            statuses().find(|status| status.activity == Activity::Fighting).map(|status| status.at);
        self.at = if value > 0.0 { weighted / value } else { self.at };
        (self.value, self.whole) = (value, self.whole.max(value));
    }

    /// The value of what it has in action within an area.
    pub fn value_in(&self, picture: &Picture, at: Vec2, radius_m: f32) -> f32 {
        let statuses = self.speakers.iter().filter_map(|&unit| picture.friend(unit));
        statuses.filter(|status| status.at.distance(at) <= radius_m).map(|status| status.value).sum()
    }

    /// How far it has got with the last task that it was given.
    pub fn progress(&self, picture: &Picture) -> Progress {
        let Some((sent, _)) = self.sent.filter(|_| self.value > 0.0) else { return Progress::Done };
        if picture.refusals().iter().any(|refusal| refusal.unit == self.id && refusal.time >= sent) {
            return Progress::Done;
        }
        picture
            .friend(self.id)
            .filter(|status| status.answers(sent))
            .map_or(Progress::Working, |status| status.progress)
    }
}
