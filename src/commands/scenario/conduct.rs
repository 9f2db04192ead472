//! What `defilade scenario check` shows of control measures, plans and orders.

use std::fmt;

use defilade_base::{LatLon, SideId, Tick, UnitId, Vec2};
use defilade_model::{
    DrillId, Formation, Measure, MeasureKind, Mission, Order, Phase, Plan, Precedence, Realism,
    WeaponsControl,
};
use defilade_scenario::Setup;
use serde::Serialize;

use super::word;

/// A scenario's switches, measures, plans and orders.
#[derive(Serialize)]
pub struct Conduct<'a> {
    #[serde(flatten)]
    realism: Realism,
    measures: Vec<MeasureRow<'a>>,
    plans: Vec<PlanRow<'a>>,
    orders: Vec<OrderRow<'a>>,
}

#[derive(Serialize)]
struct MeasureRow<'a> {
    name: &'a str,
    side: &'a str,
    kind: MeasureKind,
    #[serde(flatten)]
    at: LatLon,
    points: Vec<LatLon>,
    units: Vec<&'a str>,
}

#[derive(Serialize)]
struct PlanRow<'a> {
    side: &'a str,
    unit: &'a str,
    phases: Vec<PhaseRow<'a>>,
}

#[derive(Serialize)]
struct PhaseRow<'a> {
    name: &'a str,
    when: Vec<&'a str>,
    any_time: bool,
    #[serde(flatten)]
    task: TaskRow<'a>,
}

#[derive(Serialize)]
struct OrderRow<'a> {
    at_s: Tick,
    side: &'a str,
    unit: &'a str,
    precedence: Precedence,
    #[serde(flatten)]
    task: TaskRow<'a>,
}

#[derive(Default, Serialize)]
struct TaskRow<'a> {
    task: &'a str,
    to: Option<Ground<'a>>,
    toward: Option<Ground<'a>>,
    via: Option<&'a str>,
    follow: Option<&'a str>,
    #[serde(rename = "for")]
    client: Option<&'a str>,
    speed_kmh: Option<f32>,
    formation: Option<Formation>,
    weapons: Option<WeaponsControl>,
    on_contact: Option<&'a str>,
    on_fire: Option<&'a str>,
}

#[derive(Serialize)]
struct Ground<'a> {
    /// The measure or objective that it is the middle of.
    name: Option<&'a str>,
    #[serde(flatten)]
    at: LatLon,
    radius_m: Option<f32>,
}

impl<'a> Conduct<'a> {
    pub fn of(setup: &'a Setup) -> Self {
        let (conduct, names) = (&setup.scenario.conduct, Names(setup));
        Self {
            realism: conduct.realism,
            measures: conduct.measures.iter().map(|measure| names.measure(measure)).collect(),
            plans: conduct.plans.iter().map(|plan| names.plan(plan)).collect(),
            orders: conduct.orders.iter().map(|(time, order)| names.order(*time, order)).collect(),
        }
    }
}

/// Turns ids and meters back into names and degrees.
#[derive(Clone, Copy)]
struct Names<'a>(&'a Setup);

impl<'a> Names<'a> {
    fn side(self, side: SideId) -> &'a str {
        &self.0.scenario.sides[side.index()].name
    }

    fn side_of(self, unit: UnitId) -> SideId {
        self.0.scenario.units[unit.index()].side
    }

    fn unit(self, unit: UnitId) -> &'a str {
        &self.0.scenario.units[unit.index()].name
    }

    fn drill(self, id: DrillId) -> &'a str {
        self.0.catalog.drills.keys().find(|name| DrillId::of(name) == id).map_or("continue", String::as_str)
    }

    fn degrees(self, at: Vec2) -> LatLon {
        self.0.terrain.grid().frame.lat_lon(at)
    }

    fn measure(self, measure: &'a Measure) -> MeasureRow<'a> {
        MeasureRow {
            name: &measure.name,
            side: self.side(measure.side),
            kind: measure.kind,
            at: self.degrees(measure.center()),
            points: measure.points.iter().map(|&at| self.degrees(at)).collect(),
            units: measure.units.iter().map(|&unit| self.unit(unit)).collect(),
        }
    }

    fn plan(self, plan: &'a Plan) -> PlanRow<'a> {
        let side = self.side_of(plan.unit);
        let phase = |phase: &'a Phase| PhaseRow {
            name: &phase.name,
            when: phase.when.iter().map(|(_, words)| words.as_str()).collect(),
            any_time: phase.any_time,
            task: self.task(side, phase.mission),
        };
        PlanRow {
            side: self.side(side),
            unit: self.unit(plan.unit),
            phases: plan.phases.iter().map(phase).collect(),
        }
    }

    fn order(self, at_s: Tick, order: &Order) -> OrderRow<'a> {
        let (side, mission) = (self.side_of(order.unit), order.task.mission());
        let resume = TaskRow { task: "resume", ..TaskRow::default() };
        OrderRow {
            at_s,
            side: self.side(side),
            unit: self.unit(order.unit),
            precedence: mission.map(|mission| mission.precedence).unwrap_or_default(),
            task: mission.map_or(resume, |mission| self.task(side, mission)),
        }
    }

    fn task(self, side: SideId, mission: Mission) -> TaskRow<'a> {
        let procedures = mission.procedures;
        TaskRow {
            task: self.drill(mission.drill),
            to: mission.to.map(|at| self.ground(side, at, mission.goal_radius_m)),
            toward: mission.toward.map(|at| self.ground(side, at, mission.target_radius_m)),
            via: mission.via.map(|route| self.0.scenario.conduct.measures[route.index()].name.as_str()),
            follow: mission.follow.map(|unit| self.unit(unit)),
            client: mission.client.map(|unit| self.unit(unit)),
            speed_kmh: mission.speed_kmh,
            formation: procedures.formation,
            weapons: procedures.weapons,
            on_contact: procedures.on_contact.map(|id| self.drill(id)),
            on_fire: procedures.on_fire.map(|id| self.drill(id)),
        }
    }

    fn ground(self, side: SideId, at: Vec2, radius_m: Option<f32>) -> Ground<'a> {
        let scenario = &self.0.scenario;
        let measures = scenario.conduct.measures.iter().filter(|measure| measure.side == side);
        let objectives = scenario.objectives.iter().filter(|objective| objective.sides.contains(&side));
        let measures = measures.map(|measure| (measure.center(), measure.name.as_str()));
        let objectives = objectives.map(|objective| (objective.goal.center(), objective.name.as_str()));
        let name = measures.chain(objectives).find(|&(center, _)| center == at).map(|(_, name)| name);
        Ground { name, at: self.degrees(at), radius_m }
    }
}

impl fmt::Display for Conduct<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, is_on) in [("The profile", self.realism.profile), ("Friction", self.realism.friction)] {
            if !is_on {
                writeln!(f, "{name} is switched off")?;
            }
        }
        if !self.measures.is_empty() {
            writeln!(f, "\nControl measures")?;
        }
        for MeasureRow { name, side, kind, at, units, .. } in &self.measures {
            let bound = if units.is_empty() { String::new() } else { format!(", for {}", units.join(", ")) };
            writeln!(f, "  {side} {name}: {} at {at}{bound}", word(kind))?;
        }
        self.plans.iter().try_for_each(|plan| write!(f, "\n{plan}"))?;
        if !self.orders.is_empty() {
            writeln!(f, "\nImmediate orders")?;
        }
        for OrderRow { at_s, side, unit, precedence, task } in &self.orders {
            match precedence {
                Precedence::Replace => writeln!(f, "  {at_s}  {side} {unit}: {task}")?,
                _ => writeln!(f, "  {at_s}  {side} {unit}: {task} ({})", word(precedence))?,
            }
        }
        if self.measures.len() + self.plans.len() + self.orders.len() > 0 {
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Display for PlanRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = |(index, phase): (usize, &PhaseRow)| match (index, phase.when.is_empty()) {
            (0, true) => "at once".to_owned(),
            (_, true) => format!("after {}", self.phases[index - 1].name),
            _ if phase.any_time => format!("any time: {}", phase.when.join(" or ")),
            _ => phase.when.join(" or "),
        };
        let starts: Vec<_> = self.phases.iter().enumerate().map(start).collect();
        let name_width = self.phases.iter().map(|phase| phase.name.chars().count()).max().unwrap_or_default();
        let start_width = starts.iter().map(|start| start.chars().count()).max().unwrap_or_default();
        writeln!(f, "Plan of {} {}", self.side, self.unit)?;
        self.phases.iter().zip(starts).try_for_each(|(PhaseRow { name, task, .. }, start)| {
            writeln!(f, "  {name:name_width$}  {start:start_width$}  {task}")
        })
    }
}

impl fmt::Display for TaskRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let to = self.to.as_ref().filter(|to| to.name.is_none() || to.name != self.via);
        let parts = [
            self.follow.map(|unit| format!(" {unit}")),
            self.client.map(|unit| format!(" for {unit}")),
            to.map(|to| format!(" to {to}")),
            self.via.map(|route| format!(" via {route}")),
            self.toward.as_ref().map(|toward| format!(" toward {toward}")),
            self.speed_kmh.map(|speed| format!(", at most {speed} km/h")),
            self.formation.map(|formation| format!(", in {}", formation.name())),
            self.weapons.map(|weapons| format!(", weapons {}", word(&weapons))),
            self.on_contact.map(|drill| format!(", on contact {}", drill.trim_start_matches("contact-"))),
            self.on_fire.map(|drill| format!(", on fire {}", drill.trim_start_matches("fire-"))),
        ];
        f.write_str(self.task)?;
        parts.iter().flatten().try_for_each(|part| f.write_str(part))
    }
}

impl fmt::Display for Ground<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) => f.write_str(name),
            None => self.at.fmt(f),
        }
    }
}
