//! Seeded random battles under the eyes of independent checkers.
//!
//! `DEFILADE_BATTLES=N` fights the first N, and `DEFILADE_BATTLES=A..B` those with the seeds from A up to B.

mod checkers;
mod ledger;
mod scenarios;
mod support;

use defilade_model::{ArmsEvent, Care};
use rayon::prelude::*;

use crate::vignette::Vignette;
use checkers::Checkers;

const USUAL_BATTLES: u64 = 12;

fn seeds() -> std::ops::Range<u64> {
    let Ok(text) = std::env::var("DEFILADE_BATTLES") else { return 0..USUAL_BATTLES };
    let (from, to) = text.split_once("..").unwrap_or(("0", &text));
    let number = |text: &str| text.parse().expect("DEFILADE_BATTLES is a count or a range of seeds");
    number(from)..number(to)
}

/// What is counted, to show that the books have something to balance.
const TALLIES: [&str; 4] = ["with fire", "with shells", "with resupply", "with evacuation"];

/// Gives which of those the battle had, or the first finding.
fn fight(seed: u64) -> Result<[bool; 4], String> {
    let (map, text) = scenarios::invent(seed);
    let mut field = Vignette::new(map, &text);
    let (mut checkers, ledger) = (Checkers::new(&field), ledger::Ledger::open(&field));
    while field.battle.world().ending().is_none() {
        let seen = field.events.len();
        field.run(1);
        checkers.check(&field, &field.events[seen..]).map_err(|finding| {
            let story =
                if seeds().count() == 1 { format!("\n{text}{}", field.story()) } else { String::new() };
            format!("battle {seed} at {}: {finding}{story}", field.battle.now())
        })?;
    }
    ledger.close(&field).map_err(|finding| format!("battle {seed}: {finding}"))?;
    let times = [
        field.times(crate::vignette::is_shot),
        field.arms_times(|event| matches!(event, ArmsEvent::IndirectFire { .. })),
        field.arms_times(|event| matches!(event, ArmsEvent::Resupplied { .. })),
        field.arms_times(|event| matches!(event, ArmsEvent::Casualty { care: Care::Evacuated, .. })),
    ];
    Ok(times.map(|times| !times.is_empty()))
}

#[test]
fn nothing_teleports_acts_when_dead_or_is_stuck_and_rounds_fuel_and_people_balance() {
    let results: Vec<_> = seeds().into_par_iter().map(fight).collect();
    let findings: Vec<&str> =
        results.iter().filter_map(|result| result.as_ref().err().map(String::as_str)).collect();
    let counts = [0, 1, 2, 3].map(|tally| results.iter().flatten().filter(|had| had[tally]).count());
    println!("{} battles, {counts:?} {TALLIES:?}, {} findings", results.len(), findings.len());
    assert!(findings.is_empty(), "{}", findings.join("\n"));
    assert!(counts.iter().all(|&count| count >= results.len() / 8));
}
