//! The units directly under one headquarters, as they have reported.

use std::collections::BTreeMap;

use defilade_base::{Tick, UnitId, Vec2};
use defilade_model::{Activity, Branch, Dossier, Echelon, Element, Picture, Progress, Setting};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Unit {
    pub id: UnitId,
    pub echelon: Echelon,
    pub branch: Branch,
    /// Whether it has a commander of its own who shares out or plans for an objective.
    pub plans: bool,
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

impl Unit {
    pub fn new(setting: &Setting, dossier: &Dossier, id: UnitId, plans: bool) -> Option<Self> {
        let top = dossier.elements.iter().find(|one| one.unit == id)?;
        let mut within: BTreeMap<UnitId, &Element> = BTreeMap::from([(id, top)]);
        for one in dossier.elements.iter().filter(|one| one.branch.is_support() == top.branch.is_support()) {
            if one.parent.is_some_and(|parent| within.contains_key(&parent)) {
                within.insert(one.unit, one);
            }
        }
        let worth = |one: &Element| -> f32 {
            one.inventory
                .iter()
                .map(|(&kind, &count)| setting.kinds[kind].equipment.value * count as f32)
                .sum()
        };
        let value: f32 = within.values().map(|one| worth(one)).sum();
        let weighted: Vec2 = within.values().map(|one| one.start * worth(one)).sum();
        Some(Self {
            id,
            echelon: top.echelon,
            branch: top.branch,
            plans,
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
        picture
            .friend(self.id)
            .filter(|status| status.answers(sent))
            .map_or(Progress::Working, |status| status.progress)
    }
}
