//! From what observers see to tracks in pictures. Only here is a track tied to its entity.

use defilade_base::{EntityId, TrackId, Vec2};
use defilade_model::{Acquisition, Affiliation, EventKind, Relation, Report, Setting, Track};
use serde::{Deserialize, Serialize};

use super::look::Sighting;
use crate::{GroupId, World};

/// One side's numbers for the entities that it has seen.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct TrackBook {
    /// By entity: its track, and the best that anyone of the side has made it out.
    entries: Vec<Option<(TrackId, Acquisition)>>,
    count: u32,
}

impl TrackBook {
    #[inline]
    pub(crate) fn track_of(&self, entity: EntityId) -> Option<TrackId> {
        self.entries.get(entity.index()).copied().flatten().map(|(track, _)| track)
    }

    /// Gives the entity's track, and whether `level` is the best yet.
    fn note(&mut self, entity: EntityId, level: Acquisition) -> (TrackId, bool) {
        if entity.index() >= self.entries.len() {
            self.entries.resize(entity.index() + 1, None);
        }
        match &mut self.entries[entity.index()] {
            Some((track, best)) => (*track, std::mem::replace(best, level.max(*best)) < level),
            entry @ None => {
                self.count += 1;
                (entry.insert((TrackId(self.count), level)).0, true)
            }
        }
    }
}

impl World {
    /// Puts a sighting into its group's picture, and reports it if it is news or a report is due.
    pub(super) fn plot(&mut self, setting: &Setting, group: GroupId, observer: EntityId, sighting: Sighting) {
        let Sighting { target, level, .. } = sighting;
        let side = self.groups[group.index()].info.side;
        let (id, best_yet) = self.track_books[side.index()].note(target, level);
        let (identity, motion) =
            (self.entities.identity[target.index()], self.entities.motion[target.index()]);
        let is_friend = self.relations.between(side, self.side_of(target)) == Relation::Friendly;
        if is_friend && self.comms.group_pictures[group.index()].track(id).is_none() {
            self.emit(motion.at, EventKind::Misidentified { observer, target });
        } else if best_yet && !is_friend {
            self.emit(motion.at, EventKind::Acquired { observer, target, track: id, level });
        }

        let hostile = self.relations.hostile(side, self.side_of(target));
        let affiliation = match (level == Acquisition::Identified, hostile) {
            (true, true) => Affiliation::Hostile,
            (true, false) => Affiliation::Neutral,
            (false, true) if self.has_just_fired(setting, target) => Affiliation::Hostile,
            (false, _) => Affiliation::Unknown,
        };
        let error_m =
            setting.catalog.perception.location_error * self.entities.place(observer).distance(motion.at);
        // The error is steady for one observer and target, so that it cannot be averaged away.
        let observer_key = self.entities.identity[observer.index()].key;
        let miss: Vec2 =
            defilade_base::Draws::new(self.seed, "locate").key(observer_key).key(identity.key).normal_pair();
        let track = Track {
            id,
            seen: self.now,
            at: setting.terrain.grid().clamp(motion.at + miss * error_m, 0.0),
            error_m,
            velocity: motion.velocity(),
            level,
            class: (level >= Acquisition::Classified)
                .then_some(setting.kinds[identity.kind].equipment.mobility),
            kind: (level >= Acquisition::Recognized).then_some(identity.kind),
            affiliation,
            destroyed: self.seems_out(target),
        };

        let (picture, period_s) =
            (&mut self.comms.group_pictures[group.index()], setting.catalog.doctrine.report_s);
        let worth_telling = (picture.track(id)).is_none_or(|known| {
            track.tells_more_than(known) || known.seen.0 / period_s != track.seen.0 / period_s
        });
        picture.learn(&Report::Contact(track));
        // Its headquarters knows where its own units are, and would not take the report up.
        if worth_telling
            && !is_friend
            && let Some(&known) = picture.track(id)
        {
            self.send_report(group, Report::Contact(known));
        }
    }
}
