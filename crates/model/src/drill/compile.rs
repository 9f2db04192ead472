//! From a drill's text to its steps, and what is refused on the way.

use std::collections::BTreeMap;
use std::fmt;

use super::words::{self, Unknown};
use super::{Action, Condition, Conditions, Drill, DrillKind, DrillText, Drills, Step, Test, procedure};
use crate::{DrillId, Procedures};

const USUAL_MERIT: f32 = 0.9;
const USUAL_PAUSE_S: u32 = 60;
/// Drills may "do" each other this many deep.
const DEEPEST: usize = 8;

/// What is wrong with a drill, and where in it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrillFault {
    /// The drill's name.
    pub drill: String,
    /// The way to the value at fault: keys, and places in lists.
    pub key: Vec<String>,
    /// What is wrong.
    pub message: String,
    /// What to do, unless `unknown` says it.
    pub help: String,
    /// Words that mean nothing, and those that could stand there.
    pub unknown: Option<(String, Vec<String>)>,
}

impl fmt::Display for DrillFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "drill `{}`, `{}`: {}", self.drill, self.key.join("."), self.message)
    }
}

impl std::error::Error for DrillFault {}

/// A value of one drill.
#[derive(Clone, Copy)]
struct At<'a>(&'a str, &'a str, Option<usize>);

impl At<'_> {
    fn fault(self, message: impl fmt::Display, help: &str) -> Box<DrillFault> {
        let key = self.1.split('.').map(str::to_owned).chain(self.2.map(|index| index.to_string())).collect();
        let (drill, message) = (self.0.to_owned(), message.to_string());
        Box::new(DrillFault { drill, key, message, help: help.to_owned(), unknown: None })
    }

    fn unknown(self, Unknown { noun, words, choices }: Unknown) -> Box<DrillFault> {
        let mut fault = match words.as_str() {
            "" => self.fault(format_args!("a {noun} is missing"), ""),
            _ => self.fault(format_args!("there is no {noun} `{words}`"), ""),
        };
        fault.unknown = Some((words, choices));
        fault
    }
}

pub(super) fn drill(
    name: &str,
    text: &DrillText,
    texts: &BTreeMap<String, DrillText>,
) -> Result<Drill, Box<DrillFault>> {
    let at = |key| At(name, key, None);
    let names: Vec<&str> = texts.keys().map(String::as_str).collect();
    let steps = text.steps.iter().enumerate().map(|(index, step)| {
        Step::read(step, &names).map_err(|unknown| At(name, "steps", Some(index)).unknown(unknown))
    });
    let standing = |key, kind, chosen: &Option<String>| {
        let found = chosen.as_ref().map(|words| {
            let unknown = |choices| Unknown { noun: "procedure", words: words.clone(), choices };
            procedure(texts, kind, words).map_err(|choices| at(key).unknown(unknown(choices)))
        });
        found.transpose()
    };
    let task = |key, chosen: &Option<String>| match chosen {
        Some(words) if !texts.contains_key(words) => {
            let choices = texts.keys().cloned().collect();
            Err(at(key).unknown(Unknown { noun: "drill", words: words.clone(), choices }))
        }
        _ => Ok(chosen.as_deref().map(DrillId::of)),
    };
    let pause_s = text.pause.as_ref().map(|pause| {
        let fault =
            || at("pause").fault(format_args!("`{pause}` is not a time"), "write \"90 s\" or \"2 min\"");
        words::fit(&words::split(pause), "TIME").ok_or_else(fault)
    });
    let starts = condition(&text.starts, at("starts"))?;
    let usual_kind = if starts.names(Test::Ordered) { DrillKind::Task } else { DrillKind::Judgment };
    let sharing = text.subunits.clone().unwrap_or_default();
    let drill = Drill {
        name: name.to_owned(),
        id: DrillId::of(name),
        kind: text.kind.unwrap_or(usual_kind),
        needs: text.needs.clone(),
        starts,
        steps: steps.collect::<Result<_, _>>()?,
        ends: condition(&text.ends, at("ends"))?,
        merit: text.merit.unwrap_or(USUAL_MERIT),
        pause_s: pause_s.transpose()?.map_or(USUAL_PAUSE_S, |pause_s| pause_s as u32),
        procedures: Procedures {
            on_contact: standing("on_contact", DrillKind::Contact, &text.on_contact)?,
            on_fire: standing("on_fire", DrillKind::Fire, &text.on_fire)?,
            ..Procedures::default()
        },
        layout: sharing.layout,
        approach: task("subunits.approach", &sharing.approach)?.unwrap_or(DrillId::of(name)),
        support: task("subunits.support", &sharing.support)?,
        is_offensive: false,
    };
    check_keys(&drill, text)?;
    Ok(drill)
}

fn condition(texts: &Conditions, at: At) -> Result<Condition, Box<DrillFault>> {
    let read = |text: &str, at: At| Condition::read(&words::split(text)).map_err(|words| at.unknown(words));
    match texts {
        Conditions::One(text) => read(text, at),
        Conditions::Any(texts) => {
            let mut any = Condition::default();
            for (index, text) in texts.iter().enumerate() {
                any.widen(read(text, At(at.0, at.1, Some(index)))?);
            }
            Ok(any)
        }
    }
}

/// Refuses a start that does not suit the drill's kind, and keys that would do nothing.
fn check_keys(drill: &Drill, text: &DrillText) -> Result<(), Box<DrillFault>> {
    let (at, is_task) = (|key| At(&drill.name, key, None), drill.kind == DrillKind::Task);
    if is_task && (!drill.starts.names(Test::Ordered) || drill.starts.can_come_about()) {
        let help = "write starts = \"ordered\", or give the drill another `kind`";
        return Err(at("starts").fault("a task starts when it is ordered, and only then", help));
    }
    if !is_task && !drill.starts.can_come_about() {
        let help = "write a condition that a battle can bring about, as \"contact and moving\"";
        return Err(at("starts").fault(format_args!("`{}` can never start", drill.name), help));
    }
    let given = [
        ("merit", text.merit.is_some() && is_task),
        ("pause", text.pause.is_some() && is_task),
        ("needs", !text.needs.is_empty() && !is_task),
        ("on_contact", text.on_contact.is_some() && !is_task),
        ("on_fire", text.on_fire.is_some() && !is_task),
        ("subunits", text.subunits.is_some() && !is_task),
    ];
    let noun = if is_task { "task" } else { "reaction" };
    match given.into_iter().find(|&(_, is_idle)| is_idle) {
        Some((key, _)) => {
            Err(at(key).fault(format_args!("`{key}` means nothing to a {noun}"), "leave it out"))
        }
        None => Ok(()),
    }
}

/// Checks what depends on more than one step or drill.
pub(super) fn check(drills: &Drills) -> Result<(), Box<DrillFault>> {
    for (index, drill) in drills.all.iter().enumerate() {
        let is_twin = drills.all.get(index + 1).is_some_and(|next| next.id == drill.id);
        if is_twin || drill.id == DrillId::CONTINUE {
            let message = format!("a drill cannot be called `{}`", drill.name);
            return Err(At(&drill.name, "steps", None).fault(message, "give it another name"));
        }
        check_calls(drills, drill, &mut Vec::new())?;
    }
    drills.all.iter().try_for_each(|drill| check_steps(drills, drill))
}

fn check_calls(drills: &Drills, drill: &Drill, callers: &mut Vec<DrillId>) -> Result<(), Box<DrillFault>> {
    callers.push(drill.id);
    let mut checked = Vec::new();
    for (index, step) in drill.steps.iter().enumerate() {
        let Action::Do(id) = step.action else { continue };
        let at = At(&drill.name, "steps", Some(index));
        if callers.contains(&id) {
            let message = format!("`{}` can never end: this step leads back to it", drill.name);
            return Err(at.fault(message, "a drill must not do itself; use \"repeat\" with a condition"));
        }
        if callers.len() == DEEPEST {
            return Err(at.fault(format_args!("drills do each other over {DEEPEST} deep"), "write some out"));
        }
        if let Some(called) = drills.get(id).filter(|_| !checked.contains(&id)) {
            check_calls(drills, called, callers)?;
            checked.push(id);
        }
    }
    callers.pop();
    Ok(())
}

fn check_steps(drills: &Drills, drill: &Drill) -> Result<(), Box<DrillFault>> {
    let approach = Some(drill.approach).filter(|&id| id != drill.id);
    for (key, id) in [("subunits.approach", approach), ("subunits.support", drill.support)] {
        if let Some(other) = id.and_then(|id| drills.get(id)).filter(|other| other.kind != DrillKind::Task) {
            let message = format!("`{}` is a reaction, and cannot be ordered", other.name);
            return Err(At(&drill.name, key, None).fault(message, "name a task"));
        }
    }
    let at = |index| At(&drill.name, "steps", Some(index));
    for (index, step) in drill.steps.iter().enumerate() {
        match step.action {
            Action::Repeat(from) if from >= index => {
                return Err(at(index).fault("there is no such step before this one", "steps count from 1"));
            }
            Action::Order(id)
                if drills
                    .get(id)
                    .is_some_and(|task| task.kind != DrillKind::Task || !task.needs.is_empty()) =>
            {
                return Err(
                    at(index).fault("this drill cannot be ordered here", "name a task that has no `needs`")
                );
            }
            Action::Speed(speed_kmh) if speed_kmh < 1.0 => {
                let message = format!("`{}` can never end at this speed", drill.name);
                return Err(at(index).fault(message, "write at least 1 km/h"));
            }
            _ => {}
        }
    }
    let Some(index) = endless_step(drills, drill) else { return Ok(()) };
    let is_relieved = drill.kind == DrillKind::Task && drill.ends.names(Test::Relieved);
    if !is_relieved && !drill.ends.can_come_about() {
        let message = format!("`{}` can never end: nothing stops `{}`", drill.name, drill.steps[index].text);
        let help = "add \"until CONDITION\" or \"for TIME\" to the step, or to `ends` a condition that can come \
                    about; a task may also end when \"relieved\"";
        return Err(at(index).fault(message, help));
    }
    if let Some(next) = drill.steps.get(index + 1).filter(|_| drill.steps[index].only_if.is_none()) {
        let message = format!("`{}` is never reached: nothing stops the step before it", next.text);
        return Err(at(index + 1).fault(message, "add \"until CONDITION\" or \"for TIME\" to that step"));
    }
    Ok(())
}

/// The first step that the drill may never get past by itself.
pub(super) fn endless_step(drills: &Drills, drill: &Drill) -> Option<usize> {
    drill.steps.iter().position(|step| {
        let goes_on = match step.action {
            Action::Repeat(_) => step.only_if.is_none(),
            Action::Do(id) => drills.get(id).is_some_and(|called| drills.is_standing(called)),
            action => action.is_endless(),
        };
        let stands = matches!(step.action, Action::Hold(_) | Action::Suppress | Action::Repeat(_));
        goes_on && !if stands { step.until.can_come_about_at_rest() } else { step.until.can_come_about() }
    })
}
