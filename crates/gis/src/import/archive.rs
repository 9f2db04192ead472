//! Zip archives and folders among the sources, which stand for the files in them.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use defilade_base::files::FileError;
use tempfile::TempDir;
use zip::ZipArchive;

use super::format::{self, Format, damaged, extension, unreadable};

pub(super) const HEIGHTS: &[&str] = &["hgt", "tif", "tiff", "dt0", "dt1", "dt2", "asc", "xyz", "shp"];
pub(super) const FEATURES: &[&str] = &["shp", "geojson", "gpkg", "osm", "pbf"];
pub(super) const COVER: &[&str] = &["tif", "tiff"];
pub(super) const PICTURES: &[&str] = &["tif", "tiff", "png", "jpg", "jpeg"];
const COMPANIONS: &[&str] = &[
    "shx", "dbf", "prj", "cpg", "tfw", "tifw", "pgw", "pngw", "jgw", "jpgw", "wld", "sbn", "sbx", "qix",
    "qmd", "qpj", "ovr", "aux",
];

/// How the names end of the masks and error maps that come with Copernicus, ASTER and ALOS heights.
const QUALITY: [&str; 8] = ["_hem", "_edm", "_flm", "_wbm", "_ql", "_num", "_msk", "_stk"];

const DEEPEST_FOLDER: usize = 6;
const MOST_NAMED: usize = 8;

/// The archives that have been unpacked. Their files go when it does.
pub(super) struct Unpacked {
    scratch: PathBuf,
    folders: Vec<(TempDir, PathBuf)>,
    /// A sentence for each archive or folder that holds files which are not read.
    pub(super) account: Vec<String>,
}

impl Unpacked {
    pub(super) fn new(scratch: Option<&Path>) -> Self {
        let scratch = scratch.map_or_else(std::env::temp_dir, Path::to_owned);
        Self { scratch, folders: Vec::new(), account: Vec::new() }
    }

    /// `paths`, with each archive and folder replaced by its files of the `wanted` extensions.
    pub(super) fn expand(&mut self, paths: &[PathBuf], wanted: &[&str]) -> Result<Vec<PathBuf>, FileError> {
        let mut files = Vec::new();
        for path in format::distinct(paths) {
            let before = files.len();
            if path.is_dir() {
                let mut all = Vec::new();
                walk(path, DEEPEST_FOLDER, &mut all)?;
                self.note_others(path, all.iter().filter(|file| extension(file) != "zip"), wanted);
                for file in all {
                    match extension(&file).as_str() {
                        "zip" => files.extend(self.files_in(&file, wanted)?),
                        _ => files.extend(is_among(&file, wanted).then_some(file)),
                    }
                }
            } else if Format::of(path)? == Format::Zip {
                files.extend(self.files_in(path, wanted)?);
            } else {
                files.push(path.to_owned());
            }
            if files.len() == before {
                let kind = if path.is_dir() { "folder" } else { "archive" };
                return Err(FileError::new(
                    path,
                    format!("the {kind} holds no .{} file", wanted.join(", .")),
                ));
            }
        }
        Ok(files)
    }

    fn files_in(&mut self, archive: &Path, wanted: &[&str]) -> Result<Vec<PathBuf>, FileError> {
        let names = names(archive)?;
        if wanted == HEIGHTS && names.iter().any(|name| extension(name) == "hgt") {
            // SRTM tiles are read where they are, since a map needs few of those that an archive may hold.
            self.note_others(archive, names.iter(), &["hgt"]);
            return Ok(vec![archive.to_owned()]);
        }
        self.note_others(archive, names.iter(), wanted);
        self.unpack(archive, wanted)
    }

    fn note_others<'a>(&mut self, holder: &Path, files: impl Iterator<Item = &'a PathBuf>, wanted: &[&str]) {
        let others = files.filter(|file| !is_among(file, wanted) && !is_companion(file));
        let mut names: Vec<String> =
            others.filter_map(|file| Some(file.file_name()?.to_string_lossy().into_owned())).collect();
        if let more @ 1.. = names.len().saturating_sub(MOST_NAMED) {
            names.splice(MOST_NAMED.., [format!("and {more} more")]);
        }
        if !names.is_empty() {
            let holder = holder.display();
            self.account.push(format!("{holder}: not read, unless given by name: {}", names.join(", ")));
        }
    }

    fn unpack(&mut self, path: &Path, wanted: &[&str]) -> Result<Vec<PathBuf>, FileError> {
        let cannot = |cause: io::Error| {
            FileError::new(path, format!("cannot unpack it in {}: {cause}", self.scratch.display()))
        };
        let folder =
            tempfile::Builder::new().prefix(".defilade-").tempdir_in(&self.scratch).map_err(cannot)?;
        let packed = path.metadata().map_err(|cause| unreadable(path, cause))?.len();
        let (mut archive, mut files) = (open(path)?, Vec::new());
        let mut room = super::bounds::room_for(packed);
        for index in 0..archive.len() {
            let Some(name) = name_at(&mut archive, index) else { continue };
            let is_wanted = is_among(&name, wanted);
            if !is_wanted && !is_companion(&name) {
                continue;
            }
            let (entry, target) =
                (archive.by_index(index).map_err(|cause| damaged(path, cause))?, folder.path().join(name));
            let size = entry.size();
            room = room.checked_sub(size).ok_or_else(|| {
                FileError::new(
                    path,
                    "the archive unpacks to too much (over 200 times its size, or 16 GiB); unpack it, and name the files that are needed",
                )
            })?;
            fs::create_dir_all(target.parent().unwrap_or(folder.path())).map_err(cannot)?;
            let mut file = File::create(&target).map_err(cannot)?;
            // Asking for a byte too many reaches the end, where the checksum is verified.
            io::copy(&mut entry.take(size + 1), &mut file).map_err(|cause| match cause.kind() {
                io::ErrorKind::StorageFull => cannot(cause),
                _ => damaged(path, cause),
            })?;
            files.extend(is_wanted.then_some(target));
        }
        self.folders.push((folder, path.to_owned()));
        files.sort();
        Ok(files)
    }

    /// `text`, with each unpacked file named as a part of its archive.
    pub(super) fn rename(&self, text: &str) -> String {
        self.folders.iter().fold(text.to_owned(), |text, (folder, archive)| {
            text.replace(&*folder.path().to_string_lossy(), &archive.to_string_lossy())
        })
    }
}

pub(super) fn open(path: &Path) -> Result<ZipArchive<BufReader<File>>, FileError> {
    ZipArchive::new(BufReader::new(format::open(path)?)).map_err(|cause| damaged(path, cause))
}

/// The files in an archive.
pub(super) fn names(path: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut archive = open(path)?;
    Ok((0..archive.len()).filter_map(|index| name_at(&mut archive, index)).collect())
}

/// None for a folder, a name that leads out of the archive, and the hidden twin that macOS gives each file.
fn name_at(archive: &mut ZipArchive<BufReader<File>>, index: usize) -> Option<PathBuf> {
    let entry = archive.by_index_raw(index).ok().filter(|entry| !entry.is_dir())?;
    entry.enclosed_name().filter(|name| !is_hidden(name))
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
}

/// By its extension, or by that under a `.gz`.
fn is_among(path: &Path, wanted: &[&str]) -> bool {
    let inner = extension(&path.with_extension(""));
    let is_packed = extension(path) == "gz" && ["hgt", "osm"].contains(&inner.as_str());
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_quality = wanted == HEIGHTS && QUALITY.iter().any(|end| stem.ends_with(end));
    !is_quality && wanted.contains(&if is_packed { inner } else { extension(path) }.as_str())
}

/// Whether it goes with another file of the same name: to be read along with it, or as its index or description.
pub(super) fn is_companion(path: &Path) -> bool {
    let is_metadata =
        extension(path) == "xml" && ["aux", "shp"].contains(&extension(&path.with_extension("")).as_str());
    is_metadata || COMPANIONS.contains(&extension(path).as_str())
}

fn walk(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result<(), FileError> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = entries.map_err(|cause| unreadable(folder, cause))?;
    entries.sort();
    for path in entries.into_iter().filter(|path| !is_hidden(path)) {
        if path.is_dir() && depth > 0 {
            walk(&path, depth - 1, files)?;
        } else {
            files.push(path);
        }
    }
    Ok(())
}
