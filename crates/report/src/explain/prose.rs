//! An explanation in words that can be read aloud.

use std::fmt::{self, Display, Formatter};

use defilade_model::{Engine, Morale, Proposed, Verdict};

use super::{Change, Choice, Doing, Explanation, Quality, Subunit};
use crate::words;

impl Display for Explanation {
    /// Paragraphs with a blank line between them, and a sentence or two on each line.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let paragraphs =
            [self.heading(), self.task(), self.reasons(), self.people(), self.news(), self.changes()];
        let paragraphs = paragraphs.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n"));
        f.write_str(&words::with_quotes(&paragraphs.collect::<Vec<_>>().join("\n\n")))
    }
}

impl Explanation {
    fn heading(&self) -> Vec<String> {
        let (side, kind) = (words::capitalized(&self.side), words::with_article(&self.kind));
        let mut lines = Vec::new();
        if let Some(entity) = &self.entity {
            lines.push(format!(
                "At {}, {} {}. It belongs to {}.",
                self.time_s, entity.name, entity.state, self.unit
            ));
        }
        if self.explained_by != self.unit {
            lines.push(format!(
                "{side} {} had made no decisions of its own. It acts as part of {}, which is explained here.",
                self.unit, self.explained_by
            ));
        }
        lines.extend((!lines.is_empty()).then(String::new));
        lines.push(format!("{side} {}, {kind}, at {}", self.explained_by, self.time_s));
        lines.push(self.strength.clone());
        lines
    }

    fn task(&self) -> Vec<String> {
        let mut lines = match &self.doing {
            Some(doing) if self.in_action => task_lines(doing),
            Some(doing) => vec![format!("Its last drill had been “{}”.", doing.drill)],
            None if self.has_reasons && self.in_action => vec!["It had no task.".to_owned()],
            None => Vec::new(),
        };
        lines.push(match &self.order {
            Some(order) => format!("Its last order had come at {}: {}.", order.time_s, order.words),
            None => "It had received no order.".to_owned(),
        });
        if self.cut_off && self.in_action {
            lines.push(
                "It was out of touch with its headquarters, so no new order could reach it.".to_owned(),
            );
        }
        if self.has_reasons && !self.subunits.is_empty() {
            lines.push("The units under it:".to_owned());
            lines.extend(self.subunits.iter().map(subunit_line));
        }
        lines
    }

    fn reasons(&self) -> Vec<String> {
        match &self.decision {
            Some(choice) => choice_lines(choice),
            None if self.is_aggregate => {
                vec!["It was fought as one aggregate, which follows its orders and its plan.".to_owned()]
            }
            None if self.has_reasons => vec!["No decision of its own had been recorded by then.".to_owned()],
            None => vec![
                "This recording holds no reasons: the release that fought the battle did not record them."
                    .to_owned(),
                "Fight it again with `defilade run` to have them.".to_owned(),
            ],
        }
    }

    fn people(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(choice) = &self.decision {
            let terms = choice.profile.iter().map(quality_line);
            lines.push("Its profile at that decision:".to_owned());
            lines.extend(terms);
        }
        let morale = match self.morale {
            Morale::Steady if self.has_reasons && self.in_action => "was steady in its morale",
            Morale::Broken if self.in_action => "was broken, and took no orders",
            Morale::Spent if self.in_action => "was spent: it would defend itself, but attack no more",
            Morale::Surrendered => "had surrendered",
            _ => return lines,
        };
        let who = if self.is_headquarters && !self.is_aggregate { "its headquarters" } else { "it" };
        lines.push(format!("At {} {who} {morale}.", self.time_s));
        lines
    }

    fn news(&self) -> Vec<String> {
        let lines = self.recent.iter().map(|news| format!("  {}  {}", news.time_s, news.words));
        (!self.recent.is_empty())
            .then(|| "What had befallen it:".to_owned())
            .into_iter()
            .chain(lines)
            .collect()
    }

    fn changes(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.earlier.is_empty() {
            lines.push(match self.earlier_left_out {
                0 => "Its earlier decisions:".to_owned(),
                more => format!("Its earlier decisions (--all lists {more} more):"),
            });
            lines.extend(self.earlier.iter().map(change_line));
        }
        match &self.next {
            Some(next) => lines.extend(["Its next decision:".to_owned(), change_line(next)]),
            None if self.decision.is_some() => {
                lines.push("The recording holds no later decision of it.".to_owned())
            }
            None => {}
        }
        lines
    }
}

fn task_lines(doing: &Doing) -> Vec<String> {
    let mut lines = vec![
        format!("It was carrying out the drill “{}”. {}", doing.drill, doing.about).trim_end().to_owned(),
    ];
    if let Some(step) = &doing.step {
        let whose = doing.step_of.as_ref().map_or(String::new(), |drill| format!(", of the drill “{drill}”"));
        lines.push(format!("Since {} its step had been “{}”{whose}.", step.time_s, step.words));
    }
    if !doing.waiting.is_empty() {
        let waiting: Vec<String> = doing.waiting.iter().map(|drill| format!("“{drill}”")).collect();
        lines.push(format!("Waiting until that was over: {}.", waiting.join(", then ")));
    }
    lines
}

fn subunit_line(subunit: &Subunit) -> String {
    let state = match (&subunit.drill, subunit.morale) {
        (_, Morale::Surrendered) => "had surrendered".to_owned(),
        _ if !subunit.in_action => "had nobody in action".to_owned(),
        (Some(drill), Morale::Steady) => format!("was carrying out “{drill}”"),
        (Some(drill), morale) => format!("was {}, and carrying out “{drill}”", morale.name()),
        (None, Morale::Steady) => "had no task".to_owned(),
        (None, morale) => format!("was {}, and had no task", morale.name()),
    };
    format!("  {} {state}.", subunit.unit)
}

fn choice_lines(choice: &Choice) -> Vec<String> {
    if choice.proposals.is_empty() {
        return vec![format!(
            "At {} it decided to {}, with nothing to weigh.",
            choice.time_s, choice.outcome
        )];
    }
    let count = words::count(choice.proposals.len() as u32, "proposal");
    let mut lines = vec![format!("Its latest decision was at {}, on {count}:", choice.time_s)];
    lines.extend(choice.proposals.iter().map(proposal_line));
    lines.push(format!("{} It decided to {}.", how(choice), choice.outcome));
    lines
}

fn proposal_line(proposal: &Proposed) -> String {
    let engine = match proposal.engine {
        Engine::Reflexive => "Its reflexes",
        Engine::Mission => "Its sense of the mission",
        Engine::LongTerm => "Its long-term judgment",
    };
    let [merit, weight] = [proposal.merit, proposal.weight].map(|figure| format!("{figure:.2}"));
    let sway = match proposal.weight > proposal.merit {
        _ if merit == weight => "left as it was".to_owned(),
        true => format!("raised to {weight}"),
        false => format!("lowered to {weight}"),
    };
    format!(
        "  {engine} proposed to {}, because {}. That had a merit of {merit}, which its profile {sway}.",
        proposal.action, proposal.reason
    )
}

/// What won, and how.
fn how(choice: &Choice) -> String {
    let winners = choice.proposals.iter().filter(|proposal| proposal.won);
    let winners = words::list(winners.map(|winner| format!("to {}", winner.action)));
    let won = if winners.is_empty() {
        "none of them won".to_owned()
    } else {
        format!("the proposal {winners} won")
    };
    match choice.verdict {
        Verdict::Froze => "It was overwhelmed and froze, so nothing won.".to_owned(),
        Verdict::Blended => format!("The best were close and alike, so it blended the proposals {winners}."),
        Verdict::AskedAgain => format!("The best two were close and unlike, so it thought again, and {won}."),
        Verdict::Leaned => {
            format!(
                "The best two were close and unlike. Its confidence, or the lack of it, tipped the scale, \
                 and {won}."
            )
        }
        _ if choice.proposals.len() == 1 => "With nothing against it, that won.".to_owned(),
        _ if winners.is_empty() => "None of them won.".to_owned(),
        _ => format!("The proposal {winners} won clearly."),
    }
}

fn quality_line(quality: &Quality) -> String {
    // "High" alone could as well mean that it thinks highly of the enemy.
    let gloss = match (quality.name == words::PERCEPTION, quality.term) {
        (true, "low" | "very low") => ": it thought the enemy the better",
        (true, "high" | "very high") => ": it thought itself the better",
        _ => "",
    };
    format!("  {} {}{gloss}", quality.name, quality.term)
}

fn change_line(change: &Change) -> String {
    let reason = change.reason.as_ref().map_or(String::new(), |reason| format!(", because {reason}"));
    format!("  {}  It decided to {}{reason}.", change.time_s, change.outcome)
}
