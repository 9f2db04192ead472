//! Aggregates in a playback. All that a closed one has in action is where it is.

use defilade_base::{EntityId, UnitId, Vec2};
use defilade_model::AggregateEvent;

use super::Playback;

impl Playback<'_> {
    /// The closed aggregate that an entity is in action in. The entity then has no place of its own.
    pub fn aggregate_with(&self, entity: EntityId) -> Option<UnitId> {
        let state = self.entities.get(entity.index()).filter(|state| state.is_in_action() && !state.away);
        state.and(self.units[self.recording.entity(entity).unit.index()].aggregate)
    }

    pub(super) fn apply_aggregate(&mut self, at: Vec2, event: &AggregateEvent) {
        match *event {
            AggregateEvent::Closed { unit, ref parts, heading } => {
                parts.iter().for_each(|part| self.units[part.index()].aggregate = Some(unit));
                self.units[unit.index()].pose = (at, heading);
            }
            AggregateEvent::Moved { unit, heading } => self.units[unit.index()].pose = (at, heading),
            AggregateEvent::Opened { unit } => {
                self.units
                    .iter_mut()
                    .for_each(|part| part.aggregate = part.aggregate.filter(|&whole| whole != unit));
            }
            AggregateEvent::Tasked { unit, drill } => {
                self.units[unit.index()].drill =
                    drill.and_then(|drill| self.recording.header().drill_name(drill));
            }
            _ => {}
        }
    }

    /// Puts what the closed aggregates have in action where they are.
    pub(super) fn gather(&mut self) {
        if self.units.iter().all(|unit| unit.aggregate.is_none()) {
            return;
        }
        for index in 0..self.entities.len() {
            if let Some(unit) = self.aggregate_with(EntityId::at(index)) {
                (self.entities[index].at, self.entities[index].heading) = self.units[unit.index()].pose;
            }
        }
    }
}
