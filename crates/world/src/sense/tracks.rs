//! From what observers see to tracks in pictures. Only here is a track tied to its entity.

use defilade_base::{Draws, EntityId, SideId, TrackId, Vec2};
use defilade_model::{
    Acquisition, Affiliation, ArmsEvent, EventKind, KindId, Relation, Report, Setting, Track,
};
use defilade_terrain::MobilityClass;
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

/// A disguise is seen through from this share of the distance that a decoy is.
const DISGUISE_SHARE: f32 = 0.2;

/// What one sensor has made of one entity.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fix {
    pub(super) observer: EntityId,
    pub(super) target: EntityId,
    pub(super) level: Acquisition,
    pub(super) error_m: f32,
    /// Whether the way that it was found tells its side, whatever the level.
    pub(super) is_plain: bool,
    /// Whether it shows how the target moves, as a bearing on a sound or a signal does not.
    pub(super) shows_motion: bool,
}

impl World {
    pub(super) fn fix_of(
        &self,
        setting: &Setting,
        observer: EntityId,
        Sighting { target, level, .. }: Sighting,
    ) -> Fix {
        let range_m = self.entities.place(observer).distance(self.entities.motion[target.index()].at);
        Fix {
            shows_motion: true,
            observer,
            target,
            level,
            error_m: setting.catalog.perception.location_error * range_m,
            is_plain: false,
        }
    }

    /// Has a group identify an entity that one of its aggregate's has in sight.
    pub(crate) fn sight_plainly(
        &mut self,
        setting: &Setting,
        group: GroupId,
        observer: EntityId,
        target: EntityId,
    ) {
        let range_m = self.entities.place(observer).distance(self.entities.place(target));
        let (level, error_m) = (Acquisition::Identified, setting.catalog.perception.location_error * range_m);
        self.plot(
            setting,
            group,
            Fix { observer, target, level, error_m, is_plain: true, shows_motion: true },
        );
    }

    /// Puts a fix into its group's picture, and reports it if it is news or a report is due.
    pub(super) fn plot(&mut self, setting: &Setting, group: GroupId, fix: Fix) {
        let Fix { observer, target, level, error_m, .. } = fix;
        let side = self.groups[group.index()].info.side;
        let (id, best_yet) = self.track_books[side.index()].note(target, level);
        let (identity, motion) =
            (self.entities.identity[target.index()], self.entities.motion[target.index()]);
        let is_friend = self.relations.between(side, self.side_of(target)) == Relation::Friendly;
        let before = self.comms.group_pictures[group.index()].track(id).copied();
        if is_friend && before.is_none() {
            self.emit(motion.at, EventKind::Misidentified { observer, target });
        } else if best_yet && !is_friend {
            self.emit(motion.at, EventKind::Acquired { observer, target, track: id, level });
        }

        let (kind, guise) = (&setting.kinds[identity.kind], self.guise(setting, fix));
        let is_unmasked = kind.imitates.is_some() && guise.is_none();
        // The error is steady for one observer and target, so that it cannot be averaged away.
        let observer_key = self.entities.identity[observer.index()].key;
        let miss: Vec2 = Draws::new(self.seed, "locate").key(observer_key).key(identity.key).normal_pair();
        let track = Track {
            id,
            seen: self.now,
            at: setting.terrain.grid().clamp(motion.at + miss * error_m, 0.0),
            error_m,
            velocity: if fix.shows_motion { motion.velocity() } else { Vec2::ZERO },
            level,
            class: (level >= Acquisition::Classified).then_some(kind.equipment.mobility),
            kind: (level >= Acquisition::Recognized).then_some(guise.unwrap_or(identity.kind)),
            affiliation: self.affiliation(setting, side, fix, guise.unwrap_or(identity.kind)),
            // A decoy that is known for one is as good as a wreck.
            destroyed: self.seems_out(target) || (is_unmasked && kind.equipment.is_decoy()),
        };
        let was_fooled = |known: Track| {
            if kind.equipment.is_decoy() {
                !known.destroyed
            } else {
                known.affiliation == Affiliation::Neutral && track.affiliation == Affiliation::Hostile
            }
        };
        if is_unmasked && self.entities.is_alive(target) && before.is_some_and(was_fooled) {
            self.tell(motion.at, ArmsEvent::Unmasked { observer, target });
        }

        let picture = &mut self.comms.group_pictures[group.index()];
        picture.learn(&Report::Contact(track));
        // Its headquarters knows where its own units are, and would not take the report up.
        if let Some(&known) =
            picture.track(id).filter(|known| !is_friend && is_worth_telling(setting, known, before.as_ref()))
        {
            self.send_report(group, Report::Contact(known));
        }
    }

    /// What a decoy or a disguised fighter is taken for, unless it is seen through.
    fn guise(&self, setting: &Setting, Fix { observer, target, .. }: Fix) -> Option<KindId> {
        let (kind, rules) =
            (&setting.kinds[self.entities.identity[target.index()].kind], &setting.catalog.bystanders);
        let guise = kind.imitates.filter(|_| self.models.others)?;
        let plain_m = rules.unmasking_m * if kind.equipment.is_decoy() { 1.0 } else { DISGUISE_SHARE };
        let has_fired = self.entities.arms[target.index()]
            .fired
            .is_some_and(|time| self.now.since(time) <= rules.unmasked_s);
        (!has_fired && self.entities.place(observer).distance(self.entities.place(target)) > plain_m)
            .then_some(guise)
    }

    /// Whose a target seems to be, if it looks like `seeming`.
    fn affiliation(&self, setting: &Setting, side: SideId, fix: Fix, seeming: KindId) -> Affiliation {
        let (hostile, equipment) =
            (self.relations.hostile(side, self.side_of(fix.target)), &setting.kinds[seeming].equipment);
        let is_recognized = fix.level >= Acquisition::Recognized;
        // Where the only neutrals are civilians, whatever they could not be is the enemy.
        let is_military = || {
            let mut neutrals = self
                .sides()
                .filter(|&other| self.relations.between(side, other) == Relation::Neutral)
                .peekable();
            let is_odd = fix.level >= Acquisition::Classified
                && !matches!(equipment.mobility, MobilityClass::Foot | MobilityClass::Wheeled);
            (is_recognized || is_odd)
                && neutrals.peek().is_some()
                && neutrals.all(|other| self.scoring.is_civilian(other))
        };
        match (fix.level == Acquisition::Identified || fix.is_plain, hostile) {
            _ if equipment.civilian => {
                if is_recognized {
                    Affiliation::Neutral
                } else {
                    Affiliation::Unknown
                }
            }
            (true, true) => Affiliation::Hostile,
            (true, false) => Affiliation::Neutral,
            (false, true) if self.has_just_fired(setting, fix.target) || is_military() => {
                Affiliation::Hostile
            }
            (false, _) => Affiliation::Unknown,
        }
    }
}

/// Whether a contact is news against what was known `before`, or a report of it is due.
pub(crate) fn is_worth_telling(setting: &Setting, track: &Track, before: Option<&Track>) -> bool {
    let period_s = setting.catalog.doctrine.report_s;
    before.is_none_or(|known| {
        track.tells_more_than(known) || known.seen.0 / period_s != track.seen.0 / period_s
    })
}
