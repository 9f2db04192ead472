//! OpenStreetMap's XML, as the website, Overpass and editors write it.

use std::borrow::Cow;
use std::io::{BufReader, ErrorKind, Read};
use std::path::Path;
use std::str::FromStr;

use defilade_base::LatLon;
use defilade_base::files::FileError;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::element::{Element, Kind, Member, Position};
use crate::import::BoundingBox;
use crate::import::format::damaged;

pub(super) fn read(path: &Path, text: impl Read, visit: &mut dyn FnMut(Element)) -> Result<(), FileError> {
    let mut reader = Reader::from_reader(BufReader::new(text));
    reader.config_mut().expand_empty_elements = true;
    let (mut parser, mut buffer) = (Parser::default(), Vec::new());
    let mut line = 1;
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer);
        let fault = |cause| match cause {
            quick_xml::Error::Io(cause) if cause.kind() == ErrorKind::FileTooLarge => {
                FileError::new(path, cause)
            }
            cause => damaged(path, format!("line {line}: {cause}")),
        };
        let step = match event.map_err(fault)? {
            Event::Start(tag) => parser.start(&tag, visit),
            Event::End(_) => {
                parser.end(visit);
                Ok(())
            }
            Event::Text(text) if parser.in_remark && text.contains("error") => {
                Err(format!("the download stopped early ({}); ask for a smaller area", text.trim()))
            }
            Event::Eof if parser.depth > 0 => return Err(damaged(path, "it ends before `</osm>`")),
            Event::Eof if !parser.has_root => {
                return Err(FileError::new(path, "this is not OpenStreetMap XML"));
            }
            Event::Eof => return Ok(()),
            _ => Ok(()),
        };
        step.map_err(|cause| FileError::new(path, format!("line {line}: {cause}")))?;
        line += buffer.iter().filter(|&&byte| byte == b'\n').count();
    }
}

#[derive(Default)]
struct Parser {
    /// How many elements are open: 1 inside the root, 2 inside a node, way or relation.
    depth: usize,
    has_root: bool,
    /// Overpass reports a timeout in a remark at the end of a well-formed file.
    in_remark: bool,
    object: Option<Object>,
    tags: Vec<(String, String)>,
    nodes: Vec<i64>,
    members: Vec<Member>,
}

struct Object {
    kind: Kind,
    id: i64,
    at: Option<Position>,
    deleted: bool,
}

impl Parser {
    fn start(&mut self, tag: &BytesStart, visit: &mut dyn FnMut(Element)) -> Result<(), String> {
        self.depth += 1;
        match (self.depth, tag.name().0) {
            (1, "osm") => self.has_root = true,
            (1, "osmChange") => {
                return Err("this is a file of changes; apply it with `osmium apply-changes`".into());
            }
            (1, other) => return Err(format!("this is not OpenStreetMap XML: it begins with `<{other}>`")),
            (2, "node") => self.object = Some(Object::new(Kind::Node, tag)?),
            (2, "way") => self.object = Some(Object::new(Kind::Way, tag)?),
            (2, "relation") => self.object = Some(Object::new(Kind::Relation, tag)?),
            (2, "remark") => self.in_remark = true,
            (2, "bounds") => bounds(tag).into_iter().for_each(|bounds| visit(Element::Bounds(bounds))),
            (3, "tag") => {
                if let [Some(key), Some(value)] = attributes(tag, ["k", "v"])? {
                    self.tags.push((key.into_owned(), value.into_owned()));
                }
            }
            (3, "nd") => {
                let [id, lat, lon] = attributes(tag, ["ref", "lat", "lon"])?;
                let id = number("ref", id)?;
                self.nodes.push(id);
                // Overpass can put positions into the ways and leave the nodes out.
                if lat.is_some() {
                    visit(Element::Node { id, at: position(lat, lon)?, tags: &[] });
                }
            }
            (3, "member") => {
                let [kind, id, role] = attributes(tag, ["type", "ref", "role"])?;
                if kind.as_deref() == Some("way") {
                    self.members
                        .push(Member { way: number("ref", id)?, inner: role.as_deref() == Some("inner") });
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, visit: &mut dyn FnMut(Element)) {
        self.depth = self.depth.saturating_sub(1);
        if self.depth != 1 {
            return;
        }
        if let Some(Object { kind, id, at, deleted }) = self.object.take() {
            let tags: Vec<(&str, &str)> = self.tags.iter().map(|(key, value)| (&**key, &**value)).collect();
            visit(match (kind, at) {
                (Kind::Node, Some(at)) => Element::Node { id, at, tags: &tags },
                (Kind::Way, _) if !deleted => Element::Way { id, nodes: &self.nodes, tags: &tags },
                (Kind::Relation, _) if !deleted => {
                    Element::Relation { id, members: &self.members, tags: &tags }
                }
                _ => Element::Deleted(kind, id),
            });
        }
        self.in_remark = false;
        self.tags.clear();
        self.nodes.clear();
        self.members.clear();
    }
}

impl Object {
    fn new(kind: Kind, tag: &BytesStart) -> Result<Self, String> {
        let [id, lat, lon, action, visible] = attributes(tag, ["id", "lat", "lon", "action", "visible"])?;
        let deleted = action.as_deref() == Some("delete") || visible.as_deref() == Some("false");
        let at = (kind == Kind::Node && !deleted).then(|| position(lat, lon)).transpose()?;
        Ok(Self { kind, id: number("id", id)?, at, deleted })
    }
}

type Value<'a> = Option<Cow<'a, str>>;

fn attributes<'a, const N: usize>(tag: &'a BytesStart, names: [&str; N]) -> Result<[Value<'a>; N], String> {
    let mut values = [const { None }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|cause| cause.to_string())?;
        if let Some(index) = names.iter().position(|&name| name == attribute.key.0) {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            values[index] = Some(value.map_err(|cause| format!("in `{}`: {cause}", attribute.value))?);
        }
    }
    Ok(values)
}

fn number<T: FromStr>(name: &str, value: Value) -> Result<T, String> {
    let value = value.ok_or_else(|| format!("`{name}` is missing"))?;
    value.trim().parse().map_err(|_| format!("{name}=\"{value}\" is not a number"))
}

fn position(lat: Value, lon: Value) -> Result<Position, String> {
    let place = LatLon::new(number("lat", lat)?, number("lon", lon)?).map_err(|cause| cause.to_string())?;
    let units = |degrees: f64| (degrees * Position::PER_DEGREE).round() as i32;
    Ok(Position { lat: units(place.lat), lon: units(place.lon) })
}

fn bounds(tag: &BytesStart) -> Option<BoundingBox> {
    let sides = attributes(tag, ["minlon", "minlat", "maxlon", "maxlat"]).ok()?;
    let [west, south, east, north] = sides.map(|side| side?.parse().ok());
    BoundingBox::new(west?, south?, east?, north?).ok()
}
