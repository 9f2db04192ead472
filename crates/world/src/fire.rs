//! Direct fire: aiming, reloading, ammunition and the chance to hit.

use defilade_base::{EntityId, Tick, TrackId};
use defilade_model::catalog::{MOST_WEAPONS, Shot};
use defilade_model::{Aspect, EventKind, Setting};
use defilade_terrain::fine::Subject;
use defilade_terrain::sight::{Sight, Spot};
use serde::{Deserialize, Serialize};

use crate::World;
use crate::effects::Round;

/// Less light than this through foliage leaves nothing to aim at.
const LEAST_LIGHT: f32 = 0.02;

/// The state of an entity's weapons.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Arms {
    pub(crate) rounds: [u16; MOST_WEAPONS],
    /// When each weapon is next ready.
    pub(crate) loaded: [Tick; MOST_WEAPONS],
    pub(crate) aim: Option<Aim>,
    pub(crate) fired: Option<Tick>,
    pub(crate) shot_at: Option<Tick>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Aim {
    pub(crate) target: EntityId,
    pub(crate) track: TrackId,
    pub(crate) weapon: u8,
    /// When the next shot can go.
    due: Tick,
}

impl World {
    pub(crate) fn take_aim(&mut self, setting: &Setting, shooter: EntityId, track: TrackId, weapon: u8) {
        let row = shooter.index();
        let book = &self.track_books[self.side_of(shooter).index()];
        let sighting = self.entities.sightings[row]
            .iter()
            .find(|sighting| book.track_of(sighting.target) == Some(track));
        let target = sighting.map(|sighting| sighting.target);
        let figures = setting.kinds[self.entities.identity[row].kind].weapons.get(usize::from(weapon));
        let arms = &mut self.entities.arms[row];
        if arms.aim.is_some_and(|aim| (aim.track, aim.weapon) == (track, weapon)) {
            return;
        }
        arms.aim = target.zip(figures).map(|(target, figures)| {
            let due = self.now.after(figures.aim_s).max(arms.loaded[usize::from(weapon)]);
            Aim { target, track, weapon, due }
        });
    }

    /// Fires every weapon that is aimed and ready.
    pub fn fire(&mut self, setting: &Setting) {
        for index in 0..self.groups.len() {
            for member in 0..self.groups[index].afield.len() {
                let shooter = self.groups[index].afield[member];
                if let Some(aim) = self.entities.arms[shooter.index()].aim.filter(|aim| aim.due <= self.now)
                    && self.shoot(setting, shooter, aim).is_none()
                {
                    self.entities.arms[shooter.index()].aim = None;
                }
            }
        }
    }

    /// How much of `target` shows to `observer`.
    #[inline]
    pub(crate) fn sight_between(&self, setting: &Setting, observer: EntityId, target: EntityId) -> Sight {
        let [from, to] = [observer, target].map(|id| {
            let motion = &self.entities.motion[id.index()];
            let equipment = &setting.kinds[self.entities.identity[id.index()].kind].equipment;
            (!motion.is_underground())
                .then(|| Spot::new(motion.at, equipment.height_at_speed_m(motion.speed_mps)))
        });
        let (Some(from), Some(to)) = (from, to) else { return Sight::HIDDEN };
        let sight = setting.terrain.edited(&self.edits).sight(from, to);
        if sight.light <= 0.0 {
            return sight;
        }
        let subject = self.subject(setting, target, to);
        setting.catalog.fine_ground.lessen(&setting.terrain, self.seed, from, subject, sight)
    }

    /// Leaves out the fine ground that other figures stand for: `still_soldier_exposure` for folds, and
    /// `still_contrast` for undergrowth.
    fn subject(&self, setting: &Setting, target: EntityId, top: Spot) -> Subject {
        let moving = self.entities.motion[target.index()].speed_mps > 0.0;
        let equipment = &setting.kinds[self.entities.identity[target.index()].kind].equipment;
        let mut subject = Subject::new(top);
        subject.among_folds = moving || !equipment.is_soldier();
        subject.among_undergrowth = moving || self.has_just_fired(setting, target);
        subject
    }

    /// The share of `target` that `shooter` can aim at, if any.
    pub(crate) fn line_of_fire(&self, setting: &Setting, shooter: EntityId, target: EntityId) -> Option<f32> {
        let sight = self.sight_between(setting, shooter, target);
        (sight.exposed > 0.0 && sight.light >= LEAST_LIGHT).then_some(sight.exposed)
    }

    /// Fires one shot or burst. Gives `None` if it cannot be fired.
    fn shoot(&mut self, setting: &Setting, shooter: EntityId, aim: Aim) -> Option<()> {
        let (entities, slot) = (&self.entities, usize::from(aim.weapon));
        let [firer, victim] = [shooter, aim.target].map(|id| entities.identity[id.index()]);
        let [from, to] = [shooter, aim.target].map(|id| entities.motion[id.index()]);
        let weapon = &setting.kinds[firer.kind].weapons[slot];
        let rounds_left = entities.arms[shooter.index()].rounds[slot].checked_sub(weapon.burst)?;
        if !entities.damage[shooter.index()].can_fire() || entities.carrier[aim.target.index()].is_some() {
            return None;
        }

        let (target, effects) = (&setting.kinds[victim.kind].equipment, &setting.catalog.effects);
        let (to_shooter, range_m) = (from.at - to.at).normalize_and_length();
        let exposed = self.line_of_fire(setting, shooter, aim.target)?
            * effects.exposure(target, to.speed_mps, setting.terrain.surface_at(to.at));
        let shooter_moving = from.speed_mps > 0.0;
        if !weapon.reaches(range_m) || (shooter_moving && weapon.moving_dispersion_mrad.is_none()) {
            return None;
        }
        let aspect = Aspect::facing(to.heading, to_shooter);
        let shot = Shot { target, range_m, aspect, exposed, target_speed_mps: to.speed_mps, shooter_moving };
        if self.draws("hit").key(firer.key).key(victim.key).chance(weapon.hit_chance(&shot, effects)) {
            let lands = self.now.after((range_m / weapon.speed_mps + 0.5) as u32);
            self.rounds.push(Round { shooter, target: aim.target, weapon: aim.weapon, from: from.at, lands });
        }

        let (now, due) = (self.now, self.now.after(weapon.reload_s));
        let arms = &mut self.entities.arms[shooter.index()];
        (arms.rounds[slot], arms.loaded[slot]) = (rounds_left, due);
        (arms.aim, arms.fired) = (Some(Aim { due, ..aim }), Some(now));
        self.entities.arms[aim.target.index()].shot_at = Some(now);
        self.group_mut(shooter).fired = Some(now);
        self.emit(
            from.at,
            EventKind::DirectFire { shooter, target: aim.target, weapon: aim.weapon, range_m },
        );
        Some(())
    }
}
