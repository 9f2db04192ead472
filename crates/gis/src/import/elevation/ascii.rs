//! Esri ASCII grids: a header of keys and numbers, then the heights row by row from the north.

use std::collections::BTreeMap;
use std::io::BufRead;
use std::ops::Range;
use std::path::{Path, PathBuf};

use defilade_base::files::FileError;

use super::Assumed;
use super::sidecar::Sidecar;
use super::source::{Encoding, Posts, Source, TakeRun};
use crate::import::format::{self, damaged};
use crate::import::raster::Lattice;
use crate::import::{Log, prj};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

struct Text {
    path: PathBuf,
    header_lines: usize,
    size: [usize; 2],
    encoding: Encoding,
}

pub(super) fn open(path: &Path, assumed: &Assumed, log: &mut Log) -> Result<Source, FileError> {
    let (mut header, mut header_lines) = (BTreeMap::new(), 0);
    for line in format::open_text(path)?.lines() {
        let line = line.map_err(|cause| format::unreadable(path, cause))?.to_lowercase();
        let mut words = line.split_whitespace();
        if let Some(word) = words.next() {
            let Some(key) = KEYS.into_iter().find(|key| word.replace("centre", "center") == *key) else {
                break;
            };
            let value = words.next().and_then(number);
            header.insert(key, value.ok_or_else(|| damaged(path, format!("`{key}` has no number")))?);
        }
        header_lines += 1;
    }
    let lacks =
        |key: &str| FileError::new(path, format!("the header of this ASCII grid has no usable `{key}`"));
    let get = |key: &str| header.get(key).copied().filter(|value| value.is_finite());
    let count = |key: &str| get(key).filter(|&count| count.fract() == 0.0 && (1.0..=1e7).contains(&count));
    let count = |key: &str| count(key).map(|count| count as usize).ok_or_else(|| lacks(key));
    let step =
        |key: &str| get(key).or(get("cellsize")).filter(|&step| step > 0.0).ok_or_else(|| lacks("cellsize"));
    let (size, across, up) = ([count("ncols")?, count("nrows")?], step("dx")?, step("dy")?);
    let first = |center: &str, corner: &str, step: f64| {
        get(center).or(get(corner).map(|edge| edge + step / 2.0)).ok_or_else(|| lacks(corner))
    };
    let (west, south) = (first("xllcenter", "xllcorner", across)?, first("yllcenter", "yllcorner", up)?);

    let described = prj::of_file(path, assumed.crs.as_ref())?;
    let mut warnings = Vec::new();
    let beside = Sidecar::of(path)?;
    let unit_m = assumed.height_unit_m(beside.unit.or(described.height_unit), &described.crs, &mut warnings);
    let origin = [west, south + up * (size[1] - 1) as f64];
    let lattice = Lattice { crs: described.crs, origin, steps: [[across, 0.0], [0.0, -up]] };
    lattice.check(size, &mut warnings).map_err(|cause| FileError::new(path, cause))?;
    log.warn_of(path, &warnings);
    let encoding = beside.encoding(header.get("nodata_value").copied(), (1.0, 0.0), unit_m);
    Ok(Source::new(path, lattice, size, Text { path: path.into(), header_lines, size, encoding }))
}

/// Programs write a decimal comma where their users do.
fn number(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.replace(',', ".").parse()).ok()
}

impl Posts for Text {
    /// Only the window's numbers are parsed and kept. All are counted, since a wrong count shears the ground.
    fn read(&self, [cols, rows]: &[Range<usize>; 2], take: &mut TakeRun) -> Result<(), FileError> {
        let (path, mut count) = (&self.path, 0_usize);
        for (index, line) in format::open_text(path)?.lines().enumerate().skip(self.header_lines) {
            let line = line.map_err(|cause| format::unreadable(path, cause))?;
            let fault = |cause: String| FileError::new(path, format!("line {}: {cause}", index + 1));
            // A file from DOS may end in Ctrl-Z.
            for word in line.trim_end_matches('\u{1a}').split_ascii_whitespace() {
                let (col, row) = (count % self.size[0], count / self.size[0]);
                count += 1;
                if rows.contains(&row) && cols.contains(&col) {
                    let number =
                        number(word).ok_or_else(|| fault(format!("`{word:.20}` is not a number")))?;
                    take([col, row], &[self.encoding.height_m(number).map_err(fault)?]);
                }
            }
        }
        let [cols, rows] = self.size;
        if count != cols * rows {
            return Err(damaged(
                path,
                format!("it has {count} heights, and its header says {cols} by {rows}"),
            ));
        }
        Ok(())
    }
}
