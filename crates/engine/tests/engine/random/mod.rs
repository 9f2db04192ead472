//! Seeded random battles under the eyes of independent checkers.
//!
//! `DEFILADE_BATTLES=N` fights the first N, and `DEFILADE_BATTLES=A..B` those with the seeds from A up to B.

mod checkers;
mod scenarios;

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

/// Gives how many shots were fired, or the first finding.
fn fight(seed: u64) -> Result<usize, String> {
    let (map, text) = scenarios::invent(seed);
    let mut field = Vignette::new(map, &text);
    let mut checkers = Checkers::new(&field);
    while field.battle.world().ending().is_none() {
        let seen = field.events.len();
        field.run(1);
        checkers.check(&field, &field.events[seen..]).map_err(|finding| {
            let story =
                if seeds().count() == 1 { format!("\n{text}{}", field.story()) } else { String::new() };
            format!("battle {seed} at {}: {finding}{story}", field.battle.now())
        })?;
    }
    Ok(field.times(crate::vignette::is_shot).len())
}

#[test]
fn nothing_teleports_fires_without_ammunition_acts_when_dead_or_is_stuck() {
    let results: Vec<_> = seeds().into_par_iter().map(fight).collect();
    let findings: Vec<&str> =
        results.iter().filter_map(|result| result.as_ref().err().map(String::as_str)).collect();
    let fights = results.iter().flatten().filter(|&&shots| shots > 0).count();
    println!("{} battles, {fights} with fire, {} findings", results.len(), findings.len());
    assert!(findings.is_empty(), "{}", findings.join("\n"));
    assert!(2 * fights >= results.len() - 1);
}
