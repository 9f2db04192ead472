//! Asking the engines, acting on the arbiter's ruling, and recording why.

use defilade_base::Vec2;
use defilade_model::{
    Decision, Echelon, Engine, EventKind, Level, Morale, Order, Precedence, Proposed, Verdict,
};

use super::orders::Pending;
use super::{Unit, reasons};
use crate::Situation;
use crate::arbiter::{Look, Ruling, Temper, arbitrate};
use crate::engines::{Case, Choice};
use crate::tasks::{Cause, Command, Ending, Facts, Frame, Origin, Turn, refusal};

/// A unit that freezes stays so this long, and does not again for this long after.
const FROZEN_S: u32 = 30;
const THAWED_S: u32 = 120;
/// It keeps to a pace that it has settled on for this long.
const PACE_S: u32 = 30;
/// A unit whose fear is as great as its resolve is under this stress: halfway to high.
const BREAKING_STRESS: f32 = 0.62;
/// A detached squad does its platoon's task this far to one side of it.
const ASIDE_M: f32 = 120.0;

impl Unit {
    /// Weighs what to do, and starts on it.
    pub(super) fn decide(&mut self, turn: &mut Turn) {
        let (situation, now) = (turn.situation, turn.situation.now());
        let due = self.orders.due(situation, turn.beliefs, &self.tasks);
        let has_surrendered = turn.beliefs.spirit.morale == Morale::Surrendered;
        let is_gone = situation.percept.bodies.is_empty() || has_surrendered;
        if self.is_frozen(now) || (is_gone && due.is_none() && situation.subordinates.is_empty()) {
            return;
        }
        let since = self.tasks.top().map(|frame| frame.began).unwrap_or_default();
        let facts = turn.facts(self.tasks.top(), since);
        let case = Case { facts, tasks: &self.tasks, has_order: due.is_some(), pauses: &self.pauses };
        let temper = self.temper(facts);
        let ruling =
            arbitrate(&temper, situation.draws("arbiter").key(now.0.into()), |look| case.proposals(look));
        let pace = match ruling.act {
            // To a quarter, or every waver would go on record.
            Some(Choice::Proceed(pace)) => (4.0 * pace).round() / 4.0,
            _ => 1.0,
        };
        let was_frozen = self.frozen_until.is_some_and(|until| !self.has_thawed && until <= now);
        let is_same = pace == 1.0 - self.slowing || now < self.paced_until;
        if matches!(ruling.act, Some(Choice::Proceed(_))) && is_same && !was_frozen {
            return;
        }
        let proposals = self.in_words(facts, &temper, &ruling, due.map(|index| self.orders.get(index)));
        (self.slowing, self.paced_until, self.has_thawed) = (1.0 - pace, now.after(PACE_S), true);
        let outcome = match (ruling.act, due) {
            (Some(Choice::TakeUp), Some(index)) => {
                let pending = self.orders.take(index);
                self.take_up(turn, pending)
            }
            (Some(Choice::Start(drill)), _) => {
                self.pause_reaction(situation);
                self.tasks.react(turn, drill);
                let is_party = self.tasks.task().is_some_and(|frame| frame.command.is_some())
                    && situation.setting.drills.get(drill).is_some_and(|drill| !drill.gives_orders());
                let verb = if is_party { "have its own party start" } else { "start" };
                format!("{verb} {}", reasons::drill(situation, drill))
            }
            (Some(_), _) => reasons::going_on(situation, self.tasks.top(), pace),
            (None, _) => {
                (self.frozen_until, self.has_thawed) = (Some(now.after(FROZEN_S)), false);
                format!("do nothing at all for {FROZEN_S} s")
            }
        };
        self.record(turn, proposals, ruling.verdict, outcome);
    }

    /// Settles what follows from a drill's end.
    pub(super) fn conclude(&mut self, turn: &mut Turn, ending: Ending) {
        let situation = turn.situation;
        match ending.origin {
            Origin::Plan(phase) => self.matrix.end(situation, phase, &mut turn.out.reports),
            Origin::Reaction => self.pause(situation, ending.drill),
            _ => {}
        }
        let drill = reasons::drill(situation, ending.drill);
        let mut reason = match &ending.cause {
            Cause::Done => format!("{drill} is done"),
            Cause::Met(tests) => {
                format!("{drill} is over: {}", reasons::clause(turn.facts(None, turn.now), tests))
            }
            Cause::Failed(cause) => format!("{drill} cannot be carried out: {cause}"),
        };
        let spirit = &mut turn.beliefs.spirit;
        // A drill that breaks a unit and ends without rallying it must not leave it deaf for good.
        if spirit.morale == Morale::Broken && self.tasks.reaction().is_none() {
            spirit.set_morale(situation, Morale::Spent, &mut turn.out.events);
        }
        // A reaction that has left it spent or a prisoner is the end of the task that it interrupted.
        let has_changed = ending.origin == Origin::Reaction && spirit.changed >= ending.began;
        let cause = match spirit.morale {
            Morale::Spent if has_changed => Some("it is too weak and shaken to go on"),
            Morale::Surrendered => Some("it has surrendered"),
            _ => None,
        };
        if let Some(cause) = cause {
            self.give_up(turn, cause);
            reason = format!("{reason}, and {cause}");
        }
        self.record_return(turn, reason);
    }

    /// Records that it goes back to whatever is now on top of its stack.
    pub(super) fn record_return(&mut self, turn: &mut Turn, reason: String) {
        let situation = turn.situation;
        self.slowing = 0.0;
        let outcome = match self.tasks.top() {
            Some(frame) if frame.origin == Origin::Party => {
                "have its own party keep up with its units".to_owned()
            }
            Some(frame) => format!("go back to {}", reasons::drill(situation, frame.drill)),
            None if turn.beliefs.spirit.morale == Morale::Surrendered => "lay down its arms".to_owned(),
            None => "stay where it is until it has another task".to_owned(),
        };
        let merit = turn.beliefs.spirit.resolve(situation, &turn.beliefs.own);
        let proposed = Proposed {
            engine: Engine::Mission,
            action: outcome.clone(),
            reason,
            merit,
            weight: merit,
            won: true,
        };
        self.record(turn, vec![proposed], Verdict::Picked, outcome);
    }

    /// Drops every task of its own bodies, and says why.
    pub(super) fn give_up(&mut self, turn: &mut Turn, cause: &str) {
        let situation = turn.situation;
        let last_command = self.tasks.frames().iter().any(|frame| frame.command.is_some());
        let is_own = |frame: &Frame| {
            if last_command { frame.origin == Origin::Party } else { frame.origin != Origin::Reaction }
        };
        for frame in self.tasks.drop_tasks(turn, is_own) {
            turn.out.reports.push(refusal(situation, frame.name(situation), cause.to_owned()));
            if let Origin::Plan(phase) = frame.origin {
                self.matrix.end(situation, phase, &mut turn.out.reports);
            }
        }
    }

    /// Gives what it does, as words that follow "decided to".
    fn take_up(&mut self, turn: &mut Turn, mut pending: Pending) -> String {
        let (situation, at) = (turn.situation, turn.beliefs.own.at);
        // An order that has waited its turn is newer than whatever has come between.
        if pending.mission.precedence == Precedence::Queue {
            pending.mission.issued = Some(situation.now());
        }
        let checked = pending.check(situation, turn.beliefs, &self.tasks).and_then(|drill| {
            let command =
                pending.is_command(situation).then(|| Command::new(situation, drill, &pending.mission, at));
            Ok((drill, command.transpose()?))
        });
        let (drill, command) = match checked {
            Ok(checked) => checked,
            Err(reason) => {
                let outcome = format!("turn it down, because {reason}");
                self.refuse(turn, &pending, reason);
                return outcome;
            }
        };
        if pending.origin == Origin::Order && pending.mission.precedence != Precedence::Interrupt {
            self.matrix.is_aside = true;
        }
        pass_on(turn, &pending);
        turn.beliefs.enemy.orient(&pending.mission, drill, at);
        turn.beliefs.force.has_stood_down |= command.is_some() && drill.stands_down();
        self.pause_reaction(situation);
        let outcome = match command {
            Some(_) => format!("share {} out among its units", reasons::drill(situation, drill.id)),
            None => format!("carry out {}", reasons::drill(situation, drill.id)),
        };
        let frame = Frame::new(drill.id, pending.mission, pending.origin, at, turn.now);
        self.tasks.take_up(turn, Frame { command: command.map(Box::new), ..frame });
        outcome
    }

    pub(super) fn refuse(&mut self, turn: &mut Turn, pending: &Pending, reason: String) {
        let situation = turn.situation;
        let name = situation.setting.drills.get(pending.mission.drill).map_or("unknown", |drill| &drill.name);
        turn.out.reports.push(refusal(situation, name, reason));
        if let Origin::Plan(phase) = pending.origin {
            self.matrix.end(situation, phase, &mut turn.out.reports);
        }
        self.tasks.is_blocked |= self.tasks.task().is_none();
    }

    /// Keeps a reaction that is cut short from starting again at once.
    fn pause_reaction(&mut self, situation: Situation) {
        if let Some(drill) = self.tasks.reaction().map(|frame| frame.drill) {
            self.pause(situation, drill);
        }
    }

    fn pause(&mut self, situation: Situation, drill: defilade_model::DrillId) {
        let pause_s = situation.setting.drills.get(drill).map_or(0, |drill| drill.pause_s);
        self.pauses.retain(|&(paused, until)| paused != drill && until > situation.now());
        self.pauses.push((drill, situation.now().after(pause_s)));
    }

    fn temper(&self, facts: Facts) -> Temper {
        let (situation, beliefs) = (facts.situation, facts.beliefs);
        let fear = beliefs.spirit.fear(situation, &beliefs.own, &beliefs.enemy, Look::First);
        let has_rested = self.frozen_until.is_none_or(|until| situation.now().since(until) >= THAWED_S);
        let is_pressed = beliefs.enemy.is_under_fire(situation) && beliefs.spirit.morale != Morale::Broken;
        Temper {
            profile: beliefs.spirit.profile(),
            means: beliefs.own.means(),
            stress: Level::new(BREAKING_STRESS * fear / beliefs.spirit.resolve(situation, &beliefs.own)),
            can_freeze: has_rested && is_pressed,
        }
    }

    fn in_words(
        &self,
        facts: Facts,
        temper: &Temper,
        ruling: &Ruling<Choice>,
        due: Option<&Pending>,
    ) -> Vec<Proposed> {
        let situation = facts.situation;
        let facts = Facts {
            look: if ruling.verdict == Verdict::AskedAgain { Look::Sober } else { Look::First },
            ..facts
        };
        let proposed = ruling.proposals.iter().zip(ruling.won).filter_map(|(proposal, won)| {
            let proposal = proposal.as_ref()?;
            let reason = || reasons::reason(facts, proposal.engine, proposal.act);
            let (action, reason) = match (proposal.act, due) {
                (Choice::Start(drill), _) => {
                    (format!("start {}", reasons::drill(situation, drill)), reason())
                }
                (Choice::Proceed(pace), _) => {
                    (reasons::going_on(situation, self.tasks.top(), pace), reason())
                }
                (Choice::TakeUp, due) => (
                    format!("take up {}", reasons::drill(situation, due?.mission.drill)),
                    due?.reason.clone(),
                ),
            };
            let (engine, merit) = (proposal.engine, proposal.merit);
            Some(Proposed { engine, action, reason, merit, weight: temper.weight(proposal), won })
        });
        proposed.collect()
    }

    fn record(&self, turn: &mut Turn, proposals: Vec<Proposed>, verdict: Verdict, outcome: String) {
        let (situation, spirit) = (turn.situation, &turn.beliefs.spirit);
        let frames =
            self.tasks.frames().iter().filter(|frame| !matches!(frame.origin, Origin::Party | Origin::Call));
        let decision = Decision {
            unit: situation.unit,
            proposals,
            verdict,
            outcome,
            stack: frames.map(|frame| frame.name(situation).to_owned()).collect(),
            profile: spirit.profile(),
            means: turn.beliefs.own.means(),
            morale: spirit.morale,
        };
        turn.out.events.push(EventKind::Decided { decision: Box::new(decision) });
    }
}

/// Gives a platoon's task to the squads that it has detached, each to one side of it.
pub(super) fn pass_on(turn: &mut Turn, pending: &Pending) {
    let (situation, mission, at) = (turn.situation, pending.mission, turn.beliefs.own.at);
    if pending.alone || situation.echelon() > Echelon::Platoon {
        return;
    }
    let has_plan =
        |unit| situation.charter.juniors.iter().any(|junior| junior.unit == unit && junior.planned);
    let squads = situation.subordinates.iter().filter(|squad| !(mission.planned && has_plan(squad.unit)));
    for (number, squad) in squads.enumerate() {
        let aside_m = ASIDE_M * (number / 2 + 1) as f32 * if number % 2 == 0 { 1.0 } else { -1.0 };
        let mut own = mission;
        own.to = mission
            .to
            .map(|goal| situation.on_map(goal + (goal - at).normalize_or(Vec2::Y).perp() * aside_m));
        turn.out.orders.push(Order::new(squad.unit, own.into()));
    }
}
