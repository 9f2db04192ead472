//! Writing a recording.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use defilade_base::files::{FileError, Spool};
use defilade_base::{SideId, Tick};
use defilade_model::{Event, Input, Outcome, Report};
use mcap::records::MessageHeader;
use mcap::write::NoSeek;
use serde::Serialize;

use crate::format::{self, Segment};
use crate::poses::PoseCodec;
use crate::{Header, PictureChange, Pose, Recording};

/// How much of a battle is written at once, and so the most that a crash can lose.
const SEGMENT_S: u32 = 60;

/// What one tick adds to a recording.
#[derive(Clone, Copy, Debug)]
pub struct TickRecord<'a> {
    /// What was put in from outside.
    pub inputs: &'a [Input],
    /// What happened.
    pub events: &'a [Event],
    /// The reports that changed each side's picture.
    pub pictures: &'a [(SideId, Report)],
    /// The unmounted entities that moved or turned.
    pub poses: &'a [Pose],
}

/// Appends a battle to a file, one simulated minute at a time. What a full disk refuses is kept, and is written
/// with whatever comes next.
pub struct Recorder {
    path: PathBuf,
    writer: mcap::Writer<NoSeek<Spool>>,
    spool: Spool,
    segment: Segment,
    codec: PoseCodec,
    is_closed: bool,
}

impl Recorder {
    /// Starts a recording, replacing any file at `path`.
    pub fn create(path: &Path, header: &Header) -> Result<Self, FileError> {
        let mut recorder = Self::start(path, header).map_err(|cause| FileError::of_writing(path, cause))?;
        recorder.flush()?;
        Ok(recorder)
    }

    /// Takes up `recording` at `time`, which must be a whole minute, a moment at which it was flushed, or its end. It writes beside `path`, and
    /// leaves the file there alone until [`settle`](Self::settle).
    pub fn resume(path: &Path, recording: &Recording, time: Tick) -> Result<Self, FileError> {
        let aside = path.with_extension("partial");
        let attempt = || {
            let mut recorder = Self::start(&aside, recording.opening_header())?;
            for segment in recording.segments_until(time) {
                recorder.segment = segment;
                recorder.write_segment()?;
                recorder.spool.drain()?;
            }
            if recorder.segment.end != time {
                return Err(io::Error::other(format!("it cannot be taken up at {time}")));
            }
            Ok(recorder)
        };
        attempt()
            .inspect_err(|_| drop(std::fs::remove_file(&aside)))
            .map_err(|cause| FileError::of_writing(path, cause))
    }

    /// Puts a resumed recording in the place of the file at `path`, and goes on there.
    pub fn settle(&mut self, path: &Path) -> Result<(), FileError> {
        self.flush()?;
        std::fs::rename(&self.path, path).map_err(|cause| FileError::of_writing(path, cause))?;
        self.path = path.to_owned();
        Ok(())
    }

    /// Adds the next tick.
    pub fn record(&mut self, tick: &TickRecord) -> Result<(), FileError> {
        if self.is_closed {
            return Err(FileError::new(&self.path, "the battle is over, and its recording closed"));
        }
        let segment = &mut self.segment;
        let time = segment.end.after(1);
        segment.end = time;
        segment.inputs.extend(tick.inputs.iter().map(|input| (time, input.clone())));
        segment.events.extend_from_slice(tick.events);
        let changes = tick.pictures.iter().map(|(side, report)| PictureChange {
            time,
            side: *side,
            report: report.clone(),
        });
        segment.pictures.extend(changes);
        self.codec.write_tick(tick.poses, &mut segment.poses);
        if time.0.is_multiple_of(SEGMENT_S) { self.flush() } else { Ok(()) }
    }

    /// Writes what has been added since the last whole minute.
    pub fn flush(&mut self) -> Result<(), FileError> {
        self.write_segment()
            .and_then(|()| self.spool.drain())
            .map_err(|cause| FileError::of_writing(&self.path, cause))
    }

    /// Writes the outcome and closes the file.
    pub fn finish(mut self, outcome: &Outcome) -> Result<(), FileError> {
        self.close(outcome)
    }

    /// The same, for one who keeps the recorder. Only the first call writes, and nothing can be added after it.
    pub fn close(&mut self, outcome: &Outcome) -> Result<(), FileError> {
        if std::mem::replace(&mut self.is_closed, true) {
            return self.flush();
        }
        let mut attempt = || {
            self.write_segment()?;
            self.write(format::OUTCOME_TOPIC, outcome.time, outcome)?;
            self.writer.finish().map_err(io::Error::other)?;
            self.spool.drain()
        };
        attempt().map_err(|cause| FileError::of_writing(&self.path, cause))
    }

    fn start(path: &Path, header: &Header) -> io::Result<Self> {
        let spool = Spool::new(File::create(path)?);
        // Without seeking, a chunk is written whole or not at all.
        let writer = mcap::WriteOptions::new()
            .profile(format!("{}/{}", format::PROFILE, format::VERSION))
            .compression(None)
            .disable_seeking(true)
            .create(NoSeek::new(spool.clone()))
            .map_err(io::Error::other)?;
        let mut recorder = Self {
            path: path.to_owned(),
            writer,
            spool,
            segment: Segment::default(),
            codec: PoseCodec::default(),
            is_closed: false,
        };
        recorder.write(format::HEADER_TOPIC, Tick(0), header)?;
        Ok(recorder)
    }

    fn write_segment(&mut self) -> io::Result<()> {
        let end = self.segment.end;
        let full = std::mem::replace(&mut self.segment, Segment { start: end, end, ..Segment::default() });
        self.codec = PoseCodec::default();
        if full.start == end { Ok(()) } else { self.write(format::SEGMENT_TOPIC, end, &full) }
    }

    fn write(&mut self, topic: &str, time: Tick, value: &impl Serialize) -> io::Result<()> {
        let bytes = format::encode(value)?;
        let nanoseconds = u64::from(time.0) * 1_000_000_000;
        let mut attempt = || {
            let channel_id = self.writer.add_channel(0, topic, format::ENCODING, &BTreeMap::new())?;
            let header = MessageHeader {
                channel_id,
                sequence: time.0,
                log_time: nanoseconds,
                publish_time: nanoseconds,
            };
            self.writer.write_to_known_channel(&header, &bytes)?;
            self.writer.flush()
        };
        attempt().map_err(io::Error::other)
    }
}
