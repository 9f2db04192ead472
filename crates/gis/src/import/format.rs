//! Telling what kind of file a user has given.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use defilade_base::files::FileError;

/// The kinds of file that are read, and those that are worth a refusal of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    Tiff,
    Hgt,
    GzippedHgt,
    Zip,
    OsmPbf,
    OsmXml,
    GzippedOsmXml,
    /// What it is and how to convert it.
    Unsupported(&'static str),
    Unknown,
}

const UNSUPPORTED: &[(&[&str], &str)] = &[
    (&["dt0", "dt1", "dt2"], "DTED is not supported; convert it with `gdal_translate IN OUT.tif`"),
    (&["asc", "xyz"], "ASCII grids are not supported; convert it with `gdal_translate IN OUT.tif`"),
    (
        &["vrt", "img", "bil", "dem", "adf", "nc", "jp2"],
        "this raster format is not supported; convert it with `gdal_translate IN OUT.tif`",
    ),
    (&["shp", "shx", "dbf"], "shapefiles are not supported; use OpenStreetMap PBF or XML"),
    (&["geojson", "json"], "GeoJSON is not supported; use OpenStreetMap PBF or XML"),
    (&["gpkg"], "GeoPackages are not supported; use GeoTIFF, or OpenStreetMap PBF or XML"),
    (&["bz2"], "bzip2 is not supported; unpack the file with `bunzip2` first"),
    (&["o5m"], "O5M is not supported; convert it with `osmium cat IN -o OUT.osm.pbf`"),
];

impl Format {
    /// Judges a file by its first bytes, and by its name where they say nothing.
    pub(super) fn of(path: &Path) -> Result<Self, FileError> {
        let mut head = Vec::new();
        open(path)?.take(64).read_to_end(&mut head).map_err(|cause| unreadable(path, cause))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let extension = name.rsplit('.').next().unwrap_or_default();
        let unsupported = UNSUPPORTED.iter().find(|(extensions, _)| extensions.contains(&extension));
        Ok(match head.as_slice() {
            [] => return Err(FileError::new(path, "the file is empty; download or copy it again")),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Self::Tiff,
            [b'P', b'K', 3, 4, ..] => Self::Zip,
            [0x1f, 0x8b, 8, ..] if name.contains(".hgt") => Self::GzippedHgt,
            [0x1f, 0x8b, 8, ..] => Self::GzippedOsmXml,
            _ if head.windows(9).any(|bytes| bytes == b"OSMHeader") => Self::OsmPbf,
            _ if extension == "hgt" => Self::Hgt,
            _ if let Some((_, advice)) = unsupported => Self::Unsupported(advice),
            _ if begins_with_markup(&head) || matches!(extension, "osm" | "xml") => Self::OsmXml,
            _ => Self::Unknown,
        })
    }
}

/// Byte order marks, blanks and the zeros of UTF-16 may come before the first `<`.
fn begins_with_markup(head: &[u8]) -> bool {
    head.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'<')
}

/// Opens a file to read it in pieces.
pub(super) fn open(path: &Path) -> Result<File, FileError> {
    if path.is_dir() {
        return Err(FileError::new(path, "this is a folder; name the files in it"));
    }
    File::open(path).map_err(|cause| unreadable(path, cause))
}

pub(super) fn unreadable(path: &Path, cause: std::io::Error) -> FileError {
    match cause.kind() {
        ErrorKind::NotFound => FileError::new(path, "there is no such file"),
        _ => FileError::new(path, format!("cannot read it: {cause}")),
    }
}

/// The refusal of a file of the right kind that does not decode.
pub(super) fn damaged(path: &Path, cause: impl std::fmt::Display) -> FileError {
    FileError::new(path, format!("the file is cut off or damaged ({cause}); download or copy it again"))
}

/// `paths` without those that name an earlier file again.
pub(super) fn distinct(paths: &[PathBuf]) -> impl Iterator<Item = &Path> {
    let mut seen = std::collections::BTreeSet::new();
    let is_new = move |path: &&Path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.into()));
    paths.iter().map(PathBuf::as_path).filter(is_new)
}
