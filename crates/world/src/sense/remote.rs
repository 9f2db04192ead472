//! Radars, listening posts and direction finders: sensors that give a place, and no image.

use defilade_base::{EntityId, Vec2, math};
use defilade_model::catalog::{Band, Sensor, Watch};
use defilade_model::{Acquisition, ArmsEvent, Conditions, Relation, Setting};
use defilade_terrain::sight::Spot;

use super::tracks::Fix;
use super::{ROUND_S, optics};
use crate::groups::Group;
use crate::{GroupId, World};

/// The weather takes as much off a range as it would off light over this distance.
const WEATHERED_M: f32 = 1000.0;
/// A radar sees through foliage that leaves more light than this.
const LEAST_LIGHT: f32 = 0.3;
/// A radar finds a soldier at this share of its range, and a listening post hears a gun at this many times its own.
const SOLDIER_REACH: f32 = 0.4;
const GUN_REACH: f32 = 3.0;
/// A shell is picked up at this share of its range above its gun.
const SHELL_RISE: f32 = 0.1;
/// A radar or a jammer is found this many times as quickly as a radio.
const EMITTER_RATE: f32 = 4.0;
/// A radio can be found for this long after it has sent.
const TRANSMISSION_S: u32 = 12;

/// The range that the weather leaves a sensor: `R / (1 + 1 km × extinction + loss × wind)`.
fn reach_m(setting: &Setting, sensor: &Sensor, conditions: &Conditions) -> f32 {
    let rules = &setting.catalog.elements;
    let loss = rules.bands.get(&sensor.band).map_or(0.0, |loss| {
        WEATHERED_M * optics::extinction(rules, loss, conditions) + loss.wind * conditions.weather.wind_mps
    });
    sensor.range_m / (1.0 + loss)
}

/// One sensor at work.
#[derive(Clone, Copy)]
struct Post<'a> {
    id: EntityId,
    sensor: &'a Sensor,
    spot: Spot,
    reach_m: f32,
}

impl Post<'_> {
    fn fix(self, target: EntityId, at: Vec2, level: Acquisition, is_plain: bool) -> Fix {
        let error_m = self.spot.at.distance(at) / (1000.0 * self.sensor.cycles_per_mrad);
        Fix {
            observer: self.id,
            target,
            level,
            error_m,
            is_plain,
            shows_motion: self.sensor.band == Band::Radar,
        }
    }
}

impl World {
    pub(crate) fn switch_emitters(&mut self, id: EntityId, is_on: bool) {
        if std::mem::replace(&mut self.entities.kit[id.index()].is_silent, !is_on) == is_on {
            self.tell(self.entities.place(id), ArmsEvent::Emitting { entity: id, is_on });
        }
    }

    /// Whether an entity's radars and jammers are at work: switched on, whole, and halted or in the air.
    pub(crate) fn is_emitting(&self, id: EntityId) -> bool {
        !self.entities.kit[id.index()].is_silent && self.is_set_up(id)
    }

    fn is_set_up(&self, id: EntityId) -> bool {
        let motion = &self.entities.motion[id.index()];
        self.entities.is_afield(id)
            && !self.is_closed(self.group_with(id))
            && !self.entities.kit[id.index()].sensor_out
            && !motion.is_hidden()
            && (motion.speed_mps == 0.0 || motion.is_airborne())
    }

    fn posts<'a>(&self, setting: &'a Setting, id: EntityId) -> impl Iterator<Item = Post<'a>> {
        let sensors = setting.kinds[self.entities.identity[id.index()].kind].detectors.iter();
        let works = move |sensor: &&Sensor| {
            if sensor.band == Band::Radar { self.is_emitting(id) } else { self.is_set_up(id) }
        };
        sensors.filter(works).map(move |sensor| Post {
            id,
            sensor,
            spot: self.top_of(setting, id),
            reach_m: reach_m(setting, sensor, &self.sky.conditions),
        })
    }

    /// Makes one round of a group's detectors.
    pub(super) fn detect(&mut self, setting: &Setting, id: GroupId) {
        let (group, mut fixes) = (&self.groups[id.index()], Vec::new());
        for post in group.afield.iter().flat_map(|&member| self.posts(setting, member)) {
            let strangers = self.groups_near(post.spot.at, GUN_REACH * post.reach_m).filter(|other| {
                self.relations.between(group.info.side, other.info.side) != Relation::Friendly
                    && other.center.distance(post.spot.at) <= GUN_REACH * post.reach_m + other.radius_m
            });
            for other in strangers {
                self.sweep(setting, post, group, other, &mut fixes);
            }
        }
        let is_lock = |fix: &&Fix| fix.level == Acquisition::Identified;
        self.groups[id.index()].affairs.locks = fixes.iter().filter(is_lock).map(|fix| fix.target).collect();
        fixes.into_iter().for_each(|fix| self.plot(setting, id, fix));
    }

    /// Adds what one sensor of `group` finds of `other`.
    fn sweep(&self, setting: &Setting, post: Post, group: &Group, other: &Group, fixes: &mut Vec<Fix>) {
        let draw = self
            .draws("detector")
            .key(self.entities.identity[post.id.index()].key)
            .key(other.info.key)
            .uniform();
        let notices = |rate: f32| draw < 1.0 - math::exp(-rate * ROUND_S as f32 / post.sensor.search_s);
        let motion = |id: EntityId| &self.entities.motion[id.index()];
        let is_within =
            |id: EntityId, share: f32| motion(id).at.distance(post.spot.at) <= share * post.reach_m;
        let is_clear = |id: EntityId| {
            setting.terrain.ground().visibility(post.spot, self.top_of(setting, id)) > LEAST_LIGHT
        };
        let fix = |id: EntityId, level, is_plain| post.fix(id, motion(id).at, level, is_plain);
        let mut members = other.afield.iter().copied().filter(|&id| !motion(id).is_hidden());
        match (post.sensor.band, post.sensor.watches) {
            (Band::Radar, Watch::Air) if self.rosters.aircraft.is_empty() => {}
            (Band::Radar, Watch::Air) => {
                // The radar equation: range goes with the fourth root of the cross section.
                let share = |id: EntityId| {
                    self.equipment(setting, id).flight.map_or(0.0, |one| one.radar_section_m2.sqrt().sqrt())
                };
                let is_held = |id: EntityId| group.affairs.locks.contains(&id) || notices(1.0);
                let found = members.filter(|&id| {
                    motion(id).is_airborne() && is_within(id, share(id)) && is_held(id) && is_clear(id)
                });
                fixes.extend(found.map(|id| fix(id, Acquisition::Identified, true)));
            }
            (Band::Radar, Watch::Ground) if other.moving && notices(1.0) => {
                let share =
                    |id: EntityId| if self.equipment(setting, id).is_soldier() { SOLDIER_REACH } else { 1.0 };
                let found = members
                    .filter(|&id| motion(id).speed_mps > 0.0 && is_within(id, share(id)) && is_clear(id));
                fixes.extend(found.map(|id| fix(id, Acquisition::Classified, false)));
            }
            (Band::Acoustic, _) if notices(1.0) => {
                let is_running = |id: EntityId| {
                    (motion(id).speed_mps > 0.0 || motion(id).is_airborne())
                        && !self.equipment(setting, id).is_soldier()
                };
                let heard = members.find(|&id| {
                    (self.has_just_fired(setting, id) && is_within(id, GUN_REACH))
                        || (is_running(id) && is_within(id, 1.0))
                });
                fixes.extend(heard.map(|id| fix(id, Acquisition::Detected, false)));
            }
            (Band::Radio, _) if notices(EMITTER_RATE) && self.models.communications => {
                let emits = |&id: &EntityId| {
                    setting.kinds[self.entities.identity[id.index()].kind].can_emit() && self.is_emitting(id)
                };
                let has_sent =
                    other.affairs.transmitted.is_some_and(|time| self.now.since(time) <= TRANSMISSION_S);
                let emitter = members.clone().find(emits).map(|id| (id, Acquisition::Recognized));
                let radio =
                    members.next().filter(|_| has_sent && notices(1.0)).map(|id| (id, Acquisition::Detected));
                let heard = emitter
                    .or(radio)
                    .filter(|&(id, _)| is_within(id, 1.0) && self.overhears(setting, post.id, id));
                fixes.extend(heard.map(|(id, level)| fix(id, level, true)));
            }
            _ => {}
        }
    }

    /// Lets the enemy's locating radars find a gun that has just fired a shell over `range_m`.
    pub(crate) fn locate_gun(&mut self, setting: &Setting, gun: EntityId, range_m: f32, rounds: u16) {
        let (side, shell) = (self.side_of(gun), Spot::new(self.entities.place(gun), SHELL_RISE * range_m));
        let radars =
            self.rosters.locators.iter().filter(|&&id| self.relations.hostile(side, self.side_of(id)));
        let finds = |post: &Post| {
            let keys = [post.id, gun].map(|id| self.entities.identity[id.index()].key);
            post.sensor.watches == Watch::Shells
                && post.spot.at.distance(shell.at) <= post.reach_m
                && self
                    .draws("locate gun")
                    .key(keys[0])
                    .key(keys[1])
                    .chance(1.0 - math::exp(-f32::from(rounds) / post.sensor.search_s))
                && setting.terrain.ground().visibility(post.spot, shell) > 0.0
        };
        let posts = radars.flat_map(|&id| self.posts(setting, id)).filter(finds);
        let fixes: Vec<Fix> =
            posts.map(|post| post.fix(gun, shell.at, Acquisition::Recognized, true)).collect();
        for fix in fixes {
            self.plot(setting, self.entities.identity[fix.observer.index()].group, fix);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use defilade_terrain::sketch::Sketch;

    use super::*;

    #[test]
    fn rain_shortens_a_radar_wind_a_listening_post_and_fog_hardly_either() {
        let setting =
            Setting::new(Arc::new(Sketch::new(100.0, 100.0).build()), defilade_scenario::bundled_catalog())
                .unwrap();
        let share = |sensor: &str, weather: &str| {
            let (sensor, mut conditions) = (&setting.catalog.sensors[sensor], Conditions::default());
            conditions.weather = setting.catalog.elements.weather[weather];
            reach_m(&setting, sensor, &conditions) / sensor.range_m
        };
        let rain = 0.25 * math::pow(25.0, 0.63);
        let haze = 3912.0 * (1.0 / 5000.0 - 1.0 / 25_000.0);
        assert!((share("search-radar", "storm") - 1.0 / (1.0 + 0.3 * rain + 0.002 * haze)).abs() < 1e-3);
        assert!((share("listening-post", "storm") - 1.0 / (1.0 + rain + 0.12 * 18.0)).abs() < 1e-3);
        assert!(share("search-radar", "fog") > 0.95 && share("listening-post", "fog") > 0.9);
    }
}
