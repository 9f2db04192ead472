//! Files that are whole or absent, and a checked envelope for the binary formats.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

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
}

/// Reads a whole file.
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    std::fs::read(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => FileError::new(path, "there is no such file"),
        io::ErrorKind::IsADirectory => FileError::new(path, "this is a folder, and a file is needed"),
        _ => FileError::new(path, format!("cannot read it: {cause}")),
    })
}

/// Reads text as editors and spreadsheets save it: UTF-8, UTF-16 with a byte order mark, or else
/// Windows-1252. Lines come back ending in `\n`.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let bytes = read(path)?;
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
    fill: impl FnOnce(&mut BufWriter<&std::fs::File>) -> io::Result<()>,
) -> Result<(), FileError> {
    let attempt = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // `make_in` leaves the user's usual permissions on the file; `tempfile_in` would make it private.
        let aside = tempfile::Builder::new()
            .prefix(".defilade-")
            .make_in(folder, |at| std::fs::File::create_new(at))?;
        let mut writer = BufWriter::new(aside.as_file());
        fill(&mut writer)?;
        writer.flush()?;
        drop(writer);
        aside.persist(path)?;
        io::Result::Ok(())
    };
    attempt().map_err(|cause| FileError::new(path, format!("cannot write it: {cause}")))
}

/// Writes `bytes` as [`write_with`] does.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_with(path, |writer| writer.write_all(bytes))
}

/// A binary format: 8 bytes of magic, then a version (u32), the body's length (u64) and its CRC-32, all
/// little-endian, then the body.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// The first bytes of every such file.
    pub magic: [u8; 8],
    /// The version written, and the newest that can be read.
    pub version: u32,
    /// What users call such a file.
    pub noun: &'static str,
}

impl Envelope {
    /// The file's bytes for `body`.
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        let length = (body.len() as u64).to_le_bytes();
        let checksum = crc32fast::hash(body).to_le_bytes();
        [&self.magic[..], &self.version.to_le_bytes(), &length, &checksum, body].concat()
    }

    /// The body of a file that is whole, or else what is wrong with it.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], String> {
        let noun = self.noun;
        if bytes.is_empty() {
            return Err(format!("the file is empty, and a Defilade {noun} is needed"));
        }
        let rest = bytes.strip_prefix(&self.magic).ok_or_else(|| format!("this is not a Defilade {noun}"))?;
        let cut_off = || format!("the {noun} is cut off after {} bytes; copy or make it again", bytes.len());
        let (version, rest) = rest.split_first_chunk().ok_or_else(cut_off)?;
        let (length, rest) = rest.split_first_chunk().ok_or_else(cut_off)?;
        let (checksum, body) = rest.split_first_chunk().ok_or_else(cut_off)?;
        let version = u32::from_le_bytes(*version);
        if version > self.version {
            return Err(format!(
                "the {noun} has format {version} and this release reads up to {}; use a newer Defilade",
                self.version
            ));
        }
        if (body.len() as u64) < u64::from_le_bytes(*length) {
            return Err(cut_off());
        }
        if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err(format!("the {noun} is damaged (its checksum is wrong); copy or make it again"));
        }
        Ok(body)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: Envelope = Envelope { magic: *b"DFLDNOTE", version: 1, noun: "note" };

    #[test]
    fn every_cut_and_every_flipped_byte_is_noticed() {
        let whole = NOTE.seal(b"hold the bridge");
        assert_eq!(NOTE.open(&whole).unwrap(), b"hold the bridge");
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 0x50;
            assert!(NOTE.open(&whole[..at]).is_err() && NOTE.open(&flipped).is_err(), "{at}");
        }
    }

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
