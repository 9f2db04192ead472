//! Aircraft as point masses, with limits to their speed, turn and climb.

use defilade_base::{EntityId, Vec2, math};
use defilade_model::catalog::{Equipment, Flight};
use defilade_model::{ArmsEvent, Setting};
use defilade_terrain::Terrain;
use serde::{Deserialize, Serialize};

use crate::World;
use crate::movement::Motion;

const GRAVITY_MPS2: f32 = 9.81;
/// A pilot climbs for the ground that he will be over in these many seconds.
const LOOKING_S: [f32; 5] = [0.0, 1.0, 2.0, 4.0, 6.0];
/// What can hover flies no faster than lets it climb over the ground this far ahead.
const SLOPE_M: [f32; 5] = [15.0, 50.0, 120.0, 250.0, 400.0];
/// Nothing flies lower over the ground than this, or stays nearer to the map's edge.
const CLEARANCE_M: f32 = 3.0;
/// An aircraft comes down within this distance of its point; and leaves for its airfield within that.
const LANDING_M: f32 = 40.0;
const LEAVING_M: f32 = 700.0;
/// It flies as slowly as it can from this many times that distance.
const APPROACH: f32 = 4.0;
/// A change of height of this much goes on record.
const TOLD_M: f32 = 2.0;

/// Where an aircraft has been told to fly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    pub(crate) to: Vec2,
    pub(crate) speed_mps: f32,
    /// Above the ground and the trees; 0 to land.
    pub(crate) height_m: f32,
}

/// The most that an aircraft turns in a second, in radians: `g sqrt(n² - 1) / v` in a level turn.
fn turn_rate(equipment: &Equipment, flight: &Flight, speed_mps: f32) -> f32 {
    let banked = GRAVITY_MPS2 * (flight.load_g * flight.load_g - 1.0).sqrt() / speed_mps.max(1.0);
    banked.min(equipment.turn_deg_per_s.to_radians())
}

impl Motion {
    /// Flies for one second.
    fn fly(&mut self, terrain: &Terrain, equipment: &Equipment, flight: &Flight, course: Course) {
        let (way, distance_m) = (course.to - self.at).normalize_and_length();
        let is_landing = course.height_m == 0.0;
        // What cannot hover and has no airfield comes down by a parachute.
        let is_sinking = is_landing && flight.airfield_s.is_none() && distance_m <= APPROACH * LANDING_M;
        let least_mps = if is_sinking { 0.0 } else { flight.min_speed_kmh / 3.6 };
        let is_down = is_landing && distance_m <= LANDING_M;
        if is_down && self.height_m == 0.0 {
            return self.stop_dead();
        }

        let grid = terrain.grid();
        let top_m = |at: Vec2| {
            let at = grid.clamp(at, 0.0);
            terrain.height_at(at) + f32::from(terrain.canopy()[grid.index(grid.cell_at(at))])
        };
        let ahead = LOOKING_S.map(|time_s| {
            top_m(self.at + self.heading * (self.speed_mps * time_s).min(distance_m.max(least_mps * time_s)))
        });
        let height_m = if is_landing { flight.low_height_m } else { course.height_m };
        let altitude_m = terrain.height_at(self.at) + self.height_m;
        let wanted_m = if is_down {
            terrain.height_at(self.at)
        } else {
            ahead.into_iter().fold(f32::MIN, f32::max) + height_m
        };

        let mut wanted_mps = course.speed_mps.min(equipment.top_speed_mps());
        if least_mps == 0.0 {
            let stopping_mps = (equipment.acceleration_mps2 * distance_m).sqrt();
            let climbing_mps = SLOPE_M.iter().filter(|&&ahead_m| ahead_m <= distance_m).map(|&ahead_m| {
                let rise_m = top_m(self.at + self.heading * ahead_m) + 2.0 * CLEARANCE_M - altitude_m;
                ahead_m * flight.climb_mps / rise_m.max(f32::EPSILON)
            });
            wanted_mps =
                climbing_mps.fold(wanted_mps.min(stopping_mps), f32::min) * self.heading.dot(way).max(0.0);
        } else if is_landing && distance_m <= APPROACH * LEAVING_M {
            wanted_mps = least_mps;
        }
        let change_mps = (wanted_mps.max(least_mps) - self.speed_mps)
            .clamp(-2.0 * equipment.acceleration_mps2, equipment.acceleration_mps2);
        self.speed_mps = (self.speed_mps + change_mps).max(least_mps);
        if distance_m > 0.0 {
            let most = turn_rate(equipment, flight, self.speed_mps);
            let angle = math::atan2(self.heading.perp_dot(way), self.heading.dot(way));
            self.heading = Vec2::from_angle(angle.clamp(-most, most)).rotate(self.heading).normalize();
        }
        if least_mps == 0.0 && distance_m <= self.speed_mps.max(1.0) {
            (self.at, self.speed_mps) = (course.to, 0.0);
        } else {
            self.at = grid.clamp(self.at + self.heading * self.speed_mps, CLEARANCE_M);
        }
        let altitude_m = altitude_m + (wanted_m - altitude_m).clamp(-flight.climb_mps, flight.climb_mps);
        let height_m = altitude_m - terrain.height_at(self.at);
        self.height_m = if is_down && height_m < 1.0 {
            0.0
        } else {
            height_m.max(if is_down { 1.0 } else { CLEARANCE_M })
        };
    }
}

impl World {
    /// Moves every aircraft for one second.
    pub(crate) fn fly(&mut self, setting: &Setting) {
        for index in 0..self.rosters.aircraft.len() {
            let id = self.rosters.aircraft[index];
            let equipment = self.equipment(setting, id);
            let (Some(flight), Some(course)) = (&equipment.flight, self.entities.motion[id.index()].course())
            else {
                continue;
            };
            if self.entities.motion[id.index()].is_away() {
                self.come_from_airfield(id, flight, course);
            } else if !self.entities.kit[id.index()].is_dry {
                let motion = &mut self.entities.motion[id.index()];
                motion.fly(&setting.terrain, equipment, flight, course);
                motion.changed = self.now.after(1);
                if flight.airfield_s.is_some()
                    && course.height_m == 0.0
                    && motion.at.distance(course.to) <= LEAVING_M
                {
                    self.leave_for_airfield(setting, id);
                }
            }
            self.tell_height(id);
        }
    }

    /// Puts an aircraft's height on record, if it has changed enough.
    pub(crate) fn tell_height(&mut self, id: EntityId) {
        let Motion { at, height_m, .. } = self.entities.motion[id.index()];
        let told_m = &mut self.entities.kit[id.index()].told_height_m;
        if (height_m - *told_m).abs() >= TOLD_M || (height_m == 0.0) != (*told_m == 0.0) {
            *told_m = height_m;
            self.tell(at, ArmsEvent::Altitude { entity: id, height_m });
        }
    }

    fn come_from_airfield(&mut self, id: EntityId, flight: &Flight, course: Course) {
        let (kit, motion) = (&mut self.entities.kit[id.index()], &mut self.entities.motion[id.index()]);
        if course.height_m == 0.0 || kit.is_dry {
            kit.arrives = None;
            return motion.stop_dead();
        }
        if *kit.arrives.get_or_insert(self.now.after(flight.airfield_s.unwrap_or(0))) > self.now {
            return;
        }
        (kit.arrives, kit.turned_around) = (None, None);
        motion.set_away(false);
        (motion.speed_mps, motion.height_m) =
            (course.speed_mps.max(flight.min_speed_kmh / 3.6), course.height_m);
        motion.heading = (course.to - motion.at).normalize_or(motion.heading);
        let at = motion.at;
        self.wake_all();
        self.tell(at, ArmsEvent::Sortie { entity: id, is_over: false });
    }

    pub(crate) fn leave_for_airfield(&mut self, setting: &Setting, id: EntityId) {
        let motion = &mut self.entities.motion[id.index()];
        motion.stop_dead();
        motion.set_away(true);
        motion.height_m = 0.0;
        let (at, turnaround_s) = (motion.at, 60.0 * setting.catalog.air.turnaround_min);
        self.entities.kit[id.index()].turned_around = Some(self.now.after(turnaround_s as u32));
        self.tell(at, ArmsEvent::Sortie { entity: id, is_over: true });
    }
}

#[cfg(test)]
mod tests {
    use defilade_base::vec2;
    use defilade_terrain::sketch::Sketch;

    use super::*;

    #[test]
    fn a_jet_turns_on_the_radius_that_its_load_allows() {
        let (terrain, catalog) =
            (Sketch::new(9000.0, 9000.0).cell(100.0).build(), defilade_scenario::bundled_catalog());
        let jet = &catalog.equipment["strike-aircraft"];
        let (flight, mut motion) = (jet.flight.unwrap(), Motion::standing(vec2(4000.0, 3000.0), Vec2::X));
        (motion.speed_mps, motion.height_m) = (200.0, 500.0);
        let course = Course { to: vec2(-1e6, 5200.0), speed_mps: 200.0, height_m: 500.0 };
        (0..20).for_each(|_| motion.fly(&terrain, jet, &flight, course));
        let radius_m = 200.0 * 200.0 / (9.81 * 15_f32.sqrt());
        assert!((motion.at.y - 3000.0 - 2.0 * radius_m).abs() < 20.0, "{}", motion.at);
        assert_eq!(motion.height_m, 500.0);
    }

    #[test]
    fn a_helicopter_climbs_at_its_rate_clears_a_ridge_and_lands() {
        let terrain =
            Sketch::new(4000.0, 1000.0).heights(|at| (150.0 - 0.3 * (at.x - 2000.0).abs()).max(0.0)).build();
        let catalog = defilade_scenario::bundled_catalog();
        let helicopter = &catalog.equipment["attack-helicopter"];
        let (flight, mut motion) =
            (helicopter.flight.unwrap(), Motion::standing(vec2(200.0, 500.0), Vec2::Y));
        let course = Course { to: vec2(3800.0, 500.0), speed_mps: 60.0, height_m: 0.0 };
        for _ in 0..200 {
            let before_m = terrain.height_at(motion.at) + motion.height_m;
            motion.fly(&terrain, helicopter, &flight, course);
            assert!(
                (terrain.height_at(motion.at) + motion.height_m - before_m).abs() <= flight.climb_mps + 1.0
            );
            assert!(motion.height_m >= CLEARANCE_M || motion.at.x > 3700.0);
        }
        assert!(motion.at.distance(course.to) <= LANDING_M && motion.height_m == 0.0, "{motion:?}");
    }
}
