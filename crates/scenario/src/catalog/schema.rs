//! The catalog's JSON Schemas: of the whole, and of a file that changes a part.

use std::sync::LazyLock;

use defilade_model::catalog::Band;
use defilade_model::drill::DrillText;
use defilade_model::{Branch, Catalog, Service};
use defilade_terrain::{MobilityClass, ObstacleKind, RoadClass, Surface};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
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
        close_arms(definitions);
        schema
    });
    &SCHEMA
}

/// Limits the tables of the supporting arms to the keys that mean something.
fn close_arms(definitions: &mut Value) {
    close(&mut definitions["Fires"]["properties"]["cover"], json!(Surface::ALL), 1);
    let obstacles = variants::<ObstacleKind>(|_| true);
    for (table, least, most) in
        [("width_m", 1.0, 1000), ("making_m_per_min", 0.01, 10_000), ("breaching_m_per_min", 0.01, 10_000)]
    {
        let table = &mut definitions["Engineering"]["properties"][table];
        close_to(table, &obstacles, json!({ "type": "number", "minimum": least, "maximum": most }));
    }
    let slowing = json!({ "$ref": "#/$defs/Slowing" });
    close_to(&mut definitions["Elements"]["properties"]["slowing"], &json!(MobilityClass::ALL), slowing);
    let loss = json!({ "$ref": "#/$defs/BandLoss" });
    close_to(&mut definitions["Elements"]["properties"]["bands"], &variants::<Band>(|_| true), loss);
    let pool = json!({ "$ref": "#/$defs/Pool" });
    close_to(&mut definitions["Support"]["properties"]["pools"], &variants::<Service>(|_| true), pool);
    close(&mut definitions["Support"]["properties"]["behind_m"], variants(Branch::is_support), 100_000);
}

/// The names of an enum's `wanted` variants.
fn variants<T: JsonSchema + DeserializeOwned>(wanted: fn(T) -> bool) -> Value {
    let schema = schemars::schema_for!(T).to_value();
    let names = schema["oneOf"].as_array().into_iter().flatten().map(|variant| &variant["const"]);
    names.filter(|&name| T::deserialize(name).is_ok_and(wanted)).cloned().collect()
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
    close_to(table, &keys, json!({ "type": "number", "minimum": 0, "maximum": most }));
}

/// Limits a table to `keys`, each with a value of the schema `each`.
fn close_to(table: &mut Value, keys: &Value, each: Value) {
    let keys = keys.as_array().into_iter().flatten().filter_map(Value::as_str);
    table["properties"] = keys.map(|key| (key, each.clone())).collect();
    table["additionalProperties"] = false.into();
}

fn make_optional(schema: &mut Value) {
    if let Some(keywords) = schema.as_object_mut() {
        keywords.shift_remove("required");
    }
}
