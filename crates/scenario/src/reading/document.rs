//! One TOML file.

use std::ops::Range;
use std::path::Path;

use defilade_base::files::{self, FileError};
use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use super::{Key, Mistake};
use crate::{Error, LARGEST_FILE_BYTES};

/// Up to here, a float holds every whole number.
const LARGEST_EXACT_FLOAT: f64 = (1_u64 << 53) as f64;

/// A TOML text and what to call it in messages.
pub struct Document {
    name: String,
    text: String,
}

impl Document {
    /// A text that is at hand.
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned() }
    }

    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        if path.metadata().is_ok_and(|file| file.len() > LARGEST_FILE_BYTES) {
            let limit_mb = LARGEST_FILE_BYTES >> 20;
            return Err(FileError::new(path, format!("TOML text of up to {limit_mb} MiB is needed")));
        }
        let text = files::read_text(path)?;
        if text.trim().is_empty() {
            return Err(FileError::new(path, "the file is empty"));
        }
        Ok(Self { name: path.display().to_string(), text })
    }

    /// Its values, with each table's keys in the order of the text.
    pub fn values(&self) -> Result<Value, Error> {
        let table = DeTable::parse(&self.text).map_err(|error| self.syntax_error(&error))?;
        convert(&DeValue::Table(table.into_inner()), &Key::default()).map_err(|mistake| self.trace(mistake))
    }

    /// Finds a mistake's line: that of its key, or of the nearest one above that the text holds.
    pub fn trace(&self, mistake: Mistake) -> Error {
        match self.span_of(&mistake) {
            Some(span) => Error::from(mistake).within(&self.name, &self.text, span),
            None => Mistake { message: format!("{}: {}", self.name, mistake.message), ..mistake }.into(),
        }
    }

    /// Whether the text itself holds `key`.
    pub fn holds(&self, key: &Key) -> bool {
        self.spans_along(key).len() == key.0.len()
    }

    fn span_of(&self, mistake: &Mistake) -> Option<Range<usize>> {
        let [of_key, of_value] = self.spans_along(&mistake.key).pop()?;
        Some(if mistake.in_key { of_key } else { of_value })
    }

    /// The spans of key and value at each step of `key`, as far as the text holds them.
    fn spans_along(&self, key: &Key) -> Vec<[Range<usize>; 2]> {
        let top = DeValue::Table(DeTable::parse_recoverable(&self.text).0.into_inner());
        let mut here = &top;
        let steps = key.0.iter().map_while(|step| {
            let (of_key, value) = match here {
                DeValue::Table(table) => {
                    let (name, value) = table.iter().find(|(name, _)| name.get_ref() == step)?;
                    (name.span(), value)
                }
                DeValue::Array(list) => list.get(step.parse::<usize>().ok()?).map(|one| (one.span(), one))?,
                _ => return None,
            };
            here = value.get_ref();
            Some([of_key, value.span()])
        });
        steps.collect()
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let span = error.span().unwrap_or(0..0);
        let start = self.text.floor_char_boundary(span.start);
        let line_start = self.text[..start].rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        let help = if line.contains(['“', '”', '„', '‘', '’']) {
            "use straight quotes (\"), not the curly ones of a word processor"
        } else if line.contains(['\u{a0}', '\u{202f}', '\u{200b}']) {
            "this line holds a no-break or zero-width space; type it again with plain spaces"
        } else if line.starts_with("```") {
            "remove the ``` lines that were copied with the text"
        } else if error.message().contains("duplicate") {
            "give each key once; each entry of a list starts with its own header, as [[units]]"
        } else if line.contains('\\') {
            "write a path with forward slashes, or in single quotes"
        } else {
            "write `key = value`, with text in quotes and numbers as 1200 or 0.5"
        };
        Error::new(format_args!("this is not TOML: {}", error.message()), Some(help.to_owned()))
            .within(&self.name, &self.text, span)
    }
}

fn convert(value: &DeValue, key: &Key) -> Result<Value, Mistake> {
    let not_a_number = |text: &dyn std::fmt::Display| {
        key.mistake(format_args!("`{}` cannot be {text}", key.name()), "write an ordinary number")
    };
    Ok(match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Boolean(truth) => (*truth).into(),
        DeValue::Datetime(time) => time.to_string().into(),
        DeValue::Integer(whole) => {
            let number = i128::from_str_radix(whole.as_str(), whole.radix()).ok();
            number.and_then(serde_json::Number::from_i128).ok_or_else(|| not_a_number(whole))?.into()
        }
        DeValue::Float(float) => match float.as_str().parse::<f64>() {
            // JSON Schema takes 8.0 for a whole number, and so must the reader.
            Ok(number) if number.fract() == 0.0 && number.abs() < LARGEST_EXACT_FLOAT => {
                (number as i64).into()
            }
            Ok(number) if number.is_finite() => number.into(),
            _ => return Err(not_a_number(float)),
        },
        DeValue::Array(list) => (list.iter().enumerate())
            .map(|(index, one)| convert(one.get_ref(), &key.then(index)))
            .collect::<Result<_, _>>()?,
        DeValue::Table(table) => {
            let mut entries: Vec<_> = table.iter().collect();
            entries.sort_by_key(|(name, _)| name.span().start);
            let converted = entries.into_iter().map(|(name, one)| {
                Ok((name.get_ref().to_string(), convert(one.get_ref(), &key.then(name.get_ref()))?))
            });
            converted.collect::<Result<Map<_, _>, Mistake>>()?.into()
        }
    })
}
