//! The files that scattered points and triangles come in: tables, vector layers and LandXML.

use std::collections::HashMap;
use std::io::BufRead;
use std::path::Path;

use defilade_base::files::{self, FileError};
use quick_xml::events::{BytesStart, Event};

use super::headings::{self, Heading};
use super::source::Source;
use super::tin::Tin;
use super::{Assumed, HeightUnit};
use crate::import::Log;
use crate::import::crs::Crs;
use crate::import::format;
use crate::import::prj::{self, Described};
use crate::import::vector::{self, Geometry, Shape};

/// How far down the first point is looked for, past titles and notes.
const MOST_TITLE_LINES: usize = 50;

fn finish(
    path: &Path,
    tin: Tin,
    own: Described,
    assumed: &Assumed,
    log: &mut Log,
) -> Result<Source, FileError> {
    let mut warnings = Vec::new();
    let unit_m = assumed.height_unit_m(own.height_unit, &own.crs, &mut warnings);
    if let [first, rest @ ..] = &tin.points[..]
        && rest.iter().all(|point| point[2] == first[2])
    {
        warnings.push(format!("all of its heights are {}; is that the right column or attribute?", first[2]));
    }
    let source = tin.into_source(path, own.crs, unit_m, assumed.cell_m, &mut warnings);
    log.warn_of(path, &warnings);
    source.map_err(|cause| FileError::new(path, cause))
}

/// Lines of east, north and height, or of columns that a header names.
pub(super) fn open_table(path: &Path, assumed: &Assumed, log: &mut Log) -> Result<Source, FileError> {
    let (mut tin, mut header) = (Tin::default(), None::<Header>);
    for (index, line) in format::open_text(path)?.split(b'\n').enumerate() {
        let line = line.map_err(|cause| format::unreadable(path, cause))?;
        let line = String::from_utf8_lossy(&line);
        let fields = fields(&line);
        if fields.iter().all(|field| field.is_empty()) || line.starts_with("# ") {
            continue;
        }
        let (columns, count) =
            header.as_ref().map_or(([0, 1, 2], 3), |header| (header.columns, header.count));
        let number =
            |column: usize| fields.get(column)?.replace(',', ".").replace('\u{2212}', "-").parse().ok();
        let fits = fields.iter().skip(count).all(|field| field.is_empty());
        match (columns.map(number), Header::new(&fields)) {
            ([Some(east), Some(north), Some(up)], _) if fits => tin.points.push([east, north, up]),
            (_, Some(named)) => header = Some(named),
            _ if tin.points.is_empty()
                && header.is_none()
                && index < MOST_TITLE_LINES
                && number(0).is_none() => {}
            _ => {
                let cause = format!(
                    "line {}: `{:.60}` is not a point; write east, north and height, or name the columns x, y and z",
                    index + 1,
                    line.trim().escape_debug().to_string()
                );
                return Err(FileError::new(path, cause));
            }
        }
    }
    if tin.points.is_empty() {
        return Err(FileError::new(path, "it holds no points; each line needs east, north and height"));
    }
    let degrees = header.as_ref().filter(|header| header.is_in_degrees).map(|_| Crs::wgs84());
    let geographic = assumed.crs.clone().filter(|crs| degrees.is_none() || crs.is_geographic());
    let mut own = prj::of_file(path, geographic.or(degrees).as_ref())?;
    if let Some(Header { up, choice, .. }) = header {
        own.height_unit = up.unit().map_err(|cause| FileError::new(path, cause))?.or(own.height_unit);
        log.warn_of(path, choice.as_slice());
    }
    finish(path, tin, own, assumed, log)
}

/// A comma parts the fields only where nothing else does, since it may be a decimal mark.
fn fields(line: &str) -> Vec<&str> {
    let line = line.trim_end_matches(['\r', '\n']);
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_spaced =
        words.len() >= 3 && words.iter().all(|word| !word.ends_with(',') && word.matches(',').count() < 2);
    let is_numeric = words.iter().all(|word| !word.contains(char::is_alphabetic));
    let delimiter = [';', '\t', '|'].into_iter().find(|&mark| line.contains(mark));
    match delimiter.or((line.contains(',') && !(is_spaced && is_numeric)).then_some(',')) {
        Some(mark) => line.split(mark).map(|field| field.trim().trim_matches('"')).collect(),
        None => words,
    }
}

struct Header {
    columns: [usize; 3],
    count: usize,
    is_in_degrees: bool,
    up: Heading,
    /// What to tell of it, if several columns might be the heights.
    choice: Option<String>,
}

impl Header {
    fn new(fields: &[&str]) -> Option<Self> {
        if !fields.iter().any(|field| field.contains(char::is_alphabetic)) {
            return None;
        }
        let mut names: Vec<Heading> = fields.iter().map(|field| Heading::new(field)).collect();
        let columns @ [_, north, up] = headings::columns(&names)?;
        let is_unclear = names.iter().filter_map(Heading::height_rank).count() > 1;
        Some(Self {
            columns,
            count: fields.len(),
            is_in_degrees: names[north].is_latitude(),
            up: names.swap_remove(up),
            choice: is_unclear
                .then(|| format!("of several columns, `{}` is taken for the heights", fields[up])),
        })
    }
}

/// Points and the corners of lines, each with a height of its own or of an attribute; or triangles with heights.
pub(super) fn open_layers(path: &Path, assumed: &Assumed, log: &mut Log) -> Result<Vec<Source>, FileError> {
    let mut sources = Vec::new();
    for layer in vector::open(path, assumed.crs.as_ref(), log)? {
        let (mut scattered, mut faces, mut without) = (Tin::default(), Tin::default(), 0);
        let mut unit = Ok(None);
        layer.read(None, &mut |shape| {
            let stated = stated_height(&shape).map(|(heading, height)| {
                unit = heading.unit();
                height
            });
            for geometry in &shape.geometries {
                let heights = geometry.points().map(|&[x, y, z]| [x, y, stated.unwrap_or(z)]);
                match geometry {
                    Geometry::Area(rings)
                        if rings.len() == 1 && rings[0].len() == 4 && !rings[0][0][2].is_nan() =>
                    {
                        faces.triangles.push([0, 1, 2].map(|corner| faces.points.len() + corner));
                        faces.points.extend(&rings[0][..3]);
                    }
                    Geometry::Area(_) => without += 1,
                    _ if heights.clone().any(|point| point[2].is_nan()) => without += 1,
                    _ => scattered.points.extend(heights),
                }
            }
        })?;
        let height_unit = unit.map_err(|cause| FileError::new(path, cause))?.or(layer.height_unit);
        let tins = [faces, scattered].into_iter().filter(|tin| !tin.points.is_empty());
        let before = sources.len();
        for tin in tins {
            let own = Described { crs: layer.crs.clone(), height_unit };
            sources.push(finish(path, tin, own, assumed, log)?);
        }
        if without > 0 && sources.len() > before {
            log.warn_of(
                path,
                &[format!(
                    "shapes left out, as they are no points, lines or triangles with heights: {without}"
                )],
            );
        }
    }
    if sources.is_empty() {
        let cause =
            "none of its shapes has a height or an `elevation`; if they are features, give it to --features";
        return Err(FileError::new(path, cause));
    }
    Ok(sources)
}

/// The attribute that is a shape's height. A third coordinate that is not 0 counts for more than a doubtful one.
fn stated_height(shape: &Shape) -> Option<(Heading, f64)> {
    let has_own = shape.geometries.iter().flat_map(Geometry::points).any(|point| point[2].abs() > 0.0);
    let numbers = shape.attributes.iter().filter_map(|(name, value)| {
        let (heading, height) = (Heading::new(name), value.replace(',', ".").parse().ok()?);
        Some((heading.height_rank()?, heading, height))
    });
    let best = numbers.filter(|(_, heading, _)| !(has_own && heading.is_doubtful())).min_by_key(|one| one.0);
    best.map(|(_, heading, height)| (heading, height))
}

/// The surface of a LandXML file: points `P`, north first, and faces `F` that name them.
pub(super) fn open_landxml(path: &Path, assumed: &Assumed, log: &mut Log) -> Result<Source, FileError> {
    let text = files::read_text(path)?;
    let mut surface = LandXml::default();
    surface
        .read(&text)
        .map_err(|cause| FileError::new(path, format!("this LandXML cannot be read: {cause}")))?;
    let crs = match surface.crs {
        Some(crs) => crs,
        None => prj::of_file(path, assumed.crs.as_ref())?.crs,
    };
    if let (Some(own), Some(unit_m)) = (surface.unit, crs.unit_m()) {
        let in_units =
            |point: &mut [f64; 3]| point[..2].iter_mut().for_each(|value| *value *= own.meters() / unit_m);
        surface.tin.points.iter_mut().for_each(in_units);
    }
    finish(path, surface.tin, Described { crs, height_unit: surface.unit }, assumed, log)
}

#[derive(Default)]
struct LandXml {
    tin: Tin,
    ids: HashMap<String, usize>,
    surfaces: usize,
    crs: Option<Crs>,
    unit: Option<HeightUnit>,
}

impl LandXml {
    fn read(&mut self, text: &str) -> Result<(), Box<dyn std::error::Error>> {
        let (mut reader, mut open) = (quick_xml::Reader::from_str(text), Vec::<BytesStart>::new());
        loop {
            match reader.read_event()? {
                Event::Start(tag) => {
                    self.note(&tag)?;
                    open.push(tag);
                }
                Event::Empty(tag) => self.note(&tag)?,
                Event::End(_) => drop(open.pop()),
                Event::Text(content) => open.last().map_or(Ok(()), |tag| self.add(tag, &content))?,
                Event::Eof if open.is_empty() => return Ok(()),
                Event::Eof => return Err("it is cut off".into()),
                _ => {}
            }
        }
    }

    fn note(&mut self, tag: &BytesStart) -> Result<(), String> {
        match tag.local_name().as_ref() {
            "Surface" if self.surfaces > 0 => {
                return Err("it has several surfaces; export only the ground".into());
            }
            "Surface" => self.surfaces += 1,
            "CoordinateSystem" => {
                let spelled = || prj::read(&attribute(tag, "ogcWktCode")?).ok().map(|own| own.crs);
                self.crs =
                    attribute(tag, "epsgCode").and_then(|code| Crs::parse(&code).ok()).or_else(spelled);
            }
            "Metric" | "Imperial" => {
                self.unit = Some(match attribute(tag, "linearUnit").unwrap_or_default().as_str() {
                    "meter" => HeightUnit::Meter,
                    "foot" => HeightUnit::Foot,
                    "USSurveyFoot" => HeightUnit::UsSurveyFoot,
                    other => return Err(format!("its unit is `{other}`, and meters or feet are needed")),
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn add(&mut self, tag: &BytesStart, content: &str) -> Result<(), String> {
        let words = content.split_whitespace();
        match tag.local_name().as_ref() {
            "P" => {
                let numbers: Option<Vec<f64>> = words.map(|word| word.parse().ok()).collect();
                let Some(&[north, east, up]) = numbers.as_deref() else {
                    return Err(format!("`{content:.60}` is not a point"));
                };
                self.ids.insert(attribute(tag, "id").unwrap_or_default(), self.tin.points.len());
                self.tin.points.push([east, north, up]);
            }
            // An invisible face lies outside the surveyed ground.
            "F" if attribute(tag, "i").as_deref() != Some("1") => {
                let corners: Option<Vec<usize>> = words.map(|id| self.ids.get(id).copied()).collect();
                let corners = corners.filter(|corners| corners.len() > 2);
                let corners = corners.ok_or_else(|| format!("the face `{content:.60}` lacks a point"))?;
                self.tin.triangles.extend(corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]));
            }
            _ => {}
        }
        Ok(())
    }
}

fn attribute(tag: &BytesStart, key: &str) -> Option<String> {
    let value = tag.try_get_attribute(key).ok()??;
    Some(value.normalized_value(quick_xml::XmlVersion::Implicit1_0).ok()?.into_owned())
}
