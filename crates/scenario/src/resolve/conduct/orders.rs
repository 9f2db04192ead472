//! Immediate orders.

use defilade_base::Tick;
use defilade_model::{Order, Task};

use super::{Names, missions};
use crate::catalog::{RESUME, plain_name};
use crate::file::OrderEntry;
use crate::reading::{Key, Mistake};
use crate::resolve::times;

/// The orders by time, and those of one time as they are written.
pub(super) fn resolve(entries: &[OrderEntry], names: &Names) -> Result<Vec<(Tick, Order)>, Mistake> {
    let mut orders = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let key = Key::top("orders").then(index);
        let time = times::since_start(&entry.at, &key.then("at"))?;
        let unit = names.addressee(&entry.side, &entry.unit, &key)?;
        let task = if plain_name(&entry.task.task) == RESUME {
            check_bare(entry, &key)?;
            Task::Resume
        } else {
            let start = names.scenario.units[unit.index()].at;
            let mut mission = missions::resolve(&entry.task, unit, start, names, &key)?;
            mission.precedence = entry.precedence.unwrap_or_default();
            mission.into()
        };
        orders.push((time, Order::new(unit, task)));
    }
    orders.sort_by_key(|&(time, _)| time);
    Ok(orders)
}

/// Refuses the keys that say how a task is to be done, since the plan says all that.
fn check_bare(entry: &OrderEntry, key: &Key) -> Result<(), Mistake> {
    let written = serde_json::to_value(entry).unwrap_or_default();
    let mut given = written.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    match given.find(|(name, _)| !["at", "side", "unit", "task"].contains(&name.as_str())) {
        Some((name, _)) => {
            let message = format!("`{name}` means nothing to \"{RESUME}\"");
            Err(key.then(name).mistake(message, "leave it out; the unit goes back to its plan"))
        }
        None => Ok(()),
    }
}
