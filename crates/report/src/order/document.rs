//! A plan for programs to read. Places are in degrees.

use defilade_base::Vec2;
use serde_json::{Value, json};

use super::OperationOrder;

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0
}

impl OperationOrder<'_> {
    /// The plan with its estimate and candidates, as JSON.
    pub fn document(&self) -> Value {
        let (scheme, estimate) = (self.scheme, &self.scheme.estimate);
        let place = |at: Vec2| self.terrain.grid().frame.lat_lon(at);
        let places = |all: &[Vec2]| all.iter().map(|&at| place(at)).collect::<Vec<_>>();
        let assignments = scheme.assignments.iter().map(|one| {
            let role = one.role.name();
            json!({
                "unit": self.name(one.unit),
                "mission": one.objective.as_ref().map_or(role.to_owned(), |name| format!("{role} {name}")),
                "role": role,
                "objective": one.objective,
                "task": (!one.role.is_support()).then(|| self.task(one)),
                "due_s": one.due,
                "way": places(&one.way),
            })
        });
        let candidates = scheme.candidates.iter().map(|one| {
            json!({
                "playbook": one.playbook,
                "main_effort": one.main_effort,
                "ratio": one.ratio.map(rounded),
                "score": one.score.map(rounded),
                "rehearsed_margin": one.rehearsed.map(|result| rounded(result.0)),
                "rehearsed_losses": one.rehearsed.map(|result| rounded(result.1)),
                "chosen": one.is_chosen,
            })
        });
        let objectives = estimate.objectives.iter().map(|one| {
            json!({
                "name": one.name,
                "at": place(one.at),
                "points": rounded(one.points),
                "holder": one.holder,
                "march_s": one.march_s,
                "exposure": rounded(one.exposure),
            })
        });
        let enemies = estimate
            .enemies
            .iter()
            .map(|one| json!({ "at": place(one.at), "value": rounded(one.value), "seen_s": one.seen }));
        let zones =
            estimate.zones.iter().map(|one| json!({ "name": one.name, "corners": places(&one.corners) }));
        json!({
            "format": 1,
            "side": self.scenario.sides[self.side.index()].name,
            "unit": self.seat.map(|unit| self.name(unit)),
            "seed": self.scenario.seed,
            "phase": scheme.phase,
            "playbook": scheme.playbook,
            "caveat": scheme.caveat,
            "assignments": Value::from_iter(assignments),
            "fires": places(&scheme.fires),
            "estimate": {
                "objectives": Value::from_iter(objectives),
                "enemies": Value::from_iter(enemies),
                "enemy_is_supposed": estimate.is_supposed,
                "likely_positions": places(&estimate.likely),
                "own_value": rounded(estimate.own_value),
                "ratio": rounded(estimate.ratio),
                "front": places(&estimate.front),
                "zones": Value::from_iter(zones),
                "left_s": estimate.left_s,
                "needed_s": estimate.needed_s,
                "civilians": places(&estimate.civilians),
            },
            "generated": scheme.generated,
            "feasible": scheme.feasible,
            "candidates": Value::from_iter(candidates),
        })
    }
}
