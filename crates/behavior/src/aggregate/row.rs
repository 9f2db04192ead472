//! An aggregate's row of the execution matrix. It goes by the same rules as a platoon's.

use defilade_base::{UnitId, Vec2};
use defilade_model::{Charter, Cue, Report, Signal, Trigger};
use serde::{Deserialize, Serialize};

use super::Outlook;
use crate::unit::reaches;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Row {
    /// The first phase that has yet to start, and the one that has started and is not over.
    pub next: u16,
    pub present: Option<u16>,
    /// Whether an order has set the plan aside.
    pub is_aside: bool,
    happened: Vec<Cue>,
    last_at: Option<Vec2>,
}

impl Row {
    /// Notes that something has happened to the unit, and tells whoever waits for that.
    pub fn note(&mut self, charter: &Charter, cue: Cue, reports: &mut Vec<Report>) {
        if !self.happened.contains(&cue) {
            self.happened.push(cue);
            reports.extend(charter.watches.iter().copied().filter(|one| one.cue == cue).map(Report::Signal));
        }
    }

    pub fn end(&mut self, charter: &Charter, phase: u16, reports: &mut Vec<Report>) {
        self.present.take_if(|present| *present == phase);
        self.note(charter, Cue::Ready(phase), reports);
        self.note(charter, Cue::Ends(phase), reports);
    }

    /// Looks out for the places, contacts and losses that plans wait for.
    pub fn watch(&mut self, charter: &Charter, outlook: &Outlook, reports: &mut Vec<Report>) {
        let force = &outlook.force;
        let way = (self.last_at.replace(force.at).unwrap_or(force.at), force.at);
        for &Signal { cue, .. } in &charter.watches {
            let has_happened = match cue {
                Cue::Reaches(id) => charter.measures.get(&id).is_some_and(|measure| reaches(measure, way)),
                Cue::Contact => force.threat.is_some(),
                Cue::Losses(percent) => {
                    100.0 * (force.whole - force.value) > f32::from(percent) * force.whole
                }
                _ => force.value <= 0.0 && force.whole > 0.0,
            };
            if has_happened {
                self.note(charter, cue, reports);
            }
        }
    }

    /// Starts the phase that is due, if one is.
    pub fn advance(
        &mut self,
        unit: UnitId,
        charter: &Charter,
        outlook: &Outlook,
        reports: &mut Vec<Report>,
    ) -> Option<u16> {
        let holds = |(trigger, _): &(Trigger, String)| match *trigger {
            Trigger::Time(time) => outlook.now >= time,
            Trigger::Signal(signal) if signal.unit != unit => outlook.picture.has_heard(signal),
            Trigger::Signal(Signal { cue: Cue::Contact, .. }) => outlook.force.threat.is_some(),
            Trigger::Signal(signal) => self.happened.contains(&signal.cue),
            _ => false,
        };
        let phases = charter.phases.iter().zip(0..).skip(self.next.into());
        let due = phases.filter(|&(phase, index)| {
            (index == self.next || phase.any_time)
                && (phase.when.iter().any(holds) || (phase.when.is_empty() && self.present.is_none()))
        });
        let (_, index) = due.min_by_key(|(phase, _)| !phase.any_time)?;
        for over in self.present.into_iter().chain(self.next..index) {
            self.end(charter, over, reports);
        }
        (self.present, self.next) = (Some(index), index + 1);
        Some(index)
    }
}
