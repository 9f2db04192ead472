//! `runs.jsonl`: a line for each run, added as it ends.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use defilade_base::files::{self, FileError};

use crate::Run;

/// The runs by number, and the length of the whole lines. Of two lines for one run the later counts.
pub(crate) fn read(path: &Path) -> Result<(BTreeMap<usize, Run>, u64), FileError> {
    read_from(File::open(path).map_err(|cause| FileError::new(path, cause))?, path)
}

fn read_from(file: impl Read, path: &Path) -> Result<(BTreeMap<usize, Run>, u64), FileError> {
    let (mut reader, mut runs, mut length) = (BufReader::new(file), BTreeMap::new(), 0);
    for number in 1.. {
        let mut line = Vec::new();
        reader.read_until(b'\n', &mut line).map_err(|cause| FileError::new(path, cause))?;
        // A line without its end was being written when the process died.
        if !line.ends_with(b"\n") {
            break;
        }
        let damaged = || {
            FileError::new(path, format!("line {number} is damaged; delete it, and its run is fought again"))
        };
        let run = serde_json::from_slice::<Run>(&line).ok().filter(|_| !files::is_changed_line(&line));
        let run = run.ok_or_else(damaged)?;
        runs.insert(run.number, run);
        length += line.len() as u64;
    }
    Ok((runs, length))
}

/// The open file. Its lock keeps a second experiment out, and the system lets go of that however the process ends.
pub(crate) struct Ledger {
    file: File,
    path: PathBuf,
    pub runs: BTreeMap<usize, Run>,
}

impl Ledger {
    /// Opens or makes it. With `is_replaced` it is emptied.
    pub fn open(path: PathBuf, is_replaced: bool) -> Result<Self, FileError> {
        let fail = |cause| FileError::of_writing(&path, cause);
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(fail)?;
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path).map_err(fail)?;
        // Some network file systems have no locks, and are still fit to hold an experiment.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(FileError::new(
                &path,
                "an experiment is running in this folder; wait for it, or stop it",
            ));
        }
        let (runs, length) = if is_replaced { Default::default() } else { read_from(&file, &path)? };
        file.set_len(length).and_then(|()| file.seek(std::io::SeekFrom::Start(length))).map_err(fail)?;
        Ok(Self { file, path, runs })
    }

    pub fn add(&mut self, run: Run) -> Result<(), FileError> {
        let object = serde_json::to_vec(&run).map_err(|cause| FileError::new(&self.path, cause))?;
        let written = self.file.write_all(&files::seal_line(&object));
        written.map_err(|cause| FileError::of_writing(&self.path, cause))?;
        self.runs.insert(run.number, run);
        Ok(())
    }
}
