//! All that people said and did in a battle, written as it happens: the file `journal.jsonl` of its folder.
//!
//! It also holds each input until the recording does, so that orders given while the clock stands survive a crash.

use std::fmt::Display;
use std::fs::OpenOptions;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use defilade_base::UnitId;
use defilade_base::files::{self, FileError, Spool};
use defilade_model::{Control, Input};
use defilade_record::RunFolder;
use defilade_scenario::WrittenTask;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::table::{Seat, SeatId};
use crate::fault::{Answer, Fault};
use crate::view::{Point, View};

const FORMAT: u32 = 1;

/// What an entry of the log is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    /// Word from a unit, or for the umpire something that happened.
    #[default]
    Report,
    /// A report that calls for attention.
    Alert,
    /// An order, a request, a plan or a control measure of a seat's.
    Order,
    /// Words or an overlay, from a seat or an inject.
    Message,
    /// A moment that has been marked, with a note.
    Bookmark,
    /// A moment that the battle can be loaded from.
    Save,
}

/// One line of a drawing.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stroke {
    /// How it is drawn.
    pub kind: StrokeKind,
    /// Its points, in order.
    pub points: Vec<Point>,
}

/// How a line of a drawing is drawn.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StrokeKind {
    Line,
    Arrow,
    Area,
}

/// One entry of a seat's log.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Entry {
    /// The moment that it is about.
    pub time: u32,
    /// What it is.
    pub kind: EntryKind,
    /// Its words.
    pub text: String,
    /// The name of the seat that it is from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// Whom a message is for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// The place that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Point>,
    /// The ids of the units that it is about.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<String>,
    /// A message's overlay. For orders, the goal or the target of each unit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub strokes: Vec<Stroke>,
    /// Whether orders wait until those before them are done.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_queued: bool,
    /// Whether orders go before those that wait, which then go on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_first: bool,
    /// For orders, the task of each unit as it was given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tasks: Vec<WrittenTask>,
}

/// Whose log an entry is in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Audience {
    /// Each with the side that it then had, so that a seat that changes sides brings no secrets along.
    pub seats: Vec<(SeatId, Option<String>)>,
    pub sides: Vec<String>,
    /// Whether those who see the truth get it.
    pub umpires: bool,
}

impl Audience {
    pub fn of(seat: &Seat) -> Self {
        Self { seats: vec![(seat.id, seat.side.clone())], ..Self::default() }
    }

    pub fn umpires() -> Self {
        Self::default().and_umpires()
    }

    pub fn and_umpires(self) -> Self {
        Self { umpires: true, ..self }
    }

    pub fn includes(&self, seat: &Seat) -> bool {
        self.seats.iter().any(|(id, side)| *id == seat.id && *side == seat.side)
            || seat.side.as_ref().is_some_and(|side| self.sides.contains(side))
            || (self.umpires && seat.sees_truth())
    }
}

/// An entry with all that is kept of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Note {
    pub entry: Arc<Entry>,
    pub audience: Audience,
    /// The side of the seat that gave an order, and what that seat then saw.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub knew: Option<(String, Arc<View>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    Format(u32),
    Input(Input),
    Note(Note),
    /// The note of this line is struck out.
    Strike(usize),
    /// The battle has got this far. After a crash it is fought again up to here.
    Reached,
}

/// One line of the file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    /// The battle's time when it was written.
    pub time: u32,
    pub record: Record,
}

/// The place, from 1, of the byte that follows a whole record in `text`, which has no line end there.
fn lost_line_end(text: &[u8]) -> Option<usize> {
    let mut records = serde_json::Deserializer::from_slice(text).into_iter::<Line>();
    records.next()?.ok()?;
    (records.byte_offset() < text.len()).then_some(records.byte_offset() + 1)
}

pub struct Journal {
    path: PathBuf,
    spool: Spool,
    lines: Vec<Line>,
}

impl Journal {
    /// Opens or begins a folder's journal. A last line that a crash has cut off is dropped.
    pub fn open(folder: &RunFolder) -> Answer<Self> {
        let path = folder.journal();
        let (lines, length) = Self::read(folder)?;
        let file = OpenOptions::new().create(true).append(true).open(&path)?;
        if file.metadata()?.len() > length {
            OpenOptions::new().write(true).open(&path)?.set_len(length)?;
        }
        let mut journal = Self { path, spool: Spool::new(file), lines };
        if journal.lines.is_empty() {
            journal.append(0, Record::Format(FORMAT))?;
        }
        Ok(journal)
    }

    /// The whole lines, and how many bytes they take.
    pub fn read(folder: &RunFolder) -> Answer<(Vec<Line>, u64)> {
        let path = folder.journal();
        let bytes = if path.exists() { files::read(&path)? } else { Vec::new() };
        let whole = &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)];
        let damaged = |number: usize, cause: &dyn Display| {
            let advice =
                "leave it as an empty line to go on without it, and if it held an order, give that again";
            FileError::new(&path, format!("line {number} is damaged ({cause}); {advice}"))
        };
        let run_on = |number: usize, place: usize| {
            let advice = format!("put a line end in place of its byte {place}, and nothing is lost");
            FileError::new(&path, format!("line {number} is damaged (its line end has changed); {advice}"))
        };
        let mut lines: Vec<Line> = Vec::new();
        for (number, text) in (1..).zip(whole.split_inclusive(|&byte| byte == b'\n')) {
            // It keeps its place, since other lines name notes by theirs.
            if text.trim_ascii().is_empty() {
                lines.push(Line { time: lines.last().map_or(0, |last| last.time), record: Record::Reached });
                continue;
            }
            let line: Line = serde_json::from_slice(text).map_err(|cause| match lost_line_end(text) {
                Some(place) => run_on(number, place),
                None => damaged(number, &cause),
            })?;
            if files::is_changed_line(text) {
                return Err(damaged(number, &"its checksum is wrong").into());
            }
            if matches!(line.record, Record::Format(format) if format > FORMAT) {
                return Err(FileError::new(&path, "a later release wrote it; use a newer Defilade").into());
            }
            lines.push(line);
        }
        if let Some(place) = lost_line_end(&bytes[whole.len()..]) {
            return Err(run_on(lines.len() + 1, place).into());
        }
        Ok((lines, whole.len() as u64))
    }

    /// The saves, each with the number of its line. No other line is parsed, since some are long.
    pub fn saves(folder: &RunFolder) -> Vec<(usize, Arc<Entry>)> {
        let bytes = files::read(&folder.journal()).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.lines().enumerate().filter(|(_, line)| line.contains(r#""kind":"save""#));
        let save = |(number, line)| match serde_json::from_str::<Line>(line).ok()?.record {
            Record::Note(note) => Some((number, note.entry)),
            _ => None,
        };
        lines.filter_map(save).collect()
    }

    /// Begins the journal of a fork with the first lines of another's.
    pub fn begin_with(folder: &RunFolder, lines: &[Line]) -> Answer<()> {
        let texts: Vec<Vec<u8>> = lines.iter().map(encode).collect::<Answer<_>>()?;
        Ok(files::write(&folder.journal(), &texts.concat())?)
    }

    /// The line is kept even if the disk refuses it, and is written with the next.
    pub fn append(&mut self, time: u32, record: Record) -> Answer<()> {
        let line = Line { time, record };
        self.spool.write_all(&encode(&line)?)?;
        self.lines.push(line);
        self.flush()
    }

    /// Writes what the disk has refused before.
    pub fn flush(&self) -> Answer<()> {
        Ok(self.spool.drain().map_err(|cause| FileError::of_writing(&self.path, cause))?)
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }
}

/// The notes that are not struck out, each with the number of its line.
pub fn notes(lines: &[Line]) -> impl Iterator<Item = (usize, &Note)> {
    let struck = lines
        .iter()
        .filter_map(|line| if let Record::Strike(number) = line.record { Some(number) } else { None });
    let struck: Vec<usize> = struck.collect();
    lines.iter().enumerate().filter_map(move |(number, line)| match &line.record {
        Record::Note(note) if !struck.contains(&number) => Some((number, note)),
        _ => None,
    })
}

fn encode(line: &Line) -> Answer<Vec<u8>> {
    Ok(files::seal_line(&serde_json::to_vec(line).map_err(Fault::internal)?))
}

impl Record {
    /// The unit that it takes off the field.
    pub fn removal(&self) -> Option<UnitId> {
        let Self::Input(Input::Control(control)) = self else { return None };
        if let Control::Remove(unit) = **control { Some(unit) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_line_end_is_found_to_the_byte() {
        let line = serde_json::to_string(&Line { time: 3, record: Record::Reached }).unwrap();
        for rest in ["x", &format!("x{line}\n")] {
            assert_eq!(lost_line_end(format!("{line}{rest}").as_bytes()), Some(line.len() + 1));
        }
        assert_eq!(lost_line_end(line.as_bytes()), None);
        assert_eq!(lost_line_end(&line.as_bytes()[..9]), None);
    }
}
