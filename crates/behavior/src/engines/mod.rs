//! The three engines of a unit's mind. Each proposes what it holds best within its own concern, with a merit.

mod long_term;
mod mission;
mod reflexive;

use defilade_base::Tick;
use defilade_model::drill::{Drill, DrillKind};
use defilade_model::{DrillId, Engine};

use crate::arbiter::{Act, Look, Proposal, Proposals};
use crate::tasks::{Facts, Tasks};

/// What a unit can be proposed to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Choice {
    /// Go on with what it is doing, at this share of its speed.
    Proceed(f32),
    /// Take up the order or phase that is due.
    TakeUp,
    /// Interrupt what it is doing with a drill.
    Start(DrillId),
}

impl Act for Choice {
    fn blend(self, other: Self, share: f32) -> Option<Self> {
        match (self, other) {
            (Self::Proceed(own), Self::Proceed(other)) => Some(Self::Proceed(own + (other - own) * share)),
            _ => None,
        }
    }
}

/// What the engines are given.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub(crate) facts: Facts<'a>,
    pub(crate) tasks: &'a Tasks,
    /// Whether an order or a phase is due.
    pub(crate) has_order: bool,
    /// The reactions that it has had lately, each with the time from which it may have it again.
    pub(crate) pauses: &'a [(DrillId, Tick)],
}

impl<'a> Case<'a> {
    pub(crate) fn proposals(self, look: Look) -> Proposals<Choice> {
        let case = Self { facts: Facts { look, ..self.facts }, ..self };
        let proposal = |engine| move |(act, merit)| Proposal { engine, act, merit };
        [
            reflexive::propose(case).map(proposal(Engine::Reflexive)),
            Some(proposal(Engine::Mission)(mission::propose(case))),
            long_term::propose(case).map(proposal(Engine::LongTerm)),
        ]
    }

    /// What it gives its task.
    fn resolve(self) -> f32 {
        self.facts.beliefs.spirit.resolve(self.facts.situation, &self.facts.beliefs.own)
    }

    /// The kind of the reaction that it is in.
    fn reacting(self) -> Option<DrillKind> {
        Some(self.tasks.reaction()?.drill(self.facts.situation)?.kind)
    }

    /// `drill` as its doctrine has it, if its start has come about and it has not been had too lately.
    fn ready(self, drill: DrillId) -> Option<&'a Drill> {
        let situation = self.facts.situation;
        let drill = situation.drill_for(drill)?;
        let is_paused =
            self.pauses.iter().any(|&(paused, until)| paused == drill.id && until > situation.now());
        (!is_paused && self.facts.meet(&drill.starts).is_some()).then_some(drill)
    }

    /// Of the drills of `kind` that any unit may start and that `is_open`, the ready one with the most merit.
    fn best(self, kind: DrillKind, is_open: impl Fn(&Drill) -> bool) -> Option<&'a Drill> {
        let situation = self.facts.situation;
        // A drill that some doctrine has in place of another belongs to that doctrine alone.
        let is_stand_in = |drill: &Drill| {
            let mut doctrines = situation.setting.catalog.doctrines.values();
            doctrines.any(|tactics| tactics.drills.values().any(|name| *name == drill.name))
        };
        let all = situation.setting.drills.all().iter().filter(|drill| drill.kind == kind);
        let ready = all.filter_map(|drill| self.ready(drill.id).filter(|_| !is_stand_in(drill)));
        ready.filter(|drill| is_open(drill)).max_by(|a, b| a.merit.total_cmp(&b.merit))
    }

    /// The unit's standing procedure of one kind, if it is free to take it up and its start has come about.
    fn procedure(self, kind: DrillKind) -> Option<&'a Drill> {
        let situation = self.facts.situation;
        if self.reacting().is_some() || !self.facts.beliefs.enemy.is_in_contact(situation) {
            return None;
        }
        let own = situation.charter.character.procedures;
        let procedures = self.tasks.top().map_or(own, |frame| frame.procedures(situation));
        let (chosen, usual) = match kind {
            DrillKind::Contact => (procedures.on_contact, &situation.tactics.on_contact),
            _ => (procedures.on_fire, &situation.tactics.on_fire),
        };
        let usual = || defilade_model::drill::procedure(&situation.setting.catalog.drills, kind, usual).ok();
        let drill = self.ready(chosen.or_else(usual)?)?;
        let is_spent = self.facts.beliefs.spirit.morale != defilade_model::Morale::Steady;
        (!(is_spent && drill.is_offensive())).then_some(drill)
    }
}
