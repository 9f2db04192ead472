//! A commander's plan as a five-paragraph order, a sketch and a JSON document.

mod document;
mod paragraphs;
mod sketch;

use std::fmt;

use defilade_base::{SideId, UnitId};
use defilade_model::{Candidate, Scenario, Scheme};
use defilade_terrain::Terrain;

use crate::words;

/// Lines of the printed order are broken at this many letters.
const WIDTH: usize = 100;
/// The columns of the table of candidates.
pub(crate) const COLUMNS: [&str; 6] =
    ["Playbook", "Main effort", "Odds", "Score", "Rehearsed margin", "Losses"];

/// A plan with what it takes to put it into words. It displays as a five-paragraph order.
#[derive(Clone, Copy)]
pub struct OperationOrder<'a> {
    terrain: &'a Terrain,
    scenario: &'a Scenario,
    side: SideId,
    seat: Option<UnitId>,
    scheme: &'a Scheme,
}

/// One of the five, with its items, each a heading and some sentences.
pub(crate) struct Paragraph {
    pub heading: &'static str,
    pub items: Vec<(String, String)>,
}

impl<'a> OperationOrder<'a> {
    /// The order for `scheme`, which the commander of `side` has made, or that of its unit `seat`.
    pub fn new(
        terrain: &'a Terrain,
        scenario: &'a Scenario,
        side: SideId,
        seat: Option<UnitId>,
        scheme: &'a Scheme,
    ) -> Self {
        Self { terrain, scenario, side, seat, scheme }
    }

    fn name(&self, unit: UnitId) -> &'a str {
        &self.scenario.units[unit.index()].name
    }

    /// Whose it is, as `blue` or `blue 2`.
    pub(crate) fn author(&self) -> String {
        let side = &self.scenario.sides[self.side.index()].name;
        self.seat.map_or(side.clone(), |unit| format!("{side} {}", self.name(unit)))
    }

    fn chosen(&self) -> Option<&'a Candidate> {
        self.scheme.candidates.iter().find(|candidate| candidate.is_chosen)
    }

    /// As "Envelopment: Anvil".
    pub(crate) fn gist(&self) -> String {
        let playbook = words::capitalized(&self.scheme.playbook.name().replace('-', " "));
        self.chosen().map_or(playbook.clone(), |chosen| format!("{playbook}: {}", chosen.main_effort))
    }

    /// How many courses there were, as a sentence.
    pub(crate) fn culling(&self) -> String {
        let Scheme { generated, feasible, .. } = *self.scheme;
        if generated == 0 {
            return "There was nothing to choose between.".to_owned();
        }
        format!(
            "Of {} drawn up, {} passed the tests of time and odds.",
            words::count(generated, "different course"),
            words::number(feasible)
        )
    }

    /// The cells of each candidate under [`COLUMNS`], with whether it was chosen.
    pub(crate) fn candidates(&self) -> Vec<([String; 6], bool)> {
        let row = |one: &Candidate| {
            let kept = if one.score.is_none() { " (in hand)" } else { "" };
            let figures = [
                one.ratio.map(odds),
                one.score.map(|score| format!("{score:.0}")),
                one.rehearsed.map(|(margin, _)| format!("{margin:+.0}")),
                one.rehearsed.map(|(_, losses)| format!("{:.0}%", 100.0 * losses)),
            ];
            let [ratio, score, margin, losses] =
                figures.map(|figure| figure.unwrap_or_else(|| "–".to_owned()));
            (
                [
                    format!("{}{kept}", one.playbook.name()),
                    one.main_effort.clone(),
                    ratio,
                    score,
                    margin,
                    losses,
                ],
                one.is_chosen,
            )
        };
        self.scheme.candidates.iter().map(row).collect()
    }
}

/// As "2.4 to 1", or "1 to 2.4".
fn odds(ratio: f32) -> String {
    match ratio {
        20.0.. => "over 20 to 1".to_owned(),
        0.05..0.95 => format!("1 to {:.1}", 1.0 / ratio),
        ..0.05 => "under 1 to 20".to_owned(),
        _ => format!("{ratio:.1} to 1"),
    }
}

/// Writes `text` in indented lines.
fn wrap(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    let mut line = "  ".to_owned();
    for word in text.split_whitespace() {
        if line.chars().count() + word.chars().count() >= WIDTH && !line.trim().is_empty() {
            writeln!(f, "{}", std::mem::replace(&mut line, "    ".to_owned()))?;
        }
        line.extend([" ", word]);
    }
    writeln!(f, "{line}")
}

impl fmt::Display for OperationOrder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "OPERATION ORDER of {}: {}, seed {}",
            self.author(),
            self.scenario.name,
            self.scenario.seed
        )?;
        for (number, Paragraph { heading, items }) in (1..).zip(self.paragraphs()) {
            writeln!(f, "\n{number}. {}", heading.to_uppercase())?;
            for (heading, text) in items {
                wrap(f, &if heading.is_empty() { text } else { format!("{heading}. {text}") })?;
            }
        }
        writeln!(f, "\nANNEX: COURSES OF ACTION")?;
        wrap(f, &self.culling())?;
        let rows: Vec<_> =
            [(COLUMNS.map(str::to_owned), false)].into_iter().chain(self.candidates()).collect();
        let width = |column: usize| rows.iter().map(|row| row.0[column].chars().count()).max().unwrap_or(0);
        rows.iter().try_for_each(|(cells, is_chosen)| {
            let cells = cells.iter().enumerate().map(|(column, cell)| match column {
                ..2 => format!("{cell:0$}", width(column)),
                _ => format!("{cell:>0$}", width(column)),
            });
            write!(f, "\n {} {}", if *is_chosen { '>' } else { ' ' }, cells.collect::<Vec<_>>().join("  "))
        })
    }
}
