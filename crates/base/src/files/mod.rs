//! Files that are whole or absent, and are read within limits.

mod checked;
mod spool;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

pub use checked::{Envelope, is_changed_line, seal_line, unpack};
pub use spool::Spool;

/// The most that is read whole: of any file, of text, and of a pipe or a device, whose size nobody can tell.
const MOST_BYTES: u64 = 4 << 30;
const MOST_TEXT_BYTES: u64 = 512 << 20;
const MOST_PIPED_BYTES: u64 = 128 << 20;
/// How the name of a file begins while it is being written.
const ASIDE: &str = ".defilade-";

/// Something wrong with a named file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong and, where it is known, what to do.
    pub cause: String,
}

impl FileError {
    /// An error about `path`.
    pub fn new(path: impl Into<PathBuf>, cause: impl Display) -> Self {
        Self { path: path.into(), cause: cause.to_string() }
    }

    /// That `path` cannot be written.
    pub fn of_writing(path: impl Into<PathBuf>, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                Self::new(path, "cannot write it, for the disk is full; free some space")
            }
            _ => Self::new(path, format!("cannot write it: {cause}")),
        }
    }
}

/// Reads a whole file.
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    read_up_to(path, MOST_BYTES)
}

fn read_up_to(path: &Path, most: u64) -> Result<Vec<u8>, FileError> {
    let unreadable = |cause: io::Error| match cause.kind() {
        io::ErrorKind::NotFound => FileError::new(path, "there is no such file"),
        _ if path.is_dir() => FileError::new(path, "this is a folder, and a file is needed"),
        _ => FileError::new(path, format!("cannot read it: {cause}")),
    };
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().ok().filter(|known| known.is_file()).map(|known| known.len());
    let most = size.map_or(MOST_PIPED_BYTES, |_| most);
    let too_large = || FileError::new(path, format!("it is larger than the limit of {} MiB", most >> 20));
    if size.is_some_and(|size| size > most) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size.unwrap_or(0) as usize).map_err(|cause| unreadable(cause.into()))?;
    file.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > most { Err(too_large()) } else { Ok(bytes) }
}

/// Reads text as editors and spreadsheets save it: UTF-8, UTF-16 with a byte order mark, or else
/// Windows-1252. Lines come back ending in `\n`.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let bytes = read_up_to(path, MOST_TEXT_BYTES)?;
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().map(|pair| unit(*pair)).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| error.as_bytes().iter().map(|&byte| windows_1252(byte)).collect()),
    };
    if text.contains('\0') {
        return Err(FileError::new(path, "this is a binary file, and text is needed"));
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let special = byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into()));
    special.unwrap_or(byte.into())
}

/// Writes a file beside `path` and renames it into place, so that a failure leaves nothing half-written.
/// Missing folders are made.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<(), FileError> {
    let attempt = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // `make_in` leaves the user's usual permissions on the file; `tempfile_in` would make it private.
        let aside = tempfile::Builder::new().prefix(ASIDE).make_in(folder, |at| File::create_new(at))?;
        let mut writer = BufWriter::new(aside.as_file());
        if let Err(cause) = fill(&mut writer) {
            // Encoders wrap the system's error in their own. One more byte shows whether it is the disk that failed.
            return Err(writer.write_all(&[0]).and_then(|()| writer.flush()).err().unwrap_or(cause));
        }
        writer.flush()?;
        drop(writer);
        aside.persist(path)?;
        io::Result::Ok(())
    };
    attempt().map_err(|cause| FileError::of_writing(path, cause))
}

/// Whether a file is one that [`write_with`] is writing, or was writing when its process was killed.
pub fn is_aside(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(ASIDE))
}

/// Writes `bytes` as [`write_with`] does.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_with(path, |writer| writer.write_all(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_the_same_however_it_was_saved() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("note.txt");
        let utf16: Vec<u8> = "\u{feff}Höhe €\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in ["\u{feff}Höhe €\r\n".as_bytes(), b"H\xf6he \x80\r", &utf16] {
            write(&path, bytes).unwrap();
            assert_eq!(read_text(&path).unwrap(), "Höhe €\n");
        }
    }

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("note.txt");
        write(&path, b"old").unwrap();
        assert!(write_with(&path, |_| Err(io::Error::other("disk full"))).is_err());
        assert_eq!(read(&path).unwrap(), b"old");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
