//! Rivers, streams and ponds.

use std::f32::consts::TAU;

use defilade_base::{Draws, Vec2, math};
use defilade_terrain::{Polygon, Waterway, WaterwayKind};

use super::capsules::{Capsule, Capsules};
use super::chart::Chart;
use super::names::Names;
use super::noise::smoothstep;
use super::relief::{Relief, Valley};
use super::{Plan, line};

/// The spacing of a course's points.
pub(super) const STEP_M: f32 = 14.0;
/// From this width on, water stops vehicles.
const RIVER_M: f32 = 8.0;
/// The least slope of running water.
const LEAST_SLOPE: f32 = 0.0001;

/// All the water of the country.
pub(super) struct Water {
    /// The main river first, and each tributary after the course that it joins.
    pub courses: Vec<Course>,
    pub ponds: Vec<Pond>,
    /// Rivers and ponds: what a road cannot simply cross.
    pub barriers: Capsules,
    pub streams: Capsules,
}

/// A watercourse from its spring to its mouth.
pub(super) struct Course {
    pub points: Vec<Vec2>,
    pub widths_m: Vec<f32>,
    /// The height of the water, which never rises.
    pub levels_m: Vec<f32>,
}

/// A dammed stretch of a stream.
pub(super) struct Pond {
    pub shore: Polygon,
    /// The level ground that holds it.
    pub basin: Capsule,
    pub level_m: f32,
}

pub(super) fn is_river(width_m: f32) -> bool {
    width_m >= RIVER_M
}

impl Water {
    pub fn new(plan: Plan, relief: &Relief, valleys: &[Valley]) -> Self {
        let mut courses: Vec<Course> = Vec::new();
        let mut chart = Chart::new(plan);

        for (index, valley) in valleys.iter().enumerate() {
            let mut course = meander(plan, relief, valley, plan.draws("meanders").key(index as u64));
            let mouth_m = valley.parent.map(|parent| {
                let (end, receiver) = chart.first_touch(&course).unwrap_or((course.points.len() - 1, parent));
                course.join(end, &mut courses[receiver])
            });
            chart.add(index, &course);
            course.descend(relief, mouth_m);

            courses.push(course);
        }
        let mut water = Self {
            courses: Vec::new(),
            ponds: Vec::new(),
            barriers: Capsules::new(plan.size_m, 150.0),
            streams: Capsules::new(plan.size_m, 150.0),
        };
        for (index, course) in courses.iter_mut().enumerate() {
            water.ponds.extend(course.dam(plan, relief, &chart, index));
            for (pair, &width_m) in course.points.windows(2).zip(&course.widths_m) {
                let set = if is_river(width_m) { &mut water.barriers } else { &mut water.streams };
                set.add_line(pair, width_m / 2.0);
            }
        }
        water.ponds.iter().for_each(|pond| water.barriers.add(pond.basin));
        Self { courses, ..water }
    }

    /// Whether there is no water of any kind within `gap_m` of `at`.
    pub fn is_dry(&self, at: Vec2, gap_m: f32) -> bool {
        self.barriers.clear(at, gap_m) && self.streams.clear(at, gap_m)
    }

    /// The courses in stretches of one width each.
    pub fn waterways(&self, names: &mut Names) -> Vec<Waterway> {
        let mut waterways = Vec::new();
        for course in &self.courses {
            let last = course.points.len() - 1;
            let name = if is_river(course.widths_m[last]) {
                Some(names.river())
            } else {
                (last as f32 * STEP_M > 2500.0).then(|| names.stream())
            };
            let mut start = 0;
            for stretch in course.widths_m[..last].chunk_by(|a, b| a == b) {
                waterways.push(Waterway {
                    kind: if is_river(stretch[0]) { WaterwayKind::River } else { WaterwayKind::Stream },
                    width_m: stretch[0],
                    name: name.clone(),
                    points: course.points[start..=start + stretch.len()].to_vec(),
                });
                start += stretch.len();
            }
        }
        waterways
    }
}

/// Width grows with the root of the catchment (Leopold and Maddock), here in a few steps.
fn width_m(catchment_km2: f32) -> f32 {
    const WIDTHS_M: [f32; 13] =
        [1.5, 2.5, 4.0, RIVER_M, 11.0, 15.0, 19.0, 23.0, 28.0, 35.0, 45.0, 55.0, 70.0];
    let exact_m = 1.3 * catchment_km2.sqrt();
    WIDTHS_M.into_iter().rfind(|&width_m| width_m <= exact_m).unwrap_or(WIDTHS_M[0])
}

/// Swings the water from side to side of its valley, in bends that grow with its width.
fn meander(plan: Plan, relief: &Relief, valley: &Valley, mut draws: Draws) -> Course {
    let axis = line::resample(&line::round(&valley.points), STEP_M / 2.0);
    let width_at =
        |index: usize, count: usize| width_m(valley.catchments_km2[index * valley.points.len() / count]);
    let (pace, vigor) = (plan.noise("meander pace", 330.0, 2), plan.noise("meander vigor", 600.0, 2));
    let mut phase = draws.between(0.0, TAU);
    let mut eased_width_m = width_at(0, axis.len());
    let mut points = Vec::new();
    for (index, &at) in axis.iter().enumerate() {
        eased_width_m += 0.02 * (width_at(index, axis.len()) - eased_width_m);
        let wavelength_m = 110.0 + 17.0 * eased_width_m;
        phase += TAU * STEP_M / 2.0 / wavelength_m * math::exp(1.3 * pace.at(at));
        let to_end_m = index.min(axis.len() - 1 - index) as f32 * STEP_M / 2.0;
        let freedom =
            smoothstep(0.0, 120.0, to_end_m) * relief.floor.at(at) * plan.character.floor_scale.sqrt();
        let swing_m = wavelength_m * (0.12 + 0.22 * vigor.at(at)).clamp(0.02, 0.22) * freedom;
        let ahead = line::heading(&axis, index, 12);
        // The second term fattens the bends, which would otherwise be those of a sine wave.
        points.push(at + (ahead.perp() * math::sin(phase) - ahead * 0.25 * math::sin(2.0 * phase)) * swing_m);
    }
    line::relax(&mut points, 2);
    let points = line::resample(&points, STEP_M);
    let widths_m = (0..points.len()).map(|index| width_at(index, points.len())).collect();
    Course { points, widths_m, levels_m: Vec::new() }
}

impl Course {
    /// Ends the course on a point of `receiver`, and gives the water level there.
    fn join(&mut self, end: usize, receiver: &mut Course) -> f32 {
        let gap = |&index: &usize| receiver.points[index].distance(self.points[end]).to_bits();
        let mouth = (0..receiver.points.len() - 1).min_by_key(gap).unwrap_or(0);
        self.points.truncate(end + 1);
        self.points[end] = receiver.points[mouth];
        self.widths_m.truncate(end + 1);
        receiver.widths_m[mouth..].iter_mut().for_each(|width_m| *width_m = width_m.max(self.widths_m[end]));
        receiver.levels_m[mouth]
    }

    /// Sets the water a little below the ground, falling all the way to the level at its mouth.
    fn descend(&mut self, relief: &Relief, mouth_m: Option<f32>) {
        let fall_m = LEAST_SLOPE * STEP_M;
        let mut level_m = f32::INFINITY;
        for (&at, &width_m) in self.points.iter().zip(&self.widths_m) {
            level_m = (level_m - fall_m).min(relief.ground_m(at) - (0.4 + 0.06 * width_m).min(2.0));
            self.levels_m.push(level_m);
        }
        let Some(mouth_m) = mouth_m else { return };
        for (to_go, level_m) in self.levels_m.iter_mut().rev().enumerate() {
            let above_m = (*level_m - mouth_m).max(to_go as f32 * fall_m);
            *level_m = mouth_m + above_m * smoothstep(1.0, 8.0, to_go as f32);
        }
    }

    /// Makes ponds of a few level stretches.
    fn dam(&mut self, plan: Plan, relief: &Relief, chart: &Chart, number: usize) -> Vec<Pond> {
        let mut draws = plan.draws("ponds").key(number as u64);
        let mut ponds = Vec::new();
        let mut head = 10;
        loop {
            let radius_m = draws.between(22.0, 48.0) * plan.character.floor_scale;
            let (dam, rim) = (head + 3 + draws.index(8), (radius_m / STEP_M) as usize + 3);
            if dam + rim >= self.points.len() {
                return ponds;
            }
            let basin = Capsule { a: self.points[head], b: self.points[dam], radius_m };
            let stretch = head - rim.min(head)..dam + rim;
            let level_m = self.levels_m[stretch.end];
            let beside = (basin.b - basin.a).perp().normalize_or_zero() * radius_m;
            let fits =
                [basin.a + beside, basin.a - beside].iter().all(|&at| relief.ground_m(at) - level_m < 4.0);
            let alone = chart.near(basin, 160.0).all(|mark| {
                mark.course == number && (stretch.contains(&mark.point) || basin.gap_m(mark.at) > STEP_M)
            });
            let is_level = self.levels_m[stretch.start] - level_m < 3.5;
            if draws.chance(0.07 + 0.2 * plan.character.marshy)
                && is_level
                && fits
                && alone
                && !is_river(self.widths_m[dam + rim])
            {
                self.levels_m[stretch].fill(level_m);
                ponds.push(Pond { shore: shore(plan, basin), basin, level_m });
            }
            head = dam + 2 * rim;
        }
    }
}

/// An uneven outline within a basin, broadest at the dam.
fn shore(plan: Plan, basin: Capsule) -> Polygon {
    let bays = plan.noise("bays", 70.0, 2);
    let downstream = (basin.b - basin.a).normalize_or(Vec2::X);
    let outline = (0..28).map(|step| {
        let turn = Vec2::from_angle(TAU * step as f32 / 28.0);
        let share = (turn.x + 1.0) / 2.0;
        let (spine, outward) = (basin.a.lerp(basin.b, share), turn.rotate(downstream) * basin.radius_m);
        spine + outward * (0.6 + 0.3 * share + 0.45 * bays.at(spine + outward)).clamp(0.3, 1.0)
    });
    Polygon::new(outline.collect())
}
