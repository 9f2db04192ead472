//! Telling whole from damaged: an envelope for the binary formats, and a checksum for lines of JSON.

use std::io::{self, Read};

/// What is packed may grow this many times, or to this size.
const MOST_EXPANSION: u64 = 2000;
const ALWAYS_UNPACKED_BYTES: u64 = 64 << 20;
const CHECKSUM_KEY: &[u8] = br#","crc":""#;
/// Eight hex digits, a quote and a brace.
const CHECKSUM_END_BYTES: usize = 10;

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

/// Unpacks zstd, unless it grows as nothing that Defilade stores does.
pub fn unpack(packed: &[u8]) -> io::Result<Vec<u8>> {
    let most = ALWAYS_UNPACKED_BYTES.max(packed.len() as u64 * MOST_EXPANSION);
    let mut bytes = Vec::new();
    zstd::Decoder::with_buffer(packed)?.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        return Err(io::Error::other(format!("it unpacks to over {MOST_EXPANSION} times its size")));
    }
    Ok(bytes)
}

/// A JSON object that has keys as a line of a file. It gains a last key, `crc`: the CRC-32 of all before that key.
pub fn seal_line(object: &[u8]) -> Vec<u8> {
    let keys = object.strip_suffix(b"}").unwrap_or(object);
    [keys, CHECKSUM_KEY, checksum_end(keys).as_bytes(), b"\n"].concat()
}

/// Whether a line has changed since [`seal_line`] made it. One without a checksum passes.
pub fn is_changed_line(line: &[u8]) -> bool {
    let Some((start, end)) = line.trim_ascii_end().split_last_chunk::<CHECKSUM_END_BYTES>() else {
        return false;
    };
    let Some((keys, key)) = start.split_last_chunk::<{ CHECKSUM_KEY.len() }>() else { return false };
    match key.iter().zip(CHECKSUM_KEY).filter(|(one, other)| one != other).count() {
        0 => checksum_end(keys).as_bytes() != end,
        wrong => wrong == 1,
    }
}

fn checksum_end(keys: &[u8]) -> String {
    format!("{:08x}\"}}", crc32fast::hash(keys))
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
    fn a_line_with_any_other_byte_is_noticed_and_one_without_a_checksum_passes() {
        let line = String::from_utf8(seal_line(br#"{"score":125}"#)).unwrap();
        assert!(line.starts_with(r#"{"score":125,"crc":""#) && line.ends_with("\"}\n"), "{line}");
        for whole in [&line, &line.replace('\n', "\r\n"), r#"{"score":125}"#] {
            assert!(!is_changed_line(whole.as_bytes()), "{whole}");
        }
        for at in 0..line.len() - 1 {
            let mut changed = line.clone().into_bytes();
            changed[at] ^= 1;
            assert!(is_changed_line(&changed), "{at}");
        }
    }

    #[test]
    fn what_unpacks_without_end_is_refused() {
        let megabyte = zstd::bulk::compress(&vec![0; 1 << 20], 1).unwrap();
        assert_eq!(unpack(&megabyte).unwrap().len(), 1 << 20);
        assert!(unpack(&megabyte.repeat(1000)).unwrap_err().to_string().contains("2000 times"));
    }
}
