//! The recording's messages. docs/formats.md describes them.

use std::io;

use defilade_base::{SideId, Tick, files};
use defilade_model::{Event, Input, Report};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// The MCAP profile is this, a slash and the format's version.
pub(crate) const PROFILE: &str = "defilade-recording";
pub(crate) const VERSION: u32 = 6;
pub(crate) const ENCODING: &str = "cbor+zstd";
pub(crate) const HEADER_TOPIC: &str = "header";
pub(crate) const SEGMENT_TOPIC: &str = "segment";
pub(crate) const OUTCOME_TOPIC: &str = "outcome";

/// A report that changed what a side's commander believes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PictureChange {
    /// When it arrived.
    pub time: Tick,
    /// Whose picture it changed.
    pub side: SideId,
    /// What it said.
    pub report: Report,
}

/// Up to a minute of battle: the ticks after `start`, up to and with `end`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Segment {
    pub(crate) start: Tick,
    pub(crate) end: Tick,
    pub(crate) inputs: Vec<(Tick, Input)>,
    pub(crate) events: Vec<Event>,
    pub(crate) pictures: Vec<PictureChange>,
    pub(crate) poses: ByteBuf,
}

pub(crate) fn encode(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut cbor = Vec::new();
    ciborium::into_writer(value, &mut cbor).map_err(io::Error::other)?;
    let mut packer = zstd::bulk::Compressor::new(1)?;
    packer.include_checksum(true)?;
    packer.compress(&cbor)
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> io::Result<T> {
    ciborium::from_reader(&files::unpack(bytes)?[..]).map_err(io::Error::other)
}
