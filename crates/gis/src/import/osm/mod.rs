//! OpenStreetMap: from files of nodes, ways and relations to a map's features.

mod areas;
mod classify;
mod coast;
mod element;
mod indoor;
mod lines;
mod pbf;
mod places;
mod rings;
mod store;
mod tags;
mod xml;

use std::path::{Path, PathBuf};

use defilade_base::LatLon;
use defilade_base::files::{self, FileError};
use defilade_terrain::{Features, Grid};

use super::bounds::{self, Bounded};
use super::format::{self, Format, MOST_TEXT_BYTES};
use super::vector::Geometry;
use super::vector::placing::Tagged;
use super::{Log, extent};
use element::Element;
use store::Store;
use tags::Tags;

pub(super) const CREDIT: &str = "© OpenStreetMap contributors, ODbL";

/// With less of the map inside the files' declared bounds, the user is warned.
const LEAST_COVERED: f64 = 0.8;

/// One OpenStreetMap file.
pub(super) struct Extract {
    path: PathBuf,
    form: Form,
}

enum Form {
    Pbf,
    Text(String),
    LongText,
    GzippedText,
}

impl Extract {
    /// Shows every element to `visit`, in the file's order.
    fn read(&self, visit: &mut dyn FnMut(Element)) -> Result<(), FileError> {
        let path = &self.path;
        match &self.form {
            Form::Pbf => pbf::read(path, visit),
            Form::Text(text) => xml::read(path, text.as_bytes(), visit),
            Form::LongText => xml::read(path, Bounded::new(format::open(path)?, b'<', u64::MAX), visit),
            Form::GzippedText => {
                let room = bounds::room_for(path.metadata().map_or(0, |file| file.len()));
                let text = flate2::read::MultiGzDecoder::new(format::open(path)?);
                xml::read(path, Bounded::new(text, b'<', room), visit)
            }
        }
    }
}

/// The median place of the files' nodes, which the far ends of a few long ways do not shift.
pub(super) fn middle(extracts: &[Extract]) -> Result<Option<LatLon>, FileError> {
    const EVERY: usize = 16;
    let (mut lats, mut lons, mut seen) = (Vec::new(), Vec::new(), 0_usize);
    for extract in extracts {
        extract.read(&mut |element| {
            if let Element::Node { at, .. } = element {
                if seen.is_multiple_of(EVERY) {
                    lats.push(at.lat);
                    lons.push(at.lon);
                }
                seen += 1;
            }
        })?;
    }
    let median = |mut all: Vec<i32>| {
        all.sort_unstable();
        all.get(all.len() / 2).copied()
    };
    Ok(median(lats).zip(median(lons)).map(|(lat, lon)| element::Position { lat, lon }.degrees()))
}

/// Reads a whole file, to see that it is sound.
pub(crate) fn verify(path: &Path) -> Result<(), FileError> {
    Extract { path: path.into(), form: Form::LongText }.read(&mut |_| {})
}

/// Checks that each file is of a kind that holds OpenStreetMap data.
pub(super) fn open(paths: &[PathBuf]) -> Result<Vec<Extract>, FileError> {
    let mut extracts = Vec::new();
    for path in format::distinct(paths) {
        let refuse = |cause| Err(FileError::new(path, cause));
        let form = match Format::of(path)? {
            Format::OsmPbf => Form::Pbf,
            Format::OsmXml if path.metadata().is_ok_and(|file| file.len() > MOST_TEXT_BYTES) => {
                Form::LongText
            }
            Format::OsmXml => Form::Text(files::read_text(path)?),
            Format::GzippedOsmXml => Form::GzippedText,
            Format::Tiff | Format::Png | Format::Jpeg => {
                return refuse("this is a raster; give it to --dem, --landcover or --base-map");
            }
            Format::Hgt | Format::GzippedHgt | Format::Dted | Format::AsciiGrid | Format::LandXml => {
                return refuse("this is elevation; give it to --dem");
            }
            Format::Unsupported(advice) => return refuse(advice),
            _ => {
                return refuse(
                    "this is not OpenStreetMap data or a vector layer, or it is damaged; \
                     --features takes .osm.pbf, .osm, .osm.gz, .shp, .geojson and .gpkg",
                );
            }
        };
        extracts.push(Extract { path: path.into(), form });
    }
    Ok(extracts)
}

/// Whether a geometry with these tags becomes anything on a map.
pub(super) fn is_feature(tags: &[(String, String)], geometry: &Geometry) -> bool {
    let tags = &Tags::of(tags);
    let is_named = classify::place(tags).is_some() && tags.name().is_some();
    match geometry {
        Geometry::Point(_) => is_named || classify::is_ford(tags) || tags.get("man_made") == "bridge",
        Geometry::Area(_) => is_named || classify::cover(tags).is_some(),
        Geometry::Line(points) => {
            let is_closed = points.len() > 3 && points[0][..2] == points[points.len() - 1][..2];
            classify::road(tags).is_some()
                || classify::waterway(tags).is_some()
                || classify::is_railway(tags)
                || tags.get("natural") == "coastline"
                || (is_closed && classify::cover(tags).is_some())
        }
    }
}

/// What `shapes` alone make on `grid`.
pub(super) fn features_of(shapes: Vec<Tagged>, grid: &Grid, log: &mut Log) -> Features {
    let mut store = Store::new(grid);
    store.add(shapes);
    assemble(&store, grid, log)
}

fn assemble(store: &Store, grid: &Grid, log: &mut Log) -> Features {
    let mut features = Features::default();
    lines::add(store, grid, &mut features, log);
    let named_areas = areas::add(store, grid, &mut features, log);
    indoor::add(store, grid, &mut features, log);
    coast::add(store, grid, &mut features, log);
    places::add(store, grid, named_areas, &mut features);
    features
}

/// What the files and `shapes` hold on `grid`, named after its chief place if it has one.
pub(super) fn features(
    extracts: &[Extract],
    shapes: Vec<Tagged>,
    grid: &Grid,
    log: &mut Log,
) -> Result<Features, FileError> {
    let mut store = Store::load(extracts, grid, log)?;
    let is_far = store.marked_nodes.is_empty() && store.ways.is_empty();
    store.add(shapes);
    let features = assemble(&store, grid, log);
    if extracts.is_empty() {
        return Ok(features);
    }
    if is_far || features == Features::default() {
        let names: Vec<String> = extracts.iter().map(|extract| extract.path.display().to_string()).collect();
        let outcome = if features == Features::default() { ", which is left bare" } else { "" };
        log.warnings.push(format!("{}: nothing in it lies on the map{outcome}", names.join(", ")));
        return Ok(features);
    }
    if let Some(bounds) = &store.bounds {
        let places = extent::spread().map(|shares| extent::place_on(grid, shares));
        let covered = extent::share(places.map(|place| bounds.iter().any(|bbox| bbox.contains(place))));
        if covered < LEAST_COVERED {
            log.warnings.push(format!(
                "the OpenStreetMap data covers {:.0}% of the map, and the rest is bare; --bbox {} fits it",
                covered * 100.0,
                bounds[0]
            ));
        }
    }
    log.credit(CREDIT);
    Ok(features)
}
