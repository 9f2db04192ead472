//! Shells, rockets and bombs: where they fall, and what they do there.

use defilade_base::{Draws, EntityId, Tick, UnitId, Vec2, math};
use defilade_model::catalog::{Equipment, Fires, Indirect, Payload, Weapon};
use defilade_model::{ArmsEvent, Aspect, Obstacle, Relation, Setting, Splash};
use defilade_terrain::sight::Spot;
use defilade_terrain::{Ditch, ObstacleKind, Structure, Surface};
use serde::{Deserialize, Serialize};

use crate::World;
use crate::condition::Fright;
use crate::effects::{Blow, Round};

/// A shell is felt over this many lethal radii, and at its middle like this many near misses.
const FELT_RADII: f32 = 4.0;
const SHOCK: f32 = 3.0;
/// An observer sees a burst that rises this high, and judges it against the target this many times as well as he
/// judges places.
const BURST_M: f32 = 15.0;
const JUDGING: f32 = 3.0;

/// One shell in flight.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Shell {
    shooter: EntityId,
    weapon: u8,
    aim: Vec2,
    falls: Vec2,
    lands: Tick,
    observer: Option<UnitId>,
}

/// A flare that is burning.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Flare {
    pub(crate) at: Vec2,
    pub(crate) radius_m: f32,
    pub(crate) until: Tick,
}

/// How a target lies when a shell falls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Posture {
    pub is_moving: bool,
    pub is_prone: bool,
    pub dug: f32,
    pub surface: Surface,
    /// The share of the lethal area that a building leaves, in place of the surface's.
    pub walls: Option<f32>,
}

/// Carleton's damage function: the chance of serious harm at `distance_m` is `exp(-r² / (R² v))`, where `v` is the
/// share of the lethal area that the target's posture, cover and armor leave.
pub(crate) fn harm_chance(
    rules: &Fires,
    weapon: &Weapon,
    radius_m: f32,
    target: &Equipment,
    posture: Posture,
    distance_m: f32,
) -> f32 {
    let cover = posture.walls.or(rules.cover.get(&posture.surface).copied()).unwrap_or(1.0)
        * (1.0 - (1.0 - rules.dug_in_exposure) * posture.dug);
    let (lethality, exposure) = match posture {
        _ if !target.is_soldier() => (
            weapon.vehicle_harm,
            rules.vehicle_exposure * weapon.harm_chance(target, Aspect::Side, 0.0)
                / weapon.vehicle_harm.max(f32::EPSILON),
        ),
        Posture { is_moving: true, .. } => (weapon.soldier_harm, 1.0),
        Posture { is_prone: true, .. } => (weapon.soldier_harm, rules.prone_exposure),
        _ => (weapon.soldier_harm, rules.halted_exposure),
    };
    // No cover or armor keeps out a direct hit.
    let area_m2 =
        (radius_m * radius_m * exposure * cover).max(target.length_m * target.width_m / std::f32::consts::PI);
    lethality * math::exp(-distance_m * distance_m / area_m2)
}

impl World {
    /// Fires one shell, salvo or bomb at `aim`, if it can be. The rounds of one mission share an error.
    pub(crate) fn shell(
        &mut self,
        setting: &Setting,
        shooter: EntityId,
        slot: u8,
        aim: Vec2,
        (mission, observer): (Tick, Option<UnitId>),
    ) {
        let (identity, from) =
            (self.entities.identity[shooter.index()], self.entities.motion[shooter.index()]);
        let (range_m, rules) = (from.at.distance(aim), &setting.catalog.fires);
        let weapon = setting.kinds[identity.kind].weapons.get(usize::from(slot));
        let Some(weapon) = weapon.filter(|weapon| weapon.indirect.is_some() && weapon.reaches(range_m))
        else {
            return;
        };
        let is_loaded = self.entities.arms[shooter.index()].loaded[usize::from(slot)] <= self.now;
        if !is_loaded || from.is_hidden() || !self.can_fire(shooter, weapon, slot.into()) {
            return;
        }
        let bias = rules.bias + rules.wind_bias * self.sky.conditions.weather.wind_mps;
        let mut shared = Draws::new(self.seed, "mission")
            .key(self.groups[identity.group.index()].info.key)
            .key(mission.0.into());
        let middle = aim + shared.normal_pair() * bias * range_m;
        let spread_m =
            weapon.dispersion_mrad * self.entities.condition[shooter.index()].performance.scatter * range_m
                / 1000.0;
        let (mut draws, lands) =
            (self.draws("shell").key(identity.key), self.now.after((range_m / weapon.speed_mps) as u32 + 1));
        for number in 0..u32::from(weapon.burst) {
            let falls = setting.terrain.grid().clamp(middle + draws.normal_pair() * spread_m, 0.0);
            self.shells.push(Shell {
                shooter,
                weapon: slot,
                aim,
                falls,
                lands: lands.after(number),
                observer,
            });
        }
        self.spend(shooter, weapon, slot.into(), 1.0);
        self.tell(from.at, ArmsEvent::IndirectFire { shooter, weapon: slot, aim });
        if !from.is_airborne() {
            self.locate_gun(setting, shooter, range_m, weapon.burst);
        }
    }

    /// Lands the shells whose time of flight is up.
    pub(crate) fn land_shells(&mut self, setting: &Setting) {
        let now = self.now;
        for shell in self.shells.extract_if(.., |shell| shell.lands <= now).collect::<Vec<_>>() {
            let Shell { shooter, falls, .. } = shell;
            let weapon = &setting.kinds[self.entities.identity[shooter.index()].kind].weapons
                [usize::from(shell.weapon)];
            let Some(load @ Indirect { payload, radius_m, .. }) = weapon.indirect else { continue };
            let mut until = now.after(load.lasts_s.unwrap_or(0));
            match payload {
                Payload::Smoke => {
                    until =
                        self.raise_cloud(setting, Some(shooter), (falls, radius_m), until.since(now), false)
                }
                Payload::Illumination => self.flares.push(Flare { at: falls, radius_m, until }),
                Payload::Guided => self.steer_shell(setting, shell, radius_m),
                _ => self.burst(setting, shell, load),
            }
            self.tell(falls, ArmsEvent::Impact { shooter, payload, radius_m, until });
            self.show_splash(setting, shell);
        }
    }

    fn burst(&mut self, setting: &Setting, shell: Shell, load: Indirect) {
        self.scatter_fragments(setting, self.blow(setting, shell.shooter, shell.weapon), load, shell.falls);
        if let Some(width_m) = load.crater_m {
            self.crater_road(setting, shell, width_m);
        }
    }

    /// Has an explosive shell do its harm.
    pub(crate) fn scatter_fragments(&mut self, setting: &Setting, blow: Blow, load: Indirect, falls: Vec2) {
        let (Blow { weapon, cause, key, .. }, reach_m) = (blow, FELT_RADII * load.radius_m);
        for id in self.afield_near(falls, reach_m, |_| true) {
            let (motion, identity) = (self.entities.motion[id.index()], self.entities.identity[id.index()]);
            if motion.is_airborne() || self.leave_to_owner(cause, id) {
                continue;
            }
            let posture = Posture {
                is_moving: motion.speed_mps > 0.0,
                is_prone: self.entities.condition[id.index()].performance.down,
                dug: self.fieldwork(id).dug,
                surface: setting.terrain.surface_at(motion.at),
                walls: self.shelter(setting, id).map(|building| {
                    let fragments = setting.catalog.towns.walls(setting.terrain.material(building)).fragments;
                    let is_hit = setting.terrain.building(building).footprint.contains(falls);
                    if is_hit { fragments.sqrt() } else { fragments }
                }),
            };
            let chance = harm_chance(
                &setting.catalog.fires,
                weapon,
                load.radius_m,
                self.equipment(setting, id),
                posture,
                motion.at.distance(falls),
            );
            self.frighten(
                setting,
                id,
                Fright { weapon, from: falls, mark: falls, closeness: SHOCK, reach_m },
            );
            self.group_mut(id).affairs.shelled = Some(self.now);
            let mut draws = self.draws("burst").key(key).key(identity.key).key(falls.x.to_bits().into());
            if draws.chance(chance) {
                self.wound(setting, cause, id, Aspect::Side, draws.uniform());
            } else if !self.equipment(setting, id).is_soldier() && motion.at.distance(falls) <= load.radius_m
            {
                self.impair(setting, cause, id, draws.uniform() / weapon.vehicle_harm);
            }
        }
        self.burst_on_aggregates(setting, blow, falls);
        self.blast_buildings(setting, blow, falls, load.radius_m);
    }

    /// A bomb that falls on a road cuts it, and one on a bridge drops it.
    fn crater_road(&mut self, setting: &Setting, Shell { shooter, falls, .. }: Shell, width_m: f32) {
        let roads = setting.terrain.roads_near(falls, width_m / 2.0);
        let mut is_cut = false;
        for road in roads {
            match setting.terrain.road(road).structure {
                Structure::Bridge => self.fell_bridge(setting, road),
                structure => is_cut |= structure == Structure::Ground,
            }
        }
        if is_cut {
            let shape = Ditch::of(ObstacleKind::Crater, falls, falls + Vec2::X, width_m);
            self.add_obstacle(Obstacle {
                shape,
                side: Some(self.side_of(shooter)),
                known_to: Vec::new(),
                mines_per_m: 0.0,
            });
            self.tell(falls, ArmsEvent::ObstacleMade { entity: shooter, obstacle: shape });
        }
    }

    /// Brings a guided round down on one of the enemy's vehicles within its reach that a friend has in sight.
    fn steer_shell(&mut self, setting: &Setting, shell: Shell, reach_m: f32) {
        let Shell { shooter, weapon, falls, lands, .. } = shell;
        let side = self.side_of(shooter);
        let friends = self
            .groups
            .iter()
            .filter(|group| self.relations.between(side, group.info.side) == Relation::Friendly);
        let is_marked = |target: EntityId| {
            friends
                .clone()
                .flat_map(|group| &group.afield)
                .any(|id| self.entities.sightings[id.index()].holds(target))
        };
        let mut targets = self.afield_near(falls, reach_m, |other| self.relations.hostile(side, other));
        targets.retain(|&id| {
            !self.equipment(setting, id).is_soldier() && self.entities.is_grounded(id) && is_marked(id)
        });
        let mut draws = self.draws("steer").key(self.entities.identity[shooter.index()].key);
        if let Some(&target) = targets
            .get(draws.index(targets.len()))
            .filter(|_| draws.chance(setting.catalog.fires.guided_hit_chance))
        {
            // A roof is as thin as a rear.
            self.strike(setting, Round { shooter, target, weapon, from: falls, lands }, Aspect::Rear, 0.0);
        }
    }

    /// Shows an adjusting round to its observer, if anyone of that unit sees it.
    fn show_splash(&mut self, setting: &Setting, shell: Shell) {
        let Some(group) = shell.observer.and_then(|unit| self.group_of(unit)) else { return };
        let sees =
            |&&id: &&EntityId| self.sight_of_spot(setting, id, Spot::new(shell.falls, BURST_M)).light > 0.0;
        let Some(&observer) = self.groups[group.index()].afield.iter().find(sees) else { return };
        let identity = self.entities.identity[shell.shooter.index()];
        let error_m = setting.catalog.perception.location_error
            * self.entities.place(observer).distance(shell.falls)
            / JUDGING;
        let miss = shell.falls - shell.aim + self.draws("splash").key(identity.key).normal_pair() * error_m;
        let battery = self.groups[identity.group.index()].info.unit;
        self.groups[group.index()].affairs.splash = Some(Splash { battery, time: self.now, miss });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn harm_falls_with_distance_posture_cover_and_armor_as_carleton_has_it() {
        let catalog = defilade_scenario::bundled_catalog();
        let standing =
            Posture { is_moving: true, is_prone: false, dug: 0.0, surface: Surface::Open, walls: None };
        let chance = |name: &str, posture, distance_m| {
            harm_chance(
                &catalog.fires,
                &catalog.weapons["howitzer-shell"],
                28.0,
                &catalog.equipment[name],
                posture,
                distance_m,
            )
        };
        let halted = Posture { is_moving: false, ..standing };
        let cases = [
            ("rifleman", standing, 28.0, math::exp(-1.0)),
            ("rifleman", standing, 56.0, math::exp(-4.0)),
            ("rifleman", halted, 28.0, math::exp(-2.0)),
            ("rifleman", Posture { is_prone: true, ..halted }, 28.0, math::exp(-4.0)),
            ("rifleman", Posture { dug: 1.0, ..halted }, 14.0, math::exp(-5.0)),
            ("rifleman", Posture { surface: Surface::BuiltUp, ..standing }, 14.0, math::exp(-0.25 / 0.35)),
            ("truck", halted, 28.0, 0.6 * math::exp(-2.5)),
            ("tank", halted, 0.0, 0.6),
            ("tank", halted, 5.0, 0.6 * math::exp(-25.0 * std::f32::consts::PI / (7.5 * 3.5))),
        ];
        for (name, posture, distance_m, expected) in cases {
            assert!(
                (chance(name, posture, distance_m) / expected - 1.0).abs() < 1e-3,
                "{name} {posture:?} {distance_m}"
            );
        }
    }
}
