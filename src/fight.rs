//! Seeing a battle through to its report: the part that `run` and `resume` share.

use std::fmt::Write;
use std::time::Instant;

use defilade_base::{Tick, files};
use defilade_exercise::{Exercise, Timings};
use defilade_model::{ArmsEvent, CommanderKind, EventKind, Morale, Outcome, Refusal};
use defilade_record::{Recording, RunFolder, Summary, statistics};
use defilade_terrain::Terrain;
use indicatif::{ProgressBar, ProgressStyle};
use miette::{IntoDiagnostic, miette};

use crate::commanders::Memories;
use crate::interruption::Interruption;
use crate::pacing::Pace;
use crate::{outputs, timing};

/// How many refused orders are printed. The report and the events have the rest.
const MOST_WARNINGS: usize = 5;
/// A unit gives up its task within this long of the blow that makes it.
const LATELY_S: u32 = 8;

/// Fights to the end behind a progress bar, and concludes; or saves at `stop` or at Ctrl+C, if that comes first.
pub fn to_the_end(
    mut exercise: Exercise,
    terrain: &Terrain,
    folder: &RunFolder,
    memories: &Memories,
    (mut pace, stop): (Pace, Option<Tick>),
    json: bool,
    mut profile: Option<Timings>,
) -> miette::Result<()> {
    profile.iter_mut().for_each(|timings| timings.lap("start-up"));
    let interruption = Interruption::default();
    interruption.watch()?;
    pace.begin(&mut exercise)?;
    let (started, from) = (Instant::now(), exercise.battle().now());
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%").into_diagnostic()?;
    let bar = ProgressBar::new(exercise.battle().world().time_limit().0.into()).with_style(style);
    let outcome = fight(&mut exercise, &mut pace, stop, &interruption, &bar);
    bar.finish_and_clear();
    let fought_s = exercise.battle().now().since(from);
    profile.iter_mut().for_each(|timings| timings.absorb(exercise.timings()));
    let speed = f64::from(fought_s) / started.elapsed().as_secs_f64();
    pace.end(&mut exercise);
    let advice = format!(
        "what was recorded is safe; `defilade resume {}` goes on from there",
        folder.path().display()
    );
    let advise = |error: miette::Report| miette!(help = advice.clone(), "{error}");
    let last_phase = if outcome.map_err(advise)?.is_none() {
        put_away(exercise, folder, json).map_err(advise)?;
        "saves"
    } else {
        let lessons: Vec<_> =
            memories.sides().map(|side| exercise.battle().lesson(side).unwrap_or_default()).collect();
        drop(exercise);
        // `resume` can write the report again, but has no lessons.
        let remembered = memories.add(&lessons);
        let recording = Recording::open(folder).into_diagnostic()?;
        conclude(&recording, terrain, folder, json, Some(speed)).map_err(advise)?;
        remembered?;
        "report"
    };
    if let Some(mut timings) = profile {
        timings.lap(last_phase);
        timing::print(&timings, fought_s);
    }
    interruption.pass_on()
}

/// Gives how the battle ended, or none if `stop` or an interruption has come first.
fn fight(
    exercise: &mut Exercise,
    pace: &mut Pace,
    stop: Option<Tick>,
    interruption: &Interruption,
    bar: &ProgressBar,
) -> miette::Result<Option<Outcome>> {
    loop {
        let (outcome, now) = (exercise.conclude().into_diagnostic()?, exercise.battle().now());
        if outcome.is_some() || interruption.has_come() || stop.is_some_and(|stop| now >= stop) {
            return Ok(outcome);
        }
        if now.is_turn(10, 0) || exercise.is_linked() {
            bar.set_message(now.to_string());
            bar.set_position(now.0.into());
        }
        pace.wait(exercise, interruption, bar)?;
        if !interruption.has_come() {
            exercise.step().into_diagnostic()?;
        }
    }
}

fn put_away(mut exercise: Exercise, folder: &RunFolder, json: bool) -> miette::Result<()> {
    exercise.save().into_diagnostic()?;
    let (now, path) = (exercise.battle().now(), folder.path().display());
    let flags = if exercise.is_linked() { ", and the same --dis flags" } else { "" };
    if json {
        outputs::print_json(&serde_json::json!({ "saved_at_s": now.0, "folder": path.to_string() }))
    } else {
        outputs::print(format_args!(
            "Saved at {now}. Go on with `defilade resume {path}` or `defilade play {path}`{flags}."
        ))
    }
}

/// Writes the summary and the report of a finished battle, and prints the outcome.
pub fn conclude(
    recording: &Recording,
    terrain: &Terrain,
    folder: &RunFolder,
    json: bool,
    speed: Option<f64>,
) -> miette::Result<()> {
    let summary = Summary::of(recording)
        .ok_or_else(|| miette!("{}: the recording has no end", folder.recording().display()))?;
    let text = serde_json::to_string_pretty(&summary).into_diagnostic()? + "\n";
    files::write(&folder.summary(), text.as_bytes()).into_diagnostic()?;
    defilade_report::write_report(terrain, recording, &folder.report()).into_diagnostic()?;
    warn_of_refusals(recording, folder);
    if json {
        return outputs::print_json(&summary);
    }
    let speed = speed.map_or(String::new(), |speed| format!("Fought at {speed:.0} times real time. "));
    outputs::print(format_args!("{}\n{speed}Report: {}", describe(&summary), folder.report().display()))
}

fn warn_of_refusals(recording: &Recording, folder: &RunFolder) {
    // A task that a unit drops as it is shot up, breaks or surrenders is the battle's doing, and no fault of the order.
    let is_fortune_of_war = |time: Tick, refusal: &Refusal| {
        let mut lately = recording.events_between(Tick(time.0.saturating_sub(LATELY_S)), time).iter();
        let mut earlier = recording.events_between(Tick(0), time).iter().rev();
        let morale = earlier.find_map(|event| match event.kind {
            EventKind::MoraleChanged { unit, morale } if unit == refusal.unit => Some(morale),
            _ => None,
        });
        morale.is_some_and(|morale| morale != Morale::Steady)
            || lately.any(|event| match &event.kind {
                EventKind::Decided { decision } => {
                    decision.unit == refusal.unit && decision.morale != Morale::Steady
                }
                EventKind::Damaged { target, .. } | EventKind::Arms(ArmsEvent::Harmed { target, .. }) => {
                    recording.entity(*target).unit == refusal.unit
                }
                _ => false,
            })
    };
    let scenario = &recording.header().scenario;
    // Nobody wrote the tasks that answer requests, or the errands of civilians.
    let is_routine = |time: Tick, refusal: &Refusal| {
        let mut orders = recording.events_between(Tick(0), time).iter().rev();
        let last = orders.find_map(|event| match &event.kind {
            EventKind::Ordered { order } if order.unit == refusal.unit => order.task.mission(),
            _ => None,
        });
        let side = &scenario.sides[scenario.units[refusal.unit.index()].side.index()];
        last.is_some_and(|mission| {
            mission.pooled || (mission.expected && side.commander == CommanderKind::Civilian)
        })
    };
    let mut refusals = statistics::refusals(recording)
        .filter(|&(time, refusal)| !is_fortune_of_war(time, refusal) && !is_routine(time, refusal));
    for (time, refusal) in refusals.by_ref().take(MOST_WARNINGS) {
        let unit = &scenario.units[refusal.unit.index()];
        let side = &scenario.sides[unit.side.index()].name;
        eprintln!(
            "warning: at {time} {side} {} could not carry out `{}`, because {}",
            unit.name, refusal.task, refusal.reason
        );
    }
    if let more @ 1.. = refusals.count() {
        let folder = folder.path().display();
        eprintln!("warning: and {more} more; `defilade export {folder} --events FILE` lists every refusal");
    }
}

fn describe(summary: &Summary) -> String {
    let verdict = summary.winner.as_ref().map_or("a draw".to_owned(), |winner| format!("{winner} won"));
    let mut text = format!("{}: {verdict} after {}.\n\n", summary.scenario, Tick(summary.sim_seconds));
    let width = summary.sides.iter().map(|(name, _)| name.chars().count()).fold("side".len(), usize::max);
    let mut row = |cells: [&str; 6]| {
        let [side, score, vehicles, soldiers, surrendered, objectives] = cells;
        let line = format!(
            "  {side:width$}  {score:>7}  {vehicles:>13}  {soldiers:>13}  {surrendered:>11}  {objectives}"
        );
        let _ = writeln!(text, "{}", line.trim_end());
    };
    row(["side", "score", "vehicles lost", "soldiers lost", "surrendered", "objectives"]);
    let forces = || summary.sides.iter().filter(|(_, side)| side.commander != CommanderKind::Civilian.name());
    for (name, side) in forces() {
        row([
            name,
            &format!("{:.1}", side.score),
            &format!("{} of {}", side.vehicles_lost, side.vehicles),
            &format!("{} of {}", side.lost - side.vehicles_lost, side.entities - side.vehicles),
            &side.surrendered.to_string(),
            &side.objectives.join(", "),
        ]);
    }
    for (name, side) in forces().filter(|(_, side)| side.civilians_harmed > 0) {
        let (harmed, points) = (side.civilians_harmed, side.harm_points);
        let _ = writeln!(
            text,
            "  Civilians and their vehicles harmed by {name}: {harmed}, for {points:.1} points off."
        );
    }
    text
}
