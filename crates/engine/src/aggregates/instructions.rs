//! What the commanders of aggregates are like, and an umpire's instructions to them.

use defilade_base::{SideId, UnitId};
use defilade_commander::Headquarters;
use defilade_model::{Scenario, Setting, Temperament};

use super::aggregate_named;
use crate::command::Command;
use crate::{Incumbent, Snapshot};

/// The manner of the commander at `seat`: his own, or else that of the nearest above him who has one.
pub(super) fn temperament_of<'a>(
    scenario: &'a Scenario,
    command: &'a Command,
    instructed: &'a [(SideId, Option<UnitId>, Temperament)],
    (side, seat): (SideId, Option<UnitId>),
) -> &'a Temperament {
    let own = |seat: Option<UnitId>| {
        let given = instructed.iter().rfind(|one| (one.0, one.1) == (side, seat)).map(|one| &one.2);
        let appointment = scenario.conduct.appointments.iter().find(|one| Some(one.unit) == seat);
        given.or_else(|| appointment?.temperament.as_ref())
    };
    let mut above = seat.into_iter().flat_map(|unit| scenario.chain(unit)).map(Some).chain([None]);
    above.find_map(own).unwrap_or(&command.dossiers[side.index()].1)
}

impl Snapshot {
    /// The commanders of aggregates who answer to nobody: those of sides, and those that the scenario appoints.
    fn masters<'a>(
        &'a self,
        scenario: &'a Scenario,
    ) -> impl Iterator<Item = (SideId, Option<UnitId>, &'a Headquarters)> {
        let chiefs = self.aggregates.chiefs.iter().map(|one| (one.side, one.seat, &one.headquarters));
        let appointed = scenario.conduct.appointments.iter().filter(|one| one.temperament.is_some());
        let leaders = appointed.filter_map(|one| {
            let id = aggregate_named(&self.world, one.unit)?;
            let headquarters = &self.aggregates.leaders[id.index()].headquarters;
            headquarters.leads().then_some((self.world.aggregate(id).side, Some(one.unit), headquarters))
        });
        chiefs.chain(leaders)
    }

    /// The `full` commanders that are at work, at either level.
    pub(crate) fn incumbents(&self) -> Vec<Incumbent> {
        let mut all = self.command.incumbents();
        let Some(scenario) = &self.scenario else { return all };
        for (side, seat, headquarters) in self.masters(scenario) {
            if all.iter().all(|one| (one.side, one.seat) != (side, seat)) {
                let manner =
                    temperament_of(scenario, &self.command, &self.aggregates.instructed, (side, seat));
                let objectives = headquarters.objectives(&self.command.dossiers[side.index()].0);
                all.push(Incumbent { side, seat, temperament: manner.clone(), objectives });
            }
        }
        all
    }

    /// Gives the commander at a seat another manner, and perhaps other objectives, at whichever levels he commands.
    pub(crate) fn instruct(
        &mut self,
        setting: &Setting,
        scenario: &Scenario,
        (side, seat): (SideId, Option<UnitId>),
        temperament: &Temperament,
        objectives: Option<&[usize]>,
    ) -> Result<(), String> {
        let is_master = self.masters(scenario).any(|one| (one.0, one.1) == (side, seat));
        if !is_master || self.command.seats.iter().any(|one| (one.side, one.staff.seat()) == (side, seat)) {
            self.command.instruct(setting, &self.world, scenario, (side, seat), temperament, objectives)?;
        }
        if !is_master {
            return Ok(());
        }
        if !setting.catalog.staff.levels.contains_key(&temperament.difficulty) {
            return Err(format!("there is no difficulty `{}`", temperament.difficulty));
        }
        let told = objectives.map(|all| self.command.objectives_at(scenario, side, all)).transpose()?;
        self.aggregates.instructed.push((side, seat, temperament.clone()));
        let Some(told) = told else { return Ok(()) };
        let leader = seat.and_then(|unit| aggregate_named(&self.world, unit));
        let headquarters = match leader.map(|id| &mut self.aggregates.leaders[id.index()].headquarters) {
            Some(headquarters) if headquarters.leads() => headquarters,
            _ => self.aggregates.chief(side, seat),
        };
        headquarters.aim_at(Some(told.into_iter().map(|objective| objective.name).collect()));
        Ok(())
    }
}
