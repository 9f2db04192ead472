//! The catalog's JSON Schemas: of the whole, and of a file that changes a part.

use std::sync::LazyLock;

use defilade_model::Catalog;
use defilade_model::drill::DrillText;
use defilade_terrain::{RoadClass, Surface};
use serde_json::{Value, json};

use super::{LIKE, NAMED_TABLES};

/// Drills and the items of lists are replaced whole, so they must be complete in any file.
const WHOLE: [&str; 4] = ["Armament", "Holding", "Subunit", "DrillText"];

/// The JSON Schema of catalog files, in which whatever the bundled catalog has may be left out.
pub fn catalog_schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
        let mut schema = complete().clone();
        make_optional(&mut schema);
        for (name, definition) in schema["$defs"].as_object_mut().into_iter().flatten() {
            if !WHOLE.contains(&name.as_str()) {
                make_optional(definition);
            }
            if NAMED_TABLES.iter().any(|table| table.definition == name) {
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
        add_aliases(&mut schema);
        let definitions = &mut schema["$defs"];
        close(&mut definitions["Mobility"]["properties"]["roads"], json!(RoadClass::ALL), 1);
        close(&mut definitions["Mobility"]["properties"]["surfaces"], json!(Surface::ALL), 1);
        close(&mut definitions["Perception"]["properties"]["still_contrast"], json!(Surface::ALL), 100);
        close(&mut definitions["Effects"]["properties"]["still_soldier_exposure"], json!(Surface::ALL), 1);
        close(&mut definitions["Folds"]["properties"]["height_m"], json!(Surface::ALL), 10);
        close(&mut definitions["Hedges"]["properties"]["share"], json!(Surface::ALL), 1);
        close(&mut definitions["Undergrowth"]["properties"]["height_m"], json!(Surface::ALL), 10);
        schema
    });
    &SCHEMA
}

/// The JSON Schema of drill files.
pub fn drill_schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
        let mut schema = schemars::schema_for!(DrillText).to_value();
        schema["title"] = "Defilade drill".into();
        schema
    });
    &SCHEMA
}

/// Adds the other spellings that `serde` reads, which `schemars` leaves out.
pub fn add_aliases(schema: &mut Value) {
    if let Some(formations) = schema["$defs"]["Formation"]["oneOf"].as_array_mut() {
        formations
            .push(json!({ "description": "Short for echelon-right.", "type": "string", "const": "echelon" }));
    }
}

/// The keys that an entry of this definition must have.
pub fn required_keys(definition: &str) -> impl Iterator<Item = &'static str> {
    let required = complete()["$defs"][definition]["required"].as_array();
    required.into_iter().flatten().filter_map(Value::as_str)
}

/// Limits a table to `keys`, each with a figure from 0 to `most`. `schemars` has no attribute for that.
fn close(table: &mut Value, keys: Value, most: u32) {
    let keys = keys.as_array().into_iter().flatten().filter_map(Value::as_str);
    table["properties"] =
        keys.map(|key| (key, json!({ "type": "number", "minimum": 0, "maximum": most }))).collect();
    table["additionalProperties"] = false.into();
}

fn make_optional(schema: &mut Value) {
    if let Some(keywords) = schema.as_object_mut() {
        keywords.shift_remove("required");
    }
}
