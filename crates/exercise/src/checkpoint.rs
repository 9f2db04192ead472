//! Saves: a battle's whole state at one tick.

use std::path::PathBuf;
use std::sync::Arc;

use defilade_base::Tick;
use defilade_base::files::{self, Envelope, FileError};
use defilade_engine::{Battle, Snapshot, Stage};
use defilade_record::{RunFolder, Sources};
use serde::{Deserialize, Serialize};

const ENVELOPE: Envelope = Envelope { magic: *b"DFLDSAVE", version: 7, noun: "save" };
pub(crate) const EXTENSION: &str = "save";

/// What a save holds. `S` is a snapshot, or a reference to one.
#[derive(Serialize, Deserialize)]
struct Save<S> {
    sources: Sources,
    snapshot: S,
}

pub(crate) fn write(folder: &RunFolder, sources: Sources, snapshot: &Snapshot) -> Result<(), FileError> {
    let path = path_of(folder, snapshot.time());
    let mut cbor = Vec::new();
    ciborium::into_writer(&Save { sources, snapshot }, &mut cbor)
        .map_err(|cause| FileError::new(&path, cause))?;
    let packed = zstd::bulk::compress(&cbor, 1).map_err(|cause| FileError::new(&path, cause))?;
    files::write(&path, &ENVELOPE.seal(&packed))
}

/// The battle of the latest save that is not after `time`, if there is one.
pub(crate) fn latest(
    folder: &RunFolder,
    sources: Sources,
    stage: &Arc<Stage>,
    time: Tick,
) -> Result<Option<Battle>, FileError> {
    let Some(found) = times(folder).filter(|&saved| saved <= time).max() else { return Ok(None) };
    let path = path_of(folder, found);
    let unusable = |cause: &dyn std::fmt::Display| {
        FileError::new(&path, format!("{cause}; or delete it, to go on from an earlier save"))
    };
    let (saved_from, snapshot) = read_save(&files::read(&path)?).map_err(|cause| unusable(&cause))?;
    if saved_from != sources || snapshot.time() != found {
        return Err(unusable(&"it was not saved at that time of this battle; put the right one back"));
    }
    Battle::restore(stage.clone(), snapshot).map(Some).map_err(|cause| unusable(&cause))
}

/// The state in a save's bytes with the files that its battle began from, or what is wrong with them.
pub fn read_save(bytes: &[u8]) -> Result<(Sources, Snapshot), String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("the save is damaged ({cause}); copy it again");
    let cbor = files::unpack(ENVELOPE.open(bytes)?).map_err(|cause| damaged(&cause))?;
    let save: Save<Snapshot> = ciborium::from_reader(&cbor[..]).map_err(|cause| damaged(&cause))?;
    Ok((save.sources, save.snapshot))
}

/// Copies the saves that are not after `time`.
pub(crate) fn copy(from: &RunFolder, to: &RunFolder, time: Tick) -> Result<(), FileError> {
    let mut earlier = times(from).filter(|&saved| saved <= time);
    earlier.try_for_each(|saved| files::write(&path_of(to, saved), &files::read(&path_of(from, saved))?))
}

fn times(folder: &RunFolder) -> impl Iterator<Item = Tick> {
    let entries = std::fs::read_dir(folder.checkpoints()).into_iter().flatten().flatten();
    entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        name.strip_suffix(EXTENSION)?.strip_suffix('.')?.parse().ok().map(Tick)
    })
}

fn path_of(folder: &RunFolder, time: Tick) -> PathBuf {
    folder.checkpoints().join(format!("{:06}.{EXTENSION}", time.0))
}
