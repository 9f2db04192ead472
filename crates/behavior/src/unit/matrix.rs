//! A unit's row of the execution matrix, and the word that other rows wait for from it.

use std::collections::BTreeMap;

use defilade_base::{UnitId, Vec2, math};
use defilade_model::{Activity, Cue, Echelon, Measure, MeasureKind, Report, Signal, Trigger};
use defilade_terrain::Polygon;
use serde::{Deserialize, Serialize};

use crate::Situation;
use crate::knowledge::{Beliefs, Force};

/// A unit has come to a point, or to the end of a route, when it is this near.
const NEAR_M: f32 = 150.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Matrix {
    /// The first phase that has yet to start.
    next: u16,
    /// The phase that has started and is not over.
    present: Option<u16>,
    /// Whether an order has set the plan aside.
    pub(super) is_aside: bool,
    /// What has happened to it that a plan waits for.
    happened: Vec<Cue>,
    /// Where it and each unit below was at its last look.
    places: BTreeMap<UnitId, Vec2>,
}

impl Matrix {
    /// The phase to go back to when the plan is taken up again.
    pub(super) fn present(&self) -> Option<u16> {
        self.present
    }

    /// How many phases are over or have been passed by.
    pub(super) fn behind(&self) -> u16 {
        self.present.unwrap_or(self.next)
    }

    /// Goes back to before the first phase.
    pub(super) fn rewind(&mut self) {
        (self.next, self.present, self.is_aside) = (0, None, false);
        self.happened.retain(|cue| !matches!(cue, Cue::Ends(_) | Cue::Ready(_)));
    }

    /// Has it tell of `cue` the next time that it comes about, though it has before.
    pub(super) fn forget(&mut self, cue: Cue) {
        self.happened.retain(|one| *one != cue);
    }

    pub(super) fn forget_places(&mut self) {
        self.places.clear();
    }

    /// Starts the phase that is due, if one is. Gives it, and why, as words that follow "because".
    pub(super) fn advance(
        &mut self,
        situation: Situation,
        beliefs: &Beliefs,
        reports: &mut Vec<Report>,
    ) -> Option<(u16, String)> {
        let phases = situation.charter.phases.iter().zip(0..).skip(self.next.into());
        let holds = |trigger: &Trigger| match *trigger {
            Trigger::Time(time) => situation.now() >= time,
            // Its own contact is a state, or a skirmish long ago would set the phase off at once.
            Trigger::Signal(Signal { unit, cue: Cue::Contact }) if unit == situation.unit => {
                is_fighting(situation, beliefs)
            }
            Trigger::Signal(Signal { unit, cue }) if unit == situation.unit => self.happened.contains(&cue),
            Trigger::Signal(signal) => situation.percept.picture.has_heard(signal),
            _ => false,
        };
        let due = phases.filter(|&(phase, index)| index == self.next || phase.any_time).filter_map(
            |(phase, index)| {
                let reason = match phase.when.iter().find(|(trigger, _)| holds(trigger)) {
                    Some((_, words)) => format!("its plan starts “{}” on “{words}”", phase.name),
                    None if !phase.when.is_empty() || self.present.is_some() => return None,
                    None if index == 0 => format!("its plan opens with “{}”", phase.name),
                    None => format!("“{}” comes next in its plan", phase.name),
                };
                Some((index, reason))
            },
        );
        // A contingency comes before the next phase in turn.
        let (index, reason) =
            due.min_by_key(|&(index, _)| !situation.charter.phases[usize::from(index)].any_time)?;
        for over in self.present.into_iter().chain(self.next..index) {
            self.end(situation, over, reports);
        }
        (self.present, self.next) = (Some(index), index + 1);
        Some((index, reason))
    }

    /// Notes that a phase's task is over.
    pub(super) fn end(&mut self, situation: Situation, phase: u16, reports: &mut Vec<Report>) {
        self.present.take_if(|present| *present == phase);
        self.note(situation, Cue::Ready(phase), reports);
        self.note(situation, Cue::Ends(phase), reports);
    }

    /// Notes that all that is left of its plan has come to nothing, so that nobody waits for it.
    pub(super) fn abandon(&mut self, situation: Situation, reports: &mut Vec<Report>) {
        let count = situation.charter.phases.len() as u16;
        for phase in self.present.into_iter().chain(std::mem::replace(&mut self.next, count)..count) {
            self.end(situation, phase, reports);
        }
    }

    pub(super) fn note(&mut self, situation: Situation, cue: Cue, reports: &mut Vec<Report>) {
        if self.happened.contains(&cue) {
            return;
        }
        self.happened.push(cue);
        let mut signals: Vec<Signal> =
            situation.charter.watches.iter().copied().filter(|one| one.cue == cue).collect();
        signals.sort_unstable();
        signals.dedup();
        reports.extend(signals.into_iter().map(Report::Signal));
    }

    /// Looks out for the places, contacts and losses that plans wait for.
    pub(super) fn watch(&mut self, situation: Situation, beliefs: &Beliefs, reports: &mut Vec<Report>) {
        let (charter, own) = (situation.charter, &beliefs.own);
        if charter.watches.iter().all(|signal| self.happened.contains(&signal.cue)) {
            return;
        }
        let party = (own.full_value > 0.0).then_some((situation.unit, own.at));
        let parts = Force::reports(situation)
            .filter(|status| status.value > 0.0)
            .map(|status| (status.unit, status.at));
        let moves: Vec<(Vec2, Vec2)> =
            parts.chain(party).map(|(unit, at)| (self.places.insert(unit, at).unwrap_or(at), at)).collect();
        let losses = if situation.echelon() > Echelon::Platoon { beliefs.force.losses } else { own.losses };
        for &Signal { cue, .. } in &charter.watches {
            let has_happened = match cue {
                Cue::Reaches(id) => charter
                    .measures
                    .get(&id)
                    .is_some_and(|measure| moves.iter().any(|&way| reaches(measure, way))),
                Cue::Contact => is_fighting(situation, beliefs),
                Cue::Losses(percent) => 100.0 * losses > f32::from(percent),
                _ => false,
            };
            if has_happened {
                self.note(situation, cue, reports);
            }
        }
    }
}

/// Whether it or any unit below is in contact.
fn is_fighting(situation: Situation, beliefs: &Beliefs) -> bool {
    beliefs.enemy.is_in_contact(situation)
        || Force::reports(situation).any(|status| status.activity == Activity::Fighting)
}

/// Whether a move from one place to another gets to a control measure.
pub(crate) fn reaches(measure: &Measure, (from, to): (Vec2, Vec2)) -> bool {
    match measure.kind {
        MeasureKind::Point | MeasureKind::Route => {
            math::distance_to_segment(measure.center(), from, to) <= NEAR_M
        }
        kind if kind.is_area() => {
            let outline = Polygon::new(measure.points.clone());
            outline.contains(to) || outline.meets(from, to)
        }
        // A unit that is sent to a line stops on it, with its middle a little short.
        _ => measure.points.windows(2).any(|piece| {
            math::crossing_share(from, to, piece[0], piece[1]).is_some()
                || math::distance_to_segment(to, piece[0], piece[1]) <= NEAR_M / 3.0
        }),
    }
}
