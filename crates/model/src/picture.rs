//! What a unit believes.

use defilade_base::{Tick, TrackId, UnitId, Vec2};
use defilade_terrain::{Edits, MobilityClass};
use serde::{Deserialize, Serialize};

use crate::{Correction, Cue, Hazard, KindId, Refusal, Report, Request, Signal, Standing, Status};

/// A place counts as fresh for this long.
const FRESH_S: u32 = 60;

/// How well something has been made out, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Acquisition {
    /// Something is there.
    Detected,
    /// It is on foot, wheels or tracks.
    Classified,
    /// Its type is known.
    Recognized,
    /// Its side is known.
    Identified,
}

impl Acquisition {
    /// Every level, least first.
    pub const ALL: [Self; 4] = [Self::Detected, Self::Classified, Self::Recognized, Self::Identified];
}

/// Whose a contact is believed to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Affiliation {
    /// Not known to be either.
    Unknown,
    /// Identified as an enemy, or seen to fire on friends.
    Hostile,
    /// Identified as of a neutral side.
    Neutral,
}

impl Affiliation {
    /// Whether it replaces `known`. One who seemed neutral can turn out to be hostile.
    fn corrects(self, known: Self) -> bool {
        self != known && (known == Self::Unknown || self == Self::Hostile)
    }
}

/// A contact: what was seen of something, and when.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track {
    /// Its number within the side.
    pub id: TrackId,
    /// When it was last seen.
    pub seen: Tick,
    /// Where it seemed to be.
    pub at: Vec2,
    /// The standard error of that place.
    pub error_m: f32,
    /// How it seemed to move, in meters a second.
    pub velocity: Vec2,
    /// The best that it has been made out.
    pub level: Acquisition,
    /// How it moves, once classified.
    pub class: Option<MobilityClass>,
    /// Its type, once recognized.
    pub kind: Option<KindId>,
    /// Whose it is.
    pub affiliation: Affiliation,
    /// Whether it was seen destroyed.
    pub destroyed: bool,
}

impl Track {
    /// Whether `self` says more of what the thing is than `known` does.
    pub fn tells_more_than(&self, known: &Self) -> bool {
        self.level > known.level
            || (self.destroyed && !known.destroyed)
            || self.affiliation.corrects(known.affiliation)
    }

    /// Takes the later place of the two, and the better knowledge.
    fn merge(&mut self, news: &Self) {
        // A vague fix that agrees with a fresh, sharp one adds nothing to it.
        let is_vague = news.error_m > 4.0 * self.error_m
            && news.seen.since(self.seen) <= FRESH_S
            && news.at.distance(self.at) <= 3.0 * news.error_m;
        if !is_vague && (news.seen > self.seen || (news.seen == self.seen && news.error_m < self.error_m)) {
            (self.seen, self.at, self.error_m, self.velocity) =
                (news.seen, news.at, news.error_m, news.velocity);
        }
        let is_unmasked =
            self.affiliation == Affiliation::Neutral && news.affiliation == Affiliation::Hostile;
        if news.level > self.level || is_unmasked {
            (self.level, self.class, self.kind) = (news.level, news.class, news.kind);
        }
        if news.affiliation.corrects(self.affiliation) {
            self.affiliation = news.affiliation;
        }
        self.destroyed |= news.destroyed;
    }
}

/// What one platoon or headquarters believes, from its own eyes and the reports that have reached it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Picture {
    /// In order of id.
    tracks: Vec<Track>,
    /// In order of unit.
    friends: Vec<Status>,
    edits: Edits,
    /// In order.
    signals: Vec<Signal>,
    /// In order of unit.
    refusals: Vec<Refusal>,
    /// The last of each kind from each unit, in order of unit and kind.
    requests: Vec<Request>,
    /// The last for each battery, in order of battery.
    corrections: Vec<Correction>,
    hazards: Vec<Hazard>,
    /// In order of unit.
    standings: Vec<Standing>,
}

impl Picture {
    /// Its contacts, in order of id.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// One contact.
    #[inline]
    pub fn track(&self, id: TrackId) -> Option<&Track> {
        self.tracks.binary_search_by_key(&id, |track| track.id).ok().map(|index| &self.tracks[index])
    }

    /// The last word from each unit below, in order of unit.
    pub fn friends(&self) -> &[Status] {
        &self.friends
    }

    /// The last word from one unit.
    pub fn friend(&self, unit: UnitId) -> Option<&Status> {
        self.friends.binary_search_by_key(&unit, |status| status.unit).ok().map(|index| &self.friends[index])
    }

    /// What came with the last word from one unit.
    pub fn standing(&self, unit: UnitId) -> Option<&Standing> {
        self.standings.binary_search_by_key(&unit, |one| one.unit).ok().map(|index| &self.standings[index])
    }

    /// Forgets which phases a unit has ended, since it has a new plan.
    pub fn forget_phases(&mut self, unit: UnitId) {
        self.signals.retain(|one| one.unit != unit || !matches!(one.cue, Cue::Ends(_) | Cue::Ready(_)));
    }

    /// How it believes the map has changed.
    pub fn edits(&self) -> &Edits {
        &self.edits
    }

    /// Whether word has come of something that a plan waits for.
    pub fn has_heard(&self, signal: Signal) -> bool {
        self.signals.binary_search(&signal).is_ok()
    }

    /// The last order that each unit below could not carry out, in order of unit.
    pub fn refusals(&self) -> &[Refusal] {
        &self.refusals
    }

    /// The last request of each kind from each unit below.
    pub fn requests(&self) -> &[Request] {
        &self.requests
    }

    /// The last word from an observer to `battery`.
    pub fn correction(&self, battery: UnitId) -> Option<&Correction> {
        self.corrections.iter().find(|one| one.splash.battery == battery)
    }

    /// The contaminated ground that it knows of.
    pub fn hazards(&self) -> &[Hazard] {
        &self.hazards
    }

    /// Takes in a report. Returns whether the picture changed.
    pub fn learn(&mut self, report: &Report) -> bool {
        match report {
            Report::Contact(news) => match self.tracks.binary_search_by_key(&news.id, |track| track.id) {
                Ok(index) => {
                    let before = self.tracks[index];
                    self.tracks[index].merge(news);
                    return self.tracks[index] != before;
                }
                Err(index) => self.tracks.insert(index, *news),
            },
            Report::Lost(id) => match self.tracks.binary_search_by_key(id, |track| track.id) {
                Ok(index) => {
                    self.tracks.remove(index);
                }
                Err(_) => return false,
            },
            Report::Status(news) => match self.friends.binary_search_by_key(&news.unit, |status| status.unit)
            {
                Ok(index) if self.friends[index].time > news.time => return false,
                Ok(index) => self.friends[index] = *news,
                Err(index) => self.friends.insert(index, *news),
            },
            Report::Void(unit) => {
                self.standings.retain(|standing| standing.unit != *unit);
                return self.friends.extract_if(.., |status| status.unit == *unit).count() > 0;
            }
            Report::BridgeDown(bridge) => return self.edits.drop_bridge(*bridge),
            Report::Obstacle(obstacle) => return self.edits.dig(*obstacle),
            Report::Ruin(building) => return self.edits.raze(*building),
            Report::Crossing(crossing) => return self.edits.open(*crossing),
            Report::Hazard(hazard) if self.hazards.contains(hazard) => return false,
            Report::Hazard(hazard) => self.hazards.push(*hazard),
            Report::Standing(news) => file(&mut self.standings, *news, |one| one.unit),
            Report::Request(news) => file(&mut self.requests, *news, |one| (one.unit, one.service)),
            Report::Correction(news) => file(&mut self.corrections, *news, |one| one.splash.battery),
            Report::Signal(signal) => match self.signals.binary_search(signal) {
                Ok(_) => return false,
                Err(index) => self.signals.insert(index, *signal),
            },
            Report::Refusal(news) => match self.refusals.binary_search_by_key(&news.unit, |one| one.unit) {
                Ok(index) => self.refusals[index].clone_from(news),
                Err(index) => self.refusals.insert(index, (**news).clone()),
            },
        }
        true
    }

    /// Drops the contacts last seen before `time`.
    pub fn forget_before(&mut self, time: Tick) {
        self.tracks.retain(|track| track.seen >= time);
    }
}

/// Puts `news` into a list that is in order of `key`, in place of whatever has the same key.
fn file<T, K: Ord>(list: &mut Vec<T>, news: T, key: impl Fn(&T) -> K) {
    match list.binary_search_by_key(&key(&news), key) {
        Ok(index) => list[index] = news,
        Err(index) => list.insert(index, news),
    }
}
