//! What one place or area sees of another.

use defilade_base::Vec2;
use defilade_terrain::sight::{Spot, ViewshedOptions};
use defilade_terrain::{Cell, Grid};
use rayon::prelude::*;

use crate::{Analyst, Area, Error, Layer, Patch};

/// The places that stand for an area.
const SAMPLES: usize = 200;
/// A patch of fewer cells is no part of a field of fire, and no hole in one.
const LEAST_CELLS: f32 = 8.0;

/// How well two areas see each other. All are shares from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intervisibility {
    /// Of all pairs of a place in each, those in sight.
    pub pairs: f32,
    /// Of the first area, the part that sees some of the second.
    pub seeing: f32,
    /// Of the second, the part that is seen from somewhere in the first.
    pub seen: f32,
}

/// One part of the ground around a position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldOfFire {
    /// The shortest-ranged weapon that reaches it. Those with a longer range do too.
    pub weapon: String,
    /// That weapon's range.
    pub range_m: f32,
    /// Whether it is dead ground: within that range, but out of sight.
    pub is_dead: bool,
}

impl Analyst<'_> {
    /// Whether enough of `target` shows to `eye` to be made out.
    #[inline]
    pub(crate) fn sees(&self, eye: Spot, target: Spot) -> bool {
        self.ground.visibility(eye, target) > self.rules.sight.least_light
    }

    /// How well eyes `eye_m` high in `from` see targets `target_m` high in `to`. An area may be a single place.
    pub fn intervisibility(
        &self,
        from: Area,
        to: Area,
        eye_m: f32,
        target_m: f32,
    ) -> Result<Intervisibility, Error> {
        let spots = |area: Area, height_m: f32, name| {
            self.check_place(area.center, name)?;
            let places = area.points(self.grid(), if area.radius_m > 0.0 { SAMPLES } else { 1 });
            Ok(places.map(|at| Spot::new(self.outdoors(at), height_m)).collect::<Vec<_>>())
        };
        let (eyes, targets) =
            (spots(from, eye_m, "the first area")?, spots(to, target_m, "the second area")?);
        let rows: Vec<Vec<bool>> = eyes
            .par_iter()
            .map(|&eye| targets.iter().map(|&target| self.sees(eye, target)).collect())
            .collect();
        let share = |count: usize, of: usize| count as f32 / of.max(1) as f32;
        Ok(Intervisibility {
            pairs: share(rows.iter().flatten().filter(|&&sees| sees).count(), eyes.len() * targets.len()),
            seeing: share(rows.iter().filter(|row| row.contains(&true)).count(), eyes.len()),
            seen: share(
                (0..targets.len()).filter(|&at| rows.iter().any(|row| row[at])).count(),
                targets.len(),
            ),
        })
    }

    /// The ground that each weapon covers from one or more places together, and the dead ground among it.
    pub fn fields_of_fire(
        &self,
        places: &[Vec2],
        eye_m: f32,
        target_m: f32,
    ) -> Result<Vec<Patch<FieldOfFire>>, Error> {
        places.iter().try_for_each(|&at| self.check_place(at, "the position"))?;
        let (grid, weapons) = (self.grid(), self.rules.weapons());
        let places: Vec<Vec2> = places.iter().map(|&at| self.outdoors(at)).collect();
        let Some((&(_, reach_m), &first)) = weapons.last().zip(places.first()) else { return Ok(Vec::new()) };
        let low =
            grid.cell_at(places.iter().fold(first, |low, &at| low.min(at)) - reach_m - 2.0 * grid.cell_m);
        let high =
            grid.cell_at(places.iter().fold(first, |high, &at| high.max(at)) + reach_m + 2.0 * grid.cell_m);
        let window = Grid { cols: high.col - low.col + 1, rows: high.row - low.row + 1, ..*grid };
        let on_map = |cell: Cell| Cell { col: cell.col + low.col, row: cell.row + low.row };

        // For each cell, how far it is from the nearest place that sees it.
        let mut ranges_m = Layer::filled(window, f32::INFINITY);
        let mut options = ViewshedOptions::new(eye_m, target_m, reach_m);
        options.least_light = self.rules.sight.least_light;
        for &at in &places {
            let seen = self.ground.viewshed(&[at], &options);
            ranges_m = Layer::from_fn(window, |cell| {
                let (own, so_far_m) = (on_map(cell), ranges_m.values[window.index(cell)]);
                if seen[grid.index(own)] > 0 { so_far_m.min(grid.center(own).distance(at)) } else { so_far_m }
            });
        }
        let mut bands = Layer::from_fn(window, |cell| {
            let distances_m = places.iter().map(|at| at.distance(grid.center(on_map(cell))));
            let (range_m, nearest_m) =
                (ranges_m.values[window.index(cell)], distances_m.fold(f32::MAX, f32::min));
            let is_dead = range_m.is_infinite();
            let band =
                weapons.iter().position(|weapon| weapon.1 >= if is_dead { nearest_m } else { range_m });
            band.map(|band| (band as u16, is_dead))
        });
        bands.sieve(LEAST_CELLS * grid.cell_m * grid.cell_m, |_| false);
        let mut patches = bands.patches(|band| {
            let (band, is_dead) = band?;
            let (weapon, range_m) = weapons[usize::from(band)];
            Some(FieldOfFire { weapon: weapon.to_owned(), range_m, is_dead })
        });
        let corner = grid.center(low) - grid.cell_m / 2.0;
        patches
            .iter_mut()
            .flat_map(|patch| &mut patch.shape.rings)
            .flatten()
            .for_each(|point| *point += corner);
        Ok(patches)
    }
}
