//! The file in which a commander keeps what it has learned of one opponent.

use std::path::Path;
use std::sync::LazyLock;

use defilade_base::files::{self, FileError};
use defilade_model::Memory;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Error;
use crate::reading::{Document, check};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct MemoryFile {
    /// The version of this file format.
    #[schemars(range(min = 1, max = 1))]
    format: u32,
    memory: Memory,
}

/// Reads a memory file. One that does not exist yet holds nothing.
pub fn load_memory(path: &Path) -> Result<Memory, Error> {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| schemars::schema_for!(MemoryFile).to_value());
    if !path.exists() {
        return Ok(Memory::default());
    }
    let document = Document::read(path)?;
    let file: MemoryFile = check(&document.values()?, &SCHEMA).map_err(|mistake| document.trace(mistake))?;
    Ok(file.memory)
}

/// Writes a memory file, replacing any at `path`.
pub fn save_memory(path: &Path, memory: &Memory) -> Result<(), FileError> {
    let text = toml::to_string(&MemoryFile { format: 1, memory: memory.clone() })
        .map_err(|cause| FileError::new(path, cause))?;
    files::write(path, text.as_bytes())
}
