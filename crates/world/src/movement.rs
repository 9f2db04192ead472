//! Moving: acceleration, braking, turning, slope and what the ground allows.

use defilade_base::{Tick, Vec2};
use defilade_model::Setting;
use defilade_model::catalog::Equipment;
use defilade_terrain::interior::Waypoint;
use defilade_terrain::{Going, Ground, Mobility, MobilityClass, Road, Structure, Terrain};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::World;
use crate::entities::ROWS_PER_TASK;
use crate::flight::Course;
use crate::indoors::Berth;

/// The cosine of an angle too small to turn for: one degree.
const STRAIGHT_ON: f32 = 0.999_85;
/// A tunnel is entered within this distance of an end.
const PORTAL_M: f32 = 25.0;
/// The share of top speed left to a mover that has clipped the corner of impassable ground.
const CRAWL: f32 = 0.03;
/// The most that anything goes backward at.
const BACKING_MPS: f32 = 3.0;
/// The share of its speed that is left to a vehicle with another in tow.
const TOWING_PACE: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Drive {
    Parked,
    Halting {
        facing: Vec2,
    },
    Going {
        to: Vec2,
        speed_mps: f32,
        way_checked: bool,
    },
    Backing {
        to: Vec2,
    },
    Flying(Course),
    /// At a velocity that another simulator has given it.
    Drifting(Vec2),
    /// Into a building, within it, or out of it.
    Stepping(Waypoint),
}

/// What is under an entity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Footing {
    Country,
    Road,
    Tunnel,
    /// At an airfield off the map.
    Away,
}

/// Where an entity is, and how it is moving.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Motion {
    pub(crate) at: Vec2,
    pub(crate) heading: Vec2,
    pub(crate) speed_mps: f32,
    /// The last tick whose pose differs from the one before.
    pub(crate) changed: Tick,
    drive: Drive,
    footing: Footing,
    /// Above the ground.
    #[serde(default)]
    pub(crate) height_m: f32,
    /// None outdoors.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) berth: Option<Berth>,
}

impl Motion {
    pub(crate) fn standing(at: Vec2, heading: Vec2) -> Self {
        Self {
            at,
            heading,
            speed_mps: 0.0,
            changed: Tick(0),
            drive: Drive::Parked,
            footing: Footing::Country,
            height_m: 0.0,
            berth: None,
        }
    }

    pub(crate) fn go(&mut self, to: Vec2, speed_mps: f32) {
        self.stop_backing();
        let way_checked =
            matches!(self.drive, Drive::Going { to: before, way_checked: true, .. } if before == to);
        self.drive = Drive::Going { to, speed_mps: speed_mps.max(0.0), way_checked };
    }

    pub(crate) fn step_to(&mut self, to: Waypoint) {
        self.drive = Drive::Stepping(to);
    }

    #[inline]
    pub(crate) fn stepping(&self) -> Option<Waypoint> {
        if let Drive::Stepping(to) = self.drive { Some(to) } else { None }
    }

    /// The height of a soldier's floor, or of an aircraft.
    #[inline]
    pub(crate) fn above_ground_m(&self) -> f32 {
        self.berth.map_or(self.height_m, |berth| berth.floor_m)
    }

    pub(crate) fn steer(&mut self, course: Course) {
        self.drive = Drive::Flying(course);
    }

    pub(crate) fn drift(&mut self, velocity: Vec2) {
        self.speed_mps = velocity.length();
        self.drive = if self.speed_mps > 0.0 { Drive::Drifting(velocity) } else { Drive::Parked };
    }

    pub(crate) fn course(&self) -> Option<Course> {
        if let Drive::Flying(course) = self.drive { Some(course) } else { None }
    }

    #[inline]
    pub(crate) fn is_airborne(&self) -> bool {
        self.height_m > 0.0
    }

    #[inline]
    pub(crate) fn is_away(&self) -> bool {
        self.footing == Footing::Away
    }

    pub(crate) fn set_away(&mut self, is_away: bool) {
        self.footing = if is_away { Footing::Away } else { Footing::Country };
    }

    pub(crate) fn back(&mut self, to: Vec2) {
        if self.speed_mps == 0.0 || matches!(self.drive, Drive::Backing { .. }) {
            self.drive = Drive::Backing { to };
        } else {
            self.halt(self.heading);
        }
    }

    fn stop_backing(&mut self) {
        if matches!(self.drive, Drive::Backing { .. }) {
            self.stop_dead();
        }
    }

    pub(crate) fn velocity(&self) -> Vec2 {
        match self.drive {
            Drive::Drifting(velocity) => velocity,
            Drive::Backing { .. } => self.heading * -self.speed_mps,
            _ => self.heading * self.speed_mps,
        }
    }

    pub(crate) fn halt(&mut self, facing: Vec2) {
        self.stop_backing();
        self.drive = Drive::Halting { facing: facing.normalize_or(self.heading) };
    }

    pub(crate) fn stop_dead(&mut self) {
        (self.drive, self.speed_mps) = (Drive::Parked, 0.0);
    }

    /// Has the way ahead checked again, since the map has changed.
    pub(crate) fn doubt_the_way(&mut self) {
        if let Drive::Going { way_checked, .. } = &mut self.drive {
            *way_checked = false;
        }
    }

    #[inline]
    pub(crate) fn is_parked(&self) -> bool {
        !matches!(
            self.drive,
            Drive::Going { .. } | Drive::Backing { .. } | Drive::Drifting(_) | Drive::Stepping(_)
        )
    }

    /// Whether it is in a tunnel or off the map, where it neither sees nor is seen.
    #[inline]
    pub(crate) fn is_hidden(&self) -> bool {
        matches!(self.footing, Footing::Tunnel | Footing::Away)
    }

    /// `pace` is the share of the speed that the ground allows which is made of it on roads, and off them.
    fn step(&mut self, ground: Ground, mobility: &Mobility, equipment: &Equipment, pace: [f32; 2]) {
        let pace = pace[usize::from(self.footing == Footing::Country)];
        let slowest_mps = (self.speed_mps - equipment.braking_mps2()).max(0.0);
        match self.drive {
            Drive::Parked | Drive::Flying(_) | Drive::Drifting(_) | Drive::Stepping(_) => {}
            Drive::Halting { facing } => {
                let coast_to = self.at + self.heading * slowest_mps;
                if slowest_mps > 0.0 && ground.can_move(mobility, self.at, coast_to) {
                    (self.at, self.speed_mps) = (coast_to, slowest_mps);
                } else {
                    self.speed_mps = 0.0;
                    if self.turn_to(facing, equipment) {
                        self.drive = Drive::Parked;
                    }
                }
            }
            Drive::Backing { to } => {
                let (direction, distance_m) = (to - self.at).normalize_and_length();
                if distance_m == 0.0 || !ground.can_move(mobility, self.at, to) {
                    return self.stop_dead();
                }
                if self.turn_to(-direction, equipment) {
                    let allowed_mps = equipment.top_speed_mps() * self.speed_share(ground, mobility) * pace;
                    let fastest_mps = (self.speed_mps + equipment.acceleration_mps2).min(BACKING_MPS);
                    self.speed_mps = allowed_mps.min(fastest_mps).min(distance_m);
                    self.at =
                        if self.speed_mps < distance_m { self.at + direction * self.speed_mps } else { to };
                }
            }
            Drive::Going { to, speed_mps, way_checked } => {
                let (direction, distance_m) = (to - self.at).normalize_and_length();
                let wants_to_move = distance_m > 0.0 && speed_mps.max(slowest_mps) > 0.0;
                let open = wants_to_move && (way_checked || ground.can_move(mobility, self.at, to));
                self.drive = Drive::Going { to, speed_mps, way_checked: way_checked || open };
                // A turn too sharp for one second is made on the spot.
                if !open || !self.turn_to(direction, equipment) {
                    self.speed_mps = 0.0;
                    return;
                }
                let wanted_mps =
                    speed_mps.min(equipment.top_speed_mps() * self.speed_share(ground, mobility) * pace);
                let fastest_mps = self.speed_mps + equipment.acceleration_mps2;
                self.speed_mps = wanted_mps.clamp(slowest_mps, fastest_mps).min(distance_m);
                self.at = if self.speed_mps < distance_m { self.at + direction * self.speed_mps } else { to };
            }
        }
    }

    /// Turns for one second. Returns whether that was enough.
    fn turn_to(&mut self, direction: Vec2, equipment: &Equipment) -> bool {
        let cosine = self.heading.dot(direction);
        if cosine < STRAIGHT_ON && equipment.turn_deg_per_s < 180.0 {
            let most = Vec2::from_angle(equipment.turn_deg_per_s.to_radians());
            if cosine < most.x {
                let turn = Vec2::new(most.x, most.y.copysign(self.heading.perp_dot(direction)));
                self.heading = turn.rotate(self.heading).normalize();
                return false;
            }
        }
        self.heading = direction;
        true
    }

    /// The share of top speed that the ground ahead allows. Notes the footing on the way.
    fn speed_share(&mut self, ground: Ground, mobility: &Mobility) -> f32 {
        let terrain = ground.terrain;
        let run_m = terrain.grid().cell_m;
        let grade = (terrain.height_at(self.at + self.heading * run_m) - terrain.height_at(self.at)) / run_m;
        let Going { share, road } = ground.going(mobility, self.at);
        let road = road.map(|id| terrain.road(id));
        self.footing = self.footing_on(terrain, road);
        let on_grade =
            road.map_or_else(|| mobility.on_grade(grade), |road| mobility.on_road_grade(road, grade));
        on_grade * if share > 0.0 { share } else { CRAWL }
    }

    /// A tunnel is entered from a road at one of its ends; whoever meets its line elsewhere is on top of it.
    fn footing_on(&self, terrain: &Terrain, road: Option<&Road>) -> Footing {
        let is_tunnel = |road: &Road| road.structure == Structure::Tunnel;
        let Some(road) = road else { return Footing::Country };
        let at_portal = || {
            let ends = [road.points[0], road.points[road.points.len() - 1]];
            ends.iter().any(|end| end.distance(self.at) <= PORTAL_M)
        };
        // The fastest road here may be one that passes overhead.
        let still_inside =
            || terrain.roads_near(self.at, road.width_m / 2.0).iter().any(|&id| is_tunnel(terrain.road(id)));
        match (self.footing, is_tunnel(road)) {
            (Footing::Tunnel, true) => Footing::Tunnel,
            (Footing::Tunnel, false) if still_inside() => Footing::Tunnel,
            (Footing::Road, true) if at_portal() => Footing::Tunnel,
            (_, true) => Footing::Country,
            (_, false) => Footing::Road,
        }
    }
}

impl World {
    /// Moves every entity for one second.
    pub fn advance(&mut self, setting: &Setting) {
        if self.is_all_closed() {
            return;
        }
        let (ground, next) = (setting.terrain.edited(&self.edits), self.now.after(1));
        let (identity, damage) = (&self.entities.identity, &self.entities.damage);
        let (condition, kits) = (&self.entities.condition, &self.entities.kit);
        let goings: Vec<[f32; 2]> =
            MobilityClass::ALL.iter().map(|&class| self.sky.going(setting, class)).collect();
        let rows = self.entities.motion.par_iter_mut().enumerate().with_min_len(ROWS_PER_TASK);
        rows.filter(|(_, motion)| !matches!(motion.drive, Drive::Parked | Drive::Flying(_))).for_each(
            |(row, motion)| {
                if let Drive::Drifting(velocity) = motion.drive {
                    (motion.at, motion.changed) =
                        (setting.terrain.grid().clamp(motion.at + velocity, 0.0), next);
                    return;
                }
                let kit = &kits[row];
                if !damage[row].can_move() || kit.is_stalled() {
                    return motion.stop_dead();
                }
                let (before, kind) = ((motion.at, motion.heading), identity[row].kind);
                let (equipment, mobility) = (&setting.kinds[kind].equipment, setting.mobility(kind));
                let burden = match equipment.is_soldier() {
                    true if kit.is_masked => setting.catalog.bystanders.masked_pace,
                    false if kit.towing.is_some() => TOWING_PACE,
                    _ => 1.0,
                };
                let pace = goings[equipment.mobility.on_ground() as usize]
                    .map(|going| going * burden * condition[row].performance.pace);
                // A vehicle around which a ditch has been dug or a crater blown can work its way out.
                let is_trapped = mobility.in_ditch() == 0.0
                    && ground.edits.is_in_ditch(motion.at)
                    && !ground.can_stand(mobility, motion.at);
                motion.step(
                    if is_trapped { setting.terrain.ground() } else { ground },
                    mobility,
                    equipment,
                    pace,
                );
                if before != (motion.at, motion.heading) {
                    motion.changed = next;
                }
            },
        );
        self.walk_indoors(setting);
        self.fly(setting);
        self.tow(setting);
        self.set_off_mines(setting);
    }
}
