//! Telling what kind of file a user has given.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};

use defilade_base::files::{self, FileError};

use super::bounds::Bounded;

/// Text up to this size may come in any encoding; larger files must be UTF-8.
pub(super) const MOST_TEXT_BYTES: u64 = 64 << 20;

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
    Dted,
    AsciiGrid,
    PointTable,
    LandXml,
    Shapefile,
    GeoJson,
    GeoPackage,
    Png,
    Jpeg,
    /// What it is and how to convert it.
    Unsupported(&'static str),
    Unknown,
}

const UNSUPPORTED: &[(&[&str], &str)] = &[
    (
        &["vrt", "img", "bil", "dem", "adf", "nc", "jp2"],
        "this raster format is not supported; convert it with `gdal_translate IN OUT.tif`",
    ),
    (&["shx", "dbf", "prj", "cpg"], "this file only goes with another; name the .shp or .asc beside it"),
    (
        &["las", "laz"],
        "lidar clouds are not supported; export their ground points as a GeoTIFF or as x, y, z",
    ),
    (
        &["kml", "kmz", "gml", "gpx", "tab", "mif", "dxf"],
        "this vector format is not supported; convert it with `ogr2ogr OUT.gpkg IN`",
    ),
    (&["bz2"], "bzip2 is not supported; unpack the file with `bunzip2` first"),
    (&["o5m"], "O5M is not supported; convert it with `osmium cat IN -o OUT.osm.pbf`"),
];

impl Format {
    /// Judges a file by its first bytes, and by its name where they say nothing.
    pub(super) fn of(path: &Path) -> Result<Self, FileError> {
        let mut head = Vec::new();
        open(path)?.take(1024).read_to_end(&mut head).map_err(|cause| unreadable(path, cause))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let extension = name.rsplit('.').next().unwrap_or_default();
        // Byte order marks and the zeros of UTF-16 are passed over.
        let text: String =
            head.iter().filter(|byte| byte.is_ascii_graphic()).map(|&byte| char::from(byte)).collect();
        let text = text.to_lowercase();
        let unsupported = UNSUPPORTED.iter().find(|(extensions, _)| extensions.contains(&extension));
        Ok(match head.as_slice() {
            [] => return Err(FileError::new(path, "the file is empty; download or copy it again")),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Self::Tiff,
            [b'P', b'K', 3, 4, ..] => Self::Zip,
            [0x1f, 0x8b, 8, ..] if name.contains(".hgt") => Self::GzippedHgt,
            [0x1f, 0x8b, 8, ..] => Self::GzippedOsmXml,
            _ if head.windows(9).take(56).any(|bytes| bytes == b"OSMHeader") => Self::OsmPbf,
            _ if extension == "hgt" => Self::Hgt,
            _ if let Some((_, advice)) = unsupported => Self::Unsupported(advice),
            [0, 0, 0x27, 0x0a, ..] => Self::Shapefile,
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            _ if head.starts_with(b"SQLite format 3") => Self::GeoPackage,
            _ if head.starts_with(b"UHL1") || matches!(extension, "dt0" | "dt1" | "dt2") => Self::Dted,
            _ if text.starts_with("ncols") || text.starts_with("nrows") => Self::AsciiGrid,
            _ if text.contains("<landxml") => Self::LandXml,
            _ if matches!(extension, "xyz" | "csv" | "tsv" | "txt" | "asc") => Self::PointTable,
            _ if text.starts_with("{\"") || matches!(extension, "geojson" | "json") => Self::GeoJson,
            _ if text.starts_with('<') || matches!(extension, "osm" | "xml") => Self::OsmXml,
            _ => Self::Unknown,
        })
    }

    pub(super) fn is_openstreetmap(self) -> bool {
        matches!(self, Self::OsmPbf | Self::OsmXml | Self::GzippedOsmXml)
    }

    pub(super) fn is_vector(self) -> bool {
        matches!(self, Self::Shapefile | Self::GeoJson | Self::GeoPackage)
    }

    pub(super) fn holds_features(self) -> bool {
        self.is_openstreetmap() || self.is_vector()
    }
}

/// In lowercase, and empty if there is none.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The file of the same name with another extension, in any case.
pub(super) fn beside(path: &Path, extension: &str) -> Option<PathBuf> {
    let wanted = path.with_extension(extension);
    if wanted.is_file() {
        return Some(wanted);
    }
    let name = wanted.file_name()?.to_string_lossy().to_lowercase();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut others = folder.read_dir().ok()?.flatten();
    others.find(|other| other.file_name().to_string_lossy().to_lowercase() == name).map(|other| other.path())
}

/// Opens text to read it by lines. Up to a size it is read whole, which lets it come in any encoding.
pub(super) fn open_text(path: &Path) -> Result<Box<dyn BufRead>, FileError> {
    let file = open(path)?;
    if file.metadata().is_ok_and(|file| file.len() <= MOST_TEXT_BYTES) {
        return Ok(Box::new(Cursor::new(files::read_text(path)?)));
    }
    let mut lines = BufReader::new(Bounded::new(file, b'\n', u64::MAX));
    if lines.fill_buf().is_ok_and(|head| head.starts_with("\u{feff}".as_bytes())) {
        lines.consume("\u{feff}".len());
    }
    Ok(Box::new(lines))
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
