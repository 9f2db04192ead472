//! What each cell sees, and what shelters it, toward eight points of the compass.

use defilade_base::{Vec2, math};
use defilade_terrain::Cell;
use rayon::prelude::*;

use crate::raster::HECTARE_M2;
use crate::{Analyst, Layer, Survey};

/// The Earth's curve, less refraction: a point at distance d drops by this times d².
const DROP_PER_M: f32 = 0.85714 / (2.0 * 6_371_000.0);

/// A point of the compass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    /// All eight, clockwise from north.
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The one nearest to a vector.
    pub fn of(way: Vec2) -> Self {
        Self((math::bearing_of(way) / 45.0).round() as u8 % 8)
    }

    /// `north`, `northeast` and so on.
    pub fn name(self) -> &'static str {
        ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"][self.index()]
    }

    /// Its place in [`ALL`](Self::ALL).
    pub fn index(self) -> usize {
        self.0.into()
    }

    fn step(self) -> (i32, i32) {
        crate::raster::AROUND[(10 - self.index()) % 8]
    }
}

/// What hides a place from one direction. Where several do, the last of these counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Shelter {
    /// Nothing.
    None,
    /// Foliage, which hides but stops no fire.
    Trees,
    /// Buildings.
    Buildings,
    /// The ground.
    Slope,
}

impl Shelter {
    /// Whether it hides.
    pub fn conceals(self) -> bool {
        self != Self::None
    }

    /// Whether it stops direct fire.
    pub fn covers(self) -> bool {
        self >= Self::Buildings
    }

    /// The name used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Trees => "trees",
            Self::Buildings => "buildings",
            Self::Slope => "slope",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    pub(crate) shelters: [Shelter; 8],
    /// The share of the ground that it sees, far off and within the range of an ambush.
    pub(crate) view: f32,
    pub(crate) near_view: f32,
}

/// Cover, concealment and observation over a whole map.
#[derive(Clone, Debug)]
pub struct Horizons {
    pub(crate) outlooks: Layer<Outlook>,
    least_patch_m2: f32,
}

impl Horizons {
    /// What hides `at` from an enemy who is in `direction` from it.
    pub fn shelter(&self, at: Vec2, direction: Direction) -> Shelter {
        self.outlooks.at(at).shelters[direction.index()]
    }

    /// The same for the whole map, without patches too small to draw.
    pub fn shelters(&self, direction: Direction) -> Layer<Shelter> {
        let mut layer = self.outlooks.map(|outlook| outlook.shelters[direction.index()]);
        layer.sieve(self.least_patch_m2.max(12.0 * layer.grid.cell_m * layer.grid.cell_m), |_| false);
        layer
    }
}

/// One row of cells looking one way. Each list has a value for each cell.
struct Sweep {
    /// The steepest rise so far of the ground, of ground and buildings, and of those and foliage.
    horizons: [Vec<f32>; 3],
    /// How many places far enough off have been passed, and how many of them showed over each horizon.
    places: Vec<f32>,
    showing: [Vec<f32>; 3],
    /// How many places within the range of an ambush showed over everything.
    near: Vec<f32>,
    /// The sum of the distances of all places that did, which grows as the area seen does.
    wide_m: Vec<f32>,
}

impl Analyst<'_> {
    /// Looks out from every cell in eight directions.
    pub fn horizons(&self, survey: &Survey) -> Horizons {
        let (grid, rules) = (*survey.grid(), &self.rules.sight);
        let over = |below: &Layer<f32>, heights_m: &Layer<f32>| {
            Layer::from_indices(grid, |at| {
                below.values[at].max(survey.heights_m.values[at] + heights_m.values[at])
            })
        };
        let solid = over(&survey.heights_m, &survey.roofs_m);
        let tops = [&survey.heights_m, &solid, &over(&solid, &survey.canopy_m)];
        let mut outlooks =
            Layer::filled(grid, Outlook { shelters: [Shelter::None; 8], view: 0.0, near_view: 0.0 });
        outlooks.values.par_chunks_mut(grid.cols as usize).enumerate().for_each(|(row, outlooks)| {
            let canopy_m = &survey.canopy_m.values[row * outlooks.len()..];
            for direction in Direction::ALL {
                let sweep = self.sweep(tops, row as u32, direction);
                for (col, outlook) in outlooks.iter_mut().enumerate() {
                    let places = sweep.places[col];
                    let hides =
                        |by: usize| places > 0.0 && sweep.showing[by][col] <= rules.seen_from_share * places;
                    outlook.shelters[direction.index()] = match [0, 1, 2].map(hides) {
                        [true, ..] => Shelter::Slope,
                        [_, true, _] => Shelter::Buildings,
                        [.., trees] if trees || canopy_m[col] >= rules.target_m => Shelter::Trees,
                        _ => Shelter::None,
                    };
                    let step_m = step_m(grid.cell_m, direction);
                    let reach_m = rules.farthest_m.max(2.0 * step_m);
                    outlook.view += 2.0 * sweep.wide_m[col] * step_m / (reach_m * reach_m) / 8.0;
                    outlook.near_view +=
                        sweep.near[col] * step_m / self.rules.scores.ambush_range_m.max(step_m) / 8.0;
                }
            }
        });
        Horizons { outlooks, least_patch_m2: rules.least_patch_ha * HECTARE_M2 }
    }

    /// The whole row steps outward together, so that the inner loops vectorize.
    fn sweep(&self, tops: [&Layer<f32>; 3], row: u32, direction: Direction) -> Sweep {
        let (grid, rules) = (tops[0].grid, &self.rules.sight);
        let (cols, (east, north)) = (grid.cols as usize, direction.step());
        let zeros = || vec![0.0; cols];
        let horizons = [(); 3].map(|()| vec![f32::MIN; cols]);
        let mut sweep = Sweep {
            horizons,
            places: zeros(),
            showing: [(); 3].map(|()| zeros()),
            near: zeros(),
            wide_m: zeros(),
        };
        let step_m = step_m(grid.cell_m, direction);
        for steps in 1..=((rules.farthest_m / step_m) as i32).max(2) {
            let (shift, distance_m) = (east * steps, steps as f32 * step_m);
            let first = Cell { col: (-shift).max(0) as u32, row };
            let Some(start) = tops[0]
                .beside(first, (shift, north * steps))
                .filter(|_| steps < grid.cols as i32 || east == 0)
            else {
                break;
            };
            let own = first.col as usize..cols - shift.max(0) as usize;
            let feet = &tops[0].values[grid.index(first)..][..own.len()];
            let ground = &tops[0].values[start..][..own.len()];
            let (lift_m, per_m) = (rules.target_m + DROP_PER_M * distance_m * distance_m, 1.0 / distance_m);
            let tally = |counts: &mut [f32], horizons: &[f32], worth: f32| {
                let rises =
                    ground.iter().zip(feet).map(|(far, foot)| (far - foot + rules.eye_m - lift_m) * per_m);
                for ((count, horizon), rise) in
                    counts[own.clone()].iter_mut().zip(&horizons[own.clone()]).zip(rises)
                {
                    *count += if rise > *horizon { worth } else { 0.0 };
                }
            };
            if distance_m >= rules.nearest_m && steps > 1 {
                sweep.places[own.clone()].iter_mut().for_each(|places| *places += 1.0);
                (0..3).for_each(|by| tally(&mut sweep.showing[by], &sweep.horizons[by], 1.0));
            }
            if distance_m <= self.rules.scores.ambush_range_m {
                tally(&mut sweep.near, &sweep.horizons[2], 1.0);
            }
            tally(&mut sweep.wide_m, &sweep.horizons[2], distance_m);
            for (horizons, top) in sweep.horizons.iter_mut().zip(tops) {
                let rises =
                    top.values[start..].iter().zip(feet).map(|(far, foot)| (far - foot - lift_m) * per_m);
                for (horizon, rise) in horizons[own.clone()].iter_mut().zip(rises) {
                    *horizon = if rise > *horizon { rise } else { *horizon };
                }
            }
        }
        sweep
    }
}

fn step_m(cell_m: f32, direction: Direction) -> f32 {
    cell_m * [1.0, std::f32::consts::SQRT_2][direction.index() % 2]
}
