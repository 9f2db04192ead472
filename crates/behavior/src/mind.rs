//! The mind of a platoon or headquarters, as the engine holds it.

use defilade_base::UnitId;
use defilade_model::catalog::Tactics;
use defilade_model::{Asset, Business, Charter, Order, Percept, Setting, Status, Task};
use defilade_route::Router;
use serde::{Deserialize, Serialize};

use crate::knowledge::{Beliefs, Bounds};
use crate::strays::Strays;
use crate::unit::{Unit, Upset};
use crate::{Decisions, Situation};

/// A unit directly below a headquarters.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Subordinate {
    /// The unit.
    pub unit: UnitId,
    /// How many platoons it has, which sets its frontage.
    pub platoons: u32,
}

/// The mind of a platoon, or of a headquarters with its own party.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    unit: UnitId,
    subordinates: Vec<Subordinate>,
    neutrals_about: bool,
    inbox: Vec<Order>,
    #[serde(default)]
    charter: Charter,
    #[serde(default)]
    beliefs: Beliefs,
    #[serde(default)]
    state: Unit,
    #[serde(default)]
    strays: Strays,
    /// In a save of the first format: what its own bodies were doing.
    #[serde(default, skip_serializing)]
    task: Option<Task>,
}

impl Mind {
    /// The mind of `unit`, with middling people and no plan. `neutrals_about` says whether its side has
    /// neutrals, whom it must not fire at.
    pub fn new(unit: UnitId, subordinates: Vec<Subordinate>, neutrals_about: bool) -> Self {
        Self {
            unit,
            subordinates,
            neutrals_about,
            inbox: Vec::new(),
            charter: Charter::default(),
            beliefs: Beliefs::default(),
            state: Unit::default(),
            strays: Strays::default(),
            task: None,
        }
    }

    /// The same with the people, doctrine and plan of `charter`.
    #[must_use]
    pub fn chartered(self, charter: Charter) -> Self {
        Self { charter, ..self }
    }

    /// The mind of a part of its unit that has just been detached, and is its subordinate from now on.
    pub fn detach(&mut self, unit: UnitId) -> Self {
        self.subordinates.push(Subordinate { unit, platoons: 1 });
        self.charter.echelon.get_or_insert(defilade_model::Echelon::Platoon);
        self.beliefs.own.is_reorganized = true;
        self.beliefs.spirit.reorganize();
        Self::new(unit, Vec::new(), self.neutrals_about).chartered(self.charter.detached(unit, self.unit))
    }

    /// Works out again what a save leaves out. Call it once on a mind that was read from one.
    pub fn restore(&mut self, setting: &Setting) {
        self.state.restore(setting, Bounds(&self.charter.limits));
        if let Some(mut mission) = self.task.take().and_then(Task::mission) {
            mission.expected = true;
            self.inbox.insert(0, Order { unit: self.unit, task: mission.into(), alone: true });
        }
    }

    /// Hands it an order, which it hears when it next thinks.
    pub fn receive(&mut self, order: Order) {
        self.inbox.push(order);
    }

    /// Takes the control measures, plans and watches of a charter that has been drawn up anew. It stays on the
    /// side of each old boundary that it was on.
    pub fn amend(&mut self, mut fresh: Charter) {
        let own = &mut self.charter;
        for limit in &mut fresh.limits {
            let old = own.limits.iter().find(|old| old.name == limit.name && old.shape == limit.shape);
            limit.keeps_left = old.map_or(limit.keeps_left, |old| old.keeps_left);
        }
        for junior in &mut own.juniors {
            junior.planned = fresh.juniors.iter().any(|one| one.unit == junior.unit && one.planned);
        }
        for signal in fresh.watches.iter().filter(|signal| !own.watches.contains(signal)) {
            self.state.watch_anew(signal.cue);
        }
        (own.measures, own.limits) = (fresh.measures, fresh.limits);
        (own.phases, own.watches) = (fresh.phases, fresh.watches);
    }

    /// Tells it of all its side's supporting arms, since more have come.
    pub fn learn_of(&mut self, assets: &[Asset]) {
        self.charter.learn_of(assets);
    }

    /// Has it drop its orders and begin its plan from the start, since that is new.
    pub fn begin_plan(&mut self) {
        self.state.upset(Upset::NewPlan);
    }

    /// Has it drop its orders and its routes, since it is no longer where it was.
    pub fn find_itself(&mut self) {
        self.state.upset(Upset::Moved);
    }

    /// Has it start afresh, since the aggregate that it is part of has opened. What that has lost is no shock.
    pub fn reopen(&mut self) {
        self.inbox.clear();
        self.beliefs.spirit.is_numb = true;
        self.state.reopen();
    }

    /// Gives its charter, and leaves the plan in that to its aggregate's mind.
    pub fn yield_plan(&mut self) -> Charter {
        let charter = self.charter.clone();
        self.charter.phases.clear();
        charter
    }

    /// What it last said of itself.
    pub fn last_status(&self) -> Option<Status> {
        self.state.last_status()
    }

    /// What it is at.
    pub fn business(&self) -> Business {
        self.state.business()
    }

    /// Whether it has an order that it has not heard.
    pub fn has_mail(&self) -> bool {
        !self.inbox.is_empty()
    }

    /// Whether it must think in every tick, and not only when its sensors have made their round.
    pub fn is_busy(&self) -> bool {
        self.has_mail() || self.state.is_upset() || self.state.is_driving() || self.strays.are_on_their_way()
    }

    /// Whether it needs to be told of the friendly units around it. `is_fresh` is as in its percept.
    pub fn attends_to_comrades(&self, is_fresh: bool) -> bool {
        self.state.is_following()
            || (is_fresh && (self.beliefs.enemy.has_been_met() || self.state.has_target()))
    }

    /// Decides what to do in this tick.
    pub fn think(&mut self, setting: &Setting, router: &Router, percept: &Percept) -> Decisions {
        let doctrines = &setting.catalog.doctrines;
        let own = self.charter.character.doctrine.as_deref().and_then(|name| doctrines.get(name));
        let situation = Situation {
            setting,
            router,
            percept,
            unit: self.unit,
            charter: &self.charter,
            tactics: own.unwrap_or_else(|| &doctrines[Tactics::USUAL]),
            subordinates: &self.subordinates,
            neutrals_about: self.neutrals_about,
            strays: &[],
        };
        let strays = self.strays.muster(situation, self.beliefs.own.at);
        let mut decisions = self.state.think(
            Situation { strays: &strays, ..situation },
            &mut self.beliefs,
            std::mem::take(&mut self.inbox),
        );
        self.strays.steer(situation, &mut decisions.intents);
        decisions
    }
}
