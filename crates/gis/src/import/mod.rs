//! Terrain from public formats: elevation for heights, OpenStreetMap and vector layers for all that stands on
//! them, and land-cover rasters for the ground that they leave blank.

mod archive;
mod bounds;
mod crs;
mod elevation;
mod extent;
mod format;
mod junctions;
mod landcover;
mod osm;
mod patch;
mod picture;
mod prj;
mod raster;
mod sorting;
mod vector;
mod window;

use std::path::{Path, PathBuf};

use defilade_base::LatLon;
use defilade_base::files::FileError;
use defilade_terrain::{Area, Grid, Polygon, Surface, Terrain};

use archive::Unpacked;
use crs::Crs;
pub use elevation::{HeightKind, HeightUnit};
pub use extent::BoundingBox;
pub use landcover::Legend;
pub(crate) use osm::verify as verify_openstreetmap;
pub use sorting::Role;
use vector::mapping::Mapping;
pub use window::{holds_openstreetmap, square_within};

/// What to build a terrain from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuildOptions {
    /// Elevation files. Where they overlap, the finest wins.
    pub dems: Vec<PathBuf>,
    /// OpenStreetMap files and vector layers. Where two of the former hold the same object, the later wins.
    pub features: Vec<PathBuf>,
    /// Land-cover GeoTIFFs, which fill in where no features are mapped. Where they overlap, the first wins.
    pub landcover: Vec<PathBuf>,
    /// What the codes in `landcover` mean.
    pub legend: Option<&'static Legend>,
    /// A file of rules that class the shapes of vector layers.
    pub mapping: Option<PathBuf>,
    /// Files of corrections to the features, in their order.
    pub patches: Vec<PathBuf>,
    /// Georeferenced scans or photos to show under the map. Where they overlap, the first wins.
    pub base_maps: Vec<PathBuf>,
    /// What the heights are of. If left out, it is judged by each file's name.
    pub height_kind: Option<HeightKind>,
    /// The same for single ones of `dems`, which goes before that.
    pub height_kinds: Vec<(PathBuf, HeightKind)>,
    /// Open sea, which lies at zero and needs no elevation.
    pub seas: Vec<BoundingBox>,
    /// The folder in which archives are unpacked for a while, or else the system's.
    pub scratch: Option<PathBuf>,
    /// The area to cover, or else all of the elevation data.
    pub bbox: Option<BoundingBox>,
    /// The side of a cell.
    pub cell_m: f32,
    /// The coordinate system of files that name no usable one: `EPSG:N` or a PROJ string.
    pub crs: Option<String>,
    /// The unit of heights in files that name none, or else meters.
    pub height_unit: Option<HeightUnit>,
    /// The map's title, or else the name of its chief place.
    pub name: Option<String>,
    /// Credits to show beside those that the files bring.
    pub credits: Vec<String>,
}

impl BuildOptions {
    /// Bare ground in cells of 10 m, covering all of `dems`.
    pub fn new(dems: Vec<PathBuf>) -> Self {
        Self {
            dems,
            features: Vec::new(),
            landcover: Vec::new(),
            legend: None,
            mapping: None,
            patches: Vec::new(),
            base_maps: Vec::new(),
            height_kind: None,
            height_kinds: Vec::new(),
            seas: Vec::new(),
            scratch: None,
            bbox: None,
            cell_m: 10.0,
            crs: None,
            height_unit: None,
            name: None,
            credits: Vec::new(),
        }
    }

    /// The same with the files of its archives and folders, which last as long as `unpacked` does.
    fn expanded(&self, unpacked: &mut Unpacked) -> Result<Self, FileError> {
        let mut plain = self.clone();
        plain.dems = unpacked.expand(&self.dems, archive::HEIGHTS)?;
        plain.features = unpacked.expand(&self.features, archive::FEATURES)?;
        plain.landcover = unpacked.expand(&self.landcover, archive::COVER)?;
        plain.base_maps = unpacked.expand(&self.base_maps, archive::PICTURES)?;
        plain.height_kinds.clear();
        for (given, kind) in &self.height_kinds {
            let is_given = |file: &&PathBuf| {
                Path::new(&unpacked.rename(&file.to_string_lossy()))
                    .ancestors()
                    .any(|part| part.ends_with(given))
            };
            let before = plain.height_kinds.len();
            plain.height_kinds.extend(plain.dems.iter().filter(is_given).map(|file| (file.clone(), *kind)));
            if plain.height_kinds.len() == before {
                return Err(FileError::new(given, "--dem-kind names it, and --dem does not"));
            }
        }
        Ok(plain)
    }

    /// Does some work on [`Self::expanded`], and has its error name the archives.
    fn with_files<T>(
        &self,
        work: impl FnOnce(&Self, &Unpacked) -> Result<T, ImportError>,
    ) -> Result<T, ImportError> {
        let mut unpacked = Unpacked::new(self.scratch.as_deref());
        let plain = self.expanded(&mut unpacked)?;
        work(&plain, &unpacked).map_err(|error| match error {
            ImportError::File(FileError { path, cause }) => {
                FileError::new(unpacked.rename(&path.to_string_lossy()), unpacked.rename(&cause)).into()
            }
            ImportError::Options(cause) => ImportError::Options(unpacked.rename(&cause)),
        })
    }

    fn assumed_crs(&self) -> Result<Option<Crs>, ImportError> {
        let parse =
            |text| Crs::parse(text).map_err(|cause| ImportError::Options(format!("--crs {text}: {cause}")));
        self.crs.as_deref().map(parse).transpose()
    }

    /// The OpenStreetMap files and the vector layers among `features`.
    fn open_features(
        &self,
        crs: Option<&Crs>,
        log: &mut Log,
    ) -> Result<(Vec<osm::Extract>, Vec<vector::Layer>), FileError> {
        let (mut extracts, mut layers) = (Vec::new(), Vec::new());
        for path in format::distinct(&self.features) {
            if format::Format::of(path)?.is_vector() {
                layers.extend(vector::open(path, crs, log)?);
            } else {
                extracts.extend(osm::open(&[path.into()])?);
            }
        }
        Ok((extracts, layers))
    }
}

/// A terrain, and how it came about.
#[derive(Debug)]
#[non_exhaustive]
pub struct Built {
    /// The map.
    pub terrain: Terrain,
    /// What was used, a sentence for each file and step.
    pub account: Vec<String>,
    /// What was guessed or left out.
    pub warnings: Vec<String>,
}

/// Why no terrain was built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// A file cannot be read rightly.
    #[error(transparent)]
    File(#[from] FileError),
    /// An option is wrong, or does not fit the data.
    #[error("{0}")]
    Options(String),
}

/// What the steps of a build have to tell the user.
#[derive(Default)]
struct Log {
    account: Vec<String>,
    warnings: Vec<String>,
    credits: Vec<String>,
}

impl Log {
    fn warn_of(&mut self, path: &Path, warnings: &[String]) {
        self.warnings.extend(warnings.iter().map(|warning| format!("{}: {warning}", path.display())));
    }

    fn credit(&mut self, text: &str) {
        if !self.credits.iter().any(|known| known == text) {
            self.credits.push(text.to_owned());
        }
    }
}

/// Builds a terrain from files.
pub fn build(options: &BuildOptions) -> Result<Built, ImportError> {
    options.with_files(|options, unpacked| {
        let mut built = build_from_files(options)?;
        built.account.extend(unpacked.account.iter().cloned());
        built.account.iter_mut().chain(&mut built.warnings).for_each(|line| *line = unpacked.rename(line));
        Ok(built)
    })
}

/// Level ground with what an OpenStreetMap file holds within 3 km of `near`, or else of its own middle.
pub fn build_level(path: &Path, near: Option<LatLon>) -> Result<Built, ImportError> {
    const SIDE_M: f64 = 6000.0;
    let (mut log, extracts) = (Log::default(), osm::open(&[path.into()])?);
    let middle = near.or(osm::middle(&extracts)?).ok_or_else(|| FileError::new(path, "it holds no nodes"))?;
    let grid = BoundingBox::square(middle, SIDE_M)?.grid(20.0)?;
    let mut features = osm::features(&extracts, Vec::new(), &grid, &mut log)?;
    features.attribution = log.credits;
    // The square is not the user's choice, so it is no fault of his that the file does not fill it.
    log.warnings.retain(|warning| !warning.contains("--bbox"));
    let terrain = Terrain::new(grid, vec![0.0; grid.cell_count()], features);
    Ok(Built { terrain, account: log.account, warnings: log.warnings })
}

fn build_from_files(options: &BuildOptions) -> Result<Built, ImportError> {
    let (mut log, assumed) = (Log::default(), options.assumed_crs()?);
    let sources = elevation::open(options, assumed.as_ref(), &mut log)?;
    let tiles = landcover::open(options, assumed.as_ref(), &mut log)?;
    let (extracts, layers) = options.open_features(assumed.as_ref(), &mut log)?;
    let pictures = picture::open(&options.base_maps, assumed.as_ref(), &mut log)?;
    let mapping = options.mapping.as_deref().map(Mapping::read).transpose()?.unwrap_or_default();
    let systems = sources.iter().map(|source| source.crs()).chain(tiles.iter().map(|tile| &tile.lattice.crs));
    let mut systems = systems
        .chain(layers.iter().map(|layer| &layer.crs))
        .chain(pictures.iter().map(|one| &one.lattice.crs));
    if let Some(crs) =
        assumed.as_ref().filter(|&crs| options.patches.is_empty() && systems.all(|own| own != crs))
    {
        log.warnings.push(format!("--crs {crs} was not used, as every file names its own coordinate system"));
    }
    let outline = match options.bbox {
        Some(bbox) => {
            elevation::check_coverage(&sources, bbox, &mut log)?;
            bbox.outline()
        }
        None => elevation::outline(&sources)?,
    };
    let grid = extent::grid_around(&outline, options.cell_m)?;
    let (heights, included) = elevation::heights(&sources, &grid, &mut log)?;
    let shapes = vector::placing::shapes(&layers, &mapping, &grid, &mut log)?;
    let bridges = patch::bridges_among(&shapes, &grid);
    let mut features = osm::features(&extracts, shapes, &grid, &mut log)?;
    patch::span(&bridges, &mut features, &mut log);
    features.areas.extend(options.seas.iter().map(|&sea| open_sea(sea, &grid)));
    if let Some(legend) = options.legend {
        features.cover = Some(landcover::layer(&tiles, legend, &grid, &mut log)?);
    }

    for path in &options.patches {
        patch::apply(path, assumed.as_ref(), &grid, &mut features, &mut log)?;
    }
    features.base_map = picture::base_map(&pictures, &grid, &mut log)?;

    if let Some(name) = options.name.as_deref().and_then(one_line) {
        features.name = name;
    } else if features.name.is_empty() {
        let center = grid.frame.lat_lon(grid.size_m() / 2.0);
        let (north, east) =
            (if center.lat < 0.0 { 'S' } else { 'N' }, if center.lon < 0.0 { 'W' } else { 'E' });
        features.name = format!("Around {:.2}°{north} {:.2}°{east}", center.lat.abs(), center.lon.abs());
    }
    options.credits.iter().filter_map(|text| one_line(text)).for_each(|text| log.credit(&text));
    features.attribution = log.credits;
    let (mapped_fords, mut has_lowered) = (features.fords.len(), false);
    let terrain = Terrain::new(grid, heights, features).with_canopy(|cell, canopy_m| {
        let above_m = elevation::canopy_above(canopy_m, included[cell]);
        has_lowered |= above_m < canopy_m;
        above_m
    });
    if has_lowered {
        log.account.push("the foliage is lowered by the part of it that the heights include".to_owned());
    }
    if let added @ 1.. = terrain.features().fords.len().saturating_sub(mapped_fords) {
        log.account
            .push(format!("repaired: {added} roads that cross a river without a bridge were given a ford"));
    }
    Ok(Built { terrain, account: log.account, warnings: log.warnings })
}

fn open_sea(sea: BoundingBox, grid: &Grid) -> Area {
    let outline = extent::ring().map(|shares| grid.frame.local(sea.at(shares)));
    Area { surface: Surface::Water, canopy_m: 0, shape: Polygon::new(outline.collect()) }
}

/// Refuses a GeoTIFF that is not whole.
pub(crate) fn verify_geotiff(path: &Path) -> Result<(), FileError> {
    let chunks = raster::geotiff::chunks(&mut raster::geotiff::decoder(path)?);
    chunks.map(drop).map_err(|cause| raster::geotiff::explain(path, cause))
}

/// `text` fit for a label: without control characters or runs of blanks. `None` if nothing is left.
fn one_line(text: &str) -> Option<String> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    Some(words.collect::<Vec<_>>().join(" ")).filter(|line| !line.is_empty())
}
