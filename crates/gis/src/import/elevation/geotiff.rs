//! GeoTIFFs of one band, read a strip or tile at a time.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::ops::Range;
use std::path::{Path, PathBuf};

use defilade_base::files::FileError;
use tiff::decoder::{ChunkType, DecodingResult, Limits};
use tiff::tags::{CompressionMethod, Tag};
use tiff::{ColorType, TiffError, TiffResult};

use super::geokeys::{GeoKeys, unknown_unit};
use super::hgt::SRTM_CREDIT;
use super::source::{Encoding, Lattice, Posts, Source, TakeRun};
use super::{Assumed, HeightUnit, lzw};
use crate::import::crs::Crs;
use crate::import::{Log, format, one_line};

type Decoder = tiff::decoder::Decoder<BufReader<File>>;
/// A [`TiffError`], or else a finished sentence.
type Outcome<T> = Result<T, Box<dyn Error>>;

const GDAL_METADATA: Tag = Tag::Unknown(42112);
const BLACK_IS_ZERO: u16 = 1;
const PALETTE: u16 = 3;
/// The bit of a directory's subfile type that marks a transparency mask.
const MASK: u32 = 4;
/// A file with overviews has about one directory for each halving.
const MOST_DIRECTORIES: usize = 64;
const REWRITE: &str = "rewrite it with `gdal_translate -co TILED=YES -co COMPRESS=DEFLATE IN OUT.tif`";

struct Image {
    path: PathBuf,
    encoding: Encoding,
    /// Where each strip or tile is stored. One of no length is a void.
    chunks: Vec<Range<u64>>,
}

pub(super) fn open(path: &Path, assumed: &Assumed, log: &mut Log) -> Result<Source, FileError> {
    let mut warnings = Vec::new();
    let source = describe(path, &mut decoder(path)?, assumed, &mut warnings);
    log.warnings.extend(warnings.iter().map(|warning| format!("{}: {warning}", path.display())));
    source.map_err(|cause| explain(path, cause))
}

fn decoder(path: &Path) -> Result<Decoder, FileError> {
    let mut limits = Limits::default();
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    let decoder = Decoder::new(BufReader::new(format::open(path)?));
    Ok(decoder.map_err(|cause| explain(path, cause.into()))?.with_limits(limits))
}

fn explain(path: &Path, cause: Box<dyn Error>) -> FileError {
    match cause.downcast_ref() {
        Some(TiffError::UnsupportedError(kind)) => {
            FileError::new(path, format!("this kind of TIFF is not supported ({kind}); {REWRITE}"))
        }
        Some(TiffError::LimitsExceeded) => {
            FileError::new(path, format!("it is damaged, or stored in pieces too large to read; {REWRITE}"))
        }
        Some(_) => format::damaged(path, cause),
        None => FileError::new(path, cause),
    }
}

fn describe(
    path: &Path,
    tiff: &mut Decoder,
    assumed: &Assumed,
    warnings: &mut Vec<String>,
) -> Outcome<Source> {
    let chunks = chunks(tiff)?;
    check_band(tiff, warnings)?;
    let directory = tiff.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?;
    let keys = GeoKeys::new(&directory.unwrap_or_default());
    let (origin, steps) = placement(tiff, &keys)?;
    let crs = keys.crs().or_else(|cause| {
        assumed.crs.clone().ok_or(format!("{cause}; give the system with --crs, as EPSG:N or a PROJ string"))
    })?;
    if crs.approximate {
        warnings.push(
            "NAD27 is shifted by its mean for the United States, so places can be 10 to 30 m off".into(),
        );
    }
    let encoding = encoding(tiff, &keys, &crs, assumed, warnings)?;
    let named_srtm =
        path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains("srtm"));
    let credit = text(tiff, Tag::Copyright).ok().flatten().as_deref().and_then(one_line);
    let (cols, rows) = tiff.dimensions()?;
    if encoding.void.is_none() && has_mask(tiff)? {
        return Err("its voids are marked by a mask, which is not read; \
                    rewrite it with `gdalwarp -dstnodata -32768 IN OUT.tif`"
            .into());
    }
    let source = Source {
        path: path.into(),
        lattice: Lattice { crs, origin, steps },
        size: [cols as usize, rows as usize],
        credit: credit.or(named_srtm.then(|| SRTM_CREDIT.into())),
        posts: Box::new(Image { path: path.into(), encoding, chunks }),
    };
    let crs = &source.lattice.crs;
    if crs.unproject(source.point_across([0.5, 0.5])).is_none() {
        return Err(
            format!("its coordinates are not on the Earth in {crs}; is that the right system?").into()
        );
    }
    Ok(source)
}

/// Where each strip or tile is stored, if the file holds them all.
fn chunks(tiff: &mut Decoder) -> Outcome<Vec<Range<u64>>> {
    let (offsets, lengths) = match tiff.get_chunk_type() {
        ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
        ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
    };
    let (offsets, lengths) = (tiff.get_tag_u64_vec(offsets)?, tiff.get_tag_u64_vec(lengths)?);
    let chunks: Vec<_> =
        offsets.iter().zip(lengths).map(|(&start, length)| start..start.saturating_add(length)).collect();
    let needed = chunks.iter().map(|chunk| chunk.end).max();
    let (needed, present) = (needed.unwrap_or(0), tiff.inner().get_ref().metadata()?.len());
    if present < needed {
        return Err(format!(
            "the file is cut off after {present} of {needed} bytes; download or copy it again"
        )
        .into());
    }
    Ok(chunks)
}

fn check_band(tiff: &mut Decoder, warnings: &mut Vec<String>) -> Outcome<()> {
    let bands: u16 = tiff.find_tag_unsigned(Tag::SamplesPerPixel)?.unwrap_or(1);
    if bands != 1 {
        return Err(format!(
            "it has {bands} bands, as a picture does; if one holds heights, take it out with `gdal_translate -b N`"
        )
        .into());
    }
    match tiff.find_tag_unsigned(Tag::PhotometricInterpretation)?.unwrap_or(BLACK_IS_ZERO) {
        BLACK_IS_ZERO => {}
        PALETTE => return Err("it holds classes of color, not heights; land cover is not supported".into()),
        _ => return Err(format!("it is stored as a picture; if it does hold heights, {REWRITE}").into()),
    }
    match tiff.colortype()? {
        ColorType::Gray(8) => {
            warnings.push("it has 8 bits a pixel; are they heights, and not a picture?".into())
        }
        ColorType::Gray(16 | 32 | 64) => {}
        _ => return Err("its samples are not of 8, 16, 32 or 64 bits".into()),
    }
    Ok(())
}

/// Leaves the decoder at another directory.
fn has_mask(tiff: &mut Decoder) -> TiffResult<bool> {
    for _ in 0..MOST_DIRECTORIES {
        // An overview that does not decode is no reason to refuse the image.
        if !tiff.more_images() || tiff.next_image().is_err() {
            break;
        }
        if tiff.find_tag_unsigned::<u32>(Tag::NewSubfileType)?.is_some_and(|kind| kind & MASK != 0) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn numbers(tiff: &mut Decoder, tag: Tag) -> TiffResult<Vec<f64>> {
    tiff.find_tag(tag)?.map_or(Ok(Vec::new()), |value| value.into_f64_vec())
}

fn text(tiff: &mut Decoder, tag: Tag) -> TiffResult<Option<String>> {
    tiff.find_tag(tag)?.map(|value| value.into_string()).transpose()
}

/// The origin and steps of the file's [`Lattice`].
fn placement(tiff: &mut Decoder, keys: &GeoKeys) -> Outcome<([f64; 2], [[f64; 2]; 2])> {
    let (scale, tie) = (numbers(tiff, Tag::ModelPixelScaleTag)?, numbers(tiff, Tag::ModelTiepointTag)?);
    let matrix = numbers(tiff, Tag::ModelTransformationTag)?;
    let (corner, steps) = match (&scale[..], &tie[..], &matrix[..]) {
        (&[_, down, ..], [_, _, _, _, _, _, ..], _) if down < 0.0 => {
            return Err(
                format!("its rows have a negative size, which programs read in two ways; {REWRITE}").into()
            );
        }
        (&[across, down, ..], &[col, row, _, x, y, _, ..], _) => {
            ([x - col * across, y + row * down], [[across, 0.0], [0.0, -down]])
        }
        (_, _, &[a, b, _, x, c, d, _, y, ..]) => ([x, y], [[a, c], [b, d]]),
        _ => {
            return Err("this TIFF does not say where it lies; \
                        if it has a world file or control points, apply them with `gdalwarp IN OUT.tif`"
                .into());
        }
    };
    let inset = if keys.pixel_is_point() { 0.0 } else { 0.5 };
    let origin = [0, 1].map(|axis| corner[axis] + inset * (steps[0][axis] + steps[1][axis]));
    let pixel_area = steps[0][0] * steps[1][1] - steps[0][1] * steps[1][0];
    if !pixel_area.is_normal() || !origin.iter().all(|value| value.is_finite()) {
        return Err("its position or the size of its pixels is not a usable number".into());
    }
    Ok((origin, steps))
}

fn encoding(
    tiff: &mut Decoder,
    keys: &GeoKeys,
    crs: &Crs,
    assumed: &Assumed,
    warnings: &mut Vec<String>,
) -> Outcome<Encoding> {
    let number = |text: &str| {
        text.trim().parse::<f64>().map_err(|_| format!("its metadata has `{text}` for a number"))
    };
    let void = text(tiff, Tag::GdalNodata)?.filter(|text| !text.trim().is_empty());
    let metadata = text(tiff, GDAL_METADATA)?.unwrap_or_default();
    let item = |role| metadata_item(&metadata, role).map(number).transpose();
    let (scale, offset) = match (item("scale")?, item("offset")?) {
        (None, None) if keys.has_vertical_system() => vertical_scale(tiff)?,
        (scale, offset) => (scale.unwrap_or(1.0), offset.unwrap_or(0.0)),
    };

    let stated = metadata_item(&metadata, "unittype").map(named_unit).transpose()?.or(keys.height_unit()?);
    match (stated, assumed.height_unit) {
        (Some(stated), Some(given)) if stated != given => {
            warnings.push("--height-unit was not used, as the file names its own unit".into());
        }
        (None, None) if crs.unit_m().is_some_and(|unit_m| unit_m != 1.0) => warnings.push(
            "its coordinates are not in meters, but its heights are taken to be; \
             if they are feet, add --height-unit"
                .into(),
        ),
        _ => {}
    }
    let unit_m = stated.or(assumed.height_unit).map_or(1.0, HeightUnit::meters);
    Ok(Encoding {
        void: void.as_deref().map(number).transpose()?,
        scale_m: scale * unit_m,
        offset_m: offset * unit_m,
    })
}

/// The scale and offset in the third coordinate of the pixel scale and the tie point.
fn vertical_scale(tiff: &mut Decoder) -> TiffResult<(f64, f64)> {
    let (scale, tie) = (numbers(tiff, Tag::ModelPixelScaleTag)?, numbers(tiff, Tag::ModelTiepointTag)?);
    Ok(match (&scale[..], &tie[..]) {
        (&[_, _, scale], &[_, _, number, _, _, height]) if scale != 0.0 => (scale, height - number * scale),
        _ => (1.0, 0.0),
    })
}

/// The text of `<Item ... role="ROLE">text</Item>` in GDAL's metadata.
fn metadata_item<'a>(metadata: &'a str, role: &str) -> Option<&'a str> {
    let (_, rest) = metadata.split_once(&format!("role=\"{role}\""))?;
    Some(rest.split_once('>')?.1.split_once('<')?.0.trim()).filter(|text| !text.is_empty())
}

fn named_unit(name: &str) -> Result<HeightUnit, String> {
    let letters: String = name.to_lowercase().chars().filter(char::is_ascii_alphabetic).collect();
    match letters.as_str() {
        "m" | "meter" | "meters" | "metre" | "metres" => Ok(HeightUnit::Meter),
        "ft" | "foot" | "feet" | "internationalfoot" => Ok(HeightUnit::Foot),
        "usft" | "ftus" | "footus" | "ussurveyfoot" | "ussurveyfeet" => Ok(HeightUnit::UsSurveyFoot),
        _ => Err(unknown_unit(name)),
    }
}

impl Image {
    fn read_chunks(
        &self,
        tiff: &mut Decoder,
        [cols, rows]: &[Range<usize>; 2],
        take: &mut TakeRun,
    ) -> Outcome<()> {
        let (width, height) = tiff.chunk_dimensions();
        let (width, height) = (width.max(1) as usize, height.max(1) as usize);
        let per_row = (tiff.dimensions()?.0 as usize).div_ceil(width);
        let is_lzw = tiff.find_tag_unsigned(Tag::Compression)? == Some(CompressionMethod::LZW.to_u16());
        let mut heights = Vec::new();
        for down in rows.start / height..rows.end.div_ceil(height) {
            for across in cols.start / width..cols.end.div_ceil(width) {
                let index = down * per_row + across;
                let stored = self.chunks.get(index).ok_or("a part of the image is missing")?;
                if stored.is_empty() {
                    continue;
                }
                let chunk = if is_lzw {
                    lzw::read_chunk(tiff, index as u32, stored)?
                } else {
                    tiff.read_chunk(index as u32)?
                };
                let stride = tiff.chunk_data_dimensions(index as u32).0 as usize;
                let (left, top) = (across * width, down * height);
                let (first, end) = (cols.start.max(left), cols.end.min(left + width));
                for row in rows.start.max(top)..rows.end.min(top + height) {
                    let start = (row - top) * stride + first - left;
                    self.decode(&chunk, start..start + end - first, &mut heights)?;
                    take([first, row], &heights);
                }
            }
        }
        Ok(())
    }

    fn decode(&self, chunk: &DecodingResult, run: Range<usize>, heights: &mut Vec<f32>) -> Outcome<()> {
        match chunk {
            DecodingResult::U8(samples) => self.convert(samples.get(run), f64::from, heights),
            DecodingResult::U16(samples) => self.convert(samples.get(run), f64::from, heights),
            DecodingResult::U32(samples) => self.convert(samples.get(run), f64::from, heights),
            DecodingResult::U64(samples) => self.convert(samples.get(run), |sample| sample as f64, heights),
            DecodingResult::I8(samples) => self.convert(samples.get(run), f64::from, heights),
            DecodingResult::I16(samples) => self.convert(samples.get(run), f64::from, heights),
            DecodingResult::I32(samples) => self.convert(samples.get(run), f64::from, heights),
            DecodingResult::I64(samples) => self.convert(samples.get(run), |sample| sample as f64, heights),
            DecodingResult::F16(samples) => self.convert(samples.get(run), f64::from, heights),
            DecodingResult::F32(samples) => self.convert(samples.get(run), f64::from, heights),
            DecodingResult::F64(samples) => self.convert(samples.get(run), f64::from, heights),
        }
    }

    fn convert<T: Copy>(
        &self,
        run: Option<&[T]>,
        widen: impl Fn(T) -> f64,
        heights: &mut Vec<f32>,
    ) -> Outcome<()> {
        heights.clear();
        for &sample in run.ok_or("a part of the image is missing")? {
            let height_m = self.encoding.height_m(widen(sample)).map_err(|cause| {
                format!(
                    "{cause}; check its no-data value and its scale, and give --height-unit if it is in feet"
                )
            })?;
            heights.push(height_m);
        }
        Ok(())
    }
}

impl Posts for Image {
    fn read(&self, window: &[Range<usize>; 2], take: &mut TakeRun) -> Result<(), FileError> {
        self.read_chunks(&mut decoder(&self.path)?, window, take).map_err(|cause| explain(&self.path, cause))
    }
}
