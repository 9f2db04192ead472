//! Vector layers as ESRI shapefiles.

use std::io::Cursor;
use std::path::Path;

use defilade_base::files::{self, FileError};
use defilade_base::{Frame, UtmZone, Vec2};
use defilade_terrain::Terrain;
use serde_json::Value;
use shapefile::dbase::{self, FieldName, FieldValue, Record, TableWriterBuilder};
use shapefile::{Point, Polygon, PolygonRing, Polyline, ShapeWriter};

use super::{Feature, Shape};

/// dBase's limits on a field's name and on its text, in bytes.
const LONGEST_NAME: usize = 10;
const LONGEST_TEXT: usize = 254;

/// Writes features of `terrain`, which must all be of one kind of shape, in the map's UTM zone. Beside
/// `path` go its `.shx`, `.dbf`, `.prj` and `.cpg`. Features without a shape are left out.
pub fn write_shapefile(path: &Path, terrain: &Terrain, features: &[Feature]) -> Result<(), FileError> {
    let frame = &terrain.grid().frame;
    let features: Vec<&Feature> = features.iter().filter(|feature| feature.shape.is_some()).collect();
    let cannot = |cause: &dyn std::fmt::Display| FileError::new(path, format!("cannot write it: {cause}"));
    let [shapes, index] = shapes(frame, &features).map_err(|cause| cannot(&cause))?;
    let table = table(&features).map_err(|cause| cannot(&cause))?;
    let parts =
        [("shx", index), ("dbf", table), ("prj", projection(frame.zone).into()), ("cpg", b"UTF-8".into())];
    parts.iter().try_for_each(|(extension, bytes)| files::write(&path.with_extension(extension), bytes))?;
    files::write(path, &shapes)
}

fn shapes(frame: &Frame, features: &[&Feature]) -> Result<[Vec<u8>; 2], shapefile::Error> {
    let point = |&at: &Vec2| {
        let [x, y] = frame.utm(at);
        Point { x, y }
    };
    let (mut shapes, mut index) = (Cursor::new(Vec::new()), Cursor::new(Vec::new()));
    let mut writer = ShapeWriter::with_shx(&mut shapes, &mut index);
    for shape in features.iter().flat_map(|feature| &feature.shape) {
        match shape {
            Shape::Point(at) => writer.write_shape(&point(at))?,
            Shape::Line(line) => {
                // The library insists on two points.
                let points = line.iter().chain(line.first().filter(|_| line.len() == 1));
                writer.write_shape(&Polyline::new(points.map(point).collect()))?;
            }
            Shape::Area(area) => {
                let ring = |(number, ring): (usize, &Vec<Vec2>)| {
                    let points = ring.iter().map(point).collect();
                    if number == 0 { PolygonRing::Outer(points) } else { PolygonRing::Inner(points) }
                };
                writer
                    .write_shape(&Polygon::with_rings(area.rings.iter().enumerate().map(ring).collect()))?;
            }
        }
    }
    writer.finalize()?;
    drop(writer);
    Ok([shapes.into_inner(), index.into_inner()])
}

/// One column of the attribute table.
struct Column<'a> {
    key: &'a str,
    /// The length of its longest text, if it holds any.
    text_bytes: Option<usize>,
}

fn table(features: &[&Feature]) -> Result<Vec<u8>, dbase::Error> {
    let mut columns: Vec<Column> = Vec::new();
    for (key, value) in
        features.iter().flat_map(|feature| &feature.attributes).filter(|(_, value)| !value.is_array())
    {
        let text_bytes = value.as_str().map(|text| text.len().clamp(1, LONGEST_TEXT));
        match columns.iter_mut().find(|column| column.key == key) {
            Some(column) => column.text_bytes = column.text_bytes.max(text_bytes),
            None => columns.push(Column { key, text_bytes }),
        }
    }
    let name = |key: &str| FieldName::try_from(cut(key, LONGEST_NAME)).expect("the name is short enough");
    // A table needs a column, so the features' numbers are always there.
    let mut builder = TableWriterBuilder::new().add_numeric_field(name("id"), 9, 0);
    for column in &columns {
        builder = match column.text_bytes {
            Some(bytes) => builder.add_character_field(name(column.key), bytes as u8),
            None => builder.add_numeric_field(name(column.key), 14, 3),
        };
    }
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = builder.build_with_dest(&mut bytes);
    for (id, feature) in (1..).zip(features) {
        let mut record = Record::default();
        record.insert("id".to_owned(), FieldValue::Numeric(Some(f64::from(id))));
        for column in &columns {
            let value = feature.attributes.get(column.key).unwrap_or(&Value::Null);
            let field = match column.text_bytes {
                Some(bytes) => FieldValue::Character(value.as_str().map(|text| cut(text, bytes).to_owned())),
                None => FieldValue::Numeric(value.as_f64().or(value.as_bool().map(f64::from))),
            };
            record.insert(cut(column.key, LONGEST_NAME).to_owned(), field);
        }
        writer.write_record(&record)?;
    }
    writer.finalize()?;
    drop(writer);
    Ok(bytes.into_inner())
}

fn cut(text: &str, most_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(most_bytes)]
}

/// The zone in ESRI's well-known text.
fn projection(zone: UtmZone) -> String {
    let (number, meridian_deg) = (zone.number, i32::from(zone.number) * 6 - 183);
    let (half, false_northing_m) = if zone.north { ('N', 0) } else { ('S', 10_000_000) };
    format!(
        "PROJCS[\"WGS_1984_UTM_Zone_{number}{half}\",GEOGCS[\"GCS_WGS_1984\",DATUM[\"D_WGS_1984\",\
         SPHEROID[\"WGS_1984\",6378137.0,298.257223563]],PRIMEM[\"Greenwich\",0.0],\
         UNIT[\"Degree\",0.0174532925199433]],PROJECTION[\"Transverse_Mercator\"],\
         PARAMETER[\"False_Easting\",500000.0],PARAMETER[\"False_Northing\",{false_northing_m}.0],\
         PARAMETER[\"Central_Meridian\",{meridian_deg}.0],PARAMETER[\"Scale_Factor\",0.9996],\
         PARAMETER[\"Latitude_Of_Origin\",0.0],UNIT[\"Meter\",1.0]]"
    )
}
