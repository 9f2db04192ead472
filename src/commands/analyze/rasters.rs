//! The analysis as GeoTIFF, on the map's own grid.

use std::path::Path;

use defilade_analysis::{Analyst, Direction, Estimate, Layer, Score, Shelter};
use defilade_base::Vec2;
use defilade_base::files::FileError;
use defilade_gis::export::{Sample, write_packed_geotiff};
use defilade_terrain::Grid;

pub const SLOPE: &str = "slope.tif";

pub fn write(analyst: &Analyst<'_>, estimate: &Estimate, folder: &Path) -> Result<(), FileError> {
    let grid = analyst.ground.terrain.grid();
    // Tenths of a percent are more than the heights can tell, and pack far better than all the digits.
    let slopes = analyst.slopes_percent().map(|percent| (percent * 10.0).round() / 10.0);
    write_packed_geotiff(&folder.join(SLOPE), grid, slopes.values())?;
    for (class, layer) in &estimate.trafficability {
        let codes = layer.map(|going| going as u8);
        write_packed_geotiff(&folder.join(format!("going_{}.tif", class.name())), grid, codes.values())?;
    }
    for (name, least) in [("cover.tif", Shelter::Buildings), ("concealment.tif", Shelter::Trees)] {
        let bit =
            |at: Vec2, way: Direction| u8::from(estimate.horizons.shelter(at, way) >= least) << way.index();
        sampled(&folder.join(name), grid, |at| {
            Direction::ALL.into_iter().map(|way| bit(at, way)).sum::<u8>()
        })?;
    }
    Score::ALL.iter().try_for_each(|&score| {
        let layer = estimate.scores.layer(score).map(|value| (value * 100.0).round() / 100.0);
        sampled(&folder.join("scores").join(format!("{}.tif", score.name())), grid, |at| layer.at(at))
    })
}

fn sampled<T: Sample + Send + Sync>(
    path: &Path,
    grid: &Grid,
    value: impl Fn(Vec2) -> T + Sync,
) -> Result<(), FileError> {
    write_packed_geotiff(path, grid, Layer::from_fn(*grid, |cell| value(grid.center(cell))).values())
}
