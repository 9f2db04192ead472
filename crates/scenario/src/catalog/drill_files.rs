//! Users' drills, one to a file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use defilade_base::files::FileError;
use defilade_model::drill::DrillText;

use super::drill_schema;
use crate::Error;
use crate::reading::{Document, Key, check};

/// One drill's file.
pub struct DrillFile {
    /// Its text.
    pub document: Document,
    /// What that says.
    pub drill: DrillText,
    path: PathBuf,
}

/// Drill files by the names of their drills.
pub type DrillFiles = BTreeMap<String, DrillFile>;

/// Adds the file `path`, or the drill files in that folder. `scenario` names it at `key`.
pub fn add(files: &mut DrillFiles, path: &Path, scenario: &Document, key: &Key) -> Result<(), Error> {
    let unreadable = |cause: FileError| {
        let help = "name drill files, as \"raid.toml\", or folders of them, relative to the scenario";
        scenario.trace(key.mistake(cause, help))
    };
    let paths = if path.is_dir() { in_folder(path).map_err(unreadable)? } else { vec![path.to_owned()] };
    for path in paths {
        let document = Document::read(&path).map_err(unreadable)?;
        let drill = check(&document.values()?, drill_schema()).map_err(|mut mistake| {
            // A missing key has no line of its own, and those that are required go with the steps.
            if mistake.key.is_whole_file() {
                mistake.key = Key::top("steps");
            }
            document.trace(mistake)
        })?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(twin) = files.get(&name).filter(|twin| twin.path != path) {
            let (first, second) = (twin.path.display(), path.display());
            let message = format!("{first} and {second} are both the drill `{name}`");
            return Err(scenario.trace(key.mistake(message, "rename one, or leave it out")));
        }
        files.insert(name, DrillFile { document, drill, path });
    }
    Ok(())
}

fn in_folder(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|cause| FileError::new(folder, cause))?;
    paths.retain(|path| {
        // Editors and macOS leave files of their own, whose names start with a dot.
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    });
    paths.sort_unstable();
    if paths.is_empty() {
        return Err(FileError::new(folder, "this folder holds no .toml files"));
    }
    Ok(paths)
}
