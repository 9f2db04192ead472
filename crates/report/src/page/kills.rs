//! Who destroyed what.

use std::collections::{BTreeMap, BTreeSet};

use defilade_base::SideId;
use defilade_model::Mishap;
use defilade_record::statistics::{self, Strength};
use defilade_terrain::MobilityClass;

use super::story::Story;
use crate::svg::Rgb;
use crate::words;

/// A table has room for this many columns of victims. The least valuable vehicles share the last.
const MOST_COLUMNS: usize = 11;

/// What one side destroyed, by the type that fired.
pub(super) struct KillMatrix {
    pub side: String,
    pub color: Rgb,
    /// Each victim's side and equipment.
    pub columns: Vec<(String, String)>,
    pub rows: Vec<KillRow>,
    pub totals: Vec<u32>,
    pub total: u32,
}

pub(super) struct KillRow {
    pub equipment: String,
    /// Each count, with the opacity of its tint from 0 to 255.
    pub kills: Vec<(u32, u8)>,
    pub total: u32,
}

/// A victim's side and equipment.
type Victim<'a> = (SideId, &'a str);

/// A matrix for each side that destroyed anything.
pub(super) fn matrices(story: &Story<'_>) -> Vec<KillMatrix> {
    story.sides().map(|side| matrix(story, side)).filter(|matrix| matrix.total > 0).collect()
}

fn matrix(story: &Story<'_>, side: SideId) -> KillMatrix {
    let matrix = statistics::kill_matrix(story.recording, side);
    let columns = columns(story, matrix.values().flat_map(|row| row.keys().copied()).collect());
    let mut killers: Vec<&str> = matrix.keys().copied().collect();
    killers.sort_by(|a, b| value(story, b).total_cmp(&value(story, a)));
    let kills = |killer: &str, victims: &[Victim<'_>]| -> u32 {
        victims.iter().filter_map(|victim| matrix[killer].get(victim)).sum()
    };
    let totals: Vec<u32> =
        columns.iter().map(|victims| killers.iter().map(|killer| kills(killer, victims)).sum()).collect();
    let row = |killer: &&str| {
        let counts = columns.iter().map(|victims| kills(killer, victims));
        KillRow {
            equipment: label(killer),
            total: counts.clone().sum(),
            kills: counts.zip(&totals).map(|(count, total)| (count, (70 * count / total) as u8)).collect(),
        }
    };
    let heading = |victims: &Vec<Victim<'_>>| match victims[..] {
        [(side, equipment)] => (story.name(side).to_owned(), label(equipment)),
        _ => (format!("{} types", victims.len()), "Other".to_owned()),
    };
    KillMatrix {
        side: story.name(side).to_owned(),
        color: story.looks[side.index()].line,
        columns: columns.iter().map(heading).collect(),
        rows: killers.iter().map(row).collect(),
        total: totals.iter().sum(),
        totals,
    }
}

/// The victims of each column, by side and then by value.
fn columns<'a>(story: &Story<'_>, victims: BTreeSet<Victim<'a>>) -> Vec<Vec<Victim<'a>>> {
    let mut victims = Vec::from_iter(victims);
    // People are most of the losses, and so keep their columns whatever their value.
    let equipment = &story.recording.header().equipment;
    let is_person = |victim: &Victim<'_>| equipment[victim.1].mobility == MobilityClass::Foot;
    victims.sort_by(|a, b| {
        is_person(b).cmp(&is_person(a)).then(value(story, b.1).total_cmp(&value(story, a.1)))
    });
    let rest = if victims.len() > MOST_COLUMNS { victims.split_off(MOST_COLUMNS - 1) } else { Vec::new() };
    victims.sort_by(|a, b| a.0.cmp(&b.0).then(value(story, b.1).total_cmp(&value(story, a.1))));
    victims.into_iter().map(|victim| vec![victim]).chain([rest]).filter(|column| !column.is_empty()).collect()
}

/// Mines have none.
fn value(story: &Story<'_>, equipment: &str) -> f32 {
    story.recording.header().equipment.get(equipment).map_or(0.0, |info| info.value)
}

fn label(equipment: &str) -> String {
    words::capitalized(&words::equipment(equipment))
}

/// A sentence for each side and cause of the losses that were nobody's doing.
pub(super) fn mishaps(story: &Story<'_>) -> Vec<String> {
    let mut lost: BTreeMap<_, Strength> = BTreeMap::new();
    for loss in story.losses.iter().filter(|loss| loss.by.is_none()) {
        let Some(mishap) = loss.mishap else { continue };
        lost.entry((story.side_of(loss.victim), mishap))
            .or_default()
            .add(story.recording.entity(loss.victim));
    }
    let sentence = |((side, mishap), lost)| {
        let cause = match mishap {
            Mishap::Mine => "mines of no side",
            Mishap::Breakdown => "breakdowns",
            Mishap::Crash => "crashes for want of fuel",
            _ => words::mishap(mishap),
        };
        format!("{} lost {} to {cause}.", story.name(side), words::strength(lost))
    };
    lost.into_iter().map(sentence).collect()
}
