//! TIFFs with a palette.
//!
//! tiff 0.11 decodes none of them. Their samples are stored as those of a gray image are, and only the
//! samples are wanted, so the decoder is shown a file in which that one tag says gray.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

const BIG_TIFF: u64 = 43;
const PHOTOMETRIC_INTERPRETATION: u64 = 262;
const SHORT: u64 = 3;
const PALETTE: u64 = 3;
const BLACK_IS_ZERO: u8 = 1;

/// A TIFF that reads as gray if its first image has a palette.
pub(in crate::import) struct GrayFile {
    file: File,
    /// Where the byte that says "palette" is.
    palette_at: Option<u64>,
}

impl GrayFile {
    pub(super) fn new(mut file: File) -> io::Result<Self> {
        // A damaged directory is left for the decoder to report.
        let palette_at = find_palette(&mut BufReader::new(&file)).ok().flatten();
        file.rewind()?;
        Ok(Self { file, palette_at })
    }

    pub(in crate::import) fn has_palette(&self) -> bool {
        self.palette_at.is_some()
    }

    pub(super) fn length(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }
}

impl Read for GrayFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(palette_at) = self.palette_at else { return self.file.read(buffer) };
        let start = self.file.stream_position()?;
        let count = self.file.read(buffer)?;
        if let Some(offset) = palette_at.checked_sub(start).filter(|&offset| offset < count as u64) {
            buffer[offset as usize] = BLACK_IS_ZERO;
        }
        Ok(count)
    }
}

impl Seek for GrayFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

/// Walks the first directory, whose entries each hold a tag, a type, a count and a value.
fn find_palette<R: Read + Seek>(file: &mut R) -> io::Result<Option<u64>> {
    let mut order = [0; 2];
    file.read_exact(&mut order)?;
    let big_endian = order == *b"MM";
    let number = |file: &mut R, bytes: usize| -> io::Result<u64> {
        let mut digits = [0; 8];
        file.read_exact(&mut digits[..bytes])?;
        if big_endian {
            digits[..bytes].reverse();
        }
        Ok(u64::from_le_bytes(digits))
    };
    let (offset_bytes, count_bytes) = if number(file, 2)? == BIG_TIFF { (8, 8) } else { (4, 2) };
    file.seek(SeekFrom::Start(offset_bytes as u64))?;
    let directory = number(file, offset_bytes)?;
    file.seek(SeekFrom::Start(directory))?;
    for _ in 0..number(file, count_bytes)?.min(u16::MAX.into()) {
        let (tag, kind) = (number(file, 2)?, number(file, 2)?);
        number(file, offset_bytes)?;
        if (tag, kind) == (PHOTOMETRIC_INTERPRETATION, SHORT) {
            let low_byte = file.stream_position()? + u64::from(big_endian);
            return Ok((number(file, 2)? == PALETTE).then_some(low_byte));
        }
        number(file, offset_bytes)?;
    }
    Ok(None)
}
