//! Orders and planned tasks in words.

use defilade_base::{SideId, Vec2};
use defilade_model::{MeasureKind, Mission, Precedence, Task, WeaponsControl};
use defilade_record::Header;
use defilade_terrain::Terrain;

use crate::words;

/// A goal this near to the middle of something named is called by that name.
const SAME_PLACE_M: f32 = 5.0;

/// The words of one side's orders.
pub(crate) struct Wording<'a> {
    pub header: &'a Header,
    /// Without it, places that the plan does not name are grid references.
    pub terrain: Option<&'a Terrain>,
    pub side: SideId,
}

impl Wording<'_> {
    /// A task's name.
    pub fn task(&self, task: Task) -> &str {
        match task {
            Task::Resume => "go back to the plan",
            _ => self.header.task_name(task).unwrap_or("an unknown drill"),
        }
    }

    /// What a mission gives its drill, as `goal Anvil` and `in column`.
    pub fn particulars(&self, mission: &Mission) -> Vec<String> {
        let (scenario, procedures) = (&self.header.scenario, mission.procedures);
        let route = mission.via.and_then(|route| scenario.conduct.measures.get(route.index()));
        let leader = mission.follow.and_then(|unit| scenario.units.get(unit.index()));
        let client = mission.client.and_then(|unit| scenario.units.get(unit.index()));
        let weapons = procedures.weapons.map(|control| match control {
            WeaponsControl::Hold => "weapons hold",
            WeaponsControl::Tight => "weapons tight",
            WeaponsControl::Free => "weapons free",
        });
        let precedence = match mission.precedence {
            Precedence::Replace => None,
            Precedence::Interrupt => Some("before going on with its task"),
            Precedence::Queue => Some("once its task is done"),
        };
        let all = [
            mission.to.map(|goal| format!("goal {}", self.place(goal))),
            mission.toward.map(|target| format!("target {}", self.place(target))),
            route.map(|route| format!("by way of {}", route.name)),
            leader.map(|unit| format!("behind {}", unit.name)),
            client.map(|unit| format!("for {}", unit.name)),
            procedures.formation.map(|formation| format!("in {}", formation.name().replace('-', " "))),
            mission.speed_kmh.map(|speed_kmh| format!("at up to {speed_kmh:.0} km/h")),
            weapons.map(str::to_owned),
            precedence.map(str::to_owned),
        ];
        all.into_iter().flatten().collect()
    }

    /// `Anvil`, or where nothing is named `800 m east of Waldau`.
    fn place(&self, at: Vec2) -> String {
        let scenario = &self.header.scenario;
        let mut measures: Vec<_> =
            scenario.conduct.measures.iter().filter(|one| one.side == self.side).collect();
        // A route often ends at a named place, which says more.
        measures.sort_by_key(|measure| measure.kind == MeasureKind::Route);
        let measures = measures.into_iter().map(|measure| (measure.center(), &measure.name));
        let objectives =
            scenario.objectives.iter().map(|objective| (objective.goal.center(), &objective.name));
        let named = measures.chain(objectives).find(|named| named.0.distance(at) <= SAME_PLACE_M);
        named.map_or_else(|| self.whereabouts(at), |named| named.1.clone())
    }

    /// `at Waldau`, `800 m east of Waldau` or `at grid 32U PA 786 421`.
    pub fn whereabouts(&self, at: Vec2) -> String {
        match self.terrain {
            Some(terrain) => words::whereabouts(terrain, at),
            None => words::at_grid(&self.header.frame, at),
        }
    }
}
