//! The page's figures: score, kills and losses.

use std::collections::BTreeSet;

use defilade_base::{SideId, UnitId, Vec2};
use defilade_model::{Echelon, Goal, Morale, Unit};
use defilade_record::statistics::{self, Tally};

use super::conduct;
use super::story::Story;
use crate::battle::symbol;
use crate::svg::{Document, Rgb, Svg};
use crate::{names, words};

/// A side's list of units goes down as many echelons as fit in this many rows.
const MOST_UNIT_ROWS: usize = 28;

/// What was lost, of how much.
pub(super) struct Losses {
    pub vehicles: String,
    pub soldiers: String,
    /// Vehicles and soldiers together.
    pub surrendered: String,
    /// The share of the value that is left.
    pub left_percent: u32,
}

impl Losses {
    fn of(Tally { fielded, lost, surrendered }: Tally) -> Self {
        let part = |lost, all| match all {
            0 => "–".to_owned(),
            _ => format!("{} of {}", words::number(lost), words::number(all)),
        };
        let gone = lost.entities() + surrendered.entities();
        let lost_share =
            if fielded.value > 0.0 { (lost.value + surrendered.value) / fielded.value } else { 0.0 };
        // Rounding must make a unit look neither untouched nor wiped out.
        let (least, most) = (u32::from(gone < fielded.entities()), 100 - u32::from(gone > 0));
        let left_percent = ((100.0 * (1.0 - lost_share)).round() as u32).clamp(least, most);
        Self {
            vehicles: part(lost.vehicles, fielded.vehicles),
            soldiers: part(lost.soldiers, fielded.soldiers),
            surrendered: words::number(surrendered.entities()),
            left_percent,
        }
    }
}

pub(super) struct SideCard {
    pub name: String,
    pub color: Rgb,
    pub frame: Document,
    pub commander: &'static str,
    pub quality: String,
    pub doctrine: String,
    /// None if the battle was not fought to its end.
    pub score: Option<String>,
    pub losses: Losses,
}

pub(super) fn side_cards(story: &Story<'_>) -> Vec<SideCard> {
    let card = |side: SideId| {
        let look = &story.looks[side.index()];
        let (mut frame, mut centered) = (Svg::default(), Svg::default());
        symbol::frame(&mut frame, look);
        centered.place(Vec2::splat(18.0), &frame);
        SideCard {
            name: look.name.clone(),
            color: look.line,
            frame: centered.document(Vec2::splat(36.0)),
            commander: story.scenario.sides[side.index()].commander.name(),
            quality: conduct::quality(story, side),
            doctrine: conduct::doctrine(story, side),
            score: story
                .recording
                .outcome()
                .map(|outcome| words::points(outcome.sides[side.index()].score())),
            losses: Losses::of(story.tallies[side.index()]),
        }
    };
    story.sides().map(card).collect()
}

pub(super) struct ScoreRow {
    pub name: String,
    pub task: String,
    /// By side, the points earned and those on offer; none where it has no such task.
    pub points: Vec<Option<(String, String)>>,
}

/// A row for each objective and one for losses; none if the battle was not fought to its end.
pub(super) fn score(story: &Story<'_>) -> Vec<ScoreRow> {
    let Some(outcome) = story.recording.outcome() else { return Vec::new() };
    let mut rows = Vec::new();
    for (index, objective) in story.scenario.objectives.iter().enumerate() {
        let place = story.whereabouts(objective.goal.center());
        let task = match objective.goal {
            Goal::Occupy { .. } => format!("Hold the ground {place}"),
            Goal::Clear { .. } => format!("Clear the area {place}"),
            Goal::Pass { share, .. } => {
                format!("Get {:.0}% of the force over the line {place}", share * 100.0)
            }
            Goal::Find { .. } => format!("Find the unit hidden {place}"),
        };
        let points = |side: SideId| {
            let earned =
                if outcome.sides[side.index()].objectives.contains(&index) { objective.points } else { 0.0 };
            objective.sides.contains(&side).then(|| (words::points(earned), words::points(objective.points)))
        };
        rows.push(ScoreRow {
            name: objective.name.clone(),
            task,
            points: story.sides().map(points).collect(),
        });
    }
    let for_losses = story.scenario.sides.iter().zip(&outcome.sides).map(|(side, result)| {
        (side.loss_points != 0.0)
            .then(|| (words::points(result.loss_points), words::points(side.loss_points)))
    });
    let task = "Points in proportion to the enemy’s value destroyed or taken prisoner".to_owned();
    rows.push(ScoreRow { name: "Losses inflicted".to_owned(), task, points: for_losses.collect() });
    rows
}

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

/// A matrix for each side that destroyed anything.
pub(super) fn kill_matrices(story: &Story<'_>) -> Vec<KillMatrix> {
    let label = |equipment| words::capitalized(&words::equipment(equipment));
    let value = |equipment: &str| story.recording.header().equipment[equipment].value;
    let of_side = |side: SideId| {
        let matrix = statistics::kill_matrix(story.recording, side);
        let victims: BTreeSet<(SideId, &str)> = matrix.values().flat_map(|row| row.keys().copied()).collect();
        let mut victims = Vec::from_iter(victims);
        victims.sort_by(|a, b| a.0.cmp(&b.0).then(value(b.1).total_cmp(&value(a.1))));
        let mut killers: Vec<&str> = matrix.keys().copied().collect();
        killers.sort_by(|a, b| value(b).total_cmp(&value(a)));
        let kills = |killer: &str, victim| matrix[killer].get(victim).copied().unwrap_or(0);
        let totals: Vec<u32> =
            victims.iter().map(|victim| killers.iter().map(|killer| kills(killer, victim)).sum()).collect();
        let row = |killer: &&str| {
            let counts = victims.iter().map(|victim| kills(killer, victim));
            KillRow {
                equipment: words::capitalized(&words::equipment(killer)),
                total: counts.clone().sum(),
                kills: counts
                    .zip(&totals)
                    .map(|(count, total)| (count, (70 * count / total) as u8))
                    .collect(),
            }
        };
        KillMatrix {
            side: story.name(side).to_owned(),
            color: story.looks[side.index()].line,
            columns: victims
                .iter()
                .map(|&(side, equipment)| (story.name(side).to_owned(), label(equipment)))
                .collect(),
            rows: killers.iter().map(row).collect(),
            total: totals.iter().sum(),
            totals,
        }
    };
    story.sides().map(of_side).filter(|matrix| matrix.total > 0).collect()
}

/// One side's units, each under its superior.
pub(super) struct Roster {
    pub side: String,
    pub color: Rgb,
    pub rows: Vec<UnitRow>,
}

pub(super) struct UnitRow {
    pub depth: usize,
    pub name: String,
    pub kind: String,
    /// At the end: its own, or above a platoon that of its headquarters.
    pub morale: String,
    /// Of the units below it that are not steady, as `2 broken, 1 spent`.
    pub morale_below: String,
    pub losses: Losses,
}

pub(super) fn rosters(story: &Story<'_>) -> Vec<Roster> {
    let (units, tallies) = (&story.scenario.units, &statistics::tally_by_unit(story.recording));
    let morale = statistics::final_morale(story.recording);
    let fates: Vec<&str> = morale.iter().zip(tallies).map(|(&morale, tally)| fate(morale, tally)).collect();
    let roster = |side: SideId| {
        let down_to = |least: Echelon| {
            let is_listed =
                move |unit: &Unit| unit.side == side && (unit.echelon >= least || unit.parent.is_none());
            (0..units.len())
                .filter(move |&index| is_listed(&units[index]) && tallies[index].fielded.entities() > 0)
        };
        let levels = [Echelon::Platoon, Echelon::Company, Echelon::Battalion, Echelon::Brigade];
        let least = levels.into_iter().find(|&least| down_to(least).count() <= MOST_UNIT_ROWS);
        let listed: Vec<usize> = down_to(least.unwrap_or(Echelon::Division)).collect();
        let mut chains: Vec<Vec<UnitId>> =
            listed.into_iter().map(|index| chain_of_command(units, index)).collect();
        chains.sort();
        let row = |chain: &Vec<UnitId>| {
            let index = chain[chain.len() - 1].index();
            let kind =
                format!("{} {}", words::branch(units[index].branch), words::echelon(units[index].echelon));
            let tally = &tallies[index];
            let is_gone = tally.lost.entities() + tally.surrendered.entities() == tally.fielded.entities();
            let is_shaken_staff = units[index].echelon > Echelon::Platoon && morale[index] != Morale::Steady;
            let whose = if is_shaken_staff && !is_gone { "HQ " } else { "" };
            UnitRow {
                depth: chain.len() - 1,
                name: units[index].name.clone(),
                kind,
                morale: format!("{whose}{}", fates[index]),
                morale_below: shaken_below(units, &morale, &fates, index),
                losses: Losses::of(tallies[index]),
            }
        };
        let look = &story.looks[side.index()];
        Roster { side: look.name.clone(), color: look.line, rows: chains.iter().map(row).collect() }
    };
    story.sides().map(roster).filter(|roster| !roster.rows.is_empty()).collect()
}

/// A unit's morale, or what became of it if it has nobody left.
fn fate(morale: Morale, tally: &Tally) -> &'static str {
    match (tally.fielded.entities() - tally.lost.entities(), tally.surrendered.entities()) {
        (0, _) => "destroyed",
        (alive, prisoners) if alive == prisoners => Morale::Surrendered.name(),
        _ => morale.name(),
    }
}

/// A large force's platoons have no rows, and it is they that break.
fn shaken_below(units: &[Unit], morale: &[Morale], fates: &[&str], index: usize) -> String {
    let is_below =
        |other: usize| names::chain(units, UnitId::at(other)).skip(1).any(|up| up.index() == index);
    let counts = [Morale::Broken, Morale::Spent, Morale::Surrendered].into_iter().filter_map(|wanted| {
        let is_so = |other: usize| morale[other] == wanted && fates[other] == wanted.name();
        let count = (index..units.len()).filter(|&other| is_so(other) && is_below(other)).count();
        (count > 0).then(|| format!("{count} {}", wanted.name()))
    });
    counts.collect::<Vec<_>>().join(", ")
}

/// From the topmost unit down to the one at `index`.
fn chain_of_command(units: &[Unit], index: usize) -> Vec<UnitId> {
    let mut chain: Vec<UnitId> = names::chain(units, UnitId::at(index)).collect();
    chain.reverse();
    chain
}
