//! A commander's first plan, without fighting the battle.

use defilade_base::{SideId, Tick, UnitId};
use defilade_model::{Scenario, Scheme, Setting, StaffNote};

use crate::Snapshot;

/// The plan with which the `full` commander of a side, or of one of its units, opens `scenario`: the same that it makes
/// in the battle. None if there is no such commander.
pub fn first_plan(
    setting: &Setting,
    scenario: &Scenario,
    side: SideId,
    unit: Option<UnitId>,
) -> Result<Option<Scheme>, String> {
    let Snapshot { world, mut command, script, .. } = Snapshot::new(scenario, setting)?;
    script
        .iter()
        .rev()
        .filter(|(time, _)| *time == Tick(0))
        .for_each(|(_, order)| command.note_outside_order(order));
    let has_aggregates = world.aggregates().any(|one| one.side == side);
    let Some(mut staff) = command.take(side, unit) else {
        let cause =
            "a commander of aggregates writes no five-paragraph order; fight the battle, and read its report";
        return if has_aggregates { Err(cause.to_owned()) } else { Ok(None) };
    };
    // It goes by what it knew when it began to plan, so the world can stand still meanwhile.
    let mut notes = (0..).map(Tick).flat_map(|now| staff.think(setting, now, world.side_picture(side)).notes);
    Ok(notes.find_map(|note| if let StaffNote::Planned(scheme) = note { Some(*scheme) } else { None }))
}
