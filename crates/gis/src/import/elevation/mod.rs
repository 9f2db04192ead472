//! From elevation files to the height of every cell.
//!
//! A format only has to give a [`Source`]. Sources whose posts line up are joined into a mosaic, its voids
//! are filled, and the mosaics are laid over each other, finest on top.

mod coverage;
mod fill;
mod geotiff;
mod hgt;
mod mosaic;
mod resample;
mod source;
mod spline;

use defilade_base::files::FileError;

use super::crs::Crs;
use super::format::{self, Format};
use super::{BuildOptions, ImportError, Log};
pub(super) use coverage::{check_coverage, outline};
pub(super) use resample::heights;
use source::Source;

/// What a file's heights are measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeightUnit {
    /// Meters.
    Meter,
    /// International feet.
    Foot,
    /// US survey feet.
    UsSurveyFoot,
}

impl HeightUnit {
    pub(super) fn meters(self) -> f64 {
        match self {
            Self::Meter => 1.0,
            Self::Foot => 0.3048,
            Self::UsSurveyFoot => 1200.0 / 3937.0,
        }
    }
}

/// What the user says of files that do not say it themselves.
struct Assumed {
    crs: Option<Crs>,
    height_unit: Option<HeightUnit>,
}

/// Reads where each elevation file lies, but none of its heights yet.
pub(super) fn open(
    options: &BuildOptions,
    crs: Option<&Crs>,
    log: &mut Log,
) -> Result<Vec<Source>, ImportError> {
    let assumed = Assumed { crs: crs.cloned(), height_unit: options.height_unit };
    let mut sources = Vec::new();
    for path in format::distinct(&options.dems) {
        let refuse = |cause| Err(FileError::new(path, cause).into());
        match Format::of(path)? {
            Format::Tiff => sources.push(geotiff::open(path, &assumed, log)?),
            Format::Hgt => sources.push(hgt::open(path)?),
            Format::GzippedHgt => sources.push(hgt::open_gzipped(path)?),
            Format::Zip => sources.extend(hgt::open_zip(path)?),
            Format::OsmPbf => {
                return refuse("this is OpenStreetMap data, which has no heights; give it to --features");
            }
            Format::Unsupported(advice) => return refuse(advice),
            Format::OsmXml | Format::GzippedOsmXml | Format::Unknown => {
                return refuse(
                    "this is not an elevation file, or it is damaged; --dem takes SRTM .hgt (zipped too) and GeoTIFF",
                );
            }
        }
    }
    if sources.is_empty() {
        return Err(ImportError::Options("a terrain needs at least one elevation file".into()));
    }
    Ok(sources)
}
