//! Limits on what is read as a stream, whose size the file's own does not tell.

use std::io::{self, Read};

const MOST_UNPACKED_BYTES: u64 = 16 << 30;
/// Sea and flat ground pack a thousand times, so this much may always be unpacked.
const ALWAYS_UNPACKED_BYTES: u64 = 256 << 20;
const MOST_EXPANSION: u64 = 200;
/// The longest line of text, or stretch of XML without a tag.
const LONGEST_PIECE_BYTES: usize = 64 << 20;

/// The most that an archive of this size may unpack to.
pub(super) fn room_for(packed_bytes: u64) -> u64 {
    packed_bytes.saturating_mul(MOST_EXPANSION).clamp(ALWAYS_UNPACKED_BYTES, MOST_UNPACKED_BYTES)
}

/// Text whose reader holds one piece at a time in memory.
pub(super) struct Bounded<R> {
    text: R,
    /// What ends a piece.
    mark: u8,
    piece_bytes: usize,
    room: u64,
}

impl<R> Bounded<R> {
    /// It fails where a piece grows too long, or the whole beyond `room`.
    pub(super) fn new(text: R, mark: u8, room: u64) -> Self {
        Self { text, mark, piece_bytes: 0, room }
    }
}

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        let read = &buffer[..count];
        // Only a read that has no mark lengthens the piece much, and `contains` is the quicker search.
        self.piece_bytes = if read.contains(&self.mark) { 0 } else { self.piece_bytes + count };
        if self.piece_bytes > LONGEST_PIECE_BYTES {
            return Err(io::Error::new(
                io::ErrorKind::FileTooLarge,
                format!("a line is longer than the limit of {} MiB", LONGEST_PIECE_BYTES >> 20),
            ));
        }
        let too_much = || {
            io::Error::new(
                io::ErrorKind::FileTooLarge,
                format!("it unpacks to over {MOST_EXPANSION} times its size, or 16 GiB"),
            )
        };
        self.room = self.room.checked_sub(count as u64).ok_or_else(too_much)?;
        Ok(count)
    }
}
