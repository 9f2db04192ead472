//! The catalog's JSON Schemas: of the whole, and of a file that changes a part.

use std::sync::LazyLock;

use defilade_model::Catalog;
use serde_json::{Value, json};

use super::LIKE;

/// The definitions of the entries that users name.
const NAMED: [&str; 4] = ["Sensor", "Weapon", "Equipment", "Organization"];
/// The items of lists. A list is replaced whole, so they must be complete in any file.
const LISTED: [&str; 3] = ["Armament", "Holding", "Subunit"];
/// Tables by surface or road, with the most that a figure may be; `schemars` has no attribute for that.
const FIGURE_TABLES: [(&str, &str, u32); 4] = [
    ("Mobility", "roads", 1),
    ("Mobility", "surfaces", 1),
    ("Perception", "still_contrast", 100),
    ("Effects", "still_soldier_exposure", 1),
];

/// The JSON Schema of catalog files, in which whatever the bundled catalog has may be left out.
pub fn catalog_schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
        let mut schema = complete().clone();
        make_optional(&mut schema);
        for (name, definition) in schema["$defs"].as_object_mut().into_iter().flatten() {
            if !LISTED.contains(&name.as_str()) {
                make_optional(definition);
            }
            if NAMED.contains(&name.as_str()) {
                let description = "The name of a bundled or earlier entry to start from.";
                definition["properties"][LIKE] = json!({ "description": description, "type": "string" });
            }
        }
        schema
    });
    &SCHEMA
}

/// The schema of a whole catalog.
pub fn complete() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
        let mut schema = schemars::schema_for!(Catalog).to_value();
        schema["title"] = "Defilade catalog".into();
        for (definition, table, most) in FIGURE_TABLES {
            let figures = schema["$defs"][definition]["properties"][table]["properties"].as_object_mut();
            for (_, figure) in figures.into_iter().flatten() {
                figure["minimum"] = 0.into();
                figure["maximum"] = most.into();
            }
        }
        schema
    });
    &SCHEMA
}

/// The keys that a sensor, weapon, equipment or organization must have.
pub fn required_keys(noun: &str) -> impl Iterator<Item = &'static str> {
    let definition = NAMED.iter().find(|name| name.eq_ignore_ascii_case(noun));
    let required = definition.and_then(|name| complete()["$defs"][name]["required"].as_array());
    required.into_iter().flatten().filter_map(Value::as_str)
}

fn make_optional(schema: &mut Value) {
    if let Some(keywords) = schema.as_object_mut() {
        keywords.shift_remove("required");
    }
}
