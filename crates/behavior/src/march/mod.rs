//! A platoon on its way: one route, on which everyone keeps station.

mod course;
mod file;
mod mover;
pub(crate) mod traffic;

use defilade_base::{EntityId, Tick, Vec2};
use defilade_model::{Formation, Intent, Setting};
use defilade_terrain::{Edits, MobilityClass};
use serde::{Deserialize, Serialize};

use crate::Situation;
use crate::knowledge::{Bounds, routes};
use course::{Course, Spread};
use file::{File, Form, Pattern};

/// Vehicles that go with their infantry stay this far behind its front.
const BEHIND_INFANTRY_M: f32 = 25.0;
/// Infantry farther back than this is not waited for.
const STRAGGLING_INFANTRY_M: f32 = 150.0;
/// How long those who have arrived wait for the rest to close up before the march counts as over.
const CLOSING_S: u32 = 90;
/// An obstacle this near to the route is in the way.
const OBSTACLE_MARGIN_M: f32 = 20.0;

/// How a platoon wants to go in this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub(crate) halt: bool,
    /// The most that vehicles drive at.
    pub(crate) speed_mps: f32,
    pub(crate) formation: Formation,
    /// It leaves roads to keep its formation.
    pub(crate) deployed: bool,
    /// How far to the left of the route it goes.
    pub(crate) aside_m: f32,
    /// It goes no farther along the route than this.
    pub(crate) limit_m: f32,
    /// Vehicles go no faster than the soldiers on foot.
    pub(crate) with_infantry: bool,
    /// The soldiers are being steered by something else.
    pub(crate) soldiers_busy: bool,
    pub(crate) enemy: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Headway {
    UnderWay,
    Arrived,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct March {
    course: Course,
    /// The map as it was believed to be when the route was chosen.
    planned_on: Edits,
    /// How many contaminated areas it has been checked against.
    #[serde(default)]
    hazards: usize,
    /// The vehicles stay where they are.
    afoot: bool,
    vehicles: File,
    soldiers: File,
    /// When it is over, whoever has not closed up.
    closes: Option<Tick>,
}

impl March {
    /// The march along `points`, which suit `class`. With `afoot` the vehicles stay where they are.
    pub(crate) fn along(situation: Situation, points: Vec<Vec2>, class: MobilityClass, afoot: bool) -> Self {
        Self {
            course: Course::new(
                situation.setting,
                situation.bounds(),
                situation.percept.picture.edits(),
                points,
                class,
            ),
            planned_on: situation.percept.picture.edits().clone(),
            hazards: situation.percept.picture.hazards().len(),
            afoot,
            vehicles: File::default(),
            soldiers: File::default(),
            closes: None,
        }
    }

    /// Works out what a save leaves out.
    pub(crate) fn restore(&mut self, setting: &Setting, bounds: Bounds) {
        self.course.survey(setting, bounds, &self.planned_on);
    }

    pub(crate) fn length_m(&self) -> f32 {
        self.course.length_m()
    }

    /// The point of its route at a distance along it.
    pub(crate) fn point(&self, along_m: f32) -> Vec2 {
        self.course.center(along_m)
    }

    /// Whether a halt there would block a bridge, a ford or a tunnel.
    pub(crate) fn is_defile(&self, along_m: f32) -> bool {
        self.course.is_defile(along_m)
    }

    pub(crate) fn end(&self) -> Vec2 {
        self.course.end()
    }

    /// How far its front has still to go.
    pub(crate) fn left_m(&self) -> f32 {
        self.course.length_m() - self.front_m()
    }

    pub(crate) fn has_vehicles(&self) -> bool {
        !self.vehicles.movers().is_empty()
    }

    /// Whether a vehicle is on a bridge, in a ford or in a tunnel, where a halt would block the way.
    pub(crate) fn is_in_defile(&self) -> bool {
        self.vehicles.movers().iter().any(|mover| self.course.is_defile(mover.progress_m))
    }

    /// Whether it has learned of a new crossing, a dropped bridge, or something in its way since the route was chosen.
    pub(crate) fn is_outdated(&mut self, situation: Situation) -> bool {
        let (picture, known) = (situation.percept.picture, &self.planned_on);
        let (edits, hazards) = (picture.edits(), picture.hazards().get(self.hazards..).unwrap_or_default());
        if known == edits && hazards.is_empty() {
            return false;
        }
        let (ahead, mobility) = (
            self.course.ahead(self.front_m() - STRAGGLING_INFANTRY_M),
            situation.setting.catalog.mobility.of(self.course.class()),
        );
        let mut new = edits.obstacles_to(mobility).filter(|obstacle| !known.ditches().contains(obstacle));
        let is_outdated = known.crossings() != edits.crossings()
            || known.dropped_bridges().ne(edits.dropped_bridges())
            || new.any(|obstacle| {
                ahead.windows(2).any(|leg| obstacle.stretch(leg[0], leg[1], OBSTACLE_MARGIN_M).is_some())
            })
            || hazards.iter().any(|hazard| routes::passes(hazard, ahead, situation.now()));
        if !is_outdated {
            (self.planned_on, self.hazards) = (edits.clone(), picture.hazards().len());
        }
        is_outdated
    }

    /// Steers everyone for one tick.
    pub(crate) fn advance(
        &mut self,
        situation: Situation,
        pace: Pace,
        intents: &mut Vec<(EntityId, Intent)>,
    ) -> Headway {
        let (course, doctrine, now) = (&self.course, situation.doctrine(), situation.percept.now);
        let front_m = self.front_m();
        let pattern = Pattern {
            formation: pace.formation,
            interval_m: situation.vehicle_interval_m(),
            aside_m: pace.aside_m,
        };
        let vehicles_march = situation.vehicles().filter(|_| !self.afoot);
        self.vehicles.muster(situation, course, front_m, vehicles_march, pattern);
        let soldiers_march = situation.soldiers().filter(|_| !pace.soldiers_busy);
        if situation.percept.fresh || pace.soldiers_busy {
            let formation =
                if self.has_vehicles() && pace.with_infantry { Formation::Line } else { pace.formation };
            let pattern = Pattern { formation, interval_m: doctrine.soldier_interval_m, ..pattern };
            self.soldiers.muster(situation, course, front_m, soldiers_march, pattern);
        }

        let spread = if pace.deployed { Spread::Battle } else { Spread::Travel };
        let infantry_front_m = self.soldiers.front_m().filter(|&infantry_m| {
            pace.with_infantry
                && infantry_m > front_m - STRAGGLING_INFANTRY_M
                && !self.soldiers.has_arrived(course)
        });
        let vehicles = Form {
            spread,
            speed_mps: pace.speed_mps,
            gap_m: doctrine.column_gap_m,
            limit_m: infantry_front_m
                .map_or(pace.limit_m, |infantry_m| pace.limit_m.min(infantry_m - BEHIND_INFANTRY_M)),
            halt: pace.halt,
            enemy: pace.enemy,
        };
        self.vehicles.steer(situation, course, vehicles, intents);
        if situation.percept.fresh {
            let gap_m = doctrine.soldier_interval_m / 2.0;
            let soldiers = Form { spread: Spread::Foot, gap_m, limit_m: pace.limit_m, ..vehicles };
            self.soldiers.steer(situation, course, soldiers, intents);
        }

        let soldiers_due = !situation.percept.fresh || pace.soldiers_busy;
        let straggle = |front_m: f32| front_m < course.length_m() - 2.0 * STRAGGLING_INFANTRY_M;
        let are_left =
            self.has_vehicles() && !pace.with_infantry && self.soldiers.front_m().is_some_and(straggle);
        if soldiers_due
            || !self.vehicles.has_arrived(course)
            || !(are_left || self.soldiers.has_arrived(course))
        {
            return Headway::UnderWay;
        }
        let closes = *self.closes.get_or_insert(now.after(CLOSING_S));
        let mut awaited = situation.vehicles().chain(situation.soldiers().filter(|_| !are_left));
        if now < closes && awaited.any(|body| body.speed_mps > 0.0) {
            return Headway::UnderWay;
        }
        let facing = course.forward(course.length_m());
        intents.extend(situation.percept.bodies.iter().map(|body| (body.id, Intent::Halt { facing })));
        Headway::Arrived
    }

    /// How far along its route its front is.
    pub(crate) fn front_m(&self) -> f32 {
        let fronts = [&self.vehicles, &self.soldiers].into_iter().filter_map(File::front_m);
        fronts.fold(0.0, f32::max)
    }
}
