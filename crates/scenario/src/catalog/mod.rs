//! The bundled catalog, and users' files laid over it.

mod drill_checks;
pub mod drill_files;
mod drills;
mod gear_checks;
mod pools;
mod references;
mod schema;
mod strength;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use defilade_model::Catalog;
use defilade_terrain::MobilityTable;
use serde_json::{Map, Value};

pub use drill_checks::{RESUME, plain_name, standing_procedure};
pub use drills::bundled_drill;
pub use schema::{add_aliases, catalog_schema, drill_schema};
pub use strength::Strengths;

use self::drill_files::DrillFiles;
use crate::Error;
use crate::reading::{Document, Key, Mistake, check};

/// A table whose entries users name, and may change key by key.
struct NamedTable {
    /// The keys that lead to it.
    path: &'static [&'static str],
    /// What one entry is called.
    noun: &'static str,
    /// An entry's definition in the schema.
    definition: &'static str,
}

const NAMED_TABLES: [NamedTable; 9] = [
    NamedTable { path: &["sensors"], noun: "sensor", definition: "Sensor" },
    NamedTable { path: &["radios"], noun: "radio", definition: "Radio" },
    NamedTable { path: &["weapons"], noun: "weapon", definition: "Weapon" },
    NamedTable { path: &["equipment"], noun: "equipment", definition: "Equipment" },
    NamedTable { path: &["organizations"], noun: "organization", definition: "Organization" },
    NamedTable { path: &["doctrines"], noun: "doctrine", definition: "Tactics" },
    NamedTable { path: &["profiles"], noun: "profile", definition: "Profile" },
    NamedTable { path: &["elements", "weather"], noun: "weather", definition: "Weather" },
    NamedTable { path: &["staff", "levels"], noun: "difficulty", definition: "Difficulty" },
];
/// A file with all of these is a whole catalog, as any release prints it or writes it into a run's folder.
const TABLES_OF_A_WHOLE: [&str; 8] =
    ["sensors", "weapons", "equipment", "organizations", "mobility", "perception", "effects", "doctrine"];
/// The key of the catalog's drills, and of those that a doctrine replaces. Neither a drill nor a doctrine's
/// list is merged, or a written catalog would regain the bundled keys that its user left out.
const DRILLS: &str = "drills";
const ARMS: &str = include_str!("../../data/catalog/arms.toml");

/// The key with which an entry starts as a copy of another.
const LIKE: &str = "like";

/// The catalog that comes with the product.
pub fn bundled_catalog() -> Arc<Catalog> {
    static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
        over_bundled(None, &DrillFiles::new()).expect("the bundled catalog is valid").into()
    });
    CATALOG.clone()
}

/// The bundled catalog as one TOML file, with its comments.
pub fn bundled_catalog_text() -> String {
    let parts = [
        ARMS,
        include_str!("../../data/catalog/organizations.toml"),
        include_str!("../../data/catalog/rules.toml"),
        include_str!("../../data/catalog/people.toml"),
        include_str!("../../data/catalog/support.toml"),
        include_str!("../../data/catalog/staff.toml"),
    ];
    let mut text = include_str!("../../data/catalog/equipment.toml").to_owned();
    let later_lines = parts.iter().flat_map(|part| [""].into_iter().chain(part.lines()));
    text.extend(later_lines.filter(|line| !line.starts_with("format =")).flat_map(|line| [line, "\n"]));
    text + "\n" + &MobilityTable::BUNDLED_TOML.replace("\n[", "\n[mobility.") + &drills::as_catalog_text()
}

/// Reads a catalog file and lays it over the bundled catalog, key by key.
pub fn load_catalog(path: &Path) -> Result<Catalog, Error> {
    over_bundled(Some(Document::read(path)?), &DrillFiles::new())
}

/// The bundled catalog under a user's catalog file, and that under the user's drill files.
pub(crate) fn over_bundled(document: Option<Document>, drills: &DrillFiles) -> Result<Catalog, Error> {
    let document = document.unwrap_or_else(|| Document::new("bundled catalog", ""));
    let bundled = Document::new("bundled catalog", &bundled_catalog_text()).values()?;
    let merged = merged(bundled, &document.values()?, &document);
    let mut catalog = merged.map_err(|mistake| document.trace(mistake))?;
    catalog.drills.extend(drills.iter().map(|(name, file)| (name.clone(), file.drill.clone())));
    drill_checks::check(&catalog, &document, drills)?;
    pools::check(&catalog, &document, drills)?;
    Ok(catalog)
}

fn merged(mut values: Value, overrides: &Value, document: &Document) -> Result<Catalog, Mistake> {
    check::<serde::de::IgnoredAny>(overrides, catalog_schema())?;
    let is_whole = TABLES_OF_A_WHOLE.iter().all(|table| overrides.get(table).is_some());
    lay_over(&mut values, overrides, &[], is_whole)?;
    let catalog = check(&values, schema::complete())?;
    references::check(&catalog, document)?;
    Ok(catalog)
}

/// Lays the user's table at `path` over the bundled one.
fn lay_over(values: &mut Value, overrides: &Value, path: &[&str], is_whole: bool) -> Result<(), Mistake> {
    for (table, changes) in overrides.as_object().into_iter().flatten() {
        let path = [path, &[table.as_str()]].concat();
        match (NAMED_TABLES.iter().find(|named| named.path.starts_with(&path)), &mut values[table]) {
            (Some(named), Value::Object(entries)) if named.path == path => {
                for (name, change) in changes.as_object().into_iter().flatten() {
                    let entry = changed_entry(entries, name, change, named, is_whole)?;
                    entries.insert(name.clone(), entry);
                }
            }
            (Some(_), value) => lay_over(value, changes, &path, is_whole)?,
            (_, Value::Object(drills)) if table == DRILLS => {
                drills.extend(changes.as_object().cloned().unwrap_or_default());
            }
            (_, value) => merge(value, changes),
        }
    }
    Ok(())
}

/// The entry `name` of `entries` after `change`. In a whole catalog, an entry with all its figures stands alone:
/// the gear that it leaves out is gear that it lacks, whatever the bundled one has.
fn changed_entry(
    entries: &Map<String, Value>,
    name: &str,
    change: &Value,
    table: &NamedTable,
    is_whole: bool,
) -> Result<Value, Mistake> {
    let (noun, key) =
        (table.noun, table.path.iter().fold(Key::default(), |key, step| key.then(step)).then(name));
    let is_complete = || schema::required_keys(table.definition).all(|key| change.get(key).is_some());
    crate::resolve::check_name(name, &key)?;
    let start = match change[LIKE].as_str() {
        Some(like) => {
            Some(entries.get(like).ok_or_else(|| key.then(LIKE).unknown(noun, like, entries.keys()))?)
        }
        None if (is_whole || is_of_the_arms(table, name)) && is_complete() => None,
        None => entries.get(name),
    };
    let mut entry = start.cloned().unwrap_or_default();
    merge(&mut entry, change);
    if let Some(drills) = change.get(DRILLS) {
        entry[DRILLS] = drills.clone();
    }
    if let Some(keys) = entry.as_object_mut() {
        keys.shift_remove(LIKE);
    }
    if start.is_none()
        && let Some(missing) = schema::required_keys(table.definition).find(|key| entry.get(key).is_none())
    {
        let nearest = crate::reading::suggest(name, entries.keys());
        let help = format!(
            "give all its figures, or copy another's with {LIKE} = \"NAME\". To change one that exists: {nearest}"
        );
        return Err(key.mistake(format_args!("the new {noun} `{name}` lacks `{missing}`"), help));
    }
    Ok(entry)
}

/// Whether a bundled entry is one of the supporting arms'. A user's complete entry of such a name is his own thing.
fn is_of_the_arms(table: &NamedTable, name: &str) -> bool {
    ARMS.contains(&format!("[{}.{name}]", table.path.join(".")))
}

/// Tables are merged; anything else, lists too, is replaced.
fn merge(value: &mut Value, change: &Value) {
    match change {
        Value::Object(changes) if value.is_object() => {
            changes.iter().for_each(|(key, change)| merge(&mut value[key], change));
        }
        _ => value.clone_from(change),
    }
}
