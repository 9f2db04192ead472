//! What a headquarters knows of the state of all its units, from their reports.

use defilade_base::UnitId;
use defilade_model::{Morale, Status};
use serde::{Deserialize, Serialize};

use crate::Situation;

/// A unit that has broken counts for this share of its value, since it may rally.
const MAY_RALLY: f32 = 0.5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Force {
    /// For each unit below, as in its charter: the most that it has reported of its value.
    full_values: Vec<f32>,
    /// The share of their value that is lost; and that with the value of those who are out of the fight.
    pub(crate) losses: f32,
    pub(crate) out_of_action: f32,
    /// Whether it has taken them out of the fight itself.
    pub(crate) has_stood_down: bool,
}

impl Force {
    /// The last word from each unit below that has sent any.
    pub(crate) fn reports<'a>(situation: Situation<'a>) -> impl Iterator<Item = &'a Status> {
        let word = move |unit: UnitId| situation.percept.picture.friend(unit);
        situation.charter.juniors.iter().filter_map(move |junior| word(junior.unit))
    }

    pub(crate) fn update(&mut self, situation: Situation) {
        let juniors = &situation.charter.juniors;
        self.full_values.resize(juniors.len(), 0.0);
        let (mut full, mut left, mut fit) = (0.0, 0.0, 0.0);
        for (junior, full_value) in juniors.iter().zip(&mut self.full_values) {
            let Some(status) = situation.percept.picture.friend(junior.unit) else { continue };
            *full_value = full_value.max(status.value + status.detached);
            (full, left) = (full + (*full_value - status.detached).max(status.value), left + status.value);
            fit += match status.morale {
                Morale::Broken => MAY_RALLY * status.value,
                _ if status.activity.is_out_of_action() => 0.0,
                _ => status.value,
            };
        }
        if full > 0.0 {
            (self.losses, self.out_of_action) = (1.0 - left / full, 1.0 - fit / full);
        }
    }
}
