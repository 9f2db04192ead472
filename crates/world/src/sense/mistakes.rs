//! Taking friends for strangers.

use defilade_base::{Draws, Vec2};
use defilade_model::{Acquisition, Relation, Setting};

use super::Sightings;
use crate::groups::Group;
use crate::{GroupId, World};

/// A mistake is made, and put right, by the minute.
const SPELL_S: u32 = 60;
/// Friends nearer than this are never mistaken.
const PLAIN_M: f32 = 400.0;
/// A friend is mistaken only within about 35 degrees of the direction of the enemy.
const TOWARD_ENEMY_COSINE: f32 = 0.82;

impl World {
    /// The friendly group that a group with the `cues` in its sights takes for strangers in this minute.
    pub(super) fn mistaken(&self, setting: &Setting, group: &Group, cues: &[GroupId]) -> Option<GroupId> {
        let is_friend =
            |other: &Group| self.relations.between(group.info.side, other.info.side) == Relation::Friendly;
        let enemy = cues.iter().map(|id| &self.groups[id.index()]).find(|other| !is_friend(other))?;
        let confusion = self.entities.condition[group.afield.first()?.index()].performance.confusion;
        let mut draws =
            Draws::new(self.seed, "mistake").key(group.info.key).key((self.now.0 / SPELL_S).into());
        draws.chance(confusion * setting.catalog.friction.mistaken_identity).then_some(())?;

        let toward = (enemy.center - group.center).normalize_or(Vec2::Y);
        let candidates = self.groups.iter().enumerate().filter(|(_, other)| {
            let (way, range_m) = (other.center - group.center).normalize_and_length();
            is_friend(other)
                && !other.afield.is_empty()
                && (PLAIN_M..=group.sight_m).contains(&range_m)
                && way.dot(toward) >= TOWARD_ENEMY_COSINE
        });
        let off_m = |other: &Group| other.center.distance(enemy.center);
        candidates.min_by(|a, b| off_m(a.1).total_cmp(&off_m(b.1))).map(|(index, _)| GroupId::at(index))
    }

    /// Lets go of the friends in `held` that have been identified, or are no longer `mistaken`.
    pub(super) fn know_friends(&self, group: &Group, mistaken: Option<GroupId>, held: &mut Sightings) {
        for slot in &mut held.0 {
            slot.take_if(|sighting| {
                let theirs = self.entities.identity[sighting.target.index()].group;
                let side = self.groups[theirs.index()].info.side;
                self.relations.between(group.info.side, side) == Relation::Friendly
                    && (Some(theirs) != mistaken || sighting.level == Acquisition::Identified)
            });
        }
    }
}
