//! The bundled catalog, and users' files laid over it.

mod drills;
mod references;
mod schema;
mod strength;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use defilade_model::Catalog;
use defilade_terrain::MobilityTable;
use serde_json::{Map, Value};

pub use schema::catalog_schema;
pub use strength::Strengths;

use crate::Error;
use crate::reading::{Document, Key, Mistake, check};

/// The tables whose entries users name, with what one entry is called.
const NAMED_TABLES: [(&str, &str); 4] = [
    ("sensors", "sensor"),
    ("weapons", "weapon"),
    ("equipment", "equipment"),
    ("organizations", "organization"),
];
/// The key with which an entry starts as a copy of another.
const LIKE: &str = "like";

/// The catalog that comes with the product.
pub fn bundled_catalog() -> Arc<Catalog> {
    static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
        over_bundled(&Document::new("bundled catalog", "")).expect("the bundled catalog is valid").into()
    });
    CATALOG.clone()
}

/// The bundled catalog as one TOML file, with its comments.
pub fn bundled_catalog_text() -> String {
    let parts = [
        include_str!("../../data/catalog/organizations.toml"),
        include_str!("../../data/catalog/rules.toml"),
        include_str!("../../data/catalog/people.toml"),
    ];
    let mut text = include_str!("../../data/catalog/equipment.toml").to_owned();
    let later_lines = parts.iter().flat_map(|part| [""].into_iter().chain(part.lines()));
    text.extend(later_lines.filter(|line| !line.starts_with("format =")).flat_map(|line| [line, "\n"]));
    text + "\n" + &MobilityTable::BUNDLED_TOML.replace("\n[", "\n[mobility.") + &drills::as_catalog_text()
}

/// Reads a catalog file and lays it over the bundled catalog, key by key.
pub fn load_catalog(path: &Path) -> Result<Catalog, Error> {
    over_bundled(&Document::read(path)?)
}

pub(crate) fn over_bundled(document: &Document) -> Result<Catalog, Error> {
    let bundled = Document::new("bundled catalog", &bundled_catalog_text()).values()?;
    merged(bundled, &document.values()?, document).map_err(|mistake| document.trace(mistake))
}

fn merged(mut values: Value, overrides: &Value, document: &Document) -> Result<Catalog, Mistake> {
    check::<serde::de::IgnoredAny>(overrides, catalog_schema())?;
    lay_over(&mut values, overrides)?;
    let catalog = check(&values, schema::complete())?;
    references::check(&catalog, document)?;
    Ok(catalog)
}

fn lay_over(values: &mut Value, overrides: &Value) -> Result<(), Mistake> {
    for (table, changes) in overrides.as_object().into_iter().flatten() {
        match (NAMED_TABLES.iter().find(|(name, _)| name == table), &mut values[table]) {
            (Some((_, noun)), Value::Object(entries)) => {
                for (name, change) in changes.as_object().into_iter().flatten() {
                    let entry = changed_entry(entries, name, change, noun, &Key::top(table).then(name))?;
                    entries.insert(name.clone(), entry);
                }
            }
            (_, value) => merge(value, changes),
        }
    }
    Ok(())
}

/// The entry `name` of `entries` after `change`.
fn changed_entry(
    entries: &Map<String, Value>,
    name: &str,
    change: &Value,
    noun: &str,
    key: &Key,
) -> Result<Value, Mistake> {
    crate::resolve::check_name(name, key)?;
    let start = match change[LIKE].as_str() {
        Some(like) => {
            Some(entries.get(like).ok_or_else(|| key.then(LIKE).unknown(noun, like, entries.keys()))?)
        }
        None => entries.get(name),
    };
    let mut entry = start.cloned().unwrap_or_default();
    merge(&mut entry, change);
    if let Some(table) = entry.as_object_mut() {
        table.shift_remove(LIKE);
    }
    if start.is_none()
        && let Some(missing) = schema::required_keys(noun).find(|key| entry.get(key).is_none())
    {
        let nearest = crate::reading::suggest(name, entries.keys());
        let help = format!(
            "give all its figures, or copy another's with {LIKE} = \"NAME\". To change one that exists: {nearest}"
        );
        return Err(key.mistake(format_args!("the new {noun} `{name}` lacks `{missing}`"), help));
    }
    Ok(entry)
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
