//! Inputs that are lists of edits to a stored file. Checksums and packing would turn away nearly all other inputs.
//!
//! The first byte picks the file, and its highest bit has the edits fall on the file's bytes rather than its values.
//! Each edit is eight bytes: three for the place, one for the kind, and four for what is put there.

use ciborium::Value;

const MOST_EDITS: usize = 8;
/// An edit of this kind or above copies another of the file's values.
const COPYING: u8 = 0xe0;
const LARGEST_COPY: usize = 100;

pub struct Edits<'a> {
    choice: u8,
    edits: &'a [[u8; 8]],
}

impl<'a> Edits<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        let (&choice, rest) = input.split_first().unwrap_or((&0, &[]));
        let edits = rest.as_chunks().0;
        Self { choice, edits: &edits[..edits.len().min(MOST_EDITS)] }
    }

    pub fn pick<'f, T>(&self, files: &'f [T]) -> &'f T {
        &files[usize::from(self.choice & 0x7f) % files.len()]
    }

    /// The file with its bytes edited, if this input is of that sort.
    pub fn of_bytes(&self, file: &[u8]) -> Option<Vec<u8>> {
        (self.choice >= 0x80).then(|| {
            let mut bytes = file.to_vec();
            self.each().for_each(|(place, kind, with)| edit_bytes(&mut bytes, place, kind, with));
            bytes
        })
    }

    pub fn of_values(&self, original: &Value) -> Value {
        let (mut root, count) = (original.clone(), size(original));
        for (place, kind, with) in self.each() {
            let other = nth(&mut root, &mut (with as usize % count));
            let other = other.filter(|other| kind >= COPYING && size(other) <= LARGEST_COPY).cloned();
            match (nth(&mut root, &mut (place % count)), other) {
                (Some(value), Some(other)) => *value = other,
                (Some(value), None) => edit_value(value, kind, with),
                (None, _) => {}
            }
        }
        root
    }

    fn each(&self) -> impl Iterator<Item = (usize, u8, u32)> {
        self.edits.iter().map(|&[a, b, c, kind, with @ ..]| {
            (u32::from_le_bytes([a, b, c, 0]) as usize, kind, u32::from_le_bytes(with))
        })
    }
}

fn edit_bytes(bytes: &mut Vec<u8>, place: usize, kind: u8, with: u32) {
    let at = place % bytes.len().max(1);
    match kind % 8 {
        0 => bytes.truncate(at),
        1 => drop(bytes.splice(at..at, with.to_le_bytes())),
        2..=4 => bytes[at..].iter_mut().zip(with.to_le_bytes()).for_each(|(old, new)| *old = new),
        _ => bytes[at..].iter_mut().take(1).for_each(|old| *old = with as u8),
    }
}

fn edit_value(value: &mut Value, kind: u8, with: u32) {
    let index = |count: usize| with as usize % count.max(1);
    match (&mut *value, kind % 8) {
        (_, 0) => *value = Value::Null,
        (Value::Integer(number), 1) => *number = with.into(),
        (Value::Integer(number), 2) => *number = (u32::MAX - with % 4).into(),
        (Value::Integer(number), 3) => *number = (with as u16).into(),
        (Value::Integer(number), _) => *number = (with as u8).into(),
        (Value::Float(number), 1) => *number = [f64::NAN, f64::INFINITY, 0.0, -1.0, 3e38][index(5)],
        (Value::Float(number), 2) => *number = (with as i16).into(),
        (Value::Float(number), _) => *number = f32::from_bits(with).into(),
        (Value::Bool(flag), _) => *flag = !*flag,
        (Value::Text(text), 1..=4) if text.contains(|one: char| one.is_ascii_digit()) => {
            *text = text.replacen(|one: char| one.is_ascii_digit(), &(with >> (kind / 8)).to_string(), 1)
        }
        (Value::Text(text), _) => *text = String::from_utf8_lossy(&with.to_le_bytes()[..index(5)]).into(),
        (Value::Bytes(bytes), _) => edit_bytes(bytes, (with >> 8) as usize, kind / 8, with),
        (Value::Array(items), 1..=3) => items.truncate(index(items.len())),
        (Value::Array(items), 4..=5) => items.extend(items.get(index(items.len())).cloned()),
        (Value::Array(items), _) if !items.is_empty() => drop(items.swap_remove(index(items.len()))),
        (Value::Map(entries), _) if !entries.is_empty() => drop(entries.remove(index(entries.len()))),
        _ => *value = (with as u8).into(),
    }
}

fn size(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(size).sum(),
        Value::Map(entries) => entries.iter().map(|(_, item)| size(item)).sum(),
        _ => 0,
    }
}

/// Counts down over the values in the order in which they are written.
fn nth<'v>(value: &'v mut Value, left: &mut usize) -> Option<&'v mut Value> {
    let Some(fewer) = left.checked_sub(1) else { return Some(value) };
    *left = fewer;
    match value {
        Value::Array(items) => items.iter_mut().find_map(|item| nth(item, left)),
        Value::Map(entries) => entries.iter_mut().find_map(|(_, item)| nth(item, left)),
        _ => None,
    }
}
