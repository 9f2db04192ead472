//! The tasks with which requests for support are answered.

use defilade_model::Catalog;
use defilade_model::drill::{DrillKind, Drills, Need};

use super::drill_files::DrillFiles;
use crate::Error;
use crate::reading::{Document, Key};

/// Refuses a pool whose drill cannot be ordered. `document` and `files` are the user's parts of `catalog`, whose
/// drills are known to be sound.
pub fn check(catalog: &Catalog, document: &Document, files: &DrillFiles) -> Result<(), Error> {
    let drills = Drills::new(&catalog.drills).unwrap_or_default();
    for (service, pool) in &catalog.support.pools {
        let (service, name) = (service.name(), &pool.drill);
        let key = Key::top("support").then("pools").then(service).then("drill");
        let (own, fault) = match drills.all().iter().find(|drill| drill.name == *name) {
            Some(drill) if drill.kind != DrillKind::Task => ("kind", "is a reaction"),
            Some(drill) if drill.needs.contains(&Need::Follow) => ("needs", "needs a unit to follow"),
            Some(_) => continue,
            None => {
                let tasks = drills.all().iter().filter(|drill| drill.kind == DrillKind::Task);
                return Err(document.trace(key.unknown("task", name, tasks.map(|drill| &drill.name))));
            }
        };
        let message = format!("`{name}` {fault}, and so cannot answer requests for {service}");
        let help = format!("name another task as support.pools.{service}.drill");
        let (source, key) = match files.get(name) {
            _ if document.holds(&key) => (document, key),
            Some(file) => (&file.document, Key::top(own)),
            None => (document, Key::top("drills").then(name).then(own)),
        };
        return Err(source.trace(key.mistake(message, help)));
    }
    Ok(())
}
