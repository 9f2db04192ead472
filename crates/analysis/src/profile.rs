//! The ground along a line, seen from the side.

use defilade_base::Vec2;
use defilade_terrain::Surface;
use defilade_terrain::sight::Spot;

use crate::{Analyst, Error, lines};

/// A long profile has no more points than this on each leg.
const MOST_POINTS: f32 = 20_000.0;

/// One point of a terrain profile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProfilePoint {
    /// Where it is.
    pub at: Vec2,
    /// How far along the line.
    pub distance_m: f32,
    /// The height of the ground.
    pub ground_m: f32,
    /// The rise from the point before, in percent.
    pub grade_percent: f32,
    /// What covers the ground.
    pub surface: Surface,
    /// The height of foliage above the ground.
    pub canopy_m: f32,
    /// The height of a building above the ground.
    pub building_m: f32,
    /// How well a target there is seen from the line's start, from 0 to 1.
    pub visible: f32,
    /// Whether that is too little to make it out.
    pub is_dead_ground: bool,
}

impl Analyst<'_> {
    /// The ground along `line`, with a point for every half cell. An eye `eye_m` high at its start looks for
    /// targets `target_m` high.
    pub fn profile(&self, line: &[Vec2], eye_m: f32, target_m: f32) -> Result<Vec<ProfilePoint>, Error> {
        line.iter().try_for_each(|&at| self.check_place(at, "a point of the line"))?;
        let (terrain, grid) = (self.ground.terrain, self.grid());
        let legs = line.windows(2).filter(|leg| leg[0] != leg[1]).flat_map(|leg| {
            let step_m = (grid.cell_m / 2.0).max(leg[0].distance(leg[1]) / MOST_POINTS);
            lines::resampled(leg, step_m).into_iter().skip(1)
        });
        let mut points: Vec<ProfilePoint> = Vec::new();
        for at in line.first().copied().into_iter().chain(legs) {
            let (ground_m, last) = (terrain.height_at(at), points.last());
            let visible = self.ground.visibility(Spot::new(line[0], eye_m), Spot::new(at, target_m));
            points.push(ProfilePoint {
                at,
                distance_m: last.map_or(0.0, |last| last.distance_m + last.at.distance(at)),
                ground_m,
                grade_percent: last
                    .map_or(0.0, |last| 100.0 * (ground_m - last.ground_m) / last.at.distance(at)),
                surface: terrain.surface_at(at),
                canopy_m: terrain.canopy()[grid.index(grid.cell_at(at))].into(),
                building_m: terrain.building_at(at).map_or(0.0, |id| terrain.building(id).height_m),
                visible,
                is_dead_ground: visible <= self.rules.sight.least_light,
            });
        }
        Ok(points)
    }
}
