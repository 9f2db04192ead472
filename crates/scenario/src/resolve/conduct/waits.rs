//! Phases that could never start, whatever the battle brings.

use std::collections::BTreeMap;

use defilade_base::UnitId;
use defilade_model::catalog::Tactics;
use defilade_model::drill::{Action, Drill, Drills};
use defilade_model::{Conduct, Cue, DrillId, Phase, Signal, Trigger};

use super::Names;
use super::plans::phase_key;
use crate::reading::{Key, Mistake};

/// Refuses a phase that waits for a task that never ends, or in a circle.
pub(super) fn check(conduct: &Conduct, names: &Names) -> Result<(), Mistake> {
    let rows = conduct.plans.iter().enumerate().map(|(row, plan)| (plan.unit, row)).collect();
    let can_start = conduct.plans.iter().map(|plan| vec![false; plan.phases.len()]).collect();
    let mut matrix = Matrix { conduct, names, rows, can_start };
    while matrix.advance() {}
    match (0..conduct.plans.len()).find_map(|row| matrix.first_stuck(row)) {
        Some(cell) => Err(matrix.explain(cell)),
        None => Ok(()),
    }
}

/// One phase of one plan.
#[derive(Clone, Copy, PartialEq)]
struct Cell {
    row: usize,
    phase: usize,
}

/// A wait for another phase.
#[derive(Clone, Copy)]
struct Wait {
    on: Cell,
    /// Whether being set for its task is enough.
    until_ready: bool,
}

struct Matrix<'a> {
    conduct: &'a Conduct,
    names: &'a Names<'a>,
    rows: BTreeMap<UnitId, usize>,
    /// By row and phase, whether a way for it to start has been found.
    can_start: Vec<Vec<bool>>,
}

impl Matrix<'_> {
    fn phase(&self, cell: Cell) -> &Phase {
        &self.conduct.plans[cell.row].phases[cell.phase]
    }

    /// The drill that the unit carries out in a phase, after its doctrine has had its say.
    fn drill(&self, cell: Cell) -> Option<&Drill> {
        let Names { drills, catalog, .. } = self.names;
        let ordered = drills.get(self.phase(cell).mission.drill)?;
        let character = &self.conduct.characters[self.conduct.plans[cell.row].unit.index()];
        let doctrine = catalog.doctrines.get(character.doctrine.as_deref().unwrap_or(Tactics::USUAL));
        let replacement = doctrine.and_then(|doctrine| doctrine.drills.get(&ordered.name));
        replacement.map_or(Some(ordered), |name| drills.get(DrillId::of(name)))
    }

    /// The waits of which one must be over, or none if something else can set the phase off.
    fn waits(&self, cell: Cell) -> Option<Vec<Wait>> {
        let when = &self.phase(cell).when;
        if when.is_empty() {
            let on = Cell { phase: cell.phase.checked_sub(1)?, ..cell };
            return Some(vec![Wait { on, until_ready: false }]);
        }
        let wait = |(trigger, _): &(Trigger, String)| match *trigger {
            Trigger::Signal(Signal { unit, cue: cue @ (Cue::Ends(phase) | Cue::Ready(phase)) }) => {
                let on = Cell { row: self.rows[&unit], phase: phase.into() };
                Some(Wait { on, until_ready: matches!(cue, Cue::Ready(_)) })
            }
            _ => None,
        };
        when.iter().map(wait).collect()
    }

    fn can_be_over(&self, waiting: Cell, Wait { on, until_ready }: Wait) -> bool {
        let row = &self.can_start[on.row];
        // Whatever comes after the waiting phase in its own plan would drop it, and so cannot help it.
        let row = if on.row == waiting.row { &row[..waiting.phase] } else { row };
        let Some((&can_start, later)) = row.get(on.phase..).and_then(<[bool]>::split_first) else {
            return false;
        };
        let drills = &self.names.drills;
        let gets_there = |drill| !drills.is_standing(drill) || (until_ready && reports_ready(drills, drill));
        later.contains(&true) || (can_start && self.drill(on).is_none_or(gets_there))
    }

    /// Marks the phases that can start by what is known so far, and says whether there were new ones.
    fn advance(&mut self) -> bool {
        let mut has_advanced = false;
        for row in 0..self.can_start.len() {
            for phase in 0..self.can_start[row].len() {
                let cell = Cell { row, phase };
                let has_turn = phase == 0 || self.phase(cell).any_time || self.can_start[row][phase - 1];
                let is_set_off =
                    |waits: Vec<Wait>| waits.into_iter().any(|wait| self.can_be_over(cell, wait));
                if !self.can_start[row][phase] && has_turn && self.waits(cell).is_none_or(is_set_off) {
                    self.can_start[row][phase] = true;
                    has_advanced = true;
                }
            }
        }
        has_advanced
    }

    fn first_stuck(&self, row: usize) -> Option<Cell> {
        self.can_start[row].iter().position(|can_start| !can_start).map(|phase| Cell { row, phase })
    }

    /// Follows the waits from a phase that is stuck to their cause.
    fn explain(&self, mut cell: Cell) -> Mistake {
        let mut chain = vec![cell];
        while let Some(&wait) = self.waits(cell).unwrap_or_default().first() {
            let Wait { on, .. } = wait;
            let is_own = on.row == cell.row;
            if is_own && on.phase >= cell.phase {
                let message = format!("{} waits for itself or for a later phase", self.title(cell));
                return self.key(cell).mistake(message, "wait for an earlier phase, or for another unit");
            }
            match self.first_stuck(on.row).filter(|_| !is_own) {
                None => return self.endless(cell, wait),
                Some(next) => cell = next,
            }
            if let Some(start) = chain.iter().position(|&link| link == cell) {
                chain.drain(..start);
                break;
            }
            chain.push(cell);
        }
        let titles: Vec<_> = chain.iter().chain([&cell]).map(|&link| self.title(link)).collect();
        let message = format!("these phases wait in a circle: {}", titles.join(" waits for "));
        self.key(cell).mistake(message, "set one of them off by something else, such as a time")
    }

    fn endless(&self, cell: Cell, Wait { on, until_ready }: Wait) -> Mistake {
        let task = self.drill(on).map_or("", |drill| &drill.name);
        let (waiting, awaited) = (self.title(cell), self.title(on));
        let message = format!(
            "{waiting} can never start: it waits for {awaited}, and `{task}` goes on until it is relieved"
        );
        let help = match (on.row == cell.row, until_ready) {
            (_, true) => "that drill has no step \"report ready\"; wait for something else",
            (true, _) => "give this phase a `when` that overtakes it, as \"at 30m\" or \"contact\"",
            (false, _) => {
                "wait until the unit \"is ready in\" that phase, or give it a later one with a `when`"
            }
        };
        self.key(cell).mistake(message, help)
    }

    fn key(&self, cell: Cell) -> Key {
        phase_key(cell.row, cell.phase).then("when")
    }

    fn title(&self, cell: Cell) -> String {
        format!(
            "`{}` of `{}`",
            self.phase(cell).name,
            self.names.unit_name(self.conduct.plans[cell.row].unit)
        )
    }
}

fn reports_ready(drills: &Drills, drill: &Drill) -> bool {
    drill.steps.iter().any(|step| match step.action {
        Action::Do(id) => drills.get(id).is_some_and(|called| reports_ready(drills, called)),
        action => action == Action::Ready,
    })
}
