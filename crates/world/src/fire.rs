//! Direct fire and fire at the ground: aiming, reloading, ammunition and the chance to hit.

use defilade_base::{EntityId, Tick, TrackId, Vec2, math};
use defilade_model::catalog::{MOST_WEAPONS, Shot, Weapon};
use defilade_model::{ArmsEvent, Aspect, Damage, EventKind, Mishap, Setting};

use defilade_terrain::sight::Spot;
use serde::{Deserialize, Serialize};

use crate::World;
use crate::condition::Fright;
use crate::effects::{Cause, Round};

/// A gunner who misjudges the range can waste a shot up to this many times the weapon's range away.
const LONGEST_TRY: f32 = 1.3;
/// Fire at a piece of ground is felt over this many times the beaten zone.
const RAKED_ZONES: f32 = 2.5;
/// It comes this many times as slowly as aimed fire.
const RAKING_DELAY: f32 = 1.5;
/// It is aimed this high, and needs a line of sight to there.
const RAKING_HEIGHT_M: f32 = 2.0;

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

/// Fire at a piece of ground, for whenever there is no target.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Rake {
    pub(crate) at: Vec2,
    weapon: u8,
    due: Tick,
}

/// `seconds` as a crew takes them whose times are multiplied by `delay`.
fn slowed(seconds: u32, delay: f32) -> u32 {
    (seconds as f32 * delay + 0.5) as u32
}

impl World {
    pub(crate) fn take_up_raking(&mut self, setting: &Setting, shooter: EntityId, at: Vec2, weapon: u8) {
        let row = shooter.index();
        let figures = setting.kinds[self.entities.identity[row].kind].weapons.get(usize::from(weapon));
        let laid =
            self.entities.condition[row].rake.filter(|rake| rake.weapon == weapon).map(|rake| rake.due);
        self.entities.condition[row].rake = figures.map(|figures| {
            let loaded = self.entities.arms[row].loaded[usize::from(weapon)];
            Rake { at, weapon, due: laid.unwrap_or(self.now.after(figures.aim_s).max(loaded)) }
        });
    }

    pub(crate) fn take_aim(&mut self, setting: &Setting, shooter: EntityId, track: TrackId, weapon: u8) {
        let row = shooter.index();
        let book = &self.track_books[self.side_of(shooter).index()];
        let sighting = self.entities.sightings[row]
            .iter()
            .find(|sighting| book.track_of(sighting.target) == Some(track));
        let target = sighting.map(|sighting| sighting.target);
        let figures = setting.kinds[self.entities.identity[row].kind].weapons.get(usize::from(weapon));
        let condition = &mut self.entities.condition[row];
        condition.rake = None;
        let (arms, delay) = (&mut self.entities.arms[row], condition.performance.delay);
        if arms.aim.is_some_and(|aim| (aim.track, aim.weapon) == (track, weapon)) {
            return;
        }
        arms.aim = target.zip(figures).map(|(target, figures)| {
            let due = self.now.after(slowed(figures.aim_s, delay)).max(arms.loaded[usize::from(weapon)]);
            Aim { target, track, weapon, due }
        });
    }

    /// Fires every weapon that is aimed and ready.
    pub fn fire(&mut self, setting: &Setting) {
        if self.is_all_closed() {
            return;
        }
        for index in 0..self.groups.len() {
            // From the last, since one that is itself its round leaves the list.
            for member in (0..self.groups[index].afield.len()).rev() {
                let shooter = self.groups[index].afield[member];
                if let Some(aim) = self.entities.arms[shooter.index()].aim.filter(|aim| aim.due <= self.now)
                    && self.shoot(setting, shooter, aim).is_none()
                {
                    self.entities.arms[shooter.index()].aim = None;
                }
                if let Some(rake) =
                    self.entities.condition[shooter.index()].rake.filter(|rake| rake.due <= self.now)
                {
                    self.entities.condition[shooter.index()].rake = None;
                    self.rake(setting, shooter, rake);
                }
            }
        }
    }

    /// Fires one shot or burst. Gives `None` if it cannot be fired.
    fn shoot(&mut self, setting: &Setting, shooter: EntityId, aim: Aim) -> Option<()> {
        let (entities, slot) = (&self.entities, usize::from(aim.weapon));
        let [firer, victim] = [shooter, aim.target].map(|id| entities.identity[id.index()]);
        let [from, to] = [shooter, aim.target].map(|id| entities.motion[id.index()]);
        let weapon = &setting.kinds[firer.kind].weapons[slot];
        let is_gone = entities.carrier[aim.target.index()].is_some()
            || entities.condition[aim.target.index()].surrendered;
        if is_gone
            || !self.can_fire(shooter, weapon, slot)
            || !weapon.engages(&setting.kinds[victim.kind].equipment)
        {
            return None;
        }

        let (target, effects) = (&setting.kinds[victim.kind].equipment, &setting.catalog.effects);
        let (to_shooter, level_m) = (from.at - to.at).normalize_and_length();
        let range_m = Vec2::new(level_m, from.above_ground_m() - to.above_ground_m()).length();
        let exposed = self.line_of_fire(setting, shooter, aim.target)?;
        let building = to.berth.map(|berth| berth.building);
        let exposed = match building {
            Some(id) => setting.catalog.towns.reach(weapon, setting.terrain.material(id), range_m, exposed),
            None => exposed * effects.exposure(target, to.speed_mps, setting.terrain.surface_at(to.at)),
        };
        let shooter_moving = from.speed_mps > 0.0;
        let farthest_m = weapon.range_m * if self.realism.profile { LONGEST_TRY } else { 1.0 };
        if !(weapon.min_range_m..=farthest_m).contains(&range_m) {
            return None;
        }
        let aspect = Aspect::facing(to.heading, to_shooter);
        let shot = Shot { target, range_m, aspect, exposed, target_speed_mps: to.speed_mps, shooter_moving };
        let backup = if entities.kit[shooter.index()].sensor_out { effects.backup_sight } else { 1.0 };
        let scatter = entities.condition[shooter.index()].performance.scatter / backup;
        let hit_chance = weapon.hit_chance_at(&shot, effects, scatter);
        if self.draws("hit").key(firer.key).key(victim.key).chance(hit_chance) {
            let lands = self.now.after((range_m / weapon.speed_mps + 0.5) as u32);
            self.rounds.push(Round { shooter, target: aim.target, weapon: aim.weapon, from: from.at, lands });
        }

        let due = self.spend(shooter, weapon, slot, 1.0);
        self.entities.arms[shooter.index()].aim = Some(Aim { due, ..aim });
        let rules = &setting.catalog.friction;
        let spread_m = weapon.dispersion_mrad * scatter * range_m / 1000.0;
        let near_m = rules.near_miss_m + weapon.blast_m;
        let closeness =
            1.0 - math::exp(-f32::from(weapon.burst) * near_m * near_m / (2.0 * spread_m * spread_m));
        let fright = Fright { weapon, from: from.at, mark: to.at, closeness, reach_m: rules.beaten_zone_m };
        self.frighten_group(setting, victim.group.index(), fright);
        let is_one_way = weapon.one_way;
        let Aim { target, weapon, .. } = aim;
        if to.is_airborne() {
            self.tell(from.at, ArmsEvent::AirDefenseFire { shooter, target, weapon, range_m });
        } else {
            self.emit(from.at, EventKind::DirectFire { shooter, target, weapon, range_m });
        }
        if let Some(building) = building {
            self.strike_building(setting, self.blow(setting, shooter, weapon), building, range_m);
        }
        if is_one_way {
            self.harm(setting, Cause::Mishap(Mishap::Expended, None), shooter, Damage::Destroyed);
        }
        Some(())
    }

    /// Fires one shot or burst at a piece of ground, if it can be, and makes ready for the next.
    fn rake(&mut self, setting: &Setting, shooter: EntityId, rake: Rake) {
        let (identity, motion) =
            (self.entities.identity[shooter.index()], self.entities.motion[shooter.index()]);
        let (kind, slot) = (&setting.kinds[identity.kind], usize::from(rake.weapon));
        let weapon = &kind.weapons[slot];
        let bears = weapon.reaches(motion.at.distance(rake.at))
            && self.sight_of_spot(setting, shooter, Spot::new(rake.at, RAKING_HEIGHT_M)).exposed > 0.0;
        if !bears || motion.is_hidden() || weapon.indirect.is_some() || !self.can_fire(shooter, weapon, slot)
        {
            return;
        }
        let due = self.spend(shooter, weapon, slot, RAKING_DELAY);
        self.entities.condition[shooter.index()].rake = Some(Rake { due, ..rake });
        let reach_m = RAKED_ZONES * setting.catalog.friction.beaten_zone_m;
        let fright = Fright { weapon, from: motion.at, mark: rake.at, closeness: 1.0, reach_m };
        for index in self.indices_near(rake.at, reach_m).collect::<Vec<_>>() {
            let group = &self.groups[index];
            if index != identity.group.index() && group.center.distance(rake.at) <= group.radius_m + reach_m {
                self.frighten_group(setting, index, fright);
            }
        }
        self.emit(motion.at, EventKind::AreaFire { shooter, weapon: rake.weapon, aim: rake.at });
        if let Some(building) =
            setting.terrain.building_at(rake.at + (rake.at - motion.at).normalize_or_zero())
        {
            let blow = self.blow(setting, shooter, rake.weapon);
            self.strike_building(setting, blow, building, motion.at.distance(rake.at));
        }
    }

    fn frighten_group(&mut self, setting: &Setting, index: usize, fright: Fright) {
        for member in 0..self.groups[index].afield.len() {
            self.frighten(setting, self.groups[index].afield[member], fright);
        }
    }

    pub(crate) fn can_fire(&self, shooter: EntityId, weapon: &Weapon, slot: usize) -> bool {
        let (entities, row) = (&self.entities, shooter.index());
        entities.arms[row].rounds[slot] >= weapon.burst
            && entities.damage[row].can_fire()
            && !entities.condition[row].performance.down
            && !entities.kit[row].is_adrift
            && !entities.motion[row].is_away()
            && (entities.motion[row].speed_mps == 0.0
                || weapon.moving_dispersion_mrad.is_some()
                || (weapon.indirect.is_some() && entities.motion[row].is_airborne()))
    }

    /// Uses up one shot or burst, and gives the time of the next, which comes `delay` times as late as it could.
    pub(crate) fn spend(&mut self, shooter: EntityId, weapon: &Weapon, slot: usize, delay: f32) -> Tick {
        let condition = &mut self.entities.condition[shooter.index()];
        let due = self.now.after(slowed(weapon.reload_s, delay * condition.performance.delay).max(1));
        condition.shots = condition.shots.saturating_add(1);
        let arms = &mut self.entities.arms[shooter.index()];
        (arms.rounds[slot], arms.loaded[slot]) = (arms.rounds[slot] - weapon.burst, due);
        arms.fired = Some(self.now);
        self.group_mut(shooter).fired = Some(self.now);
        due
    }
}
