//! What ties a recording and its saves to the files that the battle began from.

use defilade_base::files::{self, FileError};
use serde::{Deserialize, Serialize};

use crate::RunFolder;

/// The CRC-32 of a run's scenario, catalog and terrain files. Line ends do not count in the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sources {
    scenario: u32,
    catalog: u32,
    terrain: u32,
}

impl Sources {
    /// Those that are in `folder` now.
    pub fn of(folder: &RunFolder) -> Result<Self, FileError> {
        Ok(Self {
            scenario: crc32fast::hash(files::read_text(&folder.scenario())?.as_bytes()),
            catalog: crc32fast::hash(files::read_text(&folder.catalog())?.as_bytes()),
            terrain: crc32fast::hash(&files::read(&folder.terrain())?),
        })
    }

    /// Refuses a folder in which one of the three has changed.
    pub fn check(&self, folder: &RunFolder) -> Result<(), FileError> {
        let now = Self::of(folder)?;
        let files = [
            (now.scenario == self.scenario, folder.scenario()),
            (now.catalog == self.catalog, folder.catalog()),
            (now.terrain == self.terrain, folder.terrain()),
        ];
        let cause = "it has changed since the battle began; put it back as it was, or run the battle anew";
        files.into_iter().find(|(same, _)| !same).map_or(Ok(()), |(_, path)| Err(FileError::new(path, cause)))
    }
}
