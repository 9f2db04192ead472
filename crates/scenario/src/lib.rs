//! Reading, importing, checking, generating and bundling scenarios and catalogs.
//!
//! ```
//! use defilade_terrain::sketch::Sketch;
//!
//! let text = r#"
//!     sides = [{ name = "blue" }, { name = "red" }]
//!     units = [
//!       { side = "blue", name = "A", type = "company", at = [600, 1000] },
//!       { side = "red", name = "1", type = "tank", count = 2, at = [2500, 1000], facing = "west" },
//!     ]
//!     objectives = [{ kind = "occupy", at = [2500, 1000], sides = ["blue"] }]
//! "#;
//! let setup = defilade_scenario::from_text(text, Sketch::new(3000.0, 2000.0).build().into())?;
//! assert!(setup.scenario.entities.iter().any(|entity| entity.name == "red 1 tank 2"));
//! # Ok::<(), defilade_scenario::Error>(())
//! ```
//!
//! A file is parsed and held against its JSON Schema (`reading`), its names are looked up and its templates
//! expanded (`resolve`), and every entity is given a place (`deploy`). [`draft`] writes new files.

mod bundled;
mod catalog;
mod contestant;
mod deploy;
mod draft;
mod editing;
mod elsewhere;
mod error;
mod file;
mod memory;
mod reading;
mod resolve;
mod setup;
mod sheets;
mod switches;
mod uuids;
mod warnings;

pub use bundled::{Bundled, bundled_scenario, bundled_scenarios, load_terrain};
pub use catalog::{
    bundled_catalog, bundled_catalog_text, bundled_drill, catalog_schema, drill_schema, load_catalog,
};
pub use contestant::Contestant;
pub use draft::{BattleKind, Brief, Force, Troops, draft};
pub use editing::{WrittenScenario, checked, toml_to_values, values_to_toml};
pub use error::Error;
pub use file::scenario_schema;
pub use memory::{load_memory, save_memory};
pub use reading::suggest;
pub use resolve::{
    Clerk, Start, WrittenMeasure, WrittenObjective, WrittenPhase, WrittenTask, WrittenUnit, find_bridge,
    find_place,
};
pub use setup::{
    Setup, catalog_from_text, compose, from_text, invent_terrain, load, load_checked, read_checked,
};
pub use sheets::ImportedForces;
pub use switches::Switch;
pub use uuids::{Uuids, is_uuid};

/// The most vehicles and soldiers that one scenario may hold.
pub const MOST_ENTITIES: u64 = 500_000;
/// The most bytes of a TOML file, which is far above any order of battle.
pub const LARGEST_FILE_BYTES: u64 = 32 << 20;
