//! Starting over, after a unit has been given a new plan or set down elsewhere.

use defilade_model::Cue;
use serde::{Deserialize, Serialize};

use super::Unit;
use super::orders::Orders;
use crate::tasks::{Origin, Turn};

/// What has been done to a unit from outside since it last thought. The later calls for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Upset {
    NewPlan,
    Moved,
}

impl Unit {
    pub(crate) fn upset(&mut self, upset: Upset) {
        self.upset = self.upset.max(Some(upset));
        self.matrix.forget_places();
        if upset == Upset::NewPlan {
            self.matrix.rewind();
        }
    }

    pub(crate) fn reopen(&mut self) {
        self.upset(Upset::Moved);
        self.reporter.acknowledge();
    }

    pub(crate) fn is_upset(&self) -> bool {
        self.upset.is_some()
    }

    pub(crate) fn watch_anew(&mut self, cue: Cue) {
        self.matrix.forget(cue);
    }

    pub(super) fn start_over(&mut self, turn: &mut Turn) {
        let Some(upset) = self.upset.take() else { return };
        self.orders = Orders::default();
        let is_moved = upset == Upset::Moved;
        self.tasks.drop_tasks(turn, |frame| is_moved || frame.origin != Origin::Reaction);
        if is_moved {
            self.tasks.clear();
            if let Some(phase) = self.matrix.present().filter(|_| !self.matrix.is_aside) {
                self.start_phase(turn, phase, "it has been set down elsewhere".to_owned());
            }
        }
    }
}
