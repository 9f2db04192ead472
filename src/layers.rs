//! Answers as features for a GIS, and the files that they go to.

use std::path::{Path, PathBuf};

use defilade_analysis::{FieldOfFire, Patch};
use defilade_base::Vec2;
use defilade_gis::export::{self, Feature, Shape};
use defilade_report::{Framing, Sketch};
use defilade_terrain::Terrain;
use miette::{IntoDiagnostic, ensure};

use crate::commands::map::Picture;
use crate::outputs;

const PICTURE_PX: u32 = 1600;

/// The flags of a command that writes one vector layer and can draw it.
#[derive(clap::Args)]
pub struct LayerOutput {
    /// The file to write: GeoJSON, or a shapefile if its name ends in .shp
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Also draw the answer on the map, as a PNG
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,

    /// Replace the files if they exist
    #[arg(long)]
    force: bool,
}

impl LayerOutput {
    /// Refuses files by which something would be lost. Ask before starting the work.
    pub fn claim(&self) -> miette::Result<()> {
        outputs::check_format(&self.output, &["geojson", "json", "shp"])?;
        outputs::claim(&self.output, self.force)?;
        if is_shapefile(&self.output) {
            let parts = ["shx", "dbf", "prj", "cpg"].map(|extension| self.output.with_extension(extension));
            parts.iter().try_for_each(|part| outputs::claim(part, self.force))?;
        }
        self.map.iter().try_for_each(|map| claim_picture(map, &self.output, self.force))
    }

    /// Writes the features and, if it is asked for, the picture. Then it prints `summary`.
    pub fn write<'a>(
        &self,
        terrain: &Terrain,
        features: &[Feature],
        (title, sketch): (&str, impl FnOnce() -> Sketch<'a>),
        summary: &str,
    ) -> miette::Result<()> {
        let framing = Framing::new(PICTURE_PX).into_diagnostic()?;
        let picture = || sketch().png(title, framing);
        let write = if is_shapefile(&self.output) { export::write_shapefile } else { export::write_geojson };
        let written =
            outputs::with_picture(self.map.as_deref(), picture, || write(&self.output, terrain, features));
        written.into_diagnostic()?;
        outputs::print(format_args!("{}: {summary}", self.output.display()))
    }
}

/// Refuses a picture's file that exists, is misnamed, or is the `other` output.
pub fn claim_picture(path: &Path, other: &Path, force: bool) -> miette::Result<()> {
    let is_own = outputs::real_path(path) != outputs::real_path(other);
    ensure!(is_own, "{}: it is named for two outputs; give each its own file", path.display());
    Picture::check_name(path)?;
    outputs::claim(path, force)
}

fn is_shapefile(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("shp"))
}

/// A patch's outline with its area.
pub fn area<T>(patch: &Patch<T>) -> Feature {
    Feature::new(Shape::Area(patch.shape.clone())).with_number("area_ha", patch.area_m2 / 1e4, 2)
}

/// A line with its length.
pub fn line(points: &[Vec2]) -> Feature {
    Feature::new(Shape::Line(points.to_vec())).with_number(
        "length_m",
        defilade_base::math::line_length(points),
        1,
    )
}

/// A place with its grid reference and whereabouts.
pub fn point(terrain: &Terrain, at: Vec2) -> Feature {
    located(Feature::new(Shape::Point(at)), terrain, at)
}

/// Adds the grid reference and whereabouts of `at`.
pub fn located(feature: Feature, terrain: &Terrain, at: Vec2) -> Feature {
    feature
        .with("mgrs", terrain.grid().frame.lat_lon(at).mgrs(5))
        .with("where", defilade_report::whereabouts(terrain, at))
}

/// One part of a field of fire.
pub fn field(patch: &Patch<FieldOfFire>) -> Feature {
    let FieldOfFire { weapon, range_m, is_dead, .. } = &patch.class;
    let ground = if *is_dead { "dead" } else { "seen" };
    area(patch).with("ground", ground).with("weapon", weapon.as_str()).with_number("range_m", *range_m, 0)
}
