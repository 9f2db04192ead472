//! Vector layers as GeoJSON (RFC 7946).

use std::io::Write;
use std::path::Path;

use defilade_base::files::{self, FileError};
use defilade_base::{Frame, LatLon, Vec2};
use defilade_terrain::Terrain;
use serde::Serialize;
use serde_json::{Map, Value};

use super::{Feature, Shape};

/// Longitude, then latitude.
type Position = [f64; 2];

#[derive(Serialize)]
#[serde(tag = "type", rename = "Feature")]
struct Written<'a> {
    properties: &'a Map<String, Value>,
    geometry: Option<Geometry>,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
enum Geometry {
    Point(Position),
    LineString(Vec<Position>),
    Polygon(Vec<Vec<Position>>),
}

/// Writes features of `terrain` as a FeatureCollection in WGS 84, one to a line, with the map's credits.
pub fn write_geojson(path: &Path, terrain: &Terrain, features: &[Feature]) -> Result<(), FileError> {
    files::write_with(path, |file| {
        file.write_all(br#"{"type":"FeatureCollection","attribution":"#)?;
        serde_json::to_writer(&mut *file, &terrain.features().attribution)?;
        file.write_all(br#","features":["#)?;
        for (index, feature) in features.iter().enumerate() {
            file.write_all(if index == 0 { b"\n" } else { b",\n" })?;
            let geometry = feature.shape.as_ref().map(|shape| geometry(&terrain.grid().frame, shape));
            serde_json::to_writer(&mut *file, &Written { properties: &feature.attributes, geometry })?;
        }
        file.write_all(b"\n]}\n")
    })
}

fn geometry(frame: &Frame, shape: &Shape) -> Geometry {
    // Seven decimals are about a centimeter.
    let position = |&at: &Vec2| {
        let LatLon { lat, lon } = frame.lat_lon(at);
        [lon, lat].map(|degrees| (degrees * 1e7).round() / 1e7)
    };
    match shape {
        Shape::Point(at) => Geometry::Point(position(at)),
        Shape::Line(line) => Geometry::LineString(line.iter().map(position).collect()),
        Shape::Area(area) => {
            let closed = |ring: &Vec<Vec2>| ring.iter().chain(ring.first()).map(position).collect();
            Geometry::Polygon(area.rings.iter().map(closed).collect())
        }
    }
}
