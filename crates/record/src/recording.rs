//! Reading a recording.

use std::ops::Range;

use defilade_base::files::{self, FileError};
use defilade_base::{EntityId, SideId, Tick, UnitId};
use defilade_model::{ArmsEvent, Control, Event, EventKind, Input, Outcome, Picture, Report};
use mcap::read::{LinearReader, Options, RawMessageStream};
use mcap::records::Record;
use rayon::prelude::*;
use serde_bytes::ByteBuf;

use crate::format::{self, Segment};
use crate::{EntityInfo, Header, PictureChange, Playback, RunFolder, checks};

/// The packed poses of some ticks.
#[derive(Clone, Debug)]
pub(crate) struct PoseBlock {
    pub(crate) start: Tick,
    pub(crate) end: Tick,
    pub(crate) bytes: Vec<u8>,
}

/// A recorded battle, as far as it was written.
#[derive(Clone, Debug)]
pub struct Recording {
    header: Header,
    /// The header as it was written, if anything has joined the battle since.
    opening: Option<Header>,
    entities: Vec<EntityInfo>,
    inputs: Vec<(Tick, Input)>,
    events: Vec<Event>,
    pictures: Vec<PictureChange>,
    pub(crate) poses: Vec<PoseBlock>,
    outcome: Option<Outcome>,
}

impl Recording {
    /// Reads the recording in a run's folder. One that is cut off opens up to its last whole minute, and
    /// has no [`outcome`](Self::outcome). One that is damaged is refused.
    pub fn open(folder: &RunFolder) -> Result<Self, FileError> {
        let path = folder.recording();
        if folder.holds_a_run() && !path.metadata().is_ok_and(|file| file.len() > 0) {
            let cause = "its run was stopped before it had recorded anything; run it again, with --force";
            return Err(FileError::new(folder.path(), cause));
        }
        if !path.exists() {
            let cause =
                if folder.path().exists() { "it holds no recording" } else { "there is no such folder" };
            return Err(FileError::new(
                folder.path(),
                format!("{cause}; name a folder that `defilade run` wrote"),
            ));
        }
        Self::from_bytes(&files::read(&path)?).map_err(|cause| FileError::new(path, cause))
    }

    /// A battle that was fought without being written down, for its statistics. In its playback nothing moves.
    pub fn of_events(header: Header, events: Vec<Event>, outcome: Outcome) -> Result<Self, &'static str> {
        Self::join(header, vec![Segment { end: outcome.time, events, ..Segment::default() }], Some(outcome))
    }

    /// The recording in a file's bytes, or what is wrong with them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        check_profile(bytes)?;
        let damaged = |cause: &dyn std::fmt::Display| {
            format!("the recording is damaged ({cause}); fight the battle again")
        };
        if !chunks_hold_their_records(bytes) {
            return Err(damaged(&"a record runs past the end of its chunk"));
        }
        let closed = bytes.ends_with(mcap::MAGIC);
        let mut stream = RawMessageStream::new_with_options(bytes, Options::IgnoreEndMagic.into())
            .map_err(|cause| damaged(&cause))?;
        let (mut header, mut outcome, mut packed) = (None, None, Vec::new());
        while let Some(message) = stream.next() {
            let message = match message {
                Ok(message) => message,
                Err(mcap::McapError::UnexpectedEof | mcap::McapError::UnexpectedEoc) if !closed => break,
                Err(cause) => return Err(damaged(&cause)),
            };
            match stream.get_channel(message.header.channel_id).as_ref().map(|channel| channel.topic.as_str())
            {
                Some(format::HEADER_TOPIC) => {
                    header = Some(format::decode(&message.data).map_err(|cause| damaged(&cause))?)
                }
                Some(format::OUTCOME_TOPIC) => {
                    outcome = Some(format::decode(&message.data).map_err(|cause| damaged(&cause))?)
                }
                Some(format::SEGMENT_TOPIC) => packed.push(message.data),
                _ => {}
            }
        }
        let header =
            header.ok_or("the recording is cut off before the battle's start; fight the battle again")?;
        // A damaged opcode hides a whole chunk, and the last is missed by nothing but the file's own count.
        let stats = closed.then(|| mcap::Summary::read(bytes).ok()??.stats).flatten();
        if outcome.is_none() && stats.is_some_and(|stats| stats.message_count > 1 + packed.len() as u64) {
            return Err(damaged(&"its end is missing"));
        }
        let segments: Result<Vec<Segment>, _> =
            packed.par_iter().map(|bytes| format::decode(bytes)).collect();
        Self::join(header, segments.map_err(|cause| damaged(&cause))?, outcome)
            .map_err(|cause| damaged(&cause))
    }

    fn join(header: Header, segments: Vec<Segment>, outcome: Option<Outcome>) -> Result<Self, &'static str> {
        let mut all = Self {
            header,
            opening: None,
            entities: vec![],
            inputs: vec![],
            events: vec![],
            pictures: vec![],
            poses: vec![],
            outcome,
        };
        for Segment { start, end, inputs, events, pictures, poses } in segments {
            if start != all.end() || end <= start {
                return Err("a minute is missing");
            }
            all.inputs.extend(inputs);
            all.events.extend(events);
            all.pictures.extend(pictures);
            all.poses.push(PoseBlock { start, end, bytes: poses.into_vec() });
        }
        if all.outcome.as_ref().is_some_and(|outcome| outcome.time != all.end()) {
            return Err("its last minute is missing");
        }
        all.admit_arrivals();
        let spawned = all.events.iter().filter_map(|event| match &event.kind {
            EventKind::Spawned { spec, .. } => Some(spec.as_ref()),
            _ => None,
        });
        let entities =
            all.header.scenario.entities.iter().chain(spawned).map(|spec| all.header.describe(spec));
        all.entities = entities.collect::<Option<_>>().ok_or("an entity has no unit, side or equipment")?;
        all.check()?;
        all.learn_drills();
        Ok(all)
    }

    fn check(&self) -> Result<(), &'static str> {
        let scenario = &self.header.scenario;
        if !checks::is_sound(scenario) {
            return Err("its scenario names something that is not in the battle");
        }
        if self.outcome.as_ref().is_some_and(|outcome| !checks::is_sound_outcome(scenario, outcome)) {
            return Err("its outcome names something that is not in the battle");
        }
        let mut joined = scenario.entities.len();
        for event in &self.events {
            joined += usize::from(matches!(event.kind, EventKind::Spawned { .. }));
            if !checks::is_sound_event(scenario, joined, &event.kind) {
                return Err("an event names something that is not in the battle");
            }
        }
        Ok(())
    }

    /// Adds to the header's scenario the units, objectives and measures that came later, for events name them too.
    fn admit_arrivals(&mut self) {
        for event in &self.events {
            let EventKind::Controlled(control) = &event.kind else { continue };
            if matches!(**control, Control::Reinforce(_) | Control::Objective(_) | Control::Draw(_)) {
                self.opening.get_or_insert_with(|| self.header.clone());
                self.header.scenario.admit(control);
            }
        }
    }

    /// A run that was begun in format 1 and resumed has drills that only its decisions name.
    fn learn_drills(&mut self) {
        for event in &self.events {
            let EventKind::Decided { decision } = &event.kind else { continue };
            for name in &decision.stack {
                if !self.header.drills.contains_key(name) {
                    self.header.drills.insert(name.clone(), String::new());
                }
            }
        }
    }

    /// The battle as it began, with the units, objectives and control measures that were added to it later.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The battle as it began, without those.
    pub fn opening_header(&self) -> &Header {
        self.opening.as_ref().unwrap_or(&self.header)
    }

    /// What players, the umpire and injects did to the battle besides orders and requests, in order.
    pub fn controls(&self) -> impl Iterator<Item = (&Event, &Control)> {
        self.events.iter().filter_map(|event| match &event.kind {
            EventKind::Controlled(control) => Some((event, &**control)),
            _ => None,
        })
    }

    /// Who commanded a side: the name of its computer commander, or "people" if they ever had any of its units.
    pub fn commander_name(&self, side: SideId) -> &'static str {
        let is_played = self.controls().any(|(_, control)| {
            matches!(*control, Control::Hand { unit, to_people: true } if self.side_of(unit) == side)
        });
        if is_played { "people" } else { self.header.scenario.sides[side.index()].commander.name() }
    }

    /// Every entity that ever took part, by id.
    pub fn entities(&self) -> &[EntityInfo] {
        &self.entities
    }

    /// One entity.
    pub fn entity(&self, id: EntityId) -> &EntityInfo {
        &self.entities[id.index()]
    }

    /// The last tick recorded.
    pub fn end(&self) -> Tick {
        self.poses.last().map_or(Tick(0), |block| block.end)
    }

    /// How it ended; none if the run was stopped.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// What was put in from outside, each with the tick that it began.
    pub fn inputs(&self) -> &[(Tick, Input)] {
        &self.inputs
    }

    /// Everything that happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The events of the supporting arms and the environment, in order.
    pub fn arms_events(&self) -> impl Iterator<Item = (&Event, &ArmsEvent)> {
        self.events.iter().filter_map(|event| match &event.kind {
            EventKind::Arms(kind) => Some((event, kind)),
            _ => None,
        })
    }

    /// The side that a unit is of.
    pub fn side_of(&self, unit: UnitId) -> SideId {
        self.header.scenario.units[unit.index()].side
    }

    /// What happened after `start`, up to and with `end`.
    pub fn events_between(&self, start: Tick, end: Tick) -> &[Event] {
        &self.events[between(&self.events, |event| event.time, start, end)]
    }

    /// Every change to what each side's commander believed, in order.
    pub fn picture_changes(&self) -> &[PictureChange] {
        &self.pictures
    }

    /// What a side's commander believed at `time`.
    pub fn picture_at(&self, side: SideId, time: Tick) -> Picture {
        let mut picture = Picture::default();
        let briefed = self.header.scenario.dropped_bridges.iter().filter(|one| one.known_to.contains(&side));
        for &span in briefed.flat_map(|bridge| &bridge.spans) {
            picture.learn(&Report::BridgeDown(span));
        }
        let environment = &self.header.scenario.environment;
        for obstacle in environment.obstacles.iter().filter(|one| one.known_to.contains(&side)) {
            picture.learn(&Report::Obstacle(obstacle.shape));
        }
        let hazards = environment.hazards.iter().filter(|_| environment.models.others);
        for (hazard, _) in hazards.filter(|(_, known_to)| known_to.contains(&side)) {
            picture.learn(&Report::Hazard(*hazard));
        }
        let so_far = self.pictures.iter().take_while(|change| change.time <= time);
        for change in so_far.filter(|change| change.side == side) {
            picture.learn(&change.report);
        }
        picture
    }

    /// A playback at the battle's start.
    pub fn playback(&self) -> Playback<'_> {
        Playback::new(self)
    }

    pub(crate) fn segments_until(&self, time: Tick) -> impl Iterator<Item = Segment> {
        self.poses.iter().take_while(move |block| block.end <= time).map(
            |&PoseBlock { start, end, ref bytes }| Segment {
                start,
                end,
                inputs: self.inputs[between(&self.inputs, |input| input.0, start, end)].to_vec(),
                events: self.events_between(start, end).to_vec(),
                pictures: self.pictures[between(&self.pictures, |change| change.time, start, end)].to_vec(),
                poses: ByteBuf::from(bytes.clone()),
            },
        )
    }
}

fn between<T>(items: &[T], time: impl Fn(&T) -> Tick, start: Tick, end: Tick) -> Range<usize> {
    items.partition_point(|item| time(item) <= start)
        ..items.partition_point(|item| time(item) <= end.max(start))
}

/// `mcap` trusts the lengths of the records in an unpacked chunk, and overflows on one that is too long.
fn chunks_hold_their_records(bytes: &[u8]) -> bool {
    fn after_record(records: &[u8]) -> Option<&[u8]> {
        let ([_opcode, length @ ..], rest) = records.split_first_chunk::<9>()?;
        rest.get(usize::try_from(u64::from_le_bytes(*length)).ok()?..)
    }
    let records = LinearReader::new_with_options(bytes, Options::IgnoreEndMagic.into()).into_iter().flatten();
    records.map_while(Result::ok).all(|record| match record {
        Record::Chunk { header, data } if header.compression.is_empty() => {
            std::iter::successors(Some(&data[..]), |rest| after_record(rest)).any(<[u8]>::is_empty)
        }
        _ => true,
    })
}

fn check_profile(bytes: &[u8]) -> Result<(), String> {
    let first = LinearReader::new_with_options(bytes, Options::IgnoreEndMagic.into())
        .ok()
        .and_then(|mut records| records.next());
    let version = match &first {
        Some(Ok(Record::Header(header))) => header.profile.strip_prefix(format::PROFILE),
        _ => None,
    };
    match version.and_then(|text| text.strip_prefix('/')?.parse::<u32>().ok()) {
        Some(version) if version <= format::VERSION => Ok(()),
        Some(version) => Err(format!(
            "the recording has format {version} and this release reads up to {}; use a newer Defilade",
            format::VERSION
        )),
        None => Err("this is not a Defilade recording, or its start is damaged".to_owned()),
    }
}
